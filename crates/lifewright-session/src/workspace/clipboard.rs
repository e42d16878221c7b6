//! Copying and pasting, and the link in a browser's address.

use lifewright_core::{Budget, Document, Format, Int, Pattern, Rect};

use super::Workspace;
use super::job_types::{JobKind, Outcome};
use crate::command::Source;
use crate::document::SnapshotId;
use crate::files::read::Purpose;
use crate::files::write::Clip;
use crate::frame::{Effect, Level, UndoAction};
use crate::geometry::has_same_shape;
use crate::link::Link;
use crate::text;

/// Up to this many cells the text is made at once, because a browser lets a page write to the clipboard only while it
/// handles a key or a click.
const QUICK_COPY_CELLS: u64 = 50_000;
/// Past this many cells a copy is macrocell, which is shorter.
const MAX_COPIED_AS_RLE: u64 = 20_000_000;

/// What a link stands for. Running on does not change it, but going back, an edit, another pattern or another name does.
pub(super) struct LinkSubject {
    base: SnapshotId,
    title: String,
    generation: Int,
}

impl Workspace {
    /// Copies the selection or else everything, in `format` or else the one that suits. `verb` is for the message.
    /// Returns whether there were cells.
    pub(super) fn copy(&mut self, format: Option<Format>, verb: &str) -> bool {
        let document = self.layer().selected_document();
        let population = document.pattern().population();
        if population == 0 {
            self.notify(Level::Info, "There are no cells to copy.");
            return false;
        }
        let format = format.unwrap_or(if population > MAX_COPIED_AS_RLE { Format::Macrocell } else { Format::Rle });
        (self.copied, self.copied_from) = (Some(document.clone()), self.layer().selection().cloned());
        // An apgcode needs the pattern's period, which may take long to find.
        let is_quick = population <= QUICK_COPY_CELLS && format != Format::Apgcode;
        self.put_on_clipboard(Clip::Cells(document, format), is_quick, format!("{verb} {}.", text::cells(&population)));
        true
    }

    pub(super) fn cut(&mut self) {
        if self.layers.current_mut().require_selection().is_some() && self.copy(None, "Cut") {
            self.layers.current_mut().edit_selection(UndoAction::Cut, Pattern::erase);
        }
    }

    pub(super) fn copy_link(&mut self, page: &str) {
        let (layer, page) = (self.layer(), page.split('#').next().unwrap_or_default());
        let link = Link { document: layer.document().clone(), view: Some(layer.view_rect()) };
        let is_quick = layer.present().population <= QUICK_COPY_CELLS;
        self.put_on_clipboard(
            Clip::Link(link, page.into()),
            is_quick,
            "Copied a link to this pattern and view.".into(),
        );
    }

    fn put_on_clipboard(&mut self, clip: Clip, is_quick: bool, confirmation: String) {
        let is_link = matches!(clip, Clip::Link(..));
        let copy = move |budget: &Budget| Outcome::Copied { confirmation, is_link, text: clip.to_text(budget) };
        if is_quick {
            self.finish_or_report(self.layer().id(), Ok(copy(&Budget::unlimited())));
        } else {
            self.start_job(self.layer().id(), JobKind::Export, "Copying", copy);
        }
    }

    pub(super) fn link_subject(&self) -> LinkSubject {
        let state = self.layer().state();
        LinkSubject { base: state.base().id, title: state.title(), generation: state.document().generation() }
    }

    /// Puts `link`, which is of the present board, in the address.
    pub(super) fn show_address(&mut self, link: &str) {
        let link = link.trim();
        self.linked = Some(self.link_subject());
        self.effects.push(Effect::Address(Some(link.split_once('#').map_or(link, |(_, fragment)| fragment).into())));
    }

    /// Takes the link out of the address once reloading it would bring another pattern than the board's.
    pub(super) fn check_address(&mut self) {
        let is_outdated = |linked: &LinkSubject| {
            let now = self.link_subject();
            now.base != linked.base || now.title != linked.title || now.generation < linked.generation
        };
        if self.linked.as_ref().is_some_and(is_outdated) {
            self.linked = None;
            self.effects.push(Effect::Address(None));
        }
    }

    /// Whether these are the cells that were last copied here, wherever they now lie.
    pub(super) fn is_last_copy(&self, pasted: &Document) -> bool {
        self.copied.as_ref().is_some_and(|copied| has_same_shape(copied.pattern(), pasted.pattern()))
    }

    /// The selection that `pasted` was copied from here, around its cells. The clipboard's text has no empty margins.
    pub(super) fn copied_outline(&self, pasted: &Document) -> Option<Rect> {
        let (from, to) = (self.copied.as_ref()?.pattern().bounds()?, pasted.pattern().bounds()?);
        Some(
            self.copied_from
                .as_ref()
                .filter(|_| self.is_last_copy(pasted))?
                .translate(to.x() - from.x(), to.y() - from.y()),
        )
    }

    pub(super) fn paste(&mut self, text: String) {
        if text.trim().is_empty() {
            self.notify(Level::Info, "The clipboard holds no text.");
        } else if Link::is_link(&text) {
            self.open(Source::Link(text), Purpose::Open);
        } else {
            self.open(Source::Text(text), Purpose::Paste);
        }
    }

    pub(super) fn paste_copied(&mut self) {
        match self.copied.clone() {
            Some(document) => self.open(Source::Document(Box::new(document), None), Purpose::Paste),
            None => self.notify(Level::Info, "Nothing has been copied here yet."),
        }
    }
}

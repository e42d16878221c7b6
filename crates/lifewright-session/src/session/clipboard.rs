//! Copying and pasting.

use lifewright_core::{Document, Format, Pattern, Rule, Topology, WriteOptions};

use super::Session;
use super::chores::Kind;
use super::open::Purpose;
use crate::geometry::Piece;
use crate::{Effect, Level, Link, Source, words};

/// Up to this many cells the text is made at once, since a browser lets only a key or a click write to the clipboard.
const QUICK_COPY: u64 = 50_000;
/// Past this many cells a copy is macrocell, which is shorter.
const MAX_RLE_COPY: u64 = 20_000_000;

impl Session {
    /// The selected cells as a document of their own, or the whole pattern if there is no selection.
    pub(super) fn selected_document(&self) -> Document {
        let Some(selection) = &self.work().selection else { return self.document().clone() };
        let present = self.present();
        let rule = present.rule.with_topology(Topology::endless()).unwrap_or_else(|_| present.rule.clone());
        Document::new(present.pattern.crop(selection), rule).with_generation(&present.generation)
    }

    pub(super) fn copy(&mut self, cut: bool) {
        if cut && self.need_selection().is_none() {
            return;
        }
        let document = self.selected_document();
        if document.pattern().is_empty() {
            return self.notify(Level::Info, "There are no cells to copy.");
        }
        let format = if document.pattern().population() > MAX_RLE_COPY { Format::Macrocell } else { Format::Rle };
        self.copy_as(document, format);
        if cut {
            self.edit_selection("the cut", Pattern::erase);
        }
    }

    pub(super) fn copy_as(&mut self, document: Document, format: Format) {
        let population = document.pattern().population();
        let news = format!("Copied {}.", words::cells(&population));
        self.copied = Some(document.clone());
        // An apgcode needs the pattern's period, which may take long to find.
        self.put_on_clipboard(population <= QUICK_COPY && format != Format::Apgcode, news, move |budget| {
            let mut bytes = Vec::new();
            let options = WriteOptions::new(format).with_budget(budget.clone());
            document.write_with(&mut bytes, &options).map_err(|error| error.to_string())?;
            String::from_utf8(bytes).map_err(|_| format!("{format} is not text"))
        });
    }

    pub(super) fn copy_link(&mut self, page: &str) {
        let page = page.split('#').next().unwrap_or_default().to_owned();
        let link = Link { document: self.document().clone(), view: Some(self.camera.view().rect()) };
        let news = "Copied a link to this pattern and view.".into();
        self.put_on_clipboard(self.present().population <= QUICK_COPY, news, move |_| {
            link.fragment().map(|fragment| format!("{page}#{fragment}")).map_err(|error| error.to_string())
        });
    }

    fn put_on_clipboard(
        &mut self,
        quick: bool,
        news: String,
        make: impl FnOnce(&lifewright_core::Budget) -> Result<String, String> + Send + 'static,
    ) {
        let finish = |session: &mut Self, made| match made {
            Ok(text) => {
                session.effects.push(Effect::Copy(text));
                session.notify(Level::Info, news);
            }
            Err(cause) => session.notify(Level::Error, format!("Cannot copy: {cause}.")),
        };
        if quick {
            finish(self, make(&Default::default()))
        } else {
            self.run_chore(Kind::Export, "Copying", make, finish)
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        if text.trim().is_empty() {
            self.notify(Level::Info, "The clipboard holds no text.");
        } else if Link::is_link(&text) {
            self.fetch(Source::Link(text), Purpose::Open);
        } else {
            self.fetch(Source::Text(text), Purpose::Paste);
        }
    }

    pub(super) fn paste_copied(&mut self) {
        match self.copied.clone() {
            Some(document) => self.fetch(Source::Document(Box::new(document), None), Purpose::Paste),
            None => self.notify(Level::Info, "Nothing has been copied here yet."),
        }
    }

    /// Whether pasted cells belong among the present ones, and not on a board of their own.
    pub(super) fn can_join(&self, pasted: &Document) -> bool {
        let (ours, theirs) = (&self.present().rule, pasted.rule());
        let is_blank =
            self.present().pattern.is_empty() && ours.topology().is_endless() && self.work().selection.is_none();
        // Life's patterns are often tried in other rules.
        !is_blank && self.has_states_for(pasted) && (same_law(ours, theirs) || *theirs == Rule::default())
    }

    fn has_states_for(&self, document: &Document) -> bool {
        u16::from(document.pattern().highest_state()) < self.present().rule.states()
    }

    pub(super) fn pick_up(&mut self, document: &Document) {
        let rule = document.rule();
        if !self.has_states_for(document) {
            return self.notify(
                Level::Error,
                format!("That pattern needs the rule {rule}. Open it, or change the rule first."),
            );
        }
        self.hand.stamp = Piece::whole(document.pattern());
        let news = match self.hand.stamp {
            None => "That pattern has no cells.".into(),
            Some(_) if same_law(rule, &self.present().rule) => {
                "Click to place it. X and Y flip, < and > turn, Esc cancels.".into()
            }
            Some(_) => format!("Click to place it. It was made for {rule}, and may act differently here."),
        };
        self.notify(Level::Info, news);
    }
}

/// Whether two rules differ only in their edges.
fn same_law(a: &Rule, b: &Rule) -> bool {
    a.with_topology(b.topology()).is_ok_and(|a| a == *b)
}

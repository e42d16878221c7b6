//! Saving the pattern, and exporting a picture of it.

use std::path::Path;
use std::sync::Arc;

use lifewright_core::{Document, Format};

use super::Workspace;
use super::error::WorkspaceError;
use super::job_types::{Change, Content, FollowUp, Job, JobKind, Outcome, SavedSnapshot, Target, WriteRequest};
use crate::command::{Destination, LayerId};
use crate::document::{DocumentState, Place, Snapshot};
use crate::export::{ExportOptions, PictureFormat};
use crate::files::file_name;
use crate::files::write::{self, OutputError, SharedProgress, Written};
use crate::frame::{Answers, Effect, Level, Request};
use crate::store::Overwrite;
use crate::text::{self, sentence, short_number};

/// Past this many cells, macrocell is suggested in place of RLE.
const MAX_SUGGESTED_AS_RLE: u64 = 50_000_000;

impl Workspace {
    /// A name to suggest in Save as.
    pub fn file_name(&self) -> String {
        let (state, format) = (self.layer().state(), self.suggested_format());
        if let Some(path) = self.writable_path().filter(|_| format == Format::Rle) {
            return file_name(path);
        }
        let title = state.title().to_lowercase();
        let stem =
            title.rsplit_once('.').filter(|_| Format::from_path(&title).is_some()).map_or(&*title, |parts| parts.0);
        let words: Vec<_> =
            stem.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = if words.is_empty() { "pattern".into() } else { words.join("-").chars().take(60).collect() };
        format!("{stem}.{}", format.extension())
    }

    fn suggested_format(&self) -> Format {
        if self.layer().present().population > MAX_SUGGESTED_AS_RLE { Format::Macrocell } else { Format::Rle }
    }

    /// The pattern's own file, if it is in a format that can be written.
    fn writable_path(&self) -> Option<&Path> {
        self.layer().state().origin.path.as_deref().filter(|path| write::options_for(path).is_ok())
    }

    pub(super) fn save(&mut self) {
        match self.writable_path().map(Path::to_owned) {
            Some(path) if self.layer().state().origin.wrote_path => self.save_as(Destination::Chosen(path)),
            // A file that was only opened may be the user's one copy of the pattern's start, so Save asks first.
            Some(path) => self.save_as(Destination::Typed(path)),
            None => self.effects.push(Effect::Request(Request::SaveAs)),
        }
    }

    pub(super) fn save_as(&mut self, destination: Destination) {
        let destination = destination.completed(self.suggested_format().extension(), |_| true);
        if let Err(cause) = write::options_for(destination.path()) {
            self.effects.push(Effect::NotSaved);
            return self
                .notify(Level::Error, sentence(WorkspaceError::Save { name: file_name(destination.path()), cause }));
        }
        self.choose_generation(Target::File(destination));
    }

    /// What a dialog for saving says about the generation.
    pub fn what_is_saved(&self) -> String {
        let generation = short_number(&self.layer().present().generation);
        match self.layer().state().unsaved_generations().is_empty() {
            true => format!("This saves generation {generation}."),
            false => format!("Next you choose between generation {generation} and the one that you edited."),
        }
    }

    /// Saves the present generation, or asks which is meant if the user's own cells are at another.
    pub(super) fn choose_generation(&mut self, target: Target) {
        self.layers.current_mut().pause();
        let (layer, state, present) = (self.layer().id(), self.layer().state(), self.layer().present());
        let content = |snapshot: &Arc<Snapshot>| {
            let (pattern_id, generation) = (state.origin.id.clone(), snapshot.generation.clone());
            (snapshot.put_in(state.document().clone()), SavedSnapshot { pattern_id, id: snapshot.id, generation })
        };
        let others = state.unsaved_generations();
        if others.is_empty() {
            let (document, saved) = content(present);
            return self.save_generation(layer, target, document, saved);
        }
        let label = |snapshot: &Arc<Snapshot>| {
            let name = match snapshot.id {
                id if id == present.id => "The board now",
                id if id == state.history().start().id => "The start",
                _ => "Your last change",
            };
            format!("{name}: generation {}, {}", short_number(&snapshot.generation), text::cells(&snapshot.population))
        };
        let all = || [present].into_iter().chain(&others);
        let (labels, then) = (all().map(label).collect(), FollowUp::Save(target, all().map(content).collect()));
        let text = "Your own cells are at another generation than the board, and a file holds only one.".into();
        self.ask(layer, text, Answers::OneOf(labels), then);
    }

    pub(super) fn save_generation(&mut self, layer: LayerId, target: Target, document: Document, saved: SavedSnapshot) {
        match target {
            Target::MyPatterns(name) => {
                self.start_change(layer, Change::Save { name, document: document.into(), saved }, Overwrite::No);
            }
            Target::File(destination) => {
                let what = format!("this pattern at generation {}", short_number(&saved.generation));
                let request = WriteRequest { document, destination, content: Content::Pattern(saved) };
                self.write_after_asking(layer, request, &what);
            }
        }
    }

    /// A selection is pictured by itself, as it is copied and identified. An animation has room for it to move.
    pub(super) fn export(&mut self, mut options: Box<ExportOptions>, destination: Destination) {
        let extension = options.format.extension();
        let destination = destination.completed(extension, |own| own.eq_ignore_ascii_case(extension));
        let selection = self.layer().selection().filter(|_| options.format != PictureFormat::Gif);
        options.region = options.region.or_else(|| selection.cloned());
        // The graph is of the run that has led here.
        let (mut document, base) = (self.layer().selected_document(), self.layer().state().base());
        if options.shows_graph && self.layer().selection().is_none() {
            options.generations += document.generation() - &base.generation;
            document = base.put_in(document);
        }
        let request = WriteRequest { document, destination, content: Content::Picture(options) };
        self.write_after_asking(self.layer().id(), request, "this picture");
    }

    /// Asks first if the write would replace a file that the system's dialog has not asked about.
    fn write_after_asking(&mut self, layer: LayerId, request: WriteRequest, what: &str) {
        match &request.destination {
            Destination::Typed(path) if path.is_file() => {
                let text = format!("Replace {} with {what}?", path.display());
                self.ask(layer, text, Answers::YesOrNo { yes: "Replace" }, FollowUp::Write(request));
            }
            _ => self.start_write(layer, request),
        }
    }

    pub(super) fn start_write(
        &mut self,
        layer: LayerId,
        WriteRequest { document, destination, content }: WriteRequest,
    ) {
        let name = file_name(destination.path());
        match content {
            Content::Pattern(saved) => {
                self.start_job(layer, JobKind::Save, format!("Saving {name}"), move |budget| Outcome::Written {
                    result: write::save(&document, &destination, budget),
                    destination,
                    saved: Some(saved),
                })
            }
            Content::Picture(options) => {
                self.release_engines();
                let (progress, clock) = (SharedProgress::default(), self.host.runner.clock.clone());
                let mut step = write::export(document, *options, destination.clone(), clock, progress.clone());
                let task = self.host.runner.start(move |budget| {
                    let result = step(budget).transpose()?;
                    Some(Outcome::Written { destination: destination.clone(), saved: None, result })
                });
                self.jobs.push(Job { layer, kind: JobKind::Export, text: format!("Making {name}"), progress, task });
            }
        }
    }

    pub(super) fn finish_write(
        &mut self,
        destination: &Destination,
        saved: Option<SavedSnapshot>,
        result: Result<Written, OutputError>,
    ) -> Result<(), WorkspaceError> {
        let (path, name) = (destination.path(), file_name(destination.path()));
        self.effects.push(if result.is_ok() { Effect::Saved } else { Effect::NotSaved });
        let Written { download, warnings } =
            result.map_err(|cause| WorkspaceError::Save { name: name.clone(), cause })?;
        match &saved {
            Some(saved) if download.is_none() => {
                self.settings.add_recent(path);
                self.mark_saved(saved, &Place::File(path.into()), |state| {
                    let origin = &mut state.origin;
                    (origin.title, origin.path, origin.wrote_path) = (Some(name.clone()), Some(path.into()), true);
                });
            }
            Some(saved) => self.mark_saved(saved, &Place::Elsewhere, |_| {}),
            None => {}
        }
        let what = saved.map(|saved| format!("generation {} as ", short_number(&saved.generation)));
        self.notify(Level::Info, format!("Saved {}{}.", what.unwrap_or_default(), path.display()));
        for warning in warnings {
            self.notify(Level::Warning, sentence(format!("saved {name}, but {warning}")));
        }
        self.effects.extend(download.map(|bytes| Effect::Download { name, bytes }));
        Ok(())
    }

    /// Records that `place` now holds `saved` and nothing else, and gives each state of that pattern to `retitle`.
    pub(super) fn mark_saved(&mut self, saved: &SavedSnapshot, place: &Place, retitle: impl Fn(&mut DocumentState)) {
        for state in self.layers.states_mut() {
            state.origin.forget(place);
            if state.origin.id == saved.pattern_id {
                state.origin.stored.push((place.clone(), saved.id));
                retitle(state);
            }
        }
    }
}

//! Bringing patterns to a layer: opening, pasting and stamping.

use lifewright_core::Budget;

use super::Workspace;
use super::error::WorkspaceError;
use super::job_types::{FollowUp, JobKind, Outcome};
use crate::command::{LayerId, Source};
use crate::document::{DocumentState, Place};
use crate::files::full_path;
use crate::files::read::{OpenError, Opened, Purpose, ReadOutcome, ReadRequest};
use crate::frame::{Answers, Level, UndoAction};
use crate::geometry::without_edges;
use crate::store::RULES;
use crate::text::{capitalised, rule_name, sentence};

impl Workspace {
    pub(super) fn open(&mut self, source: Source, purpose: Purpose) {
        let mut options = self.host.read_options();
        // Pasted cells that name no rule are meant for the board that they are pasted on.
        if purpose == Purpose::Paste {
            options = options.with_default_rule(without_edges(&self.layer().present().rule));
        }
        // A link that cannot be opened leaves the address at the next change too.
        if matches!(source, Source::Link(_)) {
            self.linked = Some(self.link_subject());
        }
        self.start_read(self.layer().id(), ReadRequest { source, purpose, options, is_entry: false });
    }

    pub(super) fn start_read(&mut self, layer: LayerId, request: ReadRequest) {
        self.cancel_opening(layer);
        let (is_quick, name, my_patterns) = (request.is_quick(), request.name(), self.host.my_patterns());
        let read = move |budget: &Budget| {
            let outcome = request.read(&my_patterns, budget);
            Outcome::Read(Box::new(request), outcome)
        };
        if is_quick {
            self.finish_or_report(layer, Ok(read(&Budget::unlimited())));
        } else {
            self.start_job(layer, JobKind::Open, format!("Opening {name}"), read);
        }
    }

    pub(super) fn finish_read(&mut self, layer: LayerId, request: ReadRequest, outcome: ReadOutcome) {
        match outcome {
            ReadOutcome::Opened(opened) if self.would_replace_work(layer, &request, &opened) => {
                let rule = rule_name(opened.document.rule());
                let text = format!("The pasted pattern needs the rule {rule}. Open it in place of your unsaved work?");
                self.ask(layer, text, Answers::YesOrNo { yes: "Open" }, FollowUp::Open(request, opened));
            }
            ReadOutcome::Opened(opened) => self.use_pattern(layer, &request, *opened),
            ReadOutcome::Undecided { cause, choices, entries } => {
                let name = request.name();
                let name =
                    if matches!(request.source, Source::Text(_) | Source::Link(_)) { capitalised(name) } else { name };
                let text = choices[0].question(&name, &cause);
                if !entries.is_empty() {
                    self.library.set_file(name, entries);
                }
                let labels = choices.iter().map(ToString::to_string).collect();
                self.ask(layer, text, Answers::OneOf(labels), FollowUp::ReadAgain(request, choices));
            }
            ReadOutcome::Failed(error) => self.report_failed_read(&request, error),
        }
    }

    fn would_replace_work(&self, layer: LayerId, request: &ReadRequest, opened: &Opened) -> bool {
        let (layer, is_last_copy) = (self.layers.get(layer), self.is_last_copy(&opened.document));
        request.purpose == Purpose::Paste
            && layer.is_some_and(|layer| layer.has_work() && !layer.accepts_paste(&opened.document, is_last_copy))
    }

    fn report_failed_read(&mut self, request: &ReadRequest, cause: OpenError) {
        let advice = cause.lacks_rule_file().then(|| match cfg!(target_arch = "wasm32") {
            true => " In a browser, open a zip that holds both.".into(),
            false => format!(" Your rules folder is {}.", self.host.storage.locate(RULES)),
        });
        let error = sentence(WorkspaceError::Open { name: request.name(), cause });
        self.notify(Level::Error, error + &advice.unwrap_or_default());
        // A damaged one of My patterns has been set aside.
        if matches!(request.source, Source::MyPattern(_)) {
            self.refresh_library();
        }
    }

    pub(super) fn use_pattern(&mut self, layer: LayerId, request: &ReadRequest, opened: Opened) {
        let Opened { document, view, warnings, is_first_of_several } = opened;
        let (is_last_copy, outline) = (self.is_last_copy(&document), self.copied_outline(&document));
        let Some(layer) = self.layers.get_mut(layer) else { return };
        self.messages.dismiss_if_seen(self.host.now());
        let purpose = request.purpose;
        let is_stamp =
            purpose == Purpose::Stamp || purpose == Purpose::Paste && layer.accepts_paste(&document, is_last_copy);
        if is_stamp {
            layer.pick_up_stamp(&document, outline.filter(|_| purpose == Purpose::Paste));
        } else {
            // Cells that were cut and are now pasted as a pattern of their own need only that pattern's draft.
            if is_last_copy
                && layer.state().is_emptied()
                && layer.document.next_undo() == Some(UndoAction::Cut)
                && purpose == Purpose::Paste
            {
                self.autosave.discard(layer.state().origin.id.clone());
            }
            let is_unnamed = document.name().is_none();
            let mut state = DocumentState::new(document);
            if let Source::Path(path) | Source::Document(_, Some(path)) = &request.source {
                self.settings.add_recent(&full_path(path));
                state.origin.path = (!request.is_entry && !is_first_of_several).then(|| full_path(path));
            }
            let is_file =
                matches!(request.source, Source::Path(_) | Source::Document(_, Some(_)) | Source::Bytes { .. });
            state.origin.title = (is_unnamed && is_file).then(|| request.name());
            match &request.source {
                // The clipboard is no file: it may be the only copy of cells that were cut.
                _ if purpose == Purpose::Paste => state.origin.stored.clear(),
                Source::MyPattern(name) => state.origin.stored = vec![(Place::my_pattern(name), state.base().id)],
                _ => {}
            }
            layer.open(state, view.as_ref());
            if let Source::Link(link) = &request.source {
                self.show_address(link);
            }
        }
        // The warnings go first, so that the layer's own message is added to them and not replaced.
        warnings.iter().for_each(|warning| self.notify(Level::Warning, sentence(warning)));
        self.collect_notices_and_drafts();
        if purpose == Purpose::Paste && !is_stamp {
            self.notify(Level::Info, "Opened the pasted pattern. Undo brings back the last one.");
        }
    }
}

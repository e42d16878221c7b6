//! Starting jobs, and passing their results and the user's answers to the code that uses them.

use lifewright_core::Budget;

use super::Workspace;
use super::error::WorkspaceError;
use super::job_types::{FollowUp, Job, JobKind, Outcome, Prompt};
use crate::command::LayerId;
use crate::frame::{Answers, Busy, Effect, Level, Question};
use crate::store::Overwrite;
use crate::task::TaskLost;
use crate::text::sentence;

impl Workspace {
    /// Runs `work`, which cannot pause, in the background.
    pub(super) fn start_job(
        &mut self,
        layer: LayerId,
        kind: JobKind,
        text: impl Into<String>,
        work: impl FnOnce(&Budget) -> Outcome + Send + 'static,
    ) {
        if kind != JobKind::Hidden {
            self.release_engines();
        }
        let task = self.host.runner.start_once(work);
        self.jobs.push(Job { layer, kind, text: text.into(), progress: Default::default(), task });
    }

    pub(super) fn cancel_opening(&mut self, layer: LayerId) {
        self.jobs.retain(|job| (job.layer, job.kind) != (layer, JobKind::Open));
    }

    pub(super) fn is_opening(&self, layer: LayerId) -> bool {
        self.jobs.iter().any(|job| (job.layer, job.kind) == (layer, JobKind::Open))
    }

    /// Cancels the current layer's latest job. Returns whether it had one.
    pub(super) fn cancel_job(&mut self) -> bool {
        let latest = self.jobs.iter().rposition(|job| self.is_shown(job));
        latest.map(|index| self.jobs.remove(index)).is_some()
    }

    /// The current layer's work that has taken long enough to be shown.
    pub(super) fn busy(&self) -> Option<Busy> {
        let job = self.jobs.iter().rfind(|job| self.is_shown(job) && job.task.is_slow());
        job.map(|job| Busy { text: job.text.clone(), progress: job.progress.get() }).or_else(|| self.layer().busy())
    }

    pub(super) fn is_shown(&self, job: &Job) -> bool {
        job.layer == self.layer().id() && job.kind != JobKind::Hidden
    }

    pub(super) fn collect_jobs(&mut self) {
        let mut finished = Vec::new();
        self.jobs.retain_mut(|job| job.task.poll().map(|outcome| finished.push((job.layer, outcome))).is_none());
        for (layer, outcome) in finished {
            self.finish_or_report(layer, outcome);
        }
    }

    /// Waits for every save, and returns the first failure.
    pub(super) fn finish_saves(&mut self) -> Result<(), WorkspaceError> {
        let saves: Vec<_> = self.jobs.extract_if(.., |job| job.kind == JobKind::Save).collect();
        let results: Vec<_> = saves.into_iter().map(|job| self.finish(job.layer, job.task.wait())).collect();
        results.into_iter().collect()
    }

    pub(super) fn finish_or_report(&mut self, layer: LayerId, outcome: Result<Outcome, TaskLost>) {
        if let Err(error) = self.finish(layer, outcome) {
            self.notify(Level::Error, sentence(error));
        }
    }

    fn finish(&mut self, layer: LayerId, outcome: Result<Outcome, TaskLost>) -> Result<(), WorkspaceError> {
        match outcome? {
            Outcome::Read(request, outcome) => self.finish_read(layer, *request, outcome),
            Outcome::Restored { id, draft } => self.finish_restore(layer, id, *draft)?,
            Outcome::DraftsListed(listing, tabs) => {
                self.autosave.offered = listing.drafts;
                listing.errors.into_iter().for_each(|error| self.notify(Level::Warning, sentence(error)));
                self.finish_restoring_tabs(tabs);
            }
            Outcome::Written { destination, saved, result } => self.finish_write(&destination, saved, result)?,
            Outcome::Copied { confirmation, is_link, text } => {
                let text = text.map_err(WorkspaceError::Copy)?;
                if is_link {
                    self.show_address(&text);
                }
                self.effects.push(Effect::Copy(text));
                self.notify(Level::Info, confirmation);
            }
            Outcome::MyPatternsChanged(change, result) => self.finish_change(layer, change, result)?,
            Outcome::Thumbnail(key, image) => self.finish_thumbnail(key, image)?,
        }
        self.collect_notices_and_drafts();
        Ok(())
    }

    pub(super) fn ask(&mut self, layer: LayerId, text: String, answers: Answers, then: FollowUp) {
        let title = match then {
            FollowUp::ReadAgain(..) => "Which is meant?",
            FollowUp::Save(..) => "Which generation?",
            _ => "Are you sure?",
        };
        self.prompt = Some(Prompt { question: Question { title, text, answers }, layer, then });
    }

    /// `choice` is the index of the answer, 0 for yes, or `None` for no.
    pub(super) fn answer(&mut self, choice: Option<usize>) {
        let Some(Prompt { layer, then, .. }) = self.prompt.take() else { return };
        let Some(choice) = choice else {
            let was_a_save = matches!(then, FollowUp::Write(_) | FollowUp::ChangeMyPatterns(_) | FollowUp::Save(..));
            return self.effects.extend(was_a_save.then_some(Effect::NotSaved));
        };
        match then {
            FollowUp::Open(request, opened) => self.use_pattern(layer, &request, *opened),
            FollowUp::Discard(ids) => ids.into_iter().for_each(|id| self.autosave.discard(id)),
            FollowUp::Save(target, generations) => {
                if let Some((document, saved)) = generations.into_iter().nth(choice) {
                    self.save_generation(layer, target, document, saved);
                }
            }
            FollowUp::Write(request) => self.start_write(layer, request),
            FollowUp::ChangeMyPatterns(change) => self.start_change(layer, change, Overwrite::Yes),
            FollowUp::ReadAgain(request, choices) => {
                if let Some(choice) = choices.into_iter().nth(choice) {
                    self.start_read(layer, request.with(choice));
                }
            }
        }
    }
}

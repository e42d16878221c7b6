//! A run under way: its steps, its log and its checkpoints, and what it keeps when it is cut short.

use std::time::{Duration, Instant};

use lifewright_core::{Budget, Document, Int, RunError, Universe};

use super::partial::PartialFiles;
use super::print::Printer;
use super::schedule::Schedule;
use super::span::Span;
use super::stats::Log;
use super::{Args, command};
use crate::advice::MORE_MEMORY;
use crate::error::{Error, Result};
use crate::progress::Bar;
use crate::shell::{self, Command};
use crate::terminal::{self, Stream, safe};
use crate::{interrupt, memory};

pub struct Job<'a> {
    pub args: &'a Args,
    pub span: Span,
    pub log: Option<Log>,
    pub printer: Option<Printer>,
    pub partial: Option<PartialFiles>,
}

struct Checkpoints {
    started: Instant,
    schedule: Schedule,
    /// The generation that is already in a file.
    saved: Int,
    has_warned: bool,
}

/// Why a run ended before its last generation.
pub enum Stop {
    Interrupted,
    Engine(RunError),
    Log(Error),
    Print(Error),
}

impl Job<'_> {
    /// Runs to the target. `load` is how long the pattern took to load.
    pub fn evolve(&mut self, universe: &mut Universe, load: Duration) -> Result<(), Stop> {
        let (cancel, mut bar) = (interrupt::watch(), Bar::start());
        let (first, target) = (universe.generation(), self.span.target.clone());
        let mut checkpoints = Checkpoints {
            started: Instant::now(),
            schedule: Schedule::new(load),
            saved: first.clone(),
            has_warned: false,
        };
        loop {
            self.with_log(|log, span| log.record(universe, span))?;
            self.print(universe)?;
            let now = universe.generation();
            if now == target {
                return Ok(());
            }
            if cancel.is_cancelled() {
                return Err(Stop::Interrupted);
            }
            let wait = self.checkpoint_if_due(universe, &mut checkpoints, &bar)?;
            // A bar would break into the grids.
            if bar.is_wanted() && self.printer.is_none() {
                let thousandths = ((&now - &first) * 1000).div_rem(&target - &first).unwrap_or_default().0;
                bar.set(thousandths.to_f64() / 1000.0, || format!("generation {now:#} of {target:#}"));
            }
            let budget = wait.into_iter().fold(bar.slice(&cancel), Budget::with_time);
            let stops = self.log.iter().map(Log::next).chain(self.printer.iter().map(|printer| &printer.next));
            let next_stop = stops.min().unwrap_or(&target);
            let _ = universe.advance_to(next_stop, &budget).map_err(Stop::Engine)?;
        }
    }

    /// Gives the time until the next checkpoint, or `None` in a run that has no file to save.
    fn checkpoint_if_due(
        &mut self,
        universe: &Universe,
        state: &mut Checkpoints,
        bar: &Bar,
    ) -> Result<Option<Duration>, Stop> {
        if self.partial.is_none() {
            return Ok(None);
        }
        let start = state.started.elapsed();
        let wait = state.schedule.wait(start);
        if !wait.is_zero() {
            return Ok(Some(wait));
        }
        // In the middle of one of HashLife's long steps there is nothing new to save.
        if universe.generation() != state.saved {
            let allowance = Budget::unlimited().with_time(state.schedule.allowance(start));
            self.with_log(|log, _| log.flush())?;
            match self.checkpoint(universe, &allowance) {
                Ok(()) => state.saved = universe.generation(),
                Err(Error::Failed(cause)) if !state.has_warned => {
                    bar.suspend(|| terminal::warning(format_args!("a checkpoint failed: {cause}")));
                    state.has_warned = true;
                }
                // It ran out of time, or the user has been told. The run goes on either way.
                Err(_) => {}
            }
        }
        let end = state.started.elapsed();
        state.schedule.record(start, end);
        Ok(Some(state.schedule.wait(end)))
    }

    fn with_log(&mut self, write: impl FnOnce(&mut Log, &Span) -> Result<()>) -> Result<(), Stop> {
        match self.log.as_mut().map_or(Ok(()), |log| write(log, &self.span)) {
            // The log's reader has seen enough, but the result is still wanted.
            Err(Error::ClosedPipe) if self.args.output.is_some() => self.log = None,
            written => written.map_err(Stop::Log)?,
        }
        Ok(())
    }

    fn print(&mut self, universe: &Universe) -> Result<(), Stop> {
        match self.printer.as_mut().map_or(Ok(()), |printer| printer.record(universe, &self.span)) {
            Err(Error::ClosedPipe) if self.args.output.is_some() || self.log.is_some() => self.printer = None,
            printed => printed.map_err(Stop::Print)?,
        }
        Ok(())
    }

    /// Gives the log its name, once it has all of its rows.
    pub fn finish_log(&mut self) -> Result<()> {
        match self.log.as_mut().map_or(Ok(()), Log::finish) {
            Err(Error::ClosedPipe) if self.args.output.is_some() => Ok(()),
            finished => finished,
        }
    }

    fn checkpoint(&mut self, universe: &Universe, budget: &Budget) -> Result<()> {
        let Some(partial) = &mut self.partial else { return Ok(()) };
        let file = partial.save(&universe.document(), budget)?;
        self.save_command(&command::to_go_on(self, &file, &universe.generation(), memory::requested()))
    }

    /// Says why the run stopped, and keeps its last generation and its log.
    pub fn stop(mut self, stop: Stop, universe: Universe) -> Error {
        let generation = universe.generation();
        let mut memory = memory::requested();
        let has_log_failed = matches!(stop, Stop::Log(_));
        let ending = match stop {
            Stop::Interrupted => {
                note!("Interrupted at generation {generation:#} of {:#}.", self.span.target);
                Error::Interrupted
            }
            Stop::Engine(error @ RunError::OutOfMemory { .. }) => {
                terminal::error(format_args!("{error} at generation {generation:#}; {MORE_MEMORY}"));
                // With the same limit the run would stop again at once.
                memory = memory.map(|bytes| bytes.saturating_mul(2));
                Error::Reported
            }
            Stop::Engine(error) => {
                if generation == self.span.origin {
                    self.partial = None;
                }
                Error::from(error).shown()
            }
            Stop::Log(error) | Stop::Print(error) => error.shown(),
        };
        if let Some(log) = &mut self.log {
            if !has_log_failed {
                log.flush().unwrap_or_else(|error| error.show());
            }
            log.partial_file().inspect(|file| note!("The log so far is in {}.", safe(file.display())));
        }
        if self.partial.is_some() {
            let document = universe.document();
            // The engine's memory is needed for the save.
            drop(universe);
            self.keep(&document, memory).unwrap_or_else(|error| error.show());
        }
        ending
    }

    /// Saves `document` as a partial file, and prints the command that goes on from it with `memory`.
    pub fn keep(&mut self, document: &Document, memory: Option<u64>) -> Result<()> {
        let Some(partial) = &mut self.partial else { return Ok(()) };
        let saved = partial.save(document, &Budget::unlimited());
        let script = partial.saved_command();
        let file = saved.map_err(|error| match &script {
            Some(script) => {
                error.with_advice(format_args!("`sh {}` goes on from the last checkpoint", shell::quote(script)))
            }
            None => error,
        })?;
        let command = command::to_go_on(self, &file, &document.generation(), memory);
        let advice = if memory == memory::requested() { "To go on" } else { "To go on with twice the memory" };
        let (generation, file) = (document.generation(), safe(file.display()));
        let printed =
            Stream::Stderr.line(format_args!("Generation {generation:#} is saved as {file}. {advice}:\n  {command}"));
        if script.is_some() || printed.is_err() || interrupt::is_hangup() {
            self.save_command(&command)?;
        }
        // The copy is only for looking at, so a format that cannot hold the pattern is no failure.
        let _ = self.partial.as_mut().map(|partial| partial.save_copy(document));
        Ok(())
    }

    fn save_command(&mut self, command: &Command) -> Result<()> {
        let script = format!("cd {} &&\n{command}\n", shell::quote(std::env::current_dir()?));
        self.partial.as_mut().map_or(Ok(()), |partial| partial.save_command(&script))
    }
}

//! Two layers laid over each other. One leads, the other is kept in step, and their difference is worked out for the frame.

use std::sync::Arc;

use lifewright_core::{Int, Pattern};

use super::Workspace;
use crate::command::{LayerId, Play};
use crate::document::{Snapshot, SnapshotId};
use crate::frame::{Difference, Level};
use crate::geometry::Position;
use crate::layer::{Layer, Overlay};
use crate::task::{Task, take_result};

/// Larger patterns are laid over each other as they lie.
const MAX_FITTED_CELLS: u32 = 200_000;

pub(super) struct Comparison {
    leader: LayerId,
    follower: LayerId,
    /// The ids of their patterns. If either is replaced, the comparison starts afresh.
    patterns: [String; 2],
    /// How many generations the follower is ahead, and how far it is moved to fit.
    lead: Int,
    shift: Position,
    /// The leader's generation that the follower is on its way to match.
    awaited: Option<Arc<Snapshot>>,
    /// The pair that was compared last, or is being compared.
    compared: Option<[SnapshotId; 2]>,
    task: Option<Task<Overlay>>,
    overlay: Option<Arc<Overlay>>,
}

impl Comparison {
    fn new(leader: &Layer, follower: &Layer) -> Self {
        let (ours, theirs) = (leader.present(), follower.present());
        // On a board, a cell's place is part of the answer.
        let is_free =
            |snapshot: &Snapshot| snapshot.rule.topology().is_endless() && snapshot.population <= MAX_FITTED_CELLS;
        let shift = if is_free(ours) && is_free(theirs) {
            live_cells(ours, theirs).best_shift(&live_cells(theirs, ours))
        } else {
            Position::default()
        };
        Self::with(leader, follower, &theirs.generation - &ours.generation, shift)
    }

    fn with(leader: &Layer, follower: &Layer, lead: Int, shift: Position) -> Self {
        let patterns = [leader, follower].map(|layer| layer.state().origin.id.clone());
        Self {
            leader: leader.id(),
            follower: follower.id(),
            patterns,
            lead,
            shift,
            awaited: None,
            compared: None,
            task: None,
            overlay: None,
        }
    }

    pub(super) fn is_working(&self) -> bool {
        self.task.is_some() || self.awaited.is_some()
    }
}

/// Without trails and marks, if the other has none.
fn live_cells(snapshot: &Snapshot, other: &Snapshot) -> Pattern {
    snapshot.rule.convert(&snapshot.pattern, &other.rule)
}

impl Workspace {
    pub(super) fn compare(&mut self, other: Option<LayerId>) {
        let other = other.and_then(|id| self.layers.get(id)).filter(|other| other.id() != self.layer().id());
        self.comparison = other.map(|other| Comparison::new(self.layer(), other));
    }

    pub(super) fn toggle_compare(&mut self) {
        match self.layers.previous() {
            _ if self.comparison.take().is_some() => {}
            None => self.notify(Level::Info, "Open a second tab to compare with."),
            other => self.compare(other),
        }
    }

    /// The layer that is laid over the current one.
    pub fn compared_layer(&self) -> Option<LayerId> {
        self.shown_comparison().map(|comparison| comparison.follower)
    }

    fn shown_comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref().filter(|comparison| comparison.leader == self.layer().id())
    }

    pub(super) fn overlay(&self) -> Option<Arc<Overlay>> {
        self.shown_comparison()?.overlay.clone()
    }

    pub(super) fn difference(&self) -> Option<Difference> {
        let Comparison { follower, overlay, shift, .. } = self.shown_comparison()?;
        let counts = overlay.as_ref().map(|overlay| overlay.counts.clone());
        Some(Difference { other: self.layers.get(*follower)?.state().title(), counts, shift: shift.clone() })
    }

    /// Follows a change of the current layer, the closing of one, and the opening of another pattern in one.
    pub(super) fn review_comparison(&mut self) {
        let Some(old) = self.comparison.take() else { return };
        let Some((leader, follower)) = self.layers.get(old.leader).zip(self.layers.get(old.follower)) else { return };
        if old.follower == self.layer().id() {
            let (dx, dy) = old.shift;
            let (was_running, new) = (leader.is_running(), Comparison::with(follower, leader, -old.lead, (-dx, -dy)));
            self.layers.get_mut(old.leader).into_iter().for_each(Layer::pause);
            self.layers.current_mut().play(if was_running { Play::Run } else { Play::Pause });
            self.comparison = Some(new);
        } else if [leader, follower].iter().zip(&old.patterns).all(|(layer, id)| layer.state().origin.id == *id) {
            self.comparison = Some(old);
        } else {
            self.comparison = Some(Comparison::new(leader, follower));
        }
    }

    /// Only generations that belong together are compared, so a follower that is slow shows no false difference.
    pub(super) fn tick_comparison(&mut self) {
        self.review_comparison();
        let Some(comparison) = &mut self.comparison else { return };
        if let Some(Ok(overlay)) = take_result(&mut comparison.task) {
            comparison.overlay = Some(Arc::new(overlay));
        }
        let Some(ours) = self.layers.get(comparison.leader).map(|leader| leader.present().clone()) else { return };
        let Some(follower) = self.layers.get_mut(comparison.follower).filter(|_| comparison.task.is_none()) else {
            return;
        };
        if follower.is_running() {
            follower.pause();
        }
        if comparison.awaited.is_none() && comparison.compared != Some([ours.id, follower.present().id]) {
            follower.keep_in_step(&ours.generation + &comparison.lead);
            comparison.awaited = Some(ours);
        }
        let Some(ours) = comparison.awaited.take_if(|_| !follower.is_seeking()) else { return };
        let (theirs, (dx, dy)) = (follower.present().clone(), comparison.shift.clone());
        comparison.compared = Some([ours.id, theirs.id]);
        comparison.task = Some(self.host.runner.start_once(move |_| {
            let (here, there) = (live_cells(&ours, &theirs), live_cells(&theirs, &ours).translate(dx, dy));
            let only = [here.unlike(&there), &there - &here];
            Overlay { snapshot: ours, counts: only.each_ref().map(Pattern::population), only }
        }));
    }
}

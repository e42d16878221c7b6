//! Every phase of something that repeats when it is left alone.

use super::cells::{Cells, Dot, MAX_CELLS};
use super::geometry::{Area, Point, Velocity};
use super::pace::{Pace, Stop};
use super::physics::Physics;

#[derive(Clone, Debug)]
pub(super) struct Orbit {
    pub(super) phases: Vec<Cells>,
    /// How far it moves in a period.
    pub(super) shift: Point,
    pub(super) velocity: Velocity,
    /// Whether the first phase is of an odd generation.
    pub(super) odd: bool,
    /// At any time, the cells are in this box moved by [`Velocity::after`].
    pub(super) hull: Area,
}

/// How long cells are followed in the hope that they come back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patience {
    pub(super) period: i64,
    pub(super) population: usize,
}

impl Orbit {
    pub(super) fn new(phases: Vec<Cells>, shift: Point, odd: bool) -> Self {
        let velocity = Velocity::new(shift, phases.len() as i64);
        let boxes = phases.iter().zip(0..).map(|(phase, time)| phase.area().moved(-velocity.after(time)));
        Self { hull: boxes.reduce(Area::union).unwrap_or_default(), phases, shift, velocity, odd }
    }

    /// Follows `cells` until they come back, in the same place or another.
    pub(super) async fn find(
        cells: Cells,
        odd: bool,
        patience: Patience,
        physics: &Physics,
        pace: &mut Pace,
    ) -> Result<Option<Self>, Stop> {
        let (mut held, mut phases) = (cells.len(), vec![cells]);
        for period in 1..=patience.period {
            let last = &phases[phases.len() - 1];
            pace.spend_on_cells(physics.step_cost(last)).await?;
            let next = physics.step(last, odd ^ (period % 2 == 0))?;
            if period % physics.beat() == 0 {
                if let Some(shift) = next.shift_from(&phases[0]) {
                    return Ok(Some(Self::new(phases, shift, odd)));
                }
                // Most cells that never come back fall into a short cycle of something else.
                if phases.len() > 4 && next.shift_from(&phases[phases.len() - 4]).is_some() {
                    break;
                }
            }
            held += next.len();
            if next.len() > patience.population || held as u64 > MAX_CELLS {
                break;
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// The same orbit without the repetitions in it.
    pub(super) fn shortened(mut self, beat: i64) -> Self {
        let periods = (1..self.period()).filter(|period| self.period() % period == 0 && period % beat == 0);
        let mut returns =
            periods.filter_map(|period| Some((period, self.phases[period as usize].shift_from(&self.phases[0])?)));
        if let Some((period, shift)) = returns.next() {
            self.phases.truncate(period as usize);
            self.shift = shift;
        }
        self
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// The phase at any time, before or after the first phase's, and how far it has moved.
    pub(super) fn at(&self, time: i64) -> (&Cells, Point) {
        (&self.phases[time.rem_euclid(self.period()) as usize], self.shift * time.div_euclid(self.period()))
    }

    pub(super) fn cells_at(&self, time: i64, place: Point) -> impl Iterator<Item = Dot> {
        let (phase, shift) = self.at(time);
        phase.iter().map(move |dot| dot.moved(place + shift))
    }

    pub(super) fn is_odd_at(&self, time: i64) -> bool {
        self.odd ^ (time % 2 != 0)
    }
}

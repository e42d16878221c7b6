//! The canonical apgcode: of all phases and orientations, the shortest text, and of those the first in ASCII order.

use std::fmt;

use super::{Limits, LiveCell, MAX_CELLS, Stop, list_cells};
use crate::geometry::{Area, Point, Velocity};
use crate::{Pattern, Rule, Transform, apgcode};

/// A wider or higher object gets no apgcode, whose length would follow its extent and not its cells.
const WIDEST: u64 = 1 << 13;

/// What encoding takes for each cell: its place twice, and its share of two texts.
const ENCODING_BYTES: usize = 48;

/// The start of an apgcode, after the `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    StillLife { population: usize },
    Oscillator { period: i64 },
    Spaceship { period: i64 },
}

impl Prefix {
    pub(crate) fn new(period: i64, velocity: Velocity, population: usize) -> Self {
        match period {
            _ if !velocity.is_zero() => Self::Spaceship { period },
            1 => Self::StillLife { population },
            _ => Self::Oscillator { period },
        }
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StillLife { population } => write!(formatter, "s{population}"),
            Self::Oscillator { period } => write!(formatter, "p{period}"),
            Self::Spaceship { period } => write!(formatter, "q{period}"),
        }
    }
}

/// The best text among the phases that were added. With more than two states it has several layers.
#[derive(Debug)]
pub(crate) struct CanonicalCode {
    rule: Rule,
    best: Option<String>,
    is_too_large: bool,
}

impl CanonicalCode {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), best: None, is_too_large: false }
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Adds one phase. `odd` is the parity of its generation.
    pub(crate) fn add(&mut self, cells: &[LiveCell], odd: bool, limits: &Limits) -> Result<(), Stop> {
        let area = Area::around(cells.iter().map(|cell| cell.at)).unwrap_or_default();
        self.is_too_large |= area.right.abs_diff(area.left).max(area.bottom.abs_diff(area.top)) > WIDEST;
        // Where the background flashes, only the phases with an empty background count.
        if self.is_too_large || (odd && self.rule.alternates()) {
            return Ok(());
        }
        let _memory = limits.reserve(cells.len(), ENCODING_BYTES)?;
        let (transforms, turns) = orientations(&self.rule);
        let (is_known, states) = (self.rule.has_apgcodes(), self.rule.states());
        let layers = |state: u8| if is_known { apgcode::layers_of(state, states) } else { state.into() };
        for (transform, turns) in transforms.iter().flat_map(|&transform| (0..turns).map(move |n| (transform, n))) {
            let turned = cells.iter().map(|cell| (orient(cell.at, transform, turns), cell.state));
            let text = apgcode::encode(&turned.map(|(at, state)| (at.x, at.y, layers(state))).collect::<Vec<_>>());
            if self.best.as_ref().is_none_or(|best| (text.len(), &text) < (best.len(), best)) {
                self.best = Some(text);
            }
        }
        Ok(())
    }

    /// Adds one phase of a whole pattern that has this period.
    pub(crate) fn add_pattern(
        &mut self,
        phase: &Pattern,
        odd: bool,
        period: i64,
        limits: &mut Limits,
    ) -> Result<(), Stop> {
        self.is_too_large |= phase.population() * period > MAX_CELLS || !fits(phase);
        let Some(bounds) = phase.bounds().filter(|_| !self.is_too_large) else { return Ok(()) };
        let cells = list_cells(&phase.translate(-bounds.x(), -bounds.y()), limits)?.ok_or(Stop::Limit)?;
        let _memory = limits.reserve(cells.len(), LiveCell::BYTES)?;
        limits.spend_on_cells(Transform::ALL.len() * cells.len())?;
        self.add(&cells, odd, limits)
    }

    /// The whole code, unless the object is too large for one.
    pub(crate) fn finish(&self, prefix: Prefix) -> Option<String> {
        self.best.as_ref().filter(|_| !self.is_too_large).map(|text| format!("x{prefix}_{text}"))
    }
}

/// Whether the pattern is small enough to be a phase of something that has an apgcode.
pub(super) fn fits(pattern: &Pattern) -> bool {
    pattern.population() <= MAX_CELLS && pattern.bounds().is_none_or(|rect| rect.width().max(rect.height()) <= WIDEST)
}

/// The orientations that the rule cannot tell apart: each of some transforms, followed by fewer than so many thirds of
/// a turn. A hexagonal grid has no quarter turns.
fn orientations(rule: &Rule) -> (&'static [Transform], u32) {
    if !rule.is_isotropic() {
        (&[Transform::Identity], 1)
    } else if rule.is_hexagonal() {
        (&[Transform::Identity, Transform::RotateHalf, Transform::Transpose, Transform::AntiTranspose], 3)
    } else {
        (&Transform::ALL, 1)
    }
}

fn orient(at: Point, transform: Transform, hexagonal_turns: u32) -> Point {
    let (swap, flip_x, flip_y) = transform.steps();
    let at = if swap { Point::new(at.y, at.x) } else { at };
    let at = Point::new(if flip_x { -at.x } else { at.x }, if flip_y { -at.y } else { at.y });
    (0..hexagonal_turns).fold(at, |at, _| Point::new(-at.y, at.x - at.y))
}

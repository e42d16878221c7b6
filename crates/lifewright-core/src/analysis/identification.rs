//! What a pattern is, and what becomes of it.

use super::Tally;
use crate::{Int, Rect};

/// The fates of a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// Nothing is left of it.
    Dies,
    /// It becomes periodic objects that never meet again. On a bounded board, it enters a cycle.
    Settles,
    /// It grows for ever from a source that stays.
    Gun,
    /// It grows for ever from sources that move.
    Puffer,
    /// It has both guns and puffers, or it grows in some other way as far as it was followed.
    Grows,
    /// The limit came first.
    #[default]
    Unknown,
}

impl Kind {
    /// The name that the command line's JSON uses, such as `still-life`.
    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        }
    }

    pub(super) fn periodic(has_period_one: bool, moves: bool) -> Self {
        match (has_period_one, moves) {
            (_, true) => Self::Spaceship,
            (true, false) => Self::StillLife,
            (false, false) => Self::Oscillator,
        }
    }
}

/// What is said about a fate beyond the public facts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Remark {
    #[default]
    None,
    /// The census leaves out some cells.
    Incomplete,
    /// It was settled as it was given.
    AsGiven,
    /// The population is a quadratic function of the generation.
    Quadratic,
    /// The population gains the same in every period of this length.
    Steady(i64),
    /// It consists of periodic objects, of which some may meet at this generation.
    Meeting(Int),
}

/// What a pattern is, and what becomes of it. It displays as a sentence.
///
/// ```
/// use lifewright_core::analysis::{Kind, identify};
/// use lifewright_core::library;
///
/// let ship = identify(&library::find("weekender")?)?;
/// assert_eq!((ship.kind(), ship.period()), (Kind::Spaceship, Some(7.into())));
/// assert_eq!(ship.speed().as_deref(), Some("2c/7 orthogonal"));
///
/// let gun = identify(&library::find("Gosper glider gun")?)?;
/// assert_eq!((gun.kind(), gun.period()), (Kind::Gun, Some(30.into())));
/// assert_eq!(gun.census()[0].species().name(), Some("glider"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Identification {
    pub(super) kind: Kind,
    pub(super) name: Option<String>,
    pub(super) apgcode: Option<String>,
    pub(super) period: Option<Int>,
    pub(super) displacement: Option<(Int, Int)>,
    pub(super) generation: Int,
    pub(super) population: Int,
    pub(super) first_population: Int,
    pub(super) population_range: Option<(Int, Int)>,
    pub(super) heat: Option<f64>,
    pub(super) source: Option<Rect>,
    pub(super) census: Vec<Tally>,
    pub(super) remark: Remark,
}

impl Identification {
    /// Its fate.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The [`library`](crate::library)'s name for a still life, oscillator or spaceship.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Catagolue's code for the whole of a still life, oscillator or spaceship in a two-state rule.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The period of a periodic pattern, of the source of a gun or puffer, or of the cycle that a bounded board enters.
    pub fn period(&self) -> Option<Int> {
        self.period.clone()
    }

    /// How far it moves in a [`period`](Self::period). Sources that move apart have none.
    pub fn displacement(&self) -> Option<(Int, Int)> {
        self.displacement.clone()
    }

    /// The speed of a spaceship or puffer as people write it: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = self.displacement.as_ref()?;
        super::sentence::speed(dx, dy, self.period.as_ref()?)
    }

    /// The first generation from which it is periodic, dead or settled.
    pub fn settles_at(&self) -> Option<Int> {
        let settles = !matches!(self.kind, Kind::Gun | Kind::Puffer | Kind::Grows | Kind::Unknown);
        settles.then(|| self.generation())
    }

    /// The generation that the population, census and source are of. It is [`settles_at`](Self::settles_at) where there
    /// is one, a generation at which the source of a gun or puffer already repeats, or else the last that was seen.
    pub fn generation(&self) -> Int {
        self.generation.clone()
    }

    /// The population at [`generation`](Self::generation).
    pub fn population(&self) -> Int {
        self.population.clone()
    }

    /// The least and greatest population of a still life, oscillator or spaceship.
    pub fn population_range(&self) -> Option<(Int, Int)> {
        self.population_range.clone()
    }

    /// How many cells of a still life, oscillator or spaceship change in a generation, on average.
    pub fn heat(&self) -> Option<f64> {
        self.heat
    }

    /// The bounds of a gun or puffer without what it has emitted, at [`generation`](Self::generation).
    pub fn source(&self) -> Option<Rect> {
        self.source.clone()
    }

    /// The objects that it consists of, the commonest first. For a gun or puffer, what it emits in each period.
    pub fn census(&self) -> &[Tally] {
        &self.census
    }
}

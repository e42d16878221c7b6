//! The answer of identification.

use crate::analysis::objects::{CORDERSHIP, Kind, Stream, Tally};
use crate::geometry::Velocity;
use crate::{Int, Rect, Rule};

/// What is said about a fate beyond the public facts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Remark {
    #[default]
    None,
    /// It is on a bounded board, where the period is that of the whole and not of its objects.
    OnBoard,
    /// It was settled as it was given.
    AsGiven,
    /// The population is a quadratic function of the generation.
    Quadratic,
    /// The population gains the same in every period of this length.
    Steady(i64),
    /// It consists of periodic objects, of which some may collide at this generation.
    Collision(Int),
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
    /// The velocity of all of it, or of all its sources.
    pub(super) velocity: Option<Velocity>,
    pub(super) generation: Int,
    pub(super) population: Int,
    pub(super) first_population: Int,
    pub(super) population_range: Option<(Int, Int)>,
    pub(super) heat: Option<f64>,
    pub(super) source: Option<Rect>,
    pub(super) census: Vec<Tally>,
    pub(super) census_is_complete: bool,
    pub(super) streams: Vec<Stream>,
    pub(super) rule_range: Option<Box<(Rule, Rule)>>,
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

    /// Catagolue's code for the whole of a still life, oscillator or spaceship in a two-state or Generations rule.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The period of a periodic pattern, of the source of a gun or puffer, or of all that a pattern settles into.
    pub fn period(&self) -> Option<Int> {
        self.period.clone()
    }

    /// How far it moves in a [`period`](Self::period). Objects or sources that move apart have none.
    pub fn displacement(&self) -> Option<(Int, Int)> {
        let Velocity { shift, time } = self.velocity?;
        let (times, _) = self.period.as_ref()?.div_rem(time)?;
        Some((&times * shift.x, &times * shift.y))
    }

    /// The speed of a spaceship or puffer as people write it: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        self.velocity.filter(|velocity| !velocity.is_zero()).map(|velocity| velocity.to_string())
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

    /// The population at [`generation`](Self::generation). In History and Super rules only the live cells count.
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

    /// The ships that a gun or puffer emits, by species and direction.
    pub fn streams(&self) -> &[Stream] {
        &self.streams
    }

    /// The least and the greatest isotropic rule in which a still life, oscillator or spaceship does just the same.
    /// Its own rule must be isotropic, with eight neighbours or four, on the endless plane.
    ///
    /// ```
    /// use lifewright_core::{analysis, library};
    ///
    /// let (least, _) = analysis::identify(&library::find("blinker")?)?.rule_range().unwrap();
    /// assert_eq!(least.to_string(), "B3i/S2i");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rule_range(&self) -> Option<(Rule, Rule)> {
        self.rule_range.as_deref().cloned()
    }

    /// Names what the library does not, by asking `name_of` for each apgcode.
    #[must_use]
    pub fn with_names(mut self, name_of: impl Fn(&str) -> Option<String>) -> Self {
        let is_in_library = self.name.as_ref().is_some_and(|name| name != CORDERSHIP);
        self.name = self.apgcode.as_deref().filter(|_| !is_in_library).and_then(&name_of).or(self.name);
        let species = self.census.iter_mut().map(|tally| &mut tally.species);
        species
            .chain(self.streams.iter_mut().map(|stream| &mut stream.species))
            .for_each(|it| *it = it.named(&name_of));
        self
    }

    /// Whether the [`census`](Self::census) accounts for every cell. It does not for an unbroken trail, for what is too
    /// large to take apart, and for a fate that is not known. An empty census means "nothing" only if this is true.
    pub fn census_is_complete(&self) -> bool {
        self.census_is_complete
    }
}

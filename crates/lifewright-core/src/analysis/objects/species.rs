//! Species of object, and their names.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Kind;
use super::orbit::Orbit;
use crate::geometry::Velocity;
use crate::periodic::{CanonicalCode, Limits, Prefix, Stop};
use crate::{Int, Rule, library};

/// Catagolue has no code for an object if the text would be longer, or the area of each phase with its margin greater.
const LONGEST_TEXT: usize = 1280;
const LARGEST_AREA: u64 = 40_000;

/// The name of any ship in Life that has the period and the speed of a switch engine.
pub(crate) const CORDERSHIP: &str = "Cordership";

/// A kind of still life, oscillator or spaceship, whatever its place, phase and orientation.
/// It displays as its name, or else as a short description.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Species(Arc<Traits>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Traits {
    /// The apgcode where there is one. Otherwise it is only good for telling species apart.
    code: String,
    is_apgcode: bool,
    /// Whether Catagolue gives it only an `ov_` code.
    is_oversized: bool,
    name: Option<String>,
    kind: Kind,
    period: i64,
    least_population: usize,
}

impl Hash for Traits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.code.hash(state);
    }
}

impl Species {
    pub(super) fn of(orbit: &Orbit, rule: &Rule, limits: &Limits) -> Result<Self, Stop> {
        let least_population = orbit.phases.iter().map(|phase| phase.len()).min().unwrap_or(0);
        let prefix = Prefix::new(orbit.period(), orbit.velocity, least_population);
        let mut canonical = CanonicalCode::new(rule);
        for (phase, time) in orbit.phases.iter().zip(0..) {
            canonical.add(phase, orbit.is_odd_at(time), limits)?;
        }
        let code = canonical.finish(prefix);
        let is_apgcode = code.is_some() && rule.has_apgcodes();
        let code = code.unwrap_or_else(|| format!("ov_{prefix}"));
        let is_oversized = code.split_once('_').is_some_and(|(_, text)| text.len() > LONGEST_TEXT)
            || orbit.phases.iter().all(|phase| phase.area().grow(1).size() > LARGEST_AREA);
        let Velocity { shift, time } = orbit.velocity;
        let is_cordership =
            (shift.x.abs(), shift.y.abs(), time, orbit.period() % 96) == (1, 1, 12, 0) && *rule == Rule::default();
        let name = is_apgcode.then(|| library::name_of(&code, rule)).flatten();
        let name = name.or(is_cordership.then_some(CORDERSHIP)).map(str::to_owned);
        let (kind, period) = (Kind::of_periodic(orbit.period() == 1, orbit.velocity), orbit.period());
        Ok(Self(Arc::new(Traits { code, is_apgcode, is_oversized, name, kind, period, least_population })))
    }

    /// Its name in the [`library`], or that of its family: a Cordership.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// Whether its [`name`](Self::name) is from the [`library`].
    pub fn is_in_library(&self) -> bool {
        self.name().is_some_and(|name| name != CORDERSHIP)
    }

    /// With the name that `name_of` gives its apgcode, unless it has one of its own.
    pub(crate) fn named(&self, name_of: impl Fn(&str) -> Option<String>) -> Self {
        let name = self.apgcode().filter(|_| !self.is_in_library()).and_then(name_of);
        name.map_or_else(|| self.clone(), |name| Self(Arc::new(Traits { name: Some(name), ..(*self.0).clone() })))
    }

    /// Its code in a census.
    pub(crate) fn census_code(&self) -> String {
        match self.code().split_once('_') {
            Some((prefix, _)) if self.0.is_oversized && prefix != "ov" => format!("ov_{}", &prefix[1..]),
            _ => self.code().to_owned(),
        }
    }

    /// Its name on Catagolue, such as `xq4_153`. With more than two states, only Generations rules have them.
    pub fn apgcode(&self) -> Option<&str> {
        self.0.is_apgcode.then_some(&self.0.code)
    }

    /// [`Kind::StillLife`], [`Kind::Oscillator`] or [`Kind::Spaceship`].
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The generations that it takes to come back.
    pub fn period(&self) -> Int {
        self.0.period.into()
    }

    /// Equal for its clones, and quicker to compare than it is.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn least_population(&self) -> usize {
        self.0.least_population
    }

    /// Its apgcode, or a text of that form for a species that has none.
    pub(crate) fn code(&self) -> &str {
        &self.0.code
    }
}

impl fmt::Display for Species {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Traits { kind, period, least_population: cells, .. } = *self.0;
        formatter.pad(&match (self.name(), kind) {
            (Some(name), _) => name.to_owned(),
            (None, Kind::StillLife) => format!("{cells}-cell still life"),
            (None, Kind::Oscillator) => format!("{cells}-cell period-{period} oscillator"),
            (None, _) => format!("{cells}-cell period-{period} spaceship"),
        })
    }
}

//! Rules, and the three forms in which the engines take them.

mod bits;
mod builtin;
mod cells;
mod error;
mod file;
mod hensel;
mod history;
mod matcher;
mod named;
mod notation;
mod range;
mod sources;
mod table;
#[cfg(test)]
mod tests;
mod topology;
mod tree;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

pub(crate) use bits::{BitRule, CENTRE};
pub use builtin::Heading;
pub(crate) use cells::CellRule;
pub use error::RuleError;
use error::excerpt;
pub use named::NamedRule;
pub(crate) use range::{Counts, RangeRule, Shape};
use sources::Case;
pub use sources::RuleSources;
pub use topology::{Edges, Topology};

/// Golly has these built in, with no rule file.
const UNSUPPORTED: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// What a cell becomes, and the shape of the world. It is cheap to clone, and the default is Life.
///
/// It is read from any of Golly's notations or from a well-known name, and displayed in a form that Golly opens.
///
/// ```
/// use lifewright_core::{Rule, Topology};
///
/// let rule: Rule = "Star Wars:T100,80".parse()?;
/// assert_eq!(rule.to_string(), "345/2/4:T100,80");
/// assert_eq!(rule.states(), 4);
/// assert_eq!(rule.with_topology(Topology::endless())?, "B2/S345/C4".parse()?);
/// # Ok::<(), lifewright_core::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    definition: Arc<Definition>,
    topology: Topology,
}

/// A rule apart from its world.
struct Definition {
    /// The canonical notation, or the name of the rule's file.
    name: String,
    transition: Transition,
    /// The places of the 3×3 neighbourhood that the notation speaks of.
    neighbours: &'static [usize],
    isotropic: bool,
    /// Whether empty space gives birth, so that a pattern holds its difference from the background.
    background: bool,
    /// Twice the range in Larger than Life, which has only plain boards of at least this side. Otherwise 0.
    least_side: u32,
    colors: Vec<Option<[u8; 3]>>,
    source: Option<String>,
}

/// The forms of rule that the engines consume. In each, empty space stays empty.
#[derive(Debug)]
pub(crate) enum Transition {
    Bits(BitRule),
    Cells(CellRule),
    Range(RangeRule),
}

impl Rule {
    /// Like [`str::parse`], but a name may also be that of a rule file in `sources`.
    ///
    /// A file with exactly the name comes before a built-in rule, and a file whose name differs in case after it.
    pub fn parse_in(text: &str, sources: &RuleSources) -> Result<Self, RuleError> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = Self::find(name.trim(), sources)?;
        // Golly enlarges a board that is too small for the range, and files rely on it.
        rule.with_topology(suffix.parse::<Topology>()?.at_least(rule.definition.least_side))
    }

    /// The rule that the text of a `.rule` file defines, on the endless plane.
    pub fn from_source(text: &str) -> Result<Self, RuleError> {
        let name = file::declared_name(text).filter(|name| file::is_name(name)).ok_or_else(|| RuleError::File {
            file: "the rule file".into(),
            line: None,
            cause: "it must start with @RULE and a name that has no slash, colon or #".into(),
        })?;
        file::parse(name, &format!("{name}.rule"), text).map(Self::new)
    }

    /// The text of the `.rule` file that the rule came from. [`from_source`](Self::from_source) reads it back.
    pub fn source(&self) -> Option<&str> {
        self.definition.source.as_deref()
    }

    /// The well-known rule that this is, in whatever world.
    pub fn known_as(&self) -> Option<&'static NamedRule> {
        NamedRule::all().iter().find(|named| named.notation == self.definition.name)
    }

    /// The number of states, counting 0.
    pub fn states(&self) -> u16 {
        self.transition().states()
    }

    /// How many cells away the farthest neighbour is.
    pub fn range(&self) -> u32 {
        match self.transition() {
            Transition::Range(rule) => rule.range,
            _ => 1,
        }
    }

    /// Whether a cell has six neighbours: all but the north-east and the south-west.
    pub fn is_hexagonal(&self) -> bool {
        self.definition.neighbours == cells::place::HEXAGONAL
    }

    /// Whether a pattern is known to evolve alike in all 8 orientations, or all 12 if the rule is hexagonal.
    pub fn is_isotropic(&self) -> bool {
        self.definition.isotropic
    }

    /// Whether empty space gives birth (B0). As in Golly, a pattern then holds how cells differ from the background.
    pub fn has_background(&self) -> bool {
        self.definition.background
    }

    /// Whether the background blinks, so that a step from an odd generation differs from one from an even generation.
    pub fn alternates(&self) -> bool {
        match self.transition() {
            Transition::Bits(rule) => rule.tables[0] != rule.tables[1],
            Transition::Range(rule) => rule.counts[0] != rule.counts[1],
            Transition::Cells(_) => false,
        }
    }

    /// The red, green and blue that the rule itself gives to `state`, if any.
    pub fn color(&self, state: u8) -> Option<[u8; 3]> {
        self.definition.colors.get(usize::from(state)).copied().flatten()
    }

    /// The way that the ant faces, if this is Langton's Ant and `state` is an ant.
    /// States 2 to 5 stand on state 0, and 6 to 9 on state 1.
    pub fn heading(&self, state: u8) -> Option<Heading> {
        builtin::ant_heading(state).filter(|_| self.definition.name == builtin::ANT && self.states() == 10)
    }

    /// The shape of the world.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The same rule in another world. Only Larger than Life refuses any.
    pub fn with_topology(&self, topology: Topology) -> Result<Self, RuleError> {
        let least = self.definition.least_side;
        let cause = if least > 0 && !(topology.is_endless() || topology.has_walls() || topology.is_plain_torus()) {
            "Larger than Life needs the endless plane, walls (:P) or a torus with no shift (:T)".into()
        } else if topology.at_least(least) != topology {
            format!("this rule needs a board of at least {least}×{least} cells, twice its range, with no endless side")
        } else {
            return Ok(Self { topology, ..self.clone() });
        };
        Err(RuleError::Grid { cause })
    }

    /// The same rule with no edge.
    pub(crate) fn on_plane(&self) -> Self {
        Self { topology: Topology::endless(), ..self.clone() }
    }

    pub(crate) fn transition(&self) -> &Transition {
        &self.definition.transition
    }

    fn new(definition: Definition) -> Self {
        Self { definition: Arc::new(definition), topology: Topology::endless() }
    }

    fn find(name: &str, sources: &RuleSources) -> Result<Self, RuleError> {
        let tight: String = name.split_whitespace().collect();
        let cause = match notation::parse(&tight) {
            Ok(definition) => return Ok(Self::new(definition)),
            Err(cause) => cause,
        };
        match (sources.load(name, Case::Exact)?, NamedRule::find(name).map(NamedRule::rule)) {
            // Golly ships files for Life and others, and the built-in form of those is much faster.
            (Some(file), Some(named)) if named.transition().is_spelt_out_by(&file.transition) => return Ok(named),
            (Some(file), _) => return Ok(Self::new(file)),
            (None, Some(named)) => return Ok(named),
            (None, None) => {}
        }
        if let Some(file) = sources.load(name, Case::Any)? {
            return Ok(Self::new(file));
        }
        let unsupported = UNSUPPORTED.iter().any(|known| known.eq_ignore_ascii_case(name));
        let name = excerpt(name);
        Err(if unsupported || name.ends_with("Investigator") {
            RuleError::Unsupported { name: name.escape_debug().to_string() }
        } else if notation::is_attempt(&tight) {
            RuleError::Notation { text: name, cause }
        } else {
            RuleError::Unknown { suggestion: NamedRule::nearest(&name), name }
        })
    }
}

impl Definition {
    fn new(name: String, transition: Transition) -> Self {
        Self {
            name,
            transition,
            neighbours: cells::place::MOORE,
            isotropic: false,
            background: false,
            least_side: 0,
            colors: Vec::new(),
            source: None,
        }
    }
}

impl Transition {
    fn states(&self) -> u16 {
        match self {
            Self::Bits(rule) => rule.states,
            Self::Cells(rule) => rule.states,
            Self::Range(rule) => rule.states,
        }
    }

    /// Whether this runs on bit planes, and `file` is the same rule. It tries every neighbourhood, if they are few.
    fn is_spelt_out_by(&self, file: &Self) -> bool {
        let (Self::Bits(bits), Self::Cells(cells)) = (self, file) else { return false };
        let states = u32::from(bits.states);
        let agree = |number: u32| {
            let around = std::array::from_fn(|at| (number / states.pow(at as u32) % states) as u8);
            bits.next(&around, false) == cells.next(&around)
        };
        bits.states == cells.states && states <= 4 && (0..states.pow(9)).all(agree)
    }
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| NamedRule::all()[0].rule());
        LIFE.clone()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        // A source that has travelled in a pattern file may have other line ends.
        let same_source = match (self.source(), other.source()) {
            (Some(ours), Some(theirs)) => ours == theirs || ours.split_whitespace().eq(theirs.split_whitespace()),
            (ours, theirs) => ours == theirs,
        };
        self.topology == other.topology && self.definition.name == other.definition.name && same_source
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.definition.name, self.topology).hash(hasher);
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_in(text, &RuleSources::new())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}{}", self.definition.name, self.topology))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Rule({self})")
    }
}

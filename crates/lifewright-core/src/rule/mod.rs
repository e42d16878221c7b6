//! Rules, and the three forms in which the engines take them.
//!
//! [`find`] decides whether a text is a [`notation`], a [`named`] rule or a rule [`file`]. Each gives a [`Transition`]:
//! a truth table ([`bits`]), a function of nine states ([`cells`]) or counts over a wide neighbourhood ([`range`]).
//! The part of the text after a colon is the [`topology`].

mod aliases;
mod appearance;
mod bits;
mod builtin;
mod cells;
mod error;
mod file;
mod find;
mod hensel;
mod history;
mod jvn;
mod loops;
pub(crate) mod mcell;
mod named;
mod neighbourhood;
mod notation;
mod on_grid;
mod range;
mod rule_range;
mod sources;
mod stencil;
#[cfg(test)]
mod tests;
mod topology;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use appearance::Appearance;
pub use appearance::Icon;
pub(crate) use bits::{BitRule, CENTRE};
pub use builtin::Heading;
pub(crate) use cells::CellRule;
use error::ParseError;
pub use error::RuleError;
pub(crate) use history::BOUNDARY;
pub use named::NamedRule;
pub(crate) use named::fold_name;
pub use neighbourhood::Tiling;
#[cfg(test)]
pub(crate) use neighbourhood::places;
pub(crate) use range::{Counts, RangeRule};
pub use sources::RuleSources;
pub(crate) use sources::is_rule_file;
pub(crate) use stencil::{Offset, Stencil};
pub use topology::{Edges, Topology};

use crate::memory::Reservation;
use crate::{Int, Pattern};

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

/// A rule without its grid.
struct Definition {
    /// The canonical notation, or the name of the rule's file.
    name: String,
    transition: Transition,
    /// The places of the 3×3 neighbourhood that count as neighbours.
    neighbours: &'static [usize],
    tiling: Tiling,
    isotropic: bool,
    /// Whether empty space gives birth, so that a pattern holds its difference from the background.
    background: bool,
    /// Whether it was written as Larger than Life, whatever its range.
    is_larger_than_life: bool,
    appearance: Appearance,
    source: Option<String>,
    /// Covers the source and the compiled table of a rule file.
    _memory: Option<Reservation>,
}

/// The forms of rule that the engines run. In each, empty space stays empty.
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
    /// A file that has only colours gives them to the built-in rule of its name.
    pub fn parse_in(text: &str, sources: &RuleSources) -> Result<Self, RuleError> {
        let text = find::without_title(text.trim())?;
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        Self::new(find::definition(find::without_title(name.trim())?, sources)?).with_topology(suffix.parse()?)
    }

    /// The rule that the text of a `.rule` file defines, on the endless plane.
    pub fn from_source(text: &str) -> Result<Self, RuleError> {
        let no_name = ParseError::new("it must start with @RULE and a name that has no slash, colon or #");
        let file = file::RuleFile::from_text(text).ok_or_else(|| no_name.in_file("the rule file"))?;
        file.define(&[]).map(Self::new)
    }

    /// The text of the `.rule` file that the rule came from, or that says the same as its `.table` or `.tree` file.
    /// [`from_source`](Self::from_source) reads it back.
    pub fn source(&self) -> Option<&str> {
        self.definition.source.as_deref()
    }

    /// The well-known rule that this is, in whatever world.
    pub fn known_as(&self) -> Option<&'static NamedRule> {
        NamedRule::with_notation(&self.definition.name)
    }

    /// The number of states, counting 0.
    pub fn states(&self) -> u16 {
        self.transition().states()
    }

    /// How many cells away the farthest neighbour is.
    pub fn range(&self) -> u32 {
        match self.transition() {
            Transition::Range(rule) => rule.neighbourhood.reach as u32,
            _ => 1,
        }
    }

    /// The shape of the cells.
    pub fn tiling(&self) -> Tiling {
        self.definition.tiling
    }

    /// Whether the cells are hexagons, which touch all the eight around them but the north-east and the south-west.
    pub fn is_hexagonal(&self) -> bool {
        self.tiling() == Tiling::Hexagonal
    }

    /// Whether a pattern evolves alike wherever it is put. On triangles it matters which way they point.
    pub(crate) fn is_uniform(&self) -> bool {
        self.tiling() != Tiling::Triangular
    }

    /// Whether a move by so many cells would lay each triangle on one that points the other way.
    pub(crate) fn turns_triangles(&self, dx: &Int, dy: &Int) -> bool {
        !self.is_uniform() && (dx + dy).bit(0)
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
        self.definition.appearance.colors.get(usize::from(state)).copied().flatten()
    }

    /// What the rule itself calls `state`, if anything.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.definition.appearance.names.get(usize::from(state))?.as_deref()
    }

    /// The picture that the rule itself gives to `state`, if any.
    pub fn icon(&self, state: u8) -> Option<&Icon> {
        self.definition.appearance.icons.get(usize::from(state))?.as_ref()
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
        let is_plain = topology.is_endless() || topology.has_walls() || topology.is_plain_torus();
        if self.definition.is_larger_than_life && !is_plain {
            let cause = "Larger than Life needs the endless plane, walls (:P) or a torus with no shift (:T)";
            return Err(RuleError::Grid { cause: cause.into() });
        }
        Ok(self.on_grid(topology))
    }

    /// The two-state rule that the live cells follow, if this is a History or Super rule.
    pub fn without_marks(&self) -> Option<Self> {
        self.with_marks("")
    }

    /// The cells of a pattern of this rule, in the states that mean the same in `other`.
    ///
    /// From a History or Super rule to one of two states, that is the live cells alone. From Super to History, trails
    /// and marks are kept as far as they can be. Between any other rules the states stay as they are.
    ///
    /// ```
    /// use lifewright_core::{Document, Rule};
    ///
    /// let post = Document::parse("x = 4, y = 1, rule = LifeHistory\nABCD!")?;
    /// assert_eq!(post.rule().convert(post.pattern(), &Rule::default()), *Document::parse("obo!")?.pattern());
    /// # Ok::<(), lifewright_core::ReadError>(())
    /// ```
    pub fn convert(&self, pattern: &Pattern, other: &Self) -> Pattern {
        if u16::from(pattern.highest_state()) < other.states() || self.without_marks().is_none() {
            pattern.clone()
        } else if other.states() == 2 {
            pattern.odd_cells(1)
        } else if other.without_marks().is_some() {
            let kept = (1..=pattern.highest_state()).map(|state| pattern.cells_in(state, history::from_super(state)));
            kept.fold(Pattern::empty(), |all, cells| &all | &cells)
        } else {
            pattern.clone()
        }
    }

    /// The same History or Super rule with another suffix.
    pub(crate) fn with_marks(&self, suffix: &str) -> Option<Self> {
        // A rule file may have any name.
        let name = Some(&self.definition.name).filter(|_| self.source().is_none())?;
        let plain = name.strip_suffix("History").or(name.strip_suffix("Super"))?;
        format!("{plain}{suffix}{}", self.topology).parse().ok()
    }

    /// Whether Catagolue has codes for its objects: it is uniform, and has two states or cells that age as in Generations.
    pub(crate) fn has_apgcodes(&self) -> bool {
        self.is_uniform() && (self.states() == 2 || !matches!(self.transition(), Transition::Cells(_)))
    }

    /// The same rule with no edge.
    pub(crate) fn on_plane(&self) -> Self {
        self.on_grid(Topology::endless())
    }

    /// For a grid that the rule is known to take.
    pub(crate) fn on_grid(&self, topology: Topology) -> Self {
        Self { topology, ..self.clone() }
    }

    pub(crate) fn transition(&self) -> &Transition {
        &self.definition.transition
    }

    fn new(definition: Definition) -> Self {
        Self { definition: Arc::new(definition), topology: Topology::endless() }
    }
}

impl Definition {
    fn new(name: String, transition: Transition) -> Self {
        Self {
            name,
            transition,
            neighbours: cells::place::MOORE,
            tiling: Tiling::Square,
            isotropic: false,
            background: false,
            is_larger_than_life: false,
            appearance: Appearance::default(),
            source: None,
            _memory: None,
        }
    }

    fn with_neighbours(self, neighbours: &'static [usize]) -> Self {
        let tiling = if neighbours == cells::place::HEXAGONAL { Tiling::Hexagonal } else { Tiling::Square };
        Self { neighbours, tiling, ..self }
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
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| NamedRule::all()[0].rule());
        LIFE.clone()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        let same_source = match (self.source(), other.source()) {
            (Some(ours), Some(theirs)) => file::define_the_same(ours, theirs),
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

/// The number of states, from 2 to 256.
fn parse_states(digits: &str) -> Result<u16, ParseError> {
    let number = digits.parse().ok().filter(|number| (2..=256).contains(number));
    number.ok_or_else(|| "the number of states must be from 2 to 256".into())
}

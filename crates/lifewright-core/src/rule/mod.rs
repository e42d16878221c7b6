//! Rules, and the few forms in which the engines take them.

mod topology;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use topology::Topology;

/// What a cell becomes, and the shape of the world. It is cheap to clone, and the default is Life.
#[derive(Clone, Debug)]
pub struct Rule {
    name: Arc<str>,
    transition: Arc<Transition>,
    topology: Topology,
}

/// The forms of rule that the engines consume.
#[derive(Debug)]
pub(crate) enum Transition {
    Bits(BitRule),
}

/// A rule in which only the state-1 cells of the 3×3 neighbourhood count, so that it runs on bit planes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitRule {
    /// For the step from an even generation, and from an odd one. They differ only where B0 is emulated.
    /// Bit `i % 64` of word `i / 64` says whether the centre lives, where `i` spells the neighbourhood in
    /// reading order with NW as 256, the centre as 16 and SE as 1. Bit 0 is always clear.
    pub(crate) tables: [[u64; 8]; 2],
    /// Above 2, a cell that does not survive ages through the other states, as in Generations.
    pub(crate) states: u16,
}

/// Why a text is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {0:?}")]
pub struct RuleError(String);

impl Rule {
    /// The number of states, counting 0.
    pub fn states(&self) -> u16 {
        let Transition::Bits(rule) = self.transition();
        rule.states
    }

    /// The shape of the world.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The same rule in another world.
    pub fn with_topology(&self, topology: Topology) -> Result<Self, RuleError> {
        Ok(Self { topology, ..self.clone() })
    }

    pub(crate) fn transition(&self) -> &Transition {
        &self.transition
    }

    fn totalistic(birth: &str, survival: &str) -> Self {
        let mut table = [0; 8];
        for cells in 1..512usize {
            let counts = if cells & 16 == 0 { birth } else { survival };
            table[cells / 64] |= u64::from(counts.contains(&(cells & !16).count_ones().to_string())) << (cells % 64);
        }
        let transition = Arc::new(Transition::Bits(BitRule { tables: [table; 2], states: 2 }));
        Self { name: format!("B{birth}/S{survival}").into(), transition, topology: Topology::default() }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::totalistic("3", "23")
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.topology == other.topology
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let halves = text.strip_prefix('B').and_then(|rest| rest.split_once("/S"));
        halves.map(|(birth, survival)| Self::totalistic(birth, survival)).ok_or_else(|| RuleError(text.into()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

//! What one soup comes to.

use crate::analysis::objects::{Placed, Species};

/// Why a soup does not settle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unsettled {
    /// An object whose population rises steadily, with Catagolue's code.
    Linear {
        code: String,
        period: usize,
    },
    Replicator,
    /// Growth that is proved, but that has no code.
    Gun {
        period: i64,
    },
    Puffer {
        period: i64,
    },
    Grows,
    Unknown,
}

impl Unsettled {
    /// The code and the name of its row in a census.
    pub(super) fn row(&self) -> (String, String) {
        match self {
            Self::Linear { code, period } => (code.clone(), name_of_growth(code, *period)),
            Self::Replicator => ("zz_REPLICATOR".into(), "soup with a replicator".into()),
            Self::Gun { period } => (format!("zz_GUN_{period}"), format!("soup with a period-{period} gun")),
            Self::Puffer { period } => (format!("zz_PUFFER_{period}"), format!("soup with a period-{period} puffer")),
            Self::Grows => ("zz_GROWS".into(), "soup that grows".into()),
            Self::Unknown => ("PATHOLOGICAL".into(), "soup that did not settle".into()),
        }
    }
}

fn name_of_growth(code: &str, period: usize) -> String {
    match code {
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac" => "block-laying switch engine".into(),
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326" => "glider-producing switch engine".into(),
        _ => format!("linear growth of period {period}"),
    }
}

#[derive(Debug)]
pub(super) enum End {
    /// It has settled by this generation, and then never has more cells than this.
    Settled { by: i64, most_population: u64 },
    /// There is at least one reason.
    Unsettled(Vec<Unsettled>),
}

#[derive(Debug)]
pub(super) struct Outcome {
    /// What it leaves: constellations, and further objects with their counts.
    pub(super) ash: Vec<Placed>,
    pub(super) counted: Vec<(Species, u64)>,
    pub(super) end: End,
}

impl Outcome {
    pub(super) fn settled(ash: Vec<Placed>, by: i64) -> Self {
        let most_cells = |placed: &Placed| placed.orbit().phases.iter().map(|phase| phase.len() as u64).max();
        let end = End::Settled { by, most_population: ash.iter().filter_map(most_cells).sum() };
        Self { ash, counted: Vec::new(), end }
    }

    pub(super) fn unsettled(ash: Vec<Placed>, reasons: Vec<Unsettled>) -> Self {
        Self { ash, counted: Vec::new(), end: End::Unsettled(reasons) }
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = (&Species, u64)> {
        let members = self.ash.iter().flat_map(Placed::members).map(|member| (&member.species, 1));
        members.chain(self.counted.iter().map(|(species, count)| (species, *count)))
    }
}

//! What the library claims of a pattern, in a form that a test can check.

use std::fmt;

use crate::Int;
use crate::analysis::speed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Behavior {
    Still,
    Oscillator {
        period: u32,
    },
    Spaceship(Velocity),
    Dies {
        at: u32,
    },
    Settles {
        at: u32,
        population: u32,
    },
    Gun {
        period: u32,
    },
    Puffer(Velocity),
    /// For the rest: a population on the way.
    Reaches {
        at: u32,
        population: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Velocity {
    pub(super) period: u32,
    pub(super) dx: i32,
    pub(super) dy: i32,
}

impl Behavior {
    /// Reads a claim such as `spaceship period=4 dx=1 dy=1`.
    pub(super) fn parse(claim: &str) -> Option<Self> {
        let number = |key| claim.split(' ').find_map(|word| word.strip_prefix(key)?.parse::<i32>().ok());
        let count = |key| number(key)?.try_into().ok();
        let velocity = || Some(Velocity { period: count("period=")?, dx: number("dx=")?, dy: number("dy=")? });
        Some(match claim.split(' ').next()? {
            "still" => Self::Still,
            "oscillator" => Self::Oscillator { period: count("period=")? },
            "spaceship" => Self::Spaceship(velocity()?),
            "dies" => Self::Dies { at: count("at=")? },
            "settles" => Self::Settles { at: count("at=")?, population: count("population=")? },
            "gun" => Self::Gun { period: count("period=")? },
            "puffer" => Self::Puffer(velocity()?),
            "reaches" => Self::Reaches { at: count("at=")?, population: count("population=")? },
            _ => return None,
        })
    }
}

impl fmt::Display for Behavior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Still => write!(formatter, "still life"),
            Self::Oscillator { period } => write!(formatter, "period {period} oscillator"),
            Self::Spaceship(velocity) => write!(formatter, "{velocity} spaceship"),
            Self::Dies { at } => write!(formatter, "dies at generation {:#}", Int::from(at)),
            Self::Settles { at, .. } => write!(formatter, "settles at generation {:#}", Int::from(at)),
            Self::Gun { period } => write!(formatter, "period {period} gun"),
            Self::Puffer(velocity) => write!(formatter, "{velocity} puffer, period {}", velocity.period),
            Self::Reaches { at, population } => {
                write!(formatter, "{:#} cells at generation {:#}", Int::from(population), Int::from(at))
            }
        }
    }
}

impl fmt::Display for Velocity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&speed(&self.dx.into(), &self.dy.into(), &self.period.into()).unwrap_or_default())
    }
}

//! The categories of the library.

/// A group of entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    /// Patterns that never change.
    StillLifes,
    /// Patterns that repeat in place.
    Oscillators,
    /// Patterns that repeat in another place.
    Spaceships,
    /// Patterns that stay put and send out spaceships.
    Guns,
    /// Patterns that move and leave debris or spaceships behind.
    Puffers,
    /// Small patterns that take long to settle or die.
    Methuselahs,
    /// Other patterns that grow for ever.
    Growth,
    /// Patterns that stop, turn or copy spaceships.
    Circuitry,
    /// Patterns in rules other than Life.
    OtherRules,
    /// Reflectors, eaters and conduits with no signal in them, for building.
    Parts,
    /// Logic gates and machines that build, for a lecture.
    Computing,
}

impl Category {
    /// Every category, in the library's order.
    pub const ALL: &[Self] = &[
        Self::StillLifes,
        Self::Oscillators,
        Self::Spaceships,
        Self::Guns,
        Self::Puffers,
        Self::Methuselahs,
        Self::Growth,
        Self::Circuitry,
        Self::Parts,
        Self::Computing,
        Self::OtherRules,
    ];

    /// A heading, such as "Still lifes".
    pub fn name(self) -> &'static str {
        self.heading_and_records().0
    }

    pub(super) fn records(self) -> &'static str {
        self.heading_and_records().1
    }

    fn heading_and_records(self) -> (&'static str, &'static str) {
        match self {
            Self::StillLifes => ("Still lifes", include_str!("patterns/still-lifes.txt")),
            Self::Oscillators => ("Oscillators", include_str!("patterns/oscillators.txt")),
            Self::Spaceships => ("Spaceships", include_str!("patterns/spaceships.txt")),
            Self::Guns => ("Guns", include_str!("patterns/guns.txt")),
            Self::Puffers => ("Puffers and rakes", include_str!("patterns/puffers.txt")),
            Self::Methuselahs => ("Methuselahs", include_str!("patterns/methuselahs.txt")),
            Self::Growth => ("Growth", include_str!("patterns/growth.txt")),
            Self::Circuitry => ("Circuitry", include_str!("patterns/circuitry.txt")),
            Self::Parts => ("Parts", include_str!("patterns/parts.txt")),
            Self::Computing => ("Computing and self-replication", include_str!("patterns/computing.txt")),
            Self::OtherRules => ("Other rules", include_str!("patterns/other-rules.txt")),
        }
    }
}

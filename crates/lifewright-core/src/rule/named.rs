//! Rules that people know by name.

use super::{Definition, Rule, builtin, notation};

/// A well-known rule, for a list to choose from.
///
/// ```
/// use lifewright_core::{NamedRule, Rule};
///
/// let rule: Rule = "day and night".parse()?;
/// assert_eq!(rule.to_string(), "B3678/S34678");
/// assert_eq!(rule.known_as().map(NamedRule::name), Some("Day & Night"));
/// assert_eq!(NamedRule::all()[0].rule(), Rule::default());
/// # Ok::<(), lifewright_core::RuleError>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct NamedRule {
    /// The usual name first.
    names: &'static [&'static str],
    /// In canonical form.
    pub(super) notation: &'static str,
    description: &'static str,
}

const fn named(names: &'static [&'static str], notation: &'static str, description: &'static str) -> NamedRule {
    NamedRule { names, notation, description }
}

#[rustfmt::skip]
static ALL: &[NamedRule] = &[
    named(&["Life", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life", "Conway Life", "GoL"], "B3/S23",
        "Conway's rule: birth on 3 neighbours, survival on 2 or 3."),
    named(&["HighLife"], "B36/S23", "Like Life, but a small pattern makes copies of itself."),
    named(&["Day & Night", "DayNight"], "B3678/S34678", "Live and dead cells behave alike, and gather into islands."),
    named(&["Seeds"], "B2/S", "Every cell dies at once, yet almost any pattern explodes."),
    named(&["Brian's Brain"], "/2/3", "Cells fire, rest and wait, which fills the world with spaceships."),
    named(&["Star Wars"], "345/2/4", "Fleets of spaceships stream between fixed structures."),
    named(&["WireWorld"], builtin::WIREWORLD, "Electrons run along wires, from which circuits can be built."),
    named(&["Langton's Ant", "Ant"], builtin::ANT, "An ant turns, flips its cell and steps. In the end it builds a highway."),
    named(&["Langton's Loops", "Langton's Loop"], builtin::LOOPS, "A loop of signals puts out an arm and builds a copy of itself."),
    named(&["JvN29", "von Neumann 29"], "JvN29", "Von Neumann's wires and gates, in which a machine can build any other."),
    named(&["Nobili32"], "Nobili32", "Von Neumann's rule, with wires that can cross."),
    named(&["Hutton32"], "Hutton32", "Von Neumann's rule, in which a single wire can build."),
    named(&["Life without Death"], "B3/S012345678", "Nothing dies: blots spread and send out ladders."),
    named(&["Maze"], "B3/S12345", "A seed grows into a maze."),
    named(&["Mazectric"], "B3/S1234", "Grows mazes with long, straight corridors."),
    named(&["Coral"], "B3/S45678", "Grows slowly into a solid reef."),
    named(&["Diamoeba"], "B35678/S5678", "Solid diamonds with restless edges."),
    named(&["Anneal"], "B4678/S35678", "Noise melts into patches whose borders grow smooth."),
    named(&["Replicator"], "B1357/S1357", "Every pattern turns into copies of itself."),
    named(&["2x2"], "B36/S125", "Patterns made of 2×2 blocks stay made of them."),
    named(&["Morley", "Move"], "B368/S245", "Settles quickly, and has slow spaceships."),
    named(&["34 Life"], "B34/S34", "Rich in small oscillators, while large patterns boil."),
    named(&["DryLife"], "B37/S23", "Like Life, but large soups keep growing."),
    named(&["Pedestrian Life"], "B38/S23", "Like Life, with spaceships of its own."),
    named(&["Gnarl"], "B1/S1", "One cell grows into a knotted square."),
    named(&["Serviettes", "Persian Rug"], "B234/S", "A symmetric seed grows into lace."),
    named(&["tlife"], "B3/S2-i34q", "Like Life, but the T-tetromino flies."),
    named(&["LeapLife"], "B2n3/S23-q", "Like Life, with a small spaceship that moves like a knight."),
    named(&["Snowflakes"], "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Soups freeze into flakes, which gliders can push and pull."),
    named(&["Just Friends"], "B2-a/S12", "Birth needs two neighbours that are not side by side."),
    named(&["Hexagonal Life", "HexLife"], "B2/S34H", "A relative of Life with six neighbours."),
    named(&["Rule 30"], "W30", "Each row follows from the one above, and turns chaotic."),
    named(&["Rule 90"], "W90", "One cell draws Sierpinski's triangle, row by row."),
    named(&["Rule 110"], "W110", "Each row follows from the one above, with gliders that can compute."),
    named(&["Bosco's Rule", "Bosco", "Bugs"], "R5,C0,M1,S34..58,B34..45,NM", "Round bugs crawl in a neighbourhood of 11×11."),
    named(&["Majority"], "R4,C0,M1,S41..81,B41..81,NM", "Each cell sides with most of the 9×9 cells around it."),
    named(&["LifeHistory"], "LifeHistory", "Life that shows where cells have been, with marks for annotation."),
    named(&["LifeSuper"], "LifeSuper", "Life with 26 states for trails, marks and colours that are inherited."),
];

impl NamedRule {
    /// Every rule that has a name, the best known first.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The name. It can be parsed as a [`Rule`].
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// One line on what the rule does.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// The rule, on the endless plane.
    pub fn rule(&self) -> Rule {
        Rule::new(self.definition())
    }

    pub(super) fn definition(&self) -> Definition {
        let definition = builtin::define(self.notation).or_else(|| notation::parse(self.notation).ok());
        definition.expect("a test parses every named rule")
    }

    /// The rule with this name, whatever its case, spaces and punctuation.
    pub(super) fn find(name: &str) -> Option<&'static Self> {
        let wanted = fold_name(name);
        ALL.iter().find(|rule| rule.names.iter().any(|name| fold_name(name) == wanted))
    }

    /// The rule with this canonical notation.
    pub(super) fn with_notation(notation: &str) -> Option<&'static Self> {
        ALL.iter().find(|rule| rule.notation == notation)
    }

    /// The name that `name` is a misspelling of, if one is close enough.
    pub(super) fn nearest(name: &str) -> Option<&'static str> {
        let wanted = fold_name(name);
        let distances = ALL.iter().map(|rule| (strsim::levenshtein(&wanted, &fold_name(rule.name())), rule.name()));
        distances.min().filter(|&(edits, _)| edits <= (wanted.len() / 3).min(2)).map(|(_, name)| name)
    }
}

/// A name as it is compared: in lower case, without spaces, hyphens and apostrophes, and with `&` as "and".
pub(crate) fn fold_name(name: &str) -> String {
    name.to_lowercase()
        .replace('&', "and")
        .replace(|symbol: char| symbol.is_whitespace() || "-_'’".contains(symbol), "")
}

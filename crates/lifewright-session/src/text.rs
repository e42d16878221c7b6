//! Numbers and names as a status line shows them.

use std::fmt::Display;

use lifewright_core::{Edges, Int, Rule, Topology};

use crate::geometry::without_edges;

/// Such as "1,103", or "1.00e30" for a number of more than 18 digits.
pub fn short_number(number: &Int) -> String {
    shortened(number, 18, 2)
}

/// For a narrow place: such as "1,103", or "1.2e9" for a number of more than 7 digits.
pub fn brief_number(number: &Int) -> String {
    shortened(number, 7, 1)
}

fn shortened(number: &Int, max_digits: usize, decimals: usize) -> String {
    let digits = number.abs().to_string();
    if digits.len() <= max_digits {
        return format!("{number:#}");
    }
    let sign = if *number < 0 { "-" } else { "" };
    format!("{sign}{}.{}e{}", &digits[..1], &digits[1..=decimals], digits.len() - 1)
}

/// Such as "9.9 gen/s" or "12,000 gen/s".
pub fn short_rate(per_second: f64) -> String {
    match per_second.round() {
        ..10.0 => format!("{per_second:.1} gen/s"),
        whole @ ..1e9 => format!("{:#} gen/s", Int::from(whole as u64)),
        _ => format!("{:.1e} gen/s", per_second.min(f64::MAX)),
    }
}

/// Such as "1 cell" or "1,200 cells".
pub(crate) fn cells(count: &Int) -> String {
    counted(count, "cell")
}

/// The number and the noun, which takes an s unless the number is 1.
pub fn counted(count: &Int, noun: &str) -> String {
    format!("{} {noun}{}", short_number(count), if *count == 1 { "" } else { "s" })
}

/// Such as "8 px a cell" or "16 cells a px".
pub(crate) fn zoom(scale: f64) -> String {
    let plain = |number: f64| match number {
        ..10.0 => format!("{}", (number * 10.0).round() / 10.0),
        ..1e6 => format!("{number:.0}"),
        _ => format!("{number:.1e}"),
    };
    if scale > 0.95 { format!("{} px a cell", plain(scale)) } else { format!("{} cells a px", plain(1.0 / scale)) }
}

/// The rule's well-known name, or else its notation, without the edges.
pub(crate) fn rule_name(rule: &Rule) -> String {
    let plain = without_edges(rule);
    plain.known_as().map_or_else(|| plain.to_string(), |known| known.name().into())
}

/// Such as "endless" or "walls 62×22".
pub(crate) fn edges_name(topology: Topology) -> String {
    let kind = match topology.edges() {
        Edges::Endless => return "endless".into(),
        Edges::Walls => "walls",
        Edges::Torus => "wrap-around",
        Edges::KleinBottle => "Klein bottle",
        Edges::CrossSurface => "cross-surface",
        Edges::Sphere => "sphere",
        _ => return topology.to_string(),
    };
    let side = |cells: Option<u64>| cells.map_or_else(|| "endless".into(), |cells| cells.to_string());
    format!("{kind} {}×{}", side(topology.width()), side(topology.height()))
}

/// Such as "2, 4 or 7".
pub fn alternatives(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `text` with a capital first letter.
pub fn capitalised(text: impl Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// An error's text, which is a phrase, as a sentence.
pub(crate) fn sentence(phrase: impl Display) -> String {
    let text = capitalised(phrase);
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_are_shortened() {
        let shown =
            ["1103", "24019201649947137", "-1239e27", "2^2047"].map(|text| short_number(&text.parse().unwrap()));
        assert_eq!(shown, ["1,103", "24,019,201,649,947,137", "-1.23e30", "1.61e616"]);
    }

    #[test]
    fn rates_and_zooms_show_only_the_digits_that_matter() {
        assert_eq!(
            [0.96, 9.97, 12_000.4, 3e12].map(short_rate),
            ["1.0 gen/s", "10 gen/s", "12,000 gen/s", "3.0e12 gen/s"]
        );
        assert_eq!(
            [8.0, 1.26, 0.0625, 1e-30].map(zoom),
            ["8 px a cell", "1.3 px a cell", "16 cells a px", "1.0e30 cells a px"]
        );
    }
}

//! The `@COLORS` section of a rule file.

use super::words;

/// A line without the `color =` or `gradient =` that it has in a `.colors` file.
pub(super) fn without_keyword(line: &str) -> &str {
    let numbers = line.strip_prefix("color").or(line.strip_prefix("gradient"));
    numbers.map_or(line, |numbers| numbers.trim_start_matches([' ', '\t', '=']))
}

/// A line is a state and its colour, or the two ends of a gradient over the live states. As in Golly, others are skipped.
pub(super) fn parse<'a>(lines: impl Iterator<Item = &'a str>, states: u16) -> Vec<Option<[u8; 3]>> {
    let mut colors = vec![None; states.into()];
    for line in lines {
        match words(line).map_while(|word| word.parse().ok()).take(6).collect::<Vec<u8>>()[..] {
            [r, g, b, last_r, last_g, last_b] => {
                let steps = i32::from(states - 2).max(1);
                for (color, step) in colors[1..].iter_mut().zip(0..) {
                    let blend =
                        |(from, to): (u8, u8)| i32::from(from) + (i32::from(to) - i32::from(from)) * step / steps;
                    *color = Some([(r, last_r), (g, last_g), (b, last_b)].map(|ends| blend(ends) as u8));
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => colors[usize::from(state)] = Some([r, g, b]),
            _ => {}
        }
    }
    colors
}

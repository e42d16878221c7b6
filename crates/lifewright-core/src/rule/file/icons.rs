//! The `@ICONS` section of a rule file: strips of icons in XPM, or the name of a shape.

use rustc_hash::FxHashMap;

use crate::rule::Icon;

/// The largest icons, for each state. The last is repeated as needed. A strip that cannot be read is skipped.
pub(super) fn parse<'a>(lines: impl Iterator<Item = &'a str>, states: u16) -> Vec<Option<Icon>> {
    let lines: Vec<_> = lines.collect();
    let strips = lines.split(|line| *line == "XPM").skip(1).filter_map(|lines| strip(lines, states));
    let shapes = || lines.iter().find_map(|word| shapes(word));
    let Some(icons) = strips.max_by_key(|icons| icons[0].side()).or_else(shapes) else { return Vec::new() };
    let of_state = |state: usize| Some(icons[state.checked_sub(1)?.min(icons.len() - 1)].clone());
    (0..states.into()).map(of_state).collect()
}

fn shapes(word: &str) -> Option<Vec<Icon>> {
    let shapes: &[fn(f32, f32) -> bool] = match word {
        "circles" => &[|x, y| x.hypot(y) <= 0.9],
        "diamonds" => &[|x, y| x.abs() + y.abs() <= 0.95],
        "hexagons" => &[|x, y| x.abs().max(y.abs()).max((x - y).abs()) <= 0.9],
        // A cell of such a rule stands for two triangles, of which one or both are alive.
        "triangles" => &[|x, y| y > x, |x, y| y < x, |_, _| true],
        _ => return None,
    };
    Some(shapes.iter().map(Icon::of_shape).collect())
}

/// The strings of one XPM: its size, its colours, and its rows. It has at least one icon.
fn strip(lines: &[&str], states: u16) -> Option<Vec<Icon>> {
    let mut strings = lines.iter().filter_map(|line| Some(line.strip_prefix('"')?.split_once('"')?.0));
    let numbers: Vec<usize> = strings.next()?.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let &[side @ 1..=64, height, colors, letters @ (1 | 2)] = numbers.first_chunk()? else { return None };
    let palette: FxHashMap<&[u8], [u8; 3]> = strings
        .by_ref()
        .take(colors)
        .map(|line| Some((line.as_bytes().get(..letters)?, color(line.split_whitespace().last()?)?)))
        .collect::<Option<_>>()?;
    let is_tinted = palette.values().all(|&[red, green, blue]| red == green && green == blue);
    let icon = |_| {
        let pixels = strings.by_ref().take(side).flat_map(|row| row.as_bytes().chunks(letters).take(side + 1));
        let pixels: Vec<_> = pixels.map(|key| palette.get(key).copied()).collect::<Option<_>>()?;
        (pixels.len() == side * side).then(|| Icon { pixels: pixels.into(), is_tinted })
    };
    (0..(height / side).min(usize::from(states) - 1))
        .map(icon)
        .collect::<Option<Vec<_>>>()
        .filter(|icons| !icons.is_empty())
}

/// `#RRGGBB`, or the same with four digits for each part.
fn color(text: &str) -> Option<[u8; 3]> {
    if text.eq_ignore_ascii_case("none") {
        return Some([0; 3]);
    }
    let digits = text.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let part = |at: usize| u8::from_str_radix(digits.get(at * digits.len() / 3..)?.get(..2)?, 16).ok();
    Some([part(0)?, part(1)?, part(2)?])
}

//! Catagolue's apgcodes: a prefix, then the cells in strips 5 rows high, a character for each column.

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The layers that a state is in, as a bit for each. In Generations those are: alive, dying, and the binary digits of the
/// generations that are left.
pub(crate) fn layers_of(state: u8, states: u16) -> u16 {
    if state < 2 { state.into() } else { 2 + 4 * (states - 1 - u16::from(state)) }
}

/// The text that follows the prefix, for the (x, y, layers) in this one orientation. It has a part for each layer.
pub(crate) fn encode(cells: &[(i64, i64, u16)]) -> String {
    let corner = cells.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y, _)| (left.min(x), top.min(y)));
    let layers = u16::BITS - cells.iter().fold(1, |any, cell| any | cell.2).leading_zeros();
    let in_layer = |layer| cells.iter().filter(|cell| cell.2 >> layer & 1 == 1).map(|&(x, y, _)| (x, y)).collect();
    (0..layers).map(|layer| encode_layer(in_layer(layer), corner)).collect::<Vec<_>>().join("_")
}

fn encode_layer(mut cells: Vec<(i64, i64)>, (left, top): (i64, i64)) -> String {
    let place = |&(x, y): &(i64, i64)| ((y - top) / 5, x - left);
    cells.sort_unstable_by_key(place);
    let (mut text, mut strip, mut next) = (String::new(), 0, 0);
    for column in cells.chunk_by(|a, b| place(a) == place(b)) {
        let (row, x) = place(&column[0]);
        while strip < row {
            text.push('z');
            (strip, next) = (strip + 1, 0);
        }
        // Runs of empty columns are written as 0, w, x, or y and a count.
        while next < x {
            let gap = (x - next).min(39) as usize;
            text.push(['0', 'w', 'x', 'y'][gap.min(4) - 1]);
            text.extend(gap.checked_sub(4).map(|count| char::from(DIGITS[count])));
            next += gap as i64;
        }
        text.push(DIGITS[column.iter().fold(0, |bits, (_, y)| bits | 1 << ((y - top) % 5))].into());
        next += 1;
    }
    if text.is_empty() { "0".into() } else { text }
}

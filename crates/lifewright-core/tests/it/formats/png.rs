//! Pictures as cells.

use lifewright_core::{Pattern, ReadErrorKind, ReadOptions, Warning};

use super::{check_all, check_refused, picture, read, read_with};

const FRAMED: &str = "..... ..O.. ...O. .OOO. .....";
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn png(side: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> = (0..side * side).flat_map(|at| color(at % side, at / side)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// A square picture with cells of `pitch` pixels, of which the last `gap` are left as paper.
fn drawn(rows: &str, (pitch, gap): (u32, u32), ink: [u8; 4], paper: [u8; 4]) -> Vec<u8> {
    let cells = picture(rows);
    let is_ink = |x: u32, y: u32| cells.get(x / pitch, y / pitch) == 1 && (x % pitch).max(y % pitch) < pitch - gap;
    png(rows.split(' ').count() as u32 * pitch, |x, y| if is_ink(x, y) { ink } else { paper })
}

#[test]
fn any_two_colours_at_any_scale() {
    let colors =
        [(BLACK, WHITE), (WHITE, BLACK), (WHITE, [0; 4]), (BLACK, [0; 4]), ([90, 200, 255, 255], [20, 20, 30, 255])];
    for scale in [(1, 0), (3, 0), (10, 0), (10, 1), (16, 2)] {
        check_all(colors.map(|(ink, paper)| drawn(FRAMED, scale, ink, paper)), &picture(FRAMED), "B3/S23");
    }
}

#[test]
fn dark_is_alive_in_a_picture_without_margins() {
    for rows in [".O. ..O OOO", "OO OO", "OO. O.O .OO", "OO.OO OO.OO ..... OO.OO OO.OO"] {
        check_all([drawn(rows, (1, 0), BLACK, WHITE)], &picture(rows), "B3/S23");
    }
    check_all([png(4, |_, _| WHITE)], &Pattern::empty(), "B3/S23");
}

#[test]
fn a_guess_is_reported_and_can_be_overruled() {
    assert_eq!(read(drawn(FRAMED, (4, 0), WHITE, BLACK)).unwrap().warnings(), [Warning::PngLight, Warning::PngCell(4)]);
    let doubled = drawn(FRAMED, (2, 0), BLACK, WHITE);
    assert_eq!(read(&doubled).unwrap().warnings(), [Warning::PngCell(1)]);
    assert_eq!(
        *read_with(&doubled, &ReadOptions::default().with_png_cell(2)).unwrap().document().pattern(),
        picture(FRAMED)
    );
}

#[test]
fn a_photograph_or_half_a_picture_is_refused() {
    let gradient = png(256, |x, _| [x as u8, x as u8, x as u8, 255]);
    check_refused(ReadErrorKind::NotAPattern, [(&gradient, "too many shades")]);
    check_refused(ReadErrorKind::CutShort, [(&gradient[..gradient.len() / 2], "cut short")]);
}

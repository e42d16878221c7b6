//! From a frame to characters. A character is 2×4 pixels: two half blocks, or eight Braille dots.

use lifewright_session::{Area, Colors, Frame, Rgb, mix};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::capabilities::Capabilities;

/// The pixels of a character, across and down.
pub(crate) const CHARACTER: (u32, u32) = (2, 4);

/// The bit of each Braille dot, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub(crate) struct Board<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) colors: Colors,
    pub(crate) capabilities: Capabilities,
    /// Whether to mark the cell under the pointer.
    pub(crate) has_cursor: bool,
}

#[derive(Clone, Copy)]
struct Pixel {
    is_live: bool,
    is_marked: bool,
    color: Rgb,
}

impl Board<'_> {
    pub(crate) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        for position in area.positions() {
            let corner = (u32::from(position.x - area.x) * CHARACTER.0, u32::from(position.y - area.y) * CHARACTER.1);
            let (symbol, style) = if self.frame.scale >= 2.0 { self.half_blocks(corner) } else { self.braille(corner) };
            buffer[position].set_char(symbol).set_style(style);
        }
        self.draw_rim(area, buffer);
        self.draw_labels(area, buffer);
    }

    fn pixel(&self, x: u32, y: u32) -> Pixel {
        let Frame { image, raster, preview, rim, selection, hover, highlights, .. } = self.frame;
        let covers = |area: &Area| {
            (area.left..area.right).contains(&(x as f32 + 0.5)) && (area.top..area.bottom).contains(&(y as f32 + 0.5))
        };
        let is_live = raster.get(x, y) != 0 || preview.as_ref().is_some_and(|preview| preview.get(x, y) != 0);
        let color = match image.pixels.get((y * image.width + x) as usize) {
            Some(&[red, green, blue, _]) if is_live || rim.as_ref().is_none_or(covers) => [red, green, blue],
            _ => self.colors.outside,
        };
        let is_pointed_at = matches!(hover[..], [(left, top), _, (right, bottom), _]
if (left..right).contains(&(f64::from(x) + 0.5)) && (top..bottom).contains(&(f64::from(y) + 0.5)));
        let is_marked = selection.iter().chain(highlights).any(covers) || self.has_cursor && is_pointed_at;
        let is_tinted = is_marked && self.capabilities.has_background();
        Pixel { is_live, is_marked, color: if is_tinted { mix(color, self.colors.accent, 0.4) } else { color } }
    }

    /// The character alone tells live from dead, so the board can be read without colour.
    fn half_blocks(&self, (x, y): (u32, u32)) -> (char, Style) {
        let (top, bottom) = (self.pixel(x, y), self.pixel(x, y + 2));
        let is_plain = !self.capabilities.has_background() || !self.capabilities.unicode || top.color == bottom.color;
        let (symbol, front, back) = match (top.is_live, bottom.is_live) {
            (false, false) if is_plain => (' ', top, top),
            (true, true) if is_plain => ('█', top, Pixel { color: self.colors.background, ..top }),
            (false, true) => ('▄', bottom, top),
            _ => ('▀', top, bottom),
        };
        (symbol, self.style(front.color, back.color, top.is_marked || bottom.is_marked))
    }

    fn braille(&self, (x, y): (u32, u32)) -> (char, Style) {
        let (mut dots, mut front, mut back, mut is_marked) = (0, self.colors.live, self.colors.background, false);
        for (column, row) in (0..CHARACTER.0).flat_map(|column| (0..CHARACTER.1).map(move |row| (column, row))) {
            let pixel = self.pixel(x + column, y + row);
            is_marked |= pixel.is_marked;
            if pixel.is_live {
                // A dot is already faint, so sparse areas are dimmed less than in the window.
                (dots, front) = (dots | DOTS[row as usize][column as usize], mix(pixel.color, self.colors.live, 0.3));
            } else if pixel.is_marked {
                back = pixel.color;
            }
        }
        let symbol = char::from_u32(0x2800 + dots).filter(|_| dots != 0).unwrap_or(' ');
        (symbol, self.style(front, back, is_marked))
    }

    fn style(&self, front: Rgb, back: Rgb, is_marked: bool) -> Style {
        let style = Style::new().fg(self.capabilities.color(front));
        match (self.capabilities.has_background(), is_marked) {
            (true, _) => style.bg(self.capabilities.color(back)),
            (false, true) => style.add_modifier(Modifier::REVERSED),
            (false, false) => style.bg(Color::Reset),
        }
    }

    /// A box in the characters just outside a bounded grid.
    fn draw_rim(&self, area: Rect, buffer: &mut Buffer) {
        let Some(rim) = &self.frame.rim else { return };
        let [left, top, right, bottom] = around(rim);
        for position in area.positions() {
            let (x, y) = (i32::from(position.x - area.x), i32::from(position.y - area.y));
            let symbol = match (x == left, x == right, y == top, y == bottom) {
                _ if !(left..=right).contains(&x) || !(top..=bottom).contains(&y) => continue,
                (false, false, false, false) => continue,
                (true, _, true, _) => '┌',
                (_, true, true, _) => '┐',
                (true, _, _, true) => '└',
                (_, true, _, true) => '┘',
                (false, false, ..) => '─',
                _ => '│',
            };
            buffer[position].set_char(symbol).set_style(self.style(self.colors.rim, self.colors.outside, false));
        }
    }

    /// Each name goes under or over its object, where it hides nothing.
    fn draw_labels(&self, area: Rect, buffer: &mut Buffer) {
        for label in &self.frame.labels {
            let [left, top, right, bottom] = around(&label.area);
            let width = label.text.chars().count() as i32;
            let first = (left + right + 1 - width) / 2;
            let place = |row: i32| {
                let (x, y) =
                    (u16::try_from(first).ok()?.checked_add(area.x)?, u16::try_from(row).ok()?.checked_add(area.y)?);
                let space = Rect::new(x.saturating_sub(1), y, width as u16 + 2, 1);
                (area.union(space) == area && space.positions().all(|at| buffer[at].symbol() == " ")).then_some((x, y))
            };
            if let Some((x, y)) = place(bottom).or_else(|| place(top)) {
                buffer.set_string(x, y, &label.text, Style::new().fg(self.capabilities.color(self.colors.accent)));
            }
        }
    }
}

/// The columns and rows of the characters that border on `area`: left, top, right and bottom.
fn around(area: &Area) -> [i32; 4] {
    let (across, down) = (CHARACTER.0 as f32, CHARACTER.1 as f32);
    let edges = [
        (area.left / across).floor() - 1.0,
        (area.top / down).floor() - 1.0,
        (area.right / across).ceil(),
        (area.bottom / down).ceil(),
    ];
    edges.map(|edge| edge as i32)
}

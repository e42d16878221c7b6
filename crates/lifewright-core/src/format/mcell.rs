//! MCell's `.mcl`.

use super::context::Context;
use super::draft::Draft;
use super::notes::split_tag;
use super::place::Anchor;
use super::remarks::Stray;
use super::rle::{Alphabet, Body};
use super::text::{Lines, bare, plain};
use super::{Format, ReadError};

/// The families whose rules are spelled as ours are. Another's digits could pass for one of these.
const FAMILIES: &[&str] = &["", "life", "generations", "larger than life", "special rules"];

/// The lines that together give the rule.
#[derive(Default)]
struct Settings {
    family: String,
    rule: Option<(String, u64)>,
    board: Option<(u64, u64)>,
    wraps: bool,
}

impl Settings {
    fn apply(&self, draft: &mut Draft) {
        let world =
            self.board.map(|(width, height)| format!(":{}{width},{height}", if self.wraps { 'T' } else { 'P' }));
        match (&self.rule, world) {
            (Some((rule, line)), Some(world)) if !rule.contains(':') => draft.set_rule(&(rule.clone() + &world), *line),
            (Some((rule, line)), _) => draft.set_rule(rule, *line),
            (None, Some(world)) => draft.set_rule(&format!("B3/S23{world}"), 0),
            (None, None) => {}
        }
    }
}

pub(super) fn read(lines: &mut Lines, context: &Context) -> Result<Draft, ReadError> {
    let mut draft = Draft { anchor: Anchor::MCell, ..Draft::new(Format::MCell) };
    let (mut settings, mut body, mut stray) = (Settings::default(), None, Stray::default());
    while let Some(line) = lines.next()? {
        let (text, number) = (bare(&line), lines.number());
        let (tag, value) = text.strip_prefix('#').map_or(("", text), split_tag);
        let setting = plain(value.trim());
        match tag.to_ascii_uppercase().as_str() {
            "GAME" => settings.family = setting,
            "RULE" if !FAMILIES.contains(&settings.family.to_lowercase().as_str()) => {
                settings.rule.get_or_insert((format!("MCell {} {setting}", settings.family), number));
            }
            "RULE" | "GOLLY" => _ = settings.rule.get_or_insert((setting, number)),
            "BOARD" => {
                settings.board = Some(board(&setting).ok_or_else(|| ReadError::malformed("expected #BOARD WxH"))?)
            }
            "WRAP" => settings.wraps = setting != "0",
            "D" => draft.notes.comment(value, context)?,
            "L" => {
                stray.check()?;
                let body = body.get_or_insert_with(|| {
                    settings.apply(&mut draft);
                    Body::new(Alphabet::MCell(context.expected_states(draft.rule.as_ref())), context)
                });
                body.line(&setting, number)?;
            }
            "" if !text.starts_with('#') && body.is_some() && !text.is_empty() => {
                if text.contains('$') {
                    return Err(ReadError::malformed("a line of cells lacks its #L"));
                }
                stray.note(text, number, &mut draft, context)?;
            }
            _ => {} // Speed, palette and the like.
        }
    }
    settings.apply(&mut draft);
    let body = body.ok_or_else(|| ReadError::cut_short("it has no #L line with cells"))?;
    if body.is_in_run() {
        return Err(ReadError::cut_short("it ends in the middle of a run"));
    }
    body.finish(&mut draft)?;
    Ok(draft)
}

fn board(text: &str) -> Option<(u64, u64)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}

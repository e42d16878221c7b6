//! The lines above and below the board.

use lifewright_session::{
    Answers, Count, Forecast, Level, PasteMode, Status, Tool, Workspace, short_number, short_rate,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Widget};

use crate::page::wrap;

const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MAX_SPARKLINE: usize = 40;
const MAX_MESSAGE_LINES: usize = 6;

pub(crate) fn draw_title(status: &Status, tab: Option<(usize, usize)>, area: Rect, buffer: &mut Buffer) {
    let place = tab.map(|(number, count)| format!(" [{number}/{count}]")).unwrap_or_default();
    let title = format!("{place} {}{}", status.title, if status.unsaved { " *" } else { "" });
    let facts = format!("  {}, {}{}", status.rule, status.edges, if status.following { ", following" } else { "" });
    buffer.set_style(area, Style::new().reversed());
    Line::from(vec![title.bold(), facts.into()]).render(area, buffer);
    Line::from("  ? help  q quit ").right_aligned().render(area, buffer);
}

pub(crate) fn draw_status(status: &Status, populations: &[Count], area: Rect, buffer: &mut Buffer) {
    let speed = match status.actual_speed.filter(|&actual| !status.speed.matches(actual)) {
        Some(actual) => format!("{} ({})", status.speed, short_rate(actual)),
        None => status.speed.to_string(),
    };
    let (generation, population) = (short_number(&status.generation), short_number(&status.population));
    let state = if status.running { " Running" } else { " Paused " };
    let line = Line::from(vec![state.bold(), format!("  Gen {generation}  Pop {population}  {speed}").into()]);
    let space = usize::from(area.width).saturating_sub(line.width() + 3);
    line.render(area, buffer);
    // The width is a multiple of ten, so that it does not change with every digit of the numbers.
    let sparkline = sparkline(populations, (space / 10 * 10).min(MAX_SPARKLINE));
    if !sparkline.is_empty() {
        Line::from(sparkline + " ").cyan().right_aligned().render(area, buffer);
    }
}

/// The population over the whole run, from its least to its most, in up to `width` characters. Each stands for an equal
/// span of generations, and is blank if none of those was counted.
fn sparkline(populations: &[Count], width: usize) -> String {
    let [[first, _], .., [last, _]] = *populations else { return String::new() };
    let span = last - first + 1.0;
    let mut parts = vec![Vec::new(); width.min(span as usize)];
    let count = parts.len();
    for &[generation, population] in populations.iter().filter(|_| count > 0) {
        parts[(((generation - first + 0.5) / span * count as f64) as usize).min(count - 1)].push(population);
    }
    let mean = |part: &Vec<f64>| (!part.is_empty()).then(|| part.iter().map(|it| it / part.len() as f64).sum::<f64>());
    let means: Vec<_> = parts.iter().map(mean).collect();
    let (least, most) =
        means.iter().flatten().fold((f64::MAX, 0.0_f64), |(least, most), &mean| (least.min(mean), most.max(mean)));
    let spark = |mean: f64| SPARKS[((mean - least) / (most - least).max(1.0) * 7.0).round() as usize];
    means.into_iter().map(|mean| mean.map_or(' ', spark)).collect()
}

pub(crate) fn yes_or_no_question(workspace: &Workspace) -> Option<&str> {
    workspace
        .question()
        .filter(|question| matches!(question.answers, Answers::YesOrNo { .. }))
        .map(|question| &*question.text)
}

/// A question, work in progress, a message or else hints, at the bottom of `screen`. A long one grows upward.
pub(crate) fn draw_footer(workspace: &Workspace, status: &Status, hints: &str, screen: Rect, buffer: &mut Buffer) {
    let (text, style) = if let Some(question) = yes_or_no_question(workspace) {
        (format!("{question} (y/n)"), Style::new().bold().fg(Color::Yellow))
    } else if let Some(busy) = &status.busy {
        let percent = busy.progress.map(|progress| format!(" {:.0}%", progress * 100.0)).unwrap_or_default();
        (format!("{}...{percent}  Esc cancels", busy.text), Style::new().bold())
    } else if let Some(message) = workspace.message() {
        match message.level {
            Level::Info => (message.text.clone(), Style::new()),
            Level::Warning => (format!("Warning: {}", message.text), Style::new().fg(Color::Yellow)),
            Level::Error => (format!("Error: {}", message.text), Style::new().bold().fg(Color::Red)),
        }
    } else {
        let line = Rect { y: screen.bottom().saturating_sub(1), height: 1, ..screen }.intersection(screen);
        return Line::from(format!(" {hints}")).render(line, buffer);
    };
    let lines = wrap(&text, usize::from(screen.width).saturating_sub(2));
    let lines: Vec<_> = lines.iter().take(MAX_MESSAGE_LINES).map(|line| Line::from(format!(" {line}"))).collect();
    let height = (lines.len() as u16).min(screen.height);
    let area = Rect { y: screen.bottom() - height, height, ..screen };
    Clear.render(area, buffer);
    Paragraph::new(lines).style(style).render(area, buffer);
}

/// The keys that the user is most likely to want next.
pub(crate) fn hints(workspace: &Workspace, status: &Status, has_cursor: bool) -> String {
    let run = if status.running { "Enter pause" } else { "Enter run" };
    let tool = match status.tool {
        Tool::Draw if workspace.layer().document().rule().states() > 2 => {
            let name = workspace.layer().document().rule().state_name(status.pen).map(|name| format!(", {name}"));
            format!("draw state {}{} (p next)", status.pen, name.unwrap_or_default())
        }
        Tool::Draw => "draw".into(),
        Tool::Erase => "erase".into(),
        Tool::Select => "select".into(),
        Tool::Pan => "pan".into(),
    };
    let place = status
        .pointer
        .as_ref()
        .map(|cell| format!("{}, {}", short_number(&cell.x), short_number(&cell.y)))
        .unwrap_or_default();
    if let Some(stamp) = &status.stamp {
        let forecast = stamp.forecast.filter(|&forecast| forecast != Forecast::Apart);
        match (status.can_replace, forecast) {
            (true, _) => "! replaces what was found with this stamp  x y flip  < > turn  Esc cancel".into(),
            _ if forecast.is_none() && stamp.phase == 0 && stamp.mode == PasteMode::Or => {
                "Click or Enter to place  Arrows move  x y flip  < > turn  Esc cancel".into()
            }
            _ => {
                let forecast = forecast.map(|forecast| format!("{forecast}.  ")).unwrap_or_default();
                format!(
                    "{forecast}Enter place  * line up  Space phase {}  v {}  Esc cancel",
                    stamp.phase,
                    stamp.mode.name().to_lowercase()
                )
            }
        }
    } else if let Some(found) = &status.found {
        format!("{found}.  ; next  ! delete, or replace with a stamp  Esc done")
    } else if let Some(difference) = status.difference.as_ref().filter(|_| !has_cursor) {
        format!("{difference}.  {run}  % done")
    } else if has_cursor {
        format!("Cursor at {place}  Arrows move  . {tool}  , drag  {run}  k done")
    } else if status.tool != Tool::Draw {
        format!("The mouse will {tool}  d draw  k cursor  {run}  Esc deselect")
    } else if workspace.layer().document().rule().states() > 2 && status.fate.is_none() {
        format!("{run}  Space step  {tool}  f fit  l library  k cursor")
    } else if let Some(fate) = &status.fate {
        format!("{fate}.  {run}  Ctrl+R reset  l library")
    } else {
        format!("{run}  Space step  + - speed  [ ] zoom  f fit  l library  k cursor")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sparkline_spans_the_run_and_its_range() {
        let line = |populations: &[f64], width| {
            sparkline(&(0..).zip(populations).map(|(at, &it)| [f64::from(at), it]).collect::<Vec<_>>(), width)
        };
        assert_eq!(sparkline(&[[0.0, 5.0], [1103.0, 116.0]], 5), "▁   █");
        assert_eq!(line(&[10.0, 17.0, 13.0], 20), "▁█▄");
        assert_eq!(line(&[0.0, 0.0, 6.0, 8.0], 2), "▁█");
        assert_eq!([line(&[5.0, 5.0], 9), line(&[5.0], 9), line(&[1.0, 2.0], 0)], ["▁▁", "", ""]);
    }
}

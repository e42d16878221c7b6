//! How a picture made of characters draws its cells, which differs from file to file.

use crate::format::text::bare;

const ALIVE: &str = "Oo*Xx@█■●◼⬛▓▪•◉⚫🟩🟥🟦🟨";
const DEAD: &str = ".,_-·∙□○◻⬜░▫◦⚪";

/// Whether a line could be a row in some style.
pub(in crate::format) fn could_be_row(line: &str) -> bool {
    let is_list = line.contains(',') && line.contains(['0', '1']) && !line.contains(['"', '\'']);
    !is_list && bare(line).chars().all(|symbol| is_symbol(symbol) || symbol != '\t' && symbol.is_whitespace())
}

/// Whether a line could be a row with a live cell in it. A line of `#` alone is more likely a comment.
pub(in crate::format) fn could_have_cells(line: &str) -> bool {
    let is_zero_alive = line.contains('0') && line.contains('.');
    could_be_row(line) && (line.contains(|symbol| ALIVE.contains(symbol) || "#1".contains(symbol)) || is_zero_alive)
}

fn is_symbol(symbol: char) -> bool {
    ALIVE.contains(symbol) || DEAD.contains(symbol) || "#01".contains(symbol)
}

/// Whether a line is a row of dblife with a count, such as `2.3O`.
pub(in crate::format) fn has_counts(line: &str) -> bool {
    let line = line.trim();
    line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O'))
        && line.contains('O')
        && !line.ends_with(|last: char| last.is_ascii_digit())
        && line.contains(|symbol| matches!(symbol, '1'..='9'))
}

pub(super) struct Style {
    /// The symbols that are alive here, besides those that always are.
    also_alive: &'static str,
    /// What dead cells are drawn with, unless it is spaces.
    dead: Option<char>,
    /// Whether a cell is two characters wide, because a space follows it or because it is drawn twice.
    wide: bool,
    counts: bool,
    /// Whether there is a blank line between any two rows.
    pub(super) double_spaced: bool,
}

impl Style {
    pub(super) fn of(lines: &[String]) -> Self {
        let rows: Vec<_> = lines.iter().filter(|line| could_have_cells(line)).map(|line| bare(line)).collect();
        let uses = |symbols: &str| rows.iter().any(|row| row.contains(|symbol| symbols.contains(symbol)));
        let counts = lines.iter().any(|line| has_counts(line));
        let also_alive = match () {
            _ if counts || uses(ALIVE) => "",
            _ if uses("1") => "1",
            _ if uses("0") => "0",
            _ => "#",
        };
        let mut style = Self { also_alive, dead: None, wide: false, counts, double_spaced: false };
        let rows: Vec<_> = rows.iter().filter(|row| row.chars().any(|symbol| style.is_alive(symbol))).collect();
        let symbols = || rows.iter().flat_map(|row| row.chars());
        style.dead = symbols().find(|&symbol| style.is_dead(symbol)).or(counts.then_some('.'));
        // Between crosses or stars, and with nothing else to be dead, a ring is.
        if style.dead.is_none() && !uses(" ") && uses("*Xx") {
            style.dead = symbols().find(|symbol| matches!(symbol, 'o' | 'O'));
        }
        let drawn = lines.iter().filter(|line| could_be_row(line)).map(|line| style.trim(line));
        style.wide = !counts
            && style.is_wide(&drawn.filter(|row| row.contains(|symbol| style.is_alive(symbol))).collect::<Vec<_>>());
        // Empty rows are only left blank in a file whose rows are trimmed.
        let places: Vec<_> = (0..lines.len()).filter(|&at| !lines[at].is_empty() && could_be_row(&lines[at])).collect();
        style.double_spaced = places.len() >= 3
            && places.windows(2).all(|pair| pair[1] == pair[0] + 2 && lines[pair[0] + 1].is_empty())
            && rows.iter().any(|row| row.ends_with(|last| style.is_dead(last)));
        style
    }

    fn is_wide(&self, rows: &[&str]) -> bool {
        let is_blank_from = |first: usize, row: &str| row.chars().skip(first).step_by(2).all(char::is_whitespace);
        let is_spaced = match self.dead {
            Some(_) => rows.iter().all(|row| is_blank_from(1, row)),
            // Any single column would pass, so some cells must stand side by side.
            None => {
                (0..2).any(|first| rows.iter().all(|row| is_blank_from(first, row)))
                    && rows.iter().any(|row| row.trim().split("  ").any(|run| run.trim().contains(' ')))
            }
        };
        // A block of a terminal is half as wide as it is high.
        let is_doubled = |row: &&str| row.replace("██", "").chars().all(|symbol| !self.is_alive(symbol));
        let has_pairs = |row: &&str| row.chars().step_by(2).eq(row.chars().skip(1).step_by(2));
        is_spaced || rows.iter().all(|row| is_doubled(row) && has_pairs(row)) && rows.iter().any(|row| *row != "██")
    }

    /// Where dead cells are spaces, those at the start count.
    fn trim<'a>(&self, line: &'a str) -> &'a str {
        if self.dead.is_some() { bare(line) } else { line.trim_matches(['\t', '|']) }
    }

    fn is_alive(&self, symbol: char) -> bool {
        Some(symbol) != self.dead && (symbol == 'O' || ALIVE.contains(symbol) || self.also_alive.contains(symbol))
    }

    fn is_dead(&self, symbol: char) -> bool {
        DEAD.contains(symbol) || symbol == '0' && self.also_alive != "0"
    }

    /// Puts the start and length of each run of live cells in `runs`, and gives the row's width.
    /// `None` if the line is not a row.
    pub(super) fn row(&self, line: &str, runs: &mut Vec<(i64, i64)>) -> Option<i64> {
        let (mut x, mut count) = (0, 0);
        runs.clear();
        let mut symbols = self.trim(line).chars();
        while let Some(mut symbol) = symbols.next() {
            if let Some(second) = self.wide.then(|| symbols.next()).flatten() {
                symbol = match (symbol, second) {
                    (' ', only) | (only, ' ' | '\t') => only,
                    _ => Some(symbol).filter(|&first| first == second)?,
                };
            }
            let alive = match symbol {
                '.' => false,
                '0'..='9' if self.counts => {
                    count = Some(count * 10 + i64::from(symbol as u8 - b'0')).filter(|&count| count < 1 << 31)?;
                    continue;
                }
                ' ' => false,
                _ if self.is_alive(symbol) => true,
                _ if Some(symbol) == self.dead => false,
                _ => return None,
            };
            let length = std::mem::take(&mut count).max(1);
            match runs.last_mut() {
                Some((start, run)) if alive && *start + *run == x => *run += length,
                _ => runs.extend(alive.then_some((x, length))),
            }
            x += length;
        }
        (count == 0).then_some(x)
    }

    /// The first character that spoils a line which is otherwise a row.
    pub(super) fn flaw(&self, line: &str) -> Option<char> {
        let symbols = || bare(line).chars().filter(|symbol| !symbol.is_whitespace());
        let fits = |symbol: char| self.is_alive(symbol) || Some(symbol) == self.dead || symbol == '.';
        let is_near = symbols().any(|symbol| self.is_alive(symbol))
            && symbols().filter(|&symbol| fits(symbol)).count() * 3 >= symbols().count() * 2;
        is_near.then(|| bare(line).chars().find(|&symbol| !fits(symbol) && symbol != ' ')).flatten()
    }
}

//! Helpers for this crate's unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::Pattern;

/// Property tests try the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// The pattern drawn with `.`, `O` and digits, its first row at y = 0. Indentation is ignored.
pub(crate) fn picture(rows: &str) -> Pattern {
    let state = |symbol: char| if symbol == 'O' { 1 } else { symbol.to_digit(10).unwrap_or(0) as u8 };
    let rows = rows.split_whitespace().zip(0..);
    Pattern::from_states(rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (x, y, state(symbol)))))
}

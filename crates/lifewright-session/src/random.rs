//! Random boards that can be made again from their names.

use lifewright_core::{Document, Pattern, Rule, TooLarge};

/// A board in Life. Its name holds the seed.
pub fn board(width: u64, height: u64, density: f64, seed: u64) -> Result<Document, TooLarge> {
    let name = format!("Random {width}x{height}, density {density}, seed {seed}");
    Ok(Document::new(Pattern::random(width, height, density, seed)?, Rule::default()).with_name(name))
}

/// A number, or any other text, which is hashed with FNV-1a so that it means the same everywhere.
pub fn seed(text: &str) -> u64 {
    let hash = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.parse().unwrap_or_else(|_| text.bytes().fold(0xcbf2_9ce4_8422_2325, hash))
}

//! Fires a glider at a block along every lane that comes near it, and says what each collision leaves.
//!
//! `cargo run --release -p lifewright-core --example collide`

use std::error::Error;

use lifewright_core::{Document, Rule, analysis};

fn main() -> Result<(), Box<dyn Error>> {
    let (glider, block) = (Document::parse("bo$2bo$3o!")?, Document::parse("2o$2o!")?);
    for lane in -6..=7 {
        let cells = glider.pattern() | &block.pattern().translate(12 + lane, 12);
        let fate = analysis::identify(&Document::new(cells, Rule::default()))?;
        println!("lane {lane:2}: {fate}");
    }
    Ok(())
}

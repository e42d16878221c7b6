//! Runs a pattern file to a generation, and prints it as RLE.
//!
//! `cargo run --release -p lifewright-core --example evolve -- FILE 1e6`

use std::{env, error::Error, io};

use lifewright_core::{Document, Format, Int, Universe};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, steps] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give a file and a number of generations".into());
    };
    let mut universe = Universe::new(&Document::open(file)?)?;
    universe.advance(steps.parse::<Int>()?)?;
    eprintln!("{} cells at generation {}", universe.population(), universe.generation());
    universe.document().write(io::stdout().lock(), Format::Rle)?;
    Ok(())
}

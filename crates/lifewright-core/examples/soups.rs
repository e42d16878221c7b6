//! Searches 10,000 soups of Life, a second at a time, and lists the rarest objects.
//!
//! `cargo run --release -p lifewright-core --example soups`

use std::{error::Error, time::Duration};

use lifewright_core::analysis::Search;
use lifewright_core::{Budget, Progress};

fn main() -> Result<(), Box<dyn Error>> {
    let mut search = Search::new(&"B3/S23".parse()?, "example", 0..10_000)?;
    while search.work(&Budget::unlimited().with_time(Duration::from_secs(1)))? == Progress::Paused {
        eprintln!("{} soups so far", search.census().soups());
    }
    for row in search.census().rows().iter().rev().filter(|row| row.is_object()).take(10) {
        let soups: Vec<String> = row.samples().map(|(seed, number)| format!("soup:{seed}:{number}")).collect();
        println!("{} of {}, from {}", row.count(), row.name().unwrap_or(row.apgcode()), soups.join(" "));
    }
    Ok(())
}

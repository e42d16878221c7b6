//! The kernel, the tiles and HashLife on one thread, each with the work of moving into and out of the engine.
//!
//! `cargo bench -p lifewright-core --bench engines`. An item is one cell for one generation.

use divan::Bencher;
use divan::counter::ItemsCount;
use lifewright_core::{Document, EngineChoice, Int, Options, Pattern, Universe, library};

/// Life, a totalistic rule, an isotropic one, and one with many states.
const RULES: [&str; 4] = ["B3/S23", "B3678/S34678", "B3/S2-i34q", "345/2/4"];
const SIDE: u64 = 1024;
const GENERATIONS: u64 = 256;

fn soup(rule: &str) -> Document {
    let corner = -(SIDE as i64) / 2;
    let cells = Pattern::random(SIDE, SIDE, 0.5, 1).expect("the soup should fit in memory").translate(corner, corner);
    Document::new(cells, rule.parse().expect("the rule should be valid"))
}

fn population(document: &Document, engine: EngineChoice, generations: u64) -> Int {
    let options = Options::default().with_engine(engine).with_threads(1);
    let mut universe = Universe::with_options(document, &options).expect("the pattern should suit its rule");
    universe.advance(generations).expect("the run should fit in memory");
    universe.population()
}

fn dense(bencher: Bencher, rule: &str, engine: EngineChoice) {
    let soup = soup(rule);
    bencher.counter(ItemsCount::new(SIDE * SIDE * GENERATIONS)).bench(|| population(&soup, engine, GENERATIONS));
}

#[divan::bench(args = RULES, max_time = 1)]
fn kernel_on_a_torus(bencher: Bencher, rule: &str) {
    dense(bencher, &format!("{rule}:T{SIDE},{SIDE}"), EngineChoice::Auto);
}

#[divan::bench(args = RULES, max_time = 1)]
fn tiles_on_a_soup(bencher: Bencher, rule: &str) {
    dense(bencher, rule, EngineChoice::Tiles);
}

/// Most of its time would go into the gliders that escape.
#[divan::bench(max_time = 1)]
fn tiles_on_a_methuselah(bencher: Bencher) {
    let acorn = library::find("acorn").expect("the library should have it");
    bencher.bench(|| population(&acorn, EngineChoice::Tiles, 100_000));
}

/// Its worst case: nothing repeats.
#[divan::bench(args = RULES, max_time = 1)]
fn hashlife_on_a_soup(bencher: Bencher, rule: &str) {
    dense(bencher, rule, EngineChoice::HashLife);
}

#[divan::bench(args = ["acorn", "Gosper glider gun", "Langton's Ant"], max_time = 1)]
fn hashlife_for_a_trillion_generations(bencher: Bencher, name: &str) {
    let document = library::find(name).expect("the library should have it");
    bencher.bench(|| population(&document, EngineChoice::HashLife, 1_000_000_000_000));
}

fn main() {
    divan::main();
}

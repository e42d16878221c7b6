//! The time to rasterise 1920×1080 pixels, from 64 pixels a cell to far below one.
//!
//! `cargo bench -p lifewright-core --bench raster` uses a 4096×4096 soup, and Golly's metapixel-galaxy if it is
//! installed. `GOLLY_DIR` may name the folder that holds Golly's `Patterns`.

use std::env;
use std::path::PathBuf;

use divan::Bencher;
use lifewright_core::{Document, Pattern, Raster, View};

/// Pixels a cell. A power of two has the most samples for its level, and so is the worst case.
const SCALES: [f64; 14] =
    [64.0, 7.3, 2.0, 1.0, 0.7, 0.5, 0.25, 0.125, 0.0625, 0.03125, 0.015625, 0.0078125, 1e-3, 1e-9];

fn galaxy_file() -> PathBuf {
    let golly = env::var_os("GOLLY_DIR").map_or_else(|| "/usr/share/golly".into(), PathBuf::from);
    golly.join("Patterns/HashLife/metapixel-galaxy.mc.gz")
}

fn full_hd(bencher: Bencher, pattern: &Pattern, scale: f64) {
    let bounds = pattern.bounds().expect("the pattern should have cells");
    let (x, y) = (bounds.x() + (bounds.width() >> 1), bounds.y() + (bounds.height() >> 1));
    let view = View::new(1920, 1080, scale).with_cell_at(x, y, 960.0, 540.0);
    bencher.bench(|| drop(divan::black_box(Raster::new(pattern, &view))));
}

#[divan::bench(args = SCALES)]
fn soup(bencher: Bencher, scale: f64) {
    full_hd(bencher, &Pattern::random(4096, 4096, 0.5, 1).expect("the soup should fit in memory"), scale);
}

#[divan::bench(args = SCALES, ignore = !galaxy_file().exists())]
fn metapixel_galaxy(bencher: Bencher, scale: f64) {
    full_hd(bencher, Document::open(galaxy_file()).expect("Golly's file should open").pattern(), scale);
}

fn main() {
    divan::main();
}

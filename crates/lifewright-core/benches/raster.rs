//! The time to rasterise 1920×1080 pixels, from 64 pixels a cell to far below one.
//!
//! `cargo bench -p lifewright-core --bench raster` uses a 4096×4096 soup. `LIFEWRIGHT_BENCH_PATTERN` may name a
//! pattern file to use in its place.

use std::env;
use std::sync::LazyLock;

use lifewright_core::{Document, Pattern, Raster, View};

/// Pixels a cell. A power of two has the most samples for its level, and so is the worst case.
const SCALES: [f64; 14] =
    [64.0, 7.3, 2.0, 1.0, 0.7, 0.5, 0.25, 0.125, 0.0625, 0.03125, 0.015625, 0.0078125, 1e-3, 1e-9];

static PATTERN: LazyLock<Pattern> = LazyLock::new(|| match env::var_os("LIFEWRIGHT_BENCH_PATTERN") {
    Some(path) => Document::open(path).expect("the pattern file should open").pattern().clone(),
    None => Pattern::random(4096, 4096, 0.5, 1).expect("the soup should fit in memory"),
});

#[divan::bench(args = SCALES)]
fn full_hd(bencher: divan::Bencher, scale: f64) {
    let bounds = PATTERN.bounds().expect("the pattern should have cells");
    let (x, y) = (bounds.x() + (bounds.width() >> 1), bounds.y() + (bounds.height() >> 1));
    let view = View::new(1920, 1080, scale).with_cell_at(x, y, 960.0, 540.0);
    bencher.bench(|| drop(divan::black_box(Raster::new(&PATTERN, &view))));
}

fn main() {
    divan::main();
}

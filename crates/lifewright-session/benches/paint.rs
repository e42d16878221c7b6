//! The time to turn a 4096×4096 soup into 1920×1080 coloured pixels: rasterising and painting together.

use lifewright_core::{Int, Pattern, Raster, Rule, View};
use lifewright_session::{Painter, Theme};

fn cases() -> impl Iterator<Item = (Theme, f64)> {
    Theme::ALL.into_iter().flat_map(|theme| [7.3, 1.0, 0.5].map(|scale| (theme, scale)))
}

#[divan::bench(args = cases())]
fn full_hd(bencher: divan::Bencher, (theme, scale): (Theme, f64)) {
    let soup = Pattern::random(4096, 4096, 0.5, 1).expect("the soup should fit in memory");
    let (view, mut painter) = (View::new(1920, 1080, scale), Painter::new(theme));
    let (rule, mut generation) = (Rule::default(), Int::ZERO);
    painter.set_grid(true);
    bencher.bench_local(|| {
        generation += 1;
        drop(divan::black_box(painter.paint(&Raster::new(&soup, &view), &rule, &generation)));
    });
}

fn main() {
    divan::main();
}

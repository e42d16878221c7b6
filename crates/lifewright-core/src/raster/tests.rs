use proptest::prelude::*;

use crate::testing::{picture, seeded};
use crate::{Int, Pattern, Raster, Rect, View};

fn shown(pattern: &Pattern, view: &View) -> Vec<String> {
    let raster = Raster::new(pattern, view);
    (0..view.height()).map(|y| (0..view.width()).map(|x| raster.get(x, y).to_string()).collect()).collect()
}

#[test]
fn a_cell_covers_its_pixels_wherever_it_is() {
    let far: Int = "-10^40".parse().unwrap();
    let pattern = picture("O.2 .3.").translate(&far, -&far);
    let view = View::new(8, 5, 2.0).with_cell_at(&far, -&far, 1.0, 1.0);
    assert_eq!(shown(&pattern, &view), ["00000000", "01100220", "01100220", "00033000", "00033000"]);
}

#[test]
fn a_glider_is_visible_at_every_zoom() {
    let glider = picture(".O. ..O OOO").translate(-1000, 77);
    for scale in (0..1800).map(|step| 0.7f64.powi(step) * 64.0) {
        let view = View::new(9, 9, scale).with_cell_at(-999, 79, 4.0, 4.0);
        assert!(shown(&glider, &view).iter().any(|row| row != "000000000"), "at {scale} pixels a cell");
    }
}

#[test]
fn a_full_square_of_10_to_the_60_cells_is_solid() {
    let side: Int = "10^30".parse().unwrap();
    let view = View::new(100, 100, 1e-28);
    let raster = Raster::new(&Pattern::filled(&Rect::new(0, 0, &side, &side), 1), &view);
    assert!((2..98).all(|at| raster.get(at, at) == 255 && raster.get(at, 99 - at) == 255));
}

#[test]
fn odd_views_are_harmless() {
    for (width, height, scale) in [(0, 0, 1.0), (0, 5, 0.0), (5, 0, f64::NAN), (3, 3, f64::INFINITY), (3, 3, -1.0)] {
        let view = View::new(width, height, scale).with_cell_at(0, 0, f64::NAN, f64::INFINITY);
        assert_eq!(Raster::new(&picture("O"), &view).get(0, 0) > 0, width * height > 0);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_sample_agrees_with_the_cells(
        seed in 0u64..100, zoom in -8.0f64..3.0, x in -300.0f64..40.0, y in -300.0f64..40.0, many_states: bool,
    ) {
        let tile = Pattern::random(128, 128, 0.05, seed).unwrap();
        let tile = if many_states { tile.with_cell(3, 4, 200).with_cell(-9, 30, 6) } else { tile };
        let pair = &tile | &tile.translate(128, 0);
        let pattern = (&pair | &pair.translate(0, 256)).translate(17, -5);
        let scale = zoom.exp2();
        let view = View::new(150, 130, scale).with_cell_at(0, 0, 70.0 + x * scale.min(1.0), 60.0 + y * scale.min(1.0));
        let raster = Raster::new(&pattern, &view);

        let (origin, level) = (raster.origin(), raster.level());
        let mut counts = vec![0.0f64; raster.samples().len()];
        for cell in pattern.cells() {
            let (column, row) = (((cell.x - &origin.0) >> level).to_u64(), ((cell.y - &origin.1) >> level).to_u64());
            let at = column.filter(|&column| (column as usize) < raster.stride()).zip(row);
            if let Some(count) = at.and_then(|(column, row)| counts.get_mut(row as usize * raster.stride() + column as usize)) {
                *count += if level == 0 { cell.state.into() } else { 1.0 };
            }
        }
        let sample = |count: f64| if level == 0 { count } else { (count.sqrt() * 255.0 / f64::from(1 << level)).ceil() };
        prop_assert!(counts.into_iter().map(|count| sample(count) as u8).eq(raster.samples().iter().copied()));

        for (pixel, &column) in (0..).zip(raster.columns()) {
            prop_assert_eq!((view.cell_at(f64::from(pixel) + 0.5, 0.0).0 - &origin.0) >> level, column);
        }
    }
}

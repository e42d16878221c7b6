use lifewright_core::{Int, Rect};
use lifewright_session::{Area, Look, Play, Pointer, Setting, Speed, Theme, Tool};

use crate::bench::{Bench, GLIDER};

fn in_view(bench: &mut Bench) -> bool {
    let (view, bounds) = (bench.frame().raster.view().rect(), bench.cells().bounds().unwrap());
    view.union(&bounds) == view
}

fn colour(bench: &mut Bench, x: i64, y: i64) -> [u8; 3] {
    let ((x, y), image) = (bench.at(x, y), bench.frame().image);
    let [red, green, blue, _] = image.pixels[y as usize * image.width as usize + x as usize];
    [red, green, blue]
}

#[test]
fn the_frame_has_the_size_and_the_theme_asked_for() {
    let mut bench = Bench::with(GLIDER);
    for theme in [Theme::Dark, Theme::Light] {
        bench.send(Look::Resize(300, 200)).send(Setting::Theme(theme));
        assert_eq!(bench.frame().image.pixels.len(), 300 * 200);
        assert_eq!(
            [colour(&mut bench, 1, 0), colour(&mut bench, 0, 0)],
            [theme.colors().live, theme.colors().background]
        );
    }
}

#[test]
fn an_opened_pattern_is_fitted_to_whatever_size_comes_later() {
    let mut bench = Bench::named("Gosper glider gun");
    assert!(in_view(bench.send(Look::Resize(120, 900))));
    assert!(bench.send(Look::Resize(3840, 2160)).frame().scale > 32.0);
}

#[test]
fn following_keeps_a_glider_in_view_until_a_pan() {
    let mut bench = Bench::with(GLIDER);
    assert!(!in_view(bench.send(Play::GoTo(Int::from(1) << 100))));
    assert!(in_view(bench.send(Look::Follow(true))));
    assert!(in_view(bench.send(Play::GoTo(Int::from(1) << 200))));
    assert!(!bench.send(Look::Nudge(1, 0)).status().following);
}

#[test]
fn a_drag_with_the_hand_carries_the_cell_along() {
    let mut bench = Bench::with(GLIDER);
    let (x, y) = bench.at(1, 0);
    bench.send(Pointer::PressWith(Tool::Pan, x, y)).send(Pointer::Move(x + 90.0, y - 31.0)).send(Pointer::Release);
    assert_eq!(bench.shows(GLIDER).status().pointer, Some((1.into(), 0.into(), 1)));
    assert_eq!(bench.send(Pointer::Leave).status().pointer, None);
}

#[test]
fn the_rim_and_the_selection_are_given_in_pixels() {
    let mut bench = Bench::in_rule("B3/S23:P10,4", "");
    let frame = bench.select((0, 0), (20, 20)).frame();
    let half = frame.scale as f32;
    assert_eq!(
        frame.rim,
        Some(Area {
            left: 320.0 - 5.0 * half,
            top: 240.0 - 2.0 * half,
            right: 320.0 + 5.0 * half,
            bottom: 240.0 + 2.0 * half
        })
    );
    assert_eq!(frame.selection, frame.rim.map(|rim| Area { left: 320.0, top: 240.0, ..rim }));
    assert_eq!(bench.status().selection, Some(Rect::new(0, 0, 5, 2)));
}

#[test]
fn reduced_flashing_steadies_a_blinker_but_only_while_it_runs() {
    let swing = |reduced| {
        let mut bench = Bench::with("... OOO");
        bench.send(Setting::ReducedFlashing(reduced)).send(Play::Speed(Speed::per_second(20))).send(Play::Run);
        let reds: Vec<_> = (0..200).map(|_| colour(bench.wait(0.01), 0, 1)[0]).skip(150).collect();
        let paused = colour(bench.send(Play::Reset), 0, 1);
        assert_eq!(paused, bench.theme().colors().live);
        reds.iter().max().unwrap() - reds.iter().min().unwrap()
    };
    assert!(swing(false) > 200);
    assert!(swing(true) < 40);
}

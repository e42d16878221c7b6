use lifewright_core::{Int, Rect};
use lifewright_session::{Area, Look, Play, PointedCell, Pointer, Setting, Speed, Theme, Tool};

use crate::harness::{GLIDER, Harness};

fn in_view(app: &mut Harness) -> bool {
    let (view, bounds) = (app.frame().raster.view().rect(), app.cells().bounds().unwrap());
    view.union(&bounds) == view
}

fn colour(app: &mut Harness, x: i64, y: i64) -> [u8; 3] {
    let ((x, y), image) = (app.at(x, y), app.frame().image);
    let [red, green, blue, _] = image.pixels[y as usize * image.width as usize + x as usize];
    [red, green, blue]
}

#[test]
fn the_frame_has_the_size_and_the_theme_asked_for() {
    let mut app = Harness::with(GLIDER);
    for theme in [Theme::Dark, Theme::Light] {
        app.send(Look::Resize(300, 200)).send(Setting::Theme(theme));
        assert_eq!(app.frame().image.pixels.len(), 300 * 200);
        assert_eq!([colour(&mut app, 1, 0), colour(&mut app, 0, 0)], [theme.colors().live, theme.colors().background]);
    }
}

#[test]
fn an_opened_pattern_is_fitted_to_whatever_size_comes_later() {
    let mut app = Harness::named("Gosper glider gun");
    assert!(in_view(app.send(Look::Resize(120, 900))));
    assert!(app.send(Look::Resize(3840, 2160)).frame().scale > 32.0);
}

#[test]
fn following_keeps_a_glider_in_view_until_a_pan() {
    let mut app = Harness::with(GLIDER);
    assert!(!in_view(app.send(Play::GoTo(Int::from(1) << 100))));
    assert!(in_view(app.send(Look::Follow(true))));
    assert!(in_view(app.send(Play::GoTo(Int::from(1) << 200))));
    assert!(!app.send(Look::Nudge(1, 0)).status().following);
}

#[test]
fn a_pan_keeps_the_cell_under_the_pointer() {
    let mut app = Harness::with(GLIDER);
    let (x, y) = app.at(1, 0);
    app.send(Pointer::PressWith(Tool::Pan, x, y)).send(Pointer::Move(x + 90.0, y - 31.0)).send(Pointer::Release);
    assert_eq!(app.shows(GLIDER).status().pointer, Some(PointedCell { x: 1.into(), y: 0.into(), state: 1 }));
    assert_eq!(app.send(Pointer::Leave).status().pointer, None);
}

#[test]
fn the_rim_and_the_selection_are_given_in_pixels() {
    let mut app = Harness::in_rule("B3/S23:P10,4", "");
    let frame = app.select((0, 0), (20, 20)).frame();
    let half = frame.scale as f32;
    assert_eq!(
        frame.rim,
        Some(Area {
            left: 320.0 - 5.0 * half,
            top: 240.0 - 2.0 * half,
            right: 320.0 + 5.0 * half,
            bottom: 240.0 + 2.0 * half,
            slant: 0.0
        })
    );
    assert_eq!(frame.selection, frame.rim.map(|rim| Area { left: 320.0, top: 240.0, ..rim }));
    assert_eq!(app.status().selection, Some(Rect::new(0, 0, 5, 2)));
}

#[test]
fn reduced_flashing_steadies_a_blinker_but_only_while_it_runs() {
    let swing = |reduced| {
        let mut app = Harness::with("... OOO");
        app.send(Look::Resize(64, 48));
        app.send(Setting::ReducedFlashing(reduced)).send(Play::Speed(Speed::per_second(20))).send(Play::Run);
        let reds: Vec<_> = (0..200).map(|_| colour(app.wait(0.01), 0, 1)[0]).skip(150).collect();
        let paused = colour(app.send(Play::Reset), 0, 1);
        assert_eq!(paused, app.theme().colors().live);
        reds.iter().max().unwrap() - reds.iter().min().unwrap()
    };
    assert!(swing(false) > 200);
    assert!(swing(true) < 40);
}

#[test]
fn a_click_among_hexagons_or_triangles_fills_the_shape_that_was_outlined() {
    for (rule, corners) in [("B2/S34H", 6), ("R1,C2,S1,B4,NL", 3), ("R1,C2,S1,B4,NL:T12,10", 3)] {
        for at in [(300.0, 200.0), (341.0, 233.0), (352.0, 281.0), (307.0, 251.0)] {
            let mut app = Harness::in_rule(rule, "");
            let outline = app.send(Setting::Grid(false)).send(Pointer::Move(at.0, at.1)).frame().hover;
            let sides: Vec<_> = outline.iter().zip(outline.iter().cycle().skip(1)).collect();
            let lengths: Vec<_> = sides.iter().map(|(a, b)| (a.0 - b.0).hypot(a.1 - b.1)).collect();
            assert!(lengths.len() == corners && lengths.iter().all(|length| (length - lengths[0]).abs() < 1e-6));

            let image = app.send(Pointer::Press(at.0, at.1)).send(Pointer::Release).frame().image;
            for (index, pixel) in image.pixels.iter().enumerate() {
                let (x, y) = ((index % 640) as f64 + 0.5, (index / 640) as f64 + 0.5);
                let inset = sides
                    .iter()
                    .map(|(a, b)| (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0))
                    .fold(f64::MAX, f64::min);
                let is_live = pixel[..3] == Theme::Dark.colors().live;
                assert!(inset.abs() < 0.01 || is_live == (inset > 0.0), "{rule} at {at:?}: {x}, {y}");
            }
        }
    }
}

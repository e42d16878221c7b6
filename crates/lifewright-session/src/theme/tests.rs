use lifewright_core::{Int, Pattern, Raster, Rule, Tiling, View};

use super::*;

fn squares(view: &View) -> projection::Projection {
    projection::Projection::new(view.clone(), Tiling::Square)
}

/// The painted pixels, each as the symbol that `legend` gives its colour.
fn painted(painter: &mut Painter, cells: &[(i64, i64, u8)], rule: &str, view: &View) -> Vec<String> {
    let colors = painter.theme().colors();
    let legend = [
        (colors.background, '.'),
        (colors.live, '#'),
        (colors.grid, '+'),
        (colors.major_grid, '*'),
        (colors.rim, 'R'),
        (colors.outside, ' '),
        (ant::COLOR, 'A'),
    ];
    let symbol = |color| legend.iter().find(|&&(other, _)| other == color).map_or('?', |&(_, symbol)| symbol);
    let raster = Raster::new(&Pattern::from_states(cells.iter().copied()), view);
    let pixels = painter.paint_as(&squares(view), &raster, &rule.parse().unwrap(), &Int::ZERO, symbol);
    pixels.chunks(view.width() as usize).map(String::from_iter).collect()
}

/// The colour of the cell (0, 0) after each of these frames, which say whether it is alive.
fn history(painter: &mut Painter, frames: &[(i32, bool)], view: &View) -> Vec<Rgb> {
    let (x, y) = view.pixel_of(0, 0);
    let paint = |&(generation, alive): &(i32, bool)| {
        let raster = Raster::new(&Pattern::from_states([(0, 0, alive.into())]), view);
        let pixels = painter.paint_as(&squares(view), &raster, &Rule::default(), &generation.into(), |color| color);
        pixels[y as usize * view.width() as usize + x as usize]
    };
    frames.iter().map(paint).collect()
}

#[test]
fn the_classroom_has_filled_and_hollow_squares() {
    let picture = painted(&mut Painter::new(Theme::Classroom), &[(0, 0, 1)], "Life", &View::new(12, 6, 6.0));
    #[rustfmt::skip]
    assert_eq!(picture, [
        "#####.+++++.",
        "#####.+...+.",
        "#####.+...+.",
        "#####.+...+.",
        "#####.+++++.",
        "............",
    ]);
}

#[test]
fn grid_lines_follow_the_cells_and_every_tenth_is_heavier() {
    let mut painter = Painter::new(Theme::Dark);
    painter.set_grid(true);
    let view = View::new(14, 3, 5.0).with_cell_at(-10, 1, 8.0, 1.0);
    #[rustfmt::skip]
    assert_eq!(painted(&mut painter, &[(-11, 1, 1)], "Life", &view), [
        "...+....*....+",
        "++++++++*+++++",
        "...+####*....+",
    ]);
}

#[test]
fn a_board_has_a_rim_and_a_tube_has_two_sides() {
    let (mut painter, view) = (Painter::new(Theme::Dark), View::new(7, 4, 1.0).with_cell_at(0, 0, 3.0, 2.0));
    let mut rim = |rule| painted(&mut painter, &[(1, 0, 1)], rule, &view);
    assert_eq!(rim("Life:P3,2"), [" RRRRR ", " R...R ", " R..#R ", " RRRRR "]);
    assert_eq!(rim("Life:T0,2"), ["RRRRRRR", ".......", "....#..", "RRRRRRR"]);
}

#[test]
fn the_ant_points_where_it_is_heading() {
    let (mut painter, view) = (Painter::new(Theme::Dark), View::new(14, 7, 7.0));
    #[rustfmt::skip]
    assert_eq!(painted(&mut painter, &[(0, 0, 2), (1, 0, 7)], "Langtons-Ant", &view), [
        "...A...A######",
        "...A...AAA####",
        "..AAA..AAAAA##",
        "..AAA..AAAAAAA",
        ".AAAAA.AAAAA##",
        ".AAAAA.AAA####",
        "AAAAAAAA######",
    ]);
}

#[test]
fn cells_age_and_trails_fade_only_as_generations_pass() {
    let (mut painter, view) = (Painter::new(Theme::Trails), View::new(4, 4, 1.0));
    let seen = history(&mut painter, &[(0, true), (0, true), (1, true), (2, false), (2, false), (3, false)], &view);
    let [newborn, paused, older, trail, paused_trail, fainter] = seen[..] else { panic!("six frames") };
    assert_eq!((newborn, paused, paused_trail), (TRAILS.live, newborn, trail));
    assert!(older != newborn && trail > fainter && fainter > TRAILS.background);

    let panned = view.with_cell_at(0, 0, 2.0, 1.0);
    assert_eq!(history(&mut painter, &[(3, false), (1, false)], &panned), [fainter, TRAILS.background]);
    assert_eq!(history(&mut painter, &[(1, true), (1, false)], &panned)[1], TRAILS.background);
}

#[test]
fn every_state_and_the_thinnest_density_show_in_every_theme() {
    for theme in Theme::ALL {
        let contrast = |color: Rgb| (0..3).map(|at| color[at].abs_diff(theme.colors().background[at])).max();
        assert!(contrast(theme.density_color(0.0)) >= Some(LEAST_CONTRAST), "{theme}");
        for rule in ["Life", "Star Wars", "/2/256", "WireWorld", "LifeHistory", "LifeSuper", "Langtons-Ant"] {
            let rule: Rule = rule.parse().unwrap();
            for state in (1..rule.states()).map(|state| state as u8) {
                assert!(contrast(theme.state_color(&rule, state)) >= Some(LEAST_CONTRAST), "{theme} {rule} {state}");
            }
        }
    }
}

#[test]
fn a_rule_file_chooses_its_colours() {
    let source = "@RULE Pink\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n2 255 100 200\n";
    assert_eq!(Theme::Dark.state_color(&Rule::from_source(source).unwrap(), 2), [255, 100, 200]);
}

#[test]
fn a_theme_is_stored_under_its_name() {
    for theme in Theme::ALL {
        assert_eq!(serde_json::to_value(theme).unwrap(), theme.name());
        assert_eq!(theme.name().to_uppercase().parse(), Ok(theme));
    }
}

#[test]
fn an_arrow_is_drawn_once_there_is_room_for_it() {
    let is_inked = |scale: u32, state| {
        let rows =
            painted(&mut Painter::new(Theme::Dark), &[(0, 0, state)], "JvN29", &View::new(scale, scale, scale.into()));
        rows.iter().map(|row| row.chars().map(|symbol| symbol != '.').collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    assert!(is_inked(4, 9).concat().iter().all(|&ink| ink));
    // The head of an arrow is broader than its shaft.
    let breadths = |state| [5, 20].map(|x| is_inked(32, state).iter().filter(|row| row[x]).count());
    let ([shaft, head], [other_tip, other_shaft]) = (breadths(9), breadths(11));
    assert!(0 < shaft && 2 * shaft < head && other_shaft == shaft && other_tip > shaft);
}

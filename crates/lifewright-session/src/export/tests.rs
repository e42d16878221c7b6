use std::io::{self, Cursor};
use std::time::Duration;

use lifewright_core::{Pattern, Rect, library};

use super::*;
use crate::Rgb;

type Picture = Vec<Rgb>;

fn gif() -> ExportOptions {
    ExportOptions { size: Size::Cell(5), ..ExportOptions::new(PictureFormat::Gif) }
}

fn export(document: &Document, options: &ExportOptions) -> Result<(Vec<u8>, Summary), ExportError> {
    let (mut export, mut bytes) = (Export::new(document, options)?, Vec::new());
    assert_eq!(export.work(&mut bytes, &Budget::unlimited())?, Progress::Done);
    Ok((bytes, export.summary().unwrap()))
}

fn of(name: &str, options: &ExportOptions) -> (Vec<u8>, Summary) {
    export(&library::find(name).unwrap(), options).unwrap()
}

/// The frames as a viewer shows them, and their delays.
fn frames(bytes: &[u8]) -> (Vec<Picture>, Vec<u16>) {
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    assert_eq!(decoder.repeat(), ::gif::Repeat::Infinite);
    let width = usize::from(decoder.width());
    let (mut screen, mut shown) = (vec![[0; 3]; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (at, pixel) in frame.buffer.chunks(4).enumerate() {
            let (x, y) = (at % usize::from(frame.width), at / usize::from(frame.width));
            screen[(usize::from(frame.top) + y) * width + usize::from(frame.left) + x].copy_from_slice(&pixel[..3]);
        }
        shown.push((screen.clone(), frame.delay));
    }
    shown.into_iter().unzip()
}

fn pixels(png: &[u8]) -> Picture {
    let mut decoder = ::png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(::png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

/// The frames that would follow a loop if it did not go back to its start.
fn next_loop(name: &str, options: &ExportOptions) -> Vec<Picture> {
    let (document, budget) = (library::find(name).unwrap(), Budget::unlimited());
    let mut planner = Planner::new(Universe::new(&document).unwrap(), options);
    let mut plan = std::iter::repeat_with(|| planner.step(&budget).unwrap()).flatten().next().unwrap();
    let warm_up = u64::from(warm_up_frames(options.theme)).next_multiple_of(plan.timing.frames);
    plan.timing.first = plan.timing.generation(warm_up + plan.timing.frames);
    let (mut renderer, mut bytes) = (Renderer::new(&document, plan, Vec::new(), options).unwrap(), Vec::new());
    while !renderer.is_done() {
        renderer.step(&mut bytes, &budget).unwrap();
    }
    frames(&bytes).0
}

#[test]
fn whatever_repeats_loops_in_its_period_without_a_jump() {
    let cases = [("pulsar", 3), ("glider", 4), ("weekender", 7), ("Gosper glider gun", 30), ("blinker puffer", 8)];
    for (name, period) in cases {
        for options in [gif(), ExportOptions { theme: Theme::Trails, ..gif() }] {
            let (bytes, summary) = of(name, &options);
            let animation = frames(&bytes).0;
            assert_eq!((animation.len(), summary.loops), (period, true), "{name}");
            assert!(
                animation == next_loop(name, &options) && animation[0] != animation[1],
                "{name} in {}",
                options.theme
            );
        }
    }
}

#[test]
fn a_gun_is_framed_with_room_for_its_stream() {
    let (bytes, summary) = of("Gosper glider gun", &gif());
    let lower_third = summary.width as usize * (summary.height as usize * 2 / 3);
    let stream = |picture: &Picture| picture[lower_third..].contains(&Theme::Dark.colors().live);
    assert!(summary.height >= 30 * 5 && frames(&bytes).0.iter().all(stream), "{summary:?}");
}

#[test]
fn a_long_period_is_sought_for_longer() {
    let torus = library::find("glider").unwrap().with_rule("B3/S23:T23,21".parse().unwrap());
    let summary = export(&torus, &ExportOptions { size: Size::Cell(1), ..gif() }).unwrap().1;
    assert_eq!((summary.frames, summary.loops), (4 * 23 * 21 / 7, true));
}

#[test]
fn a_loop_that_skips_generations_still_closes() {
    for (every, count) in [(5, 3), (4, 15), (30, 1)] {
        assert_eq!(of("pentadecathlon", &ExportOptions { every: Some(every.into()), ..gif() }).1.frames, count);
    }
}

#[test]
fn a_frame_is_steady_and_holds_every_cell_unless_it_follows() {
    let options = ExportOptions { frames: Some(41), ..gif() };
    let (steady, followed) = (of("glider", &options), of("glider", &ExportOptions { follow: true, ..options }));
    assert_eq!((steady.1.width, steady.1.height), ((13 + 4) * 5, (13 + 4) * 5));
    assert!(followed.1.width <= (5 + 4) * 5);
    for picture in [steady, followed].iter().flat_map(|(bytes, _)| frames(bytes).0) {
        assert_eq!(picture.iter().filter(|&&pixel| pixel == Theme::Dark.colors().live).count(), 5 * 4 * 4);
    }
}

#[test]
fn a_pattern_that_dies_is_shown_to_its_end() {
    let (bytes, summary) = of("diehard", &gif());
    assert_eq!((summary.last_generation, summary.loops), (149.into(), false));
    assert!(!frames(&bytes).0[130].contains(&Theme::Dark.colors().live));
}

#[test]
fn a_frame_is_the_same_as_the_still_of_its_generation() {
    let region = Some(Rect::new(-10, -10, 20, 20));
    let animation = ExportOptions { theme: Theme::Trails, region, generations: 30.into(), frames: Some(6), ..gif() };
    let still = ExportOptions { format: PictureFormat::Png, generations: 35.into(), ..animation.clone() };
    assert!(frames(&of("R-pentomino", &animation).0).0[5] == pixels(&of("R-pentomino", &still).0));
}

#[test]
fn delays_add_up_to_the_rate() {
    let options = ExportOptions { frames: Some(6), fps: Some(30.0), ..gif() };
    assert_eq!(frames(&of("blinker", &options).0).1, [3, 4, 3, 3, 4, 3]);
}

#[test]
fn with_no_options_any_pattern_is_fit_for_a_slide() {
    let far: Int = "10^40".parse().unwrap();
    let cell = Pattern::from_cells([(0, 0)]);
    let patterns =
        [Pattern::empty(), Pattern::filled(&Rect::new(0, 0, 1, &far), 1), &cell | &cell.translate(&far, &far), cell];
    for pattern in patterns {
        let (bytes, summary) =
            export(&Document::default().with_pattern(pattern.clone()), &ExportOptions::new(PictureFormat::Png))
                .unwrap();
        assert!((480..=2720).contains(&summary.width) && (320..=1530).contains(&summary.height), "{summary:?}");
        let colors = Theme::Dark.colors();
        assert_eq!(pixels(&bytes).contains(&colors.live), !pattern.is_empty(), "{pattern:?}");
    }
}

#[test]
fn a_huge_pattern_is_shaded_by_density() {
    let [thin, thick] = [0.05, 0.6].map(|density| Pattern::random(512, 512, density, 1).unwrap());
    let document = Document::default().with_pattern(&thin | &thick.translate(512, 0));
    let options =
        ExportOptions { size: Size::Pixels { width: 40, height: 20 }, ..ExportOptions::new(PictureFormat::Png) };
    let row = &pixels(&export(&document, &options).unwrap().0)[40 * 10..];
    assert!(row[0] < row[10] && row[10] < row[30], "{:?}", &row[..40]);
}

#[test]
fn slices_give_the_same_file_and_stream_it() {
    let options = ExportOptions { generations: 100.into(), ..gif() };
    let mut export = Export::new(&library::find("Gosper glider gun").unwrap(), &options).unwrap();
    let (mut bytes, mut lengths) = (Vec::new(), Vec::new());
    while export.work(&mut bytes, &Budget::unlimited().with_time(Duration::ZERO)).unwrap() == Progress::Paused {
        lengths.push(bytes.len());
    }
    lengths.dedup();
    assert_eq!(lengths.len(), 30);
    assert!(bytes == of("Gosper glider gun", &options).0);
}

#[test]
fn the_impossible_is_refused() {
    let cases = [
        (ExportOptions { size: Size::Pixels { width: 100_000, height: 9 }, ..gif() }, "100,000 × 9 pixels"),
        (ExportOptions { size: Size::Pixels { width: 16_000, height: 16_000 }, ..gif() }, "67 megapixels"),
        (ExportOptions { size: Size::Pixels { width: 0, height: 9 }, ..gif() }, "0 × 9"),
        (ExportOptions { size: Size::Cell(0), ..gif() }, "a cell may be"),
        (ExportOptions { size: Size::Cell(1000), frames: Some(100_000), ..gif() }, "cannot be made"),
        (ExportOptions { region: Some(Rect::new(0, 0, u64::MAX, 1)), ..gif() }, "cannot be made"),
        (ExportOptions { frames: Some(u64::MAX), ..gif() }, "100,000 frames"),
        (ExportOptions { every: Some(Int::ZERO), ..gif() }, "one generation apart"),
        (ExportOptions { fps: Some(f64::NAN), ..gif() }, "frames a second"),
    ];
    for (options, cause) in cases {
        let message = export(&library::find("glider").unwrap(), &options).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_full_disk_is_an_error_in_every_format() {
    for format in PictureFormat::ALL {
        let options = ExportOptions { format, ..gif() };
        let mut disk = vec![0; of("toad", &options).0.len() - 1];
        let result = Export::new(&library::find("toad").unwrap(), &options)
            .unwrap()
            .work(&mut &mut disk[..], &Budget::unlimited());
        assert!(
            matches!(result, Err(ExportError::Io(error)) if error.kind() == io::ErrorKind::WriteZero),
            "{format:?}"
        );
    }
}

#[test]
fn an_svg_has_the_cells_as_shapes_and_its_text_escaped() {
    let blinker = library::find("blinker").unwrap().with_name("</title><script>&\u{1b}").with_comments(["]]> <b>"]);
    let options = ExportOptions { format: PictureFormat::Svg, grid: false, ..gif() };
    let svg = String::from_utf8(export(&blinker, &options).unwrap().0).unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp; </title>\n<desc>]]&gt; &lt;b&gt;\n"), "{svg}");
    assert!(svg.contains(r##"<path fill="#e8f0fa" d="M10 10h15v5H10z"/>"##), "{svg}");
}

#[test]
fn an_svg_has_hexagons_and_icons_as_shapes() {
    let svg = |rle: &str| {
        let options = ExportOptions { grid: false, ..ExportOptions::new(PictureFormat::Svg) };
        String::from_utf8(export(&Document::parse(rle).unwrap(), &options).unwrap().0).unwrap()
    };
    let hexagons = svg("x = 2, y = 1, rule = B2/S34H\n2o!");
    let path = hexagons.split(" d=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!((path.matches('M').count(), path.matches(',').count()), (2, 12));
    let arrows = svg("x = 3, y = 1, rule = JvN29\nIIM!");
    assert_eq!(["<defs>", "href=\"#state9\"", "href=\"#state13\""].map(|part| arrows.matches(part).count()), [2, 2, 1]);
}

#[test]
fn words_go_below_the_cells_and_leave_them_as_they_are() {
    let plain = ExportOptions { size: Size::Cell(20), ..ExportOptions::new(PictureFormat::Png) };
    let cells = pixels(&of("pulsar", &plain).0);
    let below = |caption: &str| {
        let (bytes, summary) = of("pulsar", &ExportOptions { caption: Some(caption.into()), ..plain.clone() });
        let all = pixels(&bytes);
        assert!(all.starts_with(&cells) && all.len() as u32 == summary.width * summary.height);
        (
            all.len() - cells.len(),
            all[cells.len()..].iter().filter(|&&pixel| pixel != Theme::Dark.colors().background).count(),
        )
    };
    let [(line, ink), (same, more_ink), (lines, _)] = ["Ω", "Пульсар", &"A long caption wraps. ".repeat(5)].map(below);
    assert!(line == same && 0 < ink && ink < more_ink && lines > 2 * line);
    let refusal = |options| export(&library::find("pulsar").unwrap(), &options).unwrap_err();
    assert!(matches!(
        refusal(ExportOptions { caption: Some("滑".into()), ..plain.clone() }),
        ExportError::Letter('滑')
    ));
    assert!(matches!(refusal(ExportOptions { shows_graph: true, ..plain }), ExportError::NothingToGraph));
}

#[test]
fn a_graph_has_the_population_of_each_generation_and_a_caption_stays_text() {
    let options = ExportOptions {
        generations: 130.into(),
        shows_graph: true,
        shows_generation: true,
        caption: Some("<b>&".into()),
        ..ExportOptions::new(PictureFormat::Svg)
    };
    let svg = String::from_utf8(of("diehard", &options).0).unwrap();
    assert!(
        [">&lt;b&gt;&amp;<", ">Generation 130<", ">Population 0<", ">40<"].iter().all(|text| svg.contains(text)),
        "{svg}"
    );
    let points = svg.rsplit_once("points=\"").unwrap().1.split('"').next().unwrap().split(' ');
    let heights: Vec<f64> = points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect();
    let top = heights.iter().copied().fold(f64::MAX, f64::min);
    assert_eq!((heights.len(), ((heights[130] - heights[0]) / (heights[130] - top) * 40.0).round()), (131, 7.0));
}

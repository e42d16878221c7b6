//! What is saved loads back the same.

use lifewright_core::{Document, Format, Int, Pattern, ReadOptions, Rect, Rule, WriteOptions};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{read, read_with};

const WHOLE_DOCUMENT: [Format; 5] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life105, Format::Life106];

/// Text that a reader would act on if it were not in a comment.
const TRAPS: &[&str] = &[
    "x = 3, y = 3, rule = B2/S",
    "3o!",
    "#CXRLE Pos=1,1",
    "XRLE Gen=5",
    "Rule: B2/S",
    "Name: other",
    " Position: 1,1",
    "@RULE Life",
    "<br>",
    "\\n",
    "=3D",
    "&amp;",
    "[code]",
    "```",
    "f(\"x\") = [",
    "> ",
    "[M2]",
    "#Life 1.06",
    "<html>",
    "OO",
    "x,y",
    "1 2",
    "\u{A0}x",
    "滑翔机",
    " ",
];

fn rules() -> impl Strategy<Value = Rule> {
    let names =
        ["B3/S23", "B36/S23", "B2-a/S12", "B0/S8", "345/2/4", "/2/256", "WireWorld", "R5,C0,M1,S34..58,B34..45,NM"];
    let worlds = ["", "", ":T400,300", ":P401,301"];
    (prop::sample::select(names.to_vec()), prop::sample::select(worlds.to_vec()))
        .prop_map(|(name, world)| format!("{name}{world}").parse().unwrap())
}

/// Rectangles of one state each, so that there are long runs, across the borders of blocks too.
fn patterns(states: u16) -> impl Strategy<Value = Pattern> {
    let sides = || prop_oneof![4 => 1..3, 1 => 1..130];
    prop::collection::vec((-70..70, -70..20, sides(), sides(), 0..states), 0..25).prop_map(|rects| {
        rects.into_iter().fold(Pattern::empty(), |pattern, (x, y, width, height, state)| {
            let rect = Rect::new(x, y, width, height);
            &pattern.erase(&rect) | &Pattern::filled(&rect, state as u8)
        })
    })
}

fn lines(extra: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select([TRAPS, extra].concat()), 0..4)
        .prop_map(|parts| parts.concat().trim_end().into())
}

fn documents() -> impl Strategy<Value = Document> {
    let notes = (lines(&[]), lines(&[]), prop::collection::vec(lines(&[]), 0..4));
    let cells = rules().prop_flat_map(|rule| (patterns(rule.states()), Just(rule)));
    (cells, prop::option::of(0..200u32), notes).prop_map(|((pattern, rule), bits, (name, author, comments))| {
        Document::new(pattern, rule)
            .with_generation(bits.map_or(Int::ZERO, |bits| Int::from(3) << bits))
            .with_name(name.trim())
            .with_author(author.trim())
            .with_comments(comments)
    })
}

fn saved(document: &Document, format: Format, gzip: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write_with(&mut bytes, &WriteOptions::new(format).with_gzip(gzip)).unwrap();
    bytes
}

fn fitting(document: &Document) -> &'static [Format] {
    &WHOLE_DOCUMENT[..if document.pattern().highest_state() > 1 { 2 } else { 5 }]
}

fn cornered(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or(Pattern::empty(), |bounds| pattern.translate(-bounds.x(), -bounds.y()))
}

proptest! {
    #![proptest_config(Config { cases: 120, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, max_shrink_iters: 300, ..Config::default() })]

    #[test]
    fn the_whole_document_comes_back(document in documents(), gzip in prop::bool::weighted(0.1)) {
        for &format in fitting(&document) {
            let loaded = read(saved(&document, format, gzip)).unwrap();
            prop_assert_eq!((loaded.document(), loaded.format(), loaded.warnings()), (&document, format, &[][..]));
        }
    }

    #[test]
    fn tables_bring_the_cells_back(document in documents()) {
        // A table spells out every cell, so a part is enough.
        let document = document.clone().with_pattern(document.pattern().crop(&Rect::new(-20, -20, 40, 20)));
        let endless = ReadOptions::default().with_rule(document.rule().with_topology(Default::default()).unwrap());
        let cells = |format| read_with(saved(&document, format, false), &endless).unwrap().document().pattern().clone();
        prop_assert_eq!(&cells(Format::Csv), document.pattern());
        let grid = document.rule().topology().rect().filter(|grid| grid.width() * grid.height() <= 1 << 28);
        let in_grid = grid.map(|grid| document.pattern().translate(-grid.x(), -grid.y()));
        prop_assert_eq!(cells(Format::Matrix), in_grid.unwrap_or_else(|| cornered(document.pattern())));
    }

    #[test]
    fn any_position_comes_back(pattern in patterns(2), bits in 0..300u32, gap in 0..58u32) {
        let pair = &pattern | &pattern.translate(Int::from(1) << gap, Int::from(-1) << gap);
        let document = Document::new(pair.translate(Int::from(-7) << bits, Int::from(5) << bits), Rule::default());
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&read(saved(&document, format, false)).unwrap().into_document(), &document);
        }
    }

    #[test]
    fn a_line_break_in_a_note_changes_nothing_else(
        document in documents(),
        note in lines(&["\n", "\r", "\r\n", "\u{2028}", "\u{85}", "\0", "\x1A", "\no!\n", "\n\nOOO\n"]),
    ) {
        let noted = document.clone().with_name(&note).with_author(&note).with_comments([&note]);
        for &format in fitting(&document) {
            let loaded = read(saved(&noted, format, false)).unwrap().into_document();
            let essence = |document: &Document| (document.pattern().clone(), document.rule().clone(), document.generation());
            prop_assert_eq!(essence(&loaded), essence(&document));
        }
    }
}

/// Larger than the readers' buffer, so that runs, nodes and line ends are split between its pieces.
#[test]
fn a_large_soup_comes_back() {
    let document = Document::new(Pattern::random(1500, 1200, 0.5, 7).unwrap(), Rule::default());
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let text = document.to_text(format).unwrap();
        assert_eq!(Document::parse(&text).unwrap(), document);
        assert_eq!(Document::parse(&text.replace('\n', "\r\n")).unwrap(), document);
    }
    let text = document.to_text(Format::Rle).unwrap();
    let (header, body) = text.split_once("S23\n").unwrap();
    assert_eq!(Document::parse(&format!("{header}S23\n{}", body.replace('\n', ""))).unwrap(), document);
}

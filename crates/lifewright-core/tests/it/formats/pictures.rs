//! Pictures made of characters.

use lifewright_core::{Document, Warning};

use super::{GLIDER, check_all, picture, read};

#[test]
fn any_pair_of_symbols() {
    let pairs = [
        (".", "O"),
        (".", "o"),
        (".", "*"),
        (".", "#"),
        (".", "0"),
        ("0", "1"),
        ("-", "X"),
        ("_", "@"),
        (" ", "x"),
        (" ", "#"),
        ("□", "■"),
        ("⬜", "⬛"),
        (". ", "O "),
        ("·", "█"),
        ("o", "*"),
        ("  ", "O "),
        ("  ", "██"),
    ];
    for title in ["", "!Name: Glider\n", "# A glider\n", "A glider:\n\n", "Glider\n------\n"] {
        let draw = |(dead, alive): (&str, &str)| {
            let symbols = GLIDER.chars().map(|symbol| {
                if symbol == 'O' {
                    alive
                } else if symbol == '.' {
                    dead
                } else {
                    "\n"
                }
            });
            format!("{title}{}", symbols.collect::<String>())
        };
        let is_underlined = |(dead, _): &(&str, &str)| *dead == "-" && title.contains("--");
        check_all(pairs.into_iter().filter(|pair| !is_underlined(pair)).map(draw), &picture(GLIDER), "B3/S23");
    }
}

#[test]
fn rows_may_be_short_or_blank() {
    check_all(["!\n\nO\n\n.O", "!\n.\nO\n.\n.O\n\n", "..\nO.\n..\n.O"], &picture(".. O. .. .O"), "B3/S23");
}

#[test]
fn blank_lines_between_full_rows_are_not_rows() {
    check_all([".O.\n\n..O\n\nOOO\n"], &picture(GLIDER), "B3/S23");
    check_all(["OOO\n\nO.O\n\nOOO\n"], &picture("OOO ... O.O ... OOO"), "B3/S23");
}

#[test]
fn uneven_indentation_and_frames() {
    check_all(
        [".O.\n    ..O\n    OOO", ".O. ..O OOO", "+---+\n|.O.|\n|..O|\n|OOO|\n+---+", "\".O.\",\n\"..O\",\n\"OOO\""],
        &picture(GLIDER),
        "B3/S23",
    );
}

#[test]
fn dblife_has_counts() {
    check_all(["! dblife\n.O\n2.O\n3O\n"], &picture(GLIDER), "B3/S23");
    check_all(["!\n10.2O\n"], &picture("..........OO"), "B3/S23");
}

#[test]
fn life_105_has_blocks() {
    let text = "#Life 1.05\n#D Name: Two\n#N\n#P -1 -1\n**\n\n**\n#P 3 0\n.\n*\n";
    assert_eq!(Document::parse(text).unwrap().name(), Some("Two"));
    check_all([text, "#P -1 -1\n**\n**\n#P 3 1\n*"], &picture("OO... OO... ....O").translate(-1, -1), "B3/S23");
}

#[test]
fn life_106_takes_any_spacing_and_signs() {
    check_all(["#Life 1.06\n  -1   +2\n0,2\n1\t2\n"], &picture("OOO").translate(-1, 2), "B3/S23");
}

#[test]
fn a_second_picture_is_another_pattern() {
    for text in ["Glider\n.O.\n..O\nOOO\nBlock\nOO\nOO", "!Name: Glider\n.O.\n..O\nOOO\n!Name: Block\nOO\nOO"] {
        let loaded = read(text).unwrap();
        assert_eq!(
            (loaded.document().pattern(), loaded.warnings()),
            (&picture(GLIDER), &[Warning::SeveralPatterns(2)][..])
        );
    }
}

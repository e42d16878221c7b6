//! RLE in all its spellings, and texts that hold several patterns.

use lifewright_core::{Document, Format, ReadErrorKind, ReadOptions, Warning};

use super::{GLIDER, check_all, check_none_is_read, check_refused, picture, read, read_with};

const RULE_FILE: &str = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";

#[test]
fn every_spelling_of_the_header() {
    let headers = [
        "x=3,y=3,rule=b36/s23",
        "X = 3, Y = 3, RULE = B36/S23",
        "x\t=\t3\ty\t=\t3\trule\t=\tB36/S23",
        "x = 3; y = 3; rule = B36/S23;",
        "x: 3, y: 3, rule: HighLife",
        "y = 3, x = 3, rule = \"B36 / S23\"",
        "rule = B36/S23, x = 3, y = 3",
        "x = 3, y = 3,\nrule = B36/S23",
        "x = 3, y = 3, rule = B36/S23, h = -1, v = -1",
        "x = 3, y = 3, rule = B36/S23 # HighLife",
        "x = 3, y = 3, rule = B36/S23 HighLife",
        "#r 23/36\nx = 3, y = 3",
        "#R B36/S23\nx = 3, y = 3",
        "#r 23/3\nx = 3, y = 3, rule = B36/S23",
        "#Life 1.05\nx = 3, y = 3, rule = B36/S23",
        "x = 3, y = 3\n\n#r23/36",
        "B36/S23",
        "Rule: HighLife",
        "# rule = HighLife",
    ];
    check_all(headers.map(|header| format!("{header}\nbo$2bo$3o!")), &picture(GLIDER), "B36/S23");
}

#[test]
fn every_spelling_of_the_body() {
    let bodies = [
        "BO$2BO$3O!",
        ".A$2.A$3A!",
        "bx$2by$3z!",
        "b o $ 2b o $ 3 o !",
        "bob$2bo$ooo$!",
        "1b1o1$2b1o1$3o!",
        "bo$2\nbo$3\n\no\n!",
        "bo$\n#C between the rows\n2bo$3o!",
        "bo$2bo$3o",
        "bo$2bo$3o\n```\nThanks",
        "bo$2bo$3o!!",
        "bo$2bo$3o! Its nose is like 2o$2o! but moves.\nboo!",
    ];
    check_all(bodies.map(|body| format!("x = 3, y = 3, rule = B36/S23\n{body}")), &picture(GLIDER), "B36/S23");
}

#[test]
fn runs_without_a_header() {
    let texts = ["bo$2bo$3o!", "My glider\nbo$2bo$3o", "#N Glider\nbo$\n2bo$\nooo!", "BO$2BO$3O!"];
    check_all(texts, &picture(GLIDER), "B3/S23");
    let pasting = ReadOptions::default().with_default_rule("/2/3".parse().unwrap());
    assert_eq!(*read_with("2B$A.A!", &pasting).unwrap().document().pattern(), picture("22. 1.1"));
    check_none_is_read(["bo\n$2bo$3o!", "b?o$2bo$\n3o!", "12bo3b?o4b2o\nbo$2bo$3o!", "bo$2bo$3o\nbob sent me this"]);
}

#[test]
fn a_word_in_the_letters_of_rle_is_not_a_pattern_unless_rle_is_asked_for() {
    check_refused(ReadErrorKind::NotAPattern, ["boo!", "bob!", "oo!", "OOO!", "yo yo!"].map(|word| (word, "no RLE")));
    let as_rle = ReadOptions::default().with_format(Format::Rle);
    assert_eq!(*read_with("boo!", &as_rle).unwrap().document().pattern(), picture(".OO"));
}

#[test]
fn a_missing_end_mark_is_reported() {
    assert_eq!(read("x = 3, y = 1\n3o").unwrap().warnings(), [Warning::NoEndMark]);
}

#[test]
fn high_states_have_two_letters() {
    let document = Document::parse("x = 4, y = 1, rule = /2/256\nXp\nAyOx!").unwrap();
    assert_eq!(document.pattern().cells().map(|cell| cell.state).collect::<Vec<_>>(), [24, 25, 255, 1]);
}

#[test]
fn comments_above_and_below_are_kept() {
    let text = "A title\n#N Dot\n#O Ann\n#C  a <br> &amp; more\n#CXRLE Pos = -4, 7 Gen = 12\nx = 1, y = 1\no! the end";
    let document = Document::parse(text).unwrap();
    assert_eq!((document.name(), document.author(), document.generation()), (Some("Dot"), Some("Ann"), 12.into()));
    assert_eq!(document.comments(), ["A title", " a <br> &amp; more", "the end"]);
    assert_eq!(*document.pattern(), picture("O").translate(-4, 7));
}

#[test]
fn several_patterns_in_one_text_need_a_choice() {
    let texts = [
        "Two finds.\n[code]x = 3, y = 3\nbo$2bo$3o![/code]\nAnd:\n[code]x = 2, y = 2\n2o$2o![/code]",
        "x = 3, y = 3\nbo$2bo$3o!\nx = 2, y = 2\n2o$2o!",
        "x = 3, y = 3\nbo$2bo$3o!\n2o$2o!",
        "bo$2bo$3o!\n\n2o$2o!",
        "bo$2bo$3o! 2o$2o!",
        "A glider:\n.O.\n..O\nOOO\nA block:\nOO\nOO",
        "! A glider\n.O.\n..O\nOOO\n! A block\nOO\nOO",
    ];
    for text in texts {
        assert_eq!(read(text).unwrap_err().entries(), ["1", "2"], "{text}");
        let entry = |name| read_with(text, &ReadOptions::default().with_entry(name)).unwrap().into_document();
        assert_eq!([entry("1").pattern(), entry("2").pattern()], [&picture(GLIDER), &picture("OO OO")], "{text}");
    }
    let named = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n#N Block\n#C It stays.\nx = 2, y = 2\n2o$2o!";
    assert_eq!(read(named).unwrap_err().entries(), ["Glider", "Block"]);
}

#[test]
fn a_pattern_that_the_closing_comments_quote_is_not_the_files_own() {
    let loaded = read("x = 3, y = 3\nbo$2bo$3o!\n#C At a wall it becomes:\nx = 2, y = 2\n2o$2o!").unwrap();
    assert_eq!(
        (loaded.document().pattern(), loaded.warnings()),
        (&picture(GLIDER), &[Warning::SeveralPatterns(2)][..])
    );
}

#[test]
fn a_rule_file_may_follow_or_precede_its_pattern() {
    let cells = "x = 2, y = 1, rule = Fading\nAB!\n";
    let quoted: String = format!("{cells}{RULE_FILE}").lines().map(|line| format!("> {line}\n")).collect();
    let fenced = format!("```\n{RULE_FILE}```\nAnd here is a pattern:\n```\n{cells}```");
    let with_sample = format!("{cells}{}", RULE_FILE.replace("@TABLE", "Try:\nx = 1, y = 1\nA!\n@TABLE"));
    let texts = [format!("{cells}{RULE_FILE}"), format!("{RULE_FILE}{cells}"), quoted, fenced, with_sample];
    check_all(texts, &picture("12"), "Fading");
}

#[test]
fn history_and_super_convert_to_their_plain_rule_and_back() {
    let read = |rule: &str, body: &str, wanted: &str| {
        let options = lifewright_core::ReadOptions::default().with_rule_name(wanted);
        let loaded = Document::read(format!("x = 0, y = 0, rule = {rule}\n{body}!").as_bytes(), &options).unwrap();
        let states: Vec<_> = (0..body.len()).map(|x| loaded.document().pattern().get(x, 0)).collect();
        (states, loaded.warnings().iter().map(ToString::to_string).collect::<String>())
    };
    assert_eq!(read("LifeHistory", "ABCDE", "Life"), (vec![1, 0, 1, 0, 1], String::new()));
    assert_eq!(read("B36/S23Super", "GHIJMN", "HighLife").0, [1, 0, 1, 0, 1, 0]);
    assert_eq!(read("LifeSuper", "CFGHIJMN", "LifeHistory").0, [3, 6, 3, 4, 1, 2, 1, 0]);
    assert_eq!(read("Life", "obo", "LifeSuper").0, [1, 0, 1]);
    assert!(read("LifeHistory", "AFF", "Life").1.contains("no boundary cells, and without its 2"));
}

#[test]
fn caviewer_gives_its_weights_above_the_header() {
    let document =
        Document::parse("#R 0 -1 0 \n#R 1 0 17\n#R 0 2 0\n#C hi\nx = 1, y = 1, rule = R1,C2,S2,B3,N@:T9,9\no!")
            .unwrap();
    assert_eq!(document.rule().to_string(), "R1,C2,S2,B3,NW008100010011000200:T9,9");
}

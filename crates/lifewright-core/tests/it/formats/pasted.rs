//! Text as it arrives from mail, forums, editors and other programs.

use lifewright_core::{Document, Format, ReadOptions, Warning};

use super::{GLIDER, check_all, gzip, picture, read, read_with};

const RLE: &str = "#N Glider\n#C It moves.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n";

/// A glider in HighLife at (0, 0), in each format that can say so.
const TEXTS: &[&str] = &[
    RLE,
    "!Name: Glider\n!Rule: B36/S23\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#R 23/36\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n#R 23/36\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (test)\n#R B36/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L .A$..A$\n#L 3A\n",
    "#GLF 1.0\n#R 23/36\nx = 0, y = 0, width = 3, height = 3\nbo$2bo$3o!\n",
    "rule = B36/S23\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "rule = B36/S23\n0,1,0\n0,0,1\n1,1,1\n",
];

fn check_gliders<T: AsRef<[u8]>>(inputs: impl IntoIterator<Item = T>) {
    check_all(inputs, &picture(GLIDER), "B36/S23");
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn any_line_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", " \n", "\t\n", "\u{2028}", "<br>", "<br />\n", "\\n"] {
        check_gliders(TEXTS.iter().map(|text| text.replace('\n', end)));
    }
    check_gliders(TEXTS.iter().map(|text| text.trim_end()));
}

#[test]
fn any_encoding_with_or_without_a_mark() {
    for mark in ["", "\u{FEFF}"] {
        let texts = || TEXTS.iter().map(|text| format!("{mark}{}", text.replace('\n', "\r\n")));
        check_gliders(texts());
        check_gliders(texts().map(|text| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()));
        check_gliders(texts().map(|text| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()));
        check_gliders(texts().map(|text| text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>()));
    }
}

#[test]
fn names_keep_their_letters_in_any_encoding() {
    let utf16: Vec<_> = "#N 滑翔机 🚀\nx = 1, y = 1\no!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16).unwrap().document().name(), Some("滑翔机 🚀"));
    assert_eq!(read(b"#N Ren\xE9\x92s\nx = 1, y = 1\no!").unwrap().document().name(), Some("René’s"));
}

#[test]
fn indentation_and_mail_quoting() {
    for margin in [
        "    ",
        "\t",
        "> ",
        ">",
        ">> ",
        "> > ",
        "&gt; ",
        "\u{A0}\u{A0}",
        "\u{200B}",
        "&nbsp;&nbsp;",
        "| ",
        "// ",
        "\x1B[1;32m",
    ] {
        check_gliders(TEXTS.iter().map(|text| each_line(text, |line| format!("{margin}{line}"))));
    }
}

#[test]
fn fences_tags_and_the_prose_around_them() {
    let wrappings = [
        ("```\n", "```\n"),
        ("```text\n", "```"),
        ("~~~\n", "~~~\n"),
        ("[code]", "[/code]"),
        ("[quote=\"Ann\"][CODE]\n", "[/CODE][/quote]\n"),
        ("<pre><code class=\"rle\">", "</code></pre>"),
        ("Code: Select all\n", ""),
        ("ï»¿", ""),
        ("glider = \"\"\"", "\"\"\""),
        ("const glider = `", "`;"),
        ("{{{\n", "}}}\n"),
        ("--- 8< cut here ---\n", "--- 8< cut here ---\n"),
        ("```\n", "```\n2. Press Enter\n\n* one more\n\n5 cells\n"),
        ("\n\n", "\n\n\x1A"),
        ("On 3 May 2021, Ann <ann@example.org> wrote:\n\n", "\nFound in 2 hours of soup; boo!\n-- \nBob\n"),
    ];
    for (before, after) in wrappings {
        check_gliders(TEXTS.iter().map(|text| format!("{before}{text}{after}")));
    }
}

#[test]
fn look_alike_and_invisible_characters() {
    check_gliders(TEXTS.iter().map(|text| text.replace(' ', "\u{A0}")));
    check_gliders([
        RLE.replace("2bo", "2\u{200B}b\u{AD}o"),
        RLE.replace(" = ", "&nbsp;=&#160;").replace('$', "&#36;"),
        RLE.replace(" = ", "＝").replace(", ", "，").replace('!', "！"),
        RLE.replace('$', "\\$"),
        RLE.replace("2bo", "2<wbr>bo"),
    ]);
    check_all(["!\nO…O"], &picture("O...O"), "B3/S23");
    check_all(["x,y\n−1,0"], &picture("O").translate(-1, 0), "B3/S23");
}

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
        "x = 3, y = 3, B36/S23",
        "x = 3, y = 3,\nrule = B36/S23",
        "x = 3, y = 3, rule =\nB36/S23",
        "x = 3, y = 3, rule = B36/S23, h = -1, v = -1",
        "x = 3, y = 3, rule = B36/S23 # HighLife",
        "x = 3, y = 3, rule = B36/S23 (HighLife)",
        "x = 1,000, y = 1,000, rule = B36/S23",
        "#r 23/36\nx = 3, y = 3",
        "#R B36/S23\nx = 3, y = 3",
        "#r 23/3\nx = 3, y = 3, rule = B36/S23",
        "#Life 1.05\nx = 3, y = 3, rule = B36/S23",
        "x = 3,\ny = 3, rule\n= B36/S23",
        "x = 3, y = 3\n\n#r23/36",
        "x = 3, y = 3, z = 1, r = B3,6-S2,3.",
        " = 3, y = 3, rule = B36/S23 // cut",
        "#N Glider x = 3, y = 3, rule = B36/S23",
        "B36/S23",
        "Rule: HighLife",
    ];
    check_gliders(headers.map(|header| format!("{header}\nbo$2bo$3o!")));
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
        "bo$2bo$3o\nbob sent me this one",
        "bo$2bo$3o\n\nBob",
        "bo$2bo$3o\n```\nboo",
        "bo$ # the nose\n2bo$3o!",
        "bo$2bo$3o!!",
        "bo$2bo$3o! 2o$2o!\n4o$4o!",
    ];
    check_gliders(bodies.map(|body| format!("x = 3, y = 3, rule = B36/S23\n{body}")));
}

#[test]
fn text_that_has_lost_its_line_ends() {
    check_gliders([
        "x = 3, y = 3, rule = B36/S23 bo$2bo$ 3o!",
        "x = 3, y = 3, rule = B36 / S23 bo$2bo$3o! Nice, no?",
        "#N Glider #C It moves. x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "Look at this: `x = 3, y = 3, rule = B36/S23 bo$2bo$3o!`",
        "Try x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        r#"{"rle": "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"}"#,
        "x =3D 3, y =3D 3, rule =3D B36/S23\nbo$2b=\no$3o!",
        "x%20%3D%203%2C%20y%20%3D%203%2C%20rule%20%3D%20B36%2FS23%0Abo%242bo%243o!",
        "<div>x = 3, y = 3, rule = B36/S23</div><div>bo$2bo$3o!</div>",
    ]);
}

#[test]
fn rle_from_source_code_listings_and_spreadsheets() {
    check_gliders([
        each_line(RLE, |line| format!("// {line}")),
        each_line(RLE, |line| format!(" * {line}")),
        each_line(RLE, |line| format!("# {line}")),
        each_line(RLE, |line| format!("[12:07] Ann: {line}")),
        RLE.lines().zip(7..).map(|(line, number)| format!("{number:6}\t{line}\n")).collect(),
        each_line(RLE, |line| format!("\"{line}\\n\" +")),
        each_line(RLE, |line| format!("\"{line}\",,")),
    ]);
}

#[test]
fn runs_without_a_header() {
    check_all(
        ["bo$2bo$3o!", "My glider\nbo$2bo$3o", "#N Glider\nbo$\n2bo$\nooo!", "bo\n$2bo$3o!", "BO$2BO$3O!"],
        &picture(GLIDER),
        "B3/S23",
    );
    let pasting = ReadOptions::default().with_default_rule("/2/3".parse().unwrap());
    assert_eq!(*read_with("2B$A.A!", &pasting).unwrap().document().pattern(), picture("22. 1.1"));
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
fn of_several_patterns_in_a_post_the_first_is_read_and_the_others_can_be_chosen() {
    let post = "Two finds.\n[code]#N Glider\nx = 3, y = 3\nbo$2bo$3o![/code]\nAnd:\n[code]x = 2, y = 2, rule = B36/S23\n2o$2o![/code]";
    let first = read(post).unwrap();
    assert_eq!((first.document().pattern(), first.warnings()), (&picture(GLIDER), &[Warning::SeveralPatterns(2)][..]));
    let second = read_with(post, &ReadOptions::default().with_entry("2")).unwrap().into_document();
    assert_eq!((second.pattern(), second.rule().to_string()), (&picture("OO OO"), "B36/S23".into()));
    assert_eq!(read_with(post, &ReadOptions::default().with_entry("glider")).unwrap().warnings(), []);
    assert_eq!(read_with(post, &ReadOptions::default().with_entry("3")).unwrap_err().entries(), ["Glider", "2"]);
}

#[test]
fn a_rule_file_may_follow_or_precede_its_pattern() {
    let rule = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n";
    let cells = "x = 2, y = 1, rule = Fading\nAB!\n";
    let quoted = each_line(&format!("{cells}{rule}"), |line| format!("> {line}"));
    let fenced = format!("```\n{rule}```\nAnd here is a pattern:\n```\n{cells}```");
    check_all([format!("{cells}{rule}"), format!("{rule}{cells}"), quoted, fenced], &picture("12"), "Fading");
}

#[test]
fn comments_above_and_below_are_kept() {
    let text =
        "A title\n#N Dot\n#O Ann\n#C  a <b>tag</b> &amp; more\n#CXRLE Pos = -4, 7 Gen = 12\nx = 1, y = 1\no! the end";
    let document = Document::parse(text).unwrap();
    assert_eq!((document.name(), document.author(), document.generation()), (Some("Dot"), Some("Ann"), 12.into()));
    assert_eq!(document.comments(), ["A title", " a <b>tag</b> &amp; more", "the end"]);
    assert_eq!(*document.pattern(), picture("O").translate(-4, 7));
}

#[test]
fn apgcodes() {
    let link = "https://catagolue.example/object/xq4_153/b36s23";
    check_all(["xq4_153", " XQ4_153 \n", "`xq4_153`"], &picture("OOO ..O .O."), "B3/S23");
    check_all([link, "xq4_153 B36/S23"], &picture("OOO ..O .O."), "B36/S23");
    let block = picture("OO OO");
    check_all(["xs8_33yzy233"], &(&block | &block.translate(47, 0)), "B3/S23");
}

#[test]
fn the_format_is_told_by_content_even_under_two_layers_of_gzip() {
    use Format::*;
    let formats: Vec<_> = TEXTS.iter().map(|text| read(gzip(gzip(text))).unwrap().format()).collect();
    assert_eq!(formats, [Rle, Plaintext, Life105, Life106, Macrocell, MCell, Glf, Csv, Matrix]);
}

#[test]
fn a_gzip_may_have_several_members_and_padding() {
    check_gliders([[gzip(&RLE[..9]), gzip(&RLE[9..])].concat(), [gzip(RLE), b"\r\n\0\0".to_vec()].concat()]);
}

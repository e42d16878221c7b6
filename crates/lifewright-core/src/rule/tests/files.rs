//! Rule files: what they mean, and how they are found.

use std::fs;

use super::rule;
use crate::rule::{Transition, is_rule_file};
use crate::{Document, Format, Rule, RuleError, RuleSources};

fn table(states: u16, neighbourhood: &str, symmetry: &str, body: &str) -> String {
    format!("@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n{body}\n")
}

/// Checks what the centre becomes, in neighbourhoods drawn as three rows of digits.
fn check(source: &str, cases: &[(&str, u8)]) {
    let rule = Rule::from_source(source).unwrap();
    let Transition::Cells(cells) = rule.transition() else { panic!("{rule} is not a table") };
    for &(drawing, expected) in cases {
        let states: Vec<_> = drawing.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        assert_eq!(cells.next(&states.try_into().unwrap()), expected, "{drawing} in\n{source}");
    }
}

#[test]
fn the_first_match_wins_and_no_match_changes_nothing() {
    let source = table(4, "vonNeumann", "none", "010002 # no commas\n0 1 0 0 0 3\n1,0,2,0,0,0");
    check(&source, &[("010 000 000", 2), ("313 000 303", 2), ("000 012 000", 0), ("000 210 000", 1)]);
}

#[test]
fn what_golly_lets_pass_means_the_same_here() {
    let source = table(3, "vonNeumann", "none", "010002 note: words\nVar a {2};\n0,a,0,0,0,1,2\nsymmetries: rotate4");
    check(&source, &[("000 100 000", 2), ("000 002 000", 1)]);
}

#[test]
fn each_symmetry_adds_its_own_arrangements() {
    let [same, quarter, eighth, mirror, any] =
        ["012 000 000", "000 001 002", "001 002 000", "210 000 000", "010 000 020"];
    for (symmetry, matches) in [
        ("none", [1, 0, 0, 0, 0]),
        ("rotate4", [1, 1, 0, 0, 0]),
        ("rotate8", [1, 1, 1, 0, 0]),
        ("reflect_horizontal", [1, 0, 0, 1, 0]),
        ("rotate4reflect", [1, 1, 0, 1, 0]),
        ("rotate8reflect", [1, 1, 1, 1, 0]),
        ("permute", [1, 1, 1, 1, 1]),
    ] {
        let cases: Vec<_> = [same, quarter, eighth, mirror, any].into_iter().zip(matches).collect();
        check(&table(3, "Moore", symmetry, "0,1,2,0,0,0,0,0,0,1"), &cases);
    }
    let [half, third, sixth, mirror] = ["000 200 010", "000 000 021", "000 001 002", "210 000 000"];
    for (symmetry, matches) in
        [("rotate2", [1, 0, 0, 0]), ("rotate3", [0, 1, 0, 0]), ("rotate6", [1, 1, 1, 0]), ("rotate6reflect", [1; 4])]
    {
        let cases: Vec<_> = [half, third, sixth, mirror].into_iter().zip(matches).collect();
        check(&table(3, "hexagonal", symmetry, "0,1,2,0,0,0,0,1"), &cases);
    }
    check(&table(3, "oneDimensional", "reflect", "0,1,2,1"), &[("000 102 000", 1), ("000 201 000", 1)]);
}

#[test]
fn a_repeated_variable_has_one_value() {
    let source = table(4, "vonNeumann", "none", "var a={1,2}\nvar b={a,3}\n0,a,a,0,0,3\n0,0,0,a,b,b");
    check(&source, &[("020 002 000", 3), ("010 002 000", 0), ("000 300 010", 3), ("000 100 020", 1)]);
}

#[test]
fn the_variable_that_sorts_first_changes_fastest() {
    // 1 and 2 fit either way round. With a changing fastest, a=2 b=1 comes before a=1 b=2.
    let source = table(3, "vonNeumann", "rotate4", "var b={1,2}\nvar a={1,2}\n0,b,a,b,a,a");
    check(&source, &[("010 202 010", 2), ("020 101 020", 2)]);
}

#[test]
fn permute_gives_each_neighbour_an_input_of_its_own() {
    let source = table(4, "vonNeumann", "permute", "var a={1,2}\nvar b={2,3}\n0,a,b,1,0,3");
    check(&source, &[("020 100 010", 3), ("030 002 010", 3), ("010 100 010", 0), ("030 300 010", 0)]);
}

/// A cell takes the state of its western neighbour.
const DRIFT: &str = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n\
    1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

#[test]
fn a_tree_is_read_in_its_own_order() {
    check(DRIFT, &[("000 100 000", 1), ("111 011 111", 0)]);
    check(&DRIFT.replace('\n', "\r"), &[("000 100 000", 1)]);
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let all = (0..=255).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let huge = format!("var a={{{all}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,a,b,b,c,c,d,d,0");
    for (source, cause) in [
        (table(2, "Margolus", "none", ""), "Test.rule, line 4: the neighborhood \"margolus\" is not supported"),
        (table(2, "vonNeumann", "rotate8", ""), "line 5: the symmetries"),
        (table(2, "vonNeumann", "none", "0,1,0,0,1"), "line 6: a transition has 6 parts"),
        (table(2, "vonNeumann", "none", "0,1,0,0,0,2"), "line 6: there is no state 2"),
        (table(2, "vonNeumann", "none", "0,x,0,0,0,1"), "line 6: \"x\" is neither"),
        (table(2, "vonNeumann", "none", "var a={0,1}\n0,1,0,0,0,a"), "line 7: the new state a"),
        (table(2, "vonNeumann", "none", "0,0,0,0,0,1"), "empty space gives birth"),
        (table(256, "Moore", "none", &huge), "line 10: the table is too large"),
        (DRIFT.replace("4 4 5", "4 4 7"), "line 12: 7 is not an earlier node of depth 3"),
        (DRIFT.replace("5 6 6\n", ""), "num_nodes is 8, but the tree has 7"),
        ("@RULE Test\n@COLORS\n1 2 3 4".into(), "no @TABLE and no @TREE"),
        (DRIFT.replace("Drift", "../Drift"), "no slash"),
    ] {
        let message = Rule::from_source(&source).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn colours_are_single_or_a_gradient() {
    let source = table(4, "Moore", "none", "@COLORS\n0 0 0 200 100 0 fading\n3 1 2 3 dark\n9 5 5 5\n@ICONS\n1 9 9 9");
    let rule = Rule::from_source(&source).unwrap();
    assert_eq!([0, 1, 2, 3].map(|state| rule.color(state)), [None, Some([0; 3]), Some([100, 50, 0]), Some([1, 2, 3])]);
}

#[test]
fn files_are_found_by_name_and_only_in_their_folders() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("rules");
    fs::create_dir(&folder).unwrap();
    let life = "var a={0,1}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\nvar f={a}\nvar g={a}\nvar h={a}\n\
        a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0";
    for (name, text) in [
        ("../Outside", DRIFT),
        ("Wind-1", DRIFT),
        ("Wind-shared", "@RULE Wind-shared\n@COLORS\n1 7 8 9"),
        ("Maze", DRIFT),
        ("Life", &table(2, "Moore", "permute", life)),
    ] {
        fs::write(folder.join(format!("{name}.rule")), text).unwrap();
    }
    let sources = RuleSources::new().with_folder(&folder);
    let find = |name| Rule::parse_in(name, &sources);

    let wind = find("Wind-1:T8,8").unwrap();
    assert_eq!((wind.to_string(), wind.color(1)), ("Wind-1:T8,8".into(), Some([7, 8, 9])));
    assert!(find("wind-1").unwrap().to_string().eq_ignore_ascii_case("Wind-1"));
    let carried = RuleSources::new().with_text(wind.source().unwrap());
    assert_eq!(Rule::parse_in("Wind-1:T8,8", &carried), Ok(wind));

    assert!(matches!(find("../Outside"), Err(RuleError::Unknown { .. })));
    assert_ne!(find("Maze"), Ok(rule("Maze")), "a file that says something else wins");
    assert_eq!(find("Life"), Ok(Rule::default()), "a file that says the same does not");
}

const SPRIG: &str = "# An old table.\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";

/// Calls `check` with these files in a folder, and again with them out of an archive.
fn with_files(files: &[(&str, &[u8])], check: impl Fn(&dyn Fn(&str) -> Result<Rule, RuleError>)) {
    let folder = tempfile::tempdir().unwrap();
    let mut archive = RuleSources::new();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert!(is_rule_file(name));
        archive = archive.with_file(&format!("Rules/{name}"), bytes);
    }
    for sources in [RuleSources::new().with_folder(folder.path()), archive] {
        check(&|name| Rule::parse_in(name, &sources));
    }
}

#[test]
fn old_files_are_read_and_saved_whole_inside_an_rle() {
    let files = [
        ("Sprig.table", SPRIG.as_bytes()),
        ("Sprig.colors", b"gradient = 1 1 1 9 9 9\ncolor = 2 4 5 6 # the tip"),
        ("Drift.tree", DRIFT.split_once("@TREE\n").unwrap().1.as_bytes()),
    ];
    with_files(&files, |find| {
        let (sprig, drift) = (find("Sprig").unwrap(), find("drift").unwrap());
        check(sprig.source().unwrap(), &[("000 001 000", 1), ("010 001 000", 0)]);
        check(drift.source().unwrap(), &[("000 100 000", 1)]);
        for (rule, colors) in [(sprig, [Some([1; 3]), Some([4, 5, 6])]), (drift, [None; 2])] {
            let saved = Document::default().with_rule(rule.clone()).to_text(Format::Rle).unwrap();
            let read = Document::parse(&saved).unwrap();
            assert_eq!((read.rule(), [1, 2].map(|state| read.rule().color(state))), (&rule, colors));
        }
    });
}

#[test]
fn a_rule_file_comes_before_an_old_one_and_each_has_its_own_line_numbers() {
    let faulty = SPRIG.replace("0,0,1", "0,0,7");
    let files = [("Drift.table", SPRIG.as_bytes()), ("Drift.rule", DRIFT.as_bytes()), ("Bad.table", faulty.as_bytes())];
    with_files(&files, |find| {
        assert_eq!(find("Drift").unwrap().states(), 2);
        let message = find("Bad").unwrap_err().to_string();
        assert!(message.contains("Bad.table, line 5: there is no state 7"), "{message}");
    });
}

#[test]
fn a_file_may_be_utf_16_or_have_latin_1_comments() {
    let wide: Vec<u8> = format!("\u{feff}{SPRIG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [b"# Caf\xe9\n", SPRIG.as_bytes()].concat();
    with_files(&[("Wide.table", &wide), ("Latin.table", &latin)], |find| {
        assert_eq!(["Wide", "Latin"].map(|name| find(name).map(|rule| rule.states())), [Ok(3), Ok(3)]);
    });
}

#[test]
fn a_file_with_only_colours_colours_the_built_in_rule() {
    let colors = b"@RULE Any\n@COLORS\n1 7 8 9\n@ICONS\ncircles";
    let names = ["WireWorld.rule", "B36_S23.rule", "345_2_4.rule", "Seeds.rule", "Lone.rule", "JvN29.rule"];
    let mut files = names.map(|name| (name, &colors[..])).to_vec();
    files.push(("Maze.rule", b"@RULE Maze\n@TABEL\n@COLORS\n1 7 8 9"));
    with_files(&files, |find| {
        for name in ["WireWorld", "wireworld:T9,9", "B36/S23", "HighLife", "B2/S345/C4", "B2/S", "JvN29"] {
            let found = find(name).unwrap();
            assert_eq!((&found, found.color(1), found.source()), (&rule(name), Some([7, 8, 9]), None), "{name}");
        }
        assert_eq!(find("WireWorld").unwrap().color(3), rule("WireWorld").color(3));
        assert_eq!(find("B3/S23").unwrap().color(1), None);
        for (name, cause) in [("Lone", "Lone.rule: it has no @TABLE"), ("Maze", "no @TABLE")] {
            assert!(find(name).unwrap_err().to_string().contains(cause), "{name}");
        }
    });
}

#[test]
fn icons_and_names_are_read_and_borrowed_and_saved() {
    let table = "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n";
    let shared = "@RULE Bee-shared\n@NAMES\n1 worker  bee # a comment\n9 none\n2 \u{1b}[2Jqueen\n@ICONS\nXPM\n/* two icons */\n\
        \"2 4 2 1\"\n\". c #000000\"\n\"# c #FFFF80800000\"\n\"#.\"\n\"..\"\n\"##\"\n\".#\"\nXPM\n\"1 1 1 1\"\n\"A c #FFFFFF\"\n\"A\"\n";
    let shared = format!("{shared}{table}");
    let [own, broken] = [("Bee-1", ""), ("Wasp", "@ICONS\nXPM\n\"2 2 1 1\"\n\"A c #FFFFFF\"\n\"AB\"\n")]
        .map(|(name, rest)| format!("@RULE {name}\n{table}{rest}"));
    with_files(
        &[("Bee-1.rule", own.as_bytes()), ("Bee-shared.rule", shared.as_bytes()), ("Wasp.rule", broken.as_bytes())],
        |find| {
            let (found, orange, black) = (find("Bee-1").unwrap(), [255, 128, 0], [0; 3]);
            for bee in [Rule::from_source(found.source().unwrap()).unwrap(), found] {
                assert_eq!(
                    [1, 2, 3].map(|state| bee.state_name(state)),
                    [Some("worker  bee"), Some(" [2Jqueen"), None]
                );
                assert_eq!((bee.icon(0), bee.icon(3)), (None, bee.icon(2)));
                assert_eq!(bee.icon(1).unwrap().pixels(), [orange, black, black, black]);
                assert!(!bee.icon(1).unwrap().is_tinted());
            }
            assert_eq!(find("Wasp").unwrap().icon(1), None);
        },
    );
}

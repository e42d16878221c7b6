//! Choosing a pattern.

use serde_json::json;

use crate::{GLIDER, Sandbox};

#[track_caller]
fn population(sandbox: &Sandbox, source: &str) -> String {
    sandbox.run(&format!("run -g 0 --json {source}")).json()["population"].as_str().unwrap().to_owned()
}

#[test]
fn takes_names_codes_and_soups() {
    let sandbox = Sandbox::new();
    for (source, cells) in [("LWSS", "9"), ("'gosper glider-gun'", "36"), ("xp15_4r4z4r4", "12"), ("soup:abc:0", "127")]
    {
        assert_eq!(population(&sandbox, source), cells, "{source}");
    }
}

#[test]
fn a_file_comes_before_an_own_pattern_and_that_before_the_library() {
    let sandbox = Sandbox::new();
    sandbox.write("acorn/notes", "a folder is no pattern");
    assert_eq!(population(&sandbox, "acorn"), "7");
    sandbox.write(sandbox.home("patterns/Block.rle"), GLIDER);
    assert_eq!(population(&sandbox, "block"), "5");
    assert_eq!(population(&sandbox, "library:block"), "4");
    sandbox.write("block", "x = 3, y = 1\n3o!");
    assert_eq!(population(&sandbox, "block"), "3");
}

#[test]
fn says_why_nothing_was_found() {
    let sandbox = Sandbox::new();
    sandbox.write(sandbox.home("patterns/Homework.rle"), GLIDER);
    sandbox.write("folder/bad.rle", "x = 3, y = 3\nbo$2b?o$3o!");
    sandbox.run("run glidr").fails(1, &["did you mean \"glider\""]);
    sandbox.run("run homwork").fails(1, &["did you mean \"Homework\""]);
    sandbox.run("run glider.rle").fails(1, &["glider.rle", "no such file"]);
    sandbox.run("run folder").fails(1, &["is a folder"]);
    sandbox.run("run soup:abc").fails(1, &["soup:SEED:NUMBER"]);
    sandbox.run("run folder/bad.rle").fails(1, &["folder/bad.rle", "line 2"]);
    sandbox.run("run -").fails(1, &["standard input", "empty"]);
    sandbox.run("run glider --rule NoSuchRule").fails(1, &["NoSuchRule"]);
    sandbox.run("run glider --rules-dir nowhere").fails(1, &["nowhere"]);
}

#[test]
fn a_seed_gives_its_board_and_no_seed_is_written_down() {
    let sandbox = Sandbox::new();
    let board = |options: &str| sandbox.run(&format!("convert --random 40x10 {options} -")).ok().to_owned();
    let first = board("");
    let seed = first.split_once("seed ").unwrap().1.lines().next().unwrap();
    assert_eq!(board(&format!("--seed {seed}")), first);
    assert_ne!(board(""), first);
}

#[test]
fn boards_and_edges_are_golly_suffixes_with_the_pattern_centred() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.run(&format!("run -g 0 --json {options}")).json();
    let full = run("--random 10x8 --density 100% --edges walls --rule HighLife");
    assert_eq!(full["rule"], "B36/S23:P10,8");
    assert_eq!(full["bounds"], json!({"x": "-5", "y": "-4", "width": "10", "height": "8"}));
    let block = run("block --board 100x80");
    assert_eq!((&block["rule"], &block["bounds"]["x"]), (&json!("B3/S23:T100,80"), &json!("-1")));
    assert_eq!(run("--random 10x8 --density 1 --rule B3/S23:T10,8")["population"], "80");
}

#[test]
fn rule_files_are_found_in_the_users_folder_and_in_rules_dir() {
    let rule = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,0\n";
    for (folder, option) in [(None, ""), (Some("elsewhere/Fade.rule"), "--rules-dir elsewhere")] {
        let sandbox = Sandbox::new();
        sandbox.write(folder.map_or(sandbox.home("rules/Fade.rule"), Into::into), rule);
        let report = sandbox.run(&format!("run glider --rule Fade -g 1 --json {option}")).json();
        assert_eq!(report["population"], "3");
    }
}

#[test]
fn options_decide_what_a_file_leaves_open() {
    let sandbox = Sandbox::new();
    sandbox.write("two.json", r#"{"One": [[0, 0]], "Two": [[0, 0], [0, 1]]}"#);
    sandbox.run("run two.json").fails(1, &["--entry"]);
    assert_eq!(population(&sandbox, "two.json --entry Two"), "2");
    sandbox.write("cells.csv", "0,1\n1,1\n");
    sandbox.run("run cells.csv").fails(1, &["--input-format"]);
    assert_eq!(population(&sandbox, "cells.csv --input-format csv"), "2");
    assert_eq!(population(&sandbox, "cells.csv --input-format matrix"), "3");
}

//! Runs the `console` blocks of the README and the manual, each page's in order in an empty folder.
//!
//! A line `$ command` goes to bash, and the lines after it are what it must print. There, a line `...` stands for any
//! lines, and `...` within a line for any text. A command may fail only if what it prints begins a line with `error`.

use std::fs;
use std::path::Path;

use crate::Sandbox;

#[test]
fn the_manual_shows_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = [root.clone(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let pages = pages.into_iter().flatten().map(|entry| entry.unwrap().path());
    let (mut commands, mut faults) = (0, String::new());
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        for (command, shown) in examples(&text) {
            commands += 1;
            let outcome = sandbox.shell(&format!("set -o pipefail; exec 2>&1; {command}"));
            let printed: Vec<_> = outcome.stdout.trim_end().lines().map(str::trim_end).collect();
            let may_fail = shown.iter().any(|line| line.starts_with("error"));
            if !matches(&shown, &printed) || (outcome.status != Some(0)) != may_fail {
                let (page, status) = (page.file_name().unwrap().display(), outcome.status);
                faults += &format!("\n{page}: `{command}` ends with {status:?} and prints:\n{}", outcome.stdout);
            }
        }
    }
    assert!(commands > 0, "no examples were found");
    assert!(faults.is_empty(), "{faults}");
}

/// Each command, with the lines shown after it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples = Vec::new();
    let mut lines = page.lines();
    while let Some(fence) = lines.find(|line| line.trim() == "```console") {
        let indent = fence.len() - fence.trim_start().len();
        for line in lines.by_ref().take_while(|line| line.trim() != "```") {
            let line = line.get(indent..).unwrap_or_default().trim_end();
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples.last_mut().expect("a block starts with a command").1.push(line),
            }
        }
    }
    for (_, shown) in &mut examples {
        while shown.pop_if(|line| line.is_empty()).is_some() {}
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], printed) => printed.is_empty(),
        (["...", rest @ ..], _) if (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])) => true,
        ([line, shown @ ..], [first, printed @ ..]) => line_matches(line, first) && matches(shown, printed),
        _ => false,
    }
}

/// Dots are dead cells in a picture, so a row of one must match exactly.
fn line_matches(shown: &str, printed: &str) -> bool {
    let is_picture = shown.bytes().all(|symbol| symbol.is_ascii_uppercase() || b".*".contains(&symbol));
    match shown.split_once("...").filter(|_| !is_picture) {
        None => shown == printed,
        Some((start, rest)) => printed.strip_prefix(start).is_some_and(|printed| {
            (0..=printed.len()).filter_map(|skipped| printed.get(skipped..)).any(|end| line_matches(rest, end))
        }),
    }
}

#[test]
fn dots_stand_for_lines_and_for_text_but_not_for_cells() {
    assert!(matches(&["a", "...", "d ... f"], &["a", "b", "c", "d e f"]));
    assert!(!matches(&["a", "...", "d"], &["a", "b", "c"]));
    assert!(!matches(&["O...O"], &["O.O.O"]));
    assert!(!matches(&[], &["a"]));
}

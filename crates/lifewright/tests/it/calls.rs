//! What holds for every command: wrong calls, colour, control characters and completions.

use crate::{GLIDER, Outcome, Sandbox};

#[test]
fn a_wrong_call_ends_with_2_and_says_what_is_wrong() {
    let sandbox = Sandbox::new();
    let cases = [
        ("run", "name a pattern"),
        ("run glider -g -5", "negative"),
        ("run glider -g 1.5", "whole number"),
        ("run glider -g 10^700", "too large"),
        ("run glider --random 8x8", "--random"),
        ("run glider --seed 1", "--random"),
        ("run --random 8x8 --density 50", "0 to 1"),
        ("run glider --edges wrap", "--board"),
        ("run glider --board 8x8 --rule B3/S23:T9,9", "already names a board"),
        ("run glider --every 5", "--stats"),
        ("run glider --memory 64", "MiB"),
        ("run glider --threads 0", "at least 1"),
        ("run glider -o a --format doc", "rle"),
        ("runn glider", "lifewright run"),
        ("glider -g 5", "lifewright run glider -g 5"),
        ("--rule HighLife run glider", "comes first"),
        ("gosper glider gun", "quotes"),
    ];
    for (call, word) in cases {
        sandbox.run(call).fails(2, &[word]);
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
#[test]
fn with_no_display_and_no_terminal_it_runs_the_gun_and_says_why() {
    let outcome = Sandbox::new().run("");
    assert!(outcome.ok().starts_with("Pattern     Gosper glider gun\n"));
    assert_eq!(outcome.stderr.lines().count(), 1, "{outcome:?}");
    assert!(outcome.stderr.contains("lifewright run"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_front_end_that_cannot_start_says_why() {
    let sandbox = Sandbox::new();
    sandbox.run("gui").fails(1, &["cannot open the window", "lifewright run"]);
    sandbox.run("tui").fails(1, &["cannot open the terminal view", "lifewright run"]);
    sandbox.run("serach").fails(1, &["lifewright search"]);
    assert!(sandbox.run("--rule HighLife").ok().contains("B36/S23"));
    // The pattern can be read only once, and the display is a socket that is not there.
    let fallen = sandbox.shell("echo 3o! | WAYLAND_DISPLAY=$PWD/gone lifewright -");
    assert!(fallen.ok().ends_with("OOO\n") && fallen.stderr.lines().count() == 1, "{fallen:?}");
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let sandbox = Sandbox::new();
    let has_colour = |variables: &[&str]| {
        let output = sandbox.command("run nothing").envs(variables.iter().map(|name| (name, "1"))).output();
        Outcome::from(output.unwrap()).stderr.contains('\x1b')
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&[]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn control_characters_are_never_printed() {
    let sandbox = Sandbox::new();
    let odd = "a\x1b[2J\x07\u{9b}z";
    sandbox.write("named.rle", format!("#N {odd}\n#C {odd}\n{GLIDER}"));
    sandbox.write("ruled.rle", format!("x = 1, y = 1, rule = {odd}\no!"));
    sandbox.write(sandbox.home("patterns/a\u{9b}z.rle"), GLIDER);
    let table = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none";
    sandbox.write("table.rle", format!("#C {odd}\nx = 1, y = 1, rule = T\no!\n@RULE T\n{odd}\n{table}"));
    let calls = [
        "convert table.rle -",
        "run named.rle",
        "run ruled.rle",
        "run ODD",
        "run glider ODD",
        "run glider -o ODD/a",
        "patterns",
    ];
    for call in calls.into_iter().chain(["patterns --json", "patterns --import named.rle", "patterns ODD"]) {
        let outcome = sandbox.run(&call.replace("ODD", odd));
        let printed = format!("{}{}", outcome.stdout, outcome.stderr);
        assert!(!printed.is_empty() && !printed.contains(['\x1b', '\x07', '\u{9b}']), "{call}: {printed:?}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_values() {
    let sandbox = Sandbox::new();
    let cases = [("conv", "convert"), ("run --gen", "--generations"), ("run --edges wa", "walls")];
    for (typed, completed) in cases {
        let script = format!(
            "eval \"$(lifewright completions bash)\"; COMP_WORDS=(lifewright {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _lifewright lifewright ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[@]}}"
        );
        assert_eq!(sandbox.shell(&script).ok().trim(), completed);
    }
}

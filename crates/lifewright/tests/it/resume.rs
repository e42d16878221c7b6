//! A run that is cut short keeps its work, and the command that it gives finishes it.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use crate::sandbox::{wait_for_exit, wait_until};
use crate::{GLIDER, Outcome, Sandbox};

/// Its log is far larger than a pipe, so it cannot finish while nobody reads.
const BLOCKED: &str = "run glider -g 60000 --every 3 --stats -";
/// A rule that is not built in, in which a cell grows into a column.
const SPROUT: &str = "#N Sprout\n#C From one cell.\nx = 1, y = 1, rule = Sprout\no!\n\
    @RULE Sprout\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n";

/// Starts `command`, and waits until its log shows that it is under way.
fn start(mut command: Command) -> Child {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

/// Sends the signals, and gives the outcome with the byte that [`start`] took put back.
fn signal(sandbox: &Sandbox, child: Child, names: &[&str]) -> Outcome {
    sandbox.signal(&child, names);
    let mut outcome = wait_for_exit(child);
    outcome.stdout.insert(0, 'g');
    outcome
}

fn go_on(outcome: &Outcome) -> &str {
    outcome.stderr.lines().last().unwrap().trim()
}

fn generation(sandbox: &Sandbox, file: &str) -> u64 {
    sandbox.run(&format!("run {file} -g 0 --json")).json()["generation"].as_str().unwrap().parse().unwrap()
}

#[test]
fn every_signal_keeps_the_last_generation_and_the_command_finishes_the_run() {
    let unbroken = Sandbox::new();
    let log = unbroken.run(&format!("{BLOCKED} -o a.rle")).ok().to_owned();
    let signals = [
        ("INT", libc::SIGINT),
        ("TERM", libc::SIGTERM),
        ("HUP", libc::SIGHUP),
        ("QUIT", libc::SIGQUIT),
        ("XCPU", libc::SIGXCPU),
        ("USR1", libc::SIGUSR1),
    ];
    for (name, number) in signals {
        let sandbox = Sandbox::new();
        sandbox.write("my run.rle", GLIDER);
        // A second Ctrl-C depends on the time between the two, which a unit test covers.
        let names = if name == "INT" { &[name][..] } else { &[name, name] };
        let outcome = signal(&sandbox, start(sandbox.command(&format!("{BLOCKED} -o 'my run.rle'"))), names);
        outcome.fails(128 + number, &["my run.partial.rle"]);
        assert_eq!(sandbox.read("my run.rle"), GLIDER);
        let rest = sandbox.shell(go_on(&outcome));
        assert!(outcome.stdout.clone() + rest.ok() == log, "{name}");
        assert_eq!((sandbox.read("my run.rle"), sandbox.files()), (unbroken.read("a.rle"), vec!["my run.rle".into()]));
    }
}

#[test]
fn with_nowhere_to_print_the_command_is_saved() {
    let sandbox = Sandbox::new();
    let mut child = start(sandbox.command(&format!("{BLOCKED} -o a.rle")));
    drop(child.stderr.take());
    assert_eq!(signal(&sandbox, child, &["TERM"]).status, Some(143));
    sandbox.shell("script=$PWD/a.resume.txt; cd /; sh \"$script\"").ok();
    assert_eq!((generation(&sandbox, "a.rle"), sandbox.files()), (60_000, vec!["a.rle".into()]));
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let sandbox = Sandbox::new();
    let child = start(sandbox.shell_command(&format!("exec nohup lifewright {BLOCKED} -o a.rle")));
    signal(&sandbox, child, &["HUP"]).ok();
    assert_eq!(generation(&sandbox, "a.rle"), 60_000);
}

#[test]
fn a_full_disk_keeps_whole_rows_and_the_command_gives_the_files_of_an_unbroken_run() {
    let cases = [
        ("glider -g 2000 --every 3 --memory 64MiB --threads 1 --engine tiles --json", "a.rle", "log.csv", false),
        ("glider -g 2000 --rule HighLife --board 9x7 --edges wrap", "'-a b.cells'", "-log", true),
        ("--random 9x9 --seed 1 --rule B03/S23:T9,9 -g 2000 --format mc", "$'it\\'s\\t\\xff'", "log.csv", true),
        ("in/sprout.rle -g 100", "a.mc.gz", "log.csv", false),
        ("in/sprout.rle -g 100", "a.csv", "log.csv", false),
    ];
    for (options, out, log, has_old_log) in cases {
        let [unbroken, broken] = [(); 2].map(|()| {
            let sandbox = Sandbox::new();
            sandbox.write("in/sprout.rle", SPROUT);
            sandbox
        });
        let call = format!("lifewright run {options} --output={out} --stats={log}");
        unbroken.shell(&call).ok();
        if has_old_log {
            broken.write(log, "old");
        }
        let first = broken.shell(&format!("ulimit -f 1; {call}"));
        first.fails(1, &["cannot write", "To go on"]);
        let rows = broken.read(log);
        match has_old_log {
            true => assert_eq!(rows, "old"),
            false => assert!(rows.len() > 900 && rows.ends_with('\n') && unbroken.read(log).starts_with(&rows)),
        }
        let flags = options.split(' ').filter(|word| ["--memory", "--threads", "--engine", "--json"].contains(word));
        flags.for_each(|flag| assert!(go_on(&first).contains(flag), "{first:?}"));
        let second = broken.shell(&format!("ulimit -f 1; {}", go_on(&first)));
        second.fails(1, &["To go on"]);
        broken.shell(go_on(&second)).ok();
        assert!(broken.contents() == unbroken.contents(), "{call}: {:?}", broken.contents().keys());
    }
}

#[test]
fn a_kill_leaves_a_checkpoint_and_a_command() {
    let sandbox = Sandbox::new();
    let call = "run pulsar -o a.rle --stats log.csv --every 100000";
    let mut child = sandbox.command(&format!("{call} -g 10^13 --engine tiles")).spawn().unwrap();
    wait_until(&mut child, || sandbox.path("a.resume.txt").exists());
    child.kill().unwrap();
    wait_for_exit(child);
    sandbox.run("run pulsar -o a.rle").fails(0, &["`sh a.resume.txt` would go on"]);

    // The run would take days, so the command gets a nearer target.
    let (script, target) = (sandbox.read("a.resume.txt"), generation(&sandbox, "a.partial.rle") + 1_234_567);
    let (steps, rest) = script.split_once("-g ").unwrap().1.split_once(" --resume ").unwrap();
    let origin: u64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert_eq!(origin + steps.parse::<u64>().unwrap(), 10u64.pow(13));
    sandbox.shell(&script.replace(steps, &(target - origin).to_string())).ok();
    let unbroken = Sandbox::new();
    unbroken.run(&format!("{call} -g {target}")).ok();
    assert!(sandbox.contents() == unbroken.contents(), "{:?}", sandbox.files());
}

#[test]
fn rows_after_a_checkpoint_are_not_repeated_and_another_log_is_not_continued() {
    let sandbox = Sandbox::new();
    let log = sandbox.run("run acorn -g 50 --every 7 --stats -").ok().to_owned();
    let resume = "run start.rle -g 50 --resume 0 --every 7 --stats log.csv";
    let row = |generation: u32| log.find(&format!("\n{generation},")).unwrap() + 1;
    for (start, end) in [(14, row(14)), (14, row(21)), (15, row(21)), (15, row(35) + 4), (15, log.len())] {
        sandbox.run(&format!("run acorn -g {start} -o start.rle")).ok();
        sandbox.write("log.csv", &log[..end]);
        sandbox.run(resume).ok();
        assert_eq!(sandbox.read("log.csv"), log, "{start} {end}");
    }
    let other = sandbox.run("run glider -g 50 --every 7 --stats -").ok().to_owned();
    for wrong in [&log[..row(14)], &other, "notes"] {
        sandbox.write("log.csv", wrong);
        sandbox.run(resume).fails(1, &["not the log of this run"]);
        assert_eq!(sandbox.read("log.csv"), wrong);
    }
    sandbox.run("run start.rle -g 10 --resume 0").fails(2, &["generation 15", "0 to 10"]);
}

#[test]
fn starting_again_leaves_the_earlier_partial_file() {
    let sandbox = Sandbox::new();
    sandbox.run("run glider -g 59000 -o a.partial.rle").ok();
    let outcome = signal(&sandbox, start(sandbox.command(&format!("{BLOCKED} -o a.rle"))), &["INT"]);
    outcome.fails(130, &["lifewright run a.partial-2.rle"]);
    sandbox.shell(go_on(&outcome)).ok();
    assert_eq!(sandbox.files(), ["a.partial.rle", "a.rle"]);
    assert_eq!(generation(&sandbox, "a.partial.rle"), 59_000);
}

#[test]
fn a_format_with_no_generation_is_joined_by_a_macrocell_to_go_on_from() {
    let sandbox = Sandbox::new();
    let child = start(sandbox.command(&format!("{BLOCKED} -o a.cells")));
    signal(&sandbox, child, &["INT"]).fails(130, &["lifewright run a.partial.mc"]);
    assert_eq!(sandbox.files(), ["a.partial.cells", "a.partial.mc"]);
}

//! Full disks, signals, closed pipes and too little memory.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use crate::{GLIDER, Outcome, Sandbox};

fn with_old_file() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", GLIDER);
    sandbox
}

/// Starts a run that would take for ever, and waits until its log shows that it is under way.
fn start_endless_run(sandbox: &Sandbox, output: &str) -> Child {
    let mut command = sandbox.command(&format!("run glider -g 10^9 --stats - -o '{output}'"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn signal(sandbox: &Sandbox, child: Child, name: &str) -> Outcome {
    sandbox.shell(&format!("kill -{name} {}", child.id())).ok();
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let sandbox = with_old_file();
    for call in
        ["convert --random 500x500 a.rle", "run --random 500x500 -g 1 -o a.rle", "run glider -g 9000 --stats a.rle"]
    {
        let outcome = sandbox.shell(&format!("ulimit -f 16; lifewright {call}"));
        outcome.fails(1, &["cannot write a.rle"]);
        assert_eq!((&*outcome.stdout, &*sandbox.read("a.rle")), ("", GLIDER));
        assert_eq!(sandbox.files(), ["a.rle"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_never_a_success() {
    let sandbox = Sandbox::new();
    let calls = ["run glider -o /dev/full", "run glider --stats /dev/full", "convert glider /dev/full"];
    let printing = ["run glider", "run glider --json", "convert glider -", "patterns", "completions bash", "--help"];
    for call in calls.map(str::to_owned).into_iter().chain(printing.map(|call| format!("{call} >/dev/full"))) {
        sandbox.shell(&format!("lifewright {call}")).fails(1, &["No space left"]);
    }
}

#[test]
fn dev_stdout_is_standard_output_even_when_that_is_a_file() {
    let sandbox = Sandbox::new();
    sandbox.shell("echo before >log; lifewright run glider -o /dev/stdout >>log").ok();
    let log = sandbox.read("log");
    assert!(log.starts_with("before\n#CXRLE") && log.ends_with("!\n"), "{log}");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    for call in ["convert --random 2000x2000 -", "run glider -g 10^9 --stats -"] {
        let mut child = sandbox.command(call).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{call}");
    }
    sandbox.shell("set -o pipefail; lifewright run glider -g 10^9 --stats - -o a.rle | head -1").ok();
    assert!(sandbox.read("a.rle").contains("Gen=1000000000"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file() {
    let sandbox = with_old_file();
    let mut child = sandbox.command("run glider -g 10^9 --stats a.rle").spawn().unwrap();
    let has_written = |descriptor: std::fs::DirEntry| {
        let in_sandbox = descriptor.path().read_link().is_ok_and(|file| file.starts_with(sandbox.path("")));
        in_sandbox && descriptor.path().metadata().is_ok_and(|file| file.len() > GLIDER.len() as u64)
    };
    while !std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().any(has_written) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(signal(&sandbox, child, "KILL").status, None);
    assert_eq!(sandbox.read("a.rle"), GLIDER);
}

#[test]
fn ctrl_c_keeps_the_last_generation_and_its_advice_finishes_the_run() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        let sandbox = Sandbox::new();
        sandbox.write("my run.rle", GLIDER);
        let outcome = signal(&sandbox, start_endless_run(&sandbox, "my run.rle"), name);
        outcome.fails(status, &["my run.partial.rle"]);
        assert_eq!(sandbox.read("my run.rle"), GLIDER);
        sandbox.shell(outcome.stderr.lines().last().unwrap()).ok();
        assert_eq!(sandbox.read("my run.rle"), sandbox.run("run glider -g 10^9 -o -").ok());
    }
}

#[test]
fn a_format_with_no_generation_is_joined_by_a_macrocell_to_go_on_from() {
    let sandbox = Sandbox::new();
    signal(&sandbox, start_endless_run(&sandbox, "a.cells"), "INT").fails(130, &["lifewright run a.partial.mc"]);
    assert_eq!(sandbox.files(), ["a.partial.cells", "a.partial.mc"]);
}

#[test]
fn running_out_of_memory_keeps_a_whole_generation() {
    let sandbox = with_old_file();
    let explosion = "run --random 64x64 --seed 1 --rule B12/S";
    let outcome = sandbox.run(&format!("{explosion} -g 10^6 --memory 1MiB -o a.rle"));
    outcome.fails(1, &["out of memory", "--memory", "lifewright run a.partial.rle"]);
    assert_eq!(sandbox.read("a.rle"), GLIDER);
    let kept = sandbox.run("run a.partial.rle -g 0 --json").json();
    let generation = kept["generation"].as_str().unwrap();
    assert_ne!(generation, "0");
    assert!(sandbox.read("a.partial.rle") == sandbox.run(&format!("{explosion} -g {generation} -o -")).ok());
}

#[cfg(target_os = "linux")]
#[test]
fn past_a_limit_the_refusal_needs_little_memory() {
    let sandbox = with_old_file();
    sandbox.write("long-run.rle", "x = 1, y = 1\n1000000000000000000000000000000o!");
    sandbox.write("far.rle", format!("#CXRLE Gen={}\n{GLIDER}", "9".repeat(100_000)));
    let chain = |levels, node: fn(u32) -> String| format!("[M2]\n*$\n{}", (4..levels).map(node).collect::<String>());
    sandbox.write("deep.mc", chain(100_000, |level| format!("{level} {} 0 0 0\n", level - 3)));
    sandbox.write("vast.mc", chain(32, |level| format!("{level} {0} {0} {0} {0}\n", level - 3)));
    let states = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables = ["a", "b", "c", "d"].map(|name| format!("var {name}={{{states}}}\n")).concat();
    let table = format!("n_states:256\nneighborhood:Moore\nsymmetries:rotate8\n{variables}1,a,a,b,b,c,c,d,d,0");
    sandbox.write("Vast.rule", format!("@RULE Vast\n@TABLE\n{table}"));
    let cases = [
        ("run a.rle --rule Vast", "table is too large"),
        ("run 'Gosper glider gun' -g 2^40 -o a.rle", "macrocell"),
        ("render glider --size 100000x100000 -o a.png", "pixels"),
        ("run long-run.rle", "line 2"),
        ("run far.rle", "line 1"),
        ("run deep.mc", "line"),
        ("convert vast.mc a.rle", "macrocell"),
        ("run --random 1e6x1e6", "too large"),
        ("run glider --board 1e12x1e12", "board"),
    ];
    for (call, word) in cases {
        sandbox.shell(&format!("ulimit -v 500000; lifewright {call}")).fails(1, &[word]);
    }
    assert_eq!(sandbox.read("a.rle"), GLIDER);
    let roomy = sandbox.shell("ulimit -v 500000; lifewright run glider --board 1e9x1e9 -g 1000 --json");
    assert_eq!(roomy.json()["population"], "5");
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_as_macrocell_keeps_within_tight_memory() {
    let sandbox = Sandbox::new();
    // A limit on data, since the program's own size differs from build to build.
    sandbox.shell("ulimit -d 24000; lifewright convert --random 4000x4000 --seed 1 a.mc").ok();
    let cells = |source: &str| sandbox.run(&format!("convert {source} -")).ok().to_owned();
    assert!(cells("a.mc") == cells("--random 4000x4000 --seed 1"));
}

#[test]
fn the_names_in_a_zip_are_never_paths() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.zip", include_bytes!("../data/climbing.zip"));
    sandbox.run("patterns --import in/a.zip").ok();
    assert_eq!(sandbox.files(), ["in"]);
    assert_eq!(sandbox.shell("cd \"$LIFEWRIGHT_HOME\"; find . -type f").ok(), "./patterns/up.rle\n");
}

//! Full disks, kills, closed pipes and too little memory.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::sandbox::wait_for_exit;
#[cfg(target_os = "linux")]
use crate::sandbox::{finish, wait_until};
use crate::{GLIDER, Sandbox};

fn with_old_file() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", GLIDER);
    sandbox
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let sandbox = with_old_file();
    for call in ["convert --random 500x500 a.rle", "run --random 500x500 -g 1 -o a.rle"] {
        let outcome = sandbox.shell(&format!("ulimit -f 16; lifewright {call}"));
        outcome.fails(1, &["cannot write a.rle"]);
        assert_eq!((&*outcome.stdout, &*sandbox.read("a.rle")), ("", GLIDER));
        assert_eq!(sandbox.files(), ["a.rle"]);
    }
}

#[test]
fn a_log_that_fails_halfway_keeps_its_whole_rows_and_the_old_file() {
    let sandbox = with_old_file();
    sandbox
        .shell("ulimit -f 16; lifewright run glider -g 9000 --stats a.rle")
        .fails(1, &["cannot write a.partial.rle"]);
    let (rows, log) = (sandbox.read("a.partial.rle"), sandbox.run("run glider -g 9000 --stats -"));
    assert!(rows.len() > 16_000 && rows.ends_with('\n') && log.ok().starts_with(&rows));
    assert_eq!(sandbox.read("a.rle"), GLIDER);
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
        let outcome = wait_for_exit(child);
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{call}");
    }
    sandbox.shell("set -o pipefail; lifewright run glider -g 10^9 --stats - -o a.rle | head -1").ok();
    assert!(sandbox.read("a.rle").contains("Gen=1000000000"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file() {
    let sandbox = with_old_file();
    let call = "render --random 200x200 --edges wrap --rule B1/S1 --frames 100000 --cell 1 --format gif -o a.rle";
    let mut child = sandbox.command(call).spawn().unwrap();
    let descriptors = format!("/proc/{}/fd", child.id());
    let has_written = |descriptor: std::fs::DirEntry| {
        let in_sandbox = descriptor.path().read_link().is_ok_and(|file| file.starts_with(sandbox.path("")));
        in_sandbox && descriptor.path().metadata().is_ok_and(|file| file.len() > GLIDER.len() as u64)
    };
    wait_until(&mut child, || std::fs::read_dir(&descriptors).unwrap().flatten().any(has_written));
    child.kill().unwrap();
    assert_eq!(wait_for_exit(child).status, None);
    assert_eq!(sandbox.read("a.rle"), GLIDER);
}

#[test]
fn running_out_of_memory_keeps_a_whole_generation() {
    let sandbox = with_old_file();
    let explosion = "run --random 64x64 --seed 1 --rule B12/S";
    let outcome = sandbox.run(&format!("{explosion} -g 10^6 --memory 1MiB -o a.rle"));
    outcome.fails(1, &["out of memory", "lifewright run a.partial.rle", "--memory 2MiB"]);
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

/// systemd's `MemoryDenyWriteExecute` does this to a service. Linux before 6.3 cannot, and the run is then a normal one.
#[test]
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no prctl")]
fn a_system_that_forbids_new_machine_code_gets_the_same_cells() {
    let sandbox = Sandbox::new();
    let call = "run --random 99x99 --seed 1 --rule B3/S2-i34q -g 300 -o -";
    let mut command = sandbox.command(call);
    // SAFETY: `prctl` is a plain system call, so it may be made between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::prctl(libc::PR_SET_MDWE, libc::c_ulong::from(libc::PR_MDWE_REFUSE_EXEC_GAIN), 0_u64, 0_u64, 0_u64);
            Ok(())
        })
    };
    assert_eq!(finish(command, "").ok(), sandbox.run(call).ok());
}

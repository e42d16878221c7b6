//! Runs the binary in an empty folder, with a user folder of its own and no display.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use wait_timeout::ChildExt;

pub const BINARY: &str = env!("CARGO_BIN_EXE_lifewright");
/// No test takes this long. It is there so that a hang fails.
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Sandbox {
    work: TempDir,
    home: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { work: TempDir::new().unwrap(), home: TempDir::new().unwrap() }
    }

    /// Runs `lifewright` with these arguments, which are split at spaces outside single quotes.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Outcome {
        finish(self.command(arguments), input)
    }

    /// The command that [`run`](Self::run) would start.
    pub fn command(&self, arguments: &str) -> Command {
        let parts = arguments.split('\'').enumerate();
        let mut command = self.program(BINARY);
        command.args(
            parts.flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }),
        );
        command
    }

    /// Runs a line of bash, in which `lifewright` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Outcome {
        finish(self.shell_command(line), "")
    }

    /// The command that [`shell`](Self::shell) would start.
    #[cfg(unix)]
    pub fn shell_command(&self, line: &str) -> Command {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = self.program("bash");
        command.args(["-c", line]).env("PATH", path);
        command
    }

    /// Sends `child` the signals with these names, in order.
    #[cfg(unix)]
    pub fn signal(&self, child: &Child, names: &[&str]) {
        self.shell(&names.iter().map(|name| format!("kill -{name} {};", child.id())).collect::<String>()).ok();
    }

    fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.work).env("LIFEWRIGHT_HOME", self.home.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "CLICOLOR_FORCE", "NO_COLOR", "COLUMNS"] {
            command.env_remove(variable);
        }
        #[cfg(unix)]
        undo_nohup(&mut command);
        command
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.work.path().join(name)
    }

    /// A path in the user's folder, which [`read`](Self::read) and [`write`](Self::write) take too.
    pub fn home(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the working folder, in order.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.work).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Every file in the working folder, with its bytes.
    pub fn contents(&self) -> BTreeMap<OsString, Option<Vec<u8>>> {
        let entries = fs::read_dir(&self.work).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).ok())).collect()
    }
}

/// When the tests run under `nohup`, a child would otherwise ignore the hangups that they send.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library cannot set how a child handles a signal")]
fn undo_nohup(command: &mut Command) {
    // SAFETY: `signal` is async-signal-safe, so it may be called between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        })
    };
}

/// Waits for `child` to end, and reads the pipes that it still has. It fails if the child takes for ever.
#[track_caller]
pub fn wait_for_exit(mut child: Child) -> Outcome {
    let (stdout, stderr) = (read_in_background(child.stdout.take()), read_in_background(child.stderr.take()));
    let Some(status) = child.wait_timeout(PATIENCE).unwrap() else {
        child.kill().unwrap();
        panic!("it did not end within {PATIENCE:?}");
    };
    Output { status, stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }.into()
}

fn read_in_background(pipe: Option<impl Read + Send + 'static>) -> JoinHandle<Vec<u8>> {
    thread::spawn(|| {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            pipe.read_to_end(&mut bytes).unwrap();
        }
        bytes
    })
}

/// Waits for `child` to bring `condition` about. It fails if the child ends first, or takes for ever.
#[track_caller]
pub fn wait_until(child: &mut Child, condition: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert_eq!(child.try_wait().unwrap(), None);
        if Instant::now() > deadline {
            child.kill().unwrap();
            panic!("it did not happen within {PATIENCE:?}");
        }
        thread::sleep(Duration::from_millis(10));
    }
}

pub fn finish(command: Command, input: &str) -> Outcome {
    assert_cmd::Command::from_std(command).write_stdin(input).timeout(PATIENCE).output().unwrap().into()
}

#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Outcome {
    /// Asserts success, and gives standard output.
    #[track_caller]
    pub fn ok(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:#?}");
        &self.stdout
    }

    /// Asserts success, and reads standard output as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.ok()).unwrap()
    }

    /// Asserts the exit status, and that standard error mentions each of `words`.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:#?}");
        for word in words {
            assert!(self.stderr.contains(word), "{word:?} is missing from {self:#?}");
        }
    }
}

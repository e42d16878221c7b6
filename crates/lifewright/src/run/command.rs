//! The command that goes on with a run that was cut short.

use std::path::Path;

use lifewright_core::Int;

use super::job::Job;
use super::stats::Log;
use crate::shell::Command;
use crate::values;

/// The command that finishes the run from `file`, which holds `generation`.
/// The options that shaped the pattern are left out, since the file holds their result.
pub fn to_go_on(job: &Job, file: &Path, generation: &Int, memory: Option<u64>) -> Command {
    let (args, origin) = (job.args, job.span.round_down(generation));
    let mut command = Command::new("run");
    command.path(file).option("-g", Some(&job.span.target - &origin)).option("--resume", Some(origin));
    let partial_log = job.log.as_ref().and_then(Log::partial_file);
    let files = [("-o", args.output.as_deref()), ("--stats", args.stats.as_deref()), ("--resume-stats", partial_log)];
    for (flag, path) in files {
        path.map(|path| command.word(flag).path(path));
    }
    command.option("--every", args.every.as_ref()).option("--format", args.format.map(|format| format.name()));
    if args.json {
        command.word("--json");
    }
    if args.print {
        command.word("--print");
    }
    args.pattern.options.reading.rule_folders.add_to(&mut command);
    args.pattern.options.machine.add_to(&mut command);
    command.option("--memory", memory.map(values::format_bytes));
    command
}

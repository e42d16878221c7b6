//! The options that say how a run may use the machine.

use lifewright_core::{EngineChoice, Options};

use crate::values;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Speed and memory")]
pub struct Machine {
    /// The algorithm; the result never depends on it
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    engine: Engine,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::count::<usize>)]
    pub threads: Option<usize>,
    /// The most memory for the pattern and the engine, such as 64MiB [default: half of what the process may use]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub memory: Option<u64>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
enum Engine {
    #[default]
    Auto,
    Tiles,
    Hashlife,
}

impl Machine {
    pub fn options(&self) -> Options {
        let engine = match self.engine {
            Engine::Auto => EngineChoice::Auto,
            Engine::Tiles => EngineChoice::Tiles,
            Engine::Hashlife => EngineChoice::HashLife,
        };
        let options = Options::default().with_engine(engine).with_threads(self.threads.unwrap_or(0));
        self.memory.into_iter().fold(options, Options::with_memory)
    }
}

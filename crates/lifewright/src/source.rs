//! The options that choose a pattern, shared by every command that takes one.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use lifewright_core::{Document, Format, Marks, ReadOptions, Rect, RuleSources, Topology};
use lifewright_session::random;
use lifewright_session::store::{self, Found, MyPatterns};

use crate::advice::{self, MORE_MEMORY};
use crate::error::{Context, Error, Result};
use crate::machine::Machine;
use crate::shell::Command;
use crate::values::{self, Size};
use crate::{memory, run, terminal};

/// What the window, the terminal view and a bare `lifewright` open.
const FIRST_PATTERN: &str = "library:Gosper glider gun";
const DEFAULT_DENSITY: f64 = 0.5;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct OnePattern {
    /// A file, - for standard input, a name from `lifewright patterns`, an apgcode, or soup:SEED:NUMBER
    #[arg(conflicts_with = "random", value_hint = ValueHint::FilePath)]
    pub pattern: Option<OsString>,
    #[command(flatten)]
    pub options: PatternOptions,
}

/// A pattern that has been read.
#[derive(Clone)]
pub struct Input {
    pub document: Document,
    /// Whether its file holds other patterns too, so that saving it there would lose them.
    pub is_one_of_several: bool,
    /// How its file drew the cells.
    pub marks: Marks,
    /// The cells that its file drew, with the empty margins, if that is a picture on the endless plane.
    pub picture: Option<Rect>,
    /// The seed and the density of a random board.
    pub random: Option<(u64, f64)>,
}

impl OnePattern {
    pub fn load(&self) -> Result<Input> {
        match &self.pattern {
            Some(pattern) => self.options.load(pattern),
            None => self.options.load_random(),
        }
    }

    /// Whether the user named a pattern, or gave any option that makes or changes one.
    pub fn is_asked_for(&self) -> bool {
        let PatternOptions { random, density, seed, board, edges, reading, .. } = &self.options;
        let makes = self.pattern.is_some() || random.is_some() || density.is_some() || seed.is_some();
        makes || board.is_some() || edges.is_some() || reading.rule.is_some()
    }

    /// The file that is named, if the pattern is in one.
    pub fn file(&self) -> Option<PathBuf> {
        self.pattern.as_ref().filter(|pattern| *pattern != "-").map(PathBuf::from).filter(|path| path.is_file())
    }

    /// With the Gosper glider gun, if no pattern is given.
    pub fn or_default(self) -> Self {
        if self.pattern.is_some() || self.options.is_random() {
            self
        } else {
            Self { pattern: Some(FIRST_PATTERN.into()), ..self }
        }
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Choosing a pattern")]
pub struct PatternOptions {
    /// A random board of this size, in place of PATTERN
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    random: Option<Size>,
    /// The share of random cells that live, such as 0.3 or 30% [default: 0.5]
    #[arg(long, value_name = "P", value_parser = values::fraction)]
    density: Option<f64>,
    /// The same seed gives the same random board everywhere [default: a new one each time]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    /// Centres the pattern on a board of this size
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    board: Option<Size>,
    /// What the edges do; alone, it makes a board of the picture's own size [default for --board: wrap]
    #[arg(long, value_enum, ignore_case = true)]
    edges: Option<Edges>,
    /// One pattern out of a file that holds several
    #[arg(long, value_name = "NAME", conflicts_with = "random", value_hint = ValueHint::Other)]
    entry: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub machine: Machine,
}

/// How any file is read.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Reading {
    /// Replaces the pattern's rule: B36/S23, HighLife, or with a board as in Golly, B3/S23:T100,80
    #[arg(long, value_hint = ValueHint::Other)]
    rule: Option<String>,
    #[command(flatten)]
    pub rule_folders: RuleFolders,
    /// The format of a file that could be read in two ways, such as csv or matrix
    #[arg(long, value_name = "FORMAT", value_parser = values::Formats(Format::ALL), hide_possible_values = true)]
    input_format: Option<Format>,
    /// The side of a cell in a PNG file, in pixels [default: told from the picture]
    #[arg(long, value_name = "PX", value_parser = values::count::<u32>)]
    png_cell: Option<u32>,
}

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        let options = ReadOptions::default().with_rule_sources(self.rule_folders.sources()?);
        let options = self.rule.iter().fold(options, ReadOptions::with_rule_name);
        let options = self.png_cell.into_iter().fold(options, ReadOptions::with_png_cell);
        Ok(self.input_format.into_iter().fold(options, ReadOptions::with_format))
    }
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Edges {
    Wrap,
    Walls,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct RuleFolders {
    /// Where else to look for rule files; may be given more than once
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    rules_dir: Vec<PathBuf>,
}

impl RuleFolders {
    /// The user's own folder, then these.
    pub fn sources(&self) -> Result<RuleSources> {
        match self.rules_dir.iter().find(|folder| !folder.is_dir()) {
            Some(missing) => Err(Error::Failed(format!("--rules-dir {}: there is no such folder", missing.display()))),
            None => Ok(self.rules_dir.iter().fold(store::rule_sources(), RuleSources::with_folder)),
        }
    }

    /// Repeats these options.
    pub fn add_to(&self, command: &mut Command) {
        for folder in &self.rules_dir {
            command.word("--rules-dir").path(folder);
        }
    }
}

impl PatternOptions {
    /// Opens a PATTERN argument, and shows any warnings. An error names the argument.
    pub fn load(&self, pattern: &OsStr) -> Result<Input> {
        let options = self.prepare(pattern)?;
        let found =
            memory::while_reading(|| store::resolve(pattern, &options, &MyPatterns::new(store::user_storage())))?;
        let is_one_of_several = self.entry.is_some() || found.is_first_of_several();
        let (marks, picture) = (found.marks.clone().unwrap_or_default(), found.picture.clone());
        Ok(Input {
            document: show_warnings(found, &stream_name(pattern.as_ref())),
            is_one_of_several,
            marks,
            picture,
            random: None,
        })
    }

    /// These options without those that choose a board or an entry.
    pub fn for_a_part(&self) -> Self {
        let rule = self.reading.rule.as_ref().and_then(|rule| rule.split(':').next()).map(String::from);
        Self { reading: Reading { rule, ..self.reading.clone() }, ..Self::default() }
    }

    /// As [`load`](Self::load), for every pattern of a file. Each has its name there, if there are several.
    pub fn load_all(&self, pattern: &OsStr) -> Result<Vec<(Option<String>, Result<Document>)>> {
        if self.entry.is_some() {
            return Ok(vec![(None, self.load(pattern).map(|input| input.document))]);
        }
        let (options, name) = (self.prepare(pattern)?, stream_name(pattern.as_ref()));
        let all =
            memory::while_reading(|| store::resolve_all(pattern, &options, &MyPatterns::new(store::user_storage())));
        let opened = all.into_iter().map(|(entry, found)| {
            let name = entry.iter().fold(name.clone(), |name, entry| format!("{name}: {entry}"));
            (entry, found.map(|found| show_warnings(found, &name)).map_err(Error::from))
        });
        Ok(opened.collect())
    }

    fn prepare(&self, pattern: &OsStr) -> Result<ReadOptions> {
        if self.density.is_some() || self.seed.is_some() {
            return Err(Error::Usage("--density and --seed are for --random WxH, which takes PATTERN's place".into()));
        }
        let mut options = self.read_options()?;
        if let Some(rule) = run::saved_rule(Path::new(pattern)) {
            options = options.with_rule_sources(self.reading.rule_folders.sources()?.with_text(rule));
        }
        if pattern == "-" && io::stdin().is_terminal() {
            note!("Paste a pattern, then press Enter and {}.", if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" });
        }
        Ok(options)
    }

    pub fn is_random(&self) -> bool {
        self.random.is_some()
    }

    /// The board of `--random`. Its name holds the seed, so that it can be made again.
    pub fn load_random(&self) -> Result<Input> {
        let Some(Size { width, height }) = self.random else {
            return Err(Error::Usage("name a pattern, such as `glider` or a file, or use --random WxH".into()));
        };
        let options = self.read_options()?;
        let density = self.density.unwrap_or(DEFAULT_DENSITY);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        memory::while_reading(|| {
            let board = random::board(width, height, density, seed);
            let document = board.map_err(|error| Error::from(error).with_advice(MORE_MEMORY))?;
            let document = show_warnings(options.apply(document)?.into(), "--random");
            Ok(Input {
                document,
                is_one_of_several: false,
                marks: Marks::default(),
                picture: None,
                random: Some((seed, density)),
            })
        })
    }

    /// Fails if the options contradict each other.
    fn read_options(&self) -> Result<ReadOptions> {
        let options = self.entry.iter().fold(self.reading.options()?, ReadOptions::with_entry);
        if self.board.is_none() && self.edges.is_none() {
            return Ok(options);
        }
        if self.reading.rule.as_ref().is_some_and(|rule| rule.contains(':')) {
            return Err(Error::Usage(
                "--rule already names a board after its colon; drop that, or --board and --edges".into(),
            ));
        }
        let wraps = !matches!(self.edges, Some(Edges::Walls));
        let Some(Size { width, height }) = self.board.or(self.random) else { return Ok(options.with_own_board(wraps)) };
        let topology = if wraps { Topology::torus(width, height) } else { Topology::walls(width, height) };
        Ok(options.with_topology(topology.about(format_args!("a board of {width}x{height}"))?))
    }
}

/// Leaves the options of a random board out of the help of a command that takes none.
pub fn hide_random(arg: clap::Arg) -> clap::Arg {
    if ["random", "density", "seed"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

pub fn check_one_stdin<'a>(patterns: impl IntoIterator<Item = &'a OsString>) -> Result<()> {
    match patterns.into_iter().filter(|&pattern| pattern == "-").count() {
        0 | 1 => Ok(()),
        _ => Err(Error::Usage("only one of the patterns can come from standard input".into())),
    }
}

pub fn stream_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file, or standard input for `-`, with its name.
pub fn open_stream(path: &Path) -> Result<(String, Box<dyn BufRead + Send>)> {
    let name = stream_name(path);
    let input: Box<dyn BufRead + Send> = match path == Path::new("-") {
        true => Box::new(BufReader::new(io::stdin())),
        false => Box::new(BufReader::new(File::open(path).about(&name)?)),
    };
    Ok((name, input))
}

fn show_warnings(found: Found, source: &str) -> Document {
    for warning in &found.warnings {
        terminal::warning(format_args!("{source}: {}", advice::with_warning(warning)));
    }
    found.document
}

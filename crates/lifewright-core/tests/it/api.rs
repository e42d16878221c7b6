//! The promised API, as a program that must go on compiling. Add to it, and never change a line.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{Read, Write};
use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Mul, Neg, Range, Shl, Shr, Sub, SubAssign};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use lifewright_core::analysis::*;
use lifewright_core::library::*;
use lifewright_core::*;

/// `this` stands for `self`, and `=> Item` for an iterator.
macro_rules! functions {
    ($owner:ident: $($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $(=> $item:ty)?;)*) => {$(
        const _: () = {
            fn _call($($argument: $type),*) {
                let _result $(: $result)? = $owner::$name($($argument),*) $(.collect::<Vec<$item>>())?;
            }
        };
    )*};
}

macro_rules! variants {
    ($owner:ident: $($variant:pat,)*) => {
        const _: fn(&$owner) -> bool = {
            use $owner::*;
            |value| [$(matches!(value, $variant)),*].contains(&true)
        };
    };
}

macro_rules! implement {
    ([$($bounds:tt)*]: $($type:ty),*) => {
        const _: () = {
            const fn holds<T: $($bounds)*>() {}
            $(holds::<$type>();)*
        };
    };
}

functions! { Budget:
    unlimited() -> Budget;
    with_time(this: Budget, time: Duration) -> Budget;
    with_cancel(this: Budget, cancel: &Cancel) -> Budget;
    is_spent(this: &Budget) -> bool;
}

functions! { Cancel:
    new() -> Cancel;
    cancel(this: &Cancel) -> ();
    is_cancelled(this: &Cancel) -> bool;
}

functions! { Category:
    name(this: Category) -> &'static str;
}

functions! { Census:
    merge(this: &mut Census, other: &Census) -> Result<(), CensusError>;
    rule(this: &Census) -> &str;
    seeds(this: &Census) => &str;
    numbers(this: &Census, seed: &str) -> &[Range<u64>];
    soups(this: &Census) -> u64;
    rows(this: &Census) -> Vec<&CensusRow>;
    to_json(this: &Census) -> String;
    from_json(text: &str) -> Result<Census, CensusError>;
}

functions! { CensusRow:
    apgcode(this: &CensusRow) -> &str;
    name(this: &CensusRow) -> Option<&str>;
    is_object(this: &CensusRow) -> bool;
    count(this: &CensusRow) -> u64;
    samples(this: &CensusRow) => (&str, u64);
}

functions! { Document:
    new(pattern: Pattern, rule: Rule) -> Document;
    pattern(this: &Document) -> &Pattern;
    rule(this: &Document) -> &Rule;
    generation(this: &Document) -> Int;
    name(this: &Document) -> Option<&str>;
    author(this: &Document) -> Option<&str>;
    comments(this: &Document) -> &[String];
    with_pattern(this: Document, pattern: Pattern) -> Document;
    with_rule(this: Document, rule: Rule) -> Document;
    with_generation(this: Document, generation: impl Into<Int>) -> Document;
    with_name(this: Document, name: impl Into<String>) -> Document;
    with_author(this: Document, author: impl Into<String>) -> Document;
    with_comments(this: Document, comments: impl IntoIterator<Item = impl Into<String>>) -> Document;
    open(path: impl AsRef<Path>) -> Result<Document, ReadError>;
    parse(text: &str) -> Result<Document, ReadError>;
    open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded, ReadError>;
    read(reader: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError>;
    open_all(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<FileEntry>, ReadError>;
    read_all(reader: impl Read, options: &ReadOptions) -> Result<Vec<FileEntry>, ReadError>;
    write(this: &Document, writer: impl Write, format: Format) -> Result<Vec<Warning>, WriteError>;
    write_with(this: &Document, writer: impl Write, options: &WriteOptions) -> Result<Vec<Warning>, WriteError>;
    to_text(this: &Document, format: Format) -> Result<String, WriteError>;
}

functions! { Entry:
    name(this: &Entry) -> &'static str;
    aliases(this: &Entry) => &'static str;
    category(this: &Entry) -> Category;
    discoverer(this: &Entry) -> Option<&'static str>;
    year(this: &Entry) -> Option<u16>;
    description(this: &Entry) -> &'static str;
    summary(this: &Entry) -> String;
    rule(this: &Entry) -> &'static str;
    apgcode(this: &Entry) -> Option<&'static str>;
    document(this: &Entry) -> Document;
}

functions! { FileEntry:
    name(this: &FileEntry) -> &str;
    into_result(this: FileEntry) -> Result<Loaded, ReadError>;
}

functions! { Format:
    name(this: Format) -> &'static str;
    extension(this: Format) -> &'static str;
    from_path(path: impl AsRef<Path>) -> Option<Format>;
}

functions! { Identification:
    kind(this: &Identification) -> Kind;
    name(this: &Identification) -> Option<&str>;
    apgcode(this: &Identification) -> Option<&str>;
    period(this: &Identification) -> Option<Int>;
    displacement(this: &Identification) -> Option<(Int, Int)>;
    speed(this: &Identification) -> Option<String>;
    settles_at(this: &Identification) -> Option<Int>;
    generation(this: &Identification) -> Int;
    population(this: &Identification) -> Int;
    population_range(this: &Identification) -> Option<(Int, Int)>;
    heat(this: &Identification) -> Option<f64>;
    source(this: &Identification) -> Option<Rect>;
    census(this: &Identification) -> &[Tally];
    census_is_complete(this: &Identification) -> bool;
}

functions! { Identifier:
    new(document: &Document) -> Identifier;
    with_limit(this: Identifier, generations: impl Into<Int>) -> Identifier;
    with_options(this: Identifier, options: Options) -> Identifier;
    work(this: &mut Identifier, budget: &Budget) -> Result<Option<Identification>, RunError>;
    finish(this: Identifier) -> Result<Identification, RunError>;
    generation(this: &Identifier) -> Int;
    progress(this: &Identifier) -> f64;
}

functions! { Int:
    to_i64(this: &Int) -> Option<i64>;
    to_u64(this: &Int) -> Option<u64>;
    to_f64(this: &Int) -> f64;
    from_f64(value: f64) -> Option<Int>;
    bits(this: &Int) -> u64;
    abs(this: &Int) -> Int;
    div_rem(this: &Int, divisor: impl Into<Int>) -> Option<(Int, Int)>;
}

functions! { Kind:
    name(this: Kind) -> &'static str;
}

functions! { Labeler:
    new(rule: &Rule) -> Labeler;
    objects(this: &mut Labeler, pattern: &Pattern, generation: &Int) -> Vec<Object>;
}

functions! { Loaded:
    document(this: &Loaded) -> &Document;
    into_document(this: Loaded) -> Document;
    format(this: &Loaded) -> Format;
    warnings(this: &Loaded) -> &[Warning];
}

functions! { NamedRule:
    all() -> &'static [NamedRule];
    name(this: &NamedRule) -> &'static str;
    description(this: &NamedRule) -> &'static str;
    rule(this: &NamedRule) -> Rule;
}

functions! { Object:
    species(this: &Object) -> &Species;
    bounds(this: &Object) -> Rect;
}

functions! { Options:
    with_engine(this: Options, engine: EngineChoice) -> Options;
    with_threads(this: Options, threads: usize) -> Options;
    with_memory(this: Options, bytes: u64) -> Options;
}

functions! { Pattern:
    filled(rect: &Rect, state: u8) -> Pattern;
    crop(this: &Pattern, rect: &Rect) -> Pattern;
    erase(this: &Pattern, rect: &Rect) -> Pattern;
    bounds(this: &Pattern) -> Option<Rect>;
    cells(this: &Pattern) => Cell;
    empty() -> Pattern;
    from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Pattern;
    from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Pattern;
    is_empty(this: &Pattern) -> bool;
    population(this: &Pattern) -> Int;
    highest_state(this: &Pattern) -> u8;
    heap_bytes(this: &Pattern) -> u64;
    get(this: &Pattern, x: impl Into<Int>, y: impl Into<Int>) -> u8;
    with_cell(this: &Pattern, x: impl Into<Int>, y: impl Into<Int>, state: u8) -> Pattern;
    translate(this: &Pattern, dx: impl Into<Int>, dy: impl Into<Int>) -> Pattern;
    random(width: u64, height: u64, density: f64, seed: u64) -> Result<Pattern, TooLarge>;
    transform(this: &Pattern, transform: Transform) -> Pattern;
}

functions! { Raster:
    new(pattern: &Pattern, view: &View) -> Raster;
    view(this: &Raster) -> &View;
    level(this: &Raster) -> u32;
    get(this: &Raster, pixel_x: u32, pixel_y: u32) -> u8;
    samples(this: &Raster) -> &[u8];
    stride(this: &Raster) -> usize;
    columns(this: &Raster) -> &[u32];
    rows(this: &Raster) -> &[u32];
    origin(this: &Raster) -> (Int, Int);
}

functions! { ReadError:
    kind(this: &ReadError) -> ReadErrorKind;
    line(this: &ReadError) -> Option<u64>;
    entries(this: &ReadError) -> &[String];
    formats(this: &ReadError) -> &[Format];
    needs_png_cell(this: &ReadError) -> bool;
    needs_rule(this: &ReadError) -> bool;
    rule_error(this: &ReadError) -> Option<&RuleError>;
    fitting_board(this: &ReadError) -> Option<(u64, u64)>;
    memory_limit(this: &ReadError) -> Option<u64>;
}

functions! { ReadOptions:
    with_rule(this: ReadOptions, rule: Rule) -> ReadOptions;
    with_rule_name(this: ReadOptions, rule: impl Into<String>) -> ReadOptions;
    with_default_rule(this: ReadOptions, default_rule: Rule) -> ReadOptions;
    with_topology(this: ReadOptions, topology: Topology) -> ReadOptions;
    with_rule_sources(this: ReadOptions, rule_sources: RuleSources) -> ReadOptions;
    with_entry(this: ReadOptions, entry: impl Into<String>) -> ReadOptions;
    with_format(this: ReadOptions, format: Format) -> ReadOptions;
    with_png_cell(this: ReadOptions, pixels: u32) -> ReadOptions;
    with_budget(this: ReadOptions, budget: Budget) -> ReadOptions;
    with_memory(this: ReadOptions, bytes: u64) -> ReadOptions;
    apply(this: &ReadOptions, document: Document) -> Result<Loaded, ReadError>;
}

functions! { Rect:
    new(x: impl Into<Int>, y: impl Into<Int>, width: impl Into<Int>, height: impl Into<Int>) -> Rect;
    x(this: &Rect) -> Int;
    y(this: &Rect) -> Int;
    width(this: &Rect) -> Int;
    height(this: &Rect) -> Int;
    right(this: &Rect) -> Int;
    bottom(this: &Rect) -> Int;
    contains(this: &Rect, x: impl Into<Int>, y: impl Into<Int>) -> bool;
    intersection(this: &Rect, other: &Rect) -> Option<Rect>;
    union(this: &Rect, other: &Rect) -> Rect;
    translate(this: &Rect, dx: impl Into<Int>, dy: impl Into<Int>) -> Rect;
}

functions! { Rule:
    parse_in(text: &str, sources: &RuleSources) -> Result<Rule, RuleError>;
    from_source(text: &str) -> Result<Rule, RuleError>;
    source(this: &Rule) -> Option<&str>;
    known_as(this: &Rule) -> Option<&'static NamedRule>;
    states(this: &Rule) -> u16;
    range(this: &Rule) -> u32;
    is_hexagonal(this: &Rule) -> bool;
    is_isotropic(this: &Rule) -> bool;
    has_background(this: &Rule) -> bool;
    alternates(this: &Rule) -> bool;
    color(this: &Rule, state: u8) -> Option<[u8; 3]>;
    heading(this: &Rule, state: u8) -> Option<Heading>;
    topology(this: &Rule) -> Topology;
    with_topology(this: &Rule, topology: Topology) -> Result<Rule, RuleError>;
}

functions! { RuleSources:
    new() -> RuleSources;
    with_folder(this: RuleSources, folder: impl Into<PathBuf>) -> RuleSources;
    with_text(this: RuleSources, text: impl AsRef<str>) -> RuleSources;
    followed_by(this: RuleSources, other: &RuleSources) -> RuleSources;
}

functions! { Search:
    new(rule: &Rule, seed: &str, soups: Range<u64>) -> Result<Search, SearchError>;
    with_threads(this: Search, threads: usize) -> Search;
    resuming(this: Search, census: Census) -> Result<Search, SearchError>;
    work(this: &mut Search, budget: &Budget) -> Result<Progress, SearchError>;
    census(this: &Search) -> &Census;
}

functions! { Species:
    name(this: &Species) -> Option<&str>;
    apgcode(this: &Species) -> Option<&str>;
    kind(this: &Species) -> Kind;
    period(this: &Species) -> Int;
}

functions! { Tally:
    species(this: &Tally) -> &Species;
    count(this: &Tally) -> u64;
    places(this: &Tally) -> &[Rect];
}

functions! { Topology:
    endless() -> Topology;
    walls(width: u64, height: u64) -> Result<Topology, RuleError>;
    torus(width: u64, height: u64) -> Result<Topology, RuleError>;
    edges(this: &Topology) -> Edges;
    is_endless(this: &Topology) -> bool;
    width(this: &Topology) -> Option<u64>;
    height(this: &Topology) -> Option<u64>;
    span_x(this: &Topology) -> Option<Range<i64>>;
    span_y(this: &Topology) -> Option<Range<i64>>;
    rect(this: &Topology) -> Option<Rect>;
    crop(this: &Topology, pattern: &Pattern) -> Pattern;
}

functions! { Universe:
    new(document: &Document) -> Result<Universe, RunError>;
    with_options(document: &Document, options: &Options) -> Result<Universe, RunError>;
    advance(this: &mut Universe, steps: impl Into<Int>) -> Result<(), RunError>;
    advance_to(this: &mut Universe, target: impl Into<Int>, budget: &Budget) -> Result<Progress, RunError>;
    generation(this: &Universe) -> Int;
    rule(this: &Universe) -> &Rule;
    pattern(this: &Universe) -> Pattern;
    population(this: &Universe) -> Int;
    bounds(this: &Universe) -> Option<Rect>;
    document(this: &Universe) -> Document;
}

functions! { UnknownPattern:
    suggestions(this: &UnknownPattern) -> &[&'static str];
}

functions! { View:
    new(width: u32, height: u32, scale: f64) -> View;
    with_cell_at(this: View, x: impl Into<Int>, y: impl Into<Int>, pixel_x: f64, pixel_y: f64) -> View;
    width(this: &View) -> u32;
    height(this: &View) -> u32;
    scale(this: &View) -> f64;
    cell_at(this: &View, pixel_x: f64, pixel_y: f64) -> (Int, Int);
    pixel_of(this: &View, x: impl Into<Int>, y: impl Into<Int>) -> (f64, f64);
    rect(this: &View) -> Rect;
}

functions! { WriteOptions:
    new(format: Format) -> WriteOptions;
    for_path(path: impl AsRef<Path>) -> Option<WriteOptions>;
    format(this: &WriteOptions) -> Format;
    with_gzip(this: WriteOptions, gzip: bool) -> WriteOptions;
    with_budget(this: WriteOptions, budget: Budget) -> WriteOptions;
}

functions! { analysis:
    identify(document: &Document) -> Result<Identification, RunError>;
    soup(seed: &str, number: u64) -> Pattern;
}

functions! { library:
    entries() -> &'static [Entry];
    find(name: &str) -> Result<Document, UnknownPattern>;
    entry(name: &str) -> Result<&'static Entry, UnknownPattern>;
    search(query: &str) -> Vec<&'static Entry>;
}

functions! { lifewright_core:
    memory_limit() -> u64;
    set_memory_limit(bytes: u64) -> ();
}

const _: &[Format] = Format::ALL;
const _: &[Format] = Format::WRITABLE;
const _: &[&str] = Format::EXTENSIONS;
const _: Int = Int::ZERO;
const _: &[Category] = Category::ALL;
const _: [Transform; 8] = Transform::ALL;
const _: f64 = View::MIN_SCALE;
const _: f64 = View::MAX_SCALE;
const _: u32 = View::MAX_SIDE;

variants! { Category:
    StillLifes, Oscillators, Spaceships, Guns, Puffers, Methuselahs, Growth, Circuitry, OtherRules,
}
variants! { CensusError:
    Malformed(..), Newer(..), DifferentRules(..), Overlap { seed: _, soups: _, .. }, TooLarge,
}
variants! { Edges:
    Endless, Walls, Torus, KleinBottle, CrossSurface, Sphere,
}
variants! { EngineChoice:
    Auto, Tiles, HashLife,
    StreamLife,
}
variants! { Format:
    Rle, Macrocell, Plaintext, Life105, Life106, Csv, Matrix, Apgcode, MCell, Glf, Pygol, Png,
}
variants! { Heading:
    North, East, South, West,
}
variants! { Kind:
    StillLife, Oscillator, Spaceship, Dies, Settles, Gun, Puffer, Grows, Unknown,
}
variants! { ParseIntError:
    Invalid, TooLarge,
}
variants! { Progress:
    Done, Paused,
}
variants! { ReadErrorKind:
    Io, NotAPattern, Malformed, CutShort, Rule, Ambiguous, NoSuchEntry, DoesNotFit, TooLarge, Cancelled,
}
variants! { RuleError:
    Notation { text: _, cause: _, .. }, Unknown { name: _, suggestion: _, .. }, Unsupported { name: _, .. },
    Grid { cause: _, .. }, File { file: _, line: _, cause: _, .. },
}
variants! { RunError:
    NoSuchState { state: _, states: _, .. }, Backwards, TooFar, OutOfMemory { limit: _, .. },
}
variants! { SearchError:
    ManyStates(..), Bounded(..), Explodes(..), OtherSearch(..), Run(..), Census(..),
}
variants! { Transform:
    Identity, RotateRight, RotateHalf, RotateLeft, FlipX, FlipY, Transpose, AntiTranspose,
}
variants! { Warning:
    CellsDropped(..), CellsOutside(..), SeveralPatterns(..), NoEndMark, ColumnsAssumed, PngCell(..), PngLight,
    NotSaved(..), SavedInComments(..), RuleFileNeeded(..), FarOut(..),
}
variants! { WriteError:
    Io(..), ReadOnly(..), TooLarge(..), TooFar, TooManyStates(..), NotPeriodic, Cancelled,
    OutOfMemory { limit: _, .. },
}

const _: fn(Cell) -> (Int, Int, u8) = |cell| (cell.x, cell.y, cell.state);

implement!([Debug + Send + Sync]: Universe, Raster, Loaded, FileEntry, Entry, NamedRule);
implement!([Debug + Send]: Identifier, Labeler, Search);
implement!([Sync]: Identifier, Labeler, Search);
implement!([Clone + Debug + Send + Sync]: Identification, Species, Object, Tally, Census, CensusRow, View, WriteOptions);
implement!([Clone + Debug + Send + Sync + Default]: Budget, Cancel, Options, ReadOptions, RuleSources, Pattern, Rule, Int);
implement!([Clone + Debug + PartialEq + Send + Sync]: Document);
implement!([Clone + Eq + Send + Sync]: Pattern, Rule, Topology, Rect, Int, Cell);
implement!([Copy + Eq + Debug]: Format, ReadErrorKind, Kind, Category, Transform, Edges, Heading, EngineChoice, Progress);
implement!([Hash]: Int, Rule);
implement!([FromStr + Display]: Int, Rule, Topology, Format);
implement!([Display]: Identification, Species, Warning);
implement!([Error + Send + Sync + 'static]: RunError, ReadError, WriteError, RuleError, ParseIntError, TooLarge);
implement!([Error + Send + Sync + 'static]: UnknownFormat, UnknownPattern, SearchError, CensusError);
implement!([From<i32> + From<i64> + From<i128> + From<u32> + From<u64> + From<u128> + From<usize>]: Int);
implement!([Ord + PartialEq<i32> + PartialOrd<i64> + PartialOrd<u64> + AddAssign<i32> + SubAssign<Int>]: Int);
implement!([Add<i32, Output = Int> + Sub<Int, Output = Int> + Mul<u64, Output = Int>]: Int, &Int);
implement!([Neg<Output = Int> + Shl<u32, Output = Int> + Shr<u32, Output = Int>]: Int, &Int);
implement!([BitOr<Output = Pattern> + BitAnd<Output = Pattern> + BitXor<Output = Pattern> + Sub<Output = Pattern>]: &Pattern);

functions! { Pattern:
    from_array(states: &[u8], width: usize) -> Pattern;
    copy_to_array(this: &Pattern, x: i64, y: &Int, states: &mut [u8], width: usize) -> ();
    at_origin(this: &Pattern) -> Pattern;
    canonical(this: &Pattern) -> Pattern;
}

functions! { Document:
    try_with_pattern(this: &Document, pattern: Pattern) -> Result<Document, EditError>;
    translate(this: &Document, dx: i64, dy: &Int) -> Result<Document, EditError>;
    transform(this: &Document, transform: Transform) -> Result<Document, EditError>;
    combine(this: &Document, other: &Document, with: fn(&Pattern, &Pattern) -> Pattern) -> Result<Document, EditError>;
    without_edges(this: &Document) -> Document;
    evolves_like(this: &Document, other: &Document) -> bool;
    find(this: &Document, part: &Pattern, margin: u32) -> Result<Vec<(Int, Int)>, EditError>;
    replace(this: &Document, old: &Pattern, new: &Pattern, margin: u32) -> Result<Document, EditError>;
    to_text_within(this: &Document, format: Format, budget: &Budget) -> Result<String, WriteError>;
}

variants! { EditError:
    OffGrid(..), DifferentRules(..), DifferentBackgrounds, EmptyPart, TooManyCells(..), TooManyPlaces(..), Run(..),
}

type SmallCell = (i64, i64, u8);
const _: fn(&Pattern) -> Option<Vec<SmallCell>> = |pattern| pattern.cells_i64().map(Iterator::collect);
const _: fn(&Document) -> Result<Vec<Pattern>, EditError> = split;

implement!([Hash]: Pattern);
implement!([Error + Send + Sync + 'static]: EditError);

functions! { Search:
    of_given_soups(rule: &Rule, seed: &str) -> Result<Search, SearchError>;
    with_symmetry(this: Search, symmetry: Symmetry) -> Search;
    give(this: &mut Search, more: Vec<Pattern>) -> Result<(), SearchError>;
}

functions! { Symmetry:
    name(this: Symmetry) -> &'static str;
    soup(this: Symmetry, id: &str) -> Pattern;
}

functions! { Census:
    check_alike(this: &Census, other: &Census) -> Result<(), CensusError>;
    symmetry(this: &Census) -> &'static str;
    is_mixed(this: &Census) -> bool;
    died(this: &Census) -> u64;
    unsettled(this: &Census) -> u64;
    record(this: &Census, kind: RecordKind) -> Option<&Record>;
    soup_name(this: &Census, seed: &str, number: u64) -> String;
}

functions! { Record:
    value(this: &Record) -> u64;
    soup(this: &Record) -> (&str, u64);
}

functions! { Survey:
    new(rule: &Rule, seed: &str, soups: u64, symmetry: Symmetry) -> Result<Survey, SearchError>;
    with_threads(this: Survey, threads: usize) -> Survey;
    work(this: &mut Survey, budget: &Budget) -> Result<Progress, SearchError>;
    behaviour(this: &Survey) -> Behaviour;
    objects(this: &Survey) -> Vec<(&str, Option<&str>)>;
    census(this: &Survey) -> &Census;
}

functions! { Identification:
    streams(this: &Identification) -> &[Stream];
    rule_range(this: &Identification) -> Option<(Rule, Rule)>;
    with_names(this: Identification, name_of: fn(&str) -> Option<String>) -> Identification;
}

functions! { Stream:
    species(this: &Stream) -> &Species;
    count(this: &Stream) -> u64;
    displacement(this: &Stream) -> (Int, Int);
    speed(this: &Stream) -> String;
    direction(this: &Stream) -> &'static str;
}

functions! { Rule:
    without_marks(this: &Rule) -> Option<Rule>;
}

functions! { Species:
    is_in_library(this: &Species) -> bool;
}

variants! { RecordKind: LongestLived, LongestDiehard, LargestAsh, }
variants! { Behaviour: Dies, Settles, Explodes, }

const _: fn(&Census) -> Vec<(u32, u64)> = |census| census.classifiers().collect();
const _: fn(&Tally) -> Vec<Option<&'static str>> = |tally| tally.directions().collect();
const _: fn(&str) -> Result<Symmetry, UnknownSymmetry> = str::parse;

functions! { Rule:
    tiling(this: &Rule) -> Tiling;
    state_name(this: &Rule, state: u8) -> Option<&str>;
    icon(this: &Rule, state: u8) -> Option<&Icon>;
    convert(this: &Rule, pattern: &Pattern, other: &Rule) -> Pattern;
}

functions! { Icon:
    side(this: &Icon) -> usize;
    pixels(this: &Icon) -> &[[u8; 3]];
    is_tinted(this: &Icon) -> bool;
}

variants! { Tiling: Square, Hexagonal, Triangular, }
variants! { Category: Parts, Computing, }

functions! { Orientation:
    new(tiling: Tiling, is_flipped: bool, turns: u32) -> Orientation;
    is_flipped(this: Orientation) -> bool;
    degrees(this: Orientation) -> u32;
    apply(this: Orientation, pattern: &Pattern) -> Pattern;
}

functions! { Pattern:
    unlike(this: &Pattern, other: &Pattern) -> Pattern;
    best_shift(this: &Pattern, other: &Pattern) -> (Int, Int);
}

functions! { Occurrences:
    places(this: &Occurrences) -> &[Occurrence];
    replace(this: &Occurrences, new: &Document) -> Result<Document, EditError>;
}

functions! { Occurrence:
    bounds(this: &Occurrence) -> Rect;
    orientation(this: &Occurrence) -> Orientation;
    phase(this: &Occurrence) -> u64;
}

functions! { Comparison:
    in_place(first: &Document, second: &Document) -> Result<Comparison, EditError>;
    is_same(this: &Comparison) -> bool;
    patterns(this: &Comparison) -> (&Pattern, &Pattern);
    phase(this: &Comparison) -> i64;
    orientation(this: &Comparison) -> Orientation;
    shift(this: &Comparison) -> (Int, Int);
}

functions! { Marks:
    live(this: &Marks) -> &str;
    dead(this: &Marks) -> &str;
    separator(this: &Marks) -> &str;
}

functions! { Loaded:
    marks(this: &Loaded) -> Option<&Marks>;
    picture(this: &Loaded) -> Option<Rect>;
}

functions! { ReadOptions:
    with_own_board(this: ReadOptions, wraps: bool) -> ReadOptions;
}

const _: fn(&Document, &Document, &Budget) -> Result<Occurrences, EditError> = occurrences;
const _: fn(&Document, &Document, &Budget) -> Result<Comparison, EditError> = compare;
const _: fn(&Document, &Budget) -> Result<Option<u64>, RunError> = period;

//! The keys, which the window, the terminal and the browser share. The terminal has a few of its own besides.

use std::fmt;
use std::sync::LazyLock;

use lifewright_core::Transform;

use crate::command::{Command, Edit, File, Inspect, Layers, Look, Play, Pointer, Setting, Tool};
use crate::frame::Request;

/// A key as it was typed. Cmd on a Mac counts as Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The character that came out, such as `?`, `+` or a space. Letters match in either case.
    Char(char),
    Ctrl(char),
    CtrlShift(char),
    Enter,
    Tab,
    Backspace,
    Delete,
    ShiftDelete,
    Escape,
    /// An arrow, as a direction such as (-1, 0) for left.
    Arrow(i8, i8),
    ShiftArrow(i8, i8),
    F1,
}

/// What a key does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Pass it to the workspace.
    Command(Command),
    /// The front end handles it.
    Request(Request),
}

impl<T: Into<Command>> From<T> for Action {
    fn from(command: T) -> Self {
        Self::Command(command.into())
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Request(request)
    }
}

/// One line of the help.
#[derive(Debug)]
pub struct Binding {
    /// Its heading. Bindings of one group come together.
    pub group: &'static str,
    /// The keys as the help shows them, such as "+ -".
    pub keys: String,
    pub text: &'static str,
    actions: Vec<(Key, Action)>,
    /// Second keys for the same actions, which the help leaves out.
    aliases: Vec<(Key, Action)>,
}

impl Binding {
    /// What the keys of this line do.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().map(|(_, action)| action)
    }

    /// Adds `key` as an alias of this line's key at `index`.
    fn or(mut self, key: Key, index: usize) -> Self {
        self.aliases.push((key, self.actions[index].1.clone()));
        self
    }
}

/// What `key` does.
pub fn action(key: Key) -> Option<Action> {
    let key = match key {
        Key::Char(letter) => Key::Char(letter.to_ascii_lowercase()),
        Key::Ctrl(letter) => Key::Ctrl(letter.to_ascii_lowercase()),
        Key::CtrlShift(letter) => Key::CtrlShift(letter.to_ascii_lowercase()),
        other => other,
    };
    let mut all = bindings().iter().flat_map(|binding| binding.actions.iter().chain(&binding.aliases));
    all.find(|(bound, _)| *bound == key).map(|(_, action)| action.clone())
}

/// What `key` does while a stamp is held.
pub fn action_with_stamp(key: Key) -> Option<Action> {
    stamp_keys().into_iter().find(|(own, _)| *own == key).map(|(_, action)| action).or_else(|| action(key))
}

/// The keys that act on the stamp, and not on the run, while one is held.
fn stamp_keys() -> [(Key, Action); 3] {
    [
        (Key::Enter, Pointer::PlaceStamp.into()),
        (Char(' '), Edit::Phase(1).into()),
        (Key::Backspace, Edit::Phase(-1).into()),
    ]
}

/// The key for a tooltip, such as "Ctrl+Z".
pub fn shortcut(action: impl Into<Action>) -> Option<String> {
    let action = action.into();
    if let Some((key, _)) = stamp_keys().into_iter().find(|(_, own)| *own == action) {
        return Some(key.to_string());
    }
    let mut all = bindings().iter().flat_map(|binding| &binding.actions);
    all.find(|(_, bound)| *bound == action).map(|(key, _)| key.to_string())
}

/// The help's table.
pub fn bindings() -> &'static [Binding] {
    static ALL: LazyLock<Vec<Binding>> = LazyLock::new(|| {
        let groups = [("Run", run()), ("View", view()), ("Edit", edit()), ("Patterns", patterns()), ("Build", build())];
        groups
            .into_iter()
            .flat_map(|(group, lines)| lines.into_iter().map(move |line| Binding { group, ..line }))
            .collect()
    });
    &ALL
}

macro_rules! line {
    ($text:literal: $($key:expr => $action:expr),+) => {
        Binding {
            group: "",
            keys: [$($key.to_string()),+].join(" "),
            text: $text,
            actions: vec![$(($key, Action::from($action))),+],
            aliases: Vec::new(),
        }
    };
}

fn arrows(keys: &str, text: &'static str, bind: fn(i8, i8) -> (Key, Action)) -> Binding {
    let actions = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| bind(x, y)).into();
    Binding { group: "", keys: keys.into(), text, actions, aliases: Vec::new() }
}

use Key::{Char, Ctrl, CtrlShift};

fn run() -> Vec<Binding> {
    vec![
        line!("Run or pause": Key::Enter => Play::Toggle),
        line!("Step": Char(' ') => Play::Step),
        line!("Big step": Key::Tab => Play::BigStep),
        line!("Step back": Key::Backspace => Play::StepBack),
        line!("Faster, slower": Char('+') => Play::Faster, Char('-') => Play::Slower).or(Char('='), 0).or(Char('_'), 1),
        line!("Reset": Ctrl('r') => Play::Reset),
        line!("Go to generation": Char('j') => Request::GoTo).or(Ctrl('g'), 0),
        line!("Rule": Char('u') => Request::Rule),
        line!("Edges": Char('b') => Request::Edges),
    ]
}

fn view() -> Vec<Binding> {
    vec![
        line!("Zoom out, in": Char('[') => Look::ZoomOut, Char(']') => Look::ZoomIn),
        line!("Fit": Char('f') => Look::Fit),
        arrows("Arrows", "Pan", |x, y| (Key::Arrow(x, y), Look::Nudge(x, y).into())),
        line!("Follow the pattern": Char('w') => Look::ToggleFollow),
        line!("Grid": Char('g') => Setting::ToggleGrid),
        line!("Next theme": Char('t') => Setting::NextTheme),
        line!("Name the objects": Char('n') => Setting::ToggleLabels),
        line!("Identify": Char('i') => Request::Identify),
    ]
}

fn edit() -> Vec<Binding> {
    let turn = Edit::Transform;
    vec![
        line!("Draw, erase": Char('d') => Pointer::Tool(Tool::Draw), Char('e') => Pointer::Tool(Tool::Erase)),
        line!("Select, drag the view": Char('s') => Pointer::Tool(Tool::Select), Char('h') => Pointer::Tool(Tool::Pan)),
        line!("Next state to draw": Char('p') => Pointer::NextPen),
        line!("Undo, redo": Ctrl('z') => Command::Undo, Ctrl('y') => Command::Redo).or(CtrlShift('z'), 1),
        line!("Select all": Ctrl('a') => Edit::SelectAll),
        line!("Cut": Ctrl('x') => Edit::Cut),
        line!("Copy": Ctrl('c') => Edit::Copy),
        line!("Paste": Ctrl('v') => Request::Paste),
        line!("Flip": Char('x') => turn(Transform::FlipX), Char('y') => turn(Transform::FlipY)),
        line!("Rotate": Char('<') => turn(Transform::RotateLeft), Char('>') => turn(Transform::RotateRight)),
        arrows("Shift+arrows", "Move the selection", |x, y| {
            (Key::ShiftArrow(x, y), Edit::Move(x.into(), y.into()).into())
        }),
        line!("Clear inside": Key::Delete => Edit::ClearInside),
        line!("Clear outside": Key::ShiftDelete => Edit::ClearOutside),
        line!("Cancel, deselect": Key::Escape => Command::Escape),
    ]
}

fn patterns() -> Vec<Binding> {
    vec![
        line!("Library": Char('l') => Request::Library).or(Char('/'), 0),
        line!("Random": Char('r') => Edit::Random),
        line!("Clear": Char('c') => Edit::Clear).or(Ctrl('n'), 0),
        line!("Open": Ctrl('o') => Request::Open),
        line!("Save": Ctrl('s') => File::Save),
        line!("Save as": CtrlShift('s') => Request::SaveAs),
        line!("Save to My patterns": Char('m') => Request::SaveToMyPatterns),
        line!("Export a picture": Ctrl('e') => Request::Export),
        line!("Help": Char('?') => Request::Help).or(Key::F1, 0),
        line!("Quit": Ctrl('q') => Request::Quit),
    ]
}

/// A browser keeps Ctrl+T and Ctrl+W for its own tabs.
fn build() -> Vec<Binding> {
    let actions = ('1'..='9').zip(0..).map(|(digit, index)| (Char(digit), Layers::SelectAt(index).into())).collect();
    vec![
        line!("New tab": Char('0') => Layers::Add).or(Ctrl('t'), 0),
        Binding { group: "", keys: "1-9".into(), text: "Go to that tab", actions, aliases: Vec::new() },
        line!("Close the tab": Char('#') => Layers::CloseCurrent).or(Ctrl('w'), 0),
        line!("Compare two tabs": Char('%') => Layers::ToggleCompare),
        line!("Find, next place": Char('z') => Inspect::Find, Char(';') => Inspect::NextPlace).or(Ctrl('f'), 0),
        line!("Replace what was found": Char('!') => Edit::Replace),
        line!("Next paste mode": Char('v') => Edit::NextPasteMode),
        line!("Line the stamp up": Char('*') => Edit::LineUp),
        line!("Advance inside, outside": Char('(') => Edit::AdvanceInside, Char(')') => Edit::AdvanceOutside),
    ]
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = |x: i8, y: i8| match (x.signum(), y.signum()) {
            (-1, _) => "Left",
            (1, _) => "Right",
            (_, -1) => "Up",
            _ => "Down",
        };
        match *self {
            Char(' ') => write!(formatter, "Space"),
            Char(letter) => write!(formatter, "{}", letter.to_ascii_uppercase()),
            Ctrl(letter) => write!(formatter, "Ctrl+{}", Char(letter)),
            CtrlShift(letter) => write!(formatter, "Ctrl+Shift+{}", Char(letter)),
            Self::Enter => write!(formatter, "Enter"),
            Self::Tab => write!(formatter, "Tab"),
            Self::Backspace => write!(formatter, "Backspace"),
            Self::Delete => write!(formatter, "Delete"),
            Self::ShiftDelete => write!(formatter, "Shift+Delete"),
            Self::Escape => write!(formatter, "Esc"),
            Self::Arrow(x, y) => write!(formatter, "{}", direction(x, y)),
            Self::ShiftArrow(x, y) => write!(formatter, "Shift+{}", direction(x, y)),
            Self::F1 => write!(formatter, "F1"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_does_two_things() {
        let all: Vec<_> = bindings().iter().flat_map(|line| line.actions.iter().chain(&line.aliases)).collect();
        for (key, bound) in all {
            assert_eq!(action(*key).as_ref(), Some(bound), "{key}");
        }
    }

    #[test]
    fn letters_match_in_either_case() {
        assert_eq!(action(Char('F')), Some(Look::Fit.into()));
        assert_eq!(action(CtrlShift('Z')), Some(Command::Redo.into()));
    }

    #[test]
    fn a_tooltip_names_the_first_key() {
        assert_eq!(shortcut(Command::Redo).as_deref(), Some("Ctrl+Y"));
        assert_eq!(shortcut(Play::Step).as_deref(), Some("Space"));
        assert_eq!(shortcut(Edit::Classroom), None);
    }
}

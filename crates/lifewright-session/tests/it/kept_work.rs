//! Whatever a person does, crashes included, an edit that is in no file is reached by Undo or is offered back.

use lifewright_core::{Document, Int, Pattern, Rule, Topology, Transform};
use lifewright_session::store::{MemoryStorage, PATTERNS, RECOVERY, Storage};
use lifewright_session::{Command, Edit, File, Look, Play, Pointer, Source, Tool, UndoAction};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::{Harness, evolved};

type Cell = (i64, i64);
type Board = (Pattern, Rule, Int);

#[derive(Clone, Debug)]
enum Step {
    Drag(Tool, Cell, Cell),
    /// A press that a second finger takes back.
    Pinch(Cell),
    /// A command that may change the cells, and a click in case it has picked up a stamp.
    Edit(Vec<Edit>, Cell),
    /// Replaces the board with one that is not the user's own.
    Replace(Command),
    Play(Play),
    Run,
    Undo,
    Redo,
    Save(&'static str, usize),
    Restore(usize),
    Crash,
}

fn step() -> impl Strategy<Value = Step> {
    let cell = || (-5..5i64, -4..4i64);
    let library = |name: &str| Source::Library(name.into());
    let rules = ["B3/S23", "B36/S23", "LifeHistory"].map(|rule| Edit::Rule(rule.parse().unwrap()));
    let edges = [Topology::endless(), Topology::walls(9, 6).unwrap()].map(Edit::Edges);
    let pastes = ["x = 3, y = 1, rule = B36/S23\n3o!", "x = 2, y = 1, rule = LifeHistory\nCA!"];
    let others = [Edit::Stamp(library("glider")), Edit::Transform(Transform::RotateRight), Edit::ClearOutside];
    let mut edits: Vec<_> = rules
        .into_iter()
        .chain(edges)
        .chain(pastes.map(|text| Edit::Paste(text.into())))
        .chain(others)
        .map(|edit| vec![edit])
        .collect();
    edits.push(vec![Edit::SelectAll, Edit::Cut, Edit::Deselect, Edit::PasteCopied]);
    let replacements = vec![
        Edit::Clear.into(),
        File::Open(library("glider")).into(),
        File::Open(Source::MyPattern("a".into())).into(),
    ];
    prop_oneof![
        5 => (select(&[Tool::Draw, Tool::Draw, Tool::Select][..]), cell(), cell()).prop_map(|(tool, from, to)| Step::Drag(tool, from, to)),
        1 => cell().prop_map(Step::Pinch),
        5 => (select(edits), cell()).prop_map(|(edits, cell)| Step::Edit(edits, cell)),
        2 => select(replacements).prop_map(Step::Replace),
        4 => select(vec![Play::Step, Play::Step, Play::StepBack, Play::StepBack, Play::Reset]).prop_map(Step::Play),
        5 => select(vec![Step::Run, Step::Run, Step::Undo, Step::Undo, Step::Redo, Step::Crash]),
        2 => (select(&["a", "b"][..]), 0..2usize).prop_map(|(name, choice)| Step::Save(name, choice)),
        1 => (0..4usize).prop_map(Step::Restore),
    ]
}

fn board_of(document: &Document) -> Board {
    (document.pattern().clone(), document.rule().clone(), document.generation())
}

fn board(app: &Harness) -> Board {
    board_of(app.layer().document())
}

fn leads_to((cells, rule, generation): &Board, later: &Board) -> bool {
    let steps = (&later.2 - generation).to_u64().filter(|_| *rule == later.1);
    steps.is_some_and(|steps| evolved(&Document::new(cells.clone(), rule.clone()), steps) == later.0)
}

/// What the test has seen from outside.
#[derive(Default)]
struct Record {
    /// The boards that the user has made since the last start.
    edits: Vec<Board>,
    /// Those that the user has not taken back with Undo.
    standing: Vec<Board>,
    /// The boards that were opened and those that were saved, which are not the app's to keep.
    opened: Vec<Board>,
    saved: Vec<Board>,
}

impl Record {
    fn edit(&mut self, app: &mut Harness, act: impl FnOnce(&mut Harness) -> &mut Harness) {
        let before = board(app);
        let after = board(act(app));
        if after != before && !after.0.is_empty() {
            self.standing.push(after.clone());
            self.edits.push(after);
        }
    }

    fn take(&mut self, app: &mut Harness, step: Step) {
        match step {
            Step::Drag(tool, from, to) => self.edit(app, |app| app.send(Pointer::Tool(tool)).drag(from, to)),
            Step::Pinch((x, y)) => {
                let before = (board(app), app.status().redo);
                app.press(x, y).send(Pointer::Abort);
                assert_eq!((board(app), app.status().redo), before);
            }
            Step::Edit(edits, (x, y)) => {
                edits.into_iter().for_each(|edit| self.edit(app, |app| app.send(edit).send(Command::Answer(true))));
                if app.status().stamping() {
                    self.edit(app, |app| app.click(x, y).send(Command::Escape));
                }
            }
            Step::Replace(command) => {
                let before = board(app);
                self.opened.extend(Some(board(app.send(command))).filter(|after| *after != before));
            }
            Step::Play(play) => _ = app.send(play),
            Step::Run => {
                let last = last_board(app);
                app.send(Play::Run).wait(0.2).send(Play::Pause);
                assert!(leads_to(&last, &last_board(app)), "a run has changed the timeline");
            }
            Step::Undo => {
                self.standing.retain(|edit| *edit != board(app));
                app.send(Command::Undo);
            }
            Step::Redo => _ = app.send(Command::Redo),
            Step::Save(name, choice) => {
                app.send(File::SaveToMyPatterns(name.into()));
                if app.question().is_some_and(|question| question.title == "Which generation?") {
                    app.send(Command::Choose(choice));
                }
                let file = app.send(Command::Answer(true)).storage.read(&format!("{PATTERNS}/{name}.rle"));
                self.saved.push(board_of(&Document::parse(str::from_utf8(&file.unwrap().unwrap()).unwrap()).unwrap()));
            }
            Step::Restore(index) => {
                if let Some(id) = app.unsaved_work().get(index).map(|work| work.id.clone()) {
                    self.edit(app, |app| app.send(File::Restore(id)));
                }
            }
            Step::Crash => *app = self.crash(app),
        }
    }

    /// Checks all that was made since the last start, and gives the next start.
    fn crash(&mut self, app: &mut Harness) -> Harness {
        let disk = copy_of(&app.wait(1.1).storage);
        let kept: Vec<_> = offered(&disk).into_iter().chain(self.saved.clone()).collect();
        let mut is_last_state_of_a_pattern = true;
        loop {
            self.standing.retain(|edit| *edit != board(app));
            if is_last_state_of_a_pattern {
                // The boards that this one came from by the rule alone. An empty board is nobody's work.
                let last = last_board(app);
                let own: Vec<_> =
                    self.edits.iter().filter(|edit| !last.0.is_empty() && leads_to(edit, &last)).collect();
                let is_kept = |board: &&Board| kept.iter().any(|kept| leads_to(kept, board));
                let may_be_unedited = self.opened.iter().any(|opened| leads_to(opened, &last));
                assert!(own.is_empty() || may_be_unedited || own.iter().any(is_kept), "not offered back: {own:?}");
            }
            let Some(action) = app.status().undo else { break };
            is_last_state_of_a_pattern = matches!(action, UndoAction::Open | UndoAction::Clear);
            app.send(Command::Undo);
        }
        assert_eq!(self.standing, [], "not reached by Undo");
        self.edits.clear();
        start(&disk)
    }
}

/// The end of the present timeline.
fn last_board(app: &mut Harness) -> Board {
    let last = app.layer().timeline().last;
    if app.status().generation == last {
        return board(app);
    }
    let end = board(app.send(Play::GoTo(last)));
    app.send(Command::Undo);
    end
}

fn copy_of(storage: &MemoryStorage) -> MemoryStorage {
    let copy = MemoryStorage::default();
    for folder in [PATTERNS, RECOVERY] {
        for key in storage.list(folder).unwrap().iter().map(|name| format!("{folder}/{name}")) {
            copy.write(&key, &storage.read(&key).unwrap().unwrap()).unwrap();
        }
    }
    copy
}

fn start(storage: &MemoryStorage) -> Harness {
    let mut app = Harness::on(storage, |host| host);
    app.send(Look::Resize(96, 96));
    app
}

/// The last edit and the start of each draft.
fn offered(storage: &MemoryStorage) -> Vec<Board> {
    let mut app = start(&copy_of(storage));
    let drafts = app.unsaved_work().to_vec().into_iter();
    drafts.flat_map(|work| [board(app.send(File::Restore(work.id))), board(app.send(Play::Reset))]).collect()
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_edit_in_no_file_is_reached_by_undo_or_offered_back(steps in prop::collection::vec(step(), 0..60)) {
        let (mut app, mut record) = (start(&MemoryStorage::default()), Record::default());
        steps.into_iter().chain([Step::Crash]).for_each(|step| record.take(&mut app, step));
    }
}

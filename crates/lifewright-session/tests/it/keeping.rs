//! Settings and unsaved work, from one start to the next. A session that is never closed has crashed.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use lifewright_core::Rule;
use lifewright_session::store::{MemoryStorage, RECOVERY, SETTINGS, Storage};
use lifewright_session::{Command, Edit, File, Host, Level, Play, Pointer, Session, Setting, Settings, Theme};

use crate::bench::{Bench, GLIDER, picture};

fn stored(key: &str, bytes: &[u8]) -> Bench {
    let storage = MemoryStorage::default();
    storage.write(key, bytes).unwrap();
    Bench::on(&storage, Host::with_slices)
}

fn offers(bench: &Bench) -> Vec<String> {
    bench.unsaved_work().iter().map(|work| work.summary.clone()).collect()
}

fn restore(bench: &mut Bench) -> &mut Bench {
    let id = bench.unsaved_work()[0].id.clone();
    bench.send(File::Restore(id))
}

#[test]
fn the_first_format_of_settings_is_read_and_written() {
    let fixture = include_str!("../fixtures/settings-1.json");
    let mut bench = stored(SETTINGS, fixture.as_bytes());
    let recent = vec!["/patterns/glider.rle".into()];
    let expected = Settings {
        theme: Theme::Trails,
        grid: false,
        labels: true,
        reduced_flashing: true,
        stop_at_cycle: true,
        density: 0.25,
        recent,
    };
    assert_eq!(*bench.settings(), expected);
    bench.send(Setting::Density(0.5)).wait(2.0);
    let written = String::from_utf8(bench.storage.read(SETTINGS).unwrap().unwrap()).unwrap();
    assert_eq!(written, fixture.trim_end().replace("0.25", "0.5"));
}

#[test]
fn damaged_settings_are_set_aside_and_reported() {
    let mut bench = stored(SETTINGS, b"{\"format\": 1, \"theme\": ");
    bench.says(Level::Warning, "settings.json.damaged").send(Setting::ToggleGrid).close().unwrap();
    assert_eq!(bench.storage.read("settings.json.damaged").unwrap().unwrap(), b"{\"format\": 1, \"theme\": ");
    assert!(!bench.again().settings().grid);
}

#[test]
fn the_settings_of_a_newer_version_are_left_alone() {
    let mut bench = stored(SETTINGS, b"{\"format\": 2}");
    bench.says(Level::Warning, "newer").send(Setting::ToggleGrid).close().unwrap();
    assert_eq!(bench.storage.read(SETTINGS).unwrap().unwrap(), b"{\"format\": 2}");
}

#[test]
fn two_copies_keep_each_others_settings() {
    let mut first = Bench::blank();
    let mut second = first.again();
    first.send(Setting::Theme(Theme::Light)).close().unwrap();
    second.send(Setting::ToggleLabels).close().unwrap();
    assert_eq!(*first.again().settings(), Settings { theme: Theme::Light, labels: true, ..Settings::default() });
}

#[test]
fn the_first_format_of_unsaved_work_is_restored_with_its_start() {
    let mut bench = stored("recovery/1.json", include_bytes!("../fixtures/recovery-1.json"));
    assert_eq!(offers(&bench), ["Sketch, 4 cells"]);
    let status = restore(&mut bench).status();
    assert_eq!(
        (&*status.title, &*status.rule, status.generation, status.unsaved),
        ("Sketch", "HighLife", 6.into(), true)
    );
    assert_eq!(bench.send(Play::Reset).cells(), picture("OOO").translate(0, 1));
    assert_eq!(bench.send(Play::Step).send(Play::Step).send(Play::StepBack).generation(), 1);
}

#[test]
fn a_drawing_survives_a_crash_even_after_it_has_run_to_death() {
    let mut bench = Bench::blank();
    bench.drag((0, 0), (1, 0)).send(Play::Run).wait(2.0).shows("");
    let mut next = bench.again();
    assert_eq!(offers(&next), ["Untitled, 2 cells"]);
    restore(&mut next).shows("OO").wait(2.0);
    assert_eq!(offers(&next.again()), ["Untitled, 2 cells"]);
}

#[test]
fn work_in_a_rule_that_came_with_its_file_is_restored_without_that_file() {
    let rule = Rule::from_source("@RULE Idle\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n").unwrap();
    let mut bench = Bench::blank();
    bench.send(Edit::Rule(rule)).send(Pointer::Pen(2)).click(1, 0).close().unwrap();
    assert_eq!(restore(&mut bench.again()).shows(".2").status().rule, "Idle");
}

#[test]
fn closing_keeps_the_very_last_edit() {
    let mut bench = Bench::with(GLIDER);
    bench.click(0, 0).close().unwrap();
    restore(&mut bench.again()).shows("OO. ..O OOO");
}

#[test]
fn opening_another_pattern_leaves_work_one_undo_away_and_on_offer() {
    let mut bench = Bench::blank();
    bench.click(0, 0).open("block").says(Level::Info, "one Undo away").click(5, 5).wait(2.0);
    let mut offered = offers(&bench.again());
    offered.sort();
    assert_eq!(offered, ["Block, 5 cells", "Untitled, 1 cell"]);
    bench.send(Command::Undo).send(Command::Undo).shows("O");
}

#[test]
fn what_was_saved_undone_wiped_or_discarded_is_not_offered() {
    for command in [File::Keep("a".into()).into(), Command::Undo, Edit::Clear.into()] {
        let mut bench = Bench::named("block");
        bench.click(5, 5).wait(2.0).send(command).close().unwrap();
        assert_eq!(offers(&bench.again()), [""; 0]);
    }
    let mut bench = stored("recovery/1.json", include_bytes!("../fixtures/recovery-1.json"));
    bench.send(File::Discard("1".into())).wait(2.0);
    assert_eq!(bench.storage.list(RECOVERY).unwrap(), [""; 0]);
}

#[test]
fn a_drawing_that_a_random_board_has_replaced_is_still_offered() {
    let mut bench = Bench::blank();
    bench.click(0, 0).send(Edit::Random).send(Edit::Classroom).close().unwrap();
    assert_eq!(offers(&bench.again()), ["Untitled, 1 cell"]);
}

#[test]
fn undoing_a_wipe_brings_the_draft_back() {
    let mut bench = Bench::blank();
    bench.click(0, 0).wait(2.0).send(Edit::Clear).wait(2.0).send(Command::Undo).wait(2.0);
    assert_eq!(offers(&bench.again()), ["Untitled, 1 cell"]);
}

#[test]
fn two_copies_do_not_lose_each_others_work() {
    let mut first = Bench::blank();
    first.click(0, 0).wait(2.0);
    let mut second = first.again();
    let id = second.unsaved_work()[0].id.clone();
    second.send(File::Discard(id)).drag((0, 0), (2, 0)).close().unwrap();
    first.close().unwrap();
    assert_eq!(offers(&first.again()).len(), 2);
}

#[test]
fn a_damaged_draft_is_set_aside_and_reported() {
    let mut bench = stored("recovery/1.json", b"\0\0");
    assert_eq!(bench.says(Level::Warning, "set aside").storage.list(RECOVERY).unwrap(), ["1.json.damaged"]);
}

#[derive(Debug)]
struct FullDisk(MemoryStorage);

impl Storage for FullDisk {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read(key)
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.0.remove(key)
    }
}

#[test]
fn on_a_full_disk_the_user_is_told_and_the_old_draft_stays() {
    let storage = stored("recovery/1.json", include_bytes!("../fixtures/recovery-1.json")).storage.clone();
    let mut session = Session::new(Host::new(Arc::new(FullDisk(storage.clone()))).with_slices());
    session.apply(File::Restore("1".into()));
    session.finish_work();
    session.apply(Pointer::Press(9.0, 9.0));
    (0..4).for_each(|second| _ = session.tick(Duration::from_secs(second)));
    assert!(session.message().unwrap().text.contains("Cannot keep a copy"));
    assert!(session.close().is_err());
    assert_eq!(storage.list(RECOVERY).unwrap(), ["1.json"]);
}

use lifewright_core::{Pattern, Rect, Rule};

use super::*;
use crate::store::{FolderStorage, MemoryStorage};

fn row(length: u32) -> Document {
    Document::new(Pattern::filled(&Rect::new(0, 0, length, 1), 1), Rule::default())
}

fn empty() -> (MyPatterns, MemoryStorage) {
    let storage = MemoryStorage::default();
    (MyPatterns::new(Arc::new(storage.clone())), storage)
}

#[track_caller]
fn check(mine: &MyPatterns, names_and_lengths: &[(&str, u32)]) {
    let found: Vec<_> = mine.names().unwrap().iter().map(|name| mine.load(name).unwrap()).collect();
    let wanted: Vec<_> = names_and_lengths.iter().map(|&(name, length)| row(length).with_name(name)).collect();
    assert_eq!(found, wanted);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let (mine, _) = empty();
    mine.save("Row", &row(1), Overwrite::No).unwrap();
    mine.save("other", &row(2), Overwrite::No).unwrap();
    assert!(matches!(mine.save(" ROW ", &row(3), Overwrite::No), Err(StoreError::Exists(name)) if name == "Row"));
    assert!(matches!(mine.rename("other", "row", Overwrite::No), Err(StoreError::Exists(_))));
    check(&mine, &[("other", 2), ("Row", 1)]);

    mine.save("other", &row(3), Overwrite::Yes).unwrap();
    mine.rename("other", "Row", Overwrite::Yes).unwrap();
    check(&mine, &[("Row", 3)]);
    mine.delete("row").unwrap();
    check(&mine, &[]);
}

#[test]
fn a_rename_may_change_only_the_case_and_keeps_the_rest_of_the_file() {
    let (mine, storage) = empty();
    storage.write("patterns/row.rle", b"#N row\nx = 2, y = 1\noo! by hand").unwrap();
    mine.rename("row", "Row", Overwrite::No).unwrap();
    assert_eq!(storage.list(PATTERNS).unwrap(), ["Row.rle"]);
    assert_eq!(storage.read("patterns/Row.rle").unwrap().unwrap(), b"#N Row\nx = 2, y = 1\noo! by hand");
}

#[test]
fn any_name_is_kept_on_a_disk_and_stays_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mine = MyPatterns::new(Arc::new(FolderStorage::new(folder.path())));
    let longest = "长".repeat(names::MAX_STEM_BYTES / 3);
    let names = ["../a", "/etc/x", "2c/7", "con", "滑翔机", &longest];
    for name in names {
        mine.save(name, &row(1), Overwrite::No).unwrap();
    }
    check(&mine, &names.map(|name| (name, 1)));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    assert!(matches!(mine.save(&format!("{longest}长"), &row(1), Overwrite::No), Err(StoreError::LongName)));
    assert!(matches!(mine.save(" \n", &row(1), Overwrite::No), Err(StoreError::EmptyName)));
}

#[test]
fn what_is_too_large_for_rle_is_kept_as_macrocell() {
    let (mine, storage) = empty();
    let vast = Document::new(Pattern::filled(&Rect::new(0, 0, 1u64 << 40, 1u64 << 40), 1), Rule::default());
    mine.save("vast", &row(1), Overwrite::No).unwrap();
    mine.save("vast", &vast, Overwrite::Yes).unwrap();
    assert_eq!(storage.list(PATTERNS).unwrap(), ["vast.mc"]);
    assert_eq!(mine.load("vast").unwrap().pattern().population(), 1u128 << 80);
}

#[test]
fn a_file_is_set_aside_only_for_its_own_faults() {
    let (mine, storage) = empty();
    storage.write("patterns/ruled.rle", b"x = 1, y = 1, rule = NotHereYet\no!").unwrap();
    storage.write("patterns/sound.rle", b"x = 1, y = 1, rule = /2/3\nB!").unwrap();
    storage.write("patterns/torn.rle", b"\0\0\0\0").unwrap();
    let two_states = ReadOptions::default().with_rule(Rule::default());
    assert!(matches!(mine.load("ruled"), Err(StoreError::Read(..))));
    assert!(matches!(mine.load_with("sound", &two_states), Err(StoreError::Read(..))));
    assert!(matches!(mine.load("torn"), Err(StoreError::Damaged { .. })));
    assert_eq!(storage.list(PATTERNS).unwrap(), ["ruled.rle", "sound.rle", "torn.rle.damaged"]);
}

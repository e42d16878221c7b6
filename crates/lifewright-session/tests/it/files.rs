use std::fs;

use lifewright_core::Document;
use lifewright_session::export::{ExportOptions, PictureFormat};
use lifewright_session::store::Storage;
use lifewright_session::{Command, Destination, Effect, File, Level, Play, Request, Source};

use crate::bench::{Bench, GLIDER, picture};

fn bytes(name: &str, text: &str) -> File {
    File::Open(Source::Bytes { name: name.into(), bytes: text.as_bytes().into() })
}

fn mine(bench: &Bench) -> Vec<String> {
    bench.shelf("").into_iter().filter(|item| matches!(item.source, Source::Mine(_))).map(|item| item.name).collect()
}

#[test]
fn a_saved_file_opens_again_and_is_a_recent_one() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), Bench::with(GLIDER));
    assert_eq!(bench.click(9, 9).send(File::Save).take_effects(), [Effect::Request(Request::SaveAs)]);
    assert!(bench.status().unsaved);
    bench.send(Play::Step).send(File::SaveAs(Destination::Typed(folder.path().join("ship"))));
    let (path, saved) = (folder.path().join("ship.rle"), bench.document().clone());
    assert_eq!((bench.status().unsaved, &*bench.status().title), (false, "ship.rle"));
    bench.open("block").send(File::Open(Source::Path(path.clone())));
    assert_eq!((bench.document(), &bench.settings().recent), (&saved, &vec![path]));
}

#[test]
fn a_file_is_replaced_only_after_a_yes_and_then_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut bench) = (folder.path().join("old.rle"), Bench::blank());
    fs::write(&path, "#C a note\nx = 3, y = 1\n3o!").unwrap();
    let on_disk = || Document::open(&path).unwrap();
    bench.send(File::Open(Source::Path(path.clone()))).send(Play::Step).send(File::Save);
    assert_eq!(bench.question().unwrap().yes, "Replace");
    bench.send(Command::Answer(false));
    assert_eq!(on_disk().generation(), 0);
    bench.send(File::Save).send(Command::Answer(true)).send(Play::Step).send(File::Save);
    assert_eq!((on_disk().generation(), on_disk().comments()), (2.into(), &["a note".to_owned()][..]));
}

#[test]
fn a_failed_save_is_an_error_and_the_work_stays_unsaved() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), Bench::blank());
    for (name, cause) in [("missing/a.rle", "Cannot save a.rle"), ("a.docx", ".rle")] {
        bench.drag((0, 0), (2, 2)).click(5, 5).send(File::SaveAs(Destination::Typed(folder.path().join(name))));
        assert!(bench.says(Level::Error, cause).status().unsaved);
        bench.click(7, 7);
    }
}

#[test]
fn closing_waits_for_a_save_and_reports_its_failure() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), Bench::with(GLIDER));
    bench.apply(File::SaveAs(Destination::Typed(folder.path().join("a.mc"))));
    assert_eq!(bench.close(), Ok(()));
    assert_eq!(*Document::open(folder.path().join("a.mc")).unwrap().pattern(), picture(GLIDER));
    bench.apply(File::SaveAs(Destination::Typed(folder.path().join("missing/a.mc"))));
    assert!(bench.close().unwrap_err().contains("Cannot save"));
}

#[test]
fn a_bad_file_names_itself_and_its_line_and_leaves_the_board_alone() {
    let mut bench = Bench::with(GLIDER);
    bench
        .send(bytes("bad.rle", "#C\nx = 3, y = 1, rule = Nonesuch\n3o!"))
        .says(Level::Error, "bad.rle: line 2")
        .shows(GLIDER);
    assert!(bench.wait(60.0).message().is_some());
    assert_eq!(bench.send(bytes("good.rle", "3o!")).message(), None);
}

#[test]
fn only_the_latest_of_two_openings_counts_and_one_can_be_cancelled() {
    let mut bench = Bench::blank();
    bench.apply(bytes("slow.rle", "3o!"));
    assert_eq!(bench.open("block").status().title, "Block");
    bench.apply(bytes("slow.rle", "3o!"));
    assert_eq!(bench.send(Command::Cancel).status().title, "Block");
}

#[test]
fn a_file_of_many_patterns_opens_its_first_and_shelves_them_all() {
    let mut bench = Bench::blank();
    bench.send(bytes("saved.json", r#"{"dot": [[0, 0]], "dash": [[0, 0], [0, 1]]}"#)).shows("O");
    let dash = bench.shelf("dash").remove(0);
    assert_eq!(dash.category, "saved.json");
    assert!(bench.thumbnail(&dash.source, 16).is_some());
    bench.send(File::Open(dash.source)).shows("OO");
}

#[test]
fn a_file_that_could_mean_two_things_is_asked_about() {
    let mut bench = Bench::blank();
    bench.send(bytes("cells.csv", "1,0\n0,1\n1,1\n")).shows("");
    while !bench.question().unwrap().text.contains("rows of cells") {
        bench.send(Command::Answer(false));
    }
    bench.send(Command::Answer(true)).shows("O. .O OO");
}

#[test]
fn downloads_hold_the_pattern_or_the_picture() {
    let mut bench = Bench::named("Gosper glider gun");
    let name = bench.file_name();
    bench.send(File::SaveAs(Destination::Download(name)));
    bench.send(File::Export(ExportOptions::new(PictureFormat::Png).into(), Destination::Download("gun".into())));
    let [Effect::Download { name: first, bytes: rle }, Effect::Download { name: second, bytes: png }] =
        &bench.take_effects()[..]
    else {
        panic!("{:?}", bench.message())
    };
    assert_eq!([first, second], ["gosper-glider-gun.rle", "gun.png"]);
    assert_eq!(Document::parse(str::from_utf8(rle).unwrap()).unwrap(), *bench.document());
    assert!(png.starts_with(b"\x89PNG"));
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let (folder, mut bench) = (tempfile::tempdir().unwrap(), Bench::with(GLIDER));
    let options = ExportOptions { frames: Some(100_000), ..ExportOptions::new(PictureFormat::Gif) };
    bench.apply(File::Export(options.into(), Destination::Typed(folder.path().join("long.gif"))));
    (0..2).for_each(|second| _ = bench.tick(std::time::Duration::from_secs(second)));
    assert_eq!(bench.status().busy.unwrap().text, "Making long.gif");
    bench.send(Command::Cancel);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_shelf_is_searched_and_each_category_comes_once() {
    let bench = Bench::blank();
    let gun = bench.shelf("gosper glider").remove(0);
    assert_eq!((&*gun.name, &*gun.credit), ("Gosper glider gun", "Bill Gosper, 1970"));
    let mut categories: Vec<_> = bench.shelf("glider").into_iter().map(|item| item.category).collect();
    categories.dedup();
    assert!(categories.iter().all(|category| categories.iter().filter(|other| *other == category).count() == 1));
}

#[test]
fn my_patterns_are_kept_renamed_and_deleted_but_never_without_a_yes() {
    let mut bench = Bench::with(GLIDER);
    bench.send(File::Keep("滑翔机".into())).open("block").send(File::Keep("../two".into()));
    bench.send(File::Keep("滑翔机".into())).send(Command::Answer(false));
    bench.send(File::Rename { from: "../two".into(), to: "滑翔机".into() }).send(Command::Escape);
    bench.send(File::Delete("滑翔机".into())).send(Command::Answer(false));
    bench.send(File::Open(Source::Mine("滑翔机".into()))).shows(GLIDER);
    assert_eq!(mine(&bench), ["../two", "滑翔机"]);

    bench.send(File::Rename { from: "../two".into(), to: "滑翔机".into() }).send(Command::Answer(true));
    bench.send(File::Open(Source::Mine("滑翔机".into()))).shows("OO OO");
    assert!(mine(bench.send(File::Delete("滑翔机".into())).send(Command::Answer(true))).is_empty());
}

#[test]
fn two_copies_do_not_replace_each_others_patterns_unasked() {
    let mut first = Bench::with(GLIDER);
    let mut second = first.again();
    first.send(File::Keep("a".into()));
    assert!(second.open("block").send(File::Keep("a".into())).question().is_some());
}

#[test]
fn a_thumbnail_of_mine_comes_later_and_a_damaged_one_is_reported() {
    let mut bench = Bench::with(GLIDER);
    bench.send(File::Keep("a".into())).storage.write("patterns/b.rle", b"x = 1, y = 1\n0o?").unwrap();
    let sources = ["a", "b"].map(|name| Source::Mine(name.into()));
    assert!(sources.iter().all(|source| bench.thumbnail(source, 32).is_none()));
    let image = bench.wait(0.0).says(Level::Error, "set aside").thumbnail(&sources[0], 32).unwrap();
    assert!(image.pixels.iter().any(|pixel| pixel[..3] == bench.theme().colors().live));
}

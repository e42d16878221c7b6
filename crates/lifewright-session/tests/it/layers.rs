use lifewright_core::Document;
use lifewright_session::{Command, Destination, Edit, File, LayerId, Layers, Look, Play, Source, UndoAction};

use crate::harness::{GLIDER, Harness, picture};

/// A glider in the first layer and a block in the second, which is the current one.
fn two_layers() -> (Harness, [LayerId; 2]) {
    let mut app = Harness::with(GLIDER);
    let first = app.layer().id();
    let second = app.send(Layers::Add).shows("").open("block").layer().id();
    (app, [first, second])
}

#[test]
fn each_layer_has_its_own_cells_undo_selection_and_view() {
    let (mut app, [first, second]) = two_layers();
    let scale = app.layer().scale();
    app.click(3, 0).send(Edit::SelectAll).send(Look::ZoomOut).send(Layers::Select(first)).shows(GLIDER);
    assert_eq!((app.status().undo, app.status().selection, app.layer().scale()), (None, None, scale));
    app.send(Play::Step).send(Layers::Select(second)).shows("OO.O OO");
    assert!(app.layer().scale() < scale && app.status().selection.is_some());
    app.send(Command::Undo).shows("OO OO");
    assert_eq!(app.layers()[0].status().undo, Some(UndoAction::Step));
}

#[test]
fn a_layer_runs_on_while_another_is_the_current_one() {
    let (mut app, [first, second]) = two_layers();
    app.send(Layers::Select(first)).send(Play::Run).send(Layers::Select(second)).wait(1.0);
    assert_eq!((app.generation(), app.layers()[0].status().generation), (0, 16.into()));
}

#[test]
fn a_result_goes_to_the_layer_that_asked_for_it() {
    let (folder, (mut app, [first, second])) = (tempfile::tempdir().unwrap(), two_layers());
    app.click(9, 9).apply(File::SaveAs(Destination::Typed(folder.path().join("second.rle"))));
    app.apply(Layers::Select(first));
    app.apply(File::Open(Source::Bytes { name: "first.rle".into(), bytes: b"3o!"[..].into() }));
    app.apply(Layers::Add);
    assert_eq!(app.send(Command::Cancel).shows("").status().title, "Untitled");
    assert_eq!(app.send(Layers::Select(first)).shows("OOO").status().title, "first.rle");
    let status = app.send(Layers::Select(second)).status();
    assert_eq!((&*status.title, status.unsaved), ("second.rle", false));
}

#[test]
fn a_closed_layer_finishes_its_save_and_drops_its_opening() {
    let (folder, (mut app, [_, second])) = (tempfile::tempdir().unwrap(), two_layers());
    app.apply(File::SaveAs(Destination::Typed(folder.path().join("block.rle"))));
    app.apply(File::Open(Source::Bytes { name: "late.rle".into(), bytes: b"3o!"[..].into() }));
    app.send(Layers::Close(second)).shows(GLIDER);
    assert_eq!(*Document::open(folder.path().join("block.rle")).unwrap().pattern(), picture("OO OO"));
}

#[test]
fn cells_are_copied_between_layers() {
    let (mut app, [first, _]) = two_layers();
    app.send(Edit::Copy).send(Layers::Select(first)).send(Edit::PasteCopied).click(5, 1).shows(".O..OO ..O.OO OOO");
}

#[test]
fn the_unsaved_work_of_every_layer_is_kept_even_of_a_closed_one() {
    let (mut app, [first, second]) = two_layers();
    app.click(9, 9).send(Layers::Close(second)).click(9, 9).send(Layers::Add).click(0, 0).close().unwrap();
    let next = app.restarted();
    let kept: Vec<_> = next.unsaved_work().iter().map(|work| work.summary.clone()).collect();
    assert_eq!(next.layers().iter().map(|layer| layer.status().population).collect::<Vec<_>>(), [6, 1]);
    assert_eq!(kept, ["Block, 5 cells"]);

    let last = app.send(Layers::Close(first)).layer().id();
    assert_eq!(app.send(Layers::Close(last)).shows("").layers().len(), 1);
}

#[test]
fn a_new_layer_has_the_size_of_the_frame() {
    assert_eq!(Harness::blank().send(Look::Resize(90, 70)).send(Layers::Add).frame().image.pixels.len(), 90 * 70);
}

use crate::Sandbox;

const NOTED: &str = "#CXRLE Pos=-7,9 Gen=12\n#N Walker\n#C Mind the gap.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";

#[test]
fn nothing_is_lost_on_the_way_through_macrocell_and_gzip() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input("convert - a.mc.gz", NOTED).ok();
    assert!(std::fs::read(sandbox.path("a.mc.gz")).unwrap().starts_with(b"\x1f\x8b"));
    assert_eq!(sandbox.run("convert a.mc.gz -").ok(), NOTED);
}

#[test]
fn a_format_that_cannot_hold_something_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input("convert - a.txt --format cells", NOTED).fails(0, &["warning", "rule"]);
    assert!(sandbox.read("a.txt").ends_with("OOO\n"));
}

#[test]
fn a_file_can_be_converted_onto_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", NOTED);
    sandbox.run("convert a.rle --rule life a.rle").ok();
    assert_eq!(sandbox.read("a.rle"), NOTED.replace("B36", "B3"));
}

#[test]
fn a_lone_argument_is_only_an_output_for_a_random_board() {
    let sandbox = Sandbox::new();
    sandbox.run("convert a.rle").fails(2, &["lifewright convert"]);
    assert_eq!(sandbox.files(), [""; 0]);
    sandbox.run("convert --random 4x2 --density 1 a.rle").ok();
    assert!(sandbox.read("a.rle").ends_with("4o$4o!\n"));
}

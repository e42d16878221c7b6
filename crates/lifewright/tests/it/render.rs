use std::fs;

use crate::Sandbox;

#[test]
fn the_extension_chooses_the_kind_of_picture() {
    let sandbox = Sandbox::new();
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.SVG", b"<svg"), ("a.gif", b"GIF89a")] {
        assert!(sandbox.run(&format!("render toad -o {name}")).ok().starts_with(&format!("Saved {name}: 480x")));
        assert!(fs::read(sandbox.path(name)).unwrap().starts_with(start), "{name}");
    }
    assert!(sandbox.run("render toad -o - --format svg").ok().ends_with("</svg>\n"));
}

#[test]
fn options_shape_the_picture() {
    let sandbox = Sandbox::new();
    let cases = [
        ("pulsar --cell 2 -o a.gif", "38x38 pixels, a loop of 3 frames"),
        ("glider -g 1e3 --size 64x48 --theme Classroom -o a.png", "64x48 pixels, generation 1,000"),
        ("--random 20x10 --edges wrap --cell 3 --no-grid -o a.png", "72x42 pixels, generation 0"),
        ("acorn --region -5,-5,20,10 --cell 1 -o a.svg", "20x10 pixels, generation 0"),
        ("glider --frames 5 --every 4 --fps 2 --cell 1 -o a.gif", "11x11 pixels, 5 frames of generations 0 to 16"),
        ("glider --frames 5 --every 4 --follow --cell 1 -o a.gif", "7x7 pixels, 5 frames of generations 0 to 16"),
    ];
    for (arguments, summary) in cases {
        let outcome = sandbox.run(&format!("render {arguments}"));
        assert_eq!(outcome.ok().split_once(": ").unwrap().1.trim_end(), summary, "{arguments}");
    }
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_old_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("a.gif", "old");
    sandbox.run("render glider -o a.jpg").fails(2, &["a.jpg", ".png"]);
    sandbox.run("render glider -o a.png --frames 3").fails(2, &["--frames", ".gif"]);
    sandbox.run("render glider -o a.gif --theme neon").fails(2, &["classroom"]);
    sandbox.run("render glider -o a.gif --size 9x9 --cell 2").fails(2, &["--size", "--cell"]);
    sandbox.run("render glider -o a.gif --size 100000x100000").fails(1, &["100,000 × 100,000", "16,384"]);
    sandbox.run("render glider -o a.gif --cell 1000 --frames 100").fails(1, &["a smaller --cell"]);
    sandbox.run("render glider -o a.gif --fps 0").fails(1, &["frames a second"]);
    assert_eq!((sandbox.read("a.gif"), sandbox.files()), ("old".into(), vec!["a.gif".into()]));
}

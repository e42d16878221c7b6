//! A picture as a whole board, in and out.

use serde_json::Value;

use crate::Sandbox;

#[test]
fn a_picture_is_its_own_board_and_is_printed_in_its_own_marks() {
    let sandbox = Sandbox::new();
    for (dead, live, gap) in [
        (".", "O", ""),
        (".", "*", ""),
        ("-", "#", " "),
        ("0", "1", ""),
        ("0", "1", ","),
        ("0", "1", " "),
        ("FALSE", "TRUE", ";"),
    ] {
        let draw = |rows: &str| {
            let row = |row: &str| {
                row.chars().map(|cell| if cell == 'O' { live } else { dead }).collect::<Vec<_>>().join(gap) + "\n"
            };
            rows.split(' ').map(row).collect::<String>()
        };
        let start = draw("OOO.. ..... ..... .....");
        sandbox.write("board.txt", &start);
        for (edges, next) in [("walls", ".O... .O... ..... ....."), ("wrap", ".O... .O... ..... .O...")] {
            let printed = sandbox.run(&format!("run board.txt --edges {edges} -g 1 --print"));
            assert_eq!(printed.ok(), format!("Generation 0\n{start}\nGeneration 1\n{}\n", draw(next)));
            assert!(sandbox.run(&format!("run board.txt --edges {edges} -g 1")).ok().ends_with(&draw(next)));
        }
    }
    sandbox.run("run glider --edges walls").fails(2, &["--board WxH"]);
}

#[test]
fn a_board_whose_only_dead_cells_are_in_its_margins_is_read_whole() {
    let sandbox = Sandbox::new();
    for (dead, live, gap) in [
        ("-", "#", ""),
        ("-", "X", " "),
        (".", "#", " "),
        ("0", "1", ""),
        ("_", "*", ""),
        ("⬜", "⬛", ""),
        (" ", "*", ""),
    ] {
        let draw = |rows: [[&str; 3]; 3]| rows.map(|row| row.join(gap) + "\n").concat();
        let (row, column) = (draw([[dead; 3], [live; 3], [dead; 3]]), draw([[dead, live, dead]; 3]));
        let printed = sandbox.run_with_input("run - --edges walls -g 1 --print", &row);
        assert_eq!(printed.ok(), format!("Generation 0\n{row}\nGeneration 1\n{column}\n"));
    }
    assert_eq!(sandbox.run_with_input("run - --edges wrap --json", "000\n000\n").json()["rule"], "B3/S23:T3,2");
}

#[test]
fn a_spreadsheet_keeps_its_empty_margins_and_a_frame_of_bars_is_no_cell() {
    let sandbox = Sandbox::new();
    let boards = [
        (",,,,\n,,1,,\n,,1,,\n,,1,,\n,,,,\n", "5,5"),
        ("\t\t\t\t\n\t\tX\t\t\n\t\tX\t\t\n\t\tX\t\t\n\t\t\t\t\n", "5,5"),
        ("My board;;;;\n;;;;\n;1;1;1;\n;;;;\n", "5,3"),
        (",,\nx,x,x\n,,\n", "3,3"),
        ("|   | X |   |\n|   | X |   |\n|   | X |   |\n", "3,3"),
        ("|   |   |   |\n|---|---|---|\n|   |   |   |\n| X | X | X |\n|   |   |   |\n", "3,3"),
    ];
    for (text, size) in boards {
        let report = sandbox.run_with_input("run - --edges walls -g 1 --json", text).json();
        assert_eq!([&report["rule"], &report["population"]], [&format!("B3/S23:P{size}"), "3"], "{text}");
    }
    sandbox.run_with_input("run -", ",,,,\n,,NaN,,\n,,1,,\n,,1,,\n").fails(1, &["line 2", "NaN"]);
}

#[test]
fn a_saved_board_reopens_in_place_and_can_be_held_against_a_pupil_s() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", "...\nOOO\n...\n");
    sandbox.write("right.txt", "-#-\n-#-\n-#-\n");
    sandbox.write("wrong.txt", "#--\n#--\n#--\n");
    sandbox.run("run start.txt --edges walls -g 1 -o answer.cells").ok();
    assert!(sandbox.read("answer.cells").ends_with("\n.O.\n.O.\n.O.\n"));
    sandbox.run("diff answer.cells right.txt --exact").ok();
    sandbox.run("diff answer.cells wrong.txt --exact").fails(1, &[]);
    sandbox.write("short.txt", "-#-\n-#-\n");
    assert!(sandbox.run("diff answer.cells short.txt --exact").stdout.starts_with("The boards differ"));
    sandbox.run("convert answer.cells answer.csv --format matrix").ok();
    assert_eq!(sandbox.read("answer.csv"), "0,1,0\n".repeat(3));
    sandbox.run("diff answer.csv answer.cells --edges walls --exact").ok();
}

#[test]
fn on_the_plane_the_printed_grid_grows_with_the_pattern() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run_with_input("run - -g 3 --every 2 --print", "***\n");
    assert_eq!(
        printed.ok(),
        "Generation 0\n***\n\nGeneration 2\n***\n\nGeneration 3, top left at x = 0, y = -1\n.*.\n.*.\n.*.\n\n"
    );
    sandbox.run("run glider --print -o -").fails(2, &["--print"]);
    sandbox.run("run 'Gosper glider gun' -g 1e6 --every 1e6 --print").fails(1, &["generation 1,000,000", "render"]);
}

#[test]
fn the_report_of_a_random_board_says_how_to_make_it_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("run --random 30x20 --density 30% -g 0 -o a.rle --json").json();
    let (seed, density) = (first["seed"].as_str().unwrap(), &first["density"]);
    sandbox.run(&format!("convert --random 30x20 --seed {seed} --density {density} b.rle")).ok();
    assert_eq!((sandbox.read("a.rle"), density.as_f64()), (sandbox.read("b.rle"), Some(0.3)));
    assert_eq!(sandbox.run("run glider --json").json()["seed"], Value::Null);
}

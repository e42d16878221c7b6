//! `diff` and `find`.

use serde_json::json;

use crate::{GLIDER, Sandbox};

#[test]
fn diff_sees_through_position_orientation_and_phase() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", GLIDER);
    sandbox.write("b.rle", "#CXRLE Pos=50,-9\nx = 3, y = 3\nb2o$2o$2bo!");
    assert!(sandbox.run("diff a.rle b.rle").ok().starts_with("The same, with b.rle run for 1 generation"));
    assert_eq!(sandbox.run("diff a.rle glider --exact").ok(), "The same\n");
    sandbox.run("diff a.rle b.rle --exact").fails(1, &[]);
    sandbox.run("run 'Gosper glider gun' -g 7 -o gun.rle").ok();
    sandbox.run("diff gun.rle 'Gosper glider gun'").ok();
}

#[test]
fn diff_says_where_and_tells_a_difference_from_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 7, y = 2\n2o3b2o$2o3bo!");
    sandbox.write("b.rle", "#CXRLE Pos=10,10\nx = 7, y = 2\n2o3b2o$2o3b2o!");
    let outcome = sandbox.run("diff a.rle b.rle");
    outcome.fails(1, &[]);
    assert!(
        outcome.stdout.contains("+ 1 cell only in b.rle: (6, 1)\n") && outcome.stdout.ends_with("OO...OO\nOO...O+\n"),
        "{outcome:?}"
    );
    let answer: serde_json::Value = serde_json::from_str(&sandbox.run("diff a.rle b.rle --json").stdout).unwrap();
    assert_eq!(
        [&answer["same"], &answer["dx"], &answer["only_b"]["cells"]],
        [&json!(false), &json!("-10"), &json!([{"x": "6", "y": "1", "state": 1}])]
    );

    sandbox.write("c.rle", GLIDER.replace("B3/", "B36/"));
    let outcome = sandbox.run("diff glider c.rle");
    assert!(outcome.status == Some(1) && outcome.stdout.starts_with("The rules differ"), "{outcome:?}");
    sandbox.run("diff glider c.rle --rule Life").ok();
    sandbox.write("walls.rle", GLIDER.replace("S23", "S23:P8,8"));
    sandbox.write("torus.rle", GLIDER.replace("S23", "S23:T8,8"));
    sandbox.run("diff walls.rle torus.rle").fails(1, &[]);
    sandbox.run("diff glider torus.rle").ok();
    for (mark, status) in [("B", 0), ("F", 1)] {
        let outcome =
            sandbox.run_with_input("diff block -", &format!("x = 3, y = 2, rule = LifeHistory\n2A$2A{mark}!"));
        assert_eq!(outcome.status, Some(status));
    }
    sandbox.run("diff a.rle missing.rle").fails(2, &["missing.rle"]);
    sandbox.run("diff - -").fails(2, &["standard input"]);
}

#[test]
fn find_lists_the_places_and_replaces_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "x = 12, y = 3\n3o4bo2b2o$7bo2b2o$7bo!");
    sandbox.write("row.rle", "x = 3, y = 1\n3o!");
    assert_eq!(
        sandbox.run("find row.rle a.rle").ok(),
        "Found in 2 places\n  x = 0, y = 0: as given\n  x = 7, y = 0: turned by 90°\n"
    );
    assert_eq!(sandbox.run("find glider a.rle --json").json(), json!({"count": 0, "places": []}));
    assert_eq!(sandbox.run("find snark 'Snark loop' --json").json()["count"], 4);
    assert_eq!(sandbox.run("find block a.rle --board 20x9 --json").json()["count"], 1);

    sandbox.write("dot.rle", "x = 1, y = 1\no!");
    assert!(sandbox.run("find row.rle a.rle --replace dot.rle -o -").ok().ends_with("o8b2o$6bo2b2o!\n"));
    sandbox.run("find row.rle a.rle --replace dot.rle -o row.rle").fails(2, &["row.rle", "left as it is"]);
    sandbox.run("find row.rle a.rle --replace dot.rle").fails(2, &["--output"]);
}

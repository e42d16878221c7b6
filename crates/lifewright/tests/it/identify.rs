use serde_json::{Value, json};

use crate::{GLIDER, Sandbox};

#[test]
fn the_json_of_identify_keeps_its_keys() {
    let wanted = json!({
        "source": "-", "rule": "B3/S23", "kind": "spaceship", "name": "glider", "apgcode": "xq4_153",
        "period": 4, "dx": 1, "dy": 1, "settles_at": "0", "population": "5",
        "census": [{"apgcode": "xq4_153", "name": "glider", "count": 1}], "emits": null, "census_complete": true,
        "speed": "c/4 diagonal", "population_range": {"min": "5", "max": "5"}, "heat": 4.0, "reached": null,
        "summary": "Glider: a c/4 diagonal spaceship of period 4.",
        "entry": null, "min_rule": "B3aijn/S2ae3jnr", "max_rule": "B2ikn34-r5-n678/S0234-k5678", "streams": null,
        "objects": [{
            "apgcode": "xq4_153", "name": "glider", "direction": "south-east",
            "bounds": {"x": "0", "y": "0", "width": "3", "height": "3"},
        }],
    });
    assert_eq!(Sandbox::new().run_with_input("identify - --json", GLIDER).json(), wanted);
}

#[test]
fn keys_that_do_not_apply_are_null() {
    let sandbox = Sandbox::new();
    let gun = sandbox.run("identify 'Gosper glider gun' --json").json();
    assert_eq!(json!([gun["kind"], gun["period"], gun["settles_at"], gun["census"]]), json!(["gun", 30, null, null]));
    assert_eq!(gun["emits"], json!([{"apgcode": "xq4_153", "name": "glider", "count": 1}]));
    let acorn = sandbox.run("identify acorn --limit 100 --json").json();
    assert_eq!(json!([acorn["kind"], acorn["population"], acorn["census_complete"]]), json!(["unknown", null, null]));
    assert_eq!(acorn["reached"], json!({"generation": "100", "population": "76"}));
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.rle", "<html>Not found</html>");
    let outcome = sandbox.run("identify block bad.rle blinker --json");
    outcome.fails(1, &["bad.rle"]);
    let names: Vec<_> = outcome.stdout.lines().map(|line| line.parse::<Value>().unwrap()["name"].clone()).collect();
    assert_eq!(names, ["block", "blinker"]);
}

#[test]
fn every_pattern_of_a_file_is_identified() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "all.rle",
        "#N one\nx = 2, y = 2\n2o$2o!\n#N bad\nx = 1, y = 1, rule = B9\no!\n#N two\nx = 3, y = 1\n3o!",
    );
    let outcome = sandbox.run("identify all.rle --json");
    outcome.fails(1, &["all.rle: bad"]);
    let lines = outcome.stdout.lines().map(|line| line.parse::<Value>().unwrap());
    assert_eq!(
        lines.map(|it| json!([it["entry"], it["name"]])).collect::<Value>(),
        json!([["one", "block"], ["two", "blinker"]])
    );
    assert_eq!(sandbox.run("identify all.rle --entry two --json").json()["name"], "blinker");
}

#[test]
fn a_gun_says_where_its_ships_go() {
    let streams = Sandbox::new().run("identify 'Gosper glider gun' --json").json()["streams"].clone();
    let glider = json!({
        "apgcode": "xq4_153", "name": "glider", "count": 1, "period": 4, "dx": 1, "dy": 1,
        "speed": "c/4 diagonal", "direction": "south-east",
    });
    assert_eq!(streams, json!([glider]));
}

#[test]
fn my_patterns_name_what_the_library_does_not() {
    let (sandbox, code) = (Sandbox::new(), "xp3_wggc2l2cggz25a8i2d2i8a52zy012521");
    let name = |pattern: &str| sandbox.run(&format!("identify {pattern} --json")).json()["census"][0]["name"].clone();
    assert_eq!(name(code), Value::Null);
    sandbox.run(&format!("run {code} -g 1 -o find.rle")).ok();
    std::fs::create_dir_all(sandbox.home("patterns")).unwrap();
    std::fs::copy(sandbox.path("find.rle"), sandbox.home("patterns/Lantern.rle")).unwrap();
    std::fs::write(sandbox.home("patterns/square.rle"), "x = 2, y = 2\n2o$2o!").unwrap();
    std::fs::write(sandbox.home("patterns/damaged.rle"), "x = 9, y = 9\n2o$").unwrap();
    assert_eq!(
        [name(code), name(&format!("{code} --rule LifeHistory")), name("block")],
        ["Lantern", "Lantern", "block"]
    );
    assert!(sandbox.run(&format!("identify {code}")).ok().starts_with("Lantern: "));
    assert!(sandbox.home("patterns/damaged.rle").exists());
}

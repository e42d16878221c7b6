use serde_json::{Value, json};

use crate::Sandbox;

#[test]
fn merged_shards_are_the_whole() {
    let sandbox = Sandbox::new();
    for part in 1..=3 {
        sandbox.run(&format!("search --seed abc --soups 50 --shard {part}/3 -o {part}.json")).ok();
    }
    let whole = sandbox.run("search --seed abc --soups 50 --threads 1 --json").json();
    assert_eq!(sandbox.run("merge 3.json 1.json 2.json -o all.json --json").json(), whole);
    assert_eq!(sandbox.read("all.json").parse::<Value>().unwrap(), whole);
    sandbox.run("merge all.json 2.json -o all.json").fails(1, &["2.json", "overlap", "16 to 32"]);
    sandbox.run("search --seed abc --shard 0/3").fails(2, &["from 1 to N"]);
}

#[test]
fn a_search_goes_on_from_its_output_and_overwrites_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run("search --seed abc --soups 20 -o a.json").ok();
    sandbox.run("search --soups 50 -o a.json").fails(0, &["Going on from the 20 soups"]);
    let saved = sandbox.read("a.json");
    assert_eq!(saved, sandbox.run("search --seed abc --soups 50 -o -").ok());

    sandbox.write("notes.json", "{}");
    sandbox.run("search --seed abc --soups 50 -o notes.json").fails(1, &["notes.json", "not a census"]);
    sandbox.run("search --seed xyz --soups 50 -o a.json").fails(1, &["a.json", "\"abc\"", "left as it is"]);
    assert_eq!([sandbox.read("a.json"), sandbox.read("notes.json")], [saved, "{}".to_owned()]);
}

#[test]
fn a_sample_opens_a_soup_that_gives_the_object() {
    let sandbox = Sandbox::new();
    let census = sandbox.run("search --seed a:b --soups 30 --json").json();
    let rarest = census["census"].as_array().unwrap().last().unwrap();
    let fate = sandbox.run(&format!("identify soup:a:b:{} --json", rarest["samples"][0])).json();
    assert!(fate["census"].as_array().unwrap().iter().any(|row| row["apgcode"] == rarest["apgcode"]));
}

#[test]
fn an_exploding_rule_is_reported() {
    Sandbox::new().run("search --rule seeds --soups 1e9").fails(1, &["B2/S explodes"]);
}

#[test]
fn the_report_names_the_soup_of_a_rare_find() {
    let report = Sandbox::new().run("search --seed lifewright --soups 100");
    let rare = report.ok().split_once("Rare finds:").unwrap().1;
    let find = rare.lines().find(|line| line.contains("middleweight spaceship")).unwrap();
    assert!(find.contains(" soup:lifewright:53 "), "{find}");

    let report = Sandbox::new().run("search --seed 'a b' --soups 100 --rule B38/S23");
    let advice = report.ok().lines().find(|line| line.starts_with("To watch")).unwrap();
    assert!(advice.contains("lifewright 'soup:a b:") && advice.ends_with("' --rule B38/S23"), "{advice}");
}

#[cfg(unix)]
#[test]
fn a_search_goes_on_after_ctrl_c_or_a_kill() {
    use std::process::Stdio;

    for (signal, status) in [("INT", Some(130)), ("KILL", None)] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("search --seed abc --soups 1e9 --threads 1 -o a.json");
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        crate::sandbox::wait_until(&mut child, || sandbox.path("a.json").exists());
        sandbox.signal(&child, &[signal]);
        assert_eq!(crate::sandbox::wait_for_exit(child).status, status);

        let soups = sandbox.read("a.json").parse::<Value>().unwrap()["soups"].as_u64().unwrap() + 10;
        let search = format!("search --seed abc --soups {soups} --json");
        let resumed = sandbox.run(&format!("{search} -o a.json"));
        resumed.fails(0, &["Going on from"]);
        assert_eq!(resumed.json(), sandbox.run(&search).json());
    }
}

#[test]
fn a_soup_opens_by_each_of_its_names() {
    let sandbox = Sandbox::new();
    let cells = |name: &str| sandbox.run(&format!("convert '{name}' - --format csv")).ok().to_owned();
    let wanted = cells("soup:k_abc:17:D4_+2");
    for name in ["soup:k_abc17:d4_+2", "https://catagolue.hatsya.com/hashsoup/D4_%2B2/k_abc17/b3s23?a#b"] {
        assert_eq!(cells(name), wanted);
    }
    assert_ne!(cells("soup:k_abc:17"), wanted);
    assert_eq!(cells("hashsoup/my_stdin/k_abc1-3o$o!/b3s23"), cells("soup:3o$o!"));
    assert_eq!(sandbox.run("run hashsoup/C1/k_abc17/b36s23 --json").json()["rule"], "B36/S23");
    assert_eq!(sandbox.run("run 'soup:ABA$3A!' --rule 23/3/3 -g 0 --json").json()["population"], "6");
    sandbox.run("run soup:abc:1:D9").fails(1, &["unknown symmetry", "D8_1"]);
}

#[test]
fn given_soups_count_as_their_seed_does_and_are_never_counted_twice() {
    let sandbox = Sandbox::new();
    let rle = |number| sandbox.run(&format!("convert soup:abc:{number} - --format rle")).ok().to_owned();
    let soups: Vec<_> = (0..12).map(rle).collect();
    sandbox.write("all.txt", format!("My soups\n\n{}The end\n", soups.concat()).replace('\n', "\r\n"));
    sandbox.run_with_input("search --input - -o a.json", &soups[..5].concat()).ok();
    let given = sandbox.run("search --input all.txt -o a.json --json").json();
    let hashed = sandbox.run("search --seed abc --soups 12 --json").json();
    assert_eq!((&given["census"], &given["symmetry"]), (&hashed["census"], &json!("stdin")));
    let record = &given["records"]["longest_lived"];
    let soup = &given["given"][given["seed"].as_str().unwrap()]["soups"][record["soup"].to_string()];
    let fate = sandbox.run(&format!("identify 'soup:{}' --json", soup.as_str().unwrap())).json();
    assert_eq!(fate["settles_at"], record["value"].to_string());

    let saved = sandbox.read("a.json");
    sandbox.run_with_input("search --input - -o a.json", &soups[..5].concat()).fails(1, &["fewer soups"]);
    sandbox.run_with_input("search --input - -o a.json", &soups[1].repeat(20)).fails(1, &["other soups"]);
    assert_eq!(sandbox.read("a.json"), saved);
    let mixed = soups[0].clone() + &soups[1].replace("B3/S23", "B36/S23");
    sandbox.run_with_input("search --input -", &mixed).fails(1, &["soup 2", "B36/S23", "--rule"]);
    assert_eq!(sandbox.run_with_input("search --input - --rule Life --json", &mixed).json()["soups"], 2);
    sandbox.run_with_input("search --input -", "\n").fails(1, &["no soups"]);
}

#[test]
fn the_clock_ends_a_search_with_a_census_of_its_first_soups() {
    let sandbox = Sandbox::new();
    let timed = sandbox.run("search --seed abc --symmetry D8_1 --time 50ms --json").json();
    assert_eq!(
        timed,
        sandbox.run(&format!("search --seed abc --symmetry D8_1 --soups {} --json", timed["soups"])).json()
    );
    sandbox.run("search --time 10").fails(2, &["unit"]);
}

#[test]
fn a_census_is_saved_in_the_format_of_its_name_and_its_text_stays_text() {
    let sandbox = Sandbox::new();
    let search = "search --seed '=1+</script><b>' --soups";
    sandbox.run(&format!("{search} 9 -o a.HTML")).ok();
    let whole = sandbox.run(&format!("{search} 30 -o a.HTML --json")).json();
    let (page, kinds) = (sandbox.read("a.HTML"), whole["census"].as_array().unwrap().len());
    assert_eq!([page.matches("<img").count(), page.matches("</script>").count()], [kinds, 1]);
    assert!(page.contains("c/4 diagonal") && !page.contains("<b>"));

    assert_eq!(sandbox.run("merge a.HTML -o a.csv --json").json(), whole);
    let table = sandbox.read("a.csv");
    assert_eq!(table.lines().count(), kinds + 1);
    assert!(table.contains("\nxq4_153,glider,") && table.contains(",'=1+") && !table.contains(",=1+"), "{table}");
    sandbox.run("merge a.HTML -o a.csv").ok();
    sandbox.run(&format!("{search} 9 -o less.json")).ok();
    sandbox.run("merge less.json -o a.csv").fails(1, &["lacks"]);
    sandbox.run("merge a.csv").fails(1, &["CSV"]);
    assert_eq!(sandbox.read("a.csv"), table);

    sandbox.write("old.csv", sandbox.read("less.json"));
    sandbox.run(&format!("{search} 30 -o old.csv")).fails(0, &["holds JSON", "Going on"]);
    assert_eq!(sandbox.read("old.csv").parse::<Value>().unwrap(), whole);
}

#[test]
fn unlike_censuses_are_never_added_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", r#"{"format":1,"rule":"B3/S23","symmetry":"C1","seed":"abc","soups":4,"census":[]}"#);
    sandbox.run("search --seed xyz --soups 3 -o new.json").ok();
    sandbox.run("search --seed xyz --soups 3 --symmetry C2_4 -o turned.json").ok();
    sandbox.run("merge old.json new.json").fails(0, &["4 of the 7 soups", "earlier Lifewright"]);
    sandbox.run("search --soups 6 -o old.json").fails(0, &["Going on", "4 of the 6 soups"]);
    sandbox.run("merge new.json turned.json").fails(1, &["C1 and C2_4"]);
    sandbox.run("merge new.json -o turned.json").fails(1, &["C2_4", "lacks"]);
}

#[test]
fn a_survey_has_a_line_for_each_rule() {
    let outcome =
        Sandbox::new().run_with_input("survey Life --input - --soups 40", "# Mine\r\n\r\nB9\r\n b3/s \r\nSeeds");
    outcome.fails(1, &["B9"]);
    let lines: Vec<Vec<_>> = outcome.stdout.lines().map(|line| line.split_whitespace().take(3).collect()).collect();
    assert_eq!(lines, [["Life", "settles", "ships:"], ["b3/s", "dies", "no"], ["Seeds", "explodes", "ships:"]]);
}

#[test]
fn a_sum_with_the_same_numbers_and_fewer_finds_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input("search --input - -o few.json", "xq4_153\nxs4_33").ok();
    sandbox.run_with_input("search --input - -o other.json", "xq4_153\nxs4_252").ok();
    sandbox.run("merge few.json -o other.json").fails(1, &["xs4_252", "lacks"]);
    sandbox.run("merge few.json other.json").fails(1, &["--seed"]);
    let mut old = sandbox.run("search --seed abc --soups 3 -o new.json --json").json();
    old.as_object_mut().unwrap().retain(|key, _| !["classifiers", "records"].contains(&key.as_str()));
    old["format"] = json!(1);
    // As PowerShell saves it.
    sandbox.write("old.json", format!("\u{feff}{old}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.run("merge old.json -o new.json").fails(1, &["a record", "lacks"]);
}

#[test]
fn what_follows_the_last_rle_is_no_soup() {
    let sandbox = Sandbox::new();
    for (end, soups) in [("xs4_33", 1), ("3o$o", 1), ("3o!", 2)] {
        let outcome = sandbox.run_with_input("search --input - --json", &format!("bo$2bo$3o!\n{end}"));
        assert_eq!((outcome.json()["soups"].clone(), outcome.stderr.contains("comment")), (json!(soups), soups == 1));
    }
}

use std::collections::BTreeMap;
use std::ops::Range;

use lifewright_core::analysis::{
    Behaviour, Census, CensusError, Kind, RecordKind, Search, SearchError, Survey, Symmetry, soup,
};
use lifewright_core::{Budget, Document, Progress, Rect, Rule, Transform};

use super::{identify, rle, spent_budget};

pub fn census(rule: &str, seed: &str, soups: Range<u64>) -> Census {
    finish(Search::new(&rule.parse().unwrap(), seed, soups).unwrap().with_threads(1))
}

fn finish(mut search: Search) -> Census {
    assert_eq!(search.work(&Budget::unlimited()), Ok(Progress::Done));
    search.census().clone()
}

#[test]
fn a_soup_is_the_hash_of_its_seed_and_number() {
    // The SHA-256 of "abc1" starts with the bytes db fc.
    let first_row = soup("abc", 1).crop(&Rect::new(0, 0, 16, 1));
    assert_eq!(&first_row, rle("B3/S23", "2ob2ob8o!").pattern());
}

#[test]
fn a_search_counts_what_identify_finds() {
    // Among the soups of Life are some whose gliders are taken out and must be put back.
    for (rule, soups) in [
        ("B3/S23", 150),
        ("B3678/S34678", 6),
        ("B3/S2-i34q", 6),
        ("B2/S34H", 6),
        ("23/3/3", 6),
        ("B0123478/S01234678", 6),
        ("B0124/S0124", 6),
        ("R2,C0,M1,S6..11,B9..9,NM", 3),
    ] {
        let mut wanted = BTreeMap::new();
        for number in 0..soups {
            for tally in identify(&Document::new(soup("both", number), rule.parse().unwrap())).census() {
                *wanted.entry(tally.species().apgcode().unwrap().to_owned()).or_insert(0) += tally.count();
            }
        }
        let found = census(rule, "both", 0..soups);
        let found: BTreeMap<_, _> = found.rows().iter().map(|row| (row.apgcode().to_owned(), row.count())).collect();
        assert_eq!(found, wanted, "{rule}");
    }
}

#[test]
fn threads_pauses_and_shards_change_nothing() {
    let whole = census("B3/S23", "abc", 0..90);
    let search = || Search::new(&Rule::default(), "abc", 0..90).unwrap();
    assert_eq!(finish(search().with_threads(3)), whole);

    let mut paused = search().with_threads(2);
    assert_eq!(paused.work(&spent_budget()), Ok(Progress::Paused));
    assert!((1..90).contains(&paused.census().soups()));
    assert_eq!(finish(search().resuming(paused.census().clone()).unwrap()), whole);

    let mut shards = census("B3/S23", "abc", 60..90);
    shards.merge(&census("B3/S23", "abc", 10..30)).unwrap();
    assert_eq!(finish(search().resuming(shards.clone()).unwrap()), whole);
    shards.merge(&census("B3/S23", "abc", 30..60)).unwrap();
    shards.merge(&census("B3/S23", "abc", 0..10)).unwrap();
    assert_eq!(shards.to_json(), whole.to_json());
}

#[test]
fn overlaps_and_other_rules_are_refused_and_change_nothing() {
    let mut sum = census("B3/S23", "abc", 0..10);
    let overlap = sum.merge(&census("B3/S23", "abc", 8..12)).unwrap_err();
    assert_eq!(overlap.to_string(), "the censuses overlap: soups 8 to 9 of the seed \"abc\" would count twice");
    assert!(matches!(sum.merge(&census("B3/S238", "abc", 10..12)), Err(CensusError::DifferentRules(..))));
    assert_eq!(sum, census("B3/S23", "abc", 0..10));
    for (rule, seed, soups) in [("B3/S238", "abc", 0..10), ("B3/S23", "xyz", 0..10), ("B3/S23", "abc", 0..9)] {
        let search = Search::new(&rule.parse().unwrap(), seed, soups).unwrap();
        assert!(matches!(search.resuming(sum.clone()), Err(SearchError::OtherSearch(_))));
    }
}

#[test]
fn rules_that_cannot_be_searched_say_why() {
    let error = |rule: &str| Search::new(&rule.parse().unwrap(), "abc", 0..1000)?.work(&Budget::unlimited());
    for rule in ["B2/S", "B3/S12345", "B1357/S1357"] {
        assert!(matches!(error(rule), Err(SearchError::Explodes(_))), "{rule}");
    }
    assert!(matches!(error("WireWorld"), Err(SearchError::ManyStates(_))));
    assert!(matches!(error("B3/S23:T64,64"), Err(SearchError::Bounded(_))));
}

#[test]
fn a_soup_that_grows_is_counted_as_such_with_what_lies_around() {
    let found = census("B3/S23", "lifewright", 15_263..15_264);
    let (objects, others): (Vec<_>, Vec<_>) = found.rows().into_iter().partition(|row| row.is_object());
    let others: Vec<_> = others.iter().map(|row| (row.apgcode(), row.count(), row.samples().collect())).collect();
    assert_eq!(others, [("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1, vec![("lifewright", 15_263)])]);
    assert_eq!(objects[0].name(), Some("block"));
}

#[test]
fn records_are_those_that_identify_finds() {
    for (rule, soups) in
        [("B3/S23", 120), ("B3/S", 200), ("B3/S2", 200), ("B3/S2-i34q", 40), ("23/3/3", 60), ("B/S", 9)]
    {
        let fates: Vec<_> =
            (0..soups).map(|it| identify(&Document::new(soup("far", it), rule.parse().unwrap()))).collect();
        let found = census(rule, "far", 0..soups);
        for &kind in RecordKind::ALL {
            let values = fates.iter().map(|fate| match kind {
                RecordKind::LongestDiehard if fate.kind() != Kind::Dies => 0,
                RecordKind::LargestAsh => fate.population().to_u64().unwrap(),
                _ => fate.settles_at().unwrap().to_u64().unwrap(),
            });
            let best = values.zip(0..).min_by_key(|&(value, _)| std::cmp::Reverse(value)).filter(|best| best.0 > 0);
            assert_eq!(found.record(kind).map(|it| (it.value(), it.soup().1)), best, "{rule} {kind:?}");
        }
        assert_eq!(found.died(), fates.iter().filter(|fate| fate.kind() == Kind::Dies).count() as u64);
    }
}

#[test]
fn soups_have_their_symmetries() {
    // A single row is its own mirror image.
    for symmetry in Symmetry::ALL.iter().filter(|symmetry| symmetry.name() != "1x256") {
        let cells = symmetry.soup("abc1").at_origin();
        let same = Transform::ALL.iter().filter(|&&transform| cells.transform(transform).at_origin() == cells).count();
        let order = if symmetry.name().starts_with(['C', 'D']) { symmetry.name()[1..2].parse().unwrap() } else { 1 };
        assert_eq!(same, order, "{symmetry}");
    }
}

#[test]
fn a_symmetric_search_counts_what_the_same_soups_give() {
    for name in ["C2_2", "D4_x4", "1x256"] {
        let symmetry: Symmetry = name.parse().unwrap();
        let hashed = finish(Search::new(&Rule::default(), "abc", 0..20).unwrap().with_symmetry(symmetry));
        let mut given = Search::of_given_soups(&Rule::default(), "abc").unwrap();
        given.give((0..20).map(|number| symmetry.soup(&format!("abc{number}")))).unwrap();
        let given = finish(given);
        assert_eq!((given.rows(), given.symmetry(), hashed.symmetry()), (hashed.rows(), "stdin", name));

        let mut other = Search::of_given_soups(&Rule::default(), "abc").unwrap().resuming(given).unwrap();
        assert!(matches!(other.give((0..20).map(|it| soup("abc", it))), Err(SearchError::OtherSearch(_))));
    }
}

#[test]
fn replicators_and_oversized_objects_have_catagolues_codes() {
    let codes = |rule: &str, soup: &str| {
        let mut search = Search::of_given_soups(&rule.parse().unwrap(), "one").unwrap();
        search.give([rle(rule, soup).pattern().clone()]).unwrap();
        finish(search).rows().iter().map(|row| row.apgcode().to_owned()).collect::<Vec<_>>()
    };
    assert!(codes("B36/S23", "2b3o$bo2bo$o3bo$o2bo$3o!").contains(&"zz_REPLICATOR".into()));
    // A barge of 250 cells on each side.
    let barge: String = (0..249).map(|x| format!("{}obo$", "b".repeat(x))).collect();
    assert_eq!(codes("B3/S23", &format!("bo${barge}249bo!")), ["ov_s500"]);
}

#[test]
fn a_survey_tells_what_a_rule_does() {
    for (rule, behaviour) in [("B3/S", Behaviour::Dies), ("B3/S23", Behaviour::Settles), ("B2/S", Behaviour::Explodes)]
    {
        let mut survey = Survey::new(&rule.parse().unwrap(), "abc", 50, Symmetry::default()).unwrap();
        assert_eq!((survey.work(&Budget::unlimited()), survey.behaviour()), (Ok(Progress::Done), behaviour));
        assert_eq!(survey.census().soups(), if behaviour == Behaviour::Explodes { 0 } else { 50 });
        assert_eq!(survey.objects().iter().any(|(code, _)| code.starts_with("xq")), behaviour != Behaviour::Dies);
    }
}

#[test]
fn gliders_that_meet_their_mirror_images_count_as_what_they_become() {
    let found =
        finish(Search::new(&Rule::default(), "lifewright", 54..55).unwrap().with_symmetry("D4_+2".parse().unwrap()));
    let rows: Vec<_> = found.rows().iter().map(|row| (row.name().unwrap(), row.count())).collect();
    assert_eq!(rows, [("block", 20), ("blinker", 12), ("beehive", 8), ("ship", 4)]);
}

#[test]
fn an_object_of_a_generations_rule_has_catagolues_code_and_opens_by_it() {
    let ship = Document::parse("xq4_46bqs8_08 23/3/3").unwrap();
    assert_eq!(identify(&ship).apgcode(), Some("xq4_46bqs8_08"));
    assert!(ship.pattern().cells_i64().unwrap().any(|(_, _, state)| state == 2));
}

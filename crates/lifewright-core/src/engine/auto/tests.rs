//! Plays the policy against recorded times, so that no test depends on a clock.

use super::costs::{Cells, Costs, Origin};
use super::messages::{Contender, Decision, Measurement, Outcome};
use super::policy::Policy;
use crate::Pattern;

/// The seconds that an engine took to reach generations 16, 32, 64 and so on.
#[derive(Clone)]
struct Curve(Vec<f64>);

impl Curve {
    /// One that costs `first` for 16 generations, and `factor` times the last for each step after.
    fn growing(first: f64, factor: f64) -> Self {
        Self((0..40).map(|steps| first + (0..steps).map(|step| first * factor.powi(step)).sum::<f64>()).collect())
    }

    /// Beyond the record, it goes on at its last rate.
    fn time(&self, generation: f64) -> f64 {
        let at = ((generation / 16.0).log2().max(0.0) as usize).min(self.0.len() - 2);
        let start = 16.0 * (at as f64).exp2();
        self.0[at] + (self.0[at + 1] - self.0[at]) * (generation / start - 1.0).max(0.0)
    }
}

#[derive(Clone)]
struct Trace {
    name: &'static str,
    cells: Cells,
    direct: Curve,
    hashlife: Curve,
    streamlife: Curve,
    opposed_share: f64,
}

fn traces() -> Vec<Trace> {
    let numbers = |text: &str| text.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<f64>>();
    let curve = |text| Curve(numbers(text).into_iter().map(|microseconds| microseconds / 1e6).collect());
    let trace = |line: &'static str| {
        let (name, rest) = line.split_once(' ').unwrap();
        let [cells, direct, hashlife] = rest.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let [blocks, distinct, population, side] = numbers(cells)[..] else { panic!("{line}") };
        let cells = Cells { blocks, distinct, population, is_irregular: true, side: Some(side) };
        let (direct, hashlife) = (curve(direct), curve(hashlife));
        Trace { name, cells, direct, streamlife: hashlife.clone(), hashlife, opposed_share: 0.0 }
    };
    include_str!("traces.txt").lines().filter(|line| !line.starts_with('#')).map(trace).collect()
}

/// HashLife or StreamLife in a play.
#[derive(Clone, Copy)]
struct Hashing {
    loaded_at: f64,
    generation: f64,
    unfinished: f64,
}

/// The seconds that the run takes if the caller wants `per_call` generations at a time, and each engine that is loaded.
fn play(trace: &Trace, generations: f64, per_call: f64) -> (f64, Vec<Contender>) {
    let (mut policy, mut decision) = (Policy::new(Costs::LIFE_LIKE), Decision::Look);
    let (mut latest, mut total, mut loads) = (0.0, 0.0, Vec::new());
    let (mut has_direct, mut hashing) = (false, None::<Hashing>);
    let left = |latest: f64| per_call - latest % per_call;
    while latest < generations {
        let (outcome, seconds) = match decision {
            Decision::Look => (Outcome::Looked(trace.cells), 1e-5),
            Decision::Survey => (Outcome::Surveyed { share: trace.opposed_share }, 1e-3),
            Decision::Forget => unreachable!("no bytes are reported"),
            Decision::Load(engine) => {
                loads.push(engine);
                match engine {
                    Contender::Direct => has_direct = true,
                    _ => hashing = Some(Hashing { loaded_at: latest, generation: latest, unfinished: 0.0 }),
                }
                (Outcome::Loaded(engine), trace.direct.time(0.0))
            }
            Decision::Run(engine @ Contender::Direct, turn) => {
                assert!(has_direct);
                let seconds = |taken: f64| trace.direct.time(latest + taken) - trace.direct.time(latest);
                let mut taken = left(latest);
                while taken > 8.0 && seconds(taken) > turn {
                    taken = (taken * 0.8).floor();
                }
                let seconds = seconds(taken);
                latest += taken;
                (Outcome::Ran { engine, generations: taken, new: taken, bytes: 0 }, seconds)
            }
            Decision::Run(engine, turn) => {
                let curve = if engine == Contender::HashLife { &trace.hashlife } else { &trace.streamlife };
                let state = hashing.as_mut().unwrap();
                let age = state.generation - state.loaded_at;
                let step = age.max(16.0).min(latest + left(latest) - state.generation);
                let needed = curve.time(age + step) - if age > 0.0 { curve.time(age) } else { 0.0 } - state.unfinished;
                let taken = if needed <= turn { step } else { 0.0 };
                state.unfinished = if needed <= turn { 0.0 } else { state.unfinished + turn };
                state.generation += taken;
                let new = (state.generation - latest).max(0.0);
                (latest, has_direct) = (latest + new, has_direct && new == 0.0);
                (Outcome::Ran { engine, generations: taken, new, bytes: 0 }, needed.min(turn))
            }
        };
        total += seconds;
        let (behind, is_watched) = (hashing.map(|state| latest - state.generation), latest >= per_call);
        decision = policy.next(Measurement { outcome, seconds, left: left(latest), is_watched, behind, has_direct });
    }
    (total, loads)
}

#[test]
fn recorded_runs_take_little_longer_than_with_the_better_engine() {
    let traces = traces();
    for generations in [128.0, 8192.0, 131_072.0, 1_048_576.0] {
        let mut misses = Vec::new();
        for trace in &traces {
            let best = trace.direct.time(generations).min(trace.hashlife.time(generations));
            let (seconds, _) = play(trace, generations, generations);
            assert!(seconds <= (3.0 * best).max(best + 0.01), "{} at {generations}: {seconds}, not {best}", trace.name);
            misses.extend((seconds > (1.3 * best).max(best + 0.01)).then_some((trace.name, seconds, best)));
        }
        assert!(misses.len() <= traces.len() / 25, "at {generations}: {misses:?}");
    }
}

#[test]
fn a_soup_loses_little_to_trials_of_hashlife() {
    let soup = &traces()[0];
    assert!(play(soup, 8192.0, 8192.0).0 < 1.1 * soup.direct.time(8192.0));
}

#[test]
fn a_collision_of_two_gliders_gets_no_trial_of_hashlife() {
    let cells = Cells { blocks: 2.0, distinct: 3.0, population: 10.0, is_irregular: false, side: Some(60.0) };
    let trace = Trace { cells, direct: Curve::growing(1e-7, 2.0), ..tape(0.0, Curve::growing(1.0, 2.0)) };
    assert_eq!(play(&trace, 256.0, 256.0).1, [Contender::Direct]);
}

fn tape(opposed_share: f64, streamlife: Curve) -> Trace {
    let cells = Cells { blocks: 70_000.0, distinct: 900.0, population: 300_000.0, is_irregular: false, side: None };
    let (direct, hashlife) = (Curve::growing(0.01, 2.0), Curve::growing(1e-4, 1.7));
    Trace { name: "tape", cells, direct, hashlife, streamlife, opposed_share }
}

#[test]
fn streamlife_is_chosen_for_opposed_streams_in_a_long_run() {
    let has_streamlife = |share: f64, generations: f64| {
        play(&tape(share, Curve::growing(1e-4, 1.3)), generations, generations).1.contains(&Contender::StreamLife)
    };
    assert!(has_streamlife(0.8, 1e8));
    assert!(!has_streamlife(0.2, 1e8) && !has_streamlife(0.8, 20_000.0));
}

#[test]
fn streamlife_is_given_up_if_it_is_slower() {
    let trace = tape(0.8, Curve::growing(1e-3, 2.0));
    let (seconds, loads) = play(&trace, 1e7, 1e7);
    assert!(loads.starts_with(&[Contender::HashLife, Contender::StreamLife, Contender::HashLife]), "{loads:?}");
    assert!(seconds < trace.streamlife.time(1e7) / 10.0, "{seconds}");
}

#[test]
fn a_run_that_is_watched_settles_on_the_faster_engine() {
    let cells = Cells { blocks: 100.0, distinct: 100.0, population: 3000.0, is_irregular: false, side: None };
    for (direct, hashlife) in [(1e-4, 1e-3), (1e-3, 1e-4)] {
        let (direct, hashlife) = (Curve::growing(direct, 2.0), Curve::growing(hashlife, 2.0));
        let trace = Trace { cells, direct, hashlife, ..tape(0.0, Curve::growing(1.0, 2.0)) };
        let (seconds, loads) = play(&trace, 200_000.0, 16.0);
        let best = trace.direct.time(200_000.0).min(trace.hashlife.time(200_000.0));
        assert!(seconds < 1.3 * best && loads.len() < 60, "{seconds}, not {best}, with {} loads", loads.len());
    }
}

#[test]
fn an_engine_that_ran_out_of_memory_gives_way_to_the_other() {
    for (dropped, other) in [(Contender::Direct, Contender::HashLife), (Contender::HashLife, Contender::Direct)] {
        let mut policy = Policy::new(Costs::BITS);
        let mut next = |outcome| {
            policy.next(Measurement {
                outcome,
                seconds: 0.0,
                left: 1e9,
                is_watched: false,
                behind: None,
                has_direct: false,
            })
        };
        let look = Outcome::Looked(traces()[0].cells);
        next(look);
        assert_eq!([next(Outcome::Dropped(dropped)), next(look)], [Decision::Look, Decision::Load(other)]);
    }
}

#[test]
fn noise_is_a_soup_and_an_agar_is_built() {
    let stripes = Pattern::from_cells((0..500).flat_map(|x| (0..250).map(move |y| (x, 2 * y))));
    assert_eq!(Costs::BITS.origin(Cells { distinct: 64.0, ..Cells::of(&stripes) }), Origin::Built);
    for density in [0.12, 0.5, 0.85] {
        assert_eq!(Costs::BITS.origin(Cells::of(&Pattern::random(500, 500, density, 1).unwrap())), Origin::Soup);
    }
}

#[test]
fn one_slow_call_does_not_have_a_huge_pattern_loaded_into_the_direct_engine() {
    let mut policy = Policy::new(Costs::BITS);
    let mut next = |outcome, seconds, is_watched| {
        let behind = (!matches!(outcome, Outcome::Looked(_))).then_some(0.0);
        policy.next(Measurement { outcome, seconds, left: 1.0, is_watched, behind, has_direct: false })
    };
    let cells = Cells { blocks: 85_000.0, distinct: 700.0, population: 7e6, is_irregular: false, side: None };
    assert_eq!(next(Outcome::Looked(cells), 1e-4, false), Decision::Load(Contender::HashLife));
    next(Outcome::Loaded(Contender::HashLife), 1e-3, false);
    for call in 1..1000 {
        let ran = Outcome::Ran { engine: Contender::HashLife, generations: 1.0, new: 1.0, bytes: 0 };
        let decision = next(ran, if call % 100 == 0 { 0.02 } else { 1e-3 }, true);
        assert!(matches!(decision, Decision::Run(Contender::HashLife, _)), "{decision:?} at call {call}");
    }
}

#[test]
fn one_slow_turn_does_not_hand_a_soup_to_hashlife() {
    let mut policy = Policy::new(Costs::BITS);
    let cells = Cells { blocks: 4096.0, distinct: 5000.0, population: 8e6, is_irregular: true, side: None };
    let mut next = |outcome, seconds, left| {
        let has_direct = !matches!(outcome, Outcome::Looked(_));
        policy.next(Measurement { outcome, seconds, left, is_watched: false, behind: None, has_direct })
    };
    let mut left = 32_768.0;
    assert_eq!(next(Outcome::Looked(cells), 1e-4, left), Decision::Load(Contender::Direct));
    next(Outcome::Loaded(Contender::Direct), 5e-3, left);
    for (generations, seconds) in [(64.0, 5e-3); 24].into_iter().chain([(4.0, 0.024), (500.0, 0.02)]) {
        left -= generations;
        let decision =
            next(Outcome::Ran { engine: Contender::Direct, generations, new: generations, bytes: 0 }, seconds, left);
        assert!(matches!(decision, Decision::Run(Contender::Direct, _)), "{decision:?} with {left} left");
    }
}

//! Reads the sources and their products off a proved model.

use num_integer::lcm;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Proof;
use super::horizon::boxes;
use super::model::{Model, follows};
use crate::analysis::catalogue::{Body, Catalogue};
use crate::analysis::cells::{Cells, Dot};
use crate::analysis::film::Film;
use crate::analysis::geometry::{Area, Point, Velocity};
use crate::analysis::pace::Stop;
use crate::analysis::species::{Species, Tally};
use crate::analysis::survey::Survey;

/// The longest period of an object that is named as a product. That of a Cordership is 96.
const LONGEST_PRODUCT: i64 = 128;

/// Objects by their species and velocity.
type Counts = FxHashMap<(Species, Velocity), i64>;

/// Growth that never ends.
#[derive(Debug)]
pub(in crate::analysis) struct Growth {
    pub(in crate::analysis) period: i64,
    /// How far each source moves in a period.
    pub(in crate::analysis) shifts: Vec<Point>,
    /// The sources' own cells, at the time from which the model holds.
    pub(in crate::analysis) area: Area,
    /// What they emit in a period.
    pub(in crate::analysis) products: Vec<Tally>,
}

pub(super) async fn describe(proof: &Proof, film: &mut Film, catalogue: &mut Catalogue) -> Result<Growth, Stop> {
    let (small, is_all) = gains(&proof.model, proof, film, catalogue).await?;
    // At a glance, the blocks that a large ship makes and eats look like products of their own.
    let large = if is_all { None } else { Some(large_gains(proof, film, catalogue).await?) };
    let large = large.filter(|large| {
        large.keys().any(|key @ (_, velocity)| small.is_empty() || !(velocity.is_rest() || small.contains_key(key)))
    });
    let sources = sources(proof, large.as_ref(), film, catalogue).await?;
    let mut gains = large.unwrap_or(small);
    // A product moves with an end of its arm. Anything else is a passing part of a ship that was not recognised.
    let ends: Vec<_> = proof.model.arms.keys().flat_map(|&(a, b)| [a, b]).collect();
    gains.retain(|(_, velocity), _| ends.iter().any(|&end| *velocity == Velocity::new(end, proof.period)));
    let bystanders = bystanders(proof, film, catalogue).await?;
    let (mut period, mut area) = (catalogue.physics.beat(), None);
    for (shift, dots) in proof.model.nodes.iter().filter(|(shift, _)| sources.contains(shift)) {
        let is_bystander = |at: Point| *shift == Point::ZERO && bystanders.contains(&at);
        let own: Vec<Dot> =
            dots.iter().copied().filter(|&dot| !is_bystander(dot.at) && !is_in_arm(proof, dot, *shift)).collect();
        let own = if own.is_empty() { dots } else { &own };
        let light = proof.period * catalogue.physics.range();
        let near: Vec<Area> = boxes(own, light).into_iter().map(|area| area.grown(light)).collect();
        let counts = |at: Point| near.iter().any(|area| area.contains(at)) && !is_bystander(at);
        period = lcm(period, source_period(proof, *shift, counts, film).await?);
        area = area.into_iter().chain(Area::around(own.iter().map(|dot| dot.at))).reduce(Area::union);
    }
    let mut counts: FxHashMap<Species, i64> = FxHashMap::default();
    for ((species, _), gain) in gains {
        *counts.entry(species).or_default() += gain;
    }
    let tally = |(species, gain): (Species, i64)| Tally {
        species,
        count: (gain * period / proof.period) as u64,
        places: Vec::new(),
    };
    Ok(Growth {
        period,
        shifts: sources.iter().map(|&shift| Velocity::new(shift, proof.period).after(period)).collect(),
        area: area.unwrap_or_default(),
        products: Tally::ranked(counts.into_iter().map(tally).filter(|tally| tally.count > 0)),
    })
}

/// The small objects that `model` gains, and whether they are all that it gains.
async fn gains(
    model: &Model,
    proof: &Proof,
    film: &mut Film,
    catalogue: &mut Catalogue,
) -> Result<(Counts, bool), Stop> {
    let (mut counts, mut others) = (<[Counts; 3]>::default(), Vec::new());
    for (counts, periods) in counts.iter_mut().zip(proof.horizon..) {
        let odd = film.is_odd(proof.start + periods * proof.period);
        let (mut bodies, rest) = catalogue.recognise(&model.cells(periods), odd, &mut film.pace).await?;
        // A close-packed trail is one cluster with its puffer. Whatever is misread in the puffer cancels out.
        let (packed, rest) = catalogue.recognise_at(1, &rest, odd, &mut film.pace).await?;
        bodies.extend(packed);
        *counts = count(&bodies);
        others.push(rest.len());
    }
    Ok((steady_gains(counts), others[2] <= others[0]))
}

/// The objects that the pattern gains, where they are too large or too slow to be recognised at a glance.
async fn large_gains(proof: &Proof, film: &mut Film, catalogue: &mut Catalogue) -> Result<Counts, Stop> {
    let mut counts = <[Counts; 3]>::default();
    for (counts, periods) in counts.iter_mut().zip(proof.horizon..) {
        let time = proof.start + periods * proof.period;
        film.keep(time, proof.model.cells(periods).to_pattern());
        let length = proof.period.min(LONGEST_PRODUCT);
        if let Some(survey) = Survey::take(film, time, length, catalogue.physics.reach()).await? {
            *counts = count(&survey.periodic(catalogue, &mut film.pace).await?);
        }
    }
    Ok(steady_gains(counts))
}

fn count(bodies: &[Body]) -> Counts {
    let mut counts = Counts::default();
    for (species, orbit) in bodies.iter().flat_map(|body| &body.compound.objects) {
        *counts.entry((species.clone(), orbit.velocity)).or_default() += 1;
    }
    counts
}

/// What is gained in both of two periods. A wick that is a new, longer object in each is not.
fn steady_gains([first, second, mut third]: [Counts; 3]) -> Counts {
    third.retain(|key, count| {
        let [first, second] = [&first, &second].map(|counts| counts.get(key).copied().unwrap_or(0));
        *count = (*count - second).min(second - first);
        *count > 0
    });
    third
}

/// The shifts of the nodes that make the arms. `large` is what the pattern gains, if a glance does not show it.
async fn sources(
    proof: &Proof,
    large: Option<&Counts>,
    film: &mut Film,
    catalogue: &mut Catalogue,
) -> Result<Vec<Point>, Stop> {
    let mut sources = Vec::new();
    for (&(a, b), seed) in &proof.model.arms {
        let arm = Model { nodes: Vec::new(), arms: [((a, b), seed.clone())].into() };
        let (small, is_all) = gains(&arm, proof, film, catalogue).await?;
        let gains = large.filter(|_| !is_all).unwrap_or(&small);
        let is_made_of = |end: Point| gains.keys().any(|(_, velocity)| *velocity == Velocity::new(end, proof.period));
        // Objects move with the end that they are not made by. A wick is stretched by its faster end.
        let by_a = if is_made_of(a) == is_made_of(b) { a.length() > b.length() } else { is_made_of(b) };
        sources.push(if by_a { a } else { b });
    }
    sources.sort_unstable();
    sources.dedup();
    Ok(sources)
}

/// Whether the cell is also carried along by the other end of an arm from this node.
fn is_in_arm(proof: &Proof, dot: Dot, node: Point) -> bool {
    let others = proof.model.arms.keys().filter(|(a, b)| node == *a || node == *b).map(|&(a, b)| a + b - node);
    others.into_iter().any(|shift| follows(&proof.frames, dot, shift))
}

/// The places that still lifes and oscillators cover which have no part in the growth.
async fn bystanders(proof: &Proof, film: &mut Film, catalogue: &mut Catalogue) -> Result<FxHashSet<Point>, Stop> {
    let Some(survey) = Survey::take(film, proof.start, proof.period, catalogue.physics.reach()).await? else {
        return Ok(FxHashSet::default());
    };
    let bodies = survey.periodic(catalogue, &mut film.pace).await?;
    Ok(bodies
        .iter()
        .filter(|body| body.orbit().velocity.is_rest())
        .flat_map(|body| (0..body.orbit().period()).flat_map(|time| body.cells_at(time)))
        .map(|dot| dot.at)
        .collect())
}

/// The shortest period of the places that `counts` picks, as seen from a node with this shift.
async fn source_period(
    proof: &Proof,
    shift: Point,
    counts: impl Fn(Point) -> bool,
    film: &mut Film,
) -> Result<i64, Stop> {
    let (velocity, since) = (Velocity::new(shift, proof.period), proof.horizon * proof.period);
    let seen_from_source = |cells: &Cells, time: i64| -> Cells {
        let back = -velocity.after(time);
        cells.iter().map(|dot| dot.moved(back)).filter(|dot| counts(dot.at)).collect()
    };
    let first = proof.model.cells(proof.horizon);
    film.keep(proof.start + since, first.to_pattern());
    let first = seen_from_source(&first, since);
    for period in (1..proof.period).filter(|period| proof.period % period == 0 && period % velocity.time == 0) {
        let later = film.cells(proof.start + since + period).await?;
        if later.is_some_and(|later| seen_from_source(&later, since + period) == first) {
            return Ok(period);
        }
    }
    Ok(proof.period)
}

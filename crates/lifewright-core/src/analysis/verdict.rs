//! Turns what was proved into an [`Identification`].

use num_integer::Integer;

use super::catalogue::Body;
use super::cells::{Cells, FARTHEST, MAX_CELLS};
use super::cycle::Cycle;
use super::geometry::{Area, Point};
use super::growth::Growth;
use super::identification::Remark;
use super::inquiry::Inquiry;
use super::orbit::Orbit;
use super::pace::Stop;
use super::{Identification, Kind, Species, Tally};
use crate::{Int, Pattern};

/// The most effort that is spent on describing a cycle, once it is known.
const DETAIL_EFFORT: u64 = 200_000_000;

/// How far an object that is recognised may reach over the edge of a torus.
const WIDEST_ACROSS_EDGE: i64 = 64;

/// For a pattern that consists of `bodies`, found at `time`, from `since` on.
pub(super) async fn settled(
    inquiry: &mut Inquiry,
    bodies: &[Body],
    time: i64,
    since: i64,
) -> Result<Identification, Stop> {
    let mut answer = Identification {
        kind: if bodies.is_empty() { Kind::Dies } else { Kind::Settles },
        generation: inquiry.film.generation(since),
        population: bodies.iter().map(|body| body.orbit().at(since - time).0.len()).sum::<usize>().into(),
        census: Tally::of(bodies.iter().flat_map(|body| body.objects_at(since - time))),
        remark: if since == 0 { Remark::AsGiven } else { Remark::None },
        ..Identification::default()
    };
    let velocity = bodies.first().map(|body| body.orbit().velocity);
    if let Some(velocity) =
        velocity.filter(|&first| since == 0 && bodies.iter().all(|body| body.orbit().velocity == first))
    {
        let period = bodies.iter().fold(Int::from(1), |period, body| Int(period.0.lcm(&body.orbit().period().into())));
        let laps = Int(&period.0 / velocity.time);
        describe_periodic(inquiry, &mut answer, period, (&laps * velocity.shift.x, &laps * velocity.shift.y)).await?;
    }
    Ok(answer)
}

/// For a pattern that is in `cycle` from `since` on.
pub(super) async fn cycled(inquiry: &mut Inquiry, cycle: &Cycle, since: i64) -> Result<Identification, Stop> {
    let pattern = inquiry.film.pattern(since).await?;
    let mut answer = Identification {
        kind: if pattern.is_empty() { Kind::Dies } else { Kind::Settles },
        generation: inquiry.film.generation(since),
        population: pattern.population(),
        ..Identification::default()
    };
    if pattern.is_empty() {
        return Ok(answer);
    }
    let is_endless = inquiry.film.rule().topology().is_endless();
    let can_survey = is_endless && cycle.period <= inquiry.film.copies_for(DETAIL_EFFORT);
    let mut bodies = if can_survey { inquiry.bodies_within(since, cycle.period).await? } else { None };
    if !is_endless && let Some(cells) = Cells::of(&pattern) {
        let (recognised, is_all) = bodies_on_board(inquiry, &cells, since).await?;
        answer.remark = if is_all { Remark::None } else { Remark::Incomplete };
        bodies = Some(recognised);
    }
    answer.census = Tally::of(bodies.iter().flatten().flat_map(|body| body.objects_at(0)));
    if since == 0 {
        describe_periodic(inquiry, &mut answer, cycle.period.into(), cycle.shift.clone()).await?;
    } else if !is_endless {
        (answer.period, answer.displacement) = (Some(cycle.period.into()), Some(cycle.shift.clone()));
    }
    Ok(answer)
}

/// The bodies that stand free on a bounded board, and whether they are all that is on it.
async fn bodies_on_board(inquiry: &mut Inquiry, cells: &Cells, time: i64) -> Result<(Vec<Body>, bool), Stop> {
    let Inquiry { film, catalogue, .. } = inquiry;
    let topology = film.rule().topology();
    let [x, y] = [topology.span_x(), topology.span_y()].map(|span| span.unwrap_or(-FARTHEST..FARTHEST));
    let board = Area { min: Point::new(x.start, y.start), max: Point::new(x.end - 1, y.end - 1) };
    // On a torus, what lies across an edge is whole among the board's copies.
    let laps = |side: Option<u64>| match side.filter(|&side| topology.is_plain_torus() && side < FARTHEST as u64) {
        Some(side) => vec![-(side as i64), 0, side as i64],
        None => vec![0],
    };
    let (across, down) = (laps(topology.width()), laps(topology.height()));
    let shifts = across.iter().flat_map(|&x| down.iter().map(move |&y| Point::new(x, y)));
    let copies = shifts.flat_map(|shift| cells.iter().map(move |dot| dot.moved(shift)));
    let seen: Cells = copies.filter(|dot| board.grown(WIDEST_ACROSS_EDGE).contains(dot.at)).collect();
    let (mut bodies, _) = catalogue.recognise(&seen, film.is_odd(time), &mut film.pace).await?;
    bodies.retain(|body| board.contains(body.place));
    let is_all = bodies.iter().map(|body| body.orbit().at(0).0.len()).sum::<usize>() == cells.len();
    // Beside cells that are not understood, what has no name is most likely a piece of those.
    bodies.retain(|body| is_all || body.compound.objects.iter().all(|(species, _)| species.name().is_some()));
    Ok((bodies, is_all))
}

/// Adds what is said of a pattern that comes back as it was given.
async fn describe_periodic(
    inquiry: &mut Inquiry,
    answer: &mut Identification,
    period: Int,
    shift: (Int, Int),
) -> Result<(), Stop> {
    let Inquiry { film, catalogue, .. } = inquiry;
    answer.kind = Kind::periodic(period == 1, shift != Default::default());
    (answer.period, answer.displacement) = (Some(period.clone()), Some(shift.clone()));
    let Some(period) = period.to_i64().filter(|&period| period <= film.copies_for(DETAIL_EFFORT)) else {
        return Ok(());
    };

    let mut pattern = film.pattern(0).await?;
    let (mut least, mut most, mut changes) = (pattern.population(), Int::ZERO, Int::ZERO);
    // An apgcode says what the cells do on the plane.
    let mut phases = (film.rule().topology().is_endless() && film.rule().states() == 2).then(Vec::new);
    for time in 1..=period {
        let population = pattern.population();
        phases =
            phases.filter(|_| &population * period <= MAX_CELLS).zip(Cells::of(&pattern)).map(|(mut phases, phase)| {
                phases.push(phase);
                phases
            });
        (least, most) = (least.min(population.clone()), most.max(population));
        let next = film.pattern(time).await?;
        changes += changed_cells(&pattern, &next);
        pattern = next;
    }
    answer.population_range = Some((least, most));
    answer.heat = Some(changes.to_f64() / period as f64);
    if let (Some(phases), Some(dx), Some(dy)) = (phases, shift.0.to_i64(), shift.1.to_i64()) {
        let whole = Species::of(&Orbit::new(phases, Point::new(dx, dy), film.is_odd(0)), &catalogue.physics);
        (answer.name, answer.apgcode) = (whole.name().map(str::to_owned), whole.apgcode().map(str::to_owned));
    }
    Ok(())
}

fn changed_cells(before: &Pattern, after: &Pattern) -> Int {
    let appeared_or_vanished = (before ^ after).population();
    if before.highest_state() <= 1 && after.highest_state() <= 1 {
        return appeared_or_vanished;
    }
    let (was, is) = (before & after, after & before);
    appeared_or_vanished + was.cells().zip(is.cells()).filter(|(was, is)| was.state != is.state).count()
}

/// `learnt` is of the time from which the growth was proved.
pub(super) fn growing(growth: Growth, learnt: Identification) -> Identification {
    let (kind, shift) = match growth.shifts[..] {
        [Point::ZERO] => (Kind::Gun, Some(Point::ZERO)),
        [shift] => (Kind::Puffer, Some(shift)),
        _ => (if growth.shifts.contains(&Point::ZERO) { Kind::Grows } else { Kind::Puffer }, None),
    };
    Identification {
        kind,
        period: Some(growth.period.into()),
        displacement: shift.map(|shift| (shift.x.into(), shift.y.into())),
        source: Some(growth.area.to_rect()),
        census: growth.products,
        remark: Remark::None,
        ..learnt
    }
}

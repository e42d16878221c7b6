//! What the population does over a stretch of time. It is a hint for where to look, and proves nothing.

use crate::analysis::film::Film;
use crate::analysis::pace::Stop;

/// A gain is taken over this many generations, so that what most ships and oscillators add to it cancels out.
const LAG: usize = 4;

/// So many gains in a row are taken to mark a phase.
const WINDOW: usize = 6;
const FEWEST_STEPS: usize = 32;

/// After so many marks that came back by chance, the rest of the stretch is passed over.
const MOST_FALSE_PERIODS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(in crate::analysis) enum Trend {
    /// It gains the same in every period.
    Linear { period: i64 },
    /// Its gain rises by the same in every period of some length.
    Quadratic,
}

/// A period of up to about `longest` in which the population always gains the same, found by baby steps and giant steps.
/// No generation past the film's limit is looked at.
pub(in crate::analysis) async fn steady_period(film: &mut Film, start: i64, longest: i64) -> Result<Option<i64>, Stop> {
    let longest = longest.min((film.limit - start) / 3);
    let stride = (longest as usize * WINDOW).isqrt().max(FEWEST_STEPS);
    let Some(babies) = gains(film, start, stride + WINDOW).await? else { return Ok(None) };
    let mut false_periods = 0;
    for giant in (stride..=longest as usize + stride).step_by(stride) {
        let Some(mark) = gains(film, start + giant as i64, WINDOW).await? else { break };
        for period in (0..stride).rev().filter(|&baby| babies[baby..][..WINDOW] == mark).map(|baby| giant - baby) {
            if let Some(gain) = steady_gain(film, start, period as i64, &babies).await? {
                return Ok((gain > 0).then_some(period as i64));
            }
            false_periods += 1;
            if false_periods == MOST_FALSE_PERIODS {
                return Ok(None);
            }
        }
    }
    Ok(None)
}

/// What the population gains in a period, if the gains that it shows at `start` come back, and it gains as much again.
async fn steady_gain(film: &mut Film, start: i64, period: i64, first: &[i128]) -> Result<Option<i128>, Stop> {
    if gains(film, start + period, first.len()).await?.is_none_or(|again| again != first) {
        return Ok(None);
    }
    let Some(counts) = populations(film, (0..4).map(|periods| start + periods * period)).await? else {
        return Ok(None);
    };
    let gain = counts[1] - counts[0];
    Ok(counts.windows(2).all(|pair| pair[1] - pair[0] == gain).then_some(gain))
}

/// The trend that shows in every one of `length` generations. It costs far more than [`steady_period`], but also finds
/// growth whose products swell and shrink together.
pub(in crate::analysis) async fn trend(film: &mut Film, start: i64, length: i64) -> Result<Option<Trend>, Stop> {
    let Some(counts) = populations(film, start..=start + length).await? else { return Ok(None) };
    // The shortest period over which these differences vanish, seen for at least two more periods.
    let period = |weights: &[i128]| {
        (1..=counts.len() / (weights.len() + 1)).find(|&period| {
            let difference =
                |at: usize| weights.iter().zip(counts[at..].iter().step_by(period)).map(|(a, b)| a * b).sum::<i128>();
            (0..counts.len() - period * (weights.len() - 1)).all(|at| difference(at) == 0)
        })
    };
    let sum = |period: usize, index: usize| counts[index * period..][..period].iter().sum::<i128>();
    Ok(match period(&[1, -2, 1]) {
        Some(period) => (sum(period, 1) > sum(period, 0)).then_some(Trend::Linear { period: period as i64 }),
        None => period(&[1, -3, 3, -1])
            .filter(|&period| sum(period, 2) - sum(period, 1) > sum(period, 1) - sum(period, 0))
            .map(|_| Trend::Quadratic),
    })
}

/// What the population gains from each of `count` generations.
async fn gains(film: &mut Film, start: i64, count: usize) -> Result<Option<Vec<i128>>, Stop> {
    let counts = populations(film, start..start + (count + LAG) as i64).await?;
    Ok(counts.map(|counts| counts.windows(LAG + 1).map(|counts| counts[LAG] - counts[0]).collect()))
}

/// `None` if a time is past the limit, or a population is too large.
async fn populations(film: &mut Film, times: impl Iterator<Item = i64>) -> Result<Option<Vec<i128>>, Stop> {
    let mut populations = Vec::new();
    for time in times {
        let population = if time <= film.limit { film.population(time).await?.to_i64() } else { None };
        let Some(population) = population else { return Ok(None) };
        populations.push(population.into());
    }
    Ok(Some(populations))
}

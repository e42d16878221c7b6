//! Proves that a pattern grows for ever at a steady rate, and finds its sources.

mod horizon;
mod model;
mod source;
mod trend;

pub(super) use source::Growth;
pub(super) use trend::{Trend, steady_period, trend};

use super::catalogue::Catalogue;
use super::cells::MAX_CELLS;
use super::film::Film;
use super::pace::Stop;
use model::{Frame, Model};

/// Cells may take this many periods of the population to come back, by turning, flipping and changing phase.
const MOST_MULTIPLES: i64 = 16;

/// A model that is proved to hold for ever.
struct Proof {
    model: Model,
    frames: Vec<Frame>,
    start: i64,
    period: i64,
    /// From this many periods on, the nodes are apart.
    horizon: i64,
}

/// The growth that the pattern shows at `start`, if it goes on for ever. `beat` is the population's period.
/// What lasts for less than `length` generations is not taken for a part of it.
pub(super) async fn prove(
    film: &mut Film,
    catalogue: &mut Catalogue,
    start: i64,
    length: i64,
    beat: i64,
) -> Result<Option<Growth>, Stop> {
    let (range, rule_beat) = (catalogue.physics.range(), catalogue.physics.beat());
    let periods = (1..=MOST_MULTIPLES).map(|multiple| multiple * beat);
    for period in periods.filter(|&period| period % rule_beat == 0 && period <= (length / 2).max(2 * beat)) {
        let light = period * range;
        let mut frames = Vec::new();
        let mut model = None;
        // The distant frame is costly, so the near ones are tried alone first.
        // They are unevenly spaced, or three cells in a row would pass for one that moves.
        for counts in [&[0, 1, 2, 5][..], &[(length / period).max(6)]] {
            for &periods in counts {
                let Some(frame) = frame(film, start, period, periods).await? else { return Ok(None) };
                frames.push(frame);
            }
            model = Model::fit(&frames, light, &mut film.pace).await?;
            if model.is_none() {
                break;
            }
        }
        let Some(model) = model else { continue };
        let Some(horizon) = horizon::horizon(&model, light, &mut film.pace).await? else { continue };
        let last = horizon.periods.saturating_add(horizon.phases);
        if model.population(last) > MAX_CELLS {
            return Ok(None);
        }
        for periods in horizon.periods..=last {
            if frame(film, start, period, periods).await?.is_none_or(|frame| frame.cells != model.cells(periods)) {
                return Ok(None);
            }
        }
        film.pace.extend_limit();
        let proof = Proof { model, frames, start, period, horizon: horizon.periods };
        return source::describe(&proof, film, catalogue).await.map(Some);
    }
    Ok(None)
}

async fn frame(film: &mut Film, start: i64, period: i64, periods: i64) -> Result<Option<Frame>, Stop> {
    let time = period.saturating_mul(periods).saturating_add(start);
    Ok(if time > film.limit { None } else { film.cells(time).await?.map(|cells| Frame::new(periods, cells)) })
}

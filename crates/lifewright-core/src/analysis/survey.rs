//! Takes a pattern apart into regions that keep to themselves, and finds which of them repeat.

use std::collections::BTreeMap;

use num_integer::lcm;

use super::catalogue::{Body, Catalogue};
use super::cells::{Cells, MAX_CELLS};
use super::film::Film;
use super::pace::{Pace, Stop};

/// The cells at some time, in regions that never come within reach of each other for `length` generations.
pub(super) struct Survey {
    /// The smallest first.
    regions: Vec<Cells>,
    length: i64,
    odd: bool,
}

impl Survey {
    /// `None` if the pattern is too large to take apart.
    pub(super) async fn take(film: &mut Film, start: i64, length: i64, reach: i64) -> Result<Option<Self>, Stop> {
        let mut envelope = film.pattern(start).await?;
        let Some(cells) = film.cells(start).await? else { return Ok(None) };
        for time in start + 1..start + length {
            envelope = &envelope | &film.pattern(time).await?;
            if envelope.population() > MAX_CELLS {
                return Ok(None);
            }
        }
        let Some(envelope) = Cells::of(&envelope) else { return Ok(None) };
        film.pace.spend_on_cells(envelope.len()).await?;
        let (region_of, count) = envelope.groups(reach).numbers();
        let mut regions =
            cells.deal(count, |cell| envelope.index_of(cells[cell].at).map_or(0, |index| region_of[index]));
        regions.sort_by_key(|region| region.len());
        Ok(Some(Self { regions, length, odd: film.is_odd(start) }))
    }

    /// Every region as a body, if they all repeat and those of one velocity keep apart for ever.
    pub(super) async fn bodies(&self, catalogue: &mut Catalogue, pace: &mut Pace) -> Result<Option<Vec<Body>>, Stop> {
        let (mut bodies, mut fleet_periods) = (Vec::new(), BTreeMap::new());
        for region in &self.regions {
            let Some(body) = catalogue.body(region, self.odd, self.length, pace).await? else { return Ok(None) };
            // What stays has shown all of its envelope. Ships have only if their whole fleet has come back.
            if !body.orbit().velocity.is_rest() {
                let period = fleet_periods.entry(body.orbit().velocity).or_insert(1);
                *period = lcm(*period, body.orbit().period());
                if *period > self.length {
                    return Ok(None);
                }
            }
            bodies.push(body);
        }
        Ok(Some(bodies))
    }

    /// The regions that repeat, whatever the others do.
    pub(super) async fn periodic(&self, catalogue: &mut Catalogue, pace: &mut Pace) -> Result<Vec<Body>, Stop> {
        let mut bodies = Vec::new();
        for region in &self.regions {
            bodies.extend(catalogue.body(region, self.odd, self.length, pace).await?);
        }
        Ok(bodies)
    }
}

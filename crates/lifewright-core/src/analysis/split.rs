//! Takes one generation of a pattern apart.

use super::cells::{CellList, history};
use super::objects::{ObjectCache, Recognised};
use crate::geometry::Point;
use crate::memory::Reservation;
use crate::periodic::{Limits, MAX_CELLS, Stop};
use crate::{Document, EditError, Int, Pattern, Rect, Topology};

/// Wider than any bounded grid. Cells with no wider gap between them have coordinates that fit machine integers.
const GAP: u64 = 1 << 32;

/// The objects of a pattern, each in its place, in the reading order of their first cells. Every cell is in one of them.
///
/// Small still lifes, oscillators and spaceships are separated as [`identify`](super::identify()) does. Of the other cells,
/// those that have a neighbour in common stay together. In History and Super rules only the live cells count.
///
/// ```
/// use lifewright_core::{Document, analysis};
///
/// let bi_block = Document::parse("2ob2o$2ob2o!")?;
/// assert_eq!(analysis::split(&bi_block)?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the pattern has more than 4 million cells, or memory runs out.
pub fn split(document: &Document) -> Result<Vec<Pattern>, EditError> {
    objects_of(document).map_err(|stop| match stop {
        Stop::Failed(error) => error.into(),
        _ => EditError::TooManyCells(MAX_CELLS),
    })
}

fn objects_of(document: &Document) -> Result<Vec<Pattern>, Stop> {
    let (limits, grid) = (&mut Limits::default(), document.rule().topology());
    let live = history::without_marks(document, limits)?;
    if live.pattern().population() > MAX_CELLS {
        return Err(Stop::Limit);
    }
    let has_marks = document.rule().without_marks().is_some();
    let alive = has_marks.then(|| document.pattern() - &history::boundary(document.pattern()));
    let (mut cache, mut objects) = (ObjectCache::new(live.rule(), limits), Vec::new());
    let distance = cache.rule.interaction_distance();
    for part in far_apart(live.pattern()) {
        let square = part.root_rect();
        let cells = CellList::of(&part.translate(-square.x(), -square.y()), limits)?.ok_or(Stop::Limit)?;
        let cells = joined_across_edges(cells, grid, distance);
        let Recognised { placed, rest } = cache.recognise(&cells, live.generation().bit(0), limits)?;
        let partition = rest.partition(distance);
        let others = rest.split(partition.count(), &partition.numbers());
        let others = others.iter().map(|cluster| cluster.iter().copied().collect());
        for cells in placed.iter().flat_map(|placed| placed.members_at(0)).chain(others) {
            Reservation::default().check(1)?;
            let object = grid.wrap(&cells.to_pattern().translate(square.x(), square.y()));
            let object = alive.as_ref().map(|alive| alive & &object).unwrap_or(object);
            let first = object.cells().next().map(|cell| (cell.y, cell.x));
            objects.extend(first.map(|first| (first, object)));
        }
    }
    objects.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(objects.into_iter().map(|(_, object)| object).collect())
}

/// Cuts a pattern wherever its blocks are more than [`GAP`] apart.
fn far_apart(pattern: &Pattern) -> Vec<Pattern> {
    /// The first line and the length of each run of blocks.
    fn runs(mut starts: Vec<Int>) -> Vec<(Int, Int)> {
        starts.sort_unstable();
        let runs = starts.chunk_by(|a, b| b - a <= GAP);
        runs.map(|run| (run[0].clone(), &run[run.len() - 1] + 64 - &run[0])).collect()
    }
    let square = pattern.root_rect();
    if square.width() <= GAP {
        return vec![pattern.clone()];
    }
    let mut parts = Vec::new();
    for (y, height) in runs(pattern.bands().map(|(top, _)| top).collect()) {
        let strip = pattern.crop(&Rect::new(square.x(), &y, square.width(), &height));
        let lefts = strip.bands().flat_map(|(_, blocks)| blocks).map(|(left, _)| left).collect();
        parts.extend(runs(lefts).into_iter().map(|(x, width)| strip.crop(&Rect::new(x, &y, width, &height))));
    }
    parts
}

/// On a torus, moves clusters by whole laps, so that those that are within `distance` across an edge lie side by side.
fn joined_across_edges(cells: CellList, grid: Topology, distance: i64) -> CellList {
    if !grid.is_plain_torus() {
        return cells;
    }
    let [width, height] = [grid.width(), grid.height()].map(|side| side.unwrap_or(0) as i64);
    let laps = [-1, 0, 1].into_iter().flat_map(|x| [-1, 0, 1].map(|y| Point::new(x * width, y * height)));
    let (partition, reach) = (cells.partition(distance), cells.area().grow(distance));
    let (cluster_of, mut links) = (partition.numbers(), vec![Vec::new(); partition.count()]);
    for lap in laps.filter(|&lap| lap != Point::ZERO) {
        for (cell, &cluster) in cells.iter().zip(&cluster_of).filter(|(cell, _)| reach.contains(cell.at + lap)) {
            links[cluster].extend(cells.near(cell.at + lap, distance).map(|other| (cluster_of[other], -lap)));
        }
    }
    let mut moves: Vec<Option<Point>> = vec![None; links.len()];
    for first in 0..links.len() {
        let mut pending = vec![(first, Point::ZERO)];
        while let Some((cluster, by)) = pending.pop() {
            if moves[cluster].is_none() {
                moves[cluster] = Some(by);
                pending.extend(links[cluster].iter().map(|&(other, lap)| (other, by + lap)));
            }
        }
    }
    cells.iter().zip(cluster_of).map(|(cell, cluster)| cell.moved(moves[cluster].unwrap_or(Point::ZERO))).collect()
}

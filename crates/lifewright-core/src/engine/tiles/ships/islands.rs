//! Finds the tiles that hold nothing but ships.
//!
//! An *island* is a set of tiles that are in use, with none in use around it. Nothing else reads it, so it can be
//! thrown away whole.

use rustc_hash::FxHashMap;

use super::species::MOST_CELLS;
use crate::engine::tiles::store::{Cell, Store};
use crate::geometry::Point;

/// It limits the memory for an island's cells.
const MOST_TILES: usize = 4096;
/// Cells that are no further apart than this are taken for one object. Two would part the sparks of some ships.
const GAP: i64 = 3;

/// The islands that may be all ships: every cell is in a tile that is awake and holds few.
pub(super) fn sparse_islands(store: &Store, phase: usize, in_use: &[bool]) -> Vec<Vec<usize>> {
    let grid = &store.grid;
    let is_sparse = |tile: usize| store.weight(phase, tile) <= if grid.is_awake(tile) { MOST_CELLS } else { 0 };
    // The tile from which each one was reached. A search that fails leaves its marks, and one that meets them fails too.
    let (mut reached_from, mut islands) = (vec![0; grid.len()], Vec::new());
    for first in grid.awake_tiles() {
        if reached_from[first] != 0 || !is_sparse(first) {
            continue;
        }
        reached_from[first] = first;
        let (mut island, mut done) = (vec![first], 0);
        let mut fits = |tile: usize, island: &mut Vec<usize>| match std::mem::replace(&mut reached_from[tile], first) {
            0 => {
                island.push(tile);
                is_sparse(tile) && island.len() <= MOST_TILES
            }
            earlier => earlier == first,
        };
        while let Some(&tile) = island.get(done)
            && grid.around(tile).filter(|&other| in_use[other]).all(|other| fits(other, &mut island))
        {
            done += 1;
        }
        if done == island.len() {
            islands.push(island);
        }
    }
    islands
}

/// Parts the cells into objects. One that has too many cells to be a ship is cut short.
pub(super) fn objects(cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Vec<Cell>> {
    let cells: Vec<_> = cells.collect();
    let mut left: FxHashMap<_, _> = cells.iter().copied().collect();
    cells.into_iter().filter_map(move |(first, _)| {
        let (mut object, mut done) = (vec![left.remove_entry(&first)?], 0);
        while done < object.len() && object.len() <= MOST_CELLS {
            let at = object[done].0;
            let near = (-GAP..=GAP).flat_map(|dy| (-GAP..=GAP).map(move |dx| at + Point::new(dx, dy)));
            object.extend(near.filter_map(|near| left.remove_entry(&near)));
            done += 1;
        }
        Some(object)
    })
}

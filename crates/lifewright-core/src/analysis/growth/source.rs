//! Reads the guns and puffers off a proved model.

use rustc_hash::{FxHashMap, FxHashSet};

use super::horizon::cover;
use super::model::{Arm, Node, follows};
use super::period::{PLACE_BYTES, PeriodSearch, Source};
use super::products::{Product, ProductSearch};
use super::proof::Proof;
use crate::analysis::objects::{ObjectCache, RegionSearch, Species, Stream, Tally};
use crate::geometry::{Area, Point, Velocity};
use crate::periodic::{LiveCell, Replay, Stop};

/// Growth that never ends.
#[derive(Debug)]
pub(crate) struct Growth {
    /// The period of the sources, which may be shorter than that of what they emit.
    pub(crate) period: i64,
    /// One for each source. All sources with the same velocity count as one.
    pub(crate) velocities: Vec<Velocity>,
    /// The sources' own cells, at the time from which the model holds.
    pub(crate) area: Area,
    /// What they emit in a period, and whether that is all.
    pub(crate) products: Vec<Tally>,
    pub(crate) has_all_products: bool,
    pub(crate) streams: Vec<Stream>,
}

#[derive(Debug)]
pub(crate) struct SourceSearch {
    proof: Proof,
    /// The products of each arm that has been looked at, if they are known.
    products: Vec<Option<Vec<Product>>>,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    Products(ProductSearch),
    /// Finding the still lifes and oscillators that have no part in the growth.
    Bystanders(RegionSearch),
    /// With the area of the sources.
    Period(PeriodSearch, Area),
}

impl SourceSearch {
    pub(crate) fn new(proof: Proof) -> Self {
        Self { proof, products: Vec::new(), stage: Stage::Products(ProductSearch::default()) }
    }

    /// It restarts the replay.
    pub(crate) fn run(&mut self, replay: &mut Replay, cache: &mut ObjectCache) -> Result<Growth, Stop> {
        let Proof { model, start, period, .. } = &self.proof;
        loop {
            self.stage = match &mut self.stage {
                Stage::Products(search) if self.products.len() < model.arms.len() => {
                    self.products.push(search.run(&model.arms[self.products.len()], &self.proof, replay, cache)?);
                    Stage::Products(ProductSearch::default())
                }
                Stage::Products(_) => {
                    if self.source_shifts().contains(&Point::ZERO) {
                        replay.restart(*start, model.cells(0, &replay.limits)?.to_pattern())?;
                        Stage::Bystanders(RegionSearch::new(*start, *period, Velocity::ZERO))
                    } else {
                        self.period_stage(FxHashSet::default(), replay)?
                    }
                }
                Stage::Bystanders(search) => {
                    let found = search.periodic(replay, cache, |_| true)?;
                    let mut places = FxHashSet::default();
                    for placed in found.iter().filter(|placed| placed.velocity().is_zero()) {
                        let cells = (0..placed.orbit().period()).flat_map(|time| placed.cells_at(time));
                        replay.limits.reserve(places.len() + placed.population_at(0), PLACE_BYTES)?;
                        places.extend(cells.map(|cell| cell.at));
                    }
                    self.period_stage(places, replay)?
                }
                Stage::Period(search, area) => {
                    let (period, area) = (search.run(&self.proof, replay, cache)?, *area);
                    return Ok(self.growth(period, area));
                }
            };
            replay.limits.pause_if_due()?;
        }
    }

    /// The shifts of the nodes that make the arms.
    fn source_shifts(&self) -> Vec<Point> {
        let arms = self.proof.model.arms.iter().zip(&self.products);
        let mut shifts: Vec<Point> = arms.map(|(arm, products)| self.source_of(arm, products.as_deref())).collect();
        shifts.sort_unstable();
        shifts.dedup();
        shifts
    }

    fn source_of(&self, arm: &Arm, products: Option<&[Product]>) -> Point {
        let [a, b] = arm.ends;
        // Objects move away from their source, so their velocity is nearer to that of the other end.
        let middle = Velocity::new(a + b, 2 * self.proof.period);
        let leaves_a = |product: &Product| product.velocity.relative_to(middle).shift.dot(arm.spacing()) > 0;
        let has_own_cells = |end| self.nodes_with(end).any(|node| self.own_cells(node).next().is_some());
        let is_a = match products {
            Some(products) if products.iter().all(leaves_a) => true,
            Some(products) if !products.iter().any(leaves_a) => false,
            // The head of a stream is only more of the stream.
            _ if has_own_cells(a) != has_own_cells(b) => has_own_cells(a),
            // A wick is stretched by its faster end.
            _ => a.length() > b.length(),
        };
        if is_a { a } else { b }
    }

    fn nodes_with(&self, shift: Point) -> impl Iterator<Item = &Node> {
        self.proof.model.nodes.iter().filter(move |node| node.shift == shift)
    }

    /// The cells of a node, without those that the other end of one of its arms carries along too.
    fn own_cells(&self, node: &Node) -> impl Iterator<Item = LiveCell> {
        let arms = self.proof.model.arms.iter().filter(|arm| arm.ends.contains(&node.shift));
        let other_ends: Vec<Point> = arms.map(|arm| arm.ends[0] + arm.ends[1] - node.shift).collect();
        node.cells
            .iter()
            .copied()
            .filter(move |&cell| !other_ends.iter().any(|&end| follows(&self.proof.frames, cell, end)))
    }

    fn period_stage(&self, bystanders: FxHashSet<Point>, replay: &mut Replay) -> Result<Stage, Stop> {
        let light_cone = self.proof.period * i64::from(replay.rule().range());
        let (mut sources, mut areas) = (Vec::new(), Vec::new());
        for node in self.source_shifts().into_iter().flat_map(|shift| self.nodes_with(shift)) {
            let is_bystander = |cell: &LiveCell| node.shift == Point::ZERO && bystanders.contains(&cell.at);
            let own: Vec<LiveCell> = self.own_cells(node).filter(|cell| !is_bystander(cell)).collect();
            let own = if own.is_empty() { &node.cells } else { &own };
            let surroundings = cover(own, light_cone).into_iter().map(|area| area.grow(light_cone)).collect();
            sources.push(Source { velocity: Velocity::new(node.shift, self.proof.period), surroundings });
            areas.extend(Area::around(own.iter().map(|cell| cell.at)));
        }
        let area = areas.into_iter().reduce(Area::union).unwrap_or_default();
        Ok(Stage::Period(PeriodSearch::new(sources, bystanders, &self.proof, replay)?, area))
    }

    fn growth(&self, period: i64, area: Area) -> Growth {
        let mut counts: FxHashMap<&Species, u64> = FxHashMap::default();
        let mut streams: Vec<Stream> = Vec::new();
        let mut has_all_products = self.products.iter().all(Option::is_some);
        for (arm, products) in self.proof.model.arms.iter().zip(&self.products) {
            let source = self.source_of(arm, products.as_deref());
            for product in products.iter().flatten() {
                match self.emitted(product, arm, source, period) {
                    Some(count) => {
                        *counts.entry(&product.species).or_default() += count;
                        let (species, velocity) = (product.species.clone(), product.velocity);
                        match streams.iter_mut().find(|it| it.species == species && it.velocity == velocity) {
                            Some(stream) => stream.count += count,
                            None => {
                                streams.extend((!velocity.is_zero()).then_some(Stream { species, velocity, count }))
                            }
                        }
                    }
                    None => has_all_products = false,
                }
            }
        }
        let tally = |(species, count): (&Species, u64)| Tally::without_places(species.clone(), count);
        streams.sort_by(|a, b| (a.species.code(), a.velocity).cmp(&(b.species.code(), b.velocity)));
        let velocity = |shift| Velocity::new(shift, self.proof.period);
        let velocities = self.source_shifts().into_iter().map(velocity).collect();
        Growth {
            period,
            velocities,
            area,
            products: Tally::ranked(counts.into_iter().map(tally)),
            has_all_products,
            streams,
        }
    }

    /// How many of these objects leave the source in `period`, if that is a whole number. It is more than the arm gains
    /// if its other end eats some, as a fuse does.
    fn emitted(&self, product: &Product, arm: &Arm, source: Point, period: i64) -> Option<u64> {
        let away = product.velocity.relative_to(Velocity::new(source, self.proof.period));
        // Each slice that moves away from the source holds the product's count.
        let distance = away.shift.dot(arm.spacing()).abs() * i128::from(period);
        let slice = arm.spacing().dot(arm.spacing()) * i128::from(away.time);
        let total = distance * i128::from(product.count);
        (total > 0 && total % slice == 0).then(|| (total / slice) as u64)
    }
}

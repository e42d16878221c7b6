//! The quadtree inside a pattern. Equal squares may share one node, so a walk over a whole tree
//! remembers the nodes that it has seen.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Block, Plane};
use crate::{Int, memory};

/// A square of cells whose side is a power of two. Whoever holds it knows its level, the exponent.
#[derive(Clone, Default)]
pub(crate) struct Node(Option<Arc<Square>>);

struct Square {
    content: Content,
    weight: f64,
    highest_state: u8,
    full: bool,
}

enum Content {
    Leaf(Block),
    Branch([Node; 4]),
}

impl Square {
    fn heap_bytes(&self) -> u64 {
        match &self.content {
            Content::Leaf(block) => Node::leaf_bytes(block.planes().len()),
            Content::Branch(_) => Node::BRANCH_BYTES,
        }
    }
}

impl Drop for Square {
    fn drop(&mut self) {
        memory::remove(self.heap_bytes());
    }
}

static NO_CHILDREN: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    pub(crate) const EMPTY: Self = Self(None);

    /// What a branch takes, with its reference counts and the allocator's header.
    pub(crate) const BRANCH_BYTES: u64 = (size_of::<Square>() as u64 + 24).next_multiple_of(16);

    /// What a leaf with this many bit planes takes.
    pub(crate) const fn leaf_bytes(planes: usize) -> u64 {
        Self::BRANCH_BYTES + (16 + planes * size_of::<Plane>()) as u64
    }

    fn new(square: Square) -> Self {
        memory::add(square.heap_bytes());
        Self(Some(Arc::new(square)))
    }

    pub(crate) fn leaf(mut block: Block) -> Self {
        block.trim();
        let (population, highest_state): (u32, u8) = match block.planes() {
            [] => return Self::EMPTY,
            [plane] => (plane.iter().map(|row| row.count_ones()).sum(), 1),
            _ => ((0..64).map(|y| block.occupied(y).count_ones()).sum(), block.highest_state()),
        };
        let (weight, full) = (population.into(), population == 64 * 64);
        Self::new(Square { content: Content::Leaf(block), weight, highest_state, full })
    }

    /// The children are in reading order: NW, NE, SW, SE.
    pub(crate) fn branch(children: [Self; 4]) -> Self {
        let Some(highest_state) = children.iter().map(Self::highest_state).max().filter(|&state| state > 0) else {
            return Self::EMPTY;
        };
        let (weight, full) = (children.iter().map(Self::weight).sum(), children.iter().all(Self::is_full));
        Self::new(Square { content: Content::Branch(children), weight, highest_state, full })
    }

    /// A branch with only this node in it.
    pub(crate) fn in_quadrant(self, quadrant: usize) -> Self {
        let mut children = [Self::EMPTY; 4];
        children[quadrant] = self;
        Self::branch(children)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.as_ref().is_some_and(|square| square.full)
    }

    /// The quadrants of a node above the block level.
    pub(crate) fn children(&self) -> &[Self; 4] {
        match self.0.as_ref().map(|square| &square.content) {
            Some(Content::Branch(children)) => children,
            _ => &NO_CHILDREN,
        }
    }

    /// One of the 4×4 squares two levels down.
    pub(crate) fn grandchild(&self, column: usize, row: usize) -> &Self {
        &self.children()[row / 2 * 2 + column / 2].children()[row % 2 * 2 + column % 2]
    }

    /// The cells of a node at the block level.
    pub(crate) fn block(&self) -> &Block {
        match self.0.as_ref().map(|square| &square.content) {
            Some(Content::Leaf(block)) => block,
            _ => Block::EMPTY,
        }
    }

    /// A key for remembering this node, good for as long as the node lives. Empty nodes have 0.
    pub(crate) fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |square| Arc::as_ptr(square).addr())
    }

    /// A walk need not remember a node that is not shared, because it meets that only once.
    pub(crate) fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|square| Arc::strong_count(square) > 1)
    }

    /// The population: exact below 2^53, and close above.
    pub(crate) fn weight(&self) -> f64 {
        self.0.as_ref().map_or(0.0, |square| square.weight)
    }

    pub(crate) fn highest_state(&self) -> u8 {
        self.0.as_ref().map_or(0, |square| square.highest_state)
    }

    pub(super) fn heap_bytes(&self, seen: &mut FxHashSet<usize>) -> u64 {
        let Some(square) = &self.0 else { return 0 };
        if self.is_shared() && !seen.insert(self.address()) {
            return 0;
        }
        let mut bytes = square.heap_bytes();
        for child in self.children() {
            bytes += child.heap_bytes(seen);
        }
        bytes
    }

    pub(super) fn population(&self, seen: &mut FxHashMap<usize, Int>) -> Int {
        if self.weight() < (1u64 << f64::MANTISSA_DIGITS) as f64 {
            return Int::from(self.weight() as u64);
        }
        if let Some(population) = seen.get(&self.address()) {
            return population.clone();
        }
        let mut population = Int::ZERO;
        for child in self.children() {
            population += child.population(seen);
        }
        seen.insert(self.address(), population.clone());
        population
    }
}

/// Two nodes of one level are equal if their cells are.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Node {}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// An order that follows from the cells, and means nothing more.
impl Ord for Node {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(self, other, &mut FxHashSet::default())
    }
}

fn compare(a: &Node, b: &Node, seen: &mut FxHashSet<[usize; 2]>) -> Ordering {
    // A pair that is seen again was equal the first time, or the walk would have ended.
    if a.address() == b.address() || ((a.is_shared() || b.is_shared()) && !seen.insert([a.address(), b.address()])) {
        return Ordering::Equal;
    }
    let own = a.weight().total_cmp(&b.weight()).then_with(|| a.block().cmp(b.block()));
    (0..4).fold(own, |order, at| order.then_with(|| compare(&a.children()[at], &b.children()[at], seen)))
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(hash_of_cells(self, &mut FxHashMap::default()));
    }
}

fn hash_of_cells(node: &Node, seen: &mut FxHashMap<usize, u64>) -> u64 {
    if let Some(hash) = seen.get(&node.address()).copied().or(node.is_empty().then_some(0)) {
        return hash;
    }
    let children = node.children().each_ref().map(|child| hash_of_cells(child, seen));
    let hash = FxBuildHasher.hash_one((children, node.block()));
    seen.extend(node.is_shared().then_some((node.address(), hash)));
    hash
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Node ({} cells)", self.weight())
    }
}

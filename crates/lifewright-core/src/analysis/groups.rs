//! Disjoint sets.

/// A partition of the numbers from 0, whose parts can be joined.
#[derive(Clone, Debug)]
pub(super) struct Groups {
    /// A smaller member of the same part, or the member itself if it is the smallest.
    parents: Vec<u32>,
    count: usize,
}

impl Groups {
    /// Each member alone.
    pub(super) fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect(), count: members }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The smallest member of this member's part.
    pub(super) fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        self.count -= usize::from(a != b);
    }

    /// For each member the number of its part, and how many parts there are.
    pub(super) fn numbers(&self) -> (Vec<usize>, usize) {
        let (mut numbers, mut count) = (Vec::with_capacity(self.parents.len()), 0);
        for (member, &parent) in self.parents.iter().enumerate() {
            let leads = parent as usize == member;
            numbers.push(if leads { count } else { numbers[parent as usize] });
            count += usize::from(leads);
        }
        (numbers, count)
    }
}

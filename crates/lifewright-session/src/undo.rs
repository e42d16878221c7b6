//! Undo and redo, by keeping whole states. Patterns share their unchanged parts, so a state is cheap.

use std::collections::VecDeque;

/// States before and after the present one, each with the name of the action between.
pub(crate) struct Undo<T> {
    past: VecDeque<Entry<T>>,
    future: Vec<Entry<T>>,
    max_bytes: u64,
}

struct Entry<T> {
    action: &'static str,
    state: T,
    bytes: u64,
}

/// What an entry costs at most.
pub(crate) trait Weigh {
    fn bytes(&self) -> u64;
}

impl<T: Weigh> Undo<T> {
    pub(crate) fn new(max_bytes: u64) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), max_bytes }
    }

    /// Records the state before `action`. The oldest go when the cap is passed, but the newest always stays.
    pub(crate) fn record(&mut self, action: &'static str, state: T) {
        self.future.clear();
        self.past.push_back(Entry { action, bytes: state.bytes(), state });
        let mut bytes: u64 = self.past.iter().map(|entry| entry.bytes).sum();
        while bytes > self.max_bytes && self.past.len() > 1 {
            bytes -= self.past.pop_front().map_or(0, |entry| entry.bytes);
        }
    }

    pub(crate) fn undo(&mut self, present: T) -> Option<T> {
        let Entry { action, state, .. } = self.past.pop_back()?;
        self.future.push(Entry { action, bytes: present.bytes(), state: present });
        Some(state)
    }

    pub(crate) fn redo(&mut self, present: T) -> Option<T> {
        let Entry { action, state, .. } = self.future.pop()?;
        self.past.push_back(Entry { action, bytes: present.bytes(), state: present });
        Some(state)
    }

    /// Undoes, leaving nothing to redo.
    pub(crate) fn retract(&mut self) -> Option<T> {
        self.past.pop_back().map(|entry| entry.state)
    }

    pub(crate) fn next_undo(&self) -> Option<&'static str> {
        self.past.back().map(|entry| entry.action)
    }

    pub(crate) fn next_redo(&self) -> Option<&'static str> {
        self.future.last().map(|entry| entry.action)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Weigh for u64 {
        fn bytes(&self) -> u64 {
            *self
        }
    }

    fn kept(states: &[u64]) -> Vec<u64> {
        let mut undo = Undo::new(10);
        states.iter().for_each(|&state| undo.record("", state));
        std::iter::from_fn(|| undo.retract()).collect()
    }

    #[test]
    fn the_cap_drops_the_oldest_states() {
        assert_eq!(kept(&[1, 2, 3, 4, 5]), [5, 4]);
    }

    #[test]
    fn the_last_action_can_be_undone_however_large() {
        assert_eq!(kept(&[1, 99]), [99]);
    }
}

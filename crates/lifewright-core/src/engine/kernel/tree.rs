//! Any 3×3 rule as a decision tree over given signals, which reuses any signal that is right where it matters.
//!
//! Callers offer the digits of the neighbour count, so that a rule which is nearly totalistic, as most are,
//! needs choices only for its exceptions.

use fearless_simd::{Level, dispatch};

use super::truth::Truth;

/// The signals are: never, always, the caller's inputs, and then the choices.
pub(super) const NEVER: usize = 0;
pub(super) const ALWAYS: usize = 1;
pub(super) const FIRST_INPUT: usize = 2;

/// A signal that is `if_set` where `by` is set, and `if_clear` elsewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) by: usize,
    pub(super) if_set: usize,
    pub(super) if_clear: usize,
}

#[derive(Debug)]
pub(super) struct Tree {
    pub(super) choices: Vec<Choice>,
    pub(super) output: usize,
}

impl Tree {
    /// Splits by the signals in `order`, and after those by whichever leaves the least entropy.
    /// The inputs must decide the target.
    pub(super) fn new(target: Truth, inputs: &[Truth], order: &[usize]) -> Self {
        let signals = [&[Truth::NEVER, Truth::ALWAYS], inputs].concat();
        let mut builder = Builder { target, signals, choices: Vec::new() };
        let output = builder.signal_for(Truth::ALWAYS, order);
        Self { choices: builder.choices, output }
    }
}

struct Builder {
    target: Truth,
    signals: Vec<Truth>,
    choices: Vec<Choice>,
}

impl Builder {
    /// A signal that equals the target on the neighbourhoods in `care`.
    fn signal_for(&mut self, care: Truth, order: &[usize]) -> usize {
        if let Some(signal) = self.signals.iter().position(|&signal| ((signal ^ self.target) & care).is_empty()) {
            return signal;
        }
        let splits = |signal: &usize| care.split(self.signals[*signal]).iter().all(|half| !half.is_empty());
        // Dispatch lets the compiler use the machine's instruction for counting bits.
        let by = order
            .iter()
            .copied()
            .find(splits)
            .unwrap_or_else(|| dispatch!(Level::new(), _simd => self.best_split(care)));
        let [clear, set] = care.split(self.signals[by]);
        let (if_set, if_clear) = (self.signal_for(set, order), self.signal_for(clear, order));
        self.signals.push(self.signals[by].select(self.signals[if_set], self.signals[if_clear]));
        self.choices.push(Choice { by, if_set, if_clear });
        self.signals.len() - 1
    }

    /// The signal that leaves the least to be decided about the target within `care`.
    #[inline(always)]
    fn best_split(&self, care: Truth) -> usize {
        let [dead, live] = care.split(self.target);
        let (all_dead, all_live, mut best) = (dead.len(), live.len(), None);
        for (signal, &truth) in self.signals.iter().enumerate() {
            let (dead, live) = ((dead & truth).len(), (live & truth).len());
            let entropy = ((dead * live) as f32).sqrt() + (((all_dead - dead) * (all_live - live)) as f32).sqrt();
            if (1..all_dead + all_live).contains(&(dead + live)) && best.is_none_or(|(least, _)| entropy < least) {
                best = Some((entropy, signal));
            }
        }
        best.expect("the inputs decide the target").1
    }
}

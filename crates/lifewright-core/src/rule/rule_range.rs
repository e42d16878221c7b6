//! The rules in which a pattern does the same.

use super::bits::{Background, CENTRE};
use super::hensel::Conditions;
use super::{Rule, Transition};

impl Rule {
    /// The least and the greatest isotropic rule that agree with this one on the neighbourhoods that `occur` in the step
    /// from an even generation, and from an odd one.
    pub(crate) fn isotropic_range(&self, occur: &[[bool; 512]; 2]) -> Option<(Self, Self)> {
        let Transition::Bits(rule) = self.transition() else { return None };
        if !self.is_isotropic() || self.is_hexagonal() {
            return None;
        }
        // The tables hold how cells differ from the background.
        let backgrounds =
            Background::steps(self.has_background(), !self.alternates() && self.has_background(), rule.states).ok()?;
        // For birth and for survival: what must lead to a live cell, and what may.
        let (mut needed, mut allowed) = ([Conditions::default(); 2], [Conditions::all(); 2]);
        for ((occurs, background), odd) in occur.iter().zip(backgrounds).zip([false, true]) {
            for stored in (0..512).filter(|&stored| occurs[stored]) {
                let cells = if background.alive_before { stored ^ 511 } else { stored };
                match rule.lives(stored, odd) != background.alive_after {
                    true => needed[usize::from(cells & CENTRE != 0)].set(cells, true),
                    false => allowed[usize::from(cells & CENTRE != 0)].set(cells, false),
                }
            }
        }
        // Without this, the first generation's background would be another.
        needed[0].set(0, self.has_background());
        let rule_of = |[birth, survival]: [Conditions; 2]| format!("B{birth}/S{survival}/{}", rule.states).parse().ok();
        rule_of(needed).zip(rule_of(allowed))
    }
}

//! The pictures that a rule gives to its states, in a theme's colours.

use lifewright_core::{Raster, Rule};

use super::{Rgb, Theme, ant, mix};

/// Below this many pixels a cell, an icon would be a smudge.
const LEAST_SCALE: f64 = 7.0;

/// Edges get this many shades. More would crowd a GIF's palette.
const SHADES: f64 = 5.0;

pub(crate) fn are_shown(raster: &Raster, rule: &Rule, theme: Theme) -> bool {
    let shows_ages = theme == Theme::Trails && rule.states() == 2;
    raster.view().scale() >= LEAST_SCALE && rule.icon(1).is_some() && !ant::is_ant_rule(rule) && !shows_ages
}

impl Theme {
    /// The icon of `state`, if it has one, as `side` rows of so many pixels on the background.
    pub fn icon(self, rule: &Rule, state: u8, side: usize) -> Option<Vec<Rgb>> {
        let icon = rule.icon(state).filter(|_| !ant::is_ant_rule(rule))?;
        let (background, tint) = (self.colors().background, self.state_color(rule, state));
        // The icon's own lines that lie under a line of the result.
        let under = |line: usize| {
            line * icon.side() / side..((line + 1) * icon.side() / side).max(line * icon.side() / side + 1)
        };
        let pixel = |at: usize| {
            let own = under(at / side).flat_map(|row| &icon.pixels()[row * icon.side()..][under(at % side)]);
            let (count, lit) = (own.clone().count() as f64, own.filter(|&&color| color != [0; 3]));
            let (ink, share) = match icon.is_tinted() {
                true => (tint, lit.map(|color| f64::from(color[0]) / 255.0).sum::<f64>()),
                false => (
                    lit.clone().nth(lit.clone().count() / 2).map_or(tint, |&color| self.visible(color)),
                    lit.count() as f64,
                ),
            };
            mix(background, ink, (share / count * SHADES).round() / SHADES)
        };
        Some((0..side * side).map(pixel).collect())
    }
}

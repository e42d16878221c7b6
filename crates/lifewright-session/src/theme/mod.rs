//! Colours, and the one painter that the window, the terminal and exported pictures share.

mod ages;
pub(crate) mod ant;
pub(crate) mod cell_map;
pub(crate) mod icons;
pub(crate) mod lines;
mod painter;
pub(crate) mod projection;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use lifewright_core::Rule;
pub use painter::Painter;
pub(crate) use painter::{Shading, opaque};
use serde::{Deserialize, Serialize};

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

/// How the board looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    Light,
    /// Filled black squares and hollow ones, on white.
    Classroom,
    /// Colours cells by age, and leaves a fading trail where they die.
    Trails,
}

/// A theme's fixed colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    pub background: Rgb,
    pub live: Rgb,
    /// Grid lines, or the outline of the classroom's hollow squares.
    pub grid: Rgb,
    /// Every tenth grid line.
    pub major_grid: Rgb,
    /// The edge of a bounded grid.
    pub rim: Rgb,
    /// What lies beyond the rim.
    pub outside: Rgb,
    /// For selections and previews.
    pub accent: Rgb,
    /// For the cells that only this pattern has, and those that only the one laid over it has.
    pub only_here: Rgb,
    pub only_there: Rgb,
}

const DARK: Colors = Colors {
    background: [16, 20, 28],
    live: [232, 240, 250],
    grid: [31, 38, 51],
    major_grid: [47, 57, 75],
    rim: [240, 170, 60],
    outside: [7, 9, 13],
    accent: [80, 170, 255],
    only_here: [60, 200, 255],
    only_there: [255, 110, 50],
};

const LIGHT: Colors = Colors {
    background: [255, 255, 255],
    live: [24, 42, 74],
    grid: [228, 232, 238],
    major_grid: [200, 207, 218],
    rim: [214, 120, 20],
    outside: [232, 235, 240],
    accent: [20, 110, 220],
    only_here: [0, 140, 235],
    only_there: [235, 90, 10],
};

const CLASSROOM: Colors =
    Colors { live: [0, 0, 0], grid: [110, 110, 110], rim: [0, 0, 0], outside: LIGHT.background, ..LIGHT };

const TRAILS: Colors = Colors {
    background: [10, 10, 22],
    live: [255, 246, 190],
    grid: [23, 23, 42],
    major_grid: [37, 37, 62],
    outside: [3, 3, 8],
    ..DARK
};

/// For the states from 2 up, where the rule names no colours. They go from warm to cool.
const DYING_STATES: [Rgb; 4] = [[255, 176, 50], [238, 82, 92], [150, 76, 200], [56, 92, 190]];

/// From newborn to old.
const AGES: [Rgb; 4] = [TRAILS.live, [255, 170, 60], [244, 90, 130], [90, 170, 255]];

/// The faintest that a pixel with any cell in it is drawn, so that a lone glider shows from any distance.
const FAINTEST: f64 = 0.3;

/// A colour that differs from the background by less than this in every channel would be lost on it.
const LEAST_CONTRAST: u8 = 48;

impl Theme {
    pub const ALL: [Self; 4] = [Self::Dark, Self::Light, Self::Classroom, Self::Trails];

    /// The name on the command line and in stored files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
            Self::Classroom => "classroom",
            Self::Trails => "trails",
        }
    }

    /// The name in a menu.
    pub fn label(self) -> &'static str {
        match self {
            Self::Dark => "Dark",
            Self::Light => "Light",
            Self::Classroom => "Classroom",
            Self::Trails => "Age and trails",
        }
    }

    /// The theme after this one, going round.
    #[must_use]
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn is_dark(self) -> bool {
        matches!(self, Self::Dark | Self::Trails)
    }

    pub fn colors(self) -> Colors {
        match self {
            Self::Dark => DARK,
            Self::Light => LIGHT,
            Self::Classroom => CLASSROOM,
            Self::Trails => TRAILS,
        }
    }

    /// The colour of a cell. A rule's own colours are used, except for state 0 and where they are too near the background.
    pub fn state_color(self, rule: &Rule, state: u8) -> Rgb {
        let Colors { background, live, .. } = self.colors();
        if state == 0 {
            return background;
        }
        if ant::is_ant_rule(rule) {
            return if state == 1 { live } else { ant::COLOR };
        }
        match rule.color(state) {
            Some(color) => self.visible(color),
            None if state == 1 => live,
            None => ramp(&DYING_STATES, f64::from(state - 2) / f64::from(rule.states().saturating_sub(3).max(1))),
        }
    }

    /// `color`, or one like it if that would be lost on the background.
    fn visible(self, color: Rgb) -> Rgb {
        let Colors { background, live, .. } = self.colors();
        let shows = color.iter().zip(background).any(|(a, b)| a.abs_diff(b) >= LEAST_CONTRAST);
        if shows { color } else { mix(color, live, 0.4) }
    }

    /// The colour of a pixel that has cells in it, for a `density` from 0 to 1.
    fn density_color(self, density: f64) -> Rgb {
        let Colors { background, live, .. } = self.colors();
        match self {
            Self::Trails => ramp(&[mix(background, AGES[3], 0.55), AGES[2], AGES[1], AGES[0]], density),
            _ => mix(background, live, FAINTEST + (1.0 - FAINTEST) * density),
        }
    }
}

/// The colour that is `share` of the way from `from` to `to`.
pub fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|at| (f64::from(from[at]) * (1.0 - share) + f64::from(to[at]) * share).round() as u8)
}

fn ramp(stops: &[Rgb; 4], share: f64) -> Rgb {
    let along = share.clamp(0.0, 1.0) * 3.0;
    let stop = (along as usize).min(2);
    mix(stops[stop], stops[stop + 1], along - stop as f64)
}

impl fmt::Display for Theme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no theme called {0:?}; the themes are {all}", all = Theme::ALL.map(Theme::name).join(", "))]
pub struct UnknownTheme(String);

impl FromStr for Theme {
    type Err = UnknownTheme;

    fn from_str(name: &str) -> Result<Self, UnknownTheme> {
        let found = Self::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| UnknownTheme(name.into()))
    }
}

//! The colours, names and small pictures of states.

/// A square picture of one state, for when cells are large enough. Black is where the background shows.
///
/// ```
/// let arrow = "JvN29".parse::<lifewright_core::Rule>()?.icon(9).cloned().unwrap();
/// assert!(arrow.is_tinted());
/// assert_eq!(arrow.pixels()[arrow.side() * arrow.side() / 2], [255; 3]);
/// # Ok::<(), lifewright_core::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Icon {
    pub(super) pixels: std::sync::Arc<[[u8; 3]]>,
    pub(super) is_tinted: bool,
}

impl Icon {
    /// The number of pixels across, and down.
    pub fn side(&self) -> usize {
        self.pixels.len().isqrt()
    }

    /// Red, green and blue, in reading order.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// Whether it is all grey, and white stands for the colour of the state.
    pub fn is_tinted(&self) -> bool {
        self.is_tinted
    }

    /// The shape that `holds` a point, whose x and y go from -1 to 1.
    pub(super) fn of_shape(holds: impl Fn(f32, f32) -> bool) -> Self {
        const REACH: i32 = 31;
        let along = |pixels: i32| pixels as f32 / (REACH as f32 + 0.5);
        let pixel = |(x, y)| [if holds(along(x), along(y)) { 255 } else { 0 }; 3];
        Self { pixels: super::neighbourhood::places(REACH).map(pixel).collect(), is_tinted: true }
    }
}

/// How a rule's states are shown. Each list is by state, and may be short or empty.
#[derive(Clone, Default)]
pub(super) struct Appearance {
    pub(super) colors: Vec<Option<[u8; 3]>>,
    pub(super) names: Vec<Option<String>>,
    pub(super) icons: Vec<Option<Icon>>,
}

impl Appearance {
    pub(super) fn new(colors: impl IntoIterator<Item = Option<[u8; 3]>>, names: &[&str]) -> Self {
        let names = names.iter().map(|&name| Some(name.into())).collect();
        Self { colors: colors.into_iter().collect(), names, icons: Vec::new() }
    }

    /// With what it lacks taken from `other`.
    pub(super) fn or(self, other: Self) -> Self {
        fn or<T: Clone>(ours: &[Option<T>], theirs: &[Option<T>]) -> Vec<Option<T>> {
            let at = |list: &[Option<T>], state: usize| list.get(state).cloned().flatten();
            (0..ours.len().max(theirs.len())).map(|state| at(ours, state).or_else(|| at(theirs, state))).collect()
        }
        Self {
            colors: or(&self.colors, &other.colors),
            names: or(&self.names, &other.names),
            icons: or(&self.icons, &other.icons),
        }
    }
}

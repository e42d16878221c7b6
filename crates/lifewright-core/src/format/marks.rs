//! How a picture in a text draws its cells.

/// The marks of a picture that was read, so that others can be drawn like it. The default is `O` and `.`.
///
/// ```
/// use lifewright_core::{Document, ReadOptions};
///
/// let loaded = Document::read("- - -\n# # #\n- - -".as_bytes(), &ReadOptions::default())?;
/// let marks = loaded.marks().unwrap();
/// assert_eq!((marks.live(), marks.dead(), marks.separator()), ("#", "-", " "));
/// # Ok::<(), lifewright_core::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub(super) live: String,
    pub(super) dead: String,
    pub(super) separator: String,
}

impl Marks {
    /// A cell in state 1.
    pub fn live(&self) -> &str {
        &self.live
    }

    /// An empty cell.
    pub fn dead(&self) -> &str {
        &self.dead
    }

    /// What stands between two cells of a row.
    pub fn separator(&self) -> &str {
        &self.separator
    }
}

impl Default for Marks {
    fn default() -> Self {
        Self { live: "O".into(), dead: ".".into(), separator: String::new() }
    }
}

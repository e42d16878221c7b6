use super::*;
#[derive(Default)]
pub(super) struct Labels {}
impl Session {
    pub(super) fn labelled(&self) -> impl Iterator<Item = (&str, &Rect)> {
        std::iter::empty()
    }
    pub(super) fn tick_labels(&mut self, _: bool) -> Option<Duration> {
        None
    }
}

use super::*;
pub(super) struct Inspection;
impl Session {
    pub fn report(&self) -> Option<&crate::Report> {
        None
    }
    pub(super) fn inspect(&mut self, _: crate::Inspect) {}
    pub(super) fn highlights(&self) -> Vec<&Rect> {
        Vec::new()
    }
    pub(super) fn clear_highlights(&mut self) -> bool {
        false
    }
    pub(super) fn cancel_inspection(&mut self) -> bool {
        false
    }
    pub(super) fn tick_inspection(&mut self, _: bool) -> Option<Duration> {
        None
    }
}

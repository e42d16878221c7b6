use super::*;
pub(super) struct Forecast;
impl Session {
    pub(super) fn fate(&self) -> Option<String> {
        None
    }
    pub(super) fn stopping_place(&self) -> Option<lifewright_core::Int> {
        None
    }
    pub(super) fn tick_forecast(&mut self, _: bool) -> Option<Duration> {
        None
    }
}

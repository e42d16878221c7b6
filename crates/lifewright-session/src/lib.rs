//! Internal to Lifewright: this API may change in any release.

pub mod store;

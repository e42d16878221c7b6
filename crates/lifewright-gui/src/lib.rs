//! Internal to Lifewright: this API may change in any release.

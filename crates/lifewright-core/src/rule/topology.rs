//! The shape of the world.

/// The shape of the world. The default is the endless plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {}

//! The `lifewright` command.

fn main() {}

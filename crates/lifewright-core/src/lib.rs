//! Conway's Game of Life and its relatives.

"""Cells to and from NumPy. Large arrays go in pieces, between which Python can see Ctrl-C."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _native
from ._arguments import Integer, Rectangle
from .errors import ArgumentError, InputError, OutOfMemoryError

# A piece takes well under a tenth of a second.
STATES_PER_PIECE = 2**24
CELLS_PER_PIECE = 2**16
# Cells with larger coordinates are passed as an offset and a rest of this many bits.
SMALL_BITS = 62


def as_rows(array: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(array):
        raise InputError("the array has masked cells; choose their state with array.filled(0)")
    try:
        rows = np.asarray(array)
    except ValueError:
        raise InputError("the rows of the array must all have the same length") from None
    if rows.dtype.kind not in "biuf":
        raise ArgumentError(f"the array must hold numbers or booleans, not {rows.dtype}")
    if rows.ndim != 2:
        raise InputError(f"the array must have rows and columns, and its shape is {rows.shape}")
    return rows


def from_rows(world: _native.Document, rows: NDArray[Any]) -> _native.Document:
    """On a bounded grid they are centred, which fills one of their size."""
    (height, width), (across, down) = rows.shape, world.grid()
    if (across and width > across[1]) or (down and height > down[1]):
        raise InputError(f"an array of {height} rows and {width} columns does not fit on the grid of {world.rule()}")
    x, y = (-(width // 2) if across else 0), (-(height // 2) if down else 0)
    for top, left, piece in _pieces(rows):
        world = _native.add_rows(world, _exactly(piece, np.uint8, "a state from 0 to 255"), x + left, y + top)
    return world


def whole_region(document: _native.Document) -> Rectangle:
    """All of each bounded side, and the bounds along an endless one."""
    (x, y, width, height), (across, down) = document.bounds() or (0, 0, 0, 0), document.grid()
    (x, width), (y, height) = across or (x, width), down or (y, height)
    return x, y, width, height


def to_rows(document: _native.Document, region: Rectangle) -> NDArray[np.uint8]:
    x, y, width, height = region
    refusal = f"an array of {height:,} rows and {width:,} columns does not fit in memory; choose a part with region="
    if max(width, 1) * max(height, 1) > _native.memory_limit():
        raise OutOfMemoryError(refusal)
    try:
        rows = np.zeros((height, width), np.uint8)
    except (MemoryError, ValueError):
        raise OutOfMemoryError(refusal) from None
    for top, left, piece in _pieces(rows):
        _native.copy_rows(document, piece, x + left, y + top)
    return rows


def from_cells(world: _native.Document, cells: Iterable[Sequence[Integer]] | NDArray[Any]) -> _native.Document:
    if isinstance(cells, Mapping):
        raise check.wrong_type("cells", "(x, y) or (x, y, state) for each cell", cells)
    if isinstance(cells, tuple) and len(cells) == 2 and all(isinstance(it, np.ndarray) for it in cells):
        raise ArgumentError("two arrays could be two cells, or rows and columns; give one array, or use from_array")
    is_bulk = isinstance(cells, np.ndarray) and cells.dtype.kind in "iuf" and cells.size > 0
    if isinstance(cells, np.ndarray) and is_bulk and (cells.dtype.kind != "u" or cells.max() < 2**63):
        return _add_cells(world, as_rows(cells), 0, 0)
    groups = defaultdict(list)
    half = 1 << (SMALL_BITS - 1)
    for cell in check.iterable(cells, "cells"):
        has_state = isinstance(cell, tuple | list | np.ndarray) and np.iterable(cell) and len(cell) == 3
        x, y, state = cell if has_state else (*check.fields(cell, "a cell", "x", "y"), 1)
        x, y = check.integer(x, "x"), check.integer(y, "y")
        dx, dy = (x + half) >> SMALL_BITS << SMALL_BITS, (y + half) >> SMALL_BITS << SMALL_BITS
        groups[dx, dy].append((x - dx, y - dy, check.integer(state, "a state", 0, 255)))
    for (dx, dy), group in groups.items():
        for first in range(0, len(group), CELLS_PER_PIECE):
            world = _add_cells(world, np.array(group[first : first + CELLS_PER_PIECE], np.int64), dx, dy)
    return world


def to_cells(document: _native.Document, states: bool) -> NDArray[Any]:
    columns, numbers = 3 if states else 2, _native.cell_array(document, states)
    if numbers is None:
        return np.array([cell[:columns] for cell in _native.cell_list(document)], dtype=object)
    return numbers.reshape(-1, columns)


def _add_cells(world: _native.Document, cells: NDArray[Any], dx: int, dy: int) -> _native.Document:
    if cells.shape[1] not in (2, 3):
        raise InputError(f"each row must be x and y, or x, y and a state, and the array's shape is {cells.shape}")
    for first in range(0, len(cells), CELLS_PER_PIECE):
        given = _exactly(cells[first : first + CELLS_PER_PIECE], np.int64, "a whole number of 64 bits")
        if given.shape[1] == 3:
            piece = given[_exactly(given[:, 2], np.uint8, "a state from 0 to 255") != 0]
        else:
            piece = np.column_stack([given, np.ones(len(given), np.int64)])
        world = _native.add_cells(world, np.ascontiguousarray(piece), dx, dy)
    return world


def _pieces(rows: NDArray[Any]) -> Iterator[tuple[int, int, NDArray[Any]]]:
    """The top, the left and a view of each. They are contiguous if `rows` is."""
    height, width = rows.shape
    if width == 0:
        return
    step = max(1, STATES_PER_PIECE // width)
    for top in range(0, height, step):
        for left in range(0, width, STATES_PER_PIECE):
            yield top, left, rows[top : top + step, left : left + STATES_PER_PIECE]


def _exactly(values: NDArray[Any], dtype: type[np.generic], wanted: str) -> NDArray[Any]:
    """The same numbers as a contiguous array of `dtype`."""
    with np.errstate(invalid="ignore"):
        converted = np.ascontiguousarray(values, dtype)
    if not np.can_cast(values.dtype, dtype) and (wrong := converted != values).any():
        raise InputError(f"the array holds {values[wrong][0]}, which is not {wanted}")
    return converted

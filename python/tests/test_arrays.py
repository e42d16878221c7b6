"""NumPy in and out, held against NumPy's own work."""

import numpy as np
import pytest

import lifewright as lw
from lifewright import _arrays


def step(board, mode):
    padded, (height, width) = np.pad(board, 1, mode), board.shape
    sums = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
    return (sums == 3) | (sums == 4) & (board == 1)


@pytest.fixture(params=[50, 2**24], autouse=True)
def pieces(request, monkeypatch):
    monkeypatch.setattr(_arrays, "STATES_PER_PIECE", request.param)
    monkeypatch.setattr(_arrays, "CELLS_PER_PIECE", request.param)


@pytest.mark.parametrize("shape", [(1, 1), (5, 4), (64, 64), (65, 131), (130, 7)])
@pytest.mark.parametrize(("edges", "mode"), [("wrap", "wrap"), ("walls", "constant")])
def test_a_board_steps_and_turns_as_its_array_does(shape, edges, mode):
    array = np.random.default_rng(1).integers(0, 2, shape)
    board = lw.Pattern.from_array(array, edges=edges)
    assert board == lw.Pattern.from_array(array, board.rule) == lw.Pattern.from_cells(board.cells(), board.rule)
    assert board.to_array().dtype == np.uint8
    pairs = [(board, array), (board.advance(), step(array, mode)), (board.rotate(), np.rot90(array, -1))]
    pairs += [(board.flip_x(), np.fliplr(array)), (board.flip_y(), np.flipud(array))]
    pairs += [(board.shift(3, -200), np.roll(array, (-200, 3), (0, 1)))] if edges == "wrap" else []
    for pattern, expected in pairs:
        assert np.array_equal(np.asarray(pattern), expected)


def test_any_type_and_layout_of_array_gives_the_same_pattern():
    array = np.random.default_rng(2).integers(0, 2, (70, 90), np.uint8)
    expected = lw.Pattern.from_cells([(x, y) for y, x in np.argwhere(array)])
    forms = [array.astype(kind) for kind in (bool, np.int8, ">u2", np.int64, np.float32)]
    forms += [np.asfortranarray(array), array[::-1].copy()[::-1], np.repeat(array, 2, 1)[:, ::2], array.tolist()]
    assert all(lw.Pattern.from_array(form) == expected for form in forms)
    cells = expected.cells()
    assert cells.dtype == np.int64 and cells.tolist() == np.argwhere(array)[:, ::-1].tolist()
    forms = [cells.astype(float), np.asfortranarray(cells), set(map(tuple, cells)), iter(cells), cells.astype(object)]
    assert all(lw.Pattern.from_cells(form) == expected for form in forms)


def test_states_are_kept():
    array = np.random.default_rng(3).integers(0, 256, (20, 70))
    pattern = lw.Pattern.from_array(array, "23/3/256")
    assert np.array_equal(pattern.to_array((0, 0, 70, 20)), array)
    assert lw.Pattern.from_cells(pattern.cells(states=True), pattern.rule) == pattern


def test_nothing_is_an_empty_array():
    assert (lw.Pattern().cells().shape, lw.Pattern().to_array().shape) == ((0, 2), (0, 0))
    assert lw.Pattern(rule="B3/S23:P4,3").to_array().tolist() == [[0] * 4] * 3
    assert lw.Pattern.from_cells([]) == lw.Pattern.from_cells(np.empty((0, 2))) == lw.Pattern.from_array([[]])

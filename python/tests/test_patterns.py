"""Patterns as values, and their algebra."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import lifewright as lw

FADING = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n2,0,0,0\n"


def cell_set(pattern):
    return set(map(tuple, pattern.cells().tolist()))


def test_operators_act_on_sets_of_cells():
    a, b = lw.Pattern.random(90, 70, seed=1), lw.Pattern.random(70, 90, seed=2).shift(-31, 17)
    left, right = cell_set(a), cell_set(b)
    assert [cell_set(it) for it in (a | b, a & b, a - b, a ^ b)] == [
        left | right,
        left & right,
        left - right,
        left ^ right,
    ]
    assert cell_set(a.rotate()) == {(-y, x) for x, y in left} == cell_set(a.rotate(-3))
    assert (cell_set(a.flip_x()), cell_set(a.flip_y())) == ({(-x, y) for x, y in left}, {(x, -y) for x, y in left})
    assert a and not a - a and (a - a).bounds is None and a - a == lw.Pattern()


def test_equality_counts_position_and_rule_but_not_generation_or_name():
    glider = lw.load("glider")
    same = [glider.advance(4).shift(-1, -1), lw.Pattern.from_cells(glider.cells()), glider.with_notes(name="x")]
    others = [glider.shift(1, 0), glider.with_rule("HighLife"), glider.with_rule("B3/S23:T20,20"), glider.flip_x()]
    assert all(it == glider for it in same) and all(it != glider for it in [*others, "glider", None])
    assert len({glider, *same, *others}) == len({hash(it) for it in [glider, *same, *others]}) == 5
    assert [it.canonical() == glider.canonical() for it in others] == [True, False, True, True]


def test_a_pattern_never_changes():
    glider = moved = lw.load("glider")
    moved |= glider.shift(9, 0)
    glider.cells()[:] = glider.to_array()[:] = 0
    glider.comments.clear()
    with pytest.raises(AttributeError):
        glider.population = 3
    assert glider.rle() == lw.load("glider").rle() and moved.population == 10


def test_numbers_have_any_size():
    far, glider = 10**300, lw.Pattern("bo$2bo$3o!")
    later = glider.advance(4 * far)
    assert (later.generation, later.bounds, later.find(glider)) == (4 * far, (far, far, 3, 3), [(far, far)])
    assert later.cells()[0].tolist() == [far + 1, far] and later.get(far + 1, far) == 1
    assert lw.Pattern.from_cells((later | glider).cells()).objects() == [glider, later]
    assert (later.to_array() == glider.to_array()).all() and later.identify().settles_at == 4 * far
    edges = [(sign * 2**bits + nudge, 0) for sign in (1, -1) for bits in (61, 62, 63, 64) for nudge in (-1, 0)]
    assert cell_set(lw.Pattern.from_cells(edges)) == set(edges)
    assert lw.Pattern.from_cells(np.array([[2**63, 1]], np.uint64)).bounds == (2**63, 1, 1, 1)
    assert glider.shift(np.int8(1), np.uint64(2)).bounds == (1, 2, 3, 3)


def test_a_guns_gliders_are_found_replaced_and_separated():
    gun, glider = lw.load("Gosper glider gun").advance(300), lw.load("glider")
    objects = gun.objects()
    shapes = {turned.at_origin() for phase in glider.run(3) for turned in phase.orientations()}
    found = {shape.shift(*shift) for shape in shapes for shift in gun.find(shape)}
    assert len(found) == 10 and found == {it for it in objects if it.at_origin() in shapes}
    assert sum(it.population for it in objects) == gun.population
    for shape in shapes:
        gun = gun.replace(shape, lw.Pattern())
    assert gun == lw.load("Gosper glider gun")


def test_an_indented_picture_lies_at_the_origin():
    assert lw.Pattern("\n    OO\n    OO\n    ") == lw.Pattern("\r\n\tOO\r\n\tOO") == lw.load("block")


def test_an_object_across_an_edge_keeps_its_shape():
    [glider] = (board := lw.load("glider").on_board(10, 10).shift(5, 5)).objects()
    assert glider.at_origin() == lw.load("glider") and board.find(glider) == [(0, 0)]
    assert glider.on_board(20, 20) == lw.load("glider").on_board(20, 20)


def test_an_edited_rule_file_is_read_again_when_its_folder_is_named():
    Path("Fading.rule").write_text(FADING)
    old = lw.Pattern("o!", "Fading", rules_dir=".")
    Path("Fading.rule").write_text(FADING.replace("1,0,0,2", "1,0,0,0"))
    assert old.with_rule("Fading").advance() and not old.with_rule("Fading", rules_dir=".").advance()


def awkward_patterns():
    Path("Fading.rule").write_text(FADING)
    return [
        lw.Pattern(),
        lw.Pattern(rule="B3/S23:T10,10"),
        lw.load("glider").with_notes(name=" a\nb ", comments=["", "#R x", "x = 1, y = 1"], generation=-5),
        lw.load("Gosper glider gun").advance(10**30).shift(-(10**40), 7),
        lw.Pattern.random(31, 20, seed=1, rule="345/2/4", edges="walls").advance(9),
        lw.load("glider").with_rule("B3/S23:K11*,10").shift(-5, 2),
        lw.load("glider", "B0/S2").advance(3),
        lw.load("langtons-ant").advance(500),
        lw.Pattern("x = 2, y = 1\nAB!", "Fading:T9,1", rules_dir="."),
    ]


def test_a_pickle_holds_everything_and_needs_no_rule_file():
    patterns = awkward_patterns()
    Path("Fading.rule").unlink()
    for pattern, other in zip(patterns, pickle.loads(pickle.dumps(patterns)), strict=True):
        assert other == pattern and hash(other) == hash(pattern) and other.advance(2) == pattern.advance(2)
        assert (repr(other), other.author, other.comments) == (repr(pattern), pattern.author, pattern.comments)
        assert copy.deepcopy(pattern) is pattern


def test_the_first_pickles_still_open(root):
    pattern, census = pickle.loads((root / "python/tests/fixtures/version-1.pickle").read_bytes())
    assert pattern == lw.load("glider").advance(8) and (pattern.name, pattern.generation) == ("glider", 8)
    assert (census.seed, census.soups, census.counts["xs4_33"]) == ("abc", 2, 13)


def test_names_are_shown_as_text():
    pattern = lw.load("glider").with_notes(name='\x1b[2J</script><b a="')
    assert "\x1b" not in repr(pattern)
    pattern.play(1).save("player.html")
    assert "<b " not in Path("player.html").read_text() and Path("player.html").read_text().count("</script>") == 1
    assert "<b>" not in lw.search(seed="<b>", soups=1)._repr_html_()


def test_every_kind_of_pattern_shows_itself():
    for pattern in awkward_patterns():
        assert pattern._repr_png_().startswith(b"\x89PNG") and str(pattern)
        assert repr(pattern.play(7, 3)) == "<Player of 4 frames>"

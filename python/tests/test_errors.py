"""Bad input gets one of our errors, which names the cause."""

import inspect
import itertools
import warnings
from pathlib import Path

import numpy as np
import pytest

import lifewright as lw
from lifewright import _native

GLIDER = lw.Pattern("bo$2bo$3o!")
STREAM = lw.load("library:Gosper glider gun").advance(10**30)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: lw.Pattern("x = 3, y = 1\n2o?o!"), ValueError, "line 2"),
        (lambda: lw.Pattern("glider"), ValueError, "load"),
        (lambda: lw.Pattern(Path("a.rle")), TypeError, "str"),
        (lambda: lw.Pattern("3o!", "Nonesuch"), ValueError, "rules_dir="),
        (lambda: lw.Pattern("x = 1, y = 1\no!\nx = 2, y = 1\n2o!"), ValueError, "entry="),
        (lambda: lw.Pattern("O\n    O\n    O"), ValueError, "dead cells or a margin"),
        (lambda: lw.load("bo$2bo$3o!"), ValueError, r"Pattern\(text\)"),
        (lambda: lw.Pattern.from_cells({(0, 0): 0}), TypeError, "not dict"),
        (lambda: lw.Pattern.from_cells(np.nonzero([[1, 1], [0, 1]])), TypeError, "from_array"),
        (lambda: lw.load("nothing.rle"), FileNotFoundError, "nothing.rle"),
        (lambda: lw.load(Path("glider")), FileNotFoundError, "no such file"),
        (lambda: lw.load_all("nothing.zip"), FileNotFoundError, "nothing.zip"),
        (lambda: lw.load("pulser"), FileNotFoundError, 'did you mean "pulsar"'),
        (lambda: lw.load("qqqqqq"), ValueError, r"patterns\(\) lists"),
        (lambda: lw.load("pulsar", board=(5, 5)), ValueError, r"board=\(13, 13\)"),
        (lambda: lw.load("glider", edges="walls"), ValueError, "board="),
        (lambda: lw.Pattern.from_array([[0, 255]]), ValueError, "state 255"),
        (lambda: lw.Pattern.from_array([[0, 256]]), ValueError, "holds 256"),
        (lambda: lw.Pattern.from_array([[-1]]), ValueError, "holds -1"),
        (lambda: lw.Pattern.from_array([[0.5, np.nan]]), ValueError, "holds 0.5"),
        (lambda: lw.Pattern.from_array([[0], [0, 1]]), ValueError, "same length"),
        (lambda: lw.Pattern.from_array(np.ma.masked_equal([[1, 0]], 1)), ValueError, "masked"),
        (lambda: lw.Pattern.from_array(np.zeros((2, 2, 3))), ValueError, "shape"),
        (lambda: lw.Pattern.from_array(np.zeros((8, 4)), "B3/S23:T8,4"), ValueError, "8 rows and 4 columns"),
        (lambda: lw.Pattern.from_cells([(0.5, 1)]), TypeError, "whole number"),
        (lambda: lw.Pattern.from_cells(np.array([[2.0**63, 1]])), ValueError, "whole number"),
        (lambda: lw.Pattern.from_cells([(4, 0)], "B3/S23:T8,8"), ValueError, "outside the grid"),
        (lambda: lw.Pattern.random(10**9, 10**9), MemoryError, "too large"),
        (lambda: GLIDER.advance(-1), ValueError, "at least 0"),
        (lambda: GLIDER.advance(1e30), TypeError, "whole number"),
        (lambda: GLIDER.advance(2**2047), ValueError, "too far"),
        (lambda: GLIDER.shift(2**2047, 0), ValueError, "too far"),
        (lambda: GLIDER.shift(10**5000, 0), ValueError, "too large"),
        (lambda: GLIDER.on_board(5, 5, "walls").shift(2, 0), ValueError, "outside the grid"),
        (lambda: GLIDER.with_rule("B3/S23:T3,3"), ValueError, "outside the grid"),
        (lambda: GLIDER.with_cell(0, 0, 2), ValueError, "state 2"),
        (lambda: GLIDER | GLIDER.with_rule("HighLife"), ValueError, "different rules"),
        (lambda: GLIDER.find(lw.Pattern()), ValueError, "empty"),
        (lambda: GLIDER.save("no/folder.rle"), FileNotFoundError, "no/folder.rle"),
        (lambda: GLIDER.save("a.png"), ValueError, r"render\(\)"),
        (lambda: GLIDER.render("a.png", frames=3), ValueError, "GIF"),
        (lambda: GLIDER.play(10**6, 1), ValueError, "frames"),
        (STREAM.cells, MemoryError, "cells"),
        (STREAM.to_array, MemoryError, "region="),
        (STREAM.objects, ValueError, "taken apart"),
        (STREAM.rle, ValueError, "macrocell"),
        (lambda: lw.search(rule="Seeds"), ValueError, "explodes"),
        (lambda: lw.search(client="localhost"), TypeError, "Client"),
        (lambda: lw.Census.from_json("{}"), ValueError, "not a census"),
    ],
)
def test_an_error_is_ours_and_the_fitting_built_in(call, kind, words):
    with pytest.raises(kind, match=words) as caught:
        call()
    assert isinstance(caught.value, lw.Error)
    assert list(Path().iterdir()) == []


def test_the_memory_limit_holds():
    lw.set_memory_limit(2**23)
    try:
        scattered = np.random.default_rng(1).integers(0, 10**6, (10**5, 2))
        for call in [lambda: lw.Pattern.from_cells(scattered), lambda: lw.Pattern("3o$o!", "Seeds").advance(10**9)]:
            with pytest.raises(lw.OutOfMemoryError, match="set_memory_limit"):
                call()
    finally:
        lw.set_memory_limit(None)


def test_a_panic_is_an_error_and_prints_nothing(capfd):
    with pytest.raises(lw.InternalError, match="index out of bounds"):
        _native.Document.transform(GLIDER._document, 8)
    assert capfd.readouterr().err == ""


JUNK = [None, -1, 0, 2**64, -(10**5000), 0.5, float("nan"), "", "\0", "\ud800", b"\xff", (), (1,), (2**70, -1), [[]]]
JUNK += [(0, 0, 0, 0), ("a", "b"), [None], {1: 2}, object(), np.array(1), np.zeros((2, 2)), lw.Pattern(), int]

# What each call is given besides the junk.
SOUND = {"text": "3o!", "source": "glider", "path": "a.rle", "array": [[1]], "cells": [(0, 0)], "rule": "B3/S23"}
SOUND |= {"name": "flip_x", "region": (0, 0, 2, 2), "format": "rle", "apgcode": "xs4_33", "censuses": []}
SOUND |= dict.fromkeys(["part", "old", "new", "pattern", "other"], GLIDER)


def public_calls():
    owners = [lw, GLIDER, lw.search(soups=1), GLIDER.play(0), GLIDER.render()]
    names = [(owner, name) for owner in owners for name in dir(owner) if not name.startswith("_")]
    members = [getattr(owner, name) for owner, name in [*names, (GLIDER, "__or__"), (owners[2], "__add__")]]
    return [lw.Pattern, lw.Census, *filter(inspect.isroutine, members)]


@pytest.mark.parametrize("call", public_calls(), ids=lambda call: call.__qualname__)
def test_no_argument_gets_another_error(call):
    parameters = inspect.signature(call).parameters
    needed = [name for name, it in parameters.items() if it.default is it.empty or name in ("soups", "generations")]
    sound = {name: SOUND.get(name, 1) for name in needed}
    others = []
    for name, junk in itertools.product(parameters, JUNK):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", lw.PatternWarning)
                call(**sound | {name: junk})
        except lw.InternalError as error:
            others.append((name, type(junk), error))
        except lw.Error:
            pass
        except Exception as error:  # noqa: BLE001
            others.append((name, type(junk), error))
        finally:
            lw.set_memory_limit(None)
    assert others == []

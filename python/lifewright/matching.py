"""Patterns in any position, orientation and phase, as in `lifewright find` and `lifewright diff`."""

from dataclasses import dataclass

from . import _arguments as check
from . import _native
from ._arguments import Rectangle
from .pattern import Pattern, unwrap, wrap


@dataclass(frozen=True)
class Occurrence:
    """A place where a part was found. It is run for `phase` generations, flipped left to right, and turned clockwise."""

    bounds: Rectangle
    flipped: bool
    degrees: int
    phase: int


@dataclass(frozen=True)
class Comparison:
    """How the second of two patterns fits the first: it is run, flipped, turned and moved. It is true if they are the same."""

    phase: int
    """If it is negative, the first was run instead."""
    flipped: bool
    degrees: int
    shift: tuple[int, int]
    only_first: Pattern
    only_second: Pattern

    def __bool__(self) -> bool:
        return self.only_first.population == self.only_second.population == 0


def occurrences(part: Pattern, whole: Pattern) -> list[Occurrence]:
    """Every place where `part` stands free in `whole`, in any orientation and phase. They are in reading order.

    >>> [place.degrees for place in lw.occurrences(lw.Pattern("2o$obo$2bo$2b2o!"), lw.Pattern("2o$bo$bobo$2b2o!"))]
    [180]
    """
    return [Occurrence(*place) for place in _native.occurrences(unwrap(part, "part"), unwrap(whole, "whole"))]


def replace_occurrences(part: Pattern, whole: Pattern, new: Pattern) -> Pattern:
    """`whole` with `new` in each of those places, turned and run on as the part is there.

    >>> print(lw.replace_occurrences(lw.load("tub"), lw.Pattern("bo4bo$obo2bobo$bo4bo!"), lw.Pattern("o!")))
    O....O
    """
    return wrap(_native.replace_occurrences(unwrap(part, "part"), unwrap(whole, "whole"), unwrap(new, "new")))


def compare(first: Pattern, second: Pattern, *, exact: bool = False) -> Comparison:
    """Whether they are the same up to position, orientation and phase, or with `exact` as they lie, and where they differ.

    >>> glider = lw.load("glider")
    >>> bool(lw.compare(glider, glider.advance(101))), bool(lw.compare(glider, glider.advance(101), exact=True))
    (True, False)
    >>> lw.compare(lw.load("ship"), lw.load("boat")).only_first.population
    1
    """
    fit = _native.compare(unwrap(first, "first"), unwrap(second, "second"), check.flag(exact, "exact"))
    phase, flipped, degrees, shift, only_first, only_second = fit
    return Comparison(phase, flipped, degrees, shift, wrap(only_first), wrap(only_second))

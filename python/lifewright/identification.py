"""What a pattern is, and what becomes of it."""

import json
from dataclasses import dataclass
from typing import Any, TypedDict


class Tally(TypedDict):
    """The objects of one kind."""

    apgcode: str | None
    name: str | None
    count: int


class PopulationRange(TypedDict):
    min: int
    max: int


class Reached(TypedDict):
    generation: int
    population: int


class Stream(TypedDict):
    """The ships of one kind that are sent one way in each period of their source."""

    apgcode: str | None
    name: str | None
    count: int
    period: int
    dx: int
    dy: int
    speed: str
    direction: str


class Bounds(TypedDict):
    x: int
    y: int
    width: int
    height: int


class Object(TypedDict):
    """One object in its place. Only a ship has a direction, such as north-east."""

    apgcode: str | None
    name: str | None
    bounds: Bounds
    direction: str | None


@dataclass(frozen=True, repr=False)
class Identification:
    """The answer of `Pattern.identify`. Its attributes are the keys of `lifewright identify --json`.

    One that does not apply is `None`, and `str` gives the answer as a sentence.

    >>> fate = lw.load("B-heptomino").identify()
    >>> print(fate)
    Settles at generation 148 into 3 blocks, 2 gliders and a ship.
    >>> fate.kind, fate.settles_at, fate.census[0]
    ('settles', 148, {'apgcode': 'xs4_33', 'name': 'block', 'count': 3})
    """

    source: str | None
    """The name of the pattern that was given."""
    rule: str
    kind: str
    """still-life, oscillator, spaceship, dies, settles, gun, puffer, grows or unknown."""
    name: str | None
    """The name of a whole still life, oscillator or spaceship, in the library or in My patterns."""
    apgcode: str | None
    period: int | None
    dx: int | None
    dy: int | None
    settles_at: int | None
    """The first generation from which it is periodic, dead or settled."""
    population: int | None
    """At `settles_at`."""
    census: list[Tally] | None
    """The objects at `settles_at`, the commonest first."""
    emits: list[Tally] | None
    """What a gun or a puffer emits in each period."""
    census_complete: bool | None
    """Whether `census` or `emits` accounts for every cell."""
    speed: str | None
    population_range: PopulationRange | None
    heat: float | None
    reached: Reached | None
    """For grows and unknown: the last generation that was examined."""
    summary: str
    entry: str | None
    """Only the command line has it, for a file of several patterns."""
    min_rule: str | None
    max_rule: str | None
    """The least and the greatest isotropic rule in which a periodic pattern does just the same."""
    streams: list[Stream] | None
    """The ships that a gun or a puffer emits, by direction."""
    objects: list[Object] | None
    """Where each object of `census` lies."""

    def __str__(self) -> str:
        return self.summary

    def __repr__(self) -> str:
        return f"<Identification: {self.summary}>"


# JSON has these as strings, since they may outgrow a double.
_NUMBERS = {"period", "dx", "dy", "settles_at", "population", "generation", "min", "max", "x", "y", "width", "height"}


def from_json(text: str) -> Identification:
    def with_integers(keys: dict[str, Any]) -> dict[str, Any]:
        return {key: int(value) if key in _NUMBERS and value is not None else value for key, value in keys.items()}

    keys = json.loads(text, object_hook=with_integers)
    return Identification(**keys | {"source": keys["source"] or None})

"""What the soups of a search left behind."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import NamedTuple, final

from . import _arguments as check
from . import _native
from ._arguments import Folders, Path
from ._library import load
from .errors import InputError, PatternWarning
from .pattern import Pattern

# A notebook shows the commonest and the rarest kinds, this many in all.
_ROWS_SHOWN = 40


class CensusRow(NamedTuple):
    """One kind of object, or of soup that does not settle."""

    apgcode: str
    name: str | None
    count: int  # type: ignore[assignment]
    samples: list[tuple[str, int]]
    """The seed and the number of the first few soups that gave it."""


class Record(NamedTuple):
    """The soup that went furthest in some way."""

    value: int
    soup: str
    """A name that `load` opens."""


@final
class Census:
    """What `search` counts. It never changes, and `a + b` is `merge([a, b])`. A notebook shows it as a table.

    >>> census = lw.search(seed="lifewright", soups=1000)
    >>> census.counts["xs4_33"], census.rows[0].name
    (6891, 'block')
    """

    __slots__ = ("_census",)

    def __init__(self, census: _native.Census) -> None:
        self._census = check.instance(census, "what a Census is made from", _native.Census)

    @staticmethod
    def load(path: Path) -> Census:
        """Open a file of `save`, of `search` or of the command line."""
        return Census(_native.Census.load(check.path(path)))

    @staticmethod
    def from_json(text: str) -> Census:
        """Read what `to_json` wrote. Pickles name this method."""
        return Census(_native.Census.from_json(check.text(text, "the text")))

    @property
    def rule(self) -> str:
        """The rule that the soups ran in."""
        return self._census.rule()

    @property
    def symmetry(self) -> str:
        """Catagolue's name for the kind of soup, or `stdin` if the soups were given."""
        return self._census.symmetry()

    @property
    def records(self) -> dict[str, Record]:
        """`longest_lived` and `longest_diehard` in generations, and `largest_ash` in cells, as `Pattern.identify` gives them.

        >>> record = lw.search(seed="lifewright", soups=100).records["longest_lived"]
        >>> lw.load(record.soup).identify().settles_at == record.value
        True
        """
        return {kind: Record(value, soup) for kind, value, soup in self._census.records()}

    @property
    def soups(self) -> int:
        """How many soups were counted."""
        return self._census.soups()

    @property
    def seed(self) -> str:
        """The seed of the soups. Of a census that was merged from several, the first."""
        return next(iter(self.ranges))

    @property
    def ranges(self) -> dict[str, list[range]]:
        """For each seed, the numbers of the soups that were counted."""
        return {seed: [range(*run) for run in runs] for seed, runs in self._census.ranges()}

    @property
    def rows(self) -> list[CensusRow]:
        """A row for each kind, the commonest first."""
        return [CensusRow(*row) for row in self._census.rows()]

    @property
    def counts(self) -> dict[str, int]:
        """How often each apgcode was found, the commonest first."""
        return {apgcode: count for apgcode, _, count, _ in self._census.rows()}

    def sample(self, apgcode: str, *, rules_dir: Folders = None) -> Pattern:
        """The first soup that gave this object.

        >>> lw.search(seed="lifewright", soups=100).sample("xq4_27dee6").name
        'soup:lifewright:53'
        """
        check.text(apgcode, "apgcode")
        for seed, number in (soup for row in self.rows if row.apgcode == apgcode for soup in row.samples):
            return load(self._census.soup_name(seed, number), self.rule, rules_dir=rules_dir)
        raise InputError(f"the census has no soup for {apgcode!r}")

    def to_json(self) -> str:
        """The text of its file."""
        return self._census.to_json()

    def save(self, path: Path) -> None:
        """Write the file that `lifewright search` and `merge` read. One that holds anything that this lacks is not replaced.

        It is JSON, unless the name ends in `.csv` or `.html`.

        >>> lw.search(seed="abc", soups=10).save("ten.json")
        >>> lw.Census.load("ten.json").soups
        10
        """
        with closing(_native.CensusFile(check.path(path))) as file:
            file.check_nothing_lost(self._census)
            file.save(self._census)

    def __add__(self, other: Census) -> Census:
        total = self._plus(other)
        total._warn_if_mixed()
        return total

    def _plus(self, other: Census) -> Census:
        return Census(self._census.plus(check.instance(other, "what is added to a Census", Census)._census))

    def _warn_if_mixed(self) -> None:
        if caveat := self._census.caveat():
            warnings.warn(caveat, PatternWarning, stacklevel=3)

    def __eq__(self, other: object) -> bool:
        return self._census == other._census if isinstance(other, Census) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Callable[[str], Census], tuple[str]]:
        return Census.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        seeds = ", ".join(map(repr, self.ranges))
        return f"<Census of {self.soups:,} soups of {self.rule!r}, seed {seeds}: {len(self.rows):,} kinds>"

    def _repr_html_(self) -> str:
        return self._census.html(_ROWS_SHOWN)


def merge(censuses: Iterable[Census | Path]) -> Census:
    """Add up censuses of one rule and symmetry, or their files. It is an error if a soup would count twice.

    >>> shards = [lw.search(seed="abc", soups=300, shard=(part, 3)) for part in (1, 2, 3)]
    >>> lw.merge(shards) == lw.search(seed="abc", soups=300)
    True
    """
    if isinstance(censuses, str):
        raise check.wrong_type("censuses", "a list", censuses)
    parts = [part if isinstance(part, Census) else Census.load(part) for part in check.iterable(censuses, "censuses")]
    if not parts:
        raise InputError("there is no census to merge")
    total = functools.reduce(Census._plus, parts)
    total._warn_if_mixed()
    return total

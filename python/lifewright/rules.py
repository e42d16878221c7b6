"""A first look at some rules."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from . import _arguments as check
from . import _native
from ._arguments import Folders, Integer
from .pattern import Pattern


class Find(TypedDict):
    apgcode: str
    name: str | None


@dataclass(frozen=True)
class Survey:
    """What a rule does with soups. Its attributes are the keys of `lifewright survey --json`."""

    source: str
    """The rule as it was named."""
    rule: str
    behaviour: str
    """dies, settles or explodes."""
    soups: int
    """How many were counted: none if the rule explodes at once."""
    died: int
    unsettled: int
    ships: list[Find]
    oscillators: list[Find]
    growth: list[Find]


def survey(
    rules: Iterable[str],
    soups: Integer = 1000,
    seed: str | Integer = "lifewright",
    symmetry: str = "C1",
    *,
    threads: Integer | None = None,
    rules_dir: Folders = None,
) -> list[Survey]:
    """Run some soups in each rule. The arguments are as for `search`.

    >>> [found.behaviour for found in lw.survey(["Life", "Seeds", "B3/S"], soups=100)]
    ['settles', 'explodes', 'dies']
    """
    if isinstance(rules, str):
        raise check.wrong_type("rules", "a list", rules)
    worlds = [
        (name, Pattern(rule=check.text(name, "a rule"), rules_dir=rules_dir)) for name in check.iterable(rules, "rules")
    ]
    which = (
        check.text_or_integer(seed, "seed"),
        check.text(symmetry, "symmetry"),
        check.integer(soups, "soups", 1, check.U64),
    )
    most_threads = check.count(threads, "threads", check.U32) or 0
    return [Survey(**json.loads(_native.survey(world._document, name, which, most_threads))) for name, world in worlds]

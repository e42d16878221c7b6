"""Opening files, and the library and My patterns."""

import json
import os
from collections.abc import Sequence
from typing import TypedDict

from . import _arguments as check
from . import _native
from ._arguments import Folders, Integer, Path
from .errors import NotFoundError, UnknownPatternError
from .pattern import Pattern, unwrap, wrap


def load(
    source: Path,
    rule: str | None = None,
    *,
    board: Sequence[Integer] | None = None,
    edges: str | None = None,
    rules_dir: Folders = None,
    entry: str | Integer | None = None,
    format: str | None = None,
    png_cell: Integer | None = None,
) -> Pattern:
    """Open the first of these that `source` names: a file, one of My patterns, one of the library, an apgcode or a soup.

    Args:
        rule: Replaces the pattern's own: "B36/S23", "HighLife", or with a board as in Golly, "B3/S23:T100,80".
        board: Centres the pattern on a board of this (width, height).
        edges: What the edges of that board do: "wrap", which is the default, or "walls". With no board, a
            picture's own size is the board.
        rules_dir: One or more folders with rule files, besides the pattern's and your own.
        entry: The name or number of one pattern in a file that holds several.
        format: Decides where a file could be read in two ways, such as "csv" and "matrix".
        png_cell: The side of a cell in a PNG, in pixels.

    >>> [lw.load(source).population for source in ["Gosper glider gun", "xq4_153", "soup:abc:17"]]
    [36, 5, 121]
    """
    path = check.path(source, "source")
    is_text = "\n" in path or (path.endswith("!") and ":" not in path)
    if is_text and not os.path.exists(path):
        raise UnknownPatternError("there is no such file; to read the text of a pattern, use Pattern(text)")
    if not isinstance(source, str) and not os.path.exists(path):
        raise NotFoundError(f"{path}: there is no such file")
    return wrap(check.reader(rule, board, edges, rules_dir, entry, format, png_cell).load(path))


def load_all(path: Path, rule: str | None = None, *, rules_dir: Folders = None) -> dict[str, Pattern]:
    r"""Open every pattern of a zip, or of a text that has several. One with no name goes by its number.

    >>> from pathlib import Path
    >>> _ = Path("post.txt").write_text("#N block\nx = 2, y = 2\n2o$2o!\n#N blinker\nx = 3, y = 1\n3o!")
    >>> list(lw.load_all("post.txt"))
    ['block', 'blinker']
    """
    entries = check.reader(rule, rules_dir=rules_dir).load_all(check.path(path))
    return {name: wrap(document) for name, document in entries}


class LibraryEntry(TypedDict):
    """A line of `lifewright patterns --json`. Of one of My patterns only the name is known."""

    name: str
    own: bool
    category: str
    aliases: list[str]
    rule: str | None
    apgcode: str | None
    discoverer: str | None
    year: int | None
    summary: str | None
    description: str | None


def patterns(query: str = "") -> list[LibraryEntry]:
    """The library and My patterns, or those whose name, category, discoverer or description matches `query`.

    >>> lw.patterns("weekender")[0]["summary"]
    '2c/7 orthogonal spaceship'
    """
    entries: list[LibraryEntry] = json.loads(_native.patterns(check.text(query, "query")))
    return entries


def add_pattern(pattern: Pattern, name: str | None = None) -> str:
    """Add it to My patterns, where the window and the command line find it too, and return the name that it has there.

    Nothing is replaced: if another pattern has the name, this one gets a number after it.

    >>> lw.add_pattern(lw.Pattern("3o!"), "homework"), lw.add_pattern(lw.Pattern("4o!"), "homework")
    ('homework', 'homework (2)')
    >>> lw.load("homework").population
    3
    """
    document = unwrap(pattern, "pattern")
    return _native.add_pattern(document, (pattern.name or "") if name is None else check.text(name, "name"))


def delete_pattern(name: str) -> None:
    """Delete one of My patterns.

    >>> lw.delete_pattern(lw.add_pattern(lw.Pattern("5o!"), "scrap"))
    """
    _native.delete_pattern(check.text(name, "name"))

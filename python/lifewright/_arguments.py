"""Checks of what callers pass. The compiled module trusts them."""

import numbers
import operator
import os
import reprlib
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeVar

import numpy as np

from . import _native
from .errors import ArgumentError, InputError

Integer = SupportsIndex
Path = str | os.PathLike[str]
Folders = Path | Iterable[Path] | None
Rectangle = tuple[int, int, int, int]

T = TypeVar("T")

MOST_BITS = 2048
U32 = 2**32 - 1
U64 = 2**64 - 1


def wrong_type(name: str, wanted: str, value: object) -> ArgumentError:
    shown = f" ({reprlib.repr(value)})" if isinstance(value, str | float) else ""
    return ArgumentError(f"{name} must be {wanted}, not {type(value).__name__}{shown}")


def instance(value: object, name: str, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def integer(value: Integer, name: str, least: int | None = None, most: int | None = None) -> int:
    """Floats are refused, as by `range`: 1e30 is not 10**30."""
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if number.bit_length() > MOST_BITS:
        raise InputError(f"{name} is too large: the limit is 2**{MOST_BITS}")
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least}, not {number:,}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most:,}, not {number:,}")
    return number


def count(value: Integer | None, name: str, most: int = U64) -> int | None:
    return None if value is None else integer(value, name, 1, most)


def flag(value: bool, name: str) -> bool:
    if not isinstance(value, int | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def real(value: float, name: str, least: float, most: float) -> float:
    if not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if not least <= value <= most:
        raise InputError(f"{name} must be from {least} to {most}")
    return float(value)


def text(value: str, name: str) -> str:
    try:
        instance(value, name, str).encode()
    except UnicodeEncodeError:
        raise InputError(f"{name} has a character that is not valid Unicode") from None
    return value


def pattern_text(value: str, has_format: bool) -> bytes:
    """Without the margin that a string of several lines has in source code."""
    if not isinstance(value, str):
        raise wrong_type("the text", "a str (from_array and from_cells take numbers, and load a path)", value)
    first, *rest = [line for line in text(value, "the text").splitlines() if line.strip()] or [""]
    if value.startswith(("\n", "\r\n")):
        return textwrap.dedent(value.replace("\r\n", "\n")).encode()
    is_one_mark = len(set("".join(value.split()))) == 1
    if (
        is_one_mark
        and not has_format
        and not first.startswith(" ")
        and rest
        and all(it.startswith("  ") for it in rest)
    ):
        raise InputError("the spaces could be dead cells or a margin; begin the text on a new line, or draw in . and O")
    return value.encode()


def optional_text(value: str | None, name: str) -> str | None:
    return None if value is None else text(value, name)


def text_or_integer(value: str | Integer, name: str) -> str:
    return text(value, name) if isinstance(value, str) else str(integer(value, name))


def choice(value: str, name: str, choices: Sequence[str]) -> str:
    for known in choices:
        if known.lower() == text(value, name).lower():
            return known
    raise InputError(f"{name} must be {' or '.join(map(repr, choices))}, not {reprlib.repr(value)}")


def path(value: Path, name: str = "path") -> str:
    try:
        encoded = os.fsencode(value)
    except TypeError:
        raise wrong_type(name, "a path", value) from None
    except UnicodeEncodeError:
        raise InputError(f"{name} has a character that is not valid Unicode") from None
    return os.fsdecode(encoded)


def iterable(value: Iterable[T], name: str) -> Iterable[T]:
    try:
        return iter(value)
    except TypeError:
        raise wrong_type(name, "a list", value) from None


def fields(value: Any, name: str, *names: str) -> tuple[Any, ...]:
    """The items of a short tuple, list or array."""
    wanted = f"({', '.join(names)})"
    try:
        if isinstance(value, str | bytes | set | frozenset):
            raise TypeError
        length = len(value)
    except (TypeError, OverflowError):
        raise wrong_type(name, wanted, value) from None
    if length != len(names):
        raise InputError(f"{name} must be {wanted}, and has {length} items")
    return tuple(value)


def size(value: Sequence[Integer], name: str) -> tuple[int, int]:
    width, height = fields(value, name, "width", "height")
    return integer(width, "the width", 1, U64), integer(height, "the height", 1, U64)


def rectangle(value: Sequence[Integer], name: str = "region") -> Rectangle:
    x, y, width, height = fields(value, name, "x", "y", "width", "height")
    return integer(x, "x"), integer(y, "y"), integer(width, "width", 0), integer(height, "height", 0)


def machine(engine: str, threads: Integer | None) -> tuple[str, int]:
    return text(engine, "engine"), count(threads, "threads", U32) or 0


def reader(
    rule: str | None = None,
    board: Sequence[Integer] | None = None,
    edges: str | None = None,
    rules_dir: Folders = None,
    entry: str | Integer | None = None,
    format: str | None = None,
    png_cell: Integer | None = None,
) -> _native.Reader:
    rule, wraps = optional_text(rule, "rule"), None
    if board is not None or edges is not None:
        if rule is not None and ":" in rule:
            raise InputError("rule= already names a board after its colon; drop that, or board= and edges=")
        wraps = edges is None or choice(edges, "edges", ["wrap", "walls"]) == "wrap"
    folders = [rules_dir] if isinstance(rules_dir, str | os.PathLike) else [] if rules_dir is None else rules_dir
    return _native.Reader(
        rule,
        None if wraps is None else (None if board is None else size(board, "board"), wraps),
        [path(folder, "rules_dir") for folder in iterable(folders, "rules_dir")],
        None if entry is None else text_or_integer(entry, "entry"),
        optional_text(format, "format"),
        count(png_cell, "png_cell", U32),
    )

"""Conway's Game of Life and its relatives: exact, fast engines, pattern files, analysis and soup searches.

>>> import lifewright as lw
>>> acorn = lw.load("acorn")
>>> acorn.advance(5206).population
633
>>> lw.Pattern("bo$2bo$3o!").identify().speed
'c/4 diagonal'

Start at `Pattern`, `load` and `search`.
"""

from . import _native
from ._library import LibraryEntry, add_pattern, delete_pattern, load, load_all, patterns
from ._player import Player
from ._progress import show_progress
from ._search import search
from ._settings import memory_limit, set_memory_limit
from .census import Census, CensusRow, Record, merge
from .errors import (
    ArgumentError,
    ClusterError,
    Error,
    FileError,
    InputError,
    InternalError,
    NotFoundError,
    OutOfMemoryError,
    PatternWarning,
    UnknownPatternError,
)
from .identification import Identification
from .matching import Comparison, Occurrence, compare, occurrences, replace_occurrences
from .pattern import Pattern
from .picture import Picture
from .rules import Survey, survey

__version__: str = _native.VERSION

__all__ = [
    "ArgumentError",
    "Census",
    "CensusRow",
    "ClusterError",
    "Comparison",
    "Error",
    "FileError",
    "Identification",
    "InputError",
    "InternalError",
    "LibraryEntry",
    "NotFoundError",
    "Occurrence",
    "OutOfMemoryError",
    "Pattern",
    "PatternWarning",
    "Picture",
    "Player",
    "Record",
    "Survey",
    "UnknownPatternError",
    "add_pattern",
    "compare",
    "delete_pattern",
    "load",
    "load_all",
    "memory_limit",
    "merge",
    "occurrences",
    "patterns",
    "replace_occurrences",
    "search",
    "set_memory_limit",
    "show_progress",
    "survey",
]

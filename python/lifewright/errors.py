"""What can go wrong. Each error is also the built-in exception that fits it.

>>> try:
...     lw.Pattern("3o!", rule="B9/S")
... except ValueError as error:
...     isinstance(error, lw.Error)
True
"""

import sys
import warnings
from types import FrameType


class Error(Exception):
    """Any error of Lifewright's."""


class InputError(Error, ValueError):
    """A text, a file, a rule or a number is wrong, or could mean two things."""


class ArgumentError(Error, TypeError):
    """An argument has the wrong type."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class NotFoundError(FileError, FileNotFoundError):
    """There is no such file or folder."""


class UnknownPatternError(NotFoundError, InputError):
    """No file and no pattern has the name."""


class OutOfMemoryError(Error, MemoryError):
    """The work does not fit within `memory_limit`."""


class ClusterError(Error, RuntimeError):
    """A cluster could not finish a search."""


class InternalError(Error, RuntimeError):
    """Lifewright itself, or the system under it, is at fault."""


class PatternWarning(UserWarning):
    """A pattern was read or saved, but perhaps not all that was meant."""


def warn(message: str) -> None:
    """Warn from the first caller outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, PatternWarning, stacklevel=level)

"""The memory limit of the process."""

from . import _arguments as check
from . import _native
from ._arguments import Integer


def memory_limit() -> int:
    """The most bytes that all patterns and all work on them may hold together.

    The default is half of the least of the machine's memory, the cgroup's limit and `ulimit`.
    """
    return _native.memory_limit()


def set_memory_limit(limit: Integer | None) -> None:
    """Replace `memory_limit` for this process. `None` brings the default back.

    >>> lw.set_memory_limit(2 * 2**30)
    >>> lw.memory_limit()
    2147483648
    >>> lw.set_memory_limit(None)
    """
    _native.set_memory_limit(check.count(limit, "the limit") or 0)

"""The progress of long work, in a notebook or on a terminal."""

import html
import sys
import threading
import time
from typing import Any, ClassVar, final

from . import _arguments as check

# Work that ends sooner shows nothing.
DELAY = 1.0
BETWEEN_UPDATES = 0.2


def show_progress(show: bool) -> None:
    """Set whether work of more than a second shows its progress. It does by default, in a notebook or on a terminal.

    >>> lw.show_progress(True)
    """
    Bar.is_enabled = check.flag(show, "show")


@final
class Bar:
    """It is there only while the work lasts. Only the main thread's outermost work has one."""

    is_enabled: ClassVar[bool] = True
    _outermost: ClassVar["Bar | None"] = None

    def __init__(self, title: str) -> None:
        self._title = title
        self._due = time.monotonic() + DELAY
        self._output: Any = None
        self._width = 0
        if Bar._outermost is None and threading.current_thread() is threading.main_thread():
            Bar._outermost = self

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def update(self, share: float | None, words: str) -> None:
        if Bar._outermost is not self or not Bar.is_enabled or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + BETWEEN_UPDATES
        percent = "" if share is None else f"{int(100 * share)}%"
        line = " ".join(filter(None, [f"{self._title}...", percent, words]))
        if _is_in_notebook():
            value = "" if share is None else f' value="{share:.3f}"'
            self._display({"text/html": f"<progress{value}></progress> {html.escape(line)}", "text/plain": line})
        elif sys.stderr is not None and sys.stderr.isatty():
            self._write(line)

    def close(self) -> None:
        if Bar._outermost is self:
            Bar._outermost = None
        if self._output is not None:
            self._display({"text/html": "", "text/plain": ""})
        if self._width:
            self._write("")

    def _display(self, content: dict[str, str]) -> None:
        if self._output is None:
            self._output = sys.modules["IPython.display"].display(content, raw=True, display_id=True)
        else:
            self._output.update(content, raw=True)

    def _write(self, line: str) -> None:
        print(f"\r{line:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)


def _is_in_notebook() -> bool:
    return "IPython.display" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")

"""A player for a notebook. Each frame is drawn beforehand, so it needs no network and no running Python."""

import base64
import html
import json
import secrets
from collections.abc import Iterable
from importlib import resources

from . import _arguments as check
from . import _native
from ._arguments import Path, Rectangle
from ._progress import Bar
from .picture import for_notebook, whole_board

MOST_FRAMES = 2000
USUAL_FRAMES = 500
MARGIN = 2


class Player:
    """What `Pattern.play` gives: a run with start, pause, step and a slider. A notebook shows it."""

    def __init__(self, frames: Iterable[_native.Document], region: Rectangle | None, fps: float, theme: str) -> None:
        documents = list(frames)
        if region is None and whole_board(documents[0]) is None:
            region = _around(documents)
        # A frame that comes again, as in an oscillator, is stored once.
        pictures: dict[bytes, int] = {}
        self._frames: list[tuple[int, str]] = []
        with Bar("Drawing") as bar:
            for document in documents:
                picture = pictures.setdefault(for_notebook(document, region, theme).data, len(pictures))
                self._frames.append(
                    (picture, f"Generation {document.generation():,}, population {document.population():,}")
                )
                bar.update(len(self._frames) / len(documents), "")
        self._pictures = [f"data:image/png;base64,{base64.b64encode(data).decode()}" for data in pictures]
        self._name, self._fps = documents[0].name() or "A pattern", fps

    def save(self, path: Path) -> None:
        """Write it as a web page that needs no other file."""
        page = (
            f'<!doctype html>\n<meta charset="utf-8">\n<title>{html.escape(self._name)}</title>\n{self._repr_html_()}'
        )
        _native.save_bytes(check.path(path), page.encode())

    def __repr__(self) -> str:
        return f"<Player of {len(self._frames)} frames>"

    def _repr_html_(self) -> str:
        # Each copy on a page has its own id. The script gets no text of the user's.
        id = f"lifewright-{secrets.token_hex(8)}"
        script = resources.files(__package__).joinpath("player.js").read_text("utf-8")
        run = json.dumps({"pictures": self._pictures, "frames": self._frames, "fps": self._fps})
        return f"""<div id="{id}">
<img alt="{html.escape(self._name)}" src="{self._pictures[0]}" style="display:block;max-width:100%">
<div style="display:flex;flex-wrap:wrap;align-items:center;gap:0.5em;margin-top:0.5em">
<button type="button" name="start" style="min-width:4.5em">Start</button>
<button type="button" name="step">Step</button>
<button type="button" name="reset">Reset</button>
<input type="range" aria-label="Generation" min="0" max="{len(self._frames) - 1}" value="0" style="width:14em">
<span style="font-variant-numeric:tabular-nums">{self._frames[0][1]}</span>
</div>
</div>
<script>(() => {{
{script}
attachPlayer(document.getElementById("{id}"), {run});
}})();</script>
"""


def _around(documents: list[_native.Document]) -> Rectangle:
    """A view that holds every frame."""
    boxes = [bounds for document in documents if (bounds := document.bounds())] or [(0, 0, 1, 1)]
    left, right = min(x for x, _, _, _ in boxes), max(x + width for x, _, width, _ in boxes)
    top, bottom = min(y for _, y, _, _ in boxes), max(y + height for _, y, _, height in boxes)
    return left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN

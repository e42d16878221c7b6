"""Pictures, and the size at which a notebook shows a pattern."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import _arguments as check
from . import _native
from ._arguments import Integer, Path, Rectangle

# In a notebook, in pixels.
LARGEST_PICTURE = (720, 480)
LARGEST_CELL = 20
# A larger board is not drawn whole.
LARGEST_BOARD = 1024


@dataclass(frozen=True)
class Picture:
    """What `Pattern.render` draws. A notebook shows it."""

    format: str
    """png, svg or gif."""
    data: bytes = field(repr=False)

    def save(self, path: Path) -> None:
        """Write it to a file. If that fails, an old file stays as it was."""
        _native.save_bytes(check.path(path), self.data)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        if self.format == "svg":
            return {"image/svg+xml": self.data.decode()}
        encoded = base64.b64encode(self.data).decode()
        if self.format == "png":
            return {"image/png": encoded}
        # Not every notebook knows image/gif.
        return {"text/html": f'<img alt="" src="data:image/gif;base64,{encoded}">'}


def draw(
    document: _native.Document,
    format: str = "png",
    generations: Integer = 0,
    *,
    theme: str = "light",
    grid: bool = True,
    size: Sequence[Integer] | None = None,
    cell: Integer | None = None,
    region: Sequence[Integer] | None = None,
    frames: Integer | None = None,
    every: Integer | None = None,
    fps: float | None = None,
    follow: bool = False,
    caption: str | None = None,
    show_generation: bool = False,
    graph: bool = False,
) -> Picture:
    format = check.choice(format, "a picture's format", ["png", "svg", "gif"])
    request = {
        "format": format,
        "theme": check.text(theme, "theme"),
        "grid": check.flag(grid, "grid"),
        "size": None if size is None else check.size(size, "size"),
        "cell": check.count(cell, "cell"),
        "region": None if region is None else check.rectangle(region),
        "frames": check.count(frames, "frames"),
        "every": None if every is None else check.integer(every, "every", 1),
        "fps": None if fps is None else check.real(fps, "fps", 0.01, 50),
        "follow": check.flag(follow, "follow"),
        "caption": check.optional_text(caption, "caption"),
        "show_generation": check.flag(show_generation, "show_generation"),
        "graph": check.flag(graph, "graph"),
    }
    return Picture(format, _native.picture(document, check.integer(generations, "generations", 0), request))


def whole_board(document: _native.Document) -> Rectangle | None:
    """The grid, if a picture shows all of it."""
    across, down = document.grid()
    is_whole = across and down and max(across[1], down[1]) <= LARGEST_BOARD
    return (across[0], down[0], across[1], down[1]) if across and down and is_whole else None


def for_notebook(document: _native.Document, region: Rectangle | None = None, theme: str = "light") -> Picture:
    _, _, width, height = region or whole_board(document) or document.bounds() or (0, 0, 1, 1)
    margins = 0 if region else 2 * max(2, max(width, height) // 32)
    cell = min(
        LARGEST_CELL,
        *(pixels // max(side + margins, 1) for pixels, side in zip(LARGEST_PICTURE, (width, height), strict=True)),
    )
    return draw(document, theme=theme, region=region, cell=cell or None, size=None if cell else LARGEST_PICTURE)

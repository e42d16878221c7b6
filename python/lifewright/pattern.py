"""The class `Pattern`. Its methods check their arguments, and leave the work to the compiled module."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as check
from . import _arrays, _native, _player, identification, picture
from ._arguments import Folders, Integer, Path, Rectangle
from ._progress import Bar
from .errors import InputError, OutOfMemoryError

# In the order of the Rust library's `Transform::ALL`.
_TRANSFORMS = (
    "identity",
    "rotate_right",
    "rotate_half",
    "rotate_left",
    "flip_x",
    "flip_y",
    "transpose",
    "antitranspose",
)
# `str` draws no wider or higher pattern.
_LARGEST_DRAWN = 200
_BYTES_PER_POPULATION = 40


@final
class Pattern:
    """Cells with their rule and generation. A pattern never changes: each method gives a new one.

    x grows to the right and y downward, and numbers may have any size. `text` is anything that the command line reads,
    and the other arguments are as for `load`.

    >>> glider = lw.Pattern("bo$2bo$3o!")
    >>> print(glider)
    .O.
    ..O
    OOO
    >>> glider.advance(4) == glider.shift(1, 1)
    True

    Two patterns are equal if they have the same cells in the same places, and the same rule. To ignore position, or
    orientation too, compare or hash `at_origin()` or `canonical()`. An empty pattern is false.

    `a | b` has the cells of either, with the state from `b` where they overlap. `a & b` has those of `a` that `b` covers,
    `a - b` those that it does not, and `a ^ b` those that only one has. The rules must be the same, but one of the two may
    be on a board.

    >>> (glider | glider.shift(10, 0)).population, (glider & glider.shift(1, 0)).population
    (10, 2)
    """

    __slots__ = ("__weakref__", "_document")
    _document: _native.Document
    # Or NumPy would take an operator for its own, and lose the position.
    __array_ufunc__ = None

    def __new__(
        cls,
        text: str | bytes | None = None,
        rule: str | None = None,
        *,
        board: Sequence[Integer] | None = None,
        edges: str | None = None,
        rules_dir: Folders = None,
        entry: str | Integer | None = None,
        format: str | None = None,
        png_cell: Integer | None = None,
    ) -> Pattern:
        reader = check.reader(rule, board, edges, rules_dir, entry, format, png_cell)
        if text is None:
            return wrap(reader.place(None))
        return wrap(reader.read(text if isinstance(text, bytes) else check.pattern_text(text, format is not None)))

    # Making a pattern.

    @staticmethod
    def from_array(
        array: ArrayLike, rule: str | None = None, *, edges: str | None = None, rules_dir: Folders = None
    ) -> Pattern:
        """The pattern whose states are `array[row, column]`.

        On the plane its top-left cell is (0, 0). It fills a bounded grid of its size, and is centred on a larger one.
        `edges`, which is "wrap" or "walls", makes a board of the array's size.

        >>> board = lw.Pattern.from_array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], edges="walls")
        >>> board.rule, board.advance(1).to_array().tolist()
        ('B3/S23:P3,3', [[0, 1, 0], [0, 1, 0], [0, 1, 0]])
        """
        rows = _arrays.as_rows(array)
        reader = check.reader(rule, None if edges is None else rows.shape[::-1], edges, rules_dir)
        return wrap(_arrays.from_rows(reader.place(None), rows))

    @staticmethod
    def from_cells(
        cells: Iterable[Sequence[Integer]] | NDArray[Any], rule: str | None = None, *, rules_dir: Folders = None
    ) -> Pattern:
        """The pattern with these cells: (x, y) or (x, y, state), or an array with a row for each.

        A row with state 0 adds nothing.

        >>> lw.Pattern.from_cells([(0, 0), (1, 0), (2, 0)]).bounds
        (0, 0, 3, 1)
        """
        return wrap(_arrays.from_cells(check.reader(rule, rules_dir=rules_dir).place(None), cells))

    @staticmethod
    def random(
        width: Integer,
        height: Integer,
        density: float = 0.5,
        *,
        seed: str | Integer | None = None,
        rule: str | None = None,
        edges: str | None = None,
        rules_dir: Folders = None,
    ) -> Pattern:
        """A random board. A seed gives the same one everywhere, and one that is drawn is shown in the name.

        It lies on the endless plane, unless `edges` is "wrap" or "walls".

        >>> lw.Pattern.random(40, 30, 0.3, seed=1, edges="wrap").name
        'Random 40x30, density 0.3, seed 1'
        """
        size = check.size((width, height), "the size")
        reader = check.reader(rule, None if edges is None else size, edges, rules_dir)
        seed = check.text_or_integer(secrets.randbelow(10**9) if seed is None else seed, "seed")
        return wrap(reader.random(*size, check.real(density, "density", 0, 1), seed))

    # Looking at it.

    @property
    def population(self) -> int:
        """The number of cells whose state is not 0."""
        return self._document.population()

    @property
    def bounds(self) -> Rectangle | None:
        """The (x, y, width, height) of the smallest rectangle that holds every cell, or `None` if there is no cell."""
        return self._document.bounds()

    @property
    def rule(self) -> str:
        """The rule in Golly's notation, with any board after a colon."""
        return self._document.rule()

    @property
    def states(self) -> int:
        """The number of states that the rule has, counting 0."""
        return self._document.states()

    @property
    def generation(self) -> int:
        """The generation that the cells are of."""
        return self._document.generation()

    @property
    def name(self) -> str | None:
        """What its file or the library calls it."""
        return self._document.name()

    @property
    def author(self) -> str | None:
        """Who found or built it."""
        return self._document.author()

    @property
    def comments(self) -> list[str]:
        """The lines of comment that are saved with it."""
        return self._document.comments()

    def get(self, x: Integer, y: Integer) -> int:
        """The state of one cell.

        >>> lw.Pattern("bo!").get(1, 0)
        1
        """
        return self._document.get(check.integer(x, "x"), check.integer(y, "y"))

    def cells(self, *, states: bool = False) -> NDArray[Any]:
        """An array with a row of x and y for each cell, in reading order. `states` adds a third column.

        It holds `int64`, or Python's own integers if a coordinate has more than 62 bits.

        >>> lw.Pattern("2o$bo!").cells().tolist()
        [[0, 0], [1, 0], [1, 1]]
        """
        return _arrays.to_cells(self._document, check.flag(states, "states"))

    def to_array(self, region: Sequence[Integer] | None = None) -> NDArray[np.uint8]:
        """The states as `array[row, column]`: of the whole of a bounded grid, or else of the bounds.

        `region` chooses another (x, y, width, height).

        >>> lw.Pattern("2o$bo!").to_array((-1, 0, 3, 2)).tolist()
        [[0, 1, 1], [0, 0, 1]]
        """
        area = _arrays.whole_region(self._document) if region is None else check.rectangle(region)
        return _arrays.to_rows(self._document, area)

    # Running it.

    def advance(self, generations: Integer = 1, *, engine: str = "auto", threads: Integer | None = None) -> Pattern:
        """The pattern this many generations later.

        The result never depends on `engine` (auto, tiles, hashlife or streamlife) or on the most `threads` to use.

        >>> lw.load("Gosper glider gun").advance(10**30).population
        166666666666666666666666666713
        """
        steps = check.integer(generations, "generations", 0)
        return wrap(_native.Run(self._document, check.machine(engine, threads)).advance(steps))

    def run(
        self, generations: Integer, every: Integer = 1, *, engine: str = "auto", threads: Integer | None = None
    ) -> Iterator[Pattern]:
        """This pattern, the one `every` so many generations after it, and the last, which is `advance(generations)`.

        It keeps one engine, so it is faster than to call `advance` in a loop.

        >>> [(later.generation, later.population) for later in lw.load("diehard").run(130, every=60)]
        [(0, 7), (60, 33), (120, 11), (130, 0)]
        """
        steps, stride = check.integer(generations, "generations", 0), check.integer(every, "every", 1)
        return self._run(_native.Run(self._document, check.machine(engine, threads)), steps, stride)

    def _run(self, run: _native.Run, steps: int, stride: int) -> Iterator[Pattern]:
        yield self
        for taken in range(0, steps, stride):
            yield wrap(run.advance(min(stride, steps - taken)))

    def populations(self, generations: Integer, every: Integer = 1) -> list[int]:
        """The population of each pattern of `run`.

        >>> lw.load("r-pentomino").populations(5)
        [5, 6, 7, 9, 8, 9]
        """
        steps, stride = check.integer(generations, "generations", 0), check.integer(every, "every", 1)
        if steps // stride * _BYTES_PER_POPULATION > _native.memory_limit():
            raise OutOfMemoryError(f"a list of {steps // stride:,} populations does not fit in memory; raise every=")
        populations = []
        with Bar("Running") as bar:
            for later in self.run(steps, stride):
                populations.append(later.population)
                bar.update((later.generation - self.generation) / max(steps, 1), "")
        return populations

    def identify(
        self, limit: Integer | None = None, *, engine: str = "auto", threads: Integer | None = None
    ) -> identification.Identification:
        """What it is, and what becomes of it.

        It gives up after `limit` generations, or by default after an amount of computing that takes minutes at most.

        >>> ship = lw.load("weekender").identify()
        >>> ship.kind, ship.period, ship.dx, ship.dy
        ('spaceship', 7, 0, -2)
        """
        most = None if limit is None else check.integer(limit, "limit", 0)
        return identification.from_json(_native.identify(self._document, most, check.machine(engine, threads)))

    # Building with it.

    def shift(self, dx: Integer, dy: Integer) -> Pattern:
        """The cells, moved. On a torus they wrap around, and on any other board it is an error if one would leave it.

        >>> lw.load("glider").shift(3, -2).bounds
        (3, -2, 3, 3)
        """
        return wrap(self._document.shift(check.integer(dx, "dx"), check.integer(dy, "dy")))

    def rotate(self, turns: Integer = 1) -> Pattern:
        """The cells after this many quarter turns clockwise about (0, 0). A board turns with them, about its middle.

        >>> lw.Pattern.from_cells([(2, 0)]).rotate().cells().tolist()
        [[0, 2]]
        """
        return wrap(self._document.transform(check.integer(turns, "turns") % 4))

    def flip_x(self) -> Pattern:
        """The cells with left and right swapped: x becomes -x. A board is flipped about its middle."""
        return self.transform("flip_x")

    def flip_y(self) -> Pattern:
        """The cells with top and bottom swapped: y becomes -y. A board is flipped about its middle."""
        return self.transform("flip_y")

    def transform(self, name: str) -> Pattern:
        """The cells turned or flipped, with their states unchanged.

        `name` is identity, rotate_right, rotate_half, rotate_left, flip_x, flip_y, transpose or antitranspose.

        >>> lw.Pattern.from_cells([(2, 1)]).transform("transpose").cells().tolist()
        [[1, 2]]
        """
        return wrap(self._document.transform(_TRANSFORMS.index(check.choice(name, "a transform", _TRANSFORMS))))

    def orientations(self) -> list[Pattern]:
        """All eight results of `transform`, in the order in which it names them.

        >>> len({turned.at_origin() for turned in lw.load("boat").orientations()})
        4
        """
        return [self.transform(name) for name in _TRANSFORMS]

    def at_origin(self) -> Pattern:
        """The cells on the endless plane, moved so that their bounds begin at (0, 0).

        What crosses the edge of a torus is put in one piece.

        >>> glider = lw.load("glider")
        >>> glider.advance(400).at_origin() == glider.at_origin()
        True
        """
        return wrap(self._document.at_origin())

    def canonical(self) -> Pattern:
        """One of the eight orientations, `at_origin`. It is the same for all of them.

        >>> glider = lw.load("glider")
        >>> len({phase.canonical() for phase in glider.run(100)})
        2
        """
        return wrap(self._document.canonical())

    def crop(self, region: Sequence[Integer]) -> Pattern:
        """The cells inside (x, y, width, height).

        >>> lw.Pattern("5o!").crop((1, 0, 2, 1)).bounds
        (1, 0, 2, 1)
        """
        return wrap(self._document.crop(check.rectangle(region)))

    def erase(self, region: Sequence[Integer]) -> Pattern:
        """The cells outside (x, y, width, height).

        >>> print(lw.Pattern("5o!").erase((1, 0, 2, 1)))
        O..OO
        """
        return wrap(self._document.erase(check.rectangle(region)))

    def with_cell(self, x: Integer, y: Integer, state: Integer = 1) -> Pattern:
        """The pattern with one cell changed.

        >>> print(lw.Pattern("3o!").with_cell(1, 0, 0))
        O.O
        """
        place = check.integer(x, "x"), check.integer(y, "y")
        return wrap(self._document.with_cell(*place, check.integer(state, "state", 0, 255)))

    def with_rule(self, rule: str, *, rules_dir: Folders = None) -> Pattern:
        """The same cells in the same places, in another rule. It replaces any board too.

        From a History or Super rule to one of two states, trails and marks are left out.

        >>> lw.load("glider").with_rule("HighLife").rule
        'B36/S23'
        """
        reader = check.reader(check.text(rule, "rule"), rules_dir=rules_dir)
        return wrap(reader.change_rule(self._document, rules_dir is None))

    def on_board(self, width: Integer, height: Integer, edges: str = "wrap") -> Pattern:
        """The pattern in the middle of a board whose edges are "wrap" or "walls".

        >>> board = lw.load("glider").on_board(8, 8)
        >>> board.advance(32) == board
        True
        """
        return wrap(check.reader(board=(width, height), edges=edges).place(self._document))

    def with_notes(
        self,
        *,
        name: str | None = None,
        author: str | None = None,
        comments: str | Iterable[str] | None = None,
        generation: Integer | None = None,
    ) -> Pattern:
        """The pattern with some of what its file would say replaced. An empty text removes a name or an author.

        >>> lw.Pattern("3o!").with_notes(name="Blinker").rle().splitlines()[0]
        '#N Blinker'
        """
        lines = self.comments if comments is None else comments.splitlines() if isinstance(comments, str) else comments
        return wrap(
            self._document.with_notes(
                check.text((self.name or "") if name is None else name, "name"),
                check.text((self.author or "") if author is None else author, "author"),
                [check.text(line, "a comment") for line in check.iterable(lines, "comments")],
                self.generation if generation is None else check.integer(generation, "generation"),
            )
        )

    def find(self, part: Pattern, *, margin: Integer = 1) -> list[tuple[int, int]]:
        """The shifts (dx, dy) at which `part` stands free, in its phase and orientation. They are in reading order.

        It stands free if no other cell is within `margin` of one of its cells. With 0 it is also found inside other things.

        >>> block = lw.load("block")
        >>> lw.Pattern("2o3b2o$2o3b3o!").find(block)
        [(0, 0)]
        >>> lw.Pattern("2o3b2o$2o3b3o!").find(block, margin=0)
        [(0, 0), (5, 0)]
        """
        return self._document.find(unwrap(part, "part"), check.integer(margin, "margin", 0, check.U32))

    def replace(self, old: Pattern, new: Pattern, *, margin: Integer = 1) -> Pattern:
        """The pattern with `old` taken away wherever it is found, and `new` added with each of the same shifts.

        >>> print(lw.Pattern("2o3b2o$2o3b2o!").replace(lw.load("block"), lw.Pattern("3o!")))
        OOO..OOO
        """
        reach = check.integer(margin, "margin", 0, check.U32)
        return wrap(self._document.replace(unwrap(old, "old"), unwrap(new, "new"), reach))

    def objects(self) -> list[Pattern]:
        """The objects of this generation, each in its place, in reading order. Every cell is in one of them.

        Small still lifes, oscillators and spaceships are separated as `identify` does. Of the other cells, those that have
        a neighbour in common stay together. In History and Super rules only the live cells count.

        >>> sorted(each.identify().name for each in lw.load("B-heptomino").advance(148).objects())
        ['block', 'block', 'block', 'glider', 'glider', 'ship']
        """
        return [wrap(document) for document in self._document.objects()]

    # Saving and showing it.

    def save(self, path: Path, format: str | None = None) -> None:
        """Write it to a file, in the format that the extension names. A name that ends in .gz is compressed.

        What the format cannot hold gives a `PatternWarning`. If the save fails, an old file stays as it was.

        >>> lw.load("glider").advance(1000).save("later.mc.gz")
        >>> lw.load("later.mc.gz").generation
        1000
        """
        _native.save(self._document, check.path(path), check.optional_text(format, "format"))

    def rle(self) -> str:
        """The text of an RLE file.

        >>> print(lw.Pattern("OOO").rle(), end="")
        x = 3, y = 1, rule = B3/S23
        3o!
        """
        return self.to_text("rle")

    def to_text(self, format: str) -> str:
        """The text of a file in this format: rle, macrocell, plaintext, life105, life106, csv, matrix or apgcode.

        >>> lw.load("glider").to_text("apgcode")
        'xq4_153\\n'
        """
        return _native.to_text(self._document, check.text(format, "format"))

    def render(
        self,
        path: Path | None = None,
        *,
        format: str | None = None,
        generations: Integer = 0,
        size: Sequence[Integer] | None = None,
        cell: Integer | None = None,
        region: Sequence[Integer] | None = None,
        theme: str = "dark",
        grid: bool = True,
        frames: Integer | None = None,
        every: Integer | None = None,
        fps: float | None = None,
        follow: bool = False,
        caption: str | None = None,
        show_generation: bool = False,
        graph: bool = False,
    ) -> picture.Picture:
        """Draw a PNG, an SVG or an animated GIF, and save it if `path` is given.

        The arguments are the options of `lifewright render`. `size` is (width, height) and `cell` a side, both in pixels.

        >>> lw.load("pulsar").render("pulsar.gif", cell=10).data[:6]
        b'GIF89a'
        """
        if path is not None:
            _native.check_writable(path := check.path(path))
        drawn = picture.draw(
            self._document,
            format if format is not None else "png" if path is None else os.path.splitext(path)[1][1:],
            generations,
            theme=theme,
            grid=grid,
            size=size,
            cell=cell,
            region=region,
            frames=frames,
            every=every,
            fps=fps,
            follow=follow,
            caption=caption,
            show_generation=show_generation,
            graph=graph,
        )
        if path is not None:
            drawn.save(path)
        return drawn

    def play(
        self,
        generations: Integer = 100,
        every: Integer | None = None,
        *,
        region: Sequence[Integer] | None = None,
        fps: float = 10,
        theme: str = "light",
    ) -> _player.Player:
        """A player for a notebook, with start, pause, step and a slider. It needs no network.

        It has a frame for each pattern of `run`: by default about 500 at most, and never more than 2,000. The view holds
        them all, unless `region` is given. `theme` is light, dark or classroom.

        >>> lw.load("glider").play(40)
        <Player of 41 frames>
        """
        steps = check.integer(generations, "generations", 0)
        stride = max(1, -(-steps // _player.USUAL_FRAMES)) if every is None else check.integer(every, "every", 1)
        if steps > stride * _player.MOST_FRAMES:
            raise InputError(f"a player may have {_player.MOST_FRAMES:,} frames; raise every=, or leave it out")
        return _player.Player(
            (later._document for later in self.run(steps, stride)),
            None if region is None else check.rectangle(region),
            check.real(fps, "fps", 0.1, 60),
            check.choice(theme, "theme", ["light", "dark", "classroom"]),
        )

    # Python's protocols.

    def _combine(self, operator: str, other: Pattern) -> Pattern:
        return wrap(self._document.combine(operator, unwrap(other, f"the other side of {operator}")))

    def __or__(self, other: Pattern) -> Pattern:
        return self._combine("|", other)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combine("&", other)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combine("-", other)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combine("^", other)

    def __eq__(self, other: object) -> bool:
        return self._document.equals(other._document) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._document.hash()

    def __bool__(self) -> bool:
        return not self._document.is_empty()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise InputError("a pattern cannot be seen as an array without a copy")
        return np.asarray(self.to_array(), dtype)

    def __reduce__(self) -> tuple[Callable[..., Pattern], tuple[Any, ...]]:
        bare = self.with_notes(name="", author="", comments=[]).to_text("macrocell")
        return restore, (bare, self._document.rule_file(), self.name, self.author, self.comments)

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<Pattern{name}: population {self.population}, bounds {self.bounds}, {self.rule!r}, generation {self.generation}>"

    def __str__(self) -> str:
        """The cells of `to_array` in . and O, or with more states in . and letters. Of a large pattern, the `repr`."""
        _, _, width, height = region = _arrays.whole_region(self._document)
        if not 0 < min(width, height) <= max(width, height) <= _LARGEST_DRAWN:
            return repr(self)
        marks = ".O" if self.states == 2 else ".ABCDEFGHIJKLMNOPQRSTUVWX".ljust(256, "#")
        return "\n".join("".join(marks[state] for state in row) for row in self.to_array(region).tolist())

    def _repr_png_(self) -> bytes:
        return picture.for_notebook(self._document).data


def wrap(document: _native.Document) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._document = document
    return pattern


def unwrap(pattern: Pattern, name: str) -> _native.Document:
    return check.instance(pattern, name, Pattern)._document


def restore(
    macrocell: str, rule_file: str | None, name: str | None, author: str | None, comments: list[str]
) -> Pattern:
    """Pickles name this function, so it keeps its place and its arguments."""
    return wrap(_native.restore(macrocell.encode(), rule_file)).with_notes(name=name, author=author, comments=comments)

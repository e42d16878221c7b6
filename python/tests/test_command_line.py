"""Python gives what the command line gives."""

import dataclasses
import json
from pathlib import Path

import pytest

import lifewright as lw


def as_texts(value):
    if isinstance(value, dict | list):
        return {key: as_texts(item) for key, item in (value.items() if isinstance(value, dict) else enumerate(value))}
    return str(value)


@pytest.mark.parametrize(
    "name", ["block", "pulsar", "glider", "diehard", "r-pentomino", "simkin", "space rake", "acorn"]
)
def test_identify_has_the_keys_of_the_json_with_numbers_as_integers(command, name):
    expected = json.loads(command("identify", name, "--json", "--limit", 3000))
    found = dataclasses.asdict(lw.load(name).identify(3000))
    assert as_texts(found | {"source": name}) == as_texts(expected)
    numbers = [found[key] for key in ("period", "dx", "dy", "settles_at", "population")]
    numbers += [*(found["reached"] or {}).values(), *(found["population_range"] or {}).values()]
    assert {type(number) for number in numbers} <= {int, type(None)}


@pytest.mark.parametrize("seed", [7, "monday", -1])
def test_a_seed_gives_the_same_board(command, seed):
    options = ["--random", "31x20", f"--seed={seed}", "--density", 0.3, "--edges", "walls", "--rule", "HighLife"]
    board = lw.Pattern.random(31, 20, 0.3, seed=seed, edges="walls", rule="HighLife")
    assert board.advance(50).rle() == command("run", *options, "-g", 50, "-o", "-")


@pytest.mark.parametrize("name", ["a.rle", "a.MC.gz", "a", "a.png", "a.svg", "a.gif"])
def test_files_and_pictures_are_the_same(command, name):
    pattern = lw.load("lwss", board=(12, 9))
    if name.endswith(("png", "svg", "gif")):
        command("render", "lwss", "--board", "12x9", "-g", 3, "--cell", 7, "--theme", "light", "-o", f"theirs-{name}")
        pattern.render(Path(name), generations=3, cell=7, theme="light")
    else:
        command("convert", "lwss", "--board", "12x9", f"theirs-{name}")
        pattern.save(Path(name))
        assert lw.load(Path(name)) == pattern
    assert Path(name).read_bytes() == Path(f"theirs-{name}").read_bytes()


def test_the_library_and_my_patterns_are_shared(command):
    assert lw.add_pattern(lw.Pattern("5o!"), "Line") == lw.add_pattern(lw.Pattern("5o!"), "Line") == "Line"
    assert lw.patterns() == [json.loads(line) for line in command("patterns", "--json").splitlines()]
    assert lw.patterns("my patterns")[-1]["name"] == "Line"
    command("patterns", "--delete", "line")
    assert not any(entry["own"] for entry in lw.patterns())


def test_a_warning_points_at_the_caller():
    with pytest.warns(lw.PatternWarning, match="a.csv: CSV cannot hold the") as caught:
        lw.load("glider").save("a.csv")
    assert caught[0].filename == __file__

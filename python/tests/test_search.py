"""Searches on this machine and on a real cluster, and their files."""

import itertools
import json
import os
import pickle
import signal
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import lifewright as lw
from lifewright import _cluster, _native


@pytest.fixture
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture(params=["here", "cluster"])
def place(request):
    return {"client": request.getfixturevalue("client")} if request.param == "cluster" else {}


def test_python_and_the_command_line_go_on_from_each_others_files(command, place):
    command("search", "--seed", "abc", "--soups", 900, "--shard", "2/3", "-o", "a.json")
    census = lw.search(soups=1000, output="a.json", **place)
    assert Path("a.json").read_text() == command("search", "--seed", "abc", "--soups", 1000, "--json")
    assert census == lw.Census.load("a.json") == pickle.loads(pickle.dumps(census)) == lw.search("abc", 1000, threads=1)
    command("search", "--soups", 1100, "-o", "a.json")
    assert lw.search("abc", 1100, output="a.json", **place) == lw.search("abc", 1100, **place)
    assert os.listdir() == ["a.json"]


def test_a_search_saves_as_it_goes_and_keeps_the_rest_on_ctrl_c(place):
    def interrupt_once_saved():
        while not Path("a.json").exists():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_once_saved, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        lw.search("abc", 10**15, output="a.json", **place)
    assert caught.value.census == lw.Census.load("a.json")
    soups = caught.value.census.ranges["abc"][-1].stop + 10
    assert lw.search(soups=soups, output="a.json", **place) == lw.search("abc", soups)


@pytest.mark.parametrize("deaths", [1, 5])
def test_a_cluster_that_loses_workers_gives_the_same_census(client, monkeypatch, tmp_path, deaths):
    """The worker is killed when it has counted one batch. Five deaths are more than Dask itself puts up with."""
    count_batch = _cluster.count_batch

    def count_and_die(version, world, seed, symmetry, soups):
        result = count_batch(version, world, seed, symmetry, soups)
        if 1500 in soups and len(list(tmp_path.glob("death-*"))) < deaths:
            (tmp_path / f"death-{os.getpid()}").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    monkeypatch.setattr(_cluster, "count_batch", count_and_die)
    assert lw.search("abc", 3000, client=client).to_json() == lw.search("abc", 3000).to_json()
    assert len(list(tmp_path.glob("death-*"))) == deaths


def test_a_cluster_needs_no_rule_file_and_passes_errors_on(client):
    rule = "@RULE Lonely\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,1,0,0,0,0\n"
    Path("rules").mkdir()
    Path("rules/Lonely.rule").write_text(rule)
    here = lw.search("abc", 150, "Lonely", rules_dir="rules")
    assert lw.search("abc", 150, "Lonely", rules_dir="rules", client=client) == here and here.counts
    with pytest.raises(lw.InputError, match="explodes"):
        lw.search(rule="Seeds", client=client, output="a.json")
    client.close()
    with pytest.raises(lw.ClusterError, match="closed"):
        lw.search(client=client, output="a.json")
    assert not Path("a.json").exists()


def test_no_census_is_lost_or_counted_twice():
    census = lw.search("abc", 20, output="a.json")
    Path("notes.json").write_text("mine")
    before = {path: path.read_text() for path in Path().iterdir()}
    for call, words in [
        (lambda: lw.search("other", 20, output="a.json"), "no part of this search"),
        (lambda: lw.search("abc", 10, output="a.json"), "no part of this search"),
        (lambda: lw.search("abc", 20, "HighLife", output="a.json"), "no part of this search"),
        (lambda: lw.search("abc", 20, output="notes.json"), "left as it is"),
        (lambda: lw.search("abc", 10).save("a.json"), "lacks"),
        (lambda: census.save("notes.json"), "left as it is"),
        (lambda: lw.merge([census, "a.json"]), "twice"),
    ]:
        with pytest.raises(lw.InputError, match=words):
            call()
    with closing(_native.CensusFile("a.json")), pytest.raises(lw.FileError, match="another search"):
        lw.search("abc", 30, output="a.json")
    assert {path: path.read_text() for path in Path().iterdir()} == before
    (census + lw.search("other", 5)).save("a.json")
    assert lw.Census.load("a.json").ranges == {"abc": [range(20)], "other": [range(5)]}


def test_a_census_shows_a_picture_of_each_object():
    census = lw.search("lifewright", 100)
    table = census._repr_html_()
    assert table.count('<img alt="" width="64"') == len(census.counts) and "c/2 orthogonal" in table
    assert "xq4_27dee6" in [tally["apgcode"] for tally in census.sample("xq4_27dee6").identify().census]
    assert "kinds left out" in lw.search("lifewright", 10_000)._repr_html_()


def test_symmetry_and_the_clock_are_as_on_the_command_line(command, place):
    census = lw.search("abc", 300, symmetry="d4_+2", **place)
    assert census.to_json() + "\n" == command(
        "search", "--seed", "abc", "--soups", 300, "--symmetry", "D4_+2", "--json"
    )
    assert lw.load(census.records["largest_ash"].soup).identify().population == census.records["largest_ash"].value
    assert lw.search(time=0.3, **place).soups < 10**9


def test_given_soups_may_never_end():
    soups = (lw.load(f"soup:abc:{number}") for number in itertools.count())
    census = lw.search(soups=50, patterns=soups)
    assert (census.counts, census.symmetry) == (lw.search("abc", 50).counts, "stdin")
    assert census.sample("xs4_33").at_origin() == lw.load("soup:abc:0").at_origin()
    assert lw.search(time=0.1, patterns=soups).soups > 0
    with pytest.raises(lw.InputError, match="rule="):
        lw.search(patterns=[lw.load("glider"), lw.load("glider", "HighLife")])


def test_files_surveys_and_warnings_are_those_of_the_command_line(command):
    census = lw.search("abc", 30)
    for name in ["a.csv", "a.html"]:
        census.save(name)
        command("search", "--seed", "abc", "--soups", 30, "-o", f"other-{name}")
        assert Path(name).read_text() == Path(f"other-{name}").read_text()
    assert vars(lw.survey(["HighLife"], 50)[0]) == json.loads(command("survey", "HighLife", "--soups", 50, "--json"))
    old = '{"format":1,"rule":"B3/S23","symmetry":"C1","seed":"old","soups":4,"census":[]}'
    with pytest.warns(lw.PatternWarning, match="4 of the 34 soups"):
        lw.merge([census, lw.Census.from_json(old)])

"""The examples of the docstrings and the manual, and the notebooks."""

import doctest
import importlib
import pkgutil

import nbclient
import nbformat
import pytest

import lifewright as lw


def test_the_docstrings_examples_run():
    names = [f"lifewright.{module.name}" for module in pkgutil.iter_modules(lw.__path__)]
    results = [doctest.testmod(importlib.import_module(name), extraglobs={"lw": lw}) for name in ["lifewright", *names]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 50


def test_all_that_is_public_has_a_docstring():
    classes = [lw.Pattern, lw.Census, lw.Player]
    members = [getattr(owner, name) for owner in classes for name in vars(owner) if not name.startswith("_")]
    assert [item for item in members + [getattr(lw, name) for name in lw.__all__] if not item.__doc__] == []


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(root, page):
    text = (root / page).read_text("utf-8").replace("\n```\n", "\n\n")
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert result.failed == 0 and result.attempted > 0


def outputs(notebook):
    nbclient.NotebookClient(notebook, timeout=600).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def text_of(outputs):
    return "".join(output.get("text", "") + output.get("data", {}).get("text/plain", "") for output in outputs)


def test_the_first_lesson_runs(root):
    shown = outputs(nbformat.read(root / "python/notebooks/first-lesson.ipynb", 4))
    assert sum("image/png" in output.get("data", {}) for output in shown) >= 5
    assert sum("attachPlayer" in output.get("data", {}).get("text/html", "") for output in shown) >= 2
    assert "Settles at generation 1,103" in text_of(shown)


def test_the_research_finds_the_71_collisions_that_are_known(root):
    text = text_of(outputs(nbformat.read(root / "python/notebooks/two-glider-collisions.ipynb", 4)))
    # The Life Lexicon's figures, under "2-glider collision".
    assert all(figure in text for figure in ["71 collisions:", "28  nothing", "6  1 block", "5  4 beehive"])


def test_long_work_shows_its_progress_in_a_notebook_and_takes_it_away():
    code = """
import _thread, IPython, lifewright as lw
publisher, shown = IPython.get_ipython().display_pub, []
def publish(data, **rest):
    shown.append(data["text/html"])
    if len(shown) == 2:
        _thread.interrupt_main()
publisher.publish = publish
for work in [lambda: lw.search(soups=10**12), lambda: lw.Pattern.random(99, 99, rule="Seeds", seed=1).advance(10**9)]:
    shown.clear()
    try:
        work()
    except KeyboardInterrupt:
        print(shown)
"""
    searching, running = text_of(
        outputs(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    ).splitlines()
    assert "<progress value=" in searching and "a second" in searching and searching.endswith("'']")
    assert "Running... 0% generation" in running and running.endswith("'']")

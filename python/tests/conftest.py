import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIFEWRIGHT_HOME", str(tmp_path / "home"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def command():
    """Runs the binary that `cargo test` has built, or that LIFEWRIGHT_BINARY names, and gives its output."""
    binary = ROOT / os.environ.get("LIFEWRIGHT_BINARY", "target/debug/lifewright")
    return lambda *arguments: subprocess.check_output([binary, *map(str, arguments)], text=True)

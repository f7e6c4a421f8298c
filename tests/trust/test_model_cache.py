"""The model cache survives a kill, and two processes that fill it at once."""

import shutil
import subprocess
import sys

import pytest
from trust import fill_cache


@pytest.fixture
def fill(tmp_path, monkeypatch):
    """Fills a cache in this process, and gives the content of its files."""

    def filled(name):
        monkeypatch.setenv("PURPORT_CACHE", str(tmp_path / name))
        folder = fill_cache.fill(monkeypatch.setattr)
        return {file.name: file.read_bytes() for file in folder.glob("[!.]*")}

    return filled


@pytest.fixture
def other(tmp_path, monkeypatch):
    """Another process that fills the cache "shared"."""
    monkeypatch.setenv("PURPORT_CACHE", str(tmp_path / "shared"))
    command, pipe = [sys.executable, fill_cache.__file__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        yield process
        process.kill()


def test_a_kill_at_any_file_leaves_a_cache_that_is_completed(fill, other, tmp_path):
    expected = fill("alone")
    for name in other.stdout:
        # It is waiting, so the folder is as a kill would leave it.
        shutil.copytree(tmp_path / "shared", tmp_path / name.strip())
        assert fill(name.strip()) == expected
        if name == "silence.npy\n":
            other.kill()
        else:
            other.stdin.write("\n")
    assert other.wait() != 0
    assert len(expected) == 4
    assert fill("shared") == expected


def test_a_second_process_changes_nothing_that_the_first_has_filled(fill, other):
    expected, name = fill("alone"), other.stdout.readline()
    assert name
    while name:
        assert fill("shared") == expected
        other.stdin.write("\n")
        name = other.stdout.readline()
    assert other.wait() == 0
    assert fill("shared") == expected

"""The model cache survives damage, a kill, and two processes that fill it at once."""

import hashlib
import shutil
import subprocess
import sys

import pytest
from trust import fill_cache

from purport import ModelError, PurportError
from purport._support import hub
from purport._support.cache import cached_file, read_entry, write_entry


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
        if name == "tokens.checksums\n":
            other.kill()
        else:
            other.stdin.write("\n")
    assert other.wait() != 0
    assert len(expected) == 4 + 3  # with their lists of checksums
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


DAMAGE = {
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "cut": lambda file: file.write_bytes(file.read_bytes()[:-1]),
    "emptied": lambda file: file.write_bytes(b""),
    "a bit flipped": lambda file: file.write_bytes(
        (content := file.read_bytes())[:-3] + bytes([content[-3] ^ 1]) + content[-2:]
    ),
    "deleted": lambda file: file.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_any_damaged_file_is_made_again(fill, tmp_path, damage):
    expected = fill("cache")
    for file in [*(tmp_path / "cache").glob("models/*/*")]:
        DAMAGE[damage](file)
        assert fill("cache") == expected


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_absent(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PURPORT_CACHE", str(tmp_path))
    write_entry("apps/one.app", b"some\ncontent", most=1)
    assert read_entry("apps/one.app") == b"some\ncontent"
    DAMAGE[damage](tmp_path / "apps" / "one.app")
    assert read_entry("apps/one.app") is None


def test_a_cache_that_cannot_be_written_is_named(write, monkeypatch):
    monkeypatch.setenv("PURPORT_CACHE", str(write("", "a file")))
    with pytest.raises(PurportError, match="Set PURPORT_CACHE"):
        cached_file("models/one.onnx", print)


@pytest.mark.parametrize("is_small", [True, False])
def test_a_damaged_download_is_fetched_again(tmp_path, monkeypatch, is_small):
    def refuse(_):
        raise ConnectionError

    monkeypatch.setenv("PURPORT_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_XET_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", refuse)
    digest = hashlib.sha1(b"blob 7\0weights") if is_small else hashlib.sha256(b"weights")
    folder, revision = tmp_path / "hub" / "models--maker--model", "a" * 40
    blob, link = folder / "blobs" / digest.hexdigest(), folder / "snapshots" / revision / "file"
    for file in (blob, link):
        file.parent.mkdir(parents=True)
    blob.write_bytes(b"weights")
    link.symlink_to(blob)
    assert hub.download("maker/model", revision, "file") == link
    blob.write_bytes(b"weighty")
    with pytest.raises(ModelError, match="cannot download"):
        hub.download("maker/model", revision, "file")

"""A run with a filled cache opens no connection, and needs and writes no other folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import purport
from purport.files import cache_folder

_WRITES = re.compile(r"O_WRONLY|O_RDWR|\b(mkdir|rename|unlink|symlink|link|creat)(at2?)?\(")


@pytest.fixture(scope="module")
def cache(coffee, tmp_path_factory):
    """A copy of what the fast profile needs."""
    purport.load(coffee, profile="fast").warm_up()
    copy = tmp_path_factory.mktemp("cache")
    for part in ("models", "kernels"):
        ignore = shutil.ignore_patterns("whisper-base*", ".*")
        shutil.copytree(cache_folder() / part, copy / part, ignore=ignore)
    return copy


@pytest.fixture
def recognise(coffee, cache, tmp_path):
    """Runs the command from an empty home, with no setting but the cache."""
    environment = {
        **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
        **dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path)),
        "PURPORT_CACHE": str(cache),
        "PYTHONPATH": str(Path(purport.__file__).parent.parent),
        "PYTHONDONTWRITEBYTECODE": "1",
    }

    def run(*watcher):
        command = [*watcher, sys.executable, "-m", "purport", "recognize", "--profile", "fast"]
        command += [coffee, coffee / "order.flac"]
        done = subprocess.run(
            command, env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        assert '"drink": "latte", "milk": "oat milk"' in done.stdout
        return done.stderr

    return run


def test_the_home_folder_stays_empty(recognise, tmp_path):
    assert recognise() == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("strace"), reason="it takes strace to watch native code")
def test_no_socket_is_opened_and_only_the_cache_is_written(recognise, cache):
    calls = recognise("strace", "--follow-forks", "--trace=%file,%network").splitlines()
    assert any("vad.weights" in call for call in calls)
    assert [call for call in calls if "AF_INET" in call] == []
    assert [call for call in calls if _WRITES.search(call) and str(cache) not in call] == []


def test_a_zeroed_model_and_a_damaged_kernel_change_no_result(recognise, cache):
    files = [*cache.glob("models/silero-vad-*/vad.weights"), *cache.glob("kernels/_decode-*")]
    files += [*cache.glob("models/*/head-*.weights"), *cache.glob("apps/*")]
    assert len(files) >= 3
    for file in files:
        content = file.read_bytes()
        file.write_bytes(content[:200] + bytes(len(content) - 200))
    assert recognise() == ""


def test_the_hub_s_client_is_told_not_to_report():
    code = "import purport, huggingface_hub.constants as c; exit(not c.HF_HUB_DISABLE_TELEMETRY)"
    unset = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.run([sys.executable, "-c", code], env=unset).returncode == 0

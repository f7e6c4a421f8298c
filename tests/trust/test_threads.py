import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_threads_get_the_results_of_one_thread_from_the_first_use_on(coffee):
    arguments = [
        HERE / "share_app.py",
        HERE.parent / "apps/format-2.purport",
        coffee / "order.flac",
    ]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    first_use, second_use, alone = json.loads(done.stdout)
    assert first_use == second_use == alone
    assert "zorblat" in alone[3]

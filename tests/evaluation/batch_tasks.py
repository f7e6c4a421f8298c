"""Tasks for the executor's tests. Workers import them from here."""

import os
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Meeting:
    """The parent holds its first task until a worker has taken one."""

    flag: Path
    fate: str = "answer"  # of the worker's tasks
    parent: int = 0

    def __post_init__(self):
        self.parent = os.getpid()

    def __call__(self, number):
        if os.getpid() != self.parent:
            self.flag.touch()
            if self.fate == "die":
                os._exit(1)
            if self.fate == "raise":
                raise KeyError(number)
        deadline = time.monotonic() + 120
        while not self.flag.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return number * number, os.getpid()

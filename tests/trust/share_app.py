"""Uses one app from several threads at once, in a process that has loaded nothing yet."""

import contextlib
import functools
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor


class UnlockedProperty(functools.cached_property):
    """As from Python 3.12."""

    def __init__(self, function):
        super().__init__(function)
        self.lock = contextlib.nullcontext()


def main(path, recording):
    functools.cached_property = UnlockedProperty
    import purport

    app = purport.load(path, profile="fast")
    calls = [
        lambda: app.recognize(recording),
        lambda: app.parse("could you soften your voice a bit"),
        lambda: app.parse("set the level to 2 no 3 and reduce the volume"),
        lambda: app.parse("turn the zorblat down", lists={"device": ["zorblat"]}),
        lambda: app.recognize(recording, lists={"device": ["large latte"]}, transcript=True),
    ]
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return repr(call())

    sys.setswitchinterval(1e-3)
    with ThreadPoolExecutor(len(calls)) as pool:
        first, second = (list(pool.map(run, calls)) for _ in range(2))
    app = purport.load(path, profile="fast")
    print(json.dumps([first, second, [repr(call()) for call in calls]]))


if __name__ == "__main__":
    main(*sys.argv[1:])

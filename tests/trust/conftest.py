import signal
import sys
from pathlib import Path

import pytest

_SPARE_BYTES = 2**30
_CPU_SECONDS = 20  # far above any refusal, so that only a missing limit gets there


@pytest.fixture
def capped():
    """Caps this process's further memory and CPU time during a test."""
    if sys.platform != "linux":
        pytest.skip("the caps need Linux")
    import resource

    def stop(*_):
        pytest.fail(f"this took over {_CPU_SECONDS} s")

    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGPROF, stop)
    if limits[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_AS, (used + _SPARE_BYTES, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, handler)
    resource.setrlimit(resource.RLIMIT_AS, limits)

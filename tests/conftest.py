import json
import shutil
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import purport

ROOT = Path(__file__).parent.parent

# Seeded and untimed: a first example may wait for numba to compile.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The public test data, which lies beside the checkout."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def cases():
    """Files as users and earlier releases wrote them, which lie beside the checkout."""
    folder = ROOT.parent / "shared" / "cases"
    if not folder.is_dir():
        pytest.skip("../shared/cases is absent")
    return folder


@pytest.fixture(scope="session")
def coffee():
    return ROOT / "examples" / "coffee"


@pytest.fixture
def write(tmp_path):
    """Writes indented text, or bytes, to a file, and gives its path."""

    def write_file(content, name="app.yaml"):
        data = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip().encode()
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write_file


@pytest.fixture
def templates(write):
    """Loads an app with the one intent `go`."""

    def load(*sentences, **sections):
        app = {"intents": {"go": {"templates": sentences}}, **sections}
        return purport.load(write(json.dumps(app, ensure_ascii=False)))

    return load


@pytest.fixture(scope="module")
def browser_flags():
    return []


@pytest.fixture(scope="module")
def browser(browser_flags):
    browsers = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is absent")
    flags = ["--disable-gpu", "--disable-quic", *browser_flags]
    with browsers.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def page(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        assert not faults

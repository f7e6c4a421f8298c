from pathlib import Path

import pytest

import purport


@pytest.fixture(scope="session")
def app():
    return purport.load(Path(__file__).parent / "app.yaml")

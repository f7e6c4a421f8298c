"""These tests run a real Home Assistant, and judge a command by the service calls that result."""

from dataclasses import dataclass

import pytest

pytest.importorskip("fastapi")

from benchmarks.hass import client, commands


@dataclass
class House:
    """Home Assistant and one `purport serve home-assistant`, in the home of the benchmark."""

    hass: client.HomeAssistant
    server: client.Purport
    pipelines: dict[str, str]

    def say(self, said, satellite=None, agent="purport"):
        self.hass.stub("restore", commands.STATES)
        return self.hass.say(self.pipelines[agent], said, satellite)

    def does(self, said, satellite=None, agent="purport"):
        return self.say(said, satellite, agent).actions

    def refurnish(self):
        self.hass.move_into(commands.HOME, self.pipelines["purport"])


@pytest.fixture(scope="package")
def hass():
    if not client.PYTHON.exists():
        pytest.skip("Home Assistant is not installed; `make home-assistant` installs it")
    with client.home_assistant() as running:
        yield running


@pytest.fixture(scope="package")
def house(hass):
    with (
        client.purport_for(hass, "--custom-sentences", hass.folder / "custom_sentences") as server,
        hass.connected_to(server.uri) as pipelines,
    ):
        house = House(hass, server, pipelines)
        house.refurnish()
        yield house


@pytest.fixture
def changing(house):
    """The house, for a test that changes it."""
    yield house
    house.refurnish()


@pytest.fixture(scope="package")
def voice():
    """Synthetic speech, as a satellite sends it."""
    pytest.importorskip("piper")
    return client.synthesised

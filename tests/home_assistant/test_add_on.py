import getpass
import json
import socket
import sys
import tomllib
from pathlib import Path

import yaml

from benchmarks.hass.client import running, until
from benchmarks.hass.supervisor import TOKEN, supervisor

ROOT = Path(__file__).parents[2]
CONFIG = yaml.safe_load((ROOT / "config.yaml").read_text())


def test_it_has_the_version_of_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert CONFIG["version"] == project["version"]


def test_it_is_discovered_and_outlives_home_assistants_restarts(changing, tmp_path):
    hass = changing.hass
    (tmp_path / "options.json").write_text(json.dumps(CONFIG["options"]))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with supervisor(hass) as mock:
        mock.is_core_up = False
        start = [sys.executable, ROOT / "addon/start.py", "--supervisor", mock.url]
        start += ["--data", tmp_path, "--config", tmp_path, "--user", getpass.getuser()]
        start += ["--host", "127.0.0.1", "--port", port]
        with running(start, SUPERVISOR_TOKEN=TOKEN) as server, hass.connected_to(server.uri) as own:
            until(lambda: mock.discovered)
            found = {
                "service": "wyoming",
                "config": {"uri": f"tcp://{socket.gethostname()}:{port}"},
            }
            assert mock.discovered == [(f"Bearer {TOKEN}", found)]
            mock.is_core_up = True
            until(lambda: hass.say(own["purport"], "turn on the floor lamp").calls)
            lost, mock.is_core_up = server.logged("Lost"), False
            until(lambda: server.logged("Lost") > lost)
            assert hass.say(own["purport"], "turn on the floor lamp").calls
            hass.call("config/entity_registry/update", entity_id="light.floor_lamp", name="Zebra")
            mock.is_core_up = True
            until(lambda: hass.say(own["purport"], "turn on the zebra").calls)

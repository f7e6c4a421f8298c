"""Starts the add-on: reads its options, gives up root, and lets Home Assistant discover it."""

import argparse
import json
import os
import pwd
import socket
import sys
import time
import urllib.request
from pathlib import Path

from health import PORT, answers

_USER = "purport"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--supervisor", default="http://supervisor")
    parser.add_argument("--data", type=Path, default=Path("/data"))
    parser.add_argument("--config", type=Path, default=Path("/homeassistant"))
    parser.add_argument("--host", default="0.0.0.0")
    parser.add_argument("--port", type=int, default=PORT)
    parser.add_argument("--user", default=_USER)
    given = parser.parse_args()
    options = json.loads((given.data / "options.json").read_text(encoding="utf-8"))
    token = os.environ["PURPORT_HASS_TOKEN"] = os.environ["SUPERVISOR_TOKEN"]
    _become(given.user, given.data / "cache")
    server = os.getpid()
    if not os.fork():
        while os.getppid() == server and not answers(given.port):
            time.sleep(1)
        if os.getppid() == server:
            _announce(given.supervisor, token, given.port)
        return
    command = [sys.executable, "-m", "purport", "serve", "home-assistant"]
    command += [f"--hass={given.supervisor}/core/websocket", f"--profile={options['profile']}"]
    command += [f"--host={given.host}", f"--wyoming={given.port}"]
    command += [f"--custom-sentences={given.config / 'custom_sentences'}"]
    command += ["--pass-through"] if options["pass_through"] else []
    command += [f"--language={options['language']}"] if options.get("language") else []
    os.execv(sys.executable, command)


def _become(name: str, cache: Path) -> None:
    user = pwd.getpwnam(name)
    cache.mkdir(exist_ok=True)
    if user.pw_uid != os.getuid():
        os.chown(cache, user.pw_uid, user.pw_gid)
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
        os.environ["HOME"] = user.pw_dir


def _announce(supervisor: str, token: str, port: int) -> None:
    found = {"service": "wyoming", "config": {"uri": f"tcp://{socket.gethostname()}:{port}"}}
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = urllib.request.Request(f"{supervisor}/discovery", json.dumps(found).encode(), headers)
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
    except OSError as error:
        sys.exit(f"Discovery failed ({error}). Add Wyoming Protocol with {found['config']}.")


if __name__ == "__main__":
    main()

"""Purport beside Home Assistant's own agent, through a real Home Assistant's Assist pipeline.

make home-assistant
python benchmarks/assist.py ../shared/data [--parts assist loose generated spoken large] [--show]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil
import yaml
from hass import commands
from hass.client import HomeAssistant, home_assistant, purport_for, recorded, synthesised, until

_VERDICTS = ("right", "nothing done", "wrong action")
_States = dict[str, dict[str, Any]]
_Verdicts = Iterator[tuple[str, str, str, object]]  # agent, verdict, sentence, what happened


def assist(hass: HomeAssistant, pipelines: dict[str, str], data: Path) -> _Verdicts:
    """Judged by the states that follow."""
    for folder in sorted(path for path in (data / "assist").iterdir() if path.is_dir()):
        home = yaml.safe_load((folder / "_fixtures.yaml").read_text())
        hass.move_into(home, pipelines["purport"])
        files = sorted(folder.glob("[!_]*.yaml"))
        for test in (test for file in files for test in yaml.safe_load(file.read_text())["tests"]):
            for sentence in test["sentences"]:
                for agent, pipeline in pipelines.items():
                    hass.stub("restore", {entity["id"]: entity for entity in home["entities"]})
                    hass.stub("restore", test.get("setup") or {})
                    before = _states(hass, home)
                    outcome = hass.say(pipeline, sentence, test.get("context_device"))
                    verdict = _verdict(test, before, _states(hass, home), outcome.calls)
                    yield agent, verdict, sentence, outcome


def _states(hass: HomeAssistant, home: dict[str, Any]) -> _States:
    own = {entity["id"] for entity in home["entities"]}
    states = (state for state in hass.call("get_states") if state["entity_id"] in own)
    return {s["entity_id"]: {"state": s["state"], **s["attributes"]} for s in states}


def _verdict(test: dict[str, Any], before: _States, after: _States, calls: list[Any]) -> str:
    """Right if the expected states hold, and no other entity was called or changed."""
    expected = test.get("expect_changes") or {}
    touched = {data.get("entity_id") for _, data in calls}
    touched |= {entity for entity in after if after[entity] != before[entity]}
    holds = all(
        after[entity].get(key) == value or key in test.get("ignore_changes", {}).get(entity, ())
        for entity, wanted in expected.items()
        for key, value in {**wanted, **wanted.get("attributes", {})}.items()
        if key != "attributes"
    )
    if holds and touched == expected.keys():
        return "right"
    return "wrong action" if touched else "nothing done"


def loose(hass: HomeAssistant, pipelines: dict[str, str], _: Path) -> _Verdicts:
    """Loose names and wordings, and commands that must do nothing. Judged by the service calls."""
    return _called(hass, pipelines, commands.written())


def generated(hass: HomeAssistant, pipelines: dict[str, str], _: Path) -> _Verdicts:
    """Fillers, two targets or two commands."""
    return _called(hass, pipelines, commands.generated(1_000))


def spoken(hass: HomeAssistant, pipelines: dict[str, str], _: Path) -> _Verdicts:
    """The loose commands and 100 generated ones, in a synthetic voice. Purport hears for both."""
    return _called(hass, pipelines, [*commands.written(), *commands.generated(100)], synthesised)


def _called(
    hass: HomeAssistant,
    pipelines: dict[str, str],
    cases: list[commands.Case],
    utter: Callable[[str], str | bytes] = str,
) -> _Verdicts:
    hass.move_into(commands.HOME, pipelines["purport"])
    for case in cases:
        for agent, pipeline in pipelines.items():
            hass.stub("restore", commands.STATES)
            outcome = hass.say(pipeline, utter(case.text), case.satellite)
            yield agent, case.verdict(outcome), case.text, outcome


def large(hass: HomeAssistant, data: Path) -> None:
    """A home of 1,000 entities. The first start fills the caches."""
    hass.furnish(commands.large_home())
    with purport_for(hass):
        pass
    started = time.monotonic()
    with purport_for(hass) as server, hass.connected_to(server.uri) as pipelines:
        process = psutil.Process(server.process.pid)
        seconds, busy = time.monotonic() - started, sum(process.cpu_times()[:2])
        print(f"ready in {seconds:.1f} s, with {busy:.1f} s of CPU time")
        for name in ("Zebra", "Lantern", "Beacon"):
            started = time.monotonic()
            hass.call("config/entity_registry/update", entity_id="light.e0", name=name)
            until(lambda name=name: hass.say(pipelines["purport"], f"turn on {name}").calls)
            print(f"a rename is followed in {time.monotonic() - started:.2f} s")
        _use(hass, pipelines["purport"], data)
        print(f"memory: {process.memory_info().rss / 1e6:.0f} MB")


def _use(hass: HomeAssistant, pipeline: str, data: Path) -> None:
    """Speech that is refused, and loose text, load every model."""
    for file in sorted(data.glob("home-speech/audio/en-*")):
        hass.say(pipeline, recorded(file))
    for case in commands.written():
        hass.say(pipeline, case.text)


def main() -> None:
    scored = {part.__name__: part for part in (assist, loose, generated, spoken)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--parts", nargs="+", default=[*scored, "large"], choices=[*scored, "large"]
    )
    parser.add_argument("--show", action="store_true", help="list Purport's misses")
    arguments = parser.parse_args()
    with home_assistant() as hass:
        for name in arguments.parts:
            print(f"\n## {name}", flush=True)
            if name == "large":
                large(hass, arguments.data)
                continue
            counts: Counter[tuple[str, str]] = Counter()
            with purport_for(hass) as server, hass.connected_to(server.uri) as pipelines:
                for agent, verdict, text, outcome in scored[name](hass, pipelines, arguments.data):
                    counts[agent, verdict] += 1
                    if arguments.show and verdict != "right" and agent == "purport":
                        print(f"{verdict}: {text}: {outcome}")
            for agent in pipelines:
                print(f"{agent}:", ", ".join(f"{counts[agent, v]} {v}" for v in _VERDICTS))


if __name__ == "__main__":
    main()

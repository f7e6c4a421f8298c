"""Dialogues: typed answers to confirmations and to questions for a slot, and spoken yes and no.

The typed turns are from the Schema-Guided Dialogue set. Each service becomes an app with one
intent, whose slots have built-in types or else a list of the values that the data set gives them,
as a real service has its catalogue. No turn's wording goes into an app.
"""

import argparse
import json
import os
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import purport

WORDS_APP = {"intents": {"send": {"templates": ["send the message"], "confirm": True}}}


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def load(app: dict, folder: Path, profile: str = "accurate") -> purport.App:
    (folder / "app.yaml").write_text(json.dumps(app), encoding="utf-8")
    return purport.load(folder, profile=profile)


def slot_lists(rows: Iterable[dict], typed: bool) -> dict[str, dict[str, object]]:
    """By service. The data set marks no values for counts, nor for the few other closed sets."""
    values = defaultdict(lambda: defaultdict(set))
    for row in rows:
        for slot, value in row["slots"].items():
            values[row["service"]][slot].add(value)
        for act in row["acts"]:
            if re.fullmatch(r"inform:(number_of_\w+|group_size|travelers|party_size)", act):
                values[row["service"]][act.removeprefix("inform:")].update(())

    def content(slot: str, own: set[str]) -> object:
        kind = slot.rpartition("_")[2]
        if not own:
            return {"range": [1, 20]}
        return {"type": kind} if typed and kind in ("date", "time") else sorted(own)

    return {
        service: {slot: content(slot, own) for slot, own in slots.items()}
        for service, slots in values.items()
    }


def asked(row: dict, act: str) -> list[str]:
    return [each.partition(":")[2] for each in row["after"] if each.startswith(f"{act}:")]


def service_app(lists: dict[str, object], ask: str | None = None) -> dict:
    named = (f"begin with the {slot.replace('_', ' ')} {{{slot}}}" for slot in lists)
    own = {"templates": ["begin", *named]}
    own |= {"slots": {ask: "required"}} if ask else {"confirm": True}
    return {"lists": lists, "intents": {"request": own}}


def confirmations(rows: list[dict], lists: dict, folder: Path, show: bool) -> None:
    """A correction is a no. A turn that is asked about again is neither."""
    counts, apps = Counter(), {}
    for row in rows:
        meant = {"affirm", "negate"}.intersection(row["acts"])
        if not asked(row, "confirm") or len(meant) != 1:
            continue
        service, wanted = row["service"], "yes" if "affirm" in meant else "no"
        apps[service] = apps.get(service) or load(service_app(lists.get(service, {})), folder)
        dialogue = apps[service].dialogue()
        dialogue.parse("begin")
        reply = dialogue.parse(row["text"])
        is_no = reply.act in ("no", "cancel", "correction")
        got = "yes" if reply.commands else "no" if is_no else "neither"
        counts[wanted, got] += 1
        if show and got != wanted:
            print(f"  {wanted} as {got}: {row['text']}")
    report("confirmations", counts)


def slot_answers(rows: list[dict], lists: dict, folder: Path, show: bool, name: str) -> None:
    """Right is the value that the app gives the marked words; for a count, any number."""
    counts, apps = Counter(), {}
    for row in rows:
        slots, own = asked(row, "request"), lists.get(row["service"], {})
        if len(row["after"]) != 1 or not slots or row["acts"] != [f"inform:{slots[0]}"]:
            continue
        if (slot := slots[0]) not in own:
            counts["unmarked"] += 1
            continue
        key = row["service"], slot
        apps[key] = apps.get(key) or load(service_app(own, slot), folder)
        dialogue = apps[key].dialogue()
        dialogue.parse("begin")
        reply = dialogue.parse(row["text"])
        got = [
            v for command in reply.commands or reply.pending for v in command.slots.get(slot, ())
        ]
        outcome = "at once" if reply.commands else "after a yes"
        if not got:
            outcome = "asked again"
        elif slot in row["slots"] and not is_marked(got, slot, row["slots"][slot], apps[key]):
            outcome = "wrong"
        counts[outcome] += 1
        if show and outcome != "at once":
            print(f"  {slot} {outcome} {got}: {row['text']}")
    left_out = counts.pop("unmarked", 0)
    shares = ", ".join(f"{kind} {n / counts.total():.1%}" for kind, n in counts.most_common())
    print(f"{name}, {counts.total()} turns: {shares}; {left_out} more have no marked value")


def is_marked(got: list, slot: str, marked: str, app: purport.App) -> bool:
    """A list may have one value in two spellings: "Phoenix, AZ" and "Phoenix AZ"."""
    spellings = {re.sub(r"\W", "", str(value)).casefold() for value in (*got, marked)}
    read = app.parse(f"begin with the {slot.replace('_', ' ')} {marked}")
    return len(spellings) == 1 or got == [read.slots.get(slot)]


def spoken(manifest: Path, folder: Path, profile: str, others: int, show: bool) -> None:
    app, counts, rows = load(WORDS_APP, folder, profile), Counter(), read_rows(manifest)
    rest = [row for row in rows if row["intent"] not in ("yes", "no")]
    for row in [
        *(r for r in rows if r["intent"] in ("yes", "no")),
        *rest[:: max(len(rest) // others, 1)],
    ]:
        dialogue = app.dialogue()
        dialogue.parse("send the message")
        reply = dialogue.recognize(manifest.parent / row["audio"])
        wanted = row["intent"] if row["intent"] in ("yes", "no") else "another word"
        wanted = '"right"' if row["text"] == "right" else wanted  # which is a yes too
        got = "yes" if reply.commands else "no" if reply.act == "no" else "neither"
        counts[wanted, got] += 1
        if show and got != {"another word": "neither", '"right"': "yes"}.get(wanted, wanted):
            print(f"  {row['id']}: {got}")
    report(f"spoken, {profile}", counts)


def report(name: str, counts: Counter) -> None:
    answers = sum(count for (wanted, _), count in counts.items() if wanted in ("yes", "no"))
    print(f"{name}: {(counts['yes', 'yes'] + counts['no', 'no']) / answers:.1%} of {answers} right")
    for (wanted, got), count in sorted(counts.items()):
        print(f"  {wanted} -> {got}: {count}")


def main() -> None:
    parts = ["confirmations", "slots", "listed", "spoken"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["train", "test"], default="test")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--limit", type=int, help="typed turns to read")
    parser.add_argument("--others", type=int, default=600, help="recordings of other words")
    parser.add_argument("--profile", default="accurate")
    parser.add_argument("--show", action="store_true", help="print each miss")
    given = parser.parse_args()
    every = {s: read_rows(given.data / "dialogues" / f"{s}.jsonl") for s in {"train", given.split}}
    rows, both = every[given.split][: given.limit], [row for own in every.values() for row in own]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if "confirmations" in given.only:
            confirmations(rows, slot_lists(both, typed=True), folder, given.show)
        if "slots" in given.only:
            slot_answers(rows, slot_lists(both, typed=True), folder, given.show, "slots")
        if "listed" in given.only:
            name = "slots, with dates and times as lists"
            slot_answers(rows, slot_lists(both, typed=False), folder, given.show, name)
        if "spoken" in given.only:
            manifest = given.data / "words" / f"{given.split}.jsonl"
            spoken(manifest, folder, given.profile, given.others, given.show)


if __name__ == "__main__":
    main()

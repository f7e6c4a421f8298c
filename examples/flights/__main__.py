"""Answers questions on flights from a generated timetable."""

import argparse
import sys
from datetime import date

import purport

from .agent import APP, HELP, Agent
from .queries import Row
from .timetable import generated_timetable


def line(row: Row) -> str:
    cells = [f"{row['airline']:<10}{row.get('number', ''):>4}"]
    if "departs" in row:
        cells.append(f"{clock(row['departs'])} to {clock(row['arrives']):<8}")
    if "minutes" in row:
        cells.append(f"{row['minutes'] // 60} h {row['minutes'] % 60:02}")
    if "price" in row:
        cells.append(f"${row['price']} {row['cabin']}")
    if "total" in row:
        cells.append(f"${row['total']} in all")
    return "  ".join(["", *cells, row.get("stops", "")]).rstrip()


def clock(minutes: int) -> str:
    days, minutes = divmod(minutes, 24 * 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f" {days:+}" if days else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="*", help="without any, questions are typed")
    parser.add_argument("--mic", action="store_true", help="listen to the microphone")
    arguments = parser.parse_args()
    app, agent = purport.load(APP), Agent(generated_timetable(), date.today())
    print(f"The timetable is generated: no flight or fare is real. {HELP}", file=sys.stderr)
    dialogue = app.dialogue()
    turns = purport.turns(
        app, arguments.recordings, arguments.mic, agent.options, dialogue=dialogue
    )
    for reply in (turn.reply for turn in turns if turn.reply):
        answer = agent.respond(dialogue, reply)
        print(answer.text, *map(line, answer.rows or ()), sep="\n", flush=True)


if __name__ == "__main__":
    try:
        main()
    except purport.PurportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        pass

"""A hands-free navigator for Markdown checklists and recipes."""

import argparse
import sys
import uuid
from pathlib import Path

import platformdirs
import soundfile

import purport

from .dialogue import APP, Move, Navigator, Reply, load_app
from .documents import read_library
from .state import load_state, save_state
from .voice import RATE, find_voice


def read_arguments() -> argparse.Namespace:
    kept = platformdirs.user_data_path("purport") / "procedures"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="*", help="without any, commands are typed")
    parser.add_argument("--mic", action="store_true", help="listen to the microphone")
    parser.add_argument("--library", type=Path, default=APP / "library", help="a folder or a file")
    parser.add_argument("--state", type=Path, default=kept, help=f"a folder; by default {kept}")
    parser.add_argument("--quiet", action="store_true", help="only print the replies")
    return parser.parse_args()


def main() -> None:
    arguments = read_arguments()
    folder, file = arguments.state, arguments.state / "state.json"
    navigator = Navigator(read_library(arguments.library), load_state(file))
    navigator.state.dictating = None  # the first words after a restart are no note
    app = load_app(navigator.library)
    voice = None if arguments.quiet else find_voice(folder)

    def tell(replies: list[Reply]) -> None:
        save_state(navigator.state, file)  # first, so that what is confirmed is never lost
        for reply in replies:
            print(reply.text, flush=True)
        if voice:
            voice.say(replies, navigator.state.volume)
            if not arguments.mic:
                voice.wait()

    def tick() -> None:
        if replies := navigator.ring():
            tell(replies)

    tell(navigator.make(Move("where_are_we")) + navigator.ring())
    for turn in purport.turns(
        app,
        arguments.recordings,
        arguments.mic,
        lambda: navigator.options(app),
        is_speaking=lambda: voice is not None and voice.is_speaking(),
        tick=tick,
    ):
        if voice and voice.is_own(turn):
            continue
        audio = None
        if navigator.state.dictating and turn.samples is not None:
            audio = f"{uuid.uuid4().hex}.flac"
            soundfile.write(folder / audio, turn.samples.clip(-1, 1), RATE)
        if (replies := navigator.respond(turn.result, audio)) or turn.result.accepted:
            tell(replies)
        else:
            print(f"(ignored: {turn.result.text})", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except purport.PurportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        pass

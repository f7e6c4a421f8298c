"""A hands-free navigator for Markdown checklists and recipes."""

import argparse
import sys
import uuid
from pathlib import Path

import numpy as np
import platformdirs
import soundfile

import purport

from .dialogue import APP, Move, Navigator, Reply
from .documents import read_library
from .state import load_state, save_state
from .voice import RATE, find_voice


class Session:
    """Joins the navigator to the recogniser, the voice and the saved state."""

    def __init__(self, library: Path, folder: Path, is_quiet: bool) -> None:
        self._folder = folder
        self._navigator = Navigator(read_library(library), load_state(folder / "state.json"))
        self._recordings = self._navigator.state.recordings()
        self._voice = None if is_quiet else find_voice(folder)

    def run(self, recordings: list[str], is_live: bool) -> None:
        navigator, voice = self._navigator, self._voice
        app = purport.load(APP)
        dialogue = app.dialogue()
        turns = purport.turns(
            app,
            recordings,
            is_live,
            lambda: navigator.options(app),
            is_speaking=lambda: voice is not None and voice.is_speaking(),
            tick=self._ring,
            dialogue=dialogue,
        )
        self._tell(navigator.make(Move("where_are_we")))
        for turn in turns:
            if turn.reply:
                self._answer(dialogue, turn.reply, turn.samples)
            elif voice and not voice.is_own(turn):  # "stop", said over the voice
                self._tell([])
            if voice and not is_live:
                voice.wait()

    def erase_deleted_notes(self) -> None:
        """Only at the end, since until then an undo may bring them back."""
        for name in self._recordings - load_state(self._folder / "state.json").recordings():
            (self._folder / name).unlink(missing_ok=True)

    def _answer(
        self, dialogue: purport.Dialogue, turn: purport.Reply, samples: np.ndarray | None
    ) -> None:
        audio = None
        if self._navigator.state.dictating and samples is not None:
            self._recordings.add(audio := f"{uuid.uuid4().hex}.flac")
            soundfile.write(self._folder / audio, samples.clip(-1, 1), RATE)
        if (replies := self._navigator.respond(dialogue, turn, audio)) or turn.commands:
            self._tell(replies)
        else:
            print(f"(ignored: {turn.result.text})", file=sys.stderr)

    def _ring(self) -> None:
        if replies := self._navigator.ring():
            self._tell(replies)

    def _tell(self, replies: list[Reply]) -> None:
        state = self._navigator.state
        save_state(state, self._folder / "state.json")  # first: what is confirmed is never lost
        for reply in replies:
            print(reply.text, flush=True)
        if self._voice:
            self._voice.say(replies, state.volume)


def main() -> None:
    kept = platformdirs.user_data_path("purport") / "procedures"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="*", help="without any, commands are typed")
    parser.add_argument("--mic", action="store_true", help="listen to the microphone")
    parser.add_argument("--library", type=Path, default=APP / "library", help="a folder or a file")
    parser.add_argument("--state", type=Path, default=kept, help=f"a folder; by default {kept}")
    parser.add_argument("--quiet", action="store_true", help="only print the replies")
    arguments = parser.parse_args()
    session = Session(arguments.library, arguments.state, arguments.quiet)
    try:
        session.run(arguments.recordings, arguments.mic)
    finally:
        session.erase_deleted_notes()


if __name__ == "__main__":
    try:
        main()
    except purport.PurportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        pass

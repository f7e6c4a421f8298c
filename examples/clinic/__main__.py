"""Translates a doctor's yes/no questions about pain into French. It is no medical device."""

import argparse
import sys

import purport

from .translator import APP, Translator


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="*", help="without any, questions are typed")
    parser.add_argument("--mic", action="store_true", help="listen to the microphone")
    arguments = parser.parse_args()
    translator = Translator(app := purport.load(APP))
    print("A demonstration, and no medical device. Ask a yes/no question.", file=sys.stderr)
    options: purport.CallOptions = {"accept": translator.accept}
    turns = purport.turns(
        app, arguments.recordings, arguments.mic, lambda: options, dialogue=app.dialogue()
    )
    for reply in (turn.reply for turn in turns if turn.reply):
        print(translator.respond(reply), flush=True)


if __name__ == "__main__":
    try:
        main()
    except purport.PurportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        pass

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
    translator = Translator(purport.load(APP))
    print("A demonstration, and no medical device. Ask a yes/no question.", file=sys.stderr)
    options: purport.CallOptions = {"accept": translator.accept}
    for turn in purport.turns(translator.app, arguments.recordings, arguments.mic, lambda: options):
        if translation := translator.translate(turn.result):
            print(f"EN  {translation.english}\nFR  {translation.french}", flush=True)
        else:
            print("Not translated. Ask it another way, as a yes/no question.", flush=True)


if __name__ == "__main__":
    try:
        main()
    except purport.PurportError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        pass

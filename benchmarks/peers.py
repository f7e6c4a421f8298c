"""The peers that the benchmarks run beside Purport."""

import difflib

import numpy as np

import purport
from purport.acoustic.phones import UNITS
from purport.acoustic.profiles import PROFILES
from purport.audio.samples import peak_normalised
from purport.files import cache_folder
from purport.grammar.lists import Values
from purport.grammar.tags import Intent
from purport.languages.english.spoken import usual_words
from purport.search.network import NO_WORD, NetworkBuilder

Meaning = tuple[str | None, dict[str, object]]


def deterministic_automaton(app: purport.App) -> list[tuple[bool, dict[str, int]]]:
    """For each state, whether it is final and where each word leads. It is minimal.

    On the ambiguous grammar as written, PocketSphinx is several times slower.
    """
    network = app._compiled.network
    arcs, states, seen = network.arcs, {}, {}

    def leaving(sources):
        return [arc for state in sources for arc in range(arcs.first[state], arcs.first[state + 1])]

    def state_of(sources: frozenset[int]) -> int:
        silent = {int(arcs.target[arc]) for arc in leaving(sources) if arcs.word[arc] == NO_WORD}
        if not silent <= sources:
            return state_of(sources | silent)
        if sources not in seen:
            targets = {}
            for arc in leaving(sources):
                if arcs.word[arc] != NO_WORD:
                    targets.setdefault(network.words[arcs.word[arc]], set()).add(
                        int(arcs.target[arc])
                    )
            onward = tuple((word, state_of(frozenset(targets[word]))) for word in sorted(targets))
            seen[sources] = states.setdefault((NetworkBuilder.END in sources, onward), len(states))
        return seen[sources]

    state_of(frozenset([NetworkBuilder.START]))
    return [(is_final, dict(onward)) for is_final, onward in states]  # the start comes last


class PocketSphinx:
    def __init__(self, app: purport.App, **settings: object) -> None:
        import pocketsphinx

        automaton = deterministic_automaton(app)
        end = len(automaton)
        self._decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL", bestpath=False, **settings)
        for word, variants in zip(
            app._compiled.network.words, app._compiled.spellings, strict=True
        ):
            if self._decoder.lookup_word(word) is None:
                self._decoder.add_word(word, " ".join(UNITS[unit] for unit in variants[0]))
        transitions = [
            (state, target, 1 / len(onward), word)
            for state, (_, onward) in enumerate(automaton)
            for word, target in onward.items()
        ]
        transitions += [
            (state, end, 1.0) for state, (is_final, _) in enumerate(automaton) if is_final
        ]
        self._decoder.add_fsg("app", self._decoder.create_fsg("app", end - 1, end, transitions))
        self._decoder.activate_search("app")

    def transcribe(self, samples: np.ndarray) -> str:
        self._decoder.start_utt()
        pcm = (peak_normalised(samples) * 32767).astype(np.int16)
        self._decoder.process_raw(pcm.tobytes(), full_utt=True)
        self._decoder.end_utt()
        return getattr(self._decoder.hyp(), "hypstr", "")


class FasterWhisper:
    """Whisper tiny in int8, greedy, and prompted with the app's words."""

    def __init__(self, app: purport.App) -> None:
        self._model = faster_whisper_model("fast")
        self._prompt = ", ".join(app._compiled.network.words) + "."

    def transcribe(self, samples: np.ndarray) -> str:
        segments, _ = self._model.transcribe(
            samples, "en", beam_size=1, temperature=0, without_timestamps=True,
            initial_prompt=self._prompt, max_new_tokens=48,
        )  # fmt: skip
        return " ".join(segment.text for segment in segments)


def faster_whisper_folder(profile: str) -> str:
    """The very weights that a profile uses, converted once."""
    folder = cache_folder() / "peers" / f"faster-whisper-{profile}"
    if not (folder / "tokenizer.json").exists():
        from ctranslate2.converters import TransformersConverter

        converter = TransformersConverter(
            PROFILES[profile].repository, copy_files=["tokenizer.json"]
        )
        converter.convert(str(folder), quantization="int8", force=True)
    return str(folder)


def faster_whisper_model(profile: str) -> object:
    from faster_whisper import WhisperModel

    return WhisperModel(faster_whisper_folder(profile), "cpu", compute_type="int8", cpu_threads=1)


def match_phrases(app: purport.App, text: str) -> Meaning:
    """Find a transcript's slots: near words snap to the app's, and longer phrases win."""
    network, lists = app._compiled.network, app._compiled.definition.lists
    words = [
        (difflib.get_close_matches(w, network.words, 1, 0.7) or [w])[0] for w in usual_words(text)
    ]
    phrases = [
        (f" {' '.join(usual_words(phrase))} ", name, entry.value)
        for name, content in lists.items()
        if isinstance(content, Values)
        for entry in content.entries
        for phrase in entry.phrases
    ]
    rest, slots = f" {' '.join(words)} ", {}
    for phrase, name, value in sorted(phrases, key=lambda item: -len(item[0])):
        if phrase in rest and name not in slots:
            rest, slots[name] = rest.replace(phrase, " | ", 1), value
    intent = next(tag.name for tag in network.tags if isinstance(tag, Intent))  # there is only one
    return intent, slots

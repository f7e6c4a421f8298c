"""Guesses how an unknown word is said, with the CRF of `gruut-lang-en`.

CRFsuite tries every pair of its 233 labels at each letter, which takes seconds on a long list of
names. Decoding here, over each letter's likeliest labels, is far quicker.
"""

import base64
import itertools
from collections.abc import Iterable
from typing import NamedTuple

import gruut_lang_en
import numpy as np

from purport._support.cache import cached_file
from purport._support.compiled import compiled
from purport._support.once import shared
from purport.acoustic.phones import Pronunciation, from_ipa

_OFFSETS = range(-3, 4)  # the letters around one that the model looks at
_CANDIDATES = 8


class _Model(NamedTuple):
    sounds: np.ndarray  # of each label, in IPA
    letters: np.ndarray  # (offset, ASCII code or 0 for none, label)
    begin: np.ndarray
    end: np.ndarray
    transitions: np.ndarray  # (label, next label)


def guess(words: Iterable[str]) -> dict[str, Pronunciation]:
    """Pronunciations of lower-case ASCII words. One is empty if every letter seems silent."""
    guesses = {}
    for word in words:
        (model, sounds), labels = _model(), np.empty(len(word), np.int64)
        padding = bytes(_OFFSETS[-1])
        _decode(
            np.frombuffer(padding + word.encode("ascii") + padding, np.uint8), *model[1:], labels
        )
        guesses[word] = tuple(unit for label in labels.tolist() for unit in sounds[label])
    return guesses


@compiled
def _decode(
    codes: np.ndarray,
    letters: np.ndarray,
    begin: np.ndarray,
    end: np.ndarray,
    transitions: np.ndarray,
    chosen: np.ndarray,
) -> None:
    """Viterbi over each letter's likeliest labels."""
    length = len(chosen)
    labels, origins = (
        np.zeros((length, _CANDIDATES), np.int64),
        np.zeros((length, _CANDIDATES), np.int64),
    )
    best = np.full((length, _CANDIDATES), -np.inf, np.float32)
    scores = np.empty(len(begin), np.float32)
    for at in range(length):
        for label in range(len(scores)):
            scores[label] = begin[label] * (at == 0) + end[label] * (at == length - 1)
        for offset in range(len(letters)):
            row = letters[offset, codes[at + offset]]
            for label in range(len(scores)):
                scores[label] += row[label]
        kept, own = labels[at], best[at]
        for label in range(len(scores)):  # an insertion sort of the best few
            place = _CANDIDATES
            while place and scores[label] > own[place - 1]:
                place -= 1
                if place + 1 < _CANDIDATES:
                    kept[place + 1], own[place + 1] = kept[place], own[place]
                kept[place], own[place] = label, scores[label]
        for place in range(_CANDIDATES if at else 0):
            reached = -np.inf
            for origin in range(_CANDIDATES):
                score = best[at - 1, origin] + transitions[labels[at - 1, origin], kept[place]]
                if score > reached:
                    reached, origins[at, place] = score, origin
            own[place] += reached
    place = best[-1].argmax()
    for at in range(length - 1, -1, -1):
        chosen[at], place = labels[at, place], origins[at, place]


@shared
def _model() -> tuple[_Model, list[Pronunciation]]:
    """CRFsuite takes a second to give up its weights, so they are kept in the cache."""
    name = "letter-to-sound-v1.npz"
    path = cached_file(
        f"models/{name}", lambda folder: np.savez(folder / name, **_converted()._asdict())
    )
    with np.load(path) as stored:
        model = _Model(**stored)
    return model, [from_ipa(sounds) for sounds in model.sounds.tolist()]


def _converted() -> _Model:
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    with tagger.open(str(gruut_lang_en.get_lang_dir() / "g2p" / "model.crf")):
        dump = tagger.info()
    labels = {label: index for index, label in enumerate(dump.labels)}
    # Labels and letters are in base 64. "_" is silence, and "|" joins the sounds of one letter.
    spelled = (base64.b64decode(label).decode() for label in labels)
    model = _Model(
        np.array([sounds.replace("_", "").replace("|", " ") for sounds in spelled]),
        np.zeros((len(_OFFSETS), 128, len(labels)), np.float32),
        np.zeros(len(labels), np.float32),
        np.zeros(len(labels), np.float32),
        np.zeros((len(labels), len(labels)), np.float32),
    )
    rows = {"bias": model.letters[_OFFSETS.index(0)], "begin": model.begin, "end": model.end}
    for (index, offset), code in itertools.product(enumerate(_OFFSETS), range(1, 128)):
        name = f"grapheme{offset:+}" if offset else "grapheme"
        rows[f"{name}:{base64.b64encode(bytes([code])).decode()}"] = model.letters[index, code]
    for (attribute, label), weight in dump.state_features.items():
        if attribute in rows:
            rows[attribute][..., labels[label]] += weight
    for (label, following), weight in dump.transitions.items():
        model.transitions[labels[label], labels[following]] = weight
    return model

"""Guesses how an unknown word is said, with the CRF of `gruut-lang-en`.

CRFsuite tries every pair of its 233 labels at each letter, which takes seconds on a long list of
names. Decoding here, over each letter's likeliest labels and many words at once, is far quicker.
"""

import base64
import itertools
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import gruut_lang_en
import numpy as np
import pycrfsuite

from purport.acoustic.phones import Pronunciation, from_ipa

_OFFSETS = range(-3, 4)  # the letters around one that the model looks at
_CANDIDATES = 8
_WORDS_AT_ONCE = 500


class _Model(NamedTuple):
    sounds: list[Pronunciation]  # of each label
    letters: np.ndarray  # (offset, ASCII code or 0 for none, label)
    begin: np.ndarray
    end: np.ndarray
    transitions: np.ndarray  # (label, next label)


def guess(words: Iterable[str]) -> dict[str, Pronunciation]:
    """Pronunciations of lower-case ASCII words. One is empty if every letter seems silent."""
    guesses = {}
    for _, equally_long in itertools.groupby(sorted(words, key=len), len):
        while batch := list(itertools.islice(equally_long, _WORDS_AT_ONCE)):
            sounds = _model().sounds
            for word, labels in zip(batch, _decode(batch).tolist(), strict=True):
                guesses[word] = tuple(unit for label in labels for unit in sounds[label])
    return guesses


def _decode(words: list[str]) -> np.ndarray:
    """The Viterbi labels, (word, letter), of words of one length."""
    model, length, rows = _model(), len(words[0]), np.arange(len(words))
    codes = np.frombuffer("".join(words).encode("ascii"), np.uint8).reshape(-1, length)
    padded = np.pad(codes, ((0, 0), (-_OFFSETS[0], _OFFSETS[-1])))
    scores = np.zeros((*codes.shape, len(model.sounds)), np.float32)
    for index, table in enumerate(model.letters):
        scores += table[padded[:, index : index + length]]
    scores[:, 0] += model.begin
    scores[:, -1] += model.end
    labels = np.argpartition(-scores, _CANDIDATES)[:, :, :_CANDIDATES]
    scores = np.take_along_axis(scores, labels, axis=2)
    best, origins = scores[:, 0], []
    for letter in range(1, length):
        steps = model.transitions[labels[:, letter - 1, :, None], labels[:, letter, None, :]]
        totals = best[:, :, None] + steps
        origins.append(totals.argmax(axis=1))
        best = totals.max(axis=1) + scores[:, letter]
    chosen = [best.argmax(axis=1)]
    for origin in reversed(origins):
        chosen.append(origin[rows, chosen[-1]])
    return np.take_along_axis(labels, np.stack(chosen[::-1], axis=1)[:, :, None], axis=2)[:, :, 0]


@cache
def _model() -> _Model:
    tagger = pycrfsuite.Tagger()
    with tagger.open(str(gruut_lang_en.get_lang_dir() / "g2p" / "model.crf")):
        dump = tagger.info()
    labels = {label: index for index, label in enumerate(dump.labels)}
    # Labels and letters are in base 64. "_" is silence, and "|" joins the sounds of one letter.
    spelled = (base64.b64decode(label).decode() for label in labels)
    model = _Model(
        [from_ipa(sounds.replace("_", "").replace("|", " ")) for sounds in spelled],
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

"""The slot tagger's network: a linear layer, a bidirectional LSTM and a CRF, fitted by Adam."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from purport.understanding.statistics import lstm
from purport.understanding.statistics.crf import Chain, barred_steps
from purport.understanding.statistics.minilm import WORD_WIDTH, Array
from purport.understanding.statistics.sentences import CASE_SHAPES, SHAPES

_INNER = 128
_STATE = 96
_BATCH = 16
_RATE = 4e-3
_DROPPED_IN = 0.25
_DROPPED = 0.25
_DECAY = 0.05
_AS_SPOKEN = 0.2  # the share of sentences that lose their shapes; half as many more lose capitals
_LEVELS = 32  # word vectors are kept as bytes, in steps of one over this
_log = logging.getLogger(__name__)

Weights = Mapping[str, Array]


@dataclass(frozen=True)
class Inputs:
    """Rows are words. In a batch, sentences are the second axis."""

    vectors: Array
    marks: Array  # the shapes, then any other yes-or-no features


@dataclass(frozen=True)
class Lesson:
    inputs: Inputs
    labels: Array
    bars: Array  # added to the labels' scores


def as_bytes(vectors: Array) -> Array:
    rounded: Array = np.rint(vectors * _LEVELS).clip(-127, 127).astype(np.int8)
    return rounded


def label_scores(weights: Weights, inputs: Inputs) -> Array:
    """For one sentence, as a batch of one."""
    inner = np.tanh(
        inputs.vectors.astype(np.float32) / _LEVELS @ weights["vectors"]
        + inputs.marks.astype(np.float32) @ weights["marks"]
    )
    states = lstm.Pass(inner[:, None], weights["inward"], weights["recurrent"], weights["bias"])
    scores: Array = np.hstack([inner, states.output[:, 0]]) @ weights["outward"]
    return scores[:, None]


def fit(lessons: Sequence[Lesson], parts: Array, rounds: int) -> dict[str, Array]:
    """`parts` says which labels (columns) share a row of weights, which rare labels gain by."""
    chance = np.random.default_rng(0)
    weights = _initial(lessons[0].inputs.marks.shape[1], parts, chance)
    means, squares = ({name: np.zeros_like(w) for name, w in weights.items()} for _ in range(2))
    batches = [batch for _ in range(rounds) for batch in _batches(lessons, chance)]
    for step, batch in enumerate(batches, 1):
        rate = _RATE * min(step / 10, 1.02 - step / len(batches))
        unbiased = rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for name, gradient in gradients(weights, parts, batch, chance).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient * gradient - squares[name])
            weights[name] *= 1 - rate * _DECAY
            weights[name] -= unbiased * means[name] / (np.sqrt(squares[name]) + 1e-3)
        if step % 1000 == 0:
            _log.info("Learning slots: %d%%", 100 * step / len(batches))
    weights["steps"] += barred_steps(parts.shape[1])
    weights["outward"] = weights["outward"] @ parts
    return {name: values.astype(np.float16) for name, values in weights.items()}


def _initial(marks: int, parts: Array, chance: np.random.Generator) -> dict[str, Array]:
    def drawn(*shape: int) -> Array:
        return chance.normal(0, shape[-2] ** -0.5 / 2, shape)

    weights = {
        "vectors": drawn(WORD_WIDTH, _INNER),
        "marks": np.zeros((marks, _INNER)),  # a mark that no example has must do nothing
        "inward": drawn(2, _INNER, 4 * _STATE),
        "recurrent": drawn(2, _STATE, 4 * _STATE),
        "bias": np.zeros((2, 1, 4 * _STATE)),
        "outward": np.zeros((_INNER + 2 * _STATE, len(parts))),
        "steps": np.zeros((parts.shape[1],) * 2),
    }
    return {name: values.astype(np.float32) for name, values in weights.items()}


def _batches(lessons: Sequence[Lesson], chance: np.random.Generator) -> Iterator[list[Lesson]]:
    """Sentences of one length go together, so that nothing is padded."""
    by_length: dict[int, list[Lesson]] = {}
    for index in chance.permutation(len(lessons)):
        by_length.setdefault(len(lessons[index].labels), []).append(lessons[index])
    batches = []
    for group in by_length.values():
        count = -(-len(group) // _BATCH)
        batches += [group[first::count] for first in range(count)]
    return (batches[index] for index in chance.permutation(len(batches)))


def gradients(
    weights: Weights, parts: Array, batch: Sequence[Lesson], chance: np.random.Generator
) -> dict[str, Array]:
    """Of the batch's negative log probability, with dropout."""
    labels = np.stack([lesson.labels for lesson in batch], axis=1)
    vectors, marks = _noisy_inputs(batch, chance)

    def stacked(rows: Array) -> Array:
        return rows.reshape(*labels.shape, -1)

    inner = np.tanh(vectors @ weights["vectors"] + marks @ weights["marks"])
    kept_inner = _kept(inner.shape, _DROPPED, chance)
    layer = [weights[name] for name in ("inward", "recurrent", "bias")]
    states = lstm.Pass(stacked(inner * kept_inner), *layer)
    joined = np.hstack([inner, states.output.reshape(labels.size, -1)])
    kept = _kept(joined.shape, _DROPPED, chance)
    joined *= kept
    scores = stacked(joined @ weights["outward"] @ parts) + np.stack([each.bars for each in batch])
    chain = Chain(scores, weights["steps"] + barred_steps(parts.shape[1]))

    of_scores, of_steps = chain.gradients(labels)
    of_parts = of_scores.reshape(labels.size, -1) @ parts.T
    of_inner, of_states = np.hsplit(of_parts @ weights["outward"].T * kept, [_INNER])
    of_x, of_inward, of_recurrent, of_bias = states.gradients(stacked(of_states))
    of_sum = (of_inner + of_x.reshape(inner.shape) * kept_inner) * (1 - inner**2)
    return {
        "vectors": vectors.T @ of_sum,
        "marks": marks.T @ of_sum,
        "inward": of_inward,
        "recurrent": of_recurrent,
        "bias": of_bias,
        "outward": joined.T @ of_parts,
        "steps": of_steps,
    }


def _noisy_inputs(batch: Sequence[Lesson], chance: np.random.Generator) -> tuple[Array, Array]:
    vectors = np.stack([lesson.inputs.vectors for lesson in batch], axis=1).reshape(-1, WORD_WIDTH)
    marks = np.stack([lesson.inputs.marks for lesson in batch], axis=1).astype(np.float32)
    draws = chance.random(len(batch))
    marks[:, draws < _AS_SPOKEN, :SHAPES] = 0
    marks[:, draws < 1.5 * _AS_SPOKEN, :CASE_SHAPES] = 0
    kept = _kept(vectors.shape, _DROPPED_IN, chance)
    return vectors * kept / _LEVELS, marks.reshape(len(vectors), -1)


def _kept(shape: tuple[int, ...], dropped: float, chance: np.random.Generator) -> Array:
    draws = chance.integers(256, size=shape, dtype=np.uint8)
    kept: Array = (draws >= round(256 * dropped)) * np.float32(1 / (1 - dropped))
    return kept

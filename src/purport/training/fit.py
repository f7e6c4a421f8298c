"""Trains a phone head with CTC on cached features."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.phones import Pronunciation
from purport.languages.english.spoken import usual_words
from purport.training.alignment import align, variants_of
from purport.training.descent import Descent, phone_loss
from purport.training.features import Sample
from purport.training.model import PhoneHead

_BATCH = 12
_FEATURE_DROPOUT = 0.1
_MASKED_FRAMES = 2  # the longest stretch that is hidden, once a second
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Labelled:
    sample: Sample
    words: Sequence[str]
    phones: list[int]


def fit(
    samples: Sequence[Sample], epochs: int, head: PhoneHead | None = None, peak_rate: float = 2e-3
) -> PhoneHead:
    """Train a new head, or tune one. An epoch takes one copy of each sample.

    The labels are realigned as soon as the head is good enough for that.
    """
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    realign_at = 0 if head else max(epochs // 4, 1)
    texts = [usual_words(sample.text) for sample in samples]
    variants = variants_of(texts)
    data = [
        _Labelled(sample, words, [unit for word in words for unit in variants[word][0]])
        for sample, words in zip(samples, texts, strict=True)
    ]
    head = head or PhoneHead(samples[0].copies[0].shape[1])
    descent = Descent(list(head.parameters()), peak_rate, warm_up=0.1)
    for epoch in range(epochs):
        if epoch == realign_at:
            data = list(_realigned(head, data, variants))
            _log.info(
                "%d of %d utterances failed alignment", len(samples) - len(data), len(samples)
            )
        head.train()
        batches, losses = _batches(data, epoch, rng), []
        for index, batch in enumerate(batches):
            progress = (epoch + (index + 1) / len(batches)) / epochs
            losses.append(descent.step(_loss(head, batch, rng), progress))
        _log.info("epoch %d of %d: %.3f nats a phone", epoch + 1, epochs, np.mean(losses))
    return head.eval()


_Batch = list[tuple[np.ndarray, list[int]]]


def _batches(data: Sequence[_Labelled], epoch: int, rng: np.random.Generator) -> list[_Batch]:
    """Batches of about equal length, in random order."""
    takes = [(item.sample.copies[epoch % len(item.sample.copies)], item.phones) for item in data]
    takes.sort(key=lambda take: len(take[0]) + rng.uniform(0, 3))
    starts = rng.permutation(range(0, len(takes), _BATCH))
    return [takes[start : start + _BATCH] for start in starts]


def _loss(head: PhoneHead, batch: _Batch, rng: np.random.Generator) -> torch.Tensor:
    features = torch.zeros(
        len(batch), max(len(frames) for frames, _ in batch), batch[0][0].shape[1]
    )
    for row, (frames, _) in zip(features, batch, strict=True):
        row[: len(frames)] = torch.from_numpy(np.array(frames))
        for start in rng.integers(len(frames), size=round(len(frames) * FRAME_SECONDS)):
            row[start : start + rng.integers(_MASKED_FRAMES + 1)] = 0
    features *= torch.dropout(torch.ones_like(features[:, :1]), _FEATURE_DROPOUT, train=True)
    phones = [phones for _, phones in batch]
    total = phone_loss(head(features), [len(frames) for frames, _ in batch], phones)
    return total / sum(len(each) + 1 for each in phones)


def _realigned(
    head: PhoneHead, data: Sequence[_Labelled], variants: Mapping[str, Sequence[Pronunciation]]
) -> Iterator[_Labelled]:
    head.eval()
    for item in data:
        if not item.words:
            yield item
            continue
        takes = (_scores(head, features) for features in item.sample.copies)
        if heard := align(item.words, variants, takes):
            yield _Labelled(
                item.sample, item.words, [unit for word in heard for unit in word.units]
            )


def _scores(head: PhoneHead, features: np.ndarray) -> np.ndarray:
    with torch.no_grad():
        return np.asarray(head(torch.tensor(features, dtype=torch.float32)[None])[0].numpy())

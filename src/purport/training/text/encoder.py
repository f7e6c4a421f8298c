"""Tunes MiniLM so that requests lie near each other when they ask for the same thing.

Each batch holds two sentences from each of some neighbouring groups, and every sentence must
pick out its partner (Khosla et al. 2020, "Supervised Contrastive Learning").
"""

import random
import re
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from purport.training.text.corpora import Group, is_held_out, public_intents, written_topics
from purport.training.text.low_rank import tune
from purport.understanding.statistics.pretrained import ENCODER

_NEIGHBOURS = 24
_TEMPERATURE = 0.07
_WRITTEN_SHARE = 0.3  # of the batches
_NAME_SHARE = 0.08  # of the pairs, in which the intent's name stands for a sentence
_MOST_PIECES = 32


def tune_encoder(data: Path, output: Path, steps: int = 600, rate: float = 1e-3) -> None:
    chance = random.Random(0)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER.repository, revision=ENCODER.revision)
    model = AutoModel.from_pretrained(ENCODER.repository, revision=ENCODER.revision)

    def encode(sentences: Sequence[str]) -> torch.Tensor:
        batch = tokenizer(
            sentences, padding=True, truncation=True, max_length=_MOST_PIECES, return_tensors="pt"
        )
        top = model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]
        return functional.normalize(top.sum(dim=1))

    intents = [
        (re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower(), sentences)
        for groups in public_intents(data)
        for name, sentences in groups.items()
        if not is_held_out(name)
    ]
    with torch.no_grad():
        centres = torch.stack([encode(own[:12]).mean(dim=0) for _, own in intents])
    near = functional.normalize(centres) @ functional.normalize(centres).T
    # Two sets may have the same intent under two names, so the very nearest are no rivals.
    near[(near > 0.85) & (near < 0.9999)] = -1
    neighbours = near.topk(_NEIGHBOURS).indices.tolist()
    topics = written_topics()

    def pairs() -> list[Group]:
        if chance.random() < _WRITTEN_SHARE:
            return [chance.sample(own, 2) for topic in chance.sample(topics, 3) for own in topic]
        return [
            [name, chance.choice(own)] if chance.random() < _NAME_SHARE else chance.sample(own, 2)
            for name, own in (intents[index] for index in chance.choice(neighbours))
        ]

    def batch_loss() -> torch.Tensor:
        vectors = encode([sentence for pair in pairs() for sentence in pair])
        with torch.autocast("cpu", enabled=False):
            scores = (vectors @ vectors.T / _TEMPERATURE).fill_diagonal_(-torch.inf)
            return functional.cross_entropy(scores, torch.arange(len(vectors)) ^ 1)

    tune(model, batch_loss, output, rank=16, steps=steps, rate=rate, share=0.6)

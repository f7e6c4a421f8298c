"""Tunes the entailment model on requests, so that "entails" means "asks for the very same".

Sentences of one intent are no such pairs: "open it" and "close it" may share an intent. So the
pairs come from model-written topics alone, whose lines are each one action.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from purport.training.text.corpora import Group, spoken, swap_topics, written_topics
from purport.training.text.low_rank import tune
from purport.understanding.statistics.pretrained import ENTAILMENT

_BATCH = 32
_SWAPPED_SHARE = 0.75  # of the pairs; the others are whole requests
_BARE_SHARE = 0.12  # of those, in which a thing is asked for by its name alone
_DRAWN = 3  # wordings, of which the one that shares most words with the sentence is taken


def tune_entailment(output: Path, steps: int = 1500, rate: float = 1e-3) -> None:
    chance = random.Random(0)
    torch.manual_seed(0)
    name, revision = ENTAILMENT.repository, ENTAILMENT.revision
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForSequenceClassification.from_pretrained(name, revision=revision)
    entails = model.config.label2id["entailment"]
    requests, swaps = written_topics(), swap_topics()

    def pair(is_same: bool) -> list[str]:
        if chance.random() < _SWAPPED_SHARE:
            return chance.sample(_swapped(swaps, is_same, chance), 2)
        return chance.sample(_reworded(chance.choice(requests), is_same, chance), 2)

    def batch_loss() -> torch.Tensor:
        is_same = torch.arange(_BATCH) % 2
        pairs = [pair(bool(each)) for each in is_same]
        logits = model(**tokenizer(pairs, padding=True, return_tensors="pt")).logits.float()
        others = logits[:, torch.arange(logits.shape[1]) != entails].logsumexp(dim=1)
        odds = logits[:, entails] - others
        return functional.binary_cross_entropy_with_logits(odds, is_same.float())

    tune(model, batch_loss, output, rank=8, steps=steps, rate=rate, share=0.8)


def _reworded(topic: Sequence[Group], is_same: bool, chance: random.Random) -> list[str]:
    """Both kinds of pair share many words, so that the model cannot go by how many."""
    own, *others = chance.sample(topic, len(topic))
    first, *rest = chance.sample(own, len(own))
    drawn = chance.choices(rest if is_same else [s for group in others for s in group], k=_DRAWN)
    return [first, max(drawn, key=lambda second: len({*second.split()} & {*first.split()}))]


def _swapped(
    topics: Sequence[tuple[Sequence[Group], Sequence[Group]]], is_same: bool, chance: random.Random
) -> list[str]:
    """Two requests that differ in the wording of the action or the thing, and maybe in more."""
    (action, other_action), (thing, other_thing) = (
        chance.sample(groups, 2) for groups in chance.choice(topics)
    )
    verb, noun = chance.choice(action), chance.choice(thing)
    new_verb = chance.choice([each for each in action if each != verb] or action)
    new_verb, new_noun = chance.choice(
        [(new_verb, noun), (new_verb, noun), (verb, chance.choice(thing)), (new_verb, thing[0])]
    )
    if chance.random() < _BARE_SHARE:
        verb, new_verb, new_noun = "_", "_", chance.choice(thing)
    if not is_same:
        far_actions, far_things = chance.choice(topics)
        stranger = chance.choice(chance.choice(far_things))
        article, _, rest = noun.partition(" ")
        word = chance.choice(stranger.split()[1:] or [stranger])
        changes = {
            (chance.choice(other_action), new_noun): 10,
            (chance.choice(chance.choice(far_actions)), noun): 4,
            (chance.choice([verb, new_verb]), chance.choice(other_thing)): 5,
            (verb, stranger): 2,
            (verb, chance.choice([f"{noun} {word}", f"{article} {word} {rest}"])): 3,
            (f"{verb} {chance.choice(['with', 'in', 'for', 'of'])} {stranger}", noun): 2,
            (chance.choice(action) if verb == "_" else "_", noun): 1,
        }
        new_verb, new_noun = chance.choices([*changes], [*changes.values()])[0]
    return [spoken(verb.replace("_", noun)), spoken(new_verb.replace("_", new_noun))]

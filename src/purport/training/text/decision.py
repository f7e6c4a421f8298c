"""Fits the decision on the evidence that the production code gathers in many apps."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

import purport
from purport.evaluation.trials import Trial
from purport.training.text.apps import LabelledApp
from purport.understanding.decision import FILE, Decision, shipped_decision
from purport.understanding.evidence import AGAINST, FOR, OF_NEARNESS, OF_READ_BACK

_MEMBERS, _UNITS = 4, 8  # networks that are fitted apart and averaged, and the units of each
_STEPS, _RATE = 700, 0.03
_PENALTY = 5e-5  # on squared weights
_EARLY_WEIGHT = 0.15  # of a proposal as it looks without the read-back, or without any model
_FAMILY_SHARES = {"commands": 0.4, "altered": 0.15, "broad": 0.25, "public": 0.2}
# It only has to put the likely proposals first, so that those are read back.
_FIRST = Decision(
    ["score", "extra words", "missing words"],
    np.zeros(3),
    np.array([[0.8], [-0.03], [-0.03]]),
    np.array([-0.3]),
    np.array([8.0]),
    0.0,
)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Case:
    app: str
    family: str
    evidence: Mapping[str, float]
    is_right: bool


def fit_decision(apps: Iterable[LabelledApp]) -> None:
    """Replace the shipped decision."""
    write(_FIRST)
    write(fit([case for app in apps for case in cases_of(app)]))


def cases_of(labelled: LabelledApp) -> Iterator[Case]:
    _log.info("Gathering the evidence of %s", labelled.name)
    app = purport.load(labelled.path, labelled.lists)
    for row in labelled.rows:
        for candidate in app.candidates(row.text or ""):
            if candidate.evidence:
                result = purport.Result(commands=candidate.reading.commands, accepted=True)
                is_right = not Trial(row, result).is_error
                yield Case(labelled.name, labelled.family, candidate.evidence, is_right)


def fit(cases: Sequence[Case]) -> Decision:
    names = sorted({name for case in cases for name in case.evidence})
    rows, is_right, weights = _table(cases, names)
    mean, spread = rows.mean(dim=0), rows.std(dim=0).clamp(min=0.25)
    inputs = (rows - mean) / spread
    signs = torch.tensor([(name in FOR) - (name in AGAINST) for name in names])[:, None]
    torch.manual_seed(0)
    inner = (0.2 * torch.randn(len(names), _MEMBERS * _UNITS)).requires_grad_()
    biases = (0.5 * torch.randn(_MEMBERS * _UNITS)).requires_grad_()
    outer = torch.full((_MEMBERS, _UNITS), 0.5, requires_grad=True)
    bias = torch.zeros(_MEMBERS, requires_grad=True)
    optimiser = torch.optim.Adam([inner, biases, outer, bias], _RATE)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        units = torch.tanh(inputs @ inner + biases).view(-1, _MEMBERS, _UNITS)
        odds = (units * outer).sum(dim=2) + bias
        losses = functional.binary_cross_entropy_with_logits(
            odds, is_right[:, None].expand_as(odds), reduction="none"
        )
        penalty = _PENALTY * (inner.square().sum() + outer.square().sum())
        optimiser.zero_grad()
        torch.autograd.backward((weights @ losses).sum() + penalty)
        optimiser.step()
        schedule.step()
        with torch.no_grad():
            inner[inner * signs < 0] = 0
            outer.clamp_(min=0)
    with torch.no_grad():
        whole = (is_right > 0) & (rows[:, names.index("is read back")] > 0)
        return Decision(
            names,
            rows[whole].mean(dim=0).numpy(),
            (inner / spread[:, None]).numpy(),
            (biases - (mean / spread) @ inner).numpy(),
            outer.flatten().numpy() / _MEMBERS,
            float(bias.mean()),
        )


def _table(cases: Sequence[Case], names: Sequence[str]) -> tuple[torch.Tensor, ...]:
    """Each case also as it looks before reading back, and in a language without models."""
    sizes = Counter(case.family for case in cases if "is read back" in case.evidence)
    rows = []
    for case in cases:
        weight = _FAMILY_SHARES[case.family] / sizes[case.family]
        views = [(OF_READ_BACK, _EARLY_WEIGHT), (OF_READ_BACK | OF_NEARNESS, _EARLY_WEIGHT)]
        if "is read back" in case.evidence:
            views.append((frozenset(), 1.0))
        for hidden, share in views:
            values = [0.0 if name in hidden else case.evidence.get(name, 0.0) for name in names]
            rows.append([*values, case.is_right, weight * share])
    table = torch.tensor(np.array(rows, np.float32))
    return table[:, :-2], table[:, -2], table[:, -1]


def write(decision: Decision, file: Path = FILE) -> None:
    arrays = ("usual", "inner", "biases", "outer")
    rounded = {name: getattr(decision, name).astype(float).round(4).tolist() for name in arrays}
    stored = {"names": decision.names, **rounded, "bias": round(decision.bias, 4)}
    file.write_text(json.dumps(stored) + "\n", encoding="utf-8")
    shipped_decision.cache_clear()

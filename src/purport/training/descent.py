"""The loss and the optimiser that all training shares."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import ctc_loss

_WEIGHT_DECAY = 0.05
_LONGEST_GRADIENT = 2.0


def phone_loss(scores: Tensor, frames: Sequence[int], phones: Sequence[Sequence[int]]) -> Tensor:
    """CTC in nats, summed over a batch of log probabilities (batch, frame, unit)."""
    return ctc_loss(
        scores.transpose(0, 1),
        torch.tensor([unit for each in phones for unit in each], dtype=torch.long),
        torch.tensor(frames),
        torch.tensor([len(each) for each in phones]),
        reduction="sum",
        zero_infinity=True,
    )


class Descent:
    """AdamW. Its rate rises over the share `warm_up` of the run, and then falls to zero."""

    def __init__(self, parameters: Sequence[Tensor], peak_rate: float, warm_up: float) -> None:
        self._parameters = parameters
        self._schedule = (0, warm_up, 1), (0, peak_rate, 0)
        self._optimiser = torch.optim.AdamW(parameters, weight_decay=_WEIGHT_DECAY, fused=True)

    def step(self, loss: Tensor, progress: float) -> float:
        """`progress` goes from 0 to 1 over the run. The loss comes back as a number."""
        self._optimiser.param_groups[0]["lr"] = float(np.interp(progress, *self._schedule))
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._parameters, _LONGEST_GRADIENT)
        self._optimiser.step()
        return loss.item()

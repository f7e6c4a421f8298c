"""Tunes a transformer by a low-rank change to its matrices (Hu et al. 2021, "LoRA")."""

import logging
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import nn

_WARM_UP = 0.1  # of the steps
_log = logging.getLogger(__name__)


class _Changed(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        changed: torch.Tensor = self.base(inputs) + inputs @ self.down.T @ self.up.T
        return changed


def tune(
    model: nn.Module,
    batch_loss: Callable[[], torch.Tensor],
    output: Path,
    *,
    rank: int,
    steps: int,
    rate: float,
    share: float = 1.0,
) -> None:
    """Write `NAME.up` and `NAME.down`, whose product is the change to the matrix NAME.

    Only a `share` of the change is kept, which holds on to more of what the model knew (Wortsman et
    al. 2022, "Robust fine-tuning of zero-shot models").
    """
    model.requires_grad_(False).eval()
    for name, module in list(model.named_modules()):
        if isinstance(module, nn.Linear) and ".layer." in name:
            model.set_submodule(name, _Changed(module, rank))
    changes = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimiser = torch.optim.AdamW(changes.values(), rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    mean = 0.0
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16):
            loss = batch_loss()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(changes.values(), 1.0)
        optimiser.step()
        schedule.step()
        mean += loss.item() / 50
        if step % 50 == 0:
            _log.info("Step %d of %d: loss %.3f", step, steps, mean)
            mean = 0.0
    save_file(
        {name: (values.detach() * share**0.5).half() for name, values in changes.items()}, output
    )

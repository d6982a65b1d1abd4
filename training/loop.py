"""A training loop that can be stopped and resumed."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")

WARM_UP_SHARE = 0.05
CHECKPOINT_SECONDS = 60
# Half the width is far quicker where the processor has it, and far slower where it is emulated.
HAS_BFLOAT16 = any(is_there for name, is_there in torch.cpu.get_capabilities().items() if "bf16" in name)


def train(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    batches: Sequence[Batch],
    loss_of: Callable[[Batch], Tensor],
    checkpoint: Path,
) -> None:
    """`batches` holds every epoch's, in an order that a seed fixes. The rate warms up and then falls to nothing."""
    rates = [group["lr"] for group in optimiser.param_groups]
    done, losses, saved_at = _resume(network, optimiser, checkpoint), [], time.monotonic()
    network.train()
    for step in range(done, len(batches)):
        share = (step + 1) / len(batches)
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(share / WARM_UP_SHARE, (1 - share) / (1 - WARM_UP_SHARE))
        torch.manual_seed(step)
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            loss = loss_of(batches[step])
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS or share == 1:
            _save(network, optimiser, step + 1, checkpoint)
            print(f"  {checkpoint.stem}: {share:.0%}, loss {sum(losses) / len(losses):.3f}", flush=True)
            losses, saved_at = [], time.monotonic()
    network.eval()


def _resume(network: nn.Module, optimiser: torch.optim.Optimizer, checkpoint: Path) -> int:
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint, weights_only=True)
    network.load_state_dict(saved["network"])
    optimiser.load_state_dict(saved["optimiser"])
    return int(saved["steps"])


def _save(network: nn.Module, optimiser: torch.optim.Optimizer, steps: int, checkpoint: Path) -> None:
    unfinished = checkpoint.with_suffix(".part")
    torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "steps": steps}, unfinished)
    unfinished.replace(checkpoint)

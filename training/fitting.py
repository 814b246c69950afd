"""Trains the comparator on labelled pairs."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from training.examples import PAIR, Pairs
from training.network import Comparator, losses
from training.paint import Chance
from vision.comparator import CHANNELS, CROP, inputs

_GROUPS_A_STEP, _THREADS = 32, 2
_RATE, _DECAY = 3e-3, 0.03
_REPORT_STEPS = 500


def fit(files: Sequence[Pairs], epochs: int, checkpoint: Path) -> Comparator:
    """Trains a network. A run that was cut off goes on from its checkpoint."""
    torch.manual_seed(0)
    _prepare_thread()
    chance = np.random.default_rng(0)
    groups = [
        pairs[start:end]
        for pairs in files
        for start, end in pairwise([*np.flatnonzero(pairs["is_first"]), None])
    ]
    order = np.concatenate([chance.permutation(len(groups)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // _GROUPS_A_STEP)
    network = Comparator()
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches), pct_start=0.05)
    seeds = chance.integers(2**31, size=(len(batches), _THREADS))
    saved = {"network": network, "optimiser": optimiser, "schedule": schedule}
    for name, state in torch.load(checkpoint).items() if checkpoint.exists() else ():
        saved[name].load_state_dict(state)
    sums, began = Counter[str](), time.monotonic()

    def gradients(batch: NDArray[np.int64], seed: int) -> tuple[torch.Tensor, ...]:
        pairs = _rotated(np.random.default_rng(seed), np.concatenate([groups[it] for it in batch]))
        planes, labels = _tensors(pairs)
        maps, logits = network(planes)
        parts = losses(maps, logits, labels)
        sums.update({name: loss.item() / _THREADS for name, loss in parts.items()})
        return tuple(torch.autograd.grad(sum(parts.values()), [*network.parameters()]))

    # So small a network trains faster with a share of the batch in each thread than with torch's own threads.
    with ThreadPoolExecutor(_THREADS, initializer=_prepare_thread) as pool:
        for step in range(schedule.last_epoch + 1, len(batches) + 1):
            shares = pool.map(gradients, np.array_split(batches[step - 1], _THREADS), seeds[step - 1])
            for parameter, *found in zip(network.parameters(), *shares, strict=True):
                parameter.grad = torch.empty_like(parameter).copy_(sum(found))
            torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
            schedule.step()
            if step % _REPORT_STEPS == 0:
                means = ", ".join(f"{name} {total / _REPORT_STEPS:.3f}" for name, total in sums.items())
                print(f"step {step} of {len(batches)}, {time.monotonic() - began:.0f} s: {means}", flush=True)
                sums.clear()
                torch.save({name: it.state_dict() for name, it in saved.items()}, checkpoint)
    checkpoint.unlink(missing_ok=True)
    return network


def export(network: Comparator, path: Path) -> None:
    names = {"input_names": ["planes"], "output_names": ["maps", "logits"]}
    batched = {name: {0: "pairs"} for group in names.values() for name in group}
    sample = torch.zeros(2, CHANNELS, CROP, CROP)
    # The newer exporter writes operators that OpenCV 4 cannot read.
    torch.onnx.export(
        network.eval(), (sample,), path, dynamo=False, opset_version=13, dynamic_axes=batched, **names
    )


def _prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _rotated(chance: Chance, pairs: Pairs) -> Pairs:
    """Rotates or mirrors a batch, and now and then exchanges its red and blue."""
    quarters, mirror, swap = int(chance.integers(4)), chance.choice([1, -1]), chance.random() < 0.25
    for name in ("crop", "expected", "covered", "differs"):
        pairs[name] = np.rot90(pairs[name], quarters, (1, 2))[:, ::mirror]
    for name in ("crop", "expected") if swap else ():
        pairs[name][..., :3] = pairs[name][..., 2::-1]
    return pairs


def _tensors(pairs: Pairs) -> tuple[torch.Tensor, dict[str, torch.Tensor]]:
    planes = torch.from_numpy(inputs(pairs["crop"], pairs["expected"]))
    labels = {name: torch.from_numpy(pairs[name].astype(np.float32)) for name in (PAIR.names or ())[2:]}
    return planes.contiguous(memory_format=torch.channels_last), labels

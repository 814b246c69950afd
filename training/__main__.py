"""Generates examples, trains the comparator on them, and writes it as ONNX."""

import os

# Generating runs one process on each core.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"

from multiprocessing import Pool
from pathlib import Path

import click
import numpy as np

from training.examples import examples
from vision.comparator import WEIGHTS

_GAMES_A_FILE = 50
_REPRINTED_EVERY = 5  # files


@click.command()
@click.option("--games", default=2400, show_default=True, help="How many imaginary games to learn from.")
@click.option("--epochs", default=5, show_default=True)
@click.option("--cache", type=Path, default="build/examples", help="Examples are kept here, 3.5 MB a game.")
@click.option("--out", type=Path, default=WEIGHTS)
def main(games: int, epochs: int, cache: Path, out: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    files = [cache / f"{first}.npy" for first in range(0, games, _GAMES_A_FILE)]
    with Pool() as pool:
        pool.map(generate, [path for path in files if not path.exists()], chunksize=1)

    from training.fitting import export, fit  # after the fork, since torch starts threads

    export(fit([np.load(path, mmap_mode="r") for path in files], epochs, cache / "checkpoint.pt"), out)


def generate(path: Path) -> None:
    seeds = range(int(path.stem), int(path.stem) + _GAMES_A_FILE)
    reprinted = seeds[0] // _GAMES_A_FILE % _REPRINTED_EVERY == 0
    np.save(
        partial := path.with_suffix(".part.npy"),
        np.concatenate([examples(seed, reprinted) for seed in seeds]),
    )
    partial.rename(path)


if __name__ == "__main__":
    main()

"""Races `fill_depressions` against topotoolbox and scikit-image, on one thread.

All start from the same float32 array in memory, and their answers must agree bit for bit.

    pip install . scipy scikit-image topotoolbox
    python python/benches/fill.py [--side N]
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import topotoolbox
from numpy.typing import NDArray
from scipy import ndimage
from skimage import morphology

import thawbeam

Array: TypeAlias = NDArray[Any]

# The random heights along a side, in each layer of a terrain.
TERRAINS = {"smooth": [16], "mountains": [4, 16, 64, 256, 1024], "rough": [sys.maxsize]}


def terrain(name: str, side: int) -> Array:
    rng, heights = np.random.default_rng(1), np.zeros((side, side))
    for knots in (min(each, side) for each in TERRAINS[name]):
        layer = rng.random((knots, knots)) / knots**0.8
        heights += layer if knots == side else ndimage.zoom(layer, side / knots, order=2)
    filled: Array = ((heights - heights.min()) / np.ptp(heights) * 4000).astype(np.float32)
    return filled


def fillsinks(heights: Array) -> Any:
    grid = topotoolbox.GridObject()
    grid.z = heights
    return grid.fillsinks().z


def reconstruction(heights: Array) -> Any:
    seed = heights.copy()
    seed[1:-1, 1:-1] = heights.max()
    return morphology.reconstruction(seed, heights, "erosion")


# Each peer, and how many times as fast we mean to be.
PEERS = {fillsinks: 1.5, reconstruction: 10}


def best_time(fill: Callable[[Array], Any], heights: Array) -> tuple[bytes, float]:
    """The answer, and the least seconds of five runs, or of as many as start within a second."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        started = time.perf_counter()
        filled = fill(heights)
        times.append(time.perf_counter() - started)
    return filled.tobytes(), min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--side", type=int, default=2000, help="rows and columns [default: 2000]")
    side = parser.parse_args().side
    thawbeam.set_threads(1)
    for name in TERRAINS:
        heights = terrain(name, side)
        answer, ours = best_time(thawbeam.fill_depressions, heights)
        line = f"{name:10} ours {ours * 1e3:6.1f} ms"
        for peer, target in PEERS.items():
            expected, theirs = best_time(peer, heights)
            if answer != expected:
                sys.exit(f"{name}: our fill differs from that of {peer.__name__}")
            line += f"   {peer.__name__} {theirs * 1e3:6.0f} ms {theirs / ours:5.1f}x of {target}x"
        print(line, flush=True)


if __name__ == "__main__":
    main()

"""Races `thawbeam.load` against Polars and pandas on tables, and against OpenCV on PNG.

Each side turns the same file into a NumPy array, on all the threads that it likes, and the arrays
must agree.

    pip install . polars pandas opencv-python-headless
    python python/benches/reading.py [--side N]
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray

import thawbeam

Array: TypeAlias = NDArray[Any]
Reader: TypeAlias = Callable[[Path], Any]

TABLE_PEERS: dict[str, Reader] = {
    "Polars": lambda path: pl.read_csv(path, has_header=False).to_numpy(),
    "pandas": lambda path: pd.read_csv(path, header=None).to_numpy(),
}
PICTURE_PEERS: dict[str, Reader] = {
    "OpenCV": lambda path: cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
}


def files(folder: Path, side: int) -> Iterator[tuple[Path, Array]]:
    """Rough terrain and walls as people save them, each file with what it holds."""
    rng = np.random.default_rng(1)
    ground = rng.normal(size=(side, side)).cumsum(0).cumsum(1)
    ground = (ground - ground.min()) / np.ptp(ground)
    walls = rng.random((side, side)) < 0.2
    for name, values, form in [
        ("walls.csv", walls.astype(np.uint8), "%d"),
        ("integers.csv", (ground * 3000).astype(np.int32), "%d"),
        ("two-decimals.csv", (ground * 3000).round(2), "%.2f"),
        ("full-floats.csv", ground * 3000, "%.18e"),
    ]:
        np.savetxt(folder / name, values, form, ",")
        yield folder / name, values
    for name, values in [
        ("8-bit.png", (ground * 255).astype(np.uint8)),
        ("16-bit.png", (ground * 65535).astype(np.uint16)),
    ]:
        cv2.imwrite(str(folder / name), values, [cv2.IMWRITE_PNG_COMPRESSION, 6])
        yield folder / name, values


def best_time(read: Reader, path: Path, expected: Array) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        found = read(path)
        times.append(time.perf_counter() - start)
    # pandas does not round floats correctly, unless it is asked to be slower.
    np.testing.assert_allclose(found, expected, rtol=1e-12)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=2000)
    side = parser.parse_args().side
    print("| file | thawbeam, ms | the peer's time, as a multiple |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for path, values in files(Path(folder), side):
            ours = best_time(lambda path: thawbeam.load(path, heights=True), path, values)
            peers = TABLE_PEERS if path.suffix == ".csv" else PICTURE_PEERS
            ratios = [
                f"{name} {best_time(read, path, values) / ours:.1f}" for name, read in peers.items()
            ]
            print(f"| {path.name} | {ours * 1000:.0f} | {', '.join(ratios)} |")


if __name__ == "__main__":
    main()

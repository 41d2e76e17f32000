"""One of each thing that users may pickle.

`python stored.py FOLDER` writes them with the installed thawbeam. Do that once for each release
that changes what is stored, into a new folder of `pickles`. Folder 1 is from commit 6251c52.
"""

import gzip
import pickle
import sys
from pathlib import Path

import numpy as np

import thawbeam

WALLS = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]], bool)
TURN_AT = ~np.eye(3, 4, dtype=bool)
ICE = np.array([[0, 1, 1, 1, 0], [1, 1, 1, 1, 1]], bool)
LAKE = np.ma.array(ICE, mask=[[0, 0, 1, 0, 0], [0] * 5])
HEIGHTS = np.array([[1, -9999, 2], [3, 5.5, 4]], np.float32)
MASKED = np.ma.array([[1, 0, 2], [3, 2**63 + 1, 4]], np.uint64, mask=[[0, 1, 0], [0] * 3])


def large_heights():
    """So many that a result keeps only its dry cells."""
    heights = np.zeros((3, 2**19), np.uint8)
    heights[:, 5] = 9, 7, 8
    return heights


RESULTS = {
    "laser": lambda: thawbeam.solve("C**\n..C"),
    "mirrors": lambda: thawbeam.solve("#*.\n!.#\n..."),
    "swans": lambda: thawbeam.solve("LXXXL"),
    "route": lambda: thawbeam.route(WALLS, (0, 0), (0, 2)),
    "route-by-length": lambda: thawbeam.route(WALLS, (0, 0), (0, 3), minimize="length"),
    "route-with-options": lambda: thawbeam.route(
        WALLS, (1, 0), (2, 3), turn_cost=3, turn_at=TURN_AT, start_heading="up", end_heading="up"
    ),
    "route-of-batch": lambda: thawbeam.Router(WALLS).routes([(0, 0)], [(2, 3)])[0],
    "thaw": lambda: thawbeam.thaw(ICE, (0, 0), (0, 4)),
    "thaw-with-land": lambda: thawbeam.PreparedThaw(LAKE).thaw((0, 0), (0, 4)),
    "thaw-without-path": lambda: thawbeam.thaw(ICE, (0, 0), (0, 4), path=False),
    "flood": lambda: thawbeam.flood(HEIGHTS, (0, 0), (0, 2), nodata=-9999),
    "flood-masked": lambda: thawbeam.PreparedFlood(MASKED).flood((0, 0), (0, 2)),
    "flood-large": lambda: thawbeam.flood(large_heights(), (1, 0), (1, 9)),
    "flood-without-path": lambda: thawbeam.flood(HEIGHTS, (1, 0), (1, 2), path=False),
}

# Each with the question to ask of it.
PREPARED = {
    "router": (lambda: thawbeam.Router(WALLS), lambda it: it.route((0, 0), (0, 2))),
    "router-with-turn-at": (
        lambda: thawbeam.Router(WALLS, turn_at=TURN_AT),
        lambda it: it.route((0, 0), (2, 3)),
    ),
    "prepared-thaw": (lambda: thawbeam.PreparedThaw(ICE), lambda it: it.thaw((0, 0), (0, 4))),
    "prepared-thaw-with-land": (
        lambda: thawbeam.PreparedThaw(LAKE),
        lambda it: it.thaw((0, 0), (0, 4)),
    ),
    "prepared-flood": (
        lambda: thawbeam.PreparedFlood(HEIGHTS, nodata=-9999),
        lambda it: it.flood((0, 0), (0, 2)),
    ),
    "prepared-flood-masked": (
        lambda: thawbeam.PreparedFlood(MASKED),
        lambda it: it.flood((0, 0), (0, 2)),
    ),
}

OTHERS = {
    "mirror": lambda: thawbeam.Mirror(1, 0, "\\"),
    "error": lambda: thawbeam.InputError("odd", 2, 3),
}

if __name__ == "__main__":
    makers = RESULTS | {name: make for name, (make, _) in PREPARED.items()} | OTHERS
    for name, make in makers.items():
        stored = gzip.compress(pickle.dumps(make()), mtime=0)
        Path(sys.argv[1], f"{name}.pickle.gz").write_bytes(stored)

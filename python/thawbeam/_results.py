"""What the searches return: plain, frozen values that own all their data."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thawbeam._arguments import Cell, choice, whole

Sketch: TypeAlias = Callable[[tuple[str, int | None]], bytes]
"""Draws a result in a format, on a day. It holds a private, packed copy of the map."""

_MOST_CORNERS_SHOWN = 6
_NO_PATH = "this result has no route, since it was found with path=False"


class Mirror(NamedTuple):
    """A mirror on a cell. A beam that goes right leaves "/" upwards and "\\\\" downwards."""

    row: int
    col: int
    tilt: str


@dataclass(frozen=True, repr=False, kw_only=True)
class _Result:
    _corners: bytes | None = None
    _sketch: Sketch | None = field(default=None, compare=False)

    @property
    def corners(self) -> NDArray[np.int64]:
        """The start, each bend and the goal, as a read-only array of (row, column)."""
        if self._corners is None:
            raise AttributeError(_NO_PATH)
        return np.frombuffer(self._corners, np.int64).reshape(-1, 2)

    @property
    def start(self) -> Cell:
        """The route's first cell: of a set of starts, the one that was joined."""
        row, col = self.corners[0].tolist()
        return row, col

    @property
    def goal(self) -> Cell:
        """The route's last cell: of a set of goals, the one that was joined."""
        row, col = self.corners[-1].tolist()
        return row, col

    @cached_property
    def cells(self) -> NDArray[np.int64]:
        """Every cell in order, read-only. `array[tuple(cells.T)]` reads them from an array."""
        legs = np.diff(self.corners, axis=0)
        steps = np.repeat(np.sign(legs), np.abs(legs).max(axis=1), axis=0)
        cells: NDArray[np.int64] = np.concatenate([self.corners[:1], steps]).cumsum(axis=0)
        cells.flags.writeable = False
        return cells

    def picture(
        self, format: Literal["svg", "png", "gif", "html"] = "svg", *, day: int | None = None
    ) -> bytes:
        """The contents of a picture file. For a lake, `day` picks the day to show."""
        if self._sketch is None:
            raise ValueError(_NO_PATH)
        choice(format, "format", ("svg", "png", "gif", "html"))
        return self._sketch((format, None if day is None else whole(day, "day")))

    def _repr_svg_(self) -> str | None:
        return None if self._sketch is None else self.picture().decode()

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _shown(self) -> dict[str, Any]:
        return {name: value for name, value in self.__getstate__().items() if name[0] != "_"}

    def __repr__(self) -> str:
        parts = [f"{name}={value!r}" for name, value in self._shown().items() if value is not None]
        if self._corners is not None:
            corners = self.corners
            if len(corners) <= _MOST_CORNERS_SHOWN:
                parts.append(f"corners=[{_listed(corners)}]")
            else:
                middle = f"... {len(corners) - 4} more ..."
                parts.append(f"corners=[{_listed(corners[:2])}, {middle}, {_listed(corners[-2:])}]")
        return f"{type(self).__name__}({', '.join(parts)})"


def _listed(cells: NDArray[np.int64]) -> str:
    return ", ".join(f"({row}, {col})" for row, col in cells)


@dataclass(frozen=True, repr=False)
class Solution(_Result):
    """The answer to a puzzle. Its route starts at the end that comes first in reading order."""

    puzzle: str
    """`laser`, `mirrors` or `swans`."""
    answer: int
    """The number of mirrors, or the day on which the swans meet."""
    _tilts: str

    @property
    def mirrors(self) -> list[Mirror]:
        """The mirrors in the order in which the beam meets them. Swans have none."""
        bends = self.corners[1 : len(self._tilts) + 1].tolist()
        return [Mirror(row, col, tilt) for (row, col), tilt in zip(bends, self._tilts, strict=True)]


@dataclass(frozen=True, repr=False)
class Route(_Result):
    """A best route between walls."""

    turns: int
    """Turns, with those made at the ends to meet a heading. A reversal is two."""
    length: int
    """Steps from cell to cell."""
    cost: float | None
    """The steps' cost (their distance, without costs) + `turn_cost` * `turns`, or None with
    neither. It is an exact int if `turn_cost` is whole, and there are no diagonals or costs."""
    clearance: float | None = field(default=None, kw_only=True)
    """If one was asked for, the least distance from a wall to a cell that the route needs open."""

    @property
    def distance(self) -> float:
        """The length, where a diagonal step is √2 long."""
        if self._corners is None:
            return float(self.length)
        diagonal = int(np.abs(np.diff(self.corners, axis=0)).min(axis=1).sum())
        return self.length - diagonal + diagonal * math.sqrt(2)

    def _shown(self) -> dict[str, Any]:
        distance = self.distance if self.distance != self.length else None
        first = {"turns": self.turns, "length": self.length, "distance": distance}
        return first | super()._shown()


@dataclass(frozen=True, repr=False)
class Thaw(_Result):
    """The first day on which two ends are joined by water, and a shortest swim on that day."""

    day: int


@dataclass(frozen=True, repr=False)
class Flood(_Result):
    """The lowest level at which two ends are joined, and a shortest route at that level."""

    level: float
    """One of the map's own heights, exactly: an int if they are integers."""
    pass_cell: Cell | None = None
    """The barrier, whose height is `level`: where the route last leaves the water that the start
    has under the level. None with `path=False`."""

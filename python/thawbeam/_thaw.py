"""Melting lakes."""

from functools import partial
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from thawbeam import _arguments, _arrays, _native
from thawbeam._arguments import End, EndLike
from thawbeam._native import Plane
from thawbeam._results import Thaw


class _Lake(TypedDict):
    ice: Plane
    land: Plane | None
    diagonals: bool


def thaw(
    ice: ArrayLike, start: EndLike, goal: EndLike, *, diagonals: bool = False, path: bool = True
) -> Thaw | None:
    """The first day on which water joins `start` and `goal`, or None if it never does.

    Each day, the ice that has water as a neighbour melts.

    Args:
        ice: A 2-D array in which true or nonzero is ice. Masked cells are land, which never melts.
        start: A (row, column), or a set of cells of which any will do: an (n, 2) array, a bool
            mask, "top", "bottom", "left", "right", "edge" (the border, and the cells beside land),
            or a list of these. If it is under ice, that must melt first.
        goal: Likewise.
        diagonals: Cells that touch at a corner are neighbours, for melting too.
        path: False skips the route, and is faster.
    """
    lake, ends = _lake(ice, diagonals), _arguments.end_sets(start, goal)
    if path:
        return _with_path(_native.thaw(lake, ends), lake, ends)
    return _without_path(_native.meeting_day(lake, ends))


def thaw_days(
    ice: ArrayLike, start: EndLike, *, diagonals: bool = False
) -> np.ma.MaskedArray[Any, Any]:
    """The day of `thaw` from `start` to every cell, masked where there is none."""
    return _arrays.field(_native.thaw_days(_lake(ice, diagonals), _arguments.end(start, "start")))


def melt_days(ice: ArrayLike, *, diagonals: bool = False) -> np.ma.MaskedArray[Any, Any]:
    """The day on which each cell is first water, masked on land and where no water gets to."""
    return _arrays.field(_native.melt_days(_lake(ice, diagonals)))


class PreparedThaw:
    """A lake prepared once, after which the day for any pair is a look-up."""

    def __init__(self, ice: ArrayLike, *, diagonals: bool = False) -> None:
        self.__setstate__(_lake(ice, diagonals))

    def thaw(self, start: EndLike, goal: EndLike, *, path: bool = True) -> Thaw | None:
        """The same as `thawbeam.thaw` on this lake."""
        ends = _arguments.end_sets(start, goal)
        if path:
            return _with_path(self._prepared.thaw(ends), self._lake, ends)
        return _without_path(self._prepared.day(ends))

    def days(self, starts: ArrayLike, goals: ArrayLike) -> np.ma.MaskedArray[Any, Any]:
        """The day for each pair, masked where there is none. Each side is n cells, or one."""
        return _arrays.masked(self._prepared.days(_arguments.pairs(starts, goals)), np.int64)

    def thaw_days(self, start: EndLike) -> np.ma.MaskedArray[Any, Any]:
        """The same as `thawbeam.thaw_days` on this lake."""
        return _arrays.field(self._prepared.thaw_days(_arguments.end(start, "start")))

    def __getstate__(self) -> _Lake:
        return self._lake

    def __setstate__(self, lake: _Lake | tuple[Plane, Plane | None]) -> None:
        # Pickles from before there were options hold a tuple.
        if isinstance(lake, tuple):
            lake = _Lake(ice=lake[0], land=lake[1], diagonals=False)
        self._lake = lake
        self._prepared = _native.PreparedThaw(lake)

    def __repr__(self) -> str:
        rows, cols = self._lake["ice"].shape
        options = ", diagonals" if self._lake["diagonals"] else ""
        return f"<PreparedThaw of {rows} x {cols} cells{options}>"


def _lake(ice: ArrayLike, diagonals: bool) -> _Lake:
    values, land = _arrays.split(ice, "ice")
    return _Lake(
        ice=_arrays.pack(values),
        land=None if land is None else _arrays.pack(land),
        diagonals=_arguments.flag(diagonals, "diagonals"),
    )


def _with_path(found: tuple[int, bytes] | None, lake: _Lake, ends: tuple[End, End]) -> Thaw | None:
    if found is None:
        return None
    layers = lake["ice"], lake["land"]
    sketch = partial(_native.draw_thaw, *layers, ends, diagonals=lake["diagonals"])
    return Thaw(found[0], _corners=found[1], _sketch=sketch)


def _without_path(day: int | None) -> Thaw | None:
    return None if day is None else Thaw(day)

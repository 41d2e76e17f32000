import os
import sys
from typing import Any, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from thawbeam._flood import _Options as _FloodOptions
from thawbeam._thaw import _Lake

_Cell: TypeAlias = tuple[int, int]
_Ends: TypeAlias = tuple[_Cell, _Cell]
_End: TypeAlias = _Cell | str | Plane | NDArray[np.uint64] | list[_End]
_Pairs: TypeAlias = NDArray[np.uint64]
_Field: TypeAlias = tuple[bytearray, tuple[int, int]]
_Masked: TypeAlias = tuple[bytearray, bytearray]
_Options: TypeAlias = dict[str, Any]
_Relief: TypeAlias = tuple[NDArray[Any], float | None, Plane | None]
_Style: TypeAlias = tuple[str, int | None]
_Route: TypeAlias = tuple[int, int, float | None, float | None, bytes]
_Transform: TypeAlias = tuple[float, float, float, float, float, float]
_Place: TypeAlias = tuple[_Transform, str | None, bool] | None
_Unpacked: TypeAlias = tuple[str, tuple[int, int], _Masked]
_Path: TypeAlias = str | os.PathLike[str]
_Flood: TypeAlias = tuple[float, _Cell, bytes]

__all__ = [
    "VERSION",
    "Plane",
    "PreparedFlood",
    "PreparedThaw",
    "Router",
    "cell_at",
    "draw_flood",
    "draw_flooded",
    "draw_plan",
    "draw_puzzle",
    "draw_route",
    "draw_thaw",
    "fewest_turns",
    "flood",
    "flood_level",
    "flood_levels",
    "in_cells",
    "meeting_day",
    "melt_days",
    "read_heights",
    "read_walls",
    "run",
    "set_threads",
    "solve",
    "thaw",
    "thaw_days",
    "turn_counts",
]

VERSION: str

@final
class Plane:
    def __new__(cls, array: NDArray[Any], bits: int) -> Self: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def unpack(self) -> bytearray: ...

@final
class Router:
    def __new__(
        cls, walls: Plane, turn_at: Plane | None, costs: NDArray[np.floating[Any]] | None = None
    ) -> Self: ...
    def route(self, start: _End, goal: _End, options: _Options) -> _Route | None: ...
    def route_costs(self, start: _End, options: _Options, values: NDArray[np.float64]) -> None: ...
    def can_use(self, end: _End, options: _Options) -> bool: ...
    def routes(self, pairs: _Pairs, options: _Options) -> list[_Route | None]: ...

@final
class PreparedThaw:
    def __new__(cls, lake: _Lake) -> Self: ...
    def day(self, ends: tuple[_End, _End]) -> int | None: ...
    def thaw(self, ends: tuple[_End, _End]) -> tuple[int, bytes] | None: ...
    def days(self, pairs: _Pairs) -> _Masked: ...
    def thaw_days(self, start: _End) -> _Field: ...

@final
class PreparedFlood:
    def __new__(cls, relief: _Relief, options: _FloodOptions) -> Self: ...
    if sys.version_info >= (3, 12):
        def __buffer__(self, flags: int, /) -> memoryview: ...
    def level(self, ends: tuple[_End, _End]) -> float | None: ...
    def flood(self, ends: tuple[_End, _End]) -> _Flood | None: ...
    def levels(self, pairs: _Pairs) -> _Masked: ...
    def flood_levels(self, start: _End) -> tuple[bytearray, Plane | None]: ...

def run(arguments: list[str]) -> int: ...
def set_threads(threads: int) -> None: ...
def fewest_turns(walls: Plane, turn_at: Plane | None, ends: _Ends) -> int | None: ...
def turn_counts(walls: Plane, turn_at: Plane | None, start: _Cell) -> _Field: ...
def meeting_day(lake: _Lake, ends: tuple[_End, _End]) -> int | None: ...
def thaw(lake: _Lake, ends: tuple[_End, _End]) -> tuple[int, bytes] | None: ...
def thaw_days(lake: _Lake, start: _End) -> _Field: ...
def melt_days(lake: _Lake) -> _Field: ...
def flood_level(
    relief: _Relief, options: _FloodOptions, ends: tuple[_End, _End]
) -> float | None: ...
def flood(relief: _Relief, options: _FloodOptions, ends: tuple[_End, _End]) -> _Flood | None: ...
def flood_levels(
    relief: _Relief, options: _FloodOptions, start: _End
) -> tuple[bytearray, Plane | None]: ...
def solve(
    text: bytes, puzzle: str | None
) -> tuple[str, list[str], tuple[int, bytes, str] | None]: ...
def read_walls(
    path: _Path, settings: dict[str, Any]
) -> tuple[tuple[Plane, Plane | None, Plane | None, _Unpacked | None], _Place, list[str]]: ...
def read_heights(path: _Path, settings: dict[str, Any]) -> tuple[_Unpacked, _Place, list[str]]: ...
def cell_at(
    transform: _Transform, is_ros: bool, shape: tuple[int, int], point: tuple[float, float]
) -> tuple[int, int]: ...
def in_cells(transform: _Transform, length: float) -> float: ...
def draw_puzzle(text: bytes, puzzle: str, style: _Style) -> bytes: ...
def draw_plan(
    router: Router, start: _End, goal: _End, options: _Options, style: _Style
) -> bytes: ...
def draw_route(
    walls: Plane,
    turn_at: Plane | None,
    ends: _Ends,
    options: tuple[bool, int | None, tuple[str | None, str | None]],
    style: _Style,
) -> bytes: ...
def draw_thaw(
    ice: Plane,
    land: Plane | None,
    ends: tuple[_End, _End],
    style: _Style,
    *,
    diagonals: bool = False,
) -> bytes: ...
def draw_flood(
    relief: _Relief,
    ends: tuple[_End, _End],
    style: _Style,
    *,
    diagonals: bool = False,
    highest: bool = False,
) -> bytes: ...
def draw_flooded(
    dry: Plane,
    corners: list[list[int]],
    pass_cell: _Cell,
    level: str,
    style: _Style,
    *,
    diagonals: bool = False,
    highest: bool = False,
) -> bytes: ...

"""Water rising over heights."""

from functools import partial
from typing import Any, TypedDict, TypeVar, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from thawbeam import _arguments, _arrays, _native
from thawbeam._arguments import Cell, EndLike
from thawbeam._arrays import Relief
from thawbeam._errors import warn
from thawbeam._native import Plane
from thawbeam._results import Flood, Sketch

# For its picture, a result keeps the heights of a map up to this size. Of a larger one it keeps
# only a bit a cell.
_MOST_CELLS_COPIED = 2**20

_Array = TypeVar("_Array", bound=NDArray[Any])


class _Options(TypedDict):
    diagonals: bool
    highest: bool


class _Stored(TypedDict):
    relief: Relief
    options: _Options


def flood(
    heights: ArrayLike,
    start: EndLike,
    goal: EndLike,
    *,
    nodata: float | None = None,
    diagonals: bool = False,
    highest: bool = False,
    path: bool = True,
) -> Flood | None:
    """The lowest level at which cells no higher join `start` and `goal`, or None if none does.

    Args:
        heights: A 2-D array of integers or floats. NaN and masked cells never pass.
        start: A (row, column), or a set of cells of which any will do: an (n, 2) array, a bool
            mask, "top", "bottom", "left", "right", "edge" (the border, and the cells beside those
            that never pass), or a list of these. Its own height counts.
        goal: Likewise.
        nodata: A value that marks cells that never pass.
        diagonals: Cells that touch at a corner are neighbours.
        highest: Find the highest level at which cells no lower join the ends: a peak's key col.
        path: False skips the route and the pass, and is faster.
    """
    options, ends = _options(diagonals, highest), _arguments.end_sets(start, goal)
    relief = _relief(heights, nodata)
    if not path:
        return _without_path(_native.flood_level(relief, options, ends))
    if (found := _native.flood(relief, options, ends)) is None:
        return None
    level, pass_cell, corners = found
    sketch: Sketch
    if relief[0].size <= _MOST_CELLS_COPIED:
        sketch = partial(_native.draw_flood, (relief[0].copy(), *relief[1:]), ends, **options)
    else:
        dry, label = _dry_cells(relief, level, highest), str(relief[0].dtype.type(level))
        sketch = partial(_draw_flooded, dry, corners, pass_cell, label, **options)
    return Flood(level, pass_cell, _corners=corners, _sketch=sketch)


def flood_levels(
    heights: ArrayLike,
    start: EndLike,
    *,
    nodata: float | None = None,
    diagonals: bool = False,
    highest: bool = False,
) -> np.ma.MaskedArray[Any, Any]:
    """The level of `flood` from `start` to every cell, masked where there is none."""
    options, first = _options(diagonals, highest), _arguments.end(start, "start")
    relief = _relief(heights, nodata)
    levels = _masked_levels(_native.flood_levels(relief, options, first), relief)
    if nodata is None and isinstance(heights, np.ma.MaskedArray):
        levels.fill_value = _own_fill_value(heights)
    return levels


@overload
def fill_depressions(
    heights: _Array, *, nodata: float | None = None, diagonals: bool = True
) -> _Array: ...
@overload
def fill_depressions(
    heights: ArrayLike, *, nodata: float | None = None, diagonals: bool = True
) -> NDArray[Any]: ...
def fill_depressions(
    heights: ArrayLike, *, nodata: float | None = None, diagonals: bool = True
) -> NDArray[Any]:
    """New heights in which every depression is full, so that all water can run off the map.

    Water also runs off into cells that are NaN, masked or `nodata`. Those stay as they came, and so
    does the dtype. A masked array gives a masked array.
    """
    values, nodata, mask = _relief(heights, nodata)
    # The answer is the same either way, and memory is read faster in its own order.
    by_columns = mask is None and values.flags.f_contiguous and not values.flags.c_contiguous
    view = values.T if by_columns else values
    data, _ = _native.flood_levels((view, nodata, mask), _options(diagonals, False), "edge")
    filled = np.frombuffer(data, view.dtype).reshape(view.shape)
    filled = filled.T if by_columns else filled
    if isinstance(dtype := getattr(heights, "dtype", None), np.dtype):
        filled = filled.astype(dtype, copy=False)
    cells = np.ma.nomask if mask is None else _arrays.unpack(mask)
    if isinstance(heights, np.ma.MaskedArray):
        return np.ma.MaskedArray(filled, cells, fill_value=_own_fill_value(heights))
    return filled if mask is None else np.ma.MaskedArray(filled, cells)


class PreparedFlood:
    """A copy of a height map, prepared once, after which the level for any pair is a look-up."""

    def __init__(
        self,
        heights: ArrayLike,
        *,
        nodata: float | None = None,
        diagonals: bool = False,
        highest: bool = False,
    ) -> None:
        options = _options(diagonals, highest)
        self.__setstate__(_Stored(relief=_relief(heights, nodata), options=options))

    def flood(self, start: EndLike, goal: EndLike, *, path: bool = True) -> Flood | None:
        """The same as `thawbeam.flood` on this map."""
        ends = _arguments.end_sets(start, goal)
        if not path:
            return _without_path(self._prepared.level(ends))
        if (found := self._prepared.flood(ends)) is None:
            return None
        level, pass_cell, corners = found
        sketch = partial(_native.draw_flood, self._relief, ends, **self._options)
        return Flood(level, pass_cell, _corners=corners, _sketch=sketch)

    def levels(self, starts: ArrayLike, goals: ArrayLike) -> np.ma.MaskedArray[Any, Any]:
        """The level for each pair, masked where there is none. Each side is n cells, or one."""
        levels = self._prepared.levels(_arguments.pairs(starts, goals))
        return _arrays.masked(levels, self._relief[0].dtype)

    def flood_levels(self, start: EndLike) -> np.ma.MaskedArray[Any, Any]:
        """The same as `thawbeam.flood_levels` on this map."""
        levels = self._prepared.flood_levels(_arguments.end(start, "start"))
        return _masked_levels(levels, self._relief)

    def __getstate__(self) -> _Stored:
        return _Stored(relief=self._relief, options=self._options)

    def __setstate__(self, stored: _Stored | Relief) -> None:
        # Pickles from before there were options hold the relief alone.
        if isinstance(stored, tuple):
            stored = _Stored(relief=stored, options=_options(False, False))
        (values, nodata, mask), self._options = stored["relief"], stored["options"]
        self._prepared = _native.PreparedFlood(stored["relief"], self._options)
        copy = np.frombuffer(cast(bytes, self._prepared), values.dtype).reshape(values.shape)
        self._relief: Relief = copy, nodata, mask

    def __repr__(self) -> str:
        (rows, cols), dtype = self._relief[0].shape, self._relief[0].dtype
        options = "".join(f", {name}" for name, is_on in self._options.items() if is_on)
        return f"<PreparedFlood of {rows} x {cols} cells of {dtype}{options}>"


def _options(diagonals: bool, highest: bool) -> _Options:
    flag = _arguments.flag
    return _Options(diagonals=flag(diagonals, "diagonals"), highest=flag(highest, "highest"))


def _relief(heights: ArrayLike, nodata: float | None) -> Relief:
    if getattr(heights, "dtype", None) == np.bool_:
        warn("heights are all True or False; `thawbeam.load` gives numbers with `heights=True`")
    return _arrays.relief(heights, nodata)


def _without_path(level: float | None) -> Flood | None:
    return None if level is None else Flood(level)


def _own_fill_value(array: np.ma.MaskedArray[Any, Any]) -> Any:
    """None for NumPy's default, which narrow types refuse when it is asked for by name."""
    return None if array.fill_value == np.ma.default_fill_value(array) else array.fill_value


def _masked_levels(
    levels: tuple[bytearray, Plane | None], like: Relief
) -> np.ma.MaskedArray[Any, Any]:
    (data, mask), (heights, nodata, _) = levels, like
    values = np.frombuffer(data, heights.dtype).reshape(heights.shape)
    missing = _also_missing(np.isnan(values), (values, nodata, mask))
    return np.ma.MaskedArray(values, missing, fill_value=nodata)


def _also_missing(cells: NDArray[np.bool_], relief: Relief) -> NDArray[np.bool_]:
    """Adds to `cells` those that are no-data or masked."""
    values, nodata, mask = relief
    if nodata is not None:
        cells |= values == nodata
    if mask is not None:
        cells |= _arrays.unpack(mask)
    return cells


def _dry_cells(relief: Relief, level: float, highest: bool) -> Plane:
    dry = relief[0] >= level if highest else relief[0] <= level
    np.logical_not(dry, out=dry)
    return _arrays.pack(_also_missing(dry, relief))


def _draw_flooded(
    dry: Plane,
    corners: bytes,
    pass_cell: Cell,
    level: str,
    style: tuple[str, int | None],
    **options: bool,
) -> bytes:
    cells = np.frombuffer(corners, np.int64).reshape(-1, 2).tolist()
    return _native.draw_flooded(dry, cells, pass_cell, level, style, **options)

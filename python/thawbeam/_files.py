"""Puzzles' texts and map files."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from thawbeam import _arguments, _arrays, _native
from thawbeam._errors import InputError, warn
from thawbeam._places import Georeference
from thawbeam._results import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Path: TypeAlias = str | os.PathLike[str]
_T = TypeVar("_T")

_DEFAULTS: dict[str, Any] = dict.fromkeys(["walls", "marks", "threshold", "labels", "nodata"])
_DEFAULTS |= {"invert": False, "digits": False, "cost": []}


class _How(TypedDict, total=False):
    """The keywords of `load` that leave the form of its result alone."""

    heights: bool
    walls: str | None
    marks: str | None
    threshold: int | None
    invert: bool
    labels: Literal["none", "header", "index", "both"] | None
    digits: bool
    nodata: float | None
    cost: Mapping[str, float] | None


def solve(text: str | bytes, puzzle: str | int | None = None) -> Solution | None:
    """Solve a laser, mirrors or swans puzzle. Returns None if no beam can arrive.

    Args:
        text: The map itself, with or without its first line of sizes. Bytes may be in any encoding
            that the command reads.
        puzzle: "laser", "mirrors", "swans" or the problem's number. By default the symbols tell.

    Raises:
        InputError: The text is not one valid map.
    """
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"text must be the map as str or bytes, not {type(text).__name__}")
    data = text.encode() if isinstance(text, str) else bytes(text)
    name, oddities, solved = _native.solve(data, None if puzzle is None else str(puzzle))
    _warn(oddities)
    if solved is None:
        return None
    answer, corners, tilts = solved
    sketch = partial(_native.draw_puzzle, data, name)
    return Solution(name, answer, tilts, _corners=corners, _sketch=sketch)


@overload
def load(
    path: _Path, *, georeference: Literal[False] = False, **how: "Unpack[_How]"
) -> NDArray[Any]: ...
@overload
def load(
    path: _Path, *, georeference: Literal[True], **how: "Unpack[_How]"
) -> tuple[NDArray[Any], Georeference | None]: ...
def load(
    path: _Path,
    *,
    heights: bool = False,
    walls: str | None = None,
    marks: str | None = None,
    threshold: int | None = None,
    invert: bool = False,
    labels: Literal["none", "header", "index", "both"] | None = None,
    digits: bool = False,
    nodata: float | None = None,
    cost: Mapping[str, float] | None = None,
    georeference: bool = False,
) -> NDArray[Any] | tuple[NDArray[Any], Georeference | None]:
    """Read a map in any of the command's formats, as a bool array that is true where blocked.

    A GeoTIFF's no-data is masked too, so that `thaw` takes it as land.

    Args:
        path: A text map, MovingAI map, number table, pasted list, .npy, PNG, PGM, GeoTIFF,
            ESRI .asc or ROS .yaml file.
        heights: Read numbers for `flood` or `costs`, as a masked array. An .asc file always is.
        walls: In a text map, the symbols that block. All others are then open.
        marks: In a text map, more symbols that are open. `load_marks` finds them.
        threshold: In a picture, the brightness of 255 under which a pixel blocks: 210 by default.
        invert: Swap open and blocked.
        labels: In a number table, whether a header row or an index column holds labels.
        digits: In text, make each digit a number of its own, as Advent of Code writes heights.
        nodata: In heights, a value to mask beside those that the file itself marks.
        cost: In a text map, prices for symbols, such as `{"~": 5}`; other open cells cost 1.
            The result is then a masked array for `costs`, in which walls are masked.
        georeference: Return the array and its `Georeference`, or None if the file has none.

    Raises:
        InputError: The file is not a valid map.
        OSError: It cannot be read.
    """
    if threshold is not None:
        threshold = _arguments.whole(threshold, "threshold", 255)
    for keyword, text in ("walls", walls), ("marks", marks), ("labels", labels):
        if not isinstance(text, str | None):
            raise TypeError(f"{keyword} must be a str, not {text!r}")
    settings = {
        "walls": walls,
        "marks": marks,
        "threshold": threshold,
        "invert": bool(invert),
        "labels": labels,
        "digits": bool(digits),
        "nodata": None if nodata is None else float(nodata),
        "cost": [_price(symbol, price) for symbol, price in (cost or {}).items()],
    }
    values: NDArray[Any]
    if heights or _is_esri_grid(path):
        (dtype, shape, data), place, oddities = _read(_native.read_heights, path, settings)
        cells = _arrays.masked(data, dtype)
        if cells[first := cells.mask.argmax()] is np.ma.masked:
            cells.fill_value = cells.data[first]
        values = cells.reshape(shape)
    else:
        (blocked, _, voids, prices), place, oddities = _read(_native.read_walls, path, settings)
        values, shape = _arrays.unpack(blocked), blocked.shape
        if prices is not None:
            dtype, shape, data = prices
            values = np.ma.MaskedArray(np.frombuffer(data[0], dtype).reshape(shape), values)
        elif voids is not None:
            values = np.ma.MaskedArray(values, _arrays.unpack(voids), fill_value=True)
    _warn(oddities)
    if georeference:
        return values, None if place is None else Georeference(place[0], shape, *place[1:])
    return values


def load_marks(path: _Path, marks: str) -> NDArray[np.bool_]:
    """Where a text map has one of the symbols in `marks`: for `turn_at`, or to find an end."""
    settings = _DEFAULTS | {"walls": "", "marks": marks}
    (blocked, marked, _, _), _, oddities = _read(_native.read_walls, path, settings)
    _warn(oddities)
    return np.zeros(blocked.shape, np.bool_) if marked is None else _arrays.unpack(marked)


def _price(symbol: str, price: float) -> tuple[str, float]:
    if not isinstance(symbol, str) or len(symbol.removesuffix("\ufe0f")) != 1:
        raise ValueError(f"each key of cost must be one symbol, not {symbol!r}")
    if not float(price) >= 0:
        raise ValueError(f"the cost of {symbol!r} must be a number from 0, not {price!r}")
    return symbol[0], float(price)


def _is_esri_grid(path: _Path) -> bool:
    return os.fsdecode(path).lower().endswith(".asc")


def _read(read: Callable[[_Path, dict[str, Any]], _T], path: _Path, settings: dict[str, Any]) -> _T:
    """Calls a reader, and makes its errors name the file."""
    name = os.fsdecode(path)
    try:
        return read(name, settings)
    except OSError as error:
        if error.errno is None:
            raise OSError(f"{name}: {error}") from None
        raise OSError(error.errno, os.strerror(error.errno), name) from None
    except InputError as error:
        raise InputError(f"{name}: {error}", error.line, error.column) from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _warn(oddities: list[str]) -> None:
    for message in oddities:
        warn(message)

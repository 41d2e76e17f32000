"""Puzzles' texts and map files."""

import os
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from thawbeam import _arguments, _arrays, _native
from thawbeam._errors import InputError, InputWarning
from thawbeam._results import Solution

_Path: TypeAlias = str | os.PathLike[str]
_T = TypeVar("_T")

_DEFAULTS = dict.fromkeys(["walls", "marks", "threshold", "labels", "nodata"]) | {"invert": False}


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


def load(
    path: _Path,
    *,
    heights: bool = False,
    walls: str | None = None,
    marks: str | None = None,
    threshold: int | None = None,
    invert: bool = False,
    labels: Literal["none", "header", "index", "both"] | None = None,
    nodata: float | None = None,
) -> NDArray[Any]:
    """Read a map in any of the command's formats, as a bool array that is true where blocked.

    Args:
        path: A text map, MovingAI map, number table, .npy, PNG, PGM or ESRI .asc file.
        heights: Read numbers for `flood` instead, as a masked array. An .asc file always is.
        walls: In a text map, the symbols that block. All others are then open.
        marks: In a text map, more symbols that are open. `load_marks` finds them.
        threshold: In a picture, the brightness of 255 under which a pixel blocks: 210 by default.
        invert: Swap open and blocked.
        labels: In a number table, whether a header row or an index column holds labels.
        nodata: In heights, a value to mask beside those that the file itself marks.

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
        "nodata": None if nodata is None else float(nodata),
    }
    if not (heights or _is_esri_grid(path)):
        blocked, _, oddities = _read(_native.read_walls, path, settings)
        _warn(oddities)
        return _arrays.unpack(blocked)
    (dtype, shape, data), oddities = _read(_native.read_heights, path, settings)
    _warn(oddities)
    return _arrays.masked(data, dtype).reshape(shape)


def load_marks(path: _Path, marks: str) -> NDArray[np.bool_]:
    """Where a text map has one of the symbols in `marks`: for `turn_at`, or to find an end."""
    settings = _DEFAULTS | {"walls": "#" if "#" not in marks else "", "marks": marks}
    blocked, marked, _ = _read(_native.read_walls, path, settings)
    return np.zeros(blocked.shape, np.bool_) if marked is None else _arrays.unpack(marked)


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
        warnings.warn(message, InputWarning, stacklevel=3)

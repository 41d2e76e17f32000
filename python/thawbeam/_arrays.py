"""From any 2-D array-like to what the searches read, without a copy where that can be done."""

import copyreg
import math
import numbers
import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from thawbeam._errors import warn
from thawbeam._native import Plane

Mask: TypeAlias = NDArray[np.bool_] | None
Relief: TypeAlias = tuple[NDArray[Any], float | None, Plane | None]
"""Heights in a type that the searches know, the value that means no data, and the masked cells."""


def split(array: ArrayLike, name: str) -> tuple[NDArray[Any], Mask]:
    """The values of a 2-D array of numbers, and its mask if any cell is masked."""
    if isinstance(array, list | tuple) and any(map(np.ma.isMaskedArray, array)):
        array = np.ma.array(array)
    try:
        values = np.asarray(array)
    except ValueError as error:
        raise ValueError(f"{name} is not a rectangle of numbers: {error}") from None
    if values.dtype.kind not in "biuf":
        found = type(array).__name__ if values.ndim == 0 else f"values of dtype {values.dtype}"
        hint = "; thawbeam.load reads a file" if isinstance(array, str | os.PathLike) else ""
        raise TypeError(
            f"{name} must be a 2-D array of bools, integers or floats, not {found}{hint}"
        )
    if values.ndim != 2:
        raise ValueError(f"{name} must be 2-D, but its shape is {values.shape}")
    if isinstance(array, np.ma.MaskedArray) and np.ma.is_masked(array):
        return values, np.asarray(array.mask)
    return values, None


def pack(values: NDArray[Any]) -> Plane:
    """The plane that is true where `values` is not zero."""
    if values.itemsize > 8 or not values.flags.aligned:
        values = values != 0
    # A number is zero if all its bits are, but for the sign of a float. So one kernel for each
    # width serves every type, in either byte order.
    word = np.dtype(f"u{values.itemsize}")
    sign = np.array(-0.0).astype(values.dtype).view(word)
    return Plane(values.view(word), int(~sign))


def unpack(plane: Plane) -> NDArray[np.bool_]:
    """A new array with the plane's cells."""
    return np.frombuffer(plane.unpack(), np.bool_).reshape(plane.shape)


def _restore(bits: NDArray[np.uint8], cols: int) -> Plane:
    return pack(np.unpackbits(bits, axis=1, count=cols))


copyreg.pickle(Plane, lambda plane: (_restore, (np.packbits(unpack(plane), 1), plane.shape[1])))


def masked(data: tuple[bytearray, bytearray], dtype: Any) -> np.ma.MaskedArray[Any, Any]:
    """A flat masked array from the bytes of its values and of its mask."""
    return np.ma.MaskedArray(np.frombuffer(data[0], dtype), np.frombuffer(data[1], np.bool_))


def field(data: tuple[bytearray, tuple[int, int]]) -> np.ma.MaskedArray[Any, Any]:
    """Counts for each cell, masked where they are all ones. They are signed, if they surely fit."""
    counts = np.frombuffer(data[0], np.int32).reshape(data[1])
    return np.ma.MaskedArray(
        counts if counts.size <= 2**31 else counts.view(np.uint32), counts == -1
    )


def relief(heights: ArrayLike, nodata: float | None) -> Relief:
    """Heights as the searches take them. They may share memory with `heights`."""
    values, mask = split(heights, "heights")
    if isinstance(heights, list | tuple) and values.dtype.kind == "f":
        large = np.abs(values) >= np.float64(2**53)
        if large.any() and (np.array(heights, object)[large] != values[large].astype(object)).any():
            raise ValueError("no NumPy type holds all these heights exactly")
    held, values = _in_type(nodata, values.dtype), _native_numbers(values)
    if nodata is not None and (held is None or not _holds(values, held)):
        warn(f"`nodata={nodata}` matches no cell")
    if nodata is None and mask is None and (void := _void(values)) is not None:
        warn(f"{void} is read as a height: if it marks missing cells, pass `nodata={void}`")
    return values, held, None if mask is None else pack(mask)


def _void(values: NDArray[Any]) -> str | None:
    """The lowest or highest value, if programs write it for a missing height.

    A large map is only sampled, since one search may read far less than all of it.
    """
    if values.dtype.kind == "u" or not values.size:
        return None
    lines = values.T if values.flags.f_contiguous else values
    sample = lines[:: math.ceil(values.size / 2**18)]
    for value in np.fmin.reduce(sample, None), np.fmax.reduce(sample, None):
        if float(value) in (-9999, -32768) or 3.39e38 <= abs(float(value)) <= 3.41e38:
            return str(value).removesuffix(".0")
    return None


def _holds(values: NDArray[Any], wanted: float) -> bool:
    """Whether any cell is `wanted`. It stops at the first, and takes little memory."""
    blocks = np.nditer(values, ["external_loop", "buffered", "zerosize_ok"], buffersize=2**16)
    return any(
        (np.isnan(block) if math.isnan(wanted) else np.equal(block, wanted)).any()
        for block in blocks
    )


def _native_numbers(values: NDArray[Any]) -> NDArray[Any]:
    kind, size = values.dtype.kind, values.itemsize
    if kind == "b":
        return values.view(np.uint8)
    if size > 8:
        with np.errstate(over="ignore", under="ignore"):
            doubles = values.astype(np.float64)
        if not np.array_equal(doubles, values, equal_nan=True):
            raise ValueError(f"heights of dtype {values.dtype} must fit a float64 exactly")
        return doubles
    native = np.dtype(f"{kind}{max(size, 4) if kind == 'f' else size}")
    # The view drops a spelled-out byte order, which the buffer's format would repeat.
    return np.require(values, native, "A").view(native)


def _in_type(nodata: float | None, dtype: np.dtype[Any]) -> float | None:
    """The value that an array of this type holds for `nodata`, or None if it can hold none."""
    if nodata is None:
        return None
    given: Any = nodata
    if not isinstance(given, numbers.Real):
        raise TypeError(f"nodata must be a number, not {nodata!r}")
    if dtype.kind == "f":
        try:
            with np.errstate(over="raise", under="ignore"):
                return float(np.array(float(given)).astype(dtype))
        except (FloatingPointError, OverflowError):
            return None
    if not (isinstance(given, numbers.Integral) or (math.isfinite(given) and given % 1 == 0)):
        return None
    limits = np.iinfo(np.uint8 if dtype.kind == "b" else dtype)
    return int(nodata) if limits.min <= int(nodata) <= limits.max else None

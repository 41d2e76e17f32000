"""The options of a route, checked by name. The searches check that they fit together."""

import numbers
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict, get_args

from thawbeam._arguments import choice, flag, whole

Heading: TypeAlias = (
    Literal["up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"] | None
)
Minimize: TypeAlias = Literal["turns", "length"] | None
Clearance: TypeAlias = float | Literal["max"]


class Rules(TypedDict, total=False):
    """The options of `route` that say which routes are allowed."""

    diagonals: bool
    cut_corners: bool
    clearance: Clearance | None
    min_straight: float | None
    max_straight: float | None
    start_heading: Heading
    end_heading: Heading


class Options(Rules, total=False):
    """All the options of `route` that are not layers of the map."""

    minimize: Minimize
    turn_cost: float | None
    ignore_turns: bool


def checked(given: Mapping[str, Any], *, among_others: bool = False) -> dict[str, Any]:
    """The options that are set. With `among_others`, `given` may hold other arguments too."""
    options = {}
    for name, value in given.items():
        if name in _CHECKS:
            if value is not None and (value is not False or _CHECKS[name] is not flag):
                options[name] = _CHECKS[name](value, name)
        elif not among_others:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
    # "turns" was once the default, so programs pass it beside a turn cost.
    if "turn_cost" in options and options.pop("minimize", None) == "length":
        raise ValueError('turn_cost and minimize="length" exclude each other')
    return options


def _number(value: Any, name: str) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {reprlib.repr(value)}")
    return float(value)


def _turn_cost(value: Any, name: str) -> float:
    try:
        return whole(value, name)
    except TypeError:
        return _number(value, name)


def _steps(value: Any, name: str) -> int:
    """`Georeference.in_cells` gives floats."""
    return whole(int(value) if isinstance(value, float) and value.is_integer() else value, name)


def _clearance(value: Any, name: str) -> float | str:
    return choice(value, name, ["max"]) if isinstance(value, str) else _number(value, name)


def _one_of(words: Any) -> Callable[[Any, str], str]:
    literal, _none = get_args(words)
    allowed = get_args(literal)
    return lambda value, name: choice(value, name, allowed)


_CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "minimize": _one_of(Minimize),
    "turn_cost": _turn_cost,
    "ignore_turns": flag,
    "diagonals": flag,
    "cut_corners": flag,
    "clearance": _clearance,
    "min_straight": _steps,
    "max_straight": _steps,
    "start_heading": _one_of(Heading),
    "end_heading": _one_of(Heading),
}

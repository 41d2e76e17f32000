"""Routes between walls."""

from functools import partial
from typing import Any, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from thawbeam import _arguments, _arrays, _native
from thawbeam._arguments import End, EndLike
from thawbeam._errors import warn
from thawbeam._native import Plane
from thawbeam._results import Route
from thawbeam._route_options import Clearance, Heading, Minimize, Options, Rules, checked

_Masked: TypeAlias = np.ma.MaskedArray[Any, Any]


class _Layers(TypedDict):
    walls: Plane
    turn_at: Plane | None
    costs: NDArray[np.floating[Any]] | None


def fewest_turns(
    walls: ArrayLike,
    start: EndLike,
    goal: EndLike,
    *,
    turn_at: ArrayLike | None = None,
    **rules: Unpack[Rules],
) -> int | None:
    """The fewest turns from `start` to `goal`, or None if there is no route.

    The arguments are those of `route`. Between two cells, with no rule but `turn_at`, this is
    much faster, since it finds no route.
    """
    layers, options = _layers(walls, turn_at, None), _by_turns(rules)
    first, last = _arguments.end(start, "start"), _arguments.end(goal, "goal")
    if len(options) == 1 and isinstance(first, tuple) and isinstance(last, tuple):
        return _native.fewest_turns(layers["walls"], layers["turn_at"], (first, last))
    found = _find(_native.Router(**layers), first, last, options)
    return found[0] if found else None


def turn_counts(
    walls: ArrayLike, start: EndLike, *, turn_at: ArrayLike | None = None, **rules: Unpack[Rules]
) -> _Masked:
    """`fewest_turns` from `start` to every cell, masked where there is no route."""
    layers, options = _layers(walls, turn_at, None), _by_turns(rules)
    first = _arguments.end(start, "start")
    if len(options) == 1 and isinstance(first, tuple):
        return _arrays.field(_native.turn_counts(layers["walls"], layers["turn_at"], first))
    turns = _values(_native.Router(**layers), layers["walls"].shape, first, options)
    return np.ma.MaskedArray(turns.filled(-1).astype(np.int32), turns.mask)


def route(
    walls: ArrayLike | None,
    start: EndLike,
    goal: EndLike,
    *,
    turn_at: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    minimize: Minimize = None,
    turn_cost: float | None = None,
    ignore_turns: bool = False,
    diagonals: bool = False,
    cut_corners: bool = False,
    clearance: Clearance | None = None,
    min_straight: float | None = None,
    max_straight: float | None = None,
    start_heading: Heading = None,
    end_heading: Heading = None,
) -> Route | None:
    """A best route from `start` to `goal`, or None if there is none.

    Args:
        walls: A 2-D array in which true, nonzero and masked cells block. With `costs`, or None.
        start: A (row, column) that is not on a wall. Or several: an (n, 2) array, a bool mask,
            "top", "bottom", "left", "right" or "edge". The route is then the best from any.
        goal: Likewise. It may equal `start`.
        turn_at: An array that is true where turning is allowed. By default it is everywhere.
        costs: An array of numbers from 0. A step costs its length times the mean of its two
            cells, and cost takes the place of length. NaN, infinite and masked cells are walls.
        minimize: "turns" for the fewest turns and then the least length; "length" for the
            reverse. The default is "turns", but "length" with `costs`.
        turn_cost: Minimise length + `turn_cost` * turns instead, with ties to fewer turns.
        ignore_turns: Take any route of the least length instead, which is much faster.
        diagonals: Allow steps of length √2 where both cells beside them are open.
            Any bend is one turn, and a reversal is two.
        cut_corners: Allow a diagonal step whatever is beside it.
        clearance: Keep more than this many cells from every wall, between centres; the other
            cells count as walls. "max" keeps as far as any route can.
        min_straight: The fewest steps in a leg. With this or the next there is no turning on the
            spot, so a route leaves and arrives along its headings. It may cross itself.
        max_straight: The most steps in a leg.
        start_heading: The way the traveller faces at first. Turning from it counts.
        end_heading: The way it must face at last.
    """
    options = checked(locals(), among_others=True)
    return Router(walls, turn_at=turn_at, costs=costs).route(start, goal, **options)


def route_costs(
    walls: ArrayLike | None,
    start: EndLike,
    *,
    turn_at: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    **options: Unpack[Options],
) -> _Masked:
    """Every cell's best value from `start`, by one search. The arguments are those of `route`.

    The value is the turns if they come first, the total under a turn cost, and otherwise the
    distance or the cost. A cell with no route is masked, and holds infinity.
    """
    layers, first = _layers(walls, turn_at, costs), _arguments.end(start, "start")
    return _values(_native.Router(**layers), layers["walls"].shape, first, checked(options))


class Router:
    """A copy of a map for many `route` queries, each of which costs only what it searches."""

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        turn_at: ArrayLike | None = None,
        costs: ArrayLike | None = None,
    ) -> None:
        layers = _layers(walls, turn_at, costs)
        if layers["costs"] is not None:
            layers["costs"] = layers["costs"].copy()
        self.__setstate__(layers)

    def route(
        self,
        start: EndLike,
        goal: EndLike,
        *,
        minimize: Minimize = None,
        turn_cost: float | None = None,
        ignore_turns: bool = False,
        diagonals: bool = False,
        cut_corners: bool = False,
        clearance: Clearance | None = None,
        min_straight: float | None = None,
        max_straight: float | None = None,
        start_heading: Heading = None,
        end_heading: Heading = None,
    ) -> Route | None:
        """The same as `thawbeam.route` on this map."""
        options = checked(locals(), among_others=True)
        first, last = _arguments.end(start, "start"), _arguments.end(goal, "goal")
        found = _find(self._router, first, last, options)
        return found and self._result(found, first, last, options)

    def routes(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        minimize: Minimize = None,
        turn_cost: float | None = None,
        ignore_turns: bool = False,
        diagonals: bool = False,
        cut_corners: bool = False,
        clearance: Clearance | None = None,
        min_straight: float | None = None,
        max_straight: float | None = None,
        start_heading: Heading = None,
        end_heading: Heading = None,
    ) -> list[Route | None]:
        """A route for each pair, on all cores. Each side is n cells, or one for all pairs."""
        options = checked(locals(), among_others=True)
        pairs = _arguments.pairs(starts, goals)
        answers = zip(self._router.routes(pairs, options), pairs.tolist(), strict=True)
        return [
            found and self._result(found, (a, b), (c, d), options)
            for found, (a, b, c, d) in answers
        ]

    def route_costs(self, start: EndLike, **options: Unpack[Options]) -> _Masked:
        """The same as `thawbeam.route_costs` on this map."""
        first = _arguments.end(start, "start")
        return _values(self._router, self._layers["walls"].shape, first, checked(options))

    def _result(
        self, found: "_native._Route", start: End, goal: End, options: dict[str, Any]
    ) -> Route:
        turns, length, cost, clearance, corners = found
        sketch = partial(_draw, layers=self._layers, start=start, goal=goal, options=options)
        return Route(turns, length, cost, clearance=clearance, _corners=corners, _sketch=sketch)

    def __getstate__(self) -> _Layers:
        return self._layers

    def __setstate__(self, layers: _Layers | tuple[Plane, Plane | None]) -> None:
        # Pickles of the first release hold a pair.
        if isinstance(layers, tuple):
            layers = {"walls": layers[0], "turn_at": layers[1], "costs": None}
        self._layers = layers
        self._router = _native.Router(**layers)

    def __repr__(self) -> str:
        return "<Router of {} x {} cells>".format(*self._layers["walls"].shape)


def _draw(
    style: tuple[str, int | None], layers: _Layers, start: End, goal: End, options: dict[str, Any]
) -> bytes:
    """Pickles name this function and its keywords."""
    return _native.draw_plan(_native.Router(**layers), start, goal, options, style)


def _by_turns(rules: Rules) -> dict[str, Any]:
    for name in rules.keys() - Rules.__optional_keys__:
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    return checked({**rules, "minimize": "turns"})


def _find(
    router: _native.Router, start: End, goal: End, options: dict[str, Any]
) -> "_native._Route | None":
    found = router.route(start, goal, options)
    if found is None:
        _warn_if_closed(router, start, "start", options)
        _warn_if_closed(router, goal, "goal", options)
    return found


def _values(
    router: _native.Router, shape: tuple[int, int], start: End, options: dict[str, Any]
) -> _Masked:
    values = np.empty(shape)
    router.route_costs(start, options, values)
    _warn_if_closed(router, start, "start", options)
    return np.ma.MaskedArray(values, values == np.inf, fill_value=np.inf)


def _warn_if_closed(router: _native.Router, end: End, name: str, options: dict[str, Any]) -> None:
    # A cell that is named one by one is open, or it was an error.
    if not isinstance(end, tuple | np.ndarray) and not router.can_use(end, options):
        warn(f"{name} holds no open cell")


def _layers(walls: ArrayLike | None, turn_at: ArrayLike | None, costs: ArrayLike | None) -> _Layers:
    prices = None if costs is None else _costs(costs)
    if walls is None and prices is not None:
        walls = np.broadcast_to(False, prices.shape)
    blocked, wall_mask = _arrays.split(walls, "walls")  # type: ignore[arg-type]
    turning, turn_mask = (None, None) if turn_at is None else _arrays.split(turn_at, "turn_at")
    for name, layer in ("turn_at", turning), ("costs", prices):
        if layer is not None and layer.shape != blocked.shape:
            raise ValueError(f"{name} has the shape {layer.shape}, but walls {blocked.shape}")
    for mask in wall_mask, turn_mask:
        if mask is not None:
            blocked = np.logical_or(blocked, mask)
    packed = None if turning is None else _arrays.pack(turning)
    return {"walls": _arrays.pack(blocked), "turn_at": packed, "costs": prices}


def _costs(costs: ArrayLike) -> NDArray[np.floating[Any]]:
    """Floats of a native type, infinite where masked. They may share memory with `costs`."""
    values, mask = _arrays.split(costs, "costs")
    native = np.dtype(np.float32 if np.can_cast(values.dtype, np.float32) else np.float64)
    values = np.require(values, native, "A").view(native)
    return values if mask is None else np.where(mask, native.type(np.inf), values)

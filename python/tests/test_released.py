"""What was released at commit 6251c52 keeps working. Add to this file, but never change a line."""

import dataclasses
import gzip
import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest
from stored import HEIGHTS, ICE, OTHERS, PREPARED, RESULTS, WALLS

import thawbeam

# Its heights hold -9999, which now gets a warning where nothing marks it.
pytestmark = pytest.mark.filterwarnings("ignore:-9999 is read as a height")

FOLDERS = sorted(Path(__file__).with_name("pickles").iterdir())
EXAMPLES = Path(__file__).parents[2] / "examples"
MAGIC = {"svg": b"<svg", "png": b"PNG", "gif": b"GIF8", "html": b"<html"}
ROUTE_OPTIONS = {"minimize", "turn_cost", "start_heading", "end_heading"}

# Each callable's positional parameters, and its keywords.
SIGNATURES = {
    "fewest_turns": ("walls start goal", {"turn_at"}),
    "route": ("walls start goal", ROUTE_OPTIONS | {"turn_at"}),
    "Router": ("walls", {"turn_at"}),
    "Router.route": ("self start goal", ROUTE_OPTIONS),
    "Router.routes": ("self starts goals", ROUTE_OPTIONS),
    "thaw": ("ice start goal", {"path"}),
    "PreparedThaw": ("ice", set()),
    "PreparedThaw.thaw": ("self start goal", {"path"}),
    "PreparedThaw.days": ("self starts goals", set()),
    "flood": ("heights start goal", {"nodata", "path"}),
    "PreparedFlood": ("heights", {"nodata"}),
    "PreparedFlood.flood": ("self start goal", {"path"}),
    "PreparedFlood.levels": ("self starts goals", set()),
    "solve": ("text puzzle", set()),
    "load": ("path", {"heights", "walls", "marks", "threshold", "invert", "labels", "nodata"}),
    "load_marks": ("path marks", set()),
    "set_threads": ("threads", set()),
    "Mirror": ("row col tilt", set()),
    "Route": ("turns length cost", set()),
    "Thaw": ("day", set()),
    "Flood": ("level pass_cell", set()),
    "Solution.picture": ("self format", {"day"}),
    "InputError": ("message line column", set()),
}


def load(folder, name):
    return pickle.loads(gzip.decompress((folder / f"{name}.pickle.gz").read_bytes()))


def assert_draws(result):
    for kind, magic in MAGIC.items():
        assert magic in result.picture(kind)[:200]


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_call_still_binds(name):
    positional, keywords = SIGNATURES[name]
    owner, _, member = name.partition(".")
    assert owner in thawbeam.__all__
    function = getattr(thawbeam, owner)
    signature = inspect.signature(getattr(function, member) if member else function)
    names = positional.split()
    assert list(signature.bind(*names, **dict.fromkeys(keywords)).arguments)[: len(names)] == names
    signature.bind(**dict.fromkeys([*names, *keywords]))


def test_results_keep_their_attributes_and_types():
    route = thawbeam.route(WALLS, (0, 0), (0, 2), minimize="turns", turn_cost=3)
    assert repr(route).startswith("Route(turns=2, length=6, cost=12, ")
    assert (type(route.cost), route.corners.dtype, route.cells.shape) == (int, np.int64, (7, 2))
    assert thawbeam.route(WALLS, (0, 0), (0, 2)).cost is None
    assert thawbeam.fewest_turns(WALLS, (0, 0), (0, 2)) == 2
    match route:
        case thawbeam.Route(turns, length, cost):
            assert (turns, length, cost) == (2, 6, 12)
    with pytest.raises(dataclasses.FrozenInstanceError):
        route.turns = 0

    flood = thawbeam.flood(HEIGHTS, (0, 0), (0, 2), nodata=-9999)
    assert (flood.level, flood.pass_cell) == (5.5, (1, 1))
    assert thawbeam.flood(HEIGHTS, (1, 0), (1, 2), path=False) == thawbeam.Flood(4)
    assert thawbeam.thaw(ICE, (0, 0), (0, 4), path=False) == thawbeam.Thaw(2)
    assert thawbeam.PreparedThaw(ICE).days([(0, 0)], (0, 4)).tolist() == [2]
    assert thawbeam.PreparedFlood(HEIGHTS).levels((0, 0), [(1, 1)]).tolist() == [5.5]

    solution = thawbeam.solve(b"C**\n..C", 6087)
    assert (solution.puzzle, solution.answer, solution.mirrors) == ("laser", 1, [(1, 0, "\\")])
    assert "<svg" in solution._repr_svg_()
    assert isinstance(thawbeam.__version__, str)


def test_files_and_errors_keep_their_types():
    walls, heights = thawbeam.load(EXAMPLES / "plan.png"), thawbeam.load(EXAMPLES / "valley.asc")
    assert (type(walls), walls.dtype, type(heights)) == (np.ndarray, bool, np.ma.MaskedArray)
    assert thawbeam.load_marks(EXAMPLES / "office.txt", "S").sum() == 1
    with pytest.raises(thawbeam.InputError) as caught:
        thawbeam.solve("C..\n.?C")
    assert isinstance(caught.value, ValueError)
    assert (caught.value.line, caught.value.column) == (2, 2)
    with pytest.warns(thawbeam.InputWarning):
        thawbeam.solve("C.C\nexpected: 0")
    with pytest.raises(IndexError):
        thawbeam.route(WALLS, (0, 0), (9, 9))
    with pytest.raises(ValueError, match="wall"):
        thawbeam.route(WALLS, (0, 0), (0, 1))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
class TestPickles:
    @pytest.mark.parametrize("name", RESULTS)
    def test_a_result_loads_equal_and_draws(self, folder, name):
        old, new = load(folder, name), RESULTS[name]()
        assert (old, hash(old), repr(old)) == (new, hash(new), repr(new))
        again = pickle.loads(pickle.dumps(old))
        assert again == new
        if not name.endswith("without-path"):
            assert old.cells.tolist() == new.cells.tolist()
            assert_draws(again)

    @pytest.mark.parametrize("name", PREPARED)
    def test_a_prepared_map_loads_answers_and_draws(self, folder, name):
        make, ask = PREPARED[name]
        old = load(folder, name)
        assert repr(old) == repr(make())
        assert ask(old) == ask(make()) == ask(pickle.loads(pickle.dumps(old)))
        assert_draws(ask(old))

    def test_a_mirror_and_an_error_load(self, folder):
        assert load(folder, "mirror") == OTHERS["mirror"]()
        error = load(folder, "error")
        assert (type(error), str(error)) == (thawbeam.InputError, "odd")
        assert (error.line, error.column) == (2, 3)

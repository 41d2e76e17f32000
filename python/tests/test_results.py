"""Results print, pickle, draw themselves and own their data."""

import pickle
import weakref
from xml.etree import ElementTree

import numpy as np
import pytest

import thawbeam

ENDS = (0, 0), (0, 2)
SEARCHES = {
    "solve": lambda array: thawbeam.solve("C*C\n..."),
    "route": lambda array: thawbeam.route(array, *ENDS, turn_cost=2, end_heading="up"),
    "thaw": lambda array: thawbeam.thaw(array, *ENDS),
    "flood": lambda array: thawbeam.flood(array, *ENDS),
    "prepared flood": lambda array: thawbeam.PreparedFlood(array).flood(*ENDS),
}


def small_map():
    return np.array([[0, 7, 0], [0, 0, 0]])


def test_reprs():
    corners = "corners=[(0, 0), (1, 0), (1, 2), (0, 2)]"
    assert [repr(search(small_map())) for search in SEARCHES.values()][:3] == [
        f"Solution(puzzle='laser', answer=2, {corners})",
        f"Route(turns=2, length=4, cost=8, {corners})",
        f"Thaw(day=0, {corners})",
    ]
    stairs = 1 - np.eye(9) - np.eye(9, k=1)
    shown = "corners=[(0, 0), (0, 1), ... 13 more ..., (7, 8), (8, 8)])"
    assert repr(thawbeam.route(stairs, (0, 0), (8, 8))).endswith(shown)


@pytest.mark.parametrize("search", SEARCHES)
def test_results_outlive_the_array_and_pickle(search):
    array = small_map()
    found, watch = SEARCHES[search](array), weakref.ref(array)
    picture, cells = found._repr_svg_(), found.cells
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    array[:] = 9
    del array
    assert watch() is None
    for each in found, pickle.loads(pickle.dumps(found)):
        assert (each, hash(each), each._repr_svg_()) == (found, hash(found), picture)
        assert np.array_equal(each.cells, cells)
        assert not each.cells.flags.writeable
        assert not each.corners.flags.writeable


def test_a_flood_on_a_large_map_keeps_a_bit_a_cell():
    heights = np.ma.array(np.zeros((1100, 1000), "f4"), mask=False)
    heights[:, 1], heights[5, 5], heights[6, 6] = 0.1, np.ma.masked, -1
    saved = pickle.dumps(thawbeam.flood(heights, *ENDS, nodata=-1))
    assert len(saved) < heights.size / 7
    assert "level 0.1, over (0, 1)" in pickle.loads(saved)._repr_svg_()


def test_picture_formats():
    found = thawbeam.thaw([[0, 1, 1, 1, 0]], (0, 0), (0, 4))
    assert found.picture("png").startswith(b"\x89PNG")
    assert found.picture("gif").startswith(b"GIF89a")
    assert b"<html" in found.picture("html")
    assert found.picture(day=0) != found.picture(day=1)
    with pytest.raises(ValueError, match="format must be one of"):
        found.picture("bmp")


@pytest.mark.parametrize("search", [thawbeam.thaw, thawbeam.flood])
def test_a_result_without_a_path_says_so(search):
    found = search(small_map(), *ENDS, path=False)
    assert pickle.loads(pickle.dumps(found)) == found
    assert repr(found) in ("Thaw(day=0)", "Flood(level=0)")
    assert found._repr_svg_() is None
    with pytest.raises(AttributeError, match="path=False"):
        _ = found.cells
    with pytest.raises(ValueError, match="path=False"):
        found.picture()

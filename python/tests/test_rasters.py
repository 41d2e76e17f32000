"""GeoTIFFs that GDAL writes are read as GDAL reads them, and it reads ours the same way."""

import json
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from rasterio.transform import Affine
from skimage.morphology import reconstruction

import thawbeam

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

BINARY = os.environ["THAWBEAM_BINARY"]
EXAMPLES = Path(__file__).parents[2] / "examples"
UTM = {"crs": "EPSG:32632", "transform": Affine(30, 0, 600000.5, 0, -30, 5200000.25)}
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}
TYPES = [f"{kind}{bits}" for kind in ("uint", "int") for bits in (8, 16, 32, 64)]
TYPES += ["float32", "float64"]


def terrain(dtype, shape=(70, 45)):
    return np.random.default_rng(1).uniform(1, 100, shape).astype(dtype)


def write(path, values, mask=None, tags=None, **profile):
    bands = values.reshape(-1, *values.shape[-2:])
    count, height, width = bands.shape
    profile = {"driver": "GTiff", **UTM, **profile}
    with rasterio.open(
        path, "w", width=width, height=height, count=count, dtype=values.dtype, **profile
    ) as file:
        file.write(bands)
        file.update_tags(**(tags or {}))
        if mask is not None:
            file.write_mask(mask)
    return path


def run(*arguments):
    done = subprocess.run([BINARY, *map(str, arguments), "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)


def assert_same(ours, theirs):
    ours, theirs = np.ma.masked_invalid(ours), np.ma.masked_invalid(theirs)
    assert ours.tolist() == theirs.tolist()


def assert_read_as_gdal_does(path):
    heights, place = thawbeam.load(path, heights=True, georeference=True)
    with rasterio.open(path) as file:
        assert_same(heights, file.read(1, masked=True))
        assert place.transform == file.transform.to_gdal()
    return heights


@pytest.mark.parametrize("dtype", ["int16", "float32"])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"compress": "lzw", "predictor": 2},
        {"compress": "deflate", **TILES},
        {"compress": "zstd", "bigtiff": "yes"},
        {"compress": "packbits", "endianness": "big", "blockysize": 3},
        {"compress": "lerc", **TILES},
        {"compress": "lerc_zstd"},
        {"driver": "COG", "blocksize": 32},
        {"sparse_ok": True, **TILES},
        {"sparse_ok": True, "blockysize": 8},
    ],
    ids=str,
)
def test_every_layout(tmp_path, dtype, options):
    values = terrain(dtype)
    values[32:64] = values[:32, 16:32] = -9999
    heights = assert_read_as_gdal_does(write(tmp_path / "a.tif", values, nodata=-9999, **options))
    assert heights.dtype == dtype
    assert (heights.mask == (values == -9999)).all()


@pytest.mark.parametrize("nodata", [np.nan, -3.4e38, -3.4028234663852886e38, -9999.9])
def test_no_data_matches_in_the_precision_of_the_cells(tmp_path, nodata):
    values = terrain("float32")
    values[3, 4] = nodata
    path = write(tmp_path / "a.tif", values, nodata=nodata, compress="deflate", predictor=3)
    assert assert_read_as_gdal_does(path).mask.sum() == 1
    assert thawbeam.load(path, heights=True, nodata=values[0, 0]).mask.sum() == 2


def test_masks_and_alpha_hide_cells(tmp_path):
    values = terrain("uint8")
    shown = values % 3 > 0
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        masked = write(tmp_path / "a.tif", values, mask=shown, **TILES)
    clear = write(tmp_path / "b.tif", np.stack([values, shown * np.uint8(255)]), alpha="yes")
    rasterio.shutil.copy(masked, tmp_path / "c.tif", driver="COG", blocksize=16)
    for path in masked, clear, tmp_path / "c.tif":
        assert (assert_read_as_gdal_does(path).mask == ~shown).all()


@pytest.mark.parametrize(
    "place",
    [
        {},
        {"tags": {"AREA_OR_POINT": "Point"}},
        {"crs": "EPSG:4326", "transform": Affine(1 / 3600, 0, -70.1, 0, -1 / 1200, -33.2)},
        {"transform": Affine(8, 6, 100, 6, -8, 200), "tags": {"AREA_OR_POINT": "Point"}},
        {"transform": Affine(5, 0, 100, 0, 5, 200)},
        {"crs": "+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=21 +lon_0=-96 +datum=NAD83"},
        {"crs": "EPSG:25832+5783"},
        {"crs": None},
    ],
    ids=str,
)
def test_an_output_lies_where_its_input_does(tmp_path, place):
    path = write(tmp_path / "a.tif", terrain("int16"), **place)
    assert_read_as_gdal_does(path)
    run("flood", path, "--from", "edge", "--output", tmp_path / "b.tif")
    with rasterio.open(path) as file, rasterio.open(tmp_path / "b.tif") as output:
        assert (output.transform, output.crs, output.nodata) == (file.transform, file.crs, None)
        x, y = file.xy(60, 7)
    found = run("flood", path, "--world", "--from", f"{x},{y}", "--to", "top")
    assert found["from"] == [60, 7]
    assert found["world"]["from"] == pytest.approx([x, y], rel=1e-12)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_fill_keeps_its_type_and_equals_scikit_images(tmp_path, dtype):
    values = terrain(dtype)
    values[20:23, 10:14] = 0
    path = write(tmp_path / "a.tif", values, nodata=0)
    seed = np.where(values == 0, 0, 100.0)
    for side in np.s_[[0, -1]], np.s_[:, [0, -1]]:
        seed[side] = values[side]
    filled = reconstruction(seed, values.astype(float), "erosion").astype(dtype)
    for name in "b.tif", "b.asc", "b.npy", "b.csv":
        run("flood", path, "--from", "edge", "--diagonals", "--output", tmp_path / name)
    with rasterio.open(tmp_path / "b.tif") as output:
        assert (output.dtypes, output.nodata, output.crs) == ((dtype,), 0, UTM["crs"])
        assert output.read(1).tobytes() == filled.tobytes()
    with rasterio.open(tmp_path / "b.asc", DATATYPE="Float64") as output:
        assert (output.transform, output.nodata) == (UTM["transform"], 0)
        assert (output.read(1).astype(dtype) == filled).all()
    array = np.load(tmp_path / "b.npy")
    assert array.dtype == dtype
    assert (array == filled).all()
    table = np.loadtxt(tmp_path / "b.csv", delimiter=",")
    assert (np.isnan(table) == (filled == 0)).all()
    assert (np.nan_to_num(table).astype(dtype) == filled).all()


@pytest.mark.parametrize("dtype", ["bool", "float16", "int8", "uint32"])
def test_an_array_keeps_its_type(tmp_path, dtype):
    np.save(tmp_path / "a.npy", np.array([[0, 1, 0]], dtype))
    run("flood", tmp_path / "a.npy", "--from", "0,0", "--output", tmp_path / "b.npy")
    levels = np.load(tmp_path / "b.npy")
    assert (levels.dtype, levels.tolist()) == (dtype, [[0, 1, 1]])


@pytest.mark.parametrize(("spare", "dtype", "nodata"), [(77, "uint8", 77), (None, "uint16", 65535)])
def test_a_spare_value_becomes_no_data(tmp_path, spare, dtype, nodata):
    values = np.array([[value for value in range(256) if value != spare] + [0]], "uint8")
    shown = np.arange(values.size)[None] < values.size - 1
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        path = write(tmp_path / "a.tif", values, mask=shown)
    run("flood", path, "--from", "edge", "--output", tmp_path / "b.tif")
    with rasterio.open(tmp_path / "b.tif") as output:
        assert (output.dtypes, output.nodata) == ((dtype,), nodata)
        assert_same(output.read(1, masked=True), np.ma.array(values, mask=~shown))


def test_days_and_costs_are_written_in_place(tmp_path):
    path = write(tmp_path / "a.tif", np.array([[0, 1, 1, 0]], "uint8"))
    for command, expected in ("thaw", [0, 1, 1, 1]), ("route", [0, None, None, None]):
        run(command, path, "--from", "0,0", "--output", tmp_path / "b.tif")
        with rasterio.open(tmp_path / "b.tif") as output:
            assert output.read(1, masked=True).tolist() == [expected]
            assert (output.crs, output.transform) == (UTM["crs"], UTM["transform"])


def test_geojson_names_a_projected_system(tmp_path):
    path = write(tmp_path / "a.tif", np.array([[1, 5, 2]], "uint8"))
    run("flood", path, "--from", "left", "--to", "right", "--output", tmp_path / "a.geojson")
    written = json.loads((tmp_path / "a.geojson").read_text())
    assert rasterio.CRS.from_user_input(written["crs"]["properties"]["name"]) == UTM["crs"]
    assert written["features"][1]["geometry"]["coordinates"] == [600045.5, 5199985.25]


def test_numbers_and_no_data_block_in_a_geotiff(tmp_path):
    path = write(tmp_path / "a.tif", np.array([[0, 1, 255]], "uint8"), nodata=255)
    assert thawbeam.load(path).filled().tolist() == [[False, True, True]]
    assert thawbeam.load(path, invert=True).data.tolist() == [[True, False, True]]
    assert thawbeam.load(path, threshold=128).tolist() == [[True, True, False]]


def test_no_data_is_land_for_a_thaw_as_in_the_command(tmp_path):
    ice = np.array([[0, 255, 0], [1, 255, 1], [1, 1, 1]], "uint8")
    path = write(tmp_path / "a.tif", ice, nodata=255)
    assert thawbeam.thaw(thawbeam.load(path), (0, 0), (0, 2)).day == 3
    assert run("thaw", path, "--from", "0,0", "--to", "0,2")["day"] == 3


@pytest.mark.parametrize(
    ("pixels", "options"),
    [
        (np.array([[255, 9, 209]], "uint8"), {}),
        (np.array([[65280, 255, 9]], "uint16"), {}),
        (np.array([[0, 1, 1]], "uint8"), {"nbits": 1, "photometric": "miniswhite"}),
        (np.array([[[255, 255, 0]], [[255, 0, 0]], [[0, 255, 0]]], "uint8"), {}),
    ],
)
def test_dark_blocks_in_a_plain_tiff(tmp_path, pixels, options):
    path = write(tmp_path / "a.tif", pixels, crs=None, transform=None, **options)
    walls, place = thawbeam.load(path, georeference=True)
    assert (walls.tolist(), place) == ([[False, True, True]], None)


def test_what_is_skipped_gets_a_warning(tmp_path):
    path = write(tmp_path / "a.tif", terrain("int16"))
    with rasterio.open(path, "r+") as file:
        file.scales = [0.1]
    with pytest.warns(thawbeam.InputWarning, match="scale and offset"):
        thawbeam.load(path, heights=True)
    write(path, terrain("int16"), append_subdataset="yes")
    with pytest.warns(thawbeam.InputWarning) as caught:
        thawbeam.load(path, heights=True)
    assert "all but the first image" in str(caught[0].message)
    with pytest.warns(thawbeam.InputWarning, match="heights=True"):
        thawbeam.load(write(tmp_path / "b.tif", terrain("int16")))
    dark = write(tmp_path / "c.tif", np.eye(2, dtype="uint8"), crs=None, transform=None)
    with pytest.warns(thawbeam.InputWarning, match="every cell blocks"):
        thawbeam.load(dark)


def test_what_cannot_be_read_is_named(tmp_path):
    for values, options, cause in [
        (terrain("float32", (2, 9, 9)), {}, "2 bands"),
        (terrain("uint8", (5, 9, 9)), {}, "5 bands"),
        (terrain("complex64"), {}, "save it as integers or floats"),
        (terrain("uint8"), {"compress": "jpeg"}, "(?i)jpeg"),
    ]:
        with pytest.raises(thawbeam.InputError, match=cause):
            thawbeam.load(write(tmp_path / "a.tif", values, **options), heights=True)
    path = write(tmp_path / "a.tif", terrain("int16"))
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(thawbeam.InputError, match="cut short"):
        thawbeam.load(path, heights=True)


def test_a_huge_claim_is_refused_before_decoding(tmp_path):
    tags = [struct.pack("<HHII", code, 4, 1, 100_000) for code in (256, 257)]
    (tmp_path / "a.tif").write_bytes(b"II*\0\x08\0\0\0\x02\0" + b"".join(tags) + bytes(4))
    with pytest.raises(ValueError, match="100000 x 100000 cells is too large"):
        thawbeam.load(tmp_path / "a.tif", heights=True)


def test_a_place_turns_points_into_cells_and_back():
    walls, place = thawbeam.load(EXAMPLES / "store.yaml", georeference=True)
    assert (walls.dtype, place.shape, place.crs) == (bool, walls.shape, None)
    assert place.cell_at(-0.7, -1.7) == (walls.shape[0] - 4, 3)
    assert place.cell_at(-0.99, -1.99) == (walls.shape[0] - 1, 0)
    assert place.centre((walls.shape[0] - 1, 0)) == pytest.approx((-0.95, -1.95))
    assert place.centre(np.array([[0, 0], [0, 1]])).shape == (2, 2)
    assert place.in_cells(0.3) == 3
    with pytest.raises(ValueError, match="x runs from -1 to"):
        place.cell_at(-2, 0)


def test_symbols_have_prices(tmp_path):
    (tmp_path / "a.txt").write_text(".~#=\n")
    costs = thawbeam.load(tmp_path / "a.txt", cost={"~": 5, "=": 0.5})
    assert costs.tolist() == [[1, 5, None, 0.5]]
    with pytest.raises(ValueError, match="one symbol"):
        thawbeam.load(tmp_path / "a.txt", cost={"~=": 5})


def test_no_data_stays_under_the_mask_and_fills_it(tmp_path):
    np.save(tmp_path / "map.npy", np.array([[5, -32768], [7, 9]], np.int16))
    heights = thawbeam.load(tmp_path / "map.npy", heights=True, nodata=-32768)
    levels, filled = thawbeam.flood_levels(heights, (0, 0)), thawbeam.fill_depressions(heights)
    for values in heights.data, heights.filled(), levels.filled(), filled.filled():
        assert values.tolist() == [[5, -32768], [7, 9]]

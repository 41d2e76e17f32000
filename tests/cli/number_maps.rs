//! Number tables and ESRI grids.

use crate::map_files::{as_saved, assert_refused, assert_warned, clean, heights, walls};

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner -4.5\ncellsize 10\nNODATA_value -1\n 5 -1 7\n 8 9 -2\n";

#[test]
fn any_encoding_and_line_end_gives_the_same_heights() {
    for text in [
        "5,,7\n8,9,-2\n",
        "5;;7\n8;9;-2\n",
        "5\t\t7\n8\t9\t-2\n",
        GRID,
    ] {
        for file in as_saved(text) {
            assert_eq!(heights(&[], &file), clean("5 - 7/8 9 -2"), "{file:?}");
        }
    }
}

#[test]
fn anything_but_zero_blocks() {
    for table in [
        "0 1 0\n1 0 0\n",
        "  0  -7\t0 \n255   0 0\n",
        "0, 1, 0\n1, 0, 0\n",
        "0\t1\t0\t\n1\t0\t0\t\n",
        "0,0;0,5;-0\n1e-9;0;0\n",
        "sep=;\n\"0\";\"1\";\"0\"\n\"1\";\"0\";\"0\"\n",
        "# made by savetxt\n0.000000000000000000e+00 1.000000000000000000e+00 0.0\nnan 0 0\n",
        "False,True,False\nTRUE,FALSE,FALSE\n",
    ] {
        assert_eq!(walls(&[], table), clean(".#./#.."), "{table:?}");
    }
    assert_eq!(walls(&[], "0\n1\n"), clean("./#"));
    assert_eq!(walls(&["--invert"], "0 1\n"), clean("#."));
}

#[test]
fn heights_lose_nothing() {
    for (table, expected) in [
        (
            "9007199254740993,-9223372036854775808\n,4\n",
            "9007199254740993 -9223372036854775808/- 4",
        ),
        (
            "18446744073709551615 18446744073709551614\n",
            "18446744073709551615 18446744073709551614",
        ),
        (
            "7 -2147483648\n2147483648 NaN\n",
            "7 -2147483648/2147483648 -",
        ),
        (
            "3,NA\n0.30000000000000004,−1e-300\n",
            "3.0 -/0.30000000000000004 -1e-300",
        ),
        ("1,5;-2,25\n#N/A;inf\n", "1.5 -2.25/- inf"),
        ("#N/A,4\n,\n", "- 4/- -"),
        ("10\n20\n", "10/20"),
        ("1 2 3\n4 5 6\n7 8 9\n", "1 2 3/4 5 6/7 8 9"),
    ] {
        assert_eq!(heights(&[], table), clean(expected), "{table:?}");
    }
    assert_eq!(
        heights(&["--nodata", "-9999"], "-9999.0 2\n"),
        clean("- 2.0")
    );
}

#[test]
fn labels_that_cannot_be_cells_are_skipped_with_a_warning() {
    for table in [
        "a,b,c\n0,1,0\n1,0,0\n",
        "Plan of the hall\n\nwest;middle;east\n0;1;0\n1;0;0\n",
        "Plan of the hall,,\n,,\n0,1,0\n1,0,0\n",
        ",0,1,2\n0,0,1,0\n1,1,0,0\n",
        "\t0\t1\t2\n0\t0\t1\t0\n1\t1\t0\t0\n",
        "   0  1  2\n0  0  1  0\n1  1  0  0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,0\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 1 0 0\n",
        "id,a,b,c\n0,0,1,0\n1,1,0,0\n",
        "y\\x,1,2,3\n1,0,1,0\n2,1,0,0\n",
        "north,0,1,0\nsouth,1,0,0\n",
    ] {
        assert_warned(walls(&[], table), ".#./#..", ": skipped ");
        assert_warned(heights(&[], table), "0 1 0/1 0 0", ": skipped ");
    }
}

#[test]
fn labels_that_could_be_cells_are_never_read_in_silence() {
    let (header, index) = ("0,1,2,3\n0,0,1,0\n", "0,7\n1,0\n2,0\n3,7\n");
    assert_refused("route", &[], header, ":1:1: the first row counts 0, 1, 2");
    assert_refused("route", &[], index, "skip it with --labels index");
    assert_warned(walls(&[], "0,1,2\n0,0,1\n"), ".##/..#", "--labels header");
    assert_warned(heights(&[], header), "0 1 2 3/0 0 1 0", "--labels header");
    assert_warned(heights(&[], index), "0 7/1 0/2 0/3 7", "--labels index");
    assert_warned(
        heights(&[], ",10,20,30\n5,9,8,9\n"),
        "- 10 20 30/5 9 8 9",
        "--labels both",
    );
    for (labels, expected) in [
        ("none", "0 1 2 3/0 0 1 0"),
        ("header", "0 0 1 0"),
        ("index", "1 2 3/0 1 0"),
        ("both", "0 1 0"),
    ] {
        assert_eq!(heights(&["--labels", labels], header), clean(expected));
    }
}

#[test]
fn faults_in_a_table_are_located() {
    for (table, message) in [
        ("1,2\n3,x\n", ":2:3: 'x' is not a number"),
        (
            "1,2\n3,4\n5\n",
            ":3:2: this row has 1 field, but line 1 has 2",
        ),
        ("1 2\n3 4\n5 6 7\n", ":3:5: this row has 3 fields"),
        ("1,2\n3 4,5\n", "a table has one separator"),
        ("1,5 2,5\n3,5 4,5\n", "a decimal comma needs semicolons"),
        ("\"1,234\",5\n6,7\n", "a comma in quotes"),
        (
            "1.234;5\n6,5;7\n",
            ":2:2: this is a comma, but line 1 has a decimal point",
        ),
        ("1,1e999\n", ":1:3: '1e999' is past the range"),
        ("1,1e-999\n", "past the range"),
        ("5\n5\n\n7\n", ":3:1: this blank line may be an empty field"),
        ("5,5\n####,5\n", ":2:1: '####' is not a number"),
    ] {
        assert_refused("route", &[], table, message);
        assert_refused("flood", &[], table, message);
    }
    assert_refused("route", &[], "0,0,0\n0,,1\n", ":2:3: this field is empty");
    assert_refused(
        "thaw",
        &[],
        "0\t0\t0\n0\t\t1\n",
        ":2:3: this field is empty",
    );
    assert_refused(
        "route",
        &["--walls", "1"],
        "0 1\n0 0\n",
        "--walls is for text maps",
    );
    assert_refused(
        "route",
        &["--turn-at", "!"],
        "0 1\n0 0\n",
        "--turn-at is for text maps",
    );
    assert_refused(
        "flood",
        &[],
        "9007199254740993 0.5\n",
        "too many digits to be exact",
    );
    assert_refused(
        "flood",
        &[],
        "18446744073709551615 -1\n",
        "beside negative numbers",
    );
    assert_refused("flood", &[], "", "the input has no row of numbers");
    assert_warned(
        heights(&[], "5 6\n\n7 8\n"),
        "5 6/7 8",
        ":2: skipped blank lines",
    );
}

#[test]
fn esri_grids_vary() {
    for grid in [
        GRID.to_uppercase(),
        GRID.replace("corner", "center")
            .replace("cellsize 10", "dx 1\ndy\t2"),
        GRID.replace("7\n 8", "\n7 8"),
        GRID.replace("value -1", "value -1.0"),
        GRID.replace("-1", "nan"),
    ] {
        assert_eq!(heights(&[], &grid), clean("5 - 7/8 9 -2"), "{grid}");
    }
    let extreme = GRID.replace("value -1", "value -3.4028234663852885981e+38");
    let extreme = extreme.replace("5 -1", "5,5 -3,402823e+38");
    assert_eq!(heights(&[], extreme), clean("5.5 - 7.0/8.0 9.0 -2.0"));
    assert_eq!(heights(&["--nodata", "9"], GRID), clean("5 - 7/8 - -2"));
    let unmarked = GRID.replace("NODATA_value -1\n", "").replace("-1", "-9999");
    assert_warned(
        heights(&[], unmarked),
        "5 - 7/8 9 -2",
        ":6: read -9999 as no-data",
    );
}

#[test]
fn faults_in_an_esri_grid_are_located() {
    for (from, to, message) in [
        (
            " 9 -2",
            " 9",
            ":8:1: this line has 2 values, but ncols is 3",
        ),
        (" -1 7", " -1 7 7", ":7:1: this line has 4 values"),
        (" 9 ", " nine ", ":8:4: 'nine' is not a number"),
        ("nrows 2", "nrows 1", ":8:1: a row too many"),
        (
            "nrows 2",
            "nrows 3",
            ":9:1: the grid ends after 6 of its 3 x 3 values",
        ),
        ("nrows 2", "nrows 2.5", ":2:7: '2.5' is not a whole number"),
        ("nrows 2\n", "", "must give both"),
        ("3\nnrows 2", "2\nnrows 3", "are ncols and nrows swapped?"),
        ("3\nnrows 2", "70000\nnrows 70000", "is too large"),
    ] {
        assert_refused("flood", &[], GRID.replace(from, to), message);
    }
    assert_refused("route", &[], GRID, "an ESRI grid, which holds heights");
}

#[test]
fn a_likely_hole_in_a_table_is_a_height_with_a_warning() {
    assert_warned(heights(&[], "4,-9999\n"), "4 -9999", "pass --nodata -9999");
}

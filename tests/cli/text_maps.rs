//! Plain text and MovingAI maps.

use crate::map_files::{as_saved, assert_refused, assert_warned, clean, walls};
use crate::support::thawbeam;

const MOVINGAI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn any_encoding_and_line_end_gives_the_same_map() {
    for (text, expected) in [(" #*\nX@ \n.  \n", ".##/##./..."), (MOVINGAI, "...#/###.")] {
        for file in as_saved(text) {
            assert_eq!(walls(&[], &file), clean(expected), "{file:?}");
        }
    }
}

#[test]
fn walls_can_be_named_and_inverted() {
    assert_eq!(walls(&["--walls", "-|"], "-#o\n?|X\n"), clean("#../.#."));
    assert_eq!(
        walls(&["--walls", "█⬛️"], "█ é\n⬜⬛️⬛\n"),
        clean("#../.##")
    );
    assert_eq!(
        walls(
            &["--walls", "벽"],
            encoding_rs::EUC_KR.encode("벽길\n길길\n").0
        ),
        clean("#./..")
    );
    assert_eq!(walls(&["--walls", "0"], "101\n011\n"), clean(".#./#.."));
    assert_eq!(walls(&["--walls", "@"], MOVINGAI), clean("...#/...."));
    assert_eq!(walls(&["--invert"], "#.\n *\n"), clean(".#/#."));
    assert_eq!(
        walls(&["--invert", "--turn-at", "!"], "#!\n.*\n"),
        clean("../#.")
    );
    assert_eq!(walls(&[], "…#\n#\u{A0}\u{3000}#\n"), clean("...#/#..#"));
}

#[test]
fn a_space_that_could_be_a_cell_is_one() {
    assert_eq!(walls(&[], "   \n # \n   \n"), clean(".../.#./..."));
    assert_eq!(walls(&[], "  \n  "), clean("../.."));
    assert_eq!(walls(&[], " \n#  \n # \n \n"), clean("#../.#."));
    assert_eq!(walls(&[], ".#\t\n..\t\n"), clean(".#/.."));
    assert_warned(
        walls(&[], ".# \n#. \n"),
        ".#./#..",
        "at the end of every row",
    );
    assert_warned(
        walls(&[], " .#\n #.\n"),
        "..#/.#.",
        "at the start of every row",
    );
    assert_warned(walls(&[], ".#\n#.\n  \n"), ".#/#./..", "fill a whole line");
    assert_warned(
        walls(&[], "# . #\n. . #\n"),
        "#...#/....#",
        "between each two symbols",
    );
    assert_warned(
        walls(&[], ".#  \n#.\n.. \n"),
        ".#/#./..",
        ":1: skipped the blanks past column 2",
    );
}

#[test]
fn part_of_a_signature_makes_no_picture() {
    let (map, warnings) = walls(&["--walls", "W"], "........WEBPVP8\n");
    assert_eq!((map, warnings), clean("........#"));
    assert_refused("route", &[], b"RIFF\x20\0\0\0WEBPVP8L", "a WebP picture");
}

#[test]
fn a_puzzles_size_is_skipped() {
    assert_warned(
        walls(&["--walls", "*"], "3 2\nC**\n..C\n"),
        ".##/...",
        ":1: skipped the size",
    );
    assert_warned(
        walls(&["--walls", "0"], "2 4\n1011\n1110\n"),
        ".#../...#",
        "skipped the size",
    );
    assert_refused(
        "route",
        &[],
        "3 3\n..#\n...\n",
        ":1:1: this line gives a size of 3 x 3",
    );
}

#[test]
fn faults_in_text_are_located() {
    for (map, message) in [
        ("...\n.o.\n", ":2:2: unknown symbol 'o'"),
        ("..x\n", "with --walls,"),
        ("0110\n0010\n", "with --walls,"),
        ("#,.\n.,.\n", ":1:2: unknown symbol ','"),
        ("...\n..\n", ":2:3: this row has 2 cells, but line 1 has 3"),
        ("..\n..#\n", ":2:3: this row has 3 cells, but line 1 has 2"),
        ("#  #\n#\n", "a space is a cell, also at the end of a row"),
        (
            "..\n\n..\n",
            ":2:1: this line is blank, but the map goes on at line 3",
        ),
        ("", "the input is empty"),
        ("\n\n", "the input is empty"),
        ("..\n.\0", ":2:2: this is a binary file"),
    ] {
        assert_refused("route", &[], map, message);
    }
    assert_refused(
        "route",
        &["--threshold", "9"],
        "..",
        "--threshold is for pictures",
    );
    assert_refused(
        "flood",
        &[],
        "..#\n...\n",
        "a text map, which has no heights",
    );
}

#[test]
fn faults_in_a_movingai_map_are_located() {
    for (from, to, message) in [
        (".GS@", ".G#@", ":5:3: unknown symbol '#'"),
        (
            ".GS@",
            ".GS",
            ":5:4: this row has 3 cells, but the width is 4",
        ),
        ("height 2", "height 1", ":6:1: a row too many"),
        ("height 2", "height 3", ":7:1: the map ends after 2 rows"),
        ("height 2", "height two", ":2:8: expected a whole number"),
        ("height 2", "width 4", ":3:1: the header gives this twice"),
        ("height 2\n", "", ":3:1: the header must give both"),
        ("height 2", "height 0", "has no cells"),
        ("map\n", "", ":4:1: expected 'type NAME'"),
        (
            "2\nwidth 4",
            "40000\nwidth 40000",
            "the limit is 1073741824 cells",
        ),
    ] {
        assert_refused("route", &[], MOVINGAI.replace(from, to), message);
    }
}

#[test]
fn an_end_is_a_symbol_that_occurs() {
    let route = |from, to, map| thawbeam(&["route", "-", "--from", from, "--to", to], map);
    assert_eq!(
        route("@", "문", "@.문\n").stdout,
        "0 turns, 2 steps\n(0, 0) -> (0, 2)\n"
    );
    assert_eq!(
        route("1", "2", "1.2\n###\n").stdout,
        "0 turns, 2 steps\n(0, 0) -> (0, 2)\n"
    );
    assert_eq!(
        route("(0, 0)", "G", "..G\n").stdout,
        "0 turns, 2 steps\n(0, 0) -> (0, 2)\n"
    );
    assert_eq!(route("S", "S", ".S\n").stdout, "0 turns, 0 steps\n(0, 1)\n");
    assert_eq!(
        route("S", "G", MOVINGAI).stdout,
        "0 turns, 1 step\n(0, 2) -> (0, 1)\n"
    );
    let twice = thawbeam::formats::Reader::new()
        .ends("S")
        .read(&b"S.\n.S"[..]);
    let twice = twice.unwrap_err().to_string();
    assert!(twice.contains("column 2: 'S' is at both (0, 0) and (1, 1)"));
    for (run, message) in [
        (
            route("S", "G", "S..\n"),
            "the end 'G' is nowhere on the map",
        ),
        (route("S", "G", "0,1\n0,0\n"), "give the ends as ROW,COL"),
    ] {
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
}

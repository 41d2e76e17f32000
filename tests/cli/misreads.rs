//! Files that could be taken for something else: each gives what was meant, or says why not.

use crate::map_files::{ask, assert_refused, assert_warned, clean, heights, npy, png, walls};
use crate::support::thawbeam;

fn level_at(cell: &str, map: &str) -> (String, String) {
    let run = thawbeam(
        &["flood", "-", "--from", cell, "--to", cell, "--no-path"],
        map,
    );
    (run.stdout.trim().into(), run.stderr)
}

#[test]
fn any_number_of_empty_rows_changes_nothing_below_them() {
    for (empty, coast, level) in [
        ("\t\t\n", "4\t\t6\n", "level 6"),
        ("\t\t\n", "4,5\t5,5\t6,5\n", "level 6.5"),
        (",,\n", "4,,6\n", "level 6"),
        (";;\n", "4;;6,5\n", "level 6.5"),
        ("\"\",\"\",\"\"\n", "4,,6\n", "level 6"),
    ] {
        for sea in [1, 63, 64, 100_000] {
            let map = empty.repeat(sea) + coast;
            assert_eq!(
                level_at(&format!("{sea},2"), &map),
                clean(level),
                "{empty:?}"
            );
        }
    }
    let named = format!(",a,b\n{}north,4,6\nsouth,5,7\n", ",,\n".repeat(100));
    assert_warned(level_at("101,1", &named), "level 7", "as an index");
    assert_warned(
        heights(&[], ",,,\n0,1,2,3\n7,7,7,7\n"),
        "- - - -/0 1 2 3/7 7 7 7",
        "--labels header",
    );
    for titled in ["Coast,\n,\n5,6\n", "Coast\t\n\t\n5\t6\n"] {
        assert_warned(
            heights(&[], titled),
            "5 6",
            ":2: skipped rows of empty fields",
        );
    }
    assert_warned(
        walls(&[], "0;1\n1;0\n;\n"),
        ".#/#.",
        ":3: skipped rows of empty fields",
    );
}

#[test]
fn no_data_matches_in_the_precision_of_the_cells() {
    let grid =
        |nodata: &str, cell: &str| format!("ncols 2\nnrows 1\nNODATA_value {nodata}\n{cell} 2.5\n");
    for (nodata, cell) in [
        ("-3.3999999999999999612e+38", "-3.3999999521443642491e+38"),
        ("-1e30", "-1.0000000150474662e+30"),
        ("-9999.9", "-9999.900390625"),
        ("-9999.9", "-9999.9004"),
        ("-9999.900390625", "-9999.9"),
        ("-3.4028235e38", "-3.40282e+38"),
    ] {
        assert_eq!(heights(&[], grid(nodata, cell)), clean("- 2.5"), "{nodata}");
        for file in [format!("{cell},2.5"), format!("[[{cell}, 2.5]]")] {
            assert_eq!(
                heights(&["--nodata", nodata], file),
                clean("- 2.5"),
                "{nodata}"
            );
        }
    }
    // Cells that are doubles keep a height that only an `f32` would confuse with no-data.
    assert_eq!(
        heights(&["--nodata", "0.1"], "0.1 0.10000000149011612"),
        clean("- 0.10000000149011612")
    );
    assert_eq!(
        heights(&[], grid("-9999", "-9999.0001")),
        clean("-9999.0001 2.5")
    );
    let widened = [f64::from(-9999.9f32), 1.0].map(f64::to_le_bytes).concat();
    assert_eq!(
        heights(
            &["--nodata", "-9999.9"],
            npy("'<f8'", false, "(1, 2)", &widened)
        ),
        clean("- 1.0")
    );
    let halves = npy("'<f2'", false, "(1, 2)", &[0xE2, 0xF0, 0x00, 0x7C]);
    assert_eq!(heights(&["--nodata", "-9999"], &halves), clean("- inf"));
    assert_warned(
        heights(&["--nodata", "1e9"], &halves),
        "-10000.0 inf",
        "matches no cell",
    );
    assert_warned(heights(&[], &halves), "-10000.0 inf", "pass --nodata -9999");
}

#[test]
fn a_usual_void_that_nothing_marks_gets_a_warning_in_every_format() {
    let array = |descr, cells: &[u8]| npy(descr, false, "(1, 1)", cells);
    for (file, void) in [
        (b"-32768,".to_vec(), "-32768"),
        (b"[[-9999]]".to_vec(), "-9999"),
        (b"3.4e38".to_vec(), "3.4e38"),
        (
            b"ncols 1\nnrows 1\nNODATA_value 0\n-32768".to_vec(),
            "-32768",
        ),
        (array("'<i2'", &i16::MIN.to_le_bytes()), "-32768"),
        (array("'<i8'", &(-9999i64).to_le_bytes()), "-9999"),
        (array("'<f4'", &f32::MIN.to_le_bytes()), "-3.4028235e38"),
    ] {
        let (_, warnings) = heights(&[], &file);
        assert!(
            warnings.ends_with(&format!("pass --nodata {void}")),
            "{warnings}"
        );
        assert_eq!(heights(&["--nodata", void], &file).1, "");
    }
    let (_, warnings) = heights(&["--nodata", "-32767"], "5,-32768\n");
    assert!(
        warnings.contains("--nodata -32767 matches no cell")
            && warnings.contains("--nodata -32768")
    );
}

#[test]
fn a_setting_that_matches_no_cell_gets_a_warning() {
    let grey = |pixels: &[u8]| png(1, png::ColorType::Grayscale, 8, pixels);
    assert_warned(
        walls(&["--walls", "o"], ".#\n"),
        "..",
        "--walls matches no cell",
    );
    assert_warned(
        walls(&["--walls", "#X"], "#x\n"),
        "#.",
        "while 'x' is read as another",
    );
    assert_eq!(walls(&["--walls", "#X"], "#.\n"), clean("#."));
    assert_warned(
        heights(&["--nodata", "7"], grey(&[0, 1])),
        "0/1",
        "--nodata 7 matches no cell",
    );
    assert_warned(walls(&[], grey(&[0, 1])), "#/#", "with --threshold 1");
    assert_eq!(walls(&["--threshold", "1"], grey(&[0, 1])), clean("#/."));
    assert_warned(walls(&[], grey(&[230, 250])), "./.", "no cell blocks");
    assert_warned(
        walls(&[], "P2 2 1 65535 0 1"),
        "##",
        "no --threshold can split",
    );
    assert_eq!(walls(&[], grey(&[255, 255])), clean("./."));
}

#[test]
fn quoted_fields_may_hold_separators() {
    for table in [
        "\"\",a,b\n\"north, upper\",5,9\n\"south; \"\"lower\"\", far\",6,7\n",
        "\"a b\" \"c d\"\n\"far north\" 5 9\n\"far south\" 6 7\n",
        "\ta\tb\nnorth, upper\t5\t9\nfar south\t6\t7\n",
    ] {
        assert_eq!(heights(&["--labels", "both"], table), clean("5 9/6 7"));
        assert_warned(heights(&[], table), "5 9/6 7", "as an index");
    }
}

#[test]
fn marks_for_decimals_and_thousands_are_told_apart_or_doubted() {
    assert_eq!(
        heights(&[], "1,5\t9,25\n3\t0,125\n"),
        clean("1.5 9.25/3.0 0.125")
    );
    assert_eq!(heights(&[], "1,\t5\n2,\t7\n"), clean("1 5/2 7"));
    for (table, read) in [
        ("990;1.340\n", "990.0 1.34"),
        ("990\t1,340\n", "990.0 1.34"),
        ("1.250;2.500\n", "1.25 2.5"),
        ("990 995\n1.340 1.010\n", "990.0 995.0/1.34 1.01"),
        ("1\u{A0}990\t2\u{A0}340\n", "1 990 2 340"),
        ("1\u{202F}990 2\u{202F}340\n", "1 990 2 340"),
        ("1,990,2,040\n", "1 990 2 40"),
    ] {
        assert_warned(heights(&[], table), read, "thousands");
    }
    for table in [
        "1.250,2.500\n",
        "0.990;1.340\n",
        "412.125;98.375\n",
        "7 990 2 340\n",
    ] {
        assert_eq!(heights(&[], table).1, "", "{table}");
    }
    for table in [
        "1 990;2 340\n",
        "1'990,5\n6,7\n",
        "1.234.567;5\n",
        "1 990\t995\n996\t997\n",
    ] {
        assert_refused("flood", &[], table, "thousands");
    }
}

#[test]
fn a_separator_at_the_end_of_each_row_starts_no_column_of_walls() {
    for table in ["0,1,\n1,0,\n", "0;1; \n1;0;;\n", ",0,1,\n0,0,1,\n1,1,0,\n"] {
        assert_warned(
            walls(&[], table),
            ".#/#.",
            "empty fields at the end of rows",
        );
    }
    assert_warned(
        heights(&[], "5,6,\n7,8,\n"),
        "5 6 -/7 8 -",
        "the last column is empty",
    );
    assert_refused("route", &[], "1,1,\n1,,\n", "write 0 for an open one");
}

#[test]
fn labels_of_any_numbers_are_never_cells_in_silence() {
    for (table, labels) in [
        (",2,1,0\n1,5,9,5\n0,6,7,6\n", "both"),
        (",1,0\n1,5,9\n0,6,7\n", "both"),
        ("0,500,530,560\n100,5,9,5\n130,6,7,6\n", "both"),
        ("\"V1\" \"V2\"\n\"11\" 5 9\n\"17\" 6 7\n", "both"),
        ("lat,a,b\n37.5,5,9\n37.2,6,7\n", "both"),
        ("30,20,10,0\n5,9,5,1\n", "header"),
        ("3,5\n2,9\n1,6\n0,6\n", "index"),
    ] {
        let (_, warnings) = heights(&[], table);
        assert!(
            warnings.contains(&format!("skip it with --labels {labels}")),
            "{table}: {warnings}"
        );
        assert_eq!(heights(&["--labels", labels], table).1, "");
    }
    assert_refused(
        "flood",
        &[],
        "y,500,530\n100,5,9\n130,6,7\n",
        "pass --labels both",
    );
    assert_refused("route", &[], ",7,3\n4,0,1\n", "pass --labels both");
    assert_eq!(
        heights(&[], "10 20 30 40\n20 30 40 50\n30 40 50 60\n40 50 60 70\n").1,
        ""
    );
}

#[test]
fn points_are_never_a_map_in_silence() {
    let scattered: String = (0..12)
        .map(|at| format!("{}.5,{},4\n", at * at % 17, at * 7 % 13))
        .collect();
    for table in [
        "10 20 5\n11 20 9\n10 21 6\n11 21 7\n",
        "X (m);Y (m);Z\n7;3;5\n2;9;4\n",
        &scattered,
        "[[0,0,5],[2,0,9],[0,2,6],[2,2,7]]",
        "500010.5 4100020.2 315\n500017.1 4100003.9 319\n500002.2 4100048 305\n",
    ] {
        for (_, warnings) in [heights(&[], table), walls(&[], table)] {
            assert!(warnings.contains("a list of points"), "{table}: {warnings}");
        }
    }
    assert_eq!(heights(&["--labels", "none"], &scattered).1, "");
    assert_eq!(walls(&[], "0 0 0\n0 1 0\n1 0 0\n1 1 0\n").1, "");
}

#[test]
fn a_comment_that_may_be_a_row_gets_a_warning() {
    assert_warned(
        walls(&[], "0 0\n# 0\n0 1\n"),
        "../.#",
        ":2: skipped '# 0' as a comment",
    );
    assert_warned(
        walls(&[], "# # 0\n0 0 1\n"),
        "..#",
        ":1: skipped '# # 0' as a comment",
    );
    assert_eq!(heights(&[], "#n/a,4\n5,6\n"), clean("- 4/5 6"));
}

#[test]
fn lists_are_read_as_languages_write_them() {
    for list in [
        "[[0,1,0],[1,0,0]]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [1, 0.0, 0],\n]\n",
        "[[False, True, False], (True, False, False)]",
        "[[0 1 0]\n [1 0 0]]\n",
        "[0, 1, 0]\n[1, 0, 0]\n",
        "{{0, 1, 0}, {1, 0, 0}};",
        "[[\"0\",\"1\",\"0\"],[\"1\",\"0\",\"0\"]]",
        "[\".#.\",\n \"#..\"]",
        "['.#.\\n', '#..\\n']",
        "[['.', '#', '.'], ['#', ' ', '.']]",
    ] {
        assert_eq!(walls(&[], list), clean(".#./#.."), "{list}");
    }
    for list in [
        "Example 1:\nInput: grid = [[0,1,0],[1,0,0]], k = 1\nOutput: 3",
        "array([[0, 1, 0],\n       [1, 0, 0]], dtype=int8)",
        "int[][] map = {\n{0, 1, 0}, // the top\n{1, 0, 0}};",
        "{\"map\": [\".#.\", \"#..\"]}",
        "```json\n[[0,1,0],[1,0,0]]\n```",
        "\".#.\",\n\"#..\"\n",
        "\".\",\"#\",\".\"\n\"#\",\".\",\".\"\n",
    ] {
        assert_warned(walls(&[], list), ".#./#..", ": skipped ");
    }
    assert_eq!(walls(&["--walls", "0"], "[[1,0],[2,1]]"), clean(".#/.."));
    assert_eq!(walls(&["--walls", "#"], "[].#\n#.[]\n"), clean("...#/#..."));
    assert_eq!(
        walls(&["--walls", "#"], "('#\n{{1\n```\n#`.\n"),
        clean("..#/.../.../#..")
    );
    assert_eq!(
        walls(&["--walls", "[]"], "[..]\n[..]\n"),
        clean("#..#/#..#")
    );
    assert_eq!(
        heights(&[], "[[9007199254740993, None], [-4, nan]]"),
        clean("9007199254740993 -/-4 -")
    );
    assert_eq!(
        heights(&[], "[[1.5, inf], [null, 2.]]"),
        clean("1.5 inf/- 2.0")
    );
    assert_warned(heights(&[], "shape: [[1, 2]]\n5 6\n"), "5 6", "as a header");
}

#[test]
fn faults_in_a_list_are_located() {
    for (list, message) in [
        (
            "[[0,1],\n [0]]",
            ":2:2: this row has 1 cell, but the first has 2",
        ),
        ("[[0,1],\n [0,x]]", ":2:5: a list holds numbers"),
        ("[[0,1],[0 1]]", ":1:11: a comma is missing"),
        ("[[1 990, 2 340]]", ":1:8: here is a comma"),
        ("[[0,1],[0,1]", ":1:1: this list is never closed"),
        ("[]", "the list is empty"),
        ("[[0 1 ... 0]]", ":1:7: cells are left out"),
        ("[[[0]]]", ":1:3: a map is a list of rows"),
        ("[[0,null]]", "at (0, 1): this is neither open nor a wall"),
        ("[\"..\",\n\".o\"]", ":2:1: at (1, 1): unknown symbol 'o'"),
        ("[[\"..\",\"#\"]]", "must be one character"),
    ] {
        assert_refused("route", &[], list, message);
    }
    for list in [
        "[[., #], [#, .]]",
        "[“.#”, “#.”]",
        "“.#”\n“#.”",
        "`.#`\n`#.`",
    ] {
        assert_refused("route", &["--walls", "#"], list, "straight quotes");
    }
    assert_refused("flood", &[], "[\"191\",\"929\"]", "--digits");
}

#[test]
fn a_fence_is_no_part_of_any_format() {
    for map in [
        ".#.\n#..\n",
        "0,1,0\n1,0,0\n",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\nT..\n",
        "P1 3 2 010 100\n",
    ] {
        for (above, below) in [
            ("```\n", "```"),
            ("My map:\n\n```text\n", "```\nThanks!\n"),
            ("~~~~\n", "~~~~\n"),
            ("map = \"\"\"\n", "\"\"\".split()"),
        ] {
            assert_warned(
                walls(&[], format!("{above}{map}{below}")),
                ".#./#..",
                "text after the map",
            );
        }
    }
    let tall = format!("```\n{}```\nthe end", "7,8\n".repeat(100));
    assert_warned(level_at("99,1", &tall), "level 8", ":102: skipped 2 lines");
    assert_warned(
        walls(&["--walls", "#"], ".#.\n#..\n```\n"),
        ".#./#..",
        "after the map",
    );
    assert_eq!(
        walls(&["--walls", "#"], "~~~\n~#~\n~~~\n"),
        clean(".../.#./...")
    );
    assert_warned(
        walls(&["--walls", "#"], "~~~\n.#.\n~~~\n"),
        ".#.",
        "before the map",
    );
    assert_eq!(
        walls(&["--walls", "~"], "~~~\n...\n~~~\n"),
        clean("###/.../###")
    );
}

#[test]
fn each_digit_may_be_a_cell() {
    for rows in [
        "191\n029\n",
        "\n 191\r\n 029 \r\n\r\n",
        "[\"191\", \"029\"]",
    ] {
        assert_eq!(heights(&["--digits"], rows), clean("1 9 1/0 2 9"));
        let ice = ask("thaw", &["--digits"], rows, "1 0 1 0\n1 0 1 2\n");
        assert_eq!(ice.stdout, "day 0\nday 2\n");
    }
    assert_warned(
        heights(&["--digits", "--nodata", "9"], "2 3\n191\n029\n"),
        "1 - 1/0 2 -",
        "the size",
    );
    assert_warned(heights(&[], "191\n029\n"), "191/29", "pass --digits");
    for rows in ["2 3\n191\n029\n", &format!("{0}\n{0}\n", "1".repeat(400))] {
        assert_refused("flood", &[], rows, "pass --digits");
    }
    for (rows, message) in [
        ("191\n9.9\n", ":2:2: '.' is not a digit"),
        ("191\n92\n", ":2:3: this row has 2 digits, but line 1 has 3"),
        ("191\n\n929\n", ":2:1: this line is blank"),
        ("P5 1 1 255 a", "--digits is for rows of digits"),
    ] {
        assert_refused("flood", &["--digits"], rows, message);
    }
}

#[test]
fn files_that_are_not_read_are_named_by_every_reader() {
    let utf32 = |text: &str, order: fn(u32) -> [u8; 4]| {
        text.chars()
            .flat_map(|symbol| order(symbol.into()))
            .collect()
    };
    for (file, name) in [
        (b"BZh91AY&SY\x01".to_vec(), "bzip2"),
        (b"\xFD7zXZ\0\0".to_vec(), "xz"),
        (b"Pf\n1 1\n-1.0\n\0\0\x80?".to_vec(), "PFM"),
        (b"\x89HDF\r\n".to_vec(), "HDF5"),
        (utf32("\u{FEFF}C.C", u32::to_le_bytes), "UTF-32"),
        (utf32("\u{FEFF}C.C", u32::to_be_bytes), "UTF-32"),
        (utf32("C.C", u32::to_le_bytes), "UTF-32"),
    ] {
        assert_refused("route", &[], &file, name);
        assert_refused("flood", &[], &file, name);
        for run in [thawbeam(&["solve"], &file), ask("route", &[], "..", &file)] {
            assert!(run.status == 2 && run.stderr.contains(name), "{run:?}");
        }
    }
    assert_eq!(thawbeam(&["solve"], "PF\n3 1\nC\u{FE0F}.C\n").stdout, "0\n");
}

#[test]
fn a_header_of_queries_with_the_column_first_gets_a_warning() {
    let stderr = |header: &str| ask("route", &[], "..", format!("{header}\n0 0 0 1\n")).stderr;
    for header in [
        "# x1 y1 x2 y2",
        "#sx,sy,gx,gy",
        "# columns: (x, y) -> (x, y)",
        "c1 r1 c2 r2",
        "# each end is col,row",
        "startX startY goalX goalY",
    ] {
        assert!(
            stderr(header).contains(":1: the header names another order"),
            "{header}"
        );
    }
    for header in [
        "# y1 x1 y2 x2",
        "# row col",
        "# every query by Alexis",
        "r1 c1 r2 c2",
    ] {
        assert_eq!(stderr(header), "", "{header}");
    }
}

#[test]
fn a_scenario_for_another_map_gets_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("Hall.txt");
    std::fs::write(&map, "..\n").unwrap();
    let stderr = |lines: &[(&str, usize)]| {
        let line = |&(name, count): &(&str, usize)| {
            format!("0\t{name}\t2\t1\t0\t0\t1\t0\t1\n").repeat(count)
        };
        let scenario = format!("version 1\n{}", String::from_iter(lines.iter().map(line)));
        let run = thawbeam(
            &["route", map.to_str().unwrap(), "--queries", "-"],
            scenario,
        );
        assert_eq!(run.status, 0);
        run.stderr
    };
    assert_eq!(stderr(&[("my maps/hall.map", 100)]), "");
    let warning =
        |line| format!("warning: <stdin>:{line}: this is for the map 'yard.map', not for 'Hall'\n");
    assert_eq!(stderr(&[("yard.map", 100)]), warning(2));
    assert_eq!(stderr(&[("hall.map", 100), ("yard.map", 2)]), warning(102));
}

#[test]
fn a_control_character_in_an_argument_stays_text() {
    for bad in ["\x1B]0;title\x07", "a\u{9B}31m\r"] {
        for arguments in [
            &[bad][..],
            &["solve", bad],
            &["solve", "--puzzle", bad],
            &["info", bad],
            &["gen", "laser", "--shape", bad],
            &["route", "-", "--from", bad, "--to", "0,0"],
            &[
                "route",
                "-",
                "--from",
                "0,0",
                "--to",
                "0,0",
                "--picture",
                &format!("/nowhere/{bad}.png"),
            ],
            &[
                "route",
                "-",
                "--from",
                "0,0",
                "--to",
                "0,0",
                "--turn-at",
                bad,
            ],
            &["route", "-", "--queries", bad],
            &["check", "laser", bad],
            &["solve"],
        ] {
            let mut command = crate::support::command(arguments);
            let map = if arguments == ["solve"] {
                format!("C.{bad}.C")
            } else {
                "..".into()
            };
            // Without colour the stream would drop some escapes by itself.
            let run = crate::support::finish(command.env("CLICOLOR_FORCE", "1"), map);
            let printed = run.stdout + &run.stderr;
            assert!(
                !printed.is_empty()
                    && !printed.contains("\x1B]")
                    && !printed.contains(['\x07', '\u{9B}', '\r']),
                "{arguments:?}: {printed:?}"
            );
        }
    }
}

//! The reader's fast paths against its plain one. `tests/cli/reading.rs` has each form and error.

use std::fs::File;

use fastrand::Rng;

use super::{Reader, stream, tidy};
use crate::engine::Engine;
use crate::error::Result;
use crate::puzzle::{Map, Puzzle};
use crate::search::samples;

fn maps(count: usize) -> impl Iterator<Item = Map> {
    let mut rng = Rng::with_seed(3);
    let rooms = samples::rooms(count).filter(|(_, ends)| ends[0] != ends[1]);
    let maps = rooms.zip(Puzzle::ALL.iter().cycle());
    maps.map(move |((blocked, ends), &puzzle)| {
        let (size, chance) = (
            (blocked.rows(), blocked.cols()),
            [0.0, 0.002, 0.3][rng.usize(..3)],
        );
        let sites = (puzzle == Puzzle::Mirrors).then(|| samples::texture(&mut rng, size, chance));
        Map::new(puzzle, blocked, sites, ends).unwrap()
    })
}

fn by_stream(engine: Engine, mut text: &[u8]) -> Result<Map> {
    stream::read(engine, &mut text, None, &mut |_, _| {})
}

/// By the fast path alone, on one thread and on two.
fn by_halves(text: &[u8]) -> Option<Map> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let eager = Engine::all().into_iter().rev().take(2);
    let mut maps = eager.map(|engine| {
        let mut opened = File::open(&file).unwrap();
        tidy::read(engine, file.path(), &mut opened, None, &mut |_, _| {}).unwrap()
    });
    let first = maps.next().unwrap();
    assert_eq!(first, maps.next().unwrap());
    first
}

#[test]
fn every_path_and_engine_reads_the_same_map() {
    for map in maps(200) {
        let text = map.to_string();
        let (header, rows) = text.split_once('\n').unwrap();
        let spaced: String = rows
            .chars()
            .flat_map(|cell| [cell.to_ascii_lowercase(), ' '])
            .collect();
        for engine in Engine::all() {
            for text in [&text, rows, &format!("{header}\n{spaced}")] {
                assert_eq!(by_stream(engine, text.as_bytes()).unwrap(), map);
            }
        }
        let windows = text.replace('\n', "\r\n");
        let sides = [map.blocked().rows(), map.blocked().cols()];
        for text in [&text, text.trim_end(), &windows, windows.trim_end()] {
            match by_halves(text.as_bytes()) {
                Some(read) => assert_eq!(read, map),
                // The length fits both ways round.
                None => assert!(sides[0].abs_diff(sides[1]) == 1, "{text}"),
            }
        }
    }
}

#[test]
fn the_fast_path_takes_no_damaged_file_that_the_plain_one_reads_otherwise() {
    let (mut rng, mut taken) = (Rng::with_seed(4), 0);
    for map in maps(600).filter(|map| map.blocked().rows() < 40) {
        let mut text = map.to_string().into_bytes();
        if rng.bool() {
            text = map.to_string().replace('\n', "\r\n").into_bytes();
        }
        let newlines: Vec<_> = memchr::memchr_iter(b'\n', &text).collect();
        let at = match rng.bool() {
            true => rng.usize(..text.len()),
            false => rng.choice(newlines).unwrap() - rng.usize(..2),
        };
        text[at] = *rng.choice(b"..**XC#L!\n\r c7").unwrap();
        if let Some(fast) = by_halves(&text) {
            let plain = Reader::new().read(&text[..]).unwrap();
            assert_eq!((&fast, fast.warnings()), (&plain, plain.warnings()));
            taken += 1;
        }
    }
    assert!(taken > 20);
}

#[test]
fn the_fast_path_needs_a_header_on_the_first_line() {
    for text in ["\n3 1\nC.C\n", "  \nC.C\n", "C.C\n"] {
        assert_eq!(by_halves(text.as_bytes()), None);
    }
}

#[test]
fn the_halves_must_agree() {
    let with = |upper: &str, lower: &str| {
        let text = format!("2 16\n{upper}\n{}{lower}\n", "..\n".repeat(14));
        by_halves(text.as_bytes()).map(|map| map.warnings().len())
    };
    assert_eq!((with("C.", "C*"), with("L.", "LX")), (Some(0), Some(1)));
    for (upper, lower) in [
        ("C.", "L."),
        ("CC", "X."),
        ("CC", "!."),
        ("CC", "C."),
        ("C.", ".."),
    ] {
        assert_eq!(with(upper, lower), None, "{upper} {lower}");
    }
}

#[test]
fn a_large_file_reports_progress_and_starts_over_at_a_fault() {
    let mut text = format!(
        "6000 6000\n{}",
        format!("{}\n", ".".repeat(6000)).repeat(6000)
    )
    .into_bytes();
    text[10..12].copy_from_slice(b"LL");
    let file = tempfile::NamedTempFile::new().unwrap();
    let reports = |text: &[u8], as_file: bool| {
        let mut reports = Vec::new();
        let watcher = &mut |rows, total| reports.push((rows, total));
        std::fs::write(&file, text).unwrap();
        let map = match as_file {
            true => Reader::new().watch_read_file(file.path(), watcher),
            false => Reader::new().watch_read(text, watcher),
        };
        map.map(|_| reports).map_err(|error| error.to_string())
    };
    assert_eq!(
        reports(&text, false).unwrap(),
        [(2797, Some(6000)), (5594, Some(6000))]
    );
    assert_eq!(reports(&text, true).unwrap(), [(5600, Some(6000))]);
    text[10 + 6001 * 5000 + 300] = b'o';
    assert!(
        reports(&text, true)
            .unwrap_err()
            .starts_with("line 5002, column 301: 'o'")
    );
}

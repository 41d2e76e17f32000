//! The puzzles' answers against the benchmark's textbook searches, and their evidence against the rules.
#![no_main]

#[expect(dead_code, reason = "the fuzzer needs only the textbook searches")]
#[path = "../../benches/puzzles/peers.rs"]
mod peers;

#[path = "../../crates/core/src/puzzle/literal.rs"]
mod literal;

use thawbeam::puzzle::{Map, Puzzle, Tilt};

// The first bytes pick the puzzle, the width and the ends. Each other byte is a run of one symbol.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [puzzle, cols, a, b, c, d, runs @ ..] = data else {
        return;
    };
    let symbols = [b"..**C", b".!!*#", b".XXXL"][usize::from(puzzle % 3)];
    let cols = usize::from(cols % 140) + 1;
    let length = |run: u8| [1, 1, 1, 2, 3, 7, cols - 1, cols][usize::from(run >> 5)];
    let run = |&run: &u8| std::iter::repeat_n(symbols[usize::from(run % 4)], length(run));
    let mut cells: Vec<u8> = runs.iter().flat_map(run).take(4000).collect();
    cells.truncate(cells.len() / cols * cols);
    let ends =
        [[*a, *b], [*c, *d]].map(|end| usize::from(u16::from_le_bytes(end)) % cells.len().max(1));
    if ends[0] == ends[1] {
        return;
    }
    ends.iter().for_each(|&end| cells[end] = symbols[4]);
    let rows: String = (cells.chunks(cols))
        .map(|row| String::from_utf8_lossy(row).into_owned() + "\n")
        .collect();

    let text = format!("{} {cols}\n{rows}", cells.len() / cols);
    let (map, literal) = (text.parse::<Map>().unwrap(), literal::Literal::new(&rows));
    let expected = peers::Board::new(text.as_bytes()).by_textbook();
    assert!(cells.len() > 9 || literal.answer() == expected);
    assert_eq!(map.answer().unwrap(), expected);
    let solution = map.solve().unwrap();
    assert_eq!(solution.as_ref().map(|found| found.answer), expected);
    if let Some(found) = solution {
        let path: Vec<_> = found.path.cells().map(Into::into).collect();
        let mirrors = found
            .mirrors()
            .map(|mirror| (mirror.cell.into(), mirror.tilt == Tilt::Slash));
        assert!(match map.puzzle() {
            Puzzle::Swans => found.answer > 40 || literal.is_shortest_swim(found.answer, &path),
            _ => literal.beam_follows(mirrors, &path),
        });
    }
});

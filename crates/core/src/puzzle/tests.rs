//! Answers and evidence against the puzzles' literal rules.

use fastrand::Rng;

use super::literal::Literal;
use super::{Map, Puzzle, Tilt};
use crate::grid::{Cell, Grid};
use crate::search::samples;

/// Every map of this size.
fn every_map(puzzle: Puzzle, rows: usize, cols: usize) -> impl Iterator<Item = String> {
    let (symbols, cells) = (puzzle.symbols(), rows * cols);
    let fillers: Vec<_> = symbols.iter().filter(|&each| each != symbols.end).collect();
    let ends = (0..cells).flat_map(|second| (0..second).map(move |first| [first, second]));
    let fillings = fillers.len().pow(cells as u32 - 2);
    let choices = ends.flat_map(move |ends| (0..fillings).map(move |filling| (ends, filling)));
    choices.map(move |(ends, mut filling)| {
        let mut text = String::new();
        for at in 0..cells {
            if ends.contains(&at) {
                text.push(symbols.end.into());
            } else {
                text.push(fillers[filling % fillers.len()].into());
                filling /= fillers.len();
            }
            text.extend((at % cols == cols - 1).then_some('\n'));
        }
        text
    })
}

/// Checks the evidence by the literal rules, and gives the answer that it shows.
fn shown_answer(map: &Map, literal: &Literal) -> Option<u64> {
    let solution = map.solve().unwrap()?;
    let cells: Vec<_> = solution.path.cells().map(<(usize, usize)>::from).collect();
    if map.puzzle() == Puzzle::Swans {
        assert_eq!(solution.mirrors().len(), 0);
        assert!(literal.is_shortest_swim(solution.answer, &cells), "{map}");
    } else {
        let mirrors = solution.mirrors();
        let mirrors = mirrors.map(|mirror| (mirror.cell.into(), mirror.tilt == Tilt::Slash));
        assert_eq!(solution.mirrors().len() as u64, solution.answer);
        assert!(literal.beam_follows(mirrors, &cells), "{map}");
    }
    Some(solution.answer)
}

fn check_every_map(puzzle: Puzzle, sizes: &[(usize, usize)]) {
    for text in sizes
        .iter()
        .flat_map(|&(rows, cols)| every_map(puzzle, rows, cols))
    {
        let (map, literal) = (text.parse::<Map>().unwrap(), Literal::new(&text));
        let expected = literal.answer();
        assert_eq!(
            (map.puzzle(), map.answer().unwrap()),
            (puzzle, expected),
            "{text}"
        );
        assert_eq!(shown_answer(&map, &literal), expected, "{text}");
    }
}

#[test]
fn every_tiny_laser_map() {
    check_every_map(
        Puzzle::Laser,
        &[(1, 2), (1, 6), (6, 1), (2, 2), (2, 5), (4, 2), (3, 3)],
    );
}

#[test]
fn every_tiny_mirrors_map() {
    check_every_map(
        Puzzle::Mirrors,
        &[(1, 5), (4, 1), (2, 2), (2, 4), (3, 2), (3, 3)],
    );
}

#[test]
fn every_tiny_lake() {
    check_every_map(
        Puzzle::Swans,
        &[(1, 9), (9, 1), (2, 2), (2, 5), (4, 2), (3, 3), (3, 4)],
    );
}

#[test]
fn evidence_holds_on_random_maps() {
    let mut rng = Rng::with_seed(1);
    let rooms = samples::rooms(400).zip([Puzzle::Laser, Puzzle::Mirrors].into_iter().cycle());
    let lakes = samples::lakes(150).map(|lake| (lake, Puzzle::Swans));
    let mut answered = 0;
    for ((mut blocked, ends), puzzle) in rooms.chain(lakes).filter(|((_, [a, b]), _)| a != b) {
        ends.iter()
            .for_each(|&end| blocked.set(end, false).unwrap());
        let size = (blocked.rows(), blocked.cols());
        let sites = (puzzle == Puzzle::Mirrors).then(|| samples::texture(&mut rng, size, 0.5));
        let map = Map::new(puzzle, blocked, sites, ends).unwrap();
        let text = map.to_string();
        assert_eq!(text.parse::<Map>().unwrap(), map);
        let shown = shown_answer(&map, &Literal::new(text.split_once('\n').unwrap().1));
        assert_eq!(shown, map.answer().unwrap(), "{map}");
        answered += usize::from(shown.is_some());
    }
    assert!(answered > 300);
}

#[test]
fn parts_that_make_no_map_are_errors() {
    let walls = || Grid::from_text("..*", "*").unwrap();
    let error = |puzzle, sites, cols: [usize; 2]| {
        let ends = cols.map(|col| Cell::new(0, col));
        Map::new(puzzle, walls(), sites, ends)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(Puzzle::Laser, None, [1, 1]),
        "both ends are at (0, 1)"
    );
    assert_eq!(error(Puzzle::Laser, None, [0, 2]), "(0, 2) is on a wall");
    assert!(error(Puzzle::Swans, None, [0, 3]).contains("off the map"));
    assert!(error(Puzzle::Laser, Some(walls()), [0, 1]).contains("no mirror sites"));
    assert!(error(Puzzle::Mirrors, Grid::new(1, 1).ok(), [0, 1]).contains("does not match"));
}

#[test]
fn maps_are_equal_only_in_every_part() {
    let texts = ["#.!#", "#!!#", "#*!#", ".#!#", "#..#", "C..C", "L..L"];
    for (first, second) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
        let maps = [first.to_string(), format!("title\n{second}")]
            .map(|text| text.parse::<Map>().unwrap());
        assert_eq!(maps[0] == maps[1], first == second);
    }
}

#[test]
fn puzzles_go_by_name_and_number() {
    for (name, number) in [("laser", "6087"), ("mirrors", "2151"), ("swans", "3197")] {
        assert_eq!(number.parse::<Puzzle>().unwrap().to_string(), name);
        assert_eq!(name.to_uppercase().parse::<Puzzle>().unwrap().name(), name);
    }
    assert!("1000".parse::<Puzzle>().is_err());
}

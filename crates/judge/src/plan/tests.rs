use super::*;
use crate::models::Model;
use thawbeam_core::puzzle::Reader;

#[test]
fn every_map_keeps_the_rules_and_carries_its_answer() {
    for &puzzle in Puzzle::ALL {
        let suite = suite(puzzle, 3).unwrap().into_iter().map(|(_, case)| case);
        for case in suite.chain(chosen(puzzle, 4, 500).unwrap()) {
            let text = case.board.text();
            let map = Reader::new()
                .puzzle(Some(puzzle))
                .strict(true)
                .read(text.as_bytes());
            assert_eq!(
                map.unwrap().answer().unwrap(),
                Some(case.expected),
                "{text}"
            );
        }
    }
}

#[test]
fn the_seed_decides_the_small_maps() {
    let boards = |seed| -> Vec<_> {
        let cases = chosen(Puzzle::Laser, seed, 100).unwrap();
        cases.into_iter().map(|case| case.board).collect()
    };
    assert_eq!((boards(1).len(), boards(1)), (100, boards(1)));
    assert_ne!(boards(1), boards(2));
}

#[test]
fn chosen_maps_expose_subtle_mistakes_more_often_than_random_ones() {
    for puzzle in [Puzzle::Laser, Puzzle::Mirrors] {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = Case::all_of((0..2000).map(|_| random_board(puzzle, &mut rng))).unwrap();
        let chosen = chosen(puzzle, 1, 400).unwrap();
        let errors = |model: &Model, cases: &[Case]| {
            let errs = |case: &&Case| model.answer(&case.board) != Some(case.expected as i64);
            cases.iter().filter(errs).count()
        };
        let models = Model::all(puzzle).into_iter().step_by(307);
        let subtle: Vec<_> = models
            .filter(|model| errors(model, &random[400..800]) < 12)
            .collect();
        let total = |cases| {
            subtle
                .iter()
                .map(|model| errors(model, cases))
                .sum::<usize>()
        };
        let (chosen, random) = (total(&chosen), total(&random[..400]));
        assert!(chosen > 2 * random, "{puzzle}: {chosen} against {random}");
    }
}

//! Wrong ways to melt a lake, and to tell when the swans meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::Board;
use crate::mistakes::Mistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lake {
    MeltsFirst,
    Adds(i64),
    /// Joins cells at the wrong time, perhaps after a first look at the lake that is right.
    Joins {
        when: Joining,
        looks_first: bool,
    },
    /// If a swan `swims` on from the ice at which it stopped yesterday, melted or not, it is this one.
    SwansDoNotMelt {
        swims: Option<usize>,
    },
    Diagonal {
        melts: bool,
        swims: bool,
    },
    /// Melts in one pass over the map, so that ice melted today melts more ice today.
    MeltsInPlace {
        from_water: bool,
    },
}

/// The day on which two neighbouring cells are joined. Rightly it is when the later has melted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joining {
    WhenEitherMelts,
    ADayEarly,
    ADayLate,
    /// Cells that melt on the same day find each other only on the next.
    LateIfTogether,
}

const NEVER: i64 = i64::MAX;

impl Lake {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Joining::*;
        let joinings = [
            (WhenEitherMelts, false),
            (WhenEitherMelts, true),
            (ADayEarly, false),
            (ADayEarly, true),
            (ADayLate, true),
            (LateIfTogether, false),
            (LateIfTogether, true),
        ];
        let diagonals = [(true, false), (false, true), (true, true)];
        [Self::MeltsFirst, Self::Adds(1), Self::Adds(-1)]
            .into_iter()
            .chain([None, Some(0), Some(1)].map(|swims| Self::SwansDoNotMelt { swims }))
            .chain(joinings.map(|(when, looks_first)| Self::Joins { when, looks_first }))
            .chain(diagonals.map(|(melts, swims)| Self::Diagonal { melts, swims }))
            .chain([false, true].map(|from_water| Self::MeltsInPlace { from_water }))
    }

    pub(super) fn mistake(self) -> Mistake {
        match self {
            Self::MeltsFirst => Mistake::MeltsFirst,
            Self::Adds(_) => Mistake::OffByOne,
            Self::Joins { .. } => Mistake::MergeTiming,
            Self::SwansDoNotMelt { .. } => Mistake::SwanIsNotWater,
            Self::Diagonal { .. } => Mistake::DiagonalNeighbours,
            Self::MeltsInPlace { .. } => Mistake::MeltsInPlace,
        }
    }

    pub(super) fn answer(self, board: &Board) -> Option<i64> {
        let days = self.melt_days(board);
        if let Self::SwansDoNotMelt { swims: Some(swan) } = self {
            let step = |day, _, there: usize| Some(day + i64::from(days[there] > day));
            return first_meeting(board, swan, false, step);
        }
        let is_diagonal = matches!(self, Self::Diagonal { swims: true, .. });
        let meeting = |joined: &dyn Fn(i64, i64) -> i64| {
            first_meeting(board, 0, is_diagonal, |day, here, there| {
                (days[there] != NEVER).then(|| day.max(joined(days[here], days[there])))
            })
        };
        let day = meeting(&i64::max)?;
        match self {
            Self::MeltsFirst => days.iter().any(|&day| day > 0).then_some(day.max(1)),
            Self::Adds(error) => Some(day + error),
            Self::Joins {
                looks_first: true, ..
            } if day == 0 => Some(0),
            Self::Joins { when, looks_first } => {
                let day = meeting(&|here, there| match when {
                    Joining::WhenEitherMelts => here.min(there),
                    Joining::ADayEarly => here.max(there) - 1,
                    Joining::ADayLate => here.max(there) + 1,
                    Joining::LateIfTogether => here.max(there) + i64::from(here == there),
                })?;
                Some(day.max(looks_first.into()))
            }
            _ => Some(day),
        }
    }

    /// The day on which each cell is water, found as a program would: day by day.
    fn melt_days(self, board: &Board) -> Vec<i64> {
        let symbols = board.puzzle.symbols();
        let first_day = |&cell: &u8| if cell == symbols.blocked { NEVER } else { 0 };
        let mut days: Vec<_> = board.cells.iter().map(first_day).collect();
        let is_diagonal = matches!(self, Self::Diagonal { melts: true, .. });
        for today in 1.. {
            let mut has_melted = false;
            for index in 0..days.len() {
                let melts_others = |index: usize, days: &[i64]| match self {
                    Self::SwansDoNotMelt { .. } if board.cells[index] == symbols.end => false,
                    Self::MeltsInPlace { .. } => days[index] <= today,
                    _ => days[index] < today,
                };
                for next in neighbours(board, index, is_diagonal) {
                    let (water, ice) = match self {
                        Self::MeltsInPlace { from_water: false } => (next, index),
                        _ => (index, next),
                    };
                    if days[ice] == NEVER && melts_others(water, &days) {
                        (days[ice], has_melted) = (today, true);
                    }
                }
            }
            if !has_melted {
                break;
            }
        }
        days
    }
}

fn neighbours(board: &Board, index: usize, is_diagonal: bool) -> impl Iterator<Item = usize> {
    const STEPS: [(isize, isize); 8] = [
        (-1, 0),
        (1, 0),
        (0, -1),
        (0, 1),
        (-1, -1),
        (-1, 1),
        (1, -1),
        (1, 1),
    ];
    let cell = board.cell_at(index);
    let steps = &STEPS[..if is_diagonal { 8 } else { 4 }];
    steps.iter().filter_map(move |&(down, right)| {
        let row = cell
            .row
            .checked_add_signed(down)
            .filter(|&row| row < board.rows)?;
        let col = cell
            .col
            .checked_add_signed(right)
            .filter(|&col| col < board.cols)?;
        Some(row * board.cols + col)
    })
}

/// The first day on which the swan numbered `swan` reaches the other. Being `here` on a day, it
/// can be `there` on `step(day, here, there)`.
fn first_meeting(
    board: &Board,
    swan: usize,
    is_diagonal: bool,
    step: impl Fn(i64, usize, usize) -> Option<i64>,
) -> Option<i64> {
    let ends = board.ends()?.map(|end| end.row * board.cols + end.col);
    let mut is_reached = vec![false; board.cells.len()];
    let mut pending = BinaryHeap::from([(Reverse(0), ends[swan])]);
    while let Some((Reverse(day), index)) = pending.pop() {
        if index == ends[1 - swan] {
            return Some(day);
        }
        if !std::mem::replace(&mut is_reached[index], true) {
            let onward = neighbours(board, index, is_diagonal).filter(|&next| !is_reached[next]);
            pending
                .extend(onward.filter_map(|next| Some((Reverse(step(day, index, next)?), next))));
        }
    }
    None
}

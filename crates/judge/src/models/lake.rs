//! Wrong ways to melt a lake, and to tell when the swans meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Action, Step};
use crate::{Mistake, TextMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lake {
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
pub enum Joining {
    WhenEitherMelts,
    ADayEarly,
    ADayLate,
    /// Cells that melt on the same day find each other only on the next.
    LateIfTogether,
}

const NEVER: i64 = i64::MAX;

impl Lake {
    pub fn all() -> impl Iterator<Item = Self> {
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

    pub fn mistake(self) -> Mistake {
        match self {
            Self::MeltsFirst => Mistake::MeltsFirst,
            Self::Adds(_) => Mistake::OffByOne,
            Self::Joins { .. } => Mistake::MergeTiming,
            Self::SwansDoNotMelt { .. } => Mistake::SwanIsNotWater,
            Self::Diagonal { .. } => Mistake::DiagonalNeighbours,
            Self::MeltsInPlace { .. } => Mistake::MeltsInPlace,
        }
    }

    /// Each day's thaw and then its swim, until the swans meet.
    pub fn trace(self, map: &TextMap) -> Vec<Step> {
        let mut swum = Vec::new();
        let last = self.answer(map, &mut swum).unwrap_or(NEVER - 1);
        let days = self.melt_days(map).into_iter().enumerate();
        let melts = days.filter(|&(_, day)| (1..=last).contains(&day));
        let step = |action| {
            move |(index, day): (usize, i64)| Step {
                cell: map.cell_at(index),
                heading: None,
                value: day.max(0) as u32,
                action,
            }
        };
        // One that melts first does not swim on day 0.
        let first = i64::from(self == Self::MeltsFirst);
        let swims = swum.into_iter().map(|(index, day)| (index, day.max(first)));
        let steps = melts
            .map(step(Action::Melts))
            .chain(swims.map(step(Action::Enters)));
        let mut steps = Vec::from_iter(steps);
        steps.sort_by_key(|step| (step.value, step.action));
        steps
    }

    /// `swum` is left with each cell that a swan reaches, and the day.
    pub fn answer(self, map: &TextMap, swum: &mut Vec<(usize, i64)>) -> Option<i64> {
        let days = self.melt_days(map);
        if let Self::SwansDoNotMelt { swims: Some(swan) } = self {
            let step = |day, _, there: usize| Some(day + i64::from(days[there] > day));
            return first_meeting(map, swan, false, swum, step);
        }
        let is_diagonal = matches!(self, Self::Diagonal { swims: true, .. });
        let mut meeting = |joined: &dyn Fn(i64, i64) -> i64| {
            first_meeting(map, 0, is_diagonal, swum, |day, here, there| {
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
    fn melt_days(self, map: &TextMap) -> Vec<i64> {
        let symbols = map.puzzle.symbols();
        let first_day = |&cell: &u8| if cell == symbols.blocked { NEVER } else { 0 };
        let mut days: Vec<_> = map.cells.iter().map(first_day).collect();
        let is_diagonal = matches!(self, Self::Diagonal { melts: true, .. });
        for today in 1.. {
            let mut has_melted = false;
            for index in 0..days.len() {
                let melts_others = |index: usize, days: &[i64]| match self {
                    Self::SwansDoNotMelt { .. } if map.cells[index] == symbols.end => false,
                    Self::MeltsInPlace { .. } => days[index] <= today,
                    _ => days[index] < today,
                };
                for next in neighbours(map, index, is_diagonal) {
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

fn neighbours(map: &TextMap, index: usize, is_diagonal: bool) -> impl Iterator<Item = usize> {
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
    let cell = map.cell_at(index);
    let steps = &STEPS[..if is_diagonal { 8 } else { 4 }];
    steps.iter().filter_map(move |&(down, right)| {
        let row = cell
            .row
            .checked_add_signed(down)
            .filter(|&row| row < map.rows)?;
        let col = cell
            .col
            .checked_add_signed(right)
            .filter(|&col| col < map.cols)?;
        Some(row * map.cols + col)
    })
}

/// The first day on which the swan numbered `swan` reaches the other. Being `here` on a day, it
/// can be `there` on `step(day, here, there)`.
fn first_meeting(
    map: &TextMap,
    swan: usize,
    is_diagonal: bool,
    swum: &mut Vec<(usize, i64)>,
    step: impl Fn(i64, usize, usize) -> Option<i64>,
) -> Option<i64> {
    let ends = map.ends()?.map(|end| end.row * map.cols + end.col);
    let mut is_reached = vec![false; map.cells.len()];
    let mut pending = BinaryHeap::from([(Reverse(0), ends[swan])]);
    swum.clear();
    while let Some((Reverse(day), index)) = pending.pop() {
        if !std::mem::replace(&mut is_reached[index], true) {
            swum.push((index, day));
            if index == ends[1 - swan] {
                return Some(day);
            }
            let onward = neighbours(map, index, is_diagonal).filter(|&next| !is_reached[next]);
            pending
                .extend(onward.filter_map(|next| Some((Reverse(step(day, index, next)?), next))));
        }
    }
    None
}

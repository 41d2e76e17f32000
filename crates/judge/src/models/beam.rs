//! The choices that people make when they write a search for the fewest mirrors.

use itertools::{Itertools, iproduct};

use crate::mistakes::Mistake;
use thawbeam_core::grid::Heading;
use thawbeam_core::puzzle::Puzzle;

/// One way to write the search.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The program's table of directions.
    pub(super) order: [Heading; 4],
    /// Whether it starts from the end that it reads last.
    pub(super) backwards: bool,
    pub(super) stride: Stride,
    pub(super) sequence: Sequence,
    pub(super) frontier: Frontier,
    pub(super) key: Key,
    pub(super) rule: Rule,
    pub(super) stop: Stop,
    pub(super) slip: Option<Slip>,
}

/// What is done with a state that leaves the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    TurnThenMove,
    MoveThenTurn,
    /// Shoot a ray each way, and stop it at the first cell that was seen before.
    Ray {
        marks_every_cell: bool,
    },
}

/// The order in which the next headings are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    AsListed,
    StraightFirst,
    StraightLast,
    /// Round the table, from the present heading.
    Rotating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontier {
    Queue,
    /// Free moves to the front, and turns to the back.
    Deque,
    /// A heap of (cost, row, column, heading).
    MinHeap,
    /// A max-heap of (-cost, row, column, heading).
    NegatedHeap,
}

/// What the visited or cost table is indexed by, besides the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Nothing,
    Heading,
    Axis(Pairing),
}

/// How an axis is derived from a heading's place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Parity,
    Half,
}

impl Pairing {
    pub fn axis(self, heading: usize) -> usize {
        match self {
            Self::Parity => heading % 2,
            Self::Half => heading / 2,
        }
    }
}

/// When a state is let into the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    FirstPush,
    FirstPop,
    Cheaper,
    NoDearer,
}

/// When the answer is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    GoalPushed,
    GoalPopped,
    QueueEmpty,
}

/// A fault that is not one of the choices above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    CostFromTable,
    /// A turn is stored without its mirror.
    StoresTooLittle,
    /// A straight move is stored as if it were a turn.
    StoresTooMuch,
    /// Starts in every heading but the first of the table.
    SkipsAStart,
    /// Starts only in the first heading of the table that is open.
    OneStart,
    /// Never moves in the first heading of the table, as if it were mistyped.
    NeverGoes,
    /// Starts as if it had come in the first heading of the table.
    StartsFacing,
    AddsOne,
    AlwaysTurns,
    TurnsAnywhere,
    /// Charges for a change of this axis.
    ChargesBy(Pairing),
}

impl Beam {
    pub const RIGHT: Self = Self {
        order: Heading::ALL,
        backwards: false,
        stride: Stride::TurnThenMove,
        sequence: Sequence::AsListed,
        frontier: Frontier::Queue,
        key: Key::Heading,
        rule: Rule::Cheaper,
        stop: Stop::QueueEmpty,
        slip: None,
    };

    pub fn all(puzzle: Puzzle) -> Vec<Self> {
        let orders = Heading::ALL.into_iter().permutations(4);
        let orders: Vec<_> = orders.filter_map(|order| order.try_into().ok()).collect();
        let variants = iproduct!(Self::designs(), orders, [false, true]);
        variants
            .map(|(design, order, backwards)| Self {
                order,
                backwards,
                ..design
            })
            .filter(|beam| !beam.mistakes(puzzle).is_empty())
            .collect()
    }

    /// The combinations of choices, with one table of directions.
    fn designs() -> Vec<Self> {
        use {Frontier::*, Pairing::*, Rule::*, Sequence::*, Slip::*, Stop::*, Stride::*};
        let mut designs = Vec::new();
        for (stride, sequence, frontier, key) in iproduct!(
            [TurnThenMove, MoveThenTurn],
            [AsListed, StraightFirst, StraightLast, Rotating],
            [Queue, Deque, MinHeap, NegatedHeap],
            [
                Key::Nothing,
                Key::Heading,
                Key::Axis(Parity),
                Key::Axis(Half)
            ],
        ) {
            let base = Self {
                stride,
                sequence,
                frontier,
                key,
                ..Self::RIGHT
            };
            let rules = [FirstPush, FirstPop, Cheaper, NoDearer];
            for (rule, stop) in iproduct!(rules, [GoalPushed, GoalPopped, QueueEmpty]) {
                designs.push(Self { rule, stop, ..base });
            }
            let slips = match key {
                Key::Nothing => &[(NoDearer, CostFromTable), (Cheaper, CostFromTable)][..],
                Key::Heading => &[(Cheaper, StoresTooLittle), (Cheaper, StoresTooMuch)],
                Key::Axis(_) => &[],
            };
            for (&(rule, slip), stop) in iproduct!(slips, [GoalPopped, QueueEmpty]) {
                designs.push(Self {
                    rule,
                    stop,
                    slip: Some(slip),
                    ..base
                });
            }
        }
        for marks_every_cell in [false, true] {
            let stride = Ray { marks_every_cell };
            designs.push(Self {
                stride,
                ..Self::RIGHT
            });
        }
        let starts = [SkipsAStart, OneStart, StartsFacing, AddsOne];
        let turns = [
            AlwaysTurns,
            TurnsAnywhere,
            ChargesBy(Parity),
            ChargesBy(Half),
            NeverGoes,
        ];
        for slip in starts.into_iter().chain(turns).map(Some) {
            designs.push(Self {
                slip,
                ..Self::RIGHT
            });
        }
        // Where the beam moves first, it cannot make up for a missing start by turning on the spot.
        for slip in [SkipsAStart, OneStart].map(Some) {
            designs.push(Self {
                slip,
                stride: MoveThenTurn,
                ..Self::RIGHT
            });
        }
        designs
    }

    /// A right search from the same end, with the same table of directions.
    pub fn mended(&self) -> Self {
        Self {
            order: self.order,
            backwards: self.backwards,
            ..Self::RIGHT
        }
    }

    /// Whether the table of directions really has opposite headings where `pairing` expects them.
    fn pairs_opposites(&self, pairing: Pairing) -> bool {
        let partner = if pairing == Pairing::Parity { 2 } else { 1 };
        is_vertical(self.order[0]) == is_vertical(self.order[partner])
    }

    pub fn mistakes(&self, puzzle: Puzzle) -> Vec<Mistake> {
        if let Stride::Ray { .. } = self.stride {
            return vec![Mistake::StopsAtVisited];
        }
        let (turns_anywhere, is_by_cost) = (
            puzzle.symbols().site.is_none(),
            self.frontier != Frontier::Queue,
        );
        // A beam that turns after its move puts both new headings on one cell, so it needs them all.
        let turns_first = self.stride == Stride::TurnThenMove;
        let key = match self.key {
            Key::Heading => None,
            Key::Axis(pairing) if !self.pairs_opposites(pairing) => Some(Mistake::AxisFromIndex),
            Key::Axis(_) if turns_first => None,
            // A dearer laser beam loses nothing: the cheaper one can turn on the same cell.
            Key::Nothing if turns_first && turns_anywhere && self.rule == Rule::NoDearer => None,
            Key::Nothing | Key::Axis(_) => Some(Mistake::NoDirection),
        };
        let marks_early =
            self.rule == Rule::FirstPush || (self.rule == Rule::FirstPop && !is_by_cost);
        let stops_early = match self.stop {
            Stop::GoalPushed => !is_by_cost || turns_first,
            Stop::GoalPopped => !is_by_cost,
            Stop::QueueEmpty => false,
        };
        let slip = self.slip.and_then(|slip| match slip {
            Slip::CostFromTable => Some(Mistake::OverwrittenCost),
            Slip::StoresTooLittle | Slip::StoresTooMuch => Some(Mistake::WrongCostStored),
            Slip::SkipsAStart | Slip::OneStart | Slip::NeverGoes => Some(Mistake::MissingStart),
            Slip::StartsFacing | Slip::AddsOne if turns_anywhere => Some(Mistake::FirstMoveTurn),
            Slip::StartsFacing => Some(Mistake::MissingStart),
            Slip::AddsOne => Some(Mistake::OffByOne),
            Slip::AlwaysTurns => (!turns_anywhere).then_some(Mistake::AlwaysTurns),
            Slip::TurnsAnywhere => (!turns_anywhere).then_some(Mistake::TurnsAnywhere),
            Slip::ChargesBy(pairing) => {
                (!self.pairs_opposites(pairing)).then_some(Mistake::AxisFromIndex)
            }
        });
        let marks = marks_early.then_some(Mistake::MarkedOnPush);
        let stops = stops_early.then_some(Mistake::FirstArrival);
        [slip, key, marks, stops].into_iter().flatten().collect()
    }
}

pub fn is_vertical(heading: Heading) -> bool {
    matches!(heading, Heading::Up | Heading::Down)
}

//! The least cost to each cell, for routes that may turn anywhere: Dijkstra, or A* if there is a goal.
//!
//! Cells wait in buckets as wide as the cheapest step, since none of a bucket's cells can then
//! lower another. Under A* they can, so the buckets are narrower, and a cell whose label falls
//! after its visit is visited again. Where no width fits, each cost is its own key.

mod straighten;
mod tiles;

use std::f64::consts::SQRT_2;

use super::buckets::Buckets;
use super::moves::{Moves, each_way};
use super::problem::{Problem, STEP_UNITS, Stop, Watch};
use super::rules::Order;
use crate::engine::{Engine, prefetch};
use crate::error::Result;
use crate::grid::{Buffer, Cell, Direction, Layout, Path};

/// Sums of costs that differ by less than this share are equal but for rounding.
const TOLERANCE: f64 = 1.0 / (1_u64 << 40) as f64;
/// With a wider range of costs, buckets of the cheapest step's width would hold one cell each.
const WIDEST_RANGE: f64 = 1e6;
const BUCKETS_PER_STEP_TO_A_GOAL: f64 = 16.0;

/// A cell's cost so far, above a bit that says whether it waits to be visited. The cost's bits
/// count down from infinity's, so that fresh memory is "not reached" and greater is better.
#[derive(Clone, Copy)]
struct Label(u64);

impl Label {
    const WAITING: u64 = 1;

    #[inline(always)]
    fn of(cost: f64) -> Self {
        Self(f64::INFINITY.to_bits().wrapping_sub(cost.to_bits()) << 1)
    }

    #[inline(always)]
    fn cost(self) -> f64 {
        f64::from_bits(f64::INFINITY.to_bits() - (self.0 >> 1))
    }
}

/// What a search writes as it goes.
struct Marks<'a> {
    moves: &'a mut Moves,
    /// A [`Label`] for each cell in reading order.
    labels: &'a mut [u64],
    queue: &'a mut Buckets,
}

/// The memory of a search, which the next one on the same map can reuse.
pub(super) struct Scratch {
    moves: Moves,
    labels: Buffer<u64>,
    queue: Box<Buckets>,
    straightening: straighten::Scratch,
}

impl Scratch {
    pub fn new(layout: Layout) -> Result<Self> {
        Ok(Self {
            moves: Moves::new(layout)?,
            labels: Buffer::zeroed(layout.cells())?,
            queue: Buckets::new(),
            straightening: straighten::Scratch::new(layout)?,
        })
    }
}

/// How steps are summed.
#[derive(Clone, Copy)]
struct Scale {
    /// The length of a straight and of a diagonal step.
    lengths: [f64; 2],
    tolerance: f64,
}

impl Scale {
    /// Without costs the sums are whole numbers, and exact.
    fn of(problem: &Problem) -> Self {
        let (lengths, tolerance) = match problem.costs {
            None => (STEP_UNITS.map(f64::from), 0.0),
            Some(_) => ([1.0, SQRT_2], TOLERANCE),
        };
        Self { lengths, tolerance }
    }

    #[inline(always)]
    fn length(self, way: Direction) -> f64 {
        self.lengths[usize::from(way.is_diagonal())]
    }
}

/// A cheapest route: unless turns are ignored, one with the fewest turns.
pub(super) fn search(
    problem: &Problem,
    scratch: &mut Scratch,
    watch: &mut Watch,
) -> Result<Option<Path>, Stop> {
    (scratch.moves).clear(|cells| scratch.labels[cells].fill(0));
    scratch.queue.clear();
    let marks = Marks {
        moves: &mut scratch.moves,
        labels: &mut scratch.labels,
        queue: &mut scratch.queue,
    };
    let best = match (problem.costs, problem.rules.diagonals) {
        (None, false) => spread::<true, false, 4>(problem, marks, watch),
        (None, true) => spread::<true, false, 8>(problem, marks, watch),
        (Some(_), false) => spread::<true, true, 4>(problem, marks, watch),
        (Some(_), true) => spread::<true, true, 8>(problem, marks, watch),
    }?;
    match best.is_finite() {
        true => straighten::path(problem, scratch, best),
        false => Ok(None),
    }
}

/// Every cell's least cost in reading order, or infinity.
pub(super) fn values(problem: &Problem) -> Result<Vec<f64>, Stop> {
    // Without costs a bucket is a whole ring of neighbours, which suits the cache as it is.
    if let Some(costs) = problem.costs {
        return Ok(tiles::values(Engine::current()?, problem, &costs.values)?);
    }
    let layout = problem.obstacles.layout();
    let mut labels = Buffer::zeroed_vec(layout.cells())?;
    let marks = Marks {
        moves: &mut Moves::new(layout)?,
        labels: &mut labels,
        queue: &mut Buckets::new(),
    };
    match problem.rules.diagonals {
        false => spread::<false, false, 4>(problem, marks, &mut || Ok(())),
        true => spread::<false, false, 8>(problem, marks, &mut || Ok(())),
    }?;
    let unit = Scale::of(problem).lengths[0];
    // This reuses the labels' memory.
    Ok(labels
        .into_iter()
        .map(|label| Label(label).cost() / unit)
        .collect())
}

/// Labels the cells, as far as the best goal if there are any, and gives that one's cost.
fn spread<const HAS_GOAL: bool, const HAS_COSTS: bool, const WAYS: usize>(
    problem: &Problem,
    Marks {
        moves,
        labels,
        queue,
    }: Marks,
    watch: &mut Watch,
) -> Result<f64, Stop> {
    let costs = problem.costs.map_or(&[][..], |costs| &costs.values);
    let cost_of = |cell: usize| if HAS_COSTS { costs[cell] } else { 1.0 };
    let cols = problem.obstacles.layout().cols;
    let (scale, goals, last) = (
        Scale::of(problem),
        problem.goals,
        labels.len().saturating_sub(1),
    );
    let (least, greatest) = problem
        .costs
        .map_or((1.0, 1.0), |all| (all.least, all.greatest));
    let per_step = if HAS_GOAL {
        BUCKETS_PER_STEP_TO_A_GOAL
    } else {
        1.0
    };
    let per_cost = per_step / (least * scale.lengths[0]);
    let has_width = per_cost.is_finite() && greatest <= least * WIDEST_RANGE;
    let key = |cost: f64| match has_width {
        true => (cost * per_cost) as i64 as u64,
        false => cost.to_bits(),
    };
    let [straight, slanted] = scale.lengths.map(|length| length * least);
    let estimate = |cost: f64, cell| match goals.steps_from(cell, WAYS == 8) {
        [steps, diagonals] if HAS_GOAL => {
            cost + (f64::from(steps) * straight + f64::from(diagonals) * slanted)
        }
        _ => cost,
    };
    // Under A*, a label that fell by a rounding error would send all cells after it round again.
    let least_gain = if HAS_COSTS { 512 } else { 0 };
    // Only the fewest turns need the routes that tie with the best.
    let needs_ties = problem.rules.order != Order::Length;
    let (mut best, mut bound) = (f64::INFINITY, f64::INFINITY);

    for &start in problem.starts.cells {
        let cell = problem.index(start);
        moves.at(cell, problem, watch)?;
        labels[cell as usize] = Label::of(0.0).0 | Label::WAITING;
        queue.push(key(estimate(0.0, start)), cell)?;
    }
    // The frontier is too long for the cache, so waiting for memory would be most of the time.
    while let Some(cell) = queue.pop(|cell| {
        let cell = cell as usize;
        for row in [cell.wrapping_sub(cols), cell, cell + cols] {
            prefetch(labels, row);
            if HAS_COSTS {
                prefetch(costs, row);
            }
        }
        moves.prefetch(cell);
    })? {
        let label = &mut labels[cell as usize];
        if *label & Label::WAITING == 0 {
            continue;
        }
        *label &= !Label::WAITING;
        let cost = Label(*label).cost();
        let place = if HAS_GOAL {
            problem.cell(cell)
        } else {
            Cell::default()
        };
        let ways = moves.at(cell, problem, watch)?;
        if HAS_GOAL {
            if best.is_finite() && queue.now() > key(bound) {
                break;
            }
            if best.is_finite() && estimate(cost, place) > bound {
                continue;
            }
            if cost < best && goals.contains(place) {
                best = cost;
                bound = if needs_ties {
                    best * (1.0 + scale.tolerance)
                } else {
                    best.next_down()
                };
            }
        }
        // All neighbours are tried without a branch, even those that cannot be reached.
        let (here, mut offers, mut gains) = (cost_of(cell as usize), [0.0; WAYS], 0);
        for (offer, way) in offers.iter_mut().zip(Direction::ALL) {
            let next = last.min(moves.next(cell, way) as usize);
            *offer = cost + (here + cost_of(next)) * (0.5 * scale.length(way));
            gains |= u8::from(Label::of(*offer).0 > labels[next] + least_gain) << way as u8;
        }
        for way in each_way(ways & gains) {
            let (next, offer) = (moves.next(cell, way), offers[way as usize % WAYS]);
            labels[next as usize] = Label::of(offer).0 | Label::WAITING;
            queue.push(key(estimate(offer, way.walk(place, 1))), next)?;
        }
    }
    Ok(best)
}

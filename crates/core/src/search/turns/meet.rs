//! Two sweeps, one from each end, and the exact answer when they meet.
//!
//! If the best route has D turns, its i-th turning cell is a seed of level i from one end, and a seed
//! of level D + 1 - i, on the other axis, from the other end. So with a and b levels lit, the next
//! seeds of one sweep are lit by the other exactly when D < a + b.

use std::sync::atomic::{AtomicBool, Ordering, fence};

use super::level::Seed;
use super::planes::{HORIZONTAL, Planes, VERTICAL};
use super::sweep::{Lit, Sweep};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Cell, try_push};

/// Tiles changed before a second thread is worth starting. A map with fewer tiles gets none.
const WORK_BEFORE_THREAD: usize = 4_000;
/// Tiles changed between two checks for a meeting, once they run apart.
const WORK_BETWEEN_CHECKS: usize = 16_000;

pub(super) fn from_both_ends(
    engine: Engine,
    planes: Planes<'_>,
    [start, goal]: [Cell; 2],
) -> Result<Option<u64>> {
    let lit = [Lit::new(planes.layout)?, Lit::new(planes.layout)?];
    let mut sweeps = [
        Sweep::new(engine, planes, &lit[0], start, Some(goal))?,
        Sweep::new(engine, planes, &lit[1], goal, Some(start))?,
    ];
    let stop = AtomicBool::new(false);
    // On one thread, the one that has done less goes next. Its slices grow with its work.
    let sweeps = loop {
        let work = sweeps.each_ref().map(Sweep::work);
        let side = usize::from(work[1] < work[0]);
        // Running apart needs a level from each.
        let total = (work[0] + work[1]).min(planes.layout.len());
        let is_worth_a_thread = work[side] > 0 && total > engine.threshold(WORK_BEFORE_THREAD);
        if is_worth_a_thread && engine.threads() > 1 {
            let [first, second] = sweeps;
            let (first, second) = engine.join(
                || run_apart(engine, first, &lit[1], &stop),
                || run_apart(engine, second, &lit[0], &stop),
            );
            break [first?, second?];
        }
        let (sweep, slice) = (
            &mut sweeps[side],
            (work[side] / 16).clamp(1, WORK_BETWEEN_CHECKS),
        );
        sweep.advance_until(work[side] + slice, &stop)?;
        if sweep.is_over() || touches(sweep, &lit[1 - side]) {
            break sweeps;
        }
        sweep.forget_past_seeds();
    };
    match sweeps.iter().find(|sweep| sweep.is_over()) {
        Some(sweep) => Ok(sweep.turns_to_goal()),
        // With no shared turn, what one sweep saw was in the level that the other broke off.
        None => {
            Ok(best_shared_turn(&sweeps, &lit)?.or(Some(sweeps[0].levels() + sweeps[1].levels())))
        }
    }
}

fn touches(sweep: &Sweep<'_>, other: &Lit) -> bool {
    [HORIZONTAL, VERTICAL].into_iter().any(|axis| {
        let is_lit = |seed: &Seed| seed.cells & other.get(axis, seed.index as usize) != 0;
        sweep.next_seeds(axis).iter().any(is_lit)
    })
}

/// Sweeps, never waiting for the other thread, until either has seen them meet.
///
/// They overshoot, so each remembers its seeds since its last check that found nothing. The fences
/// put those two checks in an order, and the later saw all that was lit before the earlier. So the
/// sweeps had not met by then, and a turning cell of the best route is remembered by both.
fn run_apart<'a>(
    engine: Engine,
    mut sweep: Sweep<'a>,
    other: &Lit,
    stop: &AtomicBool,
) -> Result<Sweep<'a>> {
    let mut run = || {
        let between_checks = engine.threshold(WORK_BETWEEN_CHECKS);
        while sweep.advance_until(sweep.work() + between_checks, stop)? && !sweep.is_over() {
            fence(Ordering::SeqCst);
            if touches(&sweep, other) {
                break;
            }
            sweep.forget_past_seeds();
        }
        Ok(())
    };
    let outcome: Result<()> = run();
    stop.store(true, Ordering::Relaxed);
    outcome.map(|()| sweep)
}

/// The fewest turns through any cell that both sweeps remember as a seed.
fn best_shared_turn(sweeps: &[Sweep<'_>; 2], lit: &[Lit; 2]) -> Result<Option<u64>> {
    // A cell that the other sweep turns on is lit by it on the axis that this one turns onto.
    let candidates = |side: usize, axis: usize| {
        let is_lit =
            move |seed: Seed| seed.cells & lit[1 - side].get(axis, seed.index as usize) != 0;
        sweeps[side]
            .known_seeds(axis)
            .filter(move |&(_, seed)| is_lit(seed))
    };
    let mut best = None;
    for axis in [HORIZONTAL, VERTICAL] {
        let mut theirs = Vec::new();
        candidates(1, 1 - axis).try_for_each(|seed| try_push(&mut theirs, seed))?;
        theirs.sort_unstable_by_key(|(_, seed)| seed.index);
        for (level, ours) in candidates(0, axis) {
            let from = theirs.partition_point(|(_, seed)| seed.index < ours.index);
            let same_tile = theirs[from..]
                .iter()
                .take_while(|(_, seed)| seed.index == ours.index);
            let shared = same_tile.filter(|(_, seed)| seed.cells & ours.cells != 0);
            best = shared.map(|(other, _)| level + other - 1).chain(best).min();
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::samples;
    use crate::search::turns::sweep_levels;

    /// Threads stop where chance has them stop, so here the levels are chosen.
    #[test]
    fn sweeps_touch_and_share_a_turn_once_their_levels_exceed_the_answer() {
        let (engine, mut rng) = (Engine::current().unwrap(), fastrand::Rng::with_seed(4));
        let mut meetings = 0;
        for (walls, ends) in samples::rooms(2000) {
            let planes = Planes::new(&walls, None).unwrap();
            let answer = sweep_levels(engine, planes, ends[0], Some(ends[1]), |_, _, _, _| {});
            let Some(turns @ 2..) = answer.unwrap() else {
                continue;
            };
            let lit = [(); 2].map(|()| Lit::new(planes.layout).unwrap());
            let mut sweeps = [0, 1]
                .map(|side| Sweep::new(engine, planes, &lit[side], ends[side], None).unwrap());
            for sweep in &mut sweeps {
                (0..rng.u64(1..=turns)).for_each(|_| sweep.advance(|_, _, _| {}).unwrap());
            }
            let have_met = turns < sweeps[0].levels() + sweeps[1].levels();
            assert_eq!(touches(&sweeps[0], &lit[1]), have_met, "{ends:?} {walls:?}");
            let shared = best_shared_turn(&sweeps, &lit).unwrap();
            assert_eq!(shared, have_met.then_some(turns), "{ends:?} {walls:?}");
            meetings += usize::from(have_met);
        }
        assert!(meetings > 300);
    }
}

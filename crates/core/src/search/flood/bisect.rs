//! Bisecting on the level, with a flood fill as the test.

use super::gauge::{Gauge, Relief};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::Cell;
use crate::search::fill::Fill;

/// The rank of the lowest level that joins the ends, which are on the map.
pub fn lowest_rank(engine: Engine, relief: &dyn Relief, ends: [Cell; 2]) -> Result<Option<u64>> {
    let [Some(first), Some(second)] = ends.map(|end| relief.rank_at(end)) else {
        return Ok(None);
    };
    let mut fill = Fill::new(relief.layout(), ends[0], ends[1])?;
    let mut gauge = Gauge::new(engine, relief)?;
    // No level under `low` joins the ends. `lowest` does, and those up to `high` are yet to be tried.
    let (mut low, mut high, mut lowest) = (first.max(second), relief.top(), None);
    // Often the higher end is itself the pass.
    let mut level = low;
    loop {
        gauge.set_level(level);
        let joined = engine.vectorize(
            #[inline(always)]
            || {
                fill.probe(
                    #[inline(always)]
                    |index| gauge.water(index),
                )
            },
        )?;
        // The probe would have gone the same way at any level in this range.
        let steady = gauge.steady();
        if joined && steady.from <= low {
            return Ok(Some(low));
        } else if joined {
            (high, lowest) = (steady.from - 1, Some(steady.from));
        } else if steady.to < high {
            low = steady.to + 1;
        } else {
            return Ok(lowest);
        }
        level = low.midpoint(high);
    }
}

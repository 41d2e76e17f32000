//! Basins merged into ever larger ones, as in Borůvka's algorithm.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::label::{NOWHERE, number_trees};
use super::passes::{Pass, for_each_pass};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Buffer, Rank, try_reserve};
use crate::search::relief::Relief;

/// How many pairs of basins to remember: enough for several rows.
const RECENT: usize = 1 << 15;

/// A basin's way out.
#[derive(Clone, Copy)]
pub struct Spill<R> {
    /// The height of its lowest pass.
    pub height: R,
    /// The basin beyond that pass, or [`NOWHERE`]. Once the tier is merged, the basin of the next
    /// tier that this one is a part of.
    pub into: u32,
}

// SAFETY: all zeros is a valid value of each field.
unsafe impl<R: Zeroable> Zeroable for Spill<R> {}

/// The way out of each basin, after that of [`NOWHERE`].
pub type Tier<R> = Buffer<Spill<R>>;

/// The tiers over `count` basins, from the lowest. Each basin merges with the one that it spills
/// into, so a tier has at most half as many as the last.
pub fn merge_basins<R: Rank>(
    engine: Engine,
    relief: &dyn Relief,
    diagonals: bool,
    basin_of_cell: &[u32],
    count: u32,
) -> Result<Vec<Tier<R>>> {
    // The first tier has most of the passes, so they are found twice and never stored.
    let mut tier = closed_tier(count)?;
    for_each_pass(engine, relief, diagonals, basin_of_cell, &mut |batch| {
        find_spills(&mut tier, batch);
        Ok(())
    })?;
    let mut count = merge(&mut tier)?;
    let mut passes = Vec::new();
    let mut recent = vec![0; RECENT.min(basin_of_cell.len() + 1).next_power_of_two()];
    for_each_pass(engine, relief, diagonals, basin_of_cell, &mut |batch| {
        let outer = lift(batch, &tier);
        keep_lowest(&batch[..outer], &mut passes, &mut recent)
    })?;

    let mut tiers = vec![tier];
    while !passes.is_empty() {
        let mut tier = closed_tier(count)?;
        find_spills(&mut tier, &passes);
        count = merge(&mut tier)?;
        let outer = lift(&mut passes, &tier);
        passes.truncate(outer);
        tiers.push(tier);
    }
    // Nothing leads out of what is left.
    tiers.push(closed_tier(count)?);
    Ok(tiers)
}

/// [`NOWHERE`] and `count` basins, with no way out yet.
fn closed_tier<R: Rank>(count: u32) -> Result<Tier<R>> {
    Buffer::zeroed(count as usize + 1)
}

/// Keeps each basin's lowest pass. The first of equals wins, which puts all passes in one strict
/// order: so the only circles are pairs of basins that spill into each other.
fn find_spills<R: Rank>(tier: &mut [Spill<R>], passes: &[Pass<R>]) {
    for &Pass { height, basins } in passes {
        for (from, into) in [(basins[0], basins[1]), (basins[1], basins[0])] {
            let best = &mut tier[from as usize];
            let lower = (height < best.height) | (best.into == NOWHERE);
            *best = select_unpredictable(lower, Spill { height, into }, *best);
        }
    }
}

/// Numbers the groups of basins that spills connect, points each basin at its group, and counts them.
fn merge<R: Rank>(tier: &mut [Spill<R>]) -> Result<u32> {
    let beyond = |basin: usize| tier[basin].into as usize;
    let parent = |basin| {
        let is_root = (beyond(beyond(basin)) == basin) & (basin < beyond(basin));
        select_unpredictable(is_root, basin, beyond(basin))
    };
    let spills = |basin: usize| tier[basin].into != NOWHERE;
    let (groups, count) = number_trees(tier.len(), spills, parent)?;
    for (spill, &group) in tier.iter_mut().zip(groups.iter()) {
        spill.into = group;
    }
    Ok(count)
}

/// Renames the passes' basins for the next tier. Those that still part two come first, and are counted.
fn lift<R: Rank>(passes: &mut [Pass<R>], tier: &[Spill<R>]) -> usize {
    let mut outer = 0;
    for at in 0..passes.len() {
        let Pass {
            height,
            basins: [a, b],
        } = passes[at];
        let (a, b) = (tier[a as usize].into, tier[b as usize].into);
        let basins = [a.min(b), a.max(b)];
        passes[outer] = Pass { height, basins };
        outer += usize::from(a != b);
    }
    outer
}

/// Adds `batch` to `passes`. Of the many between the same two basins only the lowest matters, and
/// `recent`, a hash table of places in `passes` that forgets, finds most of the others.
fn keep_lowest<R: Rank>(
    batch: &[Pass<R>],
    passes: &mut Vec<Pass<R>>,
    recent: &mut [usize],
) -> Result<()> {
    let mut len = passes.len();
    try_reserve(passes, batch.len())?;
    passes.extend_from_slice(batch);
    for &Pass { height, basins } in batch {
        let hash = bytemuck::cast::<_, u64>(basins).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
        let slot = &mut recent[hash as usize & (recent.len() - 1)];
        passes[len] = Pass { height, basins };
        *slot = select_unpredictable(passes[*slot].basins == basins, *slot, len);
        let kept = &mut passes[*slot].height;
        *kept = select_unpredictable(height < *kept, height, *kept);
        len += usize::from(*slot == len);
    }
    passes.truncate(len);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_repeated_passes_only_the_lowest_is_kept() {
        let batch = [(5u32, [1, 2]), (7, [1, 3]), (3, [1, 2]), (8, [1, 3])];
        let batch = batch.map(|(height, basins)| Pass { height, basins });
        let mut passes = Vec::new();
        keep_lowest(&batch, &mut passes, &mut vec![0; RECENT]).unwrap();
        let kept: Vec<_> = passes
            .iter()
            .map(|pass| (pass.height, pass.basins))
            .collect();
        assert_eq!(kept, [(3, [1, 2]), (7, [1, 3])]);
    }
}

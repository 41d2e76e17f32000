//! Basins merged into ever larger ones, as in Borůvka's algorithm.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::basins::{self, NOWHERE, Pass, higher};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Buffer, Cell, Height, Heights, try_reserve};

/// The most basins in a tier that stays in the cache.
const SMALL_TIER: usize = if cfg!(test) { 8 } else { 1 << 14 };

/// How many pairs of basins to remember: enough for several rows.
const RECENT: usize = 1 << 15;

/// A basin's way out.
#[derive(Clone, Copy)]
struct Spill<T> {
    /// The height of its lowest pass.
    height: T,
    /// The basin beyond that pass, or [`NOWHERE`]. Once the tier is merged, the basin of the next
    /// tier that this one is a part of.
    into: u32,
}

// SAFETY: all zeros is a valid value of each field.
unsafe impl<T: Zeroable> Zeroable for Spill<T> {}

/// Answers the lowest pass between any two cells in O(log cells).
///
/// Each basin merges with the one that it spills into, so a tier has at most half as many as the
/// last. Two basins are joined at the level where both spill and their parents are joined.
#[derive(Clone)]
pub struct BasinTree<T> {
    cols: usize,
    basin_of_cell: Buffer<u32>,
    tiers: Vec<Buffer<Spill<T>>>,
    /// The number of tiers at the bottom that are too large for the cache, and at least one.
    large_tiers: usize,
    /// For each basin of the first tier, its way through all of those at once.
    shortcuts: Buffer<Spill<T>>,
}

impl<T: Height> BasinTree<T> {
    /// The heights lie in reading order. Takes O(cells) time on ordinary maps, and O(cells log cells) at worst.
    pub fn new(engine: Engine, heights: &Heights<T>) -> Result<Self> {
        let cols = heights.cols();
        let values = heights.table().as_slice().expect("in reading order");
        let (basin_of_cell, count) = basins::label(engine, heights, values)?;

        // The first tier has most of the passes, so they are found twice and never stored.
        let mut tier = closed_tier(count)?;
        basins::for_each_pass(values, &basin_of_cell, cols, |batch| {
            find_spills(&mut tier, batch);
            Ok(())
        })?;
        let mut count = merge(&mut tier)?;
        let (mut passes, mut recent) = (
            Vec::new(),
            vec![0; RECENT.min(values.len() + 1).next_power_of_two()],
        );
        basins::for_each_pass(values, &basin_of_cell, cols, |batch| {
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
        let large_tiers = tiers.partition_point(|tier| tier.len() > SMALL_TIER).max(1);
        Ok(Self {
            cols,
            basin_of_cell,
            large_tiers,
            shortcuts: shortcuts(&tiers[..large_tiers])?,
            tiers,
        })
    }

    /// The lowest level that joins two cells of the map, given their own heights.
    #[inline]
    pub fn level(&self, [start, goal]: [Cell; 2], heights: [Option<T>; 2]) -> Option<T> {
        let basin = |end: Cell| self.basin_of_cell[end.row * self.cols + end.col];
        let rise = |(level, a, b): (T, u32, u32), tier: &[Spill<T>]| {
            let (a, b) = (tier[a as usize], tier[b as usize]);
            (higher(level, higher(a.height, b.height)), a.into, b.into)
        };
        let ground = (higher(heights[0]?, heights[1]?), basin(start), basin(goal));
        let (mut state, tiers) = match rise(ground, &self.shortcuts) {
            apart @ (_, a, b) if a != b => (apart, &self.tiers[self.large_tiers..]),
            _ => (ground, &self.tiers[..]),
        };
        for tier in tiers {
            if state.1 == state.2 {
                break;
            }
            state = rise(state, tier);
        }
        let (level, a, b) = state;
        (a == b && a != NOWHERE).then_some(level)
    }
}

/// [`NOWHERE`] and `count` basins, with no way out yet.
fn closed_tier<T: Height>(count: u32) -> Result<Buffer<Spill<T>>> {
    Buffer::zeroed(count as usize + 1)
}

/// For each basin of the first of `tiers`, its highest spill in any, and where the last one leads.
fn shortcuts<T: Height>(tiers: &[Buffer<Spill<T>>]) -> Result<Buffer<Spill<T>>> {
    let mut lowest = tiers[0].try_clone()?;
    if tiers.len() > 1 {
        let above = shortcuts(&tiers[1..])?;
        for spill in lowest.iter_mut() {
            let Spill { height, into } = above[spill.into as usize];
            (spill.height, spill.into) = (higher(spill.height, height), into);
        }
    }
    Ok(lowest)
}

/// Keeps each basin's lowest pass. The first of equals wins, which puts all passes in one strict
/// order: so the only circles are pairs of basins that spill into each other.
fn find_spills<T: Height>(tier: &mut [Spill<T>], passes: &[Pass<T>]) {
    for &Pass { height, basins } in passes {
        for (from, into) in [(basins[0], basins[1]), (basins[1], basins[0])] {
            let best = &mut tier[from as usize];
            let lower = (height < best.height) | (best.into == NOWHERE);
            *best = select_unpredictable(lower, Spill { height, into }, *best);
        }
    }
}

/// Numbers the groups of basins that spills connect, points each basin at its group, and counts them.
fn merge<T: Height>(tier: &mut [Spill<T>]) -> Result<u32> {
    let beyond = |basin: usize| tier[basin].into as usize;
    let parent = |basin| {
        let is_root = (beyond(beyond(basin)) == basin) & (basin < beyond(basin));
        select_unpredictable(is_root, basin, beyond(basin))
    };
    let spills = |basin: usize| tier[basin].into != NOWHERE;
    let (groups, count) = basins::number_trees(tier.len(), spills, parent)?;
    for (spill, &group) in tier.iter_mut().zip(groups.iter()) {
        spill.into = group;
    }
    Ok(count)
}

/// Renames the passes' basins for the next tier. Those that still part two come first, and are counted.
fn lift<T: Height>(passes: &mut [Pass<T>], tier: &[Spill<T>]) -> usize {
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
fn keep_lowest<T: Height>(
    batch: &[Pass<T>],
    passes: &mut Vec<Pass<T>>,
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
    fn each_tier_has_at_most_half_the_basins_of_the_last() {
        // Each pit spills into the next, so a chain that is cut anywhere shows.
        let falling = (0..400).map(|at| if at % 2 == 0 { 0 } else { 1000 - at });
        let mut rng = fastrand::Rng::with_seed(1);
        let noise = (0..10_000).map(|_| rng.i32(..));
        for (rows, values) in [(1, Vec::from_iter(falling)), (100, Vec::from_iter(noise))] {
            let heights = Heights::new(rows, values.len() / rows, values).unwrap();
            let tree = BasinTree::new(Engine::current().unwrap(), &heights).unwrap();
            let basins: Vec<_> = tree.tiers.iter().map(|tier| tier.len() - 1).collect();
            assert!(
                basins.is_sorted_by(|more, fewer| 2 * fewer <= *more),
                "{basins:?}"
            );
        }
    }

    #[test]
    fn of_repeated_passes_only_the_lowest_is_kept() {
        let batch = [(5, [1, 2]), (7, [1, 3]), (3, [1, 2]), (8, [1, 3])];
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

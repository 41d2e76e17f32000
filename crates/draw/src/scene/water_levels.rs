//! The levels of water at which a flood is shown.

use super::layer::{Layer, Scale, Span};
use crate::memory;
use thawbeam_core::Result;

/// The levels before the answer that get a step, and the cells that they are chosen from.
const MOST_LEVELS: usize = 120;
const MOST_SAMPLES: usize = 50_000;

pub(crate) struct WaterLevels {
    /// Whether the water falls and the land that it bares joins the ends.
    pub is_falling: bool,
    /// The level at each step, exactly.
    pub levels: Vec<String>,
    /// At each step, the heights of the cells that have not opened.
    pub closed: Vec<Option<Span>>,
    /// The heights of the cells that are open at the end.
    pub open: Scale,
}

impl WaterLevels {
    /// Levels of which only the last is known.
    pub fn ending_at(level: &str, is_falling: bool) -> Self {
        Self {
            is_falling,
            levels: vec![level.to_owned()],
            closed: Vec::new(),
            open: Scale::linear(0.0, 0.0),
        }
    }

    /// The levels as far as the rank `last`, and the step at which each cell opens.
    pub fn over(heights: &Layer, last: Option<u64>, is_falling: bool) -> Result<(Self, Vec<u8>)> {
        // Cells open in the order of their keys. A key's key is its rank again.
        let key = |rank: u64| if is_falling { !rank } else { rank };
        let (rows, cols) = (heights.missing().rows(), heights.missing().cols());
        let keys = super::cells(heights.missing()).map(|cell| heights.rank(cell).map(key));
        let levels = choose_levels(keys.clone().flatten(), last.map(key));

        let mut steps = memory::with_capacity(rows * cols)?;
        let mut opened = vec![None; levels.len() + 1];
        keys.for_each(|height| {
            let step = height.map(|height| {
                let step = levels.partition_point(|&level| level < height);
                Span::widen(&mut opened[step], key(height));
                step
            });
            let step = step.filter(|&step| step < levels.len());
            steps.push(step.map_or(u8::MAX, |step| step as u8));
        });
        let whole = |spans: &[Option<Span>]| {
            let mut whole = None;
            let ranks = spans
                .iter()
                .flatten()
                .flat_map(|span| [span.low, span.high]);
            ranks.for_each(|rank| Span::widen(&mut whole, rank));
            whole
        };
        let Scale { low, high, .. } = heights.scale;
        let finite = |rank| heights.number(rank).clamp(low, high);
        let open = whole(&opened[..levels.len()]);
        let water = Self {
            is_falling,
            levels: levels.iter().map(|&at| heights.text(key(at))).collect(),
            closed: (1..opened.len()).map(|at| whole(&opened[at..])).collect(),
            open: open.map_or(heights.scale, |open| {
                Scale::linear(finite(open.low), finite(open.high))
            }),
        };
        Ok((water, steps))
    }
}

/// Rising levels that each open about as many cells. They end with the highest key below `top`
/// and `top` itself, so the last step shows just what joins the ends.
fn choose_levels(keys: impl Iterator<Item = u64> + Clone, top: Option<u64>) -> Vec<u64> {
    let below = keys.filter(|&key| top.is_none_or(|top| key < top));
    let tally = |(count, most): (usize, Option<u64>), key| (count + 1, most.max(Some(key)));
    let (count, highest) = below.clone().fold((0, None), tally);
    let mut levels: Vec<u64> = below.step_by(count.div_ceil(MOST_SAMPLES).max(1)).collect();
    levels.sort_unstable();
    levels.dedup();
    let stride = levels.len().div_ceil(MOST_LEVELS).max(1);
    let levels = levels.into_iter().step_by(stride);
    let mut levels: Vec<u64> = levels.chain(highest).chain(top).collect();
    levels.dedup();
    levels
}

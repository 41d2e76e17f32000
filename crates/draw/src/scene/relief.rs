//! Heights, and the levels of water at which a flood is shown.

use std::cmp::Ordering;

use thawbeam_core::grid::try_reserve;
use thawbeam_core::{Field, Grid, Height, Heights, Result};

/// The levels below the answer that get a step, and the cells that they are chosen from.
const MOST_LEVELS: usize = 120;
const MOST_SAMPLES: usize = 50_000;

pub struct Relief {
    /// In reading order, NaN for no data. Rounded, since these only shade and label.
    pub heights: Vec<f32>,
    pub low: f32,
    pub high: f32,
    /// The level at each step, exactly.
    pub levels: Vec<String>,
}

impl Relief {
    /// Levels, with no heights yet.
    pub fn unknown(levels: Vec<String>) -> Self {
        Self {
            heights: Vec::new(),
            low: f32::INFINITY,
            high: f32::NEG_INFINITY,
            levels,
        }
    }
}

/// The relief of `heights`, and the step at which each cell goes under as the water rises to `top`.
pub fn survey<T: Height>(
    heights: &Heights<T>,
    walls: &Grid,
    top: Option<T>,
) -> Result<(Relief, Field)> {
    let levels = choose_levels(heights, top);
    let mut opens = Field::empty(walls.layout())?;
    let mut relief = Relief::unknown(levels.iter().copied().map(label).collect());
    try_reserve(&mut relief.heights, walls.rows() * walls.cols())?;
    for (height, opens) in in_order(heights).zip(opens.values_mut()) {
        let rounded = height.map_or(f32::NAN, |height| height.to_f64() as f32);
        relief.heights.push(rounded);
        if rounded.is_finite() {
            relief.low = relief.low.min(rounded);
            relief.high = relief.high.max(rounded);
        }
        let step = height.map(|height| levels.partition_point(|level| *level < height));
        if let Some(step) = step.filter(|&step| step < levels.len()) {
            *opens = step as u32;
        }
    }
    Ok((relief, opens))
}

/// A number as people write it, unless that takes hundreds of zeros.
pub fn label(number: impl Height) -> String {
    let plain = number.to_string();
    if plain.len() > 24 {
        format!("{:e}", number.to_f64())
    } else {
        plain
    }
}

fn in_order<T: Height>(heights: &Heights<T>) -> impl Iterator<Item = Option<T>> {
    let row = move |row| (0..heights.cols()).map(move |col| heights.get((row, col)));
    (0..heights.rows()).flat_map(row)
}

/// Rising levels that each drown about as many cells. They end with the highest ground below
/// `top` and `top` itself, so the last step shows just what joins the ends.
fn choose_levels<T: Height>(heights: &Heights<T>, top: Option<T>) -> Vec<T> {
    let order = |a: &T, b: &T| a.partial_cmp(b).unwrap_or(Ordering::Equal);
    let is_below = |height: &T| top.is_none_or(|top| *height < top);
    let below = || in_order(heights).flatten().filter(is_below);
    let mut levels: Vec<T> = below()
        .step_by(below().count().div_ceil(MOST_SAMPLES).max(1))
        .collect();
    levels.sort_unstable_by(order);
    levels.dedup();
    let stride = levels.len().div_ceil(MOST_LEVELS).max(1);
    let levels = levels.into_iter().step_by(stride);
    let mut levels: Vec<T> = levels.chain(below().max_by(order)).chain(top).collect();
    levels.dedup();
    levels
}

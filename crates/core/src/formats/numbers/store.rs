//! Gathering heights from text, in a type that loses nothing.

use super::row::Row;
use crate::engine::Engine;
use crate::error::Result;
use crate::formats::{AnyHeights, fault};
use crate::grid::{Grid, Height, Heights, try_push, try_reserve};

/// Stands for a missing height among the small integers.
const MISSING: i32 = i32::MIN;

/// Heights in reading order: as `i32` until one does not fit, and then as `f64`.
#[derive(Default)]
pub(super) struct Store {
    small: Vec<i32>,
    wide: Option<Vec<f64>>,
    /// The integers that `wide` may have rounded, with their places.
    huge: Vec<(usize, i128)>,
    real: bool,
    any_missing: bool,
}

impl Store {
    pub fn len(&self) -> usize {
        self.wide.as_ref().map_or(self.small.len(), Vec::len)
    }

    pub fn push(&mut self, row: &Row, is_nodata: impl Fn(f64) -> bool) -> Result<()> {
        Engine::current()?.vectorize(
            #[inline(always)]
            || self.append(row, is_nodata),
        )
    }

    #[inline(always)]
    fn append(&mut self, row: &Row, is_nodata: impl Fn(f64) -> bool) -> Result<()> {
        let values = row
            .values
            .iter()
            .map(|&value| if is_nodata(value) { f64::NAN } else { value });
        let too_wide = |any, value: f64| any | (value.abs() > f64::from(i32::MAX));
        self.any_missing = self.any_missing
            || values
                .clone()
                .fold(false, |any, value| any | value.is_nan());
        self.real |= row.real;
        for &(place, value) in row
            .huge
            .iter()
            .filter(|huge| !is_nodata(row.values[huge.0]))
        {
            let place = self.len() + place;
            try_push(&mut self.huge, (place, value))?;
        }
        if self.wide.is_none() && (row.real || values.clone().fold(false, too_wide)) {
            let widen = |&value| {
                if value == MISSING {
                    f64::NAN
                } else {
                    f64::from(value)
                }
            };
            self.wide = Some(collect(std::mem::take(&mut self.small).iter().map(widen))?);
        }
        if let Some(wide) = &mut self.wide {
            try_reserve(wide, values.len())?;
            wide.extend(values);
        } else {
            try_reserve(&mut self.small, values.len())?;
            self.small.extend(values.map(|value| {
                if value.is_nan() {
                    MISSING
                } else {
                    to_small(value)
                }
            }));
        }
        Ok(())
    }

    pub fn finish(mut self, rows: usize, cols: usize) -> Result<AnyHeights> {
        let Some(wide) = self.wide.take() else {
            let heights = Heights::new(rows, cols, self.small)?;
            return Ok(AnyHeights::I32(if self.any_missing {
                heights.nodata(MISSING)
            } else {
                heights
            }));
        };
        let unsigned = self.huge.iter().any(|huge| huge.1 > i64::MAX.into());
        if !self.real && !unsigned {
            return self
                .integers(&wide, rows, cols, |value| value as i64)
                .map(AnyHeights::I64);
        }
        if !self.real && !wide.iter().any(|&value| value < 0.0) {
            return self
                .integers(&wide, rows, cols, |value| value as u64)
                .map(AnyHeights::U64);
        }
        if let Some((place, value)) = self.huge.iter().find(|huge| wide[huge.0] as i128 != huge.1) {
            let others = if self.real { "decimal" } else { "negative" };
            return Err(fault(format!(
                "the height {value} at ({}, {}) has too many digits to be exact beside {others} numbers",
                place / cols,
                place % cols
            )));
        }
        Heights::new(rows, cols, wide).map(AnyHeights::F64)
    }

    fn integers<T: Height>(
        &self,
        wide: &[f64],
        rows: usize,
        cols: usize,
        narrow: impl Fn(i128) -> T,
    ) -> Result<Heights<'static, T>> {
        let mut values = collect(wide.iter().map(|&value| narrow((value as i64).into())))?;
        for &(place, value) in &self.huge {
            values[place] = narrow(value);
        }
        let heights = Heights::new(rows, cols, values)?;
        if !self.any_missing {
            return Ok(heights);
        }
        heights.mask(Grid::from_fn(rows, cols, |row, col| {
            wide[row * cols + col].is_nan()
        })?)
    }
}

/// `value as i32` for a whole number in range. That cast saturates, which keeps it out of vectors.
///
/// Floats from 2^52 to 2^53 are exactly 1 apart, so their lowest bits count in whole numbers. Adding
/// the middle of that range therefore leaves `value` in those bits, in two's complement.
#[inline(always)]
fn to_small(value: f64) -> i32 {
    const MIDDLE: f64 = 1.5 * (1u64 << 52) as f64;
    (value + MIDDLE).to_bits() as i32
}

fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    try_reserve(&mut list, items.len())?;
    list.extend(items);
    Ok(list)
}

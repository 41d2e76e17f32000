//! What a raster holds, and so which value is free to mean no data.

use crate::formats::{Number, NumberType, Sample};
use crate::grid::Heights;

/// A count of the cells that have a value, and their range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    pub cells: u64,
    /// The cells that have a value.
    pub present: u64,
    /// The least value and the greatest.
    pub range: Option<[Number; 2]>,
}

impl Survey {
    pub fn of<T: Sample>(values: &Heights<T>) -> Self {
        let (mut present, mut least, mut greatest) = (0, T::HIGHEST, T::LOWEST);
        for row in 0..values.rows() {
            for value in (0..values.cols()).filter_map(|col| values.get((row, col))) {
                present += 1;
                least = if value < least { value } else { least };
                greatest = if value > greatest { value } else { greatest };
            }
        }
        Self {
            cells: values.rows() as u64 * values.cols() as u64,
            present,
            range: (present > 0).then(|| [least.number(), greatest.number()]),
        }
    }
}

/// The values that could mean no data in a file of that type, the most usual first.
///
/// `usual` is what the format's readers expect, where the type can hold it.
pub(super) fn spare_values(number_type: NumberType, usual: f64) -> Vec<Number> {
    let bits = 8 * number_type.size as u32;
    let (highest, lowest) = (u64::MAX >> (64 - bits), i64::MIN >> (64 - bits));
    let others = (0..=highest.min(255)).map(|nth| match number_type.kind {
        b'u' => Number::Unsigned(highest - nth),
        b'i' => Number::Signed(lowest + nth as i64),
        _ => Number::Double(-32768.0 - 32.0 * nth as f64),
    });
    let all = [Number::Double(usual)].into_iter().chain(others);
    all.filter_map(|number| number_type.nearest(number))
        .collect()
}

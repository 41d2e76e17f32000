//! Which few of many numbers to show.

use crate::message::exact;

/// At most `most` steps from 0 to `last`, evenly spread, with both among them.
pub(crate) fn sample_steps(last: u32, most: u32) -> Vec<u32> {
    let gaps = u64::from(last.min(most - 1));
    (0..=gaps)
        .map(|gap| (gap * u64::from(last)).div_ceil(gaps.max(1)) as u32)
        .collect()
}

/// Round numbers from `low` to `high` that are `least_gap` or more apart, with their labels.
pub(crate) fn round_numbers(low: f64, high: f64, least_gap: f64) -> Vec<(f64, String)> {
    const MOST: usize = 100;
    if !least_gap.is_normal() {
        return Vec::new();
    }
    let power = least_gap.log10().floor() as i32;
    // Through text, so that three tenths is 0.3 and not 0.30000000000000004.
    let number = |digits: i64| format!("{digits}e{power}").parse().unwrap_or(f64::NAN);
    let stride = [1, 2, 5].into_iter().find(|&s| number(s) >= least_gap);
    let stride = stride.unwrap_or(10);
    let first = (low / number(stride)).floor() as i64;
    let multiples = (0..MOST as i64).filter_map(|n| first.checked_add(n)?.checked_mul(stride));
    let mut numbers: Vec<f64> = multiples.map(number).collect();
    numbers.retain(|number| (low..=high).contains(number));
    numbers.dedup();
    numbers.into_iter().map(|n| (n, exact(n))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_keep_the_first_and_last_step() {
        assert_eq!(sample_steps(0, 6), [0]);
        assert_eq!(sample_steps(3, 6), [0, 1, 2, 3]);
        assert_eq!(sample_steps(6, 6), [0, 2, 3, 4, 5, 6]);
        assert_eq!(sample_steps(1499, 4), [0, 500, 1000, 1499]);
    }

    #[test]
    fn round_numbers_are_written_plainly() {
        let labels = |low, high, gap| {
            let numbers = round_numbers(low, high, gap).into_iter();
            numbers.map(|(_, label)| label).collect::<Vec<_>>()
        };
        assert_eq!(
            labels(-0.15, 0.31, 0.07),
            ["-0.1", "0", "0.1", "0.2", "0.3"]
        );
        assert_eq!(
            labels(4_099_990.0, 4_100_600.0, 300.0),
            ["4100000", "4100500"]
        );
        assert!(labels(5.0, 5.0, 0.0).is_empty() && labels(0.0, 1.0, f64::NAN).is_empty());
    }
}

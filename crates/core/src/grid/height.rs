//! The number types that heights come in.

use std::fmt::{Debug, Display};

/// A number that can be a height: any integer of up to 64 bits, `f32` or `f64`.
///
/// Heights are only ever compared, in their own type, so answers are exact. The trait is sealed.
pub trait Height: Ranked + Copy + PartialOrd + Debug + Display + Send + Sync + 'static {
    /// The nearest `f64`, for shading and the like.
    fn to_f64(self) -> f64;
}

/// Numbers every value but NaN in rising order, without gaps, so that levels can be bisected.
pub trait Ranked: bytemuck::Pod {
    const LOWEST: Self;
    const HIGHEST: Self;

    /// Equal values, such as 0.0 and -0.0, have one rank.
    fn rank(self) -> u64;

    fn from_rank(rank: u64) -> Self;
}

macro_rules! integer_heights {
    ($($integer:ty)*) => {$(
        impl Height for $integer {
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Ranked for $integer {
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;

            #[inline]
            fn rank(self) -> u64 {
                self.abs_diff(Self::MIN) as u64
            }

            #[inline]
            fn from_rank(rank: u64) -> Self {
                Self::MIN.wrapping_add(rank as Self)
            }
        }
    )*};
}

/// The bits of a float's magnitude count upwards with it, so ranks count both ways from zero's.
macro_rules! float_heights {
    ($($float:ty)*) => {$(
        impl Height for $float {
            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Ranked for $float {
            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;

            #[inline]
            fn rank(self) -> u64 {
                let zero = u64::from(Self::INFINITY.to_bits());
                let magnitude = u64::from(self.abs().to_bits()).min(zero);
                if self < 0.0 { zero - magnitude } else { zero + magnitude }
            }

            #[inline]
            fn from_rank(rank: u64) -> Self {
                let zero = u64::from(Self::INFINITY.to_bits());
                let magnitude = Self::from_bits(rank.abs_diff(zero) as _);
                if rank < zero { -magnitude } else { magnitude }
            }
        }
    )*};
}

integer_heights!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
float_heights!(f32 f64);

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_ranks_rise<T: Height>(values: &[T]) {
        assert!(values.is_sorted_by(|a, b| a.rank() < b.rank()));
        assert!(values.iter().all(|&v| T::from_rank(v.rank()) == v));
        assert_eq!(T::LOWEST.rank(), 0);
    }

    #[test]
    fn ranks_keep_the_order_and_lose_nothing() {
        assert_ranks_rise(&[i8::MIN, -1, 0, 1, i8::MAX]);
        assert_ranks_rise(&[i64::MIN, -1, 0, i64::MAX - 1, i64::MAX]);
        assert_ranks_rise(&[0, u64::MAX - 1, u64::MAX]);
        assert_ranks_rise(&[f32::LOWEST, f32::MIN, -1e-45, 0.0, 1e-45, f32::HIGHEST]);
        assert_ranks_rise(&[f64::LOWEST, -1.5, -5e-324, 0.0, f64::MAX, f64::HIGHEST]);
    }

    #[test]
    fn the_two_zeros_share_a_rank_and_leave_no_gap() {
        assert_eq!((-0.0f64).rank(), 0.0f64.rank());
        assert_eq!((-5e-324f64).rank() + 1, 0.0f64.rank());
        assert!(f32::from_rank((-0.0f32).rank()).is_sign_positive());
    }
}

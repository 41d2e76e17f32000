//! Binary heights in their own type.

use crate::error::{Error, Result};
use crate::formats::AnyHeights;
use crate::grid::{Grid, Height, Heights};

pub(super) trait Sample: Height {
    /// The value that a user means by `value`, if this type has one.
    fn named_by(value: f64) -> Option<Self>;

    fn wrap(heights: Heights<'static, Self>) -> AnyHeights;
}

macro_rules! samples {
    ($($variant:ident($type:ty) exact: $exact:literal),*) => {$(
        impl Sample for $type {
            fn named_by(value: f64) -> Option<Self> {
                Some(value as Self).filter(|nearest| !$exact || nearest.to_f64() == value)
            }

            fn wrap(heights: Heights<'static, Self>) -> AnyHeights {
                AnyHeights::$variant(heights)
            }
        }
    )*};
}

samples!(
    U8(u8) exact: true, U16(u16) exact: true, U64(u64) exact: true,
    I16(i16) exact: true, I32(i32) exact: true, I64(i64) exact: true,
    F32(f32) exact: false, F64(f64) exact: true
);

/// Makes room for `more` values, trusting the file's promise of `total` only a few times as far as
/// it has been kept.
pub(super) fn make_room<T>(values: &mut Vec<T>, more: usize, total: usize) -> Result<()> {
    const TRUSTED_BYTES: usize = 64 << 20;
    let needed = values.len() + more;
    if needed > values.capacity() {
        let room = total.min(needed.saturating_mul(4).max(TRUSTED_BYTES / size_of::<T>()));
        values
            .try_reserve_exact(room - values.len())
            .map_err(|_| Error::no_room_for::<T>(room))?;
    }
    Ok(())
}

pub(super) fn into_heights<T: Sample>(
    (rows, cols): (usize, usize),
    values: Vec<T>,
    nodata: Option<f64>,
    mask: Option<Grid>,
) -> Result<AnyHeights> {
    let mut heights = Heights::new(rows, cols, values)?;
    if let Some(nodata) = nodata.and_then(T::named_by) {
        heights = heights.nodata(nodata);
    }
    if let Some(mask) = mask {
        heights = heights.mask(mask)?;
    }
    Ok(T::wrap(heights))
}

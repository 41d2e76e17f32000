//! Room for the heights of a binary file.

use crate::error::{Error, Result};

/// Makes room for `more` values, trusting the file's promise of `total` only a few times as far as
/// it has been kept.
pub fn make_room<T>(values: &mut Vec<T>, more: usize, total: usize) -> Result<()> {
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

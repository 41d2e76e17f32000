//! Melting around land.

use crate::error::Result;
use crate::grid::{Field, Grid, try_push};

/// The day on which each cell melts, if `land` neither melts nor lets the melt through.
///
/// The melt has to go round, so the days are no plain distances: this is a breadth-first search.
pub fn melt_days_around(ice: &Grid, land: &Grid, diagonals: bool) -> Result<Field> {
    const FROZEN: u32 = Field::NONE;
    const WATER: u32 = 0;
    const LAND: u32 = Field::NONE - 1;

    ice.require_same_size(land)?;
    let cols = ice.cols();
    let mut field = Field::zeroed(ice.layout())?;
    let days = field.values_mut();
    for (row, days) in days.chunks_exact_mut(cols.max(1)).enumerate() {
        let clear = ice.band_columns(row).iter().zip(land.band_columns(row));
        for (day, (no_ice, no_land)) in days.iter_mut().zip(clear) {
            let [no_ice, no_land] = [no_ice, no_land].map(|bits| bits >> (row % 8) & 1 != 0);
            *day = match (no_land, no_ice) {
                (false, _) => LAND,
                (true, true) => WATER,
                (true, false) => FROZEN,
            };
        }
    }

    // A cell's index fits in a `u32`, as `Grid::MAX_CELLS` is 2^32.
    let melt_beside = |cell: u32, days: &mut [u32], melted: &mut Vec<u32>| -> Result<()> {
        let (col, cell) = ((cell % cols as u32) as usize, cell as usize);
        let left = if col > 0 { cell - 1 } else { cell };
        let right = if col + 1 < cols { cell + 1 } else { cell };
        let mut melt_all = |cells: [usize; 4]| {
            for beside in cells {
                if days.get(beside) == Some(&FROZEN) {
                    days[beside] = days[cell] + 1;
                    try_push(melted, beside as u32)?;
                }
            }
            Result::<_>::Ok(())
        };
        let above = |cell: usize| cell.wrapping_sub(cols);
        melt_all([above(cell), left, right, cell + cols])?;
        if diagonals {
            melt_all([above(left), above(right), left + cols, right + cols])?;
        }
        Ok(())
    };
    let (mut today, mut tomorrow) = (Vec::new(), Vec::new());
    for cell in 0..days.len() {
        if days[cell] == WATER {
            melt_beside(cell as u32, days, &mut today)?;
        }
    }
    while !today.is_empty() {
        for cell in today.drain(..) {
            melt_beside(cell, days, &mut tomorrow)?;
        }
        std::mem::swap(&mut today, &mut tomorrow);
    }
    for day in days {
        *day = if *day == LAND { FROZEN } else { *day };
    }
    Ok(field)
}

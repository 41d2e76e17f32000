//! Melting around land.

use super::{Thaw, days_as_heights, swim};
use crate::error::Result;
use crate::grid::{Cell, Field, Grid, try_push};
use crate::search::flood_level;

/// The same as [`PreparedThaw::day`](crate::PreparedThaw::day) on a lake with land, for one pair.
pub fn meeting_day_with_land(ice: &Grid, land: &Grid, ends: [Cell; 2]) -> Result<Option<u64>> {
    first_day(&melt_days_around(ice, land)?, ends)
}

/// The same as [`PreparedThaw::thaw`](crate::PreparedThaw::thaw) on a lake with land, for one pair.
pub fn thaw_with_land(ice: &Grid, land: &Grid, ends: [Cell; 2]) -> Result<Option<Thaw>> {
    let days = melt_days_around(ice, land)?;
    let day = first_day(&days, ends)?;
    day.map(|day| swim(&days, ends, day)).transpose()
}

fn first_day(days: &Field, [start, goal]: [Cell; 2]) -> Result<Option<u64>> {
    let level = flood_level(&days_as_heights(days)?, start, goal)?;
    Ok(level.map(u64::from))
}

/// The day on which each cell melts, if `land` neither melts nor lets the melt through.
///
/// The melt has to go round, so the days are no plain distances: this is a breadth-first search.
pub fn melt_days_around(ice: &Grid, land: &Grid) -> Result<Field> {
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
        for beside in [cell.wrapping_sub(cols), left, right, cell + cols] {
            if days.get(beside) == Some(&FROZEN) {
                days[beside] = days[cell] + 1;
                try_push(melted, beside as u32)?;
            }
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

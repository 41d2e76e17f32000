//! The first day on which a melting lake joins two cells, with the swim.

mod land;
#[cfg(test)]
mod tests;

pub use land::melt_days_around;
pub use land::{meeting_day_with_land, thaw_with_land};

use super::flood::{path_across, path_at};
use super::meeting_day;
use super::melt::melt;
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{Buffer, Cell, Field, Grid, Heights, Path};

/// The day on which two cells are first joined by water, and the way between them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thaw {
    /// The day, which is 0 if they are joined at the start.
    pub day: u64,
    /// A shortest swim on that day.
    pub path: Path,
}

/// The [`meeting_day`], with a shortest swim on that day, or `None` if there is no water.
///
/// Each day all ice beside water melts. An end may lie under ice, and the ends may be equal.
/// It needs under a byte a cell, beside the path. For many pairs, or for a lake with land, use a
/// [`PreparedThaw`](crate::PreparedThaw).
///
/// # Errors
///
/// An end is off the map, or memory runs out.
///
/// ```
/// use thawbeam::{Grid, thaw};
///
/// let ice = Grid::from_text(
///     ".XXX.\n\
///      XX.XX",
///     "X",
/// )?;
/// let found = thaw(&ice, (0, 0), (0, 4))?.unwrap();
/// assert_eq!((found.day, found.path.length()), (1, 4));
/// # Ok::<(), thawbeam::Error>(())
/// ```
pub fn thaw(ice: &Grid, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Thaw>> {
    let ends = [start.into(), goal.into()];
    let Some(day) = meeting_day(ice, ends[0], ends[1])? else {
        return Ok(None);
    };
    let path = match day {
        0 => path_across(ice, ends)?,
        _ => path_across(&ice_on_day(ice, day as usize)?, ends)?,
    };
    Ok(Some(Thaw { day, path }))
}

/// The ice that is left on a day after day 0, by leaps that double the water's age.
fn ice_on_day(ice: &Grid, day: usize) -> Result<Grid> {
    // Vectors run along rows, so a narrow strip is better laid on its side.
    if ice.cols() < 64 && ice.rows() > 256 {
        return ice_on_day(&ice.transposed()?, day)?.transposed();
    }
    let (engine, layout) = (Engine::current()?, ice.layout());
    let (mut water, mut later) = (Buffer::zeroed(layout.len())?, Buffer::zeroed(layout.len())?);
    melt(engine, layout, ice.clear_tiles(), 1, &mut water);
    let mut age = 1;
    while age < day {
        let leap = age.min(day - age);
        melt(engine, layout, &water, leap, &mut later);
        std::mem::swap(&mut water, &mut later);
        age += leap;
    }
    // The rows that pad the last band have melted too.
    for col in (0..layout.cols).step_by(8) {
        let origin = Cell::new((layout.bands() - 1) * 8, col);
        water[layout.locate(origin).0] &= layout.on_map(origin);
    }
    Ok(Grid::from_clear_tiles(layout, water))
}

/// Each cell's day as its height: a thaw is a flood of this map.
pub(super) fn days_as_heights(days: &Field) -> Result<Heights<'_, u32>> {
    Ok(Heights::new(days.rows(), days.cols(), days.as_slice())?.nodata(Field::NONE))
}

/// The evidence for `day`, which is the first that joins the ends.
pub(super) fn swim(days: &Field, ends: [Cell; 2], day: u64) -> Result<Thaw> {
    let path = path_at(&days_as_heights(days)?, ends, day as u32)?;
    Ok(Thaw { day, path })
}

//! Questions asked in the map's own units. The searches count in cells.

use crate::error::{Error, Result};
use crate::grid::{Cell, Georeference, Heights, try_reserve};
use crate::hint::{Hinted, Setting};
use crate::search::{Clearance, RouteQuery};

/// The options of a route that are lengths.
#[derive(Clone, Copy, Debug, Default)]
pub struct RouteLengths {
    pub clearance: Option<Clearance>,
    pub min_straight: Option<f64>,
    pub max_straight: Option<f64>,
}

impl RouteLengths {
    /// Gives `query` these lengths, which are in the units of `world`, or else in cells.
    ///
    /// In the world a step counts as a cell's side, and a leg's limits are rounded to whole steps
    /// that keep within them.
    pub fn apply(self, query: RouteQuery, world: Option<&Georeference>) -> Result<RouteQuery> {
        let in_cells = |name, length| {
            let cells = world.map_or(Ok(length), |world| world.in_cells(length));
            cells.map_err(|error| refusal(name, format!(": {error}")))
        };
        let steps = |name, length: Option<f64>, round: fn(f64) -> f64| {
            let steps = length.map(|length| in_cells(name, length)).transpose()?;
            match steps {
                Some(steps)
                    if steps.is_nan() || steps < 0.0 || world.is_none() && steps.fract() != 0.0 =>
                {
                    Err(refusal(name, " is a whole number of steps".into()))
                }
                _ => Ok(steps.map(|steps| round(steps) as usize)),
            }
        };
        let clearance = match self.clearance {
            Some(Clearance::Over(length)) => Some(Clearance::Over(in_cells("clearance", length)?)),
            clearance => clearance,
        };
        Ok(query
            .clearance(clearance)
            .min_straight(steps("min_straight", self.min_straight, f64::ceil)?)
            .max_straight(steps("max_straight", self.max_straight, f64::floor)?))
    }
}

/// Every cell's distance, as `Router::costs_from` gives it, in the map's units. Fails unless its
/// cells are square.
pub fn distances_in_world(
    cells: &Heights<f64>,
    world: &Georeference,
) -> Result<Heights<'static, f64>> {
    world.in_cells(1.0)?;
    let ([side, _], mut distances) = (world.cell_size(), Vec::new());
    try_reserve(&mut distances, cells.as_slice().len())?;
    distances.extend(cells.as_slice().iter().map(|distance| distance * side));
    Ok(Heights::new(cells.rows(), cells.cols(), distances)?.nodata(f64::INFINITY))
}

/// Whether the place is a ROS map's, for a binding that keeps places as plain numbers.
pub fn is_ros(place: &Georeference) -> bool {
    place.is_ros
}

/// The place again, from such numbers.
pub fn restore(transform: [f64; 6], is_ros: bool) -> Result<Georeference> {
    let mut place = Georeference::new(transform)?;
    place.is_ros = is_ros;
    Ok(place)
}

fn refusal(name: &'static str, why: String) -> Error {
    (Hinted::from(Setting::named(name)) + why).into()
}

/// A search's error as it is told to someone who gave points, not cells.
pub fn in_world(error: Error, world: &Georeference) -> Error {
    let place = |cell: Cell| {
        let [x, y] = world.centre(cell).map(|number| world.rounded(number));
        format!("the cell at ({x}, {y})")
    };
    let length = |cells: f64| {
        let short: f64 = format!("{:.3e}", cells * world.cell_size()[0])
            .parse()
            .unwrap_or(cells);
        format!("{short} {}", world.unit().unwrap_or("units"))
    };
    match error {
        Error::OnWall { cell, .. } => Error::Invalid(format!("{} is on a wall", place(cell))),
        Error::TooClose {
            cell,
            clearance,
            required,
            ..
        } => Error::Invalid(format!(
            "{} has a clearance of {}, but needs more than {}",
            place(cell),
            length(clearance),
            length(required)
        )),
        error => error,
    }
}

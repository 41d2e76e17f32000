//! Points and lengths in a map's own coordinates.

use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::world::{is_ros, restore};
use thawbeam_core::{Georeference, Result};

use super::grids;

pub fn describe(place: &Georeference) -> Value {
    json!({ "transform": place.transform(), "crs": place.crs(), "isRos": is_ros(place) })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    transform: [f64; 6],
    is_ros: bool,
    shape: (usize, usize),
}

impl Place {
    pub fn cell_at(&self, point: [f64; 2]) -> Result<Value> {
        let place = restore(self.transform, self.is_ros)?;
        place.cell_at(point, self.shape).map(grids::pair)
    }

    pub fn in_cells(&self, length: f64) -> Result<Value> {
        Ok(Georeference::new(self.transform)?.in_cells(length)?.into())
    }
}

//! Answers as files: a value for every cell, or a route.

mod geojson;
mod raster;
mod survey;

pub use geojson::write_geojson;
pub use raster::{Raster, RasterFormat, Written};
pub use survey::Survey;

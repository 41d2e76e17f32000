//! Cells, and the layers of values that make a map.

mod buffer;
mod builder;
mod direction;
mod ends;
mod field;
mod geokeys;
mod georeference;
mod heading;
mod height;
mod heights;
mod layout;
mod path;
mod plane;
mod table;
pub(crate) mod tile;

pub use crate::cell::Cell;
pub use buffer::{Buffer, try_push, try_reserve};
pub use builder::{GridBuilder, RowWriter};
pub use direction::Direction;
pub use ends::{Border, Ends, mark_ends};
pub use field::Field;
pub use geokeys::GeoKeys;
pub use georeference::Georeference;
pub use heading::Heading;
pub use height::Height;
pub(crate) use height::Rank;
pub use heights::Heights;
pub use layout::Layout;
pub use path::Path;
pub use plane::Grid;
pub use table::Table;

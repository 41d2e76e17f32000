//! Cells, and the layers of values that make a map.

mod buffer;
mod builder;
mod cell;
mod direction;
mod ends;
mod field;
mod height;
mod heights;
mod layout;
mod path;
mod plane;
mod table;
pub(crate) mod tile;

pub use buffer::{Buffer, try_push, try_reserve};
pub use builder::{GridBuilder, RowWriter};
pub use cell::{Cell, Heading};
pub use direction::Direction;
pub use ends::{Border, Ends, mark_ends};
pub use field::Field;
pub use height::Height;
pub use heights::Heights;
pub use layout::Layout;
pub use path::Path;
pub use plane::Grid;
pub use table::Table;

//! Reading maps from the files that people have, told apart by their content.

mod binary;
mod detect;
mod fence;
mod grades;
mod list;
mod map;
mod nodata;
mod numbers;
pub mod pairs;
mod reader;
mod ros;
mod storage;
mod symbols;
#[cfg(test)]
mod tests;
mod text;
mod tiff;
pub mod write;

pub use detect::{Format, format_of};
pub use grades::{heights_as_walls, looks_like_costs};
pub use map::{AnyHeights, HeightMap, Map, open_cells};
pub use numbers::Labels;
pub use reader::Reader;
pub use storage::{Number, NumberType, Sample, Storage};

use crate::error::{Error, InputError};
use crate::hint::Hinted;
use text::Text;

/// A fault of the file as a whole.
fn fault(message: impl Into<Hinted>) -> Error {
    InputError::new(message).into()
}

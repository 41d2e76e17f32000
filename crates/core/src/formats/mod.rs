//! Reading maps from the files that people have, told apart by their content.

mod binary;
mod detect;
mod map;
mod numbers;
pub mod pairs;
mod reader;
mod symbols;
#[cfg(test)]
mod tests;
mod text;

pub use map::{AnyHeights, HeightMap, Map};
pub use numbers::Labels;
pub use reader::Reader;

use crate::error::{Error, InputError};
use crate::hint::Hinted;
use text::Text;

/// A fault of the file as a whole.
fn fault(message: impl Into<Hinted>) -> Error {
    InputError::new(message).into()
}

//! Maps written as numbers in text.

pub(super) mod esri;
mod field;
mod labels;
pub(super) mod looks;
mod row;
mod store;
pub(super) mod table;

pub use labels::Labels;

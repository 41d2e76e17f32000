//! Maps written as numbers in text.

pub(super) mod esri;
mod field;
mod labels;
mod row;
pub(super) mod sniff;
mod store;
pub(super) mod table;

pub use labels::Labels;

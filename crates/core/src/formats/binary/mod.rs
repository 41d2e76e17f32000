//! Maps stored as arrays and pictures.

mod bytes;
pub(super) mod npy;
mod npy_header;
pub(super) mod pixels;
pub(super) mod png;
pub(super) mod pnm;
mod samples;

pub(super) use bytes::Bytes;

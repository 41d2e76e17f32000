//! Tests of the real binary.

mod binary_maps;
#[cfg(unix)]
mod check;
mod generate;
#[cfg(unix)]
mod info;
mod manual;
mod map_files;
mod misreads;
mod number_maps;
mod options;
mod pictures;
mod places;
mod queries;
mod reading;
mod solve;
mod support;
mod text_maps;
mod usage;

//! Maps stored as arrays and pictures.

pub(super) mod npy;
mod npy_header;
pub(super) mod pixels;
pub(super) mod png;
pub(super) mod pnm;
pub(super) mod samples;

use std::io::BufRead;

use super::fault;
use crate::error::{Error, Result, Warning};
use crate::text::Bytes;

fn cut_short(rows: usize, cols: usize) -> Error {
    fault(format!(
        "the file is cut short: it ends before all {rows} x {cols} cells"
    ))
}

/// A warning if there is more after the `what` that has been read.
fn leftovers(bytes: &mut Bytes, what: &str) -> Result<Vec<Warning>> {
    let more = !bytes.fill_buf()?.trim_ascii().is_empty();
    let message = format!("skipped what follows the first {what}");
    Ok(Vec::from_iter(more.then(|| Warning::new(None, message))))
}

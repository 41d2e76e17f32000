//! Many pairs at once: on all cores, in order, and stopped by Ctrl-C.

use std::time::{Duration, Instant};

use bytemuck::Pod;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use thawbeam::Cell;
use thawbeam_core::engine::Engine;

use crate::arrays::fill;
use crate::errors::exception;

/// Looking for a signal needs the interpreter, which another thread may hold for a while.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(40);
/// Pairs that are worth a thread, when each is only a look-up.
const LOOK_UPS_PER_SHARE: usize = 8192;

#[pyfunction]
pub fn set_threads(threads: usize) {
    thawbeam::set_threads(threads);
}

/// Answers `pairs`, four numbers each, of which `share_size` are worth a thread.
/// Of several bad pairs the first is reported.
pub fn answer_all<T: Send>(
    py: Python<'_>,
    pairs: &PyBuffer<u64>,
    share_size: usize,
    answer: impl Fn(Cell, Cell) -> thawbeam::Result<T> + Sync,
) -> PyResult<Vec<T>> {
    let numbers = pairs.to_vec(py)?;
    let engine = Engine::current().map_err(|error| exception(error, ""))?;
    let answer_pair = |nth, pair: &[u64; 4], (answers, fault): &mut (Vec<T>, Option<PyErr>)| {
        let [a, b, c, d] = pair.map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        match answer(Cell::new(a, b), Cell::new(c, d)) {
            Ok(found) => answers.push(found),
            Err(error) => {
                fault.get_or_insert_with(|| exception(error, &format!("pair {nth}: ")));
            }
        }
    };
    py.detach(|| {
        let (mut all, mut check_signals) = (Vec::with_capacity(numbers.len() / 4), signal_watch());
        engine.answer_in_order(
            numbers.as_chunks().0,
            share_size,
            answer_pair,
            |(answers, fault)| {
                all.extend(answers);
                fault.map_or_else(&mut check_signals, Err)
            },
        )?;
        Ok(all)
    })
}

/// Runs Python's signal handlers now and then, however often it is called.
fn signal_watch() -> impl FnMut() -> PyResult<()> {
    let mut last_check = Instant::now();
    move || {
        if last_check.elapsed() >= TIME_BETWEEN_CHECKS {
            Python::attach(|py| py.check_signals())?;
            last_check = Instant::now();
        }
        Ok(())
    }
}

/// The data and the mask of a masked array.
pub type Masked<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>);

/// [`answer_all`] for quick look-ups of a number.
pub fn look_up_all<'py, T: Pod + Send + Sync>(
    py: Python<'py>,
    pairs: &PyBuffer<u64>,
    look_up: impl Fn(Cell, Cell) -> thawbeam::Result<Option<T>> + Sync,
) -> PyResult<Masked<'py>> {
    let answers = answer_all(py, pairs, LOOK_UPS_PER_SHARE, look_up)?;
    let shape = (1, answers.len());
    Ok((
        fill(py, shape, |at| answers[at.col].unwrap_or(T::zeroed()))?,
        fill(py, shape, |at| u8::from(answers[at.col].is_none()))?,
    ))
}

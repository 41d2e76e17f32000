//! The library's errors as Python's exceptions.

use pyo3::exceptions::{PyIndexError, PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;
use thawbeam::{Error, Warning};
use thawbeam_core::hint::{Setting, Spell, Value};

pyo3::import_exception!(thawbeam._errors, InputError);

/// A setting as a keyword argument.
pub fn as_keyword(setting: &Setting) -> String {
    let name = setting.name;
    match &setting.value {
        Value::Any => format!("`{name}`"),
        Value::On => format!("`{name}=True`"),
        Value::Word(word) => format!("`{name}={word:?}`"),
        Value::Number(number) => format!("`{name}={number}`"),
    }
}

pub fn messages(warnings: &[Warning]) -> Vec<String> {
    let message = |warning: &Warning| warning.clone().spelled(as_keyword).to_string();
    warnings.iter().map(message).collect()
}

/// The exception for `error`, with `context` before its message.
pub fn exception(error: Error, context: &str) -> PyErr {
    let error = error.spelled(as_keyword);
    let message = format!("{context}{error}");
    match error {
        Error::Input(input) => InputError::new_err((message, input.line(), input.column())),
        // Given the number, Python picks the subclass and can add the file's name.
        Error::Io(error) => match error.raw_os_error() {
            Some(number) if cfg!(unix) => PyOSError::new_err((number, message)),
            _ => error.into(),
        },
        Error::OffMap { .. } => PyIndexError::new_err(message),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Runs `work` while other Python threads go on.
pub fn detached<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> thawbeam::Result<T> + Send,
) -> PyResult<T> {
    py.detach(work).map_err(|error| exception(error, ""))
}

//! Errors and warnings, with settings spelled as JavaScript's options.

use crate::Fault;
use thawbeam_core::hint::{Setting, Spell, Value};
use thawbeam_core::{Error, Warning};

pub fn as_option(setting: &Setting) -> String {
    let mut words = setting.name.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    name.extend(words.map(|word| word[..1].to_uppercase() + &word[1..]));
    match &setting.value {
        Value::Any => format!("`{name}`"),
        Value::On => format!("`{name}: true`"),
        Value::Word(word) => format!("`{name}: \"{word}\"`"),
        Value::Number(number) => format!("`{name}: {number}`"),
    }
}

pub fn fault(error: Error) -> Fault {
    let error = error.spelled(as_option);
    let place = match &error {
        Error::Input(error) => Some([error.line(), error.column()]),
        _ => None,
    };
    let message = error.to_string();
    Fault { message, place }
}

pub fn messages(warnings: &[Warning]) -> Vec<String> {
    let message = |warning: &Warning| warning.clone().spelled(as_option).to_string();
    warnings.iter().map(message).collect()
}

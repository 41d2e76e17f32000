//! Messages that name a setting, which each front end spells in its own way.
//!
//! ```
//! use thawbeam_core::hint::{Hinted, Setting};
//!
//! let message = Hinted::from("skip it with ") + Setting::word("labels", "header");
//! assert_eq!(message.as_str(), "skip it with `labels(Header)`");
//! let shouted = message.spelled(|setting| setting.name.to_uppercase());
//! assert_eq!(shouted.as_str(), "skip it with LABELS");
//! ```

use std::fmt;
use std::ops::{Add, Range};

/// An option of a reader or a query, perhaps with the value that is advised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// As in Rust, such as `turn_at`.
    pub name: &'static str,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// The setting is only named.
    Any,
    /// A switch, turned on.
    On,
    /// One of a few words.
    Word(&'static str),
    /// A number, as every language writes it.
    Number(String),
}

impl Setting {
    pub const fn named(name: &'static str) -> Self {
        let value = Value::Any;
        Self { name, value }
    }

    pub const fn on(name: &'static str) -> Self {
        let value = Value::On;
        Self { name, value }
    }

    pub const fn word(name: &'static str, word: &'static str) -> Self {
        let value = Value::Word(word);
        Self { name, value }
    }

    pub fn number(name: &'static str, number: impl fmt::Display) -> Self {
        let value = Value::Number(number.to_string());
        Self { name, value }
    }

    /// Not a setting of any reader, but the caller's way to ask for heights instead of walls.
    pub const HEIGHTS: Self = Self::on("heights");
}

/// How a front end writes a setting.
pub type Spelling = fn(&Setting) -> String;

/// The library's own spelling: the method of a builder.
pub fn in_rust(setting: &Setting) -> String {
    let name = setting.name;
    match &setting.value {
        _ if *setting == Setting::HEIGHTS => "`read_heights`".into(),
        Value::Any => format!("`{name}`"),
        Value::On => format!("`{name}(true)`"),
        Value::Word(word) => format!("`{name}({}{})`", word[..1].to_uppercase(), &word[1..]),
        Value::Number(number) => format!("`{name}({number})`"),
    }
}

/// A message, joined with `+` from text and [`Setting`]s. It reads as Rust until it is spelled anew.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hinted {
    text: String,
    settings: Vec<(Range<usize>, Setting)>,
}

impl Hinted {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The same message as plain text, with each setting in that spelling.
    pub fn spelled(mut self, spelling: Spelling) -> Self {
        while let Some((place, setting)) = self.settings.pop() {
            self.text.replace_range(place, &spelling(&setting));
        }
        self
    }
}

impl From<String> for Hinted {
    fn from(text: String) -> Self {
        let settings = Vec::new();
        Self { text, settings }
    }
}

impl From<&str> for Hinted {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Hinted {
    fn from(setting: Setting) -> Self {
        let text = in_rust(&setting);
        let settings = vec![(0..text.len(), setting)];
        Self { text, settings }
    }
}

impl<T: Into<Hinted>> Add<T> for Hinted {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        let (more, shift) = (more.into(), self.text.len());
        for (place, setting) in more.settings {
            let place = place.start + shift..place.end + shift;
            self.settings.push((place, setting));
        }
        self.text.push_str(&more.text);
        self
    }
}

impl fmt::Display for Hinted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// An error or warning whose settings can be put in a front end's words.
pub trait Spell {
    #[must_use]
    fn spelled(self, spelling: Spelling) -> Self;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_settings_are_spelled_and_never_text_that_looks_like_one() {
        let cure = Hinted::from(Setting::number("nodata", -1)) + " or " + Setting::on("digits");
        let message = Hinted::from("'`digits(true)`' é: ") + cure + ".";
        let spelled = message.spelled(|setting| format!("<{}>", setting.name));
        assert_eq!(
            spelled.as_str(),
            "'`digits(true)`' é: <nodata> or <digits>."
        );
    }
}

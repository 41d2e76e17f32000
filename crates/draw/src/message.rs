//! Text in both of the viewer's languages.

use serde::Serialize;

/// A [`Message`] from two format strings.
macro_rules! say {
    ($english:literal, $korean:literal) => {
        $crate::Message::new(format!($english), format!($korean))
    };
}

/// The same thing in English and in Korean. Figures show the English: their font has no Korean.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Message {
    pub(crate) en: String,
    pub(crate) ko: String,
}

impl Message {
    pub fn new(english: impl Into<String>, korean: impl Into<String>) -> Self {
        let (en, ko) = (english.into(), korean.into());
        Self { en, ko }
    }

    /// Text that needs no translation, such as a number.
    pub(crate) fn same(text: &str) -> Self {
        Self::new(text, text)
    }

    /// This message, `joint`, and then `more`.
    pub(crate) fn and(&self, joint: &str, more: &Self) -> Self {
        let en = format!("{}{joint}{}", self.en, more.en);
        Self::new(en, format!("{}{joint}{}", self.ko, more.ko))
    }
}

/// `text` with the characters replaced that would steer a terminal or break an XML parser.
pub(crate) fn printable(text: &str) -> String {
    let is_unfit = |char: char| {
        let reorders = matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        char.is_control() || reorders || matches!(char, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_unfit, "\u{fffd}")
}

/// `text` as the content of an element or attribute of SVG or HTML.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A number as people write it, unless that takes hundreds of zeros.
pub(crate) fn exact(number: impl thawbeam_core::Height) -> String {
    let plain = number.to_string();
    if plain.len() > 24 {
        format!("{:e}", number.to_f64())
    } else {
        plain
    }
}

/// A computed length or cost: to two decimals, or to three digits if it is small.
pub(crate) fn rounded(number: f64) -> String {
    let short = match number.abs() {
        1.0.. => format!("{number:.2}"),
        _ => format!("{number:.2e}"),
    };
    exact(short.parse().unwrap_or(number))
}

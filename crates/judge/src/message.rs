//! The two languages of a report.

/// A language that people read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    English,
    Korean,
}

/// Something to be said, in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    pub english: String,
    pub korean: String,
}

impl Message {
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::English => &self.english,
            Lang::Korean => &self.korean,
        }
    }

    /// This, and then another sentence.
    pub fn and(self, next: Self) -> Self {
        self.joined(" ", &next)
    }

    /// This, and a quotation or an item on the line below.
    pub(crate) fn above(self, quotation: Self) -> Self {
        self.joined("\n", &quotation)
    }

    fn joined(self, joint: &str, next: &Self) -> Self {
        Self {
            english: self.english + joint + &next.english,
            korean: self.korean + joint + &next.korean,
        }
    }
}

/// A [`Message`] from two format strings, English first. The messages named after a semicolon go
/// into each string in its own language.
#[macro_export]
macro_rules! say {
    ($english:literal, $korean:literal $(,)? $(; $($part:ident),+)?) => {
        $crate::Message {
            english: format!($english $($(, $part = $part.english)+)?),
            korean: format!($korean $($(, $part = $part.korean)+)?),
        }
    };
}

//! The two languages of a report.

/// A language that people read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    /// English
    English,
    /// Korean
    Korean,
}

impl Lang {
    /// The language of the locale's messages.
    pub fn of_locale() -> Self {
        let settings = ["LC_ALL", "LC_MESSAGES", "LANG"].map(std::env::var);
        let locale = settings.into_iter().flatten().find(|name| !name.is_empty());
        let language = locale
            .as_deref()
            .and_then(|name| name.split(['_', '-', '.']).next());
        match language {
            Some("ko") => Self::Korean,
            _ => Self::English,
        }
    }
}

/// Something to be said, in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    pub english: String,
    pub korean: String,
}

impl Words {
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

    /// This, and a quotation on the line below.
    pub fn above(self, quotation: Self) -> Self {
        self.joined("\n", &quotation)
    }

    fn joined(self, joint: &str, next: &Self) -> Self {
        Self {
            english: self.english + joint + &next.english,
            korean: self.korean + joint + &next.korean,
        }
    }
}

/// [`Words`] from two format strings, English first.
macro_rules! say {
    ($english:literal, $korean:literal $(,)?) => {
        $crate::words::Words {
            english: format!($english),
            korean: format!($korean),
        }
    };
}
pub(crate) use say;

//! Programming languages, and the limits that the original judge gave each.

use std::path::Path;
use std::time::Duration;

use super::runner::Limits;
use thawbeam_core::puzzle::Puzzle;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
    PyPy,
    JavaScript,
    Kotlin,
    Go,
}

impl Language {
    pub fn of_source(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "kt" => Self::Kotlin,
            "go" => Self::Go,
            _ => return None,
        })
    }

    /// The language of a command that starts with an interpreter, such as `python3.12`.
    pub fn of_interpreter(program: &Path) -> Option<Self> {
        let name = program.file_name()?.to_str()?;
        match name.trim_end_matches(|last: char| last == '.' || last.is_ascii_digit()) {
            "python" => Some(Self::Python),
            "pypy" => Some(Self::PyPy),
            "java" => Some(Self::Java),
            "kotlin" => Some(Self::Kotlin),
            "node" | "nodejs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    /// Whether its programs start at once and run at the machine's speed.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp | Self::Rust | Self::Go)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Rust => "Rust",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::PyPy => "PyPy",
            Self::JavaScript => "JavaScript",
            Self::Kotlin => "Kotlin",
            Self::Go => "Go",
        }
    }
}

/// The puzzle's limits with the language's allowances. The stack may take all the memory.
pub fn limits(puzzle: Puzzle, language: Option<Language>) -> Limits {
    let (t, m) = match puzzle {
        Puzzle::Laser => (1, 128),
        Puzzle::Mirrors => (2, 128),
        _ => (1, 256),
    };
    let (seconds, megabytes) = match language {
        None | Some(Language::C | Language::Cpp) => (t, m),
        Some(Language::Rust) => (t, m + 16),
        Some(Language::Java | Language::Kotlin) => (2 * t + 1, 2 * m + 16),
        Some(Language::Python) => (3 * t + 2, 2 * m + 32),
        Some(Language::PyPy) => (3 * t + 2, 2 * m + 128),
        Some(Language::JavaScript) => (3 * t + 2, 2 * m),
        Some(Language::Go) => (t + 2, m + 512),
    };
    Limits {
        time: Duration::from_secs(seconds),
        memory: megabytes * MEGABYTE,
        stack: megabytes * MEGABYTE,
    }
}

/// How many small maps a language can start on in some seconds.
pub fn small_map_count(language: Option<Language>) -> usize {
    match language {
        Some(language) if language.is_native() => 3000,
        Some(Language::Python) | None => 600,
        Some(_) => 400,
    }
}

//! Cutting a line into fields, and what one field means.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Separator {
    /// Any run of spaces and tabs, so that no field is empty.
    Blank = b' ',
    Tab = b'\t',
    Comma = b',',
    Semicolon = b';',
}

impl Separator {
    /// The field at byte `at` without its padding, and where the next one starts if there is one.
    pub fn field(self, line: &[u8], at: usize) -> (Range<usize>, Option<usize>) {
        let skip_blanks = |at: usize| line.len() - line[at..].trim_ascii_start().len();
        if self == Self::Blank {
            let (start, from) = (skip_blanks(at), past_quotes(line, skip_blanks(at)));
            let length = line[from..].iter().position(u8::is_ascii_whitespace);
            let end = length.map_or(line.len(), |length| from + length);
            return (
                start..end,
                Some(skip_blanks(end)).filter(|&next| next < line.len()),
            );
        }
        let from = past_quotes(
            line,
            at + line[at..].iter().take_while(|&&byte| byte == b' ').count(),
        );
        let stop = memchr::memchr(self as u8, &line[from..]).map(|length| from + length);
        let padded = line[at..stop.unwrap_or(line.len())].trim_ascii_end();
        let end = at + padded.len();
        (
            end - padded.trim_ascii_start().len()..end,
            stop.map(|stop| stop + 1),
        )
    }

    /// Every field of the line, without padding or quotes.
    pub fn fields(self, line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
        let first = self.field(line, 0);
        std::iter::successors(Some(first), move |(_, next)| {
            Some(self.field(line, (*next)?))
        })
        .map(|(field, _)| unquoted(&line[field]))
    }
}

/// Where the quoted text at `at` ends, which may hold separators and doubled quotes; else `at`.
fn past_quotes(line: &[u8], mut at: usize) -> usize {
    while let [b'"', rest @ ..] = &line[at..]
        && let Some(length) = memchr::memchr(b'"', rest)
    {
        at += length + 2;
    }
    at
}

pub(super) fn unquoted(field: &[u8]) -> &[u8] {
    match field {
        [b'"', inner @ .., b'"'] => inner.trim_ascii(),
        _ => field,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// Digits alone, within 64 bits.
    Integer(i128),
    Real(f64),
    /// An empty field, or a word that stands for one.
    Missing,
    /// A number that an `f64` would turn into zero or infinity.
    OutOfRange,
}

/// How R, Excel, SQL and Python write an empty field.
const MISSING: [&str; 7] = ["", "NA", "N/A", "#N/A", "<NA>", "null", "None"];

impl Value {
    /// The meaning of a field without quotes, whose decimal mark is a point.
    pub fn of(field: &[u8]) -> Option<Self> {
        let text = std::str::from_utf8(field).ok()?;
        if let Some(magnitude) = text.strip_prefix('−').filter(|rest| !rest.starts_with('−')) {
            return Self::of(format!("-{magnitude}").as_bytes());
        }
        let within_64_bits = |value: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(value);
        if let Some(value) = text.parse().ok().filter(within_64_bits) {
            return Some(Self::Integer(value));
        }
        if let Ok(value) = text.parse::<f64>() {
            let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
            let nonzero = mantissa.contains(|digit| ('1'..='9').contains(&digit));
            let lost = nonzero && (value == 0.0 || value.is_infinite());
            return Some(if lost {
                Self::OutOfRange
            } else {
                Self::Real(value)
            });
        }
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        match () {
            () if is("false") => Some(Self::Integer(0)),
            () if is("true") => Some(Self::Integer(1)),
            () => MISSING.into_iter().any(is).then_some(Self::Missing),
        }
    }

    /// The same with either decimal mark.
    pub fn of_either_mark(field: &[u8]) -> Option<Self> {
        let pointed: Vec<_> = field.iter().map(|&byte| with_point(byte)).collect();
        Self::of(&pointed)
    }

    /// The nearest `f64`: NaN if there is none.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Real(value) => value,
            Self::Missing | Self::OutOfRange => f64::NAN,
        }
    }
}

#[inline(always)]
pub(super) fn with_point(byte: u8) -> u8 {
    if byte == b',' { b'.' } else { byte }
}

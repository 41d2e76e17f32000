//! A line of numbers.

use super::field::{Separator, Value, unquoted, with_point};
use crate::engine::Engine;
use crate::error::Result;
use crate::grid::{try_push, try_reserve};
use crate::text::{Line, quoted};

/// Any integer of this many digits is exact as an `f64`.
const EXACT_DIGITS: usize = 15;
const POWERS_OF_TEN: [f64; EXACT_DIGITS] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
];

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// NaN where a value is missing.
    pub values: Vec<f64>,
    /// The integers that `values` may have rounded, with their places.
    pub huge: Vec<(usize, i128)>,
    /// Whether some number is not written as an integer.
    pub real: bool,
}

impl Row {
    pub fn clear(&mut self) {
        self.values.clear();
        self.huge.clear();
        self.real = false;
    }

    pub fn push(&mut self, value: Value) -> Result<()> {
        match value {
            Value::Integer(integer) if integer.abs() >= 1 << f64::MANTISSA_DIGITS => {
                try_push(&mut self.huge, (self.values.len(), integer))?;
            }
            Value::Real(real) => self.real |= !real.is_nan(),
            _ => {}
        }
        try_push(&mut self.values, value.to_f64())
    }
}

pub(super) struct Parser {
    engine: Engine,
    separator: Separator,
    decimal_comma: bool,
    allow_missing: bool,
    /// The first lines with a decimal point and with a decimal comma.
    marks: [Option<u64>; 2],
    pointed: Vec<u8>,
    row: Row,
}

impl Parser {
    pub fn new(separator: Separator, decimal_comma: bool, allow_missing: bool) -> Result<Self> {
        Ok(Self {
            engine: Engine::current()?,
            separator,
            decimal_comma,
            allow_missing,
            marks: [None; 2],
            pointed: Vec::new(),
            row: Row::default(),
        })
    }

    /// The numbers from byte `start` of the line on.
    pub fn parse(&mut self, line: Line, start: usize) -> Result<&Row> {
        self.row.huge.clear();
        self.row.real = false;
        if self.parse_digits(&line.bytes[start..])? {
            return Ok(&self.row);
        }
        let mut pointed = std::mem::take(&mut self.pointed);
        let mut bytes = line.bytes;
        if self.decimal_comma && self.has_decimal_comma(line, start)? {
            pointed.clear();
            try_reserve(&mut pointed, bytes.len())?;
            pointed.extend(bytes.iter().map(|&byte| with_point(byte)));
            bytes = &pointed;
        }
        self.row.values.clear();
        let mut next = Some(start);
        while let Some(at) = next {
            next = match self.parse_usual(bytes, at)? {
                Some(at) => self.parse_field(line, bytes, at)?,
                None => None,
            };
        }
        self.pointed = pointed;
        Ok(&self.row)
    }

    /// Takes a line of single digits, as most tables of walls are, a vector at a time.
    fn parse_digits(&mut self, bytes: &[u8]) -> Result<bool> {
        let (separator, values) = (self.separator as u8, &mut self.row.values);
        let fits = move |&[digit, gap]: &[u8; 2]| digit.is_ascii_digit() & (gap == separator);
        let (pairs, &[last @ b'0'..=b'9']) = bytes.as_chunks() else {
            return Ok(false);
        };
        if !pairs.iter().take(4).all(fits) {
            return Ok(false);
        }
        try_reserve(values, (pairs.len() + 1).saturating_sub(values.len()))?;
        values.resize(pairs.len() + 1, 0.0);
        values[pairs.len()] = f64::from(last - b'0');
        Ok(self.engine.vectorize(
            #[inline(always)]
            || {
                let mut misfit = 0;
                for (value, &pair) in values.iter_mut().zip(pairs) {
                    let digit = u16::from_le_bytes(pair)
                        .wrapping_sub(u16::from_le_bytes([b'0', separator]));
                    misfit = misfit.max(digit);
                    *value = f64::from(digit);
                }
                misfit <= 9
            },
        ))
    }

    /// Takes fields while they are ordinary numbers, and tells where the first other one starts.
    fn parse_usual(&mut self, bytes: &[u8], mut at: usize) -> Result<Option<usize>> {
        let (separator, row) = (self.separator as u8, &mut self.row);
        loop {
            let mut start = at;
            while bytes.get(start) == Some(&b' ') {
                start += 1;
            }
            let Some((value, real, end)) = usual_number(bytes, start) else {
                return Ok(Some(at));
            };
            if bytes.get(end).is_some_and(|&byte| byte != separator) {
                return Ok(Some(at));
            }
            try_push(&mut row.values, value)?;
            row.real |= real;
            if end == bytes.len() {
                return Ok(None);
            }
            at = end + 1;
        }
    }

    /// Takes one field of any kind, and tells where the next one starts.
    fn parse_field(&mut self, line: Line, bytes: &[u8], at: usize) -> Result<Option<usize>> {
        let (field, next) = self.separator.field(bytes, at);
        if field.is_empty() && self.separator == Separator::Blank {
            return Ok(None);
        }
        let (row, written) = (&mut self.row, &line.bytes[field.clone()]);
        let problem = match Value::of(unquoted(&bytes[field.clone()])) {
            None => format!("{} is not a number{}", quoted(written), advice(written)),
            Some(Value::OutOfRange) => {
                format!("{} is past the range of a 64-bit float", quoted(written))
            }
            Some(Value::Missing) if !self.allow_missing => match unquoted(written) {
                [] => "this field is empty: write 0 for an open cell and 1 for a wall".into(),
                _ => format!(
                    "{} is neither open nor a wall: write 0 or 1",
                    quoted(written)
                ),
            },
            Some(value) => return row.push(value).map(|()| next),
        };
        Err(line.error(field.start, problem))
    }

    /// A file that has both marks uses one of them for thousands, and nothing says which.
    fn has_decimal_comma(&mut self, line: Line, start: usize) -> Result<bool> {
        let found = [b'.', b','].map(|mark| memchr::memchr(mark, &line.bytes[start..]));
        for (nth, offset) in found.into_iter().enumerate() {
            let Some(offset) = offset else { continue };
            self.marks[nth].get_or_insert(line.number);
            if let Some(other_line) = self.marks[1 - nth] {
                let (this, other) = [("point", "comma"), ("comma", "point")][nth];
                let message = format!(
                    "this is a {this}, but line {other_line} has a decimal {other}: \
                     use one decimal mark, and none for thousands"
                );
                return Err(line.error(start + offset, message));
            }
        }
        Ok(found[1].is_some())
    }
}

/// The number at `start` if it is an ordinary one, whether it has a point, and where it ends.
#[inline(always)]
fn usual_number(bytes: &[u8], start: usize) -> Option<(f64, bool, usize)> {
    let append_digits = |mut number: i64, mut at: usize| {
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        (number, at)
    };
    let negative = bytes.get(start) == Some(&b'-');
    let first = start + usize::from(negative);
    let (integer, point) = append_digits(0, first);
    if !(1..=EXACT_DIGITS).contains(&(point - first)) {
        return None;
    }
    if bytes.get(point) != Some(&b'.') {
        return Some((
            (if negative { -integer } else { integer }) as f64,
            false,
            point,
        ));
    }
    let (digits, end) = append_digits(integer, point + 1);
    if end - first <= EXACT_DIGITS + 1 && bytes.get(end) != Some(&b'e') {
        // Both operands are exact, so the quotient is the nearest `f64` to what is written.
        let value = digits as f64 / POWERS_OF_TEN[end - point - 1];
        return Some((if negative { -value } else { value }, true, end));
    }
    let (value, length) = fast_float2::parse_partial::<f64, _>(&bytes[start..]).ok()?;
    let written_zero = || {
        bytes[first..end]
            .iter()
            .all(|byte| matches!(byte, b'0' | b'.'))
    };
    (value.is_finite() && (value != 0.0 || written_zero())).then_some((value, true, start + length))
}

fn advice(field: &[u8]) -> &'static str {
    let inner = unquoted(field);
    let is_numeric = inner.last().is_some_and(u8::is_ascii_digit)
        && inner
            .iter()
            .all(|byte| b"0123456789-.,;' \t".contains(byte));
    match inner {
        [b'-' | b'0'..=b'9', ..] if is_numeric && field[0] == b'"' && inner.contains(&b',') => {
            ": a comma in quotes may mark decimals or thousands, so write decimal points, or \
             separate with semicolons"
        }
        [b'-' | b'0'..=b'9', ..] if is_numeric => {
            ": a table has one separator and no mark for thousands, and a decimal comma needs \
             semicolons or tabs"
        }
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_of_any_length_are_rounded_correctly() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..50_000 {
            let mut digits = |most| {
                (0..rng.usize(1..most))
                    .map(|_| rng.digit(10))
                    .collect::<String>()
            };
            let text = format!("-{}.{}", digits(9), digits(20));
            let expected = (text.parse().unwrap(), true, text.len());
            assert_eq!(usual_number(text.as_bytes(), 0), Some(expected));
        }
    }

    #[test]
    fn the_fast_paths_agree_with_field_by_field() {
        let mut rng = fastrand::Rng::with_seed(1);
        let pieces = "0|1|7|9|42|-3|2.5|-0.0|1e3|1.e-400|1.5e999|0.000e+00| 4|5 ||NA|x|:|/|\"8\"|\
                      9007199254740993|123456789012345|-|1.2.3|\t|1.5E2|3.";
        let pieces: Vec<_> = pieces.split('|').collect();
        let separators = [
            Separator::Blank,
            Separator::Tab,
            Separator::Comma,
            Separator::Semicolon,
        ];
        for engine in Engine::all().into_iter().cycle().take(8000) {
            let (separator, variety) = (separators[rng.usize(..4)], rng.usize(1..pieces.len()));
            let mut fields: Vec<_> = (0..rng.usize(1..90))
                .map(|_| pieces[rng.usize(..variety)])
                .collect();
            let odd = rng.usize(..fields.len());
            fields[odd] = pieces[rng.usize(..pieces.len())];
            let text = fields.join(&char::from(separator as u8).to_string());
            let line = Line {
                number: 1,
                bytes: text.as_bytes(),
            };
            let parser = || Parser {
                engine,
                ..Parser::new(separator, false, true).unwrap()
            };
            let (mut plain, mut next) = (parser(), Ok(Some(0)));
            while let Ok(Some(at)) = next {
                next = plain.parse_field(line, line.bytes, at);
            }
            let expected = format!("{:?}", next.map(|_| &plain.row));
            assert_eq!(
                format!("{:?}", parser().parse(line, 0)),
                expected,
                "{text:?}"
            );
        }
    }
}

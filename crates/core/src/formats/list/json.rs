//! A list as Python, NumPy, Java or C write it, turned into JSON5 and parsed.
//!
//! Lines and, as far as can be, columns stay where they were, so that the library's errors do too.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::start::OPENERS;
use crate::error::{Error, InputError, Result, Warning};
use crate::formats::Text;
use crate::formats::numbers::Value;
use crate::grid::try_push;
use crate::hint::{Hinted, Setting};
use crate::text::{Line, Skipped};

/// The text of a list, as the items of one more list that has a line of its own at each end.
pub(super) struct Json {
    text: String,
    first_line: u64,
    /// Where each outermost item starts, and each item of those.
    pub starts: [Vec<usize>; 2],
    /// Whether the rows were in quotes alone, and each has been given brackets.
    pub had_no_brackets: bool,
    pub warnings: Vec<Warning>,
}

impl Json {
    /// Reads `text` to its end. The list starts at that line and offset.
    pub fn read(text: &mut Text, (first_line, offset): (u64, usize)) -> Result<Self> {
        let mut writer = Writer {
            text: "[\n".into(),
            ..Writer::default()
        };
        let (mut before, mut after, mut has_ended) =
            (Skipped::default(), Skipped::default(), false);
        let skip = |skipped: &mut Skipped, line: Line, bytes: &[u8]| {
            if bytes.iter().any(|byte| !b" \t,;)`".contains(byte)) {
                skipped.add(Line { bytes, ..line });
            }
        };
        while let Some(line) = text.next()? {
            let start = match line.number {
                number if number < first_line => line.bytes.len(),
                number if number == first_line => offset,
                _ => 0,
            };
            skip(&mut before, line, &line.bytes[..start]);
            let mut end = start;
            if line.number >= first_line && !has_ended {
                end = writer.add(line, start)?;
                has_ended = end < line.bytes.len();
            }
            skip(&mut after, line, &line.bytes[end..]);
        }
        writer.push("]")?;
        let skipped = [
            (before, "before"),
            (writer.comments, "inside"),
            (after, "after"),
        ];
        let mut json = Self {
            text: writer.text,
            first_line,
            starts: writer.starts,
            had_no_brackets: writer.had_no_brackets,
            warnings: skipped
                .into_iter()
                .filter_map(|(text, side)| text.warning(side))
                .collect(),
        };
        text.finish(&mut json.warnings)?;
        if json.had_no_brackets {
            json.warnings.push(Warning::new(
                first_line,
                "skipped the quotes round each row",
            ));
        }
        Ok(json)
    }

    pub fn parse(&self) -> Result<Node> {
        json5::from_str(&self.text).map_err(|error| {
            let Some(place) = error.position().filter(|place| place.line > 0) else {
                let start = self.starts[0].last().copied().unwrap_or(0);
                return self.place(start).saying("this list is never closed");
            };
            let lines = self.text.split_inclusive('\n').take(place.line);
            let start: usize = lines.map(str::len).sum();
            let column = self.text[start..].char_indices().nth(place.column);
            let cause = error.to_string();
            let message = match error.code() {
                Some(json5::ErrorCode::ExpectedComma) => "a comma is missing here, or a bracket".into(),
                None if cause.contains("memory") => "this list does not fit in memory".into(),
                _ => {
                    Hinted::from("a list holds numbers, or symbols in straight quotes, but this is neither; ")
                        + "brackets are cells only if " + Setting::named("walls") + " or another option names them"
                }
            };
            self.place(start + column.map_or(0, |column| column.0))
                .saying(message)
        })
    }

    /// The place in the file of an offset in the text.
    pub fn place(&self, offset: usize) -> InputError {
        let (before, after) = self.text.as_bytes().split_at(offset);
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let end = offset + memchr::memchr(b'\n', after).unwrap_or(after.len());
        let number =
            self.first_line + (memchr::memchr_iter(b'\n', before).count() as u64).saturating_sub(1);
        let bytes = &self.text.as_bytes()[start..end];
        Line { number, bytes }.place(offset - start)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Token {
    #[default]
    Opener,
    Closer,
    Comma,
    Cell,
}

#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
    last: Token,
    starts: [Vec<usize>; 2],
    /// Whether a list has been seen in a list, after which the outer one is the whole map.
    is_nested: bool,
    /// Whether the first two cells had a comma between them. NumPy prints none.
    has_commas: Option<bool>,
    had_no_brackets: bool,
    comments: Skipped,
}

impl Writer {
    /// Adds the line from `start` on, and tells how far the list goes in it.
    fn add(&mut self, line: Line, start: usize) -> Result<usize> {
        let text = line.text();
        self.push(&" ".repeat(text[..start].chars().count()))?;
        let (mut at, mut lent_bracket) = (start, false);
        while let Some(&byte) = line.bytes.get(at) {
            let rest = &text[at..];
            let is_quote = matches!(byte, b'"' | b'\'');
            let stands_apart = at == 0 || line.bytes[at - 1].is_ascii_whitespace();
            let mut length = 1;
            match byte {
                b' ' | b'\t' => self.push(" ")?,
                _ if stands_apart && (byte == b'#' || rest.starts_with("//")) => {
                    self.comments.add(Line {
                        bytes: rest.as_bytes(),
                        ..line
                    });
                    length = rest.len();
                }
                b',' if self.last == Token::Cell && !*self.has_commas.get_or_insert(true) => {
                    return Err(line.error(
                        at,
                        "here is a comma, but earlier cells have none between them",
                    ));
                }
                b',' => self.push_token(",", Token::Comma)?,
                _ if self.starts[0].is_empty() && !is_quote && !OPENERS.contains(&byte) => {
                    return Err(line.error(at, "such quotes round a row would be cells: delete them, or use straight quotes"));
                }
                _ if self.depth == 0
                    && (self.is_nested || !is_quote && !OPENERS.contains(&byte)) =>
                {
                    break;
                }
                b']' | b')' | b'}' => self.close()?,
                b'.' if rest.starts_with("...") => {
                    return Err(line.error(at, "cells are left out here, as when NumPy prints a large array: save it as .npy"));
                }
                _ if OPENERS.contains(&byte) && self.depth == 2 => {
                    return Err(line.error(
                        at,
                        "a map is a list of rows, but this is a list inside a row",
                    ));
                }
                _ if OPENERS.contains(&byte) => self.open()?,
                _ => {
                    if self.depth == 0 {
                        self.open()?;
                        (lent_bracket, self.had_no_brackets) = (true, true);
                    }
                    length = if is_quote {
                        string_length(rest)
                    } else {
                        word_length(rest)
                    };
                    self.start_item(Token::Cell)?;
                    self.push_token(in_json(&rest[..length]), Token::Cell)?;
                }
            }
            at += length;
        }
        if lent_bracket && self.depth > 0 {
            self.close()?;
        }
        self.push("\n")?;
        Ok(at)
    }

    fn open(&mut self) -> Result<()> {
        self.start_item(Token::Opener)?;
        self.is_nested |= self.depth > 0;
        self.depth += 1;
        self.push_token("[", Token::Opener)
    }

    fn close(&mut self) -> Result<()> {
        self.depth -= 1;
        self.push_token("]", Token::Closer)
    }

    /// Notes where an item starts, after the comma that it may lack.
    fn start_item(&mut self, token: Token) -> Result<()> {
        let lacks_comma = match (self.last, token) {
            (Token::Closer, Token::Opener) => true,
            (Token::Cell, Token::Cell) => !*self.has_commas.get_or_insert(false),
            _ => false,
        };
        if lacks_comma {
            let end = self.text.len() - usize::from(self.text.ends_with([' ', '\n']));
            let ends_line = self.text.ends_with('\n');
            self.text.truncate(end);
            self.push(if ends_line { ",\n" } else { "," })?;
        }
        match self.starts.get_mut(self.depth) {
            Some(starts) => try_push(starts, self.text.len()),
            None => Ok(()),
        }
    }

    fn push_token(&mut self, text: &str, token: Token) -> Result<()> {
        self.last = token;
        self.push(text)
    }

    fn push(&mut self, text: &str) -> Result<()> {
        let no_room = Error::no_room_for::<u8>(self.text.len());
        self.text.try_reserve(text.len()).map_err(|_| no_room)?;
        self.text.push_str(text);
        Ok(())
    }
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let (quote, mut is_escaped) = (text.as_bytes()[0], true);
    let end = text.bytes().position(|byte| {
        let ends = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}

fn word_length(text: &str) -> usize {
    let end = text
        .bytes()
        .position(|byte| b" \t,\"'[](){}".contains(&byte));
    end.unwrap_or(text.len())
}

fn in_json(word: &str) -> &str {
    match word {
        "True" => "true",
        "False" => "false",
        "None" => "null",
        "nan" => "NaN",
        "inf" => "Infinity",
        "-inf" => "-Infinity",
        _ => word,
    }
}

pub(super) enum Node {
    Number(Value),
    /// A string of one character, which needs no memory of its own.
    Symbol(char),
    Text(String),
    List(Vec<Node>),
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of up to 64 bits, a string or a list")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Number(Value::Missing))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Number(Value::Integer(value.into())))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Number(Value::Integer(value.into())))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Number(Value::Integer(value.into())))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Number(Value::Real(value)))
    }

    fn visit_str<E: de::Error>(self, string: &str) -> Result<Node, E> {
        // Python's `readlines` keeps each line's end, and an escape may stand for what is invisible.
        let bytes = string.trim_end_matches(['\r', '\n']).as_bytes();
        let text = Line { number: 0, bytes }.text();
        if let Ok(symbol) = text.parse() {
            return Ok(Node::Symbol(symbol));
        }
        let mut owned = String::new();
        owned.try_reserve(text.len()).map_err(E::custom)?;
        Ok(Node::Text(owned + &text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            try_push(&mut list, item).map_err(de::Error::custom)?;
        }
        Ok(Node::List(list))
    }
}

//! The keys and values at the top of a YAML file.

use saphyr_parser::{Event, Marker, Parser};

use crate::error::{Error, InputError, Result};
use crate::formats::{Text, fault};
use crate::text::quoted;

/// A map's description is a few lines.
const MAX_BYTES: usize = 1 << 20;

pub(super) struct Yaml {
    text: String,
    entries: Vec<Entry>,
}

struct Entry {
    key: Scalar,
    /// All the scalars in its value, however they are nested.
    values: Vec<Scalar>,
}

#[derive(Clone)]
struct Scalar {
    text: String,
    start: Marker,
}

impl Yaml {
    pub fn read(lines: &mut Text) -> Result<Self> {
        let mut text = String::new();
        while let Some(line) = lines.next()? {
            text += &line.text();
            text.push('\n');
            if text.len() > MAX_BYTES {
                return Err(fault("a ROS map's description is past the limit of 1 MiB"));
            }
        }
        let mut yaml = Self {
            text,
            entries: Vec::new(),
        };
        yaml.entries = yaml.parse()?;
        Ok(yaml)
    }

    fn parse(&self) -> Result<Vec<Entry>> {
        let (mut entries, mut depth, mut key_is_next) = (Vec::<Entry>::new(), 0, true);
        for event in Parser::new_from_str(&self.text) {
            let (event, span) = event.map_err(|error| {
                self.error(
                    *error.marker(),
                    format!("this is not YAML: {}", error.info()),
                )
            })?;
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => {
                    depth -= 1;
                    key_is_next = true;
                }
                Event::Alias(_) => {
                    return Err(self.error(span.start, "write the value itself, not an alias"));
                }
                Event::Scalar(text, ..) => {
                    let (text, start) = (text.into_owned(), span.start);
                    let scalar = Scalar { text, start };
                    match entries.last_mut() {
                        Some(entry) if depth > 1 || !key_is_next => entry.values.push(scalar),
                        _ => entries.push(Entry {
                            key: scalar,
                            values: Vec::new(),
                        }),
                    }
                    key_is_next = !key_is_next;
                }
                _ => {}
            }
        }
        Ok(entries)
    }

    /// The `N` values of a key, which `expected` describes, if the key is there.
    fn find<const N: usize>(&self, key: &str, expected: &str) -> Result<Option<[Scalar; N]>> {
        let mut found = self.entries.iter().filter(|entry| entry.key.text == key);
        match (found.next(), found.next()) {
            (None, _) => Ok(None),
            (_, Some(again)) => Err(self.error(again.key.start, "the file gives this twice")),
            (Some(entry), None) => (entry.values.clone().try_into().map(Some))
                .map_err(|_| self.error(entry.key.start, format!("'{key}' must be {expected}"))),
        }
    }

    /// The `N` values of a key, each made by `parse`. `usual` stands in if the key is not there.
    pub fn get<T, const N: usize>(
        &self,
        key: &str,
        expected: &str,
        usual: Option<[T; N]>,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<[T; N]> {
        let Some(scalars) = self.find::<N>(key, expected)? else {
            return usual.ok_or_else(|| fault(format!("a ROS map must give '{key}': {expected}")));
        };
        let parsed = scalars.iter().map(|scalar| {
            parse(&scalar.text).ok_or_else(|| {
                let found = quoted(scalar.text.as_bytes());
                self.error(
                    scalar.start,
                    format!("'{key}' must be {expected}, not {found}"),
                )
            })
        });
        let mut parsed = parsed.collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|_| parsed.remove(0)))
    }

    /// The keys that are not among `known`, each with its line.
    pub fn other_keys(&self, known: &[&str]) -> impl Iterator<Item = (u64, &str)> {
        let keys = self.entries.iter().map(|entry| &entry.key);
        keys.filter(|key| !known.contains(&&*key.text))
            .map(|key| (key.start.line() as u64, &*key.text))
    }

    fn error(&self, place: Marker, message: impl Into<String>) -> Error {
        let line = self.text.lines().nth(place.line().saturating_sub(1));
        let line = line.unwrap_or_default();
        let offset = line.char_indices().nth(place.col());
        let offset = offset.map_or(line.len(), |(offset, _)| offset);
        InputError::in_line(place.line() as u64, line.as_bytes(), offset, message.into()).into()
    }
}

//! What each symbol means.

use crate::formats::Reader;
use crate::text::visible;

/// A cell's kind is a set of these. With none, it is a wall.
pub(super) const OPEN: u8 = 1;
pub(super) const TURN: u8 = 2;
pub(super) const END: u8 = 4;
pub(super) const UNKNOWN: u8 = 8;

const CHUNK: usize = 64;

pub struct Legend {
    symbols: Vec<(char, u8)>,
    /// The kind of every other symbol.
    other: u8,
    /// The usual symbols, in words.
    pub summary: String,
}

impl Legend {
    /// The format's own `walls` and `open` symbols, as the reader's settings change them.
    pub fn new(walls: &str, open: &str, reader: &Reader) -> Self {
        let (blocking, passing) = if reader.invert { (OPEN, 0) } else { (0, OPEN) };
        let mut legend = Self {
            symbols: Vec::new(),
            other: UNKNOWN,
            summary: format!("{walls:?} block and {open:?} are open"),
        };
        if let Some(walls) = &reader.walls {
            legend.other = passing;
            legend.add(walls, blocking);
        } else {
            legend.add(walls, blocking);
            legend.add(open, passing);
        }
        legend.add(reader.turn_at.as_deref().unwrap_or_default(), OPEN | TURN);
        legend.add(&String::from_iter(reader.sought()), OPEN | END);
        legend
    }

    fn add(&mut self, symbols: &str, kind: u8) {
        for symbol in visible(symbols) {
            match self.symbols.iter_mut().find(|known| known.0 == symbol) {
                Some(known) => known.1 |= kind,
                None => self.symbols.push((symbol, kind)),
            }
        }
    }

    pub fn names(&self, symbol: char) -> bool {
        self.symbols.iter().any(|known| known.0 == symbol)
    }

    #[inline]
    pub fn kind(&self, symbol: char) -> u8 {
        let known = self.symbols.iter().find(|known| known.0 == symbol);
        known.map_or(self.other, |known| known.1)
    }

    /// Writes the kind of each byte and gives the union of them all. A byte that is not ASCII
    /// counts as unknown. Call it inside `Engine::vectorize`.
    #[inline(always)]
    pub fn translate(&self, bytes: &[u8], kinds: &mut [u8]) -> u8 {
        let mut seen = [0; CHUNK];
        if let (Some(last), Some(last_kinds)) = (bytes.last_chunk(), kinds.last_chunk_mut()) {
            *last_kinds = self.translate_chunk(*last, &mut seen);
            for (kinds, bytes) in kinds.as_chunks_mut().0.iter_mut().zip(bytes.as_chunks().0) {
                *kinds = self.translate_chunk(*bytes, &mut seen);
            }
        } else if let Some(&first) = bytes.first() {
            let mut padded = [first; CHUNK];
            padded[..bytes.len()].copy_from_slice(bytes);
            kinds.copy_from_slice(&self.translate_chunk(padded, &mut seen)[..bytes.len()]);
        }
        seen.into_iter().fold(0, |all, kind| all | kind)
    }

    #[inline(always)]
    fn translate_chunk(&self, bytes: [u8; CHUNK], seen: &mut [u8; CHUNK]) -> [u8; CHUNK] {
        let mut kinds = [self.other; CHUNK];
        for &(symbol, kind) in &self.symbols {
            // No ASCII byte equals what stands in for a wider symbol.
            let symbol = u8::try_from(symbol).unwrap_or(u8::MAX);
            for lane in 0..CHUNK {
                kinds[lane] = if bytes[lane] == symbol {
                    kind
                } else {
                    kinds[lane]
                };
            }
        }
        for lane in 0..CHUNK {
            seen[lane] |= kinds[lane] | if bytes[lane].is_ascii() { 0 } else { UNKNOWN };
        }
        kinds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;

    #[test]
    fn vectors_agree_with_single_symbols() {
        let mut rng = fastrand::Rng::with_seed(1);
        let marked = Reader::new().ends("S@").turn_at("!é");
        for reader in [marked.clone(), marked.walls("#█").invert(true)] {
            let legend = Legend::new("#*X@", ". ", &reader);
            for (engine, len) in Engine::all()
                .into_iter()
                .flat_map(|e| (0..200).map(move |n| (e, n)))
            {
                let symbols = &b".# !*@S?"[..rng.usize(1..=8)];
                let bytes: Vec<_> = (0..len)
                    .map(|_| symbols[rng.usize(..symbols.len())])
                    .collect();
                let expected: Vec<_> = bytes.iter().map(|&byte| legend.kind(byte.into())).collect();
                let mut kinds = vec![0xFF; len];
                let seen = engine.vectorize(|| legend.translate(&bytes, &mut kinds));
                assert_eq!(seen, expected.iter().fold(0, |all, kind| all | kind));
                assert_eq!(kinds, expected);
            }
        }
    }
}

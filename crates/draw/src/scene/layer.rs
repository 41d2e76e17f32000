//! Numbers of any type, kept exactly, and the scale by which they are shaded.

use crate::memory;
use crate::message::{Message, exact, rounded};
use crate::palette::BANDS;
use crate::ticks::round_numbers;
use thawbeam_core::{Cell, Grid, Height, Result};

/// The least and the greatest of some ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub low: u64,
    pub high: u64,
}

impl Span {
    #[inline]
    pub fn widen(span: &mut Option<Self>, rank: u64) {
        let Self { low, high } = span.get_or_insert(Self {
            low: rank,
            high: rank,
        });
        (*low, *high) = (rank.min(*low), rank.max(*high));
    }
}

/// A number for each cell that has one.
///
/// Each is kept as its rank, its place among all the values of its type. So one body of code
/// serves every type, and loses no digit.
pub(crate) struct Layer {
    /// What the numbers are: "height", "day".
    pub name: Message,
    /// Whether they are heights, to be lit from one side.
    pub is_terrain: bool,
    /// Whether they are sums of floats, whose last digits mean nothing.
    pub is_computed: bool,
    pub span: Option<Span>,
    pub scale: Scale,
    /// The rank of 0, whether the type is a float, and its words of 32 bits.
    pub zero: u64,
    pub is_float: bool,
    pub words: usize,
    missing: Grid,
    /// In reading order, the low word first.
    ranks: Vec<u32>,
    to_f64: fn(u64) -> f64,
    to_text: fn(u64) -> String,
}

impl Layer {
    pub fn new<T: Height>(
        name: Message,
        rows: usize,
        cols: usize,
        number: impl Fn(Cell) -> Option<T>,
    ) -> Result<Self> {
        super::check_size(rows, cols)?;
        let mut layer = Self {
            name,
            is_terrain: false,
            is_computed: false,
            span: None,
            scale: Scale::linear(0.0, 0.0),
            zero: T::zeroed().rank(),
            is_float: T::HIGHEST.to_f64().is_infinite(),
            words: size_of::<T>().div_ceil(4),
            missing: Grid::new(0, 0)?,
            ranks: Vec::new(),
            to_f64: |rank| T::from_rank(rank).to_f64(),
            to_text: |rank| exact(T::from_rank(rank)),
        };
        layer.fill(rows, cols, &|cell| number(cell).map(T::rank))?;
        Ok(layer)
    }

    fn fill(&mut self, rows: usize, cols: usize, rank: &dyn Fn(Cell) -> Option<u64>) -> Result<()> {
        self.ranks = memory::filled(rows * cols * self.words, 0)?;
        let (mut low, mut high, mut is_whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        self.missing = Grid::from_fn(rows, cols, |row, col| {
            let Some(rank) = rank(Cell::new(row, col)) else {
                return true;
            };
            let words = &mut self.ranks[(row * cols + col) * self.words..][..self.words];
            for (word, part) in words.iter_mut().zip([rank, rank >> 32]) {
                *word = part as u32;
            }
            Span::widen(&mut self.span, rank);
            let number = (self.to_f64)(rank);
            if number.is_finite() {
                (low, high) = (low.min(number), high.max(number));
                is_whole &= number as i64 as f64 == number;
            }
            false
        })?;
        if low <= high {
            self.scale = Scale::linear(low, high);
            self.scale.is_whole = is_whole;
        }
        memory::require_headroom()
    }

    #[inline]
    pub fn rank(&self, cell: Cell) -> Option<u64> {
        if self.missing[cell] {
            return None;
        }
        let at = (cell.row * self.missing.cols() + cell.col) * self.words;
        let high = if self.words > 1 {
            self.ranks[at + 1]
        } else {
            0
        };
        Some(u64::from(high) << 32 | u64::from(self.ranks[at]))
    }

    /// The cells that have no number.
    pub fn missing(&self) -> &Grid {
        &self.missing
    }

    /// The nearest `f64`, for shading.
    #[inline]
    pub fn number(&self, rank: u64) -> f64 {
        (self.to_f64)(rank)
    }

    #[inline]
    pub fn band(&self, rank: u64) -> u8 {
        self.scale.part(self.number(rank), BANDS)
    }

    pub fn text(&self, rank: u64) -> String {
        match self.is_computed {
            true => rounded(self.number(rank)),
            false => (self.to_text)(rank),
        }
    }

    /// `3 to 7`, or `3`.
    pub fn range(&self, span: Span) -> Message {
        let [low, high] = [span.low, span.high].map(|rank| self.text(rank));
        match low == high {
            true => Message::same(&low),
            false => say!("{low} to {high}", "{low} ~ {high}"),
        }
    }
}

/// Where a number lies between two others.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub low: f64,
    pub high: f64,
    is_whole: bool,
    is_logarithmic: bool,
}

impl Scale {
    pub fn linear(low: f64, high: f64) -> Self {
        Self {
            low,
            high,
            is_whole: false,
            is_logarithmic: false,
        }
    }

    /// Goes by ratios if the numbers span orders of magnitude, or all but the greatest would look alike.
    pub fn use_ratios_if_wide(&mut self) {
        self.is_logarithmic = self.low > 0.0 && self.high / self.low >= 200.0;
    }

    /// From 0 at the low end to 1 at the high one.
    #[inline]
    fn share(&self, number: f64) -> f64 {
        match self.is_logarithmic {
            true => (number.ln() - self.low.ln()) / (self.high.ln() - self.low.ln()),
            // Halved, since the whole difference may overflow.
            false => (number / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0),
        }
    }

    /// In which of so many equal parts a number lies. One that is outside takes the nearest.
    #[inline]
    pub fn part(&self, number: f64, parts: usize) -> u8 {
        ((self.share(number) * parts as f64) as u8).min(parts as u8 - 1)
    }

    /// Every number on the scale, if they are whole and no more than `most`.
    pub fn few(&self, most: usize) -> Option<Vec<f64>> {
        let gaps = self.high - self.low;
        let numbers = (0..=gaps.min(most as f64) as usize).map(|n| self.low + n as f64);
        (self.is_whole && gaps < most as f64).then(|| numbers.collect())
    }

    /// Some round numbers with their shares, leaving room for `characters` along the whole scale.
    pub fn ticks(&self, characters: usize) -> Vec<(f64, String)> {
        let spaced = |count: usize| {
            if self.is_logarithmic {
                let [low, high] = [self.low, self.high].map(f64::log10);
                let powers = round_numbers(low, high, ((high - low) / count as f64).max(1.0));
                let number = |(power, _)| format!("1e{power}").parse().unwrap_or(f64::NAN);
                let label = |number: f64| match number {
                    0.001..=10_000.0 => (number, exact(number)),
                    _ => (number, format!("{number:e}")),
                };
                return powers.into_iter().map(number).map(label).collect();
            }
            round_numbers(self.low, self.high, (self.high - self.low) / count as f64)
        };
        let fits = |ticks: &Vec<(f64, String)>| {
            let widest = ticks.iter().map(|tick| tick.1.len()).max().unwrap_or(0);
            ticks.len() * (widest + 2) <= characters
        };
        let ticks = [8, 4, 2].into_iter().map(spaced).find(fits);
        let placed = |(number, label)| (self.share(number), label);
        ticks.into_iter().flatten().map(placed).collect()
    }
}

//! What the pixels of any picture mean, as walls or as heights.

use super::samples::make_room;
use crate::engine::Engine;
use crate::error::{Result, Warning};
use crate::formats::nodata::NoData;
use crate::formats::{HeightMap, Map, Reader, Sample, fault};
use crate::grid::{GridBuilder, RowWriter};
use crate::hint::{Hinted, Setting};

#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Grey; grey and alpha; red, green and blue; or those and alpha.
    pub channels: usize,
    /// The value of white. Past 255 a sample is two bytes, the high one first.
    pub max: u16,
}

impl Shape {
    pub fn is_deep(self) -> bool {
        self.max > u8::MAX.into()
    }

    pub(super) fn row_bytes(self) -> usize {
        self.cols * self.channels * (1 + usize::from(self.is_deep()))
    }
}

/// A picture being decoded from the top.
pub trait Picture {
    fn shape(&self) -> Shape;

    fn next_row(&mut self) -> Result<&[u8]>;

    /// Checks what follows the last row.
    fn finish(&mut self) -> Result<Vec<Warning>>;
}

/// The share of red, green and blue in brightness, by ITU-R BT.601.
const WEIGHTS: [u64; 3] = [299, 587, 114];
const WEIGHT: u64 = 1000;

pub fn read(mut picture: impl Picture, reader: &Reader) -> Result<Map> {
    let (engine, shape) = (Engine::current()?, picture.shape());
    let light = Light::new(
        shape.max,
        reader.threshold.unwrap_or(Reader::DEFAULT_THRESHOLD),
    );
    let mut grid = GridBuilder::new(shape.cols, Some(shape.rows))?;
    let mut inks = [u64::MAX, 0];
    for _ in 0..shape.rows {
        let row = picture.next_row()?;
        if !light.divides(inks) {
            inks = light.widened(inks, shape, row);
        }
        light.pack(engine, shape, row, grid.push_row()?);
    }
    let mut warnings = picture.finish()?;
    // A picture of one shade may well be meant so.
    if !light.divides(inks) && (inks[0] < inks[1] || reader.threshold.is_some()) {
        warnings.push(light.misses(inks));
    }
    Ok(Map::unmarked(grid.finish()?, warnings))
}

/// The threshold in whole numbers, so that no pixel is misjudged by rounding.
#[derive(Clone, Copy)]
struct Light {
    max: u64,
    /// The darkest grey that is open.
    darkest: u16,
    /// The most ink in an open pixel: its weighted darkness times its opacity.
    most_ink: u64,
}

impl Light {
    fn new(max: u16, threshold: u8) -> Self {
        let (max, threshold) = (u64::from(max), u64::from(threshold));
        Self {
            max,
            darkest: (threshold * max).div_ceil(255) as u16,
            most_ink: (255 - threshold) * WEIGHT * max * max / 255,
        }
    }

    /// Whether the least and the most ink of some pixels lie on both sides of the threshold.
    fn divides(self, [least, most]: [u64; 2]) -> bool {
        least <= self.most_ink && most > self.most_ink
    }

    /// The least and the most ink, with those of one more row.
    fn widened(self, inks: [u64; 2], shape: Shape, mut row: &[u8]) -> [u64; 2] {
        let size = row.len() / shape.cols;
        // The rows of a margin are all one shade.
        if row[size..] == row[..row.len() - size] {
            row = &row[..size];
        }
        row.chunks_exact(size).fold(inks, |[least, most], pixel| {
            let sample = |at: usize| match shape.is_deep() {
                true => u16::from_be_bytes([pixel[2 * at], pixel[2 * at + 1]]),
                false => pixel[at].into(),
            };
            let ink = match shape.channels {
                1 => self.ink([0].map(sample)),
                2 => self.ink([0, 1].map(sample)),
                3 => self.ink([0, 1, 2].map(sample)),
                _ => self.ink([0, 1, 2, 3].map(sample)),
            };
            [least.min(ink), most.max(ink)]
        })
    }

    /// The warning for a picture whose pixels are all on one side of the threshold.
    fn misses(self, inks: [u64; 2]) -> Warning {
        let black = WEIGHT * self.max * self.max;
        let [lightest, darkest] = inks.map(|ink| 255 * (black - ink) / black);
        let outcome = if inks[0] > self.most_ink {
            "every cell blocks"
        } else {
            "no cell blocks"
        };
        let message = Hinted::from(format!(
            "{outcome}, since brightness goes only from {darkest} to {lightest} of 255"
        ));
        Warning::new(
            None,
            match darkest < lightest {
                true => {
                    message
                        + ": split that range with "
                        + Setting::number("threshold", (darkest + lightest).div_ceil(2))
                }
                false => message + ", which no " + Setting::named("threshold") + " can split",
            },
        )
    }

    #[inline(always)]
    fn is_open<const CHANNELS: usize>(self, pixel: [u16; CHANNELS]) -> bool {
        self.ink(pixel) <= self.most_ink
    }

    /// How dark a pixel is when laid on white.
    #[inline(always)]
    fn ink<const CHANNELS: usize>(self, pixel: [u16; CHANNELS]) -> u64 {
        let brightness = match CHANNELS {
            1 | 2 => WEIGHT * u64::from(pixel[0]),
            _ => (0..3).map(|at| WEIGHTS[at] * u64::from(pixel[at])).sum(),
        };
        let opacity = match CHANNELS {
            2 | 4 => pixel[CHANNELS - 1].into(),
            _ => self.max,
        };
        // Both factors fit in 32 bits, which makes their product one vector instruction.
        u64::from((WEIGHT * self.max - brightness) as u32) * u64::from(opacity as u32)
    }

    fn pack(self, engine: Engine, shape: Shape, row: &[u8], mut writer: RowWriter) {
        engine.vectorize(
            #[inline(always)]
            || match (shape.channels, shape.is_deep()) {
                (1, false) => writer.pack(row, |grey| grey >= self.darkest as u8),
                (1, true) => writer.pack(row.as_chunks().0, |grey| {
                    u16::from_be_bytes(grey) >= self.darkest
                }),
                (2, deep) => self.pack_channels::<2>(row, deep, &mut writer),
                (3, deep) => self.pack_channels::<3>(row, deep, &mut writer),
                (_, deep) => self.pack_channels::<4>(row, deep, &mut writer),
            },
        );
    }

    #[inline(always)]
    fn pack_channels<const CHANNELS: usize>(self, row: &[u8], deep: bool, writer: &mut RowWriter) {
        if deep {
            let pixels = row.as_chunks().0.as_chunks::<CHANNELS>().0;
            for (col, pixel) in pixels.iter().enumerate() {
                if self.is_open(pixel.map(u16::from_be_bytes)) {
                    writer.clear(col);
                }
            }
        } else {
            let pixels = row.as_chunks::<CHANNELS>().0;
            writer.pack(
                pixels,
                #[inline(always)]
                |pixel| self.is_open::<CHANNELS>(std::array::from_fn(|at| pixel[at].into())),
            );
        }
    }
}

pub fn read_heights(mut picture: impl Picture, reader: &Reader) -> Result<HeightMap> {
    let mut map = match picture.shape().is_deep() {
        true => greys(&mut picture, reader, u16::from_be_bytes)?,
        false => greys(&mut picture, reader, u8::from_be_bytes)?,
    };
    map.warnings.extend(picture.finish()?);
    Ok(map)
}

/// The grey value of each pixel. One that is fully transparent has none.
fn greys<T: Sample, const N: usize>(
    picture: &mut dyn Picture,
    reader: &Reader,
    value: impl Fn([u8; N]) -> T,
) -> Result<HeightMap> {
    let Shape {
        rows,
        cols,
        channels,
        ..
    } = picture.shape();
    let has_alpha = channels % 2 == 0;
    let mut mask = has_alpha
        .then(|| GridBuilder::new(cols, Some(rows)))
        .transpose()?;
    let mut values = Vec::new();
    for row in 0..rows {
        let samples = picture.next_row()?.as_chunks::<N>().0;
        make_room(&mut values, cols, rows * cols)?;
        if channels == 1 {
            values.extend(samples.iter().map(|&sample| value(sample)));
            continue;
        }
        let mut shown = mask.as_mut().map(GridBuilder::push_row).transpose()?;
        for (col, pixel) in samples.chunks_exact(channels).enumerate() {
            values.push(value(pixel[0]));
            match &mut shown {
                Some(_) if pixel[channels - 1] == [0; N] => continue,
                Some(shown) => shown.clear(col),
                None => {}
            }
            if channels > 2 && (pixel[1] != pixel[0] || pixel[2] != pixel[0]) {
                return Err(fault(format!(
                    "the pixel at ({row}, {col}) is coloured, and a colour is no height: \
                     save the heights in greyscale"
                )));
            }
        }
    }
    let mask = mask.map(GridBuilder::finish).transpose()?;
    NoData::new(None, reader).apply((rows, cols), values, mask, None)
}

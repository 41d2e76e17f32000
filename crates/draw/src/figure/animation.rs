//! Images as the frames of a GIF.

use std::cmp::Reverse;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::raster::Image;
use crate::memory;
use crate::palette::Rgb;
use thawbeam_core::Result;

/// The index that lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;

/// Times, in hundredths of a second.
const WHOLE_RUN: usize = 600;
const LONGEST_FRAME: usize = 90;
const LAST_FRAME: usize = 300;

/// Writes a looping GIF of `count` images of one size, which rests on the last.
pub(super) fn encode(
    count: usize,
    image: impl Fn(usize) -> Result<Image>,
    file: &mut dyn Write,
) -> Result<()> {
    let mut shown = image(0)?;
    let (width, height) = (shown.width as u16, shown.height() as u16);
    let mut encoder = Encoder::new(file, width, height, &[]).map_err(io::Error::other)?;
    (encoder.set_repeat(Repeat::Infinite)).map_err(io::Error::other)?;
    for index in 0..count {
        let (palette, indices) = if index == 0 {
            quantize(shown.colours().map(Some), shown.pixels.len())?
        } else {
            let before = std::mem::replace(&mut shown, image(index)?);
            let pairs = shown.colours().zip(before.colours());
            quantize(
                pairs.map(|(now, then)| (now != then).then_some(now)),
                shown.pixels.len(),
            )?
        };
        let delay = if index + 1 == count {
            LAST_FRAME
        } else {
            (WHOLE_RUN / count).min(LONGEST_FRAME)
        };
        let frame = Frame {
            width,
            height,
            delay: delay as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

/// A palette, and an index for each of `count` pixels, where `None` is unchanged. The commonest
/// colours are kept exactly, so flat areas never flicker; only rare shades and smoothed edges are rounded.
fn quantize(
    changes: impl Iterator<Item = Option<Rgb>> + Clone,
    count: usize,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut indices = memory::with_capacity(count)?;
    let mut counts: FxHashMap<Rgb, usize> = FxHashMap::default();
    for colour in changes.clone().flatten() {
        *counts.entry(colour).or_default() += 1;
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
    let kept = &colours[..colours.len().min(UNCHANGED.into())];
    let nearest = |&colour: &Rgb| {
        let index = (0..kept.len()).min_by_key(|&index| kept[index].distance(colour));
        (colour, index.unwrap_or_default() as u8)
    };
    let index_of: FxHashMap<Rgb, u8> = colours.iter().map(nearest).collect();
    indices.extend(changes.map(|change| change.map_or(UNCHANGED, |colour| index_of[&colour])));
    let mut palette: Vec<u8> = kept.iter().flat_map(|colour| colour.0).collect();
    palette.resize(3 * 256, 0);
    Ok((palette, indices))
}

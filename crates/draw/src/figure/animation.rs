//! Images as the frames of a GIF.

use std::cmp::Reverse;
use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::raster::Image;
use crate::palette::Rgb;

/// The index that lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;

/// Times, in hundredths of a second.
const WHOLE_RUN: usize = 600;
const LONGEST_FRAME: usize = 90;
const LAST_FRAME: usize = 300;

/// A looping GIF of `count` images of one size, which rests on the last.
pub fn encode(count: usize, image: impl Fn(usize) -> Image) -> Result<Vec<u8>, EncodingError> {
    let mut shown = image(0);
    let (width, height) = (shown.width as u16, shown.height() as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    for index in 0..count {
        let before = (index > 0).then(|| std::mem::replace(&mut shown, image(index)));
        let (palette, indices) = quantize(&shown, before.as_ref());
        let delay = if index + 1 == count {
            LAST_FRAME
        } else {
            (WHOLE_RUN / count).min(LONGEST_FRAME)
        };
        encoder.write_frame(&Frame {
            width,
            height,
            delay: delay as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        })?;
    }
    encoder.into_inner()
}

/// A palette and an index for each pixel. The commonest colours among the changed pixels are
/// kept exactly, so flat areas never flicker; only the smoothed edges of shapes are rounded.
fn quantize(image: &Image, before: Option<&Image>) -> (Vec<u8>, Vec<u8>) {
    let changed = |(at, &pixel): (usize, &Rgb)| {
        let same = before.is_some_and(|before| before.pixels[at] == pixel);
        (!same).then_some(pixel)
    };
    let changes: Vec<Option<Rgb>> = image.pixels.iter().enumerate().map(changed).collect();
    let runs = || {
        changes
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0], run.len()))
    };

    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for (colour, length) in runs().filter_map(|(colour, length)| Some((colour?, length))) {
        *counts.entry(colour).or_default() += length;
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
    let kept = &colours[..colours.len().min(UNCHANGED.into())];
    let nearest = |&colour: &Rgb| {
        let index = (0..kept.len()).min_by_key(|&index| kept[index].distance(colour));
        (colour, index.unwrap_or_default() as u8)
    };
    let index_of: HashMap<Rgb, u8> = colours.iter().map(nearest).collect();

    let mut indices = Vec::with_capacity(changes.len());
    for (colour, length) in runs() {
        let index = colour.map_or(UNCHANGED, |colour| index_of[&colour]);
        indices.resize(indices.len() + length, index);
    }
    let mut palette: Vec<u8> = kept.iter().flat_map(|colour| colour.0).collect();
    palette.resize(3 * 256, 0);
    (palette, indices)
}

//! A TIFF as a picture, like a PNG.

use tiff_reader::{ColorModel, Ifd, TiffFile};

use super::image::{Image, explain};
use crate::error::{Result, Warning};
use crate::formats::binary::pixels::{Picture, Shape};
use crate::formats::fault;

pub(in crate::formats) struct TiffPicture<'a> {
    image: Image<'a>,
    warnings: Vec<Warning>,
}

impl<'a> TiffPicture<'a> {
    pub(super) fn new(file: &'a TiffFile, ifd: &'a Ifd, warnings: Vec<Warning>) -> Result<Self> {
        let image = Image::new(file, ifd, true)?;
        let channels = match ifd.color_model().map_err(explain)? {
            ColorModel::Grayscale { .. } | ColorModel::TransparencyMask => 1..=2,
            ColorModel::Separated { .. } => 0..=0,
            _ => 3..=4,
        };
        if !channels.contains(&image.layout.samples_per_pixel) {
            return Err(super::too_many_bands(ifd));
        }
        let number_type = image.number_type()?;
        if number_type.kind != b'u' || number_type.size > 2 {
            return Err(fault(format!(
                "this TIFF holds {number_type} numbers, which have no brightness"
            )));
        }
        Ok(Self { image, warnings })
    }
}

impl Picture for TiffPicture<'_> {
    fn shape(&self) -> Shape {
        let layout = &self.image.layout;
        Shape {
            rows: layout.height,
            cols: layout.width,
            channels: layout.samples_per_pixel,
            max: u16::MAX >> (16 - 8 * layout.bytes_per_sample),
        }
    }

    fn next_row(&mut self) -> Result<&[u8]> {
        let is_deep = self.image.layout.bytes_per_sample == 2;
        let row = self.image.next_row()?;
        if is_deep {
            let samples = row.as_chunks_mut::<2>().0.iter_mut();
            samples.for_each(|sample| sample.reverse());
        }
        Ok(row)
    }

    fn finish(&mut self) -> Result<Vec<Warning>> {
        Ok(std::mem::take(&mut self.warnings))
    }
}

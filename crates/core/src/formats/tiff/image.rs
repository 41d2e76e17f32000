//! One image of a TIFF file, decoded a band of strips or tiles at a time.

use tiff_reader::{Ifd, RasterLayout, TiffError, TiffFile};

use crate::error::{Error, Result};
use crate::formats::{NumberType, fault};

/// The most that a strip, or a row of tiles, may decode to.
pub(super) const MAX_BAND_BYTES: usize = 1 << 30;
/// Thin strips are decoded together, up to this many cells.
const BAND_CELLS: usize = 1 << 16;
/// A tile may be larger than its image, but no writer makes it larger than this too.
const LARGE_TILE: u64 = 4096 * 4096;

pub(super) struct Image<'a> {
    file: &'a TiffFile,
    ifd: &'a Ifd,
    /// Whether palettes and the like are turned into grey or red, green and blue.
    as_colours: bool,
    pub layout: RasterLayout,
    /// The sample that fills a block which the file leaves out, if it is not zero.
    pub sparse: Option<[u8; 8]>,
    /// The rows and columns of a strip or tile.
    block: (usize, usize),
    byte_counts: Vec<u64>,
    /// The rows decoded at a time.
    band_rows: usize,
    band: Vec<u8>,
    row: usize,
}

impl<'a> Image<'a> {
    pub fn new(file: &'a TiffFile, ifd: &'a Ifd, as_colours: bool) -> Result<Self> {
        let layout = match as_colours {
            true => ifd.decoded_raster_layout(),
            false => ifd.raster_layout(),
        };
        let layout = layout.map_err(explain)?;
        let (rows, cols) = match ifd.tile_height().zip(ifd.tile_width()) {
            Some(tile) => tile,
            None => (ifd.rows_per_strip().min(ifd.height()), ifd.width()),
        };
        let padded = (u64::from(ifd.height()) + 16) * (u64::from(ifd.width()) + 16);
        if !(1..=padded.max(LARGE_TILE)).contains(&(u64::from(rows) * u64::from(cols))) {
            return Err(fault(format!(
                "this TIFF is damaged: it claims blocks of {rows} x {cols} cells"
            )));
        }
        let block = (rows as usize, cols as usize);
        let byte_counts = ifd.tile_byte_counts().or_else(|| ifd.strip_byte_counts());
        Ok(Self {
            file,
            ifd,
            as_colours,
            layout,
            sparse: None,
            block,
            byte_counts: byte_counts.unwrap_or_default(),
            band_rows: (BAND_CELLS / layout.width).max(1).next_multiple_of(block.0),
            band: Vec::new(),
            row: 0,
        })
    }

    pub fn number_type(&self) -> Result<NumberType> {
        let kind = match self.layout.sample_format {
            1 => b'u',
            2 => b'i',
            _ => b'f',
        };
        match self.layout.bytes_per_sample {
            size @ (1 | 2 | 4 | 8) => Ok(NumberType { kind, size }),
            _ => Err(explain(TiffError::UnsupportedBitsPerSample(
                self.layout.bits_per_sample,
            ))),
        }
    }

    /// The samples of the next row, each in little-endian order.
    pub fn next_row(&mut self) -> Result<&mut [u8]> {
        let (in_band, len) = (self.row % self.band_rows, self.row_bytes());
        if in_band == 0 {
            self.decode_band()?;
        }
        self.row += 1;
        Ok(&mut self.band[in_band * len..][..len])
    }

    fn row_bytes(&self) -> usize {
        let pixel = self.layout.samples_per_pixel * self.layout.bytes_per_sample;
        self.layout.width.saturating_mul(pixel)
    }

    fn decode_band(&mut self) -> Result<()> {
        let rows = self.band_rows.min(self.layout.height - self.row);
        let decode = match self.as_colours {
            true => TiffFile::read_decoded_window_bytes_from_ifd,
            false => TiffFile::read_window_bytes_from_ifd,
        };
        self.band =
            decode(self.file, self.ifd, self.row, 0, rows, self.layout.width).map_err(explain)?;
        let Some(sample) = self.sparse else {
            return Ok(());
        };
        // The decoder fills a block that is left out with zeros, where GDAL means no-data.
        let (size, len) = (self.layout.bytes_per_sample, self.row_bytes());
        let pixel = size * self.layout.samples_per_pixel;
        let across = self.layout.width.div_ceil(self.block.1);
        for (row, bytes) in (self.row..).zip(self.band.chunks_exact_mut(len)) {
            let counts = self.byte_counts.iter().skip(row / self.block.0 * across);
            let parts = bytes.chunks_mut(self.block.1 * pixel).zip(counts);
            for (part, _) in parts.filter(|&(_, &count)| count == 0) {
                for pixel in part.chunks_exact_mut(pixel) {
                    pixel[..size].copy_from_slice(&sample[..size]);
                }
            }
        }
        Ok(())
    }
}

pub(super) fn explain(error: TiffError) -> Error {
    use TiffError::*;
    match error {
        Truncated { .. } | OffsetOutOfBounds { .. } => fault("this TIFF is cut short"),
        DecodeOutputAllocationFailed { requested, .. } => Error::no_room_for::<u8>(requested),
        DecodeOutputTooLarge { .. } => {
            fault("a strip or row of tiles of this TIFF is past the limit of 1 GiB")
        }
        UnsupportedCompression(_) => fault(format!(
            "this TIFF has an {error}: save it with deflate, LZW, zstd, LERC or PackBits"
        )),
        UnsupportedBitsPerSample(_) | UnsupportedSampleFormat(_) => fault(format!(
            "this TIFF has {error}: save it as integers or floats of 8, 16, 32 or 64 bits"
        )),
        _ => fault(format!("this TIFF is damaged: {error}")),
    }
}

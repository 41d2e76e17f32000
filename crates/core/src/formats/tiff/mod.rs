//! TIFF and GeoTIFF: one band of numbers, or a picture.

pub(super) mod geotags;
mod image;
mod picture;

use std::io::Read;

use tiff_reader::{ExtraSample, Ifd, OpenOptions, TiffFile};

use super::binary::pixels;
use super::binary::samples::make_room;
use super::grades::Grades;
use super::nodata::NoData;
use super::{HeightMap, Map, Number, NumberType, Reader, Sample, fault};
use crate::error::{Result, Warning};
use crate::grid::{Georeference, GridBuilder, try_reserve};
use image::{Image, explain};
use picture::TiffPicture;

const SUBFILE_TYPE: u16 = 254;
/// The bits of a subfile's type.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;
const ORIENTATION: u16 = 274;
const GDAL_METADATA: u16 = 42112;
pub(super) const GDAL_NODATA: u16 = 42113;

/// A file, whose first image is the map.
pub(super) struct Tiff {
    file: TiffFile,
    size: (usize, usize),
    georeference: Option<Georeference>,
    warnings: Vec<Warning>,
}

impl Tiff {
    /// Takes in the whole file, since its parts may come in any order. Nothing is decoded yet.
    pub fn open(mut source: impl Read, reader: &Reader) -> Result<Self> {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes)?;
        let options = OpenOptions {
            // Each block is decoded once.
            block_cache_bytes: 0,
            decode_output_bytes: image::MAX_BAND_BYTES,
            ..OpenOptions::default()
        };
        let file = TiffFile::from_bytes_with_options(bytes, options).map_err(explain)?;
        let first = file.ifd(0).map_err(explain)?;
        let size = reader.check_size(first.height().into(), first.width().into())?;
        let mut skipped = skipped(&file, first);
        let georeference = geotags::read(first).unwrap_or_else(|why| {
            skipped.push(why);
            None
        });
        let warning = |what| Warning::new(None, format!("skipped {what}"));
        Ok(Self {
            file,
            size,
            georeference,
            warnings: skipped.into_iter().map(warning).collect(),
        })
    }

    pub fn picture(&self) -> Result<TiffPicture<'_>> {
        TiffPicture::new(&self.file, self.first(), self.warnings.clone())
    }

    /// Reads walls, and applies [`Reader::invert`], which leaves no-data blocked.
    pub fn read(self, reader: &Reader) -> Result<Map> {
        let layout = self.first().raster_layout().map_err(explain)?;
        let could_be_grey = layout.sample_format == 1 && layout.bits_per_sample <= 16;
        let is_picture = reader.threshold.is_some()
            || layout.samples_per_pixel > 2
            || could_be_grey && self.georeference.is_none();
        let mut map = match is_picture {
            true => pixels::read(self.picture()?, reader)?,
            false => self.nonzero(reader.invert)?,
        };
        if is_picture && reader.invert {
            map.blocked = map.blocked.into_inverted();
        }
        map.georeference = self.georeference;
        Ok(map)
    }

    pub fn read_heights(self, reader: &Reader) -> Result<HeightMap> {
        let mut map = match self.first().samples_per_pixel() > 2 {
            true => pixels::read_heights(self.picture()?, reader)?,
            false => self.numbers(reader)?,
        };
        map.georeference = self.georeference;
        Ok(map)
    }

    fn first(&self) -> &Ifd {
        &self.file.ifds()[0]
    }

    fn band(&self) -> Result<Band<'_>> {
        let first = self.first();
        let has_alpha = matches!(
            first.extra_samples().map_err(explain)?[..],
            [ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha]
        );
        if first.samples_per_pixel() != 1 + u16::from(has_alpha) {
            return Err(too_many_bands(first));
        }
        let mut image = Image::new(&self.file, first, false)?;
        let number_type = image.number_type()?;
        let nodata = nodata(first, number_type)?;
        image.sparse = nodata.map(|nodata| number_type.encode(nodata));
        let is_mask = |ifd: &&Ifd| {
            let size = (ifd.height() as usize, ifd.width() as usize);
            subfile_type(ifd) == MASK && size == self.size && ifd.samples_per_pixel() == 1
        };
        let mask = self.file.ifds()[1..].iter().find(is_mask);
        Ok(Band {
            image,
            mask: (mask.map(|mask| Image::new(&self.file, mask, false))).transpose()?,
            has_alpha,
            number_type,
            nodata,
            values: Vec::new(),
            shown: Vec::new(),
        })
    }

    fn nonzero(&self, invert: bool) -> Result<Map> {
        let (mut band, (rows, cols)) = (self.band()?, self.size);
        let (number_type, mut warnings) = (band.number_type, self.warnings.clone());
        let nodata = band.nodata.map_or(f64::NAN, Number::to_f64);
        if nodata == 0.0 && !invert {
            let message = "0 is this file's no-data, and is read as open";
            warnings.push(Warning::new(None, message));
        }
        let (mut voids, mut has_voids) = (GridBuilder::new(cols, Some(rows))?, false);
        let (mut grid, mut grades) = (GridBuilder::new(cols, Some(rows))?, Grades::default());
        for _ in 0..rows {
            let (bytes, shown) = band.next_row()?;
            let values = bytes.chunks_exact(number_type.size);
            let values = values.map(|bytes| number_type.decode(bytes).to_f64());
            grades.note(values.clone().map(|value| value.abs().to_bits()));
            let (mut open, mut known) = (grid.push_row()?, voids.push_row()?);
            for (col, value) in values.enumerate() {
                if value.is_nan()
                    || value == nodata && value != 0.0
                    || shown.get(col) == Some(&false)
                {
                    has_voids = true;
                    continue;
                }
                known.clear(col);
                if (value == 0.0) != invert {
                    open.clear(col);
                }
            }
        }
        Ok(Map {
            nodata: has_voids.then(|| voids.finish()).transpose()?,
            grades,
            ..Map::unmarked(grid.finish()?, warnings)
        })
    }

    fn numbers(&self, reader: &Reader) -> Result<HeightMap> {
        let band = self.band()?;
        let NumberType { kind, size } = band.number_type;
        match (kind, size) {
            (b'u', 1) => self.decode(band, reader, u8::from_le_bytes),
            (b'u', 2) => self.decode(band, reader, u16::from_le_bytes),
            (b'u', 4) => self.decode(band, reader, |bytes| i64::from(u32::from_le_bytes(bytes))),
            (b'u', _) => self.decode(band, reader, u64::from_le_bytes),
            (b'i', 1) => self.decode(band, reader, |bytes| i16::from(i8::from_le_bytes(bytes))),
            (b'i', 2) => self.decode(band, reader, i16::from_le_bytes),
            (b'i', 4) => self.decode(band, reader, i32::from_le_bytes),
            (b'i', _) => self.decode(band, reader, i64::from_le_bytes),
            (_, 2) => self.decode(band, reader, |bytes| {
                half::f16::from_le_bytes(bytes).to_f32()
            }),
            (_, 4) => self.decode(band, reader, f32::from_le_bytes),
            (_, _) => self.decode(band, reader, f64::from_le_bytes),
        }
    }

    fn decode<T: Sample, const N: usize>(
        &self,
        mut band: Band,
        reader: &Reader,
        value: impl Fn([u8; N]) -> T,
    ) -> Result<HeightMap> {
        let (rows, cols) = self.size;
        let own = (band.image.sparse).map(|bytes| value(std::array::from_fn(|at| bytes[at])));
        let masked = band.has_alpha || band.mask.is_some();
        let (mut values, mut mask) = (Vec::new(), GridBuilder::new(cols, Some(rows))?);
        for _ in 0..rows {
            let (bytes, shown) = band.next_row()?;
            make_room(&mut values, cols, rows * cols)?;
            values.extend(bytes.as_chunks().0.iter().map(|&bytes| value(bytes)));
            if masked {
                let mut writer = mask.push_row()?;
                (0..cols)
                    .filter(|&col| shown[col])
                    .for_each(|col| writer.clear(col));
            }
        }
        let mask = masked.then(|| mask.finish()).transpose()?;
        let mut nodata = NoData::new(None, reader);
        if (band.number_type.kind, band.number_type.size) == (b'f', 2) {
            nodata = nodata.of_halves();
        }
        let mut map = nodata.apply(self.size, values, mask, own)?;
        map.warnings.splice(..0, self.warnings.clone());
        (map.storage.number_type, map.storage.nodata) = (band.number_type, band.nodata);
        Ok(map)
    }
}

/// The one band of numbers, and what hides parts of it.
struct Band<'a> {
    image: Image<'a>,
    mask: Option<Image<'a>>,
    has_alpha: bool,
    number_type: NumberType,
    nodata: Option<Number>,
    values: Vec<u8>,
    shown: Vec<bool>,
}

impl Band<'_> {
    /// The bytes of a row's numbers, and whether each is shown, which is empty if nothing hides any.
    fn next_row(&mut self) -> Result<(&[u8], &[bool])> {
        let (size, mut row) = (self.number_type.size, &*self.image.next_row()?);
        let is_set = |sample: &[u8]| sample.iter().any(|&byte| byte != 0);
        self.shown.clear();
        if self.has_alpha || self.mask.is_some() {
            try_reserve(&mut self.shown, row.len() / size)?;
        }
        if self.has_alpha {
            let pixels = row.chunks_exact(2 * size);
            self.values.clear();
            try_reserve(&mut self.values, row.len() / 2)?;
            (self.values).extend(pixels.clone().flat_map(|pixel| &pixel[..size]));
            (self.shown).extend(pixels.map(|pixel| is_set(&pixel[size..])));
            row = &self.values;
        } else if let Some(mask) = &mut self.mask {
            let size = mask.layout.bytes_per_sample;
            (self.shown).extend(mask.next_row()?.chunks_exact(size).map(is_set));
        }
        Ok((row, &self.shown))
    }
}

fn too_many_bands(ifd: &Ifd) -> crate::error::Error {
    fault(format!(
        "this TIFF has {} bands, but a map has one: pick it with gdal_translate -b",
        ifd.samples_per_pixel()
    ))
}

fn subfile_type(ifd: &Ifd) -> u32 {
    let tag = ifd.tag(SUBFILE_TYPE);
    tag.and_then(|tag| tag.value.as_u32()).unwrap_or(0)
}

fn text(ifd: &Ifd, code: u16) -> Option<&str> {
    ifd.tag(code)?.value.as_str()
}

/// The no-data value in the precision of the cells, if they can hold it.
fn nodata(ifd: &Ifd, number_type: NumberType) -> Result<Option<Number>> {
    let Some(text) = text(ifd, GDAL_NODATA).map(str::trim) else {
        return Ok(None);
    };
    let number = (text.parse().map(Number::Signed))
        .or_else(|_| text.parse().map(Number::Unsigned))
        .or_else(|_| text.parse().map(Number::Double));
    match number {
        Ok(number) => Ok(number_type.nearest(number)),
        Err(_) if text.is_empty() => Ok(None),
        Err(_) => Err(fault(format!(
            "this TIFF's no-data value, {}, is not a number",
            crate::text::quoted(text.as_bytes())
        ))),
    }
}

/// What the file holds that would change the map if it were heeded.
fn skipped(file: &TiffFile, first: &Ifd) -> Vec<&'static str> {
    let is_page = |ifd| subfile_type(ifd) & (OVERVIEW | MASK) == 0;
    let orientation = first.tag(ORIENTATION).and_then(|tag| tag.value.as_u16());
    let metadata = text(first, GDAL_METADATA).unwrap_or_default();
    let changes = |role: &str, neutral: f64| {
        let value = metadata.split_once(&format!("role=\"{role}\">"));
        let value = value.and_then(|(_, rest)| rest.split('<').next()?.parse::<f64>().ok());
        value.is_some_and(|value| value != neutral)
    };
    let parts = [
        (
            file.ifds()[1..].iter().any(is_page),
            "all but the first image",
        ),
        (
            orientation.is_some_and(|orientation| orientation != 1),
            "the orientation: rows and columns are as stored",
        ),
        (
            changes("scale", 1.0) || changes("offset", 0.0),
            "the band's scale and offset: answers and outputs are in the stored values; gdal_translate -unscale applies them first",
        ),
    ];
    let found = parts.into_iter().filter(|part| part.0);
    found.map(|part| part.1).collect()
}

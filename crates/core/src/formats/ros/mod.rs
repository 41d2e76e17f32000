//! ROS maps: a YAML file that names a picture, and says what its shades mean and where it lies.

mod yaml;

use std::io::{self, Read};

use super::binary::pixels::{Picture, Shape};
use super::binary::samples::make_room;
use super::binary::{png, pnm};
use super::detect::{self, Format, Opened};
use super::nodata::NoData;
use super::tiff::Tiff;
use super::{HeightMap, Map, Number, Reader, Text, fault};
use crate::error::{Error, Result, Warning};
use crate::grid::{Georeference, GridBuilder, try_reserve};
use crate::text::quoted;
use yaml::Yaml;

/// Opens the picture that a description names.
pub(super) type OpenImage<'a, 'r> = &'a mut dyn FnMut(&str) -> io::Result<Box<dyn Read + 'r>>;

const KEYS: [&str; 7] = [
    "image",
    "resolution",
    "origin",
    "negate",
    "occupied_thresh",
    "free_thresh",
    "mode",
];

/// A cell's occupancy runs from 0 to this, as in ROS's `OccupancyGrid`.
const OCCUPIED: u8 = 100;
const UNKNOWN: u8 = u8::MAX;

/// Whether three of a description's keys each stand before a colon in the first lines.
pub(super) fn begins(text: &Text) -> bool {
    let has = |key: &&str| {
        text.opening().any(|line| {
            let mut names = line.bytes.rsplit(|&byte| byte == b':').skip(1);
            names.any(|name| {
                let name = name.trim_ascii_end();
                let name = name.strip_suffix(b"\"").unwrap_or(name);
                name.ends_with(key.as_bytes())
            })
        })
    };
    KEYS.iter().filter(|key| has(key)).count() >= 3
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Between the thresholds a cell is unknown.
    Trinary,
    /// Between them its occupancy is in proportion.
    Scale,
    /// The grey value is the occupancy.
    Raw,
}

pub(super) struct Description {
    image: String,
    resolution: f64,
    /// The x and y of the lower left corner, and the angle by which the map is turned about it.
    origin: [f64; 3],
    negate: bool,
    occupied: f64,
    free: f64,
    mode: Mode,
    warnings: Vec<Warning>,
}

impl Description {
    pub fn read(text: &mut Text) -> Result<Self> {
        let yaml = Yaml::read(text)?;
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let share = |text: &str| number(text).filter(|share| (0.0..=1.0).contains(share));
        let [image] = yaml.get("image", "a file's name", None, |name| {
            Some(name.to_owned()).filter(|name| !name.is_empty() && name != "~")
        })?;
        let [resolution] = yaml.get("resolution", "the metres in a cell", None, |text| {
            number(text).filter(|&metres| metres > 0.0)
        })?;
        let origin = yaml.get("origin", "three numbers, [x, y, yaw]", None, number)?;
        let [negate] = yaml.get("negate", "0 or 1", None, |text| {
            match &*text.to_ascii_lowercase() {
                "0" | "false" | "no" | "off" => Some(false),
                "1" | "true" | "yes" | "on" => Some(true),
                _ => None,
            }
        })?;
        let [occupied] = yaml.get("occupied_thresh", "from 0 to 1", None, share)?;
        let [free] = yaml.get("free_thresh", "from 0 to 1", None, share)?;
        let usual = Some([Mode::Trinary]);
        let [mode] = yaml.get("mode", "trinary, scale or raw", usual, |text| match &*text
            .to_ascii_lowercase()
        {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        })?;
        let skipped = |(line, key): (u64, &str)| {
            Warning::new(line, format!("skipped the key {}", quoted(key.as_bytes())))
        };
        Ok(Self {
            image,
            resolution,
            origin,
            negate,
            occupied,
            free,
            mode,
            warnings: yaml.other_keys(&KEYS).map(skipped).collect(),
        })
    }

    /// The map in which occupied and unknown cells block.
    pub fn walls(mut self, open: OpenImage, reader: &Reader) -> Result<Map> {
        let mut grid = GridBuilder::new(0, None)?;
        let (rows, _) = self.each_row(open, reader, &mut |shape, occupancy| {
            if grid.rows() == 0 {
                grid = GridBuilder::new(shape.cols, Some(shape.rows))?;
            }
            grid.push_row()?.pack(occupancy, |cell| cell < OCCUPIED);
            Ok(())
        })?;
        let georeference = Some(self.georeference(rows)?);
        Ok(Map {
            georeference,
            ..Map::unmarked(grid.finish()?, self.warnings)
        })
    }

    /// Each cell's occupancy, with no data where it is unknown.
    pub fn heights(mut self, open: OpenImage, reader: &Reader) -> Result<HeightMap> {
        let (mut values, mut unknown) = (Vec::new(), GridBuilder::new(0, None)?);
        let size = self.each_row(open, reader, &mut |shape, occupancy| {
            if values.is_empty() {
                unknown = GridBuilder::new(shape.cols, Some(shape.rows))?;
            }
            unknown.push_row()?.pack(occupancy, |cell| cell != UNKNOWN);
            make_room(&mut values, shape.cols, shape.rows * shape.cols)?;
            values.extend_from_slice(occupancy);
            Ok(())
        })?;
        let mut map =
            NoData::new(None, reader).apply(size, values, Some(unknown.finish()?), None)?;
        map.georeference = Some(self.georeference(size.0)?);
        map.warnings.splice(..0, self.warnings);
        map.storage.nodata = Some(Number::Unsigned(UNKNOWN.into()));
        Ok(map)
    }

    fn georeference(&self, rows: usize) -> Result<Georeference> {
        let [x, y, yaw] = self.origin;
        let (along, across) = (self.resolution * yaw.cos(), self.resolution * yaw.sin());
        let (left, top) = (x - rows as f64 * across, y + rows as f64 * along);
        let mut place = Georeference::new([left, along, across, top, across, -along])?;
        place.is_ros = true;
        Ok(place)
    }

    /// Gives `take` the occupancy of each row of the image, and returns the image's size.
    fn each_row(
        &mut self,
        open: OpenImage,
        reader: &Reader,
        take: &mut dyn FnMut(Shape, &[u8]) -> Result<()>,
    ) -> Result<(usize, usize)> {
        let name = quoted(self.image.as_bytes());
        let mut read = || {
            let mut source = open(&self.image)?;
            match detect::open(&mut source, reader, false)? {
                (Format::Png, Opened::Binary(bytes)) => {
                    self.scan(&mut png::open(bytes, reader)?, take)
                }
                (Format::Tiff, Opened::Binary(bytes)) => {
                    self.scan(&mut Tiff::open(bytes, reader)?.picture()?, take)
                }
                (Format::Pnm, Opened::Binary(bytes)) => {
                    self.scan(&mut pnm::open_binary(bytes, reader)?, take)
                }
                (Format::Pnm, Opened::Text(text)) => {
                    self.scan(&mut pnm::open_text(text, reader)?, take)
                }
                _ => Err(fault("this is no PGM, PNG or TIFF picture")),
            }
        };
        // A line and column would be taken for the description's.
        read().map_err(|error| match error {
            Error::Io(error) => {
                io::Error::new(error.kind(), format!("its image {name}: {error}")).into()
            }
            Error::Input(error) => fault(format!("its image {name}: {error}")),
            error => error,
        })
    }

    fn scan(
        &mut self,
        picture: &mut dyn Picture,
        take: &mut dyn FnMut(Shape, &[u8]) -> Result<()>,
    ) -> Result<(usize, usize)> {
        let shape = picture.shape();
        let (colours, size) = (
            if shape.channels > 2 { 3 } else { 1 },
            1 + usize::from(shape.is_deep()),
        );
        let white = colours * usize::from(shape.max);
        let by_sum: Vec<_> = (0..=white).map(|sum| self.occupancy(sum, white)).collect();
        let value = |sample: &[u8]| {
            sample
                .iter()
                .fold(0, |sum, &byte| sum << 8 | usize::from(byte))
        };
        let mut occupancy = Vec::new();
        for _ in 0..shape.rows {
            let pixels = picture.next_row()?.chunks_exact(shape.channels * size);
            occupancy.clear();
            try_reserve(&mut occupancy, shape.cols)?;
            occupancy.extend(pixels.map(|pixel| match pixel.split_at(colours * size) {
                (_, alpha @ [_, ..]) if value(alpha) < shape.max.into() => UNKNOWN,
                (colour, _) => by_sum[colour.chunks_exact(size).map(value).sum::<usize>()],
            }));
            take(shape, &occupancy)?;
        }
        self.warnings.extend(picture.finish()?);
        Ok((shape.rows, shape.cols))
    }

    /// The occupancy of an opaque pixel whose colours add up to `sum`, where white's make `white`.
    fn occupancy(&self, sum: usize, white: usize) -> u8 {
        let share = if self.negate { sum } else { white - sum } as f64 / white as f64;
        match self.mode {
            Mode::Raw => match (sum as f64 * 255.0 / white as f64).round() as u8 {
                percent @ ..=OCCUPIED => percent,
                _ => UNKNOWN,
            },
            _ if share > self.occupied => OCCUPIED,
            _ if share < self.free => 0,
            Mode::Trinary => UNKNOWN,
            Mode::Scale => {
                ((share - self.free) / (self.occupied - self.free) * 100.0).round_ties_even() as u8
            }
        }
    }
}

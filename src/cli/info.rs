//! `thawbeam info`: what is read from a map's file.

use std::fmt::Write as _;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::value::RawValue;
use thawbeam_core::formats::write::Survey;
use thawbeam_core::formats::{Format, Number, Storage, format_of, looks_like_costs, open_cells};
use thawbeam_core::text::counted;
use thawbeam_core::with_heights;
use thawbeam_draw::Scene;

use super::input::{Inputs, is_standard_input};
use super::pictures::PictureArgs;
use super::reading::{HeightArgs, TableArgs, WallArgs};
use super::report::{self, FailedJson, Failure, Status};
use crate::formats::{HeightMap, Map, Reader};
use crate::{Error, Georeference, Warning};

const EXAMPLES: &str = "\
Examples:
  thawbeam info dem.tif                      the size, the range of heights, no-data and the place
  thawbeam info plan.png --threshold 100 --show   see which cells block
  thawbeam info table.csv --json

A file that may hold walls or heights is read both ways, unless an option belongs to one.
Exit status: 0 read, 2 bad input or usage.";

/// Say what is read from a map: its format, size and cells, and what was skipped
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("day", |day| day.hide(true)))]
#[command(mut_arg("show", |show| show.help("Draw the map in the terminal")))]
pub(super) struct Arguments {
    /// The map; - for standard input. Its format is told from its content
    #[arg(value_name = "MAP")]
    map: PathBuf,
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
    /// Read it as heights alone, as flood does
    #[arg(long, help_heading = "Reading the map", conflicts_with_all = ["walls", "threshold", "invert"])]
    heights: bool,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    walls: WallArgs,
    #[command(flatten)]
    numbers: HeightArgs,
    #[command(flatten)]
    pictures: PictureArgs,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let file = arguments.map.to_string_lossy();
    let mut out = io::stdout().lock();
    let mut inputs = Inputs::default();
    let reading = read(arguments, &mut inputs).inspect_err(|failure| {
        if arguments.json {
            // The failure is explained on standard error in any case.
            let error = (&failure.error).into();
            let _ = report::write_json_line(&mut out, &FailedJson { file: &file, error });
        }
    })?;
    let facts = Facts::of(&file, &reading);
    let mut drawing = String::new();
    if arguments.pictures.wanted() {
        let scene = reading
            .scene()
            .map_err(|error| Failure::in_file(&*file, error))?;
        drawing = arguments.pictures.render(scene, &arguments.map, &inputs)?;
    }
    match arguments.json {
        true => report::write_json_line(out, &facts)?,
        false => out.write_all((facts.text() + &drawing).as_bytes())?,
    }
    Ok(Status::Answered)
}

/// A map as walls, as heights or both.
struct Reading {
    format: Format,
    walls: Option<Map>,
    heights: Option<HeightMap>,
}

impl Reading {
    fn place(&self) -> Option<&Georeference> {
        let of_walls = self
            .walls
            .as_ref()
            .and_then(|map| map.georeference.as_ref());
        of_walls.or_else(|| self.heights.as_ref()?.georeference.as_ref())
    }

    fn scene(&self) -> crate::Result<Scene> {
        let scene = match (&self.walls, &self.heights) {
            (Some(map), _) => Scene::walls(&map.blocked),
            (_, Some(map)) => with_heights!(&map.heights, heights => Scene::heights(heights)),
            (None, None) => unreachable!("one reading has succeeded"),
        };
        Ok(self.place().into_iter().fold(scene?, Scene::georeference))
    }
}

fn read(arguments: &Arguments, inputs: &mut Inputs) -> Result<Reading, Failure> {
    let wall_reader = arguments.walls.apply(arguments.table.reader());
    let height_reader = arguments.numbers.apply(arguments.table.reader());
    let (wants_walls, wants_heights) = (
        arguments.walls.is_given(),
        arguments.heights || arguments.numbers.is_given(),
    );
    let mut source = Source::open(&arguments.map, inputs)?;
    let wall_format = source.format(&wall_reader, false)?;
    let walls = (wants_walls || !wants_heights).then(|| source.walls(&wall_reader));
    let has_symbols = wall_format.has_symbols();
    let is_settled =
        wants_walls || wall_format == Format::Ros || has_symbols && matches!(walls, Some(Ok(_)));
    let heights = (wants_heights || !is_settled).then(|| source.heights(&height_reader));
    // A reading that was not asked for may fail, as long as the other does not.
    let (walls, heights) = match (walls, heights) {
        (Some(Err(failure)), Some(Err(_))) if wall_format == Format::Plain && !wants_walls => (
            Some(with_other_symbols(&mut source, wall_reader, failure)?),
            None,
        ),
        (Some(Err(failure)), None) => return Err(failure),
        (Some(Err(failure)), Some(heights)) if wants_walls || has_symbols && heights.is_err() => {
            return Err(failure);
        }
        (walls, Some(Err(failure))) if wants_heights || !matches!(walls, Some(Ok(_))) => {
            return Err(failure);
        }
        (walls, heights) => (walls.and_then(Result::ok), heights.and_then(Result::ok)),
    };
    let is_terrain = |map: &Map| {
        let is_deep = |heights| {
            matches!(wall_format, Format::Png | Format::Pnm | Format::Tiff)
                && Storage::of(heights).number_type.size > 1
        };
        !wants_walls
            && heights
                .as_ref()
                .is_some_and(|heights| looks_like_costs(map) || is_deep(heights))
    };
    let walls = walls.filter(|map| !is_terrain(map));
    let heights = heights.filter(|heights| {
        walls
            .as_ref()
            .is_none_or(|map| size_of_walls(map) == size_of_heights(heights))
    });
    let format = match walls {
        Some(_) => wall_format,
        None => source.format(&height_reader, true)?,
    };
    Ok(Reading {
        format,
        walls,
        heights,
    })
}

/// A text map that failed for a few symbols such as `S` and `G`, which a query would name.
fn with_other_symbols(
    source: &mut Source,
    reader: Reader,
    mut failure: Failure,
) -> Result<Map, Failure> {
    const MOST_SYMBOLS: usize = 8;
    let mut symbols = String::new();
    for _ in 0..MOST_SYMBOLS {
        let Error::Input(error) = &failure.error else {
            break;
        };
        let symbol = error
            .excerpt()
            .and_then(|(text, at)| text[at..].chars().next());
        let is_new = |&symbol: &char| {
            !symbol.is_control() && symbol != '\u{FFFD}' && !symbols.contains(symbol)
        };
        let Some(symbol) = symbol.filter(is_new) else {
            break;
        };
        symbols.push(symbol);
        match source.walls(&reader.clone().marks(&symbols)) {
            Ok(mut map) => {
                let message = format!(
                    "{symbols:?} are counted as open; a query must name each, or give --walls"
                );
                map.warnings.push(Warning::new(None, message));
                return Ok(map);
            }
            Err(next) => failure = next,
        }
    }
    Err(failure)
}

fn size_of_walls(map: &Map) -> (usize, usize) {
    (map.blocked.rows(), map.blocked.cols())
}

fn size_of_heights(map: &HeightMap) -> (usize, usize) {
    with_heights!(&map.heights, heights => (heights.rows(), heights.cols()))
}

/// A file or stream that can be read from its start more than once.
struct Source<'a> {
    path: &'a Path,
    inputs: &'a mut Inputs,
    stream: Option<Recording>,
}

impl<'a> Source<'a> {
    fn open(path: &'a Path, inputs: &'a mut Inputs) -> Result<Self, Failure> {
        let mut stream = None;
        if is_standard_input(path) || !path.is_file() {
            let (rest, kept) = (inputs.open(path, "the map")?, Vec::new());
            stream = Some(Recording { rest, kept, at: 0 });
        }
        Ok(Self {
            path,
            inputs,
            stream,
        })
    }

    fn format(&mut self, reader: &Reader, heights: bool) -> Result<Format, Failure> {
        let format = match &mut self.stream {
            Some(stream) => format_of(stream.rewound(), reader, heights),
            None => format_of(self.inputs.open(self.path, "the map")?, reader, heights),
        };
        self.located(format)
    }

    fn walls(&mut self, reader: &Reader) -> Result<Map, Failure> {
        match self
            .stream
            .as_mut()
            .map(|stream| reader.read(stream.rewound()))
        {
            Some(map) => self.located(map),
            None => self.inputs.read_walls(self.path, reader),
        }
    }

    fn heights(&mut self, reader: &Reader) -> Result<HeightMap, Failure> {
        match self
            .stream
            .as_mut()
            .map(|stream| reader.read_heights(stream.rewound()))
        {
            Some(map) => self.located(map),
            None => self.inputs.read_heights(self.path, "the map", reader),
        }
    }

    fn located<T>(&self, outcome: crate::Result<T>) -> Result<T, Failure> {
        outcome.map_err(|error| Failure::in_file(self.path.to_string_lossy(), error))
    }
}

/// A stream that keeps what has been read of it.
struct Recording {
    rest: Box<dyn Read>,
    kept: Vec<u8>,
    at: usize,
}

impl Recording {
    fn rewound(&mut self) -> &mut Self {
        self.at = 0;
        self
    }
}

impl Read for Recording {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.at == self.kept.len() {
            let wanted = buffer.len();
            if (&mut self.rest)
                .take(wanted as u64)
                .read_to_end(&mut self.kept)?
                < wanted
            {
                // A terminal that has reported the end must not be asked again.
                self.rest = Box::new(io::empty());
            }
        }
        let count = (&self.kept[self.at..]).read(buffer)?;
        self.at += count;
        Ok(count)
    }
}

/// What is printed. In JSON, what the map does not have is null.
#[derive(Serialize)]
struct Facts<'a> {
    file: &'a str,
    format: &'static str,
    #[serde(skip)]
    described: Format,
    rows: usize,
    cols: usize,
    open: Option<u64>,
    blocked: Option<u64>,
    #[serde(rename = "type")]
    number_type: Option<String>,
    min: Option<Exact>,
    max: Option<Exact>,
    /// How many cells have no height.
    missing: Option<u64>,
    nodata: Option<Exact>,
    world: Option<World<'a>>,
    warnings: Vec<String>,
}

impl<'a> Facts<'a> {
    fn of(file: &'a str, reading: &'a Reading) -> Self {
        let (walls, heights) = (reading.walls.as_ref(), reading.heights.as_ref());
        let size = walls.map(size_of_walls).or(heights.map(size_of_heights));
        let size @ (rows, cols) = size.unwrap_or_default();
        let open = walls.map(open_cells);
        let survey = heights.map(|map| with_heights!(&map.heights, heights => Survey::of(heights)));
        let (range, storage) = (
            survey.and_then(|survey| survey.range),
            heights.map(Storage::of),
        );
        let mut warnings: Vec<Warning> = walls.map_or(Vec::new(), |map| map.warnings.clone());
        for warning in heights.iter().flat_map(|map| &map.warnings) {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        Self {
            file,
            format: reading.format.name(),
            described: reading.format,
            rows,
            cols,
            open,
            blocked: open.map(|open| rows as u64 * cols as u64 - open),
            number_type: storage.map(|storage| storage.number_type.to_string()),
            min: range.map(|range| Exact(range[0])),
            max: range.map(|range| Exact(range[1])),
            missing: survey.map(|survey| survey.cells - survey.present),
            nodata: storage.and_then(|storage| storage.nodata).map(Exact),
            world: reading.place().map(|place| World::of(place, size)),
            warnings: report::warnings_json(&warnings),
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        let mut say = |label: &str, fact: String| {
            let _ = writeln!(text, "{label:9}{}", report::harmless(&fact));
        };
        say("format", self.described.to_string());
        say(
            "size",
            format!(
                "{}, {}",
                counted(self.rows as u64, "row"),
                counted(self.cols as u64, "column")
            ),
        );
        if let (Some(open), Some(blocked)) = (self.open, self.blocked) {
            say("cells", format!("{open} open, {blocked} blocked"));
        }
        if let (Some(number_type), Some(missing)) = (&self.number_type, self.missing) {
            say(
                "heights",
                match (&self.min, &self.max) {
                    (Some(min), Some(max)) => format!("{} to {}, {number_type}", min.0, max.0),
                    _ => "none".into(),
                },
            );
            let value = self
                .nodata
                .as_ref()
                .map(|value| format!(", value {}", value.0.to_string().trim_end_matches(".0")));
            say(
                "no-data",
                counted(missing, "cell") + &value.unwrap_or_default(),
            );
        }
        if let Some(World {
            extent: [left, bottom, right, top],
            cell_size: [width, height],
            ..
        }) = self.world
        {
            let unit = self
                .world
                .as_ref()
                .and_then(|world| world.unit)
                .map(|unit| format!(" {unit}"));
            say(
                "extent",
                format!("x {left} to {right}, y {bottom} to {top}"),
            );
            say(
                "cell",
                format!("{width} x {height}{}", unit.unwrap_or_default()),
            );
        }
        if let Some(crs) = self.world.as_ref().and_then(|world| world.crs.clone()) {
            say("crs", crs);
        }
        self.warnings
            .iter()
            .for_each(|warning| say("warning", warning.clone()));
        text
    }
}

/// Where the map lies.
#[derive(Serialize)]
struct World<'a> {
    transform: [f64; 6],
    crs: Option<String>,
    unit: Option<&'a str>,
    extent: [f64; 4],
    cell_size: [f64; 2],
}

impl World<'_> {
    fn of(place: &Georeference, size: (usize, usize)) -> Self {
        Self {
            transform: place.transform(),
            crs: place.crs(),
            unit: place.unit(),
            extent: place.extent(size).map(|number| place.rounded(number)),
            cell_size: place.cell_size().map(|number| place.rounded(number)),
        }
    }
}

/// A height with all its digits.
struct Exact(Number);

impl Serialize for Exact {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Python, JavaScript and jq all read 1e999 as infinity.
        let digits = self
            .0
            .to_string()
            .replace("inf", "1e999")
            .replace("NaN", "null");
        let raw = RawValue::from_string(digits).map_err(serde::ser::Error::custom)?;
        raw.serialize(serializer)
    }
}

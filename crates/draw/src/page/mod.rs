//! The page that replays a search: one file, with the scene and its script inside.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

use super::escape;
use super::palette::{DARK, LIGHT};
use super::scene::{Key, NEVER, Scene, Swatch, is_rising};
use super::sheet::{Sheet, Spot};
use thawbeam_core::Cell;

/// Larger maps are scaled down, to keep the file small and a phone's memory enough.
const MOST_SPOTS: usize = 2048 * 2048;

/// Added to a leeway, since only values from 0 can be packed.
const LEEWAY_ZERO: i32 = 1 << 30;

const SCRIPT: &str = concat!(
    include_str!("sheet.js"),
    include_str!("view.js"),
    include_str!("controls.js"),
);

pub fn html(scene: &Scene, step: Option<u32>) -> io::Result<String> {
    let fits =
        |scale: &usize| scene.rows().div_ceil(*scale) * scene.cols().div_ceil(*scale) <= MOST_SPOTS;
    let sheet = Sheet::new(scene, (1..).find(fits).unwrap_or(1));
    let size = scene.size_note(sheet.scale);
    let subtitle = match &scene.name {
        Some(name) => format!("{name}: {size}"),
        None => size,
    };
    // No `<` is left in the data, so nothing in it can end its element.
    let data = describe(&sheet, step)?.to_string().replace('<', "\\u003c");
    Ok(format!(
        include_str!("page.html"),
        title = escape(&scene.title()),
        headline = escape(&scene.headline),
        subtitle = escape(&subtitle),
        style = include_str!("page.css"),
        data = data,
        script = SCRIPT,
    ))
}

/// The `Scene` type of `sheet.js`.
fn describe(sheet: &Sheet, step: Option<u32>) -> io::Result<Value> {
    let scene = sheet.scene;
    let pair = |cell: Cell| [cell.row, cell.col];
    let plane = |value: fn(&Spot) -> u32| pack(sheet.spots.iter().map(value));
    let corners = |part: fn(&Cell) -> usize| pack(scene.corners.iter().map(|c| part(c) as u32));
    let relief = scene.relief.as_ref();
    Ok(json!({
        "kind": scene.kind,
        "rows": scene.rows(),
        "cols": scene.cols(),
        "scale": sheet.scale,
        "last": scene.last,
        "step": step.unwrap_or(scene.last),
        "stepName": scene.step_name(),
        "levels": scene.levels(),
        "low": relief.map_or(0.0, |relief| relief.low),
        "high": relief.map_or(0.0, |relief| relief.high),
        "ends": scene.ends.map(pair),
        "letters": scene.letters,
        "headings": scene.headings.map(|heading| heading.map(|heading| heading.to_string())),
        "pass": scene.pass.map(pair),
        "searched": scene.reached.is_some(),
        "legend": scene.legend(scene.last).iter().map(key).collect::<Vec<_>>(),
        "light": LIGHT,
        "dark": DARK,
        "packed": {
            "wall": plane(|spot| spot.wall.into())?,
            "site": plane(|spot| spot.site.into())?,
            "firstOpen": plane(|spot| spot.first_open)?,
            // In a block of one cell it is the same plane again.
            "lastOpen": (sheet.scale > 1).then(|| plane(|spot| spot.last_open)).transpose()?,
            "reached": plane(|spot| spot.reached)?,
            "fromGoal": plane(|spot| spot.from_goal.into())?,
            "height": relief.map(|_| plane(|spot| spot.height.to_bits())).transpose()?,
            "cornerRows": corners(|corner| corner.row)?,
            "cornerCols": corners(|corner| corner.col)?,
            "leeway": pack(scene.leeway.iter().map(|&cells| (cells + LEEWAY_ZERO) as u32))?,
            "rising": pack(scene.mirrors.iter().map(|mirror| is_rising(mirror).into()))?,
        },
    }))
}

fn key(Key { swatch, label }: &Key) -> Value {
    let mark = match swatch {
        Swatch::Route => "route",
        Swatch::Mirror => "mirror",
        Swatch::Site => "site",
        Swatch::Pass => "pass",
        Swatch::Tone(_) | Swatch::Lit(_) | Swatch::Dry => "tones",
    };
    let [light, dark] = [&LIGHT, &DARK].map(|palette| {
        let tones = swatch.tones().into_iter();
        tones.map(|tone| palette.of(tone)).collect::<Vec<_>>()
    });
    json!({ "label": label, "mark": mark, "light": light, "dark": dark })
}

/// Neighbours differ little, so each value is stored as its difference from the one before:
/// 0 for [`NEVER`], else 1 + the zigzag code of the difference, in base 128. Then zlib and Base64.
fn pack(values: impl Iterator<Item = u32>) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut previous = 0;
    for value in values {
        let mut code = 0;
        if value != NEVER {
            let difference = i64::from(value) - i64::from(std::mem::replace(&mut previous, value));
            code = 1 + ((difference << 1) ^ (difference >> 63));
        }
        while code >= 128 {
            bytes.push(code as u8 | 128);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(&bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}

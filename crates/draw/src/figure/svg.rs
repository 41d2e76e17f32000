//! A drawing as SVG.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use super::font;
use super::raster::write_png;
use super::shape::{Align, BASELINE, Drawing, Point, Shape};
use crate::message::escape;
use crate::palette::{LIGHT, Rgb};

/// Tables with more cells than this are embedded as a PNG, which is far smaller and quicker.
const MOST_VECTOR_CELLS: usize = 160 * 160;

pub(super) fn write(drawing: &Drawing, title: &str, file: &mut dyn Write) -> io::Result<()> {
    let [width, height] = drawing.size;
    writeln!(
        file,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{}" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="{width}" height="{height}" fill="{}"/>"#,
        font::FAMILY,
        escape(title),
        LIGHT.paper,
    )?;
    for shape in &drawing.shapes {
        write_element(shape, file)?;
    }
    writeln!(file, "</svg>")
}

fn write_element(shape: &Shape, file: &mut dyn Write) -> io::Result<()> {
    match shape {
        Shape::Cells {
            origin: [x, y],
            cell: [width, height],
            cols,
            colours,
        } => {
            write!(
                file,
                r#"<g transform="translate({x} {y}) scale({width} {height})" shape-rendering="crispEdges">"#
            )?;
            if colours.len() > MOST_VECTOR_CELLS {
                embed(*cols, colours, width.min(*height), file)?;
            } else {
                file.write_all(runs(*cols, colours).as_bytes())?;
            }
            writeln!(file, "</g>")
        }
        Shape::Line {
            points,
            width,
            colour,
            opacity,
        } => writeln!(
            file,
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{}" opacity="{opacity}"/>"#,
            list(points),
            short(*width),
        ),
        Shape::Polygon { points, colour } => {
            writeln!(
                file,
                r#"<polygon points="{}" fill="{colour}"/>"#,
                list(points)
            )
        }
        Shape::Disc {
            centre,
            radius,
            colour,
        } => {
            let [x, y, radius] = [centre[0], centre[1], *radius].map(short);
            writeln!(
                file,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#
            )
        }
        Shape::Text {
            at: [x, y],
            size,
            align,
            colour,
            text,
        } => {
            let anchor = match align {
                Align::Start => "start",
                Align::Middle => "middle",
                Align::End => "end",
            };
            let [x, y, size] = [*x, y + size * BASELINE, *size].map(short);
            writeln!(
                file,
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{colour}">{}</text>"#,
                escape(text)
            )
        }
    }
}

/// One path a colour, made of that colour's runs along the rows.
fn runs(cols: usize, colours: &[Rgb]) -> String {
    let mut paths: BTreeMap<Rgb, String> = BTreeMap::new();
    for (row, colours) in colours.chunks(cols).enumerate() {
        let mut col = 0;
        for run in colours.chunk_by(|a, b| a == b) {
            let length = run.len();
            *paths.entry(run[0]).or_default() += &format!("M{col} {row}h{length}v1h-{length}z");
            col += length;
        }
    }
    let element = |(colour, path)| format!(r#"<path fill="{colour}" d="{path}"/>"#);
    paths
        .into_iter()
        .map(element)
        .collect::<Vec<_>>()
        .join("\n")
}

fn embed(width: usize, colours: &[Rgb], cell: f32, file: &mut dyn Write) -> io::Result<()> {
    // Smoothing blurs large cells, but without it a viewer drops some of the smallest.
    let sharp = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
    let rendering = if cell >= 1.0 { sharp } else { "" };
    let height = colours.len() / width;
    write!(
        file,
        r#"<image width="{width}" height="{height}" preserveAspectRatio="none"{rendering} xlink:href="data:image/png;base64,"#
    )?;
    let mut base64 = EncoderWriter::new(file, &BASE64_STANDARD);
    write_png(width, colours.iter().copied(), None, &mut base64)?;
    write!(base64.finish()?, r#""/>"#)
}

fn list(points: &[Point]) -> String {
    let pair = |&[x, y]: &Point| format!("{},{}", short(x), short(y));
    points.iter().map(pair).collect::<Vec<_>>().join(" ")
}

/// A length cut to two decimals.
fn short(length: f32) -> f32 {
    (length * 100.0 + 0.5) as i32 as f32 / 100.0
}

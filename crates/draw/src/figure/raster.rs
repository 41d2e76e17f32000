//! A drawing as pixels.

use std::io::{self, Write};

use thawbeam_core::{Error, Result};
use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, PixmapMut, Stroke,
    Transform,
};

use super::font;
use super::shape::{Align, BASELINE, Drawing, Point, Shape};
use crate::memory;
use crate::palette::{LIGHT, Rgb};

/// Long lines are stroked a piece at a time: filling takes quadratic time in a tangled outline.
const PIECE: usize = 64;

pub(super) struct Image {
    pub width: usize,
    /// Red, green, blue, and 255.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Paints `drawing` with `density` pixels to each of its own.
    pub fn of(drawing: &Drawing, density: f32) -> Result<Self> {
        let [width, height] = drawing.size.map(|side| (side * density) as usize);
        let mut pixels = memory::filled(width * height, LIGHT.paper.opaque())?;
        let pixmap = PixmapMut::from_bytes(pixels.as_flattened_mut(), width as u32, height as u32);
        let pixmap = pixmap.ok_or_else(|| Error::Invalid("the figure has no size".to_owned()))?;
        let mut canvas = Canvas { pixmap, density };
        for shape in &drawing.shapes {
            canvas.draw(shape);
        }
        Ok(Self { width, pixels })
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn colours(&self) -> impl ExactSizeIterator<Item = Rgb> + Clone + '_ {
        let pixels = self.pixels.iter();
        pixels.map(|&[red, green, blue, _]| Rgb([red, green, blue]))
    }
}

/// Writes rows of `width` colours as a PNG.
pub(super) fn write_png(
    width: usize,
    mut colours: impl ExactSizeIterator<Item = Rgb>,
    title: Option<&str>,
    file: &mut dyn Write,
) -> io::Result<()> {
    let height = colours.len() / width;
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours repeat exactly, which filtering would only hide from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(title) = title {
        encoder.add_itxt_chunk("Title".to_owned(), title.to_owned())?;
    }
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    for _ in 0..height {
        let row: Vec<[u8; 3]> = colours.by_ref().take(width).map(|it| it.0).collect();
        rows.write_all(row.as_flattened())?;
    }
    rows.finish()?;
    Ok(writer.finish()?)
}

struct Canvas<'a> {
    pixmap: PixmapMut<'a>,
    density: f32,
}

impl Canvas<'_> {
    fn draw(&mut self, shape: &Shape) {
        match shape {
            Shape::Cells {
                origin,
                cell,
                cols,
                colours,
            } => self.cells(*origin, *cell, *cols, colours),
            Shape::Line {
                points,
                width,
                colour,
                opacity,
            } => self.stroke(points, *width, &paint(*colour, *opacity)),
            Shape::Polygon { points, colour } => self.fill(through(points), *colour),
            Shape::Disc {
                centre: [x, y],
                radius,
                colour,
            } => self.fill(PathBuilder::from_circle(*x, *y, *radius), *colour),
            Shape::Text {
                at: [x, y],
                size,
                align,
                colour,
                text,
            } => {
                let left = match align {
                    Align::Start => *x,
                    Align::Middle => x - font::width(text, *size) / 2.0,
                    Align::End => x - font::width(text, *size),
                };
                let outline = font::outline(text, *size, [left, y + size * BASELINE]);
                self.fill(outline, *colour);
            }
        }
    }

    /// The layout puts cells on whole pixels, so they are copied, not filtered.
    fn cells(&mut self, origin: Point, cell: Point, cols: usize, colours: &[Rgb]) {
        let whole = |length: f32| (length * self.density) as usize;
        let ([left, top], [width, height]) = (origin.map(whole), cell.map(whole));
        let stride = self.pixmap.width() as usize;
        let lines = self.pixmap.pixels_mut().chunks_mut(stride).skip(top);
        let rows = colours.chunks(cols);
        for (line, row) in lines.zip(rows.flat_map(|row| std::iter::repeat_n(row, height))) {
            for (pixels, &Rgb([red, green, blue])) in line[left..].chunks_mut(width).zip(row) {
                pixels.fill(ColorU8::from_rgba(red, green, blue, 255).premultiply());
            }
        }
    }

    fn stroke(&mut self, points: &[Point], width: f32, paint: &Paint) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let zoom = self.zoom();
        for first in (0..points.len()).step_by(PIECE) {
            if let Some(path) = through(&points[first..points.len().min(first + PIECE + 1)]) {
                self.pixmap.stroke_path(&path, paint, &stroke, zoom, None);
            }
        }
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some(path) = path {
            let (paint, zoom) = (paint(colour, 1.0), self.zoom());
            self.pixmap
                .fill_path(&path, &paint, FillRule::Winding, zoom, None);
        }
    }

    fn zoom(&self) -> Transform {
        Transform::from_scale(self.density, self.density)
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let ([x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(*x, *y);
    for &[x, y] in rest {
        path.line_to(x, y);
    }
    path.finish()
}

fn skia_colour(Rgb([red, green, blue]): Rgb, opacity: f32) -> Color {
    Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

fn paint(colour: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_colour(colour, opacity));
    paint
}

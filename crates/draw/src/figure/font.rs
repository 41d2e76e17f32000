//! The built-in font, so that a PNG looks the same on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// For SVG: fonts no wider than the built-in one, by which the layout is measured.
pub const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";

static FACE: LazyLock<Face<'static>> = LazyLock::new(|| {
    Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is well formed")
});

/// Whether the font has every character of `text`. It has no CJK.
pub fn can_draw(text: &str) -> bool {
    text.chars().all(|char| FACE.glyph_index(char).is_some())
}

/// A glyph's width in font units. Missing ones are taken to be square, as CJK is.
fn advance(glyph: Option<GlyphId>) -> f32 {
    let advance = glyph.and_then(|glyph| FACE.glyph_hor_advance(glyph));
    advance.unwrap_or(FACE.units_per_em()).into()
}

pub fn width(text: &str, size: f32) -> f32 {
    let advances = text.chars().map(|char| advance(FACE.glyph_index(char)));
    advances.sum::<f32>() * size / f32::from(FACE.units_per_em())
}

/// The outline of `text`, whose baseline starts at `origin`.
pub fn outline(text: &str, size: f32, origin: [f32; 2]) -> Option<Path> {
    let mut pen = Pen {
        path: PathBuilder::new(),
        origin,
        scale: size / f32::from(FACE.units_per_em()),
    };
    for glyph in text.chars().map(|char| FACE.glyph_index(char)) {
        FACE.outline_glyph(glyph.unwrap_or_default(), &mut pen);
        pen.origin[0] += advance(glyph) * pen.scale;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    origin: [f32; 2],
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        let [left, baseline] = self.origin;
        (left + x * self.scale, baseline - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

//! The character and the colours of each spot.

use crate::palette::{LIGHT, Rgb, Tone};
use crate::scene::{Swatch, is_rising};
use crate::sheet::{Sheet, Spot, link};

/// The route by its set of links.
const PLAIN_ROUTE: [char; 16] = [
    ' ', '|', '|', '|', '-', '+', '+', '+', '-', '+', '+', '+', '-', '+', '+', '+',
];
const BOXED_ROUTE: [char; 16] = [
    ' ', '┃', '┃', '┃', '━', '┛', '┓', '┫', '━', '┗', '┏', '┣', '━', '┻', '┳', '╋',
];
/// Blocks that are only partly wall or partly frozen.
pub const SOME_WALL: char = ':';
pub const SOME_ICE: char = 'x';

#[derive(Clone, Copy, PartialEq)]
pub struct Glyph {
    pub char: char,
    pub pen: Rgb,
    pub ground: Rgb,
}

impl Glyph {
    pub fn blank(ground: Rgb) -> Self {
        let (char, pen) = (' ', ground);
        Self { char, pen, ground }
    }
}

/// A spot in two columns, which make it about square.
#[derive(Clone, Copy)]
pub struct Tile {
    pub glyph: Glyph,
    /// The second column, which carries the route on to the right.
    pub filler: Glyph,
    /// The one colour that stands for it where there is no room for a character.
    pub dot: Rgb,
}

pub struct Glyphs<'a> {
    pub sheet: &'a Sheet<'a>,
    pub coloured: bool,
}

impl Glyphs<'_> {
    pub fn tiles(&self, step: u32) -> Vec<Tile> {
        let (sheet, scene) = (self.sheet, self.sheet.scene);
        let spots = sheet.spots.iter().zip(sheet.links(step));
        let mut tiles: Vec<Tile> = spots
            .map(|(spot, links)| self.tile(spot, links, step))
            .collect();
        let index = |cell| sheet.index(sheet.place(cell));
        if sheet.scale == 1 {
            for mirror in scene.mirrors.iter().take(step as usize) {
                let glyph = &mut tiles[index(mirror.cell)].glyph;
                (glyph.char, glyph.pen) =
                    (if is_rising(mirror) { '/' } else { '\\' }, LIGHT.mirror);
            }
        }
        let pass = scene.pass.map(|pass| (pass, 'P'));
        let ends = [1, 0].map(|end| (scene.ends[end], scene.letters[end]));
        for (cell, char) in pass.into_iter().chain(ends) {
            tiles[index(cell)].glyph = badge(char);
        }
        tiles
    }

    /// What stands for a key in the legend.
    pub fn sample(&self, swatch: Swatch) -> Vec<Glyph> {
        let mark = |char, pen| Glyph {
            char,
            pen,
            ground: LIGHT.of(Tone::Open),
        };
        match swatch {
            Swatch::Route => vec![mark(self.route(link::RIGHT), LIGHT.route); 2],
            Swatch::Mirror => vec![mark('/', LIGHT.mirror), mark('\\', LIGHT.mirror)],
            Swatch::Site => vec![mark('!', LIGHT.mirror)],
            Swatch::Pass => vec![badge('P')],
            Swatch::Tone(tone) if self.coloured => vec![Glyph::blank(LIGHT.of(tone)); 2],
            _ if self.coloured => {
                let tones = swatch.tones().into_iter();
                tones.map(|tone| Glyph::blank(LIGHT.of(tone))).collect()
            }
            _ => vec![mark(self.symbol(swatch.tones()[0]), LIGHT.ink)],
        }
    }

    fn tile(&self, spot: &Spot, links: u8, step: u32) -> Tile {
        let ground = self.sheet.colour(spot, step, &LIGHT);
        let on_dark = ground.lightness() < 100;
        let route = |links| Glyph {
            char: self.route(links),
            pen: if on_dark { LIGHT.paper } else { LIGHT.route },
            ground,
        };
        let (char, pen) = match () {
            () if spot.site && self.sheet.scale == 1 => ('!', LIGHT.mirror),
            () if self.coloured => (' ', ground),
            () => (self.plain(spot, step), ground),
        };
        Tile {
            glyph: if links == 0 {
                Glyph { char, pen, ground }
            } else {
                route(links)
            },
            filler: route(links & link::RIGHT),
            dot: if links == 0 { ground } else { LIGHT.route },
        }
    }

    fn route(&self, links: u8) -> char {
        let chars = if self.coloured {
            BOXED_ROUTE
        } else {
            PLAIN_ROUTE
        };
        chars[usize::from(links)]
    }

    fn plain(&self, spot: &Spot, step: u32) -> char {
        let sheet = self.sheet;
        match sheet.cover(spot) {
            _ if sheet.ink(spot) >= 176 => self.symbol(Tone::Wall),
            _ if spot.wall > 0 => SOME_WALL,
            Tone::Ice if (spot.first_open..spot.last_open).contains(&step) => SOME_ICE,
            cover if step < spot.last_open => self.symbol(cover),
            _ => self.symbol(sheet.ground(spot, step)),
        }
    }

    fn symbol(&self, tone: Tone) -> char {
        match tone {
            Tone::Wall => self.sheet.scene.wall_symbol,
            // With no route, how far the search got is the whole explanation.
            Tone::Lit(_) if !self.sheet.scene.is_solved() => 'o',
            Tone::Open | Tone::Lit(_) | Tone::Water => '.',
            Tone::Ice => 'X',
            Tone::Dry(_) => '^',
            Tone::Start => 'a',
            Tone::Goal => 'b',
            Tone::Joined => '~',
        }
    }
}

/// A letter that stands out from any ground.
fn badge(char: char) -> Glyph {
    let (pen, ground) = (LIGHT.paper, LIGHT.ink);
    Glyph { char, pen, ground }
}

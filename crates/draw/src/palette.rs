//! The colours.
//!
//! Things that must be told apart differ in lightness or along the blue-yellow axis, which
//! red-green colour blindness leaves alone. The route also has a casing, and the ends have letters.

use std::fmt;

use serde::{Serialize, Serializer};

/// How many shades a ramp has.
pub const BANDS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with `share` 255ths of `other` in it.
    pub const fn mix(self, other: Self, share: u8) -> Self {
        let mut mixed = self.0;
        let mut channel = 0;
        while channel < 3 {
            let ours = self.0[channel] as u32 * (255 - share as u32);
            let theirs = other.0[channel] as u32 * share as u32;
            mixed[channel] = ((ours + theirs) / 255) as u8;
            channel += 1;
        }
        Self(mixed)
    }

    /// Roughly how bright this looks, from 0 to 255.
    pub fn lightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        (3 * red + 6 * green + blue) / 10
    }

    /// The squared distance to `other`, for finding the nearest of a few colours.
    pub fn distance(self, other: Self) -> u32 {
        let gaps = self.0.iter().zip(other.0).map(|(a, b)| a.abs_diff(b));
        gaps.map(|gap| u32::from(gap).pow(2)).sum()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a cell is at some step, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Wall,
    Open,
    /// Reached by the beam; the band grows with the turns.
    Lit(u8),
    Ice,
    /// Above the water; the band grows with the height.
    Dry(u8),
    /// Water that neither end can reach.
    Water,
    /// Water that the start can reach.
    Start,
    /// Water that the goal can reach.
    Goal,
    /// Water that neither end could reach until both could.
    Joined,
}

impl Tone {
    /// The shade for `turns` out of `most`. Very few turns do not use the whole ramp.
    pub fn lit(turns: u32, most: u32) -> Self {
        let band = u64::from(turns) * (BANDS as u64 - 1) / u64::from(most.max(3));
        Self::Lit(band.min(BANDS as u64 - 1) as u8)
    }

    pub fn dry(height: f32, low: f32, high: f32) -> Self {
        let band = (height - low) / (high - low) * BANDS as f32;
        Self::Dry((band as u8).min(BANDS as u8 - 1))
    }
}

#[derive(Serialize)]
pub struct Palette {
    pub paper: Rgb,
    pub ink: Rgb,
    pub faint: Rgb,
    pub route: Rgb,
    pub mirror: Rgb,
    wall: Rgb,
    open: Rgb,
    ice: Rgb,
    water: Rgb,
    start: Rgb,
    goal: Rgb,
    joined: Rgb,
    lit: [Rgb; BANDS],
    dry: [Rgb; BANDS],
}

pub const LIGHT: Palette = Palette {
    paper: Rgb::hex(0xffffff),
    ink: Rgb::hex(0x1b222c),
    faint: Rgb::hex(0x5d6875),
    route: Rgb::hex(0xc42d12),
    mirror: Rgb::hex(0x0b3f8f),
    wall: Rgb::hex(0x333c48),
    open: Rgb::hex(0xf3f3f1),
    ice: Rgb::hex(0xf4f6f8),
    water: Rgb::hex(0xb8dcf2),
    start: Rgb::hex(0x5a9fde),
    goal: Rgb::hex(0xf3b53c),
    joined: Rgb::hex(0x7fc49a),
    lit: ramp([0xffec99, 0xbfe3b0, 0x86c8cf, 0x86a0dc]),
    dry: ramp([0xece7dc, 0xcfc8bb, 0xaca59a, 0x7f776d]),
};

pub const DARK: Palette = Palette {
    paper: Rgb::hex(0x12161c),
    ink: Rgb::hex(0xe8ecf1),
    faint: Rgb::hex(0x9ba7b5),
    route: Rgb::hex(0xff8a66),
    mirror: Rgb::hex(0xcfe6ff),
    wall: Rgb::hex(0xb4bdc9),
    open: Rgb::hex(0x1e242d),
    ice: Rgb::hex(0xb9c5d1),
    water: Rgb::hex(0x16324a),
    start: Rgb::hex(0x2f7cc4),
    goal: Rgb::hex(0xc98d1c),
    joined: Rgb::hex(0x2f7a5c),
    lit: ramp([0x8a7a26, 0x44703f, 0x1f5d68, 0x2c3d78]),
    dry: ramp([0x35322e, 0x57534d, 0x7d7870, 0xa39d93]),
};

/// Evenly spread shades through four colours.
const fn ramp(stops: [u32; 4]) -> [Rgb; BANDS] {
    const STRIDE: usize = (BANDS - 1) / 3;
    let mut shades = [Rgb::hex(stops[3]); BANDS];
    let mut band = 0;
    while band < BANDS - 1 {
        let (from, to) = (stops[band / STRIDE], stops[band / STRIDE + 1]);
        shades[band] = Rgb::hex(from).mix(Rgb::hex(to), (band % STRIDE * 255 / STRIDE) as u8);
        band += 1;
    }
    shades
}

impl Palette {
    pub fn of(&self, tone: Tone) -> Rgb {
        match tone {
            Tone::Wall => self.wall,
            Tone::Open => self.open,
            Tone::Lit(band) => self.lit[usize::from(band)],
            Tone::Ice => self.ice,
            Tone::Dry(band) => self.dry[usize::from(band)],
            Tone::Water => self.water,
            Tone::Start => self.start,
            Tone::Goal => self.goal,
            Tone::Joined => self.joined,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A crude dichromat, who sees red and green as one: all that is left is yellow and blue.
    fn without_red_green(Rgb([red, green, blue]): Rgb, red_tenths: u32) -> Rgb {
        let yellow = (red_tenths * u32::from(red) + (10 - red_tenths) * u32::from(green)) / 10;
        Rgb([yellow as u8, yellow as u8, blue])
    }

    #[test]
    fn the_tones_of_a_lake_differ_without_red_and_green() {
        let tones = [
            Tone::Ice,
            Tone::Water,
            Tone::Start,
            Tone::Goal,
            Tone::Joined,
        ];
        for palette in [&LIGHT, &DARK] {
            for red_tenths in [1, 3] {
                let seen = tones.map(|tone| without_red_green(palette.of(tone), red_tenths));
                for (index, colour) in seen.iter().enumerate() {
                    for other in &seen[..index] {
                        assert!(colour.distance(*other) > 40 * 40, "{colour} and {other}");
                    }
                }
            }
        }
    }

    #[test]
    fn ramps_can_be_read_by_lightness_alone() {
        for ramp in [LIGHT.lit, LIGHT.dry, DARK.lit, DARK.dry] {
            let lightness = ramp.map(Rgb::lightness);
            assert!(lightness.is_sorted() || lightness.iter().rev().is_sorted());
            assert!(lightness[0].abs_diff(lightness[BANDS - 1]) > 50);
        }
    }
}

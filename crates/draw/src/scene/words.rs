//! The captions and the legend, which every kind of picture shares.

use super::relief::label;
use super::{Kind, Scene};
use crate::palette::{BANDS, Tone};
use crate::sample_steps;

/// What a line of the legend shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swatch {
    Tone(Tone),
    /// The shades of light for up to so many turns.
    Lit(u32),
    /// The shades of dry land.
    Dry,
    Site,
    Route,
    Mirror,
    Pass,
}

impl Swatch {
    /// The patches of colour that it is made of; a mark has none.
    pub fn tones(self) -> Vec<Tone> {
        match self {
            Self::Tone(tone) => vec![tone],
            Self::Lit(last) => sample_steps(last, 8)
                .into_iter()
                .map(|turns| Tone::lit(turns, last))
                .collect(),
            Self::Dry => (0..BANDS as u8).step_by(3).map(Tone::Dry).collect(),
            Self::Site | Self::Route | Self::Mirror | Self::Pass => Vec::new(),
        }
    }
}

pub struct Key {
    pub swatch: Swatch,
    pub label: String,
}

/// `1 turn`, `2 turns`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Scene {
    /// The name and the answer, for a window's title.
    pub(crate) fn title(&self) -> String {
        match &self.name {
            Some(name) => format!("{name}: {}", self.headline),
            None => self.headline.clone(),
        }
    }

    /// What a step counts: the caption of a step is this and its number or level.
    pub(crate) fn step_name(&self) -> &'static str {
        match self.kind {
            Kind::Beam => "Mirrors used:",
            Kind::Route if self.is_solved() => "Legs:",
            Kind::Route => "Turns used:",
            Kind::Lake => "Day",
            Kind::Flood => "Level",
        }
    }

    pub(crate) fn caption(&self, step: u32) -> String {
        let level = self.levels().get(step as usize);
        let value = level.cloned().unwrap_or_else(|| step.to_string());
        format!("{} {value}", self.step_name())
    }

    /// The map's size, and the scale if it is drawn smaller.
    pub(crate) fn size_note(&self, scale: usize) -> String {
        let rows = counted(self.rows() as u64, "row");
        let cols = counted(self.cols() as u64, "column");
        match scale {
            1 => format!("{rows}, {cols}"),
            _ => format!("{rows}, {cols}, scaled down 1:{scale}"),
        }
    }

    /// The keys for the steps up to `step`.
    pub(crate) fn legend(&self, step: u32) -> Vec<Key> {
        let mut keys = Vec::new();
        let mut add = |shown: bool, swatch, label: &str| {
            if shown {
                let label = label.to_owned();
                keys.push(Key { swatch, label });
            }
        };
        let solved = self.is_solved() && step >= self.last;
        let (route, wall) = match self.kind {
            Kind::Beam => ("beam", "wall"),
            Kind::Route => ("route", "wall"),
            Kind::Lake => ("swim", "land"),
            Kind::Flood => ("route", "no data"),
        };
        add(solved, Swatch::Route, route);
        add(!self.mirrors.is_empty(), Swatch::Mirror, "mirror");
        add(solved && self.pass.is_some(), Swatch::Pass, "pass");
        if self.kind.is_wet() {
            let apart = self.last > 0 || !solved;
            add(apart, Swatch::Tone(Tone::Start), "reach of A");
            add(apart, Swatch::Tone(Tone::Goal), "reach of B");
            let joined = if apart {
                "reached once joined"
            } else {
                "reach of both"
            };
            add(solved, Swatch::Tone(Tone::Joined), joined);
            add(true, Swatch::Tone(Tone::Water), "other water");
            add(self.kind == Kind::Lake, Swatch::Tone(Tone::Ice), "ice");
        } else {
            let (site, lit, turn) = match self.kind {
                Kind::Beam => ("may hold a mirror", "lit", "mirror"),
                _ => ("may turn here", "reached", "turn"),
            };
            add(self.sites.is_some(), Swatch::Site, site);
            let lit = match u64::from(self.last) {
                0 => format!("{lit} with no {turn}"),
                last => format!("{lit} with 0 to {last} {turn}s"),
            };
            add(self.reached.is_some(), Swatch::Lit(self.last), &lit);
        }
        if let Some(relief) = &self.relief {
            let label = format!("dry, {} to {}", label(relief.low), label(relief.high));
            let is_known = relief.low <= relief.high;
            add(is_known, Swatch::Dry, &label);
            add(!is_known, Swatch::Tone(Tone::Dry(0)), "dry");
        }
        add(self.has_walls, Swatch::Tone(Tone::Wall), wall);
        keys
    }
}

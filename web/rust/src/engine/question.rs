//! What is asked about a map, and the picture that may be wanted with the answer.

use std::cell::Cell;

use crate::array;
use serde::Deserialize;
use serde_json::{Value, json};
use thawbeam_core::{Ends, Georeference, Result};
use thawbeam_draw::{Format, Scene};

use super::grids::EndSet;
use super::rules::Rules;

#[derive(Deserialize)]
pub struct Question {
    from: EndSet,
    /// Without it, the answer is for every cell.
    to: Option<EndSet>,
    path: Option<bool>,
    #[serde(default)]
    pub rules: Rules,
    picture: Option<Picture>,
}

impl Question {
    pub fn ends(&self) -> Result<(Ends, Option<Ends>)> {
        let to = self.to.as_ref().map(EndSet::ends).transpose()?;
        Ok((self.from.ends()?, to))
    }

    pub fn wants_path(&self) -> bool {
        self.path != Some(false)
    }

    /// The reply with an answer, and with its picture if one is wanted.
    pub fn reply(&self, answer: Option<Value>, scene: &dyn Fn() -> Result<Scene>) -> Result<Value> {
        let picture = self.picture.as_ref().map(|picture| picture.of(scene()?));
        Ok(json!({ "answer": answer, "picture": picture.transpose()? }))
    }
}

pub type Painter = fn(&Scene, Format, Option<u64>) -> Result<Vec<u8>>;

thread_local! {
    /// It is handed in, so that the linker can leave it out of a module that has none.
    pub static PAINTER: Cell<Option<Painter>> = const { Cell::new(None) };
}

#[derive(Deserialize)]
pub struct Picture {
    /// A file's extension, or `viewer` for the data that the viewer shows.
    format: String,
    day: Option<u64>,
    name: Option<String>,
    transform: Option<[f64; 6]>,
}

impl Picture {
    pub fn of(&self, mut scene: Scene) -> Result<Value> {
        if let Some(name) = &self.name {
            scene = scene.named(name);
        }
        if let Some(transform) = self.transform {
            scene = scene.georeference(&Georeference::new(transform)?);
        }
        let file = format!("picture.{}", self.format);
        Ok(array(match Format::of(file) {
            Some(format) => {
                PAINTER.get().expect("this module draws files")(&scene, format, self.day)?
            }
            None => thawbeam_draw::viewer_data(&scene, self.day)?,
        }))
    }
}

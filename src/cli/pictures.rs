//! `--show`, `--day` and `--picture`, which every command that finds a route shares.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgGroup, Args};

use super::report::Failure;
use super::terminal;
use thawbeam_draw::{Format, Scene};

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Pictures")]
#[command(group(ArgGroup::new("drawing").args(["show", "picture"]).multiple(true)))]
pub(super) struct PictureArgs {
    /// Draw the answer in the terminal
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Write a picture: .svg, .png, an animated .gif, or an interactive .html page
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Target::new))]
    picture: Option<Target>,
    /// Draw a lake on day N, not on several days
    #[arg(long, value_name = "N", requires = "drawing")]
    day: Option<u64>,
}

#[derive(Clone)]
struct Target {
    file: PathBuf,
    format: Format,
}

impl Target {
    fn new(file: PathBuf) -> Result<Self, &'static str> {
        let format = Format::of(&file).ok_or("the name must end in .svg, .png, .gif or .html")?;
        Ok(Self { file, format })
    }
}

impl PictureArgs {
    /// Whether there is anything to draw.
    pub fn wanted(&self) -> bool {
        self.show || self.writes_file()
    }

    pub fn writes_file(&self) -> bool {
        self.picture.is_some()
    }

    /// Writes the picture of the map that was read from `source`, and gives the text to show.
    pub fn render(&self, scene: Scene, source: &Path) -> Result<String, Failure> {
        let in_map = |error| Failure::in_file(source.to_string_lossy(), error);
        let scene = match source.file_name() {
            Some(name) if source != Path::new("-") => scene.named(&name.to_string_lossy()),
            _ => scene,
        };
        if let Some(Target { file, format }) = &self.picture {
            let picture = scene.picture(*format, self.day).map_err(in_map)?;
            replace(file, &picture, source).map_err(|error| {
                let error = io::Error::other(format!("cannot write the picture: {error}"));
                Failure::in_file(file.to_string_lossy(), error)
            })?;
        }
        let text = self.show.then(|| scene.text(terminal::screen(), self.day));
        Ok(text.transpose().map_err(in_map)?.unwrap_or_default())
    }
}

/// Gives `file` its whole new contents or leaves it as it was, by renaming a finished file onto it.
fn replace(file: &Path, contents: &[u8], source: &Path) -> io::Result<()> {
    // A link stays a link: the file that it leads to is replaced.
    let file = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    if fs::canonicalize(source).is_ok_and(|source| source == file) {
        return Err(io::Error::other("it would replace the map itself"));
    }
    let earlier = fs::metadata(&file).ok();
    if let Some(earlier) = &earlier {
        if !earlier.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if earlier.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
    }
    let folder = file.parent().unwrap_or(Path::new(""));
    // Not the builder's own way to create it, which would make the picture private.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&file)?;
    Ok(())
}

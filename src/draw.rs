//! Pictures of an answer, as SVG, PNG, GIF or a page.
//!
//! Make a [`Scene`] from a question and its answer, and ask for its picture in some [`Format`].
//!
//! ```
//! use thawbeam::draw::{Format, Scene};
//!
//! let map: thawbeam::puzzle::Map = "C**\n..C".parse()?;
//! let svg = Scene::puzzle(&map, map.solve()?.as_ref())?.picture(Format::Svg, None)?;
//! assert!(String::from_utf8_lossy(&svg).contains("The beam needs 1 mirror"));
//! # Ok::<(), thawbeam::Error>(())
//! ```

pub use thawbeam_draw::{Format, Scene};

//! Reading maps from the files that people have, told apart by their content.
//!
//! | file | [`Reader::read`]: what blocks | [`Reader::read_heights`] |
//! |---|---|---|
//! | plain text | `#`, `*`, `X` and `@` | |
//! | MovingAI `.map` | `@`, `O`, `T` and `W` | |
//! | number table, `.npy` | anything but zero | the numbers |
//! | PNG, PGM | brightness under 210 of 255 | the grey values |
//! | ESRI `.asc` | | the numbers |
//! | GeoTIFF | anything but zero | the numbers |
//! | ROS `.yaml` | occupied and unknown cells | the occupancy |
//!
//! Files are read as streams, and a map of walls is never held at more than a bit a cell (but a
//! TIFF or an interlaced PNG is held whole). `docs/maps.md` gives the rules of each format.
//!
//! ```
//! use thawbeam::formats::Reader;
//! use thawbeam::{RouteOptions, route};
//!
//! let map = Reader::new().ends("SG").read("S#G\n...\n".as_bytes())?;
//! let found = route(&map.blocked, map.ends[0], map.ends[1], None, RouteOptions::new())?;
//! assert_eq!(found.unwrap().turns, 2);
//! # Ok::<(), thawbeam::Error>(())
//! ```

pub use thawbeam_core::formats::{AnyHeights, HeightMap, Labels, Map, Reader};

//! The searches, free of files and printing.

mod route;

pub use route::{Objective, Route, RouteOptions, Router, route};

mod fill;
mod meeting;
mod melt;
mod turns;

#[cfg(test)]
pub(crate) mod samples;

pub use meeting::meeting_day;
pub use melt::melt_days;
pub use turns::{fewest_turns, turn_counts};

mod flood;
mod prepared;
mod thaw;

pub use flood::{Flood, flood, flood_level};
pub use prepared::{PreparedFlood, PreparedThaw};
pub use thaw::melt_days_around;
pub use thaw::{Thaw, meeting_day_with_land, thaw, thaw_with_land};

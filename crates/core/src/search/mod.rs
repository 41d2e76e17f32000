//! The searches, free of files and printing.

mod route;

pub use route::{Clearance, Objective, Plan, Route, RouteOptions, RouteQuery, Router, route};
pub use route::{RouteSettings, route_ends, route_margin, route_settings};

mod fill;
mod meeting;
mod melt;
mod turns;

#[cfg(test)]
pub(crate) mod samples;

pub use meeting::meeting_day;
pub use melt::melt_days;
pub use turns::{fewest_turns, turn_counts};

mod basins;
mod flood;
#[cfg(test)]
mod plain;
mod prepared;
mod relief;
mod seeds;
mod thaw;

pub use flood::{Flood, FloodQuery, fill_depressions, flood, flood_level};
pub use flood::{flood_ends, flood_levels_into};
pub use prepared::{PreparedFlood, PreparedThaw};
pub use thaw::{Thaw, ThawQuery, thaw, thaw_ends};

//! `thawbeam check` on real programs. It needs their compilers, which `scripts/test judge` installs.
//!
//! The programs in `programs/` are right. A test puts its mistake into a copy of one.

#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod binary;
mod evidence;
mod languages;
mod machines;
mod mistakes;
mod running;
mod support;

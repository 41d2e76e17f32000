//! The `thawbeam` command, and the tuning of its process that no library may do.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
mod arena;
#[cfg(target_os = "linux")]
mod placement;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: arena::Arena = arena::Arena;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    let _ = thawbeam_core::engine::PLACEMENT.set(placement::PLACEMENT);
    ExitCode::from(thawbeam::internal::run(std::env::args_os()))
}

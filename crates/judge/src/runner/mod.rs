//! Running one process under limits. All that depends on the system is behind [`Runner`].

// Elsewhere there is no runner to use these types.
#![cfg_attr(not(unix), allow(dead_code))]

#[cfg(unix)]
mod census;
#[cfg(unix)]
mod signals;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod unix;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

/// The most that a program may print on standard output, in bytes.
pub const OUTPUT_LIMIT: usize = 1 << 20;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, of all threads and children.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// In bytes.
    pub stack: u64,
}

/// A process to run.
pub struct Job<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// The scratch folder to run in, or `None` to run where we are.
    pub folder: Option<&'a Path>,
    /// The file on standard input, or `None` for nothing.
    pub input: Option<&'a Path>,
    pub environment: &'a [(&'a str, &'a str)],
    pub limits: Limits,
}

/// Why a process stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// It was ended by the signal of this name, and not by us.
    Signalled(String),
    OutOfTime,
    /// It neither worked nor ended.
    Blocked,
    OutOfMemory,
    TooMuchOutput,
}

/// What a process left behind.
#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    /// Its start and its end, if it was long.
    pub stderr: String,
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

/// Runs processes. Once it is dropped, neither they, their children nor its scratch folder remain.
pub trait Runner: Sync {
    /// An empty folder for this runner's lifetime.
    fn scratch(&self) -> &Path;

    /// Runs the job to its end. After Ctrl-C it fails with [`io::ErrorKind::Interrupted`].
    fn run(&self, job: &Job) -> io::Result<Run>;
}

/// The runner for this system.
pub fn for_this_system() -> io::Result<Box<dyn Runner>> {
    #[cfg(unix)]
    return Ok(Box::new(unix::UnixRunner::new()?));
    #[cfg(not(unix))]
    Err(io::Error::new(
        io::ErrorKind::Unsupported,
        "`check` needs Linux or macOS: on Windows, run it inside WSL (`wsl --install`)",
    ))
}

//! The runner for Unix.
//!
//! Time and memory are watched, not capped: a cap on address space keeps Java and Node from
//! starting, and makes an overrun look like a crash.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::mem;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use libc::pid_t;
use tempfile::TempDir;

use super::signals::{self, Deferral};
use super::{Ending, Job, Limits, OUTPUT_LIMIT, Run, Runner, census};

/// Every child inherits this variable, so that one that leaves its group and parent is still found.
const MARK: &str = "THAWBEAM_RUN";
const CENSUS_PERIOD: Duration = Duration::from_millis(50);
const SWEEP_PERIOD: Duration = Duration::from_secs(1);
/// How much of each end of standard error is kept.
const STDERR_END: usize = 16 << 10;
/// The largest file that may be written in a scratch folder.
const FILE_LIMIT: u64 = 256 << 20;

pub(super) struct UnixRunner {
    ledger: Mutex<Ledger>,
    // Fields drop in order: the folder goes before a deferred signal ends the process.
    scratch: TempDir,
    deferral: Deferral,
}

struct Ledger {
    started: u64,
    running: HashSet<String>,
    swept: Instant,
}

impl UnixRunner {
    pub fn new() -> io::Result<Self> {
        let deferral = Deferral::begin();
        let parent = std::path::absolute(std::env::temp_dir())?;
        Ok(Self {
            ledger: Mutex::new(Ledger {
                started: 0,
                running: HashSet::new(),
                swept: Instant::now(),
            }),
            scratch: TempDir::with_prefix_in("thawbeam-", parent)?,
            deferral,
        })
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value of [`MARK`], up to the run's number.
    fn mark_prefix(&self) -> String {
        let folder = self.scratch.path().file_name().unwrap_or_default();
        format!("{}-{}-", folder.display(), std::process::id())
    }

    /// Ends whatever finished runs have left behind, and tells whether there was any.
    fn sweep(&self) -> bool {
        let mut strays = census::marked(&format!("{MARK}={}", self.mark_prefix()));
        let mut ledger = self.ledger();
        ledger.swept = Instant::now();
        strays.retain(|(_, number)| !ledger.running.contains(number));
        strays.iter().for_each(|&(id, _)| kill(id));
        !strays.is_empty()
    }

    fn spawn(&self, job: &Job, number: &str) -> io::Result<Child> {
        let (program, arguments) = job.command.split_first().ok_or(ErrorKind::InvalidInput)?;
        let input = job.input.map(File::open).transpose()?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .envs(job.environment.iter().copied())
            .env(MARK, self.mark_prefix() + number)
            .stdin(input.map_or_else(Stdio::null, Stdio::from))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        if let Some(folder) = job.folder {
            command.current_dir(folder).env("TMPDIR", folder);
        }
        let (limits, is_in_scratch) = (job.limits, job.folder.is_some());
        // SAFETY: between `fork` and `exec`, `confine` only makes system calls on its own stack.
        unsafe {
            command.pre_exec(move || {
                confine(limits, is_in_scratch);
                Ok(())
            })
        };
        command.spawn()
    }

    fn supervise(&self, mut child: Child, limits: Limits) -> io::Result<Run> {
        let id = child.id() as pid_t;
        let mut pipes = Pipes::of(&mut child);
        let mut watch = Watch::new(id, limits);
        let mut stopped = None;
        while stopped.is_none() && !self.deferral.is_pending() {
            stopped = watch.look();
            if pipes.stdout.len() > OUTPUT_LIMIT {
                stopped = Some(Ending::TooMuchOutput);
            }
            pipes.pump(watch.started.elapsed());
            if has_exited(id) {
                break;
            }
        }
        // Until it is reaped, the leader's number cannot pass to a stranger.
        if !has_exited(id) {
            census::family(id).iter().for_each(|kin| kill(kin.id));
            kill(id);
        }
        kill(-id);
        let (status, usage) = reap(id)?;
        pipes.drain();
        if self.deferral.is_pending() {
            return Err(io::Error::new(ErrorKind::Interrupted, "interrupted"));
        }

        // A child's figure starts at its parent's, so it is its own only where it is the greater.
        let reported = Some(peak_of(&usage)).filter(|&peak| peak > peak_of(&own_usage()));
        let memory = watch.memory.max(reported.unwrap_or(0));
        let time = watch.time.max(time_of(&usage));
        let ending = match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
            _ if pipes.stdout.len() > OUTPUT_LIMIT => Ending::TooMuchOutput,
            _ if memory > limits.memory => Ending::OutOfMemory,
            _ if time > limits.time => Ending::OutOfTime,
            Some(libc::SIGXFSZ) => Ending::TooMuchOutput,
            Some(signal) => stopped.unwrap_or_else(|| Ending::Signalled(signals::name(signal))),
            None => Ending::Exited(libc::WEXITSTATUS(status)),
        };
        Ok(Run {
            ending,
            stdout: String::from_utf8_lossy(&pipes.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&pipes.stderr).into_owned(),
            time,
            memory,
        })
    }
}

impl Runner for UnixRunner {
    fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    fn run(&self, job: &Job) -> io::Result<Run> {
        let number = {
            let mut ledger = self.ledger();
            ledger.started += 1;
            let number = ledger.started.to_string();
            ledger.running.insert(number.clone());
            number
        };
        let child = self.spawn(job, &number);
        let run = child.and_then(|child| self.supervise(child, job.limits));
        self.ledger().running.remove(&number);
        if self.ledger().swept.elapsed() > SWEEP_PERIOD {
            self.sweep();
        }
        run
    }
}

impl Drop for UnixRunner {
    fn drop(&mut self) {
        // A stray may fork while it is being ended, and hides its environment during an `exec`.
        let mut quiet_sweeps = 0;
        for _ in 0..100 {
            quiet_sweeps = if self.sweep() { 0 } else { quiet_sweeps + 1 };
            if quiet_sweeps == 2 {
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

/// What a running process and its children have used so far.
struct Watch {
    leader: pid_t,
    limits: Limits,
    started: Instant,
    counted: Instant,
    /// When the CPU time was last seen to grow.
    worked: Instant,
    time: Duration,
    memory: u64,
}

impl Watch {
    fn new(leader: pid_t, limits: Limits) -> Self {
        let now = Instant::now();
        Self {
            leader,
            limits,
            started: now,
            counted: now,
            worked: now,
            time: Duration::ZERO,
            memory: 0,
        }
    }

    /// Measures again, and gives the reason to stop the process if there is one.
    fn look(&mut self) -> Option<Ending> {
        let peak = census::peak_memory(self.leader);
        self.memory = self.memory.max(peak.unwrap_or(0));
        if self.counted.elapsed() > CENSUS_PERIOD {
            self.counted = Instant::now();
            let family = census::family(self.leader);
            self.memory = self.memory.max(family.iter().map(|kin| kin.memory).sum());
            let time = family.iter().map(|kin| kin.time).sum();
            if time > self.time {
                (self.time, self.worked) = (time, self.counted);
            }
        }
        // A busy machine slows a program but does not stop its CPU time, so the clock on the wall
        // is strict only with a program that does nothing.
        let patience = self.limits.time + Duration::from_secs(2);
        if self.memory > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if self.time > self.limits.time.mul_f64(1.25) {
            Some(Ending::OutOfTime)
        } else if self.worked.elapsed() > patience || self.started.elapsed() > patience * 20 {
            Some(Ending::Blocked)
        } else {
            None
        }
    }
}

/// A child's two outputs, read as they come so that it never waits on a full pipe.
struct Pipes {
    open: [Option<File>; 2],
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Pipes {
    fn of(child: &mut Child) -> Self {
        let stdout = child.stdout.take().map(OwnedFd::from);
        let stderr = child.stderr.take().map(OwnedFd::from);
        Self {
            open: [stdout, stderr].map(|pipe| pipe.map(File::from)),
            stdout: Vec::new(),
            stderr: Vec::new(),
        }
    }

    /// Waits a moment for output. The longer the process has run, the longer the moment.
    fn pump(&mut self, age: Duration) {
        let moment = (age / 8).min(Duration::from_millis(5));
        if self.open.iter().all(Option::is_none) {
            std::thread::sleep(moment);
        } else {
            self.read_ready(moment.as_millis() as i32 + 1);
        }
    }

    /// Takes what is left, without waiting for a stray that holds a pipe open or goes on writing.
    fn drain(&mut self) {
        for _ in 0..64 {
            if !self.read_ready(0) {
                break;
            }
        }
    }

    fn read_ready(&mut self, milliseconds: i32) -> bool {
        let mut polled = self.open.each_ref().map(|pipe| libc::pollfd {
            fd: pipe.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the pointer is to two entries.
        let ready = unsafe { libc::poll(polled.as_mut_ptr(), 2, milliseconds) };
        let texts = [&mut self.stdout, &mut self.stderr];
        for ((pipe, polled), text) in self.open.iter_mut().zip(polled).zip(texts) {
            if let Some(file) = pipe.as_mut().filter(|_| polled.revents != 0) {
                let mut chunk = [0; 64 << 10];
                match file.read(&mut chunk) {
                    Ok(0) | Err(_) => *pipe = None,
                    Ok(count) => text.extend_from_slice(&chunk[..count]),
                }
            }
        }
        if self.stderr.len() > 2 * STDERR_END {
            self.stderr
                .drain(STDERR_END..self.stderr.len() - STDERR_END);
        }
        ready > 0
    }
}

/// Sets the calling process's limits, each as far as the system allows.
fn confine(limits: Limits, is_in_scratch: bool) {
    let set = |resource, value: u64| {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: the pointer is valid for both calls.
        unsafe {
            if libc::getrlimit(resource, &raw mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
                libc::setrlimit(resource, &raw const limit);
            }
        }
    };
    set(libc::RLIMIT_STACK, limits.stack);
    set(libc::RLIMIT_CORE, 0);
    // This ends an endless loop even if we are killed outright and cannot.
    set(libc::RLIMIT_CPU, limits.time.as_secs() * 2 + 3);
    if is_in_scratch {
        set(libc::RLIMIT_FSIZE, FILE_LIMIT);
    }
    #[cfg(target_os = "linux")]
    // SAFETY: this request takes no pointers.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
    }
}

/// Ends a process, or the group of a negative number.
fn kill(id: pid_t) {
    // SAFETY: `kill` takes no pointers.
    unsafe { libc::kill(id, libc::SIGKILL) };
}

/// Whether the child has ended. It is left unreaped.
fn has_exited(id: pid_t) -> bool {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeros are a valid `siginfo_t`, and the pointer to it is valid.
    unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        libc::waitid(libc::P_PID, id as libc::id_t, &raw mut info, options) != 0
            || info.si_signo != 0
    }
}

fn reap(id: pid_t) -> io::Result<(i32, libc::rusage)> {
    let (mut status, mut usage) = (0, own_usage());
    // SAFETY: both pointers are valid.
    while unsafe { libc::wait4(id, &raw mut status, 0, &raw mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((status, usage))
}

fn own_usage() -> libc::rusage {
    // SAFETY: all zeros are a valid `rusage`, and the pointer to it is valid.
    unsafe {
        let mut usage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage
    }
}

fn peak_of(usage: &libc::rusage) -> u64 {
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    usage.ru_maxrss as u64 * unit
}

fn time_of(usage: &libc::rusage) -> Duration {
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    Duration::from_micros(micros(usage.ru_utime) + micros(usage.ru_stime))
}

//! Putting off Ctrl-C and its kin until children and files are cleared away.

use std::sync::atomic::{AtomicI32, Ordering};
use std::{mem, ptr};

use libc::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, c_int, sighandler_t};

static PENDING: AtomicI32 = AtomicI32::new(0);

extern "C" fn note(signal: c_int) {
    PENDING.store(signal, Ordering::Relaxed);
}

/// While it lives, a signal to stop is only noted. When it is dropped, that signal is delivered.
pub(super) struct Deferral {
    previous: Vec<(c_int, libc::sigaction)>,
}

impl Deferral {
    pub fn begin() -> Self {
        let mut previous = Vec::new();
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            let old = exchange(signal, &action(note as *const () as sighandler_t));
            if old.sa_sigaction == libc::SIG_IGN {
                // Whoever started us, as `nohup` does, wants it ignored.
                exchange(signal, &old);
            }
            previous.push((signal, old));
        }
        // If it were ignored, children would vanish without leaving their status.
        previous.push((SIGCHLD, exchange(SIGCHLD, &action(libc::SIG_DFL))));
        Self { previous }
    }

    pub fn is_pending(&self) -> bool {
        PENDING.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        for (signal, old) in &self.previous {
            exchange(*signal, old);
        }
        let signal = PENDING.swap(0, Ordering::Relaxed);
        if signal != 0 {
            // SAFETY: `raise` takes no pointers.
            unsafe { libc::raise(signal) };
        }
    }
}

fn action(handler: sighandler_t) -> libc::sigaction {
    // SAFETY: all zeros are a valid action: the default one, with no flags and an empty mask.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    action.sa_sigaction = handler;
    action.sa_flags = libc::SA_RESTART;
    action
}

fn exchange(signal: c_int, new: &libc::sigaction) -> libc::sigaction {
    let mut old = action(libc::SIG_DFL);
    // SAFETY: both pointers are valid, and the handler is an earlier one, the default, or `note`,
    // which only stores to an atomic.
    unsafe { libc::sigaction(signal, ptr::from_ref(new), &raw mut old) };
    old
}

/// The usual name of a signal that ends programs.
pub(super) fn name(signal: c_int) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGKILL => "SIGKILL",
        SIGTERM => "SIGTERM",
        _ => return format!("signal {signal}"),
    };
    name.into()
}

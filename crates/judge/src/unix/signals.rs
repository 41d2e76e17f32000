//! Putting off Ctrl-C and its kin until children and files are cleared away.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{io, mem, ptr};

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};

/// While it lives, a signal to stop is only noted. When it is dropped, that signal takes effect.
#[derive(Default)]
pub struct Deferral {
    pending: Arc<AtomicUsize>,
    is_over: Arc<AtomicBool>,
}

impl Deferral {
    pub fn begin() -> io::Result<Self> {
        let deferral = Self::default();
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            // Whoever started us, as `nohup` does, may want it ignored.
            if !is_ignored(signal) {
                flag::register_usize(signal, deferral.pending.clone(), signal as usize)?;
                flag::register_conditional_default(signal, deferral.is_over.clone())?;
            }
        }
        // While this is ignored, children vanish without leaving their status.
        if is_ignored(SIGCHLD) {
            flag::register(SIGCHLD, Arc::default())?;
        }
        Ok(deferral)
    }

    pub fn is_pending(&self) -> bool {
        self.pending.load(Ordering::SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.pending.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid action, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

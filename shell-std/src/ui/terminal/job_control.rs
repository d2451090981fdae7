//! Ctrl-Z, `fg` and `bg`. One thread restores the terminal, stops the program, and sets the
//! terminal up again when it resumes, whatever the other threads are doing.

use std::{io, thread};

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpgrp, getsid, tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGTSTP};
use signal_hook::iterator::{Handle, Signals};

use crate::signals::{POLL_INTERVAL, is_ignored};

/// Calls `on_suspend` before each suspension, and `on_resume` after it, until the returned handle is
/// closed. There is none if no shell could resume the program.
pub fn watch(
    mut on_suspend: impl FnMut() + Send + 'static,
    mut on_resume: impl FnMut() + Send + 'static,
) -> io::Result<Option<Handle>> {
    if !has_shell() {
        return Ok(None);
    }
    let mut signals = Signals::new([SIGTSTP, SIGCONT])?;
    let handle = signals.handle();
    thread::Builder::new().spawn(move || {
        while !signals.is_closed() {
            let received: Vec<_> = signals.wait().collect();
            let mut was_continued = received.contains(&SIGCONT);
            if received.contains(&SIGTSTP) {
                on_suspend();
                // The system may have stopped the program already, for touching the terminal.
                was_continued = signals.pending().any(|signal| signal == SIGCONT);
                if !was_continued {
                    stop();
                }
            }
            if was_continued {
                // After `bg` or `kill`, the terminal is still the shell's.
                while is_in_background() {
                    thread::sleep(POLL_INTERVAL);
                }
                on_resume();
            }
        }
    })?;
    Ok(Some(handle))
}

/// Suspends the program, for Ctrl-Z in raw mode, where the terminal sends no signal.
pub fn suspend() {
    if has_shell() {
        let _ = kill(Pid::this(), Signal::SIGTSTP);
    }
}

/// Whether the shell has the terminal, so that changing its mode would stop the program.
pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
}

/// Stops the whole job, including any script that ran this program. The shell waits for all of it.
fn stop() {
    let _ = if tcgetpgrp(io::stdin()) == Ok(getpgrp()) {
        killpg(getpgrp(), Signal::SIGSTOP)
    } else {
        kill(Pid::this(), Signal::SIGSTOP)
    };
}

/// Whether a shell could resume the program. If a terminal runs it directly, Ctrl-Z is ignored.
fn has_shell() -> bool {
    !is_ignored(SIGTSTP) && getsid(None).is_ok_and(|leader| leader != getpgrp())
}

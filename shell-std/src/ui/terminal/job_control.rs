//! Ctrl-Z, `fg` and `bg`. One thread gives the terminal back, stops the program and takes the
//! terminal again, in that order, whatever the others are doing.

use std::{io, thread};

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpgrp, getsid, tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGTSTP};
use signal_hook::iterator::Signals;

use crate::signals::{WATCH_INTERVAL, is_ignored};

/// Calls `give_back` before each suspension, and `take_again` once it is over.
pub fn watch(
    mut give_back: impl FnMut() + Send + 'static,
    mut take_again: impl FnMut() + Send + 'static,
) -> io::Result<()> {
    if !has_shell() {
        return Ok(());
    }
    let mut signals = Signals::new([SIGTSTP, SIGCONT])?;
    thread::Builder::new().spawn(move || {
        loop {
            let came: Vec<_> = signals.wait().collect();
            let mut was_continued = came.contains(&SIGCONT);
            if came.contains(&SIGTSTP) {
                give_back();
                // The system may have stopped the program already, for touching the terminal.
                was_continued = signals.pending().any(|signal| signal == SIGCONT);
                if !was_continued {
                    stop();
                }
            }
            if was_continued {
                // After `bg` or `kill`, the terminal is still the shell's.
                while is_in_background() {
                    thread::sleep(WATCH_INTERVAL);
                }
                take_again();
            }
        }
    })?;
    Ok(())
}

/// What Ctrl-Z does, for a terminal that only passes the key on.
pub fn suspend() {
    if has_shell() {
        let _ = kill(Pid::this(), Signal::SIGTSTP);
    }
}

/// Whether the shell has the terminal, so that changing its mode would stop the program.
pub fn is_in_background() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp())
}

/// The shell goes on only once the whole job has stopped, with any script that ran this program.
fn stop() {
    let _ = if tcgetpgrp(io::stdin()) == Ok(getpgrp()) {
        killpg(getpgrp(), Signal::SIGSTOP)
    } else {
        kill(Pid::this(), Signal::SIGSTOP)
    };
}

/// A program that a terminal runs directly has nobody to resume it, and ignores Ctrl-Z.
fn has_shell() -> bool {
    !is_ignored(SIGTSTP) && getsid(None).is_ok_and(|leader| leader != getpgrp())
}

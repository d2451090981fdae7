//! The terminal's mode. Each view sets its own, and the original is restored at the end, on a
//! panic, and while the program is suspended.

#[cfg(unix)]
pub mod job_control;

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, panic};

/// The values of `TERM` for which the line editor does not work.
const UNSUPPORTED_TERMS: [&str; 3] = ["dumb", "emacs", "cons25"];

/// Whether a person is at a terminal that understands escape sequences.
pub fn is_capable() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|term| {
            !UNSUPPORTED_TERMS.iter().any(|name| term.eq_ignore_ascii_case(name))
        })
}

/// How a view sets the terminal up. No method may block for long, even if output is stalled.
pub trait TerminalMode: Send + 'static {
    fn enter(&mut self) -> io::Result<()>;

    /// Undoes `enter`. It goes on after an error, since a terminal may lack a feature or be gone.
    fn leave(&mut self);

    /// Shows again what the shell has written over while the program was suspended.
    #[cfg(unix)]
    fn repaint(&mut self);
}

/// Keeps the terminal in a mode until it is dropped.
pub struct ModeGuard {
    state: Arc<Mutex<ModeState>>,
    #[cfg(unix)]
    job_control: Option<signal_hook::iterator::Handle>,
}

struct ModeState {
    /// `None` once the mode has been left for good.
    mode: Option<Box<dyn TerminalMode>>,
    is_entered: bool,
}

impl ModeGuard {
    pub fn enter(mode: impl TerminalMode) -> io::Result<Self> {
        let state = ModeState { mode: Some(Box::new(mode)), is_entered: false };
        let shared = Arc::new(Mutex::new(state));

        // Leave the mode before a panic is printed, or its message would vanish with the screen.
        let (previous_hook, state) = (panic::take_hook(), Arc::clone(&shared));
        panic::set_hook(Box::new(move |panic| {
            if let Ok(mut state) = state.try_lock() {
                state.end();
            }
            previous_hook(panic);
        }));
        let guard = Self {
            #[cfg(unix)]
            job_control: {
                let (on_suspend, on_resume) = (Arc::clone(&shared), Arc::clone(&shared));
                job_control::watch(
                    move || lock(&on_suspend).leave(),
                    move || lock(&on_resume).resume(),
                )?
            },
            state: shared,
        };
        lock(&guard.state).enter()?;
        Ok(guard)
    }
}

impl Drop for ModeGuard {
    fn drop(&mut self) {
        lock(&self.state).end();
        #[cfg(unix)]
        self.job_control.iter().for_each(signal_hook::iterator::Handle::close);
    }
}

impl ModeState {
    fn enter(&mut self) -> io::Result<()> {
        self.is_entered = true;
        self.mode.as_mut().map_or(Ok(()), |mode| mode.enter())
    }

    fn leave(&mut self) {
        if std::mem::take(&mut self.is_entered)
            && let Some(mode) = &mut self.mode
        {
            mode.leave();
        }
    }

    #[cfg(unix)]
    fn resume(&mut self) {
        if self.enter().is_ok()
            && let Some(mode) = &mut self.mode
        {
            mode.repaint();
        }
    }

    fn end(&mut self) {
        self.leave();
        self.mode = None;
    }
}

fn lock(state: &Mutex<ModeState>) -> MutexGuard<'_, ModeState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

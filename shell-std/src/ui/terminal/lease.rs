//! Keeps the terminal in a view's mode, and gives it back at the end, on a panic, and for as
//! long as the program is suspended.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, panic};

/// What a view does to the terminal. No step may wait long on a terminal that reads nothing.
pub trait Mode: Send + 'static {
    fn enter(&mut self) -> io::Result<()>;

    /// Tries every step, since the terminal may be gone or may lack one of them.
    fn leave(&mut self);

    /// Shows again what the shell has written over while the program was suspended.
    #[cfg(unix)]
    fn repaint(&mut self);
}

pub struct Lease(Arc<Mutex<Holder>>);

struct Holder {
    /// `None` once the lease has ended.
    mode: Option<Box<dyn Mode>>,
    is_entered: bool,
}

impl Lease {
    pub fn take(mode: impl Mode) -> io::Result<Self> {
        let holder = Holder { mode: Some(Box::new(mode)), is_entered: false };
        let lease = Self(Arc::new(Mutex::new(holder)));

        // Before the message is printed, or it would vanish with the alternate screen.
        let (report, holder) = (panic::take_hook(), Arc::clone(&lease.0));
        panic::set_hook(Box::new(move |panic| {
            if let Ok(mut holder) = holder.try_lock() {
                holder.end();
            }
            report(panic);
        }));
        #[cfg(unix)]
        {
            let (leaving, returning) = (Arc::clone(&lease.0), Arc::clone(&lease.0));
            super::job_control::watch(
                move || lock(&leaving).leave(),
                move || lock(&returning).resume(),
            )?;
        }
        lock(&lease.0).enter()?;
        Ok(lease)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        lock(&self.0).end();
    }
}

impl Holder {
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

fn lock(holder: &Mutex<Holder>) -> MutexGuard<'_, Holder> {
    holder.lock().unwrap_or_else(PoisonError::into_inner)
}

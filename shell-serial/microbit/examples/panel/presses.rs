//! Turns readings of two bouncing buttons into presses. It uses no registers, so the tests also
//! run it on the host.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    A,
    B,
    Both,
}

/// Which buttons are down.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Reading {
    pub a: bool,
    pub b: bool,
}

#[derive(Default)]
pub struct Presses {
    last_reading: Reading,
    current_press: Option<Press>,
}

impl Presses {
    /// A reading counts once it repeats, so the time between readings must exceed a bounce.
    /// A press counts once both buttons are up, since two fingers never land together.
    pub fn take(&mut self, reading: Reading) -> Option<Press> {
        if core::mem::replace(&mut self.last_reading, reading) != reading {
            return None;
        }
        self.current_press = match (reading.a, reading.b, self.current_press) {
            (false, false, _) => return self.current_press.take(),
            (true, false, None | Some(Press::A)) => Some(Press::A),
            (false, true, None | Some(Press::B)) => Some(Press::B),
            _ => Some(Press::Both),
        };
        None
    }
}

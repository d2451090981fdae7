//! Turns readings of two bouncing buttons into presses. It knows no register, so the tests also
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
    under_way: Option<Press>,
}

impl Presses {
    /// A reading counts once it repeats, so they should come further apart than a bounce lasts.
    /// A press counts once both buttons are up, since two fingers never land together.
    pub fn take(&mut self, reading: Reading) -> Option<Press> {
        if core::mem::replace(&mut self.last_reading, reading) != reading {
            return None;
        }
        self.under_way = match (reading.a, reading.b, self.under_way) {
            (false, false, _) => return self.under_way.take(),
            (true, false, None | Some(Press::A)) => Some(Press::A),
            (false, true, None | Some(Press::B)) => Some(Press::B),
            _ => Some(Press::Both),
        };
        None
    }
}

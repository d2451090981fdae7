//! The flags of `host` and `join`.

use std::fmt;

use clap::Args;
use tictactoe_core::table::Name;

use super::protocol::message::{ToHost, Wish};
use crate::cli::Symbols;

#[derive(Args, Clone)]
pub struct HostArguments {
    /// Where to listen; port 0 is any free one [default: any free port of every interface]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub listen: Option<String>,

    #[command(flatten)]
    seat: SeatArguments,
}

#[derive(Args, Clone)]
pub struct JoinArguments {
    /// The word that the host's program printed
    pub invitation: String,

    /// Hold no seat
    #[arg(long, conflicts_with_all = ["seats", "name"])]
    pub watch: bool,

    /// Connect there instead, for a tunnel or a forwarded port
    #[arg(long, value_name = "HOST:PORT")]
    pub address: Option<String>,

    #[command(flatten)]
    pub seat: SeatArguments,
}

#[derive(Args, Clone)]
pub struct SeatArguments {
    /// The seats to hold, as in OA [default: the next free one]
    #[arg(long, value_name = "SYMBOLS")]
    seats: Option<Symbols>,

    /// The name for that seat
    #[arg(long)]
    pub name: Option<Name>,
}

impl HostArguments {
    /// A host that comes back has the seats that it had, if any, unless it asks for more.
    pub fn hello(&self, is_back: bool) -> ToHost {
        let wish =
            if is_back && self.seat.seats.is_none() { Wish::Watch } else { self.seat.wish() };
        ToHost::Hello(wish, self.seat.name)
    }
}

impl JoinArguments {
    pub fn wish(&self) -> Wish {
        if self.watch { Wish::Watch } else { self.seat.wish() }
    }
}

impl SeatArguments {
    fn wish(&self) -> Wish {
        Wish::Play(self.seats.clone().map(|symbols| symbols.0).unwrap_or_default())
    }
}

/// What tells one `join` on an account from another. Stored keys are found by it.
impl fmt::Display for SeatArguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seats
            .iter()
            .flat_map(|symbols| &symbols.0)
            .try_for_each(|player| write!(f, "{player}"))?;
        write!(f, ":{}", self.name.as_ref().map_or("", Name::as_str))
    }
}

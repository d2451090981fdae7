//! The flags of `host` and `join`.

use clap::Args;
use tictactoe_core::Seed;
use tictactoe_core::table::Name;

use super::values::Symbols;
use crate::net::{HostConfig, JoinConfig, SeatChoice};

#[derive(Args, Clone)]
pub struct HostArguments {
    /// Where to listen; port 0 is any free one [default: any free port of every interface]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<String>,

    #[command(flatten)]
    seat: SeatArguments,
}

#[derive(Args, Clone)]
pub struct JoinArguments {
    /// The word that the host's program printed
    invitation: String,

    /// Hold no seat
    #[arg(long, conflicts_with_all = ["seats", "name"])]
    watch: bool,

    /// Connect there instead, for a tunnel or a forwarded port
    #[arg(long, value_name = "HOST:PORT")]
    address: Option<String>,

    #[command(flatten)]
    seat: SeatArguments,
}

#[derive(Args, Clone)]
struct SeatArguments {
    /// The seats to hold, as in OA [default: the free seat that has your name, or the next free one]
    #[arg(long, value_name = "SYMBOLS")]
    seats: Option<Symbols>,

    /// The name for that seat
    #[arg(long)]
    name: Option<Name>,
}

impl HostArguments {
    pub fn config(&self, continues: bool, seed: Option<Seed>) -> HostConfig {
        HostConfig { listen: self.listen.clone(), seat: self.seat.choice(), continues, seed }
    }
}

impl JoinArguments {
    pub fn config(&self) -> JoinConfig {
        JoinConfig {
            invitation: self.invitation.clone(),
            address: self.address.clone(),
            seat: (!self.watch).then(|| self.seat.choice()),
        }
    }
}

impl SeatArguments {
    fn choice(&self) -> SeatChoice {
        let seats = self.seats.clone().map(|symbols| symbols.0).unwrap_or_default();
        SeatChoice { seats, name: self.name }
    }
}

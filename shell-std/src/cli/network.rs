//! The flags of `host` and `join`.

use clap::Args;
use tictactoe_core::Seed;
use tictactoe_core::table::Name;

use super::values::Symbols;
use crate::net::{HostConfig, JoinConfig, SeatChoice};

const INVITATION_VARIABLE: &str = "TICTACTOE_INVITATION";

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
    /// The word that the host's program printed. Without it, you are asked for it
    #[arg(env = INVITATION_VARIABLE, hide_env_values = true)]
    invitation: Option<String>,

    /// Hold no seat
    #[arg(long, conflicts_with = "seats")]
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

    /// The name for that seat, or for a watcher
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
            seat: SeatChoice { watches: self.watch, ..self.seat.choice() },
        }
    }

    /// Starts the program again with the invitation in its environment, which other accounts cannot
    /// read, and not among its arguments, which they can. It returns only if there is no need, or no way.
    #[cfg(unix)]
    pub fn hide_invitation(&self) {
        use std::os::unix::process::CommandExt;
        use std::{env, process};

        let mut arguments = Vec::from_iter(env::args_os());
        if let Some(invitation) = &self.invitation
            && crate::net::find_invitation(invitation).is_some()
            && let Some(index) = arguments.iter().position(|it| it == invitation.as_str())
            && let Ok(program) = env::current_exe()
        {
            arguments.remove(index);
            let mut command = process::Command::new(program);
            command.arg0(&arguments[0]).args(&arguments[1..]);
            let _ = command.env(INVITATION_VARIABLE, invitation).exec();
        }
    }
}

impl SeatArguments {
    fn choice(&self) -> SeatChoice {
        let seats = self.seats.clone().map(|symbols| symbols.0).unwrap_or_default();
        SeatChoice { seats, name: self.name, watches: false }
    }
}

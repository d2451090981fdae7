//! `host` and `join`, as real programs on loopback.

mod bot;
mod company;
mod connecting;
mod fairness;
mod guards;
mod home;
mod play;
mod screens;

use std::net::SocketAddr;

pub use bot::Bot;

/// Plays `moves` in turn, each once both have seen the one before.
pub fn play(players: &mut [&mut Bot; 2], moves: &str) {
    for (index, cell) in moves.split(',').enumerate() {
        players[index % 2].send(cell);
        let line = format!("{} plays {cell}.", ["X", "O"][index % 2]);
        players.iter_mut().for_each(|player| drop(player.expect(&line)));
    }
}

/// Where a host on 127.0.0.1 listens.
pub fn address_in(invitation: &str) -> SocketAddr {
    let bytes = data_encoding::BASE32_NOPAD.decode(invitation.to_uppercase().as_bytes()).unwrap();
    ([127, 0, 0, 1], u16::from_le_bytes([bytes[16], bytes[17]])).into()
}

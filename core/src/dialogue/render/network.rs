//! The lines that only a network game has.

use super::{Context, LineWriter};
use crate::board::Storage;
use crate::dialogue::event::Event;
use crate::dialogue::reply::NetworkSection;
use crate::draw::Style;

impl<'a, S: Storage, const N: usize> Context<'a, S, N> {
    /// Writes the start of the section's line, and returns the template for the rest. `None` if it has
    /// no line.
    pub(super) fn network(
        &self,
        section: NetworkSection,
        writer: &mut LineWriter<'a>,
    ) -> Option<&'static str> {
        if let Event::Waiting(_) = section.event() {
            writer.style(Style::Status);
        }
        Some(match section {
            NetworkSection::OwnSeats => self.own_seats(writer)?,
            NetworkSection::WaitingFor(player) => {
                self.set_holder(player, writer);
                "Waiting for {holder}."
            }
            NetworkSection::WaitingForHost => "Waiting for the host.",
            NetworkSection::WaitingForPlayers => "Waiting for the players.",
            NetworkSection::Welcomed | NetworkSection::Invitation | NetworkSection::Talk => {
                return None;
            }
        })
    }

    /// Such as `You play X, O and A.`
    fn own_seats(&self, writer: &mut LineWriter<'_>) -> Option<&'static str> {
        let remote = self.conversation.remote()?;
        let count = remote.seats().count();
        for (index, player) in remote.seats().enumerate() {
            writer.player(player, None).write(match index {
                0 => "You play {player}",
                _ if index + 1 == count => " and {player}",
                _ => ", {player}",
            });
        }
        Some(if count == 0 { "You are watching." } else { "." })
    }
}

impl NetworkSection {
    pub(super) const fn event(self) -> Event {
        match self {
            Self::OwnSeats => Event::Message,
            Self::WaitingFor(player) => Event::Waiting(Some(player)),
            Self::WaitingForHost | Self::WaitingForPlayers => Event::Waiting(None),
            Self::Welcomed => Event::Welcomed,
            Self::Invitation => Event::Invitation,
            Self::Talk => Event::Talk,
        }
    }
}

//! What has been said, and who has heard it.

use std::collections::{BTreeMap, VecDeque};

use tictactoe_core::dialogue::MAX_CHAT_BYTES;
use tictactoe_core::table::Name;

use super::Host;
use crate::net::keys::PublicKey;
use crate::net::message::{Notice, Remark, RequestError, ToGuest};

/// The most lines that are shown to someone who comes back.
const MAX_MISSED: usize = 50;

/// It is kept in memory only.
#[derive(Default)]
pub(super) struct Talk {
    /// The latest remarks that were for everyone.
    public: VecDeque<Remark>,
    /// The latest ones that were for watchers only. Apart, they cannot push the others out.
    among_watchers: VecDeque<Remark>,
    /// The number of the latest remark.
    pub(super) count: u64,
    /// What `count` was when each person left.
    heard: BTreeMap<PublicKey, u64>,
}

impl Talk {
    /// The number of the latest remark from before the person with `key` left.
    pub(super) fn heard_by(&self, key: PublicKey) -> u64 {
        self.heard.get(&key).copied().unwrap_or(0)
    }

    /// The latest remarks after the one with the number `heard`, oldest first.
    pub(super) fn missed(&self, heard: u64, is_watcher: bool) -> Vec<Remark> {
        let audible = self.public.iter().chain(self.among_watchers.iter().filter(|_| is_watcher));
        let mut missed = Vec::from_iter(audible.filter(|it| it.number > heard).cloned());
        missed.sort_by_key(|remark| remark.number);
        missed.split_off(missed.len().saturating_sub(MAX_MISSED))
    }
}

impl Host {
    /// While the game is in play, a watcher is heard only by watchers, since they may ask the engine.
    pub(super) fn say(&mut self, key: PublicKey, text: String) -> Result<(), RequestError> {
        if !(1..=MAX_CHAT_BYTES).contains(&text.len()) {
            return Err(RequestError::ChatLength);
        }
        let player = self.seating.seats_of(key).first().copied();
        let name = match player {
            Some(player) => self.table.name(player).and_then(Name::new),
            None => self.seating.visitor(key).and_then(|visitor| visitor.name),
        };
        let is_public = player.is_some() || self.table.is_over();
        self.talk.count += 1;
        let remark = Remark { number: self.talk.count, player, name, text };
        for (connection, key) in self.connections() {
            if is_public || self.seating.seats_of(key).is_empty() {
                self.send(connection, ToGuest::Notice(Notice::Said(remark.clone())));
            }
        }
        let kept = if is_public { &mut self.talk.public } else { &mut self.talk.among_watchers };
        kept.push_back(remark);
        kept.drain(..kept.len().saturating_sub(MAX_MISSED));
        Ok(())
    }

    /// Notes how much the person with `key`, who is leaving, has heard.
    pub(super) fn note_what_was_heard(&mut self, key: PublicKey) {
        self.talk.heard.insert(key, self.talk.count);
        self.talk.heard.retain(|&key, _| self.seating.knows(key));
    }
}

//! How a guest gets a seat, and gets it back.
//!
//! The host knows a guest only by a key, which the guest keeps in the store. To join, a guest first
//! asks which keys the host knows. If it has one of those, it comes back with that key, and otherwise
//! with a new one.

use std::io;

use data_encoding::HEXLOWER;
use tictactoe_core::Player;
use tictactoe_core::table::Name;

use super::keys::{KeyPair, PublicKey, Secret};
use super::message::{
    self, DismissReason, Notice, Progress, SeatInfo, SeatRequest, Standing, ToGuest, ToHost,
};
use crate::store::{FileError, KeyLock, Store};

/// What `--seats`, `--name` and `--watch` ask for.
#[derive(Clone, Default)]
pub struct SeatChoice {
    /// With none, any seat will do.
    pub seats: Vec<Player>,
    pub name: Option<Name>,
    pub watches: bool,
}

/// What a guest says to the host on each connection, and the key that it connects with.
pub struct Credentials {
    pub keys: KeyPair,
    /// The stored key. It is locked, so that a second `join` on this account is another guest.
    file: Option<KeyLock>,
    /// Whether the host has yet to let anybody in with this key.
    is_key_new: bool,
    request: SeatRequest,
    name: Option<Name>,
    last_seen: Option<Progress>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot keep a key in the state folder: {0}")]
pub struct KeyError(#[from] FileError);

impl From<io::Error> for KeyError {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl Credentials {
    /// With a key that is not stored, for whatever seats that key holds.
    pub const fn of(keys: KeyPair) -> Self {
        let request = SeatRequest::Watch;
        Self { keys, file: None, is_key_new: false, request, name: None, last_seen: None }
    }

    /// Takes up a stored key that holds one of `seats` or is one of the `visitors`, or else stores
    /// `new_keys`.
    pub fn choose(
        store: &Store,
        secret: Secret,
        (seats, visitors): (&[SeatInfo], &[(PublicKey, Standing)]),
        choice: &SeatChoice,
        new_keys: KeyPair,
    ) -> Result<Self, KeyError> {
        let seats = if choice.watches { &[] } else { seats };
        let known = find_holders_key(store, secret, seats, choice)
            .map(|(keys, file)| (keys, Some(file)))
            .or_else(|| find_visitors_key(store, secret, visitors, choice));
        let request = match &known {
            _ if choice.watches => SeatRequest::Watch,
            Some(_) => SeatRequest::Return,
            None => SeatRequest::Play(choice.seats.clone()),
        };
        let is_key_new = known.is_none();
        let (keys, file) = match known {
            Some(known) => known,
            None => {
                let label = label(secret, &choice.seats, choice.name.as_ref());
                match store.add_guest_key(&label, &message::encode(&new_keys)) {
                    // A watcher has no seat to lose.
                    Err(_) if choice.watches => (new_keys, None),
                    file => (new_keys, Some(file?)),
                }
            }
        };
        Ok(Self { keys, file, is_key_new, request, name: choice.name, last_seen: None })
    }

    pub fn hello(&self) -> ToHost {
        ToHost::Hello { seats: self.request.clone(), name: self.name, last_seen: self.last_seen }
    }

    /// Whether the host has ever let this guest in.
    pub const fn has_joined(&self) -> bool {
        self.last_seen.is_some()
    }

    /// Notes what the next `Hello` will need, and removes a key that is of no more use.
    pub fn observe(&mut self, message: &ToGuest) {
        match message {
            ToGuest::Welcome(progress, seats) => {
                self.request =
                    if seats.is_empty() { SeatRequest::Watch } else { SeatRequest::Return };
                (self.name, self.last_seen, self.is_key_new) = (None, Some(*progress), false);
            }
            ToGuest::Changed { .. } if let Some(progress) = &mut self.last_seen => {
                progress.sequence = progress.sequence.next();
            }
            ToGuest::Notice(Notice::Said(remark)) if let Some(progress) = &mut self.last_seen => {
                progress.talk = remark.number;
            }
            // The key of a guest who was sent away is kept, so that the host knows them again.
            ToGuest::Dismissed(reason) => {
                let is_useless = self.is_key_new || *reason == DismissReason::HostLeft;
                self.file.take_if(|_| is_useless).into_iter().for_each(KeyLock::remove);
            }
            _ => {}
        }
    }
}

/// How well a held seat fits what a `join` asks for, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    SameName,
    /// The key was made by a `join` with the same flags. A swap may have changed its symbol since.
    SameFlags,
    SameSymbol,
    Other,
}

/// The stored key of the seat that `choice` means, if it holds one and no program is using it.
fn find_holders_key(
    store: &Store,
    secret: Secret,
    seats: &[SeatInfo],
    choice: &SeatChoice,
) -> Option<(KeyPair, KeyLock)> {
    let is_free = |player: &Player| seats.iter().any(|seat| seat.player == *player && seat.is_free);
    let asks_for_free_seats = !choice.seats.is_empty() && choice.seats.iter().all(is_free);

    let (files, mut candidates) = (store.guest_keys(), Vec::new());
    for file in &files {
        let Some(keys) = message::decode::<KeyPair>(&file.bytes) else { continue };
        for seat in seats.iter().filter(|seat| seat.holder == Some(keys.public)) {
            let has_label = |name| file.label == label(secret, &choice.seats, name);
            let is_same_name =
                |(own, asked): (Name, Name)| own.as_str().eq_ignore_ascii_case(asked.as_str());
            let fit = if seat.name.zip(choice.name).is_some_and(is_same_name) {
                Fit::SameName
            } else if has_label(choice.name.as_ref()) || has_label(seat.name.as_ref()) {
                Fit::SameFlags
            } else if choice.seats.contains(&seat.player) {
                Fit::SameSymbol
            } else {
                Fit::Other
            };
            if !(fit == Fit::Other && asks_for_free_seats) {
                candidates.push((fit, keys, file));
            }
        }
    }
    candidates.sort_by(|one, other| one.0.cmp(&other.0));
    candidates.into_iter().find_map(|(_, keys, file)| Some((keys, file.lock()?)))
}

/// The stored key of a watcher or a waiting player that no program is using, or else a banned one.
fn find_visitors_key(
    store: &Store,
    secret: Secret,
    visitors: &[(PublicKey, Standing)],
    choice: &SeatChoice,
) -> Option<(KeyPair, Option<KeyLock>)> {
    let unwanted = if choice.watches { Standing::Waiting } else { Standing::Watching };
    let own_label = label(secret, &choice.seats, choice.name.as_ref());
    let (files, mut candidates) = (store.guest_keys(), Vec::new());
    for file in &files {
        let Some(keys) = message::decode::<KeyPair>(&file.bytes) else { continue };
        let known = visitors.iter().filter(|&&(key, it)| key == keys.public && it != unwanted);
        candidates.extend(known.map(|&(_, standing)| (standing, keys, file)));
    }
    candidates.sort_by_key(|&(standing, _, file)| (file.label != own_label, standing));
    candidates.into_iter().find_map(|(standing, keys, file)| match standing {
        Standing::Banned => Some((keys, None)),
        _ => Some((keys, Some(file.lock()?))),
    })
}

/// Stands in a key's filename for the game and the flags that it was made for.
fn label(secret: Secret, seats: &[Player], name: Option<&Name>) -> String {
    let seats = String::from_iter(seats.iter().map(|player| player.symbol()));
    let name = name.map_or("", Name::as_str);
    HEXLOWER.encode(&secret.derive(&format!("guest {seats}:{name}"))[..8])
}

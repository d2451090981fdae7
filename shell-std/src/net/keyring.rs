//! A guest's key on disk, by which the same `join` takes its seat up again.

use data_encoding::HEXLOWER;

use super::channel::Identity;
use super::invitation::Secret;
use super::protocol::message;
use crate::store::claim::Claim;
use crate::store::disk::DiskError;
use crate::store::state;

const PREFIX: &str = "tictactoe-guest-";
/// Of keys for games that were never seen to end.
const KEPT: usize = 100;

/// It is locked while it is in use, so two guests on one account are two guests.
pub struct GuestKey {
    pub identity: Identity,
    /// Whether any seat has been given to it.
    pub is_used: bool,
    claim: Claim,
}

impl GuestKey {
    /// The key of an earlier `join` of this game with the same `arguments`, or else a new one.
    pub fn take(secret: Secret, arguments: &str) -> Result<Self, DiskError> {
        let prefix = format!(
            "{PREFIX}{}-",
            HEXLOWER.encode(&secret.derive(&format!("guest {arguments}"))[..8])
        );
        let earlier = state::claims(&prefix).into_iter().rev().find_map(|claim| {
            Some(Self { identity: message::decode(&claim.read().ok()?)?, is_used: true, claim })
        });
        earlier.map_or_else(
            || {
                state::claims(PREFIX).into_iter().skip(KEPT - 1).for_each(Claim::remove);
                let identity = Identity::generate()?;
                Ok(Self {
                    identity,
                    is_used: false,
                    claim: state::create(&prefix, &message::encode(&identity))?,
                })
            },
            Ok,
        )
    }

    pub fn remove(self) {
        self.claim.remove();
    }
}

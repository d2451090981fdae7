//! The keys by which the host and its guests know each other.

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

/// An X25519 public key. The host knows a guest again by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PublicKey(pub [u8; 32]);

/// Stored games and guests' key files hold this, so its fields must stay as they are.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct KeyPair {
    pub private: [u8; 32],
    pub public: PublicKey,
}

/// The secret in an invitation: the start of a hash of the host's public key.
///
/// That key is random, and is shown only to those who have the secret. So the secret both lets a
/// guest in, and lets the guest tell the real host from another guest who poses as it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret(pub [u8; 16]);

impl Secret {
    pub fn of(host: PublicKey) -> Self {
        let hash = hash(&[b"tictactoe host", &host.0]);
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// A value that depends on the secret, and is unrelated for each `purpose`.
    pub fn derive(self, purpose: &str) -> [u8; 32] {
        hash(&[&self.0, purpose.as_bytes()])
    }
}

fn hash(parts: &[&[u8]]) -> [u8; 32] {
    Blake2s256::digest(parts.concat()).into()
}

//! One word that holds a host's address and the secret that lets a guest in.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use blake2::{Blake2s256, Digest};
use crc::{CRC_24_OPENPGP, Crc};
use data_encoding::BASE32_NOPAD;

use super::protocol::message::Key;

const CHECK: Crc<u32> = Crc::<u32>::new(&CRC_24_OPENPGP);
const CHECK_BYTES: usize = 3;

/// The start of a hash of the host's key, which is random and shown only to those who have this.
/// So it lets a guest in, and also tells the true host from a guest who poses as it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret([u8; 16]);

impl Secret {
    pub fn of(host: Key) -> Self {
        let hash = hash(&[b"tictactoe host", &host.0]);
        Self(std::array::from_fn(|index| hash[index]))
    }

    /// An unrelated value for each `purpose`.
    pub fn derive(self, purpose: &str) -> [u8; 32] {
        hash(&[&self.0, purpose.as_bytes()])
    }
}

fn hash(parts: &[&[u8]]) -> [u8; 32] {
    Blake2s256::digest(parts.concat()).into()
}

#[derive(Clone, Copy)]
pub struct Invitation {
    pub address: SocketAddr,
    pub secret: Secret,
}

#[derive(Debug, thiserror::Error)]
#[error("that invitation is mistyped or cut short; copy it again from the host")]
pub struct Mistyped;

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ip = match self.address.ip() {
            IpAddr::V4(ip) => ip.octets().to_vec(),
            IpAddr::V6(ip) => ip.octets().to_vec(),
        };
        let mut bytes = [&self.secret.0[..], &self.address.port().to_le_bytes(), &ip].concat();
        bytes.extend(&CHECK.checksum(&bytes).to_le_bytes()[..CHECK_BYTES]);
        f.write_str(&BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
    }
}

impl FromStr for Invitation {
    type Err = Mistyped;

    fn from_str(text: &str) -> Result<Self, Mistyped> {
        let bytes =
            BASE32_NOPAD.decode(text.trim().to_ascii_uppercase().as_bytes()).or(Err(Mistyped))?;
        let parse = || {
            let (body, check) = bytes.split_last_chunk::<CHECK_BYTES>()?;
            let (secret, rest) = body.split_first_chunk()?;
            let (port, ip) = rest.split_first_chunk()?;
            let ip = <[u8; 4]>::try_from(ip)
                .map(IpAddr::from)
                .or(<[u8; 16]>::try_from(ip).map(IpAddr::from));
            let address = SocketAddr::new(ip.ok()?, u16::from_le_bytes(*port));
            CHECK
                .checksum(body)
                .to_le_bytes()
                .starts_with(check)
                .then_some(Self { address, secret: Secret(*secret) })
        };
        parse().ok_or(Mistyped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_comes_back_in_any_case_and_every_slip_is_caught() {
        for (address, expected) in [
            ("127.0.0.1:4000", "2rmigzz5o7v7wg754qctqd6mi2qa67yaaaave36t"),
            ("[::1]:65535", "2rmigzz5o7v7wg754qctqd6mi3776aaaaaaaaaaaaaaaaaaaaaaaaaisvxka"),
        ] {
            let (address, secret) = (address.parse().unwrap(), Secret::of(Key([7; 32])));
            let text = Invitation { address, secret }.to_string();
            assert_eq!(text, expected);
            let read: Invitation = text.to_uppercase().parse().unwrap();
            assert!(read.address == address && read.secret == secret);
            for place in 0..text.len() {
                let (before, after) = (&text[..place], &text[place + 1..]);
                let slips =
                    ('a'..='z').chain('0'..='9').map(|slip| format!("{before}{slip}{after}"));
                for slip in slips.chain([format!("{before}{after}"), before.into()]) {
                    assert!(slip == text || slip.parse::<Invitation>().is_err(), "{slip}");
                }
            }
        }
    }
}

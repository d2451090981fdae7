//! One word that holds a host's address and the secret that lets a guest in.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use crc::{CRC_24_OPENPGP, Crc};
use data_encoding::BASE32_NOPAD;

use super::keys::Secret;

const CHECK: Crc<u32> = Crc::<u32>::new(&CRC_24_OPENPGP);
const CHECK_BYTES: usize = 3;

#[derive(Clone, Copy)]
pub struct Invitation {
    pub address: SocketAddr,
    pub secret: Secret,
}

#[derive(Debug, thiserror::Error)]
#[error("that invitation is mistyped or cut short; copy it again from the host")]
pub struct InvitationError;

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
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, InvitationError> {
        let bytes = BASE32_NOPAD
            .decode(text.trim().to_ascii_uppercase().as_bytes())
            .or(Err(InvitationError))?;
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
        parse().ok_or(InvitationError)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::keys::PublicKey;

    #[test]
    fn an_invitation_parses_in_either_case_and_every_typo_is_caught() {
        for (address, expected) in [
            ("127.0.0.1:4000", "2rmigzz5o7v7wg754qctqd6mi2qa67yaaaave36t"),
            ("[::1]:65535", "2rmigzz5o7v7wg754qctqd6mi3776aaaaaaaaaaaaaaaaaaaaaaaaaisvxka"),
        ] {
            let (address, secret) = (address.parse().unwrap(), Secret::of(PublicKey([7; 32])));
            let text = Invitation { address, secret }.to_string();
            assert_eq!(text, expected);
            let read: Invitation = text.to_uppercase().parse().unwrap();
            assert!(read.address == address && read.secret == secret);
            for place in 0..text.len() {
                let (before, after) = (&text[..place], &text[place + 1..]);
                let typos =
                    ('a'..='z').chain('0'..='9').map(|typo| format!("{before}{typo}{after}"));
                for typo in typos.chain([format!("{before}{after}"), before.into()]) {
                    assert!(typo == text || typo.parse::<Invitation>().is_err(), "{typo}");
                }
            }
        }
    }
}

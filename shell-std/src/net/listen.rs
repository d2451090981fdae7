//! Where a host listens.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use super::address::own_address;

pub struct Listeners {
    pub sockets: Vec<TcpListener>,
    pub local: SocketAddr,
}

impl Listeners {
    /// On `ADDRESS:PORT`, or else on any free port of every interface.
    pub fn open(address: Option<&str>) -> io::Result<Self> {
        let first = match address {
            Some(address) => TcpListener::bind(address)?,
            None => TcpListener::bind((Ipv6Addr::UNSPECIFIED, 0))
                .or_else(|_| TcpListener::bind((Ipv4Addr::UNSPECIFIED, 0)))?,
        };
        let (local, mut sockets) = (first.local_addr()?, vec![first]);
        if local.ip() == Ipv6Addr::UNSPECIFIED {
            // Where the first socket takes IPv4 too, this fails and is not needed.
            sockets.extend(TcpListener::bind((Ipv4Addr::UNSPECIFIED, local.port())));
        }
        Ok(Self { sockets, local })
    }

    /// The address for the invitation.
    pub fn address(&self) -> SocketAddr {
        let ip = self.local.ip();
        let ip = if ip.is_unspecified() { own_address(ip.is_ipv6()) } else { ip };
        SocketAddr::new(ip, self.local.port())
    }
}

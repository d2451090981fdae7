//! Where a host listens, and which of its addresses the invitation gives.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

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

    /// The address for the invitation. It is found by listing the interfaces, without sending anything.
    pub fn address(&self) -> SocketAddr {
        let own = || {
            if_addrs::get_if_addrs()
                .unwrap_or_default()
                .into_iter()
                .filter(|interface| interface.is_oper_up())
                .map(|interface| interface.ip())
        };
        let ip = if self.local.ip().is_unspecified() {
            likeliest(own(), self.local.is_ipv6())
        } else {
            self.local.ip()
        };
        SocketAddr::new(ip, self.local.port())
    }
}

/// The address that another computer is likeliest to reach.
fn likeliest(own: impl Iterator<Item = IpAddr>, takes_ipv6: bool) -> IpAddr {
    let reachable = own.filter(|ip| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => takes_ipv6 && !ip.is_loopback() && !ip.is_unicast_link_local(),
    });
    reachable.min_by_key(IpAddr::is_ipv6).unwrap_or(Ipv4Addr::LOCALHOST.into())
}

#[test]
fn the_invitation_gives_an_address_that_others_can_reach() {
    let chosen = |own: &str, takes_ipv6| {
        likeliest(own.split(' ').map(|ip| ip.parse().unwrap()), takes_ipv6).to_string()
    };
    assert_eq!(
        chosen("127.0.0.1 fe80::1 2001:db8::5 169.254.0.9 192.0.2.7 192.0.2.8", true),
        "192.0.2.7"
    );
    assert_eq!(chosen("::1 fe80::1 2001:db8::5", true), "2001:db8::5");
    assert_eq!(chosen("127.0.0.1 2001:db8::5", false), "127.0.0.1");
}

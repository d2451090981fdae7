//! Which of this computer's addresses an invitation gives. It is found by listing the interfaces,
//! without sending anything.

use std::net::{IpAddr, Ipv4Addr};

/// How the names of VPNs, tunnels and bridges to virtual machines start, in lower case.
#[rustfmt::skip]
const VIRTUAL_NAMES: &[&str] = &[
    "br-", "bridge", "cni", "docker", "gif", "ham", "ipsec", "lxc", "lxd", "nordlynx", "openvpn",
    "podman", "ppp", "proton", "stf", "tailscale", "tap", "tun", "utun", "vboxnet", "veth", "virbr",
    "virtualbox", "vmnet", "vmware", "wg", "wintun", "zerotier", "zt",
];

/// One address of an interface that is up.
struct Candidate {
    name: String,
    ip: IpAddr,
    is_point_to_point: bool,
}

/// The address that another computer is likeliest to reach.
pub fn own_address(takes_ipv6: bool) -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let candidates = interfaces.into_iter().filter(|it| it.is_oper_up()).map(|it| Candidate {
        ip: it.ip(),
        is_point_to_point: it.is_p2p(),
        name: it.name.to_ascii_lowercase(),
    });
    likeliest(&Vec::from_iter(candidates), takes_ipv6)
}

/// A tunnel is chosen only if there is nothing else.
fn likeliest(all: &[Candidate], takes_ipv6: bool) -> IpAddr {
    // WSL2 gives its loopback interface a second address, which looks like an ordinary one.
    let is_on_loopback = |it: &Candidate| {
        it.name == "lo" || all.iter().any(|other| other.name == it.name && other.ip.is_loopback())
    };
    let is_virtual = |it: &Candidate| {
        it.is_point_to_point
            || it.name.contains("vpn")
            || VIRTUAL_NAMES.iter().any(|start| it.name.starts_with(start))
    };
    let usable = all.iter().filter(|it| !is_on_loopback(it)).filter(|it| match it.ip {
        IpAddr::V4(ip) => !ip.is_link_local(),
        IpAddr::V6(ip) => takes_ipv6 && !ip.is_unicast_link_local(),
    });
    let best = usable.min_by_key(|it| (is_virtual(it), it.ip.is_ipv6()));
    best.map_or(Ipv4Addr::LOCALHOST.into(), |it| it.ip)
}

#[test]
fn the_invitation_gives_an_address_that_others_can_reach() {
    for (interfaces, takes_ipv6, expected) in [
        (
            "lo 127.0.0.1,a fe80::1,a 2001:db8::5,b 169.254.0.9,c 192.0.2.7,d 192.0.2.8",
            true,
            "192.0.2.7",
        ),
        ("lo ::1,a fe80::1,a 2001:db8::5", true, "2001:db8::5"),
        ("lo 127.0.0.1,a 2001:db8::5", false, "127.0.0.1"),
        ("lo0 127.0.0.1,lo0 10.255.255.254,eth0 172.20.1.2", true, "172.20.1.2"),
        (
            "tun0 10.8.0.2,p2p 10.9.0.2,docker0 172.17.0.1,my-vpn 10.1.0.2,wlan0 192.0.2.7",
            true,
            "192.0.2.7",
        ),
        ("lo 127.0.0.1,wg0 10.8.0.2", true, "10.8.0.2"),
    ] {
        let candidates = interfaces.split(',').map(|text| {
            let (name, ip) = text.split_once(' ').unwrap();
            Candidate {
                name: name.into(),
                ip: ip.parse().unwrap(),
                is_point_to_point: name == "p2p",
            }
        });
        assert_eq!(likeliest(&Vec::from_iter(candidates), takes_ipv6).to_string(), expected);
    }
}

//! Getting connected: the address, the invitation, and what goes wrong.

use std::net::TcpListener;
use std::thread;

use super::{Bot, address_in};
use crate::sandbox::{CLASSIC, Sandbox};

#[test]
fn both_sides_show_the_address() {
    let sandbox = Sandbox::new();
    let (host, invitation) = Bot::host(&sandbox, CLASSIC);
    let address = address_in(&invitation);
    assert!(host.log.contains(&format!("Guests must be able to reach {address}.\nTo join: ")));
    assert_eq!(Bot::join(&sandbox, &invitation, "").expect(""), format!("Connected to {address}."));
}

#[test]
fn join_alone_asks_for_the_invitation() {
    let sandbox = Sandbox::new();
    let (_host, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut guest = Bot::start(&sandbox, "join --name Tom");
    guest.send(&format!("\nabc\n\u{feff}To join: tictactoe join {invitation}\r\nsay hi"));
    guest.expect("Tom (O) says: hi");
    assert_eq!(guest.log.matches("Enter the invitation").count(), 3, "{}", guest.log);
    assert_eq!(guest.log.matches("mistyped").count(), 1);
    assert_eq!(["q\n", ""].map(|typed| sandbox.run("join", typed).status), [Some(0), Some(1)]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_invitation_does_not_stay_in_the_list_of_processes() {
    let sandbox = Sandbox::new();
    let (_host, invitation) = Bot::host(&sandbox, CLASSIC);
    let guest = Bot::join(&sandbox, &invitation, "--name Tom");
    let arguments = std::fs::read_to_string(format!("/proc/{}/cmdline", guest.child.id())).unwrap();
    assert!(arguments.ends_with("\0join\0--name\0Tom\0"), "{arguments:?}");
}

#[test]
fn the_error_says_what_was_tried_and_what_to_check() {
    let sandbox = Sandbox::new();
    let (_host, invitation) = Bot::host(&sandbox, CLASSIC);
    let tunnel = TcpListener::bind("127.0.0.1:0").unwrap();
    let tunnel_address = tunnel.local_addr().unwrap().to_string();
    thread::spawn(move || tunnel.incoming().for_each(drop));
    let cases = [(&*tunnel_address, "open behind it"), ("127.0.0.1", "the form HOST:PORT")];
    let guests = cases.map(|(address, advice)| {
        (Bot::start(&sandbox, &format!("join {invitation} --address {address}")), address, advice)
    });
    for (mut guest, address, advice) in guests {
        let error = guest.expect("Error: cannot reach the host at ");
        assert!(error.contains(address) && error.contains(advice), "{error}");
        assert_eq!(guest.status(), Some(1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_holder_gets_past_a_full_table_with_128_mib_of_address_space() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.launcher("sh");
    let script = format!("ulimit -v 131072 && exec \"$0\" host --listen 127.0.0.1:0 {CLASSIC}");
    command.args(["-c", &script, crate::sandbox::PROGRAM]);
    let mut host = Bot::of(command);
    let invitation = host.invitation();
    drop(Bot::join(&sandbox, &invitation, ""));
    host.expect("O left.");
    let _watchers = Vec::from_iter((0..64).map(|_| Bot::join(&sandbox, &invitation, "--watch")));
    for _ in 0..3 {
        assert!(Bot::join(&sandbox, &invitation, "").log.ends_with("You play O.\n"));
        host.expect("O left.");
    }
}

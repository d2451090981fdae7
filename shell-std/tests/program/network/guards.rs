//! Connections that misbehave end, and play goes on.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use rustix::process::Signal;

use super::{Bot, address_in, play};
use crate::sandbox::{CLASSIC, PATIENCE, Sandbox, signal};

/// Passes connections on to a host, and keeps what goes by.
#[derive(Default)]
struct Relay {
    to_host: Mutex<Vec<u8>>,
    to_guest: Mutex<Vec<u8>>,
    alters_next: AtomicBool,
}

impl Relay {
    fn start(host: SocketAddr) -> (Arc<Self>, SocketAddr) {
        let (relay, listener) = (Arc::<Self>::default(), TcpListener::bind("127.0.0.1:0").unwrap());
        let (own, address) = (Arc::clone(&relay), listener.local_addr().unwrap());
        thread::spawn(move || -> io::Result<()> {
            loop {
                let (guest, host) = (listener.accept()?.0, TcpStream::connect(host)?);
                for (from, to, is_to_host) in
                    [(guest.try_clone()?, host.try_clone()?, true), (host, guest, false)]
                {
                    let relay = Arc::clone(&own);
                    thread::spawn(move || relay.pass(from, to, is_to_host));
                }
            }
        });
        (relay, address)
    }

    fn pass(&self, mut from: TcpStream, mut to: TcpStream, is_to_host: bool) -> io::Result<()> {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            bytes[count - 1] ^=
                u8::from(is_to_host && self.alters_next.swap(false, Ordering::SeqCst));
            if is_to_host { &self.to_host } else { &self.to_guest }
                .lock()
                .unwrap()
                .extend(&bytes[..count]);
            to.write_all(&bytes[..count])?;
        }
        to.shutdown(Shutdown::Both)
    }
}

/// All that the host sends until it hangs up.
fn until_dropped(mut stream: &TcpStream) -> Vec<u8> {
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), io::ErrorKind::ConnectionReset);
    }
    bytes
}

#[test]
fn the_wire_shows_nothing_and_altered_or_replayed_bytes_end_one_connection() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, &format!("{CLASSIC} --name Miranda"));
    let (relay, address) = Relay::start(address_in(&invitation));
    let mut o = Bot::join(&sandbox, &invitation, &format!("--address {address} --name Thomasina"));
    o.send("say hello there");
    o.expect("Thomasina (O) says: hello there");
    let recorded = relay.to_host.lock().unwrap().clone();
    let wire = [recorded.clone(), relay.to_guest.lock().unwrap().clone()].concat();
    assert!(
        ["Miranda", "Thomasina", "hello"]
            .iter()
            .all(|word| !String::from_utf8_lossy(&wire).contains(word))
    );

    let mut replay = TcpStream::connect(address_in(&invitation)).unwrap();
    replay.write_all(&recorded).unwrap();
    until_dropped(&replay);

    relay.alters_next.store(true, Ordering::SeqCst);
    o.send("say altered");
    o.expect("Connection lost");
    o.expect("You play O.");
    play(&mut [&mut x, &mut o], "1 1,2 2");
    assert_eq!(x.log.matches("(O) says").count(), 1, "{}", x.log);
}

#[test]
fn strangers_learn_nothing_and_cannot_use_up_the_places() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let connect = |_| TcpStream::connect(address_in(&invitation)).unwrap();
    let mut strangers = Vec::from_iter((0..300).map(connect));
    strangers[299].write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let _ = strangers[298].write_all(b"TTT\x02\xff\xff");
    let mut o = Bot::join(&sandbox, &invitation, "");
    play(&mut [&mut x, &mut o], "1 1,2 2");
    assert!(strangers.iter().all(|stranger| b"TTT\x02".starts_with(&until_dropped(stranger))));
}

#[test]
fn a_guest_that_floods_and_one_that_reads_nothing_are_dropped() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let o = Bot::join(&sandbox, &invitation, "");
    signal(&o.child, Signal::STOP);
    let mut flooder = Bot::join(&sandbox, &invitation, "--watch");
    flooder.send(&"say again\n".repeat(2000));
    flooder.expect("Connection lost");
    drop(flooder);
    x.send("2 2");
    x.expect("X plays 2 2.");
    if !x.log.contains("O left.") {
        x.expect("O left.");
    }
}

#[test]
fn a_host_that_is_silent_or_of_another_version_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    let (_host, invitation) = Bot::host(&sandbox, CLASSIC);
    for (greeting, cause) in [
        (&b"TTT\x09"[..], "you must upgrade"),
        (b"TTT\x01", "the host must upgrade"),
        (b"HTTP", "no host of this game"),
        (b"", "cannot reach the host"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let mut guest = Bot::start(&sandbox, &format!("join {invitation} --address {address}"));
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(greeting).unwrap();
        assert!(guest.expect("Error: ").contains(cause), "{}", guest.log);
        assert_eq!(guest.status(), Some(1));
    }
}

#[test]
fn the_host_is_told_once_who_must_upgrade() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    for greeting in [b"TTT\x01", b"TTT\x01", b"TTT\x03"] {
        let mut guest = TcpStream::connect(address_in(&invitation)).unwrap();
        guest.write_all(greeting).unwrap();
        assert_eq!(until_dropped(&guest), b"TTT\x02");
    }
    assert!(x.expect("Error: ").ends_with("they must upgrade."));
    assert!(x.expect("Error: ").ends_with("you must upgrade."));
}

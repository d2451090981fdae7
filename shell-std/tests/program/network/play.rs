//! Friends who play, leave and come back.

use std::os::unix::fs::PermissionsExt;

use super::{Bot, address_in, play};
use crate::pty::Pty;
use crate::sandbox::{CLASSIC, Sandbox};

#[test]
fn two_play_a_series_while_one_watches_and_only_its_games_are_kept() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, &format!("{CLASSIC} --name Mia"));
    let mut o = Bot::join(&sandbox, &invitation, "--name Tom");
    let address = format!("--address localhost:{}", address_in(&invitation).port());
    let mut watcher =
        Bot::join(&sandbox, &invitation.to_uppercase(), &format!("--watch {address}"));
    x.expect("Tom (O) joined.");
    assert!(o.log.ends_with("You play O.\n") && watcher.log.ends_with("You are watching.\n"));
    o.expect("Waiting for Mia (X).");

    let kept = sandbox.files_under("state");
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode();
    assert_eq!(Vec::from_iter(kept.iter().map(|name| mode(name) & 0o777)), [0o600; 3]);

    o.send("say good\x1b[2J luck");
    assert_eq!(watcher.expect("Tom (O) says"), "Tom (O) says: good\\u{1b}[2J luck");
    play(&mut [&mut x, &mut o], "1 1,2 1,1 2,2 2,1 3");
    o.send("y");
    x.expect("Tom (O) asks for a rematch.");
    x.send("R");
    o.expect("Waiting for Mia (X).");
    play(&mut [&mut x, &mut o], "2 2");
    watcher.expect("X plays 2 2.");
    watcher.send("save seen");
    watcher.expect("Game saved to seen.");
    x.send("q\nkept");
    for guest in [&mut o, &mut watcher] {
        guest.expect("The host has left.");
        guest.expect("Goodnight!");
        assert_eq!(guest.status(), Some(0));
    }
    assert_eq!(x.status(), Some(0));
    let saves = sandbox.names("").into_iter().filter(|name| name != "state");
    assert_eq!(Vec::from_iter(saves.map(|name| sandbox.load(&name).move_count())), [1, 1]);
    assert_eq!((sandbox.history(), sandbox.files_under("state").len()), (vec![5, 1], 2));
}

#[test]
fn a_killed_host_and_a_killed_guest_come_back_to_the_same_game() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Bot::join(&sandbox, &invitation, "");
    play(&mut [&mut x, &mut o], "1 1,2 2");
    drop(x);
    o.expect("Connection lost");
    o.expect("Waiting for the host.");
    let mut x = Bot::start(&sandbox, "host --continue");
    assert_eq!(x.invitation(), invitation);
    o.expect("You play O.");
    play(&mut [&mut x, &mut o], "1 2,1 3");

    drop(o);
    x.expect("O left.");
    Sandbox::new().run(&format!("join {invitation}"), "").assert_errors(&["no seat is free"]);
    let mut o = Bot::join(&sandbox, &invitation, "");
    play(&mut [&mut x, &mut o], "3 1");
    o.send("moves");
    assert!(o.expect("5").contains("3 1"));
    o.send("q");
    o.expect("Goodnight!");
    assert_eq!(o.status(), Some(0));

    x.expect("O left.");
    x.send("free o");
    x.expect("Seat O is free.");
    sandbox.run(&format!("join {invitation}"), "").assert_errors(&["sent you away"]);
    assert!(Bot::join(&Sandbox::new(), &invitation, "").log.ends_with("You play O.\n"));
}

#[test]
fn the_host_asks_its_questions_and_the_computer_plays_beside_people() {
    let sandbox = Sandbox::new();
    let mut host = Bot::start(&sandbox, "host --listen localhost:0 --computer X");
    host.send("n\n3\n9\n4");
    let invitation = host.invitation();
    assert!(host.log.contains("You play O.\n"), "{}", host.log);
    host.expect("X plays");
    let mut guest = Bot::join(&sandbox, &invitation, "--seats A");
    host.send("9 9");
    guest.expect("O plays 9 9.");
    guest.send("1 9");
    guest.expect("X plays");
}

#[test]
fn ipv6_works_where_the_machine_has_it() {
    let sandbox = Sandbox::new();
    let mut host = Bot::start(&sandbox, &format!("host --listen [::1]:0 {CLASSIC}"));
    if std::net::TcpListener::bind("[::1]:0").is_ok() {
        assert!(Bot::join(&sandbox, &host.invitation(), "").log.ends_with("You play O.\n"));
    } else {
        host.expect("Error: cannot listen on [::1]:0");
    }
}

#[test]
fn each_refusal_is_one_error_that_names_its_cause() {
    let sandbox = Sandbox::new();
    let refused = |arguments: &str, cause| {
        let run = sandbox.run(arguments, "");
        run.assert_errors(&[cause]);
        assert_eq!((run.status, run.stdout.lines().count(), &*run.stderr), (Some(1), 1, ""));
    };
    refused("host --continue", "no interrupted hosted game");
    assert!(sandbox.run("host --continue --computer O", "").stderr.contains("keeps the seats"));
    refused(&format!("host --listen 127.0.0.1:0 --seats A {CLASSIC}"), "no seat A");
    let ((_host, invitation), (_other, other)) =
        (Bot::host(&sandbox, CLASSIC), Bot::host(&sandbox, CLASSIC));
    let address = address_in(&invitation);
    refused(&format!("host --listen {address} {CLASSIC}"), "cannot listen on");
    refused(&format!("join {}", &invitation[1..]), "mistyped");
    refused(&format!("join {other} --address {address}"), "does not know that invitation");
    refused(&format!("join {invitation} --seats X"), "seat X is taken");
    let _guests = Vec::from_iter((0..64).map(|_| Bot::join(&sandbox, &invitation, "--watch")));
    refused(&format!("join {invitation} --watch"), "the table is full");
    assert_eq!(sandbox.files_under("state").len(), 2 + 64, "the games, and the watchers' keys");
}

#[test]
fn a_continued_game_that_cannot_be_hosted_is_not_lost() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, CLASSIC);
    pty.type_in("2 2\r");
    pty.wait_for("X plays 2 2.");
    pty.kill();
    sandbox.run("host --listen 127.0.0.1:0 --seats A", "continue\n").assert_errors(&["no seat A"]);
    assert_eq!(sandbox.rescued(), [1]);
}

#[test]
fn a_guest_at_a_large_board_is_told_of_the_window() {
    let sandbox = Sandbox::new();
    let (_host, invitation) = Bot::host(&sandbox, "--players 2 --size 60 --win 5 --view 9");
    assert!(Bot::join(&sandbox, &invitation, "").log.contains("view"));
}

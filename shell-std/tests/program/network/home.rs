//! Hosting and joining from the home screen, and the games that guests keep.

use crate::history::listed;
use crate::home::home;
use crate::pty::{ESCAPE, Pty};
use crate::sandbox::Sandbox;

/// Hosts five in a row on loopback, and returns the line that says how to join.
fn host(sandbox: &Sandbox) -> (Pty, String) {
    let mut pty = home(sandbox);
    for label in ["Play with friends", "Host a game", "Listen on"] {
        pty.click_on(label);
    }
    pty.wait_for("ADDRESS:PORT");
    pty.send("127.0.0.1:0");
    pty.click_on("Start");
    let shown = pty.wait_for_all(&["(click to copy)", "Player X's turn"]);
    let line = shown.lines().next().unwrap().trim().trim_end_matches(" (click to copy)").to_owned();
    (pty, line)
}

fn join(sandbox: &Sandbox, line: &str) -> Pty {
    let mut pty = home(sandbox);
    pty.send(&format!("\x1b[200~{line}\r\x1b[201~"));
    pty.wait_for("You play O.");
    pty
}

#[test]
fn the_invitation_stays_until_the_seats_are_full_and_both_keep_each_game_once() {
    let (hosts, guests) = (Sandbox::new(), Sandbox::new());
    let (mut host, line) = host(&hosts);
    host.send("8 8\r");
    host.wait_for_all(&["Waiting for O.", "(click to copy)"]);
    let mut guest = join(&guests, &line);
    host.wait_until("no invitation", |shown| {
        shown.contains("O joined.") && !shown.contains("click to copy")
    });

    // The game goes on while the host looks at the menu.
    host.press(ESCAPE);
    host.wait_for("Back to the network game");
    guest.send("7 7\r");
    guest.wait_for("Waiting for X.");
    host.press("\r");
    host.wait_for("2. O 7 7");

    guest.kill();
    let mut guest = join(&guests, &line);
    guest.send("resign\r");
    host.wait_for("X is the winner!");
    host.send("n\r");
    guest.wait_for_all(&["The host has left.", "Five in a row"]);
    assert_eq!(host.status(), Some(0));
    for sandbox in [&hosts, &guests] {
        assert_eq!(listed(sandbox), ["1. 15x15, 5 in a row; X vs O; X won; 2 moves"]);
    }
}

#[test]
fn a_host_can_play_another_game_and_then_continue_at_the_same_address() {
    let (hosts, guests) = (Sandbox::new(), Sandbox::new());
    let (mut host, line) = host(&hosts);
    let mut guest = join(&guests, &line);
    host.send("8 8\r");
    guest.wait_for("X plays 8 8.");
    host.send("menu\r");
    host.click_on("Tic-tac-toe");
    guest.wait_for("Waiting for the host.");
    host.wait_for("3 in a row wins.");
    host.send("menu\r");
    host.wait_for("Host it again");
    host.press("\r");
    guest.wait_for("Player O's turn");
    guest.send("7 7\r");
    host.wait_for("O plays 7 7.");
}

#[test]
fn a_bad_invitation_or_address_is_explained_on_the_form() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    pty.click_on("Play with friends");
    pty.click_on("Join a game");
    pty.wait_for("Invitation");
    pty.send("abc\r");
    pty.wait_for_all(&["Join a game", "mistyped or cut short"]);
    pty.press(ESCAPE);
    pty.click_on("Host a game");
    pty.click_on("Listen on");
    pty.wait_for("ADDRESS:PORT");
    pty.send("127.0.0.1");
    pty.click_on("Start");
    pty.wait_for_all(&["Host a game", "cannot listen on 127.0.0.1"]);
}

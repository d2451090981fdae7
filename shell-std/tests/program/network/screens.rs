//! Network games in both views, on a terminal.

use std::thread;
use std::time::Duration;

use rustix::process::Signal;

use super::Bot;
use crate::fullscreen::{cell, click};
use crate::pty::{CTRL_C, F3, LEFT, Pty};
use crate::sandbox::{CLASSIC, Sandbox, signal};

#[test]
fn incoming_messages_leave_a_half_typed_line_whole() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Pty::start(&sandbox, &format!("join {invitation}"), &[]);
    o.wait_for("Waiting for X.");
    let long = "o".repeat(90);
    o.type_in(&format!("say g{long}d mve{LEFT}{LEFT}"));
    o.wait_for("d mve");
    x.send("say one\nsay two");
    o.wait_until("the typed line under the messages", |shown| {
        shown.contains("X says: one\nX says: two\nsay go") && shown.contains("d mve")
    });
    o.send("o");
    assert_eq!(o.wait_for("d move").matches("say g").count(), 1);
    o.send("\r");
    x.expect(&format!("O says: g{long}d move"));
    o.type_in("q\r");
    assert_eq!(o.status(), Some(0));
    o.assert_restored();
}

#[test]
fn the_full_screen_plays_by_mouse_and_requests_an_undo_by_key() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Pty::start(&sandbox, &format!("join {invitation} --fullscreen"), &[]);
    o.wait_for_all(&["You play O.", "Waiting for X."]);
    x.send("1 1");
    o.wait_for("X plays 1 1.");
    click(&mut o, 1, 2);
    x.expect("O plays 1 2.");
    o.wait_for("Waiting for X.");
    o.send(F3);
    x.expect("O asks for an undo.");
    x.send("undo");
    o.wait_for("Took back O 1 2.");
    x.send("q\nkept");
    assert_eq!(o.status(), Some(0));
    o.wait_for("The host has left.\nGoodnight!");
    o.assert_restored();
}

/// A guest in full screen who is to move, and the host, which has been paused.
fn guest_of_paused_host(sandbox: &Sandbox) -> (Pty, Bot) {
    let (mut host, invitation) = Bot::host(sandbox, CLASSIC);
    let mut guest = Pty::start(sandbox, &format!("join {invitation} --fullscreen"), &[]);
    guest.wait_for("Waiting for X.");
    host.send("1 1");
    guest.wait_for_all(&["X plays 1 1.", "Player O's turn"]);
    signal(&host.child, Signal::STOP);
    (guest, host)
}

#[test]
fn the_full_screen_keeps_its_frame_and_all_input_until_the_host_replies() {
    let sandbox = Sandbox::new();
    let (mut guest, mut host) = guest_of_paused_host(&sandbox);
    let place = cell(&mut guest, 1, 2);
    let frames_before = guest.frames().len();
    guest.click(place);
    guest.send("say hello\r");
    guest.click_on("look back");
    guest.send("half");
    // This only gives a wrong frame time to appear.
    thread::sleep(Duration::from_millis(200));
    signal(&host.child, Signal::CONT);

    host.expect("O plays 1 2.");
    host.expect("O says: hello");
    guest.wait_for_all(&["Looking back: move 1 of 2", "> half"]);
    let first_new_frame = &guest.frames()[frames_before];
    assert!(first_new_frame.contains("2. O 1 2"), "{first_new_frame}");
}

#[test]
fn a_resize_and_ctrl_c_work_while_the_host_has_yet_to_reply() {
    let sandbox = Sandbox::new();
    let (mut guest, _host) = guest_of_paused_host(&sandbox);
    guest.send("2 2\r");
    guest.resize(20, 5);
    guest.wait_for("too small");
    guest.send(CTRL_C);
    assert_eq!(guest.status(), Some(130));
    guest.assert_restored();
}

#[test]
fn ctrl_c_quits_while_connecting_in_both_views() {
    let sandbox = Sandbox::new();
    let (host, invitation) = Bot::host(&sandbox, CLASSIC);
    signal(&host.child, Signal::STOP);
    for (view, text) in [("", ""), ("--fullscreen", "Connecting. Ctrl-C quits.")] {
        let mut guest = Pty::start(&sandbox, &format!("join {invitation} {view}"), &[]);
        guest.wait_for(text);
        guest.type_in(CTRL_C);
        assert_eq!(guest.status(), Some(130), "{view}");
        guest.assert_restored();
    }
}

#[test]
fn when_the_host_leaves_a_rematch_the_new_board_is_printed() {
    let sandbox = Sandbox::new();
    let (mut host, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut guest = Pty::start(&sandbox, &format!("join {invitation} --fullscreen"), &[]);
    guest.wait_for("Waiting for X.");
    host.send("1 1\nresign");
    guest.wait_for("O is the winner!");
    guest.send("r\r");
    host.expect("O asks for a rematch.");
    host.send("r");
    guest.wait_for("Waiting for X.");
    host.send("q\nkept");
    assert_eq!(guest.status(), Some(0));
    let shown = guest.wait_for("Goodnight!");
    assert!(shown.contains("1     |   |\n") && !shown.contains("winner"), "{shown}");
}

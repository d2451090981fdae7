//! Guests at terminals.

use super::Bot;
use crate::pty::{F3, LEFT, Pty};
use crate::sandbox::{CLASSIC, Sandbox};

#[test]
fn what_arrives_leaves_a_half_typed_line_whole() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Pty::start(&sandbox, &format!("join {invitation}"), &[]);
    o.wait_for("Waiting for X.");
    let long = "o".repeat(90);
    o.type_in(&format!("say g{long}d mve{LEFT}{LEFT}"));
    o.wait_for("d mve");
    x.send("say one\nsay two");
    o.wait_until("the line under the talk", |shown| {
        shown.contains("X says: one\nX says: two\nsay go") && shown.contains("d mve")
    });
    o.send("o");
    assert_eq!(o.wait_for("d move").matches("say g").count(), 1);
    o.send("\r");
    x.expect(&format!("O says: g{long}d move"));
    o.type_in("q\r");
    assert_eq!(o.status(), Some(0));
    o.assert_given_back();
}

#[test]
fn the_full_screen_plays_by_mouse_and_asks_by_key() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Pty::start(&sandbox, &format!("join {invitation} --fullscreen"), &[]);
    o.wait_for_all(&["You play O.", "Waiting for X."]);
    x.send("1 1");
    o.wait_for("X plays 1 1.");
    let (column, row) = o.find("X |");
    o.click((column + 4, row));
    x.expect("O plays 1 2.");
    o.wait_for("Waiting for X.");
    o.send(F3);
    x.expect("O asks for an undo.");
    x.send("undo");
    o.wait_for("Took back O 1 2.");
    x.send("q\nkept");
    assert_eq!(o.status(), Some(0));
    o.wait_for("The host has left.\nGoodnight!");
    o.assert_given_back();
}

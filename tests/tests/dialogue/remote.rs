//! The remote mode by itself. Whole network games are tested with the desktop's host and guest.

use tictactoe_core::dialogue::{Incoming, Input, Options, Outgoing, Question, Role, Status};
use tictactoe_core::table::{Change, Command, Table};
use tictactoe_core::{Cell, Dense, Game, Level, Player, Seat};

use crate::*;

/// A terminal that holds `seats` in a game in which the computer plays X.
fn connected(role: Role, seats: &[Player]) -> TestShell {
    let mut game = Game::<Dense>::default();
    game.set_seat(Player::X, Seat::Computer(Level::Easy)).unwrap();
    let mut shell = TestShell::start(&Options::default());
    shell.take_output();
    shell.dialogue.connect(role);
    let table = &Vec::from_iter(Table::new(game).to_bytes());
    shell.dialogue.receive(Incoming::Welcome { table, seats });
    shell
}

#[test]
fn only_the_host_thinks_for_the_computer() {
    assert_eq!(connected(Role::Host, &[Player::O]).dialogue.status(), Status::Thinking);
    assert_eq!(connected(Role::Guest, &[Player::O]).dialogue.status(), Status::Waiting(Player::X));
}

#[test]
fn whoever_holds_the_seat_is_asked_and_their_move_goes_to_the_host() {
    let [mut player, mut watcher] = [&[Player::O][..], &[]].map(|it| connected(Role::Guest, it));
    let change = Incoming::Changed {
        change: Change::Played(Cell::new(1, 1)),
        time_used: Default::default(),
    };
    assert_eq!(player.dialogue.receive(change), Status::Asking(Question::Move));
    assert_eq!(watcher.dialogue.receive(change), Status::Waiting(Player::O));
    assert_eq!([&player, &watcher].map(|it| it.dialogue.is_own_seat(Player::O)), [true, false]);

    let status = player.dialogue.submit(Input::Line(b"2 2"), &mut player.saves);
    assert_eq!((status, move_count(&player)), (Status::AwaitingReply, 1));
    let sent = player.dialogue.take_outgoing();
    assert!(matches!(sent, Some(Outgoing::Command(Command::Play(Cell { row: 2, column: 2 })))));
}

#[test]
fn a_player_may_look_while_waiting_but_not_move() {
    let mut guest = connected(Role::Guest, &[Player::O]);
    assert_eq!(guest.enter("moves"), "No moves yet.\nWaiting for X.\n");
    assert_error(&guest.enter("2 2"), "it is X's turn", "Waiting for X.\n");
}

#[test]
fn nothing_is_sent_while_the_link_is_down() {
    let mut guest = connected(Role::Guest, &[Player::O]);
    guest.dialogue.receive(Incoming::Disconnected);
    assert_error(&guest.enter("resign"), "no link to the host", "Waiting for the host.\n");
    assert!(guest.dialogue.take_outgoing().is_none());
}

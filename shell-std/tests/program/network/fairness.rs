//! Nobody loses a seat, a result or a move to what happens while they are away.

use std::fs;

use rustix::process::Signal;

use super::{Bot, play};
use crate::sandbox::{CLASSIC, Sandbox, signal};

/// Has both players type `request`, the host first.
fn agree(x: &mut Bot, o: &mut Bot, request: &str) {
    x.send(request);
    o.expect("X asks for");
    o.send(request);
}

fn leave(mut guest: Bot, host: &mut Bot) {
    guest.send("q");
    guest.expect("Goodnight!");
    assert_eq!(guest.status(), Some(0));
    host.expect_where(|line| line.ends_with(" left."));
}

/// The line that gives the guest's seats, or the error.
fn seats_on_joining(sandbox: &Sandbox, invitation: &str, flags: &str) -> String {
    let mut guest = Bot::start(sandbox, &format!("join {invitation} {flags}"));
    guest.expect_where(|line| line.starts_with("You ") || line.starts_with("Error: "))
}

/// The first error or score that follows `lines`.
fn error_or_score(player: &mut Bot, lines: &str) -> String {
    player.send(&format!("{lines}\nscore"));
    player.expect_where(|line| line.starts_with("Error: ") || line.starts_with("Score: "))
}

#[test]
fn a_win_cannot_be_undone_while_the_winner_is_away() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Bot::join(&sandbox, &invitation, "");
    play(&mut [&mut x, &mut o], "1 1,2 1,1 2,2 2,3 3,2 3");
    leave(o, &mut x);
    assert!(error_or_score(&mut x, "computer o\nundo").contains("O is away"));
}

#[test]
fn the_engine_cannot_move_for_the_player_who_has_stayed() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    leave(Bot::join(&sandbox, &invitation, ""), &mut x);
    assert!(error_or_score(&mut x, "computer x hard").contains("O is away"));
}

#[test]
fn a_broken_link_is_not_taken_for_agreement() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Bot::join(&sandbox, &invitation, "");
    x.send("computer o");
    o.expect("X asks for");
    drop(o);
    x.expect("O left.");
    assert_eq!(x.expect(""), "The request is withdrawn.");
}

#[test]
fn a_guest_gets_their_seat_back_whatever_the_flags() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    leave(Bot::join(&sandbox, &invitation, "--name Tom"), &mut x);
    assert_eq!(seats_on_joining(&sandbox, &invitation, ""), "You play O.");
}

#[test]
fn a_guest_gets_their_seat_back_after_another_player_took_their_name() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Bot::join(&sandbox, &invitation, "--name Tom");
    o.send("name o");
    leave(o, &mut x);
    error_or_score(&mut x, "name x Tom");
    assert_eq!(seats_on_joining(&sandbox, &invitation, "--name Tom"), "You play O.");
}

#[test]
fn after_a_swap_the_same_join_gets_just_the_seat_that_is_held() {
    for players in [2, 3] {
        let sandbox = Sandbox::new();
        let (mut x, invitation) =
            Bot::host(&sandbox, &format!("--players {players} --size 5 --win 3"));
        let mut o = Bot::join(&sandbox, &invitation, "--seats O");
        agree(&mut x, &mut o, "tie");
        x.expect("Tie Game!");
        agree(&mut x, &mut o, "swap");
        o.expect("You play X.");
        leave(o, &mut x);
        assert_eq!(seats_on_joining(&sandbox, &invitation, "--seats O"), "You play X.");
    }
}

#[test]
fn in_a_series_that_is_hosted_again_each_gets_the_seat_with_their_name() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{CLASSIC} --names Mia,Tom"), "resign\nswap\nq\nseries\n");
    let mut mia = Bot::start(&sandbox, "host --listen 127.0.0.1:0 --resume series --name Mia");
    let seat = mia.expect_where(|line| line.starts_with("You ") || line.starts_with("Error: "));
    assert_eq!(seat, "You play O.");
    assert_eq!(seats_on_joining(&sandbox, &mia.invitation(), "--name Tom"), "You play X.");
}

#[test]
fn a_seed_holds_for_a_rematch_over_the_network() {
    let sandbox = Sandbox::new();
    let (mut x, _) = Bot::host(&sandbox, &format!("{CLASSIC} --seed 1"));
    x.send("resign\nr\nsave rematch");
    x.expect("Game saved");
    assert_eq!(sandbox.load("rematch").seed().0, 1);
}

#[test]
fn the_first_line_of_a_code_is_said_like_any_text() {
    let sandbox = Sandbox::new();
    let (mut x, _) = Bot::host(&sandbox, CLASSIC);
    x.send("say -----BEGIN TICTACTOE GAME-----");
    let line = x.expect_where(|line| line.starts_with("X says") || line.starts_with("Error: "));
    assert_eq!(line, "X says: -----BEGIN TICTACTOE GAME-----");
    assert!(error_or_score(&mut x, "").starts_with("Score: "));
}

#[test]
fn hosting_without_playing_leaves_nothing_and_pushes_no_game_out() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    x.send("2 2");
    x.expect("X plays 2 2.");
    signal(&x.child, Signal::INT);
    assert_eq!(x.status(), Some(130));
    for _ in 0..21 {
        sandbox.run(&format!("host --listen 127.0.0.1:0 {CLASSIC}"), "");
    }
    let mut x = Bot::start(&sandbox, "host --continue");
    assert_eq!(x.invitation(), invitation);
    x.send("q\nq\ny");
    assert_eq!(x.status(), Some(0));
    sandbox.run("host --continue", "").assert_errors(&["no interrupted hosted game"]);
}

/// Makes every write to these folders fail, by putting a file in the place of each.
fn break_folders(sandbox: &Sandbox, folders: &[&str]) {
    for folder in folders {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
        fs::rename(sandbox.path(folder), sandbox.path(&format!("{folder}-aside"))).unwrap();
        sandbox.write(folder, "");
    }
}

fn mend_folders(sandbox: &Sandbox, folders: &[&str]) {
    for folder in folders {
        fs::remove_file(sandbox.path(folder)).unwrap();
        fs::rename(sandbox.path(&format!("{folder}-aside")), sandbox.path(folder)).unwrap();
    }
}

/// Plays five moves, of which the last three cannot be written to `folders`, stops the host, and
/// continues. Returns the host, the guest, and how many moves are left.
fn continue_after_failure(folders: &[&str], stop: Signal) -> (Bot, Bot, usize) {
    let (sandbox, guests) = (Sandbox::new(), Sandbox::new());
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Bot::join(&guests, &invitation, "");
    play(&mut [&mut x, &mut o], "1 1,2 2");
    break_folders(&sandbox, folders);
    play(&mut [&mut x, &mut o], "1 2,1 3,3 1");
    signal(&x.child, stop);
    x.status();
    mend_folders(&sandbox, folders);

    let mut x = Bot::start(&sandbox, "host --continue");
    o.expect("You play O.");
    o.send("say back");
    x.expect("O says: back");
    o.expect("O says: back");
    x.send("save now");
    x.expect("Game saved");
    (x, o, sandbox.load("now").move_count())
}

#[test]
fn a_host_whose_state_folder_fails_keeps_every_move_elsewhere() {
    for stop in [Signal::KILL, Signal::TERM] {
        let (x, o, moves) = continue_after_failure(&["state"], stop);
        assert_eq!(moves, 5);
        assert!(!x.log.contains("are gone") && !o.log.contains("are gone"));
    }
}

#[test]
fn when_no_folder_can_be_written_all_are_warned_and_then_told_of_the_loss() {
    for stop in [Signal::KILL, Signal::TERM] {
        let (x, o, moves) = continue_after_failure(&["state", "tmp"], stop);
        assert_eq!(moves, 2);
        assert!(o.log.contains("moves are no longer safe"), "{}", o.log);
        assert!(x.log.contains("are gone") && o.log.contains("are gone"), "{}{}", x.log, o.log);
    }
}

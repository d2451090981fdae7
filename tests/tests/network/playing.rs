//! Moves, talk, and what each terminal may do.

use tictactoe::net::message::{
    Change, Command, Notice, Progress, Remark, Sequence, ToGuest, ToHost,
};
use tictactoe_core::dialogue::Role;
use tictactoe_core::{Player, Seed};
use tictactoe_tests::network::Terminal;

use crate::*;

#[test]
fn a_false_host_breaks_neither_the_rules_nor_the_screen() {
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let byte = |_| if random.u8(..) < 200 { random.u8(..12) } else { random.u8(..) };
        invariants::false_host(&Vec::from_iter((0..200).map(byte)));
    }
    let mut terminal = Terminal::new(Role::Guest);
    terminal.receive(ToGuest::TablePart(classic().table().to_bytes().collect()));
    terminal.receive(ToGuest::Welcome(
        Progress { run: 0, sequence: Sequence(0), talk: 0 },
        vec![Player::O],
    ));
    let text = "a\nO says: \x1b[2J\u{202e}".into();
    let talk = Notice::Said(Remark { number: 1, player: Some(Player::X), name: None, text });
    assert_eq!(
        terminal.receive(ToGuest::Notice(talk)),
        "X says: a\\nO says: \\u{1b}[2J\\u{202e}\n"
    );
    let twice =
        ToGuest::Changed { change: Change::Played("2 2".parse().unwrap()), time_used_ms: 0 };
    assert_has(&terminal.receive(twice.clone()), "X plays 2 2");
    assert_has(&terminal.receive(twice), "the rules do not allow");
    assert!(terminal.has_ended());
}

#[test]
fn only_the_holder_moves_and_nothing_is_kept_for_later() {
    let mut game = classic();
    assert_has(&enter(&mut game, O, "1 1")[O], "Error: it is X's turn.");
    assert_has(&enter(&mut game, WATCHER, "1 1")[WATCHER], "Error: you are watching");
    game.forge(O, ToHost::Command(Sequence(0), Command::Play("1 1".parse().unwrap())));
    game.settle();
    let shown = enter(&mut game, X, "2 2");
    assert_eq!(game.table().game().move_count(), 1);
    assert!(shown[X].ends_with("Waiting for O.\n") && shown[WATCHER].ends_with("Waiting for O.\n"));
    assert!(!shown[O].contains("Waiting"));
}

#[test]
fn what_a_player_may_not_do_gets_one_error_that_nobody_else_sees() {
    let mut game = classic();
    let code = game.table().to_code().to_string();
    for (lines, cause) in [
        ("name x Eve", "X is not your seat"),
        ("free x", "only the host"),
        ("hint", "no advice"),
        ("why", "no advice"),
        ("why 0", "no advice"),
        ("review", "no advice"),
        ("chart", "no advice"),
        ("lock", "only the host"),
        ("free watchers", "only the host"),
        ("new", "only the host"),
        ("swap", "not over yet"),
        ("say", "from 1 to 200 bytes"),
        (&format!("say {}", "é".repeat(101)), "from 1 to 200 bytes"),
        (&code, "a code cannot be used"),
    ] {
        let shown = Vec::from_iter(lines.lines().map(|line| enter(&mut game, O, line)));
        let own = String::from_iter(shown.iter().map(|shown| shown[O].as_str()));
        assert_has(&own, cause);
        assert_eq!(own.lines().count(), 2, "{own}");
        assert!(shown.iter().all(|shown| shown[X].is_empty()));
    }
    assert!(!enter(&mut game, WATCHER, "hint")[WATCHER].contains("Error"));
}

#[test]
fn the_first_line_of_a_code_can_be_said() {
    let mut game = classic();
    let shown = enter(&mut game, X, "say -----BEGIN TICTACTOE GAME-----");
    assert_eq!(shown[O], "X says: -----BEGIN TICTACTOE GAME-----\n");
    assert_has(&enter(&mut game, X, "2 2")[O], "X plays 2 2.");
}

#[test]
fn a_guest_with_no_link_is_not_asked_for_a_move() {
    let mut game = classic();
    play(&mut game, "1 1");
    game.cut(O);
    let shown = game.enter(O, "2 2");
    assert_eq!(shown, "Error: there is no link to the host just now.\nWaiting for the host.\n");
    assert_has(&game.settle()[O], "Enter row and column");
    assert_eq!(game.table().game().move_count(), 1);
}

#[test]
fn a_fixed_seed_holds_for_a_rematch() {
    let mut game = classic();
    game.host().set_rematch_seed(Some(Seed(1)));
    for (person, line) in [(X, "resign"), (X, "r"), (O, "y")] {
        enter(&mut game, person, line);
    }
    assert_eq!((game.table().is_rematch(), game.table().game().seed()), (true, Seed(1)));
}

#[test]
fn the_help_has_what_each_terminal_may_use_and_fits_the_screen() {
    let [host, guest] = [X, O].map(|person| classic().enter(person, "?"));
    for (command, is_for_guests) in
        [("say hello", true), ("no ", true), ("new ", false), ("free O", false)]
    {
        let line = format!("\n  {command}");
        assert!(host.contains(&line) && guest.contains(&line) == is_for_guests, "{host}{guest}");
    }
    // The full screen adds five lines, and the turn and the question are no part of it.
    assert!(host.lines().count() + 5 - 2 <= 22, "{host}");
}

#[test]
fn a_guest_cannot_forge_what_only_the_host_may_do() {
    let mut game = classic();
    let rules = Some(rules(2, 9, 5).into());
    for message in
        [ToHost::Lock(true), ToHost::FreeWatchers, ToHost::Free(Player::X), ToHost::NewGame(rules)]
    {
        game.forge(O, message);
        assert_eq!(game.settle()[X], "O joined.\n");
    }
}

//! What only the host can do: `free`, `lock` and `new`.

use tictactoe_core::Player;

use crate::*;

const SENT_AWAY: &str = "Error: the host has sent you away from this table.\n";

/// What the person is shown on running the same `join` again.
fn join_again(game: &mut Simulation, person: usize) -> String {
    game.cut(person);
    game.restart(person);
    game.settle().swap_remove(person)
}

/// What a newcomer is shown on joining from another account, with that person's flags.
fn join_as_newcomer(game: &mut Simulation, person: usize) -> String {
    game.replace(person);
    game.settle().swap_remove(person)
}

fn restart_host(game: &mut Simulation) {
    game.restart(X);
    game.settle();
}

/// Three players with names, and a watcher.
fn three_friends() -> Simulation {
    let mut table = Table::new(Game::new(rules(3, 5, 4)));
    table.set_time_control("5+3".parse().ok());
    let mut game = Simulation::new(table, 4);
    for (person, line) in ["name x Mia", "name o Tom", "name a Ann"].into_iter().enumerate() {
        enter(&mut game, person, line);
    }
    play(&mut game, "1 1");
    game
}

#[test]
fn free_is_for_good_even_for_a_player_who_was_away_and_after_a_restart() {
    for is_away in [false, true] {
        let mut game = classic();
        if is_away {
            game.cut(O);
        }
        assert_has(&enter(&mut game, X, "free o")[WATCHER], "Seat O is free.");
        restart_host(&mut game);
        assert_eq!(join_again(&mut game, O), SENT_AWAY);
        game.rejoin_with(O, watching("Tom"));
        assert_eq!(game.settle()[O], SENT_AWAY);
        assert_has(&join_as_newcomer(&mut game, O), "You are watching.");
    }
}

#[test]
fn free_watchers_is_for_good_and_leaves_the_players() {
    let mut game = classic();
    let shown = enter(&mut game, X, "free watchers");
    assert_eq!([&*shown[O], &shown[WATCHER]], ["The watchers have been sent away.\n", SENT_AWAY]);
    restart_host(&mut game);
    assert_eq!(join_again(&mut game, WATCHER), SENT_AWAY);
    assert_has(&join_again(&mut game, O), "You play O.");
}

#[test]
fn a_locked_table_lets_in_only_those_whom_it_knows() {
    let mut game = classic();
    assert_has(&enter(&mut game, X, "lock")[O], "The table is locked");
    restart_host(&mut game);
    assert_has(&join_again(&mut game, O), "You play O.");
    assert_has(&join_again(&mut game, WATCHER), "You are watching.");
    assert_has(&join_as_newcomer(&mut game, WATCHER), "Error: the table is locked");
    enter(&mut game, X, "unlock");
    assert_has(&join_again(&mut game, WATCHER), "You are watching.");
}

#[test]
fn after_one_leaves_for_good_the_other_two_play_a_new_game_with_their_names_and_the_clock() {
    let (mut game, ann) = (three_friends(), 2);
    game.cut(O);
    let refused = enter(&mut game, X, "new").swap_remove(X);
    assert!(refused.contains("\"free O\"") && !refused.contains("How many"), "{refused}");
    enter(&mut game, X, "free o");

    let shown = enter(&mut game, X, "new");
    assert_has(&shown[X], "How many players are playing?");
    assert_eq!(shown[ann], "Mia (X) asks for a new game. Type \"new\" to agree, or \"no\".\n");
    enter(&mut game, X, "2");
    enter(&mut game, X, "15");
    assert_has(&enter(&mut game, X, "50")[X], "Error: winning is not possible");
    assert_has(&enter(&mut game, X, "exactly 5")[ann], "2 players, 15x15, exactly 5.");
    let shown = enter(&mut game, ann, "new");
    let rules = "Players: Mia (X), Ann (O). Exactly 5 in a row wins. Clock: 5+3.\n";
    assert_has(&shown[ann], &format!("{rules}You play O.\n"));
    assert_has(&shown[3], &format!("{rules}You are watching.\n"));

    restart_host(&mut game);
    play(&mut game, "8 8,7 7");
    assert_eq!(game.table().game().move_count(), 2);
    assert_eq!(game.games_in_hosts_history(), 1);
}

#[test]
fn a_player_for_whom_there_is_no_seat_watches_until_a_new_game_has_one() {
    let (mut game, ann) = (three_friends(), 2);
    for (person, line) in [(X, "new"), (O, "new"), (ann, "new"), (X, "2"), (X, "3")] {
        enter(&mut game, person, line);
    }
    assert_has(&enter(&mut game, X, "3")[ann], "You are watching.");
    restart_host(&mut game);
    assert_has(&join_again(&mut game, ann), "You are watching.");
    for (person, line) in [(X, "new"), (O, "new"), (X, "4"), (X, "9")] {
        enter(&mut game, person, line);
    }
    assert_has(&enter(&mut game, X, "4")[ann], "You play A.");
    assert_eq!(game.table().name(Player::from_symbol('A').unwrap()), Some("Ann"));
}

#[test]
fn a_new_game_that_comes_to_nothing_leaves_the_host_in_the_old_one() {
    for (person, line, notice) in
        [(O, "no", "O declines."), (O, "2 2", "withdrawn"), (X, "b", "withdrawn")]
    {
        let mut game = classic();
        play(&mut game, "1 1");
        enter(&mut game, X, "new");
        let shown = enter(&mut game, person, line);
        shown.iter().for_each(|shown| assert_has(shown, notice));
        assert_has(&enter(&mut game, X, "moves")[X], "1. X 1 1");
    }
}

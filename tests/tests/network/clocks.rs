//! Timed games, on a simulated clock.

use std::time::Duration;

use tictactoe_core::{Outcome, Player, Seat};

use crate::*;

/// A game of one minute and 3 seconds a move, in which X has moved. Each message takes 100 ms.
fn timed(players: u8) -> Simulation {
    let mut table = Table::new(Game::new(rules(players, 5, 4)));
    table.set_time_control("1+3".parse().ok());
    let mut game = Simulation::new(table, usize::from(players) + 1);
    game.wait(Duration::from_secs(600));
    play(&mut game, "1 1");
    game
}

fn wait(game: &mut Simulation, milliseconds: u64) -> Vec<String> {
    game.wait(Duration::from_millis(milliseconds));
    game.deliver_all()
}

#[test]
fn every_terminal_shows_the_hosts_times_with_each_turn() {
    let mut game = timed(2);
    wait(&mut game, 19_900);
    let shown = enter(&mut game, O, "2 2");
    assert_has(&shown[X], "Time left: X 1:03, O 0:43.\nPlayer X's turn");
    for person in [O, WATCHER] {
        assert_has(&shown[person], "Time left: X 1:03, O 0:43.\nWaiting for X.");
    }
}

#[test]
fn a_clock_runs_out_with_nobody_typing_and_for_a_player_who_is_away() {
    let mut game = timed(2);
    game.cut(O);
    assert!(!wait(&mut game, 59_999).concat().contains("out of time"));
    assert_eq!(game.host().deadline(), Some(game.now() + Duration::from_millis(1)));
    let shown = wait(&mut game, 1);
    for person in [X, WATCHER] {
        assert_has(&shown[person], "O is out of time.\nX is the winner!");
    }
    assert_eq!(game.host().deadline(), None);
    game.restart(X);
    assert_has(&game.settle()[O], "O ran out of time");
}

#[test]
fn a_move_that_crosses_with_the_flag_is_refused_and_one_just_before_it_counts() {
    for (waited, is_in_time) in [(59_899, true), (59_900, false)] {
        let mut game = timed(2);
        wait(&mut game, waited);
        let shown = enter(&mut game, O, "2 2");
        for shown in &shown {
            assert_eq!(shown.contains("O plays 2 2."), is_in_time, "{shown}");
            assert_eq!(shown.contains("O is out of time."), !is_in_time, "{shown}");
        }
        assert_eq!(shown[O].contains("Error: "), !is_in_time);
        assert_eq!(game.table().outcome(), (!is_in_time).then_some(Outcome::Win(Player::X)));
    }
}

#[test]
fn a_guest_whose_own_clock_is_fast_never_calls_the_flag() {
    let mut game = timed(2);
    assert_eq!(game.terminal(O).pass_time(Duration::from_secs(600)), "");
    assert_has(&enter(&mut game, O, "2 2")[O], "Time left: X 1:03, O 1:03.");
}

#[test]
fn with_three_seats_the_computer_takes_over() {
    let mut game = timed(3);
    for shown in wait(&mut game, 60_000) {
        assert_has(&shown, "O is out of time.\nPlayers: X, O (computer, normal), A.");
        assert_has(&shown, "O plays");
    }
    assert_ne!(game.table().game().seat(Player::O), Some(Seat::Person));
}

#[test]
fn an_agreed_undo_gives_the_time_back() {
    let mut game = timed(2);
    wait(&mut game, 30_000);
    play(&mut game, "2 2");
    enter(&mut game, O, "undo");
    assert_has(&enter(&mut game, X, "undo")[O], "Time left: X 1:03, O 1:00.");
}

#[test]
fn a_kill_gives_back_at_most_five_seconds_and_the_clock_stops_while_the_host_is_down() {
    let mut game = timed(2);
    for _ in 0..32 {
        wait(&mut game, 1_000);
    }
    game.restart(X);
    assert_has(&game.settle()[O], "Time left: X 1:03, O 0:30.");
}

#[test]
fn the_clock_of_a_free_seat_stands_still() {
    let mut game = timed(2);
    enter(&mut game, X, "free o");
    wait(&mut game, 600_000);
    assert_eq!((game.table().outcome(), game.host().deadline()), (None, None));
}

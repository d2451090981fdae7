//! Getting a seat, and getting it back.

use tictactoe_core::Player;
use tictactoe_core::table::Command;

use crate::*;

/// As by `--seats` and `--name`. Either may be empty.
fn flags(seats: &str, name: &str) -> SeatChoice {
    SeatChoice {
        seats: seats.chars().filter_map(Player::from_symbol).collect(),
        name: Name::new(name),
        watches: false,
    }
}

/// A game on 5 by 5 for `players`, which the host and one guest have joined.
fn joined_with(players: u8, guest: SeatChoice) -> Simulation {
    let table = Table::new(Game::new(rules(players, 5, 3)));
    Simulation::with_choices(table, vec![flags("", ""), guest])
}

fn swap(game: &mut Simulation) {
    for (person, line) in [(X, "tie"), (O, "tie"), (X, "swap"), (O, "swap")] {
        enter(game, person, line);
    }
    assert!(game.table().is_rematch());
}

/// What the guest is shown on joining again with these flags.
fn rejoin(game: &mut Simulation, choice: SeatChoice) -> String {
    game.rejoin_with(O, choice);
    game.settle().swap_remove(O)
}

#[test]
fn any_join_on_the_same_account_takes_the_seat_up_again() {
    for (seats, name) in [("", ""), ("O", ""), ("", "Tom"), ("", "Thomas"), ("X", "")] {
        let mut game = joined_with(2, flags("", "Tom"));
        assert_has(&rejoin(&mut game, flags(seats, name)), "You play O.");
    }
}

#[test]
fn the_same_join_after_a_swap_gets_the_seat_that_is_held_and_no_other() {
    for players in [2, 3] {
        let mut game = joined_with(players, flags("O", ""));
        swap(&mut game);
        assert_has(&rejoin(&mut game, flags("O", "")), "You play X.\n");
    }
}

#[test]
fn a_name_that_another_player_has_taken_does_not_keep_a_guest_out() {
    let mut game = joined_with(2, flags("", "Tom"));
    enter(&mut game, O, "name o");
    enter(&mut game, X, "name x Tom");
    assert_has(
        &rejoin(&mut game, flags("", "Tom")),
        "Players: Tom (X), O. 3 in a row wins.\nYou play O.",
    );
}

#[test]
fn asking_for_another_free_seat_gets_that_one_and_the_flags_say_which_to_come_back_to() {
    let mut game = joined_with(3, flags("", "Tom"));
    assert_has(&rejoin(&mut game, flags("A", "Ann")), "You play A.\n");
    for (seats, name, seat) in [("", "tom", 'O'), ("", "Ann", 'A'), ("O", "", 'O'), ("A", "", 'A')]
    {
        assert_has(&rejoin(&mut game, flags(seats, name)), &format!("You play {seat}.\n"));
    }
}

#[test]
fn in_a_resumed_series_each_gets_the_seat_with_their_name() {
    let mut table = Table::new(Game::new(rules(2, 3, 3)));
    let names = [(Player::X, "Mia"), (Player::O, "Tom")]
        .map(|(player, name)| Command::Name(player, Name::new(name)));
    for command in names.into_iter().chain([Command::Resign, Command::Swap]) {
        table.submit(command).unwrap();
    }
    let choices = vec![flags("", "Mia"), flags("", "tom")];
    let mut game = Simulation::with_choices(table, choices);
    assert_eq!(game.mover(), Some(1));
    assert_has(&enter(&mut game, 1, "score")[1], "Score: Tom (X) 1, Mia (O) 0");
}

#[test]
fn a_new_guest_cannot_take_another_players_name() {
    let mut game = classic();
    enter(&mut game, X, "name x Mia");
    enter(&mut game, X, "free o");
    game.replace(O);
    assert_eq!(rejoin(&mut game, flags("", "mia")), "Error: another player has that name.\n");
}

//! Commands that need every player's agreement.

use tictactoe_core::{Level, Outcome, Player, Seat};

use crate::*;

fn seat(game: &Simulation, player: Player) -> Seat {
    game.table().game().seat(player).unwrap()
}

#[test]
fn a_request_needs_every_player_and_a_move_withdraws_it() {
    let mut game = classic();
    play(&mut game, "1 1,2 2");
    assert_eq!(
        enter(&mut game, O, "undo")[X],
        "O asks for an undo. Type \"undo\" to agree, or \"no\".\n"
    );
    enter(&mut game, WATCHER, "undo");
    play(&mut game, "1 2,3 3");
    assert_has(&enter(&mut game, X, "undo")[O], "X asks for an undo.");
    enter(&mut game, O, "undo");
    assert_eq!(game.table().game().move_count(), 2, "it goes back to the asker's last turn");
}

#[test]
fn a_swap_moves_the_holders_and_a_move_that_crosses_an_undo_is_refused() {
    let mut game = classic();
    play(&mut game, "1 1,2 1,1 2,2 2,1 3");
    enter(&mut game, X, "swap");
    let shown = enter(&mut game, O, "swap");
    assert_has(&shown[X], "You play O.");
    assert_has(&shown[O], "You play X.");
    assert_eq!(game.mover(), Some(O));

    play(&mut game, "1 1,2 2");
    enter(&mut game, O, "undo");
    game.enter(X, "undo");
    game.deliver_to_host(X);
    assert_has(&enter(&mut game, O, "3 3")[O], "the game changed before that arrived");
    assert_eq!(game.table().game().move_count(), 0);
}

#[test]
fn the_computer_stands_in_for_a_player_who_is_away_until_they_come_back() {
    let mut game = classic();
    play(&mut game, "1 1,2 2");
    game.cut(O);
    assert_has(&enter(&mut game, X, "tie")[X], "O is away");
    enter(&mut game, X, "computer o");
    enter(&mut game, X, "1 2");
    assert_eq!(
        (seat(&game, Player::O), game.table().game().move_count()),
        (Seat::Computer(Level::Normal), 4)
    );

    game.restart(X);
    game.settle();
    assert_eq!(seat(&game, Player::O), Seat::Person);
}

#[test]
fn a_seat_that_its_holder_gave_to_the_computer_stays_so_after_a_broken_link() {
    let mut game = classic();
    enter(&mut game, O, "computer o");
    enter(&mut game, X, "computer o");
    game.cut(O);
    game.settle();
    assert_eq!(seat(&game, Player::O), Seat::Computer(Level::Normal));
}

#[test]
fn the_win_of_a_player_who_has_left_cannot_be_undone() {
    let mut game = classic();
    play(&mut game, "1 1,2 1,1 2,2 2,3 3,2 3");
    game.cut(O);
    enter(&mut game, X, "computer o");
    for request in ["undo", "undo to 4", "r", "swap"] {
        assert_has(&enter(&mut game, X, request)[X], "Error: O is away");
    }
    enter(&mut game, X, "human o");
    enter(&mut game, X, "1 3");
    assert_eq!(game.table().outcome(), Some(Outcome::Win(Player::O)));
}

#[test]
fn the_engine_cannot_move_for_a_player_while_the_other_is_away() {
    let mut game = classic();
    game.cut(O);
    assert_has(&enter(&mut game, X, "computer x hard")[X], "Error: O is away");
    assert_eq!((seat(&game, Player::X), game.table().game().move_count()), (Seat::Person, 0));
}

#[test]
fn a_request_is_withdrawn_when_a_player_leaves_before_answering() {
    let mut game = classic();
    enter(&mut game, X, "computer o");
    game.cut(O);
    assert_eq!(game.deliver_all()[X], "O left.\nThe request is withdrawn.\n");
    assert_eq!(seat(&game, Player::O), Seat::Person);
    assert!(!game.settle()[O].contains("asks for"));
}

#[test]
fn all_are_told_when_another_request_or_a_move_withdraws_one() {
    let mut game = classic();
    play(&mut game, "1 1,2 2");
    enter(&mut game, O, "tie");
    for (person, line) in [(O, "undo"), (X, "3 3")] {
        for shown in enter(&mut game, person, line) {
            assert!(shown.starts_with("The request is withdrawn.\n"), "{shown}");
        }
    }
}

#[test]
fn no_declines_a_request_and_quits_only_when_there_is_none() {
    let mut game = classic();
    enter(&mut game, X, "resign");
    assert!(!enter(&mut game, X, "y")[X].contains("Play again?"));
    assert_eq!(enter(&mut game, WATCHER, "undo")[X], "");
    let shown = enter(&mut game, O, "no");
    assert!(shown.iter().all(|shown| shown.starts_with("O declines.\n")));
    assert_eq!(shown.iter().filter(|shown| shown.contains("Play again?")).count(), 2);
    assert_eq!(enter(&mut game, O, "no")[O], "Goodnight!\n");
}

#[test]
fn play_again_is_asked_once_for_each_game() {
    for request in ["y", "swap"] {
        let mut game = classic();
        let steps = [(X, "resign"), (O, request), (X, request)];
        let shown = steps.map(|(person, line)| enter(&mut game, person, line));
        for person in [X, O] {
            let all = String::from_iter(shown.iter().map(|shown| &*shown[person]));
            assert_eq!(all.matches("Play again?").count(), 1, "{all}");
        }
        assert!(game.table().is_rematch());
    }
}

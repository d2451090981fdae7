//! Renju and swap2 over a network.

use tictactoe_tests::games::renju;

use crate::*;

fn renju_with_swap2() -> Simulation {
    Simulation::new(Table::new(Game::new(renju(15).swap2().unwrap())), 3)
}

#[test]
fn the_holders_follow_a_choice_of_side_through_a_kill_and_an_undo() {
    let mut game = renju_with_swap2();
    for cell in ["3 3", "8 8", "12 4"] {
        assert_eq!(game.mover(), Some(X));
        enter(&mut game, X, cell);
    }
    assert_has(&enter(&mut game, X, "o")[X], "Error: ");
    assert_has(&enter(&mut game, WATCHER, "o")[WATCHER], "Error: ");
    let shown = enter(&mut game, O, "x");
    assert_has(&shown[X], "You play O.");
    assert_has(&shown[O], "You play X.");

    game.restart(X);
    game.settle();
    assert_eq!(game.mover(), Some(X));
    enter(&mut game, O, "undo");
    let shown = enter(&mut game, X, "undo");
    assert_has(&shown[O], "Which side do you take? (X, O, or M");
    assert_eq!((game.mover(), game.table().game().move_count()), (Some(O), 3));
}

#[test]
fn a_forbidden_move_is_named_and_never_played() {
    let mut game = renju_with_swap2();
    play(&mut game, "8 6,1 1,8 7,m,1 3,6 8,x,1 5,7 8,1 7");
    assert_has(&enter(&mut game, X, "8 8")[X], "a double three");
    assert_eq!(game.table().game().move_count(), 8);
}

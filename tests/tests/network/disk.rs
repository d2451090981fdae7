//! A host whose disk fails.

use crate::*;

/// A game whose host could store only the first two of its five moves.
fn with_three_moves_unstored() -> Simulation {
    let mut game = classic();
    play(&mut game, "1 1,2 2");
    game.set_disk_working(false);
    for shown in enter(&mut game, X, "1 2") {
        assert_has(&shown, "moves are no longer safe");
    }
    play(&mut game, "1 3,3 1");
    game
}

#[test]
fn all_are_told_when_moves_are_no_longer_safe_and_again_when_they_are_gone() {
    let mut game = with_three_moves_unstored();
    game.restart(WATCHER);
    assert_has(&game.settle()[WATCHER], "moves are no longer safe");
    game.restart(X);
    for shown in game.settle() {
        assert_eq!(shown.matches("the last moves or changes are gone").count(), 1, "{shown}");
    }
    assert_eq!(game.table().game().move_count(), 2);
}

#[test]
fn a_disk_that_works_again_gets_every_move_and_nobody_is_told_of_a_loss() {
    let mut game = with_three_moves_unstored();
    game.set_disk_working(true);
    assert_has(&enter(&mut game, O, "say hello")[X], "all moves are safe");
    game.restart(X);
    assert!(!game.settle().concat().contains("gone"));
    assert_eq!(game.table().game().move_count(), 5);
}

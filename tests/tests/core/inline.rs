//! Rules that do not fit an `Inline`.

use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::save::LoadError;
use tictactoe_core::{Cell, Dense, Direction, Game, Inline, Level, MoveError, Rules, Storage};
use tictactoe_tests::games::{cells, played, rules};

fn check_refuses<S: Storage>(rules: Rules, size: u16) {
    let cause = MoveError::DoesNotFit { size, players: 2 };
    let mut game = played::<S>(Rules::CLASSIC, cells("1 1, 2 2"));
    game.restart(rules);
    let (empty, last) = (Game::<Dense>::new(rules), rules.size().get());
    for cell in [Cell::new(1, 1), Cell::new(last, last)] {
        assert_eq!((game.play(cell), game.owner(cell)), (Err(cause), None));
    }
    assert_eq!((game.capacity(), game.legal_moves().next(), game.undo()), (0, None, None));
    assert_eq!((game.outcome(), game.winner_along(Direction::DownLeft)), (None, None));
    assert!(game.to_string() == empty.to_string() && game.to_bytes().eq(empty.to_bytes()));
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let cell = choose(&game, level, &mut Search::none());
        assert_eq!(cell, choose(&empty, level, &mut Search::none()));
    }

    let blob: Vec<u8> = played::<Dense>(rules, [Cell::new(last, last)]).to_bytes().collect();
    assert_eq!(Game::<S>::from_bytes(&blob), Err(LoadError::IllegalMove { number: 1, cause }));

    game.restart(Rules::CLASSIC);
    assert_eq!(game.play(Cell::new(3, 3)), Ok(None));
}

#[test]
fn a_board_too_large_or_a_player_too_many_is_refused_and_nothing_panics() {
    for rules in [rules(2, 16, 5), rules(3, 3, 3), rules(26, 200, 5)] {
        check_refuses::<Inline<3>>(rules, 3);
        check_refuses::<Inline<15>>(rules, 15);
    }
}

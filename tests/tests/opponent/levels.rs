//! The ten levels. How far apart they are is measured by the `matches` example.

use std::collections::HashSet;

use tictactoe_core::{Dense, Game, Level, Outcome, Player, Rules, Seed};
use tictactoe_tests::games::{cells, played, rules};

use crate::choice;
use crate::small_boards::explore;

#[test]
fn a_level_has_a_number_and_parses_from_it_or_its_name() {
    for (level, number) in Level::ALL.into_iter().zip(1..) {
        assert_eq!(level.number(), number);
        for text in [format!("{number}"), format!(" LEVEL  0{number} "), level.to_string()] {
            assert_eq!(text.parse(), Ok(level), "{text}");
        }
    }
    for text in ["0", "11", "-1", "4.5", "level", "level easy", "4 4", "65540"] {
        assert!(text.parse::<Level>().is_err(), "{text}");
    }
}

/// Whether the other player can beat `level` in the classic game.
fn can_be_beaten(level: Level, seat: Player, seed: u64) -> bool {
    let (mut game, mut is_beaten) = (Game::<Dense>::new(Rules::CLASSIC), false);
    game.set_seed(Seed(seed));
    explore(&mut game, &mut HashSet::new(), &mut |game| {
        let mut next = game.clone();
        let outcome = next.play(choice(game, Level::Normal)).unwrap();
        is_beaten |= game.turn() != seat && matches!(outcome, Some(Outcome::Win(_)));
        (game.turn() == seat).then(|| choice(game, level))
    });
    is_beaten
}

#[test]
fn in_the_classic_game_levels_1_to_3_can_be_beaten_and_none_from_5_up() {
    for level in Level::ALL {
        for seed in 0..10 {
            match level.number() {
                ..=3 => assert!(can_be_beaten(level, Player::O, seed), "{level}, seed {seed}"),
                4 => {}
                _ => {
                    assert!(!can_be_beaten(level, [Player::O, Player::X][seed as usize % 2], seed))
                }
            }
        }
    }
}

#[test]
fn each_level_varies_its_moves_by_seed_and_repeats_them_for_one_seed() {
    for level in Level::ALL {
        let answers = |seed| {
            let mut game = played::<Dense>(rules(2, 15, 5), cells("8 8"));
            game.set_seed(Seed(seed));
            (0..3).for_each(|_| assert_eq!(game.play(choice(&game, level)), Ok(None)));
            Vec::from_iter(game.moves())
        };
        assert_eq!(answers(0), answers(0));
        assert!((0..6).map(answers).collect::<HashSet<_>>().len() > 2, "{level}");
    }
}

#[test]
fn a_level_wins_most_games_against_the_one_three_below() {
    for levels in Level::ALL.windows(4) {
        let wins = (0..12).filter(|&seed| {
            let (mut game, seat) = (Game::<Dense>::new(rules(2, 15, 5)), seed as usize % 2);
            game.set_seed(Seed(seed));
            while !game.is_over() {
                let level = if game.turn().index() == seat { levels[3] } else { levels[0] };
                game.play(choice(&game, level)).unwrap();
            }
            matches!(game.outcome(), Some(Outcome::Win(winner)) if winner.index() == seat)
        });
        assert!(wins.count() >= 8, "{levels:?}");
    }
}

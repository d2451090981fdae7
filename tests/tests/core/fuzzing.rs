//! The `arbitrary` feature gives values that are worth testing on.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use arbitrary::{Arbitrary, Unstructured};
use tictactoe_core::dialogue::{Dialogue, Input, NoSaves, Options, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::table::Table;
use tictactoe_core::{
    Cell, Direction, Game, Inline, Level, Outcome, Player, Rules, Seat, Sparse, arbitrary_command,
    arbitrary_game, arbitrary_table,
};
use tictactoe_tests::games::rules;

const SAMPLES: usize = 2_000;

/// Calls `make` on each of [`SAMPLES`] seeded inputs of 1,000 random bytes.
fn samples<T>(make: impl Fn(&mut Unstructured<'_>) -> arbitrary::Result<T>) -> Vec<T> {
    let (mut random, mut bytes) = (fastrand::Rng::with_seed(1), [0; 1_000]);
    let sample = |_| {
        random.fill(&mut bytes);
        make(&mut Unstructured::new(&bytes)).unwrap()
    };
    (0..SAMPLES).map(sample).collect()
}

#[track_caller]
fn check_share<T>(
    all: &[T],
    name: &str,
    percent: RangeInclusive<usize>,
    predicate: impl Fn(&T) -> bool,
) {
    let share = all.iter().filter(|value| predicate(value)).count() * 100 / all.len();
    println!("{name}: {share}%");
    assert!(percent.contains(&share), "{name}: {share}%");
}

#[test]
fn games_have_a_spread_of_rules_endings_and_lengths() {
    let games = samples(|bytes| bytes.arbitrary::<Game<Sparse<1_000>>>());
    let size = |game: &Game<_>| game.rules().size().get();
    check_share(&games, "classic", 15..=30, |game| game.rules() == Rules::CLASSIC);
    check_share(&games, "K = 1", 1..=3, |game| game.rules().win_length().get() == 1);
    check_share(&games, "exact", 10..=30, |game| game.rules().is_exact());
    check_share(&games, "over 2 players", 20..=40, |game| game.rules().players().get() > 2);
    check_share(&games, "over 64 by 64", 5..=15, |game| size(game) > 64);
    check_share(&games, "unfinished", 15..=35, |game| !game.is_over());
    check_share(&games, "tied", 10..=30, |game| game.outcome() == Some(Outcome::Tie));
    check_share(&games, "100 moves or more", 15..=35, |game| game.move_count() >= 100);
    for direction in Direction::ALL {
        check_share(&games, &format!("won {direction:?}"), 8..=25, |game| {
            game.winning_lines().any(|line| line.direction() == direction)
        });
    }
    check_share(&games, "won at the edge of a board over 8", 5..=25, |game| {
        let mut cells = game.winning_lines().flat_map(|line| line.cells());
        let is_edge = |number| number == 1 || number == size(game);
        size(game) > 8 && cells.any(|cell| is_edge(cell.row) || is_edge(cell.column))
    });
}

#[test]
fn rules_are_valid_and_sometimes_exact() {
    let all = samples(|bytes| bytes.arbitrary::<Rules>());
    check_share(&all, "exact", 10..=30, |rules| rules.is_exact());
    for rules in all {
        assert!(Rules::new(rules.players(), rules.size(), rules.win_length()).is_ok());
    }
}

#[test]
fn games_have_all_eleven_kinds_of_seat() {
    let games = samples(|bytes| bytes.arbitrary::<Game<Sparse<10>>>());
    let seats: HashSet<Seat> = games.iter().filter_map(|game| game.seat(Player::X)).collect();
    assert_eq!(seats.len(), 11);
}

#[test]
fn arbitrary_game_uses_the_given_rules() {
    let gomoku = rules(2, 15, 5);
    let games = samples(|bytes| arbitrary_game::<Inline<15>>(gomoku, bytes));
    assert!(games.iter().all(|game| game.rules() == gomoku));
    let exact = samples(|bytes| arbitrary_game::<Inline<15>>(gomoku.exact(), bytes));
    assert!(exact.iter().all(|game| game.rules() == gomoku.exact()));
    check_share(&games, "gomoku won", 60..=90, |game| game.winning_lines().next().is_some());
    assert!(arbitrary_game::<Inline<3>>(gomoku, &mut Unstructured::new(&[])).is_err());
}

#[test]
fn games_fit_small_storages_and_any_bytes_give_one() {
    samples(|bytes| bytes.arbitrary::<(Game<Inline<1>>, Game<Inline<4, 3>>, Game<Sparse<2>>)>());
    for (byte, length) in (0..=255).flat_map(|byte| [0, 1, 20, 200].map(|length| (byte, length))) {
        Game::<Sparse<200>>::arbitrary(&mut Unstructured::new(&vec![byte; length])).unwrap();
    }
}

#[test]
fn cells_are_mostly_on_small_boards_and_every_seat_comes_up() {
    let cells = samples(|bytes| bytes.arbitrary::<Cell>());
    check_share(&cells, "on 3 by 3", 25..=40, |&cell| Rules::CLASSIC.size().contains(cell));
    check_share(&cells, "on no board", 10..=30, |&cell| !rules(2, 999, 3).size().contains(cell));
    let seats: HashSet<Seat> = samples(|bytes| bytes.arbitrary::<Seat>()).into_iter().collect();
    assert_eq!(seats.len(), Level::ALL.len() + 1);
}

#[test]
fn runs_of_input_get_into_a_game() {
    let most_moves = samples(|bytes| {
        let (mut dialogue, mut most) = (Dialogue::<Sparse<100>>::new(), 0);
        while !bytes.is_empty() {
            match dialogue.status() {
                Status::Asking(_) => dialogue.submit(Input::arbitrary(bytes)?, &mut NoSaves),
                Status::Thinking => dialogue.compute(&mut Search::none(), &mut NoSaves),
                _ => dialogue.open(&Options::default(), &mut NoSaves),
            };
            most = most.max(dialogue.game().map_or(0, Game::move_count));
        }
        Ok(most)
    });
    check_share(&most_moves, "5 moves or more", 70..=100, |&moves| moves >= 5);
}

#[test]
fn tables_have_a_spread_of_levels_rules_and_endings() {
    type AnyTable = Table<Sparse<200>>;
    let tables = samples(|bytes| bytes.arbitrary::<AnyTable>());
    let seats: HashSet<Seat> = tables.iter().filter_map(|it| it.game().seat(Player::O)).collect();
    assert_eq!(seats.len(), 11);
    let is_agreed = |table: &AnyTable| table.is_over() && !table.game().is_over();
    let is_tied = |table: &AnyTable| table.outcome() == Some(Outcome::Tie);
    check_share(&tables, "exact", 10..=30, |table| table.game().rules().is_exact());
    check_share(&tables, "with a score", 50..=90, Table::is_rematch);
    check_share(&tables, "with a name", 30..=70, |table| table.name(Player::X).is_some());
    check_share(&tables, "with moves to redo", 3..=20, |table| table.undone().len() > 0);
    check_share(&tables, "won by a line", 3..=20, |it| it.game().is_over() && !is_tied(it));
    for (ending, agreed, tied) in
        [("full", false, true), ("resigned", true, false), ("agreed", true, true)]
    {
        let count =
            tables.iter().filter(|it| (is_agreed(it), is_tied(it)) == (agreed, tied)).count();
        assert!(count > 0, "no table is {ending}");
    }
    assert!(arbitrary_table::<Inline<3>>(rules(2, 4, 3), &mut Unstructured::new(&[])).is_err());
}

#[test]
fn runs_of_commands_have_a_spread_of_lengths_and_finish_five_in_a_row() {
    let runs = samples(|bytes| {
        let (mut game, mut refused) = (Game::<Inline<15>>::new(rules(2, 15, 5)), 0);
        game.set_seed(bytes.arbitrary()?);
        let mut table = Table::new(game);
        while !table.is_over() && !bytes.is_empty() {
            refused += usize::from(table.submit(arbitrary_command(&table, bytes)?).is_err());
        }
        Ok((table, refused))
    });
    check_share(&runs, "finished", 90..=100, |(table, _)| table.is_over());
    check_share(&runs, "finished by a line", 60..=95, |(table, _)| table.game().is_over());
    check_share(&runs, "40 moves or more", 15..=50, |(table, _)| table.game().move_count() >= 40);
    check_share(&runs, "with a refusal", 50..=95, |&(_, refused)| refused > 0);
    for direction in Direction::ALL {
        check_share(&runs, &format!("won {direction:?}"), 10..=30, |(table, _)| {
            table.game().winning_lines().any(|line| line.direction() == direction)
        });
    }
}

//! Version 3 of the save format, which holds a table.

use serde::Serialize;
use tictactoe_core::save::LoadError;
use tictactoe_core::table::{Change, Command, CommandError, Name, Table};
use tictactoe_core::{Cell, Dense, Game, Level, MoveError, Player, Seat, Seed, Sparse};
use tictactoe_tests::games::{cells, played, rules, with_checksum};

const SAMPLE: &[u8] = include_bytes!("../../data/v3-series.ttt");

/// The format as the manual gives it, written by postcard unaided, for an exact game on 5 by 5.
fn blob(extras: &[(u32, &[u32])], moves: &[u32]) -> Vec<u8> {
    fn bytes(value: &impl Serialize) -> Vec<u8> {
        postcard::to_allocvec(value).unwrap()
    }
    let opening = bytes(&(*b"\x89TTT", 3_u8, true, 5_u16, 4_u16, &[0_u8, 0][..], 7_u64));
    let extras = extras.iter().flat_map(bytes).collect();
    with_checksum(&[opening, extras, bytes(&(0_u32, moves))].concat())
}

const EXTRAS: &[(u32, &[u32])] =
    &[(1, &[1]), (2, &[1, 0, 1]), (3, &[1]), (4, &[1, 90, 111, 195, 171])];

fn sample() -> Table<Dense> {
    let mut table = Table::new(Game::new(rules(2, 5, 4).exact()));
    let name = Command::Name(Player::O, Name::new("Zoë"));
    for command in [name, Command::Tie, Command::Rematch, Command::Resign] {
        table.submit(command).unwrap();
    }
    table.apply(Change::Rematched { seed: Seed(7), swaps_seats: false }).unwrap();
    for command in cells("1 1, 2 2, 5 5").map(Command::Play).chain([Command::Undo, Command::Resign])
    {
        table.submit(command).unwrap();
    }
    table
}

#[test]
fn version_3_has_these_bytes_and_opens() {
    assert_eq!(Vec::from_iter(sample().to_bytes()), blob(EXTRAS, &[0, 6, 24]));
    assert_eq!(Vec::from_iter(sample().to_bytes()), SAMPLE);
    assert_eq!(Table::from_bytes(SAMPLE), Ok(sample()));
}

#[test]
fn a_games_own_loader_opens_it_even_with_no_room_for_the_moves_to_redo() {
    assert_eq!(Game::from_bytes(SAMPLE).as_ref(), Ok(sample().game()));
    assert_eq!(Game::<Sparse<2>>::from_bytes(SAMPLE).unwrap().last_move(), Some(Cell::new(2, 2)));
    assert_eq!(Table::<Sparse<2>>::from_bytes(SAMPLE).unwrap().undone().len(), 0);
}

#[test]
fn a_table_with_nothing_but_its_game_has_the_bytes_of_that_game() {
    for rules in [rules(2, 5, 4), rules(2, 5, 4).exact()] {
        let game = played::<Dense>(rules, cells("1 1, 2 2"));
        assert!(Table::new(game.clone()).to_bytes().eq(game.to_bytes()));
    }
}

#[test]
fn extras_and_numbers_of_a_later_release_are_skipped() {
    let later: &[(u32, &[u32])] =
        &[(7, &[0, 4]), (900, &[]), (1, &[1, 77]), (u32::MAX, &[u32::MAX; 40])];
    assert_eq!(
        Table::from_bytes(&blob(&[later, &EXTRAS[1..]].concat(), &[0, 6, 24])),
        Ok(sample())
    );
}

#[test]
fn extras_that_no_table_has_are_refused() {
    let error = |extras, moves| Table::<Dense>::from_bytes(&blob(extras, moves)).unwrap_err();
    let wrong: [&[(u32, &[u32])]; 9] = [
        &[(1, &[2])],
        &[(2, &[0, 0, 0, 1])],
        &[(3, &[3])],
        &[(4, &[0])],
        &[(4, &[2, 65])],
        &[(4, &[0, 27])],
        &[(4, &[0, 195])],
        &[(4, &[0; 26])],
        &[(4, &[0, 65]), (4, &[1, 65])],
    ];
    for extras in wrong {
        assert_eq!(error(extras, &[0]), LoadError::Damaged, "{extras:?}");
    }
    let cause = MoveError::Taken(Player::X);
    assert_eq!(error(&[(1, &[1])], &[0, 0]), LoadError::IllegalMove { number: 2, cause });
    assert_eq!(error(&[(3, &[0])], &[0, 5, 1, 6, 2, 7, 3]), LoadError::Damaged);
}

#[test]
fn every_cut_and_every_changed_bit_is_noticed() {
    for bit in 0..8 * SAMPLE.len() {
        let mut damaged = SAMPLE.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Table::<Dense>::from_bytes(&damaged).is_err(), "bit {bit}");
        assert!(Table::<Dense>::from_bytes(&SAMPLE[..bit / 8]).is_err());
    }
}

#[test]
fn a_full_code_keeps_the_score_and_the_moves_to_redo() {
    assert_eq!(Table::from_bytes(sample().to_full_code().to_string().as_bytes()), Ok(sample()));
    let short = Table::<Dense>::from_bytes(sample().to_code().to_string().as_bytes()).unwrap();
    assert!(!short.is_rematch() && short.undone().len() == 0);
}

#[test]
fn a_person_cannot_play_or_resign_for_the_computer() {
    let mut table = Table::<Sparse<9>>::default();
    table.submit_for_person(Command::Seat(Player::O, Seat::Computer(Level::Easy))).unwrap();
    table.submit_for_person(Command::Play(Cell::new(1, 1))).unwrap();
    for command in [Command::Play(Cell::new(2, 2)), Command::Resign] {
        assert_eq!(table.submit_for_person(command), Err(CommandError::ComputersTurn));
    }
    table.submit_for_person(Command::Undo).unwrap();
    table.submit_for_person(Command::Resign).unwrap();
    assert!(table.is_over() && table.game().move_count() == 0);
}

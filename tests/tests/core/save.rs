use std::error::Error;

use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use tictactoe_core::save::{LoadError, Loader};
use tictactoe_core::shell_support::{looks_like_save, max_blob_bytes};
use tictactoe_core::{
    Cell, Dense, Game, Level, MoveError, Outcome, Player, Rules, RulesError, Seat, SeatError, Seed,
    Sparse,
};
use tictactoe_tests::games::{cells, played, rules, with_checksum};
use tictactoe_tests::seeded;

use crate::any_game;

/// Version 1 as the manual gives it, for postcard to read and write unaided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Blob {
    magic: [u8; 4],
    version: u8,
    size: u16,
    win: u16,
    seats: Vec<u8>,
    seed: u64,
    moves: Vec<u32>,
}

impl Blob {
    fn classic(moves: &[u32]) -> Self {
        Self {
            magic: *b"\x89TTT",
            version: 1,
            size: 3,
            win: 3,
            seats: vec![0, 0],
            seed: 0,
            moves: moves.to_vec(),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        with_checksum(&postcard::to_allocvec(self).unwrap())
    }
}

fn error(bytes: &[u8]) -> LoadError {
    Game::<Dense>::from_bytes(bytes).unwrap_err()
}

/// The game in `data/v1-crowd.ttt` and `data/v1-crowd.txt`.
pub fn crowd() -> Game<Dense> {
    let mut game = played(
        rules(26, 999, 200),
        (1..=40).map(|step| Cell::new(1000 - step * 24, step * step % 999 + 1)),
    );
    game.set_seed(Seed(u64::MAX));
    for (index, &level) in [Level::Easy, Level::Normal, Level::Hard].iter().enumerate() {
        game.set_seat(Player::from_index(23 + index).unwrap(), Seat::Computer(level)).unwrap();
    }
    game
}

#[test]
fn version_1_has_these_bytes() {
    let mut game = played::<Dense>(rules(2, 15, 5), cells("1 2, 15 15"));
    game.set_seat(Player::O, Seat::Computer(Level::Hard)).unwrap();
    game.set_seed(Seed(300));
    let body = [0x89, b'T', b'T', b'T', 1, 15, 5, 2, 0, 3, 0xAC, 0x02, 2, 1, 0xE0, 0x01];
    assert_eq!(Game::from_bytes(&[&body[..], &[0x8A, 0x92, 0x8A, 0xF9]].concat()), Ok(game));
}

#[test]
fn stored_version_1_games_open() {
    assert_eq!(Game::from_bytes(include_bytes!("../../data/v1-crowd.ttt")), Ok(crowd()));
    assert_eq!(Game::from_bytes(include_bytes!("../../data/v1-crowd.txt")), Ok(crowd()));
    let won = Game::<Sparse<9>>::from_bytes(include_bytes!("../../data/v1-won.ttt")).unwrap();
    assert_eq!(won, played(Rules::CLASSIC, cells("1 1, 2 1, 1 2, 2 2, 1 3")));
    assert_eq!(won.outcome(), Some(Outcome::Win(Player::X)));
}

/// X has a run of four, and then O wins with one of three.
fn exact() -> Game<Dense> {
    played(rules(2, 5, 3).exact(), cells("1 1, 5 1, 1 2, 5 2, 1 4, 3 5, 1 3, 5 3"))
}

#[test]
fn version_2_is_for_exact_games_and_has_these_bytes() {
    let body = [0x89, b'T', b'T', b'T', 2, 5, 3, 2, 0, 0, 0, 8, 0, 20, 1, 21, 3, 14, 2, 22];
    assert_eq!(Game::from_bytes(&with_checksum(&body)), Ok(exact()));
    assert_eq!(exact().outcome(), Some(Outcome::Win(Player::O)));
}

#[test]
fn a_stored_version_2_game_opens() {
    assert_eq!(Game::from_bytes(include_bytes!("../../data/v2-exact.ttt")), Ok(exact()));
}

#[test]
fn the_levels_that_go_by_their_numbers_have_these_bytes() {
    for (number, stored) in [2, 3, 4, 6, 7, 8, 9].into_iter().zip(4..) {
        let mut game = Game::<Dense>::default();
        game.set_seat(Player::O, Seat::Computer(Level::ALL[number - 1])).unwrap();
        let blob = with_checksum(&[0x89, b'T', b'T', b'T', 3, 0, 3, 3, 2, 0, stored, 0, 0, 0]);
        assert_eq!(
            (Vec::from_iter(game.to_bytes()), Game::from_bytes(&blob)),
            (blob.clone(), Ok(game))
        );
    }
}

#[test]
fn overlong_varints_load() {
    let body = [0x89, b'T', b'T', b'T', 1, 0x83, 0, 3, 2, 0, 0, 0x80, 0, 0x81, 0, 0x84, 0x80, 0];
    assert_eq!(
        Game::<Dense>::from_bytes(&with_checksum(&body)),
        Ok(played(Rules::CLASSIC, cells("2 2")))
    );
}

#[test]
fn a_well_formed_blob_of_an_impossible_game_names_what_is_impossible() {
    let illegal = |number, cause| LoadError::IllegalMove { number, cause };
    for (blob, expected) in [
        (Blob { size: 1000, ..Blob::classic(&[999_999]) }, LoadError::Rules(RulesError::BoardSize)),
        (
            Blob { size: 99, seats: vec![0; 27], ..Blob::classic(&[]) },
            LoadError::Rules(RulesError::PlayerCount),
        ),
        (Blob { seats: vec![], ..Blob::classic(&[]) }, LoadError::Rules(RulesError::PlayerCount)),
        (
            Blob { seats: vec![1, 2], ..Blob::classic(&[]) },
            LoadError::Seats(SeatError::NoPersonLeft),
        ),
        (Blob { seats: vec![0, 103], ..Blob::classic(&[]) }, LoadError::Damaged),
        (Blob::classic(&[4, 4]), illegal(2, MoveError::Taken(Player::X))),
        (Blob::classic(&[0, 1, 9]), illegal(3, MoveError::OffBoard)),
        (Blob::classic(&[0, 3, 1, 4, 2, 5]), illegal(6, MoveError::GameOver)),
        (Blob { version: 5, ..Blob::classic(&[]) }, LoadError::NewerVersion { version: 5 }),
        (Blob { version: 0, ..Blob::classic(&[]) }, LoadError::Damaged),
        (Blob { magic: *b"\x89PNG", ..Blob::classic(&[]) }, LoadError::NotASave),
    ] {
        assert_eq!(error(&blob.bytes()), expected, "{blob:?}");
    }
}

#[test]
fn what_is_impossible_is_the_source_of_the_error() {
    fn source<E: Error + Copy + 'static>(blob: Blob) -> Option<E> {
        error(&blob.bytes()).source()?.downcast_ref().copied()
    }
    assert_eq!(source(Blob { size: 1000, ..Blob::classic(&[]) }), Some(RulesError::BoardSize));
    let computers = Blob { seats: vec![1, 2], ..Blob::classic(&[]) };
    assert_eq!(source(computers), Some(SeatError::NoPersonLeft));
    assert_eq!(source(Blob::classic(&[4, 4])), Some(MoveError::Taken(Player::X)));
}

#[test]
fn a_claim_of_more_moves_than_any_board_has_is_refused_at_once() {
    let claiming = |moves: u32| {
        postcard::to_allocvec(&(*b"\x89TTT", 1_u8, 999_u16, 999_u16, [2_u8, 0, 0], 0_u64, moves))
            .unwrap()
    };
    assert_eq!(error(&claiming(998_001)), LoadError::CutShort);
    assert_eq!(error(&claiming(998_002)), LoadError::Damaged);
}

#[test]
fn a_game_too_long_for_the_storage_gives_both_numbers() {
    let blob = Blob::classic(&[0, 1, 2]).bytes();
    assert_eq!(
        Game::<Sparse<2>>::from_bytes(&blob),
        Err(LoadError::TooManyMoves { moves: 3, capacity: 2 })
    );
    assert!(Game::<Sparse<3>>::from_bytes(&blob).is_ok());
}

#[test]
fn every_cut_every_flipped_bit_and_a_trailing_byte_are_noticed() {
    let blob = Blob::classic(&[4, 0, 8]).bytes();
    assert_eq!(error(&[]), LoadError::Empty);
    for length in 1..blob.len() {
        assert_eq!(error(&blob[..length]), LoadError::CutShort);
    }
    for bit in 5 * 8..blob.len() * 8 {
        let mut damaged = blob.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(matches!(error(&damaged), LoadError::Damaged | LoadError::CutShort), "bit {bit}");
    }
    assert_eq!(error(&[&blob[..], &[0]].concat()), LoadError::TrailingBytes);
}

#[test]
fn a_load_that_fails_or_is_dropped_leaves_the_default_game() {
    let blob: Vec<u8> = crowd().to_bytes().collect();
    let mut game = crowd();
    let mut loader = Loader::new(&mut game);
    assert_eq!(loader.push(&blob[..100]), Ok(()));
    drop(loader);
    assert_eq!(game, Game::default());

    let mut loader = Loader::new(&mut game);
    assert_eq!(loader.push(&[&blob[..], b"!"].concat()), Err(LoadError::TrailingBytes));
    assert_eq!(loader.push(&[]), Err(LoadError::TrailingBytes));
    assert_eq!(loader.finish(), Err(LoadError::TrailingBytes));
    assert_eq!(game, Game::default());
}

#[test]
fn the_largest_blob_is_as_large_as_promised() {
    let mut game = played::<Dense>(
        rules(26, 999, 999),
        rules(2, 999, 1).size().cells().skip(20_000).take(17_000),
    );
    game.set_seed(Seed(u64::MAX));
    assert_eq!(game.to_bytes().count() as u32, max_blob_bytes(17_000));
    assert_eq!(max_blob_bytes(usize::MAX), max_blob_bytes(0) + 3 * 998_001);
}

#[test]
fn saves_are_told_from_other_files_by_their_start() {
    assert!(looks_like_save(&Blob::classic(&[]).bytes()));
    assert!(looks_like_save(format!("\u{FEFF}\r\n{}", crowd().to_code()).as_bytes()));
    assert!(
        !looks_like_save(b"\x89PNG")
            && !looks_like_save(b"")
            && !looks_like_save(b"-----BEGIN CERTIFICATE-----")
    );
}

proptest! {
    #![proptest_config(seeded::config(96))]

    #[test]
    fn a_save_round_trips_however_it_is_split(game in any_game(), mut other in any_game(), as_text: bool, lengths in prop::collection::vec(0..20_usize, 1..9)) {
        let bytes = if as_text { game.to_code().to_string().into_bytes() } else { game.to_bytes().collect() };
        let (mut loader, mut rest) = (Loader::new(&mut other), &bytes[..]);
        for length in lengths.iter().cycle().take(200) {
            let piece;
            (piece, rest) = rest.split_at(rest.len().min(*length));
            loader.push(piece)?;
        }
        loader.push(rest)?;
        loader.finish()?;
        prop_assert_eq!(&other, &game);
        prop_assert!(Game::<Sparse<600>>::from_bytes(&bytes)?.to_bytes().eq(game.to_bytes()));
    }

    #[test]
    fn postcard_reads_a_save_as_one_value_with_its_checksum(game in any_game()) {
        let bytes: Vec<u8> = game.to_bytes().collect();
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        // Magic, version, variant, size, length, seats, seed, the end of the extras, and moves.
        type Fields = ([u8; 4], u8, u8, u16, u16, Vec<u8>, u64, u32, Vec<u32>);
        let fields: Fields = postcard::from_bytes_crc32(&bytes, checksum.digest())?;
        let size = u32::from(game.rules().size().get());
        prop_assert!(fields.8.iter().copied().eq(game.moves().map(|cell| (u32::from(cell.row) - 1) * size + u32::from(cell.column) - 1)));
        let rules = game.rules();
        let variant = u8::from(rules.is_exact()) + 2 * u8::from(rules.is_renju()) + 4 * u8::from(rules.is_swap2());
        prop_assert_eq!((fields.1, fields.2, fields.6), (if variant > 1 { 4 } else { 3 }, variant, game.seed().0));
        prop_assert_eq!(with_checksum(&postcard::to_allocvec(&fields)?), bytes);
    }
}

use arbitrary::Unstructured;
use tictactoe_core::save::{LoadError, Loader};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Sparse, Storage};

use crate::games::{model_for, with_checksum};
use crate::model::Verdict;

const CAPACITY: usize = 40;

/// Whatever loads as a blob is a game that could have been played. The magic number and the
/// checksum are supplied, so that the fuzzer gets past them.
pub fn blob(bytes: &[u8]) {
    check_load(&with_checksum(&[b"\x89TTT", bytes].concat()));
    check_load(bytes);
}

/// The same for text; and a real code with some bytes changed loads as itself or not at all.
pub fn code(bytes: &[u8]) {
    check_load(
        &[b"-----BEGIN TICTACTOE GAME-----\n", bytes, b"\n-----END TICTACTOE GAME-----"].concat(),
    );

    let mut bytes = Unstructured::new(bytes);
    let Ok((edits, game)) = bytes.arbitrary::<([(u16, u8); 2], Game<Sparse<CAPACITY>>)>() else {
        return;
    };
    let mut text = game.to_code().to_string().into_bytes();
    assert_eq!(Game::from_bytes(&text).as_ref(), Ok(&game));
    for (place, byte) in edits {
        let place = usize::from(place) % text.len();
        text[place] = byte;
    }
    assert!(Game::from_bytes(&text).ok().is_none_or(|loaded| loaded == game));
}

fn check_load(bytes: &[u8]) {
    let dense = Game::<Dense>::from_bytes(bytes);
    match load_bytewise::<Sparse<CAPACITY>>(bytes) {
        Err(LoadError::TooManyMoves { .. }) => {
            assert!(dense.iter().all(|game| game.move_count() > CAPACITY))
        }
        sparse => assert_eq!(sparse.as_ref().map(blob_of), dense.as_ref().map(blob_of)),
    }
    if let Ok(table) = Table::<Dense>::from_bytes(bytes) {
        assert_eq!(Ok(table.game()), dense.as_ref());
        assert_eq!(Table::from_bytes(&Vec::from_iter(table.to_bytes())), Ok(table));
    }
    let Ok(game) = dense else { return };
    assert_eq!(Game::from_bytes(&blob_of(&game)).as_ref(), Ok(&game));
    let mut model = model_for(game.rules());
    for cell in game.moves() {
        assert!(matches!(
            model.play(cell.row.into(), cell.column.into()),
            Verdict::Played | Verdict::Won(_) | Verdict::Tied
        ));
    }
    assert_eq!(model.play(0, 0) == Verdict::Over, game.is_over());
}

fn blob_of<S: Storage>(game: &Game<S>) -> Vec<u8> {
    game.to_bytes().collect()
}

fn load_bytewise<S: Storage>(bytes: &[u8]) -> Result<Game<S>, LoadError> {
    let mut game = Game::default();
    let mut loader = Loader::new(&mut game);
    let loaded =
        bytes.chunks(1).try_for_each(|byte| loader.push(byte)).and_then(|()| loader.finish());
    assert!(loaded.is_ok() || game == Game::default());
    loaded.map(|()| game)
}

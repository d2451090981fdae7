//! Lists of moves in gomoku's notation, as in `h8i9g7`. Each move is a column's letter and then
//! the row, counted from the bottom.

use std::iter;
use std::str::FromStr;

use tictactoe_core::{Cell, Dense, Game, MoveError, Rules};

/// The standard size of a gomoku board.
pub const USUAL_SIZE: u16 = 15;
/// A line with this many moves may be a game of its own. One with fewer is a turn or a move.
const MIN_MOVES_OF_A_GAME: usize = 3;
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
/// How much of an invalid word an error quotes.
const MAX_QUOTED_CHARS: usize = 16;

/// The text of one or more well-formed moves. They may not all be legal.
#[derive(Clone)]
pub struct Moves(String);

/// Why a list of moves is not a game.
#[derive(Debug, thiserror::Error)]
pub enum NotationError {
    #[error("\"{}\" is not a move; write a column's letter and then a row, as in h8i9g7", .0.escape_debug())]
    NotAMove(String),
    #[error(
        "this may be several games, one on each line; \
         keep one of them, or put all the moves on one line if they are one game"
    )]
    SeveralGames,
    #[error("move {number}, {text}, cannot be played: {cause}")]
    IllegalMove { number: usize, text: String, cause: MoveError },
}

impl FromStr for Moves {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        if tokens(text).next().is_none() {
            return Err(NotationError::NotAMove(String::new()));
        }
        if let Some(word) = tokens(text).find_map(Result::err) {
            return Err(NotationError::NotAMove(word.chars().take(MAX_QUOTED_CHARS).collect()));
        }
        let may_be_game = |line: &&str| tokens(line).count() >= MIN_MOVES_OF_A_GAME;
        if text.split(LINE_ENDS).filter(may_be_game).count() > 1 {
            return Err(NotationError::SeveralGames);
        }
        Ok(Self(text.to_ascii_lowercase()))
    }
}

impl Moves {
    /// Plays the moves in a new game.
    pub fn play(&self, rules: Rules) -> Result<Game<Dense>, NotationError> {
        let mut game = Game::new(rules);
        for (text, number) in tokens(&self.0).flatten().zip(1..) {
            let cell = Cell::from_gomoku(text, rules.size()).ok_or(MoveError::OffBoard);
            let played = cell.and_then(|cell| game.play(cell));
            played.map_err(|cause| NotationError::IllegalMove {
                number,
                text: text.into(),
                cause,
            })?;
        }
        Ok(game)
    }
}

/// Splits text into moves, each a letter and digits. Any other word is an `Err`.
fn tokens(mut rest: &str) -> impl Iterator<Item = Result<&str, &str>> {
    let is_separator = |character: char| character.is_whitespace() || character == ',';
    iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let digits = rest
            .strip_prefix(|letter: char| letter.is_ascii_alphabetic())
            .map_or(0, |row| row.bytes().take_while(u8::is_ascii_digit).count());
        let is_move = digits > 0;
        let length =
            if is_move { 1 + digits } else { rest.find(is_separator).unwrap_or(rest.len()) };
        let token;
        (token, rest) = rest.split_at(length);
        (length > 0).then_some(if is_move { Ok(token) } else { Err(token) })
    })
}

//! Gomoku's notation, as in `h8i9g7`: for each move a column's letter, and then the row counted
//! from the bottom.

use tictactoe_core::{Cell, Dense, Game, MoveError, Rules};

/// The board that gomoku is played on, unless anything says otherwise.
pub const USUAL_SIZE: u16 = 15;

/// One or more moves, which have yet to be held against a board.
#[derive(Clone)]
pub struct Moves(Vec<String>);

/// Why text is no game.
#[derive(Debug, thiserror::Error)]
pub enum NotationError {
    #[error("\"{}\" is not a move; write a column's letter and then a row, as in h8i9g7", .0.escape_debug())]
    NotAMove(String),
    #[error("move {number}, {text}, cannot be played: {cause}")]
    Illegal { number: usize, text: String, cause: MoveError },
}

impl std::str::FromStr for Moves {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let is_gap = |character: char| character.is_whitespace() || character == ',';
        let (mut moves, mut rest) = (Vec::new(), text.trim_matches(is_gap));
        while moves.is_empty() || !rest.is_empty() {
            let digits = rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic());
            let length =
                digits.map_or(0, |digits| digits.bytes().take_while(u8::is_ascii_digit).count());
            if length == 0 {
                let word = rest.chars().take_while(|&character| !is_gap(character));
                return Err(NotationError::NotAMove(word.take(16).collect()));
            }
            moves.push(rest[..=length].to_ascii_lowercase());
            rest = rest[length + 1..].trim_start_matches(is_gap);
        }
        Ok(Self(moves))
    }
}

impl Moves {
    pub fn play(&self, rules: Rules) -> Result<Game<Dense>, NotationError> {
        let mut game = Game::new(rules);
        for (text, number) in self.0.iter().zip(1..) {
            // Row 0 is on no board.
            let row =
                (rules.size().get() + 1).saturating_sub(text[1..].parse().unwrap_or(u16::MAX));
            let played = game.play(Cell::new(row, (text.as_bytes()[0] - b'a' + 1).into()));
            played.map_err(|cause| NotationError::Illegal { number, text: text.clone(), cause })?;
        }
        Ok(game)
    }
}

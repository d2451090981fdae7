//! Lists of moves in gomoku's notation, as in `h8i9g7` or `1. h8 i9 2. g7 1-0`. Each move is a
//! column's letter and then the row, counted from the bottom.

use std::iter;
use std::str::FromStr;

use tictactoe_core::{Cell, Dense, Game, Outcome, Player, Rules};

use super::transcript::{self, IllegalMove};
use super::{LINE_ENDS, excerpt};

/// A line with this many moves may be a game of its own. One with fewer is a turn or a move.
const MIN_MOVES_OF_A_GAME: usize = 3;

/// Well-formed moves, which may not all be legal. It parses from a list, or from a link that ends in one.
#[derive(Clone, Default)]
pub struct Moves {
    pub cells: Vec<String>,
    /// In which X stands for the first column of a list that has two.
    pub result: Option<Outcome>,
    /// Whether the list has a choice of side.
    pub has_swap: bool,
    /// Whether the player of the first column has ended up with O.
    pub is_swapped: bool,
}

/// Why a list of moves is not a game.
#[derive(Debug, thiserror::Error)]
pub enum NotationError {
    #[error("\"{}\" is not a move; write a column's letter and then a row, as in h8i9g7", .0.escape_debug())]
    NotAMove(String),
    #[error(
        "this may be several games, one on each line; \
         keep one of them, or put all the moves on one line if they are one game"
    )]
    MaybeSeveralGames,
    #[error("it has several games; put each in a file of its own")]
    SeveralGames,
    #[error("move {0} is a pass, and nobody passes here")]
    Pass(usize),
    #[error("the moves do not fit their numbers at {0}; one may be missing")]
    Misnumbered(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Move(&'a str),
    /// Such as `12.`
    Number(usize),
    /// PlayOK's `black` or `white`: the player takes X or O.
    Side(Player),
    /// PlayOK's `--`, which fills a player's column after a choice of side.
    Skip,
    Pass,
    /// It is `None` for `*`, a game in play.
    Result(Option<Outcome>),
    Other(&'a str),
}

impl FromStr for Moves {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = end_of_link(text).unwrap_or(text);
        let moves = Self::read(text)?;
        if moves.cells.is_empty() {
            return Err(NotationError::NotAMove(excerpt(text.trim())));
        }
        Ok(moves)
    }
}

impl Moves {
    /// Reads a list, which may have no move.
    pub fn read(text: &str) -> Result<Self, NotationError> {
        if let Some(Token::Other(word)) = tokens(text).find(|it| matches!(it, Token::Other(_))) {
            return Err(NotationError::NotAMove(excerpt(word)));
        }
        let (mut moves, mut entries, mut has_ended) = (Self::default(), 0, false);
        // Each number, with how many entries come before it.
        let mut numbers = Vec::new();
        for token in tokens(text) {
            // The two players' entries alternate, whether they are moves or not.
            let is_first_column = entries % 2 == 0;
            match token {
                _ if has_ended => return Err(NotationError::SeveralGames),
                Token::Number(1) if entries > 0 => return Err(NotationError::SeveralGames),
                Token::Number(number) => numbers.push((number, entries)),
                Token::Result(result) => (moves.result, has_ended) = (result, true),
                Token::Move(cell) => {
                    moves.is_swapped = is_first_column != moves.cells.len().is_multiple_of(2);
                    moves.cells.push(cell.to_ascii_lowercase());
                }
                Token::Side(side) => {
                    (moves.has_swap, moves.is_swapped) =
                        (true, is_first_column != (side == Player::X));
                }
                Token::Skip if (3..=5).contains(&moves.cells.len()) => moves.has_swap = true,
                _ => return Err(NotationError::Pass(moves.cells.len() + 1)),
            }
            entries += usize::from(matches!(token, Token::Move(_) | Token::Side(_) | Token::Skip));
        }
        check_numbers(&numbers, entries)?;
        let may_be_game = |line: &&str| count_moves(line) >= MIN_MOVES_OF_A_GAME;
        if numbers.is_empty() && text.split(LINE_ENDS).filter(may_be_game).count() > 1 {
            return Err(NotationError::MaybeSeveralGames);
        }
        Ok(moves)
    }

    /// Plays the moves in a new game.
    pub fn play(&self, rules: Rules) -> Result<Game<Dense>, IllegalMove> {
        transcript::play(rules, &self.cells, Cell::from_gomoku)
    }
}

/// A list numbers every move, or every pair. Or else it numbers the first move of each line.
fn check_numbers(numbers: &[(usize, usize)], entries: usize) -> Result<(), NotationError> {
    let first_misfit = |per_number: usize| {
        let is_misfit = |&&(number, before): &&(usize, usize)| {
            before == entries || number.checked_sub(1).map(|it| it * per_number) != Some(before)
        };
        numbers.iter().find(is_misfit).map(|&(number, _)| number)
    };
    match (first_misfit(1), first_misfit(2)) {
        (Some(single), Some(pair)) => Err(NotationError::Misnumbered(single.max(pair))),
        _ => Ok(()),
    }
}

/// What follows the last `/`, `#` or `=`, if all of `text` is one link.
pub fn end_of_link(text: &str) -> Option<&str> {
    let link = text.trim();
    let is_link =
        (link.contains("://") || link.contains("#/")) && !link.contains(char::is_whitespace);
    link.trim_end_matches('/').rsplit(['/', '#', '=']).next().filter(|_| is_link)
}

pub fn count_moves(text: &str) -> usize {
    tokens(text).filter(|token| matches!(token, Token::Move(_))).count()
}

pub fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let is_separator =
        |character: char| character.is_whitespace() || matches!(character, ',' | ';');
    iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let digits_of = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let row =
            rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).map_or(0, digits_of);
        let number = digits_of(rest);
        // A move may follow another, or its number, with no space between.
        let length = match rest[number..].starts_with(['.', ')', ':']) {
            _ if row > 0 => 1 + row,
            true if number > 0 => number + 1,
            _ => rest.find(is_separator).unwrap_or(rest.len()),
        };
        let word;
        (word, rest) = rest.split_at(length);
        (length > 0).then(|| if row > 0 { Token::Move(word) } else { Token::of(word) })
    })
}

impl<'a> Token<'a> {
    /// Any word that is not a move.
    fn of(word: &'a str) -> Self {
        match &*word.to_ascii_lowercase() {
            "black" => Self::Side(Player::X),
            "white" => Self::Side(Player::O),
            "--" => Self::Skip,
            "pass" => Self::Pass,
            "1-0" => Self::Result(Some(Outcome::Win(Player::X))),
            "0-1" => Self::Result(Some(Outcome::Win(Player::O))),
            "1/2-1/2" | "1/2" | "½-½" => Self::Result(Some(Outcome::Tie)),
            "*" => Self::Result(None),
            _ => match word.trim_end_matches(['.', ')', ':']).parse::<u32>() {
                Ok(number) => Self::Number(number as usize),
                Err(_) => Self::Other(word),
            },
        }
    }
}

//! A bot that plays perfectly on small boards, and a game against itself.
//!
//! `cargo run -p tictactoe-core --example negamax`

use std::collections::HashMap;

use tictactoe_core::{Cell, Inline, MoveError, Outcome};

type Game = tictactoe_core::Game<Inline<4>>;

/// For each position seen, 1, 0 or -1: whether the player to move wins, ties or loses.
type Scores = HashMap<u64, i8>;

/// The best move for the player whose turn it is, and its score.
fn best_move(game: &mut Game, scores: &mut Scores) -> Result<Option<(i8, Cell)>, MoveError> {
    let mut best = None;
    for cell in game.legal_moves().collect::<Vec<_>>() {
        // Score a finished game here, not after recursing. The turn stays with the winner, so the
        // textbook's comparison of the winner with the turn would take every loss for a win.
        let score = match game.play(cell)? {
            Some(Outcome::Win(_)) => 1,
            Some(Outcome::Tie) => 0,
            None => -score(game, scores)?,
        };
        game.undo();
        best = best.max(Some((score, cell)));
    }
    Ok(best)
}

/// The score of an unfinished game for the player to move.
fn score(game: &mut Game, scores: &mut Scores) -> Result<i8, MoveError> {
    let key = game.position_key();
    if let Some(&known) = scores.get(&key) {
        return Ok(known);
    }
    let score = best_move(game, scores)?.map_or(0, |(score, _)| score);
    scores.insert(key, score);
    Ok(score)
}

fn main() -> Result<(), MoveError> {
    let (mut game, mut scores) = (Game::default(), Scores::new());
    while let Some((_, cell)) = best_move(&mut game, &mut scores)? {
        if let Some(outcome) = game.play(cell)? {
            println!("{game}\nResult: {outcome}");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tictactoe_core::Player;

    use super::*;

    #[test]
    fn the_classic_game_is_a_tie() {
        let mut scores = Scores::new();
        assert_eq!(score(&mut Game::default(), &mut scores), Ok(0));
        // All 5,478 positions, less the 958 in which the game is over.
        assert_eq!(scores.len(), 4_520);
    }

    #[test]
    fn a_reply_on_the_edge_is_punished_and_the_turn_stays_with_the_winner() -> Result<(), MoveError>
    {
        let mut game = Game::default();
        game.play(Cell::new(2, 2))?;
        game.play(Cell::new(1, 2))?;
        while let Some((_, cell)) = best_move(&mut game, &mut Scores::new())? {
            game.play(cell)?;
        }
        assert_eq!((game.outcome(), game.turn()), (Some(Outcome::Win(Player::X)), Player::X));
        Ok(())
    }
}

//! Positions to start games from.

use std::error::Error;

use fastrand::Rng;
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::{Cell, Dense, Game, Rules};

/// A file with an opening on each line that is not blank.
pub fn parse(rules: Rules, text: &str) -> Result<Vec<Game<Dense>>, Box<dyn Error>> {
    let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines());
    let games = lines
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, line)| {
            parse_line(rules, line).map_err(|error| format!("line {number}: {error}"))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if games.is_empty() { Err("there is no opening in it".into()) } else { Ok(games) }
}

/// Rows and columns in turn order, such as `3 12, 5 8, 7 6`.
fn parse_line(rules: Rules, line: &str) -> Result<Game<Dense>, Box<dyn Error>> {
    let mut game = Game::new(rules);
    for text in line.split(',').map(str::trim) {
        let numbers: Result<Vec<u16>, _> = text.split_whitespace().map(str::parse).collect();
        let Ok(&[row, column]) = numbers.as_deref() else {
            return Err(format!("\"{text}\" is not a row and a column").into());
        };
        if game.play(Cell::new(row, column)).map_err(|error| format!("{text}: {error}"))?.is_some()
        {
            return Err(format!("{text} ends the game").into());
        }
    }
    Ok(game)
}

/// Up to twelve random marks, in a patch of a random size anywhere on the board.
pub fn random(rules: Rules, random: &mut Rng) -> Game<Dense> {
    let size = rules.size().get();
    let patch = random.u16(5..=11).min(size);
    let (top, left) = (random.u16(0..=size - patch), random.u16(0..=size - patch));
    let mut game = Game::new(rules);
    for _ in 0..random.u16(1..=patch + 1) {
        let cell = Cell::new(top + random.u16(1..=patch), left + random.u16(1..=patch));
        if let Ok(Some(_)) = game.play(cell) {
            game.undo();
        }
    }
    game
}

/// A random opening that `engine`, searching `positions` positions, scores within `margin` of even.
/// If 100 tries find none, it is the most even of them.
pub fn even(
    rules: Rules,
    rng: &mut Rng,
    engine: &mut Engine<'_>,
    positions: u32,
    margin: i32,
) -> Game<Dense> {
    let mut best = (i32::MAX, Game::new(rules));
    for _ in 0..100 {
        let game = random(rules, rng);
        let lead = engine
            .think(&game, Limits::positions(positions))
            // A lone mark gets no search, and its score of 0 does not mean even.
            .filter(|verdict| verdict.is_score_known)
            .map_or(i32::MAX, |verdict| verdict.score.abs());
        if lead < best.0 {
            best = (lead, game);
        }
        if best.0 <= margin {
            break;
        }
    }
    best.1
}

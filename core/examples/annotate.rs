//! Annotates a saved game: each move with the best three that its player had.
//!
//! `cargo run --release -p tictactoe-core --features alloc --example annotate friday.ttt`

use std::error::Error;
use std::{env, fs};

use tictactoe_core::opponent::{Engine, Limits, Search};
use tictactoe_core::{Cell, Dense, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("give the name of a saved game")?;
    print!("{}", annotated(&Game::from_bytes(&fs::read(path)?)?)?);
    Ok(())
}

fn annotated(saved: &Game<Dense>) -> Result<String, Box<dyn Error>> {
    let mut memory = vec![0; Search::AMPLE_WORDS];
    let mut engine = Engine::new(&mut memory).ok_or("too little memory")?;
    let (mut game, mut text) = (Game::<Dense>::new(saved.rules()), String::new());
    for (number, played) in (1..).zip(saved.moves()) {
        text += &format!("{number}. {} {played}\n", game.turn());
        for best in engine.analyse(&game, Limits::positions(Limits::REVIEW_POSITIONS)).take(3) {
            let line: Vec<_> = best.line().iter().map(Cell::to_string).collect();
            let mark = if best.cell == played { '*' } else { ' ' };
            text += &format!("  {mark} {}: {}\n", best.prospect, line.join(", "));
        }
        game.play(played)?;
    }
    Ok(text)
}

#[test]
fn shows_the_move_that_would_have_kept_the_tie() {
    let mut game = Game::default();
    for cell in [Cell::new(1, 1), Cell::new(1, 2)] {
        game.play(cell).unwrap();
    }
    let text = annotated(&game).unwrap();
    let (_, second) = text.split_once("2. O 1 2\n").unwrap();
    assert!(
        second.starts_with("    a tie: 2 2, ") && second.contains("a loss in 3 moves"),
        "{text}"
    );
}

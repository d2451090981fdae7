//! Asks the coach through the dialogue, and reads its answers.

use tictactoe_core::dialogue::{Dialogue, Input, NoSaves, Options, Status};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::{Cell, Dense, Game};
use tictactoe_tests::games::{cells, played};
use tictactoe_tests::shell::Transcript;

/// The lines of the reply to `command` that begin with `start`, with that prefix removed.
pub fn ask(game: &Game<Dense>, command: &str, start: &str) -> Vec<String> {
    ask_engine(&mut Engine::new(&mut vec![0; Engine::MIN_WORDS]).unwrap(), game, command, start)
}

/// Like [`ask`], with an engine that may have been used before.
pub fn ask_engine(
    engine: &mut Engine<'_>,
    game: &Game<Dense>,
    command: &str,
    start: &str,
) -> Vec<String> {
    ask_with_interruptions(engine, game, command, start, |_| {})
}

/// Like [`ask_engine`], but calls `interrupt` before each step of the answer.
pub fn ask_with_interruptions(
    engine: &mut Engine<'_>,
    game: &Game<Dense>,
    command: &str,
    start: &str,
    mut interrupt: impl FnMut(&mut Engine<'_>),
) -> Vec<String> {
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open_with(game.clone(), &Options::default(), &mut NoSaves);
    let mut status = dialogue.submit(Input::Line(command.as_bytes()), &mut NoSaves);
    while status == Status::Thinking {
        interrupt(engine);
        status = dialogue.compute(&mut engine.search(Limits::positions(20_000)), &mut NoSaves);
        dialogue.push(&mut output, &mut NoSaves);
    }
    output.text.lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
}

pub fn why(game: &Game<Dense>) -> String {
    ask(game, "why", "Try ").concat()
}

pub fn review(game: &Game<Dense>) -> Vec<String> {
    ask(game, "review", "Move ")
}

/// All the numbers in `text`, in order.
pub fn numbers(text: &str) -> Vec<u16> {
    text.split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// The cell that the first two numbers in `text` name.
pub fn first_cell(text: &str) -> Cell {
    Cell::new(numbers(text)[0], numbers(text)[1])
}

/// The moves of the line that `why` gives, if it gives one.
pub fn variation(game: &Game<Dense>) -> Vec<Cell> {
    cells(ask(game, "why", "Line: ").concat().trim_end_matches('.')).collect()
}

/// The number of the move that a review names as the turning point.
pub fn turning_point(game: &Game<Dense>) -> Option<usize> {
    ask(game, "review", "Turning point: ").first().map(|line| numbers(line)[0].into())
}

/// `game` with more moves, which must all be legal.
pub fn after(game: &Game<Dense>, moves: impl IntoIterator<Item = Cell>) -> Game<Dense> {
    played(game.rules(), game.moves().chain(moves))
}

//! Writing a game as a record for other programs.

use std::ops::ControlFlow;

use tictactoe_core::dialogue::{Event, Input, NoSaves, Options, Request, Status};
use tictactoe_core::opponent::{Engine, Limits, Search};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Output, Style};

use super::rule::Assumptions;
use super::{five_in_a_row, import, record, sgf};
use crate::screen::Dialogue;
use crate::session::search_memory;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Piskvork's record
    #[default]
    Psq,
    /// SGF, with the comments of a review if the game has had one
    Sgf,
}

/// Why a game cannot be written as a record.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "a record holds only a game of two players and five in a row; \
         a saved game or a game code holds any game"
    )]
    NotGomoku,
    #[error(
        "a .psq record cannot hold this game's rules and result, such as a resignation out of turn; \
         --format sgf, a saved game or a game code holds them"
    )]
    LossyResult,
    #[error(
        "a record cannot hold the choices of an opening that is under way; \
         a saved game or a game code holds them"
    )]
    LossyOpening,
    #[error(
        "SGF holds boards of up to 52 by 52; a .psq record, a saved game or a game code holds this one"
    )]
    TooLargeForSgf,
}

/// Writes a record, and checks that it reads back with the same rules and result. With `has_review`,
/// SGF gets the lines of a review as comments.
pub fn write(
    table: &Table<Dense>,
    format: Format,
    has_review: bool,
) -> Result<String, ExportError> {
    let rules = table.game().rules();
    let plain = five_in_a_row(rules.size().get()).ok();
    if plain.and_then(|plain| plain.with_variant(rules.variant())) != Some(rules) {
        return Err(ExportError::NotGomoku);
    }
    let text = match format {
        Format::Psq => record::write(table),
        Format::Sgf if has_review => sgf::write(table, &review(table.game()))?,
        Format::Sgf => sgf::write(table, &[])?,
    };
    let copy = import::read(text.as_bytes(), Assumptions::default()).map(|it| it.table);
    match copy {
        Ok(copy) if copy.game().rules() != rules || copy.outcome() != table.outcome() => {
            Err(ExportError::LossyResult)
        }
        Ok(copy) if !table.is_over() && copy.is_in_opening() != table.is_in_opening() => {
            Err(ExportError::LossyOpening)
        }
        Ok(copy) if !table.is_over() && copy.choices() != table.choices() => {
            Err(ExportError::LossyOpening)
        }
        Ok(_) => Ok(text),
        Err(_) => Err(ExportError::LossyResult),
    }
}

/// The lines that `review` gives, each with the index of the move that it is about.
fn review(game: &Game<Dense>) -> Vec<(usize, String)> {
    // The copy has no seat for the computer, which would play on.
    let mut copy = Game::new(game.rules());
    game.moves().for_each(|cell| _ = copy.play(cell));
    let (mut dialogue, mut memory) = (Box::<Dialogue>::default(), search_memory());
    let mut engine = Engine::new(&mut memory);
    dialogue.open_with(copy, &Options::default(), &mut NoSaves);
    dialogue.submit(Input::Request(Request::Review), &mut NoSaves);

    let (mut comments, mut line) = (Vec::new(), LineText::default());
    while dialogue.status() == Status::Thinking {
        let limits = Limits::positions(Limits::AMPLE_POSITIONS);
        let search = &mut engine.as_mut().map_or_else(Search::none, |it| it.search(limits));
        dialogue.compute(search, &mut NoSaves);
        while let Some(event) = dialogue.push_line(&mut line, &mut NoSaves) {
            let text = std::mem::take(&mut line.0);
            if let Event::Mistake { index, .. }
            | Event::Decided { index }
            | Event::TurningPoint { index } = event
            {
                comments
                    .push((index, super::Notation::letters(game.rules().size()).rewrite(&text)));
            }
        }
    }
    comments
}

#[derive(Default)]
struct LineText(String);

impl Output for LineText {
    fn write(&mut self, _: Style, text: &str) {
        self.0 += text;
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

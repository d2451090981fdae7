//! A trial line: moves that are tried on a copy of a position, and never change the game.

use tictactoe_core::coach::{Coach, Fault};
use tictactoe_core::{Cell, Dense, Game, MoveError, Outcome, Style};

use super::output::DialogueOutput;
use crate::screen::invalid_position;

pub struct Trial {
    /// How many of the game's moves it starts from.
    pub start: usize,
    pub game: Game<Dense>,
    /// The game's next move from there, if the players are looking for a better one.
    mistake: Option<Cell>,
}

impl Trial {
    pub fn new(game: &Game<Dense>, start: usize) -> Self {
        Self { start, game: game.after_move(start), mistake: None }
    }

    /// Starts before the move at `index`, and invites the players to find a better one.
    pub fn of_mistake(
        game: &Game<Dense>,
        index: usize,
        fault: Fault,
        output: &mut DialogueOutput,
    ) -> Option<Self> {
        let (played, trial) = (game.moves().nth(index)?, Self::new(game, index));
        let (number, player) = (index + 1, trial.game.turn());
        output
            .add_with_cells(Style::Plain, &format!("Move {number} ({player} {played}): {fault}."));
        output.add_with_cells(
            Style::Note,
            "Can you find a better move? Try one, or press F2 to see it.",
        );
        output.focus = Some(played);
        Some(Self { mistake: Some(played), ..trial })
    }

    pub fn has_moves(&self) -> bool {
        self.game.move_count() > self.start
    }

    pub fn status(&self) -> String {
        let state = match self.game.outcome() {
            None => format!("{} to play", self.game.turn()),
            Some(Outcome::Win(winner)) => format!("{winner} wins"),
            Some(Outcome::Tie) => "a tie".into(),
        };
        format!("Trial line after move {}: {state}", self.start)
    }

    /// Makes a move, and has the `coach` judge it.
    pub fn play(&mut self, cell: Cell, coach: Option<Coach<'_>>, output: &mut DialogueOutput) {
        let judgement = coach.and_then(|mut coach| coach.judge(&self.game, cell));
        let is_answer = self.mistake.is_some() && !self.has_moves();
        match (self.game.play(cell), judgement) {
            (Err(MoveError::GameOver), _) => {
                output
                    .add_message(Style::Error, "Error: this line has ended; F3 takes a move back.");
            }
            (Err(cause), _) => output.add_with_cells(Style::Error, &invalid_position(cell, cause)),
            (Ok(_), Some(judgement)) => {
                let text = match (is_answer, judgement.is_good() && self.mistake != Some(cell)) {
                    (false, _) => judgement.to_string(),
                    (true, true) => format!("Correct. {judgement}"),
                    (true, false) => {
                        format!("Not that: {} F3 takes it back.", judgement.consequence())
                    }
                };
                output.add_with_cells(Style::Plain, &text);
                output.shapes = Some(judgement.shapes());
            }
            (Ok(_), None) => {}
        }
    }

    /// Gives the best move. Before a mistake, it also says what was wrong with that.
    pub fn advise(&self, mut coach: Coach<'_>, output: &mut DialogueOutput) {
        let Some(advice) = coach.advise(&self.game) else { return };
        output.add_with_cells(Style::Plain, &advice.to_string());
        output.show_on_board(advice.suggestion(), advice.shapes());
        let mistake = self.mistake.filter(|_| !self.has_moves());
        if let Some(judgement) = mistake.and_then(|cell| coach.judge(&self.game, cell)) {
            let (player, cell) = (self.game.turn(), judgement.suggestion().cell);
            let text = format!("In the game {player} played {cell}: {}", judgement.consequence());
            return output.add_with_cells(Style::Plain, &text);
        }
        for line in advice.alternatives() {
            output.add_with_cells(Style::Plain, &line.to_string());
        }
    }

    /// Judges a move without making it.
    pub fn judge(&self, cell: Cell, mut coach: Coach<'_>, output: &mut DialogueOutput) {
        let Some(judgement) = coach.judge(&self.game, cell) else {
            return output
                .add_with_cells(Style::Error, &format!("Error: {cell} cannot be played."));
        };
        output.add_with_cells(Style::Plain, &judgement.to_string());
        output.show_on_board(judgement.suggestion(), judgement.shapes());
    }
}

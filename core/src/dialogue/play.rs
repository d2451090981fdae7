//! The game in play: moves, commands and the boards between them.

use core::ops::ControlFlow;

use super::Saves;
use super::command::Command;
use super::complaint::Complaint;
use super::exchange::{Exchange, Next};
use super::parse::Keyword;
use super::state::{AfterSave, State};
use super::view::ViewWidth;
use crate::board::Storage;
use crate::cell::Cell;
use crate::draw::Style;
use crate::game::{MoveError, Outcome};
use crate::opponent::{self, Search};
use crate::player::Player;
use crate::save::code;
use crate::seat::{Level, Seat};

impl<S: Storage, V: Saves, const NAME_BYTES: usize> Exchange<'_, S, V, NAME_BYTES> {
    pub(super) fn take_move<'t>(&mut self, text: &'t str) -> Next<'t, V> {
        if Keyword::parse(text) == Some(Keyword::Quit) {
            return Ok(self.go_to_save(AfterSave::Quit));
        }
        match Command::parse(text)? {
            Command::Play(cell) => return self.play(cell),
            Command::Save => return Ok(self.go_to_save(AfterSave::PlayOn)),
            Command::New if self.dialogue.has_unsaved_changes => {
                return Ok(State::DiscardForNewGame);
            }
            Command::New => return self.go_to_players(),
            Command::Undo => return self.undo(),
            Command::Seat(player, seat) => return self.set_seat(player, seat),
            Command::Hint => self.hint(),
            Command::Code => {
                if code::write(&mut self.dialogue.game.to_bytes(), self.printer.0).is_break() {
                    self.printer.line(
                        Style::Note,
                        "The code was stopped, and cannot be used without its END line.",
                    );
                }
            }
            Command::Board(centre) => {
                let size = self.dialogue.game.rules().size();
                if centre.is_some_and(|cell| !size.contains(cell)) {
                    return Err(Complaint::CentreOffBoard(size));
                }
                self.show_board(centre);
            }
            Command::View(window) => {
                self.dialogue.window = window;
                self.show_board(None);
            }
        }
        Ok(State::Move)
    }

    pub(super) fn think(&mut self, search: &mut Search<'_>) {
        let cell = self
            .computer_to_move()
            .and_then(|level| opponent::choose(&self.dialogue.game, level, search));
        // Whatever went wrong, it must not leave the shell thinking for ever.
        self.dialogue.state = State::Move;
        let next = cell.map_or(Ok(State::Move), |cell| self.play(cell));
        self.settle(next);
    }

    pub(super) fn state_rules(&mut self) {
        let game = &self.dialogue.game;
        for (player, seat) in game.seats().iter() {
            let lead = if player == Player::X { "Players: " } else { ", " };
            self.printer.span(Style::Plain, format_args!("{lead}{player}"));
            if let Seat::Computer(level) = seat {
                self.printer.span(Style::Plain, format_args!(" (computer, {level})"));
            }
        }
        self.printer.line(
            Style::Plain,
            format_args!(". {} in a row wins.", game.rules().win_length().get()),
        );
    }

    pub(super) fn show_board_and_go_on(&mut self) -> State {
        self.show_board(None);
        match self.dialogue.game.outcome() {
            None => return self.next_turn(),
            Some(Outcome::Win(player)) => {
                self.printer.line(Style::Status, format_args!("{player} is the winner!"))
            }
            Some(Outcome::Tie) => self.printer.line(Style::Status, "Tie Game!"),
        }
        State::Again
    }

    fn next_turn(&mut self) -> State {
        if self.computer_to_move().is_none() {
            State::Move
        } else if self.dialogue.game.is_at_capacity() {
            self.complain(&Complaint::StorageFull { capacity: S::CAPACITY });
            State::Move
        } else {
            State::Thinking
        }
    }

    fn computer_to_move(&self) -> Option<Level> {
        match self.dialogue.game.seat(self.dialogue.game.turn())? {
            Seat::Computer(level) => Some(level),
            Seat::Person => None,
        }
    }

    fn play(&mut self, cell: Cell) -> Next<'static, V> {
        let game = &mut self.dialogue.game;
        let player = game.turn();
        match game.play(cell) {
            Ok(_) => {
                self.dialogue.has_unsaved_changes = true;
                self.printer.line(Style::Plain, format_args!("{player} plays {cell}."));
                Ok(self.show_board_and_go_on())
            }
            Err(MoveError::OffBoard) => Err(Complaint::OffBoard(game.rules().size())),
            Err(MoveError::Taken(owner)) => Err(Complaint::Taken(cell, owner)),
            Err(MoveError::StorageFull { capacity }) => Err(Complaint::StorageFull { capacity }),
            Err(MoveError::GameOver) => Ok(State::Again),
        }
    }

    fn undo(&mut self) -> Next<'static, V> {
        let game = &mut self.dialogue.game;
        let was_a_person = |&earlier: &usize| {
            game.seat(game.rules().players().mover(earlier)) == Some(Seat::Person)
        };
        let kept = (0..game.move_count()).rfind(was_a_person).ok_or(Complaint::NothingToUndo)?;
        for _ in kept..game.move_count() {
            game.undo();
        }
        self.dialogue.has_unsaved_changes = true;
        Ok(self.show_board_and_go_on())
    }

    fn set_seat(&mut self, player: Player, seat: Seat) -> Next<'static, V> {
        let changes = self.dialogue.game.seat(player) != Some(seat);
        self.dialogue.game.set_seat(player, seat).map_err(Complaint::Seat)?;
        self.dialogue.has_unsaved_changes |= changes;
        self.state_rules();
        Ok(self.next_turn())
    }

    fn hint(&mut self) {
        if let Some(cell) =
            opponent::choose(&self.dialogue.game, Level::Normal, &mut Search::none())
        {
            self.printer.line(Style::Plain, format_args!("Try {cell}."));
        }
    }

    /// Draws the board, or a window on it round `centre` or else the last move. If the output
    /// cuts that short, the default window is set and drawn.
    fn show_board(&mut self, centre: Option<Cell>) {
        let game = &self.dialogue.game;
        let window = self.dialogue.window.or(centre.map(|_| ViewWidth::default()));
        let centre = centre.or(game.last_move()).unwrap_or(game.rules().size().centre());
        if self.printer.0.show_own_board(centre, self.dialogue.window.map(ViewWidth::size)) {
            return;
        }
        if self.draw(window, centre).is_break() {
            self.dialogue.window = Some(ViewWidth::default());
            let _ = self.draw(self.dialogue.window, centre);
        }
        self.printer.end_line();
    }

    fn draw(&mut self, window: Option<ViewWidth>, centre: Cell) -> ControlFlow<()> {
        let size = self.dialogue.game.rules().size();
        let window = window.unwrap_or(ViewWidth::new(size));
        let (rows, columns) = (window.around(centre.row, size), window.around(centre.column, size));
        self.printer.end_line();
        self.dialogue.game.draw(rows.clone(), columns.clone(), self.printer.0)?;
        if rows != (1..=size.get()) {
            let ((top, bottom), (left, right), size) =
                (rows.into_inner(), columns.into_inner(), size.get());
            self.printer.line(
                Style::Note,
                format_args!("Rows {top}-{bottom} and columns {left}-{right} of {size}. Type \"view all\" for the whole board."),
            );
        }
        ControlFlow::Continue(())
    }
}

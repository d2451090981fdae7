//! *move* and *again*: moves and commands, during the game and after it.

use super::context::{Answered, Context};
use super::{files, setup, turn};
use crate::board::Storage;
use crate::cell::Cell;
use crate::dialogue::command::Command;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::parse::Keyword;
use crate::dialogue::reply::{Message, Reply, Section};
use crate::dialogue::saves::Saves;
use crate::dialogue::session::{Edit, Session};
use crate::dialogue::state::{AfterSave, State, Task};
use crate::game::Game;
use crate::opponent::{self, Search};
use crate::seat::{Level, Seat};

pub(super) fn answer(cx: &mut Context<'_, impl Storage, impl Saves>, text: &str) -> Answered {
    match (Keyword::parse(text), cx.session.game().is_over()) {
        (Some(Keyword::Quit), false) => Ok(files::ask_name(cx, AfterSave::Quit)),
        (Some(Keyword::Quit | Keyword::No), true) => turn::goodnight(cx.session),
        (Some(Keyword::Yes), true) => setup::new_game(cx),
        (Some(Keyword::Rematch), true) => setup::rematch(cx, false),
        (Some(Keyword::Swap), true) => setup::rematch(cx, true),
        (Some(Keyword::Rematch | Keyword::Swap), false) => Err(Complaint::GameNotOver),
        _ => {
            let command = cx.accept(Command::parse(text))?;
            obey(cx, command)
        }
    }
}

pub(super) fn play<S: Storage>(session: &mut Session<S>, cell: Cell) -> Answered {
    let earlier_moves = session.game().move_count();
    session.apply(Edit::Play(cell))?;
    Ok(turn::board(session).telling_of_moves(earlier_moves))
}

/// How many moves `undo` would leave, if it would take any back.
pub(in crate::dialogue) fn kept_by_undo<S: Storage>(game: &Game<S>) -> Option<usize> {
    latest_turn_of_a_person(game, game.move_count().checked_sub(1)?)
}

/// The most moves, up to `most`, after which it is a person's turn.
fn latest_turn_of_a_person<S: Storage>(game: &Game<S>, most: usize) -> Option<usize> {
    (0..most + 1).rfind(|&moves| is_turn_of_a_person(game, moves))
}

fn obey(cx: &mut Context<'_, impl Storage, impl Saves>, command: Command<'_>) -> Answered {
    let (game, same) = (cx.session.game(), turn::back(cx.session));
    match command {
        Command::Play(cell) => play(cx.session, cell),
        Command::Undo => {
            let kept = kept_by_undo(game);
            take_back(cx.session, kept.ok_or(Complaint::NothingToUndo)?)
        }
        Command::UndoTo(moves) => {
            let kept = latest_turn_of_a_person(game, reached(game, moves)?);
            take_back(cx.session, kept.ok_or(Complaint::NoTurnThatEarly)?)
        }
        Command::Redo => redo(cx.session),
        Command::Seat(player, seat) => {
            cx.session.apply(Edit::Seat(player, seat))?;
            Ok(turn::stating_rules(cx.session.game(), cx.settings, turn::next(cx.session)))
        }
        Command::Save(None) => Ok(files::ask_name(cx, AfterSave::PlayOn)),
        Command::Save(Some(name)) => files::save_as(cx, name, AfterSave::PlayOn, same.next),
        Command::Delete(name) => files::ask_to_delete(cx, name),
        Command::New if cx.session.has_unsaved_changes() => Ok(Reply::to(State::DiscardForNewGame)),
        Command::New => setup::new_game(cx),
        Command::Hint => {
            let cell = opponent::choose(game, Level::Normal, &mut Search::none());
            Ok(same.saying(Message::Hint(cell.ok_or(Complaint::GameOver)?)))
        }
        Command::Why if game.is_over() => Err(Complaint::GameOver),
        Command::Why => Ok(Reply::to(State::Thinking(Task::Explain))),
        Command::Review => {
            Ok(Reply::to(State::Thinking(Task::Review { done: 0, has_found: false })))
        }
        Command::Code => Ok(same.with(Section::Code)),
        Command::Score => Ok(same.saying(Message::Score)),
        Command::Moves if game.move_count() == 0 => Ok(same.saying(Message::NoMoves)),
        Command::Moves => Ok(same.with(Section::Moves)),
        Command::Show(moves) => {
            Ok(same.saying(Message::Earlier(reached(game, moves)?)).with(Section::Board))
        }
        Command::Board(Some(centre)) if !game.rules().size().contains(centre) => {
            Err(Complaint::CentreOffBoard(game.rules().size()))
        }
        Command::Board(centre) => Ok(same.with(Section::Board).centred_on(centre)),
        Command::View(window) => {
            cx.settings.window = window;
            Ok(same.with(Section::Board))
        }
    }
}

/// `moves`, if the game has had that many.
fn reached<S: Storage>(game: &Game<S>, moves: u32) -> Result<usize, Complaint> {
    let reached = usize::try_from(moves).ok().filter(|&moves| moves <= game.move_count());
    reached.ok_or(Complaint::NoSuchMove { moves: game.move_count() })
}

fn take_back<S: Storage>(session: &mut Session<S>, kept: usize) -> Answered {
    if kept == session.game().move_count() {
        return Err(Complaint::NoSuchMove { moves: kept });
    }
    session.apply(Edit::TakeBack { kept })?;
    Ok(turn::board(session))
}

fn redo<S: Storage>(session: &mut Session<S>) -> Answered {
    let mut undone = session.undone();
    undone.next().ok_or(Complaint::NothingToRedo)?;
    let replies = undone.take_while(|&moves| !is_turn_of_a_person(session.game(), moves)).count();
    session.apply(Edit::Redo { moves: 1 + replies })?;
    Ok(turn::board(session))
}

fn is_turn_of_a_person<S: Storage>(game: &Game<S>, earlier_moves: usize) -> bool {
    game.seat(game.rules().players().mover(earlier_moves)) == Some(Seat::Person)
}

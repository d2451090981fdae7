//! A game code that is pasted a line at a time, and is answered once, at its end.

use core::fmt;

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::commands::Row;
use crate::dialogue::error::{HowToLoad, InputError};
use crate::dialogue::parse::Keyword;
use crate::dialogue::reply::{Section, WhichBoard};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{CodeMismatch, GameStart, State};
use crate::padding::Unpadded;
use crate::player::Player;
use crate::save::{self, LoadError, Part, ScanState, Sink, Summary};
use crate::seat::Seat;
use crate::table::{self, Table};

impl fmt::Display for CodeMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Rules => "it has other rules than this game",
            Self::FewerMoves => "it has fewer moves than this game",
            Self::NoRoom => "there is no room for it beside the moves to redo",
            #[cfg(feature = "club")]
            Self::Sides => "other sides were taken in it than in this game",
            Self::Move(number) => {
                return write!(f, "its move {} differs from this game's", Unpadded(number));
            }
        })
    }
}

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Returns whether a paste was under way.
    pub(super) fn abandon_paste(&mut self) -> bool {
        let was_under_way = self.conversation.scanner.state() == ScanState::Inside;
        self.conversation.scanner.restart();
        was_under_way
    }

    /// Takes a line if it is part of a code. `text` is `None` for a line that could not be read.
    pub(super) fn take_pasted(&mut self, text: Option<&str>) -> Option<InputResult> {
        // None of these words is valid base32 for whole bytes, so no code has such a line.
        if let Some(Keyword::Quit | Keyword::Back | Keyword::Help) = text.and_then(Keyword::parse) {
            return self.abandon_paste().then_some(Err(InputError::AbandonedPaste));
        }
        let (state, is_remote) = (self.conversation.state, self.conversation.is_remote());
        // The text of `say`, or a name, is only text even if it looks like the start of a code.
        if state.takes_commands()
            && self.conversation.scanner.state() != ScanState::Inside
            && text.and_then(|text| Row::find(text, is_remote)).is_some_and(Row::takes_arguments)
        {
            return None;
        }

        let (scanner, mismatch) =
            (&mut self.conversation.scanner, &mut self.conversation.code_mismatch);
        let sink: Sink<'_> = &mut |part| match state {
            _ if is_remote => Ok(()),
            State::Resume | State::Load => self.table.fill(part),
            State::Move | State::Again => compare(self.table, mismatch, part),
            _ => Ok(()),
        };
        match text {
            Some(text) => scanner.push(text.as_bytes(), sink),
            None => scanner.mark_damaged(),
        }
        scanner.end_line(sink);
        let read = match scanner.state() {
            ScanState::Before => return None,
            ScanState::Inside => {
                self.skips_question = true;
                return Some(Ok(()));
            }
            ScanState::After => scanner.finish().map(|(summary, _)| summary),
        };
        scanner.restart();
        Some(match (state, read) {
            _ if is_remote => Err(self.error(&"a code cannot be used in a game over the network")),
            (State::Resume | State::Load, Ok(summary)) => self.open_pasted(summary),
            (State::Move | State::Again, Ok(summary)) => self.add_pasted_moves(summary),
            (State::Resume | State::Load | State::Move | State::Again, Err(cause)) => {
                Err(self.bad_paste(cause))
            }
            _ => Err(InputError::PasteAtWrongQuestion),
        })
    }

    fn open_pasted(&mut self, summary: Summary) -> InputResult {
        self.table.finish_filling(summary).map_err(|cause| self.bad_paste(cause))?;
        self.start_loaded_game(GameStart::default())
    }

    fn add_pasted_moves(&mut self, summary: Summary) -> InputResult {
        #[cfg(feature = "club")]
        if self
            .table
            .opening()
            .is_some_and(|own| !own.leads_to(summary.opening.settled(summary.moves as usize)))
        {
            self.conversation.code_mismatch.get_or_insert(CodeMismatch::Sides);
        }
        if let Some(mismatch) = self.conversation.code_mismatch {
            let error = InputError::PasteOfOtherGame(self.how_to_load(mismatch));
            return Err(self.conversation.with_detail(&mismatch, error));
        }
        let played = self.table.game().move_count();
        let added = summary.moves as usize - played;
        let moves = (added > 0).then(|| self.table.play_staged(added));
        let moves = moves.transpose().map_err(|cause| self.bad_paste(cause))?;
        #[cfg(feature = "club")]
        if self.table.follow_opening(summary.opening) {
            self.conversation.has_unsaved_changes = true;
            self.show_rules();
        }
        // A game that is over already stays as it ended.
        let ending = table::ending(summary.agreement).and_then(|end| self.table.apply(end).ok());
        match (moves, ending) {
            (Some(moves), None) => self.announce(moves),
            (Some(moves), Some(_)) => {
                self.say(Section::Event(moves));
                self.say(Section::Plays(played));
                self.say(Section::Board(WhichBoard::Latest));
            }
            (None, _) => self.say(Section::Board(WhichBoard::Latest)),
        }
        if let Some(ending) = ending {
            self.announce(ending);
        }
        Ok(())
    }

    fn bad_paste(&mut self, cause: LoadError) -> InputError {
        self.conversation.with_detail(&cause, InputError::BadPaste)
    }

    fn how_to_load(&mut self, mismatch: CodeMismatch) -> HowToLoad {
        // After a rematch, a computer that starts would move before the code could be pasted.
        let person_starts = self.table.game().seat(Player::X) == Some(Seat::Person);
        let has_same_rules = !matches!(mismatch, CodeMismatch::Rules);
        let state = self.conversation.state;
        match state {
            State::Again if has_same_rules && person_starts => HowToLoad::Rematch,
            State::Again => HowToLoad::Again,
            _ if self.conversation.is_unsaved(self.saves) => HowToLoad::Discard,
            _ => HowToLoad::New,
        }
    }
}

/// Compares a part of a code with the game in play, and stages the moves that the code would add.
fn compare<S: Storage>(
    table: &mut Table<S>,
    mismatch: &mut Option<CodeMismatch>,
    part: Part<'_>,
) -> Result<(), LoadError> {
    let (game, played) = (table.game(), table.game().move_count());
    match part {
        Part::Rules(rules) => *mismatch = (rules != game.rules()).then_some(CodeMismatch::Rules),
        _ if mismatch.is_some() => {}
        Part::Seat(..) | Part::Seed(_) | Part::Ties(_) | Part::Wins(..) | Part::Name(..) => {}
        #[cfg(feature = "clocks")]
        Part::Clocks { .. } => {}
        Part::MoveCount(moves) => {
            *mismatch = match save::check_room::<S>(moves)?.checked_sub(played) {
                Some(added) => (added > table.room_to_stage()).then_some(CodeMismatch::NoRoom),
                None => Some(CodeMismatch::FewerMoves),
            };
        }
        Part::Move { index, cell } if index >= played => table.stage(index - played, cell),
        Part::Move { index, cell } if game.recorded(index) == cell => {}
        Part::Move { index, .. } => *mismatch = Some(CodeMismatch::Move(index + 1)),
    }
    Ok(())
}

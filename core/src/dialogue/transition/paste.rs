//! A game code that arrives a line at a time, and is answered once.

use super::{Answered, Transition};
use crate::bare::Bare;
use crate::board::Storage;
use crate::dialogue::complaint::{Complaint, Detour};
use crate::dialogue::parse::Keyword;
use crate::dialogue::reply::{Section, Shot};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::State;
use crate::player::Player;
use crate::save::{self, LoadError, Part, Scanner, Sink, Summary, Whereabouts};
use crate::seat::Seat;
use crate::series::Agreement;
use crate::table::{Change, Table};

/// Watches every line for a code.
#[derive(Clone)]
pub(in crate::dialogue) struct Paste {
    /// The first sign that the code does not go on from the game in play.
    difference: Option<Difference>,
    scanner: Scanner,
}

/// Why a code does not go on from the game in play.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Difference {
    #[error("it has other rules than this game")]
    Rules,
    #[error("it has fewer moves than this game")]
    FewerMoves,
    #[error("its move {} differs from this game's", Bare(*number))]
    Move { number: usize },
}

impl Paste {
    pub(in crate::dialogue) const fn new() -> Self {
        Self { difference: None, scanner: Scanner::new() }
    }

    /// Returns whether a paste was under way.
    pub(super) fn abandon(&mut self) -> bool {
        let was_under_way = self.scanner.whereabouts() == Whereabouts::Inside;
        self.scanner.restart();
        was_under_way
    }
}

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    /// Answers a line if it is part of a code. `text` is `None` if it could not be read.
    pub(super) fn take_pasted(&mut self, text: Option<&str>) -> Option<Answered> {
        // No spelling of these is valid base32 for whole bytes, so no code has such a line.
        if let Some(Keyword::Quit | Keyword::Back | Keyword::Help) = text.and_then(Keyword::parse) {
            return self.talk.paste.abandon().then_some(Err(Complaint::AbandonedPaste));
        }
        let (state, Paste { scanner, difference }) = (self.talk.state, &mut self.talk.paste);
        let sink: Sink<'_> = &mut |part| match state {
            State::Resume | State::Load => self.table.fill(part),
            State::Move | State::Again => compare(self.table, difference, part),
            _ => Ok(()),
        };
        match text {
            Some(text) => scanner.push(text.as_bytes(), sink),
            None => scanner.spoil(),
        }
        scanner.end_line(sink);
        let read = match scanner.whereabouts() {
            Whereabouts::Before => return None,
            Whereabouts::Inside => {
                self.is_quiet = true;
                return Some(Ok(()));
            }
            Whereabouts::After => scanner.finish(),
        };
        scanner.restart();
        Some(match (state, read) {
            (State::Resume | State::Load, Ok((summary, _))) => self.open_pasted(summary),
            (State::Move | State::Again, Ok((summary, _))) => self.extend(summary),
            (State::Resume | State::Load | State::Move | State::Again, Err(cause)) => {
                Err(self.talk.because(&cause, Complaint::BadPaste))
            }
            _ => Err(Complaint::MisplacedPaste),
        })
    }

    fn open_pasted(&mut self, summary: Summary) -> Answered {
        self.table
            .finish_filling(summary)
            .map_err(|cause| self.talk.because(&cause, Complaint::BadPaste))?;
        self.loaded_game(Change::Opened)
    }

    fn extend(&mut self, summary: Summary) -> Answered {
        let played = self.table.game().move_count();
        if let Some(difference) = self.talk.paste.difference {
            let detour = self.detour(difference);
            return Err(self.talk.because(&difference, Complaint::ForeignPaste(detour)));
        }
        let added = summary.moves as usize - played;
        let event = (added > 0)
            .then(|| self.table.play_parked(added))
            .transpose()
            .map_err(|cause| self.talk.because(&cause, Complaint::BadPaste))?;
        let ending = match summary.agreement {
            Agreement::None => None,
            Agreement::Tie => Some(Change::Tied),
            Agreement::Resignation(player) => Some(Change::Resigned(player)),
        };
        // A game that is over already stays as it ended.
        let ending = ending.and_then(|ending| self.table.apply(ending).ok());
        match (event, ending) {
            (Some(event), None) => self.tell(event),
            (Some(event), Some(_)) => {
                for section in
                    [Section::Event(event), Section::Plays(played), Section::Board(Shot::Latest)]
                {
                    self.say(section);
                }
            }
            (None, _) => self.say(Section::Board(Shot::Latest)),
        }
        ending.into_iter().for_each(|ending| self.tell(ending));
        Ok(())
    }

    fn detour(&mut self, difference: Difference) -> Detour {
        // After a rematch the computer would move before the code could be pasted.
        let person_starts = self.table.game().seat(Player::X) == Some(Seat::Person);
        match (self.talk.state, difference) {
            (State::Again, Difference::FewerMoves | Difference::Move { .. }) if person_starts => {
                Detour::Rematch
            }
            (State::Again, _) => Detour::Again,
            _ if self.talk.is_unsaved(self.saves) => Detour::Discard,
            _ => Detour::New,
        }
    }
}

/// Holds a part of a code against the game in play, and parks the moves that it would add.
fn compare<S: Storage>(
    table: &mut Table<S>,
    difference: &mut Option<Difference>,
    part: Part<'_>,
) -> Result<(), LoadError> {
    let (game, played) = (table.game(), table.game().move_count());
    match part {
        Part::Rules(rules) => *difference = (rules != game.rules()).then_some(Difference::Rules),
        _ if difference.is_some() => {}
        Part::Seat(..) | Part::Seed(_) | Part::Ties(_) | Part::Wins(..) | Part::Name(..) => {}
        Part::MoveCount(moves) => match save::check_room::<S>(moves)?.checked_sub(played) {
            Some(added) => table.make_room(added),
            None => *difference = Some(Difference::FewerMoves),
        },
        Part::Move { index, cell } if index >= played => table.park(index - played, cell),
        Part::Move { index, cell } if game.recorded(index) == cell => {}
        Part::Move { index, .. } => *difference = Some(Difference::Move { number: index + 1 }),
    }
    Ok(())
}

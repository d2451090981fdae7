//! A game code that arrives a line at a time, and is answered once.

use super::{Answered, Transition};
use crate::board::Storage;
use crate::dialogue::complaint::{Complaint, Difference};
use crate::dialogue::parse::Keyword;
use crate::dialogue::reply::{Section, Shot};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::State;
use crate::save::{self, LoadError, Part, Scanner, Summary, Whereabouts};
use crate::table::{Change, Table};

/// Watches every line for a code.
#[derive(Clone)]
pub(in crate::dialogue) struct Paste {
    /// The first sign that the code does not go on from the game in play.
    difference: Option<Difference>,
    scanner: Scanner,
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
        let sink = &mut |part| match state {
            State::Resume | State::Load => save::fill(self.table.vacate(), part),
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
            Whereabouts::After => scanner.finish().map_err(Complaint::BadPaste),
        };
        scanner.restart();
        Some(match state {
            State::Resume | State::Load => read.and_then(|(summary, _)| self.open_pasted(summary)),
            State::Move | State::Again => read.and_then(|(summary, _)| self.extend(summary)),
            _ => Err(Complaint::MisplacedPaste),
        })
    }

    fn open_pasted(&mut self, summary: Summary) -> Answered {
        save::replay(self.table.vacate(), summary).map_err(Complaint::BadPaste)?;
        self.loaded_game(Change::Opened)
    }

    fn extend(&mut self, summary: Summary) -> Answered {
        if let Some(difference) = self.talk.paste.difference {
            return Err(Complaint::ForeignPaste(difference));
        }
        match summary.moves as usize - self.table.game().move_count() {
            0 => self.say(Section::Board(Shot::Latest)),
            added => {
                let event = self.table.play_parked(added).map_err(Complaint::BadPaste)?;
                self.tell(event);
            }
        }
        Ok(())
    }
}

/// Holds a part of a code against the game in play, and parks the moves that it would add.
fn compare<S: Storage>(
    table: &mut Table<S>,
    difference: &mut Option<Difference>,
    part: Part,
) -> Result<(), LoadError> {
    let (game, played) = (table.game(), table.game().move_count());
    match part {
        Part::Rules(rules) => *difference = (rules != game.rules()).then_some(Difference::Rules),
        _ if difference.is_some() => {}
        Part::Seat(..) | Part::Seed(_) => {}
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

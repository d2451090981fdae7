//! A game code that arrives a line at a time, and is answered once.

use super::context::{Answered, Context};
use super::{setup, turn};
use crate::board::Storage;
use crate::dialogue::complaint::{Complaint, Difference};
use crate::dialogue::parse::Keyword;
use crate::dialogue::reply::{Reply, Section};
use crate::dialogue::saves::Saves;
use crate::dialogue::session::{Edit, Origin, Session};
use crate::dialogue::state::State;
use crate::save::{self, LoadError, Part, Place, Scanner};

/// Watches every line for a code.
pub(in crate::dialogue) struct Paste {
    scanner: Scanner,
    /// The first sign that the code does not go on from the game in play.
    difference: Option<Difference>,
}

impl Paste {
    pub(in crate::dialogue) const fn new() -> Self {
        Self { scanner: Scanner::new(), difference: None }
    }

    /// Returns whether a paste was under way.
    pub(super) fn abandon(&mut self) -> bool {
        let was_under_way = self.scanner.place() == Place::Inside;
        self.scanner.restart();
        was_under_way
    }

    /// Answers a line if it is part of a code. `text` is `None` if it could not be read.
    pub(super) fn take(
        &mut self,
        cx: &mut Context<'_, impl Storage, impl Saves>,
        state: State,
        text: Option<&str>,
    ) -> Option<Answered> {
        // No spelling of these is valid base32 for whole bytes, so no code has such a line.
        if let Some(Keyword::Quit | Keyword::Back | Keyword::Help) = text.and_then(Keyword::parse) {
            return self.abandon().then_some(Err(Complaint::AbandonedPaste));
        }
        let sink = &mut |part| match (state, cx.session.vacancy()) {
            (State::Resume | State::Load, Some(game)) => save::fill(game, part),
            (State::Move | State::Again, None) => compare(cx.session, &mut self.difference, part),
            _ => Ok(()),
        };
        match text {
            Some(text) => self.scanner.push(text.as_bytes(), sink),
            None => self.scanner.spoil(),
        }
        self.scanner.end_line(sink);
        let read = match self.scanner.place() {
            Place::Before => return None,
            Place::Inside => return Some(Ok(Reply::silent(state))),
            Place::After => self.scanner.finish().map_err(Complaint::BadPaste),
        };
        self.scanner.restart();
        Some(match (state, cx.session.vacancy()) {
            (State::Resume | State::Load, Some(game)) => read
                .and_then(|(summary, _)| save::replay(game, summary).map_err(Complaint::BadPaste))
                .and_then(|()| setup::loaded_game(cx, Origin::Elsewhere)),
            (State::Move | State::Again, None) => read.and_then(|(summary, _)| {
                extend(cx.session, self.difference, summary.moves as usize)
            }),
            _ => Err(Complaint::MisplacedPaste),
        })
    }
}

/// Holds a part of a code against the game in play, and parks the moves that it would add.
fn compare<S: Storage>(
    session: &mut Session<S>,
    difference: &mut Option<Difference>,
    part: Part,
) -> Result<(), LoadError> {
    let (game, played) = (session.game(), session.game().move_count());
    match part {
        Part::Rules(rules) => *difference = (rules != game.rules()).then_some(Difference::Rules),
        _ if difference.is_some() => {}
        Part::Seat(..) | Part::Seed(_) => {}
        Part::MoveCount(moves) => match save::check_room::<S>(moves)?.checked_sub(played) {
            Some(added) => session.make_room(added),
            None => *difference = Some(Difference::FewerMoves),
        },
        Part::Move { index, cell } if index >= played => session.park(index - played, cell),
        Part::Move { index, cell } if game.recorded(index) == cell => {}
        Part::Move { index, .. } => *difference = Some(Difference::Move { number: index + 1 }),
    }
    Ok(())
}

fn extend<S: Storage>(
    session: &mut Session<S>,
    difference: Option<Difference>,
    moves: usize,
) -> Answered {
    let played = session.game().move_count();
    if let Some(difference) = difference {
        return Err(Complaint::ForeignPaste(difference));
    }
    if moves == played {
        return Ok(turn::back(session).with(Section::Board));
    }
    session.apply(Edit::Extend { moves: moves - played })?;
    Ok(turn::board(session).telling_of_moves(played))
}

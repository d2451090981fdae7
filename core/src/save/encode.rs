//! Writes a blob, a field at a time.

use crc::{Digest, NoTable};
use heapless::Vec;

use super::format::{CLUB_VERSION, CRC, Checksum, MAGIC, MAX_FIELD_BYTES, VERSION, extra};
use crate::board::Storage;
use crate::game::Game;
use crate::player::{MAX_PLAYERS, Player};
use crate::series::Score;
use crate::series::{Agreement, Series};

/// What goes into a blob.
pub(crate) struct Contents<'a, S> {
    pub(crate) game: &'a Game<S>,
    pub(crate) series: Option<&'a Series>,
    /// A code for another player leaves these out, and the clocks too.
    pub(crate) has_score_and_redo: bool,
}

/// The moves to redo, the score, the agreement, each player's name, the clocks, and swap2's choices.
const EXTRAS: usize = OPENING_EXTRA + cfg!(feature = "club") as usize;
const OPENING_EXTRA: usize = CLOCKS_EXTRA + cfg!(feature = "clocks") as usize;
const CLOCKS_EXTRA: usize = 3 + MAX_PLAYERS;

impl<'a, S: Storage> Contents<'a, S> {
    pub(crate) const fn of(game: &'a Game<S>) -> Self {
        Self { game, series: None, has_score_and_redo: false }
    }

    pub(crate) fn has_extras(&self) -> bool {
        self.next_extra(0).is_some()
    }

    fn undone(&self) -> usize {
        self.series.filter(|_| self.has_score_and_redo).map_or(0, |series| series.undone)
    }

    /// The first extra from this one on that has anything in it.
    fn next_extra(&self, from: usize) -> Option<usize> {
        (from..EXTRAS).find(|&extra| self.number_of_extra(extra, 0).is_some())
    }

    /// The number at `index` of an extra. The extras are counted in the order of [`EXTRAS`].
    fn number_of_extra(&self, extra: usize, index: usize) -> Option<u32> {
        let series = self.series?;
        match (extra, index) {
            (0, 0) => Some(self.undone() as u32).filter(|&undone| undone > 0),
            (1, _) if self.has_score_and_redo => {
                let Score { ties, wins } = &series.earlier_score;
                // Zeros at the end are left out.
                let count = wins
                    .iter()
                    .rposition(|&wins| wins > 0)
                    .map_or((*ties > 0).into(), |last| last + 2);
                (index < count).then(|| index.checked_sub(1).map_or(*ties, |index| wins[index]))
            }
            (2, 0) => match series.agreement {
                Agreement::None => None,
                Agreement::Tie => Some(0),
                Agreement::Resignation(player) => Some(1 + player.index() as u32),
            },
            (0..=2, _) => None,
            #[cfg(feature = "clocks")]
            (CLOCKS_EXTRA, _) => {
                series.clocks.as_ref().filter(|_| self.has_score_and_redo)?.stored_number(index)
            }
            #[cfg(feature = "club")]
            (OPENING_EXTRA, _) => Some(series.opening.stored()).filter(|&it| it != 0 && index == 0),
            _ => {
                let name = series.names.get(Player::nth(extra - 3))?.as_bytes();
                let Some(index) = index.checked_sub(1) else { return Some(extra as u32 - 3) };
                name.get(index).map(|&byte| byte.into())
            }
        }
    }
}

/// The field to be written next.
#[derive(Clone, Copy)]
enum Field {
    Magic,
    Version,
    /// The variant, the size, the winning length and the number of seats.
    Rules(usize),
    Seat(usize),
    /// The tag of the first extra from this one on that is not empty.
    Tag(usize),
    Count(usize),
    Number {
        extra: usize,
        index: usize,
    },
    MoveCount,
    Move(usize),
    End,
}

/// The position in a blob that is being written. It borrows nothing, so that a reply can keep it between calls.
#[derive(Clone)]
pub(crate) struct Encoder {
    field: Field,
    /// What is left of the latest field, last byte first.
    unsent: Vec<u8, MAX_FIELD_BYTES>,
    digest: Digest<'static, u32, NoTable>,
}

impl Encoder {
    pub(crate) const fn new() -> Self {
        Self { field: Field::Magic, unsent: Vec::new(), digest: CRC.digest() }
    }

    /// The whole blob, made as it is read.
    pub(crate) fn bytes<S: Storage>(contents: Contents<'_, S>) -> impl Iterator<Item = u8> {
        let mut encoder = Self::new();
        core::iter::from_fn(move || encoder.next(&contents))
    }

    pub(crate) fn next<S: Storage>(&mut self, contents: &Contents<'_, S>) -> Option<u8> {
        if self.unsent.is_empty() {
            self.field = self.write_field(contents);
        }
        self.unsent.pop()
    }

    /// The checksum that the blob ends with, if all of it has been taken.
    pub(crate) fn checksum(&self) -> Option<Checksum> {
        matches!(self.field, Field::End).then(|| Checksum::of(&self.digest))
    }

    fn write_field<S: Storage>(&mut self, contents: &Contents<'_, S>) -> Field {
        let (game, rules) = (contents.game, contents.game.rules());
        let moves = game.move_count() + contents.undone();
        let (number, next): (u32, _) = match self.field {
            Field::Magic => {
                self.queue(&MAGIC);
                return Field::Version;
            }
            Field::Version if rules.is_renju() || rules.is_swap2() => {
                (CLUB_VERSION.into(), Field::Rules(0))
            }
            Field::Version => (VERSION.into(), Field::Rules(0)),
            Field::Rules(0) => (rules.variant().into(), Field::Rules(1)),
            Field::Rules(1) => (rules.size().get().into(), Field::Rules(2)),
            Field::Rules(2) => (rules.win_length().get().into(), Field::Rules(3)),
            Field::Rules(_) => (rules.players().get().into(), Field::Seat(0)),
            Field::Seat(index) => match Player::from_index(index).and_then(|it| game.seat(it)) {
                Some(seat) => (seat.stored().into(), Field::Seat(index + 1)),
                None => {
                    self.queue_number(game.seed().0);
                    return Field::Tag(0);
                }
            },
            Field::Tag(from) => match contents.next_extra(from) {
                #[cfg(feature = "clocks")]
                Some(CLOCKS_EXTRA) => (extra::CLOCKS, Field::Count(CLOCKS_EXTRA)),
                #[cfg(feature = "club")]
                Some(OPENING_EXTRA) => (extra::OPENING, Field::Count(OPENING_EXTRA)),
                Some(at) => {
                    let tags = [extra::UNDONE, extra::SCORE, extra::AGREEMENT, extra::NAME];
                    (tags[at.min(3)], Field::Count(at))
                }
                None => (extra::END, Field::MoveCount),
            },
            Field::Count(extra) => {
                let numbers = (0..).map_while(|index| contents.number_of_extra(extra, index));
                (numbers.count() as u32, Field::Number { extra, index: 0 })
            }
            Field::Number { extra, index } => (
                contents.number_of_extra(extra, index).unwrap_or_default(),
                match contents.number_of_extra(extra, index + 1) {
                    Some(_) => Field::Number { extra, index: index + 1 },
                    None => Field::Tag(extra + 1),
                },
            ),
            Field::MoveCount => (moves as u32, Field::Move(0)),
            Field::Move(index) if index < moves => {
                (rules.size().index_of(game.recorded(index)), Field::Move(index + 1))
            }
            Field::Move(_) => {
                self.unsent.extend(Checksum::of(&self.digest).0.into_iter().rev());
                return Field::End;
            }
            Field::End => return Field::End,
        };
        self.queue_number(number.into());
        next
    }

    /// Postcard writes a small number alike whatever its type, so one type serves them all.
    fn queue_number(&mut self, number: u64) {
        let mut buffer = [0; MAX_FIELD_BYTES];
        let bytes = postcard::to_slice(&number, &mut buffer);
        debug_assert!(bytes.is_ok(), "any number fits the longest field");
        self.queue(bytes.unwrap_or_default());
    }

    fn queue(&mut self, bytes: &[u8]) {
        self.digest.update(bytes);
        self.unsent.extend(bytes.iter().rev().copied());
    }
}

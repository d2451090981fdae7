//! The records of a journal: a whole game, and then the changes of each answer.
//!
//! A power cut may leave the word being written as noise, and noise may look like any one word. So
//! no record rests on its last word: a game ends with its CRC, and changes end with a commit word.

use core::iter;
use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::shell_support::is_whole_blob;
use tictactoe_core::table::{Entry, Record, Update};

use super::ring::{Cursor, Extent, Position, Ring, Stored, access_bytes};
use super::word::{Kind, Word};
use super::writer::RecordWriter;
use crate::flash::chip::{BLOCK, CRC, Chip};
use crate::flash::error::{AccessError, AccessResult, LayoutError};

const BLOB_MAGIC: [u8; 4] = *b"\x89TTT";

/// A journal, apart from the flash driver, which it may have to share.
#[derive(Debug, Default)]
pub(in crate::flash) struct Log {
    extent: Extent,
    /// Read from the flash when it is first needed.
    index: Option<Index>,
}

/// Where the records are.
#[derive(Clone, Copy, Debug)]
struct Index {
    /// Where the next record goes.
    head: Position,
    /// The start and the end of the game's records, unless it is closed.
    game: Option<(Position, Position)>,
    /// Whether the game's records are up to date and end at `head`, so that changes can follow.
    is_current: bool,
    /// Whether damage has cut later changes off from the game's records.
    is_damaged: bool,
}

impl Log {
    pub(in crate::flash) fn new<F: NorFlash>(
        chip: &Chip<F>,
        range: &Range<u32>,
    ) -> Result<Self, LayoutError> {
        let pages = chip.check_range(range)? / Chip::<F>::PAGE;
        if pages < 2 || F::ERASE_SIZE == BLOCK {
            return Err(LayoutError::JournalTooSmall);
        }
        Ok(Self { extent: Extent { start: range.start, pages }, index: None })
    }

    /// `blob` is the whole game. It is read only if the changes cannot be appended.
    pub(super) fn write<F: NorFlash>(
        &mut self,
        chip: &mut Chip<F>,
        update: Update<'_>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> AccessResult<(), F> {
        let ring = &mut Ring { chip, extent: self.extent };
        let index = self.index(ring)?;
        let is_short =
            |(start, end): (Position, Position)| end.page - start.page < ring.extent.pages / 2;
        let can_append = index.is_current && index.game.is_some_and(is_short);
        let written = match update {
            Update::Closed | Update::Discarded => {
                index.write_changes(ring, &mut iter::empty(), Word::CLOSED)
            }
            Update::Append(changes) if can_append => {
                // If the changes land on a worn word, the whole game takes their place.
                let appended = index.write_changes(ring, changes, Word::COMMIT);
                appended.or_else(|_| index.write_game(ring, blob))
            }
            _ => index.write_game(ring, blob),
        };
        if written.is_err() {
            // The stored game is out of date, so the next write may reuse its pages.
            index.game = None;
        }
        written
    }

    pub(super) fn read<F: NorFlash>(
        &mut self,
        chip: &mut Chip<F>,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> AccessResult<(), F> {
        let ring = &mut Ring { chip, extent: self.extent };
        let Index { game, is_damaged, .. } = *self.index(ring)?;
        let Some((start, end)) = game else { return Ok(()) };
        replay(ring, start, end, take)?;
        if is_damaged {
            take(Entry::Damage);
        }
        Ok(())
    }

    fn index<F: NorFlash>(&mut self, ring: &mut Ring<'_, F>) -> AccessResult<&mut Index, F> {
        let index = match self.index {
            Some(index) => index,
            None => Index::scan(ring)?,
        };
        Ok(self.index.insert(index))
    }
}

/// Whether the game that starts with this word is in the short form, which is only read. Its blob
/// is stored without the magic and the CRC, and its changes have no commit word.
fn is_short_form(first_word: Word) -> bool {
    first_word.bytes[0] != BLOB_MAGIC[0]
}

/// Passes the game at `start`, and its changes up to `end`, to `take`.
fn replay<F: NorFlash>(
    ring: &mut Ring<'_, F>,
    start: Position,
    end: Position,
    take: &mut dyn FnMut(Entry<'_>),
) -> AccessResult<(), F> {
    let mut cursor = Cursor { position: start, last_page: end.page };
    let (mut digest, mut is_short) = (CRC.digest(), false);
    while cursor.position != end {
        let Some((_, Stored::Word(word))) = cursor.next(ring)? else {
            return Err(AccessError::Worn);
        };
        if word.kind == Kind::GameStart && is_short_form(word) {
            is_short = true;
            digest.update(&BLOB_MAGIC);
            take(Entry::Bytes(&BLOB_MAGIC));
        }
        if !word.kind.is_change() {
            let bytes = &word.bytes[..word.kind.game_bytes()];
            digest.update(bytes);
            take(Entry::Bytes(bytes));
            if is_short && word.kind.ends_record() {
                take(Entry::Bytes(&digest.clone().finalize().to_le_bytes()));
            }
        } else if word != Word::COMMIT {
            take(Record::from_bytes(word.bytes).map_or(Entry::Damage, Entry::Record));
        }
    }
    Ok(())
}

/// Whether the words from `start` to `end` decode as a game, with the right CRC.
fn is_whole_game<F: NorFlash>(
    ring: &mut Ring<'_, F>,
    start: Position,
    end: Position,
) -> AccessResult<bool, F> {
    let mut read = Ok(());
    let is_whole = is_whole_blob(|push| {
        read = replay(ring, start, end, &mut |entry| {
            if let Entry::Bytes(bytes) = entry {
                push(bytes);
            }
        });
    });
    read.map(|()| is_whole)
}

/// What a scan is in the middle of. `start` is where that game starts.
#[derive(Clone, Copy)]
enum ScanState {
    /// Changes that are found now belong to no game.
    NoGame,
    Game {
        start: Position,
    },
    Changes {
        start: Position,
    },
}

impl Index {
    /// Reads every page, from the oldest to the newest.
    fn scan<F: NorFlash>(ring: &mut Ring<'_, F>) -> AccessResult<Self, F> {
        let last_page = ring.newest_page()?;
        let end_of = |page| Position { page, offset: Chip::<F>::PAGE };
        let mut cursor =
            Cursor { position: end_of(last_page.saturating_sub(ring.extent.pages)), last_page };
        let (mut head, mut game, mut state) = (end_of(last_page), None, ScanState::NoGame);
        let (mut is_damaged, mut is_short) = (false, true);
        while let Some((position, stored)) = cursor.next(ring)? {
            // Pages after the last whole record are used again, so that cuts cannot fill the ring.
            let ends_record = matches!(stored, Stored::Word(word) if word.kind.ends_record());
            if ends_record || stored != Stored::Blank && position.page == head.page {
                head = cursor.position;
            }
            let Stored::Word(word) = stored else {
                state = ScanState::NoGame;
                continue;
            };
            let commits = word == Word::COMMIT || is_short && word.kind == Kind::LastChange;
            state = match (word.kind, state) {
                (Kind::GameStart, _) => {
                    is_short = is_short_form(word);
                    ScanState::Game { start: position }
                }
                _ if word == Word::CLOSED => {
                    game = None;
                    ScanState::NoGame
                }
                (Kind::GameMiddle, ScanState::Game { .. })
                | (Kind::Change, ScanState::Changes { .. }) => state,
                (Kind::GameEnd0 | Kind::GameEnd1 | Kind::GameEnd2, ScanState::Game { start })
                | (Kind::LastChange, ScanState::Changes { start })
                    if commits
                        || !word.kind.is_change()
                            && is_whole_game(ring, start, cursor.position)? =>
                {
                    (game, is_damaged) = (Some((start, cursor.position)), false);
                    ScanState::Changes { start }
                }
                _ => {
                    is_damaged |= commits;
                    ScanState::NoGame
                }
            };
        }
        head.offset = head.offset.next_multiple_of(access_bytes::<F>());
        Ok(Self { head, game, is_current: false, is_damaged })
    }

    fn write_game<F: NorFlash>(
        &mut self,
        ring: &mut Ring<'_, F>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> AccessResult<(), F> {
        let mut writer = self.writer(ring);
        let mut kind = Kind::GameStart;
        while !kind.ends_record() {
            let mut bytes = [0; 3];
            let count = bytes.iter_mut().zip(&mut *blob).map(|(to, byte)| *to = byte).count();
            let word = Word { kind: Kind::game_end(count).unwrap_or(kind), bytes };
            writer.push(word)?;
            kind = if word.kind == Kind::GameStart { Kind::GameMiddle } else { word.kind };
        }
        self.game = writer.start.map(|start| (start, self.head));
        (self.is_current, self.is_damaged) = (true, false);
        Ok(())
    }

    /// `last_word` is [`Word::COMMIT`] or [`Word::CLOSED`].
    fn write_changes<F: NorFlash>(
        &mut self,
        ring: &mut Ring<'_, F>,
        changes: &mut dyn Iterator<Item = Record>,
        last_word: Word,
    ) -> AccessResult<(), F> {
        let mut writer = self.writer(ring);
        for change in changes {
            writer.push(Word { kind: Kind::Change, bytes: change.to_bytes() })?;
        }
        writer.push(last_word)?;
        let open_game = self.game.filter(|_| last_word != Word::CLOSED);
        self.game = open_game.map(|(start, _)| (start, self.head));
        self.is_current = true;
        Ok(())
    }

    fn writer<'a, 'r, F: NorFlash>(
        &'a mut self,
        ring: &'a mut Ring<'r, F>,
    ) -> RecordWriter<'a, 'r, F> {
        self.is_current = false;
        RecordWriter::new(ring, &mut self.head, self.game.map(|(start, _)| start.page))
    }
}

//! The game in play, as records appended to a ring of pages: the whole game, and then what each
//! answer changed. A record counts once its last word is there.

mod reader;
mod ring;
mod word;
mod writer;

use core::ops::Range;

use embedded_storage::nor_flash::NorFlash;
use tictactoe_core::shell_support::is_whole_blob;
use tictactoe_core::table::{Entry, Record, Update};

use super::chip::{BLOCK, CRC, Chip, Outcome};
use super::error::{Fault, LayoutError};
use reader::Reader;
use ring::{Extent, Found, Place, Ring, header_bytes, unit};
use word::{Kind, WORD, Word};
use writer::Writer;

/// Every blob starts with these bytes and ends with its CRC. The journal leaves both out, since
/// its words check themselves, and in a short game they would be a quarter of all that it writes.
const BLOB_MAGIC: [u8; 4] = *b"\x89TTT";

/// Stored in place of a record, once the game is closed.
const CLOSED: [u8; 3] = [0, 0, 0x60];

/// The size of a journal on the flash `F` that always has room for a game of up to `moves` moves.
///
/// That is four times the game, in whole pages. The game is written anew once it and its changes
/// fill half, and neither that nor one answer's changes take more than a quarter.
pub const fn journal_bytes_for<F: NorFlash>(moves: usize) -> u32 {
    let (page, words) = (F::ERASE_SIZE as u32, super::saves::game_bytes_for(moves) / 3);
    4 * (words * WORD as u32).div_ceil(page - header_bytes::<F>()) * page
}

#[derive(Debug)]
pub(super) struct Journal {
    extent: Extent,
    /// Read from the flash when it is first needed.
    records: Option<Records>,
}

#[derive(Clone, Copy, Debug)]
struct Records {
    /// Where the next record goes.
    head: Place,
    /// The records of the game that is not closed, if there is one.
    game: Option<(Place, Place)>,
    /// Whether the game's records are up to date and end at `head`, so that changes can follow.
    is_current: bool,
    /// Whether there are later changes, which a gap has cut off from the game's.
    is_damaged: bool,
}

impl Journal {
    pub(super) fn new<F: NorFlash>(chip: &Chip<F>, range: Range<u32>) -> Result<Self, LayoutError> {
        let pages = chip.measure(&range)? / Chip::<F>::PAGE;
        if pages < 2 || F::ERASE_SIZE == BLOCK {
            Err(LayoutError::JournalTooSmall)
        } else if range.start < chip.range.end && chip.range.start < range.end {
            Err(LayoutError::Overlap)
        } else {
            Ok(Self { extent: Extent { start: range.start, pages }, records: None })
        }
    }

    pub(super) fn record<F: NorFlash>(
        &mut self,
        chip: &mut Chip<F>,
        update: Update<'_>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Outcome<(), F> {
        let ring = &mut Ring { chip, extent: self.extent };
        let records = self.records(ring)?;
        let is_short = |(start, end): (Place, Place)| end.page - start.page < ring.extent.pages / 2;
        let can_append = records.is_current && records.game.is_some_and(is_short);
        let outcome = match update {
            Update::Closed | Update::Discarded => {
                records.write_changes(ring, &mut [CLOSED].into_iter())
            }
            Update::Append(changes) if can_append => {
                // Changes that met a worn word are not lost either: the whole game has them.
                let appended = records.write_changes(ring, &mut changes.map(Record::to_bytes));
                appended.or_else(|_| records.write_game(ring, blob))
            }
            _ => records.write_game(ring, blob),
        };
        if outcome.is_err() {
            // The stored game is out of date, and must not hold on to the pages for good.
            records.game = None;
        }
        outcome
    }

    pub(super) fn recall<F: NorFlash>(
        &mut self,
        chip: &mut Chip<F>,
        take: &mut dyn FnMut(Entry<'_>),
    ) -> Outcome<(), F> {
        let ring = &mut Ring { chip, extent: self.extent };
        let Records { game, is_damaged, .. } = *self.records(ring)?;
        let Some((start, end)) = game else { return Ok(()) };
        replay(ring, start, end, take)?;
        if is_damaged {
            take(Entry::Damage);
        }
        Ok(())
    }

    fn records<F: NorFlash>(&mut self, ring: &mut Ring<'_, F>) -> Outcome<&mut Records, F> {
        let records = match self.records {
            Some(records) => records,
            None => Records::read(ring)?,
        };
        Ok(self.records.insert(records))
    }
}

/// Passes on the game at `start`, and its changes up to `end`.
fn replay<F: NorFlash>(
    ring: &mut Ring<'_, F>,
    start: Place,
    end: Place,
    take: &mut dyn FnMut(Entry<'_>),
) -> Outcome<(), F> {
    let (mut reader, mut digest) = (Reader { place: start, last_page: end.page }, CRC.digest());
    digest.update(&BLOB_MAGIC);
    take(Entry::Bytes(&BLOB_MAGIC));
    while reader.place != end {
        let Some((_, Found::Word(word))) = reader.next(ring)? else {
            return Err(Fault::Worn);
        };
        if word.kind.is_change() {
            take(Record::from_bytes(word.bytes).map_or(Entry::Damage, Entry::Record));
        } else {
            let bytes = &word.bytes[..word.kind.game_bytes()];
            digest.update(bytes);
            take(Entry::Bytes(bytes));
            if word.kind.ends_record() {
                take(Entry::Bytes(&digest.clone().finalize().to_le_bytes()));
            }
        }
    }
    Ok(())
}

/// Noise can pass for a game's last word, and must not take the place of the game before.
fn is_whole_game<F: NorFlash>(
    ring: &mut Ring<'_, F>,
    start: Place,
    end: Place,
) -> Outcome<bool, F> {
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

/// What the words so far allow next.
#[derive(Clone, Copy)]
enum Reading {
    /// After a gap, changes have no game to belong to.
    Nothing,
    Game {
        start: Place,
    },
    Changes {
        start: Place,
    },
}

impl Records {
    fn read<F: NorFlash>(ring: &mut Ring<'_, F>) -> Outcome<Self, F> {
        let last_page = ring.newest_page()?;
        let end_of = |page| Place { page, offset: Chip::<F>::PAGE };
        let mut reader =
            Reader { place: end_of(last_page.saturating_sub(ring.extent.pages)), last_page };
        let (mut head, mut game, mut reading) = (end_of(last_page), None, Reading::Nothing);
        let mut is_damaged = false;
        while let Some((place, found)) = reader.next(ring)? {
            // Pages after the last whole record are used again, so that cuts cannot fill the ring.
            let ends_record = matches!(found, Found::Word(word) if word.kind.ends_record());
            if ends_record || found != Found::Blank && place.page == head.page {
                head = reader.place;
            }
            let Found::Word(Word { kind, bytes }) = found else {
                reading = Reading::Nothing;
                continue;
            };
            reading = match (kind, reading) {
                (Kind::GameStart, _) => Reading::Game { start: place },
                (Kind::LastChange, _) if bytes == CLOSED => {
                    game = None;
                    Reading::Nothing
                }
                (Kind::GameMiddle, Reading::Game { .. })
                | (Kind::Change, Reading::Changes { .. }) => reading,
                (Kind::GameEnd0 | Kind::GameEnd1 | Kind::GameEnd2, Reading::Game { start })
                | (Kind::LastChange, Reading::Changes { start })
                    if kind == Kind::LastChange || is_whole_game(ring, start, reader.place)? =>
                {
                    (game, is_damaged) = (Some((start, reader.place)), false);
                    Reading::Changes { start }
                }
                _ => {
                    is_damaged |= kind == Kind::LastChange;
                    Reading::Nothing
                }
            };
        }
        head.offset = head.offset.next_multiple_of(unit::<F>());
        Ok(Self { head, game, is_current: false, is_damaged })
    }

    fn write_game<F: NorFlash>(
        &mut self,
        ring: &mut Ring<'_, F>,
        blob: &mut dyn Iterator<Item = u8>,
    ) -> Outcome<(), F> {
        let mut writer = self.writer(ring);
        // Four bytes behind the blob, so that its CRC never comes out.
        let mut held = 0_u32;
        let mut body = blob.map(|byte| {
            let oldest = held as u8;
            held = held >> 8 | u32::from(byte) << 24;
            oldest
        });
        body.nth(size_of::<u32>() + BLOB_MAGIC.len() - 1);

        let mut kind = Kind::GameStart;
        while !kind.ends_record() {
            let mut bytes = [0; 3];
            let count = bytes.iter_mut().zip(&mut body).map(|(place, byte)| *place = byte).count();
            let word = Word { kind: Kind::game_end(count).unwrap_or(kind), bytes };
            writer.push(word)?;
            kind = if word.kind == Kind::GameStart { Kind::GameMiddle } else { word.kind };
        }
        self.game = writer.start.map(|start| (start, self.head));
        (self.is_current, self.is_damaged) = (true, false);
        Ok(())
    }

    fn write_changes<F: NorFlash>(
        &mut self,
        ring: &mut Ring<'_, F>,
        changes: &mut dyn Iterator<Item = [u8; 3]>,
    ) -> Outcome<(), F> {
        let Some(mut change) = changes.next() else { return Ok(()) };
        let mut writer = self.writer(ring);
        for next in changes {
            writer.push(Word { kind: Kind::Change, bytes: change })?;
            change = next;
        }
        writer.push(Word { kind: Kind::LastChange, bytes: change })?;
        self.game = self.game.filter(|_| change != CLOSED).map(|(start, _)| (start, self.head));
        self.is_current = true;
        Ok(())
    }

    fn writer<'a, 'r, F: NorFlash>(&'a mut self, ring: &'a mut Ring<'r, F>) -> Writer<'a, 'r, F> {
        self.is_current = false;
        Writer::new(ring, &mut self.head, self.game.map(|(start, _)| start.page))
    }
}

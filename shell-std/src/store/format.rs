//! The contents of a stored game's file: a table, and then the changes to it. A move adds a few
//! bytes whatever the size of the game. `core/FORMATS.md` describes the format.

use std::convert::Infallible;

use crc::{CRC_32_ISO_HDLC, Crc};
use tictactoe_core::shell_support::is_blob;
use tictactoe_core::table::{Entry, Journal, Purpose, Record, Restored, Table, Update};
use tictactoe_core::{Dense, Storage};

use super::error::FileError;

const TITLE: &[u8] = b"tictactoe game 1\n";
const JOURNAL_1_TITLE: &[u8] = b"tictactoe journal 1\n";
const JOURNAL_2_TITLE: &[u8] = b"tictactoe journal 2\n";

// The kinds of block. A reader skips any other.
const TABLE: u8 = 1;
const CHANGES: u8 = 2;
const HOST_DATA: u8 = 3;

/// Set in a block's kind, or in the last byte of a version 1 journal's record, if it counts only
/// together with the next one.
const MORE_FOLLOWS: u8 = 0x80;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// A whole file.
pub fn encode(table: &Table<impl Storage>, host_data: Option<&[u8]>) -> Vec<u8> {
    let mut bytes = TITLE.to_vec();
    push_block(&mut bytes, TABLE, &Vec::from_iter(table.to_bytes()));
    host_data.inspect(|data| push_block(&mut bytes, HOST_DATA, data));
    bytes
}

/// Bytes to append to a file. A reader takes all of them or none.
pub fn encode_changes(records: &[Record], host_data: Option<&[u8]>) -> Vec<u8> {
    let changes = Vec::from_iter(records.iter().flat_map(|record| record.to_bytes()));
    let mut bytes = Vec::new();
    let more_follows = if host_data.is_some() { MORE_FOLLOWS } else { 0 };
    push_block(&mut bytes, CHANGES | more_follows, &changes);
    host_data.inspect(|data| push_block(&mut bytes, HOST_DATA, data));
    bytes
}

fn push_block(bytes: &mut Vec<u8>, kind: u8, payload: &[u8]) {
    let start = bytes.len();
    bytes.push(kind);
    bytes.extend((payload.len() as u32).to_le_bytes());
    bytes.extend(payload);
    bytes.extend(CRC.checksum(&bytes[start..]).to_le_bytes());
}

/// Whether a file that begins with `start` is a stored game or a journal, of any version.
pub fn is_stored_game(start: &[u8]) -> bool {
    start.starts_with(b"tictactoe game ") || start.starts_with(b"tictactoe journal ")
}

/// What a stored game's file holds.
pub struct StoredGame {
    pub table: Table<Dense>,
    pub host_data: Option<Vec<u8>>,
    /// Whether the end of the file could not be read, so that the last changes may be missing.
    pub is_damaged: bool,
}

/// Reads a stored game. The journals and rescues of earlier releases count too.
pub fn decode(bytes: &[u8]) -> Result<StoredGame, FileError> {
    let parts =
        if let Some(rest) = bytes.strip_prefix(TITLE).or(bytes.strip_prefix(JOURNAL_2_TITLE)) {
            Parts::of_blocks(rest)
        } else if let Some(rest) = bytes.strip_prefix(JOURNAL_1_TITLE) {
            Parts::of_journal_1(rest)
        } else {
            is_blob(bytes).then(|| Parts { table: bytes, ..Parts::default() })
        };
    let mut parts = parts.ok_or(FileError::Damaged)?;
    let mut table = Table::default();
    let is_damaged = match table.restore(&mut parts, Purpose::Continue) {
        Ok(Restored::Whole) => parts.has_unread_bytes,
        Ok(Restored::UpToDamage) => true,
        Ok(Restored::Nothing) | Err(_) => return Err(FileError::Damaged),
    };
    Ok(StoredGame { table, host_data: parts.host_data.map(Vec::from), is_damaged })
}

/// A file taken apart. It is a [`Journal`] so that the table can replay it.
#[derive(Default)]
struct Parts<'a> {
    table: &'a [u8],
    records: Vec<[u8; 3]>,
    host_data: Option<&'a [u8]>,
    has_unread_bytes: bool,
}

impl<'a> Parts<'a> {
    fn of_blocks(mut bytes: &'a [u8]) -> Option<Self> {
        let (mut parts, mut group) = (Self::default(), Vec::new());
        while let Some((kind, payload, rest)) = split_block(bytes) {
            bytes = rest;
            group.push((kind & !MORE_FOLLOWS, payload));
            if kind & MORE_FOLLOWS != 0 {
                continue;
            }
            for (kind, payload) in group.drain(..) {
                match kind {
                    TABLE if parts.table.is_empty() => parts.table = payload,
                    CHANGES => parts.records.extend(payload.as_chunks::<3>().0),
                    HOST_DATA => parts.host_data = Some(payload),
                    _ => {}
                }
            }
        }
        parts.has_unread_bytes = !bytes.is_empty() || !group.is_empty();
        (!parts.table.is_empty()).then_some(parts)
    }

    fn of_journal_1(bytes: &'a [u8]) -> Option<Self> {
        let (table, rest) = split_sized(bytes)?;
        let is_valid = |record: &[u8; 3]| Record::from_bytes(*record).is_some();
        let mut records = Vec::from_iter(rest.as_chunks().0.iter().copied().take_while(is_valid));
        while records.pop_if(|[.., last]| *last & MORE_FOLLOWS != 0).is_some() {}
        let has_unread_bytes = records.as_flattened() != rest;
        Some(Self { table, records, host_data: None, has_unread_bytes })
    }
}

impl Journal for Parts<'_> {
    type Error = Infallible;

    fn write(&mut self, _: Update<'_>, _: &Table<impl Storage>) -> Result<(), Infallible> {
        Ok(())
    }

    fn read(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Infallible> {
        take(Entry::Bytes(self.table));
        for &record in &self.records {
            take(Record::from_bytes(record).map_or(Entry::Damage, Entry::Record));
        }
        Ok(())
    }
}

/// The first block's kind and payload, and the bytes after it. `None` if it is cut short or damaged.
fn split_block(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let (&kind, rest) = bytes.split_first()?;
    let (payload, rest) = split_sized(rest)?;
    let checked = &bytes[..bytes.len() - rest.len()];
    let (crc, rest) = rest.split_first_chunk()?;
    (CRC.checksum(checked) == u32::from_le_bytes(*crc)).then_some((kind, payload, rest))
}

/// Reads a length of four bytes, and splits what follows it at that length.
fn split_sized(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

#[cfg(test)]
mod tests {
    use tictactoe_core::Cell;

    use super::*;

    #[test]
    fn a_move_and_its_host_data_are_read_together_or_not_at_all() {
        let start = encode(&Table::<Dense>::default(), Some(b"before"));
        let changes = encode_changes(&[Record::Played(Cell::new(2, 2))], Some(b"after"));
        for length in 0..=changes.len() {
            let game = decode(&[&start, &changes[..length]].concat()).unwrap();
            let found = (game.table.game().move_count(), game.host_data.unwrap(), game.is_damaged);
            if length == changes.len() {
                assert_eq!(found, (1, b"after".into(), false));
            } else {
                assert_eq!(found, (0, b"before".into(), length > 0), "cut at {length}");
            }
        }
    }
}

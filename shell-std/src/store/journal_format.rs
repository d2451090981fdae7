//! The bytes of a journal. Stored games depend on all of it; `core/FORMATS.md` describes it.

use std::iter;

use crc::{CRC_32_ISO_HDLC, Crc};
use tictactoe_core::Dense;
use tictactoe_core::table::{Entry, Journal, Purpose, Record, Restored, Table, Update};

const TITLE: &[u8] = b"tictactoe journal ";
const VERSION_1: &[u8] = b"1\n";
const VERSION: &[u8] = b"2\n";

/// The kinds of record. Others are skipped.
const TABLE: u8 = 1;
const ANSWER: u8 = 2;
const VENUE: u8 = 3;

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
/// In the last byte of a change of version 1: the same answer made another.
const MORE_FOLLOWS: u8 = 0x80;

/// The start of a file that holds the table `blob`.
pub fn opening(blob: impl Iterator<Item = u8>) -> Vec<u8> {
    [TITLE, VERSION, &record(TABLE, &Vec::from_iter(blob))].concat()
}

/// `None` for an update that only an opening can tell.
pub fn answer(update: Update<'_>) -> Option<Vec<u8>> {
    let Update::Append(records) = update else { return None };
    Some(record(ANSWER, &Vec::from_iter(records.flat_map(Record::to_bytes))))
}

/// What a host needs besides the table. The last one holds.
pub fn venue(bytes: &[u8]) -> Vec<u8> {
    record(VENUE, bytes)
}

pub fn last_venue(journal: &[u8]) -> Option<&[u8]> {
    let mut bytes = journal.strip_prefix(TITLE)?.strip_prefix(VERSION)?;
    let records = iter::from_fn(|| take_record(&mut bytes));
    records.filter(|&(kind, _)| kind == VENUE).last().map(|(_, venue)| venue)
}

pub fn is_journal(start: &[u8]) -> bool {
    start.starts_with(TITLE)
}

pub fn is_of_later_version(journal: &[u8]) -> bool {
    let version = journal.strip_prefix(TITLE).and_then(|rest| rest.get(..VERSION.len()));
    version.is_some_and(|version| version != VERSION && version != VERSION_1)
}

pub struct Replayed {
    /// As it was after the last answer whose changes are all there.
    pub table: Table<Dense>,
    /// Whether anything came after that.
    pub is_damaged: bool,
}

pub fn replay(journal: &[u8]) -> Option<Replayed> {
    let mut contents = match journal.strip_prefix(TITLE)?.split_at_checked(VERSION.len())? {
        (VERSION, rest) => contents(rest)?,
        (VERSION_1, rest) => contents_of_version_1(rest)?,
        _ => return None,
    };
    let mut table = Table::default();
    let restored = table.restore(&mut contents, Purpose::Continue).ok()?;
    Some(Replayed { table, is_damaged: restored != Restored::Whole || !contents.is_whole })
}

impl Journal for Contents<'_> {
    type Error = std::convert::Infallible;

    fn write(
        &mut self,
        _: Update<'_>,
        _: &Table<impl tictactoe_core::Storage>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    fn read(&mut self, _: Purpose, take: &mut dyn FnMut(Entry<'_>)) -> Result<(), Self::Error> {
        take(Entry::Bytes(self.blob));
        let records = self.changes.iter().copied().map(Record::from_bytes);
        records.map(|record| record.map_or(Entry::Damage, Entry::Record)).for_each(take);
        Ok(())
    }
}

struct Contents<'a> {
    blob: &'a [u8],
    changes: Vec<[u8; 3]>,
    is_whole: bool,
}

fn record(kind: u8, payload: &[u8]) -> Vec<u8> {
    let record = [&[kind][..], &(payload.len() as u32).to_le_bytes(), payload].concat();
    [&record[..], &CRC.checksum(&record).to_le_bytes()].concat()
}

/// The kind and payload of the first record, unless it is cut short or damaged.
fn take_record<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let (&kind, rest) = bytes.split_first()?;
    let (payload, rest) = sized(rest)?;
    let record = &bytes[..bytes.len() - rest.len()];
    let (crc, rest) = rest.split_first_chunk()?;
    (CRC.checksum(record) == u32::from_le_bytes(*crc)).then(|| {
        *bytes = rest;
        (kind, payload)
    })
}

fn contents(mut bytes: &[u8]) -> Option<Contents<'_>> {
    let mut records = iter::from_fn(|| take_record(&mut bytes));
    let (_, blob) = records.find(|&(kind, _)| kind == TABLE)?;
    let answers = records.filter(|&(kind, _)| kind == ANSWER);
    let changes = answers.flat_map(|(_, changes)| changes.as_chunks().0).copied().collect();
    Some(Contents { blob, changes, is_whole: bytes.is_empty() })
}

fn contents_of_version_1(bytes: &[u8]) -> Option<Contents<'_>> {
    let (blob, rest) = sized(bytes)?;
    let is_valid = |change: &&[u8; 3]| Record::from_bytes(**change).is_some();
    let mut changes: Vec<_> = rest.as_chunks().0.iter().take_while(is_valid).copied().collect();
    while changes.pop_if(|[.., last]| *last & MORE_FOLLOWS != 0).is_some() {}
    Some(Contents { blob, is_whole: changes.as_flattened() == rest, changes })
}

/// What follows a length of four bytes, and the rest.
fn sized(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

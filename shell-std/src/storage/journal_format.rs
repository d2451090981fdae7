//! The bytes of a journal. Stored games depend on all of it; `core/FORMATS.md` describes it.

use std::iter;

use crc::{CRC_32_ISO_HDLC, Crc};
use tictactoe_core::Dense;
use tictactoe_core::table::{Change, Entry, Table};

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
pub fn opening(blob: &[u8]) -> Vec<u8> {
    [TITLE, VERSION, &record(TABLE, blob)].concat()
}

pub fn answer(changes: &[Change]) -> Vec<u8> {
    record(ANSWER, &Vec::from_iter(changes.iter().flat_map(|change| change.to_bytes())))
}

/// What a host needs besides the table. The last one holds.
pub fn venue(bytes: &[u8]) -> Vec<u8> {
    record(VENUE, bytes)
}

pub fn last_venue(journal: &[u8]) -> Option<&[u8]> {
    let records = records(journal.strip_prefix(TITLE)?.strip_prefix(VERSION)?);
    records.filter(|&(kind, _)| kind == VENUE).last().map(|(_, venue)| venue)
}

pub fn is_of_later_version(journal: &[u8]) -> bool {
    let version = journal.strip_prefix(TITLE).and_then(|rest| rest.get(..VERSION.len()));
    version.is_some_and(|version| version != VERSION && version != VERSION_1)
}

/// The table after the last answer whose changes are all there.
pub fn replay(journal: &[u8]) -> Option<Table<Dense>> {
    let (blob, changes) = match journal.strip_prefix(TITLE)?.split_at_checked(VERSION.len())? {
        (VERSION, rest) => contents(rest)?,
        (VERSION_1, rest) => contents_of_version_1(rest)?,
        _ => return None,
    };
    let mut table = Table::default();
    let recalled = table.recall(|take| {
        take(Entry::Blob(blob));
        changes.into_iter().map_while(Change::from_bytes).map(Entry::Change).for_each(take);
    });
    // After a change that does not apply, the table is as it was before that one.
    (recalled.is_ok() || table != Table::default()).then_some(table)
}

type Contents<'a> = (&'a [u8], Vec<[u8; 3]>);

fn record(kind: u8, payload: &[u8]) -> Vec<u8> {
    let record = [&[kind][..], &(payload.len() as u32).to_le_bytes(), payload].concat();
    [&record[..], &CRC.checksum(&record).to_le_bytes()].concat()
}

/// Reads up to the first record that is cut short or damaged.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    iter::from_fn(move || {
        let (&kind, rest) = bytes.split_first()?;
        let (payload, rest) = sized(rest)?;
        let record = &bytes[..bytes.len() - rest.len()];
        let (crc, rest) = rest.split_first_chunk()?;
        bytes = rest;
        (CRC.checksum(record) == u32::from_le_bytes(*crc)).then_some((kind, payload))
    })
}

fn contents(bytes: &[u8]) -> Option<Contents<'_>> {
    let mut records = records(bytes);
    let (_, blob) = records.find(|&(kind, _)| kind == TABLE)?;
    let answers = records.filter(|&(kind, _)| kind == ANSWER);
    Some((blob, answers.flat_map(|(_, changes)| changes.as_chunks().0).copied().collect()))
}

fn contents_of_version_1(bytes: &[u8]) -> Option<Contents<'_>> {
    let (blob, rest) = sized(bytes)?;
    let is_valid = |change: &&[u8; 3]| Change::from_bytes(**change).is_some();
    let mut changes: Vec<_> = rest.as_chunks().0.iter().take_while(is_valid).copied().collect();
    while changes.pop_if(|[.., last]| *last & MORE_FOLLOWS != 0).is_some() {}
    Some((blob, changes))
}

/// What follows a length of four bytes, and the rest.
fn sized(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

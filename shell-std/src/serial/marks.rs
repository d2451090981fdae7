//! Finds line errors in a port's input. With POSIX's `PARMRK`, a damaged byte arrives after 0xFF
//! and 0, and a real 0xFF arrives twice.

use std::io::{self, ErrorKind};

const MARK: u8 = 0xFF;

/// How much of a mark has been seen, since one may be split between reads.
#[derive(Clone, Copy, Default)]
pub enum ErrorMarkParser {
    #[default]
    Normal,
    AfterMark,
    BeforeDamagedByte,
}

impl ErrorMarkParser {
    /// Splits `bytes` into undamaged runs, with an error in place of each run of damaged bytes.
    pub fn split(&mut self, bytes: &[u8]) -> Vec<io::Result<Vec<u8>>> {
        let mut pieces: Vec<io::Result<Vec<u8>>> = Vec::new();
        for &byte in bytes {
            *self = match (*self, byte) {
                (Self::Normal, MARK) => Self::AfterMark,
                (Self::Normal, _) | (Self::AfterMark, MARK) => {
                    match pieces.last_mut() {
                        Some(Ok(run)) => run.push(byte),
                        _ => pieces.push(Ok(vec![byte])),
                    }
                    Self::Normal
                }
                (Self::AfterMark, _) => Self::BeforeDamagedByte,
                (Self::BeforeDamagedByte, _) => {
                    if !matches!(pieces.last(), Some(Err(_))) {
                        pieces.push(Err(io::Error::new(ErrorKind::InvalidData, "a framing error")));
                    }
                    Self::Normal
                }
            };
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::ErrorMarkParser;

    #[test]
    fn a_damaged_byte_becomes_an_error_however_the_reads_are_split() {
        let line = b"1\xFF\x002 3\xFF\xFF\r\xFF\x00\xFF4";
        for cut in 0..=line.len() {
            let mut marks = ErrorMarkParser::default();
            let pieces =
                [&line[..cut], &line[cut..]].into_iter().flat_map(|read| marks.split(read));
            let seen: Vec<u8> =
                pieces.flat_map(|piece| piece.unwrap_or(b"<lost>".into())).collect();
            assert_eq!(seen, b"1<lost> 3\xFF\r<lost>4", "cut at {cut}");
        }
    }
}

//! Damage on the line, as POSIX's `PARMRK` marks it in the input: 0xFF, 0 and the damaged byte.
//! A true 0xFF comes twice.

use std::io::{self, ErrorKind};

const MARK: u8 = 0xFF;

/// How much of a mark has been seen, since one may be split between reads.
#[derive(Clone, Copy, Default)]
pub enum DamageMarks {
    #[default]
    Outside,
    Begun,
    BeforeDamagedByte,
}

impl DamageMarks {
    /// Cuts `bytes` into runs that arrived whole, with an error for each loss between them.
    pub fn split(&mut self, bytes: &[u8]) -> Vec<io::Result<Vec<u8>>> {
        let mut pieces: Vec<io::Result<Vec<u8>>> = Vec::new();
        for &byte in bytes {
            *self = match (*self, byte) {
                (Self::Outside, MARK) => Self::Begun,
                (Self::Outside, _) | (Self::Begun, MARK) => {
                    match pieces.last_mut() {
                        Some(Ok(run)) => run.push(byte),
                        _ => pieces.push(Ok(vec![byte])),
                    }
                    Self::Outside
                }
                (Self::Begun, _) => Self::BeforeDamagedByte,
                (Self::BeforeDamagedByte, _) => {
                    if !matches!(pieces.last(), Some(Err(_))) {
                        pieces.push(Err(io::Error::new(ErrorKind::InvalidData, "a framing error")));
                    }
                    Self::Outside
                }
            };
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::DamageMarks;

    #[test]
    fn a_damaged_byte_is_a_loss_in_its_place_wherever_the_reads_divide() {
        let line = b"1\xFF\x002 3\xFF\xFF\r\xFF\x00\xFF4";
        for cut in 0..=line.len() {
            let mut marks = DamageMarks::default();
            let pieces =
                [&line[..cut], &line[cut..]].into_iter().flat_map(|read| marks.split(read));
            let seen: Vec<u8> =
                pieces.flat_map(|piece| piece.unwrap_or(b"<lost>".into())).collect();
            assert_eq!(seen, b"1<lost> 3\xFF\r<lost>4", "cut at {cut}");
        }
    }
}

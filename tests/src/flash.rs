//! NOR flash in memory, which enforces NOR's rules and can lose power at any byte.

use std::ops::ControlFlow;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use tictactoe_core::dialogue::Saves;

/// A flash with the given write and erase sizes; by default, the micro:bit's.
/// It panics on an access out of line or bounds, and on a write to bytes not freshly erased.
#[derive(Clone)]
pub struct MockFlash<const WRITE: usize = 4, const ERASE: usize = 1024> {
    /// The contents.
    pub bytes: Vec<u8>,
    /// The power fails in the middle of the byte after this many, written or erased.
    pub power_for: Option<usize>,
    /// A byte that stays as erased, whatever is written to it.
    pub worn_byte: Option<usize>,
    /// How often each page has been erased.
    pub erasures: Vec<usize>,
    is_writable: Vec<bool>,
}

impl<const WRITE: usize, const ERASE: usize> MockFlash<WRITE, ERASE> {
    /// A flash that holds `bytes`, none of them known to be erased.
    pub fn holding(bytes: Vec<u8>) -> Self {
        let (erasures, is_writable) = (vec![0; bytes.len() / ERASE], vec![false; bytes.len()]);
        Self { bytes, power_for: None, worn_byte: None, erasures, is_writable }
    }

    /// Sets a byte. If the power fails on it, only some of its bits change.
    fn set(&mut self, index: usize, value: u8) -> Result<(), NorFlashErrorKind> {
        if self.power_for == Some(0) {
            let changed = (index as u8).wrapping_mul(0x9D) ^ 0x55;
            self.bytes[index] = value & changed | self.bytes[index] & !changed;
            return Err(NorFlashErrorKind::Other);
        }
        self.power_for = self.power_for.map(|bytes| bytes - 1);
        self.bytes[index] = if self.worn_byte == Some(index) { 0xFF } else { value };
        Ok(())
    }
}

impl<const WRITE: usize, const ERASE: usize> ErrorType for MockFlash<WRITE, ERASE> {
    type Error = NorFlashErrorKind;
}

impl<const WRITE: usize, const ERASE: usize> ReadNorFlash for MockFlash<WRITE, ERASE> {
    const READ_SIZE: usize = WRITE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len()).unwrap();
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const WRITE: usize, const ERASE: usize> NorFlash for MockFlash<WRITE, ERASE> {
    const WRITE_SIZE: usize = WRITE;
    const ERASE_SIZE: usize = ERASE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        for page in from as usize / ERASE..to as usize / ERASE {
            let bytes = page * ERASE..(page + 1) * ERASE;
            self.erasures[page] += 1;
            self.is_writable[bytes.clone()].fill(false);
            // In a scrambled order, since a real page does not clear from one end.
            (0..ERASE)
                .try_for_each(|step| self.set(bytes.start + (step * 37 + 11) % ERASE, 0xFF))?;
            self.is_writable[bytes].fill(true);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        (offset as usize..).zip(bytes).try_for_each(|(index, &value)| {
            assert!(
                std::mem::take(&mut self.is_writable[index]),
                "byte {index} was written without an erase"
            );
            self.set(index, value)
        })
    }
}

/// Every save's name and bytes, newest first.
pub fn contents(saves: &mut impl Saves<Error: std::fmt::Debug>) -> Vec<(String, Vec<u8>)> {
    let mut contents = Vec::new();
    saves.list(&mut |name| contents.push((name.to_owned(), Vec::new()))).unwrap();
    for (name, blob) in &mut contents {
        let mut take = |bytes: &[u8]| {
            blob.extend_from_slice(bytes);
            ControlFlow::Continue(())
        };
        saves.read(name, &mut take).unwrap();
    }
    contents
}

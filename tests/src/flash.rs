//! NOR flash in memory, which enforces NOR's rules, wears out, and can lose power at any byte.

use std::cell::Cell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use tictactoe_core::dialogue::Saves;

const FAILURE: Result<(), NorFlashErrorKind> = Err(NorFlashErrorKind::Other);

/// A flash with the given write, erase and read sizes; by default, the micro:bit's.
///
/// It panics on an access that is misaligned or out of bounds, on a write to bytes that are not
/// erased, and on a buffer that DMA could not use.
#[derive(Clone, Debug)]
pub struct MockFlash<const WRITE: usize = 4, const ERASE: usize = 1024, const READ: usize = WRITE> {
    /// The contents.
    pub bytes: Vec<u8>,
    /// The power fails once this many bytes have been written or erased, in the middle of the next.
    /// From then on every call fails.
    pub cut_after: Option<usize>,
    /// Whether a word or a page that a power cut has torn cannot be read until it is erased.
    pub has_ecc: bool,
    /// If set, a word that a cut has torn holds random bytes from this generator, and not a mix of
    /// old and new.
    pub noise: Option<fastrand::Rng>,
    /// Whether a cut leaves its word looking blank, and yet refusing a write until it is erased.
    pub hides_cuts: bool,
    /// A byte that stays as erased, whatever is written to it.
    pub worn_byte: Option<usize>,
    /// A page that no longer erases, and what the driver returns for an attempt.
    pub worn_page: Option<(usize, Result<(), NorFlashErrorKind>)>,
    /// These reads fail, though nothing is wrong with the bytes. The next read is number 0.
    pub failing_reads: Range<usize>,
    /// How often each page has been erased.
    pub erasures: Vec<usize>,
    /// How many reads there have been.
    pub reads: usize,
    is_off: bool,
    watcher: Rc<Cell<bool>>,
    is_writable: Vec<bool>,
    is_torn: Vec<bool>,
    refuses_writes: Vec<bool>,
}

impl<const WRITE: usize, const ERASE: usize, const READ: usize> MockFlash<WRITE, ERASE, READ> {
    /// A flash that holds `bytes`.
    pub fn holding(bytes: Vec<u8>) -> Self {
        Self {
            cut_after: None,
            has_ecc: false,
            noise: None,
            hides_cuts: false,
            worn_byte: None,
            worn_page: None,
            failing_reads: 0..0,
            erasures: vec![0; bytes.len() / ERASE],
            reads: 0,
            is_off: false,
            watcher: Rc::default(),
            is_writable: bytes.iter().map(|&byte| byte == 0xFF).collect(),
            is_torn: vec![false; bytes.len()],
            refuses_writes: vec![false; bytes.len()],
            bytes,
        }
    }

    /// Returns a function that tells whether the power has failed, even while the flash is borrowed.
    pub fn watch_power(&mut self) -> impl Fn() -> bool + use<WRITE, ERASE, READ> {
        self.watcher = Rc::default();
        let watcher = Rc::clone(&self.watcher);
        move || watcher.get()
    }

    /// Makes every byte from `start` on blank, as on a new chip.
    pub fn erase_from(&mut self, start: usize) {
        self.bytes[start..].fill(0xFF);
        self.is_writable[start..].fill(true);
    }

    /// Turns the power back on, with no further cut.
    pub fn restore_power(&mut self) {
        (self.is_off, self.cut_after) = (false, None);
    }

    /// Sets a byte of `unit`, which is a word or a page. If the power fails on it, only some of its
    /// bits change.
    fn set(
        &mut self,
        index: usize,
        value: u8,
        unit: Range<usize>,
    ) -> Result<(), NorFlashErrorKind> {
        if self.cut_after == Some(0) {
            let changed = (index as u8).wrapping_mul(0x9D) ^ 0x55;
            self.bytes[index] = value & changed | self.bytes[index] & !changed;
            if self.hides_cuts {
                self.bytes[unit.clone()].fill(0xFF);
            } else if let Some(noise) = &mut self.noise {
                noise.fill(&mut self.bytes[unit.clone()]);
            }
            self.refuses_writes[unit.clone()].fill(self.hides_cuts || self.noise.is_some());
            self.is_torn[unit].fill(self.has_ecc);
            self.is_off = true;
            self.watcher.set(true);
            return FAILURE;
        }
        self.cut_after = self.cut_after.map(|bytes| bytes - 1);
        self.bytes[index] = if self.worn_byte == Some(index) { 0xFF } else { value };
        Ok(())
    }

    fn check(&self, buffer: &[u8]) -> Result<(), NorFlashErrorKind> {
        // The libraries have no heap, so a buffer in RAM is on the stack, near this one.
        let (address, local) = (buffer.as_ptr().addr(), 0_u8);
        assert!(address.abs_diff((&raw const local).addr()) < 1 << 20, "a buffer is not in RAM");
        assert!(address.is_multiple_of(4), "a buffer is not aligned");
        if self.is_off { FAILURE } else { Ok(()) }
    }
}

impl<const WRITE: usize, const ERASE: usize, const READ: usize> ErrorType
    for MockFlash<WRITE, ERASE, READ>
{
    type Error = NorFlashErrorKind;
}

impl<const WRITE: usize, const ERASE: usize, const READ: usize> ReadNorFlash
    for MockFlash<WRITE, ERASE, READ>
{
    const READ_SIZE: usize = READ;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len()).unwrap();
        self.check(bytes)?;
        self.reads += 1;
        let (range, failing) =
            (offset as usize..offset as usize + bytes.len(), self.failing_reads.clone());
        self.failing_reads = failing.start.saturating_sub(1)..failing.end.saturating_sub(1);
        if failing.contains(&0) || self.is_torn[range.clone()].contains(&true) {
            return FAILURE;
        }
        bytes.copy_from_slice(&self.bytes[range]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const WRITE: usize, const ERASE: usize, const READ: usize> NorFlash
    for MockFlash<WRITE, ERASE, READ>
{
    const WRITE_SIZE: usize = WRITE;
    const ERASE_SIZE: usize = ERASE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        for page in from as usize / ERASE..to as usize / ERASE {
            let bytes = page * ERASE..(page + 1) * ERASE;
            match self.worn_page {
                _ if self.is_off => return FAILURE,
                Some((worn, result)) if worn == page => {
                    // Nothing tells a caller that this erase failed, so it may write to the page.
                    if result.is_ok() && self.bytes[bytes.clone()] == [0xFF; ERASE] {
                        self.is_writable[bytes].fill(true);
                    }
                    return result;
                }
                _ => self.erasures[page] += 1,
            }
            self.is_writable[bytes.clone()].fill(false);
            // In a scrambled order, since a real page does not clear from one end.
            (0..ERASE).try_for_each(|step| {
                self.set(bytes.start + (step * 37 + 21) % ERASE, 0xFF, bytes.clone())
            })?;
            self.is_writable[bytes.clone()].fill(true);
            self.refuses_writes[bytes.clone()].fill(false);
            self.is_torn[bytes].fill(false);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        self.check(bytes)?;
        (offset as usize..).zip(bytes).try_for_each(|(index, &value)| {
            if self.refuses_writes[index] {
                return FAILURE;
            }
            assert!(self.is_writable[index], "byte {index} was written without an erase");
            let word = index - index % WRITE;
            let outcome = self.set(index, value, word..word + WRITE);
            self.is_writable[index] = false;
            // A word that the cut has left as it was is still erased.
            let start = index - index % WRITE.max(4);
            if outcome.is_err()
                && !self.has_ecc
                && self.bytes[start..=index].iter().all(|&byte| byte == 0xFF)
            {
                self.is_writable[start..=index].fill(true);
            }
            outcome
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

use arbitrary::{Result, Unstructured};
use tictactoe_core::dialogue::Saves;
use tictactoe_serial::FlashSaves;

use crate::flash::{MockFlash, contents};
use crate::games::with_checksum;

const SLOT: usize = 256;
const SLOTS: usize = 4;

/// Whatever the flash holds to begin with, a save that succeeds can be read back, one that fails
/// or loses power leaves the old or the new, and neither touches any other save.
pub fn flash(bytes: &[u8]) {
    let _ = exercise(&mut Unstructured::new(bytes));
}

fn exercise(bytes: &mut Unstructured<'_>) -> Result<()> {
    let slots = (0..SLOTS).map(|_| slot(bytes)).collect::<Result<Vec<_>>>()?;
    let mut flash = MockFlash::<4, 128>::holding(slots.concat());
    while !bytes.is_empty() {
        let name = *bytes.choose(&["a", "b", "c", "d"])?;
        let blob = vec![bytes.arbitrary::<u8>()?; bytes.int_in_range(0..=170)?];
        flash.power_for =
            if bytes.arbitrary()? { Some(bytes.int_in_range(0..=2 * SLOT)?) } else { None };

        let mut saves = FlashSaves::new(&mut flash, 0..(SLOTS * SLOT) as u32, SLOT as u32).unwrap();
        let before = contents(&mut saves);
        let written = saves.write(name, &mut blob.iter().copied());
        let after = contents(&mut saves);

        let others = before.iter().filter(|(other, _)| other != name).cloned();
        let expected: Vec<_> = [(name.to_owned(), blob)].into_iter().chain(others).collect();
        assert!(
            after == expected || written.is_err() && after == before,
            "{written:?}: {before:?} became {after:?}"
        );
    }
    Ok(())
}

/// Any bytes, most often with a header that passes the first checks.
fn slot(bytes: &mut Unstructured<'_>) -> Result<Vec<u8>> {
    let mut slot = vec![bytes.arbitrary()?; SLOT];
    bytes.fill_buffer(&mut slot[..18])?;
    if bytes.ratio(3, 4)? {
        slot[..4].copy_from_slice(b"TTTS");
        slot[4] = *bytes.choose(&[1, 1, 1, 2])?;
        slot[5] = *bytes.choose(&[1, 1, 1, slot[5]])?;
        slot[16] = *bytes.choose(&[b'a', b'b', b'c', slot[16]])?;
        let header = with_checksum(&slot[..60]);
        slot[..64].copy_from_slice(&header);
        slot[64..96].fill(0xA5);
    }
    Ok(slot)
}

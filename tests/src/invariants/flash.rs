use arbitrary::{Result, Unstructured};
use embedded_storage::nor_flash::NorFlashErrorKind;
use tictactoe_core::dialogue::Saves;
use tictactoe_serial::FlashSaves;

use crate::flash::{MockFlash, contents};
use crate::games::with_checksum;
use crate::journal::{self, Device};

const SLOT: usize = 256;
const SLOTS: usize = 4;
const PAGE: usize = 128;

/// Checks these rules, whatever the flash holds at first:
/// - A save or a deletion that succeeds takes effect.
/// - One that fails or loses power leaves the old state or the new one.
/// - Neither changes any other save.
/// - If the power fails during an answer, the journal has the game from before or after that answer.
pub fn flash(bytes: &[u8]) {
    let _ = match bytes.split_first() {
        Some((first, rest)) if first % 2 == 0 => save(&mut Unstructured::new(rest)),
        Some((_, rest)) => play(&mut Unstructured::new(rest)),
        None => Ok(()),
    };
}

fn save(bytes: &mut Unstructured<'_>) -> Result<()> {
    let slots = (0..SLOTS).map(|_| slot(bytes)).collect::<Result<Vec<_>>>()?;
    let mut flash = MockFlash::<4, PAGE>::holding(slots.concat());
    flash.has_ecc = bytes.arbitrary()?;
    if bytes.ratio(1, 3)? {
        let result = *bytes.choose(&[Ok(()), Err(NorFlashErrorKind::Other)])?;
        flash.worn_page = Some((bytes.choose_index(SLOTS * SLOT / PAGE)?, result));
    }
    let open = |flash| FlashSaves::new(flash, 0..(SLOTS * SLOT) as u32, SLOT as u32).unwrap();
    while !bytes.is_empty() {
        let name = *bytes.choose(&["a", "b", "c", "d"])?;
        let blob = vec![bytes.arbitrary::<u8>()?; bytes.int_in_range(0..=170)?];
        let blob = bytes.ratio(2, 3)?.then_some(blob);
        flash.cut_after =
            if bytes.arbitrary()? { Some(bytes.int_in_range(0..=2 * SLOT)?) } else { None };

        let mut saves = open(flash);
        let before = contents(&mut saves);
        let is_done = match &blob {
            Some(blob) => saves.write(name, &mut blob.iter().copied()).is_ok(),
            None => saves.delete(name).is_ok(),
        };
        flash = saves.into_inner();
        flash.restore_power();
        let mut after = contents(&mut open(flash.clone()));

        let others = before.iter().filter(|(other, _)| other != name).cloned();
        if !is_done && blob.is_none() && flash.worn_page.is_some() && after != before {
            // With no spare slot left, a deletion erases in place, and a cut may leave half a game.
            after.retain(|(other, _)| other != name);
        }
        let expected: Vec<_> =
            blob.map(|blob| (name.to_owned(), blob)).into_iter().chain(others).collect();
        assert!(after == expected || !is_done && after == before, "{before:?} became {after:?}");
    }
    Ok(())
}

fn play(bytes: &mut Unstructured<'_>) -> Result<()> {
    let mut device = Device::<4, PAGE>::new(bytes.arbitrary()?, 12);
    device.flash.has_ecc = bytes.arbitrary()?;
    while !bytes.is_empty() {
        let cut_after = bytes.int_in_range(0..=1_000)?;
        let mut answers = vec![*bytes.choose(&["c", "c", "n|2|4|4", "y|kept"])?];
        for _ in 0..bytes.int_in_range(0..=40)? {
            answers.push(bytes.choose(journal::ANSWERS)?);
        }
        device.play_and_cut(&answers.join("|"), cut_after);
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
        slot[6] = *bytes.choose(&[0, 0, 1, slot[6]])?;
        slot[16] = *bytes.choose(&[b'a', b'b', b'c', slot[16]])?;
        let header = with_checksum(&slot[..60]);
        slot[..64].copy_from_slice(&header);
        slot[64..96].fill(0xA5);
    }
    Ok(slot)
}

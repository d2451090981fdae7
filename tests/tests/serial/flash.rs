use embedded_storage::nor_flash::{NorFlash, NorFlashErrorKind};
use tictactoe_core::dialogue::{DeleteError, Saves, WriteError};
use tictactoe_serial::{FlashError, FlashSaves, LayoutError, NameError, slot_bytes_for};
use tictactoe_tests::flash::{MockFlash, contents};
use tictactoe_tests::games::{rules, scattered, with_checksum};

const SLOT: u32 = 4096;
const IMAGE: &[u8] = include_bytes!("../../data/v1-flash.bin");

fn saves<F: NorFlash>(flash: F) -> FlashSaves<F> {
    let end = flash.capacity() as u32;
    FlashSaves::new(flash, 0..end, SLOT).unwrap()
}

fn blank(slots: u32) -> MockFlash {
    MockFlash::holding(vec![0xFF; (slots * SLOT) as usize])
}

fn write<F: NorFlash>(
    flash: F,
    name: &str,
    blob: &[u8],
) -> Result<(), WriteError<FlashError<F::Error>>> {
    saves(flash).write(name, &mut blob.iter().copied())
}

fn full_game(seed: u64) -> Vec<u8> {
    scattered(rules(26, 999, 5), 999, 1_000, seed).to_bytes().collect()
}

fn stored_games() -> [(String, Vec<u8>); 2] {
    [
        ("café".into(), include_bytes!("../../data/v1-won.ttt").into()),
        ("crowd".into(), include_bytes!("../../data/v1-crowd.ttt").into()),
    ]
}

#[test]
fn a_stored_version_1_image_opens() {
    assert_eq!(contents(&mut saves(<MockFlash>::holding(IMAGE.to_vec()))), stored_games());
}

#[test]
fn slots_are_written_as_in_the_stored_image() {
    let ([(cafe, won), (name, crowd)], mut flash) = (stored_games(), blank(4));
    for (name, blob) in [(&cafe, &crowd), (&name, &crowd), (&cafe, &won)] {
        write(&mut flash, name, blob).unwrap();
    }
    assert!(flash.bytes[..3 * SLOT as usize] == IMAGE[..3 * SLOT as usize]);
}

fn cut_power_at_every_byte<const WRITE: usize, const ERASE: usize>(
    name: &str,
    blob: &[u8],
    has_ecc: bool,
) {
    // Every spare slot holds a replaced save, so there is something to erase.
    let mut flash = MockFlash::<WRITE, ERASE>::holding(vec![0; 4 * SLOT as usize]);
    for (seed, name) in ["old", "other", "old", "other"].into_iter().enumerate() {
        write(&mut flash, name, &full_game(seed as u64)).unwrap();
    }
    flash.has_ecc = has_ecc;
    let before = contents(&mut saves(&mut flash));
    let others = before.iter().filter(|(other, _)| other != name).cloned();
    let after: Vec<_> = [(name.to_owned(), blob.to_vec())].into_iter().chain(others).collect();

    for cut_after in 0.. {
        let mut flash = flash.clone();
        flash.cut_after = Some(cut_after);
        let written = write(&mut flash, name, blob);
        flash.restore_power();
        let found = contents(&mut saves(&mut flash));
        assert!(
            found == after || written.is_err() && found == before,
            "cut after {cut_after} bytes"
        );
        if written.is_ok() {
            return assert!(cut_after >= ERASE + blob.len());
        }
        write(&mut flash, name, blob).unwrap();
        assert!(
            contents(&mut saves(&mut flash)) == after,
            "saving again after a cut after {cut_after} bytes"
        );
    }
}

#[test]
fn a_power_cut_at_any_byte_leaves_the_old_game_or_the_new() {
    cut_power_at_every_byte::<4, 1024>("old", &full_game(9), false);
    cut_power_at_every_byte::<4, 1024>("new", b"short", false);
    cut_power_at_every_byte::<1, 4096>("other", &[0xFF; 64], false);
    cut_power_at_every_byte::<32, 64>("old", &[0xA5; 200], false);
}

#[test]
fn a_slot_that_is_torn_and_cannot_be_read_counts_as_spare() {
    cut_power_at_every_byte::<8, 1024>("old", b"short", true);
    cut_power_at_every_byte::<32, 64>("new", &[0xA5; 200], true);
}

#[test]
fn a_driver_that_fails_for_a_while_never_makes_a_save_look_spare() {
    let mut whole = blank(3);
    write(&mut whole, "one", b"1").unwrap();
    write(&mut whole, "two", b"2").unwrap();
    for (first, count) in (0..100).flat_map(|first| [1, 2, 5, 1_000].map(|count| (first, count))) {
        let mut flash = whole.clone();
        flash.failing_reads = first..first + count;
        assert!(write(&mut flash, "three", b"3").is_err());
        flash.failing_reads = first..first + count;
        let _ = write(&mut flash, "two", b"2");
        flash.failing_reads = 0..0;
        assert_eq!(contents(&mut saves(flash)), contents(&mut saves(&mut whole)));
    }
    whole.failing_reads = 0..usize::MAX;
    assert_eq!(saves(whole).exists("one"), Err(FlashError::Driver(NorFlashErrorKind::Other)));
}

#[test]
fn a_slot_with_a_worn_page_or_byte_is_skipped() {
    let faults = (4..8)
        .flat_map(|page| [Ok(()), Err(NorFlashErrorKind::Other)].map(|result| (page, result)));
    let faults = faults
        .map(|page| (Some(page), None))
        .chain([8, 70, 100, 2_000].map(|byte| (None, Some(4_096 + byte))));
    for fault in faults {
        let mut flash = <MockFlash>::holding(vec![0; 3 * SLOT as usize]);
        (flash.worn_page, flash.worn_byte) = fault;
        for seed in 0..5 {
            write(&mut flash, "game", &full_game(seed)).unwrap();
            assert_eq!(contents(&mut saves(&mut flash)), [("game".into(), full_game(seed))]);
        }
    }
}

/// Every slot but one has a save, and the spare slot holds an older `gone`.
fn full_flash() -> MockFlash {
    let mut flash = blank(4);
    for (name, blob) in [("gone", b"old"), ("one", b"111"), ("two", b"222"), ("gone", b"new")] {
        write(&mut flash, name, blob).unwrap();
    }
    flash
}

fn names(flash: &mut MockFlash) -> String {
    let names: Vec<_> = contents(&mut saves(flash)).into_iter().map(|(name, _)| name).collect();
    names.join(" ")
}

#[test]
fn a_deletion_that_is_cut_at_any_byte_leaves_the_save_whole_or_gone() {
    let before = contents(&mut saves(full_flash()));
    for (cut_after, has_ecc) in (0..1_200).flat_map(|bytes| [(bytes, false), (bytes, true)]) {
        let mut flash = full_flash();
        (flash.cut_after, flash.has_ecc) = (Some(cut_after), has_ecc);
        let deleted = saves(&mut flash).delete("gone");
        assert_eq!(deleted.is_ok(), cut_after >= 1_024 + 96);
        flash.restore_power();
        let found = contents(&mut saves(&mut flash));
        assert!(found == before[1..] || deleted.is_err() && found == before, "{cut_after}");
    }
}

#[test]
fn a_deleted_save_makes_room_and_no_older_one_of_its_name_comes_back() {
    for replacements in 0..6 {
        let mut flash = full_flash();
        for _ in 0..replacements {
            write(&mut flash, "gone", b"newer").unwrap();
        }
        saves(&mut flash).delete("gone").unwrap();
        assert_eq!(
            saves(&mut flash).delete("gone"),
            Err(DeleteError::Failed(FlashError::NotFound))
        );
        for _ in 0..6 {
            write(&mut flash, "three", b"333").unwrap();
            assert_eq!(names(&mut flash), "three two one");
        }
        assert_eq!(write(&mut flash, "gone", b"back"), Err(WriteError::NoFreeSlot));
        saves(&mut flash).delete("one").unwrap();
        write(&mut flash, "gone", b"back").unwrap();
        assert_eq!(names(&mut flash), "gone three two");
    }
}

#[test]
fn a_save_can_be_deleted_when_the_only_spare_slot_is_worn() {
    let mut flash = full_flash();
    flash.worn_page = Some((0, Ok(())));
    assert_eq!(write(&mut flash, "one", b"1"), Err(FlashError::Worn.into()));
    assert_eq!(saves(&mut flash).delete("gone"), Err(FlashError::Worn.into()));
    saves(&mut flash).delete("two").unwrap();
    write(&mut flash, "one", b"1").unwrap();
    assert_eq!(names(&mut flash), "one gone");
}

#[test]
fn when_every_slot_is_taken_overwriting_still_works() {
    let mut flash = blank(16);
    for number in 0..15 {
        write(&mut flash, &format!("game {number}"), &full_game(number)).unwrap();
    }
    assert_eq!(write(&mut flash, "one more", b"game"), Err(WriteError::NoFreeSlot));
    for number in [3, 3, 14, 0] {
        write(&mut flash, &format!("game {number}"), &full_game(number)).unwrap();
    }
    let found = contents(&mut saves(&mut flash));
    assert_eq!((found.len(), &*found[0].0, &*found[1].0), (15, "game 0", "game 14"));
    assert!(found.iter().all(|(name, blob)| *blob == full_game(name[5..].parse().unwrap())));
}

#[test]
fn wear_is_spread_and_only_pages_that_are_needed_are_erased() {
    let mut flash = blank(4);
    for _ in 0..40 {
        write(&mut flash, "same", b"game").unwrap();
    }
    assert_eq!(flash.erasures, [10, 0, 0, 0].repeat(4));
}

#[test]
fn a_refused_save_leaves_the_older_one() {
    let mut flash = blank(2);
    write(&mut flash, "game", &[1; 4_000]).unwrap();
    assert_eq!(
        write(&mut flash, "game", &[2; 4_001]),
        Err(WriteError::TooLarge(FlashError::TooLarge { room: 4_000 }))
    );
    for worn_byte in [8, 70, 100] {
        flash.worn_byte = Some(SLOT as usize + worn_byte);
        assert_eq!(write(&mut flash, "game", &[3; 10]), Err(FlashError::Worn.into()));
    }
    for name in ["../game", "a/b", "a\\b", "c:game", ".", "a\nb"] {
        assert_eq!(
            write(&mut flash, name, b"game"),
            Err(FlashError::Name(NameError::NotPlain).into())
        );
    }
    assert_eq!(contents(&mut saves(&mut flash)), [("game".into(), vec![1; 4_000])]);
}

#[test]
fn a_header_with_a_wrong_checksum_is_no_save() {
    let mut image = IMAGE.to_vec();
    image[SLOT as usize + 60] ^= 1; // the second slot holds "crowd"
    let [cafe, _crowd] = stored_games();
    assert_eq!(contents(&mut saves(<MockFlash>::holding(image))), [cafe]);
}

#[test]
fn a_slot_of_a_newer_version_is_left_alone() {
    let mut image = IMAGE.to_vec();
    image[4] = 2;
    let header = with_checksum(&image[..60]);
    image[..64].copy_from_slice(&header);
    let mut flash = <MockFlash>::holding(image.clone());
    for _ in 0..8 {
        write(&mut flash, "crowd", b"game").unwrap();
    }
    assert!(flash.bytes[..SLOT as usize] == image[..SLOT as usize]);
}

#[test]
fn the_layout_is_checked_and_nothing_outside_the_range_is_touched() {
    for (range, slot, error) in [
        (0..20_000, SLOT, LayoutError::OutOfBounds),
        (512..16_384, SLOT, LayoutError::NotAligned),
        (0..16_384, 1_500, LayoutError::NotAligned),
        (0..16_384, 0, LayoutError::SlotTooSmall),
        (0..8_191, SLOT, LayoutError::TooFewSlots),
        (1_024..1_024, SLOT, LayoutError::TooFewSlots),
    ] {
        assert_eq!(FlashSaves::new(blank(4), range, slot).err(), Some(error));
    }
    assert_eq!([0, 1_000].map(slot_bytes_for::<MockFlash>), [1_024, SLOT]);

    let mut saves =
        FlashSaves::new(<MockFlash>::holding(vec![7; 5_120]), 1_024..4_500, 1_024).unwrap();
    for _ in 0..5 {
        saves.write("game", &mut [0; 928].into_iter()).unwrap();
    }
    let bytes = saves.into_inner().bytes;
    assert!(bytes[..1_024].iter().chain(&bytes[4_096..]).all(|&byte| byte == 7));
}

/// The dialogue lists the saves once for each line that it shows, so one listing must be cheap.
#[test]
fn listing_reads_each_slot_about_twice_for_each_save() {
    for (slots, name) in [(9, "game"), (24, "game"), (24, "a name that is long")] {
        let mut flash = blank(slots);
        for number in (1..slots).chain(1..4) {
            write(&mut flash, &format!("{name} {number}"), b"game").unwrap();
        }
        flash.reads = 0;
        let mut count = 0;
        saves(&mut flash).list(&mut |_| count += 1).unwrap();
        assert_eq!(count, slots - 1);
        println!("{count} saves named {name:?}: {} reads", flash.reads);
        // A name of over 16 bytes takes a second read.
        let reads_a_slot = if name.len() > 16 { 2 } else { 1 };
        assert!(flash.reads <= (reads_a_slot * slots * (2 * slots + 12)) as usize);
    }
}

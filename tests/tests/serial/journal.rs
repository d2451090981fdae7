use std::collections::HashSet;

use embedded_storage::nor_flash::NorFlashErrorKind;
use tictactoe_core::dialogue::{Dialogue, Input, Options};
use tictactoe_core::table::{Command, Journal, Purpose, Record, Restored, Table, Update};
use tictactoe_core::{Cell, Level, Player, Seat, Seed, Sparse};
use tictactoe_serial::{FlashJournal, FlashSaves, LayoutError, journal_bytes_for};
use tictactoe_tests::flash::{MockFlash, contents};
use tictactoe_tests::games::{cells, played, rules, scattered};
use tictactoe_tests::journal::{Device, MOVES};

const SHORT_FORM_GAME: &[u8] = include_bytes!("../../data/v1-journal.bin");
const SHORT_FORM_SERIES: &[u8] = include_bytes!("../../data/v3-journal.bin");
const WHOLE_BLOB_SERIES: &[u8] = include_bytes!("../../data/v3-journal-whole-blob.bin");
const WIN: &str = "1 1|2 1|1 2|2 2|1 3";

/// Every kind of change, and a game long enough to be rewritten as the journal wraps around.
fn long_session() -> String {
    let code = |moves| scattered(rules(2, 999, 5), 999, moves, 1).to_code().to_string();
    let small_changes = "|undo|redo|computer x easy|human x|undo to 20|redo|redo".repeat(12);
    format!(
        "n|2|3|3|{WIN}|undo|redo|name o Zoë|r|resign|undo|tie|swap|1 1|2 2|undo to 0|1 1|2 2|computer o|3 3|swap|new|y|b|y|kept|1 1|undo to 1|new|y|b|\
        {}{}{small_changes}|new|y|2|3|3|{WIN}|y|1|4|4|1 1|2 3|q|q|y",
        code(3),
        code(24).trim_end(),
    )
    .replace('\n', "|")
}

fn pages_for<const WRITE: usize, const ERASE: usize>() -> usize {
    journal_bytes_for::<MockFlash<WRITE, ERASE>>(MOVES) as usize / ERASE
}

fn cut_at_every_byte<const WRITE: usize, const ERASE: usize>(filling: u8, has_ecc: bool) {
    let (mut new, session) =
        (Device::<WRITE, ERASE>::new(filling, pages_for::<WRITE, ERASE>()), long_session());
    new.flash.has_ecc = has_ecc;
    for cut_after in 0.. {
        let mut device = new.clone();
        if !device.play_and_cut(&session, cut_after) {
            let erasures = &device.flash.erasures[Device::<WRITE, ERASE>::JOURNAL / ERASE..];
            return assert!(erasures.iter().all(|&count| count > 0), "{erasures:?}");
        }
        // The journal must survive a second cut, and then go on working.
        device.play_and_cut("c|undo|redo", cut_after * 7 % (2 * ERASE));
        assert!(!device.play_and_cut("c|undo|n|2|3|3|2 2", usize::MAX));
    }
}

#[test]
fn power_cut_at_any_byte_loses_nothing() {
    cut_at_every_byte::<4, 128>(0x00, false);
    cut_at_every_byte::<1, 256>(0xFF, false);
}

#[test]
fn power_cut_loses_nothing_on_ecc_flash() {
    cut_at_every_byte::<8, 256>(0xFF, true);
    cut_at_every_byte::<32, 512>(0x5A, true);
}

#[test]
fn repeated_cuts_while_a_game_is_rewritten_do_not_fill_the_journal() {
    let mut device = Device::<4, 128>::new(0xFF, pages_for::<4, 128>());
    let game = scattered(rules(26, 999, 5), 999, MOVES, 1);
    device.play(&game.to_code().to_string().replace('\n', "|"));
    for cut_after in (0..400).chain((0..400).rev()) {
        device.play_and_cut("c", cut_after);
    }
    assert!(!device.play_and_cut("c|undo", usize::MAX));
    assert_eq!(device.interrupted_game().unwrap().move_count(), MOVES - 1);
}

#[test]
fn named_saves_are_listed_loaded_guarded_and_deleted_beside_a_journal() {
    let mut device = <Device>::new(0xFF, 4);
    let said = device.play("y|?|kept|moves|new|2|3|3|save kept|n|b|delete kept|y");
    for part in ["kept", "5 by 5", "3. A 3 3", "kept already exists", "Deleted kept."] {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert_eq!(contents(&mut device.saves()), []);
}

#[track_caller]
fn assert_wear(erasures: &[usize], moves: usize) {
    let (least, most) = (erasures.iter().min().unwrap(), erasures.iter().max().unwrap());
    assert!(
        erasures.iter().sum::<usize>() * 50 <= moves && most - least <= 1 && *least > 0,
        "{erasures:?}"
    );
}

#[test]
fn the_shortest_games_erase_under_two_pages_for_100_moves() {
    for next in ["r", "y|2|3|3"] {
        let mut device = <Device>::new(0xFF, 8);
        let games = format!("|{WIN}|{next}").repeat(1_000);
        assert_eq!(device.play(&format!("n|2|3|3{games}")).matches("winner").count(), 1_000);
        assert_wear(&device.flash.erasures[3..], 5_000);
    }
}

#[test]
fn the_longest_game_erases_under_two_pages_for_100_moves() {
    let end = 2_048 + journal_bytes_for::<MockFlash>(1_000);
    let mut flash = <MockFlash>::holding(vec![0xFF; end as usize]);
    let saves = &mut FlashSaves::new(&mut flash, 0..2_048, 1_024)
        .unwrap()
        .with_journal(2_048..end)
        .unwrap();
    let (mut dialogue, game) =
        (Dialogue::<Sparse<1_000>>::new(), scattered(rules(26, 999, 5), 999, 1_000, 1));
    dialogue.open(&Options::default(), saves);
    let code = game.to_code().to_string();
    for answer in code.lines().chain(["undo", "redo"].repeat(10_000)) {
        dialogue.submit(Input::Line(answer.as_bytes()), saves);
    }
    dialogue.open(&Options::default(), saves);
    dialogue.submit(Input::Line(b"c"), saves);
    assert!(dialogue.game().unwrap().moves().eq(game.moves()));
    assert_wear(&flash.erasures[2..], 20_000);
}

/// Writes the largest game of each length, with answers that change up to all of its moves.
fn fill_the_smallest_journal<const WRITE: usize, const ERASE: usize>() {
    let mut random = fastrand::Rng::with_seed(1);
    for moves in 1..80 {
        let mut game = scattered(rules(26, 999, 200), 999, moves, 1);
        game.set_seed(Seed(u64::MAX));
        let (table, end) = (Table::new(game), journal_bytes_for::<MockFlash<WRITE, ERASE>>(moves));
        let flash = MockFlash::<WRITE, ERASE>::holding(vec![0xFF; end as usize]);
        let mut journal = FlashJournal::new(flash, 0..end).unwrap();
        for _ in 0..300 {
            let count = [0, 1, 1, random.usize(..=moves), moves][random.usize(..5)];
            let records = &mut table.game().moves().take(count).map(Record::Played);
            let update = if count == 0 { Update::Rewrite } else { Update::Append(records) };
            assert_eq!(journal.write(update, &table), Ok(()), "{moves} moves");
        }
    }
}

#[test]
fn journal_bytes_for_has_room_for_the_largest_game() {
    fill_the_smallest_journal::<4, 64>();
    fill_the_smallest_journal::<8, 128>();
    fill_the_smallest_journal::<32, 64>();
    fill_the_smallest_journal::<32, 256>();
}

#[test]
fn two_large_pages_are_enough_for_short_games() {
    let mut device = Device::<8, 2_048>::new(0xFF, 2);
    let session = format!("c|n|2|4|4|1 1{}", "|2 2|undo".repeat(150));
    for cut_after in (0..8_000).step_by(97) {
        device.play_and_cut(&session, cut_after);
    }
}

#[test]
fn the_read_and_write_sizes_may_differ() {
    for cut_after in (0..6_000).step_by(211) {
        Device::<16, 512, 1>::new(0xFF, 4).play_and_cut(&long_session(), cut_after);
        Device::<1, 512, 16>::new(0xFF, 4).play_and_cut(&long_session(), cut_after);
    }
}

#[test]
fn a_discarded_game_is_not_offered_however_full_the_journal_was() {
    for moves in 0..60 {
        let mut device = Device::<4, 64>::new(0xFF, 4);
        let answers = ["|2 2", "|undo"].into_iter().cycle().take(moves).collect::<String>();
        assert!(device.play(&format!("n|2|3|3|1 1{answers}|q|q|y")).ends_with("Goodnight!\n"));
        assert_eq!(device.interrupted_game(), None, "{moves}");
    }
}

#[test]
fn a_worn_page_is_skipped() {
    let (first, session) = (Device::<4, 128>::JOURNAL / 128, long_session());
    let session = session.strip_suffix("|q|q|y").unwrap();
    for (page, result) in
        (first..first + 10).flat_map(|page| [(page, Ok(())), (page, Err(NorFlashErrorKind::Other))])
    {
        let mut device = Device::<4, 128>::new(0x00, 10);
        device.flash.worn_page = Some((page, result));
        for cut_after in (page..3_000).step_by(307) {
            device.clone().play_and_cut(session, cut_after);
        }
        assert!(!device.play(session).contains("worn"));
    }
}

#[test]
fn a_move_that_lands_on_a_worn_word_is_still_kept() {
    for word in 0..10 {
        let mut device = <Device>::new(0xFF, 4);
        device.play("n|2|3|3");
        let used = device.flash.bytes.iter().rposition(|&byte| byte != 0xFF).unwrap() + 1;
        // `continue` writes the game again, in ten words.
        device.flash.worn_byte = Some(used + 4 * (10 + word));
        assert!(!device.play_and_cut(&format!("c|{WIN}"), usize::MAX));
        assert_eq!(device.flash.erasures[3..].iter().sum::<usize>(), 2);
    }
}

#[test]
fn a_failing_journal_is_reported_once_and_play_goes_on() {
    let mut device = <Device>::new(0xFF, 4);
    device.flash.cut_after = Some(30);
    let said = device.play(&format!("n|2|3|3|{WIN}|r|{WIN}"));
    assert_eq!([said.matches("the flash failed").count(), said.matches("winner").count()], [1, 2]);
}

#[test]
fn a_game_that_is_too_large_is_reported_and_the_next_is_kept() {
    let mut device = Device::<4, 64>::new(0xFF, 2);
    let code = scattered(rules(26, 999, 5), 999, MOVES, 1).to_code().to_string().replace('\n', "|");
    assert!(device.play(&format!("{code}new|2|3|3|2 2")).contains("does not fit the journal"));
    assert_eq!(device.interrupted_game().unwrap().last_move(), Some(Cell::new(2, 2)));
}

#[test]
fn a_flipped_bit_never_brings_back_a_game_that_was_not_played() {
    // The journal is large enough that the game is never rewritten.
    let mut whole = Device::<4, 64>::new(0xFF, 16);
    let game = scattered(rules(2, 9, 9), 9, MOVES, 1);
    let moves: String = game.moves().map(|cell| format!("|{cell}")).collect();
    whole.play(&format!("n|2|9|9{moves}"));
    // The game that was saved before this one is still in the ring, and may come back.
    let earlier = played::<Sparse<MOVES>>(rules(3, 5, 4), cells("5 5, 4 4, 3 3"));
    let mut lengths = HashSet::new();
    for bit in 8 * Device::<4, 64>::JOURNAL..8 * whole.flash.bytes.len() {
        let mut device = whole.clone();
        device.flash.bytes[bit / 8] ^= 1 << (bit % 8);
        let Some(found) = device.interrupted_game() else { continue };
        let is_start = |rules, moves: Vec<Cell>| {
            found.rules() == rules && moves.starts_with(&Vec::from_iter(found.moves()))
        };
        let is_played = is_start(game.rules(), game.moves().collect());
        assert!(is_played || is_start(earlier.rules(), earlier.moves().collect()), "bit {bit}");
        lengths.extend(is_played.then_some(found.move_count()));
    }
    // A fault in any move leaves the moves before it.
    assert_eq!(lengths, (0..=MOVES).collect());
}

/// A device with `image` as its journal, in four pages of 128 bytes.
fn device_with(image: &[u8]) -> Device<4, 128> {
    let bytes = [&[0xFF; Device::<4, 128>::JOURNAL][..], image].concat();
    Device { flash: MockFlash::holding(bytes) }
}

#[test]
fn a_stored_game_in_the_short_form_opens() {
    let game = device_with(SHORT_FORM_GAME).interrupted_game().unwrap();
    assert_eq!(
        (game.rules(), game.seat(Player::X)),
        (rules(3, 999, 5), Some(Seat::Computer(Level::Hard)))
    );
    assert!(game.moves().eq([Cell::new(1, 1), Cell::new(999, 999), Cell::new(3, 4)]));
}

#[test]
fn a_stored_series_opens_in_either_form() {
    for image in [SHORT_FORM_SERIES, WHOLE_BLOB_SERIES] {
        let table = device_with(image).interrupted_table().unwrap();
        assert_eq!((table.name(Player::O).unwrap(), table.score().wins(Player::X)), ("Zoë", 1));
        assert_eq!(table.outcome(), None);
        assert!(table.undone().eq([Cell::new(2, 2)]));
    }
}

#[test]
fn a_series_is_written_as_in_the_stored_image() {
    let mut device = Device::<4, 128>::new(0xFF, 4);
    device.play("n|2|3|3|name x Zoë|resign|swap|1 1|2 2|undo|tie|undo|redo|undo");
    assert!(device.flash.bytes[Device::<4, 128>::JOURNAL..] == *WHOLE_BLOB_SERIES);
}

/// A journal word, encoded as `FORMATS.md` describes.
pub fn word(kind: u32, number: u32) -> [u8; 4] {
    let data = kind << 24 | number;
    ((27 - data.count_ones()) << 27 | data).to_le_bytes()
}

#[test]
fn a_page_with_another_version_or_kind_of_header_is_not_read() {
    let magic = |version| u32::from_le_bytes([b'T', b'J', version, 0]);
    for (kind, version, is_read) in [(7, 1, true), (7, 2, false), (3, 1, false)] {
        let mut device = device_with(SHORT_FORM_GAME);
        for page in device.flash.bytes[Device::<4, 128>::JOURNAL..].chunks_mut(128) {
            if page[..4] == word(7, magic(1)) {
                page[..4].copy_from_slice(&word(kind, magic(version)));
            }
        }
        assert_eq!(device.interrupted_game().is_some(), is_read);
    }
}

#[test]
fn a_journal_that_has_run_out_of_page_numbers_says_so() {
    for (newest, has_run_out) in [(0xFF_FFFE, false), (0xFF_FFFF, true)] {
        let mut bytes = vec![0xFF; Device::<4, 128>::JOURNAL + 4 * 128];
        let header =
            [u32::from_le_bytes(*b"TJ\x01\0"), newest, newest - 1].map(|number| word(7, number));
        let start = Device::<4, 128>::JOURNAL + newest as usize % 4 * 128;
        bytes[start..][..12].copy_from_slice(header.as_flattened());
        let mut device = Device::<4, 128> { flash: MockFlash::holding(bytes) };
        // Enough to need one more page.
        let said = device.play(&format!("n|2|3|3{}", "|2 2|undo".repeat(8)));
        assert_eq!(said.contains("worn out"), has_run_out);
    }
}

#[test]
fn the_range_is_checked() {
    for (range, error) in [
        (4_096..9_216, LayoutError::OutOfBounds),
        (4_100..8_192, LayoutError::NotAligned),
        (4_096..6_143, LayoutError::JournalTooSmall),
        (3_072..8_192, LayoutError::Overlap),
        (0..3_072, LayoutError::Overlap),
    ] {
        let saves = FlashSaves::new(<MockFlash>::holding(vec![0; 8_192]), 2_048..4_096, 1_024);
        assert_eq!(saves.unwrap().with_journal(range).err(), Some(error));
    }
}

#[test]
fn the_range_of_a_journal_without_saves_is_checked() {
    for (range, error) in [
        (4_096..9_216, LayoutError::OutOfBounds),
        (4_100..8_192, LayoutError::NotAligned),
        (4_096..6_143, LayoutError::JournalTooSmall),
    ] {
        let flash = <MockFlash>::holding(vec![0; 8_192]);
        assert_eq!(FlashJournal::new(flash, range).err(), Some(error));
    }
}

#[test]
fn a_journal_without_saves_opens_every_stored_image() {
    for (image, moves) in [(SHORT_FORM_GAME, 3), (SHORT_FORM_SERIES, 1), (WHOLE_BLOB_SERIES, 1)] {
        let mut flash = MockFlash::<4, 128>::holding(image.to_vec());
        let mut table = Table::<Sparse<9>>::default();
        // The second round reads what the first has added to the image.
        for (added, cell) in [Cell::new(3, 3), Cell::new(1, 3)].into_iter().enumerate() {
            let journal = &mut FlashJournal::new(&mut flash, 0..512).unwrap();
            assert_eq!(table.restore(journal, Purpose::Continue), Ok(Restored::Whole));
            assert_eq!(table.game().move_count(), moves + added);
            table.update_journal(journal).unwrap();
            table.submit(Command::Play(cell)).unwrap();
            table.update_journal(journal).unwrap();
        }
    }
}

/// With no slots beside it, only the journal's own pages can show that the driver works.
#[test]
fn a_journal_of_two_pages_survives_repeated_cuts_on_ecc_flash() {
    let mut flash = MockFlash::<4, 64>::holding(vec![0xFF; 128]);
    let (mut random, mut table) = (fastrand::Rng::with_seed(1), Table::<Sparse<9>>::default());
    flash.has_ecc = true;
    for _ in 0..5_000 {
        flash.cut_after = Some(random.usize(..100));
        let journal = &mut FlashJournal::new(&mut flash, 0..128).unwrap();
        table.restore(journal, Purpose::Continue).unwrap();
        _ = table.update_journal(journal);
        for command in [Command::Play(Cell::new(2, 2)), Command::Undo] {
            _ = table.submit(command);
            _ = table.update_journal(journal);
        }
        flash.restore_power();
    }
}

use std::collections::HashSet;

use embedded_storage::nor_flash::NorFlashErrorKind;
use tictactoe_core::dialogue::{Dialogue, Input, Options};
use tictactoe_core::{Cell, Level, Player, Seat, Sparse};
use tictactoe_serial::{FlashSaves, LayoutError, journal_bytes_for};
use tictactoe_tests::flash::{MockFlash, contents};
use tictactoe_tests::games::{cells, played, rules, scattered};
use tictactoe_tests::journal::{Device, MOVES};

const IMAGE: &[u8] = include_bytes!("../../data/v1-journal.bin");
const WIN: &str = "1 1|2 1|1 2|2 2|1 3";

/// Every kind of change, and a game long enough to be written anew as the ring goes round.
fn long_session() -> String {
    let code = |moves| scattered(rules(2, 999, 5), 999, moves, 1).to_code().to_string();
    let fidgeting = "|undo|redo|computer x easy|human x|undo to 20|redo|redo".repeat(12);
    format!(
        "n|2|3|3|{WIN}|undo|redo|name o Zoë|r|resign|undo|tie|swap|1 1|2 2|undo to 0|1 1|2 2|computer o|3 3|swap|new|y|b|y|kept|1 1|undo to 1|new|y|b|\
        {}{}{fidgeting}|new|y|2|3|3|{WIN}|y|1|4|4|1 1|2 3|q|q|y",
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
    for power_for in 0.. {
        let mut device = new.clone();
        if !device.play_and_cut(&session, power_for) {
            let erasures = &device.flash.erasures[Device::<WRITE, ERASE>::JOURNAL / ERASE..];
            return assert!(erasures.iter().all(|&count| count > 0), "{erasures:?}");
        }
        // What a cut has left behind takes another cut, and then goes on working.
        device.play_and_cut("c|undo|redo", power_for * 7 % (2 * ERASE));
        assert!(!device.play_and_cut("c|undo|n|2|3|3|2 2", usize::MAX));
    }
}

#[test]
fn a_cut_at_any_byte_of_a_long_session_loses_no_move() {
    cut_at_every_byte::<4, 128>(0x00, false);
    cut_at_every_byte::<1, 256>(0xFF, false);
}

#[test]
fn nor_does_one_on_flash_that_cannot_read_what_is_torn() {
    cut_at_every_byte::<8, 256>(0xFF, true);
    cut_at_every_byte::<32, 512>(0x5A, true);
}

#[test]
fn cut_after_cut_while_a_game_is_written_anew_does_not_fill_the_journal() {
    let mut device = Device::<4, 128>::new(0xFF, pages_for::<4, 128>());
    let game = scattered(rules(26, 999, 5), 999, MOVES, 1);
    device.play(&game.to_code().to_string().replace('\n', "|"));
    for power_for in (0..400).chain((0..400).rev()) {
        device.play_and_cut("c", power_for);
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

#[test]
fn two_large_pages_are_enough_for_short_games() {
    let mut device = Device::<8, 2_048>::new(0xFF, 2);
    let session = format!("c|n|2|4|4|1 1{}", "|2 2|undo".repeat(150));
    for power_for in (0..8_000).step_by(97) {
        device.play_and_cut(&session, power_for);
    }
}

#[test]
fn the_read_and_write_sizes_may_differ() {
    for power_for in (0..6_000).step_by(211) {
        Device::<16, 512, 1>::new(0xFF, 4).play_and_cut(&long_session(), power_for);
        Device::<1, 512, 16>::new(0xFF, 4).play_and_cut(&long_session(), power_for);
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
fn a_worn_page_is_passed_over() {
    let (first, session) = (Device::<4, 128>::JOURNAL / 128, long_session());
    let session = session.strip_suffix("|q|q|y").unwrap();
    for (page, said) in
        (first..first + 10).flat_map(|page| [(page, Ok(())), (page, Err(NorFlashErrorKind::Other))])
    {
        let mut device = Device::<4, 128>::new(0x00, 10);
        device.flash.worn_page = Some((page, said));
        for power_for in (page..3_000).step_by(307) {
            device.clone().play_and_cut(session, power_for);
        }
        assert!(!device.play(session).contains("worn"));
    }
}

#[test]
fn a_move_that_meets_a_worn_word_is_kept_all_the_same() {
    for word in 0..5 {
        let mut device = <Device>::new(0xFF, 4);
        device.play("n|2|3|3");
        let used = device.flash.bytes.iter().rposition(|&byte| byte != 0xFF).unwrap() + 1;
        // `continue` writes the game anew, in six words.
        device.flash.worn_byte = Some(used + 4 * (6 + word));
        assert!(!device.play_and_cut(&format!("c|{WIN}"), usize::MAX));
        assert_eq!(device.flash.erasures[3..].iter().sum::<usize>(), 2);
    }
}

#[test]
fn a_failing_journal_is_reported_once_and_play_goes_on() {
    let mut device = <Device>::new(0xFF, 4);
    device.flash.power_for = Some(30);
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
fn a_bit_that_fades_never_brings_back_a_game_that_was_not_played() {
    let mut whole = Device::<4, 64>::new(0xFF, 8);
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

/// The stored image is the journal of this device, in four pages of 128 bytes.
fn recorded() -> Device<4, 128> {
    let mut device = Device::new(0xFF, 4);
    device.play(&format!(
        "n|2|3|3|{WIN}|y|3|999|5|1 1|999 999|500 2|7 7|undo to 1|redo|computer x hard|3 4"
    ));
    device
}

#[test]
fn version_1_has_these_bytes() {
    let written = &recorded().flash.bytes[Device::<4, 128>::JOURNAL..];
    assert!(written == IMAGE);
}

#[test]
fn a_stored_version_1_journal_opens() {
    let bytes = [&[0xFF; Device::<4, 128>::JOURNAL][..], IMAGE].concat();
    let game = Device::<4, 128> { flash: MockFlash::holding(bytes) }.interrupted_game().unwrap();
    assert_eq!(
        (game.rules(), game.seat(Player::X)),
        (rules(3, 999, 5), Some(Seat::Computer(Level::Hard)))
    );
    assert!(game.moves().eq([Cell::new(1, 1), Cell::new(999, 999), Cell::new(3, 4)]));
}

#[test]
fn a_series_has_these_bytes_and_opens() {
    const IMAGE: &[u8] = include_bytes!("../../data/v3-journal.bin");
    let mut device = Device::<4, 128>::new(0xFF, 4);
    device.play("n|2|3|3|name x Zoë|resign|swap|1 1|2 2|undo|tie|undo");
    assert!(device.flash.bytes[Device::<4, 128>::JOURNAL..] == *IMAGE);

    let bytes = [&[0xFF; Device::<4, 128>::JOURNAL][..], IMAGE].concat();
    let table = Device::<4, 128> { flash: MockFlash::holding(bytes) }.interrupted_table().unwrap();
    assert_eq!(
        (table.name(Player::O).unwrap().as_str(), table.score().wins(Player::X)),
        ("Zoë", 1)
    );
    assert_eq!((table.outcome(), Vec::from_iter(table.undone())), (None, vec![Cell::new(2, 2)]));
}

/// As the manual gives it.
fn word(kind: u32, number: u32) -> [u8; 4] {
    let data = kind << 24 | number;
    ((27 - data.count_ones()) << 27 | data).to_le_bytes()
}

#[test]
fn a_page_with_another_version_or_kind_of_header_is_not_read() {
    let magic = |version| u32::from_le_bytes([b'T', b'J', version, 0]);
    for (kind, version, is_read) in [(7, 1, true), (7, 2, false), (3, 1, false)] {
        let mut device = recorded();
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
        let header = [u32::from_le_bytes(*b"TJ\x01\0"), newest, newest - 1].map(|it| word(7, it));
        let start = Device::<4, 128>::JOURNAL + newest as usize % 4 * 128;
        bytes[start..][..12].copy_from_slice(header.as_flattened());
        let mut device = Device::<4, 128> { flash: MockFlash::holding(bytes) };
        // Enough to need one more page.
        let said = device.play(&format!("n|2|3|3{}", "|2 2|undo".repeat(15)));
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

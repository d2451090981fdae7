//! Power cuts on flash whose torn word reads as noise, or looks blank and refuses a write.

use tictactoe_core::dialogue::Saves;
use tictactoe_core::table::{Command, Purpose, Record, Restored, Table};
use tictactoe_core::{Cell, Sparse};
use tictactoe_tests::journal::{ANSWERS, Device};

use crate::journal::word;

/// Cuts the power `cuts` times, in random games on one flash. `play_and_cut` checks each cut.
fn cut_repeatedly<const WRITE: usize, const ERASE: usize>(cuts: usize, percent_hidden: u8) {
    let (mut device, mut random) =
        (Device::<WRITE, ERASE>::new(0xFF, 8), fastrand::Rng::with_seed(1));
    device.flash.noise = Some(random.fork());
    let mut done = 0;
    while done < cuts {
        let answers = Vec::from_iter((0..30).map(|_| ANSWERS[random.usize(..ANSWERS.len())]));
        device.flash.hides_cuts = random.u8(..100) < percent_hidden;
        // Most cuts fall among the first words. The rest leave power to start a page and go on.
        let most = if random.u8(..4) == 0 { 4 * ERASE } else { 12 * WRITE.max(4) };
        let cut_after = random.usize(..most);
        let session = format!("c|n|2|4|4|{}", answers.join("|"));
        done += usize::from(device.play_and_cut(&session, cut_after));
    }
    let erasures = &device.flash.erasures[Device::<WRITE, ERASE>::JOURNAL / ERASE..];
    let has_wrapped = erasures.iter().all(|&count| count > cuts / 100);
    assert!(has_wrapped, "the journal did not wrap around: {erasures:?}");
}

#[test]
fn noisy_cuts_lose_only_the_change_being_written() {
    cut_repeatedly::<4, 128>(20_000, 0);
}

#[test]
fn noisy_cuts_lose_no_more_with_other_write_sizes() {
    cut_repeatedly::<1, 128>(4_000, 0);
    cut_repeatedly::<8, 256>(4_000, 0);
    cut_repeatedly::<32, 512>(2_000, 0);
}

#[test]
fn a_word_that_looks_blank_and_refuses_a_write_is_skipped() {
    cut_repeatedly::<4, 128>(3_000, 50);
    cut_repeatedly::<8, 256>(3_000, 100);
}

/// Its journal's first page has room for all that the tests below write.
type SmallDevice = Device<4, 256>;
const MOVES: [Cell; 2] = [Cell::new(500, 500), Cell::new(7, 7)];

/// A device with the first of `MOVES` in its journal, on the largest board.
fn after_one_move() -> SmallDevice {
    let mut device = SmallDevice::new(0xFF, 2);
    device.flash.erase_from(SmallDevice::JOURNAL);
    device.play("n|2|999|5|500 500");
    device
}

/// Continues the game, which writes it again, and plays the second move. The power may fail.
fn play_second_move(device: &mut SmallDevice) {
    let (mut saves, mut table) = (device.saves(), Table::<Sparse<3>>::default());
    assert!(table.restore(&mut saves.journal(), Purpose::Continue).is_ok());
    _ = table.update_journal(&mut saves.journal());
    table.submit(Command::Play(MOVES[1])).unwrap();
    _ = table.update_journal(&mut saves.journal());
}

fn end_of_journal(device: &SmallDevice) -> usize {
    (device.flash.bytes.iter().rposition(|&byte| byte != 0xFF).unwrap() + 1).next_multiple_of(4)
}

#[track_caller]
fn assert_only_real_moves(device: &mut SmallDevice) {
    let mut table = Table::<Sparse<3>>::default();
    let restored = table.restore(&mut device.saves().journal(), Purpose::Continue).ok();
    let moves = Vec::from_iter(table.game().moves());
    assert!(moves == MOVES || moves == MOVES[..1], "{moves:?}");
    assert_eq!(restored, Some(Restored::Whole));
}

#[test]
fn noise_that_passes_for_a_word_changes_no_move() {
    let mut whole = after_one_move();
    let start = end_of_journal(&whole);
    play_second_move(&mut whole);
    let records = [Record::Played(Cell::new(9, 9)), Record::TakenBack { kept: 0 }];
    let payloads = records.map(Record::to_bytes).map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
    // The small numbers could be the end of a stored game.
    let payloads = [&payloads[..], &[0, 0x05, 0x0585]].concat();
    for torn in (start..end_of_journal(&whole)).step_by(4) {
        for (kind, &payload) in (0..8).flat_map(|kind| payloads.iter().map(move |n| (kind, n))) {
            let mut device = whole.clone();
            device.flash.erase_from(torn);
            device.flash.bytes[torn..][..4].copy_from_slice(&word(kind, payload));
            assert_only_real_moves(&mut device);
        }
    }
}

/// Each cut falls in one of the last three words: those of the move and the end of the game.
fn cut_on_the_largest_board(cuts: usize) {
    let (before, mut random) = (after_one_move(), fastrand::Rng::with_seed(2));
    let mut after = before.clone();
    play_second_move(&mut after);
    let written = end_of_journal(&after) - end_of_journal(&before);
    for _ in 0..cuts {
        let mut device = before.clone();
        device.flash.noise = Some(random.fork());
        device.flash.cut_after = Some(random.usize(written - 12..written));
        let has_lost_power = device.flash.watch_power();
        play_second_move(&mut device);
        assert!(has_lost_power());
        device.flash.restore_power();
        assert_only_real_moves(&mut device);
    }
}

#[test]
fn thirty_thousand_noisy_cuts_add_no_move() {
    cut_on_the_largest_board(30_000);
}

#[test]
#[ignore = "slow"]
fn a_million_noisy_cuts_add_no_move() {
    cut_on_the_largest_board(1_000_000);
}

#[test]
fn changes_after_a_damaged_word_are_reported() {
    let mut device = <Device>::new(0xFF, 4);
    device.play("n|2|3|3|1 1|2 2|3 3");
    assert!(!device.clone().play("c").contains("damaged"));
    let second_move = Record::Played(Cell::new(2, 2)).to_bytes();
    let at = device.flash.bytes.chunks(4).rposition(|word| word[..3] == second_move).unwrap();
    device.flash.bytes[4 * at] ^= 1;
    let said = device.play("c|moves");
    assert!(said.contains("Tip: the journal was damaged") && !said.contains("2. O"), "{said}");
    assert!(said.contains("1. X 1 1") && !device.play("c").contains("damaged"), "{said}");
}

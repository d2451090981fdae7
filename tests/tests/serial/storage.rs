//! What the players see of the flash, through the blocking shell.

use tictactoe_core::Sparse;
use tictactoe_core::dialogue::{JournalOnly, Options, Saves};
use tictactoe_core::table::Table;
use tictactoe_serial::{Console, FlashJournal, FlashSaves, Shell};
use tictactoe_serial::{EXTRA_MOVES_FOR_NAMES, journal_bytes_for, slot_bytes_for};
use tictactoe_tests::flash::{MockFlash, contents};
use tictactoe_tests::games::{rules, scattered};
use tictactoe_tests::journal::Device;
use tictactoe_tests::port::{Event, MockPort, as_shown};

const REPLACE: &str = "The interrupted game will be lost. Go on? (y/n)\n";
const BARE_SAVE: &str = "Tip: there was room only for the game and its seats.";

/// Starts a shell, as after a reset, and types the `|`-separated answers. Returns what it showed.
fn run(saves: impl Saves, answers: &str) -> String {
    let mut port = MockPort::new([Event::typed(answers.replace(['|', '\n'], "\r") + "\r")]);
    let mut options = Options::default();
    options.view = "1".parse().ok();
    let mut console = Console::new(&mut port).with_saves(saves);
    Shell::<Sparse<100>>::new().run(&mut console, &options).unwrap();
    as_shown(&port.output)
}

fn three_moves_and_a_reset() -> Device {
    let mut device = <Device>::new(0xFF, 4);
    assert!(!run(device.saves(), "n|2|3|3|1 1|2 2|3 1").contains(REPLACE));
    device
}

#[test]
fn a_new_or_loaded_game_asks_before_it_replaces_the_interrupted_one() {
    let code = scattered(rules(2, 9, 5), 9, 4, 1).to_code().to_string();
    for (start, size) in [("n|2|3|3", 3), ("y|kept", 5), (code.trim_end(), 9)] {
        let mut device = three_moves_and_a_reset();
        let before = device.flash.bytes.clone();
        assert!(run(device.saves(), start).ends_with(REPLACE), "{start}");
        let shown = run(device.saves(), &format!("{start}|n"));
        assert!(shown.ends_with("Would you like to resume a saved game? (y/n)\n"), "{shown}");
        assert!(device.flash.bytes == before);
        assert!(run(device.saves(), &format!("{start}|n|continue|moves")).contains("3. X 3 1"));

        assert_eq!(run(device.saves(), &format!("{start}|y")).matches(REPLACE).count(), 1);
        let game = device.interrupted_game().unwrap();
        assert_eq!(game.rules().size().get(), size);
        assert_ne!(game.last_move(), "3 1".parse().ok());
    }
}

#[test]
fn nothing_is_asked_without_a_move_to_lose_or_without_a_journal() {
    let mut device = <Device>::new(0xFF, 4);
    run(device.saves(), "n|2|3|3");
    assert!(!run(device.saves(), "n|2|3|3|1 1").contains(REPLACE));

    let before = device.flash.bytes.clone();
    let saves = FlashSaves::new(&mut device.flash, 0..3_072, 1_024).unwrap();
    let shown = run(saves, "n|2|3|3|2 2");
    assert!(shown.contains("X plays 2 2.") && !shown.contains("Tip: "), "{shown}");
    assert!(device.flash.bytes == before);
}

#[test]
fn a_shell_can_have_a_journal_and_no_saves() {
    let mut flash = <MockFlash>::holding(vec![0xFF; 2_048]);
    let mut run =
        |answers| run(JournalOnly(FlashJournal::new(&mut flash, 0..2_048).unwrap()), answers);
    assert!(run("n|2|3|3|1 1|2 2|save one").contains("cannot save to one: there is no storage"));
    assert!(run("n|2|3|3").ends_with(REPLACE));
    assert!(run("continue|moves").contains("2. O 2 2"));
}

/// Answers that start a game of 26 players, each with a name of the most bytes.
fn game_with_long_names() -> String {
    let names = (rules(26, 9, 3).players().iter().zip('а'..))
        .map(|(player, letter)| format!("|name {player} {}", letter.to_string().repeat(12)));
    format!("n|26|9|3|5 5{}", String::from_iter(names))
}

fn saved_table(saves: &mut impl Saves<Error: std::fmt::Debug>) -> Option<Table<Sparse<100>>> {
    contents(saves).first().map(|(_, blob)| Table::from_bytes(blob).unwrap())
}

#[test]
fn a_slot_that_is_too_small_for_the_names_gets_the_game_alone_and_a_tip() {
    let mut flash = <MockFlash>::holding(vec![0xFF; 2_048]);
    let mut saves = FlashSaves::new(&mut flash, 0..2_048, 1_024).unwrap();
    assert!(run(&mut saves, &(game_with_long_names() + "|save one")).contains(BARE_SAVE));
    let table = saved_table(&mut saves).unwrap();
    assert_eq!((table.game().move_count(), table.name(table.game().turn())), (1, None));
}

#[test]
fn a_driver_error_never_saves_the_game_without_its_names() {
    let mut failures = 0;
    for first in 0..200 {
        let mut flash = <MockFlash>::holding(vec![0xFF; 2_048]);
        // With the first slot worn out, a failure in the second ends the attempt.
        flash.worn_byte = Some(100);
        flash.failing_reads = first..first + 1;
        let saves = FlashSaves::new(&mut flash, 0..2_048, 1_024).unwrap();
        let shown = run(saves, "n|2|3|3|name o Mia|2 2|save one");
        flash.failing_reads = 0..0;
        let table = saved_table(&mut FlashSaves::new(&mut flash, 0..2_048, 1_024).unwrap());
        assert!(table.iter().all(|table| table.name(table.game().turn()).is_some()), "{shown}");
        assert!(!shown.contains(BARE_SAVE), "{shown}");
        failures += usize::from(shown.contains("Error: cannot save to one: the flash failed"));
    }
    assert!(failures > 0);
}

#[test]
fn a_journal_that_is_too_small_for_the_names_says_so() {
    let pages = journal_bytes_for::<MockFlash<4, 128>>(9) as usize / 128;
    let shown = run(Device::<4, 128>::new(0xFF, pages).saves(), &game_with_long_names());
    let tip = "Tip: save often, since games cannot be kept for \"continue\": \
        the game does not fit the journal.";
    assert!(shown.contains(tip), "{shown}");
}

#[test]
fn the_extra_moves_make_room_for_the_longest_names_and_any_score() {
    type Flash = MockFlash<4, 128>;
    let slot = slot_bytes_for::<Flash>(9 + EXTRA_MOVES_FOR_NAMES);
    let end = 2 * slot + journal_bytes_for::<Flash>(9 + EXTRA_MOVES_FOR_NAMES);
    let flash = Flash::holding(vec![0xFF; end as usize]);
    let saves = FlashSaves::new(flash, 0..2 * slot, slot).unwrap();
    let mut saves = saves.with_journal(2 * slot..end).unwrap();
    let shown = run(&mut saves, &(game_with_long_names() + "|save one"));
    assert!(!shown.contains("Error: ") && !shown.contains("Tip: "), "{shown}");

    let table = saved_table(&mut saves).unwrap();
    let names = table.to_bytes().count() - table.game().to_bytes().count();
    assert_eq!(names, 26 * (3 + 2 * 24));
    // Each has a tag and a count, and a number takes up to five bytes.
    let (score, moves_to_redo, resignation) = (2 + 27 * 5, 2 + 3, 2 + 1);
    assert!(names + score + moves_to_redo + resignation + 3 <= 3 * EXTRA_MOVES_FOR_NAMES);
}

/// Firmwares find their stored games by these sizes.
#[test]
fn the_sizes_of_slots_and_journals_never_change() {
    fn sizes<const WRITE: usize, const ERASE: usize>(moves: usize) -> [u32; 2] {
        [slot_bytes_for::<MockFlash<WRITE, ERASE>>, journal_bytes_for::<MockFlash<WRITE, ERASE>>]
            .map(|size| size(moves))
    }
    // Most are pairs on either side of a step.
    for (moves, expected) in [
        (0, [1_024, 4_096]),
        (236, [1_024, 4_096]),
        (237, [1_024, 8_192]),
        (291, [1_024, 8_192]),
        (292, [2_048, 8_192]),
        (633, [2_048, 12_288]),
        (634, [3_072, 12_288]),
        (1_000, [4_096, 20_480]),
        (usize::MAX, [2_994_176, 16_158_720]),
    ] {
        assert_eq!(sizes::<4, 1_024>(moves), expected, "{moves}");
    }
    assert_eq!(sizes::<1, 4_096>(10_000), [32_768, 163_840]);
    assert_eq!(sizes::<32, 64>(225), [832, 7_936]);
}

//! The files of earlier releases. Each folder in `tests/data/state` is a state folder as that
//! release's program left it.

use std::fs;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Level, Player, Seat};

use crate::journal::{continued, moves, offered, open_and_save, plant};
use crate::sandbox::{STATE, Sandbox};

const JOURNAL: &str = "state/tictactoe/tictactoe-journal-sample";
const JOURNAL_1: &[u8] = include_bytes!("../data/journal-v1.bin");
const JOURNAL_2: &[u8] = include_bytes!("../data/journal-v2.bin");

/// Copies a sample into `folder`, and returns the path of its last file.
fn install(sandbox: &Sandbox, sample: &str, folder: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/state").join(sample);
    for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let copy = format!("{folder}/{name}");
        plant(sandbox, &copy, fs::read(entry.path()).unwrap());
        // Git does not keep file times. A rescue's is the one in its name, until it is saved over.
        if let Some(rest) = name.strip_prefix("tictactoe-rescue-") {
            let later = if sample.ends_with("saved-over") { 100 } else { 0 };
            let millis = rest.split_once('-').unwrap().0.parse::<u64>().unwrap() + later;
            let file = fs::File::open(sandbox.path(&copy)).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_millis(millis)).unwrap();
        }
    }
    sandbox.files_under(folder).pop().unwrap()
}

/// The moves, the number to redo, O's wins and O's name.
fn summary(table: &Table<Dense>) -> String {
    let name = table.name(Player::O).unwrap_or_default();
    let (undone, wins) = (table.undone().len(), table.score().wins(Player::O));
    format!("{}; {undone}; {wins}; {name}", moves(table.game()))
}

/// Each sample, whether `continue` offers it, and its summary.
const SAMPLES: [(&str, bool, &str); 8] = [
    ("2-journal", true, "1 1, 2 2; 1; 0; "),
    ("2-rescue", true, "1 1, 2 2; 0; 0; "),
    ("3-journal", true, "1 1, 2 2; 1; 1; Tom"),
    ("3-rescue", true, "1 1, 2 2; 1; 1; Tom"),
    ("3-saved-over", true, "1 1, 2 2; 1; 1; Tom"),
    ("3-resumed", false, "1 1, 2 2; 1; 1; Tom"),
    ("3-piped", false, "1 1, 2 2; 1; 1; Tom"),
    ("3-finished", false, "1 1, 2 2; 0; 1; Tom"),
];

#[test]
fn every_sample_is_migrated_whole_and_its_old_path_still_opens_it() {
    for (sample, is_offered, expected) in SAMPLES {
        let folders = if sample.ends_with("journal") { &[STATE][..] } else { &[STATE, "tmp"] };
        for folder in folders {
            let sandbox = Sandbox::new();
            let old_path = install(&sandbox, sample, folder);
            assert_eq!(offered(&sandbox).is_some(), is_offered, "{sample}");
            let left = sandbox.names(folder);
            assert!(left.iter().all(|name| name == "current" || name == "history"), "{left:?}");

            let (table, said) = open_and_save(&sandbox, "--continue");
            assert_eq!(table.as_ref().map(summary).as_deref(), is_offered.then_some(expected));
            assert!(!said.contains("damaged"), "{said}");
            let (table, said) = open_and_save(&sandbox, &format!("--resume {old_path}"));
            assert_eq!(summary(&table.expect(&said)), expected, "{sample}");
        }
    }
}

#[test]
fn a_sample_that_is_first_opened_by_its_name_is_whole_and_is_not_offered_afterwards() {
    for (sample, _, expected) in SAMPLES {
        let sandbox = Sandbox::new();
        let resume = format!("--resume {}", install(&sandbox, sample, STATE));
        assert_eq!(summary(&open_and_save(&sandbox, &resume).0.unwrap()), expected, "{sample}");
        assert_eq!(offered(&sandbox), None, "{sample}");
    }
}

#[test]
fn a_rescue_that_a_player_saved_over_outlasts_discarding_the_continued_game() {
    for (sample, history) in [("3-saved-over", &[2][..]), ("3-rescue", &[])] {
        let sandbox = Sandbox::new();
        install(&sandbox, sample, STATE);
        sandbox.run("--continue", "q\nq\ny\n").assert_errors(&[]);
        assert_eq!((sandbox.rescued(), sandbox.history()), (vec![], history.into()));
    }
}

#[cfg(feature = "network")]
#[test]
fn a_hosted_game_opens_again_and_its_guest_gets_their_seat() {
    use crate::network::{Bot, address_in, play};

    let sandbox = Sandbox::new();
    install(&sandbox, "3-hosted", STATE);
    sandbox.run("--continue", "").assert_errors(&["host --continue"]);
    let mut x = Bot::start(&sandbox, "host --continue --listen 127.0.0.1:0");
    let address = address_in(&x.invitation());
    let invitation = include_str!("../data/state/3-hosted-invitation.txt").trim();
    let mut o = Bot::join(&sandbox, invitation, &format!("--name Tom --address {address}"));
    assert!(o.log.contains("You play O.") && o.log.contains("Mia (X)"), "{}", o.log);
    play(&mut [&mut x, &mut o], "3 3,4 4");
    assert_eq!(sandbox.rescued(), [4]);
}

#[test]
fn a_damaged_rescue_and_a_later_journal_are_left_and_hide_no_other_game() {
    let sandbox = Sandbox::new();
    let rescue = include_bytes!("../data/rescue-v1.ttt");
    let damaged = format!("{STATE}/tictactoe-rescue-9766666677777-aBc456.ttt");
    plant(&sandbox, &format!("{STATE}/tictactoe-rescue-9766666666666-aBc123.ttt"), rescue);
    plant(&sandbox, &damaged, &rescue[..12]);
    plant(&sandbox, JOURNAL, "tictactoe journal 3\n");
    assert_eq!(offered(&sandbox).unwrap(), "9 by 9, 3 players, 4 moves.");
    assert!(sandbox.run("--continue", "moves\nq\nq\ny\n").stdout.contains("4. X 5 6"));
    sandbox.run("--continue", "").assert_errors(&["is damaged, or from a later release"]);
    assert_eq!(sandbox.files_under(STATE), [JOURNAL, &damaged]);
}

#[test]
fn a_journal_of_version_2_opens_with_its_series() {
    let sandbox = Sandbox::new();
    plant(&sandbox, JOURNAL, JOURNAL_2);
    let table = open_and_save(&sandbox, "--continue").0.unwrap();
    assert_eq!((summary(&table), table.score().wins(Player::X)), ("1 1; 2; 0; Zoë".into(), 1));
}

#[test]
fn a_journal_of_version_1_leaves_out_the_whole_of_an_answer_that_was_cut_off() {
    let (undone, redone) = ("1 1, 2 2", "1 1, 2 2, 4 4, 5 5");
    let zeros = [JOURNAL_1, &[0; 9]].concat();
    let cut = |bytes: usize| &JOURNAL_1[..JOURNAL_1.len() - bytes];
    for (journal, expected) in
        [(JOURNAL_1, redone), (&zeros, redone), (cut(1), undone), (cut(3), undone)]
    {
        let sandbox = Sandbox::new();
        plant(&sandbox, JOURNAL, journal);
        let game = continued(&sandbox);
        assert_eq!(moves(&game), expected);
        assert_eq!(game.seat(Player::O), Some(Seat::Computer(Level::Easy)));
        assert_eq!(offered(&sandbox), None);
    }
}

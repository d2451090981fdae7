//! Interrupted games: the journal, and `continue`.

use std::fs;

use rustix::process::Signal;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Level, Player, Seat};
use tictactoe_tests::games::{rules, scattered, with_checksum};

use crate::pty::{CTRL_C, Pty};
use crate::sandbox::{CLASSIC, Sandbox, signal};

const STATE: &str = "state/tictactoe";
const JOURNAL: &str = "state/tictactoe/tictactoe-journal-sample";
const SAMPLE: &[u8] = include_bytes!("journal-v1.bin");
const SAMPLE_2: &[u8] = include_bytes!("journal-v2.bin");
/// What made that one, after `--players 2 --size 5 --win 4 --seed 7`.
const SAMPLE_ANSWERS: &str =
    "name x Zoë\rresign\rswap\r1 1\r2 2\r3 3\rcomputer x easy\rundo\rredo\rundo\r";

/// A terminal on which `answers` have had their replies.
pub fn playing(sandbox: &Sandbox, arguments: &str, answers: &str) -> Pty {
    let mut pty = Pty::asking(sandbox, arguments);
    pty.type_in(&format!("{answers}score\r"));
    pty.wait_for("Score: ");
    pty
}

/// What the opening tip says of an interrupted game, if there is one.
fn offered(sandbox: &Sandbox) -> Option<String> {
    let shown = Pty::asking(sandbox, "").wait_for("resume a saved game?");
    let tip = shown.lines().find(|line| line.starts_with("Tip: ") && line.contains("continue"))?;
    Some(tip.rsplit_once(": ")?.1.into())
}

/// Continues a game, and saves it and quits.
fn continued(sandbox: &Sandbox) -> Game<Dense> {
    let _ = fs::remove_file(sandbox.path("continued"));
    sandbox.run("--continue --view 1", "save continued\nq\nq\n").assert_errors(&[]);
    sandbox.load("continued")
}

fn moves(game: &Game<Dense>) -> String {
    game.moves().map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ")
}

fn state_bytes(sandbox: &Sandbox) -> Vec<Vec<u8>> {
    let names = sandbox.names(STATE).into_iter();
    names.map(|name| fs::read(sandbox.path(STATE).join(name)).unwrap()).collect()
}

fn plant(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(sandbox.path(STATE)).unwrap();
    sandbox.write(name, bytes);
}

#[test]
fn a_killed_game_is_offered_and_goes_on_in_both_views() {
    for view in ["", "--fullscreen"] {
        let sandbox = Sandbox::new();
        playing(&sandbox, &format!("{CLASSIC} {view}"), "3 3\rundo\r1 1\rcomputer o\r").kill();
        let mut pty = Pty::asking(&sandbox, view);
        pty.wait_for("3 by 3, 2 players, 2 moves");
        pty.type_in("c\r");
        pty.wait_for_all(&["O (computer, normal)", "1   X |   |", "2     | O |"]);
        pty.type_in("new\r");
        pty.wait_for("unsaved changes");
        pty.kill();
        assert_eq!(moves(&continued(&sandbox)), "1 1, 2 2");
        assert!(sandbox.names(STATE).is_empty());
    }
}

#[test]
fn a_game_that_was_saved_discarded_finished_or_piped_is_not_offered() {
    let (sandbox, won) = (Sandbox::new(), "1 1\r2 1\r1 2\r2 2\r1 3\r");
    for (answers, ending) in [
        ("2 2\r", "q\rgame\r"),
        ("2 2\rsave other\r", CTRL_C),
        ("2 2\r", "q\rq\ry\r"),
        ("2 2\r", "new\ry\rq\r"),
        (won, "n\r"),
        (won, CTRL_C),
    ] {
        let mut pty = playing(&sandbox, CLASSIC, answers);
        pty.type_in(ending);
        pty.status();
        assert_eq!(offered(&sandbox), None, "{answers}{ending}");
    }
    sandbox.run(CLASSIC, "2 2\n");
    assert_eq!(offered(&sandbox), None);
    sandbox.run("", "continue\n").assert_errors(&["interrupted game"]);
}

#[test]
fn a_rescue_is_the_only_copy_and_is_offered_to_people_but_not_to_pipes() {
    let sandbox = Sandbox::new();
    let mut pty = playing(&sandbox, CLASSIC, "2 2\r");
    pty.type_in(CTRL_C);
    assert_eq!((pty.status(), sandbox.rescued()), (Some(130), vec![1]));
    assert!(!sandbox.run("", "").stdout.contains("Tip: "));
    assert_eq!(offered(&sandbox).unwrap(), "3 by 3, 2 players, 1 move.");

    // Once it has been taken up by its name and finished, it is an ordinary save.
    let name = format!("{STATE}/{}", sandbox.names(STATE)[0]);
    let mut pty = playing(&sandbox, &format!("--resume {name}"), "1 1\r2 1\r1 2\r2 3\r");
    pty.type_in("n\r");
    assert_eq!((pty.status(), offered(&sandbox)), (Some(0), None));
    assert_eq!(sandbox.load(&name).move_count(), 1);
}

#[cfg(feature = "network")]
#[test]
fn a_rescue_that_has_been_hosted_is_offered_no_more() {
    let sandbox = Sandbox::new();
    let mut pty = playing(&sandbox, CLASSIC, "2 2\r");
    pty.type_in(CTRL_C);
    assert_eq!(pty.status(), Some(130));
    let name = format!("{STATE}/{}", sandbox.names(STATE)[0]);
    let mut host = Pty::start(&sandbox, &format!("host --listen 127.0.0.1:0 --resume {name}"), &[]);
    host.wait_for("join");
    assert_eq!(offered(&sandbox), None);
}

#[test]
fn a_saved_game_that_is_cut_short_is_offered() {
    let sandbox = Sandbox::new();
    let mut pty = playing(&sandbox, CLASSIC, "2 2\rsave game\r");
    signal(&pty.child, Signal::HUP);
    assert_eq!((pty.status(), moves(&continued(&sandbox))), (Some(129), "2 2".into()));
}

#[test]
fn two_programs_never_take_or_prune_each_others_game() {
    let sandbox = Sandbox::new();
    let first = playing(&sandbox, CLASSIC, "1 1\r1 2\r");
    assert_eq!(offered(&sandbox), None);
    for _ in 0..22 {
        playing(&sandbox, CLASSIC, "3 3\r").kill();
    }
    let _second = playing(&sandbox, "--continue", "2 2\r");
    // The two in play, and the rest of the newest twenty.
    assert_eq!(sandbox.names(STATE).len(), 2 + 19);
    assert_eq!(moves(&continued(&sandbox)), "3 3");

    let mut first = first;
    first.type_in("1 3\r");
    first.wait_for("X plays 1 3.");
    first.kill();
    assert_eq!(moves(&continued(&sandbox)), "1 1, 1 2, 1 3");
}

#[test]
fn a_move_adds_twelve_bytes_whatever_the_size_of_the_game() {
    let (sandbox, mut game) = (Sandbox::new(), scattered(rules(2, 999, 99), 900, 200_000, 1));
    sandbox.write("game", Vec::from_iter(game.to_bytes()));
    let mut pty = playing(&sandbox, "--resume game --view 1", "");
    let (names, before) = (sandbox.names(STATE), state_bytes(&sandbox).concat());
    pty.type_in("999 999\r");
    pty.wait_for("plays 999 999.");
    let after = state_bytes(&sandbox).concat();
    assert!(after.starts_with(&before) && after.len() == before.len() + 12);
    assert_eq!(sandbox.names(STATE), names);

    pty.kill();
    game.play("999 999".parse().unwrap()).unwrap();
    assert!(continued(&sandbox) == game);
}

#[test]
fn a_journal_does_not_grow_without_end() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(26, 999, 5), 999, 26 * 4, 1));
    sandbox.write("game", Vec::from_iter(game.to_bytes()));
    // With 25 computers, each redo plays 26 moves.
    let arguments = "--resume game --fullscreen --computer OABCDEFGHIJKLMNPQRSTUVWYZ";
    playing(&sandbox, arguments, &"undo\rredo\r".repeat(700)).kill();
    assert!(state_bytes(&sandbox).concat().len() < 16 * 1024);
    assert!(continued(&sandbox).moves().eq(game.moves()));
}

#[test]
fn a_state_folder_that_cannot_be_written_is_mentioned_once() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file, not a folder");
    let mut pty = Pty::start(&sandbox, "--players 2 --size 2 --win 1", &[]);
    pty.resize(120, 100);
    pty.type_in("1 1\rr\r2 2\rn\r");
    let shown = pty.wait_for("Goodnight!");
    assert!(
        shown.matches("Tip: save").count() == 1 && shown.matches("winner").count() == 2,
        "{shown}"
    );
}

#[test]
fn a_rescue_from_release_1_is_continued_and_a_damaged_one_is_passed_over() {
    let sandbox = Sandbox::new();
    let rescue = include_bytes!("rescue-v1.ttt");
    plant(&sandbox, &format!("{STATE}/tictactoe-rescue-1766666666666-aBc123.ttt"), rescue);
    plant(&sandbox, &format!("{STATE}/tictactoe-rescue-1766666677777-aBc456.ttt"), &rescue[..12]);
    assert_eq!(offered(&sandbox).unwrap(), "9 by 9, 3 players, 4 moves.");
    let said = sandbox.run("--continue", "moves\nq\nq\ny\n").stdout;
    assert!(said.starts_with("Tip: this is an older game, since ") && said.contains("4. X 5 6"));
    assert!(said.contains("aBc456.ttt is damaged"), "{said}");
    assert_eq!(offered(&sandbox), None);
}

#[test]
fn version_2_is_written_as_in_the_sample() {
    let sandbox = Sandbox::new();
    playing(&sandbox, "--players 2 --size 5 --win 4 --seed 7", SAMPLE_ANSWERS).kill();
    assert_eq!(state_bytes(&sandbox), [SAMPLE_2]);
}

/// What a journal of these bytes is continued as, if anything, and whether damage is told of.
fn continued_from(journal: &[u8]) -> (Option<Table<Dense>>, bool) {
    let sandbox = Sandbox::new();
    plant(&sandbox, JOURNAL, journal);
    let said = sandbox.run("--continue", "save continued\nq\nq\n").stdout;
    let saved = fs::read(sandbox.path("continued")).ok();
    (saved.map(|blob| Table::from_bytes(&blob).unwrap()), said.contains("damaged"))
}

#[test]
fn version_2_opens_with_its_series_and_skips_a_record_of_another_kind() {
    let table = continued_from(SAMPLE_2).0.unwrap();
    assert_eq!((moves(table.game()), table.undone().len()), ("1 1".into(), 2));
    assert_eq!(
        (table.name(Player::O).unwrap().as_str(), table.score().wins(Player::X)),
        ("Zoë", 1)
    );

    let (before, last_answer) = SAMPLE_2.split_at(SAMPLE_2.len() - 12);
    let other = with_checksum(b"\x09\x02\0\0\0hi");
    assert_eq!(continued_from(&[before, &other, last_answer].concat()), (Some(table), false));
}

#[test]
fn version_2_cut_or_damaged_at_any_byte_gives_the_answers_before_it_and_says_so() {
    let (mut states, mut last) = (0, None);
    for length in 0..SAMPLE_2.len() {
        let mut damaged = SAMPLE_2.to_vec();
        damaged[length] ^= 1 << (length % 8);
        let (cut, _) = continued_from(&SAMPLE_2[..length]);
        assert_eq!(continued_from(&damaged), (cut.clone(), true), "byte {length}");
        states += usize::from(cut != std::mem::replace(&mut last, cut.clone()));
    }
    // The swap, and each answer since but the last.
    assert_eq!(states, 7);
}

#[test]
fn what_was_undone_outlasts_a_kill() {
    let sandbox = Sandbox::new();
    playing(&sandbox, CLASSIC, "1 1\r2 2\rundo to 0\r").kill();
    let run = sandbox.run("--continue", "redo\nredo\nmoves\nq\nq\ny\n");
    assert!(run.stdout.contains("1. X 1 1\n2. O 2 2\n"), "{}", run.stdout);
}

#[test]
fn a_series_outlasts_a_closed_terminal_and_ctrl_c_at_again_and_before_a_move() {
    let stops: [fn(&mut Pty); 2] = [Pty::close, |pty| pty.send(CTRL_C)];
    for (stop, last) in stops.into_iter().flat_map(|stop| [(stop, ""), (stop, "r\r")]) {
        let sandbox = Sandbox::new();
        let games = format!("name o Tom\rresign\rr\rtie\rswap\rresign\r{last}");
        let mut pty = playing(&sandbox, CLASSIC, &games);
        stop(&mut pty);
        pty.status();
        assert!(offered(&sandbox).unwrap().contains("0 moves, Tom"));
        let said = sandbox.run("--continue", "score\n").stdout;
        assert!(said.contains("Score: Tom (X) 1, O 1, ties 1.\n"), "{said}");
    }
}

#[test]
fn the_sample_opens_and_an_answer_that_was_cut_off_is_left_out_whole() {
    let (undone, redone) = ("1 1, 2 2", "1 1, 2 2, 4 4, 5 5");
    let zeros = [SAMPLE, &[0; 9]].concat();
    let cut = |bytes: usize| &SAMPLE[..SAMPLE.len() - bytes];
    for (journal, expected) in
        [(SAMPLE, redone), (&zeros, redone), (cut(1), undone), (cut(3), undone)]
    {
        let sandbox = Sandbox::new();
        plant(&sandbox, JOURNAL, journal);
        let game = continued(&sandbox);
        assert_eq!(moves(&game), expected);
        assert_eq!(game.seat(Player::O), Some(Seat::Computer(Level::Easy)));
    }
}

#[test]
fn a_journal_that_cannot_be_read_is_told_of_and_removed_unless_a_later_version_wrote_it() {
    let sandbox = Sandbox::new();
    for (name, bytes) in [("torn", &SAMPLE[..30]), ("later", b"tictactoe journal 3\n")] {
        plant(&sandbox, &format!("{JOURNAL}-{name}"), bytes);
    }
    assert_eq!(offered(&sandbox), None);
    sandbox.run("--continue", "").assert_errors(&["is damaged, or from a later release"]);
    assert_eq!(sandbox.names(STATE), ["tictactoe-journal-sample-later"]);
}

#[test]
fn a_journal_that_is_deleted_in_play_starts_afresh_with_the_next_move() {
    let sandbox = Sandbox::new();
    let mut pty = playing(&sandbox, CLASSIC, "1 1\r");
    fs::remove_dir_all(sandbox.path("state")).unwrap();
    pty.type_in("2 2\r");
    pty.wait_for("O plays 2 2.");
    pty.kill();
    assert_eq!(moves(&continued(&sandbox)), "1 1, 2 2");
}

//! The autosave: what is kept of a game in play, what `continue` offers, and what is kept for good.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use rustix::process::Signal;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Player};
use tictactoe_tests::games::{rules, scattered, with_checksum};

use crate::fullscreen::wait_for_marks;
#[cfg(feature = "network")]
use crate::network::Bot;
use crate::pty::{CTRL_C, Pty};
use crate::sandbox::{CLASSIC, CURRENT, STATE, Sandbox, signal};

const SAMPLE: &[u8] = include_bytes!("../data/game-v1.bin");
/// The answers that made the sample, after `--players 2 --size 5 --win 4 --seed 7`.
const SAMPLE_ANSWERS: &str =
    "name x Zoë\rresign\rswap\r1 1\r2 2\r3 3\rcomputer x easy\rundo\rredo\rundo\r";
const SAMPLE_PATH: &str =
    "state/tictactoe/current/tictactoe-1766666666000000-0123456789ab.local.ttt";
const X_WINS: &str = "1 1\r2 1\r1 2\r2 2\r1 3\r";

/// A program on a terminal, once it has replied to all of `answers`.
pub fn playing(sandbox: &Sandbox, arguments: &str, answers: &str) -> Pty {
    let mut pty = Pty::asking(sandbox, arguments);
    pty.type_in(&format!("{answers}score\r"));
    pty.wait_for("Score: ");
    pty
}

/// Plays `answers` on a terminal, and then types `ending` and waits for the program to end.
pub fn play_to_end(sandbox: &Sandbox, arguments: &str, answers: &str, ending: &str) {
    let mut pty = playing(sandbox, arguments, answers);
    pty.type_in(ending);
    pty.status();
}

/// How the opening tip describes an interrupted game, if there is one.
pub fn offered(sandbox: &Sandbox) -> Option<String> {
    let mut pty = Pty::asking(sandbox, "");
    pty.wait_for("resume a saved game?");
    let shown = pty.screen().contents();
    let tip = shown.lines().find(|line| line.starts_with("Tip: ") && line.contains("continue"))?;
    Some(tip.rsplit_once(": ")?.1.into())
}

/// Starts with `arguments`, saves the game and quits. Returns the game, if one opened, and the output.
pub fn open_and_save(sandbox: &Sandbox, arguments: &str) -> (Option<Table<Dense>>, String) {
    let _ = fs::remove_file(sandbox.path("opened"));
    let said = sandbox.run(&format!("{arguments} --view 1"), "save opened\nq\nq\n").stdout;
    (sandbox.path("opened").exists().then(|| sandbox.load_table("opened")), said)
}

/// Continues a game, saves it and quits.
#[track_caller]
pub fn continued(sandbox: &Sandbox) -> Game<Dense> {
    let (table, said) = open_and_save(sandbox, "--continue");
    table.expect(&said).game().clone()
}

pub fn moves(game: &Game<Dense>) -> String {
    game.moves().map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ")
}

fn contents(sandbox: &Sandbox, folder: &str) -> Vec<Vec<u8>> {
    sandbox.files_under(folder).iter().map(|name| fs::read(sandbox.path(name)).unwrap()).collect()
}

pub fn plant(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(sandbox.path(name).parent().unwrap()).unwrap();
    sandbox.write(name, bytes);
}

#[test]
fn a_killed_game_is_offered_and_goes_on_in_both_views() {
    for view in ["", "--fullscreen"] {
        let sandbox = Sandbox::new();
        playing(&sandbox, &format!("{CLASSIC} {view}"), "3 3\rundo\r1 1\rcomputer o\r").kill();
        let mut pty = Pty::start(&sandbox, view, &[]);
        let (offer, keys) = match view {
            "" => ("3 by 3, 2 players, 2 moves", "c\r"),
            _ => ("Your unfinished game: 3x3", "\r"),
        };
        pty.wait_for(offer);
        pty.type_in(keys);
        pty.wait_for("O (computer, normal)");
        wait_for_marks(&mut pty, "X.. .O. ...");
        if view.is_empty() {
            pty.type_in("new\r");
            pty.wait_for("unsaved changes");
        }
        pty.kill();
        assert_eq!(moves(&continued(&sandbox)), "1 1, 2 2");
        assert_eq!((sandbox.rescued(), sandbox.history()), (vec![], vec![2]));
    }
}

#[test]
fn a_game_that_was_left_on_purpose_is_not_offered_and_is_kept_unless_discarded() {
    for (answers, ending, history) in [
        ("2 2\r", "q\rgame\r", &[1][..]),
        ("2 2\rsave other\r", CTRL_C, &[1]),
        (X_WINS, "n\r", &[5]),
        (&format!("{X_WINS}r\r2 2\rresign\rswap\r"), "q\rgame\r", &[5, 1]),
        ("2 2\r", "q\rq\ry\r", &[]),
        ("2 2\r", "new\ry\rq\r", &[]),
        (&format!("{X_WINS}r\r2 2\r"), "q\rq\ry\r", &[5]),
    ] {
        let sandbox = Sandbox::new();
        play_to_end(&sandbox, CLASSIC, answers, ending);
        let found = (offered(&sandbox), sandbox.rescued(), sandbox.history());
        assert_eq!(found, (None, vec![], history.into()), "{answers}{ending}");
    }
}

#[test]
fn a_finished_or_piped_game_that_is_cut_short_is_kept_but_not_offered() {
    let sandbox = Sandbox::new();
    play_to_end(&sandbox, CLASSIC, X_WINS, CTRL_C);
    sandbox.run(CLASSIC, "2 2\n");
    assert_eq!((offered(&sandbox), sandbox.rescued()), (None, vec![5, 1]));
    sandbox.run("", "continue\n").assert_errors(&["interrupted game"]);
}

#[test]
fn a_game_without_a_move_and_a_save_that_is_only_looked_at_leave_nothing() {
    let sandbox = Sandbox::new();
    playing(&sandbox, CLASSIC, "name x Mia\r").kill();
    play_to_end(&sandbox, CLASSIC, "name x Mia\r", CTRL_C);
    play_to_end(&sandbox, CLASSIC, "resign\r", "n\r");
    sandbox.run(CLASSIC, "2 2\nq\ngame\n");
    play_to_end(&sandbox, "--resume game", "", "q\rq\r");
    assert_eq!(sandbox.files_under(STATE), [""; 0]);
}

#[test]
fn an_unfinished_game_outlasts_any_number_of_later_ones() {
    let sandbox = Sandbox::new();
    play_to_end(&sandbox, CLASSIC, "3 3\r2 2\r", CTRL_C);
    for _ in 0..21 {
        play_to_end(&sandbox, CLASSIC, X_WINS, CTRL_C);
    }
    assert_eq!(moves(&continued(&sandbox)), "3 3, 2 2");
    assert_eq!(sandbox.files_under(STATE).len(), 22);
}

/// Windows may leave the time of an open file as it was when the file was made.
#[test]
fn the_game_played_last_is_continued_whatever_the_times_of_the_files() {
    let sandbox = Sandbox::new();
    let mut first = playing(&sandbox, CLASSIC, "1 1\r");
    let second = playing(&sandbox, CLASSIC, "3 3\r");
    first.type_in("2 2\r");
    first.wait_for("O plays 2 2.");
    [first, second].into_iter().for_each(Pty::kill);
    let files = sandbox.files_under(STATE).into_iter();
    let mut files = Vec::from_iter(files.map(|name| fs::File::open(sandbox.path(&name)).unwrap()));
    files.sort_by_key(|file| std::cmp::Reverse(file.metadata().unwrap().len()));
    for (file, day) in files.iter().zip(1..) {
        file.set_modified(UNIX_EPOCH + Duration::from_hours(24 * day)).unwrap();
    }
    assert_eq!(moves(&continued(&sandbox)), "1 1, 2 2");
}

#[cfg(feature = "network")]
#[test]
fn after_a_killed_host_the_tip_and_continue_tell_of_host_continue() {
    let sandbox = Sandbox::new();
    let kill_a_host = || {
        let (mut host, _) = Bot::host(&sandbox, CLASSIC);
        host.send("2 2");
        host.expect("X plays 2 2.");
    };
    kill_a_host();
    sandbox.run("", "c\n").assert_errors(&["tictactoe host --continue"]);

    playing(&sandbox, CLASSIC, "1 1\r1 2\r").kill();
    assert_eq!(offered(&sandbox).unwrap(), "3 by 3, 2 players, 2 moves.");
    kill_a_host();
    let shown = Pty::asking(&sandbox, "").wait_for("resume a saved game?");
    assert!(shown.contains("host --continue") && shown.contains("older local"), "{shown}");
    let (table, said) = open_and_save(&sandbox, "--continue");
    assert!(said.starts_with("Tip: run \"tictactoe host --continue\""), "{said}");
    assert_eq!((moves(table.unwrap().game()), sandbox.rescued()), ("1 1, 1 2".into(), vec![1, 1]));
}

#[test]
fn a_killed_game_that_is_loaded_by_its_name_has_its_score_names_and_moves_to_redo() {
    let sandbox = Sandbox::new();
    playing(&sandbox, CLASSIC, "name o Tom\rresign\rr\r1 1\r2 2\rundo\r").kill();
    let name = &sandbox.files_under(STATE)[0];
    let table = open_and_save(&sandbox, &format!("--resume {name}")).0.unwrap();
    assert_eq!((table.score().wins(Player::O), table.undone().len()), (1, 1));
    assert_eq!(table.name(Player::O).unwrap(), "Tom");
}

#[cfg(feature = "network")]
#[test]
fn each_game_of_a_hosted_series_is_kept_without_the_hosts_key() {
    let sandbox = Sandbox::new();
    let (mut host, _) = Bot::host(&sandbox, &format!("{CLASSIC} --seats XO"));
    host.send("1 1\n2 1\n1 2\n2 2\n1 3\nr\n2 2\nq\ngame");
    assert_eq!(host.status(), Some(0));
    assert_eq!((sandbox.rescued(), sandbox.history()), (vec![], vec![5, 1]));
    for name in sandbox.files_under(STATE) {
        // The title, and one block with the table.
        let length = 17 + 9 + sandbox.load_table(&name).to_bytes().count();
        assert_eq!(fs::read(sandbox.path(&name)).unwrap().len(), length);
    }
}

#[test]
fn a_saved_game_that_is_cut_short_is_offered() {
    let sandbox = Sandbox::new();
    let mut pty = playing(&sandbox, CLASSIC, "2 2\rsave game\r");
    signal(&pty.child, Signal::HUP);
    assert_eq!((pty.status(), moves(&continued(&sandbox))), (Some(129), "2 2".into()));
}

#[test]
fn a_game_in_play_is_not_offered_to_another_program() {
    let sandbox = Sandbox::new();
    let first = playing(&sandbox, CLASSIC, "1 1\r1 2\r");
    assert_eq!(offered(&sandbox), None);
    for _ in 0..2 {
        playing(&sandbox, CLASSIC, "3 3\r").kill();
    }
    let _second = playing(&sandbox, "--continue", "2 2\r");
    assert_eq!(sandbox.rescued(), [2, 1, 2]);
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
    let before = contents(&sandbox, STATE).concat();
    pty.type_in("999 999\r");
    pty.wait_for("plays 999 999.");
    let after = contents(&sandbox, STATE).concat();
    assert!(after.starts_with(&before) && after.len() == before.len() + 12);

    pty.kill();
    game.play("999 999".parse().unwrap()).unwrap();
    assert!(continued(&sandbox) == game);
}

#[test]
fn undo_and_redo_do_not_grow_a_file_without_limit() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(26, 999, 5), 999, 26 * 4, 1));
    sandbox.write("game", Vec::from_iter(game.to_bytes()));
    // With 25 computers, each redo plays 26 moves.
    let arguments = "--resume game --fullscreen --computer OABCDEFGHIJKLMNPQRSTUVWYZ";
    playing(&sandbox, arguments, &"undo\rredo\r".repeat(700)).kill();
    assert!(contents(&sandbox, STATE).concat().len() < 16 * 1024);
    assert!(continued(&sandbox).moves().eq(game.moves()));
}

#[test]
fn an_unwritable_state_folder_is_mentioned_once() {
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
fn a_game_is_written_as_in_the_sample() {
    let sandbox = Sandbox::new();
    playing(&sandbox, "--players 2 --size 5 --win 4 --seed 7", SAMPLE_ANSWERS).kill();
    assert_eq!(contents(&sandbox, CURRENT), [SAMPLE]);
}

/// The game that `continue` gets from a file of these bytes, and whether it reports damage. A
/// damaged file must still be there afterwards.
fn continued_from(bytes: &[u8]) -> (Option<Table<Dense>>, bool) {
    let sandbox = Sandbox::new();
    plant(&sandbox, SAMPLE_PATH, bytes);
    let (table, said) = open_and_save(&sandbox, "--continue");
    let is_damaged = said.contains("damaged");
    assert_eq!(contents(&sandbox, CURRENT) == [bytes], is_damaged, "{said}");
    (table, is_damaged)
}

#[test]
fn the_sample_opens_with_its_series_and_an_unknown_block_is_skipped() {
    let table = continued_from(SAMPLE).0.unwrap();
    assert_eq!((moves(table.game()), table.undone().len()), ("1 1".into(), 2));
    assert_eq!((table.name(Player::O).unwrap(), table.score().wins(Player::X)), ("Zoë", 1));

    let (before, last_answer) = SAMPLE.split_at(SAMPLE.len() - 12);
    let other = with_checksum(b"\x09\x02\0\0\0hi");
    assert_eq!(continued_from(&[before, &other, last_answer].concat()), (Some(table), false));
}

#[test]
fn a_file_cut_or_damaged_at_any_byte_gives_the_earlier_changes_and_is_not_removed() {
    let (mut states, mut last) = (0, None);
    for length in 0..SAMPLE.len() {
        let mut damaged = SAMPLE.to_vec();
        damaged[length] ^= 1 << (length % 8);
        let (cut, _) = continued_from(&SAMPLE[..length]);
        assert_eq!(continued_from(&damaged), (cut.clone(), true), "byte {length}");
        states += usize::from(cut != std::mem::replace(&mut last, cut.clone()));
    }
    // The swap, and each answer since but the last.
    assert_eq!(states, 7);
}

#[test]
fn moves_to_redo_outlast_a_kill() {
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
fn a_file_that_cannot_be_read_is_reported_and_left_and_hides_no_other_game() {
    for bytes in [&SAMPLE[..30], b"tictactoe game 2\n"] {
        let sandbox = Sandbox::new();
        let newer = SAMPLE_PATH.replace("66000000-0", "67000000-f");
        plant(&sandbox, SAMPLE_PATH, SAMPLE);
        plant(&sandbox, &newer, bytes);
        assert!(offered(&sandbox).unwrap().contains("1 move"));
        let said = open_and_save(&sandbox, "--continue").1;
        assert!(said.starts_with("Tip: this is an older game, since "), "{said}");
        let report = format!("{newer} is damaged, or from a later release");
        sandbox.run("--continue", "").assert_errors(&[&report]);
        assert_eq!(contents(&sandbox, CURRENT), [bytes]);
    }
}

#[test]
fn a_killed_game_outlasts_an_unwritable_state_folder_and_moves_back_later() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file, not a folder");
    playing(&sandbox, CLASSIC, "1 1\r2 2\r").kill();
    assert_eq!(offered(&sandbox).unwrap(), "3 by 3, 2 players, 2 moves.");
    fs::remove_file(sandbox.path("state")).unwrap();
    assert!(offered(&sandbox).is_some());
    assert_eq!((sandbox.rescued(), sandbox.names("tmp")), (vec![2], vec![]));
}

#[test]
fn a_game_whose_file_is_deleted_in_play_is_written_again_with_the_next_move() {
    let sandbox = Sandbox::new();
    let mut pty = playing(&sandbox, CLASSIC, "1 1\r");
    fs::remove_dir_all(sandbox.path("state")).unwrap();
    pty.type_in("2 2\r");
    pty.wait_for("O plays 2 2.");
    pty.kill();
    assert_eq!(moves(&continued(&sandbox)), "1 1, 2 2");
}

#[cfg(feature = "network")]
#[test]
fn a_host_whose_state_folder_fails_in_play_comes_back_to_the_last_move() {
    let sandbox = Sandbox::new();
    let (mut host, _) = Bot::host(&sandbox, &format!("{CLASSIC} --seats XO"));
    host.send("1 1\n2 2");
    host.expect("O plays 2 2.");
    fs::rename(sandbox.path("state"), sandbox.path("aside")).unwrap();
    sandbox.write("state", "a file, not a folder");
    host.send("3 3\n1 2\n3 2");
    host.expect("X plays 3 2.");
    drop(host);
    fs::remove_file(sandbox.path("state")).unwrap();
    fs::rename(sandbox.path("aside"), sandbox.path("state")).unwrap();

    let said = sandbox.run("host --continue --listen 127.0.0.1:0", "moves\n").stdout;
    assert!(said.contains("5. X 3 2"), "{said}");
    assert_eq!((sandbox.rescued(), sandbox.names("tmp")), (vec![5], vec![]));
}

//! Storage that misbehaves: `strace` makes the program's own system calls fail, or kills it there.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::process::Command;

use rustix::process::Signal;
use tictactoe_core::{Dense, Game};

use crate::history::{listed, three_games};
use crate::journal::{moves, plant, playing};
use crate::pty::Pty;
use crate::sandbox::{CLASSIC, PROGRAM, Run, STATE, Sandbox, eventually, signal};

const FILE_CALLS: &str = "%file,read,write,fsync,flock,getdents64,utimensat,fchmod,fchown";
/// These follow X 1 1. They have moves, a new save, a change that rewrites the game's file, a save
/// that replaces the first, and the end of input with a move unsaved.
const ANSWERS: &str = "c\n1 2\nsave game\nname x Mia\n2 1\nsave game\n2 2\n\x04";
const MOVES: [&str; 4] = ["X plays 1 1", "O plays 1 2", "plays 2 1", "O plays 2 2"];

/// The program under `strace`, which follows only its main thread. That one writes a local game.
fn traced(sandbox: &Sandbox, fault: &str, arguments: &str) -> Command {
    traced_with(sandbox, &[], fault, arguments)
}

fn traced_with(sandbox: &Sandbox, options: &[&str], fault: &str, arguments: &str) -> Command {
    let mut command = sandbox.launcher("strace");
    command.args(options);
    command.args(["-y", "-o", "trace", "-e", &format!("trace={FILE_CALLS}")]);
    command.args(fault.split_whitespace().map(|fault| format!("--inject={fault}")));
    command.arg(PROGRAM).args(arguments.split_whitespace()).env("TERM", "dumb");
    command
}

/// A sandbox in which a game was killed after one move.
fn after_a_kill() -> Sandbox {
    let sandbox = Sandbox::new();
    playing(&sandbox, CLASSIC, "1 1\r").kill();
    sandbox
}

/// Types the answers one by one, as their questions come, and returns all that was shown.
fn play(sandbox: &Sandbox, fault: &str) -> String {
    let mut pty = Pty::of(&traced(sandbox, fault, ""));
    pty.resize(200, 200);
    let questions =
        |shown: &str| shown.matches("(y/n)\n").count() + shown.matches("help:\n").count();
    for (asked, answer) in ANSWERS.split_inclusive('\n').enumerate() {
        let is_running = eventually(|| {
            let (has_ended, shown) = (pty.child.try_wait().unwrap().is_some(), pty.wait_for(""));
            (has_ended || questions(&shown) > asked).then_some(!has_ended).ok_or(shown)
        });
        if is_running {
            pty.send(answer);
        }
    }
    pty.status();
    pty.wait_for("")
}

/// Each call on a file of the sandbox in a run with no fault, as its name and its number.
fn file_calls() -> Vec<(String, usize)> {
    let sandbox = after_a_kill();
    assert!(play(&sandbox, "").contains("rescued"));
    let (trace, mut counts) = (fs::read_to_string(sandbox.path("trace")).unwrap(), HashMap::new());
    let folder = sandbox.path("").display().to_string();
    let calls = trace.lines().filter_map(|line| {
        let (name, arguments) = line.split_once('(')?;
        let count = *counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let is_ours = arguments.contains(folder.trim_end_matches('/'))
            && (!arguments.contains(", \"/") || arguments.contains(&format!(", \"{folder}")));
        is_ours.then(|| (name.to_owned(), count))
    });
    calls.collect()
}

/// The number of moves of each game that `continue` gives, until it has no more.
fn continued(sandbox: &Sandbox) -> Vec<usize> {
    let next = || {
        let run = sandbox.run("--continue", "code\nq\nq\ny\n");
        Some(Game::<Dense>::from_bytes(run.stdout.as_bytes()).ok()?.move_count())
    };
    std::iter::from_fn(next).take(5).collect()
}

#[test]
#[ignore = "needs strace"]
fn a_failure_or_a_kill_at_any_call_loses_no_move_that_was_shown() {
    let calls = file_calls();
    assert!(calls.len() > 100, "{calls:?}");
    for (name, number) in &calls {
        for effect in ["error=EIO", "signal=KILL"] {
            let (sandbox, fault) = (after_a_kill(), format!("{name}:{effect}:when={number}"));
            let shown = play(&sandbox, &fault);
            let moves =
                MOVES.iter().rposition(|line| shown.contains(line)).map_or(1, |last| last + 1);
            let found = continued(&sandbox);
            let context = format!("{fault} left {found:?} after:\n{}", shown.trim_end());
            assert!(
                found.first().is_some_and(|count| (moves..=moves + 1).contains(count)),
                "{context}"
            );
            // A removal that fails leaves an older copy, which does no harm.
            assert!(found.len() == 1 || effect == "error=EIO", "{context}");
            if shown.contains("Game saved") {
                let saves = shown.matches("Game saved").count();
                assert!(sandbox.load("game").move_count() > saves, "{context}");
            }
            let names = [sandbox.names("."), sandbox.names(STATE)].concat();
            assert!(names.iter().all(|name| !name.starts_with('.')), "{names:?}: {context}");
        }
    }
    println!("{} calls, each made to fail and killed at", calls.len());
}

#[test]
#[ignore = "needs strace"]
fn a_kill_at_any_step_of_a_rematch_or_of_quitting_loses_no_game() {
    for call in ["rename", "unlink", "fsync"] {
        for number in 1.. {
            let sandbox = Sandbox::new();
            playing(&sandbox, CLASSIC, "1 1\rresign\r").kill();
            let command =
                traced(&sandbox, &format!("{call}:signal=KILL:when={number}"), "--continue");
            let run = Run::with_input(command, "r\n2 2\n3 3\nq\ngame\n");
            // Each game that is still offered is saved, which closes it.
            let go_on = || sandbox.run("--continue", "save again\ny\nq\nq\n").status == Some(0);
            assert!((0..3).any(|_| !go_on()));
            let (history, shown) = (sandbox.history(), run.stdout.matches(" plays ").count());
            let context = format!("{call} {number}: {history:?} after {}", run.stdout);
            let mut counts = history.clone();
            counts.sort();
            assert!(counts.len() <= 2 && counts[0] == 1, "{context}");
            assert!(shown == 0 || counts.len() == 2 && counts[1] >= shown, "{context}");
            if run.status == Some(0) {
                assert!(number > 2 && history == [1, 2], "{context}");
                break;
            }
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn a_full_disk_or_a_kill_while_playing_on_from_the_history_hides_no_game() {
    // Game 1 is unfinished, and game 2 is finished.
    for (game, typed) in [(1, "2 1\nq\nagain\n"), (2, "undo\n3 3\nq\nagain\n")] {
        for call in ["rename", "unlink", "fsync"] {
            for effect in ["error=ENOSPC", "signal=KILL"] {
                for number in 1.. {
                    let (sandbox, fault) =
                        (three_games(), format!("{call}:{effect}:when={number}"));
                    let mut pty = Pty::of(&traced(&sandbox, &fault, &format!("games {game}")));
                    pty.send(&format!("{typed}q\ny\n"));
                    pty.status();
                    let games = listed(&sandbox).join("\n");
                    for kept in ["5 players; unfinished", "X won; 1 move", "Mia won; 5 moves"] {
                        assert!(games.contains(kept), "{fault} in game {game}:\n{games}");
                    }
                    let trace = fs::read_to_string(sandbox.path("trace")).unwrap();
                    if !trace.contains("(INJECTED)") && !trace.contains("killed by SIGKILL") {
                        assert!(number > 1 || call == "unlink", "{fault}");
                        break;
                    }
                }
            }
        }
    }
}

#[cfg(feature = "network")]
#[test]
#[ignore = "needs strace"]
fn a_failure_or_a_kill_while_hosting_loses_no_move_that_was_shown() {
    let host = format!("host --listen 127.0.0.1:0 --seats XO {CLASSIC}");
    for call in ["rename", "unlink", "fsync", "flock"] {
        for effect in ["error=EIO", "signal=KILL"] {
            for number in 1.. {
                let (sandbox, fault) = (Sandbox::new(), format!("{call}:{effect}:when={number}"));
                let command = traced_with(&sandbox, &["-f"], &fault, &host);
                let run = Run::with_input(command, "1 1\n1 2\nname x Mia\n2 1\n2 2\n");
                let shown = run.stdout.matches(" plays ").count();
                let said = sandbox.run("host --continue --listen 127.0.0.1:0", "code\n").stdout;
                let found =
                    Game::<Dense>::from_bytes(said.as_bytes()).map_or(0, |game| game.move_count());
                assert!((shown..=shown + 1).contains(&found), "{fault}: {}\n{said}", run.stdout);
                let trace = fs::read_to_string(sandbox.path("trace")).unwrap();
                if !trace.contains("(INJECTED)") && !trace.contains("killed by SIGKILL") {
                    assert!(number > 1 && shown == 4, "{fault}: {}", run.stdout);
                    break;
                }
            }
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn after_a_write_fails_in_both_folders_the_next_move_is_kept() {
    let sandbox = after_a_kill();
    // Continuing takes two calls. Then an append fails, and a rewrite in each folder.
    let mut pty =
        Pty::of(&traced_with(&sandbox, &["-D"], "fsync:error=EIO:when=3..5", "--continue"));
    pty.resize(200, 200);
    pty.send("2 2\n3 3\n");
    pty.wait_for_all(&["Tip: save often", "X plays 3 3."]);
    pty.kill();
    assert_eq!(continued(&sandbox), [3]);
}

#[test]
#[ignore = "needs strace"]
fn a_failed_fsync_during_a_save_is_an_error_and_leaves_the_older_save_whole() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "name x Mia\nresign\nr\n1 1\nq\ngame\n");
    let older = fs::read(sandbox.path("game")).unwrap();
    let command = traced(&sandbox, "fsync:error=EIO:when=1", "--resume game");
    Run::with_input(command, "2 2\nsave game\n").assert_errors(&["Input/output error"]);
    assert_eq!(fs::read(sandbox.path("game")).unwrap(), older);
}

/// Runs `--continue`, and holds it between opening `name` and locking it while `meanwhile` runs.
fn continue_with_a_late_lock(sandbox: &Sandbox, name: &str, meanwhile: impl FnOnce()) -> Run {
    let path = sandbox.path(name);
    let options = ["-D", "-P", path.to_str().unwrap()];
    let mut child =
        traced_with(sandbox, &options, "openat:signal=STOP:when=1", "--continue").spawn().unwrap();
    eventually(|| {
        let trace = fs::read_to_string(sandbox.path("trace")).unwrap_or_default();
        if trace.contains("stopped by SIGSTOP") { Ok(()) } else { Err(trace) }
    });
    meanwhile();
    child.stdin.take().unwrap().write_all(b"q\nq\ny\n").unwrap();
    signal(&child, Signal::CONT);
    Run::of(child)
}

#[test]
#[ignore = "needs strace"]
fn a_lock_on_a_file_that_has_been_replaced_does_not_take_a_game_in_play() {
    let sandbox = Sandbox::new();
    let mut first = playing(&sandbox, CLASSIC, "1 1\r");
    let run = continue_with_a_late_lock(&sandbox, &sandbox.files_under(STATE)[0], || {
        first.type_in("name o Tom\r");
        first.wait_for("Tom's turn");
    });
    run.assert_errors(&["no interrupted game"]);
    first.kill();
    assert_eq!(continued(&sandbox), [1]);
}

/// An earlier release, which may still be running, replaces its journal under the same name.
#[test]
#[ignore = "needs strace"]
fn a_lock_on_a_journal_that_has_been_replaced_does_not_take_it() {
    let (sandbox, name) = (Sandbox::new(), format!("{STATE}/tictactoe-journal-live"));
    for name in [&name, "newer"] {
        plant(&sandbox, name, include_bytes!("../data/journal-v2.bin"));
    }
    let owner = fs::File::open(sandbox.path("newer")).unwrap();
    owner.lock().unwrap();
    let replace = || fs::rename(sandbox.path("newer"), sandbox.path(&name)).unwrap();
    continue_with_a_late_lock(&sandbox, &name, replace).assert_errors(&["no interrupted game"]);
    assert_eq!(sandbox.files_under(STATE), [name]);
}

#[test]
#[ignore = "needs strace"]
fn without_locks_a_game_is_continued_and_two_programs_keep_a_copy_each() {
    let sandbox = Sandbox::new();
    let mut first = playing(&sandbox, CLASSIC, "1 1\r");
    let command = traced(&sandbox, "flock:error=ENOLCK", "--continue");
    Run::with_input(command, "3 3\n3 2\n").assert_errors(&[]);
    first.type_in("2 2\r");
    first.wait_for("O plays 2 2.");
    first.kill();
    let next = || moves(&crate::journal::continued(&sandbox));
    assert_eq!([next(), next()], ["1 1, 2 2", "1 1, 3 3, 3 2"]);
}

#[cfg(feature = "network")]
#[test]
#[ignore = "needs strace"]
fn without_locks_a_game_is_hosted_again_and_a_guest_gets_their_seat_back() {
    use crate::network::{Bot, play};

    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    play(&mut [&mut x, &mut Bot::join(&sandbox, &invitation, "")], "1 1,2 2");
    drop(x);
    let start = |arguments: &str| {
        Bot::of(traced_with(&sandbox, &["-D", "-f"], "flock:error=ENOLCK", arguments))
    };
    let mut x = start("host --continue");
    assert_eq!(x.invitation(), invitation);
    let mut o = start(&format!("join {invitation}"));
    o.expect("You play O.");
    play(&mut [&mut x, &mut o], "1 2,1 3");
}

#[test]
#[ignore = "needs strace"]
fn a_state_folder_that_is_full_or_read_only_still_gives_the_newest_game() {
    for fault in ["write:error=ENOSPC", "rename,unlink,mkdir,chmod:error=EROFS"] {
        let sandbox = after_a_kill();
        playing(&sandbox, CLASSIC, "3 3\r2 2\r").kill();
        let run = Run::with_input(traced(&sandbox, fault, "--continue"), "moves\nq\nq\ny\n");
        assert!(run.stdout.contains("1. X 3 3\n2. O 2 2\n"), "{fault}: {}", run.stdout);
    }
}

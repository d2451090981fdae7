//! Storage that misbehaves: `strace` makes the program's own system calls fail, or kills it there.

use std::collections::HashMap;
use std::fs;

use tictactoe_core::{Dense, Game};

use crate::journal::playing;
use crate::pty::Pty;
use crate::sandbox::{CLASSIC, PROGRAM, Run, Sandbox, eventually};

const FILE_CALLS: &str = "%file,read,write,fsync,flock,getdents64,utimensat,fchmod,fchown";
/// They go on from X 1 1: moves, a new save, a change that makes the journal anew, a save that
/// replaces the first, and the end of input with a move unsaved.
const ANSWERS: &str = "c\n1 2\nsave game\nname x Mia\n2 1\nsave game\n2 2\n\x04";
const MOVES: [&str; 4] = ["X plays 1 1", "O plays 1 2", "plays 2 1", "O plays 2 2"];

/// The program under `strace`, which follows only its main thread. That one has all the files.
fn traced(sandbox: &Sandbox, fault: &str, arguments: &str) -> std::process::Command {
    let mut command = sandbox.launcher("strace");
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
fn whichever_call_fails_or_is_killed_every_move_that_was_shown_is_kept_or_the_player_is_told() {
    let calls = file_calls();
    assert!(calls.len() > 100, "{calls:?}");
    for (name, number) in &calls {
        for mishap in ["error=EIO", "signal=KILL"] {
            let (sandbox, fault) = (after_a_kill(), format!("{name}:{mishap}:when={number}"));
            let shown = play(&sandbox, &fault);
            let moves = MOVES.iter().rposition(|it| shown.contains(it)).map_or(1, |last| last + 1);
            let found = continued(&sandbox);
            let context = format!("{fault} left {found:?} after:\n{}", shown.trim_end());
            assert!(found.first().is_some_and(|it| (moves..=moves + 1).contains(it)), "{context}");
            // A removal that fails leaves an older copy, which does no harm.
            assert!(found.len() == 1 || mishap == "error=EIO", "{context}");
            if shown.contains("Game saved") {
                let saves = shown.matches("Game saved").count();
                assert!(sandbox.load("game").move_count() > saves, "{context}");
            }
            let names = [sandbox.names("."), sandbox.names("state/tictactoe")].concat();
            assert!(names.iter().all(|name| !name.starts_with('.')), "{names:?}: {context}");
        }
    }
    println!("{} calls, each made to fail and killed at", calls.len());
}

#[test]
#[ignore = "needs strace"]
fn after_a_write_to_the_journal_fails_the_next_move_is_kept() {
    let sandbox = Sandbox::new();
    let mut pty =
        Pty::of(&traced(&sandbox, "fsync:error=EIO:when=3 rename:signal=KILL:when=3", CLASSIC));
    pty.resize(200, 200);
    pty.send("1 1\n2 2\nsave game\n");
    pty.status();
    pty.wait_for("Tip: save often");
    assert_eq!(continued(&sandbox), [2]);
}

#[test]
#[ignore = "needs strace"]
fn where_locks_fail_a_journal_is_left_alone_and_can_be_loaded() {
    let sandbox = Sandbox::new();
    let mut first = playing(&sandbox, CLASSIC, "1 1\r");
    let journals = sandbox.names("state/tictactoe");
    let run = Run::with_input(traced(&sandbox, "flock:error=ENOLCK", ""), "c\ny\n?\n");
    run.assert_errors(&[&format!("{} is in use: No locks", journals[0])]);
    assert_eq!(sandbox.names("state/tictactoe"), journals);

    first.type_in("2 2\r");
    first.wait_for("O plays 2 2.");
    first.kill();
    let resume = format!("--resume state/tictactoe/{}", journals[0]);
    assert!(sandbox.run(&resume, "moves\n").stdout.contains("2. O 2 2"));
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

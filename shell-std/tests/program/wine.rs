//! Tests of the Windows build that need a terminal, a signal or the Linux build. `.ci/windows` runs them.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use rustix::process::Signal;

use crate::network::{Bot, play};
use crate::pty::Pty;
use crate::sandbox::{CLASSIC, Run, Sandbox, eventually, signal};

fn on_windows(sandbox: &Sandbox, arguments: &str) -> Command {
    let program = env::var("TICTACTOE_FOR_WINDOWS").expect("the path of tictactoe.exe");
    let mut command = sandbox.launcher("wine");
    command
        .env_remove("TMPDIR")
        .env("TERM", "dumb")
        .arg(program)
        .args(arguments.split_whitespace());
    command
}

/// Wine takes `APPDATA` from its prefix, so these tests share one state folder, and take turns.
fn fresh_sandbox() -> Sandbox {
    let users = Path::new(&env::var("WINEPREFIX").expect("a prefix")).join("drive_c/users");
    for user in users.read_dir().unwrap() {
        let _ = fs::remove_dir_all(user.unwrap().path().join("AppData/Roaming/tictactoe"));
    }
    Sandbox::new()
}

fn after_a_move(sandbox: &Sandbox) -> Pty {
    let mut pty = Pty::of(&on_windows(sandbox, CLASSIC));
    pty.wait_for("for help");
    // Wine takes the terminal over at the first read. An Enter before that turns into a line feed.
    pty.type_in("name x Mia\r2 2\r");
    pty.wait_for("Player O's turn");
    pty
}

#[test]
#[ignore = "needs Wine"]
fn a_killed_game_is_continued_once_and_not_while_it_is_in_play() {
    let sandbox = fresh_sandbox();
    let go_on = || Run::with_input(on_windows(&sandbox, "--continue"), "moves\nq\nq\ny\n");
    let pty = after_a_move(&sandbox);
    go_on().assert_errors(&["no interrupted game"]);
    pty.kill();
    let said =
        eventually(|| Some(go_on()).filter(|run| run.errors().is_empty()).ok_or("no game".into()))
            .stdout;
    assert!(said.contains("Mia (X)") && said.contains("1. X 2 2"), "{said}");
    go_on().assert_errors(&["no interrupted game"]);
}

#[test]
#[ignore = "needs Wine"]
fn the_game_played_last_is_continued_first() {
    let sandbox = fresh_sandbox();
    let (mut first, second) = (after_a_move(&sandbox), after_a_move(&sandbox));
    first.type_in("1 1\r");
    first.wait_for("O plays 1 1.");
    for mut pty in [first, second] {
        signal(&pty.child, Signal::KILL);
        pty.status();
    }
    // Wine's server releases the locks a moment after the programs have ended.
    eventually(|| {
        let list = Run::with_input(on_windows(&sandbox, ""), "y\n?\n").stdout;
        if list.contains("2. rescue-") { Ok(()) } else { Err(list) }
    });
    let said = Run::with_input(on_windows(&sandbox, "--continue"), "moves\nq\ngame\n").stdout;
    assert!(said.contains("2. O 1 1") && said.contains("Game saved"), "{said}");
}

#[test]
#[ignore = "needs Wine"]
fn ctrl_c_rescues_the_game() {
    let sandbox = fresh_sandbox();
    let mut bot = Bot::of(on_windows(&sandbox, CLASSIC));
    bot.send("2 2");
    bot.expect("Player O's turn");
    let _still_open = bot.child.stdin.take();
    signal(&bot.child, Signal::INT);
    assert_eq!(bot.status(), Some(130));
    let said = std::io::read_to_string(bot.child.stderr.take().unwrap()).unwrap();
    assert!(said.contains("rescued") && said.contains(r"\AppData\Roaming\tictactoe\"), "{said}");
}

#[test]
#[ignore = "needs Wine"]
fn windows_and_linux_play_each_other_on_loopback_whichever_hosts() {
    for windows_hosts in [true, false] {
        let sandbox = fresh_sandbox();
        let start = |is_windows, arguments: &str| {
            Bot::of(if is_windows {
                on_windows(&sandbox, arguments)
            } else {
                sandbox.command(arguments)
            })
        };
        let mut x = start(windows_hosts, &format!("host --listen 127.0.0.1:0 {CLASSIC}"));
        let mut o = start(!windows_hosts, &format!("join {}", x.invitation()));
        x.expect("O joined.");
        o.expect("Waiting for X");
        play(&mut [&mut x, &mut o], "1 1,2 1,1 2,2 2,1 3");
        o.expect("X is the winner!");
        x.send("q");
        o.expect("The host has left.");
        assert!(!x.log.contains("Tip: save"), "{}", x.log);
    }
}

//! The level `auto` follows the player's results on a terminal.

use tictactoe_core::{Level, Player, Seat};

use crate::home::{BEAT_EASY, home};
use crate::pty::Pty;
use crate::sandbox::Sandbox;

const AUTO: &str = "--players 1 --size 3 --win 3 --level auto --seed 3";

fn strength_now(sandbox: &Sandbox) -> String {
    let progress = sandbox.run("games --progress", "").stdout;
    progress.split_once("auto now plays at level ").map_or("", |(_, rest)| &rest[..3]).into()
}

fn strength_in(sandbox: &Sandbox, save: &str) -> Option<u8> {
    let Some(Seat::Computer(Level::Auto(strength))) = sandbox.load(save).seat(Player::O) else {
        panic!("O is not auto");
    };
    strength.map(u8::from)
}

#[test]
fn it_moves_once_for_each_game_and_never_during_one() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, AUTO);
    pty.type_in(&format!("{BEAT_EASY}undo\rsave first\r3 3\rR\rsave second\r"));
    pty.wait_for("Game saved to second.");
    assert_eq!(["first", "second"].map(|save| strength_in(&sandbox, save)), [Some(10), Some(12)]);
    pty.type_in("resign\rn\r");
    assert_eq!((pty.status(), &*strength_now(&sandbox)), (Some(0), "1.0"));

    let mut pty = Pty::asking(&sandbox, "--resume second");
    pty.type_in("1 1\rq\rthird\r");
    assert_eq!((pty.status(), strength_in(&sandbox, "third")), (Some(0), Some(12)));
}

#[test]
fn a_script_neither_reads_its_strength_nor_moves_it() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(AUTO, "save piped\nresign\nn\n");
    assert!(run.stdout.starts_with("Players: X, O (computer, auto). 3 in a row wins."));
    assert_eq!((strength_in(&sandbox, "piped"), &*strength_now(&sandbox)), (None, ""));
}

#[test]
fn after_two_wins_one_key_moves_it_up_a_whole_level() {
    let sandbox = Sandbox::new();
    let mut pty = home(&sandbox);
    pty.press("\r");
    pty.send(BEAT_EASY);
    pty.wait_for("F5 rematch");
    // Back at its weakest, it is beaten by the same moves.
    std::fs::remove_file(sandbox.path("state/tictactoe/skill.toml")).unwrap();
    pty.send(&format!("R\r{BEAT_EASY}"));
    pty.wait_for("Press + to try level 2.");
    pty.press("+");
    pty.wait_for_all(&["computer, auto", "Player X's turn"]);
    assert_eq!(strength_now(&sandbox), "2.0");
    assert!(sandbox.run("games --progress", "").stdout.contains("beaten 1\n  auto: won 2, "));
}

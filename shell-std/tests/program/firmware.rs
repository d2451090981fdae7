//! The micro:bit's firmwares in QEMU. The other boards have modules of their own. `.ci/run` builds
//! the firmwares and runs these.

mod buttons;
mod lm3s811;
pub mod machine;
mod panel;
mod pico;
pub mod pipes;
mod rp2040;

use std::thread;
use std::time::Duration;

use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::{Cell, Dense, Game, Level};
use tictactoe_tests::games::{played, rules, scattered};

use crate::qemu::{Device, MICROBIT, SMALLEST_MICROBIT};
use crate::sandbox::{Sandbox, typed_moves};
use crate::tour::{on_the_desktop, tour};

/// Two seconds at 16 MHz, allowing two cycles an instruction.
const MAX_INSTRUCTIONS_PER_MOVE: u64 = 16_000_000;
/// A byte lasts 1,389 cycles at 115,200 baud. This allows 1.75 cycles an instruction, since the
/// count includes going to sleep and waking, which happen only when there is time to spare.
const MAX_INSTRUCTIONS_PER_BYTE: u64 = 793;

fn code_in(said: &str) -> &str {
    let code = &said[said.find("-----BEGIN").unwrap()..];
    &code[..code.find("\nPlayer").unwrap() + 1]
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn the_same_answers_give_the_same_lines_as_on_the_desktop() {
    let desktop = on_the_desktop(&tour());
    assert_eq!(Device::boot().remote.say(&tour()), desktop.split_once('\n').unwrap().1);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_full_game_survives_a_reset_and_a_trip_to_the_desktop() {
    let (mut device, game) = (Device::boot(), scattered(rules(26, 999, 5), 999, 1_000, 1));
    let said = device.remote.say(&format!("view 1\nn\n26\n999\n5\n{}", typed_moves(&game)));
    assert_eq!(said.matches(" plays ").count(), 1_000);
    assert!(device.remote.say("1 1").starts_with("Error: this device holds only 1000 moves"));
    assert!(
        device.remote.say("q\ncrowd").contains("Game saved to crowd.\nGoodnight!\nWould you like")
    );

    device.reset();
    device.remote.say("view\ny\ncrowd");
    let said = device.remote.say("code");
    let code = code_in(&said);
    assert!(Game::<Dense>::from_bytes(code.as_bytes()).unwrap().moves().eq(game.moves()));

    let desktop = Sandbox::new().run("--view 1", format!("{code}code\n1 1\ncode\n")).stdout;
    let codes: Vec<&str> =
        desktop.match_indices("-----BEGIN").map(|(start, _)| code_in(&desktop[start..])).collect();
    device.remote.say("new\nb");
    assert!(device.remote.say(codes[1]).contains("1001 moves, and there is room for only 1000"));
    device.remote.say(codes[0]);
    assert_eq!(code_in(&device.remote.say("code")), code);
    assert!(device.remote.say("undo\n1 1").contains("J plays 1 1."));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_game_in_play_survives_a_reset_and_a_closed_one_is_not_offered() {
    let mut device = Device::boot();
    let code = scattered(rules(26, 999, 5), 999, 998, 1).to_code().to_string();
    device.remote.say(&format!("view 1\n{code}computer x easy"));
    // Enough for the journal to wrap around.
    for round in 1..=9 {
        let before = device.remote.say(&format!("undo\n1 {round}\ncode"));
        assert!(device.reset().starts_with("Tip: "));
        assert_eq!(code_in(&device.remote.say("view 1\ncontinue\ncode")), code_in(&before));
    }
    device.remote.say("q\nkept");
    assert!(device.reset().starts_with("Would you like"));
    assert!(device.remote.say("c").starts_with("Error: "));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_new_or_loaded_game_asks_before_it_replaces_the_interrupted_one() {
    const REPLACE: &str = "The interrupted game will be lost. Go on? (y/n)\n";
    let mut device = Device::boot();
    device.remote.say("n\n2\n3\n3\nsave empty\n1 1\n2 2\n3 1");
    for start in ["n\n2\n3\n3", "y\nempty"] {
        device.reset();
        assert!(device.remote.say(start).ends_with(REPLACE));
        assert!(device.remote.say("n\ncontinue\nmoves").contains("3. X 3 1"));
    }
    device.reset();
    device.remote.say("n\n2\n3\n3\ny\n3 3");
    device.reset();
    assert!(device.remote.say("continue\nmoves").contains("1. X 3 3"));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_stored_image_of_saves_opens_at_its_address() {
    let mut device = Device::boot_on(MICROBIT, include_bytes!("../../../tests/data/v1-flash.bin"));
    assert!(device.remote.say("view 1\ny\ncafé").contains("is the winner!"));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn fifteen_full_games_fit_and_then_the_error_names_them() {
    let mut device = Device::boot();
    device
        .remote
        .say(&format!("view 1\n{}", scattered(rules(26, 999, 5), 999, 1_000, 2).to_code()));
    for number in 1..=15 {
        assert!(device.remote.say(&format!("save\ngame {number}")).contains("Game saved"));
    }
    assert!(
        device.remote.say("save\none more").contains("overwrite one of these: game 15, game 14, ")
    );
    assert!(device.remote.say("game 1\ny").contains("Game saved"));
    let (list, instructions) = device.count_instructions("delete");
    assert_eq!(list.matches("1000 moves").count(), 15);
    println!("list: {instructions} instructions for 15 saves");
    assert!(instructions <= MAX_INSTRUCTIONS_PER_MOVE, "{instructions} for the list");
    assert!(device.remote.say("delete game 1\ny\nsave one more").contains("Game saved"));
    device.reset();
    assert!(device.remote.say("view 1\ny\ngame 2\ny").contains("Player K's turn"));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn every_terminals_way_of_typing_works_wherever_the_bytes_split() {
    let mut device = Device::boot();
    device.remote.say("n\n2\n3\n3");
    for (bytes, moves) in [
        ("2 2\r", 1),
        ("2 2\r\n", 1),
        ("2 3\x7f2\r", 1),
        ("\x1b[A2 2\r", 1),
        ("\x1b[200~2 2\x1b[201~\r", 1),
        ("2\x13 \x112\r", 1),
        ("2 2\r1 1\r3 3\r1 2\r", 4),
    ] {
        for split in 0..bytes.len() {
            device.remote.send(&bytes[..split]);
            thread::sleep(Duration::from_millis(10));
            device.remote.send(&bytes[split..]);
            for played in
                ["X plays 2 2.", "O plays 1 1.", "X plays 3 3.", "O plays 1 2."].iter().take(moves)
            {
                assert!(
                    device.remote.read_question().contains(played),
                    "{bytes:?} split at {split}"
                );
            }
            // This fails on any stray question, since each reply must start with its echo.
            device.remote.say(&"undo\n".repeat(moves));
        }
    }
    assert!(device.remote.say("\n").starts_with("Player X's turn"));
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn output_goes_on_after_the_host_has_held_it_up() {
    let mut device = Device::boot();
    device.remote.send("n\r2\r120\r5\r");
    thread::sleep(Duration::from_secs(2));
    assert!(device.remote.read_until(|line| line == "Player X's turn").len() > 100_000);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_line_error_is_reported_once_and_ctrl_c_stops_a_board() {
    let mut device = Device::boot();
    device.remote.send("n\r2\r999\r5\r");
    device.remote.read_until(|line| line.starts_with("1  "));
    device.remote.send("9 9\r\x03");
    assert!(device.remote.read_question().contains("Rows 496-504"));

    device.send_break();
    assert!(device.remote.read_until(|_| true).starts_with("Error: some input was lost"));
    device.remote.send("\r1 1\r");
    assert!(device.remote.say("\n2 2").contains("X plays 2 2."));
}

/// Games of nearly full capacity that make `normal` read the most.
fn slowest_games() -> Vec<Game<Dense>> {
    let stripes = (1..=499).flat_map(|column| [Cell::new(500, column), Cell::new(502, column)]);
    let mut games = vec![Game::default(), played(rules(2, 999, 500), stripes.take(996))];
    for (players, patch, win) in [
        (26, 999, 5),
        (26, 999, 3),
        (26, 999, 2),
        (26, 60, 4),
        (26, 33, 5),
        (2, 999, 5),
        (2, 999, 4),
        (2, 150, 5),
        (2, 32, 20),
        (2, 45, 12),
        (3, 60, 8),
    ] {
        games.push(scattered(
            rules(players, if patch < 40 { patch } else { 999 }, win),
            patch,
            998,
            3,
        ));
    }
    games
}

/// Goes through every question, and then has the computer move in each of the slowest games.
/// Returns the most instructions that a move took, and a pasted byte.
fn play_worst_cases(device: &mut Device) -> (u64, u64) {
    device.remote.say(&(tour() + "y\nb\nview 1"));
    let (mut slowest_move, mut slowest_byte) = (0, 0);
    for game in slowest_games() {
        let code = game.to_code().to_string();
        // Abandoned, so that the count has the paste without the replay that follows it.
        let body = &code[..code.find("-----END").unwrap()];
        let (_, instructions) = device.count_instructions(&format!("{body}q"));
        if game.move_count() > 0 {
            slowest_byte = slowest_byte.max(instructions / body.len() as u64);
        }

        device.remote.say(&code);
        let (hint, instructions) = device.count_instructions("hint");
        assert!(hint.starts_with(&format!(
            "Try {}.",
            choose(&game, Level::Normal, &mut Search::none()).unwrap()
        )));
        slowest_move = slowest_move.max(instructions);
        device.remote.say(&format!("computer {} hard", game.turn()));
        device.remote.say(if game.rules().win_length().get() == 2 {
            "y\nb"
        } else {
            "code\nnew\ny\nb"
        });
    }
    device.remote.say("y\nsecond\nq\n?\nb");
    (slowest_move, slowest_byte)
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn the_smallest_build_needs_at_most_3_kib_of_stack() {
    let mut device = Device::boot_on(SMALLEST_MICROBIT, &[]);
    play_worst_cases(&mut device);
    let (used, _) = device.stack_use();
    println!("shell: {used} bytes of stack on thumbv6m (at most 3 KiB)");
    assert!(used <= 3 * 1024);
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn the_worst_cases_stay_within_the_time_and_stack_limits() {
    let mut device = Device::boot();
    let (slowest_move, slowest_byte) = play_worst_cases(&mut device);
    let (used, untouched) = device.stack_use();
    println!("stack: {used} bytes used, {untouched} never touched");
    println!(
        "normal: at most {slowest_move} instructions a move\npaste: {slowest_byte} instructions a byte"
    );
    assert!(
        untouched >= 1_024
            && slowest_move <= MAX_INSTRUCTIONS_PER_MOVE
            && slowest_byte <= MAX_INSTRUCTIONS_PER_BYTE
    );
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn a_full_game_with_26_full_names_survives_a_reset_and_fits_a_slot() {
    let (mut device, game) = (Device::boot(), scattered(rules(26, 999, 5), 999, 1_000, 1));
    let names: String = game
        .rules()
        .players()
        .iter()
        .map(|player| format!("name {player} {player:-<24}\n"))
        .collect();
    device.remote.say(&format!("view 1\n{}{names}tie\nundo\nundo to 990", game.to_code()));
    let before = device.remote.say("name x\nname x X-----------------------\nscore");
    device.reset();
    assert!(!device.remote.say("view 1\nc\nq\ncrowd").contains("room only"));
    device.remote.say("view 1\ny\n?\n1");
    assert_eq!(device.remote.say("name x\nname x X-----------------------\nscore"), before);
    assert!(!device.remote.say(&"redo\n".repeat(10)).contains("Error"));
}

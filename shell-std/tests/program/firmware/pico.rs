use tictactoe_core::Dense;
use tictactoe_tests::games::{played, rules, scattered};

use super::code_in;
use super::rp2040::Pico;
use crate::tour::{on_the_desktop, tour};

/// Two seconds at 125 MHz.
const MAX_CYCLES_PER_MOVE: u64 = 250_000_000;
/// The LED changes every 250 ms.
const MAX_MS_PER_BLINK: u64 = 275;

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn the_same_answers_give_the_same_lines_as_on_the_desktop() {
    let desktop = on_the_desktop(&tour());
    assert_eq!(Pico::boot().remote.say(&tour()), desktop.split_once('\n').unwrap().1);
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn a_save_and_an_interrupted_game_survive_a_restart() {
    let (mut pico, game) = (Pico::boot(), scattered(rules(26, 999, 5), 999, 200, 1));
    let code = game.to_code().to_string();
    let said = pico.remote.say(&format!("view 1\n{code}save crowd\nundo\n1 1\ncode"));

    assert!(pico.restart().starts_with("Tip: "));
    assert_eq!(code_in(&pico.remote.say("view 1\ncontinue\ncode")), code_in(&said));
    assert_eq!(code_in(&pico.remote.say("new\ny\nb\ny\ncrowd\ncode")), code);
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn a_game_of_10_000_moves_survives_a_restart() {
    // Row by row, which is the quickest to emulate.
    let rules = rules(26, 999, 5);
    let (mut pico, game) = (Pico::boot(), played::<Dense>(rules, rules.size().cells().take(9_999)));
    assert!(
        pico.remote.say(&format!("view 1\n{}500 500", game.to_code())).contains("plays 500 500.")
    );
    assert!(pico.restart().contains("26 players, 10000 moves"));
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn all_23_saves_are_listed_within_a_quarter_of_a_second() {
    let mut pico = Pico::boot();
    pico.remote.say("view 1\nn\n2\n3\n3");
    for number in 1..=23 {
        assert!(pico.remote.say(&format!("save game {number}")).contains("Game saved"));
    }
    let before = pico.counts().cycles;
    assert_eq!(pico.remote.say("delete").matches("3 by 3").count(), 23);
    let cycles = pico.counts().cycles - before;
    println!("list: {cycles} cycles for 23 saves");
    assert!(cycles <= MAX_CYCLES_PER_MOVE / 8);
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn a_terminal_may_leave_in_mid_line_and_come_back_to_the_same_game() {
    let mut pico = Pico::boot();
    pico.remote.say("n\n2\n15\n5\n8 8");
    pico.command("settle");
    pico.command("empty");
    pico.remote.send("view 1\r1");
    pico.remote.read_question();
    for command in ["settle", "detach", "attach"] {
        pico.command(command);
    }
    pico.remote.send("2 3\r");
    assert!(pico.remote.read_question().contains("O plays 2 3."));
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn output_waits_for_a_terminal_and_the_led_and_ctrl_c_never_wait_for_a_board() {
    let mut pico = Pico::boot();
    pico.remote.say("n\n2\n999");
    let before = pico.counts().bytes_sent;
    pico.command("detach");
    pico.remote.send("5\r");
    pico.command("settle");
    assert_eq!(pico.counts().bytes_sent, before);

    pico.command("attach");
    assert!(
        pico.remote.read_until(|line| line.starts_with("40 ")).starts_with("5\nPlayers: X, O.")
    );
    pico.remote.send("\x03");
    assert!(pico.remote.read_question().contains("Rows 496-504"));
    let counts = pico.counts();
    assert!(counts.blinks > 1 && counts.longest_blink_ms <= MAX_MS_PER_BLINK, "{counts:?}");
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn hard_searches_and_answers_within_two_seconds_while_the_led_blinks() {
    // Two players and more than two get different searches.
    for opening in ["2\n15\n5\n8 8\n9 9\n7 9\n9 7", "3\n15\n4\n8 8\n9 9\n7 9"] {
        let mut pico = Pico::boot();
        let said = pico.remote.say(&format!("view 1\nn\n{opening}\ncomputer o hard"));
        assert!(!said.contains("Tip: "), "{said}");
        let before = pico.counts().cycles;
        assert!(pico.remote.say("9 8").contains("O plays"));
        let counts = pico.counts();
        println!("hard: {} cycles a move", counts.cycles - before);
        assert!(
            (MAX_CYCLES_PER_MOVE / 10..MAX_CYCLES_PER_MOVE).contains(&(counts.cycles - before))
        );
        assert!(counts.longest_blink_ms <= MAX_MS_PER_BLINK, "{counts:?}");
    }
}

#[test]
#[ignore = "needs rp2040py and the firmware"]
fn why_and_review_say_what_they_say_on_the_desktop() {
    let answers = "n\n2\n3\n3\n2 2\n1 2\n1 1\nwhy\n3 3\n3 1\n2 1\n1 3\nreview\n";
    let (desktop, said) = (on_the_desktop(answers), Pico::boot().remote.say(answers));
    assert!(said.contains("Try 3 3: ") && said.contains("Move 2 (O 1 2): "), "{said}");
    assert_eq!(said, desktop.split_once('\n').unwrap().1);
}

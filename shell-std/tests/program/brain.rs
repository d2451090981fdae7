//! `tictactoe brain`, as a tournament manager sees it.

use std::io::Write;

use crate::sandbox::{Run, Sandbox, eventually};

/// Sends the `|`-separated `lines` with CR LF line ends and no thinking time. Returns the replies.
fn replies(lines: &str) -> Vec<String> {
    let run =
        Sandbox::new().run("brain", format!("INFO timeout_turn 0|{lines}|").replace('|', "\r\n"));
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    run.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn the_basic_commands_get_their_replies() {
    let output = replies("ABOUT||INFO folder C:\\Games|start 20|BEGIN|RESTART|TURN 19,0|END|ABOUT");
    assert_eq!(output.len(), 5);
    assert!(output[0].starts_with("name=\"tictactoe\"") && output[1] == "OK" && output[3] == "OK");
    for point in [&output[2], &output[4]] {
        let (x, y) = point.split_once(',').unwrap();
        assert!(point != "19,0" && [x, y].iter().all(|number| number.parse::<u8>().unwrap() < 20));
    }
    let output = replies("START 15|TURN 7,7|TURN 7,7|TAKEBACK 7,7|TAKEBACK 7,7|TURN 7,7");
    assert_eq!(output[2..5], ["ERROR 7,7 is taken", "OK", "ERROR 7,7 has no mark"]);
    assert!(!output[5].starts_with("ERROR"));
}

#[test]
fn board_takes_marks_in_any_order_with_x_as_the_column() {
    let board = "BOARD|3,9,1|1,9,1|0,9,2|5,5,2|5,6,2|5,7,2|5,4,2|2,9,1||4,9,1|DONE";
    assert_eq!(replies(&format!("START 15|{board}")), ["OK", "5,9"]);
}

#[test]
fn the_exact_rule_makes_it_block_instead_of_making_six() {
    let own = "0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|9,4,1";
    let others = "9,5,2|9,6,2|9,7,2|9,8,2|14,14,2|12,14,2";
    for (rule, point) in [(0, "3,0"), (1, "9,9")] {
        let lines = format!("INFO rule {rule}|START 15|BOARD|{own}|{others}|DONE");
        assert_eq!(replies(&lines), ["OK", point]);
    }
}

#[test]
fn under_renju_the_first_player_makes_no_overline_and_the_second_wins_with_one() {
    let own = "0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|9,4,1";
    let others = "9,5,2|9,6,2|9,7,2|9,8,2|14,14,2|12,14,2";
    for (more, point) in [("", "9,9"), ("0,14,2|", "3,0")] {
        let lines = format!("INFO rule 4|START 15|BOARD|{own}|{others}|{more}DONE");
        assert_eq!(replies(&lines), ["OK", point]);
    }
}

#[test]
fn swap2board_gets_three_marks_or_the_better_side_and_play_goes_on() {
    for (marks, moves) in [
        ("", Some(3)),
        ("7,7|0,0|7,8|", None),
        ("0,0|7,7|14,14|", Some(1)),
        ("7,7|0,0|7,8|14,0|8,7|", None),
        ("0,0|7,7|14,14|7,8|0,14|", Some(1)),
    ] {
        let output = replies(&format!("START 15|SWAP2BOARD|{marks}DONE|TURN 14,7"));
        let count = (output[1] != "SWAP").then(|| output[1].split(' ').count());
        assert_eq!(count, moves, "{marks}: {output:?}");
        assert!(output[2].split(',').all(|number| number.parse::<u8>().is_ok()), "{output:?}");
    }
}

#[test]
fn a_bad_line_or_rule_gets_one_error_and_play_goes_on() {
    let full: String = (0..25).map(|index| format!("{},{},1|", index % 5, index / 5)).collect();
    for (lines, start) in [
        ("SWAP5BOARD", "UNKNOWN"),
        ("SWAP2BOARD|1,1|DONE", "ERROR expected 0, 3 or 5"),
        ("START 4", "ERROR the size"),
        ("START 65551", "ERROR the size"),
        ("START", "ERROR expected"),
        ("TURN 5,0", "ERROR that cell is off"),
        ("TURN -1,0", "ERROR that cell is off"),
        ("TURN 1", "ERROR expected"),
        ("TURN 1,1,1", "ERROR expected"),
        ("BOARD|1,1,3|2,2,x|DONE", "ERROR expected"),
        ("BOARD|1,1,1|1,1,2|DONE", "ERROR 1,1 is taken"),
        (&format!("BOARD|{full}DONE"), "ERROR the board is full"),
        ("INFO rule 8|TURN 1,1|INFO rule 0", "ERROR rule 8"),
        (&"TURN ".repeat(2_000), "ERROR the line is too long"),
    ] {
        let output =
            replies(&format!("START 5|INFO time_left -5|INFO max_memory 1|{lines}|BEGIN|BEGIN"));
        assert!(output.len() == 4 && output[1].starts_with(start), "{lines}: {output:?}");
        assert!(output[2].len() == 3 && output[3].contains("empty board"), "{lines}: {output:?}");
    }
    assert_eq!(
        replies("BEGIN|BOARD|1,1,1|DONE"),
        ["ERROR there is no game yet; send START first"; 2]
    );
}

#[cfg(unix)]
#[test]
fn a_program_named_pbrain_needs_no_argument() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(crate::sandbox::PROGRAM, sandbox.path("pbrain-noughts")).unwrap();
    let command = sandbox.launcher(sandbox.path("pbrain-noughts").to_str().unwrap());
    assert_eq!(Run::with_input(command, "START 15\n").stdout, "OK\n");
}

#[test]
fn lines_far_from_the_last_mark_are_seen_on_a_large_board() {
    for (marks, point) in [
        ("0,0,1|1,0,1|2,0,1|3,0,1|0,5,2|2,7,2|9,9,2", "4,0"),
        ("0,0,2|1,0,2|2,0,2|3,0,2|0,5,1|2,7,1|9,9,1", "4,0"),
        ("0,2,2|1,2,2|2,2,2|3,2,2|0,0,1|1,0,1|2,0,1|3,0,1", "4,0"),
        ("1,0,1|2,0,1|4,0,1|0,5,2|2,7,2", "3,0"),
    ] {
        for size in [31, 999] {
            let lines = format!("START {size}|BOARD|{marks}|{0},{0},2|DONE", size - 1);
            assert_eq!(replies(&lines), ["OK", point], "{lines}");
        }
    }
    let output = replies("START 99|BOARD|1,0,2|2,0,2|4,0,2|50,50,1|98,98,2|DONE");
    assert!(["0,0", "3,0", "5,0"].contains(&&*output[1]), "{output:?}");
}

#[test]
fn an_info_never_gets_a_reply() {
    let long = format!("INFO folder {}", "x".repeat(5_000));
    for info in ["INFO", "INFO time_left soon", "INFO rule", "info max_memory 1e9", &long] {
        let board = format!("BOARD|0,0,1|1,0,1|{info}|2,0,1|3,0,1|DONE");
        assert_eq!(replies(&format!("{info}|START 15|{info}|{board}")), ["OK", "4,0"]);
    }
}

#[test]
fn end_or_less_time_cuts_a_search_short() {
    // ABOUT waits for the move and END waits behind it, so there only the INFO can stop the search.
    for (lines, count) in [
        ("END", 2),
        ("INFO folder x||END", 2),
        ("INFO timeout_turn 0|ABOUT|END", 3),
        ("INFO time_left 0|ABOUT|END", 3),
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("brain").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let lines = format!("INFO timeout_turn 600000|START 15|BOARD|7,7,1|7,8,2|DONE|{lines}|");
        input.write_all(lines.replace('|', "\n").as_bytes()).unwrap();
        eventually(|| child.try_wait().unwrap().ok_or(format!("still thinking after {lines}")));
        let run = Run::of(child);
        assert_eq!((run.status, run.stdout.lines().count()), (Some(0), count), "{lines}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_plays_under_a_memory_limit_with_or_without_max_memory() {
    for info in ["INFO max_memory 33554432", ""] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.launcher("sh");
        command.args(["-c", "ulimit -v 32768 && exec \"$0\" brain", crate::sandbox::PROGRAM]);
        let lines =
            format!("START 15|{info}|INFO timeout_turn 9000|BOARD|0,0,1|1,0,1|2,0,1|3,0,1|DONE|");
        let run = Run::with_input(command, lines.replace('|', "\n"));
        assert_eq!((run.status, &*run.stdout), (Some(0), "OK\n4,0\n"), "{}", run.stderr);
    }
}

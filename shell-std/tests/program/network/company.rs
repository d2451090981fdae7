//! Clocks, presence, requests and talk on a real terminal.

use super::{Bot, play};
use crate::pty::{CTRL_R, CTRL_X, CTRL_Y, ESCAPE, Pty};
use crate::sandbox::{CLASSIC, Sandbox};

fn join_in_full_screen(sandbox: &Sandbox, invitation: &str, flags: &str) -> Pty {
    let mut pty = Pty::start(sandbox, &format!("join {invitation} --fullscreen {flags}"), &[]);
    pty.wait_for("Waiting for ");
    pty
}

#[test]
fn the_hosts_clock_runs_out_for_all_while_nobody_types() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, &format!("{CLASSIC} --clock 0.005+0"));
    let mut o = Bot::join(&sandbox, &invitation, "");
    x.send("2 2");
    for player in [&mut x, &mut o] {
        player.expect("O is out of time.");
        assert_eq!(player.expect(""), "X is the winner!");
    }
}

#[test]
fn the_panel_shows_who_is_away_and_watching_and_keys_answer_a_request() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, "--players 4 --size 15 --win 5 --name Mia");
    let mut tom = join_in_full_screen(&sandbox, &invitation, "--name Tom");
    let ann = Bot::join(&sandbox, &invitation, "--name Ann");
    let _eve = Bot::join(&sandbox, &invitation, "--name Eve --watch");
    drop(ann);
    let shown = tom.wait_for_all(&[" away", "B free seat", "Watching: Eve"]);
    assert!(shown.lines().any(|line| line.contains("A Ann") && line.contains("away")), "{shown}");

    x.send("free a\ntie");
    tom.wait_for_all(&["Mia (X) asks for a tie. Do you agree?", "Ctrl-Y agree", "Ctrl-X decline"]);
    tom.send(CTRL_X);
    x.expect("Tom (O) declines.");
    tom.wait_until("no request", |shown| !shown.contains("Ctrl-Y"));
    x.send("tie");
    tom.wait_for("Ctrl-Y agree");
    tom.send(CTRL_Y);
    x.expect("Tie agreed.");
}

#[test]
fn all_the_talk_can_be_read() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = join_in_full_screen(&sandbox, &invitation, "");
    (10..50).for_each(|number| x.send(&format!("say line {number}")));
    o.wait_for_all(&["line 45", "line 49", "Ctrl-R talk"]);
    o.send(CTRL_R);
    assert!(!o.wait_for_all(&["line 31", "line 49", "Esc back"]).contains("line 10"));
    o.send("\x1b[5~\x1b[5~");
    o.wait_for("line 10");
}

#[test]
fn a_watcher_keeps_their_place_and_is_offered_nothing_that_players_do() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, CLASSIC);
    let mut o = Bot::join(&sandbox, &invitation, "");
    play(&mut [&mut x, &mut o], "1 1,2 2,1 2,3 3");
    let mut watcher = join_in_full_screen(&sandbox, &invitation, "--watch");
    let shown = watcher.wait_for("look back");
    assert!(!shown.contains("undo") && !shown.contains("resign"), "{shown}");
    watcher.send("[[");
    watcher.wait_for("Looking back: move 2 of 4");
    for (request, place) in
        [("undo to 3", "Looking back: move 2 of 3"), ("undo to 1", "Trial line after move 2")]
    {
        x.send(request);
        o.expect("X asks for");
        o.send(request);
        watcher.wait_for(place);
    }
    watcher.press(ESCAPE);
    x.send("resign");
    assert!(
        !watcher.wait_for_all(&["O is the winner!", "Waiting for the players."]).contains("F5")
    );
}

#[test]
fn a_bell_ends_a_long_wait_on_a_terminal_only() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, "--players 3 --size 5 --win 4");
    let mut o = Pty::start(&sandbox, &format!("join {invitation}"), &[]);
    o.wait_for("Waiting for X.");
    let mut a = join_in_full_screen(&sandbox, &invitation, "");
    x.send("1 1");
    o.wait_for("Player O's turn");
    let bells_before = o.bells();
    o.type_in("2 2\r");
    a.wait_for("Player A's turn");
    a.send("3 3\r");
    x.expect("A plays 3 3.");
    std::thread::sleep(std::time::Duration::from_secs(11));
    x.send("1 2");
    o.wait_until("the next turn", |shown| {
        shown.contains("X | X") && shown.trim_end().ends_with(':')
    });
    o.type_in("2 3\r");
    a.wait_for_all(&["O plays 2 3.", "Player A's turn"]);
    a.send("3 4\r");
    x.expect("A plays 3 4.");
    x.expect("Enter row");
    assert!(o.bells() == bells_before + 1 && a.bells() >= 1 && !x.log.contains('\x07'));
}

#[test]
#[ignore = "it needs python3"]
fn the_sample_bot_plays_after_joining_late_a_lost_link_and_a_swap() {
    let sandbox = Sandbox::new();
    let (mut x, invitation) = Bot::host(&sandbox, "--players 2 --size 4 --win 4");
    x.send("1 1");
    x.expect("X plays 1 1.");
    let mut command = sandbox.launcher("python3");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py");
    command.args([script, crate::sandbox::PROGRAM, "join", &invitation]);
    let mut bot = Bot::of(command);
    x.expect("O plays");

    drop(x);
    bot.expect("Connection lost");
    let mut x = Bot::start(&sandbox, "host --continue");
    x.expect("O joined.");
    x.send("undo");
    x.expect("O declines.");
    x.send("computer x easy");
    x.expect("O declines.");
    x.send("board");
    for _ in 0..2 {
        // The host tries each cell in turn. One that is taken gets the same question again.
        for cell in (0..).map(|index| format!("{} {}", index / 4 % 4 + 1, index % 4 + 1)) {
            if x.expect_where(|line| line.starts_with("Enter row") || line.starts_with("Play "))
                .starts_with("Play ")
            {
                break;
            }
            x.send(&cell);
        }
        x.send("swap");
        x.expect("You play ");
    }
    x.send("q\nkept");
    bot.expect("Goodnight!");
    assert_eq!(bot.status(), Some(0));
    assert!(bot.log.contains("You play X.") && !bot.log.contains("Invalid"), "{}", bot.log);
    assert_eq!(bot.log.matches("Play again?").count(), 2, "{}", bot.log);
}

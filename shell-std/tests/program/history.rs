//! My games: what is kept, the list, and `tictactoe games`.

use std::fs;

use crate::home::{BEAT_EASY, home};
use crate::pty::{CTRL_E, DELETE, DOWN, END, ESCAPE, F7, Pty};
use crate::sandbox::{CLASSIC, Sandbox};

const X_WINS: &str = "1 1\r2 1\r1 2\r2 2\r1 3\r";
const HISTORY: &str = "state/tictactoe/history";

/// Plays on a terminal, until the program ends.
fn play(sandbox: &Sandbox, arguments: &str, typed: &str) {
    let mut pty = Pty::asking(sandbox, arguments);
    pty.type_in(typed);
    assert_eq!(pty.status(), Some(0));
}

/// The lines of `tictactoe games`, without their times.
pub fn listed(sandbox: &Sandbox) -> Vec<String> {
    let run = sandbox.run("games", "");
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
    run.stdout
        .lines()
        .map(|line| line.replace(" just now:", "").replace(" 1 minute ago:", ""))
        .collect()
}

pub fn three_games() -> Sandbox {
    let sandbox = Sandbox::new();
    play(
        &sandbox,
        "--players 1 --size 3 --win 3 --level 1 --seed 3 --names Mia",
        &format!("{BEAT_EASY}n\r"),
    );
    play(&sandbox, "--players 2 --size 15 --win 5 --view 3", "8 8\rresign\rn\r");
    play(&sandbox, "--players 5 --size 9 --win 4 --exact", "1 1\rq\rcrowd\r");
    sandbox
}

#[test]
fn games_lists_filters_opens_exports_and_deletes() {
    assert_eq!(listed(&Sandbox::new()), ["No games yet."]);
    let sandbox = three_games();
    let all = [
        "1. 9x9, exactly 4; 5 players; unfinished; 1 move",
        "2. 15x15, 5 in a row; X vs O; X won; 1 move",
        "3. 3x3, 3 in a row; Mia vs level 1; Mia won; 5 moves",
    ];
    assert_eq!(listed(&sandbox), all);
    assert!(sandbox.run("games --filter MIA", "").stdout.starts_with("3. "));
    assert!(sandbox.run("games 3", "n\n").stdout.contains("Mia (X) is the winner!"));
    assert!(sandbox.run("games --export 2", "").stdout.starts_with("Piskvorky 15x15"));
    sandbox.write("code", sandbox.run("games --export 3", "").stdout);
    assert_eq!(sandbox.load("code").move_count(), 5);
    for arguments in ["games 4", "games 0", "games --delete 4", "games --export 4"] {
        let run = sandbox.run(arguments, "y\n");
        assert!(run.status == Some(1) && run.stderr.contains("there is no game"), "{arguments}");
    }
    for answers in ["n\n", "", "what\n\nq\n"] {
        assert!(
            sandbox
                .run("games --delete 2", answers)
                .stdout
                .contains("X won; 1 move\nDelete game 2? (y/n)")
        );
    }
    assert_eq!(listed(&sandbox), all);
    assert!(
        sandbox.run("games --delete 2", "\u{FEFF} Yes\r\n").stdout.ends_with("Deleted game 2.\n")
    );
    assert_eq!(listed(&sandbox), [all[0], &all[2].replacen('3', "2", 1)]);
}

#[test]
fn each_game_of_a_series_is_kept_and_playing_on_leaves_a_finished_one_as_it_was() {
    let sandbox = Sandbox::new();
    play(&sandbox, CLASSIC, &format!("{X_WINS}undo\rredo\rr\r{X_WINS}undo\r3 3\r2 3\rn\r"));
    let results = |sandbox| {
        Vec::from_iter(
            listed(sandbox).iter().map(|line| line.split_once("O; ").unwrap().1.to_owned()),
        )
    };
    let played = ["O won; 6 moves", "X won; 5 moves", "X won; 5 moves"];
    assert_eq!(results(&sandbox), played);
    play(&sandbox, "games 2", "n\r");
    assert_eq!(results(&sandbox), played);
    play(&sandbox, "games 2", "undo\rtie\rn\r");
    assert_eq!(results(&sandbox), [&["tie; 4 moves"], &played[..]].concat());
}

#[test]
fn a_level_that_is_set_for_a_rematch_does_not_change_the_finished_game() {
    let sandbox = Sandbox::new();
    let arguments = "--players 1 --size 3 --win 3 --level 1 --seed 3";
    play(&sandbox, arguments, &format!("{BEAT_EASY}level 9\rr\rresign\rn\r"));
    assert_eq!(listed(&sandbox), ["1. 3x3, 3 in a row; you vs level 1; you won; 5 moves"]);
}

#[test]
fn a_save_that_is_played_on_stays_one_entry() {
    let sandbox = Sandbox::new();
    play(&sandbox, CLASSIC, "1 1\rq\rfriday\r");
    play(&sandbox, "--resume friday", "2 1\rq\rq\ry\r");
    assert_eq!(listed(&sandbox), ["1. 3x3, 3 in a row; X vs O; unfinished; 1 move"]);
    play(&sandbox, "--resume friday", "2 1\r1 2\r2 2\r1 3\rn\r");
    assert_eq!(listed(&sandbox), ["1. 3x3, 3 in a row; X vs O; X won; 5 moves"]);
}

#[test]
fn a_damaged_file_and_a_game_in_play_are_listed_and_hide_no_other() {
    let sandbox = three_games();
    fs::write(sandbox.path(&sandbox.files_under(HISTORY)[1]), "tictactoe game 1\n??").unwrap();
    let mut other = Pty::asking(&sandbox, CLASSIC);
    other.type_in("2 2\r");
    other.wait_for("X plays");
    let games = listed(&sandbox);
    assert!(games.len() == 4 && games[0].ends_with("unfinished; 1 move"), "{games:?}");
    assert!(
        games[2].contains("unreadable: it is damaged") && games[3].contains("Mia won"),
        "{games:?}"
    );

    let run = sandbox.run("games --delete 1", "y\n");
    assert!(run.status == Some(1) && run.stderr.contains("another program is playing"));
    // The game in play is not offered, but the one before it is.
    home(&sandbox).wait_for("9x9, exactly 4");
    assert_eq!(sandbox.run("games --delete 3", "y\n").status, Some(0));
    assert_eq!(listed(&sandbox).len(), 3);
}

#[test]
fn the_list_filters_opens_reviews_exports_and_deletes() {
    let sandbox = three_games();
    let mut pty = home(&sandbox);
    pty.click_on("My games");
    pty.wait_for_all(&["My games (3)", "5 players", "Mia won"]);
    pty.send("mia");
    assert!(!pty.wait_for("(1 of 3)").contains("5 players"));
    pty.press(F7);
    pty.wait_for("Turning point");
    pty.press("[");
    pty.wait_for("Looking back: move 4 of 5");
    pty.send("menu\r");

    pty.click_on("My games");
    pty.click_on("X won");
    pty.press(CTRL_E);
    pty.wait_for("game-2.psq");
    pty.press("\r");
    pty.wait_for("Exported to game-2.psq.");
    assert!(sandbox.run("--resume game-2.psq", "").stdout.contains("X is the winner!"));
    pty.click_on("Ctrl-E export");
    pty.wait_for("Export game 2");
    pty.press("\r");
    pty.wait_for("game-2.psq already exists");

    for key in [ESCAPE, DELETE, "\r", DELETE, DOWN, "\r"] {
        pty.press(key);
    }
    pty.wait_for_all(&["Deleted game 2.", "My games (2)"]);
    pty.click_on("Tab progress");
    pty.wait_for_all(&["highest level beaten 1", "won 1"]);
    pty.click_on("Esc back");
    pty.click_on("5 players");
    pty.click_on("5 players");
    pty.wait_for("Player O's turn");
}

#[test]
fn a_long_list_loads_whole_and_scrolls() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path(HISTORY)).unwrap();
    for number in 0..350_u64 {
        let name = format!(
            "{HISTORY}/tictactoe-{}-{number:012x}.closed.ttt",
            1_700_000_000_000_000 + number
        );
        sandbox.write(&name, include_bytes!("../data/game-v1.bin"));
    }
    let mut pty = home(&sandbox);
    pty.click_on("My games");
    assert!(!pty.wait_for("My games (350)").contains("| 350 "));
    pty.press(END);
    pty.wait_for("| 350 ");
}

//! Piskvork's `.psq` records, in and out.

use std::fs;

use tictactoe_core::{Dense, Game};
use tictactoe_tests::games::{cells, played, rules};

use crate::sandbox::{CLASSIC, Sandbox};

const RECORD: &str = "Piskvorky 15x15, 0:0, 0\n3,1,0\n15,14,0\n4,1,0\n";

fn game() -> Game<Dense> {
    played(rules(2, 15, 5), cells("1 3, 14 15, 1 4"))
}

/// A record in which X plays along the first row in these columns, and O far apart.
fn along_a_row(columns: &[u16]) -> String {
    let turn = |(turn, column)| format!("{column},1,120\n{},9,7\n", 2 * turn + 1);
    format!(
        "Piskvorky 20x20, 11:11, 0\n{}",
        String::from_iter(columns.iter().enumerate().map(turn))
    )
}

#[test]
fn a_record_loads_however_it_was_saved() {
    let utf16 = format!("\u{FEFF}{RECORD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        RECORD.trim_end().to_owned(),
        format!("{RECORD}pbrain-one.exe\n7 up, 2nd try.zip\n-1\n1,Freestyle\n")
            .replace('\n', "\r\n"),
        format!("\u{FEFF}\n{}\n", RECORD.to_lowercase().replace(',', " , ").replace('\n', " \r\r")),
    ];
    let in_latin_2 = [RECORD.as_bytes(), b"Pi\xB9ta\n"].concat();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, in_latin_2]) {
        let sandbox = Sandbox::new();
        sandbox.write("game.psq", bytes);
        let run = sandbox.run("", "y\n?\ngame.psq\nq\ncopy\n");
        assert!(
            run.stdout.contains("  1. game.psq (15 by 15, 2 players, 3 moves"),
            "{}",
            run.stdout
        );
        assert_eq!(sandbox.load("copy"), game());
    }
}

#[test]
fn a_record_is_neither_replaced_unasked_nor_deleted() {
    let sandbox = Sandbox::new();
    sandbox.write("game.psq", RECORD);
    let run = sandbox.run("--resume game.psq", "delete game.psq\nq\ngame.psq\nn\nq\n");
    run.assert_errors(&["not a saved game"]);
    assert!(run.stdout.contains("game.psq already exists") && !run.stdout.contains("Tip: "));
    assert_eq!(fs::read_to_string(sandbox.path("game.psq")).unwrap(), RECORD);
}

#[test]
fn play_that_goes_on_past_a_run_of_six_marks_an_exact_game() {
    let sandbox = Sandbox::new();
    let goes_on = along_a_row(&[1, 2, 3, 5, 6, 4]);
    sandbox.write("goes-on", &goes_on);
    sandbox.write("ends", goes_on.strip_suffix("11,9,7\n").unwrap());
    assert!(sandbox.run("--resume goes-on", "").stdout.contains("Exactly 5 in a row wins."));
    assert!(sandbox.run("--resume ends", "").stdout.contains("X is the winner!"));
}

#[test]
fn a_record_that_is_no_game_gets_an_error_that_names_the_line() {
    for (text, cause) in [
        (RECORD.replace("15x15", "20x15"), "line 1 of the record has a board of 20 by 15"),
        (RECORD.replace("15x15", "4x4"), "line 1 of the record has a board that"),
        (RECORD.replace("15x15", "15"), "line 1 of the record does not give"),
        (RECORD.replace("15,14", "16,14"), "line 3 of the record has a move that cannot"),
        (RECORD.replace("15,14", "\n3,1"), "line 4 of the record has a move that cannot"),
        (RECORD.replace("15,14,0", "oops"), "line 3 of the record is not a move"),
        (RECORD.replace("4,1,0\n", "4,1"), "line 4 of the record is not a move"),
        (RECORD.replace(',', ";").replacen(';', ",", 2), "line 2 of the record is not a move"),
        (along_a_row(&[1, 2, 3, 4, 5]), "line 11 of the record has a move that cannot"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game.psq", text);
        sandbox.run("--resume game.psq", "").assert_errors(&[cause]);
    }
}

#[test]
fn export_prints_a_game_of_five_in_a_row_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("five", Vec::from_iter(game().to_bytes()));
    let run = sandbox.run("export five", "");
    assert_eq!((run.status, &*run.stdout), (Some(0), RECORD));

    sandbox.run(CLASSIC, "q\nthree\n");
    sandbox.write("notes", "milk");
    for (name, cause) in [("three", "five in a row"), ("notes", "not a saved"), ("none", "no such")]
    {
        let run = sandbox.run(&format!("export {name}"), "");
        assert!(run.status == Some(1) && run.stdout.is_empty() && run.stderr.contains(cause));
    }
}

#[test]
fn names_go_into_a_record_and_come_back_whatever_they_look_like() {
    for names in [["Mia", "Tom"], ["1,2,3", "-1"], ["X", "=A1"], ["\"龍\"", ""], ["", "7 up, 2nd"]]
    {
        let sandbox = Sandbox::new();
        let naming = format!("name x {}\nname o {}\n", names[0], names[1]);
        sandbox.run("--moves h8i9", naming + "q\ngame\n");
        let record = sandbox.run("export game", "").stdout;
        assert!(names[0] != "Mia" || record.ends_with("9,7,0\nMia\nTom\n-1\n"), "{record}");
        sandbox.write("game.psq", record);
        let [saved, recorded] =
            ["game", "game.psq"].map(|name| sandbox.run(&format!("--resume {name}"), "").stdout);
        assert_eq!(recorded, saved);
    }
}

#[test]
fn moves_in_gomokus_notation_start_a_game_from_a_flag_or_a_file() {
    let (sandbox, listed) = (Sandbox::new(), "1. X 8 8\n2. O 7 9\n3. X 1 15\n");
    for text in ["h8i9o15", "H8, i9 ,O15", "\u{FEFF}h8\r\ni9\r\no15\r\n"] {
        sandbox.write("opening", text);
        let said = sandbox.run("--resume opening", "moves\n").stdout;
        assert!(
            said.starts_with("Players: X, O. 5 in a row wins.") && said.contains(listed),
            "{said}"
        );
    }
    assert!(sandbox.run("--moves h8i9,O15", "moves\n").stdout.contains(listed));
    let said = sandbox.run("--moves a1 --players 1 --size 3 --win 3 --names Mia", "").stdout;
    assert!(
        said.starts_with("Players: Mia (X), O (computer, normal). 3 in")
            && said.contains("O plays 2 2.")
    );
    assert_eq!(sandbox.run("--moves a1 --size 3", "").status, Some(1));
}

#[test]
fn a_move_in_that_notation_that_cannot_be_played_is_named() {
    for (moves, cause) in [
        ("h8p1", "move 2, p1, cannot be played: the cell is off"),
        ("h8a0", "move 2, a0, cannot be played: the cell is off"),
        ("a99999999999", "a99999999999, cannot be played: the cell is off"),
        ("h8H8", "move 2, h8, cannot be played: the cell is taken"),
        ("a1b1a2b2a3b3a4b4a5b5", "move 10, b5, cannot be played: the game is over"),
    ] {
        let sandbox = Sandbox::new();
        let run = sandbox.run(&format!("--moves {moves}"), "");
        assert!(run.status == Some(2) && run.stderr.contains(cause), "{}", run.stderr);
        sandbox.write("opening", moves);
        sandbox.run("--resume opening", "").assert_errors(&[cause]);
    }
    assert!(Sandbox::new().run("--moves h8é9", "").stderr.contains("\"é9\" is not a move"));
}

#[test]
fn a_record_may_leave_the_times_out() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.psq", "Piskvorky 15x15, 0:0, 0\n8,7\n9,9\n-1\n");
    sandbox.run("--resume bare.psq", "save kept\n").assert_errors(&[]);
    let moves = Vec::from_iter(sandbox.load("kept").moves().map(|cell| cell.to_string()));
    assert_eq!(moves, ["7 8", "9 9"]);
}

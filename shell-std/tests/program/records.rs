//! Piskvork's `.psq` records, in and out.

use std::fs;

use tictactoe_core::{Dense, Game};
use tictactoe_tests::games::{cells, played, rules};

use crate::sandbox::{CLASSIC, Sandbox};

const RECORD: &str = "Piskvorky 15x15, 8:8, 0\n3,1,0\n15,14,0\n4,1,0\n";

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
        assert!(run.stdout.contains("  game.psq (15 by 15, 2 players, 3 moves)"), "{}", run.stdout);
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

//! Importing and exporting Piskvork's `.psq` records, and importing lists of moves.

use std::fs;

use tictactoe_core::{Dense, Game};
use tictactoe_tests::games::{cells, played, rules};

use crate::sandbox::{CLASSIC, Run, Sandbox};

const RECORD: &str = "Piskvorky 15x15, 0:0, 0\n3,1,0\n15,14,0\n4,1,0\n";

fn game() -> Game<Dense> {
    played(rules(2, 15, 5), cells("1 3, 14 15, 1 4"))
}

/// A record in which X plays these columns of the first row, and O's moves make no line.
fn along_a_row(columns: &[u16]) -> String {
    let turn = |(turn, column)| format!("{column},1,120\n{},9,7\n", 2 * turn + 1);
    format!(
        "Piskvorky 20x20, 11:11, 0\n{}",
        String::from_iter(columns.iter().enumerate().map(turn))
    )
}

#[test]
fn a_record_loads_with_any_encoding_spacing_or_line_ends() {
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
fn a_record_is_never_deleted_and_is_replaced_only_after_a_question() {
    let sandbox = Sandbox::new();
    sandbox.write("game.psq", RECORD);
    let run = sandbox.run("--resume game.psq", "delete game.psq\nq\ngame.psq\nn\nq\n");
    run.assert_errors(&["not a saved game"]);
    assert!(run.stdout.contains("game.psq already exists") && !run.stdout.contains("Tip: Enter"));
    assert_eq!(fs::read_to_string(sandbox.path("game.psq")).unwrap(), RECORD);
}

#[test]
fn a_record_with_no_rule_is_exact_if_play_goes_on_after_six_in_a_row() {
    let sandbox = Sandbox::new();
    let goes_on = along_a_row(&[1, 2, 3, 5, 6, 4]);
    sandbox.write("goes-on", &goes_on);
    sandbox.write("ends", goes_on.strip_suffix("11,9,7\n").unwrap());
    assert!(sandbox.run("--resume goes-on", "").stdout.contains("Exactly 5 in a row wins."));
    assert!(sandbox.run("--resume ends", "").stdout.contains("X is the winner!"));
}

#[test]
fn an_invalid_record_gets_an_error_that_names_the_line() {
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
        (RECORD.replace("0:0, 0", "0:0, 2"), "line 1 of the record does not say who started"),
        (RECORD.repeat(2), "line 5 of the record starts a second game"),
        (format!("{RECORD}a.zip\nb.zip\n-1\n1,Caro\n"), "line 8 of the record says that"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game.psq", text);
        sandbox.run("--resume game.psq", "").assert_errors(&[cause]);
    }
}

#[test]
fn export_prints_five_in_a_row_and_refuses_other_games() {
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

/// Plays `input` after starting with `flags`, saves and exports the game, and returns the record.
/// Checks that resuming the record prints the same as resuming the save.
#[track_caller]
fn exported(flags: &str, input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.run(flags, format!("{input}save game\n")).assert_errors(&[]);
    let record = sandbox.run("export game", "").stdout;
    sandbox.write("game.psq", &record);
    let [saved, recorded] = ["game", "game.psq"].map(|name| {
        let output = sandbox.run(&format!("--resume {name}"), "").stdout;
        Vec::from_iter(output.lines().filter(|line| !line.starts_with("Tip: "))).join("\n")
    });
    assert!(saved.contains("in a row wins."), "{saved}");
    assert_eq!(recorded, saved, "{record}");
    record
}

#[test]
fn an_exported_game_comes_back_with_its_rule_and_result() {
    const SIX: &str = "a15a1b15c1c15e1e15g1f15i1d15";
    for (flags, input, ending) in [
        (format!("--moves {SIX} --exact"), "", "homo-1\nhomo-2\n-1\n-1,Standard\n"),
        (format!("--moves {SIX} --exact"), "resign\n", "\n1,Standard\n"),
        (format!("--moves {SIX}"), "", "\n4,1,0\n"),
        ("--moves a1b1a2b2a3b3a4b4a5 --exact".into(), "", "\n1,Standard\n"),
        ("--moves h8i9".into(), "resign\n", "homo-1\nhomo-2\n-1\n2,Freestyle\n"),
        ("--moves h8i9".into(), "tie\n", "\n0,Freestyle\n"),
        ("--players 2 --size 20 --win 5".into(), "resign\n", "\n2,Freestyle\n"),
    ] {
        let record = exported(&flags, input);
        assert!(record.ends_with(ending), "{record}");
    }
}

#[test]
fn exported_names_come_back_and_are_never_taken_for_programs() {
    for (names, lines) in [
        (["Mia", "Tom"], "homo-Mia\nhomo-Tom"),
        (["1,2,3", "-1"], "homo-1,2,3\nhomo--1"),
        (["X", "=A1"], "homo-X\nhomo-=A1"),
        (["2", "1"], "homo-\"2\"\nhomo-\"1\""),
        (["homo-1", "calc.exe"], "homo-homo-1\nhomo-calc.exe"),
        (["\"龍\"", ""], "homo-\"\"龍\"\"\nhomo-2"),
        (["", "2,Renju"], "homo-1\nhomo-2,Renju"),
    ] {
        let [x, o] = names;
        let record = exported("--moves h8i9", &format!("name x {x}\nname o {o}\n"));
        assert!(record.ends_with(&format!("9,7,0\n{lines}\n-1\n")), "{record}");
    }
}

/// These files were written by `export` before it put `homo-` in front of names.
#[test]
fn exported_records_with_bare_or_quoted_names_keep_them() {
    for (record, players) in [
        (include_str!("../data/records/bare-names.psq"), "Mia (X), Zoë K (O)"),
        (include_str!("../data/records/quoted-names.psq"), "1,2,3 (X), 2,Standard (O)"),
        (include_str!("../data/records/symbol-for-x.psq"), "X, 🙂 (O)"),
        (include_str!("../data/records/symbol-for-o.psq"), "X (X), O"),
        (include_str!("../data/records/name-like-a-prefix.psq"), "homo-sapiens (X), Tom (O)"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game.psq", record);
        let output = sandbox.run("--resume game.psq", "moves\n").stdout;
        assert!(output.contains(&format!("Players: {players}. 5 in a row wins.")), "{output}");
        assert!(output.contains("1. X 8 8\n2. O 7 9\n"), "{output}");
    }
}

#[test]
fn moves_that_may_be_several_games_are_refused() {
    let (sandbox, moves) = (Sandbox::new(), "d3e5f6d7\nk10j10i9j9m7\n");
    sandbox.write("openings", moves);
    sandbox.run("--resume openings", "").assert_errors(&["this may be several games"]);

    let mut command = sandbox.command("--moves");
    command.arg(moves);
    let run = Run::with_input(command, "");
    assert!(run.status == Some(2) && run.stderr.contains("several games"), "{}", run.stderr);
}

#[test]
fn moves_in_gomokus_notation_start_a_game_from_a_flag_or_a_file() {
    let (sandbox, listed) = (Sandbox::new(), "1. X 8 8\n2. O 7 9\n3. X 1 15\n");
    for text in ["h8i9o15", "H8, i9 ,O15", "\u{FEFF}h8\r\ni9\r\no15\r\n"] {
        sandbox.write("opening", text);
        let output = sandbox.run("--resume opening", "moves\n").stdout;
        assert!(
            output.contains("Players: X, O. 5 in a row wins.") && output.contains(listed),
            "{output}"
        );
    }
    assert!(sandbox.run("--moves h8i9,O15", "moves\n").stdout.contains(listed));
    let output = sandbox.run("--moves a1 --players 1 --size 3 --win 3 --names Mia", "").stdout;
    assert!(
        output.starts_with("Players: Mia (X), O (computer, normal). 3 in")
            && output.contains("O plays 2 2.")
    );
    assert_eq!(sandbox.run("--moves a1 --size 3", "").status, Some(1));
}

#[test]
fn an_illegal_move_in_gomokus_notation_is_named_in_the_error() {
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
fn a_record_without_times_loads() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.psq", "Piskvorky 15x15, 0:0, 0\n8,7\n9,9\n-1\n");
    sandbox.run("--resume bare.psq", "save kept\n").assert_errors(&[]);
    let moves = Vec::from_iter(sandbox.load("kept").moves().map(|cell| cell.to_string()));
    assert_eq!(moves, ["7 8", "9 9"]);
}

//! SGF, PlayOK's records, numbered lists and links: by file and by paste, and SGF as an export.

use std::fs;

use crate::sandbox::Sandbox;

const SGF: &str =
    "(;GM[4]FF[4]SZ[15]RU[Renju]\nPB[Mia]PW[Tom]RE[W+R]\n;B[hh];W[ig]\n;B[gj];W[oa])\n";
const PLAYOK: &str = "[Event \"?\"]\n[Black \"Tom\"]\n[White \"Mia\"]\n[Result \"1-0\"]\n\
    [GameType \"61,15\"]\n\n1. h8 i9 2. g6 white\n3. -- o15 1-0\n";
const LIST: &str = "1. h8 i9\n2. g6 o15\n";
const LINK: &str = "https://example.org/board#/h8i9g6o15\n";
const MOVES: &str = "1. X 8 8\n2. O 7 9\n3. X 10 7\n4. O 1 15\n";

/// What `moves` prints after the record has been loaded with these flags.
fn loaded(record: impl AsRef<[u8]>, flags: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("record", record);
    sandbox.run(&format!("--resume record {flags}"), "moves\n").stdout
}

#[track_caller]
fn assert_has(output: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| output.contains(part)), "wanted {parts:?} in:\n{output}");
}

#[test]
fn every_kind_loads_by_file_and_by_paste_however_it_was_saved() {
    for record in [SGF, PLAYOK, LIST, LINK] {
        let clean = loaded(record, "");
        assert_has(&clean, &[MOVES]);
        let utf16 = format!("\u{FEFF}{record}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            record.replace('\n', "\r\n"),
            record.replace('\n', "\r"),
            format!("\u{FEFF}\n{}", record.replace('\n', " \n\n")),
            record.trim_end().to_owned(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(loaded(bytes, ""), clean);
        }
        for text in [record.to_uppercase(), record.to_lowercase()] {
            assert_eq!(loaded(text, "").to_lowercase(), clean.to_lowercase());
        }
        let pasted = Sandbox::new().run("", format!("{record}moves\n"));
        pasted.assert_errors(&[]);
        assert_has(&pasted.stdout, &[MOVES]);
    }
}

#[test]
fn a_records_rule_names_and_result_are_kept() {
    let players = "Players: Mia (X), Tom (O). 5 in a row wins.";
    assert_has(&loaded(SGF, ""), &[players, "Renju rules.", "Tom (O) is the winner!"]);
    // Mia has the second column, and takes X. So Tom's win is O's.
    let swapped = PLAYOK.replace("white\n3. -- o15", "black\n3. o15");
    assert_has(&loaded(swapped, ""), &[players, "Tom (O) is the winner!"]);
    assert_has(&loaded(PLAYOK, ""), &["Tom (X), Mia (O).", "Tom (X) is the winner!"]);
}

#[test]
fn flags_supply_what_a_record_does_not_say_and_the_program_says_what_it_assumed() {
    assert_has(&loaded(LINK, ""), &["15 by 15 is assumed", "five or more in a row is assumed"]);
    let with_flags = loaded(LINK, "--size 19 --renju");
    assert_has(&with_flags, &["19 by 19 is assumed", "Renju rules.", "1. X 12 8\n"]);
    assert_has(&loaded(SGF, "--size 19 --exact"), &["own size", "own rule", "Renju rules.", MOVES]);
    assert!(!loaded(SGF, "").contains("assumed"));
}

#[test]
fn sgf_with_gos_number_variations_or_another_encoding_gives_its_main_line() {
    let varied = b"(;GM[1]CA[UTF-8]SZ[15]PB[\x95\x5c]PW[Tom];B[hh]C[(;W[aa\\])]LB[aa:A]\
        (;W[ig];B[gj](;W[oa])(;W[ob]))(;W[aa]))";
    assert_has(&loaded(varied, ""), &[MOVES, "only its main line", "X's name was left", "Tom (O)"]);
    assert_has(&loaded("(;GM[1]SZ[19]RU[Gomoku];B[ss])", ""), &["1. X 19 19\n"]);
}

#[test]
fn what_would_be_misread_gets_an_error_that_names_the_cause() {
    for (record, cause) in [
        (&*SGF.replace(";B[hh]", "AB[aa][bb];B[hh]"), "set-up stones"),
        (&SGF.replace("W[ig]", "W[]"), "move 2 is a pass"),
        (&SGF.replace("W[ig]", "W[tt]"), "move 2 is a pass"),
        (&SGF.replace("W[ig]", "B[ig]"), "move 2 is out of turn"),
        (&SGF.replace("W[ig]", "W[hh]"), "move 2, hh, cannot be played"),
        (&SGF.replace("SZ[15]", "SZ[15:19]"), "not square"),
        (&SGF.replace("Renju", "Caro"), "caro"),
        (&SGF.replace("GM[4]", "GM[3]"), "another game"),
        (&SGF.replace(')', ""), "cut short"),
        (&SGF.repeat(2), "several games"),
        ("(;GM[1]SZ[19]RU[Japanese];B[pd];W[dp])", "a game of Go"),
        (&PLAYOK.repeat(2), "several games"),
        (&PLAYOK.replace("61,15", "20,8"), "another game"),
        (&LIST.repeat(2), "several games"),
        ("1. h8 pass 2. g6", "move 2 is a pass"),
        ("1. h8 i9 2. g6 3. a1 a2", "one may be missing"),
        ("<?xml version=\"1.0\"?><database/>", "the kinds that can be read are saves, game codes"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("record", record);
        sandbox.run("--resume record", "").assert_errors(&[cause]);
    }
    let run = Sandbox::new().run("", format!("{}n\n", SGF.replace("W[ig]", "W[]")));
    run.assert_errors(&["cannot load the pasted game: move 2 is a pass"]);
    assert!(run.stdout.ends_with("1 is you against the computer)\n"), "{}", run.stdout);
}

#[test]
fn a_forbidden_last_move_is_left_out_only_where_it_lost_the_game() {
    let record = "(;GM[4]RU[Renju]RE[W+F];B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh])";
    assert_has(&loaded(record, ""), &["made a double three, and was left out", "O is the winner!"]);
    assert_has(&loaded(record.replace("RE[W+F]", ""), ""), &["Error: ", "a double three"]);
}

#[test]
fn an_export_has_the_rule_names_and_result_and_loads_again() {
    let sandbox = Sandbox::new();
    let opening = "name x a](;B[aa\nname o 龍 \"=1\n3 3\n8 8\n12 4\nx\n5 5\nresign\nsave game\n";
    sandbox.run("--renju --swap2", opening).assert_errors(&[]);
    let sgf = sandbox.run("export game --format sgf", "").stdout;
    assert_has(&sgf, &["GM[4]", "SZ[15]", "RU[Renju]", "PW[a\\](;B[aa]", "RE[W+R]", ";B[dl]"]);
    let saved = sandbox.load_table("game");
    for record in [sgf, sandbox.run("export game", "").stdout] {
        sandbox.write("record", record);
        sandbox.run("--resume record", "save copy\n").assert_errors(&[]);
        let copy = sandbox.load_table("copy");
        assert!(copy.game().moves().eq(saved.game().moves()));
        assert_eq!((copy.game().rules(), copy.outcome()), (saved.game().rules(), saved.outcome()));
        assert!(copy.game().rules().players().iter().all(|it| copy.name(it) == saved.name(it)));
        fs::remove_file(sandbox.path("copy")).unwrap();
    }
}

#[test]
fn an_export_has_comments_once_the_game_has_been_reviewed() {
    let (sandbox, moves) = (Sandbox::new(), "--moves h8a1i8a3j8a5k8a7l8");
    sandbox.run(moves, "save game\n");
    assert!(!sandbox.run("export game --format sgf", "").stdout.contains("C["));
    let asked = sandbox.run("export game --format sgf --review", "").stdout;
    assert_has(&asked, &["]C[Move ", "Better was "]);
    assert_has(&loaded(&asked, ""), &["X is the winner!"]);
    sandbox.run("--resume game", "review\n");
    assert_eq!(sandbox.run("export game --format sgf", "").stdout, asked);
}

//! Saves: writing, loading, listing and deleting the files that players name.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

use tictactoe_tests::games::{rules, scattered};

use crate::sandbox::{CLASSIC, Run, Sandbox};

#[test]
fn a_file_that_cannot_be_loaded_gets_one_error_that_names_the_cause() {
    let sandbox = Sandbox::new();
    let game = scattered(rules(2, 9, 5), 9, 10, 1);
    let blob: Vec<u8> = game.to_bytes().collect();
    let changed = |index: usize| [&blob[..index], &[blob[index] + 3], &blob[index + 1..]].concat();
    for (name, bytes) in [
        ("empty", vec![]),
        ("cut", blob[..15].to_vec()),
        ("damaged", changed(15)),
        ("newer", changed(4)),
        ("foreign", b"%PDF".to_vec()),
    ] {
        sandbox.write(name, bytes);
    }
    sandbox.write(
        "log",
        format!("\u{FEFF}code\n{}Goodnight!\n", game.to_code()).replace('\n', "\r\n"),
    );
    let run = sandbox.run("", "y\nmissing\n.\nempty\ncut\ndamaged\nnewer\nforeign\n'log'\n");
    run.assert_errors(&[
        "no such file",
        "is a folder",
        "is empty",
        "cut short",
        "is damaged",
        "newer version",
        "not a saved game",
    ]);
    assert!(run.stdout.contains(&game.to_string()));
}

#[test]
fn a_failed_save_keeps_the_game_and_the_older_file() {
    let sandbox = Sandbox::new();
    sandbox.write("locked", "older");
    let mut permissions = sandbox.path("locked").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("locked"), permissions).unwrap();

    let run = sandbox.run(CLASSIC, "2 2\nq\nnowhere/game\n.\nnew/\nlocked\ny\ngame\n");
    run.assert_errors(&["folder does not exist", "is a folder", "is a folder", "read-only"]);
    assert_eq!(fs::read(sandbox.path("locked")).unwrap(), b"older");
    assert_eq!(
        (sandbox.load("game").move_count(), sandbox.names(".")),
        (1, vec!["game".into(), "locked".into()])
    );
}

#[test]
fn help_lists_saved_games_newest_first_and_no_other_files() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "not a game");
    sandbox.run(CLASSIC, "save\nb newer\nq\na older\n");
    fs::File::options()
        .write(true)
        .open(sandbox.path("a older"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    let game = "(3 by 3, 2 players, 0 moves)";
    let list = format!("first:\n  1. b newer {game}\n  2. a older {game}\nEnter");
    assert!(sandbox.run("", "y\n?\n").stdout.contains(&list));
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_link_and_a_tilde_and_keeps_the_files_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("home")).unwrap();
    sandbox.run(CLASSIC, "q\n~/partie à deux\n");
    let target = sandbox.path("home/partie à deux");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("home/partie à deux", sandbox.path("link")).unwrap();

    sandbox.run("--resume link", "2 2\nq\nlink\n").assert_errors(&[]);
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(
        (
            sandbox.load("home/partie à deux").move_count(),
            target.metadata().unwrap().permissions().mode() & 0o777
        ),
        (1, 0o600)
    );
}

#[test]
fn a_finished_game_can_be_drawn_sent_saved_and_undone() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run(CLASSIC, "1 1\n2 1\n1 2\n2 2\n1 3\nboard\ncode\nsave won\nundo\nq\nundone\n");
    run.assert_errors(&[]);
    sandbox.write("log", &run.stdout);
    assert_eq!(run.stdout.matches("1   X | X | X\n").count(), 2);
    assert_eq!(["log", "won", "undone"].map(|name| sandbox.load(name).move_count()), [5, 5, 4]);
}

#[test]
fn notes_with_a_code_in_them_are_neither_replaced_unasked_nor_deleted() {
    let sandbox = Sandbox::new();
    let notes = format!("Buy milk.\n{}", scattered(rules(2, 9, 5), 3, 4, 1).to_code());
    sandbox.write("notes.txt", &notes);
    let run = sandbox.run("--resume notes.txt", "9 9\ndelete notes.txt\nq\nnotes.txt\nn\ngame\n");
    assert!(run.stdout.contains("\nnotes.txt already exists. Overwrite it? (y/n)\n"));
    assert!(!run.stdout.contains("Tip: ") && run.errors().len() == 1, "{}", run.stdout);
    assert_eq!(fs::read_to_string(sandbox.path("notes.txt")).unwrap(), notes);
    assert_eq!(sandbox.load("game").move_count(), 5);
}

#[test]
fn the_second_of_two_programs_to_save_a_game_is_asked_to_overwrite() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "q\ng\n");
    let mut second = sandbox.command("--resume g").spawn().unwrap();
    // It loads the game before it prints anything.
    second.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(!sandbox.run("--resume g", "1 1\n1 2\nq\ng\n").stdout.contains("already exists"));

    second.stdin.take().unwrap().write_all(b"3 3\nq\ng\nn\nh\n").unwrap();
    assert!(Run::of(second).stdout.contains("\ng already exists. Overwrite it? (y/n)\n"));
    assert_eq!(["g", "h"].map(|name| sandbox.load(name).move_count()), [2, 1]);
}

#[test]
fn every_text_that_loads_is_listed() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(2, 40, 5), 40, 60, 1));
    let code = game.to_code().to_string();
    let stamped =
        |stamp: &str| code.lines().flat_map(|line| [stamp, line, "\n"]).collect::<String>();
    let utf16 = format!("\u{FEFF}{code}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts: [(&str, Vec<u8>); 6] = [
        ("stamped", stamped("12:00:01 ").into()),
        ("stamped in brackets", stamped("[12:00:01.250] ").into()),
        ("stamped with a zone", stamped("2026-03-01T12:00:07Z ").into()),
        ("lower case", code.to_lowercase().into()),
        ("utf-16", utf16),
        ("after a long note", ("All work and no play.\n".repeat(100_000) + &code).into()),
    ];
    texts.iter().for_each(|(name, text)| sandbox.write(name, text));
    let list = sandbox.run("", "y\n?\n").stdout;
    for (name, _) in texts {
        assert!(list.contains(&format!(". {name} (40 by 40, 2 players, 60 moves)\n")), "{list}");
        let run = sandbox.run("", format!("y\n{name}\n"));
        assert!(run.stdout.contains(&game.to_string()), "{name}: {:?}", run.errors());
    }
}

#[test]
fn a_save_is_deleted_after_a_yes_and_no_other_file_is() {
    let sandbox = Sandbox::new();
    sandbox.write("notes", "mine");
    let answers = "save a\nsave b\ndelete a\nn\ndelete b\ny\ndelete b\ndelete notes\ndelete .\n";
    let run = sandbox.run(CLASSIC, answers);
    run.assert_errors(&["no such file", "notes", "is a folder"]);
    assert_eq!(run.stdout.matches("\nDeleted ").count(), 1);
    assert!(
        sandbox.path("a").exists() && !sandbox.path("b").exists() && sandbox.path("notes").exists()
    );
}

#[test]
fn a_name_may_be_as_long_as_the_system_allows() {
    let (sandbox, name) = (Sandbox::new(), "n".repeat(255));
    sandbox.run(CLASSIC, format!("2 2\nq\n{name}\n")).assert_errors(&[]);
    sandbox.run(&format!("--resume {name}"), format!("1 1\nq\n{name}\n")).assert_errors(&[]);
    assert_eq!(sandbox.load(&name).move_count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_text_can_be_resumed_and_saved_to() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    let path = sandbox.path("").join(std::ffi::OsStr::from_bytes(b"caf\xE9"));
    sandbox.run(CLASSIC, "2 2\nq\ngame\n");
    fs::rename(sandbox.path("game"), &path).unwrap();
    let mut command = sandbox.command("--resume");
    command.arg(path.file_name().unwrap());
    let run = Run::with_input(command, "1 1\nq\ncaf\\xe9\n");
    assert!(run.stdout.ends_with("Game saved to caf\\xe9.\nGoodnight!\n"), "{}", run.stdout);
    fs::rename(&path, sandbox.path("game")).unwrap();
    assert_eq!((sandbox.load("game").move_count(), sandbox.names(".").len()), (2, 1));
}

#[test]
fn a_save_is_found_by_its_number_in_the_list_or_without_its_extension() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "name x Mia\nsave friday.ttt\n1 1\nsave 1\n2 2\nq\nnewest\n");
    let moves_of = |answers: &str| {
        let run = sandbox.run("", format!("y\n{answers}\nshow 0\n"));
        run.stdout.split_once("After move 0 of ").map(|(_, rest)| rest[..1].to_owned())
    };
    assert_eq!(moves_of("friday").unwrap(), "0");
    assert_eq!(moves_of("?\n3").unwrap(), "0");
    // A name comes before a number, and a number needs the list.
    assert_eq!(moves_of("?\n1").unwrap(), "1");
    assert_eq!([moves_of("3"), moves_of("?\n9")], [None, None]);
    assert!(
        sandbox
            .run("", "y\n?\n")
            .stdout
            .contains(". friday.ttt (3 by 3, 2 players, 0 moves, Mia)\n")
    );
}

#[test]
fn a_number_is_refused_once_a_deletion_has_changed_the_list() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "save a\nsave b\nsave c\n");
    sandbox.run("", "delete\ndelete 1\ny\ndelete 2\n").assert_errors(&["list"]);
    assert_eq!(sandbox.names("."), ["a", "b"]);
}

#[test]
fn a_number_means_the_save_that_was_shown_though_another_program_has_saved_since() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "1 1\nq\nshown\n");
    let mut child = sandbox.command("").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"y\n?\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("1. shown")));
    sandbox.run(CLASSIC, "2 2\nq\nnewer\n");
    child.stdin.take().unwrap().write_all(b"1\nmoves\n").unwrap();
    assert!(Vec::from_iter(lines).contains(&"1. X 1 1".into()));
    child.wait().unwrap();
}

#[test]
fn the_tips_of_an_import_are_shown_when_it_is_loaded_and_not_when_it_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("old.psq", b"Piskvorky 15x15, 11:11, 0\n8,8,12\n9,7,0\nJi\xF8\xED\nTom\n-1\n");
    let listed = sandbox.run("--view 1", "y\n?\nb\nn\n2\n15\n5\n").stdout;
    assert!(listed.contains("1. old.psq") && !listed.contains("left out"), "{listed}");
    let loaded = sandbox.run("--view 1", "y\n?\n1\ndelete old.psq\n");
    assert_eq!(loaded.stdout.matches("Tip: X's name was left out").count(), 1, "{}", loaded.stdout);
    loaded.assert_errors(&["old.psq"]);
}

#[cfg(windows)]
#[test]
fn windows_paths_work_however_long_and_forbidden_names_get_their_cause() {
    let sandbox = Sandbox::new();
    let deep = vec!["a long folder's name"; 14].join("\\");
    for folder in ["home", &deep] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    let whole = sandbox.path("whole.ttt").display().to_string();
    let answers = format!(
        "2 2\nsave CON\nsave nul.ttt\nsave a?b\nsave ~\\Zoë\nsave \"{whole}\"\nsave {deep}\\game\n\
         1 1\nq\n{deep}\\game\n"
    );
    sandbox.run(CLASSIC, answers).assert_errors(&["CON for a device", "NUL for a", "allow '?'"]);
    assert_eq!(["home/Zoë", "whole.ttt"].map(|name| sandbox.load(name).move_count()), [1, 1]);
    let run = sandbox.run("", format!("y\n{deep}\\GAME\nmoves\n"));
    assert!(run.stdout.contains("2. O 1 1"), "{}", run.stdout);
}

#[test]
fn a_piped_game_is_rescued_to_the_state_folder_and_so_is_one_whose_save_has_gone() {
    for answers in ["2 2\n", "2 2\nsave game\ndelete ./game\ny\n"] {
        let sandbox = Sandbox::new();
        assert!(sandbox.run(CLASSIC, answers).stderr.contains("tictactoe --resume "));
        assert_eq!(sandbox.rescued(), [1]);
    }
}

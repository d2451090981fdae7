use std::fs;

use tictactoe_tests::games::{rules, scattered};

use crate::sandbox::{CLASSIC, Sandbox};

#[test]
fn a_file_that_cannot_be_loaded_gets_one_error_that_names_the_cause() {
    let sandbox = Sandbox::new();
    let game = scattered(rules(2, 9, 5), 9, 10, 1);
    let blob: Vec<u8> = game.to_bytes().collect();
    let changed = |index: usize| [&blob[..index], &[blob[index] + 2], &blob[index + 1..]].concat();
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
    let list = format!("first:\n  b newer {game}\n  a older {game}\nEnter");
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

//! What is kept of an unsaved game when the program stops, and how it is opened by its name.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, ChildStdout};

use rustix::process::Signal;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Player};
use tictactoe_tests::games::{rules, scattered};

use crate::journal::{continued, moves, offered, open_and_save, play_to_end, playing};
#[cfg(feature = "network")]
use crate::network::Bot;
use crate::pty::CTRL_C;
use crate::sandbox::{CLASSIC, CURRENT, PROGRAM, Run, STATE, Sandbox, signal};

/// Types `answers`, and reads up to a line that starts with `until`. The input stays open.
pub fn start(
    sandbox: &Sandbox,
    arguments: &str,
    answers: &str,
    until: &str,
) -> (Child, BufReader<ChildStdout>) {
    let mut child = sandbox.command(arguments).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(answers.as_bytes()).unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    assert!((&mut output).lines().any(|line| line.unwrap().starts_with(until)));
    (child, output)
}

#[test]
fn at_the_end_of_input_standard_error_gives_a_command_that_resumes() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(CLASSIC);
    command.env("XDG_STATE_HOME", sandbox.path("it's here"));
    let run = Run::with_input(command, "2 2\n");
    assert_eq!(run.status, Some(1));

    let arguments = run.stderr.lines().find_map(|line| line.strip_prefix("  tictactoe ")).unwrap();
    let mut shell = sandbox.launcher("sh");
    shell.args(["-c", &format!("\"$0\" {arguments}"), PROGRAM]);
    assert!(Run::with_input(shell, "").stdout.contains("2     | X |"));
}

#[test]
fn a_piped_game_that_is_unchanged_or_finished_leaves_nothing() {
    let sandbox = Sandbox::new();
    for answers in ["", "2 2\nsave\ngame\n", "2 2\nnew\ny\n", "1 1\n2 1\n1 2\n2 2\n1 3\n"] {
        assert!(!sandbox.run(CLASSIC, answers).stderr.contains("--resume"));
    }
    assert!(!sandbox.path("state").exists());
}

#[test]
fn a_signal_rescues_the_game_while_waiting_or_drawing() {
    for (number, status) in [(Signal::INT, 130), (Signal::HUP, 129), (Signal::TERM, 143)] {
        for (arguments, answers, until) in [
            (CLASSIC, "2 2\n", "Player O's turn"),
            // Nobody reads the rest of this board, so the write blocks.
            ("--players 2 --size 999 --win 5", "2 2\n", "X plays"),
        ] {
            let sandbox = Sandbox::new();
            let (mut child, _output) = start(&sandbox, arguments, answers, until);
            let _input = child.stdin.take();
            signal(&child, number);
            let run = Run::of(child);
            assert!(
                run.status == Some(status)
                    && run.stderr.contains("--resume")
                    && sandbox.rescued().len() == 1,
                "{arguments}"
            );
        }
    }
}

#[test]
fn a_closed_output_rescues_the_game() {
    let sandbox = Sandbox::new();
    let (mut child, output) = start(&sandbox, "--players 2 --size 999 --win 5", "2 2\n", "X plays");
    let _input = child.stdin.take();
    drop(output);
    assert_eq!((Run::of(child).status, sandbox.rescued()), (Some(1), vec![1]));
}

#[test]
fn a_script_that_is_cut_short_at_the_same_place_leaves_one_file() {
    let sandbox = Sandbox::new();
    let run_script = || sandbox.run(CLASSIC, "2 2\n").resume_path().to_owned();
    let mut paths = vec![run_script()];
    std::thread::scope(|scope| {
        let runs = Vec::from_iter((0..8).map(|_| scope.spawn(run_script)));
        paths.extend(runs.into_iter().map(|run| run.join().unwrap()));
    });
    assert_eq!((sandbox.rescued(), sandbox.history()), (vec![1], vec![]));
    for path in paths {
        assert!(sandbox.run(&format!("--resume {path}"), "").stdout.contains("2     | X |"));
    }
}

#[test]
fn every_piped_game_is_kept_and_the_latest_five_are_listed() {
    let sandbox = Sandbox::new();
    let run_script =
        |row| sandbox.run("--players 2 --size 30 --win 5 --view 1", format!("{row} 1\n"));
    let first = run_script(1).resume_path().to_owned();
    (2..=25).for_each(|row| drop(run_script(row)));
    assert_eq!((sandbox.rescued().len(), sandbox.history().len()), (5, 20));
    assert!(sandbox.run(&format!("--resume {first}"), "moves\n").stdout.contains("1. X 1 1\n"));
    run_script(2);
    assert_eq!(sandbox.files_under(STATE).len(), 25);

    let said = sandbox.run("--view 1", "y\n?\n2\nmoves\n").stdout;
    assert!(said.matches(". rescue-").count() == 5 && said.contains("1. X 25 1\n"), "{said}");
}

#[test]
fn a_script_does_not_replace_what_a_player_saved_over_its_game() {
    let sandbox = Sandbox::new();
    let path = sandbox.run(CLASSIC, "2 2\n").resume_path().to_owned();
    let resume = format!("--resume {path}");
    sandbox.run(&resume, format!("1 1\nq\n{path}\n")).assert_errors(&[]);
    (0..2).for_each(|_| drop(sandbox.run(CLASSIC, "2 2\n")));
    assert_eq!((sandbox.rescued(), sandbox.history()), (vec![1], vec![2]));
    assert!(sandbox.run(&resume, "moves\n").stdout.contains("2. O 1 1"));
}

#[test]
fn without_a_state_folder_a_game_goes_to_the_temporary_one() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file, not a folder");
    let run = sandbox.run(CLASSIC, "2 2\n");
    assert_eq!(sandbox.path(&sandbox.files_under("tmp")[0]).to_str(), Some(run.resume_path()));
    let said = sandbox.run("", "y\n?\n1\nmoves\n").stdout;
    assert!(said.contains("\n  1. rescue-") && said.contains("1. X 2 2"), "{said}");
}

#[test]
fn the_last_resort_code_has_the_score_and_the_moves_to_redo() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file, not a folder");
    sandbox.write("tmp", "another");
    let run = sandbox.run(CLASSIC, "resign\nr\n1 1\n2 2\nundo\n");
    let table = Table::<Dense>::from_bytes(run.stderr.as_bytes()).unwrap();
    assert_eq!((table.score().wins(Player::O), table.undone().len()), (1, 1));
}

#[test]
fn the_state_folder_and_its_files_are_private() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("state/tictactoe")).unwrap();
    fs::set_permissions(sandbox.path("state/tictactoe"), fs::Permissions::from_mode(0o755))
        .unwrap();
    sandbox.run(CLASSIC, "2 2\n");
    let _playing = playing(&sandbox, CLASSIC, "1 1\r");

    let mode = |name: &str| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let modes = Vec::from_iter(sandbox.files_under(STATE).iter().map(|name| mode(name)));
    assert_eq!(([STATE, CURRENT].map(mode), modes), ([0o700; 2], vec![0o600; 2]));
}

#[test]
fn the_last_resort_code_is_whole_however_late_it_is_read() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(2, 999, 99), 999, 50_000, 1));
    sandbox.write("game", Vec::from_iter(game.to_bytes()));
    sandbox.write("state", "a file, not a folder");
    sandbox.write("tmp", "another");
    let (mut child, _output) = start(&sandbox, "--resume game --view 1", "undo\n", "Players");
    drop(child.stdin.take());
    // The program waits only a second for any other message to be read.
    std::thread::sleep(std::time::Duration::from_secs(3));
    sandbox.write("stderr", Run::of(child).stderr);
    assert_eq!(sandbox.load("stderr").move_count(), 49_999);
}

#[test]
fn a_game_whose_save_has_gone_is_rescued() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "1 1\nsave game\n");
    assert_eq!(sandbox.rescued(), [0; 0]);
    sandbox.run("--resume game", "delete ./game\ny\n");
    assert_eq!(sandbox.rescued(), [1]);

    let sandbox = Sandbox::new();
    let (child, _output) = start(&sandbox, CLASSIC, "1 1\n2 2\nsave game\n", "Game saved");
    fs::remove_file(sandbox.path("game")).unwrap();
    signal(&child, Signal::INT);
    assert_eq!((Run::of(child).status, sandbox.rescued()), (Some(130), vec![2]));
}

/// Interrupts a game after X 2 2, and returns the path that the program prints for it.
fn interrupt_a_game(sandbox: &Sandbox) -> String {
    let mut pty = playing(sandbox, CLASSIC, "2 2\r");
    pty.type_in(CTRL_C);
    assert_eq!(pty.status(), Some(130));
    let shown = pty.screen().contents();
    let path = shown.split_once("--resume ").expect(&shown).1.trim_end();
    assert!(fs::exists(path).unwrap());
    path.into()
}

#[test]
fn an_interrupted_game_is_offered_to_people_but_not_to_pipes() {
    let sandbox = Sandbox::new();
    interrupt_a_game(&sandbox);
    assert!(!sandbox.run("", "").stdout.contains("Tip: "));
    assert_eq!(offered(&sandbox).unwrap(), "3 by 3, 2 players, 1 move.");
}

#[test]
fn the_printed_path_follows_the_game_and_leaves_no_second_copy() {
    let sandbox = Sandbox::new();
    let resume = format!("--resume {}", interrupt_a_game(&sandbox));
    sandbox.run(&resume, "moves\n").assert_errors(&[]);
    assert_eq!(sandbox.rescued(), [1]);
    sandbox.run(&resume, "1 1\n").assert_errors(&[]);
    playing(&sandbox, &resume, "2 1\r").kill();
    assert_eq!(sandbox.rescued(), [3]);
    play_to_end(&sandbox, &resume, "1 2\r2 3\r", "n\r");
    assert_eq!((offered(&sandbox), sandbox.rescued(), sandbox.history()), (None, vec![], vec![5]));
    assert!(sandbox.run(&resume, "").stdout.contains("X is the winner!"));
}

#[test]
fn discarding_the_changes_to_a_game_loaded_by_its_name_keeps_it_as_it_was() {
    let sandbox = Sandbox::new();
    let resume = format!("--resume {}", interrupt_a_game(&sandbox));
    play_to_end(&sandbox, &resume, "1 1\r", "q\rq\ry\r");
    assert_eq!((sandbox.rescued(), sandbox.history()), (vec![], vec![1]));
    assert_eq!(moves(open_and_save(&sandbox, &resume).0.unwrap().game()), "2 2");
}

#[test]
fn a_stored_game_can_be_saved_over_and_deleted_by_its_name() {
    let sandbox = Sandbox::new();
    let path = interrupt_a_game(&sandbox);
    let resume = format!("--resume {path}");
    playing(&sandbox, &resume, &format!("1 1\rsave {path}\r3 3\r")).kill();
    assert_eq!((sandbox.rescued(), sandbox.history()), (vec![3], vec![2]));
    sandbox.run("--continue", "q\nq\ny\n").assert_errors(&[]);
    sandbox.run(&resume, format!("1 3\nq\n{path}\n")).assert_errors(&[]);
    assert_eq!(moves(open_and_save(&sandbox, &resume).0.unwrap().game()), "2 2, 1 1, 1 3");

    sandbox.run("", format!("delete {path}\ny\n")).assert_errors(&[]);
    assert_eq!(sandbox.files_under(STATE), [""; 0]);
}

#[test]
fn a_game_in_play_cannot_be_saved_over_or_deleted_by_another_program() {
    let sandbox = Sandbox::new();
    let pty = playing(&sandbox, CLASSIC, "1 1\r2 2\r");
    let path = &sandbox.files_under(STATE)[0];
    let run = sandbox.run(CLASSIC, format!("delete {path}\ny\nsave {path}\ny\n"));
    run.assert_errors(&["another program is playing"; 2]);
    pty.kill();
    assert_eq!(moves(&continued(&sandbox)), "1 1, 2 2");
}

#[test]
fn a_game_that_deletes_its_own_file_is_still_rescued() {
    let sandbox = Sandbox::new();
    let path = interrupt_a_game(&sandbox);
    let run = sandbox.run(&format!("--resume {path}"), format!("delete {path}\ny\n"));
    assert!(run.stdout.contains("Deleted ") && run.resume_path() != path, "{}", run.stdout);
    assert_eq!(sandbox.rescued(), [1]);
}

#[cfg(feature = "network")]
#[test]
fn an_interrupted_game_that_is_being_hosted_is_not_offered() {
    let sandbox = Sandbox::new();
    let _host = Bot::host(&sandbox, &format!("--resume {}", interrupt_a_game(&sandbox)));
    assert_eq!(offered(&sandbox), None);
}

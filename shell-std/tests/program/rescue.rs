use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, ChildStdout};

use rustix::process::Signal;
use tictactoe_tests::games::{rules, scattered};

use crate::pty::Pty;
use crate::sandbox::{CLASSIC, PROGRAM, Run, Sandbox, signal};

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
fn a_game_without_changes_or_with_an_end_is_not_rescued() {
    let sandbox = Sandbox::new();
    for answers in ["", "2 2\nsave\ngame\n", "2 2\nnew\ny\n", "1 1\n2 1\n1 2\n2 2\n1 3\n"] {
        assert!(!sandbox.run(CLASSIC, answers).stderr.contains("--resume"));
    }
    assert!(sandbox.rescued().is_empty());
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
fn the_newest_20_are_kept_and_what_a_player_saved_is_left() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, "1 1\n1 2\n");
    sandbox.run(CLASSIC, "1 1\n1 2\n1 3\nq\nstate/tictactoe/mine\n");
    sandbox.run(CLASSIC, "1 1\n1 2\n1 3\n2 1\n");
    let saved_over = format!("state/tictactoe/{}", sandbox.names("state/tictactoe")[2]);
    // File times move in ticks of a few milliseconds.
    std::thread::sleep(std::time::Duration::from_millis(30));
    sandbox.run(&format!("--resume {saved_over}"), format!("q\n{saved_over}\n"));
    for _ in 0..21 {
        sandbox.run(CLASSIC, "2 2\n");
    }
    assert_eq!(sandbox.rescued(), [&[3, 4][..], &[1; 20]].concat());
}

#[test]
fn without_a_state_folder_the_temporary_one_serves() {
    let sandbox = Sandbox::new();
    sandbox.write("state", "a file, not a folder");
    sandbox.run(CLASSIC, "2 2\n");
    let name = &sandbox.names("tmp")[0];
    assert_eq!(sandbox.load(&format!("tmp/{name}")).move_count(), 1);
    let short = &name[name.rfind('-').unwrap()..name.find('.').unwrap()];
    let said = sandbox.run("", "y\n?\n1\nmoves\n").stdout;
    assert!(
        said.contains(&format!("\n  1. rescue{short} (3 by 3")) && said.contains("1. X 2 2"),
        "{said}"
    );
}

#[test]
fn games_from_pipes_never_push_out_a_persons() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::asking(&sandbox, CLASSIC);
    pty.type_in("1 1\r1 2\r\x04");
    assert_eq!(pty.status(), Some(1));
    for _ in 0..21 {
        sandbox.run(CLASSIC, "2 2\n");
    }
    assert_eq!(sandbox.rescued(), [&[2][..], &[1; 20]].concat());
}

#[test]
fn the_state_folder_and_its_files_are_private() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("state/tictactoe")).unwrap();
    fs::set_permissions(sandbox.path("state/tictactoe"), fs::Permissions::from_mode(0o755))
        .unwrap();
    sandbox.run(CLASSIC, "2 2\n");
    let _playing = Pty::asking(&sandbox, CLASSIC);

    let mode = |name: &str| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let files = sandbox.names("state/tictactoe").into_iter();
    let modes: Vec<_> = files.map(|name| mode(&format!("state/tictactoe/{name}"))).collect();
    assert_eq!((mode("state/tictactoe"), modes), (0o700, vec![0o600; 2]));
}

#[test]
fn the_last_resort_is_whole_however_late_it_is_read() {
    let (sandbox, game) = (Sandbox::new(), scattered(rules(2, 999, 99), 999, 50_000, 1));
    sandbox.write("game", Vec::from_iter(game.to_bytes()));
    sandbox.write("state", "a file, not a folder");
    sandbox.write("tmp", "another");
    let (mut child, _output) = start(&sandbox, "--resume game --view 1", "undo\n", "Players");
    drop(child.stdin.take());
    // Longer than the program waits for anything else that it has to say.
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

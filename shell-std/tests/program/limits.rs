//! Huge inputs and odd files, under the system's limits.

use std::fs::File;
use std::io::{self, Read, Write};

use tictactoe_tests::games::{rules, scattered};

use crate::pty::Pty;
use crate::sandbox::{CLASSIC, PROGRAM, Run, Sandbox};

const CAP: &str = "-v 131072";

/// The program under the shell's `ulimit`.
fn limited(sandbox: &Sandbox, limit: &str) -> std::process::Command {
    let mut command = sandbox.launcher("sh");
    // On about one start in 30, glibc would reserve 64 MiB of addresses for a thread, and never use them.
    command.env("MALLOC_ARENA_MAX", "1");
    command.args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\""), PROGRAM]);
    command
}

#[test]
fn in_128_mib_a_400_mb_line_and_endless_or_huge_files_get_one_error_each() {
    let sandbox = Sandbox::new();
    rustix::fs::mkfifoat(rustix::fs::CWD, sandbox.path("fifo"), rustix::fs::Mode::RWXU).unwrap();
    File::create(sandbox.path("huge")).unwrap().set_len(8_000_000_000).unwrap();

    let mut child = limited(&sandbox, CAP).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    io::copy(&mut io::repeat(b'y').take(400_000_000), &mut stdin).unwrap();
    stdin.write_all(b"\n\xC3\x28\ny\n?\n.\nfifo\n/dev/zero\nhuge\nb\nview\nn\n26\n999\n5\n1 1\nq\nfifo\n/dev/full\ngame\n").unwrap();
    let run = Run::of(child);
    let not_regular = "not a regular file";
    run.assert_errors(&[
        "too long",
        "UTF-8",
        "a folder",
        not_regular,
        not_regular,
        "too large",
        not_regular,
        not_regular,
    ]);
    assert_eq!((run.status, sandbox.load("game").move_count()), (Some(0), 1));
}

#[test]
fn a_write_that_fails_half_way_leaves_the_older_save_and_no_temporary_file() {
    let sandbox = Sandbox::new();
    sandbox.run("", "n\n2\n3\n3\nq\ngame\n");
    let run = Run::with_input(limited(&sandbox, "-f 0"), "y\ngame\n2 2\nq\ngame\n");
    run.assert_errors(&["cannot save to game: File too large"]);
    assert_eq!((sandbox.load("game").move_count(), sandbox.rescued()), (0, vec![]));
    assert!(sandbox.names(".").iter().all(|name| !name.starts_with('.')));

    // With nowhere to rescue it to, the game is given as a code.
    sandbox.write("stderr", &run.stderr);
    assert_eq!(sandbox.load("stderr").move_count(), 1);
}

#[test]
fn in_128_mib_huge_records_and_texts_are_listed_and_refused() {
    let sandbox = Sandbox::new();
    let record = |line: &str, mib: usize| {
        format!("Piskvorky 999x999, 0:0, 0\n5,5\n{}", line.repeat((mib << 20) / line.len()))
    };
    sandbox.write("commas", record(",", 60));
    sandbox.write("fewer", record(",", 15));
    sandbox.write("moves", record("1,1\n", 15));
    Run::with_input(limited(&sandbox, CAP), "y\n?\ncommas\nfewer\nmoves\n").assert_errors(&[
        "over 16 MiB",
        "line 3 of the record",
        "line 4 of the record",
    ]);

    sandbox.write("text", "x".repeat(60 << 20));
    let mut export = limited(&sandbox, CAP);
    export.args(["export", "text"]);
    assert!(Run::with_input(export, "").stderr.contains("not a saved game"));
}

#[test]
fn in_128_mib_sgf_past_a_limit_of_size_or_nesting_is_refused() {
    let sandbox = Sandbox::new();
    let sgf = |part: &str, times: usize| format!("(;GM[4]{})", part.repeat(times));
    sandbox.write("large", sgf("C[x]", 3 << 20));
    sandbox.write("nested", sgf("(;", 400_000));
    sandbox.write("long", sgf(";", 900_000));
    sandbox.write("wide", sgf("(;)", 300_000));
    // Each range would be thousands of points, if it were expanded.
    sandbox.write("ranges", sgf("(;TR[aa:ZZ])", 20_000));
    sandbox.write("deepest", sgf(&format!("{}{}", "(;".repeat(2_990), ")".repeat(2_990)), 10));
    let input = "y\nlarge\nnested\nlong\nwide\nranges\nnew\nb\ny\ndeepest\n";
    let run = Run::with_input(limited(&sandbox, CAP), input);
    run.assert_errors(&["over 1 MiB", "nested", "nested", "too large"]);
    assert_eq!(run.stdout.matches("Player X's turn").count(), 2, "{}", run.stdout);
}

/// The program in a terminal and in 128 MiB, after `text` was pasted.
fn after_paste(sandbox: &Sandbox, arguments: &str, text: &str) -> Pty {
    let mut command = limited(sandbox, CAP);
    command.args(arguments.split_whitespace());
    let mut pty = Pty::of(&command);
    pty.wait_for("Enter");
    pty.type_in("\x1b[200~");
    pty.send_large(text);
    pty.send("\x1b[201~");
    pty
}

#[test]
fn in_128_mib_a_paste_of_10_mb_is_refused_with_little_output() {
    let (sandbox, text) = (Sandbox::new(), "x".repeat(10_000_000));
    after_paste(&sandbox, &format!("{CLASSIC} --fullscreen"), &text).wait_for("8 MiB at most");

    let mut pty = after_paste(&sandbox, CLASSIC, &text);
    // What is left after erasing is short enough, but is not what was typed.
    pty.send("\x7f\x7f\r2 2\r");
    pty.wait_for_all(&["too long", "X plays 2 2."]);
    assert!(pty.bytes_shown() < 200_000, "{}", pty.bytes_shown());
}

#[test]
fn in_128_mib_the_code_of_half_a_million_moves_can_be_pasted() {
    let code = scattered(rules(26, 999, 999), 999, 500_000, 1).to_code().to_string();
    let sandbox = Sandbox::new();
    let mut pty = after_paste(&sandbox, "--compact", &code);
    pty.send("save game\r");
    pty.wait_for("Game saved");
    assert_eq!(sandbox.load("game").move_count(), 500_000);
}

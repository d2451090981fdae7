//! Hostile sizes and odd files, under the system's limits.

use std::fs::File;
use std::io::{self, Read, Write};

use crate::sandbox::{PROGRAM, Run, Sandbox};

/// The program under the shell's `ulimit`.
fn limited(sandbox: &Sandbox, limit: &str) -> std::process::Command {
    let mut command = sandbox.launcher("sh");
    command.args(["-c", &format!("ulimit {limit} && exec \"$0\" \"$@\""), PROGRAM]);
    command
}

#[test]
fn in_256_mib_a_400_mb_line_and_endless_or_huge_files_get_one_error_each() {
    let sandbox = Sandbox::new();
    rustix::fs::mkfifoat(rustix::fs::CWD, sandbox.path("fifo"), rustix::fs::Mode::RWXU).unwrap();
    File::create(sandbox.path("huge")).unwrap().set_len(8_000_000_000).unwrap();

    let mut child = limited(&sandbox, "-v 262144").spawn().unwrap();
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
fn a_write_that_fails_half_way_leaves_the_older_save_and_no_litter() {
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

//! A temporary folder that is the program's working folder, home and state folder.

#![cfg_attr(not(unix), allow(dead_code, reason = "some of it serves tests on a terminal"))]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tictactoe");
pub const CLASSIC: &str = "--players 2 --size 3 --win 3";
pub const STATE: &str = "state/tictactoe";
pub const CURRENT: &str = "state/tictactoe/current";
const HISTORY: &str = "state/tictactoe/history";
/// How long to wait before a broken test fails. No test depends on how long anything takes.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn with_input(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may end without reading it all.
        thread::spawn(move || stdin.write_all(&input));
        Self::of(child)
    }

    /// The path in the `--resume` command on standard error.
    #[track_caller]
    pub fn resume_path(&self) -> &str {
        self.stderr.split_once("tictactoe --resume ").expect(&self.stderr).1.trim_end()
    }

    pub fn errors(&self) -> Vec<&str> {
        self.stdout.lines().filter(|line| line.starts_with("Error: ")).collect()
    }

    /// Checks that there is one error for each of `causes`, in order.
    #[track_caller]
    pub fn assert_errors(&self, causes: &[&str]) {
        let errors = self.errors();
        let is_match = errors.len() == causes.len()
            && errors.iter().zip(causes).all(|(error, cause)| error.contains(cause));
        assert!(is_match, "wanted {causes:#?}, got {errors:#?} {}", self.stderr);
    }
}

impl Sandbox {
    pub fn new() -> Self {
        #[cfg(unix)]
        stop_ignoring_signals();
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A command that runs `program` in the sandbox, with all three streams piped.
    pub fn launcher(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
            .env("HOME", self.path("home"))
            .env("XDG_STATE_HOME", self.path("state"))
            .env("TMPDIR", self.path("tmp"));
        // Windows uses these instead.
        command
            .env("USERPROFILE", self.path("home"))
            .env("APPDATA", self.path("state"))
            .env("TMP", self.path("tmp"));
        // With this locale the full screen is ASCII, and so a byte of it is a column.
        command.env("TERM", "xterm-256color").env("LC_ALL", "C");
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI"] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.launcher(PROGRAM);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::with_input(self.command(arguments), input)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn load(&self, name: &str) -> Game<Dense> {
        Game::from_bytes(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The files in a folder and its subfolders, sorted, as paths from the sandbox.
    pub fn files_under(&self, folder: &str) -> Vec<String> {
        let paths = self.names(folder).into_iter().map(|name| format!("{folder}/{name}"));
        let expand = |path: String| {
            if self.path(&path).is_dir() { self.files_under(&path) } else { vec![path] }
        };
        paths.flat_map(expand).collect()
    }

    /// Loads a save or a stored game, with its names, score and moves to redo.
    pub fn load_table(&self, name: &str) -> Table<Dense> {
        tictactoe::store::load(&self.path(name), Default::default()).unwrap().table
    }

    /// The number of moves of each stored game that is not closed, oldest first.
    pub fn rescued(&self) -> Vec<usize> {
        self.move_counts(CURRENT)
    }

    /// The number of moves of each closed game, oldest first.
    pub fn history(&self) -> Vec<usize> {
        self.move_counts(HISTORY)
    }

    fn move_counts(&self, folder: &str) -> Vec<usize> {
        let files = self.files_under(folder);
        files.iter().map(|name| self.load_table(name).game().move_count()).collect()
    }
}

/// One line for each move of `game`.
pub fn typed_moves(game: &Game<Dense>) -> String {
    game.moves().map(|cell| format!("{cell}\n")).collect()
}

/// Polls `attempt` until it succeeds, and fails the test with its last error if it never does.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(problem) if started.elapsed() > PATIENCE => panic!("{problem}"),
            Err(_) => thread::sleep(Duration::from_millis(5)),
        }
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// Tests that run under `nohup` or `&` would pass ignored signals on to the program.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use std::sync::{Arc, Once};

    use signal_hook::consts::{SIGHUP, SIGINT};

    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for number in [SIGHUP, SIGINT] {
            signal_hook::flag::register_conditional_default(number, Arc::new(true.into())).unwrap();
        }
    });
}

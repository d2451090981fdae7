//! How the real program's start depends on the number of games in the store. It needs a
//! pseudo-terminal, and so runs on Unix only.

#[cfg(unix)]
fn main() {
    unix::compare("closed", |number| if number == 0 { "local" } else { "closed" });
    unix::compare("interrupted", |_| "local");
}

#[cfg(not(unix))]
fn main() {}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::io::{Read, Write};
    use std::path::Path;
    use std::time::{Duration, Instant};

    use pty_process::Size;
    use pty_process::blocking::{self, Command};
    use tempfile::TempDir;

    const GAME: &[u8] = include_bytes!("../tests/data/game-v1.bin");
    const ROUNDS: usize = 31;

    /// A text to wait for, and the keys to press once it is shown.
    type Exchange = (&'static str, &'static str);

    /// What is timed, the arguments, and the conversation.
    const STEPS: [(&str, &str, &[Exchange]); 7] = [
        ("first question", "", &[("Would you like", "")]),
        ("continue", "", &[("(y/n)", "c\r"), ("Enter row", "")]),
        ("list of saves", "", &[("(y/n)", "y\r"), ("goes back", "?\r"), ("  1. ", "")]),
        (
            "new game, first move",
            "--players 2 --size 3 --win 3",
            &[("for help", "2 2\r"), ("plays", "")],
        ),
        ("home screen", "menu", &[("Quit", "")]),
        ("My games, first page", "menu", &[("Quit", "\x1b[A\x1b[A\x1b[A\r"), ("Filter", "")]),
        ("games, first line", "games", &[("1. ", "")]),
    ];

    /// Times each step with 100 games and with 10,000. `state_of` gives the state of each game.
    pub fn compare(title: &str, state_of: fn(u64) -> &'static str) {
        println!("{:<24}{:>12}{:>14}{:>8}", format!("{title} games"), "100", "10,000", "ratio");
        let homes = [100, 10_000].map(|count| home_with(count, state_of));
        for (name, arguments, exchanges) in STEPS {
            let mut times = [Vec::new(), Vec::new()];
            // The two take turns, so that other load on the machine affects both alike.
            for _ in 0..ROUNDS {
                for (home, times) in homes.iter().zip(&mut times) {
                    times.push(time(home.path(), arguments, exchanges));
                }
            }
            let [few, many] = times.map(|mut times| {
                times.sort();
                times[ROUNDS / 2].as_secs_f64() * 1e3
            });
            println!("  {name:<22}{few:>9.1} ms{many:>11.1} ms{:>8.2}", many / few);
        }
    }

    fn home_with(count: u64, state_of: fn(u64) -> &'static str) -> TempDir {
        let home = TempDir::new().unwrap();
        for number in 0..count {
            let (state, time) = (state_of(number), 1_700_000_000_000_000 + number);
            let subfolder = if state == "closed" { "history" } else { "current" };
            let folder = home.path().join("tictactoe").join(subfolder);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(format!("tictactoe-{time}-{number:012x}.{state}.ttt")), GAME)
                .unwrap();
        }
        home
    }

    /// From starting the program on a terminal to the end of the conversation.
    fn time(home: &Path, arguments: &str, exchanges: &[Exchange]) -> Duration {
        let (mut terminal, device) = blocking::open().unwrap();
        terminal.resize(Size::new(24, 80)).unwrap();
        let command = Command::new(env!("CARGO_BIN_EXE_tictactoe"))
            .args(arguments.split_whitespace())
            .current_dir(home)
            .envs([("XDG_STATE_HOME", home), ("TMPDIR", home), ("TERM", Path::new("xterm"))]);

        let started = Instant::now();
        let mut child = command.spawn(device).unwrap();
        for (text, keys) in exchanges {
            let (mut shown, mut buffer) = (String::new(), [0; 4096]);
            while !shown.contains(text) {
                let count = terminal.read(&mut buffer).unwrap();
                shown += &String::from_utf8_lossy(&buffer[..count]);
            }
            terminal.write_all(keys.as_bytes()).unwrap();
        }
        let elapsed = started.elapsed();
        child.kill().and_then(|()| child.wait()).unwrap();
        elapsed
    }
}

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
    use std::io::{BufRead, BufReader};
    use std::os::fd::AsFd;
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use serial2::SerialPort;
    use tempfile::TempDir;

    const GAME: &[u8] = include_bytes!("../tests/data/game-v1.bin");
    const ROUNDS: usize = 31;

    /// What is timed, the arguments, what is typed, and the start of the line that ends the wait.
    const STEPS: [(&str, &str, &str, &str); 4] = [
        ("first question", "", "", "Would you like"),
        ("continue", "", "c\n", "Enter row"),
        ("list of saves", "", "y\n?\n", "  1. "),
        ("new game, first move", "--players 2 --size 3 --win 3", "2 2\n", "X plays"),
    ];

    /// Times each step with 100 games and with 10,000. `state_of` gives the state of each game.
    pub fn compare(title: &str, state_of: fn(u64) -> &'static str) {
        println!("{:<24}{:>12}{:>14}{:>8}", format!("{title} games"), "100", "10,000", "ratio");
        let homes = [100, 10_000].map(|count| home_with(count, state_of));
        for (name, arguments, typed, until) in STEPS {
            let mut times = [Vec::new(), Vec::new()];
            // The two take turns, so that other load on the machine affects both alike.
            for _ in 0..ROUNDS {
                for (home, times) in homes.iter().zip(&mut times) {
                    times.push(time(home.path(), arguments, typed, until));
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

    /// From starting the program on a terminal to the line that starts with `until`.
    fn time(home: &Path, arguments: &str, typed: &str, until: &str) -> Duration {
        let (keyboard, terminal) = SerialPort::pair().unwrap();
        let input = terminal.as_fd().try_clone_to_owned().unwrap();
        rustix::fs::fcntl_setfl(&input, rustix::fs::OFlags::empty()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe"));
        command.args(arguments.split_whitespace()).current_dir(home);
        command.env("XDG_STATE_HOME", home).env("TMPDIR", home).stdin(input).stdout(Stdio::piped());
        keyboard.write_all(typed.as_bytes()).unwrap();

        let started = Instant::now();
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(until)));
        let elapsed = started.elapsed();
        child.kill().and_then(|()| child.wait()).unwrap();
        elapsed
    }
}

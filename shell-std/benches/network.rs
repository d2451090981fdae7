//! The real program on loopback: how long a move and a join take, and what the host uses.
//! It reads `/proc`, and so runs on Linux only.

#[cfg(target_os = "linux")]
fn main() {
    linux::moves();
    linux::joins();
}

#[cfg(not(target_os = "linux"))]
fn main() {}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader, Lines};
    use std::os::fd::AsFd;
    use std::path::Path;
    use std::process::{Child, ChildStdout, Command, Stdio};
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    use serial2::SerialPort;
    use tempfile::TempDir;
    use tictactoe_core::{Cell, Dense, Game};
    use tictactoe_tests::games::rules;

    const HOST: &str = "host --listen 127.0.0.1:0";
    const IDLE: Duration = Duration::from_secs(10);

    /// Its input is a terminal, so that a local game is journalled.
    struct Program {
        child: Child,
        keyboard: SerialPort,
        screen: Lines<BufReader<ChildStdout>>,
    }

    impl Program {
        fn start(folder: &Path, arguments: &str) -> Self {
            let (keyboard, terminal) = SerialPort::pair().unwrap();
            let input = terminal.as_fd().try_clone_to_owned().unwrap();
            rustix::fs::fcntl_setfl(&input, rustix::fs::OFlags::empty()).unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_tictactoe"));
            command
                .args(arguments.split(' '))
                .args(["--view", "9"])
                .current_dir(folder)
                .env("XDG_STATE_HOME", folder);
            let mut child = command.stdin(input).stdout(Stdio::piped()).spawn().unwrap();
            Self { screen: BufReader::new(child.stdout.take().unwrap()).lines(), child, keyboard }
        }

        fn until(&mut self, start: &str) -> String {
            self.screen.by_ref().map_while(Result::ok).find(|line| line.starts_with(start)).unwrap()
        }

        /// The arguments of `join`.
        fn invitation(&mut self) -> String {
            self.until("To join").replace("To join: tictactoe ", "")
        }

        fn join(folder: &Path, arguments: &str) -> Self {
            let mut guest = Self::start(folder, arguments);
            guest.until("You ");
            guest
        }

        fn enter(&self, cell: Cell) {
            self.keyboard.write_all(format!("{cell}\n").as_bytes()).unwrap();
        }

        fn read(&self, file: &str) -> String {
            fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
        }

        /// In hundredths of a second.
        fn processor_time(&self) -> u64 {
            self.read("stat").split(' ').skip(13).take(2).map(|it| it.parse::<u64>().unwrap()).sum()
        }
    }

    impl Drop for Program {
        fn drop(&mut self) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }

    pub fn moves() {
        const GAME: &str = "--players 3 --size 61 --win 61";
        let folder = TempDir::new().unwrap();
        let mut local = Program::start(folder.path(), GAME);
        let mut table = vec![Program::start(folder.path(), &format!("{HOST} {GAME}"))];
        let join = table[0].invitation();
        table.extend([(); 2].map(|()| Program::join(folder.path(), &join)));

        let (mut near, mut far) = (Vec::new(), Vec::new());
        for (index, cell) in cells(61).take(600).enumerate() {
            let (mover, line) =
                (index % 3, format!("{} plays {cell}.", ["X", "O", "A"][index % 3]));
            let alone = timed(|| {
                local.enter(cell);
                local.until(&line);
            });
            let other = if mover == 1 { 2 } else { 1 };
            let together = timed(|| {
                table[mover].enter(cell);
                table[other].until(&line);
            });
            (0..3).filter(|&seat| seat != other).for_each(|seat| drop(table[seat].until(&line)));
            if mover > 0 {
                near.push(alone);
                far.push(together);
            }
        }
        compare("a move, from guest to guest over local", far, near);
    }

    pub fn joins() {
        let folder = TempDir::new().unwrap();
        let [(_small_host, small), (host, large)] = [90_000, 900_000].map(|moves| {
            let mut game = Game::<Dense>::new(rules(26, 999, 999));
            cells(999).take(moves).for_each(|cell| _ = game.play(cell).unwrap());
            fs::write(folder.path().join("game"), Vec::from_iter(game.to_bytes())).unwrap();
            let mut host = Program::start(folder.path(), &format!("{HOST} --resume game"));
            let join = host.invitation();
            (host, join)
        });
        let watch = |join| Program::join(folder.path(), &format!("{join} --watch"));
        let (long, short) =
            (0..9).map(|_| (timed(|| watch(&large)), timed(|| watch(&small)))).unzip();
        compare("a join, at 900,000 moves over 90,000", long, short);

        let mut guests = Vec::from_iter((1..26).map(|_| Program::join(folder.path(), &large)));
        guests.extend((0..38).map(|_| watch(&large)));
        let status = host.read("status");
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        println!("the host's peak memory, with 26 players and 38 watchers: {}", peak.trim());
        let before = host.processor_time();
        thread::sleep(IDLE);
        println!(
            "its processor time in {IDLE:?} of idling: {} ms",
            (host.processor_time() - before) * 10
        );
    }

    fn cells(size: u16) -> impl Iterator<Item = Cell> {
        (1..=size).flat_map(move |row| {
            (1..=size).map(move |column| format!("{row} {column}").parse().unwrap())
        })
    }

    fn timed<T>(work: impl FnOnce() -> T) -> Duration {
        let started = Instant::now();
        let _kept = work();
        started.elapsed()
    }

    fn compare(what: &str, over: Vec<Duration>, under: Vec<Duration>) {
        let [over, under] = [over, under].map(|mut times| {
            times.sort();
            times[times.len() / 2]
        });
        println!("{what}: {over:.2?} / {under:.2?} = {:.1}", over.div_duration_f64(under));
    }
}

//! The Pico's firmware in rp2040py, by way of `emulate.py`.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Child, Stdio};

use super::pipes::Pipes;
use crate::remote::Remote;
use crate::sandbox::{PATIENCE, Sandbox, eventually};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shell-serial/pico");

pub struct Pico {
    pub remote: Remote<Pipes>,
    control: BufReader<UnixStream>,
    process: Child,
    _sandbox: Sandbox,
}

/// Counts since power-up, by the emulated clock.
#[derive(Debug)]
pub struct Counts {
    /// The cycles in which the processor was not asleep.
    pub cycles: u64,
    pub bytes_sent: u64,
    pub blinks: u64,
    pub longest_blink_ms: u64,
}

impl Pico {
    /// Returns once the first question has been read.
    pub fn boot() -> Self {
        let sandbox = Sandbox::new();
        let listener = UnixListener::bind(sandbox.path("control")).unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut process = sandbox
            .launcher(&format!("{FOLDER}/target/emulator/bin/python"))
            .arg(format!("{FOLDER}/emulate.py"))
            .arg(format!("{FOLDER}/target/thumbv6m-none-eabi/release/tictactoe-pico"))
            .args(["--control", "control"])
            .stderr(Stdio::inherit())
            .spawn()
            .expect("the emulator was installed by: bash .ci/firmware");
        let (control, _) = eventually(|| listener.accept().map_err(|error| error.to_string()));
        control.set_read_timeout(Some(PATIENCE)).unwrap();
        let remote = Remote(Pipes::of(&mut process));
        let mut pico =
            Self { remote, control: BufReader::new(control), process, _sandbox: sandbox };
        pico.remote.read_question();
        pico
    }

    /// Cuts the power, and returns the output up to the first question.
    pub fn restart(&mut self) -> String {
        self.command("restart");
        self.remote.read_question()
    }

    pub fn counts(&mut self) -> Counts {
        let status = self.command("status");
        let mut numbers = status.split_whitespace().map(|number| number.parse().unwrap());
        let mut next = || numbers.next().unwrap();
        Counts { cycles: next(), bytes_sent: next(), blinks: next(), longest_blink_ms: next() }
    }

    /// `emulate.py` lists the commands.
    pub fn command(&mut self, command: &str) -> String {
        self.control.get_mut().write_all(format!("{command}\n").as_bytes()).unwrap();
        (&mut self.control).lines().next().expect("the emulator is running").unwrap()
    }
}

impl Drop for Pico {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

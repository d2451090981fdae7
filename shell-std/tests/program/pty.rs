//! The program in a pseudo-terminal, and the screen that a person would see.

use std::fs::File;
use std::io::ErrorKind;
use std::os::fd::AsFd;
use std::process::Child;
use std::time::Duration;

use rustix::termios::{InputModes, LocalModes, OptionalActions, OutputModes, Winsize};
use serial2::SerialPort;

use crate::sandbox::{PROGRAM, Sandbox, eventually};

pub struct Pty {
    pub child: Child,
    /// `None` once the terminal has been closed.
    master: Option<SerialPort>,
    slave: File,
    parser: vt100::Parser,
}

impl Pty {
    /// Starts the program on 80 by 24, as the terminal's own process.
    pub fn start(sandbox: &Sandbox, arguments: &str, environment: &[(&str, &str)]) -> Self {
        let (mut master, slave) = SerialPort::pair().unwrap();
        master.set_read_timeout(Duration::from_millis(1)).unwrap();
        let slave = File::from(slave.as_fd().try_clone_to_owned().unwrap());
        rustix::fs::fcntl_setfl(&slave, rustix::fs::OFlags::empty()).unwrap();
        set_size(&slave, 80, 24);
        // The pair comes raw, and a terminal starts out cooked.
        let mut mode = rustix::termios::tcgetattr(&slave).unwrap();
        mode.local_modes |= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        mode.input_modes |= InputModes::ICRNL;
        mode.output_modes |= OutputModes::OPOST | OutputModes::ONLCR;
        rustix::termios::tcsetattr(&slave, OptionalActions::Now, &mode).unwrap();

        let stream = || slave.try_clone().unwrap();
        let mut command = sandbox.launcher("setsid");
        command
            .args(["--ctty", PROGRAM])
            .args(arguments.split_whitespace())
            .envs(environment.iter().copied());
        let child = command.stdin(stream()).stdout(stream()).stderr(stream()).spawn().unwrap();
        Self { child, master: Some(master), slave, parser: vt100::Parser::default() }
    }

    pub fn send(&self, keys: &str) {
        self.master.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until the line editor is listening, and then types.
    pub fn type_in(&mut self, keys: &str) {
        eventually(|| if self.is_raw() { Ok(()) } else { Err(self.screen().contents()) });
        self.send(keys);
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        let mut buffer = [0; 4096];
        while let Some(master) = &self.master {
            match master.read(&mut buffer) {
                Ok(count) => self.parser.process(&buffer[..count]),
                Err(error) if error.kind() == ErrorKind::TimedOut => break,
                Err(error) => panic!("{error}"),
            }
        }
        self.parser.screen()
    }

    /// The screen's lines without trailing blanks, once `text` is among them.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        eventually(|| {
            let shown: String = self
                .screen()
                .rows(0, u16::MAX)
                .map(|row| format!("{}\n", row.trim_end()))
                .collect();
            if shown.contains(text) { Ok(shown) } else { Err(format!("no {text:?} in:\n{shown}")) }
        })
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        set_size(&self.slave, columns, rows);
    }

    pub fn close(&mut self) {
        self.master = None;
    }

    pub fn status(&mut self) -> Option<i32> {
        eventually(|| {
            let shown = self.screen().contents();
            self.child.try_wait().unwrap().ok_or(shown)
        })
        .code()
    }

    /// Checks that a shell could use the terminal again.
    #[track_caller]
    pub fn assert_given_back(&mut self) {
        assert!(!self.is_raw());
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }

    fn is_raw(&self) -> bool {
        !rustix::termios::tcgetattr(&self.slave)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}

fn set_size(terminal: &File, columns: u16, rows: u16) {
    rustix::termios::tcsetwinsize(
        terminal,
        Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
    )
    .unwrap();
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

//! The program in a pseudo-terminal, and the screen that a person would see.

use std::fs::File;
use std::io::ErrorKind;
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Child, Command};
use std::time::Duration;

use rustix::termios::{LocalModes, Winsize};
use serial2::SerialPort;

use crate::sandbox::{PATIENCE, PROGRAM, Sandbox, eventually};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const DELETE: &str = "\x1b[3~";
pub const CTRL_E: &str = "\x05";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const PAGE_DOWN: &str = "\x1b[6~";
pub const END: &str = "\x1b[F";
pub const ESCAPE: &str = "\x1b";
pub const CTRL_C: &str = "\x03";
pub const CTRL_Z: &str = "\x1a";
pub const CTRL_G: &str = "\x07";
pub const CTRL_N: &str = "\x0e";
pub const CTRL_R: &str = "\x12";
pub const CTRL_X: &str = "\x18";
pub const CTRL_Y: &str = "\x19";
pub const CTRL_T: &str = "\x14";
pub const F1: &str = "\x1bOP";
pub const F2: &str = "\x1bOQ";
pub const F3: &str = "\x1bOR";
pub const F4: &str = "\x1bOS";
pub const F5: &str = "\x1b[15~";
pub const F6: &str = "\x1b[17~";
pub const F7: &str = "\x1b[18~";
pub const F8: &str = "\x1b[19~";
pub const F9: &str = "\x1b[20~";

pub struct Pty {
    pub child: Child,
    /// `None` once the terminal has been closed.
    master: Option<SerialPort>,
    slave: File,
    parser: vt100::Parser,
    /// All that the program has written.
    log: Vec<u8>,
}

impl Pty {
    /// Starts the program on 80 by 24, as the terminal's own process.
    pub fn start(sandbox: &Sandbox, arguments: &str, environment: &[(&str, &str)]) -> Self {
        Self::run(sandbox, PROGRAM, arguments, environment)
    }

    /// Starts the program, and waits for its first question.
    pub fn asking(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut pty = Self::start(sandbox, arguments, &[]);
        pty.wait_for("?");
        pty
    }

    /// Starts a shell with job control, in which `$T` is the program.
    pub fn shell(sandbox: &Sandbox) -> Self {
        let mut pty =
            Self::run(sandbox, "sh", "-i", &[("T", PROGRAM), ("PS1", "sh> "), ("ENV", "")]);
        pty.wait_for("sh>");
        pty
    }

    fn run(
        sandbox: &Sandbox,
        program: &str,
        arguments: &str,
        environment: &[(&str, &str)],
    ) -> Self {
        let mut command = sandbox.launcher(program);
        command.args(arguments.split_whitespace()).envs(environment.iter().copied());
        Self::of(&command)
    }

    /// Starts what `command` would, in a terminal of its own.
    pub fn of(command: &Command) -> Self {
        let (master, terminal) = pty_process::blocking::open().unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        let mut master = SerialPort::from(OwnedFd::from(master));
        master.set_read_timeout(Duration::from_millis(1)).unwrap();
        master.set_write_timeout(PATIENCE).unwrap();
        let slave = File::from(terminal.as_fd().try_clone_to_owned().unwrap());
        set_size(&slave, 80, 24);

        let launcher = pty_process::blocking::Command::new(command.get_program())
            .args(command.get_args())
            .current_dir(command.get_current_dir().unwrap());
        let launcher = command.get_envs().fold(launcher, |launcher, (name, value)| match value {
            Some(value) => launcher.env(name, value),
            None => launcher.env_remove(name),
        });
        let child = launcher.spawn(terminal).unwrap();
        Self {
            child,
            master: Some(master),
            slave,
            parser: vt100::Parser::default(),
            log: Vec::new(),
        }
    }

    pub fn send(&self, keys: &str) {
        self.master.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// Sends keys, and waits for a frame. So a lone Esc is never read together with the next key.
    pub fn press(&mut self, keys: &str) {
        self.screen();
        let before = self.log.len();
        self.send(keys);
        eventually(|| {
            let shown = self.screen().contents();
            if self.log.len() > before {
                Ok(())
            } else {
                Err(format!("no frame after {keys:?}:\n{shown}"))
            }
        });
        self.wait_until_still();
    }

    /// Waits until the program has written nothing for a moment.
    pub fn wait_until_still(&mut self) {
        let mut length = 0;
        while std::mem::replace(&mut length, self.log.len()) != length {
            std::thread::sleep(Duration::from_millis(30));
            self.screen();
        }
    }

    /// Sends more text than fits in the terminal's buffer, and reads the echo meanwhile.
    #[cfg(target_os = "linux")]
    pub fn send_large(&mut self, text: &str) {
        let (master, text) = (self.master.as_ref().unwrap().try_clone().unwrap(), text.to_owned());
        let writer = std::thread::spawn(move || master.write_all(text.as_bytes()));
        while !writer.is_finished() {
            self.screen();
        }
        writer.join().unwrap().unwrap();
    }

    /// Waits until the program is listening for keys, and then types.
    pub fn type_in(&mut self, keys: &str) {
        eventually(|| if self.is_raw() { Ok(()) } else { Err(self.screen().contents()) });
        self.send(keys);
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        let mut buffer = [0; 4096];
        while let Some(master) = &self.master {
            match master.read(&mut buffer) {
                Ok(count) => {
                    self.log.extend(&buffer[..count]);
                    self.parser.process(&buffer[..count]);
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) =>
                {
                    break;
                }
                Err(error) => panic!("{error}"),
            }
        }
        self.parser.screen()
    }

    /// Waits until `text` is on the screen, and returns the screen's lines without trailing blanks.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |shown| shown.contains(text))
    }

    /// Like `wait_for`, but waits until all of `texts` are on the screen at once.
    #[track_caller]
    pub fn wait_for_all(&mut self, texts: &[&str]) -> String {
        self.wait_until(&texts.join(" & "), |shown| texts.iter().all(|text| shown.contains(text)))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_shown: impl Fn(&str) -> bool) -> String {
        eventually(|| {
            let rows = self.screen().rows(0, u16::MAX);
            let shown: String = rows.map(|row| format!("{}\n", row.trim_end())).collect();
            if is_shown(&shown) { Ok(shown) } else { Err(format!("no {what:?} in:\n{shown}")) }
        })
    }

    /// Every frame that the full screen has drawn so far, on 80 by 24.
    pub fn frames(&self) -> Vec<String> {
        const FRAME_START: &str = "\x1b[?25l";
        let mut parser = vt100::Parser::default();
        let log = String::from_utf8_lossy(&self.log);
        let frames = log.split_inclusive(FRAME_START).map(|frame| {
            parser.process(frame.as_bytes());
            parser.screen().contents()
        });
        frames.collect()
    }

    /// How often the program has rung the bell.
    pub fn bells(&mut self) -> usize {
        self.screen();
        self.log.iter().filter(|&&byte| byte == 7).count()
    }

    /// How many bytes the program has written.
    #[cfg(target_os = "linux")]
    pub fn bytes_shown(&self) -> usize {
        self.log.len()
    }

    /// Where `text` starts on the screen, as a column and a row from 0.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let shown = self.wait_for(text);
        let mut lines = shown.lines().zip(0..);
        lines.find_map(|(line, row)| Some((line.find(text)? as u16, row))).unwrap()
    }

    pub fn click(&self, (column, row): (u16, u16)) {
        let (x, y) = (column + 1, row + 1);
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        let place = self.find(text);
        self.click(place);
    }

    /// Makes every write to the terminal wait, as Ctrl-S does.
    pub fn stop_reading(&self) {
        rustix::termios::tcflow(&self.slave, rustix::termios::Action::OOff).unwrap();
    }

    /// Makes the terminal report this size to the program. The emulated screen keeps its size.
    pub fn claim_size(&self, columns: u16, rows: u16) {
        set_size(&self.slave, columns, rows);
    }

    /// Ends the program with SIGKILL.
    pub fn kill(mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        set_size(&self.slave, columns, rows);
    }

    pub fn close(&mut self) {
        self.master = None;
    }

    /// Waits for the program to end, and returns its exit status.
    pub fn status(&mut self) -> Option<i32> {
        eventually(|| {
            let shown = self.screen().contents();
            self.child.try_wait().unwrap().ok_or(shown)
        })
        .code()
    }

    /// Checks that the terminal is back in its original mode.
    #[track_caller]
    pub fn assert_restored(&mut self) {
        assert!(!self.is_raw());
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }

    pub fn is_raw(&self) -> bool {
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

//! The terminal's alternate screen, and the frames that are sent to it.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Size};

use crate::io_thread::{self, IoThread};
use crate::ui::BELL;
use crate::ui::terminal::{ModeGuard, TerminalMode};

/// Larger than any real terminal. If one reports more, only this much of it is used.
const MAX_SCREEN: Size = Size::new(1000, 400);

pub struct TerminalDisplay {
    thread: IoThread,
    state: Arc<ScreenState>,
    shown: Buffer,
    _mode_guard: ModeGuard,
}

#[derive(Default)]
struct ScreenState {
    /// False while the program is suspended. Frames are dropped then.
    is_active: AtomicBool,
    /// Whether the screen still holds the last frame.
    is_intact: AtomicBool,
}

impl TerminalDisplay {
    /// `wake` is called when a new frame is needed, after a suspension.
    pub fn open(thread: IoThread, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        // crossterm must not check NO_COLOR itself, since `--color always` overrides that.
        crossterm::style::force_color_output(true);
        let state = Arc::<ScreenState>::default();
        let mode_guard = ModeGuard::enter(AlternateScreen { state: Arc::clone(&state), wake })?;
        Ok(Self { thread, state, shown: Buffer::default(), _mode_guard: mode_guard })
    }

    pub fn size() -> io::Result<Size> {
        let (width, height) = terminal::size()?;
        Ok(Size::new(width.min(MAX_SCREEN.width), height.min(MAX_SCREEN.height)))
    }

    /// Sends what differs from the last frame. The terminal's own cursor goes to `caret`.
    pub fn show(&mut self, frame: Buffer, caret: Option<Position>) -> io::Result<()> {
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        if !self.state.is_intact.swap(true, Ordering::SeqCst) || self.shown.area != frame.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        CrosstermBackend::new(&mut bytes).draw(self.shown.diff(&frame).into_iter())?;
        if let Some(Position { x, y }) = caret {
            queue!(bytes, cursor::MoveTo(x, y), cursor::Show)?;
        }
        self.shown = frame;

        let state = Arc::clone(&self.state);
        self.thread.run(move || {
            let mut output = io::stdout().lock();
            if state.is_active.load(Ordering::SeqCst) {
                output.write_all(&bytes)?;
            }
            output.flush()
        })
    }

    /// Asks the terminal to put `text` on the clipboard. Some terminals ignore that.
    pub fn copy(&mut self, text: String) -> io::Result<()> {
        self.thread.run(move || execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)))
    }

    pub fn ring_bell(&mut self) -> io::Result<()> {
        self.thread.run(|| io::stdout().write_all(&[BELL]).and_then(|()| io::stdout().flush()))
    }

    /// Whether a screen of this `size` still shows the last frame.
    pub fn is_intact(&self, size: Size) -> bool {
        self.state.is_intact.load(Ordering::SeqCst) && self.shown.area.as_size() == size
    }

    /// Makes the next frame redraw the whole screen.
    pub fn invalidate(&self) {
        self.state.is_intact.store(false, Ordering::SeqCst);
    }
}

struct AlternateScreen<W> {
    state: Arc<ScreenState>,
    #[cfg_attr(not(unix), expect(dead_code))]
    wake: W,
}

impl<W: Fn() + Send + 'static> TerminalMode for AlternateScreen<W> {
    fn enter(&mut self) -> io::Result<()> {
        // After SIGSTOP the shell has ended raw mode, but crossterm thinks that it is still on.
        disable_raw_mode().and_then(|()| enable_raw_mode())?;
        io_thread::write_with_timeout(|| {
            execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
            // Old Windows consoles lack it, and there a paste arrives as keys.
            execute!(io::stdout(), EnableBracketedPaste)
        });
        self.state.is_active.store(true, Ordering::SeqCst);
        self.state.is_intact.store(false, Ordering::SeqCst);
        Ok(())
    }

    fn leave(&mut self) {
        self.state.is_active.store(false, Ordering::SeqCst);
        io_thread::write_with_timeout(|| {
            let _ = execute!(io::stdout(), DisableBracketedPaste);
            execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show)
        });
        #[cfg(unix)]
        if crate::ui::terminal::job_control::is_in_background() {
            return;
        }
        let _ = disable_raw_mode();
    }

    #[cfg(unix)]
    fn repaint(&mut self) {
        (self.wake)();
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs::File;
    use std::os::fd::AsFd;
    use std::process::{Command, Stdio};
    use std::{env, iter};

    use nix::sys::termios::{LocalFlags, SetArg, tcgetattr, tcsetattr};
    use serial2::SerialPort;

    use super::TerminalDisplay;
    use crate::io_thread::IoThread;
    use crate::signals::Signals;

    const IN_TERMINAL: &str = "TICTACTOE_TEST_IN_TERMINAL";

    /// The test runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if env::var_os(IN_TERMINAL).is_some() {
            let thread = IoThread::start(&Signals::default()).unwrap();
            let _display = TerminalDisplay::open(thread, || ()).unwrap();
            panic!("on purpose, raw: {}", crossterm::terminal::is_raw_mode_enabled().unwrap());
        }
        let (master, slave) = SerialPort::pair().unwrap();
        let mut mode = tcgetattr(&slave).unwrap();
        mode.local_flags |= LocalFlags::ICANON | LocalFlags::ECHO;
        tcsetattr(&slave, SetArg::TCSANOW, &mode).unwrap();
        let stream = || Stdio::from(File::from(slave.as_fd().try_clone_to_owned().unwrap()));
        let mut test = Command::new(env::current_exe().unwrap());
        test.args(["--nocapture", "a_panic_restores_the_terminal"]);
        test.env(IN_TERMINAL, "").env("RUST_BACKTRACE", "0");
        assert!(
            !test.stdin(stream()).stdout(stream()).stderr(stream()).status().unwrap().success()
        );
        assert_eq!(tcgetattr(&slave).unwrap().local_flags, mode.local_flags);

        drop((test, slave));
        let (mut terminal, mut was_active, mut byte) = (vt100::Parser::default(), false, [0]);
        for byte in iter::from_fn(|| master.read_exact(&mut byte).ok().map(|()| byte)) {
            terminal.process(&byte);
            was_active |= terminal.screen().alternate_screen();
        }
        let screen = terminal.screen();
        assert!(was_active, "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(screen.contents().contains("on purpose, raw: true"), "{}", screen.contents());
    }
}

//! The terminal's alternate screen, and the frames that are sent to it.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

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
use crate::ui::terminal::{Lease, Mode};

/// More than any real terminal has. One that claims more has this corner of it used.
const LARGEST: Size = Size::new(1000, 400);

pub struct Display {
    thread: IoThread,
    tenancy: Arc<Tenancy>,
    shown: Buffer,
    _lease: Lease,
}

#[derive(Default)]
struct Tenancy {
    /// While this is false the screen is the shell's, and frames are dropped.
    is_taken: AtomicBool,
    /// Whether the screen still holds the last frame.
    is_intact: AtomicBool,
}

impl Display {
    /// `wake` is called when a new frame is needed, after a suspension.
    pub fn take_over(thread: IoThread, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        // Whether there is colour is settled already, and `--color always` outranks NO_COLOR.
        crossterm::style::force_color_output(true);
        let tenancy = Arc::<Tenancy>::default();
        let lease = Lease::take(AlternateScreen { tenancy: Arc::clone(&tenancy), wake })?;
        Ok(Self { thread, tenancy, shown: Buffer::default(), _lease: lease })
    }

    pub fn size() -> io::Result<Size> {
        let (width, height) = terminal::size()?;
        Ok(Size::new(width.min(LARGEST.width), height.min(LARGEST.height)))
    }

    /// Sends what differs from the last frame. The terminal's own cursor goes to `caret`.
    pub fn show(&mut self, frame: Buffer, caret: Option<Position>) -> io::Result<()> {
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        if !self.tenancy.is_intact.swap(true, Ordering::SeqCst) || self.shown.area != frame.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        CrosstermBackend::new(&mut bytes).draw(self.shown.diff(&frame).into_iter())?;
        if let Some(Position { x, y }) = caret {
            queue!(bytes, cursor::MoveTo(x, y), cursor::Show)?;
        }
        self.shown = frame;

        let tenancy = Arc::clone(&self.tenancy);
        self.thread.run(move || {
            let mut output = io::stdout().lock();
            if tenancy.is_taken.load(Ordering::SeqCst) {
                output.write_all(&bytes)?;
            }
            output.flush()
        })
    }

    /// Makes the next frame a whole one.
    pub fn forget_frame(&self) {
        self.tenancy.is_intact.store(false, Ordering::SeqCst);
    }
}

struct AlternateScreen<W> {
    tenancy: Arc<Tenancy>,
    #[cfg_attr(not(unix), expect(dead_code))]
    wake: W,
}

impl<W: Fn() + Send + 'static> Mode for AlternateScreen<W> {
    fn enter(&mut self) -> io::Result<()> {
        // After SIGSTOP the library believes in a raw mode that the shell has ended.
        disable_raw_mode().and_then(|()| enable_raw_mode())?;
        io_thread::attempt(|| {
            execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
            // Old Windows consoles lack it, and there a paste arrives as keys.
            execute!(io::stdout(), EnableBracketedPaste)
        });
        self.tenancy.is_taken.store(true, Ordering::SeqCst);
        self.tenancy.is_intact.store(false, Ordering::SeqCst);
        Ok(())
    }

    fn leave(&mut self) {
        self.tenancy.is_taken.store(false, Ordering::SeqCst);
        io_thread::attempt(|| {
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

    use super::Display;
    use crate::io_thread::IoThread;
    use crate::signals::Signals;

    const IN_TERMINAL: &str = "TICTACTOE_TEST_IN_TERMINAL";

    /// The test runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if env::var_os(IN_TERMINAL).is_some() {
            let thread = IoThread::start(&Signals::default()).unwrap();
            let _display = Display::take_over(thread, || ()).unwrap();
            panic!("on purpose, raw: {}", crossterm::terminal::is_raw_mode_enabled().unwrap());
        }
        let (near, far) = SerialPort::pair().unwrap();
        let mut mode = tcgetattr(&far).unwrap();
        mode.local_flags |= LocalFlags::ICANON | LocalFlags::ECHO;
        tcsetattr(&far, SetArg::TCSANOW, &mode).unwrap();
        let stream = || Stdio::from(File::from(far.as_fd().try_clone_to_owned().unwrap()));
        let mut test = Command::new(env::current_exe().unwrap());
        test.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        test.env(IN_TERMINAL, "").env("RUST_BACKTRACE", "0");
        assert!(
            !test.stdin(stream()).stdout(stream()).stderr(stream()).status().unwrap().success()
        );
        assert_eq!(tcgetattr(&far).unwrap().local_flags, mode.local_flags);

        drop((test, far));
        let (mut terminal, mut was_taken, mut byte) = (vt100::Parser::default(), false, [0]);
        for byte in iter::from_fn(|| near.read_exact(&mut byte).ok().map(|()| byte)) {
            terminal.process(&byte);
            was_taken |= terminal.screen().alternate_screen();
        }
        let screen = terminal.screen();
        assert!(was_taken, "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(screen.contents().contains("on purpose, raw: true"), "{}", screen.contents());
    }
}

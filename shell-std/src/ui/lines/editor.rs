//! Input typed at a terminal, with line editing, history and completion.

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Event, EventContext, EventHandler,
    KeyCode, KeyEvent, Modifiers,
};
use tictactoe_core::dialogue::{Input, Question};

use super::completion::EditorHelper;
use super::input::{InputSource, OwnedInput};
use super::printer::TypedLine;
use crate::exit::Exit;
use crate::screen::MAX_LINE_BYTES;
use crate::signals::Signal;

/// The question that is being answered, if any. It is printed again after a suspension.
type SharedPrompt = Arc<Mutex<Option<String>>>;

pub struct Editor {
    editor: rustyline::Editor<EditorHelper, MemHistory>,
    prompt: SharedPrompt,
    typed_line: TypedLine,
    limit: LineLimit,
}

/// Restores the terminal's mode when dropped. The main thread must hold it, since the editor's
/// thread may still be waiting for a key when the program ends.
pub struct EditorModeGuard {
    #[cfg(unix)]
    _guard: crate::ui::terminal::ModeGuard,
}

#[cfg(windows)]
impl Drop for EditorModeGuard {
    fn drop(&mut self) {
        let _ = crossterm::terminal::disable_raw_mode();
    }
}

impl Editor {
    pub fn new(typed_line: TypedLine) -> Result<(Self, EditorModeGuard), Exit> {
        let config = Config::builder()
            .auto_add_history(true)
            // Each pasted line is an answer, as on every other shell.
            .bracketed_paste(false)
            .completion_type(CompletionType::List)
            // Ctrl-Z must stay a signal: the editor can handle that key only on the main thread.
            .enable_signals(true)
            .build();
        let mut editor = rustyline::Editor::with_history(config, MemHistory::new())
            .map_err(Exit::cannot_read)?;
        let (prompt, limit) = (SharedPrompt::default(), LineLimit::default());
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(limit.clone())));
        let guard = EditorModeGuard {
            #[cfg(unix)]
            _guard: {
                let printer = editor.create_external_printer().map_err(Exit::cannot_read)?;
                unix::EditorMode::new(printer, Arc::clone(&prompt))
                    .and_then(crate::ui::terminal::ModeGuard::enter)
                    .map_err(Exit::cannot_read)?
            },
        };
        Ok((Self { editor, prompt, typed_line, limit }, guard))
    }

    fn set_prompt(&self, text: Option<&str>) {
        if let Ok(mut prompt) = self.prompt.lock() {
            *prompt = text.map(|text| format!("{text}\n"));
        }
    }
}

impl InputSource for Editor {
    fn read(&mut self, question: Question, prompt: &str) -> Result<Vec<OwnedInput>, Exit> {
        self.editor.set_helper(Some(EditorHelper {
            wants_filename: matches!(question, Question::Load | Question::Save),
            typed_line: self.typed_line.clone(),
        }));
        self.set_prompt(Some(prompt));
        let typed = self.editor.readline("");
        self.set_prompt(None);
        self.typed_line.set("", 0);
        Ok(vec![match typed {
            Ok(_) if self.limit.take_overflow() => {
                OwnedInput::Other(Input::TooLong { limit: MAX_LINE_BYTES })
            }
            Ok(line) => OwnedInput::Line(line.into_bytes()),
            Err(ReadlineError::Eof) => OwnedInput::Other(Input::End),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                OwnedInput::Other(Input::NotText)
            }
            Err(ReadlineError::Interrupted) => return Err(Signal::CTRL_C.into()),
            Err(error) => return Err(Exit::cannot_read(error)),
        }])
    }
}

/// Drops the keys that would take a line over the limit. The editor redraws the whole line for
/// each new row, so an endless line would make it slower and slower.
#[derive(Clone, Default)]
struct LineLimit(Arc<AtomicBool>);

impl LineLimit {
    /// Whether any of the line just read was dropped, so that it must be refused.
    fn take_overflow(&self) -> bool {
        self.0.swap(false, Ordering::SeqCst)
    }
}

impl ConditionalEventHandler for LineLimit {
    fn handle(&self, event: &Event, _: u16, _: bool, context: &EventContext) -> Option<Cmd> {
        if context.line().is_empty() {
            self.take_overflow();
        }
        match event.get(0)? {
            // The editor would take the whole paste as one line. Each line is a separate answer.
            KeyEvent(KeyCode::BracketedPasteStart, _) => Some(Cmd::Noop),
            KeyEvent(KeyCode::Char(_) | KeyCode::Tab, Modifiers::NONE)
                if context.line().len() > MAX_LINE_BYTES =>
            {
                self.0.store(true, Ordering::SeqCst);
                Some(Cmd::Noop)
            }
            _ => None,
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::io;

    use nix::sys::termios::{
        self, InputFlags, LocalFlags, SetArg, SpecialCharacterIndices, Termios,
    };
    use rustyline::ExternalPrinter;

    use super::SharedPrompt;
    use crate::ui::terminal::{TerminalMode, job_control};

    /// Raw mode, kept on between lines too. Text that is typed ahead is then echoed only once, by the
    /// editor, and there is a single mode to return to after a suspension.
    pub struct EditorMode<P> {
        original: Termios,
        /// Prints a line, and then the line that is being edited.
        printer: P,
        prompt: SharedPrompt,
    }

    impl<P> EditorMode<P> {
        pub fn new(printer: P, prompt: SharedPrompt) -> io::Result<Self> {
            Ok(Self { original: termios::tcgetattr(io::stdin())?, printer, prompt })
        }
    }

    impl<P: ExternalPrinter + Send + 'static> TerminalMode for EditorMode<P> {
        fn enter(&mut self) -> io::Result<()> {
            let mut mode = self.original.clone();
            mode.local_flags -= LocalFlags::ECHO | LocalFlags::ICANON | LocalFlags::IEXTEN;
            // Ctrl-C and Ctrl-Z stay signals, but drop nothing that was typed or printed before them.
            mode.local_flags |= LocalFlags::NOFLSH;
            mode.input_flags -= InputFlags::ICRNL;
            mode.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
            mode.control_chars[SpecialCharacterIndices::VTIME as usize] = 0;
            Ok(termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &mode)?)
        }

        fn leave(&mut self) {
            if !job_control::is_in_background() {
                let _ = termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &self.original);
            }
        }

        fn repaint(&mut self) {
            if let Some(prompt) = self.prompt.lock().ok().and_then(|prompt| prompt.clone()) {
                let _ = self.printer.print(prompt);
            }
        }
    }
}

//! The terminal's mode for as long as the line editor is in use.
//!
//! It stays raw between lines too. So what is typed ahead is echoed once, by the editor, and
//! there is one mode to return to after a suspension, whatever the editor was doing.

use std::io;
use std::sync::{Arc, Mutex};

use nix::sys::termios::{self, InputFlags, LocalFlags, SetArg, SpecialCharacterIndices, Termios};
use rustyline::ExternalPrinter;

use crate::ui::terminal::{Mode, job_control};

pub struct EditorMode<P> {
    original: Termios,
    /// Prints a line, and then the line that is being edited.
    printer: P,
    /// The question that is being answered, if there is one.
    question: Arc<Mutex<Option<String>>>,
}

impl<P> EditorMode<P> {
    pub fn new(printer: P, question: Arc<Mutex<Option<String>>>) -> io::Result<Self> {
        Ok(Self { original: termios::tcgetattr(io::stdin())?, printer, question })
    }
}

impl<P: ExternalPrinter + Send + 'static> Mode for EditorMode<P> {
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
        if let Some(question) = self.question.lock().ok().and_then(|question| question.clone()) {
            let _ = self.printer.print(question);
        }
    }
}

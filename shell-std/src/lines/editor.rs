//! Answers typed at a terminal, with line editing, history and completion.

use std::io::ErrorKind;

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config};
use tictactoe_core::dialogue::{Input, Question};

use super::completion::Completion;
use super::errand::Errands;
use super::screen::Screen;
use super::{Answers, input_from};
use crate::exit::Exit;
use crate::signals::Signal;

pub struct Editor<'a> {
    errands: &'a Errands,
    /// Away with the errand while a line is read.
    editor: Option<rustyline::Editor<Completion, MemHistory>>,
    line: String,
    #[cfg(unix)]
    terminal_mode: Option<rustix::termios::Termios>,
}

impl<'a> Editor<'a> {
    pub fn new(errands: &'a Errands) -> Result<Self, Exit> {
        // Without bracketed paste, each pasted line is an answer, as on every other shell.
        let config = Config::builder()
            .auto_add_history(true)
            .bracketed_paste(false)
            .completion_type(CompletionType::List)
            .build();
        let editor = rustyline::Editor::with_history(config, MemHistory::new())
            .map_err(Exit::cannot_read)?;
        Ok(Self {
            errands,
            editor: Some(editor),
            line: String::new(),
            #[cfg(unix)]
            terminal_mode: rustix::termios::tcgetattr(std::io::stdin()).ok(),
        })
    }
}

impl Answers for Editor<'_> {
    fn next(&mut self, question: Question, screen: &mut Screen<'_>) -> Result<Input<'_>, Exit> {
        screen.flush()?;
        let Some(mut editor) = self.editor.take() else { return Ok(Input::End) };
        editor.set_helper(Some(Completion {
            wants_filename: matches!(question, Question::Load | Question::Save),
        }));
        let (typed, editor) = self.errands.run(move || (editor.readline(""), editor))?;
        self.editor = Some(editor);
        match typed {
            Ok(line) => {
                self.line = line;
                Ok(input_from(self.line.as_bytes()))
            }
            Err(ReadlineError::Eof) => Ok(Input::End),
            Err(ReadlineError::Interrupted) => Err(Exit::Interrupted(Signal::CTRL_C)),
            // The editor drops bytes that are not UTF-8; any such byte gets the right error.
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(Input::Line(&[0xFF]))
            }
            Err(error) => Err(Exit::cannot_read(error)),
        }
    }
}

/// A signal can end the program in the middle of a line, with the terminal still raw.
#[cfg(unix)]
impl Drop for Editor<'_> {
    fn drop(&mut self) {
        if let (None, Some(mode)) = (&self.editor, &self.terminal_mode) {
            let _ = rustix::termios::tcsetattr(
                std::io::stdin(),
                rustix::termios::OptionalActions::Now,
                mode,
            );
        }
    }
}

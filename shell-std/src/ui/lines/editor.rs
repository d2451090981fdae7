//! Answers typed at a terminal, with line editing, history and completion.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex};

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Event, EventHandler};
use tictactoe_core::dialogue::{Input, Question};

use super::Answers;
use super::completion::Completion;
use super::draft::Draft;
use super::line_limit::LineLimit;
use crate::exit::Exit;
use crate::io_thread::IoThread;
use crate::screen::MAX_LINE_BYTES;
use crate::session::input_from;
use crate::signals::Signal;

pub struct Editor {
    thread: IoThread,
    /// Away on `thread` while a line is read.
    editor: Option<rustyline::Editor<Completion, MemHistory>>,
    line: String,
    /// What the line that is being read answers, to be asked again after a suspension.
    question: Arc<Mutex<Option<String>>>,
    draft: Draft,
    limit: LineLimit,
}

/// Keeps the terminal in the editor's mode. It stays on the main thread, to end with it.
pub struct Mode {
    #[cfg(unix)]
    _lease: crate::ui::terminal::Lease,
}

/// The program can end while the editor has the console raw.
#[cfg(windows)]
impl Drop for Mode {
    fn drop(&mut self) {
        let _ = crossterm::terminal::disable_raw_mode();
    }
}

impl Editor {
    pub fn new(thread: IoThread, draft: Draft) -> Result<(Self, Mode), Exit> {
        let config = Config::builder()
            .auto_add_history(true)
            // Each pasted line is an answer, as on every other shell.
            .bracketed_paste(false)
            .completion_type(CompletionType::List)
            // The editor's own Ctrl-Z works only on the main thread.
            .enable_signals(true)
            .build();
        let mut editor = rustyline::Editor::with_history(config, MemHistory::new())
            .map_err(Exit::cannot_read)?;
        let (question, limit) = (Arc::default(), LineLimit::default());
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(limit.clone())));
        let mode = Mode {
            #[cfg(unix)]
            _lease: {
                let printer = editor.create_external_printer().map_err(Exit::cannot_read)?;
                super::editor_mode::EditorMode::new(printer, Arc::clone(&question))
                    .and_then(crate::ui::terminal::Lease::take)
                    .map_err(Exit::cannot_read)?
            },
        };
        Ok((
            Self { thread, editor: Some(editor), line: String::new(), question, draft, limit },
            mode,
        ))
    }

    fn set_question(&self, text: Option<&str>) {
        if let Ok(mut question) = self.question.lock() {
            *question = text.map(|text| format!("{text}\n"));
        }
    }
}

impl Answers for Editor {
    fn next(&mut self, question: Question, text: &str) -> Result<Input<'_>, Exit> {
        let Some(mut editor) = self.editor.take() else { return Ok(Input::End) };
        editor.set_helper(Some(Completion {
            wants_filename: matches!(question, Question::Load | Question::Save),
            draft: self.draft.clone(),
        }));
        self.set_question(Some(text));
        let read = self.thread.run(move || Ok((editor.readline(""), editor)));
        self.set_question(None);
        self.draft.set("", 0);
        let (typed, editor) = read.map_err(Exit::cannot_read)?;
        self.editor = Some(editor);
        match typed {
            Ok(_) if self.limit.take_overflow() => Ok(Input::TooLong { limit: MAX_LINE_BYTES }),
            Ok(line) => {
                self.line = line;
                Ok(input_from(self.line.as_bytes()))
            }
            Err(ReadlineError::Eof) => Ok(Input::End),
            Err(ReadlineError::Interrupted) => Err(Signal::CTRL_C.into()),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(Input::NotText)
            }
            Err(error) => Err(Exit::cannot_read(error)),
        }
    }
}

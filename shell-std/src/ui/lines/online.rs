//! Waiting for an answer and for news at once.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use tictactoe_core::dialogue::{Input, Question};

use super::Answers;
use crate::exit::Exit;
use crate::session::Session;
use crate::signals::Signals;

/// An input that can go from one thread to another.
pub enum Answer {
    Line(Vec<u8>),
    Other(Input<'static>),
}

impl Answer {
    fn of(input: Input<'_>) -> Self {
        match input {
            Input::Line(bytes) => Self::Line(bytes.to_vec()),
            Input::TooLong { limit } => Self::Other(Input::TooLong { limit }),
            Input::End => Self::Other(Input::End),
            _ => Self::Other(Input::NotText),
        }
    }

    pub fn input(&self) -> Input<'_> {
        match self {
            Self::Line(bytes) => Input::Line(bytes),
            Self::Other(input) => *input,
        }
    }
}

/// Reads each answer on a thread of its own, and only once it is asked for.
pub struct Online {
    questions: Sender<(Question, String)>,
    /// `None` stands for news.
    arrivals: Receiver<Option<Result<Answer, Exit>>>,
    is_reading: bool,
    /// It came while no answer was wanted.
    early: Option<Answer>,
}

impl Online {
    pub fn start(mut answers: Box<dyn Answers>, session: &mut Session) -> Result<Self, Exit> {
        let ((questions, asked), (sender, arrivals)) =
            (mpsc::channel::<(_, String)>(), mpsc::channel());
        let waker = sender.clone();
        session.on_network_activity(move || drop(waker.send(None)));
        let read = move || {
            for (question, text) in asked {
                let _ = sender.send(Some(answers.next(question, &text).map(Answer::of)));
            }
        };
        thread::Builder::new().spawn(read).map_err(Exit::cannot_start)?;
        Ok(Self { questions, arrivals, is_reading: false, early: None })
    }

    /// The answer to `question`, which `text` asked, unless news comes first.
    pub fn wait(
        &mut self,
        question: Option<Question>,
        text: &str,
        signals: &Signals,
    ) -> Result<Option<Answer>, Exit> {
        match question {
            Some(_) if self.early.is_some() => return Ok(self.early.take()),
            Some(question) if !self.is_reading => {
                self.is_reading = self.questions.send((question, text.into())).is_ok();
            }
            _ => {}
        }
        if let Some(answer) = signals.wait_for(&self.arrivals)?.flatten() {
            (self.early, self.is_reading) = (Some(answer?), false);
        }
        Ok(None)
    }
}

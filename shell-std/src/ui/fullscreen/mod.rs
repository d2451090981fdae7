//! `--fullscreen` and `--compact`: a view of the same dialogue. It draws the part of the board
//! that fits, shows what the dialogue says, and submits keys and clicks as requests.

mod actions;
mod controls;
mod display;
mod events;
mod format;
mod layout;
mod legend;
mod page;
mod panel;
mod render;
mod text;
mod view;
mod viewport;

use std::io::{self, Write};

use tictactoe_core::dialogue::{Ending, Options, Status, ViewWidth};
use tictactoe_core::{BoardSize, Style};

use crate::exit::Exit;
use crate::io_thread::{self, IoThread};
use crate::screen::Dialogue;
use crate::session::Session;
use crate::signals::Signals;
use actions::Action;
use controls::Controls;
use display::Display;
use events::{Arrival, Events};
pub use format::Format;
use page::Message;
use view::View;

pub struct FullScreen {
    display: Display,
    events: Events,
    view: View,
    color: bool,
    thread: IoThread,
    signals: Signals,
}

impl FullScreen {
    pub fn open(format: Format, color: bool, signals: &Signals) -> Result<Self, Exit> {
        let open = || {
            let (thread, events) = (IoThread::start(signals)?, Events::new(signals));
            let waker = events.waker();
            let wake = move || drop(waker.send(Arrival::Action(Action::Repaint)));
            let display = Display::take_over(thread.clone(), wake)?;
            events::read_terminal(events.waker(), signals.clone())?;
            let (view, signals) = (View::new(format), signals.clone());
            io::Result::Ok(Self { display, events, view, color, thread, signals })
        };
        open().map_err(|error| Exit::failed("cannot use the terminal", error))
    }

    pub fn play(&mut self, session: &mut Session, options: &Options<'_>) -> Result<Ending, Exit> {
        // The screen is a window already, so there is no need for the tip about one.
        let mut options = *options;
        options.view.get_or_insert(ViewWidth::new(BoardSize::MAX));
        options.help = actions::HELP;
        options.shell_draws_board = true;
        let waker = self.events.waker();
        session.on_network_activity(move || drop(waker.send(Arrival::News)));
        session.open(&options, &mut self.view.page);
        if session.status() == Status::AwaitingReply {
            self.view.page.say(Style::Note, "Connecting. Ctrl-C quits.".into());
        }
        loop {
            // What was typed before a Ctrl-C has arrived by now, and still counts.
            let signal = self.signals.check();
            self.take_waiting_input(session)?;
            if self.view.page.take_news(session) {
                continue;
            }
            match session.status() {
                Status::Ended(ending) => return Ok(ending),
                Status::Thinking => {
                    self.draw(session)?;
                    session.compute(&mut self.view.page)?;
                    self.events.drop_pointing();
                }
                _ => {
                    signal?;
                    self.view.assess(session);
                    self.draw(session)?;
                    self.events.wait()?;
                }
            }
        }
    }

    /// Gives the terminal back, and leaves on the ordinary screen a code that was asked for, the
    /// last board, and the dialogue's closing lines if it came to an end.
    pub fn close(mut self, dialogue: &Dialogue, has_ended: bool) {
        self.view.keep_picture(dialogue);
        drop(self.display);
        let page = self.view.page;
        let mut lines: Vec<_> = page.code.iter().map(Message::line).collect();
        lines.extend(self.view.last_picture);
        if has_ended {
            lines.extend(page.messages.iter().map(Message::line));
        }
        let text: String = lines.iter().map(|line| line.printed(self.color)).collect();
        let print = move || io::stdout().write_all(text.as_bytes());
        // If the terminal has gone, there is nobody to see it.
        if has_ended { drop(self.thread.run(print)) } else { io_thread::attempt(print) }
    }

    fn take_waiting_input(&mut self, session: &mut Session) -> Result<(), Exit> {
        self.arrange(session)?;
        while session.status().question().is_some()
            && let Some(action) = self.events.take()
        {
            match action {
                Action::Gone => return Err(Exit::terminal_is_gone()),
                Action::Repaint => {
                    self.display.forget_frame();
                    self.arrange(session)?;
                }
                action => Controls { view: &mut self.view, session }.act(action),
            }
        }
        Ok(())
    }

    fn arrange(&mut self, session: &Session) -> Result<(), Exit> {
        self.view.screen = Display::size().map_err(Exit::cannot_write)?;
        self.view.arrange(session.dialogue());
        Ok(())
    }

    fn draw(&mut self, session: &Session) -> Result<(), Exit> {
        let (frame, caret) = render::render(&self.view, session, self.color);
        self.display.show(frame, caret).map_err(Exit::cannot_write)
    }
}

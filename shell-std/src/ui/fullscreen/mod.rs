//! `--fullscreen` and `--compact`: a view of the same dialogue. It draws the part of the board
//! that fits, shows what the dialogue says, and submits keys and clicks as requests.

mod actions;
mod controls;
mod display;
mod format;
mod layout;
mod legend;
mod message;
mod output;
mod panel;
mod queue;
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
use display::TerminalDisplay;
pub use format::Format;
use message::Message;
use queue::{ActionQueue, QueueItem};
use text::StyledLine;
use view::View;

pub struct FullScreen {
    display: TerminalDisplay,
    queue: ActionQueue,
    view: View,
    color: bool,
    thread: IoThread,
    signals: Signals,
}

impl FullScreen {
    pub fn open(format: Format, color: bool, signals: &Signals) -> Result<Self, Exit> {
        let open = || {
            let (thread, queue) = (IoThread::start(signals)?, ActionQueue::new(signals));
            let sender = queue.sender();
            let wake = move || drop(sender.send(QueueItem::Action(Action::Repaint)));
            let display = TerminalDisplay::open(thread.clone(), wake)?;
            queue::read_terminal(queue.sender(), signals.clone())?;
            let (view, signals) = (View::new(format), signals.clone());
            io::Result::Ok(Self { display, queue, view, color, thread, signals })
        };
        open().map_err(|error| Exit::failed("cannot use the terminal", error))
    }

    pub fn play(&mut self, session: &mut Session, options: &Options<'_>) -> Result<Ending, Exit> {
        // With a view size set, the dialogue gives no tip about `view`. The board scrolls here.
        let mut options = *options;
        options.view.get_or_insert(ViewWidth::new(BoardSize::MAX));
        options.help = actions::HELP;
        options.shell_draws_board = true;
        let sender = self.queue.sender();
        session.on_network_activity(move || drop(sender.send(QueueItem::Network)));
        session.open(&options, &mut self.view.output);
        if session.status() == Status::AwaitingReply {
            self.view.output.add_message(Style::Note, "Connecting. Ctrl-C quits.");
        }
        loop {
            // A signal takes effect only after the keys that were typed before it.
            let signal = self.signals.check();
            self.handle_queued_input(session)?;
            if self.view.output.poll_network(session) {
                // The host's next message may end the dialogue, which then has no game to draw.
                self.arrange(session)?;
                self.view.remember_board(session.dialogue());
                continue;
            }
            match session.status() {
                Status::Ended(ending) => return Ok(ending),
                Status::Thinking => {
                    self.draw(session)?;
                    session.compute(&mut self.view.output)?;
                    self.queue.drop_clicks_and_movements();
                }
                // The last frame stays up until the host replies. A frame in between would have the
                // old board with no messages, and would flicker. Input waits in the queue.
                Status::AwaitingReply if self.display.is_intact(self.view.screen) => {
                    signal?;
                    self.queue.wait()?;
                }
                _ => {
                    signal?;
                    self.draw(session)?;
                    // That takes a search, so the position is shown first.
                    if self.view.update_prospect(session) {
                        continue;
                    }
                    self.queue.wait()?;
                }
            }
        }
    }

    /// Restores the terminal. It then prints the latest game code, the last board and, if the
    /// dialogue `has_ended`, its closing lines.
    pub fn close(mut self, dialogue: &Dialogue, has_ended: bool) {
        self.view.remember_board(dialogue);
        drop(self.display);
        let output = self.view.output;
        let mut lines: Vec<StyledLine> = output.code.iter().flat_map(Message::unwrapped).collect();
        lines.extend(self.view.last_board);
        if has_ended {
            lines.extend(output.messages.iter().flat_map(Message::unwrapped));
        }
        let text: String = lines.iter().map(|line| line.to_ansi(self.color)).collect();
        let print = move || io::stdout().write_all(text.as_bytes());
        // Errors are ignored: if the terminal has gone, nobody could read about them.
        if has_ended { drop(self.thread.run(print)) } else { io_thread::write_with_timeout(print) }
    }

    fn handle_queued_input(&mut self, session: &mut Session) -> Result<(), Exit> {
        self.arrange(session)?;
        while session.status().question().is_some()
            && let Some(action) = self.queue.take()
        {
            match action {
                Action::TerminalGone => return Err(Exit::terminal_is_gone()),
                Action::Repaint => {
                    self.display.invalidate();
                    self.arrange(session)?;
                }
                action => Controls { view: &mut self.view, session }.act(action),
            }
        }
        Ok(())
    }

    fn arrange(&mut self, session: &Session) -> Result<(), Exit> {
        self.view.screen = TerminalDisplay::size().map_err(Exit::cannot_write)?;
        self.view.arrange(session.dialogue());
        Ok(())
    }

    fn draw(&mut self, session: &Session) -> Result<(), Exit> {
        let (frame, caret) = render::render(&self.view, session, self.color);
        self.display.show(frame, caret).map_err(Exit::cannot_write)
    }
}

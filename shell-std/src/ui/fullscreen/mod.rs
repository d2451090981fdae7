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
use std::sync::Arc;

use tictactoe_core::dialogue::{Ending, Options, ViewWidth};
use tictactoe_core::{BoardSize, Style};

use crate::audience::Dialogue;
use crate::driver::Driver;
use crate::exit::Exit;
use crate::io_thread::{self, IoThread};
use crate::remote::Need;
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

    pub fn play(&mut self, driver: &mut Driver, options: &Options<'_>) -> Result<Ending, Exit> {
        // The screen is a window already, so there is no need for the tip about one.
        let mut options = *options;
        options.view.get_or_insert(ViewWidth::new(BoardSize::MAX));
        options.help = actions::HELP;
        let waker = self.events.waker();
        driver.wake_with(Arc::new(move || drop(waker.send(Arrival::News))));
        driver.open(&options, &mut self.view.page);
        if driver.need() == Need::News {
            self.view.page.say(Style::Note, "Connecting. Ctrl-C quits.".into());
        }
        loop {
            // What was typed before a Ctrl-C has arrived by now, and still counts.
            let signal = self.signals.check();
            self.take_waiting_input(driver)?;
            if self.view.page.take_news(driver) {
                continue;
            }
            match driver.need() {
                Need::Ended(ending) => return Ok(ending),
                Need::Answer(_) | Need::News => {
                    signal?;
                    self.view.assess(driver);
                    self.draw(driver)?;
                    self.events.wait()?;
                }
                Need::Work => {
                    self.draw(driver)?;
                    driver.compute(&mut self.view.page)?;
                    self.events.drop_pointing();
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

    fn take_waiting_input(&mut self, driver: &mut Driver) -> Result<(), Exit> {
        self.arrange(driver)?;
        while matches!(driver.need(), Need::Answer(_))
            && let Some(action) = self.events.take()
        {
            match action {
                Action::Gone => return Err(Exit::terminal_is_gone()),
                Action::Repaint => {
                    self.display.forget_frame();
                    self.arrange(driver)?;
                }
                action => Controls { view: &mut self.view, driver }.act(action),
            }
        }
        Ok(())
    }

    fn arrange(&mut self, driver: &Driver) -> Result<(), Exit> {
        self.view.screen = Display::size().map_err(Exit::cannot_write)?;
        self.view.arrange(driver.dialogue());
        Ok(())
    }

    fn draw(&mut self, driver: &Driver) -> Result<(), Exit> {
        let (frame, caret) = render::render(&self.view, driver, self.color);
        self.display.show(frame, caret).map_err(Exit::cannot_write)
    }
}

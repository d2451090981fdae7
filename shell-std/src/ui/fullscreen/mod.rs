//! The full screen: the home screen, and a view of the dialogue. That view draws the part of the
//! board that fits, shows what the dialogue says, and submits keys and clicks as requests.

mod actions;
mod big_letter;
mod board;
mod company;
mod controls;
mod display;
mod format;
mod layout;
mod legend;
mod menu;
mod message;
mod output;
mod panel;
mod puzzles;
mod queue;
mod render;
mod scene;
mod study;
mod text;
mod theme;
mod trial;
mod view;
mod viewport;

use std::io::{self, Write};
use std::time::Duration;

use tictactoe_core::dialogue::{Ending, Options, Seeding, Status, ViewWidth};
use tictactoe_core::{BoardSize, Style};

use crate::exit::Exit;
use crate::io_thread::{self, IoThread};
use crate::practice::{self, Practice};
use crate::screen::Dialogue;
use crate::session::Session;
use crate::signals::Signals;
use crate::ui::GOODNIGHT;
use actions::Action;
use controls::{Controls, ScreenRequest};
use display::TerminalDisplay;
use menu::{Choice, Menu};
use message::Message;
use puzzles::{Leaving, PuzzleScreen};
use queue::{ActionQueue, QueueItem};
use scene::Scene;
use text::StyledLine;
use theme::Theme;
use view::View;
pub use viewport::BoardStyle;

/// What the full screen shows first.
#[derive(Clone, Copy)]
pub enum Start {
    Home,
    Practice(practice::Config),
    /// The game that the options set up.
    Game,
    /// The conversation that the line-by-line view has had so far, or else the home screen.
    FromLines,
}

pub struct FullScreen {
    display: TerminalDisplay,
    queue: ActionQueue,
    view: View,
    /// How the flags want boards drawn.
    flags: BoardStyle,
    /// It is kept behind a game that it has started, in case that game cannot be opened.
    menu: Option<Menu>,
    shows_menu: bool,
    /// The options that hold for every game.
    options: Options<'static>,
    has_quit: bool,
    /// How many puzzles were solved, if the player quit from them. It is printed before `Goodnight!`.
    practice_summary: Option<String>,
    theme: Theme,
    thread: IoThread,
    signals: Signals,
}

impl FullScreen {
    pub fn open(flags: BoardStyle, color: bool, signals: &Signals) -> Result<Self, Exit> {
        let open = || {
            let (thread, queue) = (IoThread::start(signals)?, ActionQueue::new(signals));
            let sender = queue.sender();
            let wake = move || drop(sender.send(QueueItem::Action(Action::Repaint)));
            let display = TerminalDisplay::open(thread.clone(), wake)?;
            queue::read_terminal(queue.sender(), signals.clone())?;
            io::Result::Ok(Self {
                display,
                queue,
                view: View::new(flags),
                flags,
                menu: None,
                shows_menu: false,
                options: Options::default(),
                has_quit: false,
                practice_summary: None,
                theme: Theme::of_terminal(color),
                thread,
                signals: signals.clone(),
            })
        };
        open().map_err(|error| Exit::failed("cannot use the terminal", error))
    }

    pub fn play(
        &mut self,
        session: &mut Session,
        options: &Options<'_>,
        start: Start,
    ) -> Result<Ending, Exit> {
        let mut options = *options;
        // With a view size set, the dialogue gives no tip about `view`. The board scrolls here.
        options.view.get_or_insert(ViewWidth::new(BoardSize::MAX));
        (options.help, options.shell_draws_board) = (actions::HELP, true);
        (self.options.view, self.options.seeding) = (options.view, options.seeding);
        (self.options.help, self.options.shell_draws_board) = (actions::HELP, true);

        let sender = self.queue.sender();
        session.on_network_activity(move || drop(sender.send(QueueItem::Network)));
        match start {
            Start::Game => session.open(&options, &mut self.view.output),
            Start::FromLines if session.dialogue().game().is_some() => {
                session.change_screen(&options, &mut self.view.output);
            }
            Start::Home | Start::FromLines => self.go_home(session),
            Start::Practice(config) => self.practise(config, session)?,
        }
        self.note_if_connecting(session);
        self.run(session)
    }

    /// Restores the terminal. It then prints the latest game code, the last board and, if the
    /// dialogue `has_ended`, its closing lines.
    pub fn close(mut self, dialogue: &Dialogue, has_ended: bool) {
        if !self.shows_menu {
            self.view.remember_board(dialogue);
        }
        drop(self.display);
        let output = self.view.output;
        let mut lines: Vec<StyledLine> = output.code.iter().flat_map(Message::unwrapped).collect();
        lines.extend(self.view.last_board);
        if has_ended {
            lines.extend(output.messages.iter().flat_map(Message::unwrapped));
        }
        let text: String = lines.iter().map(|line| line.to_ansi(self.theme.color)).collect();
        let print = move || io::stdout().write_all(text.as_bytes());
        // Errors are ignored: if the terminal has gone, nobody could read about them.
        if has_ended { drop(self.thread.run(print)) } else { io_thread::write_with_timeout(print) }
    }

    fn run(&mut self, session: &mut Session) -> Result<Ending, Exit> {
        loop {
            // A signal takes effect only after the keys that were typed before it.
            let signal = self.signals.check();
            self.handle_queued_input(session)?;
            if self.has_quit {
                self.view = View::new(self.flags);
                if let Some(summary) = &self.practice_summary {
                    self.view.output.add_message(Style::Plain, summary);
                }
                self.view.output.add_message(Style::Plain, GOODNIGHT);
                return Ok(Ending::Goodnight);
            }
            if self.poll(session)? {
                // The host's next message may end the dialogue, which then has no game to draw.
                self.arrange(session)?;
                self.view.remember_board(session.dialogue());
                if matches!(session.status(), Status::Ended(_)) {
                    self.return_to_menu(session);
                }
                continue;
            }
            match session.status() {
                Status::Ended(ending) if !self.shows_menu => return Ok(ending),
                Status::Thinking => {
                    self.draw(session)?;
                    session.compute(&mut self.view.output)?;
                    if !self.shows_menu {
                        self.queue.drop_clicks_and_movements();
                    }
                }
                // The last frame stays up until the host replies. A frame in between would have the
                // old board with no messages, and would flicker. Input waits in the queue.
                Status::AwaitingReply
                    if !self.shows_menu && self.display.is_intact(self.view.screen) =>
                {
                    signal?;
                    self.queue.wait(None)?;
                }
                _ if session.time_to_end_of_paste() == Some(Duration::ZERO)
                    && self.view.typed.is_empty() =>
                {
                    session.end_paste(&mut self.view.output);
                }
                _ => {
                    signal?;
                    self.draw(session)?;
                    // Slow work comes after the frame, and is followed by another.
                    let has_worked = match self.menu.as_mut().filter(|_| self.shows_menu) {
                        Some(menu) => menu.load_more(),
                        None => self.view.update_prospect(session),
                    };
                    if !has_worked {
                        let paste = session
                            .time_to_end_of_paste()
                            .filter(|it| !it.is_zero() || self.view.typed.is_empty());
                        self.queue.wait(paste.or(session.time_to_next_second()))?;
                    }
                }
            }
        }
    }

    /// Takes whatever has happened without any input, and returns whether anything had.
    fn poll(&mut self, session: &mut Session) -> Result<bool, Exit> {
        let has_news = self.view.poll(session);
        if std::mem::take(&mut self.view.output.rings_bell) {
            self.display.ring_bell().map_err(Exit::cannot_write)?;
        }
        Ok(has_news)
    }

    fn handle_queued_input(&mut self, session: &mut Session) -> Result<(), Exit> {
        self.arrange(session)?;
        while !self.has_quit
            && (self.shows_menu || session.status().question().is_some())
            && let Some(action) = self.queue.take()
        {
            match action {
                Action::TerminalGone => return Err(Exit::terminal_is_gone()),
                Action::Repaint => {
                    self.display.invalidate();
                    self.arrange(session)?;
                }
                action if self.shows_menu => {
                    self.act_in_menu(action, session)?;
                    self.arrange(session)?;
                }
                action => self.act_in_game(action, session)?,
            }
        }
        Ok(())
    }

    fn act_in_game(&mut self, action: Action, session: &mut Session) -> Result<(), Exit> {
        let mut controls = Controls { view: &mut self.view, session, request: None };
        controls.act(action);
        match controls.request {
            Some(ScreenRequest::Menu) => self.go_home(session),
            Some(ScreenRequest::Copy(text)) => {
                self.display.copy(text).map_err(Exit::cannot_write)?
            }
            None => {}
        }
        if std::mem::take(&mut self.view.output.has_new_seats)
            && let Some(table) = session.dialogue().table().filter(|_| !session.is_online())
            && let Err(cause) = menu::remember(session.store(), table)
        {
            self.view.output.add_message(Style::Error, &format!("Error: {cause}."));
        }
        Ok(())
    }

    fn act_in_menu(&mut self, action: Action, session: &mut Session) -> Result<(), Exit> {
        let Some(menu) = self.menu.as_mut().filter(|_| self.view.layout.is_some()) else {
            return Ok(());
        };
        let choice = match (action, self.queue.take_rest_of_paste()) {
            (Action::Pasted(first), rest) => menu.paste(&format!("{first}{rest}")),
            (_, rest) if !rest.is_empty() => menu.paste(&rest),
            _ => menu.act(action, self.view.screen, self.theme),
        };
        match choice {
            Some(Choice::Quit) => self.has_quit = true,
            Some(Choice::Return) => {
                let style = self.board_style();
                (self.view.viewport.style, self.view.output.style) = (style, style);
                self.shows_menu = false;
            }
            Some(Choice::Launch(launch)) => {
                if let Err(cause) = session.leave() {
                    menu.report(format!("Error: the game in play cannot be kept: {cause}."));
                    return Ok(());
                }
                (self.view, self.shows_menu) = (View::new(self.board_style()), false);
                launch.open(session, self.options, &mut self.view.output);
                self.note_if_connecting(session);
                if matches!(session.status(), Status::Ended(_)) {
                    self.return_to_menu(session);
                }
            }
            Some(Choice::Practice(rules)) => {
                let seed =
                    if let Seeding::Fixed(seed) = self.options.seeding { Some(seed) } else { None };
                let config = practice::Config { rules, takes_any_mistake: true, depth: None, seed };
                self.practise(config, session)?;
            }
            None => {}
        }
        Ok(())
    }

    /// Sets puzzles until the player quits, or goes to the home screen. A network game goes on meanwhile.
    fn practise(&mut self, config: practice::Config, session: &mut Session) -> Result<(), Exit> {
        let practice = Practice::new(session.store().clone(), config);
        let mut screen = PuzzleScreen::new(practice, self.board_style());
        let leaving = loop {
            screen.arrange(TerminalDisplay::size().map_err(Exit::cannot_write)?);
            let (signal, needs_puzzle) = (self.signals.check(), screen.needs_puzzle());
            let leaving = match (!needs_puzzle).then(|| self.queue.take()).flatten() {
                Some(Action::TerminalGone) => return Err(Exit::terminal_is_gone()),
                Some(Action::Repaint) => {
                    self.display.invalidate();
                    None
                }
                Some(action) => screen.act(action),
                None => {
                    signal?;
                    let (frame, caret) = render::render(&screen.view, &screen.scene(), self.theme);
                    self.display.show(frame, caret).map_err(Exit::cannot_write)?;
                    if !needs_puzzle && !self.poll(session)? {
                        self.queue.wait(None)?;
                    }
                    needs_puzzle.then(|| screen.set_puzzle()).flatten()
                }
            };
            if let Some(leaving) = leaving {
                break leaving;
            }
        };
        match leaving {
            Leaving::Quit => {
                (self.has_quit, self.practice_summary) = (true, Some(screen.practice.summary()))
            }
            Leaving::Home(words) => {
                self.go_home(session);
                if let Some(menu) = &mut self.menu {
                    menu.report(words);
                }
            }
        }
        Ok(())
    }

    /// For what the menu starts: the format in use, and whatever the flags or the settings turn on.
    fn board_style(&self) -> BoardStyle {
        let chosen = self.menu.as_ref().map(Menu::board_style).unwrap_or_default();
        BoardStyle {
            wants_compact: self.view.viewport.style.wants_compact,
            has_letters: self.flags.has_letters || chosen.has_letters,
            has_numbers: self.flags.has_numbers || chosen.has_numbers,
        }
    }

    /// A local game is put away. A network game goes on behind the menu, so that nobody is cut off.
    fn go_home(&mut self, session: &mut Session) {
        let stays_in_play = session.is_online() && session.dialogue().table().is_some();
        if !stays_in_play && let Err(cause) = session.leave() {
            let error = format!("Error: this game cannot be kept, so save it first: {cause}.");
            return self.view.output.add_message(Style::Error, &error);
        }
        self.menu = Some(Menu::new(session.store(), session.dialogue().table()));
        self.shows_menu = true;
    }

    /// After a game has ended by itself, goes back to the menu if there is one, and says why.
    fn return_to_menu(&mut self, session: &mut Session) {
        if let Some(menu) = &mut self.menu
            && session.leave().is_ok()
        {
            menu.report_ending(self.view.output.closing_words());
            self.shows_menu = true;
        }
    }

    fn note_if_connecting(&mut self, session: &Session) {
        if session.status() == Status::AwaitingReply {
            self.view.output.add_message(Style::Note, "Connecting. Ctrl-C quits.");
            self.display.invalidate();
        }
    }

    fn arrange(&mut self, session: &Session) -> Result<(), Exit> {
        self.view.screen = TerminalDisplay::size().map_err(Exit::cannot_write)?;
        self.view.arrange(session);
        Ok(())
    }

    fn draw(&mut self, session: &Session) -> Result<(), Exit> {
        let (screen, fits) = (self.view.screen, self.view.layout.is_some());
        let (frame, caret) = match self.menu.as_mut().filter(|_| self.shows_menu && fits) {
            Some(menu) => menu.render(screen, self.theme),
            None => render::render(&self.view, &Scene::of_game(&self.view, session), self.theme),
        };
        self.display.show(frame, caret).map_err(Exit::cannot_write)
    }
}

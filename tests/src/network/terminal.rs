//! One running `join`, or the host's own terminal.

use std::mem;
use std::ops::ControlFlow;
use std::time::Duration;

use tictactoe::company::Company;
use tictactoe::net::guest::Guest;
use tictactoe::net::message::{ToGuest, ToHost};
use tictactoe::screen::{Context, Dialogue, Screen};
use tictactoe_core::dialogue::{Input, NoSaves, Options, Role, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::{Output, Style};

/// Each method returns what the terminal shows.
pub struct Terminal {
    /// Its dialogue, which holds its copy of the table.
    pub dialogue: Box<Dialogue>,
    /// What it has yet to send.
    pub outgoing: Vec<ToHost>,
    guest: Guest,
    text: Text,
}

#[derive(Default)]
struct Text(String);

impl Output for Text {
    fn write(&mut self, _: Style, text: &str) {
        assert!(!text.contains(char::is_control), "{text:?} reached a terminal");
        self.0 += text;
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.0.push('\n');
        ControlFlow::Continue(())
    }
}

impl Screen for Text {}

impl Terminal {
    /// A terminal that waits for the host's welcome.
    pub fn new(role: Role) -> Self {
        let (mut dialogue, mut options) = (Box::<Dialogue>::default(), Options::default());
        // Drawing is tested elsewhere, and would take most of the time.
        options.shell_draws_board = true;
        dialogue.open(&options, &mut NoSaves);
        dialogue.connect(role);
        Self {
            dialogue,
            outgoing: Vec::new(),
            guest: Guest::new(role, "INVITATION", "ADDRESS"),
            text: Text::default(),
        }
    }

    /// Whether its program would have exited.
    pub fn has_ended(&self) -> bool {
        matches!(self.dialogue.status(), Status::Ended(_))
    }

    /// Types a line. It is dropped if the dialogue takes no input just now.
    pub fn enter(&mut self, line: &str) -> String {
        self.run(|_, context| {
            _ = context.dialogue.submit(Input::Line(line.as_bytes()), context.saves)
        })
    }

    /// What it knows of the other people.
    pub fn company(&self) -> &Company {
        self.guest.company()
    }

    /// Counts its copy of the running clock down.
    pub fn pass_time(&mut self, elapsed: Duration) -> String {
        self.run(|_, context| _ = context.dialogue.pass_time(elapsed, context.saves))
    }

    /// Takes a message from the host.
    pub fn receive(&mut self, message: ToGuest) -> String {
        self.run(|guest, context| guest.receive(message, context))
    }

    /// Loses the connection, and whatever was yet to be sent on it.
    pub fn disconnect(&mut self) -> String {
        self.outgoing.clear();
        self.run(|guest, context| guest.disconnect(context))
    }

    fn run(&mut self, act: impl FnOnce(&mut Guest, &mut Context<'_, NoSaves>)) -> String {
        let context = &mut Context {
            dialogue: &mut self.dialogue,
            saves: &mut NoSaves,
            screen: &mut self.text,
        };
        act(&mut self.guest, context);
        self.outgoing.extend(self.guest.show_reply(context));
        while context.dialogue.status() == Status::Thinking {
            context.dialogue.compute(&mut Search::none(), context.saves);
            self.outgoing.extend(self.guest.show_reply(context));
        }
        mem::take(&mut self.text.0)
    }
}

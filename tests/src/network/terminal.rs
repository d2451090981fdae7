//! One running `join`, or the host's own terminal, with no socket.

use std::mem;
use std::ops::ControlFlow;

use tictactoe_core::dialogue::{Input, NoSaves, Options, Status};
use tictactoe_core::opponent::Search;
use tictactoe_core::{Output, Style};

use super::protocol::guest::Guest;
use super::protocol::message::ToGuest;
use crate::audience::{Audience, Desk, Dialogue};

pub struct Terminal {
    pub guest: Guest,
    pub dialogue: Box<Dialogue>,
    screen: Screen,
}

#[derive(Default)]
struct Screen(String);

impl Output for Screen {
    fn write(&mut self, _: Style, text: &str) {
        assert!(!text.contains(char::is_control), "{text:?} reached a terminal");
        self.0 += text;
    }

    fn end_line(&mut self) -> ControlFlow<()> {
        self.0.push('\n');
        ControlFlow::Continue(())
    }

    /// Drawing is tested elsewhere, and would take most of the time.
    fn show_own_board(
        &mut self,
        _: tictactoe_core::Cell,
        _: Option<tictactoe_core::BoardSize>,
    ) -> bool {
        true
    }
}

impl Audience for Screen {}

impl Terminal {
    pub fn new(is_host: bool) -> Self {
        let mut dialogue = Box::<Dialogue>::default();
        dialogue.open(&Options::default(), &mut NoSaves);
        Self { guest: Guest::new(is_host, "INVITATION"), dialogue, screen: Screen::default() }
    }

    pub fn has_ended(&self) -> bool {
        self.guest.ending().is_some() || matches!(self.dialogue.status(), Status::Ended(_))
    }

    /// Returns what it shows in answer.
    pub fn type_in(&mut self, line: &str) -> String {
        self.at_desk(|guest, desk| {
            guest.submit(Input::Line(line.as_bytes()), desk);
            while desk.dialogue.status() == Status::Thinking {
                desk.dialogue.compute(&mut Search::none(), desk.saves);
                guest.prompt(desk);
            }
        })
    }

    pub fn receive(&mut self, message: ToGuest) -> String {
        self.at_desk(|guest, desk| guest.receive(message, desk))
    }

    pub fn lose_link(&mut self) -> String {
        self.at_desk(|guest, desk| guest.lose_link(desk))
    }

    fn at_desk(&mut self, act: impl FnOnce(&mut Guest, &mut Desk<'_, NoSaves>)) -> String {
        let (dialogue, audience) = (&mut *self.dialogue, &mut self.screen);
        act(&mut self.guest, &mut Desk { dialogue, saves: &mut NoSaves, audience });
        mem::take(&mut self.screen.0)
    }
}

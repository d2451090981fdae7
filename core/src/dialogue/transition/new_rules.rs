//! `new` in a network game. The others are asked to agree while the host chooses the rules, and the
//! game in play stays whole until both are done.

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::options::{PlayerSetup, WinRule};
use crate::dialogue::parse::{self, Keyword};
use crate::dialogue::remote::{Outgoing, Role};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{AfterSave, State};
use crate::rules::Rules;

impl<S: Storage, V: Saves, const N: usize> Transition<'_, S, V, N> {
    pub(super) fn ask_for_new_game(&mut self) -> InputResult {
        self.send(Outgoing::NewGame(None))?;
        if self.conversation.remote().is_some_and(|remote| remote.role == Role::Host) {
            self.ask(State::Players);
        }
        Ok(())
    }

    /// The host's answer to *players*, *size* or *win*.
    pub(super) fn take_new_rule(&mut self, text: &str) -> InputResult {
        match (self.conversation.state, Keyword::parse(text)) {
            (State::Size(_), Some(Keyword::Back)) => self.ask(State::Players),
            (State::Win(players, _), Some(Keyword::Back)) => self.ask(State::Size(players)),
            (_, Some(Keyword::Back | Keyword::No)) => {
                self.return_to_game();
                self.send(Outgoing::Decline)?;
            }
            (_, Some(Keyword::Quit)) => {
                self.ask_filename(AfterSave::Quit);
                self.send(Outgoing::Decline)?;
            }
            (State::Size(players), _) => {
                let size = self.accept(parse::value(text))?;
                self.ask(State::Win(players, size));
            }
            (State::Win(players, size), _) => {
                let WinRule { length, is_exact } = self.accept(parse::value(text))?;
                let rules =
                    Rules::new(players.count(), size, length).map_err(|it| self.error(&it))?;
                self.return_to_game();
                self.send(Outgoing::NewGame(Some(if is_exact { rules.exact() } else { rules })))?;
            }
            _ => match self.accept(parse::value(text))? {
                PlayerSetup::AgainstComputer => {
                    let cause = "a network game has 2 or more seats; \"computer O\" can fill one";
                    return Err(self.error(&cause));
                }
                players => self.ask(State::Size(players)),
            },
        }
        Ok(())
    }
}

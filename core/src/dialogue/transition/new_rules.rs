//! `new` in a network game. The others are asked to agree while the host chooses the rules, and the
//! game in play stays whole until both are done.

use super::{InputResult, Transition};
use crate::board::Storage;
use crate::dialogue::options::{PlayerSetup, WinRule};
use crate::dialogue::parse::{self, Keyword};
use crate::dialogue::remote::{Outgoing, Role};
use crate::dialogue::saves::Saves;
use crate::dialogue::state::{AfterSave, State};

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
                let win: WinRule = self.accept(parse::value(text))?;
                let rules = win.rules(players.count(), size).map_err(|it| self.error(&it))?;
                // The table keeps its opening, as it keeps its clock.
                #[cfg(feature = "club")]
                let rules = rules
                    .with_club_rules(false, self.table.game().rules().is_swap2())
                    .unwrap_or(rules);
                self.return_to_game();
                self.send(Outgoing::NewGame(Some(rules)))?;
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

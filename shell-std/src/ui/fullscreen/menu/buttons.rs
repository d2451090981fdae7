//! What each button of the menu does.

use std::fs::File;
use std::io::{ErrorKind, Write};

use tictactoe_core::Rules;

use super::form::{GameForm, Occupant};
use super::games::GameList;
use super::launch::Launch;
use super::rows::{Button, rows};
use super::settings::FormKind;
use super::state::{MenuState, Page, TextField, Unfinished};
use crate::gomoku::export::Format;
use crate::history;
use crate::store::{FileError, path_of};

/// How the player leaves the menu.
pub enum Choice {
    Launch(Box<Launch>),
    /// To puzzles. The new ones have these rules.
    Practice(Rules),
    /// To the network game that has gone on behind the menu.
    Return,
    Quit,
}

impl From<Launch> for Choice {
    fn from(launch: Launch) -> Self {
        Self::Launch(launch.into())
    }
}

/// An error is a sentence without its full stop.
pub type Pressed = Result<Option<Choice>, String>;

impl MenuState {
    pub fn press(&mut self, button: Button) -> Pressed {
        let launch = match button {
            Button::Continue => match &self.unfinished {
                #[cfg(feature = "network")]
                Some((Unfinished::Stored(game), _)) if game.is_hosted() => Launch::host_again(),
                Some((Unfinished::Stored(game), _)) => Launch::from_file(game.name()),
                _ => return Ok(Some(Choice::Return)),
            },
            Button::Play(preset) => {
                let form = GameForm::against(
                    Occupant::Computer(self.settings.level(preset)),
                    preset.rules(),
                );
                // A name that cannot be used must not stand in the way of a game.
                Launch::from_form(&form, &self.settings.name, None)
                    .or_else(|_| Launch::from_form(&form, "", None))?
            }
            Button::Start(kind) => self.launch_form(kind)?,
            Button::Join => self.join(self.text(TextField::Invitation))?,
            Button::OpenFile => self.open_file()?,
            Button::Practice => return Ok(Some(Choice::Practice(self.settings.practice.rules()))),
            Button::Quit => return Ok(Some(Choice::Quit)),
            Button::Open(page) => return self.open(page).map(|()| None),
            Button::Export => return self.export().map(|()| None),
            Button::Delete => return self.delete().map(|()| None),
            Button::Back => {
                self.go_back();
                return Ok(None);
            }
        };
        Ok(Some(launch.into()))
    }

    /// The game of a form, or what is wrong with it.
    pub fn launch_form(&self, kind: FormKind) -> Result<Launch, String> {
        let form = self.settings.form(kind);
        let launch = Launch::from_form(form, &self.settings.name, self.seed()?)?;
        #[cfg(feature = "network")]
        if kind == FormKind::Hosted {
            return Ok(launch.hosted(form, &self.settings.listen));
        }
        Ok(launch)
    }

    /// Opens the game that is selected in the list, and types `line` in it.
    pub fn open_selected_game(&self, line: &str) -> Pressed {
        let name = self.games.selected_game().map(|game| game.game.name());
        Ok(name.map(|name| Launch::from_file(name).then_type(line).into()))
    }

    /// Opens the invitation or the game in a paste.
    pub fn open_text(&self, text: &str) -> Result<Launch, String> {
        if has_invitation(text) {
            return self.join(text);
        }
        Launch::from_text(text)
            .map_err(|cause| format!("that paste is no invitation, and as a game {cause}"))
    }

    /// Goes to the page that this one was opened from, and selects the row that leads here.
    pub fn go_back(&mut self) {
        let from = self.page;
        self.page = match from {
            Page::Form(FormKind::TwoPlayers | FormKind::Hosted) | Page::Join => Page::Friends,
            Page::Progress | Page::Export | Page::Delete => Page::Games,
            _ => Page::Home,
        };
        let leads_here = rows(self).iter().position(|row| row.button == Some(Button::Open(from)));
        self.selected = leads_here.unwrap_or(0);
    }

    /// Looks for the game that `Continue` leads to, unless one is in play.
    pub fn find_unfinished(&mut self) {
        if !matches!(self.unfinished, Some((Unfinished::InPlay, _))) {
            let newest = self.store.newest_unfinished();
            self.unfinished = newest.map(|(game, table)| (Unfinished::Stored(game), table));
        }
    }

    fn open(&mut self, page: Page) -> Result<(), String> {
        match (page, self.games.selected_game()) {
            (Page::Games, _) => {
                self.games = GameList::new(&self.store);
                self.notice = self.games.progress.warning.take().map(|it| format!("Error: {it}."));
            }
            (Page::Export | Page::Delete, None) => return Ok(()),
            (Page::Export, Some(game)) => {
                let table = self
                    .store
                    .read(&game.game)
                    .map_err(|cause| format!("cannot export it: {cause}"))?;
                let name = format!(
                    "game-{}.{}",
                    game.number,
                    history::export(&table, Format::Psq, &self.store).0
                );
                *self.text_mut(TextField::File) = name;
            }
            (Page::OpenFile, _) => self.text_mut(TextField::File).clear(),
            _ => {}
        }
        (self.page, self.selected) = (page, 0);
        Ok(())
    }

    fn open_file(&self) -> Result<Launch, String> {
        let name = self.file_name()?;
        let as_moves = (!path_of(name).exists()).then(|| Launch::from_text(name).ok()).flatten();
        Ok(as_moves.unwrap_or_else(|| Launch::from_file(name.into())))
    }

    /// Without the quotes that a terminal adds when a file is dropped on it.
    fn file_name(&self) -> Result<&str, String> {
        let name = self.text(TextField::File).trim();
        let unquote = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
        let name = unquote('"').or_else(|| unquote('\'')).unwrap_or(name);
        if name.is_empty() { Err("type a file's name first".into()) } else { Ok(name) }
    }

    /// It never replaces a file.
    fn export(&mut self) -> Result<(), String> {
        let (name, Some(game)) = (self.file_name()?, self.games.selected_game()) else {
            return Ok(());
        };
        let refuse = |cause: FileError| format!("cannot export to {name}: {cause}");
        let format = if name.to_lowercase().ends_with(".sgf") { Format::Sgf } else { Format::Psq };
        let table = self.store.read(&game.game).map_err(refuse)?;
        let (_, text) = history::export(&table, format, &self.store);
        match File::create_new(path_of(name)).and_then(|mut file| file.write_all(text.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(format!("{name} already exists; type another name"));
            }
            written => written.map_err(|error| refuse(error.into()))?,
        }
        self.notice = Some(format!("Exported to {name}."));
        self.go_back();
        Ok(())
    }

    fn delete(&mut self) -> Result<(), String> {
        let Some(game) = self.games.selected_game() else { return Ok(()) };
        self.store.delete(&game.game).map_err(|cause| format!("cannot delete it: {cause}"))?;
        self.notice = Some(format!("Deleted game {}.", game.number));
        self.games.reload(&self.store);
        self.find_unfinished();
        self.go_back();
        Ok(())
    }

    #[cfg(feature = "network")]
    fn join(&self, text: &str) -> Result<Launch, String> {
        let name = super::form::parse_name(&self.settings.name)
            .map_err(|error| format!("your name is {error}"))?;
        let symbols =
            self.text(TextField::Seats).matches(|it: char| it != ',' && !it.is_whitespace());
        let seats =
            symbols.map(|symbol| symbol.parse().map_err(|error| format!("{symbol} is {error}")));
        let (seats, watches) = (seats.collect::<Result<_, _>>()?, self.watches);
        let seat = crate::net::SeatChoice { seats, name, watches };
        Launch::join(text, self.text(TextField::Address), seat).ok_or(
            "that invitation is missing, mistyped or cut short; copy it again from the host".into(),
        )
    }

    #[cfg(not(feature = "network"))]
    fn join(&self, _: &str) -> Result<Launch, String> {
        Err("this program was built without network games".into())
    }
}

#[cfg(feature = "network")]
pub fn has_invitation(text: &str) -> bool {
    crate::net::find_invitation(text).is_some()
}

#[cfg(not(feature = "network"))]
pub const fn has_invitation(_: &str) -> bool {
    false
}

//! A game that the menu has set up, and how it is opened.

use tictactoe_core::dialogue::{Input, Options, Seeding};
use tictactoe_core::table::{Name, Table, TimeControl};
use tictactoe_core::{Dense, Game, Seed};

use super::form::GameForm;
use crate::gomoku::import::{self, Imported};
use crate::gomoku::rule::Assumptions;
#[cfg(feature = "network")]
use crate::net::{self, Config, HostConfig, JoinConfig, SeatChoice};
use crate::session::{Session, fresh_seeding};
use crate::ui::fullscreen::output::DialogueOutput;

/// It holds what the flags of the command line would.
#[derive(Default)]
pub struct Launch {
    game: Option<Game<Dense>>,
    names: Vec<Option<Name>>,
    clock: Option<TimeControl>,
    seed: Option<Seed>,
    resume: Option<String>,
    pasted: Option<Imported>,
    /// Lines to type once the dialogue is open.
    typed: String,
    #[cfg(feature = "network")]
    network: Option<Config>,
}

impl Launch {
    pub fn from_form(form: &GameForm, own_name: &str, seed: Option<Seed>) -> Result<Self, String> {
        let (game, names) = form.build(own_name)?;
        Ok(Self { game: Some(game), names, clock: form.time_control()?, seed, ..Self::default() })
    }

    /// Loads a save or a stored game.
    pub fn from_file(name: String) -> Self {
        Self { resume: Some(name), ..Self::default() }
    }

    /// Opens a game code, a record or a list of moves.
    pub fn from_text(text: &str) -> Result<Self, String> {
        let imported = if import::is_importable(text.as_bytes()) {
            import::read(text.as_bytes(), Assumptions::default()).map_err(|it| it.to_string())?
        } else {
            let table = Table::from_bytes(text.as_bytes()).map_err(|error| error.to_string())?;
            Imported { table, tips: Vec::new() }
        };
        Ok(Self { pasted: Some(imported), ..Self::default() })
    }

    /// Types `line` as soon as the game is open.
    pub fn then_type(mut self, line: &str) -> Self {
        self.typed += line;
        self
    }

    /// Opens the session's dialogue. `options` are those that hold for every game on this screen.
    pub fn open(self, session: &mut Session, options: Options<'_>, output: &mut DialogueOutput) {
        let mut options = options;
        options.seeding = match (self.seed, options.seeding) {
            (Some(seed), _) | (None, Seeding::Fixed(seed)) => Seeding::Fixed(seed),
            (None, _) => fresh_seeding(),
        };
        (options.resume, options.names) = (self.resume.as_deref(), self.names.leak());
        options.clock = self.clock;
        if let Some(mut game) = self.game {
            if let Seeding::Fixed(seed) | Seeding::Varied(seed) = options.seeding {
                game.set_seed(seed);
            }
            session.start_from(game);
        }
        #[cfg(feature = "network")]
        if let Some(config) = self.network {
            session.play_online(config);
        }
        session.open(&options, output);
        if let Some(imported) = self.pasted {
            output.clear_messages();
            session.open_imported(imported, output);
        }
        for line in self.typed.lines() {
            if session.status().question().is_none() {
                break;
            }
            output.clear_messages();
            session.submit(Input::Line(line.as_bytes()), output);
        }
    }
}

#[cfg(feature = "network")]
impl Launch {
    /// Hosts the game of `form`, with its people's seats held here. `listen` may be empty.
    pub fn hosted(self, form: &GameForm, listen: &str) -> Self {
        let own = form.players().filter(|(_, seat)| seat.occupant == super::form::Occupant::Person);
        let seat =
            SeatChoice { seats: own.map(|(player, _)| player).collect(), ..SeatChoice::default() };
        let config =
            HostConfig { listen: optional(listen), seat, continues: false, seed: self.seed };
        Self { network: Some(Config::Host(config)), ..self }
    }

    /// Does what `host --continue` does.
    pub fn host_again() -> Self {
        let config =
            HostConfig { listen: None, seat: SeatChoice::default(), continues: true, seed: None };
        Self { network: Some(Config::Host(config)), ..Self::default() }
    }

    /// Joins by the invitation in `text`, if there is one.
    pub fn join(text: &str, address: &str, seat: SeatChoice) -> Option<Self> {
        let invitation = Some(net::find_invitation(text)?.into());
        let config = JoinConfig { invitation, address: optional(address), seat };
        Some(Self { network: Some(Config::Join(config)), ..Self::default() })
    }
}

#[cfg(feature = "network")]
fn optional(field: &str) -> Option<String> {
    Some(field.trim()).filter(|text| !text.is_empty()).map(String::from)
}

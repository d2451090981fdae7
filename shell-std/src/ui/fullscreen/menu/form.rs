//! The rules and seats of a game, as they are filled in. They need not make a valid game.

use std::fmt;

use serde::{Deserialize, Serialize};
use tictactoe_core::table::{Name, TimeControl};
use tictactoe_core::{Dense, Game, Level, Player, Rules, Seat};

use crate::gomoku::USUAL_SIZE;

pub const CLUB_RULES: [&str; 4] = ["none", "renju", "swap2", "renju and swap2"];
pub const MAX_PLAYERS: usize = 26;
/// It gets its strength when a game starts.
pub const AUTO: Level = Level::Auto(None);

/// The levels in the order in which the arrows step through them: `auto`, and then 1 to 10.
pub fn levels() -> impl Iterator<Item = Level> {
    [AUTO].into_iter().chain(Level::ALL)
}

/// A level's place among the [`levels`].
pub fn level_index(level: Level) -> usize {
    if level.is_auto() { 0 } else { level.number().into() }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GameForm {
    pub size: u16,
    pub win: u16,
    pub exact: bool,
    #[serde(default)]
    pub renju: bool,
    #[serde(default)]
    pub swap2: bool,
    /// Such as `5+3`. It is empty for a game without clocks.
    #[serde(default)]
    pub clock: String,
    pub seats: Vec<SeatForm>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SeatForm {
    pub occupant: Occupant,
    #[serde(default)]
    pub name: String,
}

/// Who plays a seat. It is stored as it displays.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Occupant {
    /// Someone at this keyboard.
    Person,
    /// Someone who joins over the network.
    Guest,
    Computer(Level),
}

impl Occupant {
    /// The choices, in the order in which the arrows step through them.
    pub fn all(has_guests: bool) -> Vec<Self> {
        let people = [Self::Person].into_iter().chain(has_guests.then_some(Self::Guest));
        people.chain(levels().map(Self::Computer)).collect()
    }
}

impl fmt::Display for Occupant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Person => f.write_str("person"),
            Self::Guest => f.write_str("guest"),
            Self::Computer(Level::Auto(_)) => f.write_str("computer auto"),
            Self::Computer(level) => write!(f, "computer {}", level.number()),
        }
    }
}

impl From<Occupant> for String {
    fn from(occupant: Occupant) -> Self {
        occupant.to_string()
    }
}

impl TryFrom<String> for Occupant {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::all(true).into_iter().find(|it| it.to_string() == text).ok_or("no such player")
    }
}

impl GameForm {
    /// A person as X, against `other`.
    pub fn against(other: Occupant, rules: Rules) -> Self {
        let seats =
            [Occupant::Person, other].map(|occupant| SeatForm { occupant, name: String::new() });
        let (size, win) = (rules.size().get(), rules.win_length().get());
        Self {
            size,
            win,
            exact: rules.is_exact(),
            renju: rules.is_renju(),
            swap2: rules.is_swap2(),
            clock: String::new(),
            seats: seats.into(),
        }
    }

    /// Each seat with its symbol.
    pub fn players(&self) -> impl Iterator<Item = (Player, &SeatForm)> {
        (0..).map_while(Player::from_index).zip(&self.seats)
    }

    /// The first person at this keyboard, who gets the player's own name.
    pub fn own_seat(&self) -> Option<Player> {
        self.players().find(|(_, seat)| seat.occupant == Occupant::Person).map(|(player, _)| player)
    }

    /// Adds seats like the last one, or takes seats away.
    pub fn set_player_count(&mut self, count: usize) {
        let occupant = self.seats.last().map_or(Occupant::Person, |seat| seat.occupant);
        self.seats.resize(count.clamp(2, MAX_PLAYERS), SeatForm { occupant, name: String::new() });
    }

    /// Which club rules it has, as an index of [`CLUB_RULES`].
    pub fn club_rules(&self) -> usize {
        usize::from(self.renju) + 2 * usize::from(self.swap2)
    }

    /// Any club rule turns another game into five in a row on the usual board.
    pub fn set_club_rules(&mut self, index: usize) {
        (self.renju, self.swap2) = (index % 2 == 1, index >= 2);
        if index > 0 && self.win != 5 {
            (self.size, self.win) = (USUAL_SIZE, 5);
        }
    }

    pub fn time_control(&self) -> Result<Option<TimeControl>, String> {
        let text = Some(self.clock.trim()).filter(|text| !text.is_empty());
        text.map(|text| text.parse().map_err(|error| format!("the clock is {error}"))).transpose()
    }

    /// The game and its names, or else what is wrong.
    pub fn build(&self, own_name: &str) -> Result<(Game<Dense>, Vec<Option<Name>>), String> {
        let players = self.seats.len().try_into().unwrap_or(u8::MAX);
        let rules = Rules::from_numbers(players, self.size, self.win);
        let rules = rules
            .and_then(|it| it.with_club_rules(self.renju, self.swap2))
            .map_err(|it| it.to_string())?;
        let own_seat = self.own_seat().ok_or("at least one seat must stay with a person here")?;
        let mut game = Game::new(if self.exact { rules.exact() } else { rules });
        let mut names: Vec<Option<Name>> = Vec::new();
        for (player, seat) in self.players() {
            let name = match seat.occupant {
                Occupant::Person if player == own_seat => own_name,
                Occupant::Person => &seat.name,
                Occupant::Guest => "",
                Occupant::Computer(level) => {
                    game.set_seat(player, Seat::Computer(level)).map_err(|it| it.to_string())?;
                    ""
                }
            };
            if names.iter().flatten().any(|other| other.as_str().eq_ignore_ascii_case(name.trim()))
            {
                return Err(format!("two players cannot both be {}", name.trim()));
            }
            names.push(parse_name(name).map_err(|error| format!("{player}'s name is {error}"))?);
        }
        while names.pop_if(|last| last.is_none()).is_some() {}
        Ok((game, names))
    }
}

/// An empty field gives no name.
pub fn parse_name(text: &str) -> Result<Option<Name>, tictactoe_core::dialogue::ParseError> {
    (!text.trim().is_empty()).then(|| text.parse()).transpose()
}

//! What the home screen remembers. It never affects a game that flags or questions set up.

use serde::{Deserialize, Serialize};
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Level, Rules, Seat};

use super::form::{AUTO, GameForm, Occupant, level_index, levels};
use crate::gomoku::{self, USUAL_SIZE};
use crate::store::TomlFile;

/// A game against the computer that starts at once.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    TicTacToe,
    FiveInARow,
    /// It is offered for puzzles only.
    Renju,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::TicTacToe, Self::FiveInARow, Self::Renju];

    pub fn rules(self) -> Rules {
        match self {
            Self::TicTacToe => Rules::CLASSIC,
            Self::FiveInARow => gomoku::five_in_a_row(USUAL_SIZE).unwrap_or_default(),
            Self::Renju => Self::FiveInARow.rules().renju().unwrap_or_default(),
        }
    }
}

/// Each of these has a form of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormKind {
    Custom,
    TwoPlayers,
    Hosted,
}

/// `core/FORMATS.md` describes its file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The name of the first person in each game.
    pub name: String,
    tic_tac_toe_level: LevelSetting,
    five_in_a_row_level: LevelSetting,
    /// The game that new puzzles are for.
    pub practice: Preset,
    /// Whether cells are named as in `h8`.
    pub letters: bool,
    /// Whether marks are shown as the numbers of their moves.
    pub numbers: bool,
    /// Where to listen as a host. It is empty for any port of every interface.
    pub listen: String,
    custom: GameForm,
    two_players: GameForm,
    hosted: GameForm,
}

impl TomlFile for Settings {
    const NAME: &str = "settings.toml";
    const IF_DAMAGED: &str = "the usual settings apply";
}

impl Default for Settings {
    fn default() -> Self {
        let (classic, five) = (Preset::TicTacToe.rules(), Preset::FiveInARow.rules());
        Self {
            name: String::new(),
            tic_tac_toe_level: LevelSetting(AUTO),
            five_in_a_row_level: LevelSetting(AUTO),
            practice: Preset::FiveInARow,
            letters: false,
            numbers: false,
            listen: String::new(),
            custom: GameForm::against(Occupant::Computer(AUTO), classic),
            two_players: GameForm::against(Occupant::Person, classic),
            hosted: GameForm::against(Occupant::Guest, five),
        }
    }
}

impl Settings {
    pub const fn level(&self, preset: Preset) -> Level {
        match preset {
            Preset::TicTacToe => self.tic_tac_toe_level.0,
            Preset::FiveInARow | Preset::Renju => self.five_in_a_row_level.0,
        }
    }

    pub const fn set_level(&mut self, preset: Preset, level: Level) {
        match preset {
            Preset::TicTacToe => self.tic_tac_toe_level.0 = level,
            Preset::FiveInARow | Preset::Renju => self.five_in_a_row_level.0 = level,
        }
    }

    pub const fn form(&self, kind: FormKind) -> &GameForm {
        match kind {
            FormKind::Custom => &self.custom,
            FormKind::TwoPlayers => &self.two_players,
            FormKind::Hosted => &self.hosted,
        }
    }

    pub const fn form_mut(&mut self, kind: FormKind) -> &mut GameForm {
        match kind {
            FormKind::Custom => &mut self.custom,
            FormKind::TwoPlayers => &mut self.two_players,
            FormKind::Hosted => &mut self.hosted,
        }
    }

    /// Takes the name and the level from a game of one person against the computer.
    pub fn remember(&mut self, table: &Table<Dense>) {
        let (rules, seat) = (table.game().rules(), |player| table.game().seat(player));
        let (person, level) = match Vec::from_iter(rules.players().iter().map(|it| (it, seat(it))))
            [..]
        {
            [(person, Some(Seat::Person)), (_, Some(Seat::Computer(level)))]
            | [(_, Some(Seat::Computer(level))), (person, Some(Seat::Person))] => (person, level),
            _ => return,
        };
        if let Some(name) = table.name(person) {
            self.name = name.into();
        }
        let mut presets = [Preset::TicTacToe, Preset::FiveInARow].into_iter();
        if let Some(preset) = presets.find(|preset| preset.rules() == rules) {
            self.set_level(preset, if level.is_auto() { AUTO } else { level });
        }
    }
}

/// A level, which is stored as its number, or as 0 for `auto`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "usize", try_from = "usize")]
struct LevelSetting(Level);

impl From<LevelSetting> for usize {
    fn from(LevelSetting(level): LevelSetting) -> Self {
        level_index(level)
    }
}

impl TryFrom<usize> for LevelSetting {
    type Error = &'static str;

    fn try_from(index: usize) -> Result<Self, Self::Error> {
        levels().nth(index).map(Self).ok_or("there is no such level")
    }
}

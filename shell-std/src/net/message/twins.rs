//! The core's values, as they are sent. Each has a twin here, which leaves the core free to change.

use serde::{Deserialize, Serialize};
use tictactoe_core::table::{self, Choice, Name};
use tictactoe_core::{Cell, Player, Seed};

/// A [`table::Command`], as it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Play(Cell),
    Undo,
    UndoTo(usize),
    Redo,
    Seat(Player, Seat),
    Rematch,
    Swap,
    Name(Player, Option<Name>),
    Resign,
    Tie,
    Level(Level),
    Choose(Choice),
}

/// A [`table::Change`], as it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Played(Cell),
    TakenBack { kept: usize },
    Redone { moves: usize },
    Seated(Player, Seat),
    Named(Player, Option<Name>),
    Resigned(Player),
    Tied,
    Rematched { seed: u64, swaps_seats: bool },
    LevelSet(Level),
    OutOfTime,
    Chose(Choice),
    ChoiceTakenBack { kept: usize },
}

/// Rules, which are sent as the number of seats, the size, the winning length and the variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "(u8, u16, u16, u8)", try_from = "(u8, u16, u16, u8)")]
pub struct Rules(pub tictactoe_core::Rules);

impl From<tictactoe_core::Rules> for Rules {
    fn from(rules: tictactoe_core::Rules) -> Self {
        Self(rules)
    }
}

impl From<Rules> for (u8, u16, u16, u8) {
    fn from(Rules(rules): Rules) -> Self {
        (rules.players().get(), rules.size().get(), rules.win_length().get(), rules.variant())
    }
}

impl TryFrom<(u8, u16, u16, u8)> for Rules {
    type Error = &'static str;

    fn try_from((players, size, win, variant): (u8, u16, u16, u8)) -> Result<Self, Self::Error> {
        let rules = tictactoe_core::Rules::from_numbers(players, size, win).ok();
        rules.and_then(|it| it.with_variant(variant)).map(Self).ok_or("there are no such rules")
    }
}

/// A seat, which is sent as the byte that a save has for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Seat(pub tictactoe_core::Seat);

impl From<Seat> for u8 {
    fn from(Seat(seat): Seat) -> Self {
        seat.stored()
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        tictactoe_core::Seat::from_stored(number).map(Self).ok_or("there is no such seat")
    }
}

/// A level, which is sent as a computer's seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Seat", try_from = "Seat")]
pub struct Level(pub tictactoe_core::Level);

impl From<Level> for Seat {
    fn from(Level(level): Level) -> Self {
        Self(tictactoe_core::Seat::Computer(level))
    }
}

impl TryFrom<Seat> for Level {
    type Error = &'static str;

    fn try_from(Seat(seat): Seat) -> Result<Self, Self::Error> {
        match seat {
            tictactoe_core::Seat::Computer(level) => Ok(Self(level)),
            tictactoe_core::Seat::Person => Err("there is no such level"),
        }
    }
}

impl From<table::Command> for Command {
    fn from(command: table::Command) -> Self {
        match command {
            table::Command::Play(cell) => Self::Play(cell),
            table::Command::Undo => Self::Undo,
            table::Command::UndoTo(moves) => Self::UndoTo(moves),
            table::Command::Redo => Self::Redo,
            table::Command::Seat(player, seat) => Self::Seat(player, Seat(seat)),
            table::Command::Rematch => Self::Rematch,
            table::Command::Swap => Self::Swap,
            table::Command::Name(player, name) => Self::Name(player, name),
            table::Command::Resign => Self::Resign,
            table::Command::Choose(choice) => Self::Choose(choice),
            table::Command::Tie => Self::Tie,
            table::Command::Level(level) => Self::Level(Level(level)),
        }
    }
}

impl From<Command> for table::Command {
    fn from(command: Command) -> Self {
        match command {
            Command::Play(cell) => Self::Play(cell),
            Command::Undo => Self::Undo,
            Command::UndoTo(moves) => Self::UndoTo(moves),
            Command::Redo => Self::Redo,
            Command::Seat(player, Seat(seat)) => Self::Seat(player, seat),
            Command::Rematch => Self::Rematch,
            Command::Swap => Self::Swap,
            Command::Name(player, name) => Self::Name(player, name),
            Command::Resign => Self::Resign,
            Command::Choose(choice) => Self::Choose(choice),
            Command::Tie => Self::Tie,
            Command::Level(Level(level)) => Self::Level(level),
        }
    }
}

impl From<table::Change> for Change {
    fn from(change: table::Change) -> Self {
        match change {
            table::Change::Played(cell) => Self::Played(cell),
            table::Change::TakenBack { kept } => Self::TakenBack { kept },
            table::Change::Redone { moves } => Self::Redone { moves },
            table::Change::Seated(player, seat) => Self::Seated(player, Seat(seat)),
            table::Change::Named(player, name) => Self::Named(player, name),
            table::Change::Resigned(player) => Self::Resigned(player),
            table::Change::Chose(choice) => Self::Chose(choice),
            table::Change::ChoiceTakenBack { kept } => Self::ChoiceTakenBack { kept },
            table::Change::Tied => Self::Tied,
            table::Change::OutOfTime => Self::OutOfTime,
            table::Change::LevelSet(level) => Self::LevelSet(Level(level)),
            table::Change::Rematched { seed, swaps_seats } => {
                Self::Rematched { seed: seed.0, swaps_seats }
            }
        }
    }
}

impl From<Change> for table::Change {
    fn from(change: Change) -> Self {
        match change {
            Change::Played(cell) => Self::Played(cell),
            Change::TakenBack { kept } => Self::TakenBack { kept },
            Change::Redone { moves } => Self::Redone { moves },
            Change::Seated(player, Seat(seat)) => Self::Seated(player, seat),
            Change::Named(player, name) => Self::Named(player, name),
            Change::Resigned(player) => Self::Resigned(player),
            Change::Chose(choice) => Self::Chose(choice),
            Change::ChoiceTakenBack { kept } => Self::ChoiceTakenBack { kept },
            Change::Tied => Self::Tied,
            Change::OutOfTime => Self::OutOfTime,
            Change::LevelSet(Level(level)) => Self::LevelSet(level),
            Change::Rematched { seed, swaps_seats } => {
                Self::Rematched { seed: Seed(seed), swaps_seats }
            }
        }
    }
}

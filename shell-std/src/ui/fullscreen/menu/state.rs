//! What the menu holds: the page that is open, and what has been chosen and typed.

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Level, Player, Seed};

use super::form::{CLUB_RULES, MAX_PLAYERS, Occupant, level_index, levels};
use super::games::GameList;
use super::settings::{FormKind, Preset, Settings};
use crate::history::describe_level;
use crate::store::{KeptGame, Store};

const MAX_SIZE: usize = 999;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Home,
    Form(FormKind),
    Friends,
    Join,
    Games,
    Progress,
    OpenFile,
    Settings,
    Export,
    Delete,
}

/// A value that the arrows step through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stepper {
    Level(Preset),
    /// The game that new puzzles are for.
    Practice,
    Players(FormKind),
    Seat(FormKind, Player),
    Size(FormKind),
    Win(FormKind),
    Exact(FormKind),
    ClubRules(FormKind),
    Letters,
    Numbers,
    Watch,
}

/// A value that is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextField {
    OwnName,
    Name(FormKind, Player),
    Clock(FormKind),
    Seed,
    Listen,
    Invitation,
    Address,
    Seats,
    File,
}

/// The game that `Continue` leads to.
pub enum Unfinished {
    /// A network game, which goes on behind the menu.
    InPlay,
    Stored(KeptGame),
}

pub struct MenuState {
    pub store: Store,
    pub page: Page,
    /// The index of the selected row, or on the page of progress, of the first line shown.
    pub selected: usize,
    pub settings: Settings,
    pub unfinished: Option<(Unfinished, Table<Dense>)>,
    pub games: GameList,
    /// A result or an error, which is shown until the next key.
    pub notice: Option<String>,
    pub watches: bool,
    // These fields are not remembered. An invitation is a secret, and the rest suit one game only.
    seed: String,
    invitation: String,
    address: String,
    seats: String,
    file: String,
}

impl MenuState {
    pub fn new(store: Store, settings: Settings) -> Self {
        Self {
            store,
            page: Page::Home,
            selected: 0,
            settings,
            unfinished: None,
            games: GameList::default(),
            notice: None,
            watches: false,
            seed: String::new(),
            invitation: String::new(),
            address: String::new(),
            seats: String::new(),
            file: String::new(),
        }
    }

    pub fn text(&self, field: TextField) -> &str {
        match field {
            TextField::OwnName => &self.settings.name,
            TextField::Name(kind, player) => &self.settings.form(kind).seats[player.index()].name,
            TextField::Clock(kind) => &self.settings.form(kind).clock,
            TextField::Seed => &self.seed,
            TextField::Listen => &self.settings.listen,
            TextField::Invitation => &self.invitation,
            TextField::Address => &self.address,
            TextField::Seats => &self.seats,
            TextField::File => &self.file,
        }
    }

    pub fn text_mut(&mut self, field: TextField) -> &mut String {
        match field {
            TextField::OwnName => &mut self.settings.name,
            TextField::Name(kind, player) => {
                &mut self.settings.form_mut(kind).seats[player.index()].name
            }
            TextField::Clock(kind) => &mut self.settings.form_mut(kind).clock,
            TextField::Seed => &mut self.seed,
            TextField::Listen => &mut self.settings.listen,
            TextField::Invitation => &mut self.invitation,
            TextField::Address => &mut self.address,
            TextField::Seats => &mut self.seats,
            TextField::File => &mut self.file,
        }
    }

    pub fn seed(&self) -> Result<Option<Seed>, String> {
        let seed = Some(self.seed.trim()).filter(|text| !text.is_empty());
        seed.map(|text| text.parse().map(Seed).or(Err("a seed is a whole number".into())))
            .transpose()
    }

    /// The stepper's value, in words.
    pub fn describe(&self, stepper: Stepper) -> String {
        let yes_or_no = |is_set| if is_set { "yes" } else { "no" }.into();
        match stepper {
            Stepper::Level(preset) => describe_level(self.settings.level(preset)),
            Stepper::Practice if self.settings.practice == Preset::Renju => "renju".into(),
            Stepper::ClubRules(kind) => CLUB_RULES[self.settings.form(kind).club_rules()].into(),
            Stepper::Letters => if self.settings.letters { "as in h8" } else { "as in 8 8" }.into(),
            Stepper::Numbers => yes_or_no(self.settings.numbers),
            Stepper::Practice => format!("{0} by {0}", self.settings.practice.rules().size().get()),
            Stepper::Players(kind) => self.settings.form(kind).seats.len().to_string(),
            Stepper::Seat(kind, player) => {
                match self.settings.form(kind).seats[player.index()].occupant {
                    Occupant::Computer(level) => format!("computer, {}", describe_level(level)),
                    occupant => occupant.to_string(),
                }
            }
            Stepper::Size(kind) => format!("{0} by {0}", self.settings.form(kind).size),
            Stepper::Win(kind) => self.settings.form(kind).win.to_string(),
            Stepper::Exact(kind) => yes_or_no(self.settings.form(kind).exact),
            Stepper::Watch => yes_or_no(self.watches),
        }
    }

    /// Moves a value up or down. A level stops at each end, and any other value wraps round.
    pub fn step(&mut self, stepper: Stepper, by: isize) {
        let wrap = |value: usize, first: usize, last: usize| {
            first
                + (value as isize - first as isize + by).rem_euclid((last + 1 - first) as isize)
                    as usize
        };
        let form = |kind| self.settings.form(kind);
        let number = match stepper {
            Stepper::Level(preset) => {
                level_index(self.settings.level(preset)).saturating_add_signed(by)
            }
            Stepper::Players(kind) => wrap(form(kind).seats.len(), 2, MAX_PLAYERS),
            Stepper::Size(kind) => wrap(form(kind).size.into(), 1, MAX_SIZE),
            Stepper::Win(kind) => wrap(form(kind).win.into(), 1, MAX_SIZE),
            Stepper::Seat(kind, player) => {
                let all = Occupant::all(kind == FormKind::Hosted);
                let occupant = &mut self.settings.form_mut(kind).seats[player.index()].occupant;
                let index = all.iter().position(|other| other == occupant).unwrap_or(0);
                return *occupant = all[wrap(index, 0, all.len() - 1)];
            }
            Stepper::Exact(kind) => return self.settings.form_mut(kind).exact ^= true,
            Stepper::Watch => return self.watches ^= true,
            Stepper::Letters => return self.settings.letters ^= true,
            Stepper::Numbers => return self.settings.numbers ^= true,
            Stepper::ClubRules(kind) => {
                let index = wrap(form(kind).club_rules(), 0, CLUB_RULES.len() - 1);
                return self.settings.form_mut(kind).set_club_rules(index);
            }
            Stepper::Practice => {
                let index = wrap(self.settings.practice as usize, 0, Preset::ALL.len() - 1);
                return self.settings.practice = Preset::ALL[index];
            }
        };
        self.set_number(stepper, number);
    }

    /// Sets a value to the number that was typed, or as near to it as is allowed.
    pub fn set_number(&mut self, stepper: Stepper, number: usize) {
        let level = levels().nth(number).unwrap_or(Level::Hard);
        let side = number.clamp(1, MAX_SIZE) as u16;
        match stepper {
            Stepper::Level(preset) => self.settings.set_level(preset, level),
            Stepper::Players(kind) => self.settings.form_mut(kind).set_player_count(number),
            Stepper::Seat(kind, player) => {
                self.settings.form_mut(kind).seats[player.index()].occupant =
                    Occupant::Computer(level);
            }
            Stepper::Size(kind) => self.settings.form_mut(kind).size = side,
            Stepper::Win(kind) => self.settings.form_mut(kind).win = side,
            Stepper::Exact(_)
            | Stepper::ClubRules(_)
            | Stepper::Letters
            | Stepper::Numbers
            | Stepper::Watch
            | Stepper::Practice => {}
        }
    }
}

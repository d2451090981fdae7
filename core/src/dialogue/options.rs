//! What a shell can settle before the first question.

use core::ops::RangeInclusive;

use crate::name::Name;
use crate::player::Player;
use crate::rules::{BoardSize, PlayerCount, WinLength};
#[cfg(feature = "remote")]
use crate::rules::{Rules, RulesError};
use crate::seat::{Level, Seat, SeatError, Seats};
use crate::seed::Seed;

/// An answer to "How many players are playing?". It parses from a number from 1 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerSetup {
    /// One person against the computer.
    AgainstComputer,
    /// This many seats.
    Seats(PlayerCount),
}

impl PlayerSetup {
    pub(super) fn count(self) -> PlayerCount {
        match self {
            Self::AgainstComputer => PlayerCount::TWO,
            Self::Seats(count) => count,
        }
    }
}

/// An answer to "What should the win sequence count be?".
#[derive(Clone, Copy)]
pub(super) struct WinRule {
    pub(super) length: WinLength,
    pub(super) is_exact: bool,
    #[cfg(feature = "club")]
    pub(super) is_renju: bool,
}

impl WinRule {
    /// So many in a row, or more.
    pub(super) const fn at_least(length: WinLength) -> Self {
        Self {
            length,
            is_exact: false,
            #[cfg(feature = "club")]
            is_renju: false,
        }
    }

    /// The rules for these players on this board, with this way to win.
    #[cfg(feature = "remote")]
    pub(super) fn rules(self, players: PlayerCount, size: BoardSize) -> Result<Rules, RulesError> {
        let rules = Rules::new(players, size, self.length)?;
        #[cfg(feature = "club")]
        let rules = rules.with_club_rules(self.is_renju, false)?;
        Ok(if self.is_exact { rules.exact() } else { rules })
    }
}

/// The width of the window, which shows part of a large board. It parses from a number from 1 to 999.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ViewWidth(BoardSize);

impl ViewWidth {
    /// A window as large as a board of this size.
    pub const fn new(size: BoardSize) -> Self {
        Self(size)
    }

    pub(super) const fn size(self) -> BoardSize {
        self.0
    }

    /// The rows or the columns that the window shows, centred on one of them where it can be.
    pub(super) fn around(self, centre: u16, board: BoardSize) -> RangeInclusive<u16> {
        let width = self.0.min(board).get();
        let first = centre.saturating_sub(width / 2).clamp(1, board.get() - width + 1);
        first..=first + width - 1
    }
}

impl Default for ViewWidth {
    /// Nine cells, which fit a terminal of 80 by 24.
    fn default() -> Self {
        const NINE: BoardSize = match BoardSize::new(9) {
            Ok(size) => size,
            Err(_) => unreachable!(),
        };
        Self(NINE)
    }
}

/// Where new games get their seeds. A resumed game keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seeding {
    /// Each game has another seed, derived from this one, so a rematch is no replay.
    Varied(Seed),
    /// Each game has this seed, rematches included.
    Fixed(Seed),
}

impl Default for Seeding {
    fn default() -> Self {
        Self::Varied(Seed::default())
    }
}

/// How a dialogue starts. Take the default, which asks everything, and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Answers *players* for the first game, and skips *resume*.
    pub players: Option<PlayerSetup>,
    /// Answers *size* for the first game, and skips *resume*.
    pub size: Option<BoardSize>,
    /// Answers *win* for the first game, and skips *resume*.
    pub win: Option<WinLength>,
    /// The name of a save to start from, in place of any question.
    pub resume: Option<&'a str>,
    /// Starts from the newest interrupted game, in place of any question. `resume` comes first.
    pub continues: bool,
    /// Makes the first game exact, unless it is a loaded one.
    pub exact: bool,
    /// Makes the first game renju, unless it is a loaded one.
    #[cfg(feature = "club")]
    pub renju: bool,
    /// Opens the first game with swap2, unless it is a loaded one.
    #[cfg(feature = "club")]
    pub swap2: bool,
    /// Starts with the window on.
    pub view: Option<ViewWidth>,
    /// The seats that the computer has in the first game.
    pub computer: &'a [Player],
    /// The level of the computer's seats in the first game, and in every one-player game.
    pub level: Option<Level>,
    /// Makes every game a timed one. A loaded game that has this clock already keeps its times.
    #[cfg(feature = "clocks")]
    pub clock: Option<crate::table::TimeControl>,
    /// Where new games get their seeds.
    pub seeding: Seeding,
    /// The first game's names, in turn order, in place of any that it has. They are `'static`
    /// since that game may be many questions away.
    pub names: &'static [Option<Name>],
    /// More lines for the help at *move* and *again*, about what this shell adds.
    pub help: &'static [&'static str],
    /// For a shell that keeps a board of its own on the screen. In place of the lines of each board,
    /// it gets one [`Event::Board`](super::Event::Board).
    pub shell_draws_board: bool,
}

impl Options<'_> {
    /// Checks that `computer` and `names` suit `players`, if both are set. Left unchecked, a mismatch
    /// gets an error in the dialogue, which then asks for the players.
    ///
    /// # Errors
    /// If either has a player who is not in the game, or `computer` has all who are.
    pub fn check(&self) -> Result<(), SeatError> {
        self.players.map_or(Ok(()), |players| Settings::new(self).seats_for(players).map(drop))
    }
}

/// What is left of the options as the dialogue goes on, and what the players have set since.
#[derive(Clone)]
pub(super) struct Settings {
    pub(super) first_game: FirstGame,
    pub(super) window: Option<ViewWidth>,
    pub(super) level: Option<Level>,
    #[cfg(feature = "clocks")]
    pub(super) clock: Option<crate::table::TimeControl>,
    pub(super) help: &'static [&'static str],
    pub(super) shell_draws_board: bool,
    /// Whether this game has had the tip that a level cannot search.
    has_told_of_no_search: bool,
    seeding: Seeding,
}

/// The options that hold for the first game only.
#[derive(Clone, Default)]
pub(super) struct FirstGame {
    pub(super) players: Option<PlayerSetup>,
    pub(super) size: Option<BoardSize>,
    pub(super) win: Option<WinLength>,
    pub(super) is_exact: bool,
    #[cfg(feature = "club")]
    pub(super) is_renju: bool,
    #[cfg(feature = "club")]
    pub(super) is_swap2: bool,
    pub(super) names: &'static [Option<Name>],
    /// A bit for the index of each player whose seat goes to the computer.
    computer: u32,
    level: Option<Level>,
}

impl FirstGame {
    /// `seats`, with the computer where and as strong as the options want it.
    pub(super) fn adjust(&self, mut seats: Seats) -> Result<Seats, SeatError> {
        for player in (0..).map_while(Player::from_index) {
            let level = match seats.get(player) {
                Some(Seat::Computer(level)) => level,
                _ if self.computer >> player.index() & 1 == 1 => Level::USUAL,
                _ => continue,
            };
            seats.set(player, Seat::Computer(self.level.unwrap_or(level)))?;
        }
        match Player::from_index(seats.count().get().into()) {
            Some(absent) if absent.index() < self.names.len() => {
                Err(SeatError::NoSuchPlayer(absent))
            }
            _ => Ok(seats),
        }
    }
}

impl Settings {
    pub(super) fn new(options: &Options<'_>) -> Self {
        let &Options { players, size, win, level, seeding, names, help, .. } = options;
        let computer = options.computer.iter().fold(0, |bits, player| bits | 1 << player.index());
        let first_game = FirstGame {
            players,
            size,
            win,
            is_exact: options.exact,
            #[cfg(feature = "club")]
            is_renju: options.renju,
            #[cfg(feature = "club")]
            is_swap2: options.swap2,
            names,
            computer,
            level,
        };
        Self {
            first_game,
            window: options.view,
            level,
            #[cfg(feature = "clocks")]
            clock: options.clock,
            help,
            shell_draws_board: options.shell_draws_board,
            has_told_of_no_search: false,
            seeding,
        }
    }

    pub(super) fn begin_game(&mut self) {
        self.first_game = FirstGame::default();
        self.has_told_of_no_search = false;
    }

    /// Whether to give the tip that a level cannot search. It is true once in each game.
    pub(super) fn take_no_search_tip(&mut self) -> bool {
        !core::mem::replace(&mut self.has_told_of_no_search, true)
    }

    pub(super) fn seats_for(&self, players: PlayerSetup) -> Result<Seats, SeatError> {
        let mut seats = Seats::people(players.count());
        if players == PlayerSetup::AgainstComputer && self.first_game.computer == 0 {
            seats.set(Player::O, Seat::Computer(self.level.unwrap_or(Level::USUAL)))?;
        }
        self.first_game.adjust(seats)
    }

    pub(super) fn next_seed(&mut self) -> Seed {
        match &mut self.seeding {
            Seeding::Varied(seed) => core::mem::replace(seed, seed.mixed(0)),
            Seeding::Fixed(seed) => *seed,
        }
    }

    pub(super) const fn fixed_seed(&self) -> Option<Seed> {
        if let Seeding::Fixed(seed) = self.seeding { Some(seed) } else { None }
    }
}

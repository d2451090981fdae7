//! One stored game, in a few words.

use std::cmp::Ordering;
use std::fmt;

use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Level, Outcome, Player, Rules, Seat};

use crate::store::{FileError, KeptGame, time_ago};

/// With more players than this, only their number is given.
const MAX_PLAYERS_NAMED: usize = 4;

/// A row of the list of games. It displays as that row.
pub struct Summary {
    /// Its place in the whole list, counting from 1.
    pub number: usize,
    pub game: KeptGame,
    pub when: String,
    pub rules: String,
    pub players: String,
    pub result: String,
    /// `None` if the game cannot be read. `result` then says why.
    pub moves: Option<usize>,
    pub(super) solo: Option<SoloGame>,
}

impl Summary {
    pub fn new(number: usize, game: KeptGame, table: Result<&Table<Dense>, &FileError>) -> Self {
        let when = time_ago(game.time());
        let (rules, players, result) = match table {
            Ok(table) => {
                (describe_rules_and_clock(table), describe_players(table), describe_result(table))
            }
            Err(cause) => ("?".into(), "?".into(), format!("unreadable: {cause}")),
        };
        let moves = table.ok().map(|table| table.game().move_count());
        Self {
            number,
            game,
            when,
            rules,
            players,
            result,
            moves,
            solo: table.ok().and_then(SoloGame::of),
        }
    }

    /// Whether the row has every word of `filter`, in any letter case.
    pub fn matches(&self, filter: &str) -> bool {
        let mut words = filter.split_whitespace().peekable();
        words.peek().is_none() || {
            let Self { when, rules, players, result, .. } = self;
            let text = format!("{when} {rules} {players} {result}").to_lowercase();
            words.all(|word| text.contains(&word.to_lowercase()))
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, when, rules, players, result, .. } = self;
        match self.moves {
            Some(moves) => {
                let plural = if moves == 1 { "" } else { "s" };
                write!(f, "{number}. {when}: {rules}; {players}; {result}; {moves} move{plural}")
            }
            None => write!(f, "{number}. {when}: {result}"),
        }
    }
}

/// A game of one person against the computer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SoloGame {
    pub rules: Rules,
    /// The highest level at the table.
    pub level: Level,
    /// `Greater` if the person won, and `None` while the game goes on.
    pub result: Option<Ordering>,
}

impl SoloGame {
    pub fn of(table: &Table<Dense>) -> Option<Self> {
        let (rules, mut people, mut levels) = (table.game().rules(), Vec::new(), Vec::new());
        for player in rules.players().iter() {
            match table.game().seat(player)? {
                Seat::Person => people.push(player),
                Seat::Computer(level) => levels.push(level),
            }
        }
        let [person] = people[..] else { return None };
        let level = levels.into_iter().max_by_key(|level| level.number())?;
        let result = table.outcome().map(|outcome| match outcome {
            Outcome::Win(winner) if winner == person => Ordering::Greater,
            Outcome::Win(_) => Ordering::Less,
            Outcome::Tie => Ordering::Equal,
        });
        Some(Self { rules, level, result })
    }
}

/// Such as `15x15, 5 in a row`.
pub fn describe_rules(rules: Rules) -> String {
    let (size, win) = (rules.size().get(), rules.win_length().get());
    let opening = if rules.is_swap2() { ", swap2" } else { "" };
    if rules.is_renju() {
        format!("{size}x{size}, renju{opening}")
    } else if rules.is_exact() {
        format!("{size}x{size}, exactly {win}{opening}")
    } else {
        format!("{size}x{size}, {win} in a row{opening}")
    }
}

/// Such as `15x15, 5 in a row, clock 5+3`.
fn describe_rules_and_clock(table: &Table<Dense>) -> String {
    let clock = table.time_control().map(|control| format!(", clock {control}"));
    describe_rules(table.game().rules()) + &clock.unwrap_or_default()
}

/// `auto`, or such as `level 1`.
pub fn describe_level(level: Level) -> String {
    if level.is_auto() { level.to_string() } else { format!("level {}", level.number()) }
}

/// Such as `Mia vs level 3`.
pub fn describe_players(table: &Table<Dense>) -> String {
    let players = table.game().rules().players().iter();
    if players.len() > MAX_PLAYERS_NAMED {
        return format!("{} players", players.len());
    }
    Vec::from_iter(players.map(|player| describe_player(table, player))).join(" vs ")
}

fn describe_player(table: &Table<Dense>, player: Player) -> String {
    match (table.name(player), table.game().seat(player)) {
        (_, Some(Seat::Computer(level))) => describe_level(level),
        (Some(name), _) => name.into(),
        (None, _) if SoloGame::of(table).is_some() => "you".into(),
        (None, _) => player.to_string(),
    }
}

fn describe_result(table: &Table<Dense>) -> String {
    match table.outcome() {
        None => "unfinished".into(),
        Some(Outcome::Tie) => "tie".into(),
        Some(Outcome::Win(winner)) if table.out_of_time().is_some() && !table.game().is_over() => {
            format!("{} won on time", describe_player(table, winner))
        }
        Some(Outcome::Win(winner)) => format!("{} won", describe_player(table, winner)),
    }
}

//! The words for the host's notices.

use tictactoe_core::dialogue::MAX_CHAT_BYTES;
use tictactoe_core::shell_support::Escaped;
use tictactoe_core::table::{Command, Table};
use tictactoe_core::{Dense, Player, Seat, Style};

use super::message::{Notice, Remark, Request, Rules};
use crate::history::describe_rules;

/// The line for a notice, at a terminal that holds `own_seats`. `None` if no honest host would send it.
pub fn words(
    notice: &Notice,
    table: &Table<Dense>,
    own_seats: &[Player],
) -> Option<(Style, String)> {
    let who = |&player: &Player| holder(player, table.name(player));
    let tip = |text: &str| Some((Style::Note, format!("Tip: {text}.")));
    let line = match notice {
        Notice::Joined(players) => format!("{} joined.", and_list(players.iter().map(who))),
        Notice::Left(players) => format!("{} left.", and_list(players.iter().map(who))),
        Notice::Watching(Some(name)) => format!("{name} is watching."),
        Notice::Watching(None) => "Someone is watching.".into(),
        Notice::Freed(player) => format!("Seat {player} is free."),
        Notice::WatchersFreed => "The watchers have been sent away.".into(),
        Notice::Locked(true) => "The table is locked, so nobody new can join.".into(),
        Notice::Locked(false) => "The table is unlocked.".into(),
        Notice::Said(remark) => quote(remark)?,
        Notice::Asked(player, Request::NewGame(None)) if own_seats.contains(player) => {
            "The others are asked to agree. Choose the new game meanwhile; B goes back.".into()
        }
        Notice::Asked(player, _) | Notice::Agreed(player) if own_seats.contains(player) => {
            "The others have yet to agree.".into()
        }
        &Notice::Asked(player, request) if own_seats.is_empty() => asking(player, request, table)?,
        &Notice::Asked(player, request) => format!(
            "{} Type \"{}\" to agree, or \"no\".",
            asking(player, request, table)?,
            agreement(request)
        ),
        Notice::Agreed(player) => format!("{} agrees.", who(player)),
        Notice::Declined(player) => format!("{} declines.", who(player)),
        Notice::Withdrawn => "The request is withdrawn.".into(),
        Notice::DiskFailed => {
            return tip("moves are no longer safe, since the host cannot write to its disk; \
                type \"save\" to keep a copy");
        }
        Notice::DiskRecovered => return tip("the host's disk works again, and all moves are safe"),
        Notice::ChangesLost => {
            return tip("the last moves or changes are gone, since the host could not write them \
                to its disk; play goes on from the newest state that it kept");
        }
    };
    Some((Style::Plain, line))
}

/// Such as `Tom (O) asks for an undo.` It is `None` if the command needs no agreement.
pub fn asking(player: Player, request: Request, table: &Table<Dense>) -> Option<String> {
    let what = match request {
        Request::NewGame(None) => "a new game".into(),
        Request::NewGame(Some(Rules(rules))) => {
            format!("a new game: {} players, {}", rules.players().get(), describe_rules(rules))
        }
        Request::Command(command) => match Command::from(command) {
            Command::Undo => "an undo".into(),
            Command::UndoTo(moves) => format!("an undo to move {moves}"),
            Command::Redo => "a redo".into(),
            Command::Tie => "a tie".into(),
            Command::Rematch => "a rematch".into(),
            Command::Swap => "a rematch in which O starts".into(),
            Command::Seat(player, Seat::Person) => format!("a person to play {player}"),
            Command::Seat(player, Seat::Computer(_)) => format!("the computer to play {player}"),
            command @ Command::Level(_) => format!("the computer to play at {command}"),
            Command::Play(_) | Command::Choose(_) | Command::Name(..) | Command::Resign => {
                return None;
            }
        },
    };
    Some(format!("{} asks for {what}.", holder(player, table.name(player))))
}

/// What to type to agree.
pub fn agreement(request: Request) -> String {
    match request {
        Request::Command(command) => Command::from(command).to_string(),
        Request::NewGame(_) => "new".into(),
    }
}

fn quote(Remark { player, name, text, .. }: &Remark) -> Option<String> {
    let speaker = match (player, name) {
        (&Some(player), name) => holder(player, name.as_ref().map(|name| name.as_str())),
        (None, Some(name)) => format!("{name} (watching)"),
        (None, None) => "Someone watching".into(),
    };
    (text.len() <= MAX_CHAT_BYTES).then(|| format!("{speaker} says: {}", Escaped(text)))
}

/// Such as `Tom (O)`, or just `O`.
fn holder(player: Player, name: Option<&str>) -> String {
    name.map_or_else(|| player.to_string(), |name| format!("{name} ({player})"))
}

/// Such as `X, O and A`.
fn and_list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

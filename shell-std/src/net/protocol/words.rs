//! What a guest is told that the dialogue has no words for.

use tictactoe_core::table::{Command, Table};
use tictactoe_core::{Dense, Player, Seat};

use super::message::ToGuest;

pub const HELP: &[&str] = &[
    "  say hello    tell everyone; invite shows how to join; the host can free O",
    "Over the network undo, redo, tie, R, swap, computer and human need everyone.",
];

/// The line for a message that only informs a guest who holds `seats`.
pub fn notice(message: &ToGuest, seats: &[Player], table: &Table<Dense>) -> Option<String> {
    let holders = |players: &[Player]| {
        listed(players.iter().map(|&player| {
            table.name(player).map_or(player.to_string(), |name| format!("{name} ({player})"))
        }))
    };
    Some(match message {
        ToGuest::Joined(players) if players.is_empty() => "Someone is watching.".into(),
        ToGuest::Joined(players) => format!("{} joined.", holders(players)),
        ToGuest::Left(players) => format!("{} left.", holders(players)),
        ToGuest::Freed(player) => format!("Seat {player} is free."),
        ToGuest::Said(Some(player), text) => format!("{player} says: {}", escaped(text)),
        ToGuest::Said(None, text) => format!("Someone watching says: {}", escaped(text)),
        ToGuest::Asks(player, _) | ToGuest::Agrees(player) if seats.contains(player) => {
            "The others have yet to agree.".into()
        }
        ToGuest::Asks(player, command) => {
            let (wish, words) = request(*command)?;
            let advice = if seats.is_empty() {
                String::new()
            } else {
                format!(" Type \"{words}\" to agree.")
            };
            format!("{player} asks for {wish}.{advice}")
        }
        ToGuest::Agrees(player) => format!("{player} agrees."),
        _ => return None,
    })
}

pub fn own_seats(seats: &[Player]) -> String {
    if seats.is_empty() {
        "You are watching.".into()
    } else {
        format!("You play {}.", listed(seats.iter().map(Player::to_string)))
    }
}

/// What is asked for, and what to type for it.
fn request(command: Command) -> Option<(String, String)> {
    Some(match command {
        Command::Undo => ("an undo".into(), "undo".into()),
        Command::UndoTo(moves) => (format!("an undo to move {moves}"), format!("undo to {moves}")),
        Command::Redo => ("a redo".into(), "redo".into()),
        Command::Tie => ("a tie".into(), "tie".into()),
        Command::Rematch => ("a rematch".into(), "R".into()),
        Command::Swap => ("a rematch in which O starts".into(), "swap".into()),
        Command::Seat(player, Seat::Person) => {
            (format!("a person to play {player}"), format!("human {player}"))
        }
        Command::Seat(player, Seat::Computer(level)) => {
            (format!("the computer to play {player}"), format!("computer {player} {level}"))
        }
        _ => return None,
    })
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// With whatever could move the cursor or reorder the line spelled out.
fn escaped(text: &str) -> String {
    let reorders = |character| matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let shown = |character: char| {
        if character.is_control() || reorders(character) {
            character.escape_default().to_string()
        } else {
            character.into()
        }
    };
    text.chars().map(shown).collect()
}

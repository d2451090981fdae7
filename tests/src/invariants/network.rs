//! Over a network, everyone keeps the same game, whatever is typed, lost, killed or forged.

use arbitrary::{Result, Unstructured};
use serde::de::DeserializeOwned;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Player, Rules, arbitrary_command};

use super::{PHRASES, small_rules};
use crate::network::{Counts, Simulation, Terminal};
use tictactoe::net::message::{self, Progress, Sequence, ToGuest};
use tictactoe_core::dialogue::Role;

const REQUESTS: &[&str] = &[
    "undo",
    "undo",
    "redo",
    "tie",
    "r",
    "swap",
    "y",
    "undo to 1",
    "computer o",
    "level 3",
    "human o",
    "free o",
    "say \x1b[2J\rhi",
];

/// A game with crossing commands, cut links, kills, a failing disk, and messages that no guest should send.
pub fn network(bytes: &[u8]) -> Counts {
    let mut input = Unstructured::new(bytes);
    let table = small_table(&mut input);
    let people = usize::from(table.game().rules().players().get()) + 1;
    let mut game = Simulation::new(table, people);
    while !input.is_empty() && step(&mut game, people, &mut input).is_ok() {}
    game.settle();
    game.counts
}

fn step(game: &mut Simulation, people: usize, input: &mut Unstructured<'_>) -> Result<()> {
    let person = input.choose_index(people)?;
    match input.int_in_range(0..=32)? {
        0..=6 => {
            let command = arbitrary_command(game.table(), input)?.to_string();
            game.enter(game.mover().unwrap_or(person), &command);
        }
        7..=8 => {
            let request = input.choose(REQUESTS)?;
            (0..people).for_each(|person| drop(game.enter(person, request)));
        }
        9 => drop(game.enter(person, input.choose(REQUESTS)?)),
        10..=11 => input.choose(PHRASES)?.lines().for_each(|line| drop(game.enter(person, line))),
        12..=15 => game.deliver_to_host(person),
        16..=19 => drop(game.deliver_to_guest(person)),
        20 => game.cut(person),
        21..=22 => game.restart(person),
        23 => game.connect(person),
        24 => forged(input)?.into_iter().for_each(|message| game.forge(person.max(1), message)),
        25 => game.set_disk_working(input.ratio(2, 3)?),
        _ => drop(game.settle()),
    }
    Ok(())
}

/// Whatever a host sends, the guest has a game that the rules allow, and a clean screen.
pub fn false_host(bytes: &[u8]) {
    let mut input = Unstructured::new(bytes);
    let (table, mut terminal) = (small_table(&mut input), Terminal::new(Role::Guest));
    if input.ratio(7, 8).unwrap_or(true) {
        terminal.receive(ToGuest::TablePart(table.to_bytes().collect()));
        terminal.receive(ToGuest::Welcome(
            Progress { run: 0, sequence: Sequence(u64::MAX) },
            vec![Player::O],
        ));
    }
    while !input.is_empty() && !terminal.has_ended() {
        match (input.int_in_range(0..=7), forged(&mut input)) {
            (Ok(0), _) => drop(terminal.disconnect()),
            (Ok(1), _) => {
                input
                    .choose(PHRASES)
                    .unwrap_or(&"")
                    .lines()
                    .for_each(|line| drop(terminal.enter(line)));
            }
            (_, Ok(Some(message))) => drop(terminal.receive(message)),
            _ => {}
        }
        if let Some(table) = terminal.dialogue.table() {
            let loaded = Table::<Dense>::from_bytes(&Vec::from_iter(table.to_bytes()));
            assert_eq!(loaded.as_ref().map(Table::game), Ok(table.game()));
        }
    }
}

fn small_table(input: &mut Unstructured<'_>) -> Table<Dense> {
    Table::new(Game::new(small_rules(input).unwrap_or(Rules::CLASSIC)))
}

/// The message that the next bytes start with, if there is one.
fn forged<T: DeserializeOwned>(input: &mut Unstructured<'_>) -> Result<Option<T>> {
    let length = input.int_in_range(1..=24_usize)?.min(input.len());
    let bytes = input.bytes(length)?;
    Ok((1..=length).find_map(|length| message::decode(&bytes[..length])))
}

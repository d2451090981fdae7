//! Over a network all keep the same game, whatever is typed, lost, killed or forged.

use arbitrary::{Result, Unstructured};
use serde::de::DeserializeOwned;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Player, Rules};

use super::{PHRASES, small_rules};
use crate::network::protocol::message::{self, Serial, ToGuest};
use crate::network::{Tally, Terminal, World};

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
    "human o",
    "free o",
    "say \x1b[2J\rhi",
];

/// An evening of crossing commands, cut links, kills, and messages that no guest should send.
pub fn network(bytes: &[u8]) -> Tally {
    let mut input = Unstructured::new(bytes);
    let table = small_table(&mut input);
    let people = usize::from(table.game().rules().players().get()) + 1;
    let mut world = World::new(table, people);
    while !input.is_empty() && step(&mut world, people, &mut input).is_ok() {}
    world.settle();
    world.tally
}

fn step(world: &mut World, people: usize, input: &mut Unstructured<'_>) -> Result<()> {
    let person = input.choose_index(people)?;
    match input.int_in_range(0..=31)? {
        0..=6 => {
            let size = world.table().game().rules().size().get();
            let cell =
                format!("{} {}", input.int_in_range(1..=size)?, input.int_in_range(1..=size)?);
            world.type_in(world.mover().unwrap_or(person), &cell);
        }
        7..=8 => {
            let request = input.choose(REQUESTS)?;
            (0..people).for_each(|person| drop(world.type_in(person, request)));
        }
        9 => drop(world.type_in(person, input.choose(REQUESTS)?)),
        10..=11 => {
            input.choose(PHRASES)?.lines().for_each(|line| drop(world.type_in(person, line)))
        }
        12..=15 => world.reach_host(person),
        16..=19 => drop(world.reach_guest(person)),
        20 => world.cut(person),
        21..=22 => world.restart(person),
        23 => world.connect(person),
        24 => forged(input)?.into_iter().for_each(|message| world.forge(person.max(1), message)),
        _ => drop(world.settle()),
    }
    Ok(())
}

/// Whatever a host sends, the guest has a game that the rules allow, and a clean screen.
pub fn false_host(bytes: &[u8]) {
    let mut input = Unstructured::new(bytes);
    let (table, mut terminal) = (small_table(&mut input), Terminal::new(false));
    if input.ratio(7, 8).unwrap_or(true) {
        terminal.receive(ToGuest::Piece(table.to_bytes().collect()));
        terminal.receive(ToGuest::Welcome(Serial(u64::MAX), vec![Player::O]));
    }
    while !input.is_empty() && !terminal.has_ended() {
        match (input.int_in_range(0..=7), forged(&mut input)) {
            (Ok(0), _) => drop(terminal.lose_link()),
            (Ok(1), _) if terminal.guest.has_been_welcomed() => {
                input
                    .choose(PHRASES)
                    .unwrap_or(&"")
                    .lines()
                    .for_each(|line| drop(terminal.type_in(line)));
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

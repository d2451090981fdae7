//! Over a network, everyone keeps the same game, whatever is typed, lost, killed or forged.

use std::time::Duration;

use arbitrary::{Result, Unstructured};
use serde::de::DeserializeOwned;
use tictactoe_core::table::Table;
use tictactoe_core::{Dense, Game, Player, Rules, arbitrary_command};

use super::table::club_rules;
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
    "free watchers",
    "lock",
    "unlock",
    "no",
    "talk",
    "say \x1b[2J\rhi",
];

/// A game with crossing commands, cut links, kills, a failing disk, clocks that run out, new rules,
/// and messages that no guest should send.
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
    match input.int_in_range(0..=37)? {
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
        26 => game.wait(Duration::from_millis(input.int_in_range(0..=9_000)?)),
        27 => game.replace(person.max(1)),
        28 => ask_for_new_game(game, people, input)?,
        _ => drop(game.settle()),
    }
    Ok(())
}

/// The host types `new` and its answers. Whoever else types it does so at any point in between.
fn ask_for_new_game(
    game: &mut Simulation,
    people: usize,
    input: &mut Unstructured<'_>,
) -> Result<()> {
    for line in ["new", input.choose(&["2", "3", "4"])?, "4", input.choose(&["3", "9", "b"])?] {
        game.enter(0, line);
        game.deliver_all();
        for person in 1..people {
            if input.ratio(1, 2)? {
                game.enter(person, "new");
            }
        }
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
            Progress { run: 0, sequence: Sequence(u64::MAX), talk: 0 },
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
            (Ok(2), _) => {
                terminal
                    .pass_time(Duration::from_millis(input.arbitrary::<u16>().unwrap_or(0).into()));
                terminal.enter(input.choose(REQUESTS).unwrap_or(&"new"));
            }
            (_, Ok(Some(message))) => drop(terminal.receive(message)),
            _ => {}
        }
        if let Some(table) = terminal.dialogue.table() {
            let loaded = Table::<Dense>::from_bytes(&Vec::from_iter(table.to_bytes()));
            assert_eq!(loaded.as_ref(), Ok(table));
        }
    }
}

fn small_table(input: &mut Unstructured<'_>) -> Table<Dense> {
    let rules =
        if input.ratio(4, 5).unwrap_or(true) { small_rules(input) } else { club_rules(input) };
    let mut table = Table::new(Game::new(rules.unwrap_or(Rules::CLASSIC)));
    table.set_time_control(input.choose(&["", "0.1+1"]).ok().and_then(|text| text.parse().ok()));
    table
}

/// The message that the next bytes start with, if there is one.
fn forged<T: DeserializeOwned>(input: &mut Unstructured<'_>) -> Result<Option<T>> {
    let length = input.int_in_range(1..=24_usize)?.min(input.len());
    let bytes = input.bytes(length)?;
    Ok((1..=length).find_map(|length| message::decode(&bytes[..length])))
}

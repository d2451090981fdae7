//! Checks what the engine updates move by move against the same computed from scratch.

extern crate std;

use std::vec;
use std::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::arena::Arena;
use super::cell_lines::CellLines;
use super::mcts_position::MctsPosition;
use super::network::Network;
use super::pattern::{Patterns, Threat};
use super::position::{Position, Side};
use super::region::Square;
use super::weights::FITTED;
use super::{Engine, ScanProgress};
use crate::opponent::snapshot::Snapshot;
use crate::{Cell, Player, Rules, Seed};

/// Calls `f` with a snapshot of marks played in turn on `cells`, even if they complete lines.
fn with_snapshot<T>(rules: Rules, cells: &[Cell], f: impl FnOnce(&Snapshot<'_>) -> T) -> T {
    f(&Snapshot {
        rules,
        seed: Seed(0),
        mover: rules.players().mover(cells.len()),
        mark_count: cells.len(),
        mark: &|index| (cells[index], rules.players().mover(index)),
        focus: &|| Cell::new(1, 1),
    })
}

fn position_and_network<'a>(
    rules: Rules,
    cells: &[Cell],
    words: &'a mut [u64],
) -> (Position<'a>, Network<'a>) {
    let mut memory = Arena(words);
    let patterns = Patterns::new(rules, &mut memory, false);
    let position =
        with_snapshot(rules, cells, |snapshot| Position::new(snapshot, patterns, &mut memory));
    (position, Network::new(FITTED.unwrap(), &mut memory))
}

/// Each rated square, with the parts of its policy.
fn policies(network: &Network<'_>, position: &Position<'_>) -> Vec<(Square, [i32; 3])> {
    dispatch!(position.simd_level, simd => {
        let policy = network.policy(simd, position);
        let parts = |it| [policy.of_lines(it), policy.of_neighbours(it), policy.of_nearness(it)];
        network.rated().iter().map(|square| (square, parts(square))).collect()
    })
}

fn all_rules(players: u8) -> impl Iterator<Item = Rules> {
    let sizes = [(6, 3), (7, 4), (9, 5), (8, 6), (30, 5)].into_iter();
    let free = sizes.map(move |(size, win)| Rules::from_numbers(players, size, win).unwrap());
    free.flat_map(|rules| [rules, rules.exact()])
}

/// Plays and undoes random moves in a corner. After each, it calls `step` with the cell, whether it
/// was played or undone, and the moves now on the board.
fn random_walk(rules: Rules, mut step: impl FnMut(Cell, bool, &[Cell])) {
    let (mut cells, mut rng) = (Vec::new(), Seed(rules.win_length().get().into()));
    let size = rules.size().get();
    for _ in 0..150 {
        rng = rng.mixed(0);
        let cell = Cell::new(size - rng.0 as u16 % 6, size - (rng.0 >> 16) as u16 % 6);
        if !cells.contains(&cell) {
            cells.push(cell);
            step(cell, true, &cells);
        } else if let Some(last) = cells.pop() {
            step(last, false, &cells);
        }
    }
}

#[test]
fn threats_hash_and_network_match_a_fresh_position() {
    for rules in all_rules(2) {
        let [mut kept, mut fresh, mut spare] = [(); 3].map(|()| vec![u64::MAX; Engine::MIN_WORDS]);
        let (mut position, mut network) = position_and_network(rules, &[], &mut kept);
        random_walk(rules, |cell, is_played, cells| {
            if is_played {
                position.play(position.region.square_of(cell).unwrap())
            } else {
                position.undo()
            }
            // The network must also catch up with several moves at once.
            if cell.row % 2 == 0 {
                return;
            }
            let (mut again, mut fresh_network) = position_and_network(rules, cells, &mut fresh);
            // The result must not depend on the processor's vector instructions either.
            again.simd_level = Level::baseline();
            assert_eq!(position.hash, again.hash);
            assert_eq!(network.evaluate(&mut position), fresh_network.evaluate(&mut again));
            assert_eq!(policies(&network, &position), policies(&fresh_network, &again));
            for (side, player) in Side::BOTH.into_iter().zip([Player::X, Player::O]) {
                assert_eq!(position.fours(side), again.fours(side));
                assert_eq!(
                    position.count(side, Threat::TwoThrees),
                    again.count(side, Threat::TwoThrees)
                );
                for square in position.region.squares().filter(|&square| position.is_free(square)) {
                    let expected = with_snapshot(rules, cells, |snapshot| {
                        let lines = CellLines::new(
                            rules,
                            position.region.cell_of(square),
                            snapshot.marks(),
                            Arena(&mut spare),
                        );
                        if lines.wins(player) { 3 } else { lines.threats(player).count().min(2) }
                    });
                    let threat = position.threat(side, square);
                    let levels = [Threat::Four, Threat::Fork, Threat::Win];
                    assert_eq!(levels.iter().filter(|&&level| threat >= level).count(), expected);
                }
            }
        });
    }
}

#[test]
fn mcts_values_match_a_fresh_position() {
    for rules in all_rules(3) {
        let [mut kept, mut fresh] = [(); 2].map(|()| vec![u64::MAX; Engine::MIN_WORDS]);
        let mut position = with_snapshot(rules, &[], |snapshot| {
            MctsPosition::new(snapshot, &mut Arena(&mut kept))
        });
        random_walk(rules, |cell, is_played, cells| {
            let square = position.region.square_of(cell).unwrap();
            if is_played {
                position.play(square)
            } else {
                position.undo(square)
            }
            let again = with_snapshot(rules, cells, |snapshot| {
                MctsPosition::new(snapshot, &mut Arena(&mut fresh))
            });
            assert_eq!(position.mover, again.mover);
            for player in rules.players().iter() {
                assert_eq!(position.values(player), again.values(player));
                assert_eq!(position.winning_square(player), again.winning_square(player));
            }
        });
    }
}

#[test]
fn scanning_a_game_takes_reads_in_proportion_to_its_length() {
    let rules = Rules::from_numbers(2, 999, 5).unwrap();
    let cell = |index: usize| Cell::new(1 + 3 * (index / 100) as u16, 1 + 3 * (index % 100) as u16);
    let mut memory = vec![0; 1 << 20];
    let mut engine = Engine::new(&mut memory).unwrap();
    let [short, long] = [1_000, 10_000].map(|moves| {
        let reads = core::cell::Cell::new(0_u64);
        let mark = |index| {
            reads.set(reads.get() + 1);
            (cell(index), rules.players().mover(index))
        };
        let mut progress = ScanProgress::default();
        for count in 0..moves {
            let (mover, focus) = (rules.players().mover(count), &|| cell(count));
            let snapshot =
                Snapshot { rules, seed: Seed(0), mover, mark_count: count, mark: &mark, focus };
            assert_eq!(engine.scanner(&snapshot, &mut progress).winning_cells(mover), []);
        }
        reads.get()
    });
    assert!(long < 12 * short, "{short} and {long}");
}

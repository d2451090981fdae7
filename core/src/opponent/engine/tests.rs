//! What is kept up to date move by move, against the same worked out afresh.

extern crate std;

use std::vec;
use std::vec::Vec;

use super::glance::Star;
use super::mcts_position::MctsPosition;
use super::memory::Memory;
use super::network::Network;
use super::position::{Position, Side};
use super::shape::Patterns;
use super::threat::Threat;
use super::weights::FITTED;
use super::{Engine, Reviewed, Scene};
use crate::{Cell, Player, Rules, Seed};

/// Marks in turn on `cells`, whether or not they complete lines.
fn with_scene<T>(rules: Rules, cells: &[Cell], look: impl FnOnce(&Scene<'_>) -> T) -> T {
    look(&Scene {
        rules,
        seed: Seed(0),
        mover: rules.players().mover(cells.len()),
        mark_count: cells.len(),
        mark: &|index| (cells[index], rules.players().mover(index)),
        focus: &|| Cell::new(1, 1),
    })
}

fn duel<'a>(rules: Rules, cells: &[Cell], words: &'a mut [u64]) -> (Position<'a>, Network<'a>) {
    let mut memory = Memory(words);
    let patterns = Patterns::new(rules, &mut memory, false);
    let position = with_scene(rules, cells, |scene| Position::new(scene, patterns, &mut memory));
    (position, Network::new(&FITTED, &mut memory))
}

fn all_rules(players: u8) -> impl Iterator<Item = Rules> {
    let sizes = [(6, 3), (7, 4), (9, 5), (8, 6), (30, 5)].into_iter();
    let free = sizes.map(move |(size, win)| Rules::from_numbers(players, size, win).unwrap());
    free.flat_map(|rules| [rules, rules.exact()])
}

/// Plays and takes back random moves in a corner, and tells `step` of each: the cell, whether it
/// was played, and the moves that then stand.
fn wander(rules: Rules, mut step: impl FnMut(Cell, bool, &[Cell])) {
    let (mut cells, mut dice) = (Vec::new(), Seed(rules.win_length().get().into()));
    let size = rules.size().get();
    for _ in 0..150 {
        dice = dice.mixed(0);
        let cell = Cell::new(size - dice.0 as u16 % 6, size - (dice.0 >> 16) as u16 % 6);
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
        let (mut position, mut network) = duel(rules, &[], &mut kept);
        wander(rules, |cell, is_played, cells| {
            if is_played {
                position.play(position.frame.spot_of(cell).unwrap())
            } else {
                position.undo()
            }
            // The network must also catch up with several moves at once.
            if cell.row % 2 == 0 {
                return;
            }
            let (mut again, mut fresh_network) = duel(rules, cells, &mut fresh);
            assert_eq!(position.hash, again.hash);
            assert_eq!(network.estimate(&mut position), fresh_network.estimate(&mut again));
            let (policy, fresh_policy) = (network.policy(&position), fresh_network.policy(&again));
            assert_eq!(policy.rated(), fresh_policy.rated());
            for spot in policy.rated().iter() {
                assert_eq!(policy.of_lines(spot), fresh_policy.of_lines(spot));
                assert_eq!(policy.of_nearness(spot), fresh_policy.of_nearness(spot));
            }
            for (side, player) in Side::BOTH.into_iter().zip([Player::X, Player::O]) {
                assert_eq!(position.fours(side), again.fours(side));
                assert_eq!(
                    position.count(side, Threat::TwoThrees),
                    again.count(side, Threat::TwoThrees)
                );
                for spot in position.frame.spots().filter(|&spot| position.is_free(spot)) {
                    let plain = with_scene(rules, cells, |scene| {
                        let star = Star::new(
                            rules,
                            position.frame.cell_of(spot),
                            scene.marks(),
                            Memory(&mut spare),
                        );
                        if star.wins(player) { 3 } else { star.threats(player).count().min(2) }
                    });
                    let threat = position.threat(side, spot);
                    let levels = [Threat::Four, Threat::Fork, Threat::Win];
                    assert_eq!(levels.iter().filter(|&&level| threat >= level).count(), plain);
                }
            }
        });
    }
}

#[test]
fn mcts_worths_match_a_fresh_position() {
    for rules in all_rules(3) {
        let [mut kept, mut fresh] = [(); 2].map(|()| vec![u64::MAX; Engine::MIN_WORDS]);
        let mut position =
            with_scene(rules, &[], |scene| MctsPosition::new(scene, &mut Memory(&mut kept)));
        wander(rules, |cell, is_played, cells| {
            let spot = position.frame.spot_of(cell).unwrap();
            if is_played {
                position.play(spot)
            } else {
                position.undo(spot)
            }
            let again =
                with_scene(rules, cells, |scene| MctsPosition::new(scene, &mut Memory(&mut fresh)));
            assert_eq!(position.mover, again.mover);
            for player in rules.players().iter() {
                assert_eq!(position.worths(player), again.worths(player));
                assert_eq!(position.winning_spot(player), again.winning_spot(player));
            }
        });
    }
}

#[test]
fn a_review_reads_marks_in_proportion_to_the_game_s_length() {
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
        for count in 0..moves {
            let (mover, focus) = (rules.players().mover(count), &|| cell(count));
            let scene =
                Scene { rules, seed: Seed(0), mover, mark_count: count, mark: &mark, focus };
            let played = Reviewed { cell: cell(count), game: Seed(0) };
            assert_eq!(engine.survey(&scene, played).winning_cells(mover), []);
        }
        reads.get()
    });
    assert!(long < 12 * short, "{short} and {long}");
}

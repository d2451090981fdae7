//! The rules of network games, without sockets. The real program is tested in `shell-std`.

mod clocks;
mod club;
mod company;
mod control;
mod disk;
mod messages;
mod playing;
mod requests;
mod seats;

use tictactoe::net::SeatChoice;
use tictactoe_core::Game;
use tictactoe_core::table::{Name, Table};
use tictactoe_tests::games::rules;
use tictactoe_tests::invariants;
use tictactoe_tests::network::Simulation;

const X: usize = 0;
const O: usize = 1;
const WATCHER: usize = 2;

fn classic() -> Simulation {
    Simulation::new(Table::new(Game::new(rules(2, 3, 3))), 3)
}

/// As by `--watch` and `--name`. The name may be empty.
fn watching(name: &str) -> SeatChoice {
    SeatChoice { seats: Vec::new(), name: Name::new(name), watches: true }
}

/// Types a line, lets all that follows arrive, and returns what each terminal shows.
fn enter(game: &mut Simulation, person: usize, line: &str) -> Vec<String> {
    let at_once = game.enter(person, line);
    let mut shown = game.deliver_all();
    shown[person].insert_str(0, &at_once);
    shown
}

fn play(game: &mut Simulation, moves: &str) {
    for cell in moves.split(',') {
        enter(game, game.mover().unwrap(), cell);
    }
}

#[track_caller]
fn assert_has(shown: &str, text: &str) {
    assert!(shown.contains(text), "no {text:?} in {shown:?}");
}

#[test]
fn thousands_of_games_with_kills_cut_links_and_failing_disks_lose_nothing_that_was_stored() {
    let (mut moves, mut agreements, mut refusals, mut losses) = (0, 0, 0, 0);
    let (mut time_outs, mut new_games, mut choices) = (0, 0, 0);
    for seed in 0..3000 {
        let mut bytes = [0; 500];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let counts = invariants::network(&bytes);
        assert!(counts.comparisons > 0, "seed {seed}");
        (moves, agreements) = (moves + counts.moves, agreements + counts.agreements);
        (refusals, losses) = (refusals + counts.refusals, losses + counts.losses);
        (time_outs, new_games) = (time_outs + counts.time_outs, new_games + counts.new_games);
        choices += counts.choices;
    }
    assert!(
        time_outs > 300 && new_games > 100 && choices > 100,
        "{time_outs} {new_games} {choices}"
    );
    assert!(
        moves > 10_000 && agreements > 1000 && refusals > 1000 && losses > 100,
        "{moves} {agreements} {refusals} {losses}"
    );
}

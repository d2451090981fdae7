//! A timed table against a plain model, which adds up how long each move took.

use std::time::Duration;

use arbitrary::Unstructured;
use tictactoe_core::table::{Change, Event, Table};
use tictactoe_core::{Dense, Game, Seat, Sparse, arbitrary_command};
use tictactoe_tests::games::rules;

const BASE_MS: i64 = 6_000;
const INCREMENT_MS: i64 = 1_000;

#[derive(Default)]
struct Model {
    /// What each move, played or to redo, added to its player's clock.
    gains: Vec<i64>,
    thought: i64,
}

impl Model {
    fn left(&self, table: &Table<Dense>, seat: usize) -> i64 {
        let (players, played) = (table.game().rules().players().get(), table.game().move_count());
        let own = self.gains[..played].iter().skip(seat).step_by(players.into()).sum::<i64>();
        BASE_MS + own - if played % usize::from(players) == seat { self.thought } else { 0 }
    }
}

#[test]
fn the_times_follow_the_model_and_survive_a_save() {
    let mut time_outs = 0;
    for seed in 0..300 {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), [0; 600]);
        random.fill(&mut bytes);
        let mut table = Table::new(Game::<Dense>::new(rules(random.u8(2..=3), 5, 4)));
        table.set_time_control("0.1+1".parse().ok());
        let (mut bytes, mut model) = (Unstructured::new(&bytes), Model::default());
        while !bytes.is_empty() {
            let (elapsed, turn) = (random.i64(0..2_500), table.game().turn());
            let left = table.running_clock().map(|_| model.left(&table, turn.index()));
            let has_run_out = table.pass_time(Duration::from_millis(elapsed as u64));
            assert_eq!(has_run_out, left.is_some_and(|left| elapsed >= left), "seed {seed}");
            model.thought += left.map_or(0, |left| left.min(elapsed));
            let is_person = |table: &Table<Dense>| table.game().seat(turn) == Some(Seat::Person);
            let earns = is_person(&table) && model.left(&table, turn.index()) > 0;
            let event = match has_run_out {
                true => table.apply(Change::OutOfTime),
                false => table.submit(arbitrary_command(&table, &mut bytes).unwrap()),
            };
            time_outs += usize::from(has_run_out);
            match event {
                Ok(Event::Played { from, .. }) => {
                    model.gains.truncate(from);
                    model.gains.push(i64::from(earns) * INCREMENT_MS - model.thought);
                    model.thought = 0;
                }
                Ok(Event::TakenBack { .. } | Event::Redone { .. }) => model.thought = 0,
                Ok(Event::OutOfTime(_)) if !is_person(&table) => model.thought = 0,
                Ok(Event::Rematched { .. }) => model = Model::default(),
                _ => {}
            }
            for player in table.game().rules().players().iter() {
                let has_clock = table.game().seat(player) == Some(Seat::Person);
                let expected = Duration::from_millis(model.left(&table, player.index()) as u64);
                assert_eq!(table.time_left(player), has_clock.then_some(expected), "seed {seed}");
            }
            let saved = Vec::from_iter(table.to_bytes());
            assert_eq!(Table::from_bytes(&saved).as_ref(), Ok(&table));
            assert!(
                Game::<Sparse<25>>::from_bytes(&saved).unwrap().moves().eq(table.game().moves())
            );
        }
    }
    assert!(time_outs > 500, "{time_outs}");
}

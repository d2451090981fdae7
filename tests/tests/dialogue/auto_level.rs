//! The level `auto`: where its strength comes from, and that it lasts the game.

use std::ops::ControlFlow;

use tictactoe_core::dialogue::{Dialogue, Input, NoSaves, Options, Saves, WriteError};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::table::{Record, Table};
use tictactoe_core::{Dense, Game, Level, Player, Rules, Seat, Seed, Strength};
use tictactoe_tests::games::{cells, played, rules};
use tictactoe_tests::shell::Transcript;

/// A shell that remembers a strength, and has no saves.
struct Remembering(u8);

impl Saves for Remembering {
    type Error = <NoSaves as Saves>::Error;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        NoSaves.exists(name)
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        NoSaves.list(found)
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        NoSaves.read(name, take)
    }

    fn write(
        &mut self,
        name: &str,
        bytes: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        NoSaves.write(name, bytes)
    }

    fn auto_strength(&mut self, _: Rules) -> Option<Strength> {
        self.0.try_into().ok()
    }
}

fn auto(tenths: u8) -> Level {
    Level::Auto(tenths.try_into().ok())
}

#[test]
fn a_seat_takes_the_shells_strength_and_keeps_it_until_the_next_game() {
    let (mut dialogue, mut output) = (Dialogue::<Dense>::new(), Transcript::default());
    dialogue.open_with(Game::default(), &Options::default(), &mut NoSaves);
    for (line, remembered, expected) in [
        ("computer O AUTO", 43, 43),
        ("name X Mia", 50, 43),
        ("resign", 50, 43),
        ("undo", 50, 43),
        ("resign", 50, 43),
        ("R", 50, 50),
    ] {
        dialogue.submit(Input::Line(line.as_bytes()), &mut Remembering(remembered));
        dialogue.push(&mut output, &mut NoSaves);
        assert_eq!(dialogue.game().unwrap().seat(Player::O), Some(Seat::Computer(auto(expected))));
    }
    assert!(output.text.starts_with("Players: X, O (computer, auto). 3 in a row wins.\n"));
}

#[test]
fn every_strength_outlasts_a_save_and_a_journal() {
    for tenths in 9..=100 {
        let (mut game, seat) = (Game::<Dense>::default(), Seat::Computer(auto(tenths)));
        game.set_seat(Player::O, seat).unwrap();
        let table = Table::new(game);
        assert_eq!(Table::from_bytes(&Vec::from_iter(table.to_bytes())), Ok(table));
        let record = Record::Seated(Player::O, seat);
        assert_eq!(Record::from_bytes(record.to_bytes()), Some(record));
    }
}

#[test]
fn between_two_levels_it_takes_moves_from_each_in_proportion() {
    let mut game: Game<Dense> = played(rules(2, 15, 5), cells("8 8, 7 7, 8 9, 7 9, 9 10"));
    let mut counts = [0; 2];
    for seed in 0..600 {
        game.set_seed(Seed(seed));
        let [lower, upper, between, whole, unset] =
            [Level::Easy, Level::Two, auto(13), auto(20), auto(0)]
                .map(|level| choose(&game, level, &mut Search::none()));
        assert_eq!([whole, unset], [upper, choose(&game, Level::Normal, &mut Search::none())]);
        assert!(between == lower || between == upper);
        counts[usize::from(between == upper)] += usize::from(lower != upper);
    }
    let percent = 100 * counts[1] / (counts[0] + counts[1]);
    assert!((24..=36).contains(&percent), "{counts:?}");
}

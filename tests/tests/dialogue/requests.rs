//! Typed commands in, and typed events out.

use std::iter;

use arbitrary::Unstructured;
use proptest::prelude::*;
use tictactoe_core::dialogue::{Event, Input, Options, Question, Request, Seeding};
use tictactoe_core::opponent::Search;
use tictactoe_core::table::{self, Command, Name, Table};
use tictactoe_core::{Cell, Dense, Game, Inline, Seat, Seed};
use tictactoe_tests::games::rules;
use tictactoe_tests::{invariants, seeded};

use crate::*;

fn typed(command: Command) -> String {
    match command {
        Command::Play(cell) => cell.to_string(),
        Command::UndoTo(moves) => format!("undo to {moves}"),
        Command::Seat(player, Seat::Person) => format!("human {player}"),
        Command::Seat(player, Seat::Computer(level)) => format!("computer {player} {level}"),
        Command::Name(player, name) => {
            format!("name {player} {}", name.as_ref().map_or("", Name::as_str))
        }
        _ => format!("{command:?}"),
    }
}

proptest! {
    #![proptest_config(seeded::config(128))]

    #[test]
    fn a_script_gives_the_same_game_typed_by_requests_and_at_a_bare_table(
        bytes in prop::collection::vec(any::<u8>(), 0..400),
    ) {
        let bytes = &mut Unstructured::new(&bytes);
        let game = Game::<Dense>::new(invariants::small_rules(bytes).unwrap());
        let mut options = Options::default();
        options.seeding = Seeding::Fixed(Seed(0));
        let [mut by_lines, mut by_requests] = [(); 2].map(|()| {
            let mut talk = Talk::<Dense>::start(&options);
            talk.dialogue.open_with(game.clone(), &options, &mut talk.shelf);
            talk
        });
        let mut table = Table::new(game);
        while !bytes.is_empty() {
            let command: Command = bytes.arbitrary().unwrap();
            let said = by_requests.give(Input::Request(Request::Table(command)));
            prop_assert_eq!(by_lines.say(&typed(command)), said);
            let _ = table.decide(command).and_then(|change| table.apply(match change {
                table::Change::Rematched { swaps_seats, .. } => table::Change::Rematched { seed: Seed(0), swaps_seats },
                _ => change,
            }));
            while let Some(reply) = table.think(&mut Search::none()) {
                table.submit(reply).unwrap();
            }
            prop_assert_eq!(by_lines.dialogue.table(), Some(&table));
            prop_assert_eq!(by_requests.dialogue.table(), Some(&table));
        }
    }
}

/// Each event of the reply to `request`, with its line. Those of a board are left out.
fn events(talk: &mut Talk, request: Request<'_>) -> Vec<(Event, String)> {
    talk.dialogue.submit(Input::Request(request), &mut talk.shelf);
    let next = || Some((talk.dialogue.push_line(&mut talk.output, &mut talk.shelf)?, talk.heard()));
    iter::from_fn(next).filter(|(event, _)| *event != Event::Board).collect()
}

#[test]
fn each_line_comes_with_its_event() {
    let mut talk = classic("1 1, 2 1, 1 2, 2 2");
    let line = |event, text: &str| (event, text.to_owned());
    assert_eq!(
        events(&mut talk, Request::Table(Command::Play(Cell::new(1, 3)))),
        [
            line(Event::Table(table::Event::Played { from: 4, to: 5 }), ""),
            line(Event::Played(4), "X plays 1 3.\n"),
            line(Event::Standing, "X is the winner!\n"),
            line(Event::Remark, SWAP_TIP),
            line(Event::Asked(Question::Again), AGAIN),
        ]
    );
    assert_eq!(events(&mut talk, Request::Moves)[1], line(Event::Listed(1), "2. O 2 1\n"));
    assert_eq!(events(&mut talk, Request::Code)[0].0, Event::Code(0));
    assert_eq!(events(&mut talk, Request::Hint)[0].0, Event::Error);
    assert_eq!(events(&mut talk, Request::Score)[0].0, Event::Remark);
}

#[test]
fn a_request_is_never_taken_for_another_answer() {
    for (mut talk, question) in every_question() {
        let is_about_game = question == turn('X') || question == AGAIN;
        let said = talk.give(Input::Request(Request::Score));
        assert_eq!(said.starts_with("Score: "), is_about_game, "{said}");
        assert!(said.ends_with(&question) && talk.shelf.0.len() <= 2);
        assert_eq!(talk.give(Input::Request(Request::Help)), talk.say("?"));
    }
}

#[test]
fn a_clone_goes_on_from_the_middle_of_a_reply_and_leaves_the_original_alone() {
    let mut talk = classic("1 1");
    talk.dialogue.submit(Input::Line(b"2 2"), &mut talk.shelf);
    talk.dialogue.push_line(&mut talk.output, &mut talk.shelf);
    let mut copy = Talk::after("");
    copy.dialogue = talk.dialogue.clone();
    for talk in [&mut talk, &mut copy] {
        talk.dialogue.push(&mut talk.output, &mut talk.shelf);
    }
    assert_eq!(copy.heard(), talk.heard());
    copy.say("3 3");
    assert_eq!((move_count(&talk), move_count(&copy)), (2, 3));
}

#[test]
fn rules_that_the_storage_cannot_hold_get_an_error_that_gives_its_room() {
    let (mut talk, room) =
        (Talk::<Inline<8>>::start(&Options::default()), "only 2 players on 8 by 8");
    talk.heard();
    let code = Game::<Dense>::new(rules(2, 9, 3)).to_code().to_string();
    assert_error(&talk.say(&code), room, RESUME);
    talk.say("n");
    assert_error(&talk.say("3"), room, PLAYERS);
    talk.say("2");
    assert_error(&talk.say("9"), room, SIZE);
    assert_eq!(talk.say("8"), WIN);
}

//! Typed commands in, and typed events out.

use std::iter;

use arbitrary::Unstructured;
use proptest::prelude::*;
use tictactoe_core::dialogue::{Event, Input, Options, Question, Request, Seeding};
use tictactoe_core::opponent::{Engine, Search};
use tictactoe_core::table::{self, Command, Table};
use tictactoe_core::{Cell, Dense, Game, Inline, Outcome, Player, Seed};
use tictactoe_tests::games::rules;
use tictactoe_tests::{invariants, seeded};

use crate::*;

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
            let mut shell = TestShell::<Dense>::start(&options);
            shell.dialogue.open_with(game.clone(), &options, &mut shell.saves);
            shell
        });
        let mut table = Table::new(game);
        table.set_rematch_seed(Some(Seed(0)));
        while !bytes.is_empty() {
            let command: Command = bytes.arbitrary().unwrap();
            if let Command::Choose(_) = command {
                // Its letter is an answer only while a choice is due.
                continue;
            }
            let said = by_requests.submit(Input::Request(Request::Table(command)));
            prop_assert_eq!(by_lines.enter(&command.to_string()), said);
            let _ = table.submit(command);
            while let Some(reply) = table.think(&mut Search::none()) {
                table.submit(reply).unwrap();
            }
            prop_assert_eq!(by_lines.dialogue.table(), Some(&table));
            prop_assert_eq!(by_requests.dialogue.table(), Some(&table));
        }
    }
}

/// Each event of the reply to `request`, with its line. Those of a board are left out.
fn events(shell: &mut TestShell, request: Request<'_>) -> Vec<(Event, String)> {
    shell.dialogue.submit(Input::Request(request), &mut shell.saves);
    let next = || {
        Some((shell.dialogue.push_line(&mut shell.output, &mut shell.saves)?, shell.take_output()))
    };
    iter::from_fn(next).filter(|(event, _)| !matches!(event, Event::Board(_))).collect()
}

#[test]
fn each_line_comes_with_its_event() {
    let mut shell = classic("1 1, 2 1, 1 2, 2 2");
    let line = |event, text: &str| (event, text.to_owned());
    assert_eq!(
        events(&mut shell, Request::Table(Command::Play(Cell::new(1, 3)))),
        [
            line(Event::Table(table::Event::Played { from: 4, to: 5 }), ""),
            line(
                Event::Played { index: 4, player: Player::X, cell: Cell::new(1, 3) },
                "X plays 1 3.\n"
            ),
            line(Event::Outcome(Outcome::Win(Player::X)), "X is the winner!\n"),
            line(Event::Message, SWAP_TIP),
            line(Event::Asked(Question::Again), AGAIN),
        ]
    );
    assert_eq!(
        events(&mut shell, Request::Moves)[1],
        line(Event::Listed { index: 1, player: Player::O, cell: Cell::new(2, 1) }, "2. O 2 1\n")
    );
    assert_eq!(events(&mut shell, Request::Code)[0].0, Event::Code { line: 0 });
    assert_eq!(events(&mut shell, Request::Hint)[0].0, Event::Error);
    assert_eq!(events(&mut shell, Request::Score)[0].0, Event::Message);
}

#[test]
fn a_shell_that_draws_the_board_gets_one_event_in_place_of_its_lines() {
    let mut options = Options::default();
    options.shell_draws_board = true;
    let mut shell = TestShell::<Dense>::start(&options);
    assert!(!shell.script("n, 2, 9, 3, 1 2, 3 4, view 5").contains("---+"));
    shell.dialogue.submit(Input::Request(Request::Show(1)), &mut shell.saves);
    let event =
        iter::from_fn(|| shell.dialogue.push_line(&mut shell.output, &mut shell.saves)).nth(1);
    let Some(Event::Board(view)) = event else { panic!("{event:?}") };
    assert_eq!(
        (view.after_moves, view.focus, view.window),
        (Some(1), Cell::new(1, 2), "5".parse().ok())
    );
}

#[test]
fn a_hint_comes_with_its_cell() {
    let mut memory = vec![0; Engine::MIN_WORDS];
    for search in [&mut Search::none(), &mut Search::new(&mut memory, &mut || false)] {
        let TestShell { dialogue, saves, output } = &mut classic("1 1, 2 1, 1 2");
        dialogue.submit(Input::Request(Request::Hint), saves);
        dialogue.compute(search, saves);
        assert_eq!(dialogue.push_line(output, saves), Some(Event::Hint(Cell::new(1, 3))));
        assert_eq!(output.text, "Try 1 3.\n");
        assert_eq!(dialogue.push_line(output, saves), Some(Event::Turn(Player::O)));
    }
}

#[test]
fn a_save_can_be_picked_from_the_list_by_its_place() {
    let mut shell = classic("1 1, save one, new, b, y, ?");
    assert_eq!(events(&mut shell, Request::Pick(1))[0].0, Event::Error);
    assert_eq!(events(&mut shell, Request::Pick(0))[0].0, Event::GameOpened);
    assert_eq!(move_count(&shell), 1);
}

#[test]
fn the_commands_for_a_network_game_are_unknown_in_a_local_one() {
    for command in ["say hello", "invite", "free o"] {
        assert_error(&classic("").enter(command), "no such command", &turn('X'));
    }
    assert!(!classic("").enter("?").contains("invite"));
}

#[test]
fn a_request_is_never_taken_for_another_answer() {
    for (mut shell, question) in every_question() {
        let is_about_game = question == turn('X') || question == AGAIN;
        let said = shell.submit(Input::Request(Request::Score));
        assert_eq!(said.starts_with("Score: "), is_about_game, "{said}");
        assert!(said.ends_with(&question) && shell.saves.files.len() <= 2);
        assert_eq!(shell.submit(Input::Request(Request::Help)), shell.enter("?"));
    }
}

#[test]
fn a_clone_goes_on_from_the_middle_of_a_reply_and_leaves_the_original_alone() {
    let mut shell = classic("1 1");
    shell.dialogue.submit(Input::Line(b"2 2"), &mut shell.saves);
    shell.dialogue.push_line(&mut shell.output, &mut shell.saves);
    let mut copy = TestShell::after("");
    copy.dialogue = shell.dialogue.clone();
    for shell in [&mut shell, &mut copy] {
        shell.dialogue.push(&mut shell.output, &mut shell.saves);
    }
    assert_eq!(copy.take_output(), shell.take_output());
    copy.enter("3 3");
    assert_eq!((move_count(&shell), move_count(&copy)), (2, 3));
}

#[test]
fn rules_that_the_storage_cannot_hold_get_an_error_that_gives_its_room() {
    let (mut shell, room) =
        (TestShell::<Inline<8>>::start(&Options::default()), "only 2 players on 8 by 8");
    shell.take_output();
    let code = Game::<Dense>::new(rules(2, 9, 3)).to_code().to_string();
    assert_error(&shell.enter(&code), room, RESUME);
    shell.enter("n");
    assert_error(&shell.enter("3"), room, PLAYERS);
    shell.enter("2");
    assert_error(&shell.enter("9"), room, SIZE);
    assert_eq!(shell.enter("8"), WIN);
}

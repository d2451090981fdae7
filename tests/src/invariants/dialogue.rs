use arbitrary::{Result, Unstructured};
use tictactoe_core::dialogue::{Input, Options, Question, Status};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::{Dense, Game, Level, Sparse, Storage};

use super::PHRASES;
use crate::talk::Talk;

/// More than a run can play: each input leads to a round of at most 26 moves.
const CAPACITY: usize = 26 * MAX_INPUTS * 5;
const MAX_INPUTS: usize = 60;

/// Both storages say the same, in printable lines with at most one error; an error changes
/// nothing; only the players can give up unsaved changes; and every level has a legal move.
pub fn dialogue(bytes: &[u8]) {
    let _ = converse(&mut Unstructured::new(bytes));
}

fn converse(bytes: &mut Unstructured<'_>) -> Result<()> {
    let mut dense = Talk::<Dense>::start(&Options::default());
    let mut sparse = Talk::<Sparse<CAPACITY>>::start(&Options::default());
    let mut latest_code = String::new();
    for _ in 0..MAX_INPUTS.min(bytes.len()) {
        let inputs: Vec<Input<'_>> = match bytes.arbitrary::<u8>()? {
            255 => vec![Input::Cancel],
            254 => vec![Input::Lost],
            253 => vec![Input::TooLong { limit: 128 }],
            250..=252 => latest_code.lines().map(|line| Input::Line(line.as_bytes())).collect(),
            230..=249 => vec![Input::Line(bytes.arbitrary()?)],
            choice => PHRASES[usize::from(choice) % PHRASES.len()]
                .split('\n')
                .map(|line| Input::Line(line.as_bytes()))
                .collect(),
        };
        let mut new_code = None;
        for input in inputs {
            let said = check_answer(&mut dense, input);
            assert_eq!(check_answer(&mut sparse, input), said);
            new_code = dense
                .dialogue
                .game()
                .filter(|_| said.contains("-----END"))
                .map(|game| game.to_code().to_string());
        }
        latest_code = new_code.unwrap_or(latest_code);
        if let Status::Ended(_) = dense.dialogue.status() {
            dense.restart(&Options::default());
            sparse.restart(&Options::default());
        }
    }
    dense.dialogue.game().inspect(|game| check_opponent(game));
    dense.give(Input::End);
    assert!(matches!(dense.dialogue.status(), Status::Ended(_)));
    Ok(())
}

fn check_answer<S: Storage>(talk: &mut Talk<S>, input: Input<'_>) -> String {
    let blob = |game: Option<&Game<S>>| game.map(|game| game.to_bytes().collect::<Vec<u8>>());
    let (status, game, unsaved) =
        (talk.dialogue.status(), blob(talk.dialogue.game()), blob(talk.dialogue.unsaved_game()));
    // A whole large board would only slow the fuzzer down.
    talk.output.stop_after = Some(40);
    let said = talk.give(input);

    assert!(said.is_empty() || said.ends_with('\n'));
    assert!(
        !said.contains(|character: char| character.is_control() && character != '\n'),
        "{said:?}"
    );
    let errors = said
        .lines()
        .filter(|line| line.starts_with("Error: ") || line.starts_with("Invalid Position: "));
    // A name in the overwrite question may itself start like an error.
    match errors.filter(|line| line.ends_with('.')).count() {
        0 => {}
        1 => assert_eq!(blob(talk.dialogue.game()), game, "{said}"),
        _ => panic!("more than one error: {said}"),
    }
    if let (Some(unsaved), None) = (unsaved, talk.dialogue.unsaved_game()) {
        let was_saved = talk.shelf.0.iter().any(|(_, blob)| *blob == unsaved);
        assert!(
            was_saved || matches!(status, Status::Asking(Question::Discard | Question::Again)),
            "{said}"
        );
    }
    said
}

fn check_opponent(game: &Game<Dense>) {
    let mut memory = vec![u64::MAX; Search::MIN_WORDS];
    for &level in Level::ALL {
        let cell = choose(game, level, &mut Search::new(&mut memory, &mut || true));
        assert!(
            cell.map_or(game.is_over(), |cell| game.is_free(cell) && !game.is_over()),
            "{level}: {game:?}"
        );
    }
}

use arbitrary::{Result, Unstructured};
use tictactoe_core::dialogue::{Input, Options, Purpose, Question, Saves, Status};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::table::Table;
use tictactoe_core::{Cell, Dense, Game, Level, Sparse, Storage};

use super::PHRASES;
use crate::talk::Talk;

/// More than a run can play: each input leads to a round of at most 26 moves.
const CAPACITY: usize = 26 * MAX_INPUTS * 5;
const MAX_INPUTS: usize = 60;

/// Both storages say the same, in printable lines with at most one error; an error changes
/// nothing, and nor does looking; `redo` restores what `undo` took; the reported changes rebuild
/// the game; only the players can give up unsaved changes or a save; and every level has a move.
pub fn dialogue(bytes: &[u8]) {
    let _ = converse(&mut Unstructured::new(bytes));
}

fn converse(bytes: &mut Unstructured<'_>) -> Result<()> {
    let mut dense = Talk::<Dense>::start(&Options::default());
    let mut sparse = Talk::<Sparse<CAPACITY>>::start(&Options::default());
    assert_eq!(dense.heard(), sparse.heard());
    let mut latest_code = String::new();
    for _ in 0..MAX_INPUTS.min(bytes.len()) {
        let inputs: Vec<Input<'_>> = match bytes.arbitrary::<u8>()? {
            255 => vec![Input::Cancel],
            254 => vec![Input::Lost],
            253 => vec![Input::TooLong { limit: 128 }],
            252 => {
                vec![Input::Move(Cell::new(bytes.int_in_range(0..=4)?, bytes.int_in_range(0..=4)?))]
            }
            251 => {
                check_looking_and_redoing(&mut dense);
                check_looking_and_redoing(&mut sparse);
                continue;
            }
            250 => {
                // As after a power cut.
                dense.restart(&Options::default());
                sparse.restart(&Options::default());
                assert_eq!(dense.heard(), sparse.heard());
                continue;
            }
            245..=249 => latest_code.lines().map(|line| Input::Line(line.as_bytes())).collect(),
            230..=244 => vec![Input::Line(bytes.arbitrary()?)],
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
                .table()
                .filter(|_| said.contains("-----END"))
                .map(|table| table.to_code().to_string());
        }
        latest_code = new_code.unwrap_or(latest_code);
        if let Status::Ended(_) = dense.dialogue.status() {
            dense.restart(&Options::default());
            sparse.restart(&Options::default());
            assert_eq!(dense.heard(), sparse.heard());
        }
    }
    check_looking_and_redoing(&mut dense);
    dense.dialogue.game().inspect(|game| check_opponent(game));
    dense.give(Input::End);
    assert!(matches!(dense.dialogue.status(), Status::Ended(_)));
    Ok(())
}

fn blob<S: Storage>(game: Option<&Game<S>>) -> Option<Vec<u8>> {
    game.map(|game| game.to_bytes().collect())
}

fn check_looking_and_redoing<S: Storage>(talk: &mut Talk<S>) {
    // This also ends any paste.
    check_answer(talk, Input::Cancel);
    if !matches!(talk.dialogue.status(), Status::Asking(Question::Move | Question::Again)) {
        return;
    }
    let state = |talk: &Talk<S>| {
        let (dialogue, undone) = (&talk.dialogue, talk.dialogue.undone().collect::<Vec<_>>());
        (blob(dialogue.game()), dialogue.status(), dialogue.score(), undone)
    };
    let (before, unsaved) = (state(talk), blob(talk.dialogue.unsaved_game()));
    let half = talk.dialogue.game().unwrap().move_count() / 2;
    for command in ["moves", "score", &format!("show {half}")] {
        assert!(!check_answer(talk, Input::Line(command.as_bytes())).contains("Error: "));
        assert_eq!((&state(talk), &blob(talk.dialogue.unsaved_game())), (&before, &unsaved));
    }
    // A resignation or an agreed tie is undone alone, and is not redone.
    let table = talk.dialogue.table().unwrap();
    if talk.dialogue.can_undo() && table.outcome() == table.game().outcome() {
        check_answer(talk, Input::Line(b"undo"));
        assert_ne!(state(talk), before);
        check_answer(talk, Input::Line(b"redo"));
        assert_eq!(state(talk), before);
    }
}

fn check_answer<S: Storage>(talk: &mut Talk<S>, input: Input<'_>) -> String {
    let saves = talk.shelf.0.clone();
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
        let was_saved = talk.shelf.0.iter().any(|(_, saved)| {
            Game::<Dense>::from_bytes(saved).unwrap().to_bytes().eq(unsaved.iter().copied())
        });
        assert!(
            was_saved || matches!(status, Status::Asking(Question::Discard | Question::Again)),
            "{said}"
        );
    }
    for (name, old) in saves.iter().filter(|save| !talk.shelf.0.contains(save)) {
        let was_asked = matches!(status, Status::Asking(Question::Overwrite | Question::Delete));
        let rules = Game::<Dense>::from_bytes(old).unwrap().rules();
        let is_same_game =
            game.iter().all(|it| Game::<Dense>::from_bytes(it).unwrap().rules() == rules);
        assert!(was_asked || is_same_game && said.starts_with("Game saved"), "{name}: {said}");
    }
    if let Some(game) = blob(talk.dialogue.game()) {
        assert_eq!(blob(talk.shelf.1.replay().as_ref()), Some(game), "{said}");
        let mut recalled = Table::<Dense>::default();
        recalled.recall(|take| talk.shelf.recall(Purpose::Continue, take).unwrap()).unwrap();
        assert!(recalled.to_bytes().eq(talk.dialogue.table().unwrap().to_bytes()), "{said}");
    }
    said
}

fn check_opponent(game: &Game<Dense>) {
    let mut memory = vec![u64::MAX; tictactoe_core::opponent::Engine::MIN_WORDS];
    for level in Level::ALL {
        let cell = choose(game, level, &mut Search::new(&mut memory, &mut || true));
        assert!(
            cell.map_or(game.is_over(), |cell| game.is_free(cell) && !game.is_over()),
            "{level}: {game:?}"
        );
    }
}

use arbitrary::{Result, Unstructured};
use tictactoe_core::dialogue::{Input, Options, Question, Request, Status};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::table::{Command, Purpose, Restored, Table};
use tictactoe_core::{Cell, Dense, Game, Level, Sparse, Storage, arbitrary_command};

use super::PHRASES;
use crate::shell::TestShell;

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
    let mut dense = TestShell::<Dense>::start(&Options::default());
    let mut sparse = TestShell::<Sparse<CAPACITY>>::start(&Options::default());
    assert_eq!(dense.take_output(), sparse.take_output());
    let is_device = bytes.arbitrary()?;
    (dense.saves.journal.holds_one_game, sparse.saves.journal.holds_one_game) =
        (is_device, is_device);
    let mut latest_code = String::new();
    for _ in 0..MAX_INPUTS.min(bytes.len()) {
        let inputs: Vec<Input<'_>> = match bytes.arbitrary::<u8>()? {
            255 => vec![Input::Cancel],
            254 => vec![Input::Lost],
            253 => vec![Input::TooLong { limit: 128 }],
            252 => {
                let cell = Cell::new(bytes.int_in_range(0..=4)?, bytes.int_in_range(0..=4)?);
                vec![Input::Request(Request::Table(Command::Play(cell)))]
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
                assert_eq!(dense.take_output(), sparse.take_output());
                continue;
            }
            200..=229 if let Some(table) = dense.dialogue.table() => {
                vec![Input::Request(Request::Table(arbitrary_command(table, bytes)?))]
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
            assert_eq!(dense.take_output(), sparse.take_output());
        }
    }
    check_looking_and_redoing(&mut dense);
    dense.dialogue.game().inspect(|game| check_opponent(game));
    dense.submit(Input::End);
    assert!(matches!(dense.dialogue.status(), Status::Ended(_)));
    Ok(())
}

fn blob<S: Storage>(game: Option<&Game<S>>) -> Option<Vec<u8>> {
    game.map(|game| game.to_bytes().collect())
}

fn check_looking_and_redoing<S: Storage>(shell: &mut TestShell<S>) {
    // This also ends any paste.
    check_answer(shell, Input::Cancel);
    if !matches!(shell.dialogue.status(), Status::Asking(Question::Move | Question::Again)) {
        return;
    }
    let state =
        |shell: &TestShell<S>| (Vec::from_iter(shell.table().to_bytes()), shell.dialogue.status());
    let (before, unsaved) = (state(shell), blob(shell.dialogue.unsaved_game()));
    let half = shell.dialogue.game().unwrap().move_count() / 2;
    for command in ["moves", "score", &format!("show {half}")] {
        assert!(!check_answer(shell, Input::Line(command.as_bytes())).contains("Error: "));
        assert_eq!((&state(shell), &blob(shell.dialogue.unsaved_game())), (&before, &unsaved));
    }
    // A resignation or an agreed tie is undone alone, and is not redone.
    let table = shell.dialogue.table().unwrap();
    if table.decide(Command::Undo).is_ok() && table.outcome() == table.game().outcome() {
        check_answer(shell, Input::Line(b"undo"));
        assert_ne!(state(shell), before);
        check_answer(shell, Input::Line(b"redo"));
        assert_eq!(state(shell), before);
    }
}

fn check_answer<S: Storage>(shell: &mut TestShell<S>, input: Input<'_>) -> String {
    let (saves, interrupted) = (shell.saves.files.clone(), shell.saves.journal.replay());
    let (status, game, unsaved) =
        (shell.dialogue.status(), blob(shell.dialogue.game()), blob(shell.dialogue.unsaved_game()));
    // A whole large board would only slow the fuzzer down.
    shell.output.stop_after = Some(40);
    let said = shell.submit(input);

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
        1 => assert_eq!(blob(shell.dialogue.game()), game, "{said}"),
        _ => panic!("more than one error: {said}"),
    }
    if let (Some(unsaved), None) = (unsaved, shell.dialogue.unsaved_game()) {
        let was_saved = shell.saves.files.iter().any(|(_, saved)| {
            Game::<Dense>::from_bytes(saved).unwrap().to_bytes().eq(unsaved.iter().copied())
        });
        assert!(
            was_saved || matches!(status, Status::Asking(Question::Discard | Question::Again)),
            "{said}"
        );
    }
    for (name, old) in saves.iter().filter(|save| !shell.saves.files.contains(save)) {
        let was_asked = matches!(status, Status::Asking(Question::Overwrite | Question::Delete));
        let rules = Game::<Dense>::from_bytes(old).unwrap().rules();
        let is_same_game =
            game.iter().all(|bytes| Game::<Dense>::from_bytes(bytes).unwrap().rules() == rules);
        assert!(was_asked || is_same_game && said.starts_with("Game saved"), "{name}: {said}");
    }
    // A device gives up an interrupted game only if the players continue it or agree to replace it.
    if let (Some(interrupted), None, true) =
        (interrupted, &game, shell.saves.journal.holds_one_game)
        && interrupted.move_count() > 0
        && status != Status::Asking(Question::Replace)
    {
        let kept = shell.saves.journal.replay().unwrap();
        assert!(kept.moves().take(interrupted.move_count()).eq(interrupted.moves()), "{said}");
    }
    if let Some(game) = blob(shell.dialogue.game()) {
        assert_eq!(blob(shell.saves.journal.replay().as_ref()), Some(game), "{said}");
        let mut restored = Table::<Dense>::default();
        assert_eq!(
            restored.restore(&mut shell.saves.journal, Purpose::Continue),
            Ok(Restored::Whole)
        );
        assert!(restored.to_bytes().eq(shell.dialogue.table().unwrap().to_bytes()), "{said}");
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

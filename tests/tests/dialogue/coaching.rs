//! How `why`, `review` and `chart` go. What they claim is tested with the opponent.

use tictactoe_core::dialogue::{Input, Status};
use tictactoe_core::opponent::Search;

use crate::*;

/// Gives `answer` with memory for a search, and Ctrl-C after `steps` steps. Returns what was said, and the
/// progress before each step.
pub fn with_search(
    shell: &mut TestShell,
    answer: &str,
    steps: usize,
) -> (String, Vec<Option<(usize, usize)>>) {
    let (mut memory, mut progress) =
        (vec![0; tictactoe_core::opponent::Engine::MIN_WORDS], Vec::new());
    let mut status = shell.dialogue.submit(Input::Line(answer.as_bytes()), &mut shell.saves);
    shell.dialogue.push(&mut shell.output, &mut shell.saves);
    while status == Status::Thinking {
        assert!(progress.len() != steps || shell.dialogue.interrupt());
        progress.push(shell.dialogue.review_progress());
        status =
            shell.dialogue.compute(&mut Search::new(&mut memory, &mut || false), &mut shell.saves);
        shell.dialogue.push(&mut shell.output, &mut shell.saves);
    }
    (shell.take_output(), progress)
}

#[test]
fn why_gives_a_move_and_a_reason_and_changes_nothing() {
    let mut shell = classic("1 1, 2 2, 1 2, save one");
    let said = with_search(&mut shell, "why", usize::MAX).0;
    let start = "Try 1 3: it blocks X's two in a row and makes two in a row. \
        With it, the game is a tie if nobody makes a mistake.\nLine: 1 3, 3 1, 2 1, ";
    assert!(said.starts_with(start), "{said}");
    assert!(said.ends_with(&format!(".\n{}", turn('O'))), "{said}");
    assert_eq!((move_count(&shell), shell.dialogue.unsaved_game()), (3, None));
    assert_error(&classic(X_WINS).enter("why"), "the game is over", AGAIN);
}

#[test]
fn a_review_goes_a_move_at_a_time_and_names_the_mistakes() {
    let (said, progress) = with_search(&mut classic(X_WINS), "review", usize::MAX);
    let [mistake, decided, point, _] = Vec::from_iter(said.lines())[..] else { panic!("{said}") };
    assert!(
        mistake.starts_with("Move 2 (O 2 1): gave X a way to win. X can make two in a row at ")
    );
    assert!(
        mistake.contains(", and win in 3 moves. Better was 2 2, which takes the centre"),
        "{said}"
    );
    assert_eq!(decided, "Decided: move 2. From there on, X could not be stopped.");
    assert_eq!(point, "Turning point: move 2 (O 2 1).");
    assert_eq!(progress, [0, 1, 2, 3, 4, 5, 5].map(|done| Some((done, 5))));

    for (moves, symbol) in [("", 'X'), ("1 1, 2 2, 3 3", 'O')] {
        let said = with_search(&mut classic(moves), "review", usize::MAX).0;
        assert_eq!(said, format!("No mistake found.\n{}", turn(symbol)));
    }
}

#[test]
fn a_review_that_is_stopped_does_not_say_that_it_found_nothing() {
    let (said, progress) = with_search(&mut classic(X_WINS), "review", 1);
    assert_eq!(
        (said, progress),
        (format!("The review was stopped.\n{AGAIN}"), vec![Some((0, 5)), None])
    );
}

#[test]
fn without_memory_all_are_refused() {
    for command in ["why", "why 0", "why 2 2", "review", "chart"] {
        assert_error(&classic("1 1").enter(command), "no memory", &turn('O'));
    }
}

#[test]
fn why_looks_at_an_earlier_position_and_leaves_the_game_as_it_was() {
    let mut shell = classic(&format!("{X_WINS}, undo to 3, redo, redo"));
    let said = with_search(&mut shell, "why 4", usize::MAX).0;
    assert_eq!(said, format!("Try 1 3: it wins.\n{AGAIN}"));
    assert_error(&shell.enter("why 5"), "the game is over", AGAIN);
    assert_error(&shell.enter("why 6"), "only at move 5", AGAIN);
    assert_error(&shell.enter("why not"), "number", AGAIN);

    shell.enter("undo to 2");
    let before = shell.dialogue.table().unwrap().clone();
    for command in ["why 1", "review", "chart"] {
        with_search(&mut shell, command, usize::MAX);
        assert_eq!(shell.dialogue.table(), Some(&before));
    }
    shell.script("redo, redo, redo");
    assert_eq!(shell.dialogue.game(), classic(X_WINS).dialogue.game());
}

#[test]
fn why_judges_a_players_own_idea() {
    let mut shell = classic("1 1, 2 2, 1 2, save one");
    let said = with_search(&mut shell, "why 3 3", usize::MAX).0;
    let judgement = "At 3 3: it threatens a fork (two ways to win) at 3 1. X can win at 1 3. \
        With the best move, the game is a tie if nobody makes a mistake.";
    assert_eq!(said, format!("{judgement}\nLine: 3 3, 1 3.\n{}", turn('O')));
    assert_eq!(with_search(&mut shell, "WHY (3,3)", usize::MAX).0, said);
    assert!(with_search(&mut shell, "why 1 3", usize::MAX).0.contains(" It is the best move.\n"));
    for cell in ["1 1", "4 1", "0 2"] {
        let said = with_search(&mut shell, &format!("why {cell}"), usize::MAX).0;
        assert_error(&said, "not a free cell", &turn('O'));
    }
    assert_error(&shell.enter("why 1 2 3"), "number", &turn('O'));
    assert_eq!((move_count(&shell), shell.dialogue.unsaved_game()), (3, None));
    assert_error(&classic(X_WINS).enter("why 3 3"), "the game is over", AGAIN);
}

#[test]
fn a_bare_why_is_about_the_position_that_the_shell_shows() {
    let mut shell = classic(X_WINS);
    shell.dialogue.set_position_shown(Some(4));
    assert_eq!(with_search(&mut shell, "why", usize::MAX).0, format!("Try 1 3: it wins.\n{AGAIN}"));
}

#[test]
fn where_there_are_no_estimates_a_review_says_so_and_a_chart_is_refused() {
    for rules in ["3, 9, 4", "2, 15, 11", "2, 9, 2"] {
        let mut shell = TestShell::after(&format!("n, {rules}, 1 1, 5 5"));
        let said = with_search(&mut shell, "review", usize::MAX).0;
        assert!(said.starts_with("Tip: ") && said.contains("only what is proven"), "{said}");
        let said = with_search(&mut shell, "chart", usize::MAX).0;
        assert!(said.starts_with("Error: there are estimates only for two seats"), "{said}");
    }
}

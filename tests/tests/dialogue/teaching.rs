//! How `why`, `review` and `chart` go. What they claim is tested with the opponent.

use tictactoe_core::dialogue::{Input, Status};
use tictactoe_core::opponent::Search;

use crate::*;

/// Gives `answer` with memory lent, and Ctrl-C after so many steps. Returns what was said, and the
/// progress before each step.
pub fn with_search(
    talk: &mut Talk,
    answer: &str,
    steps: usize,
) -> (String, Vec<Option<(usize, usize)>>) {
    let (mut memory, mut progress) =
        (vec![0; tictactoe_core::opponent::Engine::MIN_WORDS], Vec::new());
    let mut status =
        talk.dialogue.answer(Input::Line(answer.as_bytes()), &mut talk.output, &mut talk.shelf);
    while status == Status::Thinking {
        assert!(progress.len() != steps || talk.dialogue.interrupt());
        progress.push(talk.dialogue.review_progress());
        status =
            talk.dialogue.think(&mut talk.output, &mut Search::new(&mut memory, &mut || false));
    }
    (talk.heard(), progress)
}

#[test]
fn why_gives_a_move_and_a_reason_and_changes_nothing() {
    let mut talk = classic("1 1, 2 2, 1 2, save one");
    let said = with_search(&mut talk, "why", usize::MAX).0;
    assert!(said.starts_with("Try 1 3: it blocks X, who could win there.\nLine: 1 3, 3 1, 2 1, "));
    assert!(said.ends_with(&format!(".\n{}", turn('O'))), "{said}");
    assert_eq!((move_count(&talk), talk.dialogue.unsaved_game()), (3, None));
    assert_error(&classic(X_WINS).say("why"), "the game is over", AGAIN);
}

#[test]
fn a_review_goes_a_move_at_a_time_and_names_the_mistakes() {
    let (said, progress) = with_search(&mut classic(X_WINS), "review", usize::MAX);
    let mistake = "Move 2 (O 2 1): gave away a tie. 2 2 would have held it.";
    assert_eq!(said, format!("{mistake}\nTurning point: move 2 (O 2 1).\n{AGAIN}"));
    assert_eq!(progress, Vec::from_iter((0..=5).map(|done| Some((done, 5)))));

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
    for command in ["why", "why 0", "review", "chart"] {
        assert_error(&classic("1 1").say(command), "no memory", &turn('O'));
    }
}

#[test]
fn why_looks_at_an_earlier_position_and_leaves_the_game_as_it_was() {
    let mut talk = classic(&format!("{X_WINS}, undo to 3, redo, redo"));
    let said = with_search(&mut talk, "why 4", usize::MAX).0;
    assert_eq!(said, format!("Try 1 3: it wins.\n{AGAIN}"));
    assert_error(&talk.say("why 5"), "the game is over", AGAIN);
    assert_error(&talk.say("why 6"), "only at move 5", AGAIN);
    assert_error(&talk.say("why not"), "number", AGAIN);

    talk.say("undo to 2");
    let before = talk.dialogue.table().unwrap().clone();
    for command in ["why 1", "review", "chart"] {
        with_search(&mut talk, command, usize::MAX);
        assert_eq!(talk.dialogue.table(), Some(&before));
    }
    talk.script("redo, redo, redo");
    assert_eq!(talk.dialogue.game(), classic(X_WINS).dialogue.game());
}

#[test]
fn where_there_are_no_estimates_a_review_says_so_and_a_chart_is_refused() {
    for rules in ["3, 9, 4", "2, 15, 11", "2, 9, 2"] {
        let mut talk = Talk::after(&format!("n, {rules}, 1 1, 5 5"));
        let said = with_search(&mut talk, "review", usize::MAX).0;
        assert!(said.starts_with("Tip: ") && said.contains("only what is proven"), "{said}");
        let said = with_search(&mut talk, "chart", usize::MAX).0;
        assert!(said.starts_with("Error: there are estimates only for two seats"), "{said}");
    }
}

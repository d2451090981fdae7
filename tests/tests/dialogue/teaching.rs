//! How `why` and `review` go, and the tip about `hard`. What they claim is tested with the opponent.

use tictactoe_core::dialogue::{Input, Status};
use tictactoe_core::opponent::Search;

use crate::*;

/// Gives `answer` with memory lent, and Ctrl-C after so many steps. Returns what was said, and the
/// progress before each step.
fn with_search(
    talk: &mut Talk,
    answer: &str,
    steps: usize,
) -> (String, Vec<Option<(usize, usize)>>) {
    let (mut memory, mut progress) = (vec![0; Search::MIN_WORDS], Vec::new());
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
    assert_one_line(&with_search(&mut talk, "why", usize::MAX).0, "Try 1 3: ", "block", &turn('O'));
    assert_eq!((move_count(&talk), talk.dialogue.unsaved_game()), (3, None));
    assert_error(&classic(X_WINS).say("why"), "the game is over", AGAIN);
}

#[test]
fn a_review_goes_a_move_at_a_time_and_names_the_mistakes() {
    let (said, progress) = with_search(&mut classic(X_WINS), "review", usize::MAX);
    assert_one_line(&said, "Move 2 (O 2 1): ", "2 2", AGAIN);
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
fn without_memory_both_are_refused() {
    for command in ["why", "review"] {
        assert_error(&classic("1 1").say(command), "no memory", &turn('O'));
    }
}

#[test]
fn once_in_a_game_a_tip_says_that_hard_cannot_search() {
    let tips = |said: String| said.matches("Tip: hard cannot search").count();
    let mut long_lines = Talk::after("view, n, 2, 99, 50");
    assert_eq!(tips(long_lines.say("computer o")), 0);
    assert_eq!(tips(long_lines.say("computer o hard")), 1);
    assert_eq!(tips(long_lines.script("1 1, 99 99, save one")), 0);
    assert_eq!(tips(long_lines.script("new, b, y, one")), 1);

    let mut talk = Talk::after("n, 2, 6, 4");
    assert_eq!(tips(talk.say("computer o hard")), 0);
    assert_eq!(tips(with_search(&mut talk, "1 1", usize::MAX).0), 0);
    assert_eq!(tips(talk.script("6 6, 1 6")), 1);
    assert_eq!(tips(classic("").script("computer o hard, 1 1")), 0);
}

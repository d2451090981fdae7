//! What a player sees and types, through the dialogue's public API.

mod answers;
mod auto_level;
mod clocks;
mod club;
mod coaching;
mod deleting;
mod endings;
mod history;
mod journal;
mod levels;
mod names;
mod pasting;
mod playing;
mod pulling;
mod remote;
mod requests;
mod saving;
mod setup;

use tictactoe_core::Storage;
use tictactoe_tests::shell::TestShell;

const RESUME: &str = "Would you like to resume a saved game? (y/n)\n";
const LOAD: &str = "Enter the filename of the saved game (? lists them, B goes back):\n";
const PLAYERS: &str = "How many players are playing? (1-26; 1 is you against the computer)\n";
const SIZE: &str = "How large should the board be? (1-999)\n";
const WIN: &str = "What should the win sequence count be? (3 is standard)\n";
const SAVE: &str = "Enter a filename to save the game (Q quits without saving, B goes back):\n";
const OVERWRITE: &str = "one already exists. Overwrite it? (y/n)\n";
const DISCARD: &str = "This game has unsaved changes. Discard it? (y/n)\n";
const AGAIN: &str = "Play again? (y/n, or R for a rematch with the same rules)\n";
const SWAP_TIP: &str = "Tip: type \"swap\" for a rematch in which another player starts.\n";
const GOODNIGHT: &str = "Goodnight!\n";

const CLASSIC: &str = "n, 2, 3, 3";
const X_WINS: &str = "1 1, 2 1, 1 2, 2 2, 1 3";

fn turn(symbol: char) -> String {
    format!(
        "Player {symbol}'s turn\nEnter row and column separated by a space, Q to save and quit, or ? for help:\n"
    )
}

fn classic(moves: &str) -> TestShell {
    let mut shell = TestShell::after(CLASSIC);
    shell.script(moves);
    shell
}

/// A conversation at each question, with the text that asks it.
fn every_question() -> impl Iterator<Item = (TestShell, String)> {
    let setup = [("", RESUME), ("y", LOAD), ("n", PLAYERS), ("n, 2", SIZE), ("n, 2, 3", WIN)];
    let in_game = [
        ("", turn('X')),
        ("q", SAVE.into()),
        ("save, one, save, two, save, one", OVERWRITE.into()),
        ("1 1, new", DISCARD.into()),
        ("1 1, 2 1, 1 2, 2 2, 1 3", AGAIN.into()),
    ];
    let setup = setup.map(|(answers, question)| (TestShell::after(answers), question.to_owned()));
    setup.into_iter().chain(in_game.map(|(answers, question)| (classic(answers), question)))
}

/// Checks that `said` is one line that starts with `start` and has `cause` in it, then `question`.
#[track_caller]
fn assert_one_line(said: &str, start: &str, cause: &str, question: &str) {
    let (line, rest) = said.split_once('\n').unwrap_or_default();
    assert!(line.starts_with(start) && line.contains(cause), "wanted {start}...{cause} in: {said}");
    assert_eq!(rest, question);
}

#[track_caller]
fn assert_error(said: &str, cause: &str, question: &str) {
    assert_one_line(said, "Error: ", cause, question);
}

/// The board of `shell`'s game, as a reply has it.
fn board<S: Storage>(shell: &TestShell<S>) -> String {
    format!("\n{}\n", shell.dialogue.game().unwrap())
}

fn code<S: Storage>(shell: &TestShell<S>) -> String {
    shell.dialogue.game().unwrap().to_code().to_string()
}

fn move_count<S: Storage>(shell: &TestShell<S>) -> usize {
    shell.dialogue.game().unwrap().move_count()
}

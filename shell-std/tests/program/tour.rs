//! Answers that take a shell through every question and command, for comparing the shells line by line.

use tictactoe_core::{Cell, Dense, Game, Seed};
use tictactoe_tests::games::{played, rules, scattered};

use crate::sandbox::{Sandbox, typed_moves};

/// One answer a line. It ends at "Play again?".
pub fn tour() -> String {
    // The computer plays only in this game, whose seed comes with its code.
    let mut game = scattered(rules(3, 12, 4), 12, 6, 1);
    game.set_seed(Seed(77));
    let setting_up = "|?|maybe|y|?|b|view 5|n|?|27|3|3x4|40|?|abc|4";
    let playing = "?|20 20|20 20|0 1|23|b2|1,2,3|é\tü|(21, 20)|undo|board 1 1|view all|view";
    let saving = "save|?|y|first game|save|second|save|?|first game|q|b|new|b";
    let abandoned_paste = "-----BEGIN TICTACTOE GAME-----|RFKFIVAB|q";
    let computer = "computer o easy|computer a|12 12|1 12|undo|human a|code|new|y";
    let history = "moves|show 0|show 3|show 99|undo to 2|redo|redo|undo to x|score|frobnicate";
    let naming = "save third|save second|n|b|delete|delete first game|y|save|?|b";
    let after_the_end = "1 1|what|2 2|hint|moves|board|save won|undo|redo|score|r|1 2|score";
    let swapped = "swap|1 1|score|y";
    let code = game.to_code();
    format!(
        "{setting_up}|{playing}|{saving}|{abandoned_paste}|{code}{history}|{naming}|{computer}|\
        {}|2|2|1|{after_the_end}|{swapped}|{}|",
        pasted_codes(),
        exact_game(),
    )
    .replace('|', "\n")
}

/// Sets a game up and pastes three codes into it: a damaged one, one of another game, and one that
/// adds moves. It starts and ends at the question about the number of players.
fn pasted_codes() -> String {
    let cells = [(2, 2), (1, 1), (3, 3), (1, 3)].map(|(row, column)| Cell::new(row, column));
    let code = |cells: &[Cell]| {
        played::<Dense>(rules(2, 4, 4), cells.iter().copied()).to_code().to_string()
    };
    let (whole, foreign) = (code(&cells), code(&cells[1..]));
    let mut damaged = whole.clone().into_bytes();
    let letter = &mut damaged[whole.find('\n').unwrap() + 22];
    *letter = if *letter == b'A' { b'B' } else { b'A' };
    format!("2|4|4|2 2|{}{foreign}{whole}moves|new|y", String::from_utf8(damaged).unwrap())
}

/// Sets up a game of exactly three, in which X makes four in a row and O wins. Then it pastes that
/// game and asks for its code. A pasted game has its own seed, so every shell prints the same code.
fn exact_game() -> String {
    let cells = [(1, 1), (3, 1), (1, 2), (5, 5), (1, 4), (3, 2), (1, 3), (3, 3)];
    let game: Game<Dense> =
        played(rules(2, 5, 3).exact(), cells.map(|(row, column)| Cell::new(row, column)));
    // The hint is the only winning move, so it does not depend on how far a shell can search.
    format!("2|5|exactly 3|{}undo|hint|3 3|y|b|{}code", typed_moves(&game), game.to_code())
}

/// The desktop's output for `answers`, up to and including the last question.
pub fn on_the_desktop(answers: &str) -> String {
    Sandbox::new().run("", answers).stdout.strip_suffix("Goodnight!\n").unwrap().to_owned()
}

//! Answers that take a shell through every question, for comparing the shells line by line.

use tictactoe_core::Seed;
use tictactoe_tests::games::{rules, scattered};

use crate::sandbox::Sandbox;

/// One answer a line. It ends at *again*.
pub fn tour() -> String {
    // The computer plays only in this game, whose seed comes with its code.
    let mut game = scattered(rules(3, 12, 4), 12, 6, 1);
    game.set_seed(Seed(77));
    let setting_up = "|?|maybe|y|?|b|view 5|n|?|27|3|3x4|40|?|abc|4";
    let playing = "?|20 20|20 20|0 1|23|b2|1,2,3|é\tü|(21, 20)|undo|board 1 1|view all|view";
    let saving = "save|?|y|first game|save|second|save|?|first game|q|b|new|b";
    let abandoned_paste = "-----BEGIN TICTACTOE GAME-----|RFKFIVAB|q";
    let computer = "computer o easy|computer a|hint|12 12|1 12|undo|human a|code|new|y";
    let ending = "2|2|1|1 1|what|r|1 2";
    let code = game.to_code();
    format!("{setting_up}|{playing}|{saving}|{abandoned_paste}|{code}{computer}|{ending}|")
        .replace('|', "\n")
}

/// What the desktop says to `answers`, up to the question that is left open.
pub fn on_the_desktop(answers: &str) -> String {
    Sandbox::new().run("", answers).stdout.strip_suffix("Goodnight!\n").unwrap().to_owned()
}

//! The far end of a serial line, as a person with a terminal program has it.

use std::io::{ErrorKind, Read, Write};
use std::time::Instant;

use tictactoe_tests::port::as_shown;

use crate::sandbox::PATIENCE;

/// A part of each question's line, and of nothing else.
const QUESTION_ENDS: [&str; 7] =
    ["(y/n)", "):", "computer)", "(1-999)", "standard)", "for help:", "same rules)"];

/// Answers that take every shell through errors, help, saves, a window, the computer and a code.
pub const TOUR: &str = concat!(
    "\n?\nmaybe\ny\n?\nb\nview 5\nn\n?\n27\n3\n3x4\n40\n?\nabc\n4\n?\n20 20\n20 20\n0 1\n23\nb2\n1,2,3\né\tü\n(21, 20)\n",
    "undo\nboard 1 1\nview all\nview\nsave\n?\ny\nfirst game\nsave\nsecond\nsave\n?\nfirst game\nq\nb\nnew\nb\n",
    // From here on the seed is the one in the code.
    "-----BEGIN TICTACTOE GAME-----\nRFKFIVABAMBQEAAAAACQAAYBAQBA\nq\n",
);

pub struct Remote<L>(pub L);

impl<L: Read + Write> Remote<L> {
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.write_all(bytes.as_ref()).unwrap();
    }

    /// Reads whole lines, up to the first for which `is_last` holds.
    #[track_caller]
    pub fn read_until(&mut self, mut is_last: impl FnMut(&str) -> bool) -> String {
        let (mut shown, mut line, started) = (String::new(), Vec::new(), Instant::now());
        loop {
            assert!(
                started.elapsed() < PATIENCE,
                "still waiting after: {shown}{}",
                as_shown(&line)
            );
            let mut byte = [0];
            match self.0.read(&mut byte) {
                Ok(count) => line.push(*byte[..count].first().expect("the line is open")),
                Err(error) => assert!(
                    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock),
                    "{error}"
                ),
            }
            if line.ends_with(b"\n") {
                assert!(line.ends_with(b"\r\n"));
                let text = as_shown(&std::mem::take(&mut line));
                shown += &text;
                if is_last(text.trim_end()) {
                    return shown;
                }
            }
        }
    }

    #[track_caller]
    pub fn read_question(&mut self) -> String {
        self.read_until(|line| QUESTION_ENDS.iter().any(|end| line.ends_with(end)))
    }

    /// Types each line of `answers` when it is asked for, and returns the replies without echo.
    /// A game code goes in one piece, as a paste does.
    #[track_caller]
    pub fn say(&mut self, answers: &str) -> String {
        let (mut replies, mut typed) = (String::new(), String::new());
        for line in answers.lines() {
            typed += &format!("{line}\n");
            if !typed.starts_with("-----BEGIN") || line.starts_with("-----END") || line == "q" {
                self.send(typed.replace('\n', "\r"));
                let shown = self.read_question();
                replies += shown
                    .strip_prefix(&std::mem::take(&mut typed).replace('\t', " "))
                    .expect(&shown);
            }
        }
        replies
    }
}

/// The tour, and then a seeded game with the computer in it.
pub fn tour() -> String {
    let mut game =
        tictactoe_tests::games::scattered(tictactoe_tests::games::rules(3, 12, 4), 12, 6, 1);
    game.set_seed(tictactoe_core::Seed(77));
    format!(
        "{TOUR}{}computer o easy\ncomputer a\nhint\n12 12\n1 12\nundo\ncode\nnew\ny\n2\n2\n1\n1 1\nwhat\nr\n1 2\n",
        game.to_code()
    )
}

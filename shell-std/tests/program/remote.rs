//! A terminal at the other end of a serial line, which types answers and reads replies.

use std::io::{ErrorKind, Read, Write};
use std::time::Instant;

use tictactoe_tests::port::as_shown;

use crate::sandbox::PATIENCE;

/// Every question ends with one of these, and no other line does.
const QUESTION_ENDS: [&str; 7] =
    ["(y/n)", "):", "computer)", "(1-999)", "standard)", "for help:", "same rules)"];

pub struct Remote<L>(pub L);

impl<L: Read + Write> Remote<L> {
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.write_all(bytes.as_ref()).unwrap();
    }

    /// Reads whole lines, up to the first for which `is_last` holds.
    #[track_caller]
    pub fn read_until(&mut self, mut is_last: impl FnMut(&str) -> bool) -> String {
        let (mut shown, mut line, mut last_byte_at) = (String::new(), Vec::new(), Instant::now());
        loop {
            assert!(
                last_byte_at.elapsed() < PATIENCE,
                "still waiting after: {shown}{}",
                as_shown(&line)
            );
            let mut byte = [0];
            match self.0.read(&mut byte) {
                Ok(count) => {
                    line.push(*byte[..count].first().expect("the line is open"));
                    last_byte_at = Instant::now();
                }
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

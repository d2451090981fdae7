//! Arbitrary input for the dialogue.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::dialogue::{Input, Request};
use crate::table::Command;

/// Answers to the questions that set a game up. Those that lead to one come up most.
const ANSWERS: &str =
    "n|n|n|n|n|n|n|n|y|1|2|2|2|2|3|3|3|3|3|3|3|3|4|4|5|15|26|exactly 3|renju|b|q|r||game";
const MOVES: &str = "1 1|1 2|1 3|2 1|2 2|2 3|3 1|3 2|3 3|4,4|8 8|0 1";
const COMMANDS: &str = "?|undo|undo to 1|redo|hint|why|review|moves|show 1|score|swap|board|\
    view 3|view all|code|new|continue|save|save game|delete game|computer O|computer X easy|\
    computer O hard|human O|level 3";

/// Mostly answers, moves and commands that mean something, so that a run of them gets into a
/// game and on with it. The rest is raw bytes and every other kind of input.
impl<'a> Arbitrary<'a> for Input<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let line_from = |lines: &'static str, bytes: &mut Unstructured<'a>| {
            let index = bytes.choose_index(lines.split('|').count())?;
            Ok(Self::Line(lines.split('|').nth(index).unwrap_or_default().as_bytes()))
        };
        match bytes.arbitrary::<u8>()? {
            0..=84 => line_from(ANSWERS, bytes),
            85..=144 => line_from(MOVES, bytes),
            145..=189 => line_from(COMMANDS, bytes),
            190..=234 => {
                bytes.arbitrary().map(|cell| Self::Request(Request::Table(Command::Play(cell))))
            }
            235..=246 => {
                let length = bytes.int_in_range(0..=40)?.min(bytes.len());
                let mut lines = bytes.bytes(length)?.split(|byte| b"\r\n".contains(byte));
                Ok(Self::Line(lines.next().unwrap_or_default()))
            }
            247..=248 => Ok(Self::NotText),
            249..=250 => Ok(Self::TooLong { limit: bytes.arbitrary::<u8>()?.into() }),
            251..=252 => Ok(Self::Cancel),
            253..=254 => Ok(Self::Lost),
            255 => Ok(Self::End),
        }
    }
}

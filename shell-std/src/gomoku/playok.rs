//! PlayOK's records: tags in brackets, and then a numbered list of moves. Any other list is read as
//! such a record with no tags.
//!
//! ```text
//! [Black "Mia"]
//! [White "Tom"]
//! [GameType "61,15"]
//!
//! 1. h8 i9 2. g6 white 3. -- j8 1-0
//! ```
//!
//! The tags and the result are about the two columns of the list. After a swap, `Black` plays O.

use tictactoe_core::{Outcome, Player};

use super::LINE_ENDS;
use super::import::ImportError;
use super::notation::{self, Moves, NotationError, Token};
use super::rule::{Rule, names_swap2};
use super::transcript::Transcript;

/// PlayOK's number for gomoku, in the tag `GameType`.
const GOMOKU: &str = "61";

/// Whether `text` starts with a tag.
pub fn has_tags(text: &str) -> bool {
    split_tag(text).is_some()
}

pub fn read(mut text: &str) -> Result<Transcript, ImportError> {
    let mut tags = Vec::new();
    while let Some((name, value, rest)) = split_tag(text) {
        tags.push((name.to_ascii_lowercase(), value));
        text = rest;
    }
    let tag = |wanted: &str| tags.iter().find(|(name, _)| name == wanted).map(|(_, it)| it.trim());
    if tags.iter().filter(|(name, _)| name == "black").count() > 1
        || text.split(LINE_ENDS).any(has_tags)
    {
        return Err(NotationError::SeveralGames.into());
    }
    let mut game_type = tag("gametype").unwrap_or(GOMOKU).split(',').map(str::trim);
    if game_type.next() != Some(GOMOKU) {
        return Err(ImportError::OtherGame);
    }
    let size = game_type.next().or(tag("size")).map(|size| size.parse().or(Err(ImportError::Size)));
    let rule_text = tag("rule").or(tag("rules")).or(tag("variant")).unwrap_or_default();

    let moves = if tags.is_empty() { text.parse()? } else { Moves::read(text)? };
    let tagged_result = match notation::tokens(tag("result").unwrap_or_default()).next() {
        Some(Token::Result(result)) => result,
        _ => None,
    };
    let name = |tag: Option<&str>| tag.filter(|name| !matches!(*name, "" | "?")).map(String::from);
    let (mut names, mut result) =
        ([name(tag("black")), name(tag("white"))], moves.result.or(tagged_result));
    if moves.is_swapped {
        names.reverse();
        if let Some(Outcome::Win(winner)) = &mut result {
            *winner = if *winner == Player::X { Player::O } else { Player::X };
        }
    }
    Ok(Transcript {
        size: size.transpose()?,
        rule: Rule::named_in(rule_text)?,
        is_swap2: moves.has_swap || names_swap2(rule_text),
        names,
        result,
        moves: moves.cells,
    })
}

/// The name and the value of the tag that `text` starts with, and the rest of the text.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let inside = text.trim_start().strip_prefix('[')?;
    let (name, quoted) = inside.split_at(inside.find(|it: char| !it.is_ascii_alphanumeric())?);
    let mut rest = quoted.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?.chars();
    let mut value = String::new();
    loop {
        match rest.next().filter(|character| !LINE_ENDS.contains(character))? {
            '"' if let Some(after) = rest.as_str().trim_start().strip_prefix(']') => {
                return Some((name, value, after));
            }
            '\\' if rest.as_str().starts_with(['"', '\\']) => value.extend(rest.next()),
            character => value.push(character),
        }
    }
}

//! Makes a text safe for the SGF parser, which has no limits of its own.
//!
//! That parser also drops names of properties that are in lower case, and expands each range of
//! points in Go's properties to a set, which can take a thousand times the file's size. So every
//! name is put in capitals and given a [`PREFIX`], and the parser then leaves its values as text.

use super::SgfError;
use crate::gomoku::NOT_TEXT;

pub const PREFIX: char = 'X';
/// The most nodes from the root to a leaf. The longest game that SGF can hold has 2,705.
pub const MAX_DEPTH: usize = 3_000;
/// The most nodes, variations and values in all.
pub const MAX_PARTS: usize = 100_000;

/// Follows the brackets of a text, a character at a time.
#[derive(Default)]
pub struct Brackets {
    open_variations: usize,
    is_in_value: bool,
    is_escaped: bool,
    previous: char,
}

impl Brackets {
    /// Whether every `(` and `[` so far has been closed.
    pub const fn are_closed(&self) -> bool {
        self.open_variations == 0 && !self.is_in_value
    }

    /// Takes the next character. Returns `None` if it is half of one in another encoding.
    pub fn take(&mut self, character: char) -> Option<char> {
        // In Shift JIS and GBK, a character's second byte may be that of a backslash.
        if std::mem::replace(&mut self.previous, character) == NOT_TEXT && character == '\\' {
            return None;
        }
        let was_escaped = std::mem::take(&mut self.is_escaped);
        match (character, self.is_in_value) {
            _ if was_escaped => {}
            ('\\', true) => self.is_escaped = true,
            (']', true) | ('[', false) => self.is_in_value ^= true,
            ('(', false) => self.open_variations += 1,
            (')', false) => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        Some(character)
    }
}

pub fn prepare(text: &str) -> Result<String, SgfError> {
    let (mut prepared, mut name, mut brackets) =
        (String::new(), String::new(), Brackets::default());
    let (mut depth, mut depths_of_variations, mut parts) = (0, Vec::new(), 0);
    for character in text.chars() {
        let was_in_value = brackets.is_in_value;
        let Some(character) = brackets.take(character) else { continue };
        match character {
            _ if was_in_value => {}
            _ if character.is_whitespace() => continue,
            'a'..='z' | 'A'..='Z' => {
                name.push(character);
                continue;
            }
            '[' => prepared.extend(capitals(&std::mem::take(&mut name))),
            ';' if name.is_empty() => depth += 1,
            '(' if name.is_empty() => depths_of_variations.push(depth),
            ')' if name.is_empty() => depth = depths_of_variations.pop().unwrap_or(0),
            _ => return Err(SgfError::Stray(character)),
        }
        prepared.push(character);
        parts += usize::from(!was_in_value);
        if depth.max(depths_of_variations.len()) > MAX_DEPTH {
            return Err(SgfError::TooDeep);
        } else if parts > MAX_PARTS {
            return Err(SgfError::TooManyParts);
        }
    }
    if brackets.are_closed() { Ok(prepared) } else { Err(SgfError::CutShort) }
}

/// Old files have names such as `PlayerBlack`, in which only the capitals count. A second value of a
/// property has no name.
fn capitals(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|letter| name.len() <= 2 || letter.is_ascii_uppercase());
    let prefix = (!name.is_empty()).then_some(PREFIX);
    prefix.into_iter().chain(letters.map(|letter| letter.to_ascii_uppercase()))
}

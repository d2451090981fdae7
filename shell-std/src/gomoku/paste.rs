//! A record that is pasted at the first question, and so arrives a line at a time.
//!
//! Most records have no last line of their own. So a paste ends before the first line that is no
//! part of it, or once it looks whole and nothing more has come for a moment.

use std::time::{Duration, Instant};

use super::import::MAX_RECORD_BYTES;
use super::notation::{self, Token};
use super::sgf::{self, Brackets};
use super::{decode, playok};

const PAUSE: Duration = Duration::from_millis(200);

pub struct Paste {
    /// One byte past the limit is kept, so that the record is refused and not cut.
    bytes: Vec<u8>,
    kind: Kind,
    last_line_at: Instant,
}

enum Kind {
    Sgf(Brackets),
    /// A list of moves, with or without tags.
    List {
        has_tags: bool,
        moves: usize,
    },
}

impl Paste {
    /// A paste that starts with `line`, if a record can start so.
    pub fn start(line: &[u8]) -> Option<Self> {
        let text = decode(line);
        let kind = if sgf::is_sgf(&text) || text.trim() == "(" {
            Kind::Sgf(Brackets::default())
        } else if !text.trim().is_empty() && is_part_of_list(&text) {
            Kind::List { has_tags: playok::has_tags(&text), moves: 0 }
        } else {
            return None;
        };
        let mut paste = Self { bytes: Vec::new(), kind, last_line_at: Instant::now() };
        paste.push(line);
        Some(paste)
    }

    /// Whether `line` is the next one of this record. `B` and `Q` get out of a broken one.
    pub fn continues_with(&self, line: &[u8]) -> bool {
        let text = decode(line);
        match &self.kind {
            _ if matches!(text.trim(), "b" | "B" | "q" | "Q") => false,
            Kind::Sgf(brackets) => !brackets.are_closed() || sgf::is_sgf(&text),
            Kind::List { .. } => is_part_of_list(&text),
        }
    }

    pub fn push(&mut self, line: &[u8]) {
        let text = decode(line);
        match &mut self.kind {
            Kind::Sgf(brackets) => text.chars().chain(['\n']).for_each(|it| _ = brackets.take(it)),
            Kind::List { moves, .. } => {
                *moves += notation::count_moves(notation::end_of_link(&text).unwrap_or(&text));
            }
        }
        self.bytes.extend(line.iter().chain(b"\n"));
        self.bytes.truncate(MAX_RECORD_BYTES + 1);
        self.last_line_at = Instant::now();
    }

    /// How long until the paste counts as ended. `None` if more of it is sure to come.
    pub fn time_left(&self) -> Option<Duration> {
        let looks_whole = match &self.kind {
            Kind::Sgf(brackets) => brackets.are_closed(),
            Kind::List { moves, .. } => *moves > 0,
        };
        looks_whole.then(|| PAUSE.saturating_sub(self.last_line_at.elapsed()))
    }

    /// A lone move, such as `n2`, is more likely a slip of the keys than a game.
    pub const fn is_record(&self) -> bool {
        !matches!(self.kind, Kind::List { has_tags: false, moves: ..=1 })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Whether a line is blank, a tag, a link to a game, or made of moves.
fn is_part_of_list(line: &str) -> bool {
    let line = notation::end_of_link(line).unwrap_or(line);
    let tokens = || notation::tokens(line);
    playok::has_tags(line)
        || line.trim().is_empty()
        || tokens().all(|token| !matches!(token, Token::Other(_)))
            && tokens().any(|token| !matches!(token, Token::Number(_)))
}

//! In a network game, the panel's rows for the watchers and the talk.

use tictactoe_core::Style;

use super::actions::Shortcut;
use super::message::Message;
use super::panel::{Row, WIDTH, row_start};
use super::text::StyledLine;
use crate::company::Company;

/// The rows that a panel would like for these.
pub const HEIGHT: u16 = 12;
const MAX_WATCHER_ROWS: usize = 2;
/// The panel's rows start with two blanks.
const TEXT_WIDTH: u16 = WIDTH - 2;

/// Who is watching, and whether the table is locked, in at most `height` rows.
pub fn watcher_rows(Company { roster, .. }: &Company, height: usize) -> Vec<Row> {
    let mut names = Vec::from_iter(roster.watchers.iter().flatten().map(ToString::to_string));
    match roster.watchers.len() - names.len() {
        0 => {}
        1 if names.is_empty() => names.push("someone".into()),
        unnamed if names.is_empty() => names.push(format!("{unnamed} people")),
        unnamed => names.push(format!("{unnamed} more")),
    }
    let mut lines = Vec::new();
    if !names.is_empty() {
        lines = wrap(&format!("Watching: {}", names.join(", ")));
    }
    if lines.len() > MAX_WATCHER_ROWS.min(height) {
        lines = wrap(&format!("Watching: {}", roster.watchers.len()));
    }
    lines.extend(roster.is_locked.then(|| wrap("The table is locked.")).into_iter().flatten());
    lines.into_iter().take(height).map(|line| (None, line)).collect()
}

/// The end of the talk, in at most `height` rows, after an empty one. A click shows all of it.
pub fn talk_rows(company: &Company, height: usize) -> Vec<Row> {
    let latest_first = company.talk.iter().rev().flat_map(|line| wrap(line).into_iter().rev());
    let mut lines = Vec::from_iter(latest_first.take(height.saturating_sub(1)));
    if !lines.is_empty() {
        lines.push(StyledLine::default());
    }
    lines.into_iter().rev().map(|line| (Some(Shortcut::Talk), line)).collect()
}

fn wrap(text: &str) -> Vec<StyledLine> {
    let lines = Message::new(Style::Plain, text).wrapped(TEXT_WIDTH);
    lines.into_iter().map(|line| row_start(false).then(line)).collect()
}

//! The line that is being typed, which the printer lifts out of the way of whatever arrives.

use std::sync::{Arc, Mutex, PoisonError};

use crossterm::cursor::{MoveToColumn, MoveUp, RestorePosition, SavePosition};
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use textwrap::core::display_width;

/// What stands before the cursor, and after it.
#[derive(Clone, Default)]
pub struct Draft(Arc<Mutex<(String, String)>>);

impl Draft {
    pub fn set(&self, line: &str, cursor: usize) {
        let (before, after) = line.split_at_checked(cursor).unwrap_or((line, ""));
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (before.into(), after.into());
    }

    /// `lines`, with what erases the draft before them and draws it again under them.
    pub fn under(&self, lines: Vec<u8>) -> Vec<u8> {
        let (before, after) = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if before.is_empty() && after.is_empty() {
            return lines;
        }
        let columns = terminal::size().map_or(80, |(columns, _)| usize::from(columns.max(1)));
        let (width, mut bytes) = (display_width(&before), Vec::new());
        // Writing to memory cannot fail.
        if width >= columns {
            let _ = queue!(bytes, MoveUp((width / columns) as u16));
        }
        let _ = queue!(bytes, MoveToColumn(0), Clear(ClearType::FromCursorDown));
        bytes.extend(lines);
        // A cursor stays on a row that has just been filled, but the editor counts it as on the next.
        let wrap = if width > 0 && width % columns == 0 { "\n" } else { "" };
        let _ =
            queue!(bytes, Print(before), Print(wrap), SavePosition, Print(after), RestorePosition);
        bytes
    }
}

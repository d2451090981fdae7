//! The saves at hand, fetched from the shell one at a time.

use core::fmt::Display;

use super::Wrote;
use crate::bare::{Bare, bare};
use crate::dialogue::note::{DETAIL_BYTES, Note};
use crate::dialogue::reading;
use crate::dialogue::saves::Saves;
use crate::draw::{Output, Style, write_styled};
use crate::save::Summary;

/// What stands at one place of the list.
#[derive(Clone, Default)]
pub(super) struct Listed<const N: usize> {
    is_save: bool,
    has_failed: bool,
    summary: Option<Summary>,
    name: Note<N>,
    /// Or the cause of the failure.
    remark: Note<DETAIL_BYTES>,
}

impl<const N: usize> Listed<N> {
    pub(super) fn fetch(index: usize, saves: &mut impl Saves, wants_summary: bool) -> Self {
        let mut listed = Self::default();
        let fetched = saves.listed(index, &mut |name, remark| {
            listed.name.set(&Bare(name));
            listed.remark.set(&Bare(remark));
            listed.is_save = true;
        });
        if let Err(cause) = fetched {
            listed.remark.set(&cause);
            (listed.is_save, listed.has_failed) = (false, true);
        }
        if listed.is_save && wants_summary {
            listed.summary = reading::summarise(saves, listed.name.as_str());
        }
        listed
    }

    /// Line 0 is the heading, for which this is the first save. Each save has a line after that.
    pub(super) fn write_line(&self, line: usize, output: &mut dyn Output) -> Wrote {
        let (name, remark) = (self.name.escaped(), self.remark.escaped());
        match (self.is_save, line) {
            _ if self.has_failed => {
                write_styled(
                    output,
                    Style::Error,
                    bare!("Error: cannot list the saved games: {remark}."),
                );
            }
            (false, 0) => output.write(Style::Plain, "There are no saved games here."),
            (false, _) => return Wrote::Nothing,
            (true, 0) => output.write(Style::Plain, "Saved games, newest first:"),
            (true, _) => {
                let game: &dyn Display = self.summary.as_ref().map_or(&Bare("unreadable"), |it| it);
                let comma = if remark.0.is_empty() { "" } else { ", " };
                write_styled(output, Style::Plain, bare!("  {name} ({game}{}{remark})", comma));
            }
        }
        if self.is_save { Wrote::Line } else { Wrote::LastLine }
    }

    /// A piece of the one line that names them all. The error stands even if they cannot be read.
    pub(super) fn write_taken(&self, piece: usize, output: &mut dyn Output) -> Wrote {
        if piece == 0 {
            output.write(Style::Error, "Error: every save slot is taken");
        }
        if !self.is_save {
            output.write(Style::Error, ".");
            return Wrote::LastLine;
        }
        let (lead, name) =
            (if piece == 0 { "; overwrite one of these: " } else { ", " }, self.name.escaped());
        write_styled(output, Style::Error, bare!("{}{name}", lead));
        Wrote::PartOfLine
    }
}

//! The saves at hand, fetched from the shell one at a time.

use core::fmt;

use super::scene::{Place, Wrote};
use crate::bare::{Bare, bare};
use crate::dialogue::complaint::Complaint;
use crate::dialogue::notes::{Escaped, Notes};
use crate::dialogue::reading;
use crate::dialogue::saves::Saves;
use crate::draw::{Output, Style, write_styled};
use crate::save::Summary;

/// What stands at one place of the list. The notes have its name, and its remark or the error.
#[derive(Clone, Copy)]
pub(super) enum Listed {
    Save(Option<Summary>),
    Nothing,
    Failure,
}

impl Listed {
    pub(super) fn fetch(index: usize, saves: &mut impl Saves, notes: &mut Notes) -> Self {
        let mut listed = Self::Nothing;
        let fetched = saves.listed(index, &mut |name, remark| {
            notes.set_name(name);
            notes.set_detail(&Bare(remark));
            listed = Self::Save(None);
        });
        fetched.map_or_else(
            |cause| {
                notes.set_detail(&cause);
                Self::Failure
            },
            |()| listed,
        )
    }

    /// Finds out what game the save holds.
    pub(super) fn opened(self, saves: &mut impl Saves, notes: &Notes) -> Self {
        match self {
            Self::Save(_) => Self::Save(reading::summarise(saves, notes.name())),
            other => other,
        }
    }

    /// Line 0 is the heading, for which this is the first save. Each save has a line after that.
    pub(super) fn write_line(self, notes: &Notes, place: Place, output: &mut dyn Output) -> Wrote {
        match (self, place.line) {
            (Self::Failure, _) => {
                let error = fmt::from_fn(|f| Complaint::CannotList.write(notes, f));
                write_styled(output, Style::Error, format_args!("{error}"));
            }
            (Self::Nothing, 0) => output.write(Style::Plain, "There are no saved games here."),
            (Self::Nothing, _) => return Wrote::Nothing,
            (Self::Save(_), 0) => output.write(Style::Plain, "Saved games, newest first:"),
            (Self::Save(summary), _) => {
                let game: &dyn fmt::Display = summary.as_ref().map_or(&Bare("unreadable"), |it| it);
                let (name, remark) = (Escaped(notes.name()), Escaped(notes.detail()));
                let comma = if remark.0.is_empty() { "" } else { ", " };
                write_styled(output, Style::Plain, bare!("  {name} ({game}{}{remark})", comma));
            }
        }
        Wrote::line_or_last(!matches!(self, Self::Save(_)))
    }

    /// A piece of the one line that names them all. The error stands even if they cannot be read.
    pub(super) fn write_taken(self, notes: &Notes, place: Place, output: &mut dyn Output) -> Wrote {
        if place.piece == 0 {
            output.write(Style::Error, "Error: every save slot is taken");
        }
        let Self::Save(_) = self else {
            output.write(Style::Error, ".");
            return Wrote::LastLine;
        };
        let lead = if place.piece == 0 { "; overwrite one of these: " } else { ", " };
        write_styled(output, Style::Error, format_args!("{}{}", Bare(lead), Escaped(notes.name())));
        Wrote::PartOfLine
    }
}

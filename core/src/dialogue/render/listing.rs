//! The saves at hand, fetched from the shell one at a time.

use super::{Pen, Wrote};
use crate::bare::Bare;
use crate::dialogue::note::{DETAIL_BYTES, Note};
use crate::dialogue::reading;
use crate::dialogue::saves::Saves;
use crate::draw::Style;
use crate::save::{Part, Summary};

/// Two names in full, or a few short ones.
const PLAYERS_BYTES: usize = 52;

/// What stands at one place of the list.
#[derive(Clone, Default)]
pub(super) struct Listed<const N: usize> {
    pub(super) is_save: bool,
    has_failed: bool,
    summary: Option<Summary>,
    name: Note<N>,
    /// Each after a comma.
    players: Note<PLAYERS_BYTES>,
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
            listed.summary = reading::summarise(saves, listed.name.as_str(), &mut |part| {
                match part {
                    // A text may have several codes, of which the last counts.
                    Part::Rules(_) => listed.players = Note::default(),
                    Part::Name(_, name) => {
                        listed.players.add(&Bare(", "));
                        listed.players.add(&Bare(name.as_str()));
                    }
                    _ => {}
                }
                Ok(())
            });
        }
        listed
    }

    /// Line 0 is the heading, for which this is the first save. Each save has a line after that.
    pub(super) fn write_line<'a>(&'a self, line: usize, pen: &mut Pen<'a>) -> Wrote {
        (pen.file, pen.detail) = (self.name.as_str(), self.remark.as_str());
        match (self.is_save, line) {
            _ if self.has_failed => {
                pen.style(Style::Error).say("Error: cannot list the saved games: {detail}.")
            }
            (false, 0) => pen.say("There are no saved games here."),
            (false, _) => return Wrote::Nothing,
            (true, 0) => pen.say("Saved games, newest first:"),
            (true, _) => {
                pen.number(line).say("  {number}. {file} (");
                match self.summary {
                    Some(summary) => pen.summarise(summary).quote(self.players.as_str()),
                    None => pen.say("unreadable"),
                };
                pen.say(if pen.detail.is_empty() { ")" } else { ", {detail})" })
            }
        };
        if self.is_save { Wrote::Line } else { Wrote::LastLine }
    }

    /// A piece of the one line that names them all. The error stands even if they cannot be read.
    pub(super) fn write_taken<'a>(&'a self, piece: usize, pen: &mut Pen<'a>) -> Wrote {
        pen.file = self.name.as_str();
        pen.style(Style::Error).say(if piece == 0 {
            "Error: every save slot is taken"
        } else {
            ""
        });
        pen.say(match (self.is_save, piece) {
            (false, _) => ".",
            (true, 0) => "; overwrite one of these: {file}",
            (true, _) => ", {file}",
        });
        if self.is_save { Wrote::PartOfLine } else { Wrote::LastLine }
    }
}

//! The list of saves, fetched from the shell one at a time.

use super::{LineWriter, Progress};
use crate::dialogue::saves::{self, Saves};
use crate::dialogue::text::{DETAIL_BYTES, ShortText};
use crate::draw::Style;
use crate::padding::Unpadded;
use crate::save::{Part, Summary};

/// Room for two names in full, or a few short ones.
const PLAYERS_BYTES: usize = 52;

/// One place in the list: a save, the end of the list, or a failure to read it.
#[derive(Clone, Default)]
pub(super) struct ListEntry<const N: usize> {
    pub(super) is_save: bool,
    has_failed: bool,
    summary: Option<Summary>,
    name: ShortText<N>,
    /// The players' names, each after a comma.
    players: ShortText<PLAYERS_BYTES>,
    /// The shell's remark, or the cause of the failure.
    remark: ShortText<DETAIL_BYTES>,
}

impl<const N: usize> ListEntry<N> {
    pub(super) fn fetch(index: usize, saves: &mut impl Saves, wants_summary: bool) -> Self {
        let mut entry = Self::default();
        match saves::name_at(saves, index, &mut |name| entry.name.set(&Unpadded(name))) {
            Ok(is_save) => entry.is_save = is_save,
            Err(cause) => {
                entry.remark.set(&cause);
                entry.has_failed = true;
            }
        }
        if entry.is_save && wants_summary {
            saves
                .look_up(entry.name.as_str(), &mut |info| entry.remark.set(&Unpadded(info.remark)));
            entry.summary = saves::summarise(saves, entry.name.as_str(), &mut |part| {
                match part {
                    // A text may have several codes, of which the last counts.
                    Part::Rules(_) => entry.players = ShortText::default(),
                    Part::Name(_, name) => {
                        entry.players.add(&Unpadded(", "));
                        entry.players.add(&Unpadded(name.as_str()));
                    }
                    _ => {}
                }
                Ok(())
            });
        }
        entry
    }

    /// Line 0 is the heading, which is written with the first entry. Each save has a line after that.
    pub(super) fn write_line<'a>(&'a self, line: usize, writer: &mut LineWriter<'a>) -> Progress {
        (writer.file, writer.detail) = (self.name.as_str(), self.remark.as_str());
        match (self.is_save, line) {
            _ if self.has_failed => {
                writer.style(Style::Error).write("Error: cannot list the saved games: {detail}.")
            }
            (false, 0) => writer.write("There are no saved games here."),
            (false, _) => return Progress::Finished,
            (true, 0) => writer.write("Saved games, newest first:"),
            (true, _) => {
                writer.number(line).write("  {number}. {file} (");
                match self.summary {
                    Some(summary) => writer.summary(summary).literal(self.players.as_str()),
                    None => writer.write("unreadable"),
                };
                writer.write(if writer.detail.is_empty() { ")" } else { ", {detail})" })
            }
        };
        if self.is_save { Progress::Line } else { Progress::LastLine }
    }

    /// Writes one piece of the error that names every save. It is written even if they cannot be listed.
    pub(super) fn write_taken<'a>(&'a self, piece: usize, writer: &mut LineWriter<'a>) -> Progress {
        writer.file = self.name.as_str();
        writer.style(Style::Error).write(if piece == 0 {
            "Error: every save slot is taken"
        } else {
            ""
        });
        writer.write(match (self.is_save, piece) {
            (false, _) => ".",
            (true, 0) => "; overwrite one of these: {file}",
            (true, _) => ", {file}",
        });
        if self.is_save { Progress::PartOfLine } else { Progress::LastLine }
    }
}

//! The editor's helper. Tab completes a filename, which is the whole line, so nothing is escaped.

use std::path::{MAIN_SEPARATOR_STR, is_separator};

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::draft::Draft;
use crate::store::path_of;

/// As these systems' disks usually do.
const IGNORES_CASE: bool = cfg!(any(windows, target_vendor = "apple"));

pub struct Completion {
    pub wants_filename: bool,
    /// The editor shows its line to a helper at each change, and so this keeps up with it.
    pub draft: Draft,
}

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        if !self.wants_filename {
            // Dropping the Tab would join the numbers round it into another move.
            return Ok((cursor, vec![" ".into()]));
        }
        let typed = line[..cursor].trim_start().trim_start_matches(['"', '\'']);
        let (folder, start) =
            typed.split_at(typed.rfind(is_separator).map_or(0, |separator| separator + 1));
        let entries = path_of(folder).join(".").read_dir();
        let candidates = entries.into_iter().flatten().flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_hidden = name.starts_with('.') && start.is_empty();
            let is_offered = starts_as(&name, start, IGNORES_CASE)
                && !is_hidden
                && !name.contains(char::is_control);
            is_offered.then(|| name + if entry.path().is_dir() { MAIN_SEPARATOR_STR } else { "" })
        });
        let mut candidates: Vec<String> = candidates.collect();
        candidates.sort();
        Ok((cursor - start.len(), candidates))
    }
}

fn starts_as(name: &str, start: &str, ignores_case: bool) -> bool {
    name.starts_with(start)
        || ignores_case && name.to_lowercase().starts_with(&start.to_lowercase())
}

impl Hinter for Completion {
    type Hint = String;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<String> {
        self.draft.set(line, cursor);
        None
    }
}

impl Highlighter for Completion {
    fn highlight_char(&self, line: &str, cursor: usize, _: CmdKind) -> bool {
        self.draft.set(line, cursor);
        false
    }
}

impl Validator for Completion {}
impl Helper for Completion {}

#[cfg(test)]
mod tests {
    use super::starts_as;

    #[test]
    fn case_matters_only_where_the_disk_minds_it() {
        assert!(starts_as("Ärger.ttt", "äR", true) && !starts_as("Ärger.ttt", "äR", false));
        assert!(starts_as("Ärger.ttt", "Är", false) && !starts_as("Ärger.ttt", "ar", true));
    }
}

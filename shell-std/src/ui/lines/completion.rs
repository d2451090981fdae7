//! Tab completion of filenames. A filename is the whole line, so nothing needs escaping.

use std::path::{MAIN_SEPARATOR_STR, is_separator};

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::printer::TypedLine;
use crate::store::path_of;

/// File systems on Windows and macOS usually ignore case.
const IGNORES_CASE: bool = cfg!(any(windows, target_vendor = "apple"));

pub struct EditorHelper {
    pub wants_filename: bool,
    /// Updated from the hint and highlight callbacks, which the editor calls at every change.
    pub typed_line: TypedLine,
}

impl Completer for EditorHelper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        if !self.wants_filename {
            // Tab becomes a space. Dropping it would join the numbers on each side into one.
            return Ok((cursor, vec![" ".into()]));
        }
        let typed = line[..cursor].trim_start().trim_start_matches(['"', '\'']);
        let (folder, start) =
            typed.split_at(typed.rfind(is_separator).map_or(0, |separator| separator + 1));
        let entries = path_of(folder).join(".").read_dir();
        let candidates = entries.into_iter().flatten().flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_hidden = name.starts_with('.') && start.is_empty();
            let is_offered = has_prefix(&name, start, IGNORES_CASE)
                && !is_hidden
                && !name.contains(char::is_control);
            is_offered.then(|| name + if entry.path().is_dir() { MAIN_SEPARATOR_STR } else { "" })
        });
        let mut candidates: Vec<String> = candidates.collect();
        candidates.sort();
        Ok((cursor - start.len(), candidates))
    }
}

fn has_prefix(name: &str, start: &str, ignores_case: bool) -> bool {
    name.starts_with(start)
        || ignores_case && name.to_lowercase().starts_with(&start.to_lowercase())
}

impl Hinter for EditorHelper {
    type Hint = String;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<String> {
        self.typed_line.set(line, cursor);
        None
    }
}

impl Highlighter for EditorHelper {
    fn highlight_char(&self, line: &str, cursor: usize, _: CmdKind) -> bool {
        self.typed_line.set(line, cursor);
        false
    }
}

impl Validator for EditorHelper {}
impl Helper for EditorHelper {}

#[cfg(test)]
mod tests {
    use super::has_prefix;

    #[test]
    fn prefixes_match_in_any_case_only_when_case_is_ignored() {
        assert!(has_prefix("Ärger.ttt", "äR", true) && !has_prefix("Ärger.ttt", "äR", false));
        assert!(has_prefix("Ärger.ttt", "Är", false) && !has_prefix("Ärger.ttt", "ar", true));
    }
}

//! The two name lines of a record.
//!
//! Piskvork takes a name line for a program to run unless it starts with `homo-`. It writes
//! `homo-1` and `homo-2` for people, whose names it does not know.
//!
//! Records from release 3's `export` have no prefix. They have a bare or a quoted name, or the
//! player's symbol for no name.

const PERSON_PREFIX: &str = "homo-";
/// What follows the prefix when a seat has no name.
const SEAT_NUMBERS: [&str; 2] = ["1", "2"];
const SYMBOLS: [&str; 2] = ["X", "O"];
const PROGRAM_EXTENSIONS: [&str; 2] = ["exe", "zip"];

/// Both lines, each with its line end. A name is quoted if it would otherwise be misread.
pub fn write(names: [Option<String>; 2]) -> String {
    let line = |(name, seat_number): (Option<String>, &str)| match name {
        None => format!("{PERSON_PREFIX}{seat_number}\n"),
        Some(name) if needs_quotes(&name) => format!("{PERSON_PREFIX}\"{name}\"\n"),
        Some(name) => format!("{PERSON_PREFIX}{name}\n"),
    };
    names.into_iter().zip(SEAT_NUMBERS).map(line).collect()
}

/// The name that each line gives, if any.
pub fn read(lines: [Option<&str>; 2]) -> [Option<&str>; 2] {
    // Beside a bare name, a line such as `homo-sapiens` is a bare name too.
    let uses_prefix = lines.iter().flatten().all(|line| is_person(line) || is_program(line));
    [0, 1].map(|seat| {
        let line = lines[seat].filter(|&line| line != SYMBOLS[seat])?;
        let name = match after_prefix(line) {
            Some(rest) if rest.is_empty() || SEAT_NUMBERS.contains(&rest) => return None,
            Some(rest) if uses_prefix => rest,
            _ => line,
        };
        Some(unquoted(name).unwrap_or(name))
    })
}

/// Whether a line is clearly a name, and not a damaged move.
pub fn is_name(line: &str) -> bool {
    let has_number_field = line.split(',').any(|field| field.trim().parse::<i128>().is_ok());
    // Emoji and undecodable bytes are not letters.
    let starts_with_symbol =
        line.starts_with(|first: char| !first.is_ascii() && !first.is_numeric());
    let has_text = starts_with_symbol
        || line.contains(char::is_alphabetic)
        || line.contains(char::REPLACEMENT_CHARACTER);
    is_person(line) || unquoted(line).is_some() || (has_text && !has_number_field)
}

pub fn is_person(line: &str) -> bool {
    after_prefix(line).is_some()
}

pub fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

fn needs_quotes(name: &str) -> bool {
    SEAT_NUMBERS.contains(&name) || unquoted(name).is_some() || name != name.trim()
}

fn after_prefix(line: &str) -> Option<&str> {
    let (prefix, rest) = line.split_at_checked(PERSON_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(PERSON_PREFIX).then_some(rest)
}

fn is_program(line: &str) -> bool {
    line.rsplit_once('.').is_some_and(|(_, extension)| {
        PROGRAM_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

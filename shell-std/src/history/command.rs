//! `tictactoe games`: the list of games, from a shell.

use std::io::{self, Write};

use super::progress::Progress;
use super::summary::Summary;
use crate::exit::Exit;
use crate::gomoku::export::Format;
use crate::store::Store;

/// Prints the games that match `filter`, each as soon as it has been read.
pub fn list(store: &Store, filter: &str) -> io::Result<()> {
    let (mut output, mut has_listed) = (io::stdout().lock(), false);
    for game in summaries(store).filter(|game| game.matches(filter)) {
        writeln!(output, "{game}")?;
        has_listed = true;
    }
    match (has_listed, filter) {
        (true, _) => Ok(()),
        (false, "") => writeln!(output, "No games yet."),
        (false, _) => writeln!(output, "No game matches."),
    }
}

/// Prints the results against each level.
pub fn print_progress(store: &Store) -> io::Result<()> {
    let (mut output, mut progress) = (io::stdout().lock(), Progress::new(store));
    summaries(store).for_each(|game| progress.add(&game));
    if let Some(warning) = &progress.warning {
        writeln!(output, "Tip: {warning}.")?;
    }
    if progress.kinds.is_empty() {
        writeln!(output, "{}", Progress::NONE_YET)?;
    }
    for kind in &progress.kinds {
        writeln!(output, "{}", kind.heading())?;
        for (level, [wins, ties, losses]) in kind.by_level() {
            writeln!(output, "  {level}: won {wins}, tied {ties}, lost {losses}")?;
        }
        kind.notes().try_for_each(|note| writeln!(output, "  {note}"))?;
    }
    Ok(())
}

/// The game that has this number in the list.
pub fn find(store: &Store, number: usize) -> Result<Summary, Exit> {
    summaries(store).find(|game| game.number == number).ok_or_else(|| {
        Exit::failed(format_args!("there is no game {number}"), "\"tictactoe games\" lists them")
    })
}

/// Prints a game as a record, or else as a code.
pub fn export(store: &Store, number: usize, format: Format) -> Result<(), Exit> {
    let table = store.read(&find(store, number)?.game);
    let table =
        table.map_err(|cause| Exit::failed(format_args!("cannot export game {number}"), cause))?;
    io::stdout()
        .write_all(super::export(&table, format, store).1.as_bytes())
        .map_err(Exit::cannot_write)
}

/// Shows a game's line, and deletes the game if the player agrees. `answers` gives each typed line.
pub fn delete(
    store: &Store,
    number: usize,
    mut answers: impl Iterator<Item = String>,
) -> Result<(), Exit> {
    let game = find(store, number)?;
    let say = |line: &str| writeln!(io::stdout(), "{line}").map_err(Exit::cannot_write);
    say(&game.to_string())?;
    loop {
        say(&format!("Delete game {number}? (y/n)"))?;
        match answers
            .next()
            .ok_or(Exit::failed("nothing was deleted", "the input ended"))?
            .trim()
            .to_lowercase()
            .as_str()
        {
            "y" | "yes" => break,
            "n" | "no" | "q" | "quit" | "exit" => return Ok(()),
            "" => {}
            "?" | "help" => say("Type y to remove that game for good, or n to keep it.")?,
            _ => say("Error: type y or n.")?,
        }
    }
    let deleted = store.delete(&game.game);
    deleted.map_err(|cause| Exit::failed(format_args!("cannot delete game {number}"), cause))?;
    say(&format!("Deleted game {number}."))
}

fn summaries(store: &Store) -> impl Iterator<Item = Summary> {
    (1..)
        .zip(store.history())
        .map(|(number, (game, table))| Summary::new(number, game, table.as_ref()))
}

//! The desktop program: the core's dialogue on a terminal, through pipes or over a network.
//!
//! This is a library so that tests and fuzzers can reach its parts. It promises no stable API.
//! `core/ARCHITECTURE.md` has a map of it.

#![allow(missing_docs, reason = "the public items are for this project's tests only")]

mod cli;
pub mod company;
mod exit;
pub mod gomoku;
mod history;
mod io_thread;
#[cfg(feature = "network")]
pub mod net;
pub mod practice;
pub mod screen;
mod serial;
mod session;
mod signals;
mod skill_tracker;
pub mod store;
mod ui;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use cli::{Cli, Command, ExportArguments, GamesArguments};
use exit::Exit;
use session::Session;
use signals::Signals;
use store::{Files, Store};
use ui::fullscreen::{FullScreen, Start};
use ui::{lines, terminal};

/// Does what the command line asks for.
pub fn run() -> ExitCode {
    if gomoku::brain::has_brain_filename() {
        return play_for_manager();
    }
    let cli = Cli::from_arguments();
    #[cfg(all(unix, feature = "network"))]
    if let Some(Command::Join { join, .. }) = &cli.command {
        join.hide_invitation();
    }
    let printed =
        |result: io::Result<()>| result.map(|()| ExitCode::SUCCESS).map_err(Exit::cannot_write);
    let result = match &cli.command {
        _ if let (Some(Ok(config)), None) = (cli.practice_config(), cli.full_screen_start()) => {
            practise_in_lines(config, cli.has_color())
        }
        None | Some(Command::Menu(_) | Command::Practice { .. }) => play(&cli, None),
        Some(Command::Games { games, .. }) => run_games(&cli, games),
        #[cfg(feature = "network")]
        Some(Command::Host { .. } | Command::Join { .. }) => play(&cli, None),
        Some(Command::Serial(arguments)) => serial::serve(arguments, cli.seed),
        Some(Command::Brain) => Ok(play_for_manager()),
        Some(Command::Export(arguments)) => {
            export(arguments).and_then(|record| printed(io::stdout().write_all(record.as_bytes())))
        }
        Some(Command::Completions { shell }) => printed(cli::print_completions(*shell)),
        Some(Command::Man) => printed(cli::print_man_page()),
    };
    result.unwrap_or_else(Exit::report)
}

/// `stored_game` is the name of a game to open, in place of `--resume`.
fn play(cli: &Cli, stored_game: Option<String>) -> Result<ExitCode, Exit> {
    let signals = Signals::watch().map_err(Exit::cannot_start)?;
    let mut files = Files::anywhere(Store::of_user(), cli.game.resume.as_deref());
    files.assumptions = cli.assumptions();
    let mut session = Session::new(files, &signals, terminal::is_capable());
    #[cfg(feature = "network")]
    if let Some(config) = cli.network_config() {
        session.play_online(config);
    }
    if let Ok(Some(game)) = cli.game_from_moves() {
        session.start_from(game);
    }
    let (resume, color) = (cli.game.resume.as_deref().map(store::name_of), cli.has_color());
    let mut options = cli.options();
    options.resume = stored_game.as_deref().or(resume.as_deref());

    #[cfg(feature = "network")]
    if cli.full_screen_start().is_some()
        && let Some(ending) = lines::ask_for_invitation(&mut session, color, &signals)?
    {
        return Ok(Exit::from(ending).report());
    }
    let mut screen = None;
    let mut play_in_full_screen = |session: &mut Session, start| {
        screen
            .insert(FullScreen::open(cli.board_style(), color, &signals)?)
            .play(session, &options, start)
    };
    let ending = match cli.full_screen_start() {
        Some(start) => play_in_full_screen(&mut session, start),
        None => lines::play(&mut session, &options, color, &signals).and_then(|ending| {
            ending.map_or_else(|| play_in_full_screen(&mut session, Start::FromLines), Ok)
        }),
    };
    let has_ended = ending.is_ok();
    let exit = ending.map_or_else(|exit| exit, Exit::from).or_signal(&signals);
    let rescued = session.stop(&exit);
    if let Some(screen) = screen {
        screen.close(session.dialogue(), has_ended);
    } else if terminal::is_capable() {
        // A board that was being written should end with a whole line, and in the plain colour.
        io_thread::write_with_timeout(|| io::stdout().flush());
    }
    Ok(exit.report_with(rescued, &signals))
}

fn practise_in_lines(config: practice::Config, color: bool) -> Result<ExitCode, Exit> {
    let signals = Signals::watch().map_err(Exit::cannot_start)?;
    let practice = practice::Practice::new(Store::of_user(), config);
    let exit = lines::practise(practice, color, &signals).unwrap_or_else(|exit| exit);
    Ok(exit.or_signal(&signals).report())
}

fn run_games(cli: &Cli, arguments: &GamesArguments) -> Result<ExitCode, Exit> {
    use history::command;
    let store = &Store::of_user();
    match *arguments {
        GamesArguments { number: Some(number), .. } => {
            return play(cli, Some(command::find(store, number)?.game.name()));
        }
        GamesArguments { export: Some(number), format, .. } => {
            command::export(store, number, format.unwrap_or_default())?
        }
        GamesArguments { delete: Some(number), .. } => {
            command::delete(store, number, lines::answers())?
        }
        GamesArguments { progress: true, .. } => {
            command::print_progress(store).map_err(Exit::cannot_write)?
        }
        GamesArguments { ref filter, .. } => {
            match command::list(store, filter.as_deref().unwrap_or_default()) {
                // As after `| head`.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
                listed => listed.map_err(Exit::cannot_write)?,
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// It fails only when the tournament manager has gone, and then there is nobody to tell.
fn play_for_manager() -> ExitCode {
    gomoku::brain::play().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Any tips go to standard error, since standard output is the record.
fn export(arguments: &ExportArguments) -> Result<String, Exit> {
    let ExportArguments { file, format, review, .. } = arguments;
    let refuse =
        |cause: &dyn Display| Exit::failed(format_args!("cannot export {}", file.display()), cause);
    let loaded = store::load(file, arguments.assumptions()).map_err(|error| refuse(&error))?;
    let has_review = *review || history::is_reviewed(&loaded.table, &Store::of_user());
    let record = gomoku::export::write(&loaded.table, *format, has_review);
    let record = record.map_err(|error| refuse(&error))?;
    loaded.tips.iter().for_each(|tip| _ = writeln!(io::stderr(), "Tip: {tip}."));
    Ok(record)
}

//! Tic-tac-toe for the terminal: the desktop shell round the core's dialogue.

#![cfg_attr(not(feature = "network"), allow(dead_code, reason = "only a network has news"))]

mod audience;
mod cli;
mod driver;
mod exit;
mod gomoku;
mod io_thread;
#[cfg(feature = "network")]
mod net;
mod remote;
mod serial;
mod signals;
mod store;
mod ui;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use tictactoe_core::table::Table;

use cli::{Cli, Command};
use driver::Driver;
use exit::Exit;
use remote::Plan;
use signals::Signals;
use store::Files;
use ui::fullscreen::FullScreen;
use ui::{lines, terminal};

/// glibc's reserves 128 MiB for each thread. Under a lower cap it makes system calls for every
/// allocation there instead, and a long paste takes minutes.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> ExitCode {
    if gomoku::brain::is_called_for() {
        return play_for_manager();
    }
    let cli = Cli::from_arguments();
    let printed =
        |result: io::Result<()>| result.map(|()| ExitCode::SUCCESS).map_err(Exit::cannot_write);
    let result = match &cli.command {
        None => play(&cli, None),
        #[cfg(feature = "network")]
        Some(Command::Host { game, host }) => {
            play(&cli, Some(Box::new(net::Part::host(host, game.r#continue))))
        }
        #[cfg(feature = "network")]
        Some(Command::Join { join, .. }) => {
            play(&cli, Some(Box::new(net::Part::Join(join.clone()))))
        }
        Some(Command::Serial(arguments)) => serial::serve(arguments, cli.seed),
        Some(Command::Brain) => Ok(play_for_manager()),
        Some(Command::Export { file }) => {
            export(file).and_then(|record| printed(io::stdout().write_all(record.as_bytes())))
        }
        Some(Command::Completions { shell }) => printed(cli::print_completions(*shell)),
        Some(Command::Man) => printed(cli::print_man_page()),
    };
    result.unwrap_or_else(Exit::report)
}

fn play(cli: &Cli, plan: Option<Box<dyn Plan>>) -> Result<ExitCode, Exit> {
    let signals = Signals::watch().map_err(Exit::cannot_start)?;
    let mut driver = Driver::new(Files::anywhere(cli.game.resume.as_deref()), plan, &signals);
    let (resume, color) = (cli.game.resume.as_deref().map(store::name_of), cli.has_color());
    let mut options = cli.options();
    options.resume = resume.as_deref();
    if let Ok(Some(game)) = cli.game_from_moves() {
        driver.start_from(game);
    }

    let format = cli.full_screen_format();
    let mut screen = format.map(|format| FullScreen::open(format, color, &signals)).transpose()?;
    let ending = match &mut screen {
        Some(screen) => screen.play(&mut driver, &options),
        None => lines::play(&mut driver, &options, color, &signals),
    };
    let has_ended = ending.is_ok();
    let exit = ending.map_or_else(|exit| exit, Exit::from).or_signal(&signals);
    let rescued = driver.stop(&exit);
    if let Some(screen) = screen {
        screen.close(driver.dialogue(), has_ended);
    } else if terminal::is_capable() {
        // A board that was being written ends with a whole line, and in the plain colour.
        io_thread::attempt(|| io::stdout().flush());
    }
    Ok(exit.report_with(rescued, &signals))
}

/// It fails only when the manager has gone, and then there is nobody to tell.
fn play_for_manager() -> ExitCode {
    gomoku::brain::play().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn export(file: &Path) -> Result<String, Exit> {
    let refuse =
        |cause: &dyn Display| Exit::failed(format_args!("cannot export {}", file.display()), cause);
    let bytes = store::contents_of(file).map_err(|error| refuse(&error))?;
    let table = Table::from_bytes(&bytes).map_err(|error| refuse(&error))?;
    gomoku::record::write(&table).map_err(|error| refuse(&error))
}

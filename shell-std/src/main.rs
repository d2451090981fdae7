//! Tic-tac-toe for the terminal: the desktop shell round the core's dialogue.

mod cli;
mod exit;
mod fullscreen;
mod lines;
mod palette;
mod serial;
mod signals;
mod storage;
mod thinker;

use std::io;
use std::process::ExitCode;

use tictactoe_core::Dense;

use cli::{Cli, Command};
use exit::Exit;
use signals::Signals;

/// The longest answer, and so the longest filename.
const MAX_LINE_BYTES: usize = 4096;

type Dialogue = tictactoe_core::dialogue::Dialogue<Dense, MAX_LINE_BYTES>;

fn main() -> ExitCode {
    let cli = Cli::from_arguments();
    let printed =
        |result: io::Result<()>| result.map(|()| ExitCode::SUCCESS).map_err(Exit::cannot_write);
    let result = match &cli.command {
        None => play(&cli),
        Some(Command::Serial(arguments)) => serial::serve(arguments, cli.seed),
        Some(Command::Completions { shell }) => printed(cli::print_completions(*shell)),
        Some(Command::Man) => printed(cli::print_man_page()),
    };
    result.unwrap_or_else(Exit::report)
}

fn play(cli: &Cli) -> Result<ExitCode, Exit> {
    let signals = Signals::watch()?;
    let mut dialogue = Box::new(Dialogue::new());
    let front_end = if cli.game.fullscreen { fullscreen::play } else { lines::play };
    let ending = front_end(&mut dialogue, &cli.options(), cli.game.color.is_on(), &signals);
    Ok(storage::rescue_and_exit(
        dialogue.unsaved_game(),
        ending.map_or_else(|exit| exit, Exit::from),
    ))
}

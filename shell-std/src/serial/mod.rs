//! `tictactoe serial`: the serial shell on one of this machine's ports.

mod marks;
mod open;
mod port;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use tictactoe_core::{Dense, Seed};
use tictactoe_serial::{Console, Shell};

use crate::cli::{SerialArguments, plain_options};
use crate::exit::Exit;
use crate::session::{search_memory, thinking_time};
use crate::signals::Signals;
use crate::store::{ExitKind, Files, Store};
use port::BufferedPort;

/// Serves one dialogue after another, until a signal comes or the port fails.
pub fn serve(arguments: &SerialArguments, seed: Option<Seed>) -> Result<ExitCode, Exit> {
    let signals = Signals::watch().map_err(Exit::cannot_start)?;
    let line = match &arguments.port {
        Some(path) => open::port(path, arguments.baud),
        None => open::pseudo_terminal(arguments.baud),
    }?;
    let mut saves = Files::within(Store::of_user(), &arguments.saves).map_err(|error| {
        Exit::failed(format_args!("cannot keep saves in {}", arguments.saves.display()), error)
    })?;
    let lost = |cause: &dyn std::fmt::Display| {
        Exit::failed(format_args!("lost the port {}", line.path.display()), cause)
    };
    let port =
        BufferedPort::new(line.port, line.marks, signals.clone()).map_err(|error| lost(&error))?;
    if arguments.port.is_none() {
        writeln!(io::stdout(), "{}", line.path.display()).map_err(Exit::cannot_write)?;
    }

    let (mut memory, started) = (search_memory(), Instant::now());
    let mut clock = || started.elapsed();
    let mut console = Console::new(port).with_saves(&mut saves).with_search(
        &mut memory,
        &mut clock,
        thinking_time(plain_options(seed).seeding),
    );
    let mut shell = Box::new(Shell::<Dense>::new());
    let failure = loop {
        if let Err(error) = shell.run(&mut console, &plain_options(seed)) {
            break lost(&error);
        }
    };
    // The players on the line cannot have chosen to stop the server.
    let rescued = saves.stop(shell.dialogue(), ExitKind::Forced);
    Ok(failure.or_signal(&signals).report_with(rescued, &signals))
}

//! Each function compiles only if its driver has the traits that the shell's README says it has.

#![no_std]

use core::pin::pin;

use embassy_rp::uart::{BufferedUart, BufferedUartRx, BufferedUartTx};
use rp2040_hal::uart::{Enabled, UartDevice, UartPeripheral, ValidUartPinout};
use tictactoe_core::Sparse;
use tictactoe_core::dialogue::Options;
use tictactoe_serial::{AsyncPort, AsyncShell, Console, Port, listen};

pub fn rp2040_hal<D: UartDevice, P: ValidUartPinout<D>>(
    uart: UartPeripheral<Enabled, D, P>,
) -> impl Port {
    uart
}

pub fn embassy_rp_blocking(uart: BufferedUart) -> impl Port {
    uart
}

pub async fn embassy_rp_async(reader: BufferedUartRx, writer: BufferedUartTx) -> bool {
    let listener = pin!(listen(reader));
    let mut console = Console::new(AsyncPort::new(listener, writer));
    AsyncShell::<Sparse<9>>::new().run(&mut console, &Options::default()).await.is_ok()
}

/// It compiles only if the feature `defmt` covers the errors, commands and events.
pub fn with_defmt() -> impl defmt::Format {
    use tictactoe_core::{RulesError, dialogue, save, table};
    use tictactoe_serial::{FlashError, LayoutError, PortError};

    type TableValues = (table::Command, table::Change, table::Event, table::CommandError);
    type DialogueValues = (dialogue::Input<'static>, dialogue::Event, dialogue::Status);
    type CoreErrors = (RulesError, save::LoadError, dialogue::ParseError, table::RestoreError<u8>);
    type SerialErrors = (FlashError<u8>, LayoutError, PortError<u8>);
    None::<(TableValues, DialogueValues, CoreErrors, SerialErrors)>
}

//! Opens a serial port for this program alone, or makes a pseudo-terminal.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serial2::{KeepSettings, SerialPort, Settings};

use super::marks::ErrorMarkParser;
use crate::exit::Exit;

pub struct OpenPort {
    pub port: SerialPort,
    /// Set if the system marks line errors in the port's input.
    pub marks: Option<ErrorMarkParser>,
    /// The port's path. For a pseudo-terminal, it is the one that a terminal program opens.
    pub path: PathBuf,
    /// Holding a pseudo-terminal's far end open lets terminal programs come and go.
    _far_end: Option<SerialPort>,
}

pub fn port(path: &Path, baud: u32) -> Result<OpenPort, Exit> {
    let refuse = |error: io::Error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such port".into(),
            _ if is_busy(&error, cfg!(windows)) => "it is busy; another program is using it".into(),
            _ => format!("it cannot be used as a serial port at {baud} baud: {error}"),
        };
        Exit::failed(format_args!("cannot open {}", path.display()), cause)
    };
    // Lock first, so as not to change the settings of a port that another program is using.
    let port = SerialPort::open(path, KeepSettings).map_err(refuse)?;
    #[cfg(unix)]
    lock(&port).map_err(refuse)?;
    // All in one call, since on macOS any later one would undo a rate over 230,400 baud.
    let settings = raw_settings(&port, baud).map_err(refuse)?;
    #[cfg(unix)]
    let settings = with_error_marks(settings);
    port.set_configuration(&settings).map_err(refuse)?;
    let marks = cfg!(unix).then(ErrorMarkParser::default);
    Ok(OpenPort { port, marks, path: path.to_owned(), _far_end: None })
}

#[cfg(unix)]
pub fn pseudo_terminal(baud: u32) -> Result<OpenPort, Exit> {
    let make = || {
        let (port, far_end) = SerialPort::pair()?;
        far_end.set_configuration(&raw_settings(&far_end, baud)?)?;
        let path = nix::unistd::ttyname(&far_end)?;
        io::Result::Ok(OpenPort { port, marks: None, path, _far_end: Some(far_end) })
    };
    make().map_err(|error| Exit::failed("cannot make a pseudo-terminal", error))
}

#[cfg(not(unix))]
pub fn pseudo_terminal(_: u32) -> Result<OpenPort, Exit> {
    Err(Exit::Failed("this system has no pseudo-terminals; give a port instead".into()))
}

/// The lock belongs to the open port, and so outlasts this second handle on it.
#[cfg(unix)]
fn lock(port: &impl std::os::fd::AsFd) -> io::Result<()> {
    Ok(std::fs::File::from(port.as_fd().try_clone_to_owned()?).try_lock()?)
}

/// Windows gives a port to one program, and denies the next access or reports a sharing violation.
fn is_busy(error: &io::Error, is_windows: bool) -> bool {
    matches!(error.kind(), ErrorKind::ResourceBusy | ErrorKind::WouldBlock)
        || is_windows && matches!(error.raw_os_error(), Some(5 | 32))
}

/// Raw, 8N1 and no flow control.
fn raw_settings(port: &SerialPort, baud: u32) -> io::Result<Settings> {
    let mut settings = port.get_configuration()?;
    settings.set_raw();
    settings.set_baud_rate(baud).map(|()| settings)
}

/// Turns the receiver on whatever the modem lines say, and has framing errors and breaks marked
/// in the input. Raw mode would drop both silently.
#[cfg(unix)]
fn with_error_marks(mut settings: Settings) -> Settings {
    use nix::libc::{CLOCAL, CREAD, IGNBRK, IGNPAR, INPCK, PARMRK};

    let mode = settings.as_termios_mut();
    mode.c_cflag |= CLOCAL | CREAD;
    mode.c_iflag = mode.c_iflag & !(IGNPAR | IGNBRK) | INPCK | PARMRK;
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_port_that_is_denied_is_busy() {
        let is_busy = |code, is_windows| is_busy(&io::Error::from_raw_os_error(code), is_windows);
        assert!(is_busy(5, true) && is_busy(32, true) && !is_busy(5, false) && !is_busy(2, true));
    }
}

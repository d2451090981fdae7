//! Opens a serial port for this program alone, or makes a pseudo-terminal.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serial2::{KeepSettings, SerialPort};

use super::marks::DamageMarks;
use crate::exit::Exit;

pub struct OpenPort {
    pub port: SerialPort,
    /// Reads the system's marks, if it puts any in what `port` receives.
    pub marks: Option<DamageMarks>,
    /// What a terminal program opens, or what was opened.
    pub path: PathBuf,
    /// Holding a pseudo-terminal's far end open lets terminal programs come and go.
    _far_end: Option<SerialPort>,
}

pub fn port(path: &Path, baud: u32) -> Result<OpenPort, Exit> {
    let refuse = |error: io::Error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such port".into(),
            ErrorKind::ResourceBusy | ErrorKind::WouldBlock => {
                "it is busy; another program is using it".into()
            }
            _ => format!("it cannot be used as a serial port at {baud} baud: {error}"),
        };
        Exit::failed(format_args!("cannot open {}", path.display()), cause)
    };
    // The settings of a busy port are another program's, so the lock comes first.
    let mut port = SerialPort::open(path, KeepSettings).map_err(refuse)?;
    #[cfg(unix)]
    lock(&port).map_err(refuse)?;
    configure(&mut port, baud).map_err(refuse)?;
    #[cfg(unix)]
    report_damage(&port).map_err(refuse)?;
    let marks = cfg!(unix).then(DamageMarks::default);
    Ok(OpenPort { port, marks, path: path.to_owned(), _far_end: None })
}

#[cfg(unix)]
pub fn pseudo_terminal(baud: u32) -> Result<OpenPort, Exit> {
    let make = || {
        let (port, mut far_end) = SerialPort::pair()?;
        configure(&mut far_end, baud)?;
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

/// Raw, 8N1 and no flow control.
fn configure(port: &mut SerialPort, baud: u32) -> io::Result<()> {
    let mut settings = port.get_configuration()?;
    settings.set_raw();
    settings.set_baud_rate(baud)?;
    port.set_configuration(&settings)
}

/// Turns the receiver on whatever the modem lines say, and has a byte with a framing error, or a
/// break, marked in the input. The raw mode drops both without a word.
#[cfg(unix)]
fn report_damage(port: &SerialPort) -> io::Result<()> {
    use nix::sys::termios::{ControlFlags, InputFlags, SetArg, tcgetattr, tcsetattr};

    let mut mode = tcgetattr(port)?;
    mode.control_flags |= ControlFlags::CLOCAL | ControlFlags::CREAD;
    mode.input_flags -= InputFlags::IGNPAR | InputFlags::IGNBRK;
    mode.input_flags |= InputFlags::INPCK | InputFlags::PARMRK;
    Ok(tcsetattr(port, SetArg::TCSANOW, &mode)?)
}

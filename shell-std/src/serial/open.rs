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
    rustix::fs::flock(&port, rustix::fs::FlockOperation::NonBlockingLockExclusive)
        .map_err(|error| refuse(error.into()))?;
    configure(&mut port, baud).map_err(refuse)?;
    #[cfg(unix)]
    report_damage(&port).map_err(refuse)?;
    let marks = cfg!(unix).then(DamageMarks::default);
    Ok(OpenPort { port, marks, path: path.to_owned(), _far_end: None })
}

#[cfg(unix)]
pub fn pseudo_terminal(baud: u32) -> Result<OpenPort, Exit> {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;

    let make = || {
        let (port, mut far_end) = SerialPort::pair()?;
        configure(&mut far_end, baud)?;
        let path = OsString::from_vec(rustix::pty::ptsname(&port, Vec::new())?.into_bytes()).into();
        io::Result::Ok(OpenPort { port, marks: None, path, _far_end: Some(far_end) })
    };
    make().map_err(|error| Exit::failed("cannot make a pseudo-terminal", error))
}

#[cfg(not(unix))]
pub fn pseudo_terminal(_: u32) -> Result<OpenPort, Exit> {
    Err(Exit::Failed("this system has no pseudo-terminals; give a port instead".into()))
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
    use rustix::termios::{ControlModes, InputModes, OptionalActions, tcgetattr, tcsetattr};

    let mut mode = tcgetattr(port)?;
    mode.control_modes |= ControlModes::CLOCAL | ControlModes::CREAD;
    mode.input_modes -= InputModes::IGNPAR | InputModes::IGNBRK;
    mode.input_modes |= InputModes::INPCK | InputModes::PARMRK;
    Ok(tcsetattr(port, OptionalActions::Now, &mode)?)
}

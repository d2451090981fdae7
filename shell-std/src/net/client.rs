//! A guest's socket. It connects to the host, and connects again whenever the connection breaks.

use std::io::{self, ErrorKind};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use tictactoe_core::shell_support::Escaped;

use super::channel::{self, ConnectError, Reader, Writer};
use super::joining::{Credentials, KeyError, SeatChoice};
use super::keys::{KeyPair, PublicKey, Secret};
use super::message::{self, SeatInfo, Standing, ToGuest, ToHost};
use crate::store::Store;

/// How long to try for a connection. With a handshake's 5 seconds, a failure is known within 10.
const CONNECT_TIME: Duration = Duration::from_secs(4);
const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// The seats, and the people whom the host knows besides.
type SeatList = (Vec<SeatInfo>, Vec<(PublicKey, Standing)>);

#[derive(Debug, thiserror::Error)]
enum JoinError {
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error("cannot make a key: {0}")]
    Random(#[from] io::Error),
}

pub enum ClientEvent {
    /// With the way to send messages on the new connection.
    Connected(Sender<ToHost>),
    Message(ToGuest),
    Disconnected,
    /// Why the game cannot be joined. It is the last event.
    Failed(String),
}

pub struct Client {
    /// `HOST:PORT`. The name is looked up for each connection.
    pub address: String,
    pub secret: Secret,
    pub store: Store,
    /// Passes an event to the terminal, and returns whether that is still there. It may wait.
    pub post: Box<dyn Fn(ClientEvent) -> bool + Send>,
    /// The terminal holds this for as long as it wants the game.
    pub terminal: Weak<()>,
}

impl Client {
    /// Joins the game on a thread of its own.
    pub fn start(self, choice: SeatChoice) -> io::Result<()> {
        let run = move || {
            let address = Escaped(&self.address);
            let cause = match self.run(&choice) {
                Ok(()) => return,
                Err(JoinError::Connect(cause @ ConnectError::Unreachable(_))) => {
                    format!("cannot reach the host at {address}: {cause}")
                }
                Err(JoinError::Connect(cause)) => format!("cannot join at {address}: {cause}"),
                Err(cause) => cause.to_string(),
            };
            (self.post)(ClientEvent::Failed(cause));
        };
        thread::Builder::new().spawn(run).map(drop)
    }

    fn run(&self, choice: &SeatChoice) -> Result<(), JoinError> {
        let (asking_keys, keys) = (channel::generate_keys()?, channel::generate_keys()?);
        let (seats, visitors) = retry_briefly(|time| self.list_seats(&asking_keys, time))?;
        let mut credentials =
            Credentials::choose(&self.store, self.secret, (&seats, &visitors), choice, keys)?;
        let mut is_over = retry_briefly(|time| self.play(&mut credentials, time))?;
        // Whoever has once been let in keeps trying, unless the host can never take them again.
        while !is_over {
            thread::sleep(RETRY_PAUSE);
            if self.terminal.strong_count() == 0 {
                break;
            }
            is_over = match self.play(&mut credentials, CONNECT_TIME) {
                Err(error @ ConnectError::Version(_)) => return Err(error.into()),
                result => result.unwrap_or(false),
            };
        }
        Ok(())
    }

    fn list_seats(&self, keys: &KeyPair, time: Duration) -> Result<SeatList, ConnectError> {
        let (_stream, mut reader, _writer) = self.connect(keys, &ToHost::ListSeats, time)?;
        match next_message(&mut reader)? {
            ToGuest::SeatList(seats, visitors) => Ok((seats, visitors)),
            _ => Err(ConnectError::NotAHost),
        }
    }

    /// Follows the game on one connection. Returns whether that was the end for this guest.
    fn play(&self, credentials: &mut Credentials, time: Duration) -> Result<bool, ConnectError> {
        let (stream, mut reader, writer) =
            self.connect(&credentials.keys, &credentials.hello(), time)?;
        // Each connection has its own queue, so nothing that was meant for one is sent on the next.
        let (sender, queue) = mpsc::channel::<ToHost>();
        thread::Builder::new().spawn(move || {
            writer.send_all(&queue, |writer, message| writer.write(&message::encode(&message)));
        })?;
        let mut is_over = !(self.post)(ClientEvent::Connected(sender));
        while !is_over && let Ok(message) = next_message(&mut reader) {
            credentials.observe(&message);
            is_over = matches!(message, ToGuest::Dismissed(_));
            is_over |= !(self.post)(ClientEvent::Message(message));
        }
        let _ = stream.shutdown(Shutdown::Both);
        if is_over || !(self.post)(ClientEvent::Disconnected) {
            Ok(true)
        } else if credentials.has_joined() {
            Ok(false)
        } else {
            Err(io::Error::from(ErrorKind::ConnectionReset).into())
        }
    }

    /// Connects within `time`, makes the handshake, and sends the first message.
    fn connect(
        &self,
        keys: &KeyPair,
        first: &ToHost,
        time: Duration,
    ) -> Result<(Arc<TcpStream>, Reader, Writer), ConnectError> {
        let addresses: Vec<_> = self.address.to_socket_addrs()?.collect();
        let mut stream = Err(ErrorKind::AddrNotAvailable.into());
        for address in &addresses {
            let share = time / addresses.len() as u32;
            stream = stream.or_else(|_: io::Error| TcpStream::connect_timeout(address, share));
        }
        let stream = Arc::new(stream?);
        let (reader, mut writer) = channel::connect(Arc::clone(&stream), keys, self.secret)?;
        writer.write(&message::encode(first))?;
        Ok((stream, reader, writer))
    }
}

/// Repeats `attempt` for a few seconds while the host cannot be reached. It is given the time left.
fn retry_briefly<T>(
    mut attempt: impl FnMut(Duration) -> Result<T, ConnectError>,
) -> Result<T, ConnectError> {
    let deadline = Instant::now() + CONNECT_TIME;
    loop {
        match attempt(deadline.saturating_duration_since(Instant::now()).max(RETRY_PAUSE)) {
            Err(ConnectError::Unreachable(_)) if Instant::now() + RETRY_PAUSE < deadline => {
                thread::sleep(RETRY_PAUSE);
            }
            result => return result,
        }
    }
}

/// Skips heartbeats.
fn next_message(reader: &mut Reader) -> io::Result<ToGuest> {
    loop {
        let frame = reader.read()?;
        if !frame.is_empty() {
            return message::decode(&frame).ok_or(ErrorKind::InvalidData.into());
        }
    }
}

//! A connection on which every frame is encrypted and authenticated, by Noise.

use std::cmp::Ordering;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use snow::{Builder, HandshakeState, StatelessTransportState};

use super::keys::{KeyPair, PublicKey, Secret};
use super::message::VERSION;

const PATTERN: &str = "Noise_XXpsk0_25519_ChaChaPoly_BLAKE2s";
/// The first bytes that each side sends.
const GREETING: [u8; 4] = [b'T', b'T', b'T', VERSION];
const TAG_BYTES: usize = 16;
/// The limit for a frame of the handshake, and for every frame that a guest sends.
const SHORT_FRAME_BYTES: usize = 512;

const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// An empty frame is sent after this much silence.
const HEARTBEAT: Duration = Duration::from_secs(4);
/// A connection on which a frame takes longer than this to come or go is broken.
const FRAME_TIME: Duration = Duration::from_secs(12);

/// A new key pair, from the system's random numbers.
pub fn generate_keys() -> io::Result<KeyPair> {
    let pair = builder().generate_keypair().map_err(io::Error::other)?;
    let bytes = |key: Vec<u8>| key.try_into().or(Err(io::Error::from(ErrorKind::InvalidData)));
    Ok(KeyPair { private: bytes(pair.private)?, public: PublicKey(bytes(pair.public)?) })
}

/// Why a guest could not connect.
#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("the host speaks version {0} of the game's network protocol, and this program version {VERSION}; {who} must upgrade", who = if *_0 < VERSION { "the host" } else { "you" })]
    Version(u8),
    #[error("whatever answers there is no host of this game; check the address and the port")]
    NotAHost,
    #[error("the host does not know that invitation; it may be for an earlier game")]
    UnknownInvitation,
    #[error("{}", explain(.0))]
    Unreachable(#[from] io::Error),
}

/// What went wrong, and what to check.
fn explain(error: &io::Error) -> String {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    match error.kind() {
        ErrorKind::ConnectionRefused => "nothing listens there; check that the host's game is \
            still open, and that its firewall lets that port in"
            .into(),
        ErrorKind::TimedOut => "nothing answered in time; check that both computers are on one \
            network, and that the host's firewall lets that port in"
            .into(),
        ErrorKind::HostUnreachable | ErrorKind::NetworkUnreachable => "there is no route to it; \
            check that both computers are on one network, or give another address with --address"
            .into(),
        UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe => "the connection was \
            closed without an answer; if it goes through a tunnel or a forwarded port, check that \
            the host's game is open behind it"
            .into(),
        _ => format!("{error}; check that the address is right, and has the form HOST:PORT"),
    }
}

/// Why the host turned a connection away.
#[derive(Debug, thiserror::Error)]
pub enum AcceptError {
    #[error(transparent)]
    Version(WrongVersion),
    #[error(transparent)]
    Other(#[from] io::Error),
}

/// What the host is told of a guest with another version of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WrongVersion {
    #[error("a guest with an older version of this program could not join; they must upgrade")]
    Older,
    #[error("a guest with a newer version of this program could not join; you must upgrade")]
    Newer,
}

pub struct Reader {
    stream: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    frames: u64,
    max_frame_bytes: usize,
}

pub struct Writer {
    stream: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    frames: u64,
}

/// A guest's side of the handshake.
pub fn connect(
    stream: Arc<TcpStream>,
    keys: &KeyPair,
    secret: Secret,
) -> Result<(Reader, Writer), ConnectError> {
    let deadline = Instant::now() + HANDSHAKE_TIME;
    (&*stream).write_all(&GREETING)?;
    match read_greeting(&stream, deadline)? {
        GREETING => {}
        [b'T', b'T', b'T', version] => return Err(ConnectError::Version(version)),
        _ => return Err(ConnectError::NotAHost),
    }
    let mut handshake = Handshake::new(stream, keys, secret, true, deadline)?;
    handshake.write()?;
    handshake.read().map_err(|error| match error.kind() {
        ErrorKind::TimedOut => ConnectError::from(error),
        _ => ConnectError::UnknownInvitation,
    })?;
    if Secret::of(handshake.other_key()?) != secret {
        return Err(ConnectError::NotAHost);
    }
    handshake.write()?;
    Ok(handshake.finish(u16::MAX.into())?)
}

/// The host's side. It returns the guest's key too.
pub fn accept(
    stream: Arc<TcpStream>,
    keys: &KeyPair,
) -> Result<(Reader, Writer, PublicKey), AcceptError> {
    let deadline = Instant::now() + HANDSHAKE_TIME;
    let [b'T', b'T', b'T', version] = read_greeting(&stream, deadline)? else {
        return Err(io::Error::from(ErrorKind::InvalidData).into());
    };
    (&*stream).write_all(&GREETING)?;
    match version.cmp(&VERSION) {
        Ordering::Less => return Err(AcceptError::Version(WrongVersion::Older)),
        Ordering::Greater => return Err(AcceptError::Version(WrongVersion::Newer)),
        Ordering::Equal => {}
    }
    let secret = Secret::of(keys.public);
    let mut handshake = Handshake::new(stream, keys, secret, false, deadline)?;
    handshake.read()?;
    handshake.write()?;
    handshake.read()?;
    let key = handshake.other_key()?;
    let (reader, writer) = handshake.finish(SHORT_FRAME_BYTES)?;
    Ok((reader, writer, key))
}

impl Reader {
    /// The next frame, which is empty if it is only a heartbeat.
    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let encrypted =
            read_frame(&self.stream, self.max_frame_bytes, Instant::now() + FRAME_TIME)?;
        let mut frame = vec![0; encrypted.len()];
        let length =
            self.cipher.read_message(self.frames, &encrypted, &mut frame).map_err(invalid)?;
        self.frames += 1;
        frame.truncate(length);
        Ok(frame)
    }
}

impl Writer {
    pub fn write(&mut self, frame: &[u8]) -> io::Result<()> {
        let mut encrypted = vec![0; frame.len() + TAG_BYTES];
        self.cipher.write_message(self.frames, frame, &mut encrypted).map_err(invalid)?;
        self.frames += 1;
        write_frame(&self.stream, &encrypted)
    }

    /// Passes each item to `send`, and sends heartbeats in between, until the items' sender is gone.
    pub fn send_all<T>(
        mut self,
        items: &Receiver<T>,
        send: impl Fn(&mut Self, T) -> io::Result<()>,
    ) {
        let how = loop {
            let sent = match items.recv_timeout(HEARTBEAT) {
                Ok(item) => send(&mut self, item),
                Err(RecvTimeoutError::Timeout) => self.write(&[]),
                // Closing both ways could drop the last message before they are read.
                Err(RecvTimeoutError::Disconnected) => break Shutdown::Write,
            };
            if sent.is_err() {
                break Shutdown::Both;
            }
        };
        let _ = self.stream.shutdown(how);
    }
}

struct Handshake {
    stream: Arc<TcpStream>,
    state: HandshakeState,
    deadline: Instant,
}

impl Handshake {
    fn new(
        stream: Arc<TcpStream>,
        keys: &KeyPair,
        secret: Secret,
        is_guest: bool,
        deadline: Instant,
    ) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(FRAME_TIME))?;
        let shared = secret.derive("handshake");
        let build = || {
            let builder =
                builder().prologue(&GREETING)?.psk(0, &shared)?.local_private_key(&keys.private)?;
            if is_guest { builder.build_initiator() } else { builder.build_responder() }
        };
        Ok(Self { stream, state: build().map_err(invalid)?, deadline })
    }

    fn write(&mut self) -> io::Result<()> {
        let mut frame = [0; SHORT_FRAME_BYTES];
        let length = self.state.write_message(&[], &mut frame).map_err(invalid)?;
        write_frame(&self.stream, &frame[..length])
    }

    fn read(&mut self) -> io::Result<()> {
        let frame = read_frame(&self.stream, SHORT_FRAME_BYTES, self.deadline)?;
        self.state.read_message(&frame, &mut [0; SHORT_FRAME_BYTES]).map(drop).map_err(invalid)
    }

    fn other_key(&self) -> io::Result<PublicKey> {
        let key = self.state.get_remote_static().and_then(|key| key.try_into().ok());
        key.map(PublicKey).ok_or(ErrorKind::InvalidData.into())
    }

    fn finish(self, max_frame_bytes: usize) -> io::Result<(Reader, Writer)> {
        let cipher = Arc::new(self.state.into_stateless_transport_mode().map_err(invalid)?);
        let writer =
            Writer { stream: Arc::clone(&self.stream), cipher: Arc::clone(&cipher), frames: 0 };
        Ok((Reader { stream: self.stream, cipher, frames: 0, max_frame_bytes }, writer))
    }
}

fn builder<'a>() -> Builder<'a> {
    Builder::new(PATTERN.parse().expect("the pattern is a constant"))
}

fn invalid(error: snow::Error) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, error.to_string())
}

fn write_frame(mut stream: &TcpStream, frame: &[u8]) -> io::Result<()> {
    let length = u16::try_from(frame.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_le_bytes()[..], frame].concat())
}

fn read_frame(
    stream: &TcpStream,
    max_frame_bytes: usize,
    deadline: Instant,
) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    WithDeadline(stream, deadline).read_exact(&mut length)?;
    let length =
        Some(usize::from(u16::from_le_bytes(length))).filter(|&length| length <= max_frame_bytes);
    let mut frame = vec![0; length.ok_or(ErrorKind::InvalidData)?];
    WithDeadline(stream, deadline).read_exact(&mut frame).map(|()| frame)
}

fn read_greeting(stream: &TcpStream, deadline: Instant) -> io::Result<[u8; 4]> {
    let mut greeting = [0; 4];
    WithDeadline(stream, deadline).read_exact(&mut greeting).map(|()| greeting)
}

/// A stream with one deadline for all reads together, so that sending a byte at a time gains nothing.
struct WithDeadline<'a>(&'a TcpStream, Instant);

impl Read for WithDeadline<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        self.0.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => ErrorKind::TimedOut.into(),
            _ => error,
        })
    }
}

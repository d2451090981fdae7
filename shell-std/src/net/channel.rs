//! A connection on which every frame is encrypted and authenticated, by Noise.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState, StatelessTransportState};

use super::invitation::Secret;
use super::protocol::message::Key;

const PATTERN: &str = "Noise_XXpsk0_25519_ChaChaPoly_BLAKE2s";
/// `TTT`, and a version: the guest's newest, and then the one that the host will speak.
const GREETING: [u8; 4] = *b"TTT\x01";
const TAG_BYTES: usize = 16;
/// No frame of a handshake or from a guest needs half of this.
pub const SHORT_FRAME_BYTES: usize = 512;

const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// An empty frame is sent after this much silence.
const HEARTBEAT: Duration = Duration::from_secs(4);
/// A link on which a frame takes longer than this to come or go is broken.
const PATIENCE: Duration = Duration::from_secs(12);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Identity {
    private: [u8; 32],
    pub public: Key,
}

impl Identity {
    /// From the system's random numbers.
    pub fn generate() -> io::Result<Self> {
        let pair = builder().generate_keypair().map_err(io::Error::other)?;
        let bytes = |key: Vec<u8>| key.try_into().or(Err(io::Error::from(ErrorKind::InvalidData)));
        Ok(Self { private: bytes(pair.private)?, public: Key(bytes(pair.public)?) })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Unconnected {
    #[error("the host runs version {0} of the game's messages, and this program only version 1")]
    Version(u8),
    #[error("whatever answers at that address is no host of this game")]
    Stranger,
    #[error("the host does not know that invitation; it may be for an earlier game")]
    Uninvited,
    #[error("cannot reach the host: {0}")]
    Unreachable(#[from] io::Error),
}

pub struct Reader {
    stream: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    frames: u64,
    longest: usize,
}

pub struct Writer {
    stream: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    frames: u64,
}

/// A guest's side of the handshake.
pub fn call(
    stream: Arc<TcpStream>,
    identity: &Identity,
    secret: Secret,
) -> Result<(Reader, Writer), Unconnected> {
    let deadline = Instant::now() + HANDSHAKE_TIME;
    (&*stream).write_all(&GREETING)?;
    match read_greeting(&stream, deadline)? {
        GREETING => {}
        [b'T', b'T', b'T', version] => return Err(Unconnected::Version(version)),
        _ => return Err(Unconnected::Stranger),
    }
    let mut shake = Handshake::new(stream, identity, secret, [GREETING; 2], true, deadline)?;
    shake.write()?;
    shake.read().map_err(|error| match error.kind() {
        ErrorKind::TimedOut => Unconnected::from(error),
        _ => Unconnected::Uninvited,
    })?;
    if Secret::of(shake.other_key()?) != secret {
        return Err(Unconnected::Stranger);
    }
    shake.write()?;
    Ok(shake.finish(u16::MAX.into())?)
}

/// The host's side. It returns the guest's key too.
pub fn answer(stream: Arc<TcpStream>, identity: &Identity) -> io::Result<(Reader, Writer, Key)> {
    let deadline = Instant::now() + HANDSHAKE_TIME;
    let greeting @ [b'T', b'T', b'T', 1..=255] = read_greeting(&stream, deadline)? else {
        return Err(ErrorKind::InvalidData.into());
    };
    (&*stream).write_all(&GREETING)?;
    let secret = Secret::of(identity.public);
    let mut shake =
        Handshake::new(stream, identity, secret, [greeting, GREETING], false, deadline)?;
    shake.read()?;
    shake.write()?;
    shake.read()?;
    let key = shake.other_key()?;
    shake.finish(SHORT_FRAME_BYTES).map(|(reader, writer)| (reader, writer, key))
}

impl Reader {
    /// The next frame, which is empty if it is only a sign of life.
    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let sealed = read_frame(&self.stream, self.longest, Instant::now() + PATIENCE)?;
        let mut frame = vec![0; sealed.len()];
        let length = self.cipher.read_message(self.frames, &sealed, &mut frame).map_err(invalid)?;
        self.frames += 1;
        frame.truncate(length);
        Ok(frame)
    }
}

impl Writer {
    pub fn write(&mut self, frame: &[u8]) -> io::Result<()> {
        let mut sealed = vec![0; frame.len() + TAG_BYTES];
        self.cipher.write_message(self.frames, frame, &mut sealed).map_err(invalid)?;
        self.frames += 1;
        write_frame(&self.stream, &sealed)
    }

    /// Passes each item to `send`, and keeps the link alive between them, until their sender is gone.
    pub fn serve<T>(mut self, items: &Receiver<T>, send: impl Fn(&mut Self, T) -> io::Result<()>) {
        let how = loop {
            let sent = match items.recv_timeout(HEARTBEAT) {
                Ok(item) => send(&mut self, item),
                Err(RecvTimeoutError::Timeout) => self.write(&[]),
                // Closing both ways could drop the last words before they are read.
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
        identity: &Identity,
        secret: Secret,
        greetings: [[u8; 4]; 2],
        is_guest: bool,
        deadline: Instant,
    ) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        let shared = secret.derive("handshake");
        let build = || {
            let builder = builder()
                .prologue(greetings.as_flattened())?
                .psk(0, &shared)?
                .local_private_key(&identity.private)?;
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

    fn other_key(&self) -> io::Result<Key> {
        let key = self.state.get_remote_static().and_then(|key| key.try_into().ok());
        key.map(Key).ok_or(ErrorKind::InvalidData.into())
    }

    fn finish(self, longest: usize) -> io::Result<(Reader, Writer)> {
        let cipher = Arc::new(self.state.into_stateless_transport_mode().map_err(invalid)?);
        let writer =
            Writer { stream: Arc::clone(&self.stream), cipher: Arc::clone(&cipher), frames: 0 };
        Ok((Reader { stream: self.stream, cipher, frames: 0, longest }, writer))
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

fn read_frame(stream: &TcpStream, longest: usize, deadline: Instant) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    Timed(stream, deadline).read_exact(&mut length)?;
    let length = Some(usize::from(u16::from_le_bytes(length))).filter(|&length| length <= longest);
    let mut frame = vec![0; length.ok_or(ErrorKind::InvalidData)?];
    Timed(stream, deadline).read_exact(&mut frame).map(|()| frame)
}

fn read_greeting(stream: &TcpStream, deadline: Instant) -> io::Result<[u8; 4]> {
    let mut greeting = [0; 4];
    Timed(stream, deadline).read_exact(&mut greeting).map(|()| greeting)
}

/// A deadline for all reads together, which a trickle of bytes cannot put off.
struct Timed<'a>(&'a TcpStream, Instant);

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        self.0.set_read_timeout(Some(left.ok_or(ErrorKind::TimedOut)?))?;
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => ErrorKind::TimedOut.into(),
            _ => error,
        })
    }
}

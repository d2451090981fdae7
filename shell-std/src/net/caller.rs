//! A guest's socket: it calls the host, and calls again for as long as the link is broken.

use std::io::{self, ErrorKind};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use tictactoe_core::table::Name;

use super::channel::{self, Identity, Unconnected};
use super::invitation::Secret;
use super::protocol::message::{self, ToGuest, ToHost, Wish};
use super::{News, Newsdesk};

/// For the first connection. With a handshake's 5 seconds, it keeps within 10.
const FIRST_PATIENCE: Duration = Duration::from_secs(4);
const PAUSE: Duration = Duration::from_millis(500);

pub struct Caller {
    /// `HOST:PORT`, which is looked up anew for each call.
    pub address: String,
    pub secret: Secret,
    pub identity: Identity,
    pub wish: Wish,
    pub name: Option<Name>,
    pub news: Newsdesk,
}

/// How a connection ended.
#[derive(Clone, Copy, PartialEq)]
enum Parting {
    Unwelcomed,
    Broken,
    Dismissed,
}

impl Caller {
    pub fn run(mut self) {
        let (deadline, mut has_joined) = (Instant::now() + FIRST_PATIENCE, false);
        loop {
            let left = if has_joined {
                FIRST_PATIENCE
            } else {
                deadline.saturating_duration_since(Instant::now())
            };
            let failure = match self
                .connect(left.max(PAUSE))
                .map_err(Unconnected::from)
                .and_then(|stream| self.talk(&stream))
            {
                Ok(Parting::Dismissed) => return,
                Ok(parting) => {
                    has_joined |= parting == Parting::Broken;
                    self.news.post(News::Lost);
                    io::Error::from(ErrorKind::ConnectionReset).into()
                }
                Err(failure) => failure,
            };
            let may_pass =
                matches!(failure, Unconnected::Unreachable(_)) && Instant::now() + PAUSE < deadline;
            if !has_joined && !may_pass {
                return self.news.post(News::Failed(failure.to_string()));
            }
            thread::sleep(PAUSE);
        }
    }

    fn connect(&self, time: Duration) -> io::Result<Arc<TcpStream>> {
        let addresses: Vec<_> = self.address.to_socket_addrs()?.collect();
        let mut stream = Err(ErrorKind::AddrNotAvailable.into());
        for address in &addresses {
            stream = stream
                .or_else(|_| TcpStream::connect_timeout(address, time / addresses.len() as u32));
        }
        stream.map(Arc::new)
    }

    fn talk(&mut self, stream: &Arc<TcpStream>) -> Result<Parting, Unconnected> {
        let (mut reader, mut writer) =
            channel::call(Arc::clone(stream), &self.identity, self.secret)?;
        writer.write(&message::encode(&ToHost::Hello(self.wish.clone(), self.name)))?;
        // Each connection has its own queue, so nothing that was meant for one goes out on the next.
        let (sender, queue) = mpsc::channel::<ToHost>();
        thread::Builder::new().spawn(move || {
            writer.serve(&queue, |writer, it| writer.write(&message::encode(&it)))
        })?;
        self.news.post(News::Connected(sender));

        let mut parting = Parting::Unwelcomed;
        while parting != Parting::Dismissed
            && let Ok(frame) = reader.read()
        {
            let Some(message) = message::decode(&frame) else {
                if frame.is_empty() { continue } else { break }
            };
            match &message {
                ToGuest::Welcome(_, seats) => {
                    self.wish = if seats.is_empty() { Wish::Watch } else { Wish::Return };
                    (self.name, parting) = (None, Parting::Broken);
                }
                ToGuest::Dismissed(_) => parting = Parting::Dismissed,
                _ => {}
            }
            self.news.post_when_read(News::Message(message));
        }
        let _ = stream.shutdown(Shutdown::Both);
        Ok(parting)
    }
}

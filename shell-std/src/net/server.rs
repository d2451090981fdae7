//! The host's sockets, round its table: a thread for the table, one for each listener, and two for
//! each guest, so that none of them can hold up another.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::channel::{self, Identity, Writer};
use super::ledger::Ledger;
use super::protocol::host::{Host, Link, Mail};
use super::protocol::message::{self, Key, ToHost};
use super::{News, Newsdesk};

/// Of connections that have yet to prove the invitation. One more ends the oldest.
const MOST_STRANGERS: usize = 128;
/// A guest who is this many messages behind is dropped.
const BACKLOG: usize = 1024;
/// How long a guest has to take its last words and hang up.
const FAREWELL: Duration = Duration::from_secs(1);
/// The host's own terminal.
const OWN: Link = Link(0);

enum Arrival {
    Connected(Link, Outlet),
    Message(Link, Key, Option<ToHost>),
    Gone(Link),
    Close,
}

struct Outlet {
    stream: Arc<TcpStream>,
    /// `None` once the host has hung up.
    mail: Option<SyncSender<Mail>>,
}

pub struct Server {
    arrivals: SyncSender<Arrival>,
    key: Key,
    table: JoinHandle<()>,
}

impl Server {
    /// `hello` is from the host's own terminal, which is seated before anyone else can come.
    pub fn start(
        host: Host,
        hello: ToHost,
        ledger: Ledger,
        listeners: Vec<TcpListener>,
        news: Newsdesk,
    ) -> io::Result<Self> {
        let (arrivals, arriving) = mpsc::sync_channel(256);
        let door = Arc::new(Door {
            identity: ledger.venue.identity,
            arrivals: arrivals.clone(),
            links: AtomicU64::new(OWN.0 + 1),
            strangers: Mutex::default(),
        });
        let (key, table) = (
            door.identity.public,
            thread::Builder::new().spawn(move || run(host, ledger, &arriving, &news))?,
        );
        let server = Self { arrivals, key, table };
        server.send(hello);
        for listener in listeners {
            let door = Arc::clone(&door);
            thread::Builder::new().spawn(move || door.keep(&listener))?;
        }
        Ok(server)
    }

    pub fn send(&self, message: ToHost) {
        let _ = self.arrivals.send(Arrival::Message(OWN, self.key, Some(message)));
    }

    /// Ends the game for good, and tells the guests.
    pub fn close(self) {
        let _ = self.arrivals.send(Arrival::Close);
        let _ = self.table.join();
    }
}

fn run(mut host: Host, mut ledger: Ledger, arriving: &Receiver<Arrival>, news: &Newsdesk) {
    let (started, mut outlets) = (Instant::now(), BTreeMap::new());
    for arrival in arriving {
        let is_last = matches!(arrival, Arrival::Close);
        match arrival {
            Arrival::Connected(link, outlet) => drop(outlets.insert(link, outlet)),
            Arrival::Message(link, key, message) => match outlets.get(&link) {
                // It was asked to go, and talks on.
                Some(Outlet { stream, mail: None }) => drop(stream.shutdown(Shutdown::Both)),
                _ => host.receive(link, key, message, started.elapsed()),
            },
            Arrival::Gone(link) => {
                outlets.remove(&link);
                host.part(link);
            }
            Arrival::Close => host.close(),
        }
        for (link, mail) in host.take_mail(|table, seating| ledger.keep(table, seating, news)) {
            match outlets.get_mut(&link) {
                Some(outlet) => outlet.deliver(mail),
                None if link == OWN => {
                    mail.into_messages().for_each(|message| news.post(News::Message(message)))
                }
                None => {}
            }
        }
        if is_last {
            break;
        }
    }
    ledger.remove();
    let deadline = Instant::now() + FAREWELL;
    while !outlets.is_empty()
        && let Ok(arrival) =
            arriving.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        outlets.retain(|&link, _| {
            !matches!(arrival, Arrival::Gone(gone) if gone == link) && Instant::now() < deadline
        });
    }
}

impl Outlet {
    fn deliver(&mut self, mail: Mail) {
        match (mail, &self.mail) {
            (Mail::HangUp, _) => self.mail = None,
            (mail, Some(queue)) if queue.try_send(mail.clone()).is_err() => {
                self.mail = None;
                let _ = self.stream.shutdown(Shutdown::Both);
            }
            _ => {}
        }
    }
}

/// Lets in those who have the invitation.
struct Door {
    identity: Identity,
    arrivals: SyncSender<Arrival>,
    links: AtomicU64,
    /// The oldest first.
    strangers: Mutex<VecDeque<Weak<TcpStream>>>,
}

impl Door {
    fn keep(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming() {
            let Ok(stream) = stream.map(Arc::new) else {
                // There may be no file descriptors for a while.
                thread::sleep(Duration::from_millis(100));
                continue;
            };
            let mut strangers = self.strangers.lock().unwrap_or_else(PoisonError::into_inner);
            strangers.retain(|stranger| stranger.strong_count() > 0);
            if strangers.len() == MOST_STRANGERS
                && let Some(oldest) = strangers.pop_front().and_then(|it| it.upgrade())
            {
                let _ = oldest.shutdown(Shutdown::Both);
            }
            strangers.push_back(Arc::downgrade(&stream));
            let door = Arc::clone(&self);
            let _ = spawn(move || drop(door.serve(&stream)));
        }
    }

    fn serve(&self, stream: &Arc<TcpStream>) -> io::Result<()> {
        let (mut reader, writer, key) = channel::answer(Arc::clone(stream), &self.identity)?;
        let is_other = |stranger: &Weak<TcpStream>| stranger.as_ptr() != Arc::as_ptr(stream);
        self.strangers.lock().unwrap_or_else(PoisonError::into_inner).retain(is_other);

        let (link, (mail, queue)) =
            (Link(self.links.fetch_add(1, Ordering::Relaxed)), mpsc::sync_channel(BACKLOG));
        spawn(move || writer.serve(&queue, write))?;
        let _ = self.arrivals.send(Arrival::Connected(
            link,
            Outlet { stream: Arc::clone(stream), mail: Some(mail) },
        ));
        while let Ok(frame) = reader.read() {
            let message = message::decode(&frame);
            if message.is_none() && !frame.is_empty()
                || self.arrivals.send(Arrival::Message(link, key, message)).is_err()
            {
                break;
            }
        }
        let _ = self.arrivals.send(Arrival::Gone(link));
        stream.shutdown(Shutdown::Both)
    }
}

fn write(writer: &mut Writer, mail: Mail) -> io::Result<()> {
    mail.into_messages().try_for_each(|message| writer.write(&message::encode(&message)))
}

/// With a small stack, since there may be hundreds.
fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(256 * 1024).spawn(work).map(drop)
}

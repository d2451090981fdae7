//! The host's sockets. There is a thread for the table, one for each listener and two for each
//! guest, so that no guest can hold up another.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::channel::{self, AcceptError, Writer, WrongVersion};
use super::host::{ConnectionId, Departure, Host, Stopped, Transmit};
use super::keys::{KeyPair, PublicKey};
use super::message::{self, SeatRequest, ToGuest, ToHost};

/// The most connections that have not been let in, or have been sent away. One more ends the oldest.
const MAX_OUTSIDERS: usize = 128;
/// A guest who is this many messages behind is dropped.
const MAX_BACKLOG: usize = 1024;
/// How long guests have to read that the host has left, and hang up.
const CLOSING_TIME: Duration = Duration::from_secs(1);
/// The host's own terminal, which has no socket.
const OWN_TERMINAL: ConnectionId = ConnectionId(0);

/// What the server passes to the host's own terminal.
pub enum ServerEvent {
    Message(ToGuest),
    WrongVersion(WrongVersion),
}

/// What the table's thread is given.
enum Job {
    Connected(ConnectionId, Peer),
    Message(ConnectionId, PublicKey, Option<ToHost>),
    Disconnected(ConnectionId),
    WrongVersion(WrongVersion),
    CheckClock,
    Close(Departure),
    Suspend { is_saved: bool },
}

/// A guest's connection, as the table's thread sees it.
struct Peer {
    stream: Arc<TcpStream>,
    /// `None` once the host has hung up. The queue's places are all set aside at once, so each is small.
    queue: Option<SyncSender<Box<Transmit>>>,
    outsiders: Outsiders,
}

/// The connections that are not at the table, the oldest first. Clones share the list.
#[derive(Clone, Default)]
struct Outsiders(Arc<Mutex<VecDeque<Weak<TcpStream>>>>);

impl Outsiders {
    fn add(&self, stream: &Arc<TcpStream>) {
        let mut list = self.without(stream);
        if list.len() == MAX_OUTSIDERS
            && let Some(oldest) = list.pop_front().and_then(|oldest| oldest.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        list.push_back(Arc::downgrade(stream));
    }

    /// Takes `stream` and the connections that have ended off the list, and returns the rest.
    fn without(&self, stream: &Arc<TcpStream>) -> MutexGuard<'_, VecDeque<Weak<TcpStream>>> {
        let mut list = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        list.retain(|other| other.strong_count() > 0 && other.as_ptr() != Arc::as_ptr(stream));
        list
    }
}

pub struct Server {
    jobs: SyncSender<Job>,
    own_key: PublicKey,
    table_thread: JoinHandle<Stopped>,
    acceptor: Arc<Acceptor>,
    /// Each listener's address and thread.
    listeners: Vec<(SocketAddr, JoinHandle<()>)>,
}

impl Server {
    /// `post` passes events to the host's own terminal. It must never wait.
    pub fn start(
        host: Host,
        listeners: Vec<TcpListener>,
        post: impl Fn(ServerEvent) + Send + 'static,
    ) -> io::Result<Self> {
        let ((jobs, queue), keys) = (mpsc::sync_channel(256), host.identity().keys);
        let table_thread = thread::Builder::new().spawn(move || run_table(host, &queue, &post))?;
        let acceptor = Arc::new(Acceptor {
            keys,
            jobs: jobs.clone(),
            next_id: AtomicU64::new(OWN_TERMINAL.0 + 1),
            outsiders: Outsiders::default(),
            is_closed: AtomicBool::new(false),
        });
        let mut server =
            Self { jobs, own_key: keys.public, table_thread, acceptor, listeners: Vec::new() };
        // The host's player is seated already, and whoever holds seats gets those.
        server.send(ToHost::Hello { seats: SeatRequest::Watch, name: None, last_seen: None });
        for listener in listeners {
            let (address, acceptor) = (listener.local_addr()?, Arc::clone(&server.acceptor));
            let thread = thread::Builder::new().spawn(move || acceptor.accept_all(&listener))?;
            server.listeners.push((address, thread));
        }
        Ok(server)
    }

    /// Sends a message from the host's own terminal.
    pub fn send(&self, message: ToHost) {
        let _ = self.jobs.send(Job::Message(OWN_TERMINAL, self.own_key, Some(message)));
    }

    /// Ends the game for good, and tells the guests.
    pub fn close(self, departure: Departure) -> Stopped {
        self.stop(Job::Close(departure))
    }

    /// Stops without a word to the guests, who will keep trying to reconnect.
    pub fn suspend(self, is_saved: bool) -> Stopped {
        self.stop(Job::Suspend { is_saved })
    }

    fn stop(self, job: Job) -> Stopped {
        self.acceptor.is_closed.store(true, Ordering::SeqCst);
        self.listeners.into_iter().for_each(|(address, thread)| free_port(address, thread));
        let _ = self.jobs.send(job);
        // After a panic, the store still has all that anybody was shown.
        self.table_thread.join().unwrap_or(Stopped::Kept)
    }
}

/// Ends a listener's thread, so that its port can be used again. On every system, the one way to end
/// a wait in `accept` is to connect.
fn free_port(mut address: SocketAddr, thread: JoinHandle<()>) {
    if address.ip().is_unspecified() {
        let loopback: IpAddr =
            if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        address.set_ip(loopback);
    }
    if TcpStream::connect_timeout(&address, CLOSING_TIME).is_ok() {
        let _ = thread.join();
    }
}

fn run_table(mut host: Host, jobs: &Receiver<Job>, post: &dyn Fn(ServerEvent)) -> Stopped {
    let (started, mut peers) = (Instant::now(), BTreeMap::new());
    let mut reported_versions = Vec::new();
    loop {
        let wait = host.deadline().map_or(Duration::MAX, |it| it.saturating_sub(started.elapsed()));
        let job = match jobs.recv_timeout(wait) {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => Job::CheckClock,
            Err(RecvTimeoutError::Disconnected) => return Stopped::Kept,
        };
        let now = started.elapsed();
        host.advance_to(now);
        match job {
            Job::CheckClock => {}
            Job::Connected(id, peer) => drop(peers.insert(id, peer)),
            Job::Message(id, key, message) => match peers.get(&id) {
                // The host has hung up on this guest, who is still sending.
                Some(Peer { stream, queue: None, .. }) => drop(stream.shutdown(Shutdown::Both)),
                _ => host.receive(id, key, message, now),
            },
            Job::Disconnected(id) => {
                peers.remove(&id);
                host.disconnect(id);
            }
            // Anybody can claim any version, so each kind of mismatch is reported only once.
            Job::WrongVersion(error) if reported_versions.contains(&error) => {}
            Job::WrongVersion(error) => {
                reported_versions.push(error);
                post(ServerEvent::WrongVersion(error));
            }
            Job::Suspend { is_saved } => return host.suspend(is_saved),
            Job::Close(departure) => {
                host.dismiss_all();
                let transmits = host.take_transmits();
                host.close(departure);
                deliver(transmits, &mut peers, post);
                wait_for_hang_ups(peers, jobs);
                return Stopped::NothingToKeep;
            }
        }
        deliver(host.take_transmits(), &mut peers, post);
    }
}

fn deliver(
    transmits: Vec<(ConnectionId, Transmit)>,
    peers: &mut BTreeMap<ConnectionId, Peer>,
    post: &dyn Fn(ServerEvent),
) {
    for (id, transmit) in transmits {
        if id == OWN_TERMINAL {
            transmit.into_messages().map(ServerEvent::Message).for_each(post);
        } else if let Some(peer) = peers.get_mut(&id) {
            peer.send(transmit);
        }
    }
}

fn wait_for_hang_ups(mut peers: BTreeMap<ConnectionId, Peer>, jobs: &Receiver<Job>) {
    let deadline = Instant::now() + CLOSING_TIME;
    while !peers.is_empty()
        && let Some(time_left) = deadline.checked_duration_since(Instant::now())
        && let Ok(job) = jobs.recv_timeout(time_left)
    {
        if let Job::Disconnected(id) = job {
            peers.remove(&id);
        }
    }
}

impl Peer {
    fn send(&mut self, transmit: Transmit) {
        if let Transmit::Table(_) = transmit {
            drop(self.outsiders.without(&self.stream));
        }
        if let Transmit::HangUp = transmit {
            self.outsiders.add(&self.stream);
            self.queue = None;
        } else if self.queue.take_if(|queue| queue.try_send(transmit.into()).is_err()).is_some() {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}

/// Accepts connections, and lets in those who have the invitation.
struct Acceptor {
    keys: KeyPair,
    jobs: SyncSender<Job>,
    next_id: AtomicU64,
    outsiders: Outsiders,
    is_closed: AtomicBool,
}

impl Acceptor {
    fn accept_all(self: Arc<Self>, listener: &TcpListener) {
        for stream in listener.incoming().take_while(|_| !self.is_closed.load(Ordering::SeqCst)) {
            let Ok(stream) = stream.map(Arc::new) else {
                // The system may be out of file descriptors for a while.
                thread::sleep(Duration::from_millis(100));
                continue;
            };
            self.outsiders.add(&stream);
            let acceptor = Arc::clone(&self);
            let _ = spawn_small(move || {
                if let Err(AcceptError::Version(error)) = acceptor.serve(&stream) {
                    let _ = acceptor.jobs.send(Job::WrongVersion(error));
                }
            });
        }
    }

    fn serve(&self, stream: &Arc<TcpStream>) -> Result<(), AcceptError> {
        let (mut reader, writer, key) = channel::accept(Arc::clone(stream), &self.keys)?;
        let id = ConnectionId(self.next_id.fetch_add(1, Ordering::Relaxed));
        let (queue, transmits) = mpsc::sync_channel(MAX_BACKLOG);
        spawn_small(move || writer.send_all(&transmits, |writer, it: Box<_>| write(writer, *it)))?;
        let outsiders = self.outsiders.clone();
        let peer = Peer { stream: Arc::clone(stream), queue: Some(queue), outsiders };
        let _ = self.jobs.send(Job::Connected(id, peer));
        while let Ok(frame) = reader.read() {
            let message = message::decode(&frame);
            let is_valid = message.is_some() || frame.is_empty();
            if !is_valid || self.jobs.send(Job::Message(id, key, message)).is_err() {
                break;
            }
        }
        let _ = self.jobs.send(Job::Disconnected(id));
        Ok(stream.shutdown(Shutdown::Both)?)
    }
}

fn write(writer: &mut Writer, transmit: Transmit) -> io::Result<()> {
    transmit.into_messages().try_for_each(|message| writer.write(&message::encode(&message)))
}

/// Starts a thread with a small stack, since there may be hundreds.
fn spawn_small(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(128 * 1024).spawn(work).map(drop)
}

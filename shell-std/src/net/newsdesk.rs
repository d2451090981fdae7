//! From the network's threads to the terminal's.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::protocol::message::{ToGuest, ToHost};
use crate::remote::Wake;

/// A guest that has this many messages to show reads no more from the host.
const MOST_UNREAD: usize = 64;

pub enum News {
    /// With the way to send on this connection.
    Connected(Sender<ToHost>),
    Message(ToGuest),
    Lost,
    /// Why there was no first connection.
    Failed(String),
    /// A tip, since the host's journal has failed.
    Unkept(String),
}

type Unread = Arc<(Mutex<usize>, Condvar)>;

pub struct Newsdesk {
    sender: Sender<News>,
    unread: Unread,
    wake: Wake,
}

pub struct Inbox(Receiver<News>, Unread);

pub fn open(wake: Wake) -> (Newsdesk, Inbox) {
    let ((sender, receiver), unread) = (mpsc::channel(), Unread::default());
    (Newsdesk { sender, unread: Arc::clone(&unread), wake }, Inbox(receiver, unread))
}

impl Newsdesk {
    /// It never waits, so the host's own terminal cannot hold up the table.
    pub fn post(&self, news: News) {
        *self.unread.0.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        let _ = self.sender.send(news);
        (self.wake)();
    }

    pub fn post_when_read(&self, news: News) {
        let (unread, has_read) = &*self.unread;
        drop(unread.lock().map(|count| has_read.wait_while(count, |count| *count >= MOST_UNREAD)));
        self.post(news);
    }
}

impl Inbox {
    pub fn take(&self) -> Option<News> {
        let news = self.0.try_recv().ok()?;
        *self.1.0.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        self.1.1.notify_one();
        Some(news)
    }
}

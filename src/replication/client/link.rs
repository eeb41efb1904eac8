//! The client's connection: making it, ending it, and starting over.

use std::hash::{BuildHasher, RandomState};

use super::Client;
use crate::clock::Frame;
use crate::input::InputClient;
use crate::replication::{Event, EventType, Reason};

/// A goodbye is never acknowledged, so it goes this often: half at once, in case the game is about
/// to quit, and the rest apart, in case of a burst of losses.
pub(super) const GOODBYES: u8 = 6;

/// How a client stands with the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConnectionState {
    /// It is asking to join.
    #[default]
    Connecting,
    /// It has joined.
    Connected,
    /// The server has no room. It goes on asking.
    ServerFull,
    /// The server has another schema. It goes on asking.
    Mismatched,
    /// The game has disconnected it.
    Disconnected,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub status: ConnectionState,
    /// Names this attempt to join.
    pub token: u32,
    pub number: u32,
    pub id: Option<u64>,
    pub last_heard: f64,
    pub goodbyes: u8,
    /// The local times at which these were last sent.
    pub last_sent: Option<f64>,
    pub last_ping: Option<f64>,
    pub pings: u32,
    /// A round of commands is to be sent, and how many datagrams the present one has had.
    pub is_due: bool,
    pub round_len: usize,
    /// It has been told everything up to this snapshot.
    pub complete: Option<i64>,
    /// The same will hold for this snapshot once the channel has been played to this offset.
    pub completing: Option<(i64, u64)>,
}

impl Link {
    pub fn new(token: u32) -> Self {
        let token = if token == 0 { RandomState::new().hash_one(0) as u32 } else { token };
        Self { token, ..Self::default() }
    }

    pub fn has_timed_out(&self, now: f64, timeout: f64) -> bool {
        self.status == ConnectionState::Connected && now - self.last_heard > timeout
    }
}

impl Client {
    /// How it stands with the server.
    pub fn connection(&self) -> ConnectionState {
        self.link.status
    }

    /// The server's number for this client, once it has joined.
    pub fn id(&self) -> Option<u64> {
        self.link.id
    }

    /// Joins afresh, after [`Self::disconnect`] or to go to another server at once. Without this
    /// call, a change of server takes a round trip longer.
    pub fn connect(&mut self) {
        self.start_over(Reason::Asked);
    }

    /// Despawns everything, and says goodbye in its next datagrams.
    pub fn disconnect(&mut self) {
        let Link { status, number, goodbyes, .. } = self.link;
        self.start_over(Reason::Asked);
        let goodbyes = if status == ConnectionState::Connected { GOODBYES } else { goodbyes };
        self.link = Link { status: ConnectionState::Disconnected, number, goodbyes, ..self.link };
    }

    pub(super) fn join(&mut self, number: u32, id: u64, now: f64) {
        let (status, id) = (ConnectionState::Connected, Some(id));
        self.link = Link { status, number, id, last_heard: now, is_due: true, ..self.link };
        self.requests.clear();
        self.counts.connections += 1;
        self.events.push(Event { what: EventType::Joined, client: id, ..Event::default() }, &[]);
    }

    /// Forgets everything of the connection, and asks to join again.
    pub(super) fn start_over(&mut self, reason: Reason) {
        if self.link.status == ConnectionState::Connected {
            self.despawn_all(reason);
            let (client, time) = (self.link.id, self.frame.view.render_time);
            self.events.push(
                Event { what: EventType::Left, reason, client, time, ..Event::default() },
                &[],
            );
            self.clock.clear();
            self.inputs.iter_mut().for_each(InputClient::clear);
            self.inbox.clear();
            self.notices.clear();
            self.uploads = Default::default();
            self.frame = Frame { local_time: self.frame.local_time, ..self.clock.frame() };
        }
        self.link = Link { token: self.link.token.wrapping_add(1), ..Link::default() };
    }
}

//! Clients that are not connected yet, and the answers that they are owed.
//!
//! A hello only earns a connection's number. The connection begins with the first command that
//! bears it, so an old or repeated hello never ends a living one.

use std::collections::VecDeque;

use crate::replication::packet::Answer;
use crate::{Result, memory};

/// Room for strangers, beyond one place for each client.
const SPARE: usize = 16;

#[derive(Clone, Copy)]
struct Invitation {
    client: u64,
    token: u32,
    connection: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Reply {
    pub client: u64,
    /// It is for the host, and never reaches the transport.
    pub is_local: bool,
    /// The token or the connection that it answers.
    pub number: u32,
    pub answer: Answer,
}

pub(super) struct Lobby {
    invitations: VecDeque<Invitation>,
    replies: VecDeque<Reply>,
    capacity: usize,
    last_connection: u32,
}

impl Lobby {
    pub fn new(max_clients: usize, session: u32) -> Result<Self> {
        let capacity = max_clients + SPARE;
        Ok(Self {
            invitations: memory::with_capacity(capacity)?.into(),
            replies: memory::with_capacity(capacity)?.into(),
            capacity,
            last_connection: session,
        })
    }

    /// The number of the connection that a hello with this token may begin.
    pub fn invite(&mut self, client: u64, token: u32) -> u32 {
        if let Some(known) =
            self.invitations.iter().find(|it| (it.client, it.token) == (client, token))
        {
            return known.connection;
        }
        self.invitations.retain(|invitation| invitation.client != client);
        if self.invitations.len() == self.capacity {
            self.invitations.pop_front();
        }
        // The token tells apart the connections of two runs that have the same session.
        let seed = (u64::from(self.last_connection) << 32 | u64::from(token)).wrapping_add(1);
        self.last_connection = crc32fast::hash(&seed.to_le_bytes());
        self.invitations.push_back(Invitation { client, token, connection: self.last_connection });
        self.last_connection
    }

    /// Whether the client had been given this number, which is then used up.
    pub fn admit(&mut self, client: u64, connection: u32) -> bool {
        let found = self
            .invitations
            .iter()
            .position(|it| (it.client, it.connection) == (client, connection));
        found.and_then(|place| self.invitations.remove(place)).is_some()
    }

    /// A client that gets no answer asks again, so the oldest may make way.
    pub fn answer(&mut self, reply: Reply) {
        let is_superseded =
            |other: &Reply| (other.client, other.number) == (reply.client, reply.number);
        self.replies.retain(|other| !is_superseded(other));
        if self.replies.len() == self.capacity {
            self.replies.pop_front();
        }
        self.replies.push_back(reply);
    }

    pub fn take_reply(&mut self, is_wanted: impl Fn(&Reply) -> bool) -> Option<Reply> {
        self.replies.iter().position(is_wanted).and_then(|place| self.replies.remove(place))
    }
}

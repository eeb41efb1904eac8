//! The server and the client.
//!
//! A whole game needs only these. Both ends build the same `tl_schema`, and create a `tl_server` or
//! a `tl_client` from it. The game carries their datagrams over any transport, and in each frame:
//!
//! 1. gives `receive` every datagram that has come,
//! 2. calls `advance`,
//! 3. calls `poll_event`, then simulates each `next_tick`, until they answer `TL_NO_MORE`,
//! 4. on a client, draws what `tl_client_sample` gives,
//! 5. sends each `poll_packet`.
//!
//! Joins, reconnections and restarts need no other call: the game sees despawns and spawns.

// The header lists declarations in this order.
mod schema;

mod kind;

mod results;

mod server;

mod server_entities;

mod server_clients;

mod shots;

mod client;

mod client_entities;

mod client_settings;

pub use {client::*, client_entities::*, client_settings::*, kind::*, results::*, schema::*};
pub use {server::*, server_clients::*, server_entities::*, shots::*};

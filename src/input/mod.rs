//! The player's inputs, one a tick, from the client's frames to the server's simulation.
//!
//! An [`InputClient`] folds frames into ticks and packs them. The server keeps an [`InputServer`]
//! for each client, which hands out one input a tick and packs the acknowledgements that feed the
//! client's clock.

mod ack;
mod client;
mod config;
mod echoes;
mod field;
mod fields;
mod history;
mod inputs_packet;
mod latch;
mod quantize;
mod queue;
mod replies;
mod round_trip;
mod server;
mod stalls;
mod timeline;
mod view_code;

pub use client::{InputClient, InputClientStats};
pub use config::{InputConfig, MAX_INPUT_FIELDS, MAX_INPUT_HISTORY, MAX_INPUT_SIZE};
pub use field::{DeltaKind, InputField};
pub use history::{InputInfo, InputSource};
pub use quantize::FloatKind;
pub use server::{InputServer, InputServerStats};
pub use timeline::Receipt;

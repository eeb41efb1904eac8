//! A seeded network conditioner: one direction of a path that delays, loses, repeats and reorders.
//!
//! ```
//! use tickline::link::{Conditions, Link};
//!
//! let mut link = Link::seeded(1, Conditions::steady(0.25))?;
//! link.send(10.0, b"hello")?;
//!
//! let mut buffer = [0; 1500];
//! assert!(link.receive(10.1, &mut buffer)?.is_none());
//! let packet = link.receive(10.3, &mut buffer)?.unwrap();
//! assert_eq!((&buffer[..packet.len], packet.arrived), (&b"hello"[..], 10.25));
//! # Ok::<(), tickline::Error>(())
//! ```

mod conditioner;
mod conditions;
mod impairment;
mod preset;
mod queue;

pub use conditioner::{Link, LinkConfig, LinkStats, Sent};
pub use conditions::Conditions;
pub use preset::Preset;
pub use queue::Delivery;

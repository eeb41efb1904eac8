//! What stands between a C caller and the core: handles, pointers, panics and the system clock.

#![warn(clippy::undocumented_unsafe_blocks)]

mod guard;
mod pointer;
mod refusal;
mod sized;
mod system_clock;
mod table;

pub(crate) use guard::call;
pub(crate) use pointer::{Out, bytes, bytes_mut, items, items_mut, read, strided, strided_mut};
pub(crate) use refusal::{Checked, last_error, status_of};
pub(crate) use sized::{SizedOut, SizedStruct, init, read_config, read_sized, read_sized_array};
pub use system_clock::now;
pub(crate) use table::{Table, Tag};

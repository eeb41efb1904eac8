//! The C ABI. Each export checks its arguments, calls the core and writes the result.
//!
//! Every export has the same safety contract: a pointer is null, or valid for the length or `size`
//! that goes with it, and no output overlaps another argument.

#![allow(unsafe_code, non_camel_case_types, missing_docs)]
#![allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

// Each module is a section of the header, in this order, and each file in it is a part. The first
// paragraph of a module's doc is the title, and the rest is the introduction. Blank lines keep
// rustfmt from sorting them.
pub mod status;

pub mod time;

pub mod frame;

pub mod replication;

pub mod clock;

pub mod layout;

pub mod snapshot;

pub mod input;

pub mod predict;

pub mod rewind;

pub mod motion;

pub mod link;

/// cbindgen:ignore
mod boundary;

pub use boundary::now;
pub use {clock::*, frame::*, input::*, layout::*, link::*, motion::*, predict::*, rewind::*};
pub use {replication::*, snapshot::*, status::*, time::*};

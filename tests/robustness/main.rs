//! The library under abuse. `scripts/fuzz` runs the same drivers for longer, under a sanitizer.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "it calls the C ABI")]

#[path = "../support/mod.rs"]
mod support;

mod drivers;
mod files;
mod handles;
mod lifetimes;
mod limits;
mod packing;
mod race;
mod sequences;
mod wire;

use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use handles::{CLOCK, SCHEMA};

/// The tables of handles are shared, and whichever test makes one grow is charged the memory.
static TABLES: RwLock<()> = RwLock::new(());

fn alone() -> RwLockWriteGuard<'static, ()> {
    LazyLock::force(&CLOCK);
    LazyLock::force(&SCHEMA);
    TABLES.write().unwrap_or_else(PoisonError::into_inner)
}

fn among_others() -> RwLockReadGuard<'static, ()> {
    LazyLock::force(&CLOCK);
    LazyLock::force(&SCHEMA);
    TABLES.read().unwrap_or_else(PoisonError::into_inner)
}

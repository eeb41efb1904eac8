//! The two promises: programs keep working, and stored data keeps opening.
//!
//! `abi.txt` only gains lines, and nothing under `v1/` or `replication-v1/` ever changes. A new
//! format version gets a folder of its own.

mod abi;
mod datagrams;
mod event_log;
mod packets;

use std::{env, fs, path::PathBuf};

fn path_of(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "compat", name].iter().collect()
}

fn is_refreshing() -> bool {
    env::var_os("TICKLINE_REFRESH").is_some()
}

/// A stored file. A refresh writes one that is missing, and never replaces one.
fn stored(name: &str, record: impl FnOnce() -> String) -> String {
    let path = path_of(name);
    if is_refreshing() && !path.exists() {
        fs::write(&path, record()).unwrap();
    }
    fs::read_to_string(path).unwrap()
}

//! Drivers that turn any bytes into work for the library, and panic if it misbehaves. The seeded
//! tests and the fuzz targets share them.

#![allow(unsafe_code, reason = "it is a C program in Rust")]

pub mod abi;
mod arguments;
pub mod datagrams;
mod dice;
mod exports;
pub mod files;
mod games;
#[allow(dead_code, reason = "the code generator reads more of it")]
#[path = "../../../codegen/header.rs"]
mod header;
mod payloads;
mod scenes;
mod values;
pub mod wire;
mod world;

pub use scenes::{Focus, play};

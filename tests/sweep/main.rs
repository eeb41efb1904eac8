//! Whole games in virtual time: chosen hard cases, and a seeded sweep over random ones.

mod basics;
mod cases;
mod checks;
mod dice;
mod handles;
mod invariants;
mod netcode;
mod parts;
mod pipe;
mod record;
mod scenario;
mod sweep;
mod world;

//! Replays a clock's event log, and finds the best settings for a network.

mod console;
mod files;
mod replay;
mod tune;

use std::process::ExitCode;

use clap::Parser;
use console::{Stop, say};

/// Replays a Tickline clock's event log, and finds the best settings for a network
#[derive(Parser)]
#[command(name = "tickline-lab", version)]
enum Command {
    /// Play an event log, and print server_time, render_time and input_time for each frame
    Replay(replay::Arguments),
    /// Compare the delay policies on a network, recommend settings, and write a page of plots
    Tune(Box<tune::Arguments>),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
    };
    match result {
        Ok(()) | Err(Stop::PipeClosed) => ExitCode::SUCCESS,
        Err(Stop::Failed(message)) => {
            say(format_args!("error: {message}"));
            ExitCode::FAILURE
        }
    }
}

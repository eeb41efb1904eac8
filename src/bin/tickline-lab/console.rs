//! The program's input, and the ways in which it stops.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

/// Why the work ended early.
pub enum Stop {
    /// Whoever reads the output has seen enough, as `head` does.
    PipeClosed,
    Failed(String),
}

impl Stop {
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Failed(format!("{place}: {cause}"))
    }

    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::at("standard output", error),
        }
    }
}

/// Writes a line to standard error, which may be closed.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar on standard error, if that is a terminal. A `total` of zero is unknown, and shows none.
pub fn progress(task: &'static str, total: u64) -> ProgressBar {
    if total == 0 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    ProgressBar::new(total).with_style(style.expect("the template is valid")).with_message(task)
}

pub struct Input {
    pub name: String,
    pub source: Box<dyn Read>,
    /// In bytes; zero when it is unknown.
    pub size: u64,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Stop> {
        if path == Path::new("-") {
            return Ok(Self {
                name: "standard input".into(),
                source: Box::new(io::stdin()),
                size: 0,
            });
        }
        let name = printable(path);
        let file = File::open(path).map_err(|error| Stop::at(&name, error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self { name, source: Box::new(file), size })
    }
}

/// A path without the control characters that a terminal would obey.
pub fn printable(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

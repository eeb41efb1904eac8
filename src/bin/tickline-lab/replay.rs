//! `replay`: an event log in, each frame's times out.

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::PathBuf;

use tickline::clock::{ClockConfig, Frame, LogEvent, Replayer};

use crate::console::{Input, Stop, progress, say};
use crate::files::{Entry, Fault, LogReader};

const BUFFER_SIZE: usize = 64 * 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// The event log; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let Input { name, mut source, size } = Input::open(&arguments.file)?;
    if !io::stdout().is_terminal() {
        source = Box::new(progress("replaying", size).wrap_read(source));
    }
    let output = RefCell::new(BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock()));
    let source = FlushFirst { source, output: &output };
    let mut log = LogReader::new(source).map_err(|e| Stop::at(&name, e))?;
    let mut replayer = Replayer::new(&ClockConfig::default()).map_err(|e| Stop::at(&name, e))?;
    let mut is_empty = true;
    while let Some(Entry { line, event }) = log.next_entry().map_err(|e| Stop::at(&name, e))? {
        is_empty = false;
        if let LogEvent::Lost { events } = event {
            let cause = format!("{events} events were not recorded; the game's times may differ");
            say(format_args!("warning: {name}: {}", Fault::at(line, cause)));
        }
        let frame = replayer.apply(&event).map_err(|e| Stop::at(&name, Fault::at(line, e)))?;
        if let Some(frame) = frame {
            print(&frame, &mut *output.borrow_mut()).map_err(Stop::of_output)?;
        }
    }
    if let Some(cut) = log.cut {
        say(format_args!("warning: {name}: {cut}"));
    }
    if is_empty {
        return Err(Stop::at(&name, "holds no events"));
    }
    output.borrow_mut().flush().map_err(Stop::of_output)
}

fn print(frame: &Frame, output: &mut impl Write) -> io::Result<()> {
    if !frame.started {
        return writeln!(output, "nan nan nan");
    }
    let (server, render, input) = (frame.server_time, frame.view.render_time, frame.input_time);
    writeln!(output, "{server:.7} {render:.7} {input:.7}")
}

/// Flushes the output before waiting for input, so that a live log is answered at once.
struct FlushFirst<'a, W> {
    source: Box<dyn Read>,
    output: &'a RefCell<W>,
}

impl<W: Write> Read for FlushFirst<'_, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What fails to go out stays buffered, so a later write meets the error again.
        let _ = self.output.borrow_mut().flush();
        self.source.read(buffer)
    }
}

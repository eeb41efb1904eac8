//! `tune`: which delay policy suits a network.

mod compare;
mod floor;
mod measured;
mod output;
mod page;
mod plot;
mod session;
mod simulate;
mod strip;
mod summary;
mod survey;
mod trial;
mod wording;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tickline::link::Preset;

use crate::console::{Input, Stop, printable, progress, say};
use crate::files::{self, Fault, Gap, Options, Recording, Row, Unit};
use compare::Comparison;
use session::{Direction, Session, WARM_UP};
use simulate::Rates;

const MAX_FILE_BYTES: u64 = 500_000_000;
/// A shorter session has too few rare events to tell the policies apart.
const AMPLE_SECONDS: f64 = 59.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// An event log, the output of ping, or a table of delays; - is standard input
    #[arg(required_unless_present = "link")]
    file: Option<PathBuf>,
    /// Use a built-in link instead of a file
    #[arg(long, value_name = "NAME", conflicts_with = "file", ignore_case = true, value_parser = preset())]
    link: Option<Preset>,
    /// The page to write
    #[arg(short, long, value_name = "FILE", default_value = "tickline-tune.html")]
    out: PathBuf,
    /// Also write the page's first plot as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// How much stutter matters: at 1, one percent of it is worth 20 ms of delay
    #[arg(long, value_name = "WEIGHT", default_value = "1", value_parser = within(0.01..=100.0))]
    smoothness: f64,
    /// Ticks a second, for a table or a link [default: 60]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u32).range(1..=1000))]
    tick_rate: Option<u32>,
    /// Snapshots a second, for a table or a link [default: 20]
    #[arg(long, value_name = "HZ", value_parser = within(1.0..=1000.0))]
    snapshot_rate: Option<f64>,
    /// Frames a second, for a table or a link [default: 60]
    #[arg(long, value_name = "HZ", value_parser = within(5.0..=1000.0))]
    frame_rate: Option<f64>,
    /// How long to play over the link
    #[arg(long, default_value = "180", conflicts_with = "file")]
    seconds: f64,
    /// The link's seed
    #[arg(long, default_value = "0", conflicts_with = "file")]
    seed: u64,
    /// A table's column of send times [default: send_s]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["link", "interval"])]
    send_column: Option<String>,
    /// Their unit: s, ms, us or ns [default: the one that ends the column's name, or s]
    #[arg(long, value_name = "UNIT", conflicts_with_all = ["link", "interval"])]
    send_unit: Option<Unit>,
    /// A table's column of delays [default: delay_ms]
    #[arg(long, value_name = "NAME", conflicts_with = "link")]
    delay_column: Option<String>,
    /// Their unit: s, ms, us or ns [default: the one that ends the column's name, or ms]
    #[arg(long, value_name = "UNIT", conflicts_with = "link")]
    delay_unit: Option<Unit>,
    /// The time between pings, or between the rows of a table with no send times
    #[arg(long, value_name = "SECONDS", conflicts_with = "link", value_parser = within(0.0001..=60.0))]
    interval: Option<f64>,
    /// The table's delays are round trips, as those of ping are
    #[arg(long, conflicts_with = "link")]
    round_trip: bool,
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name()))
        .try_map(|name| Preset::named(&name).ok_or("no such link"))
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("must be a number from {} to {}", range.start(), range.end()))
    }
}

/// All that the summary and the page show.
struct Report {
    /// The file's or link's name: the user's text.
    title: String,
    setup: String,
    price: f64,
    session: Session,
    comparisons: Vec<Comparison>,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let Arguments { file, out, plot, .. } = arguments;
    for path in [out].into_iter().chain(plot) {
        output::check(path, file.as_deref())?;
    }
    if plot
        .as_ref()
        .is_some_and(|plot| std::path::absolute(plot).ok() == std::path::absolute(out).ok())
    {
        return Err(Stop::at(printable(out), "named for both the page and the plot"));
    }
    let report = arguments.report()?;
    let drawing_failed = |error| Stop::at("drawing", error);
    output::write(out, &page::render(&report).map_err(drawing_failed)?)?;
    if let Some(path) = plot {
        let svg = plot::history(&report.session, &report.comparisons[0]).map_err(drawing_failed)?;
        output::write(path, &format!("{}\n{svg}", output::SIGNATURE))?;
    }
    let mut stdout = io::stdout().lock();
    summary::write(&report, &mut stdout)
        .and_then(|()| writeln!(stdout, "Plots: {}", printable(out)))
        .map_err(Stop::of_output)
}

impl Arguments {
    fn report(&self) -> Result<Report, Stop> {
        let (name, title, loaded) = match self.link {
            Some(preset) => {
                let name = format!("the {} link", preset.name());
                let session = simulate::over_link(preset, self.seed, self.seconds, self.rates());
                (name.clone(), name, session.map(|session| self.simulated(session)))
            }
            None => {
                let input = Input::open(self.file.as_deref().unwrap_or(Path::new("-")))?;
                // A page gets passed around, so it does not show the user's folders.
                let title = Path::new(&input.name).file_name().map(Path::new).map(printable);
                (input.name.clone(), title.unwrap_or_default(), self.load(input))
            }
        };
        let (mut session, setup) = loaded.map_err(|fault| Stop::at(&name, fault))?;
        let comparisons =
            compare::compare(&session, self.smoothness).map_err(|error| Stop::at(&name, error))?;
        if comparisons.is_empty() {
            let cause = format!(
                "nothing to score; that takes frames, and snapshots or echoes, for more than the \
                 {WARM_UP} s of warm-up"
            );
            return Err(Stop::at(&name, cause));
        }
        session.cautions.extend(cautions(&session, &comparisons));
        Ok(Report { title, setup, price: compare::price(self.smoothness), session, comparisons })
    }

    fn load(&self, Input { name, source, size }: Input) -> Result<(Session, String), Fault> {
        if size > MAX_FILE_BYTES {
            let cause = format!("{size} bytes is past the limit of {MAX_FILE_BYTES}; use a part");
            return Err(Fault::of_file(cause));
        }
        let options = Options {
            send_column: self.send_column.clone(),
            send_unit: self.send_unit,
            delay_column: self.delay_column.clone(),
            delay_unit: self.delay_unit,
            interval: self.interval,
        };
        let recording = files::read(progress("reading", size).wrap_read(source), &options)?;
        let warn_of = |gaps: &[Gap]| {
            measured::describe_gaps(gaps)
                .inspect(|gaps| say(format_args!("warning: {name}: {gaps}")))
        };
        match recording {
            Recording::Table(mut rows) => {
                let gaps = warn_of(&measured::close_gaps(&mut rows));
                self.over_rows(rows, self.round_trip, gaps)
            }
            Recording::Ping { rows, note, gaps } => {
                if options != (Options { interval: self.interval, ..Options::default() }) {
                    return Err(Fault::of_file("the output of ping has no columns to choose"));
                }
                self.over_rows(rows, true, [note].into_iter().chain(warn_of(&gaps)))
            }
            Recording::Log { entries, cut } => {
                if let Some(cut) = cut {
                    say(format_args!("warning: {name}: {cut}"));
                }
                if self.tick_rate.is_some() || self.snapshot_rate.or(self.frame_rate).is_some() {
                    return Err(Fault::of_file("an event log has its own rates; leave them out"));
                }
                if self.round_trip || options != Options::default() {
                    return Err(Fault::of_file("an event log takes none of a table's options"));
                }
                let session = survey::survey(entries)?;
                let (seconds, frames) = (session.seconds, session.moments.len());
                Ok((session, format!("{seconds:.0} s as recorded, in {frames} frames")))
            }
        }
    }

    fn over_rows(
        &self,
        mut rows: Vec<Row>,
        are_round_trips: bool,
        notes: impl IntoIterator<Item = String>,
    ) -> Result<(Session, String), Fault> {
        let halving = are_round_trips.then(|| measured::halve_round_trips(&mut rows));
        let mut session = simulate::over_table(&rows, self.rates())?;
        session.cautions.splice(..0, notes.into_iter().chain(halving));
        Ok(self.simulated(session))
    }

    fn rates(&self) -> Rates {
        Rates {
            ticks: self.tick_rate.unwrap_or(60),
            snapshots: self.snapshot_rate.unwrap_or(20.0),
            frames: self.frame_rate.unwrap_or(60.0),
        }
    }

    fn simulated(&self, session: Session) -> (Session, String) {
        let (Rates { ticks, snapshots, frames }, seconds) = (self.rates(), session.seconds);
        let rates = format!("{ticks} ticks, {snapshots} snapshots and {frames} frames a second");
        (session, format!("{seconds:.0} s at {rates}"))
    }
}

fn cautions(session: &Session, comparisons: &[Comparison]) -> Vec<String> {
    let lacks = |direction| comparisons.iter().all(|comparison| comparison.direction != direction);
    [
        (session.seconds < AMPLE_SECONDS, "Under a minute of play is too little for firm advice."),
        (lacks(Direction::Down), "Too few snapshots to compare render policies."),
        (lacks(Direction::Up), "Too few ticks or echoes to compare input policies."),
    ]
    .into_iter()
    .filter(|(applies, _)| *applies)
    .map(|(_, caution)| caution.to_owned())
    .collect()
}

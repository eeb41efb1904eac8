//! Files as people really save them give the same result, or name the line and the cause.

use std::io::{self, Read};

use proptest::prelude::*;
use tickline::clock::LogEvent;

use crate::files::{self, LogReader, MAX_EVENTS, Options, Recording, Row};
use crate::support::seeded;

const TABLE: &str = "send_s,delay_ms\n0,12.5\n0.05,\n0.1,1250\n";
const ROWS: [Row; 3] = [
    Row { sent: 0.0, delay: Some(0.0125) },
    Row { sent: 0.05, delay: None },
    Row { sent: 0.1, delay: Some(1.25) },
];
const LOG: &str = "set tick_rate 30\nsnapshot 1.5 100.25\nframe 1.5\n";

/// The same text from several editors and shells.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n \t\n").into(),
        format!("```text\n{text}```\n").into(),
        [b"# caf\xE9\n", text.as_bytes()].concat(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

/// Gives three bytes at a time, so that every line end and character is split somewhere.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(3).read(buffer)
    }
}

fn read(bytes: &[u8]) -> Result<Recording, String> {
    files::read(Trickle(bytes), &Options::default()).map_err(|fault| fault.to_string())
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let layouts = [
        "send_s;delay_ms\n0;12,5\n0,05;\n0,1;1.250,0\n",
        "sep=;\nsend_s;delay_ms\n0;12,500\n0,050;\n0,100;1\u{a0}250\n;\n",
        "Delay (ms)\tSend (s)\n12.5\t0\n\t0.05\n1,250.0\t0.1\n",
        "\"send_s\", \"delay_ms\"\n\"0\", \"12.5\"\n\"0.05\", \"\"\n\"0.1\", \"1.25E+03\"\n",
        "Ping of send_s and more\n\nSEND_S,DELAY_MS,\n(s),(ms),\n0 s,12.5ms,\n0.05,NA,\n0.1,1250,\n",
        "# send_s   delay_ms\n0   12.5\n# a pause\n0.05  nan\n0.1   1250\n",
        "| send_s | delay_ms |\n| --- | ---: |\n| 0 | 12.5 |\n| 0.05 | lost |\n| 0.1 | 1250 |\n",
        "note,send_s,delay_ms\n\"a, \"\"b\"\"\n1,2,3\",0,12.5\n27\" screen,0.05\n,0.1,1250\n",
        "send_s, note, delay_ms\n0, \"a, b\", 12.5\n0.05, \"c\n# d\",\n0.1, , \"1,250.0\"\n",
        "send_s delay_ms ttl\n0  12.5  64\n0.05 \"\" 64\n0.1 1250 64\n",
        "send_s,delay_ms\n0.1,1250\n0,12.5\n0.05,timeout\n",
    ];
    for bytes in savings(TABLE).into_iter().chain(layouts.map(Vec::from)) {
        let (result, shown) = (read(&bytes), String::from_utf8_lossy(&bytes));
        assert!(
            matches!(&result, Ok(Recording::Table(rows)) if *rows == ROWS),
            "{shown}{result:?}"
        );
    }
}

#[test]
fn options_choose_a_tables_columns_and_units() {
    let named = |send: Option<&str>, delay: &str| Options {
        send_column: send.map(Into::into),
        delay_column: Some(delay.into()),
        interval: send.is_none().then_some(0.05),
        ..Options::default()
    };
    let in_seconds = Options { delay_unit: "s".parse().ok(), ..named(Some("t"), "rtt") };
    for (text, options) in [
        ("n,Time,RTT\n1,0,12.5\n2,0.05,\n3,0.1,1250\n", named(Some("time"), "RTT")),
        ("at_ms;rtt (us)\n0;12500\n50;\n100;1250000\n", named(Some("at_ms"), "rtt (us)")),
        ("t,rtt\n0,0.0125\n0.05,\n0.1,1.25\n", in_seconds),
        ("when,rtt\n17:05:09,12.5\n17:05:09,\n17:05:09,1250\n", named(None, "rtt")),
        ("Our rtt today\nrtt\n12.5\nlost\n1250\n", named(None, "rtt")),
    ] {
        let result = files::read(text.as_bytes(), &options);
        assert!(matches!(&result, Ok(Recording::Table(rows)) if *rows == ROWS), "{text}{result:?}");
    }
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let expected: Vec<LogEvent> = LOG.lines().map(|line| line.parse().unwrap()).collect();
    let typed = "Set\ttick_rate  30 # slow\n  SNAPSHOT 1.5 1.0025e2\nframe 1.50 # end";
    for bytes in savings(LOG).into_iter().chain([typed.into()]) {
        let Ok(Recording::Log { entries, cut: None }) = read(&bytes) else {
            panic!("{:?}", read(&bytes))
        };
        assert!(entries.iter().map(|entry| entry.event).eq(expected.iter().copied()));
        let mut stream = LogReader::new(&bytes[..]).unwrap();
        let streamed = std::iter::from_fn(|| stream.next_entry().unwrap());
        assert!(streamed.map(|e| (e.line, e.event)).eq(entries.iter().map(|e| (e.line, e.event))));
    }
}

#[test]
fn a_doubtful_file_is_refused_with_its_line_and_cause() {
    let long_line = format!("frame 1\nframe {}", "1".repeat(20_000));
    for (text, words) in [
        ("send_s;delay_ms\n0;20\n1;1,250\n", "line 3: the comma in \"1,250\" may mark"),
        (
            "send_s;delay_ms\n0,5;20\n1,5;1.250\n",
            "line 2: \"0,5\" has a comma, but a number on line 3",
        ),
        ("send_s,delay_ms\n0,05,12,5\n", "line 2: 4 cells under a header of 2"),
        ("send_s,delay_ms\r\n\r\n#REF!,20\r\n", "line 3: send_s is \"#REF!\""),
        ("send_s,delay_ms\n0,1.5s\n", "line 2: delay_ms is \"1.5s\""),
        ("send_s,delay_ms\n0,1.2.3\n", "line 2: delay_ms is \"1.2.3\""),
        ("send_s,delay_ms\n0,-1\n", "line 2: delay_ms is \"-1\", but must be from 0"),
        ("send_s,delay_ms\n0,\u{1b}[2J\n", "line 2: delay_ms is \"\\u{1b}[2J\""),
        ("send_s,delay_ms,note\n0,1,\"oops\n1,2,\n", "line 2: a quoted cell opens here"),
        ("send_s,delay_ms\n0,\n1,\n", "every packet counts as lost"),
        ("send_s delay_ms ttl\n0 64\n", "line 2: a cell is missing"),
        ("send_s,delay_ms\n", "a header but no rows"),
        (
            "send_ms,delay_ms\n0,20\n",
            "line 1: the header \"send_ms,delay_ms\" has no column send_s",
        ),
        ("send_s,delay_ms,delay_ms\n0,1,2\n", "line 1: two columns have the same name"),
        ("Monday\nat;n;rtt\n0,5;1;20\n", "line 2: the header \"at;n;rtt\" has no column send_s or"),
        ("at,rtt\n0,20\n", "Its columns are \"at\" \"rtt\": choose with --delay-column NAME"),
        ("send_s,delay_ms\n17:05:09,20\n", "evenly with --interval"),
        ("0,20\n1,20\n", "line 1: \"0,20\" begins neither"),
        (
            "frame 1\nframe 1,5\n",
            "line 2: LOCAL: must be a number, in \"frame 1,5\"; write decimal",
        ),
        ("snapshto 1 2\nframe 1\n", "line 1: event: must be"),
        ("frame 1\n\0\0\0", "line 2: a zero byte"),
        ("PK\u{3}\u{4}", "save the table as CSV"),
        (&long_line, "line 2: longer than the limit"),
    ] {
        let message = read(text.as_bytes()).expect_err(text);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_log_is_read_no_further_than_the_limit() {
    let log = "clear\n".repeat(MAX_EVENTS + 2);
    let fault = files::read(log.as_bytes(), &Options::default()).err().unwrap().to_string();
    assert_eq!(fault, "line 3000001: past the limit of 3000000 events");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_table_is_refused_or_gives_usable_rows(
        damage in prop::collection::vec((0..TABLE.len(), "[-0-9e,.;\"\n\t #é\u{a0}]{0,3}"), 1..5),
    ) {
        let mut bytes = Vec::from(TABLE);
        for (place, text) in damage {
            bytes.splice(place..place, text.bytes());
        }
        match read(&bytes) {
            Ok(Recording::Table(rows)) => {
                prop_assert!(rows.is_sorted_by(|a, b| a.sent <= b.sent));
                prop_assert!(rows.iter().all(|row| row.sent.is_finite()));
                prop_assert!(rows.iter().flat_map(|row| row.delay).all(|d| (0.0..=600.0).contains(&d)));
            }
            Ok(other) => prop_assert!(false, "a table was taken for {other:?}"),
            Err(message) => prop_assert!(!message.contains(char::is_control), "{message}"),
        }
    }
}

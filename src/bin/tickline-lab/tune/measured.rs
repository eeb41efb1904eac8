//! Makes measured rows fit to play over, and says what it did.

use crate::files::{Gap, Row, median, rounded};

/// Leaves out the pauses of a recording, which would play as a link without jitter.
pub fn close_gaps(rows: &mut [Row]) -> Vec<Gap> {
    let steps = rows.windows(2).map(|pair| pair[1].sent - pair[0].sent);
    let spacing = median(steps.filter(|&step| step > 0.0));
    let gap = |from: f64, to: f64| Gap::new(from, to - from, spacing);
    let gaps: Vec<_> = rows.windows(2).filter_map(|pair| gap(pair[0].sent, pair[1].sent)).collect();
    if !gaps.is_empty() {
        let (mut previous, mut now) = (rows[0].sent, 0.0);
        for row in rows {
            now += gap(previous, row.sent).map_or(row.sent - previous, |_| spacing);
            previous = std::mem::replace(&mut row.sent, rounded(now));
        }
    }
    gaps
}

pub fn describe_gaps(gaps: &[Gap]) -> Option<String> {
    let (after, seconds) = (gaps.first()?.after, gaps.iter().map(|gap| gap.length).sum::<f64>());
    Some(match gaps.len() {
        1 => format!("A gap of {seconds:.0} s with no rows, after {after} s, is left out."),
        count => format!(
            "{count} gaps with no rows are left out: {seconds:.0} s in all, the first after {after} s."
        ),
    })
}

/// A round trip does not show which direction was slow or lossy, so only its fixed part is halved.
pub fn halve_round_trips(rows: &mut [Row]) -> String {
    let half = rows.iter().filter_map(|row| row.delay).fold(f64::INFINITY, f64::min) / 2.0;
    for delay in rows.iter_mut().filter_map(|row| row.delay.as_mut()) {
        *delay -= half;
    }
    format!(
        "Each direction gets half of the fastest round trip, {:.1} ms, and all of the jitter and loss.",
        half * 1e3
    )
}

//! Makes measured rows fit to play over. Each function returns a note of what it did.

use crate::files::{Row, median, rounded};

/// A longer silence is a pause in the recording, if it is also `GAP_SPACINGS` times the usual one.
const GAP_SECONDS: f64 = 5.0;
const GAP_SPACINGS: f64 = 20.0;

/// Leaves out the pauses of a recording, which would play as a link without jitter.
pub fn close_gaps(rows: &mut [Row]) -> Option<String> {
    let steps = || rows.windows(2).map(|pair| pair[1].sent - pair[0].sent);
    let spacing = median(steps().filter(|&step| step > 0.0));
    let is_gap = |step: &f64| *step > GAP_SECONDS.max(GAP_SPACINGS * spacing);
    let after = rows[steps().position(|step| is_gap(&step))?].sent;
    let (count, seconds) = (steps().filter(is_gap).count(), steps().filter(is_gap).sum::<f64>());

    let (mut previous, mut now) = (rows[0].sent, 0.0);
    for row in rows {
        let step = row.sent - previous;
        now += if is_gap(&step) { spacing } else { step };
        previous = std::mem::replace(&mut row.sent, rounded(now));
    }
    Some(match count {
        1 => format!("A gap of {seconds:.0} s with no rows, after {after} s, is left out."),
        _ => format!(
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

//! How far ahead to start a change, so that every client hears of it first.

use super::valid_duration;
use crate::Result;
use crate::time::{brief, valid_time};

/// What a change must get through on its way to the clients. Durations are seconds, up to 10.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScheduleConfig {
    /// The time between sends of the state; on a reliable channel, its resend time. Default: 1/30.
    pub send_interval: f64,
    /// How many sends in a row may be lost. Default: 2.
    pub losses: u32,
    /// Room for jitter in both directions, the input buffer and a frame. Default: 0.075.
    pub margin: f64,
    /// The longest lead, so that one bad link does not hold everyone up. Default: 0.5.
    pub max_lead: f64,
}

impl Default for ScheduleConfig {
    fn default() -> Self {
        Self { send_interval: 1.0 / 30.0, losses: 2, margin: 0.075, max_lead: 0.5 }
    }
}

impl ScheduleConfig {
    /// The earliest start that clients with these round trips hear of in time; `now` if there are
    /// none. A whole round trip counts: the news travels down, and clients predict an uplink ahead.
    /// A negative one has not been measured yet, and is skipped.
    pub fn start(&self, now: f64, round_trips: &[f64]) -> Result<f64> {
        let sends = f64::from(self.losses) + 1.0;
        let allowance =
            brief("send_interval", self.send_interval)? * sends + brief("margin", self.margin)?;
        let lead = round_trips.iter().try_fold(0.0, |lead: f64, &round_trip| {
            if round_trip < 0.0 {
                return Ok(lead);
            }
            Ok(lead.max(valid_duration("round_trips", round_trip)? + allowance))
        })?;
        let lead = lead.min(brief("max_lead", self.max_lead)?);
        valid_time("start", valid_time("now", now)? + lead)
    }
}

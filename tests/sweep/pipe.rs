//! One direction of the link.

use std::collections::VecDeque;

use crate::dice::Dice;
use crate::scenario::{Scenario, Trouble, Way};

const RESEND: f64 = 0.2;

pub struct Pipe {
    way: Way,
    /// In order of arrival.
    packets: VecDeque<(f64, Vec<u8>)>,
    last_arrival: f64,
    /// When the last packet was sent, and how many were sent before it at that very time.
    burst: (f64, u64),
}

impl Pipe {
    pub fn new(way: Way) -> Self {
        Self { way, packets: VecDeque::new(), last_arrival: 0.0, burst: (f64::NAN, 0) }
    }

    /// Sends datagram `index` of a stamp. Its luck goes by the time, so twin games share it.
    pub fn send(&mut self, scenario: &Scenario, now: f64, index: u32, packet: &[u8]) {
        self.burst = (now, if self.burst.0 == now { self.burst.1 + 1 } else { 0 });
        let moment = (now * f64::from(scenario.tick_rate)) as u64;
        let dice = &mut Dice::new(&[scenario.seed, self.way as u64, moment, self.burst.1]);
        let (mut loss, mut jitter, mut leaves, mut extra) =
            (scenario.loss, scenario.jitter, now, 0.0);
        let (since, is_ours) = (now - scenario.start, |way| way == self.way || way == Way::Both);
        match scenario.trouble_at(now) {
            Trouble::Loss(way, share) if is_ours(way) => loss = share,
            Trouble::Jitter(way, mean) if is_ours(way) => jitter = mean,
            Trouble::Hold(way, drain) if is_ours(way) => {
                leaves = scenario.end + drain * since / (scenario.end - scenario.start);
            }
            Trouble::Queue { way, extra: queue, period, clear } if is_ours(way) => {
                extra = if since % period < period - clear { queue } else { 0.0 };
            }
            Trouble::Stalls { way, length, period } if is_ours(way) => {
                leaves += (length - since % period).max(0.0);
            }
            _ => {}
        }
        let mut arrival = leaves + scenario.delay + extra + dice.exponential(jitter);
        if dice.chance(loss) {
            if !scenario.is_stream {
                return;
            }
            arrival = arrival.max(if loss == 1.0 { scenario.end } else { 0.0 }) + RESEND;
        }
        arrival = arrival.max(self.last_arrival);
        if extra == 0.0 || scenario.is_stream || !scenario.overtakes {
            self.last_arrival = arrival;
        }
        let is_doubled = !scenario.is_stream && dice.chance(scenario.duplication);
        arrival += if scenario.is_stream { 0.0 } else { f64::from(index) * scenario.datagram_lag };
        for arrival in [arrival, arrival + 0.004].into_iter().take(1 + usize::from(is_doubled)) {
            let place = self.packets.partition_point(|(other, _)| *other <= arrival);
            self.packets.insert(place, (arrival, packet.to_vec()));
        }
    }

    pub fn receive(&mut self, now: f64) -> Option<(f64, Vec<u8>)> {
        self.packets.pop_front_if(|(arrival, _)| *arrival <= now)
    }
}

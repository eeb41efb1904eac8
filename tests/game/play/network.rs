//! A client's two links.

use tickline::link::{Link, LinkConfig};

use super::{Report, Settings};

pub const MAX_PACKET_SIZE: usize = 1200;

pub struct Connection {
    pub up: Link,
    pub down: Link,
}

impl Connection {
    pub fn new(settings: &Settings, id: usize) -> Self {
        let [up, down] = [2 * id, 2 * id + 1].map(|number| {
            let mut config = LinkConfig::default();
            config.seed = settings.seed << 32 | number as u64;
            (config.max_packets, config.max_packet_size) = (64, MAX_PACKET_SIZE);
            Link::new(&config, settings.link).unwrap()
        });
        Self { up, down }
    }

    pub fn report(&self, report: &mut Report) {
        for stats in [self.up.stats(), self.down.stats()] {
            report.lost_packets.add_many(stats.lost, stats.sent);
            report.travel_time += stats.mean_delay * (stats.sent - stats.lost) as f64;
        }
    }
}

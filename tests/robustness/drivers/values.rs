//! Numbers and structs, plausible for their names or wild.

use super::abi::{ABI, Number};
use super::world::World;

/// These pass from one call to the next. The rest are made afresh.
pub const KEPT: [&str; 8] = [
    "tl_motion_timeline",
    "tl_frame",
    "tl_view",
    "tl_mover",
    "tl_train",
    "tl_game_time",
    "tl_motion_blend",
    "tl_rider",
];

impl World<'_> {
    /// What a game might pass under this name, or `None` for whatever is there.
    fn plausible(&mut self, owner: &str, name: &str) -> Option<f64> {
        if let Some(value) = self.plausible_in_game(owner, name) {
            return Some(value);
        }
        let (now, rate, dice) = (self.now, self.tick_rate, &mut self.dice);
        let tick = (now * rate).floor();
        let mut below = |count| dice.below(count) as f64;
        Some(match name {
            "now" | "local_time" | "start_time" | "arrival" => now,
            // Stamps are sometimes old, and sometimes stall for long enough to starve playback.
            "time" | "server_time" | "game_time" => {
                let stall = (tick.rem_euclid(24.0) - 14.0).max(0.0);
                (tick - stall - (below(12) - 8.0).max(0.0)) / rate
            }
            "sent" => now - 0.01,
            "arrived" => now - 0.01 - below(4) * 0.005,
            "left" => now - 0.04,
            "start" => now + below(8) * 0.1 - 0.2,
            "tick" if owner.ends_with("reconcile") => tick + 4.0 - below(12),
            "tick" if below(16) < 15.0 => tick,
            "tick" => tick + below(8) - 3.0,
            "tick_rate" => rate,
            "tick_rate_divisor" => 1.0,
            "session" => 7.0 + (below(16) - 14.0).max(0.0),
            "role" if owner == "tl_clock_config" => self.seat as f64,
            "entity" | "entities" | "parent" | "ignored" | "predicted" | "platform_id" => below(6),
            "id" | "index" | "role" | "viewer" | "shape" | "ends" | "facing" => below(3),
            "mode" | "input_authority_mode" | "ignored_count" | "predicted_count" => below(3),
            "position_drawn" | "rotation_drawn" => below(4),
            "kind" if owner == "tl_delay_policy" => below(4),
            "kind" | "limit_resims" | "clamp" => below(2),
            "flags" | "teleports" | "clock_index" => (below(4) - 2.0).max(0.0),
            "service" | "stop" => below(3),
            "repeat" => (below(6) - 3.0).max(0.0),
            "offset" if owner.ends_with("split_at") => 4.0 * below(6),
            "curve" => below(15),
            "preset" => below(7),
            "layers" | "exponent" | "steps" | "clock_count" | "radius" => 1.0 + below(3),
            "max_entities" | "max_events" | "max_packets" | "depth" => 4.0 + below(20),
            "max_hitboxes" => 64.0,
            "log_capacity" => 1024.0 * below(3),
            "max_distance" => 100.0,
            "position" | "origin" | "center" | "points" | "direction" | "velocity" | "rotation"
            | "angular_velocity" | "axis" | "target" | "distance" | "offsets" => below(9) - 4.0,
            "extent" | "speed" | "top_speed" | "acceleration" | "braking" => 0.5 + below(4),
            "delay" | "jitter" | "loss" | "duplication" | "reordering" | "stall_rate"
            | "round_trip" | "minimum" | "duration" | "dwell_at_target" => below(3) * 0.05,
            "times" => (tick - below(3)) / rate,
            _ => return None,
        })
    }

    fn wild(&mut self, name: &str, number: Number) -> u64 {
        let near = self.dice.one_in(3).then(|| self.plausible("", name)).flatten();
        if matches!(number, Number::F32 | Number::F64) {
            return number.word(near.unwrap_or(0.0) + self.dice.wild_float());
        }
        let word = self.dice.wild_integer().wrapping_add(near.unwrap_or(0.0) as i64) as u64;
        // Capacities are small or far past their limits: gigabytes would only slow the search.
        let is_capacity =
            name.starts_with("max_") && !name.contains("tick") || name == "log_capacity";
        let small = if matches!(name, "max_clients" | "max_predicted") { 20 } else { 1100 };
        if is_capacity && (word as u32) < 1 << 31 { word % small } else { word }
    }

    pub fn number(&mut self, owner: &str, name: &str, number: Number) -> u64 {
        if self.dice.is_wild() {
            return self.wild(name, number);
        }
        let value = self.plausible(owner, name);
        number.word(value.unwrap_or_else(|| self.dice.pick(&[0.25, 0.0, 1.0, 0.5, 2.0, 0.01])))
    }

    /// A whole struct of this version, for the seat in play or for the other.
    pub fn record(&mut self, name: &'static str, seat: usize) -> Vec<u8> {
        let record = &ABI.records[name];
        let mut bytes = self.kept.get(&(name, seat)).unwrap_or(&record.defaults).clone();
        if name == "tl_view" && self.dice.one_in(2) {
            let from = (self.now * self.tick_rate).floor() - self.dice.below(8) as f64;
            let ticks = [from + self.dice.below(8) as f64 * 0.4, from, from + 2.0];
            bytes = ticks.iter().flat_map(|tick| (tick / self.tick_rate).to_le_bytes()).collect();
        } else if !KEPT.contains(&name) {
            for member in &record.members {
                if let Some(value) = self.plausible(name, &member.name) {
                    member.number.write(member.number.word(value), &mut bytes[member.offset..]);
                }
            }
        }
        self.derange(name, &mut bytes);
        bytes
    }

    /// Now and then makes some members of a struct wild, and says whether it did.
    pub fn derange(&mut self, name: &str, bytes: &mut [u8]) -> bool {
        let members = &ABI.records[name].members;
        let is_wild = self.dice.is_wild() || name.ends_with("config") && self.dice.one_in(4);
        for _ in 0..if is_wild { 1 + self.dice.below(3) } else { 0 } {
            let first = self.dice.below(members.len());
            let word = self.wild(&members[first].name, members[first].number);
            let whole_vector = self.dice.one_in(2).then_some(&members[first].name);
            for (index, member) in members.iter().enumerate() {
                if index == first || Some(&member.name) == whole_vector {
                    member.number.write(word, &mut bytes[member.offset..]);
                }
            }
        }
        is_wild
    }
}

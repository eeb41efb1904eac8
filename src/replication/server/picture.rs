//! Works out again what one client drew, from the states that it was sent and has acknowledged.

use super::interest::{Interest, Interests, Presence};
use super::platforms::PlatformHistory;
use super::world::{NEVER, World};
use crate::motion::Pose;
use crate::replication::Mode;
use crate::rewind::MAX_PARENT_DEPTH;

/// The states that drawing one entity takes: the result, and the two that it is blended from.
pub(super) const SCRATCH_STATES: usize = 3;

/// One client's picture of the history.
pub(super) struct Drawing<'a> {
    pub world: &'a World,
    pub client: u64,
    pub interests: &'a Interests,
    /// The last snapshot that the client was sent, and the last that it had when it drew.
    pub packed: i64,
    pub newest: i64,
    pub render_time: f64,
    pub now: f64,
    pub platforms: &'a PlatformHistory,
    /// When it drew movers and trains, if that was before `now`.
    pub platform_time: Option<f64>,
    /// An entity that it predicts on a parent. Its shots start there, so what carries it is not rewound.
    pub rider: Option<usize>,
    /// The longest run of snapshots that it is believed to have lost, in seconds.
    pub max_snapshot_gap: f64,
}

/// What an entity was drawn from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The client simulates it, so it was as it is now.
    Present,
    Held(&'a [i32]),
    Between {
        lanes: [&'a [i32]; 2],
        fraction: f64,
        span: f64,
    },
    /// `seconds` past the second state, which came `span` after the first.
    Beyond {
        lanes: [&'a [i32]; 2],
        span: f64,
        seconds: f64,
    },
}

impl<'a> Drawing<'a> {
    /// What it was drawn from and for what time, if it was in the picture.
    pub fn locate(&self, slot: usize) -> Option<(Source<'a>, f64)> {
        let (world, interest) = (self.world, &self.interests[slot]);
        let (schema, entity, (kind, store)) =
            (&world.schema, &world.entities[slot], world.kind_of(slot));
        let is_mine = entity.ownership.owner == Some(self.client);
        let mode = kind.config.mode;
        if mode.is_timestamped()
            || kind.is_predicted_by(is_mine)
            || (is_mine && mode == Mode::Owned)
        {
            let is_there = interest.presence == Presence::Known && entity.is_alive;
            return is_there.then_some((Source::Present, f64::INFINITY));
        }
        let details = &self.interests.details[slot];
        let since = details.since.near(self.packed);
        // The journal tells of a spawn or a despawn at its tick, and a scan at its snapshot.
        let moment = |snapshot: i64, tick: i64| match tick != NEVER
            && schema.snapshot_from(tick) == snapshot
        {
            true => schema.config.tick_rate.time_of(tick),
            false => schema.time_of(snapshot),
        };
        let born = moment(since, entity.spawn_tick);
        let is_there = match interest.presence {
            Presence::Never => false,
            Presence::Known => true,
            Presence::Gone => {
                self.render_time < moment(details.until.near(self.packed), entity.despawn_tick)
            }
        };
        if !is_there || self.render_time < born {
            return None;
        }

        // The delay is the server's own choice and no claim, so no limit counts it.
        let delay = details.delay.at(schema, self.packed, self.render_time);
        let time = (self.render_time - delay).max(born);
        let row = |snapshot| &store.rounded.at(snapshot)[slot];
        let has = self.received(interest, schema.snapshot_at(time), delay);
        let oldest = since.max(world.snapshot? - world.depth as i64 + 2);
        let before =
            |end: i64| (oldest..end.min(self.newest + 1)).rev().find(|&snapshot| has(snapshot));
        let next = (schema.snapshot_at(time) + 1).max(oldest);
        let (from, to) = (before(next), (next..=self.newest).find(|&snapshot| has(snapshot)));
        let (from_lanes, mut from_time) = match from {
            Some(from) => (row(from), schema.time_of(from)),
            None if born < schema.time_of(since) && since == oldest => (&store.first[slot], born),
            None => (row(oldest.min(self.packed)), schema.time_of(oldest).min(time)),
        };
        // The client holds an announced rest until one send before the next state.
        let rests = from.is_some_and(|from| from > since && row(from - 1) == from_lanes);
        let source = match (from, to) {
            (_, Some(to)) => {
                let was_told = from.is_some_and(|from| self.bit(interest.sent, from));
                if rests && was_told {
                    from_time = schema.time_of(to - 1);
                }
                let span = schema.time_of(to) - from_time;
                Source::Between {
                    lanes: [from_lanes, row(to)],
                    fraction: (time - from_time) / span,
                    span,
                }
            }
            (Some(from), None) if !rests => {
                let (earlier, seconds) = (before(from).unwrap_or(from), time - from_time);
                let (span, seconds) = (
                    from_time - schema.time_of(earlier),
                    seconds.min(kind.config.max_extrapolation),
                );
                Source::Beyond { lanes: [row(earlier), from_lanes], span, seconds }
            }
            _ => Source::Held(from_lanes),
        };
        Some((source, time))
    }

    /// Says which snapshots the client had. A client that holds back its acknowledgements gets
    /// those that it was sent, or it could aim at the distant past.
    fn received(&self, interest: &Interest, at: i64, delay: f64) -> impl Fn(i64) -> bool {
        let age = (self.packed - at.min(self.newest)).clamp(0, 63);
        let [sent, acknowledged] =
            [interest.sent, interest.acknowledged].map(|mask| (mask >> age).trailing_zeros());
        let gap = self.world.schema.time_of(acknowledged.saturating_sub(sent).into());
        let is_honest = gap <= self.max_snapshot_gap + delay;
        let mask = interest.acknowledged | if is_honest { 0 } else { interest.sent };
        // Nothing is remembered of what lies beyond the masks.
        move |snapshot| self.bit(mask, snapshot) || self.packed - snapshot > 63
    }

    fn bit(&self, mask: u64, snapshot: i64) -> bool {
        mask.unbounded_shr((self.packed - snapshot).clamp(0, 64) as u32) & 1 != 0
    }

    /// Writes the drawn state, in the world, to the start of `scratch`. Says whether it could: a
    /// child is not drawn without its parent.
    pub fn draw(&self, slot: usize, source: Source<'_>, scratch: &mut [u8]) -> bool {
        let kind = self.world.kind_of(slot).0;
        let Some(parent) = self.draw_local(slot, source, scratch) else { return true };
        let Some(pose) = self.pose(parent, &mut scratch[..], 1) else { return false };
        self.draw_local(slot, source, scratch);
        kind.pose.move_to_world(&pose, scratch);
        true
    }

    /// Where an entity was drawn in the world.
    pub fn pose_from(
        &self,
        slot: usize,
        source: Source<'_>,
        scratch: &mut [u8],
        depth: u32,
    ) -> Option<Pose> {
        if let Source::Present = source {
            return Some(self.present_pose(slot));
        }
        let parent = self.draw_local(slot, source, scratch);
        let local = self.world.kind_of(slot).0.pose.read(scratch);
        match parent {
            Some(parent) => self.pose(parent, scratch, depth + 1)?.to_world(&local).ok(),
            None => Some(local),
        }
    }

    /// Where the client drew an entity that it simulates or works out for itself.
    fn present_pose(&self, slot: usize) -> Pose {
        let world = self.world;
        let carries = |rider| world.lineage(rider).any(|above| above == slot);
        let is_rewound =
            world.kind_of(slot).0.config.mode.is_timestamped() && !self.rider.is_some_and(carries);
        match self.platform_time.filter(|_| is_rewound) {
            Some(time) => self.platforms.pose_at(world, slot, time, self.now),
            None => world.pose(slot),
        }
    }

    /// Entities that are drawn at different times can form a loop, which `depth` ends.
    fn pose(&self, slot: usize, scratch: &mut [u8], depth: u32) -> Option<Pose> {
        let (source, _) = self.locate(slot).filter(|_| depth <= MAX_PARENT_DEPTH)?;
        self.pose_from(slot, source, scratch, depth)
    }

    /// Writes the state to the start of `scratch`, and gives the parent that it is relative to.
    fn draw_local(&self, slot: usize, source: Source<'_>, scratch: &mut [u8]) -> Option<usize> {
        let (kind, store) = self.world.kind_of(slot);
        let (layout, size) = (&kind.wire, kind.wire.payload_size());
        let (out, rest) = scratch.split_at_mut(size);
        let (from, to) = rest[..2 * size].split_at_mut(size);
        if let Source::Between { lanes, .. } | Source::Beyond { lanes, .. } = source {
            kind.rounded.restore(lanes[0], from);
            kind.rounded.restore(lanes[1], to);
        }
        match source {
            Source::Present => kind.write_wire(&store.states[slot], None, out),
            Source::Held(lanes) => kind.rounded.restore(lanes, out),
            Source::Between { .. } if layout.is_discontinuous(from, to) => {
                out.copy_from_slice(from)
            }
            Source::Between { fraction, span, .. } => layout.blend(from, to, fraction, span, out),
            Source::Beyond { span, seconds, .. } => {
                let previous = Some((&*from, span)).filter(|_| !layout.is_discontinuous(from, to));
                layout.extrapolate(previous, to, seconds, out);
            }
        }
        kind.parent_in(out)
    }

    /// A sphere that holds the drawn position, found without any rotation. A child has none.
    pub fn bound(
        &self,
        slot: usize,
        source: Source<'_>,
        scratch: &mut [u8],
    ) -> Option<([f64; 3], f64)> {
        let kind = self.world.kind_of(slot).0;
        let (lanes, stretch, seconds) = match source {
            Source::Held(lanes) => ([lanes; 2], 0.0, 0.0),
            Source::Between { lanes, span, .. } => (lanes, 1.0, span),
            Source::Beyond { lanes, span, seconds } if span > 0.0 => {
                (lanes, seconds / span, seconds)
            }
            Source::Beyond { .. } | Source::Present => return None,
        };
        let wire = &mut scratch[..kind.wire.payload_size()];
        let [Some(from), Some(to)] = lanes.map(|lanes| {
            kind.rounded.restore_but_rotations(lanes, wire);
            kind.parent_in(wire).is_none().then(|| kind.pose.read(wire))
        }) else {
            return None;
        };
        let speed = |pose: Pose| glam::DVec3::from(pose.velocity).length();
        let way = glam::DVec3::from(from.position).distance(to.position.into());
        Some((to.position, way * stretch + (speed(from) + speed(to)) * seconds))
    }
}

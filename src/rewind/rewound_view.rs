//! Which two records a client blended for each entity.

use glam::DVec3;

use super::blend::Blend;
use super::body::MAX_PARENT_DEPTH;
use super::broad_phase::BroadPhase;
use super::claim::{CheckedClaim, Claim, Received};
use super::history::{Entry, History};
use super::record::Track;
use super::transform::Transform;

/// A time, and the last tick at or before it that the client had received or predicted.
#[derive(Clone, Copy)]
struct Moment {
    time: f64,
    before: usize,
}

/// One client's picture of the history.
#[derive(Clone, Copy)]
pub(super) struct RewoundView<'a> {
    history: &'a History,
    received: Received,
    render: Moment,
    /// The tick that says who was alive at the render time.
    alive_index: usize,
    prediction: Moment,
    present: usize,
    viewer: u32,
    predicted: &'a [u64],
    max_extrapolation: f64,
}

impl<'a> RewoundView<'a> {
    pub fn new(
        history: &'a History,
        claim: &Claim<'a>,
        &CheckedClaim { grant, received, present, predicted_time }: &CheckedClaim,
        max_extrapolation: f64,
    ) -> Self {
        let time = grant.view.render_time;
        let alive_index = history.index_at(time);
        let render = Moment { time, before: received.up_to(alive_index) };
        let prediction = Moment { time: predicted_time, before: history.index_at(predicted_time) };
        let Claim { viewer, predicted, .. } = *claim;
        Self {
            history,
            received,
            render,
            alive_index,
            prediction,
            present,
            viewer,
            predicted,
            max_extrapolation,
        }
    }

    /// Every entity in the picture, each with a record of it. Some are left out if `matters` says
    /// no to a sphere that holds them.
    #[inline]
    pub fn entities(
        &self,
        matters: impl Fn(DVec3, f64) -> bool,
    ) -> impl Iterator<Item = (Track, Entry<'a>)> {
        let (ticks, Moment { time, before }) = (&self.history.ticks, self.render);
        let after = self.received.after(before);
        let broad_phase = after.map_or(BroadPhase::default(), |after| {
            let (from, to) = (&ticks[before], &ticks[after]);
            BroadPhase::new(&from.spheres, &to.spheres, time - from.time, to.time - from.time)
        });
        let (index, tick_record) = (self.alive_index, &ticks[self.alive_index]);
        let rewound = (0..)
            .zip(&tick_record.spheres)
            .filter(move |&(slot, sphere)| {
                broad_phase.bound(slot, sphere).is_none_or(|(center, reach)| matters(center, reach))
            })
            .filter_map(move |(slot, _)| {
                let record =
                    tick_record.at(slot).filter(|known| !self.predicted.contains(&known.entity))?;
                Some((Track { slot, life: record.life }, Entry { index, tick_record, record }))
            });
        let (index, tick_record) = (self.prediction.before, &ticks[self.prediction.before]);
        let predicted = (tick_record.tracks())
            .take_while(|_| !self.predicted.is_empty())
            .filter(|(_, record)| self.predicted.contains(&record.entity))
            .map(move |(track, record)| (track, Entry { index, tick_record, record }));
        rewound.chain(predicted)
    }

    /// `known` is any record of the entity near the render time.
    #[inline]
    pub fn blend(&self, track: Track, known: Entry<'a>) -> Blend<'a> {
        let record = known.record;
        if self.predicted.contains(&record.entity) {
            // A client simulates every tick of what it predicts, whichever snapshots it received.
            return Blend::at(self.history, track, self.prediction.time, self.present)
                .unwrap_or_else(|| Blend::held(known));
        }
        let mut moment = self.render;
        if record.delay > 0.0 {
            moment.time -= record.delay;
            moment.before = self.received.up_to(self.history.index_at(moment.time));
        }
        if record.has_own_sends
            && let Some(blend) = self
                .between(track, moment, |next| next.tick_record.was_sent(track.slot, self.viewer))
        {
            return blend;
        }
        self.between(track, moment, |_| true).unwrap_or_else(|| {
            // It is newer than the older snapshot, and clients show a lone snapshot as it is.
            let first = self
                .received_after(moment.before)
                .find_map(|index| self.history.entry(index, track));
            Blend::held(first.unwrap_or(known))
        })
    }

    /// The blend that poses an entity's hitboxes, if it is not that of its root.
    #[inline]
    pub fn animation(&self, track: Track, root: &Blend<'a>) -> Option<Blend<'a>> {
        let record = root.from.record;
        if !record.is_animated || self.predicted.contains(&record.entity) {
            return None;
        }
        Blend::at(self.history, track, self.render.time - record.delay, self.present)
    }

    /// Where in the world the parent of a record stands.
    pub fn parent_transform(&self, child: Entry<'a>) -> Transform {
        let (mut child, mut transform) = (child, Transform::WORLD);
        let mut depth = 0;
        while let Some(track) = child.record.parent
            && let Some(known) = self.history.entry(child.index, track)
        {
            // Entities drawn at different times can form a loop. Those of one tick cannot.
            let is_loop = depth >= MAX_PARENT_DEPTH;
            let parent = if is_loop { Blend::held(known) } else { self.blend(track, known) };
            transform = parent.transform().then(transform);
            (child, depth) = (parent.from, depth + 1);
        }
        transform
    }

    #[inline]
    fn between(
        &self,
        track: Track,
        moment: Moment,
        was_sent: impl Fn(&Entry) -> bool,
    ) -> Option<Blend<'a>> {
        let from = self.first_sent(track, self.received_back_from(moment.before), &was_sent)?;
        let elapsed = (moment.time - from.tick_record.time).max(0.0);
        if let Some(to) = self.first_sent(track, self.received_after(moment.before), &was_sent) {
            return Some(Blend::between(from, to, elapsed));
        }
        let prior = self.first_sent(track, self.received_back_from(from.index).skip(1), &was_sent);
        Some(Blend::beyond(prior, from, elapsed.min(self.max_extrapolation)))
    }

    /// The search ends with the entity's life.
    #[inline]
    fn first_sent(
        &self,
        track: Track,
        indices: impl Iterator<Item = usize>,
        was_sent: impl Fn(&Entry) -> bool,
    ) -> Option<Entry<'a>> {
        indices.map_while(|index| self.history.entry(index, track)).find(was_sent)
    }

    #[inline]
    fn received_back_from(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |index| Some(self.received.up_to(index.checked_sub(1)?)))
    }

    #[inline]
    fn received_after(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.received.after(index), |index| self.received.after(*index))
    }
}

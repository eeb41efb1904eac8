//! Tickline, through its C ABI.

#![allow(unsafe_code, reason = "the C ABI is what is timed")]

use std::hint::black_box;
use std::ptr::{from_mut, from_ref, null, null_mut};

use tickline::ffi::*;

use crate::payloads::Payload;
use crate::script::{Churn, Player, Replacement, Scene, Script, id_of};

#[track_caller]
pub fn check(status: i32) {
    assert!(status >= 0, "status {status}");
}

pub fn layout_of<P: Payload>(fields: &[tl_field]) -> tl_layout {
    let mut layout = tl_layout::default();
    let (size, count) = (size_of::<P>() as u32, fields.len() as u32);
    // SAFETY: every pointer is to a live value of the stated size.
    check(unsafe { tl_layout_create(size, fields.as_ptr(), count, fields[0].size, &mut layout) });
    layout
}

pub fn sample_many<P>(handle: tl_interpolator, ids: &[u64], out: &mut [P], states: &mut [i32]) {
    assert!(out.len() == ids.len() && states.len() == ids.len());
    let (count, size) = (ids.len() as u32, size_of::<P>() as u32);
    let (out, states) = (out.as_mut_ptr().cast(), states.as_mut_ptr());
    // SAFETY: the arrays are of one length.
    check(unsafe {
        tl_interpolator_sample_many(handle, ids.as_ptr(), count, out, size, size, states)
    });
}

/// One interpolator, with a call for each packet and frame if `BATCHED`, or else for each entity.
pub struct Interpolator<const BATCHED: bool> {
    pub handle: tl_interpolator,
    churn: Churn,
    states: Vec<i32>,
}

impl<const BATCHED: bool> Interpolator<BATCHED> {
    fn replace(&self, Replacement { old_id, id, .. }: Replacement, now: f64) {
        // SAFETY: a config may be null.
        unsafe {
            if self.churn == Churn::Timed {
                check(tl_interpolator_despawn(self.handle, old_id, now));
                check(tl_interpolator_spawn(self.handle, id, now, null()));
            } else {
                check(tl_interpolator_remove(self.handle, old_id));
                check(tl_interpolator_add(self.handle, id, null()));
            }
        }
    }

    fn push<P>(&self, ids: &[u64], time: f64, payloads: &[P]) {
        let (handle, size, count) = (self.handle, size_of::<P>() as u32, ids.len() as u32);
        // SAFETY: a packet's arrays are of one length.
        unsafe {
            if BATCHED {
                let (ids, payloads) = (ids.as_ptr(), payloads.as_ptr().cast());
                let (times, flags, statuses) = (null(), null(), null_mut());
                let status = tl_interpolator_push_many(
                    handle, ids, count, time, times, flags, payloads, size, size, statuses,
                );
                return assert_eq!(status, TL_OK);
            }
            let push =
                black_box(tl_interpolator_push as unsafe extern "C" fn(_, _, _, u32, _, _) -> _);
            for (&id, payload) in ids.iter().zip(payloads) {
                let payload = from_ref(payload).cast();
                assert_eq!(push(handle, id, time, 0, payload, size), TL_OK);
            }
        }
    }
}

impl<P: Payload, const BATCHED: bool> Player<P> for Interpolator<BATCHED> {
    fn new(scene: Scene) -> Self {
        let (max_entities, layout) = (scene.capacity() as u32, layout_of::<P>(&P::fields()));
        let config = tl_interpolator_config { max_entities, ..Default::default() };
        let mut handle = tl_interpolator::default();
        // SAFETY: every pointer is to a live value of the stated size.
        unsafe {
            check(tl_interpolator_create(&config, layout, &mut handle));
            for index in 0..scene.count {
                let config =
                    tl_entity_config { delay: scene.delay_of(index), ..Default::default() };
                check(tl_interpolator_add(handle, id_of(index), &config));
            }
        }
        tl_layout_destroy(layout);
        Self { handle, churn: scene.churn, states: vec![0; scene.count] }
    }

    fn receive(&mut self, script: &Script<P>) {
        let now = script.now;
        script.replacements.iter().for_each(|&replacement| self.replace(replacement, now));
        for packet in &script.packets {
            self.push(&script.sent.ids[packet.clone()], now, &script.payloads[packet.clone()]);
        }
    }

    fn draw(&mut self, script: &Script<P>, out: &mut [P]) {
        let (now, render_time, flags) = (script.now, script.render_time, TL_FRAME_STARTED);
        let frame = tl_frame { flags, render_time, server_time: now, ..Default::default() };
        let (handle, ids, mut event) = (self.handle, &script.drawn.ids, tl_event::default());
        // SAFETY: every pointer is to a live value of the stated size.
        unsafe {
            check(tl_interpolator_advance(handle, &frame, 1, frame.size));
            while self.churn == Churn::Timed
                && tl_interpolator_poll_event(handle, &mut event, null_mut(), 0) == TL_OK
            {
            }
            if BATCHED {
                return sample_many(handle, ids, out, &mut self.states);
            }
            // Through a pointer, as from another library, so that it cannot be inlined.
            let sample = black_box(tl_interpolator_sample as unsafe extern "C" fn(_, _, _, _) -> _);
            for ((&id, out), state) in ids.iter().zip(out).zip(&mut self.states) {
                let size = size_of::<P>() as u32;
                *state = sample(handle, id, from_mut(out).cast(), size);
            }
        }
    }
}

impl<const BATCHED: bool> Drop for Interpolator<BATCHED> {
    fn drop(&mut self) {
        tl_interpolator_destroy(self.handle);
    }
}

/// A stream for each entity. Each chooses its own delay, which the rings are simply told.
pub struct Streams(Vec<tl_stream>);

impl<P: Payload> Player<P> for Streams {
    fn new(scene: Scene) -> Self {
        let (layout, mut streams) =
            (layout_of::<P>(&P::fields()), vec![tl_stream::default(); scene.count]);
        for stream in &mut streams {
            // SAFETY: a config may be null.
            check(unsafe { tl_stream_create(null(), layout, stream) });
        }
        tl_layout_destroy(layout);
        Self(streams)
    }

    fn receive(&mut self, script: &Script<P>) {
        let (now, size) = (script.now, size_of::<P>() as u32);
        for at in script.packets.iter().cloned().flatten() {
            let (stream, payload) = (self.0[script.sent.indices[at]], &script.payloads[at]);
            // SAFETY: the payload is of the stated size.
            check(unsafe { tl_stream_push(stream, now, now, 0, from_ref(payload).cast(), size) });
        }
    }

    fn draw(&mut self, script: &Script<P>, out: &mut [P]) {
        let (now, size) = (script.now, size_of::<P>() as u32);
        for (&index, out) in script.drawn.indices.iter().zip(out) {
            // SAFETY: the payload is of the stated size.
            check(unsafe { tl_stream_sample(self.0[index], now, from_mut(out).cast(), size) });
        }
    }
}

impl Drop for Streams {
    fn drop(&mut self) {
        self.0.iter().for_each(|&stream| check(tl_stream_destroy(stream)));
    }
}

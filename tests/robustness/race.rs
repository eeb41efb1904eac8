//! Threads that use, destroy and replace the same handles at once.

#![allow(unsafe_code, reason = "it is a C program in Rust")]

use std::ptr::{null, null_mut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use tickline::ffi::*;

use super::handles::{KINDS, PAYLOAD_SIZE as SIZE, Payload};

/// Relaxed throughout, so that only the library's own locks order the threads.
#[derive(Default)]
struct Shared {
    ids: [AtomicU64; KINDS.len()],
    authority: AtomicU64,
    tick: AtomicU64,
    /// Samples that were drawn, and calls that found their handle destroyed.
    samples: AtomicU64,
    misses: AtomicU64,
    is_over: AtomicBool,
}

impl Shared {
    fn id(&self, name: &str) -> u64 {
        self.ids[KINDS.iter().position(|kind| kind.name == name).unwrap()].load(Relaxed)
    }

    fn next_tick(&self) -> (i64, f64) {
        let tick = self.tick.fetch_add(1, Relaxed);
        (tick as i64, tick as f64 / 60.0)
    }

    /// Losing a race may be an error of any kind, but never a panic.
    fn check(&self, status: i32) -> i32 {
        assert_ne!(status, TL_ERROR_INTERNAL);
        self.misses.fetch_add((status == TL_ERROR_HANDLE).into(), Relaxed);
        status
    }

    fn replace(&self, index: usize) {
        let mut id = 0;
        if self.check((KINDS[index].create)(tl_layout { id: self.id("layout") }, &mut id)) == TL_OK
        {
            let old = self.ids[index].swap(id, Relaxed);
            // Two threads destroy it at once, and exactly one succeeds.
            let destroy = || (KINDS[index].destroy)(old);
            let statuses = thread::scope(|scope| {
                let other = scope.spawn(destroy);
                destroy() + other.join().unwrap()
            });
            assert_eq!(statuses, if old == 0 { TL_OK } else { TL_OK + TL_ERROR_HANDLE });
        }
    }
}

/// Races until every handle has been replaced `rounds` times. Gives the samples and the misses.
pub fn race(rounds: usize) -> (u64, u64) {
    let shared = &Shared::default();
    (0..KINDS.len()).for_each(|index| shared.replace(index));
    let config = tl_clock_config { role: TL_CLOCK_ROLE_AUTHORITY, ..Default::default() };
    let mut authority = tl_clock::default();
    // SAFETY: both pointers are references.
    assert_eq!(unsafe { tl_clock_create(&config, &mut authority) }, TL_OK);
    shared.authority.store(authority.id, Relaxed);

    let jobs: [unsafe fn(&Shared); 10] =
        [push, push, sample, sample, inputs, inputs, game, game, rest, rest];
    thread::scope(|scope| {
        for job in jobs {
            scope.spawn(move || {
                while !shared.is_over.load(Relaxed) {
                    // SAFETY: the jobs pass only references, with their true sizes.
                    unsafe { job(shared) };
                    thread::yield_now();
                }
            });
        }
        let replacer =
            scope.spawn(|| (0..rounds * KINDS.len()).for_each(|n| shared.replace(n % KINDS.len())));
        let outcome = replacer.join();
        shared.is_over.store(true, Relaxed);
        outcome.unwrap();
    });
    for (kind, id) in KINDS.iter().zip(&shared.ids) {
        assert_eq!((kind.destroy)(id.load(Relaxed)), TL_OK);
    }
    assert_eq!(tl_clock_destroy(authority), TL_OK);
    (shared.samples.load(Relaxed), shared.misses.load(Relaxed))
}

unsafe fn push(shared: &Shared) {
    let interpolator = tl_interpolator { id: shared.id("interpolator") };
    let (clock, stream) =
        (tl_clock { id: shared.id("clock") }, tl_stream { id: shared.id("stream") });
    let ((tick, time), mut frame) = (shared.next_tick(), tl_frame::default());
    let payload: Payload = [tick as f32; _];
    let payload = payload.as_ptr().cast();
    // SAFETY: as in `race`.
    unsafe {
        shared.check(tl_interpolator_add(interpolator, 1, null()));
        shared.check(tl_clock_feed_snapshot(clock, time, time, 0));
        shared.check(tl_interpolator_push(interpolator, 1, time, 0, payload, SIZE));
        shared.check(tl_stream_push(stream, time, time, 0, payload, SIZE));
        if shared.check(tl_clock_advance(clock, time, &mut frame)) == TL_OK {
            shared.check(tl_interpolator_advance(interpolator, &frame, 1, frame.size));
        }
    }
}

unsafe fn sample(shared: &Shared) {
    let interpolator = tl_interpolator { id: shared.id("interpolator") };
    let (stream, now) =
        (tl_stream { id: shared.id("stream") }, shared.tick.load(Relaxed) as f64 / 60.0);
    let mut drawn: [Payload; 3] = [[-1.0; _]; _];
    let [one, many, streamed] = drawn.each_mut().map(|payload| payload.as_mut_ptr().cast());
    // SAFETY: as in `race`.
    unsafe {
        shared.check(tl_interpolator_sample(interpolator, 1, one, SIZE));
        shared.check(tl_interpolator_sample_many(
            interpolator,
            &1,
            1,
            many,
            SIZE,
            SIZE,
            null_mut(),
        ));
        shared.check(tl_stream_sample(stream, now, streamed, SIZE));
    }
    for payload in drawn {
        let is_whole = payload.iter().all(|value| (value - payload[0]).abs() < 0.25);
        assert!(is_whole, "a torn sample: {payload:?}");
        shared.samples.fetch_add((payload[0] >= 0.0).into(), Relaxed);
    }
}

/// Every call that holds two or three handles.
unsafe fn inputs(shared: &Shared) {
    let client = tl_input_client { id: shared.id("input_client") };
    let server = tl_input_server { id: shared.id("input_server") };
    let (clock, authority) =
        (tl_clock { id: shared.id("clock") }, tl_clock { id: shared.authority.load(Relaxed) });
    let predictor = tl_predictor { id: shared.id("predictor") };
    let ((tick, now), mut frame) = (shared.next_tick(), tl_frame::default());
    let (mut packet, mut length, mut seconds) = ([0u8; 400], 0, 0.0);
    let mut payloads: [Payload; 2] = Default::default();
    let [input, state] = payloads.each_mut().map(|payload| payload.as_mut_ptr().cast());
    let packet = packet.as_mut_ptr().cast();
    // SAFETY: as in `race`.
    unsafe {
        shared.check(tl_clock_advance(authority, now + 0.005, &mut frame));
        shared.check(tl_input_client_offer(client, &frame, input, SIZE));
        shared.check(tl_input_client_pack(client, clock, now, packet, 400, &mut length));
        shared.check(tl_input_server_receive(server, authority, now, packet, length));
        shared.check(tl_input_server_receive_local(server, authority, now, client));
        shared.check(tl_input_server_take(
            server,
            authority,
            tick,
            input,
            SIZE,
            null_mut(),
            null_mut(),
        ));
        shared.check(tl_input_server_pack(server, authority, now, packet, 400, &mut length));
        shared.check(tl_input_client_receive(client, clock, now, packet, length));
        shared.check(tl_predictor_update(predictor, &frame, state, SIZE, null_mut()));
        shared.check(tl_predictor_record(predictor, tick, state, SIZE));
        shared.check(tl_predictor_begin_partial(
            predictor,
            client,
            state,
            SIZE,
            input,
            SIZE,
            &mut seconds,
        ));
    }
}

/// A host holds its server as well as itself.
unsafe fn game(shared: &Shared) {
    let (server, client) =
        (tl_server { id: shared.id("server") }, tl_client { id: shared.id("client") });
    let ((_, now), input, mut host) =
        (shared.next_tick(), Payload::default(), tl_client::default());
    let config = tl_client_config { max_predicted: 1, ..Default::default() };
    let (mut packet, mut length) = ([0u8; 1200], 0);
    let (packet, input) = (packet.as_mut_ptr().cast(), input.as_ptr().cast());
    // SAFETY: as in `race`.
    unsafe {
        shared.check(tl_client_create_host(server, 2, &config, &mut host));
        shared.check(tl_server_advance(server, now, null_mut()));
        shared.check(tl_server_next_tick(server, null_mut()));
        shared.check(tl_client_advance(host, now, input, SIZE, null_mut()));
        shared.check(tl_server_poll_packet_for(server, 1, now, packet, 1200, &mut length));
        shared.check(tl_client_receive(client, now, packet, length));
        shared.check(tl_client_advance(client, now, input, SIZE, null_mut()));
        shared.check(tl_client_poll_packet(client, now, packet, 1200, &mut length));
        shared.check(tl_server_receive(server, 1, now, packet, length));
    }
    assert_eq!(tl_client_destroy(host), TL_OK);
}

unsafe fn rest(shared: &Shared) {
    let (rewind, link) = (tl_rewind { id: shared.id("rewind") }, tl_link { id: shared.id("link") });
    let ((tick, now), mut packet, mut length) = (shared.next_tick(), [0u8; 8], 0);
    let body = tl_rewind_body { size: size_of::<tl_rewind_body>() as u32, ..Default::default() };
    let (query, mut pose) =
        (tl_rewind_query { tick, ..Default::default() }, tl_rewind_pose::default());
    pose.size = size_of_val(&pose) as u32;
    let packet = packet.as_mut_ptr().cast();
    // SAFETY: as in `race`.
    unsafe {
        shared.check(tl_rewind_begin_tick(rewind, tick));
        shared.check(tl_rewind_record(rewind, &body, null(), 0, 0));
        shared.check(tl_rewind_get_pose(rewind, &query, null(), 0, &mut pose));
        shared.check(tl_link_send(link, now, packet, 8));
        shared.check(tl_link_receive(link, now, packet, 8, &mut length, null_mut()));
        shared.check(tl_path_sample(
            tl_path { id: shared.id("path") },
            0.5,
            1.0,
            &mut tl_pose::default(),
        ));
    }
    // Creation reads the layout, which may be going at that moment.
    let (stream, mut id) = (KINDS.iter().find(|kind| kind.name == "stream").unwrap(), 0);
    shared.check((stream.create)(tl_layout { id: shared.id("layout") }, &mut id));
    assert_eq!((stream.destroy)(id), TL_OK);
}

//! Movers that serve stops: lifts, doors and trams.

use bytemuck::{Pod, Zeroable};

use super::mover::{tl_mover, tl_trip_config};
use super::replicated::*;
use crate::Result;
use crate::error::{in_range, within_limit};
use crate::ffi::boundary::{
    Out, SizedOut, SizedStruct, Table, Tag, call, init, items, read_config, read_sized,
};
use crate::ffi::clock::TL_CLOCK_RESET;
use crate::ffi::frame::tl_frame;
use crate::ffi::status::TL_OK;
use crate::motion::{Lift, LiftConfig, LiftEventKind, MAX_STOPS, Service, variant};

/// A lift's frame has not started or, on a client, no state has come. Nothing was written.
pub const TL_LIFT_WAITING: i32 = 106;
/// A lift has no departure or arrival to report. Nothing was written.
pub const TL_LIFT_NO_EVENT: i32 = 107;

/// A lift goes to the nearest call in its direction, and turns when there is none.
pub const TL_LIFT_SERVICE_ON_CALL: u32 = 0;
/// A lift goes to every stop in rising order, then to the first again.
pub const TL_LIFT_SERVICE_LOOP: u32 = 1;
/// A lift goes to every stop up to the last, then to every stop back.
pub const TL_LIFT_SERVICE_SHUTTLE: u32 = 2;

/// A lift set off for `target`, or turned towards it while under way.
pub const TL_LIFT_EVENT_DEPARTED: u32 = 0;
/// A lift came to rest.
pub const TL_LIFT_EVENT_ARRIVED: u32 = 1;

/// cbindgen:ignore
static LIFTS: Table<Lift> = Table::new(Tag::Lift, "lift");

/// A mover with stops: a lift, a door or a tram. Every machine makes the same one, advances it in
/// each frame and polls its events. The server serves it and replicates its state.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct tl_lift {
    pub id: u64,
}

/// How a lift serves its stops, which count from 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_lift_config {
    /// Set by `tl_lift_config_init`.
    pub size: u32,
    /// A `TL_LIFT_SERVICE_`. Default: on call.
    pub service: u32,
    /// The stop at which it begins. Default 0.
    pub start_stop: i32,
    /// Where it goes when on call with no calls, as a door that shuts by itself. Default -1: nowhere.
    pub home_stop: i32,
    /// The seconds for which it waits at a stop. Default 2.
    pub dwell: f64,
    /// The length of a closed track, round which the value rises for ever. Default 0: a line.
    pub lap_length: f64,
    /// The seconds over which late news is blended in, up to 10. Default 0.25.
    pub blend_time: f64,
}

impl SizedStruct for tl_lift_config {}

impl Default for tl_lift_config {
    fn default() -> Self {
        let config = LiftConfig::default();
        Self {
            size: size_of::<Self>() as u32,
            service: config.service as u32,
            start_stop: config.start_stop as i32,
            home_stop: number_of(config.home_stop),
            dwell: config.dwell,
            lap_length: config.lap_length,
            blend_time: config.blend_time,
        }
    }
}

/// A lift at the time being drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_lift_status {
    /// Set to `sizeof(tl_lift_status)`.
    pub size: u32,
    /// `TL_MOTION_FLAG_` bits.
    pub flags: u32,
    /// The value to draw.
    pub value: f64,
    /// Its change per second.
    pub velocity: f64,
    /// When it reaches `target`.
    pub arrival_time: f64,
    /// The stop at which it stands; -1 under way or between stops.
    pub stop: i32,
    /// The stop of its latest order, even before that starts; -1 if it was halted between stops.
    pub target: i32,
    /// On the server, a bit for each stop whose call is waiting.
    pub calls: u64,
}

impl SizedStruct for tl_lift_status {}

/// A departure or an arrival.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_lift_event {
    /// Set to `sizeof(tl_lift_event)`.
    pub size: u32,
    /// A `TL_LIFT_EVENT_`.
    pub kind: u32,
    /// The server time at which it happened.
    pub time: f64,
    /// Where it happened; -1 between stops.
    pub stop: i32,
    /// Where the trip leads; for an arrival, the same as `stop`.
    pub target: i32,
}

impl SizedStruct for tl_lift_event {}

fn number_of(stop: Option<usize>) -> i32 {
    stop.map_or(-1, |stop| stop as i32)
}

fn index_of(subject: &'static str, stop: i32) -> Result<usize> {
    Ok(in_range(subject, stop, 0, MAX_STOPS as i32 - 1)? as usize)
}

/// Fills in the defaults. Pass `sizeof(tl_lift_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_config_init(config: *mut tl_lift_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Makes a lift with 1 to 64 rising `stops`: heights, distances along a path, or 0 and 1 for a door.
/// A null `config` or `trip` means the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_create(
    config: *const tl_lift_config,
    trip: *const tl_trip_config,
    stops: *const f64,
    count: u32,
    lift: *mut tl_lift,
) -> i32 {
    call(|| {
        let out = unsafe { Out::required("lift", lift) }?;
        let tl_lift_config {
            service, start_stop, home_stop, dwell, lap_length, blend_time, ..
        } = unsafe { read_config("config", config) }?;
        let config = LiftConfig {
            service: variant("service", Service::ALL, service)?,
            start_stop: index_of("start_stop", start_stop)?,
            home_stop: usize::try_from(home_stop).ok(),
            dwell,
            lap_length,
            blend_time,
        };
        let trip = unsafe { read_config("trip", trip) }?.to_trip()?;
        within_limit("count", count as usize, 1, MAX_STOPS)?;
        let stops = unsafe { items("stops", stops, count) }?;
        out.set(tl_lift { id: LIFTS.insert(Lift::new(&config, &trip, stops)?)? });
        Ok(TL_OK)
    })
}

/// Frees a lift. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_lift_destroy(lift: tl_lift) -> i32 {
    call(|| LIFTS.remove(lift.id).map(|()| TL_OK))
}

/// Begins a frame, in which it is drawn at server time `time`. `status` may be null. Outcomes:
/// `TL_LIFT_WAITING`, and `TL_CLOCK_RESET`, after which the server replicates the state again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_advance(
    lift: tl_lift,
    frame: *const tl_frame,
    time: f64,
    status: *mut tl_lift_status,
) -> i32 {
    call(|| {
        let frame = unsafe { read_sized("frame", frame) }?.into();
        let out = unsafe { SizedOut::optional("status", status) }?;
        let Some(status) = LIFTS.locked(lift.id)?.advance(&frame, time)? else {
            return Ok(TL_LIFT_WAITING);
        };
        let tl_motion_sample { flags, value, velocity, arrival_time, .. } = status.sample.into();
        let (stop, target, calls) =
            (number_of(status.stop), number_of(status.target), status.calls);
        out.set(tl_lift_status {
            size: 0,
            flags,
            value,
            velocity,
            arrival_time,
            stop,
            target,
            calls,
        });
        Ok(if status.was_reset { TL_CLOCK_RESET } else { TL_OK })
    })
}

/// The next departure or arrival up to the time being drawn, or `TL_LIFT_NO_EVENT`. Each comes once
/// and in order, and none from before this machine joined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_poll_event(lift: tl_lift, next: *mut tl_lift_event) -> i32 {
    call(|| {
        let out = unsafe { SizedOut::required("next", next) }?;
        let Some(event) = LIFTS.locked(lift.id)?.poll_event() else { return Ok(TL_LIFT_NO_EVENT) };
        let kind = match event.kind {
            LiftEventKind::Departed => TL_LIFT_EVENT_DEPARTED,
            LiftEventKind::Arrived => TL_LIFT_EVENT_ARRIVED,
        };
        let (stop, target) = (number_of(event.stop), number_of(event.target));
        out.set(tl_lift_event { size: 0, kind, time: event.time, stop, target });
        Ok(TL_OK)
    })
}

/// On the server, in each frame: schedules the next trip for `start` once the dwell is over by then.
/// `now` is the present server time. Unless it gives `TL_MOTION_UNCHANGED`, replicate the state.
#[unsafe(no_mangle)]
pub extern "C" fn tl_lift_serve(lift: tl_lift, now: f64, start: f64) -> i32 {
    call(|| Ok(change_status(LIFTS.locked(lift.id)?.serve(now, start)?)))
}

/// On the server: asks for a stop in its turn. A call for the stop at which it stands begins the
/// dwell anew.
#[unsafe(no_mangle)]
pub extern "C" fn tl_lift_call(lift: tl_lift, stop: i32) -> i32 {
    call(|| {
        LIFTS.locked(lift.id)?.call(index_of("stop", stop)?)?;
        Ok(TL_OK)
    })
}

/// On the server: from `start` on, goes straight to `stop`, even under way or held. Outcomes: as for
/// `tl_mover_send`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_lift_send(lift: tl_lift, now: f64, start: f64, stop: i32) -> i32 {
    call(|| Ok(change_status(LIFTS.locked(lift.id)?.send(now, start, index_of("stop", stop)?)?)))
}

/// On the server: from `start` on, stays wherever it then is. Hold it to keep it there. Outcomes: as
/// for `tl_mover_send`.
#[unsafe(no_mangle)]
pub extern "C" fn tl_lift_stop(lift: tl_lift, now: f64, start: f64) -> i32 {
    call(|| Ok(change_status(LIFTS.locked(lift.id)?.stop(now, start)?)))
}

/// While `held` is not zero, `tl_lift_serve` schedules no departure. One already scheduled still goes.
#[unsafe(no_mangle)]
pub extern "C" fn tl_lift_set_held(lift: tl_lift, held: u32) -> i32 {
    call(|| {
        LIFTS.locked(lift.id)?.set_held(held != 0);
        Ok(TL_OK)
    })
}

/// 1 while it is held, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_get_held(lift: tl_lift, held: *mut u32) -> i32 {
    call(|| {
        let held = unsafe { Out::required("held", held) }?;
        held.set(LIFTS.shared(lift.id)?.is_held().into());
        Ok(TL_OK)
    })
}

/// Changes how later trips travel. They must not repeat: a lift does so by its service.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_set_trip(lift: tl_lift, trip: *const tl_trip_config) -> i32 {
    call(|| {
        LIFTS.locked(lift.id)?.set_trip(&unsafe { read_config("trip", trip) }?.to_trip()?)?;
        Ok(TL_OK)
    })
}

/// How later trips travel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_get_trip(lift: tl_lift, trip: *mut tl_trip_config) -> i32 {
    call(|| {
        let trip = unsafe { SizedOut::required("trip", trip) }?;
        trip.set((*LIFTS.shared(lift.id)?.trip()).into());
        Ok(TL_OK)
    })
}

/// What to replicate, and to pass to `tl_mover_sample` for the true motion at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_get_state(lift: tl_lift, mover: *mut tl_mover) -> i32 {
    call(|| unsafe { store(mover, LIFTS.shared(lift.id)?.state()) })
}

/// On a client: takes the server's state, whenever it comes. Outcomes: as for `tl_mover_receive`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_lift_receive(lift: tl_lift, incoming: *const tl_mover) -> i32 {
    call(|| Ok(heard_status(LIFTS.locked(lift.id)?.receive(&unsafe { load(incoming) }?)?)))
}

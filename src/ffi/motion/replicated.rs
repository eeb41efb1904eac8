//! What movers, trains and game time share.

use bytemuck::{Pod, Zeroable, bytes_of};

use crate::Result;
use crate::clock::Frame;
use crate::ffi::boundary::{
    Checked, Out, SizedStruct, bytes, call, init, items, read, read_config, read_sized,
};
use crate::ffi::clock::TL_CLOCK_RESET;
use crate::ffi::frame::tl_frame;
use crate::ffi::status::TL_OK;
use crate::motion::{Blend, Change, Heard, Sample, ScheduleConfig, Timeline};

/// The order was being carried out already, or the received state is the one held. Nothing changed.
pub const TL_MOTION_UNCHANGED: i32 = 100;
/// Orders came so fast that this one starts later than asked, to keep the recent past.
pub const TL_MOTION_POSTPONED: i32 = 101;
/// The train must brake harder than asked, to stop in time.
pub const TL_MOTION_HARD_STOP: i32 = 102;
/// The received change had already begun. Samples with the blend glide onto the true path.
pub const TL_MOTION_LATE: i32 = 103;
/// The received state is older than the one held, and was ignored.
pub const TL_MOTION_OUTDATED: i32 = 104;

/// In `tl_motion_sample.flags`: it has come to rest with no order left.
pub const TL_MOTION_FLAG_FINISHED: u32 = 1;
/// In `tl_motion_sample.flags`: the blend still moves it off its true path.
pub const TL_MOTION_FLAG_BLENDING: u32 = 2;

/// Where a mover or a train is at one time.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_motion_sample {
    /// Set to `sizeof(tl_motion_sample)`.
    pub size: u32,
    /// `TL_MOTION_FLAG_` bits.
    pub flags: u32,
    /// A mover's value, or a train's distance.
    pub value: f64,
    /// The change of `value` per second.
    pub velocity: f64,
    /// Where the latest order leads, even before it starts. For a train that was told to
    /// accelerate, where it reaches its speed.
    pub target: f64,
    /// When the latest order first reaches `target`. A mover with no order yet gives -2^32.
    pub arrival_time: f64,
    /// The whole cycles of a repeating trip so far.
    pub rounds: u64,
}

impl SizedStruct for tl_motion_sample {}

impl From<Sample> for tl_motion_sample {
    #[inline]
    fn from(sample: Sample) -> Self {
        let Sample { value, velocity, target, arrival_time, rounds, finished, blending } = sample;
        let flags = (u32::from(finished) * TL_MOTION_FLAG_FINISHED)
            | (u32::from(blending) * TL_MOTION_FLAG_BLENDING);
        Self {
            size: size_of::<Self>() as u32,
            flags,
            value,
            velocity,
            target,
            arrival_time,
            rounds,
        }
    }
}

/// One client's distance from the true path of one mover, train or game time. Zero it at first and
/// after a reset of the clock: the next state received is then shown at once. The `_receive` calls
/// keep it. It is for drawing only, is not replicated, and never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_motion_blend {
    /// When the late news came; with no gap to close, when the held state did.
    pub start: f64,
    /// The seconds over which the gap closes.
    pub duration: f64,
    /// The value shown at `start`.
    pub shown: f64,
    /// The shown value minus the true one, at `start`.
    pub offset: f64,
    /// The shown velocity minus the true one, at `start`.
    pub velocity_offset: f64,
    /// 1 once a state has been received.
    pub has_heard: u64,
}

/// Where the clock stood when one mover, train or game time last followed it. Zero it at first; the
/// `_follow` calls keep it. It is not replicated, and never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct tl_motion_timeline {
    /// Of the last started frame.
    pub clock_id: u64,
    /// Of that frame.
    pub server_time: f64,
    /// Of that frame.
    pub generation: u32,
    /// 1 once there has been one.
    pub started: u32,
}

/// What a change must get through on its way to the clients. Durations are in seconds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_schedule_config {
    /// Set by `tl_schedule_config_init`.
    pub size: u32,
    /// How many sends in a row may be lost. Default: 2.
    pub losses: u32,
    /// The time between sends of the state; on a reliable channel, its resend time. Default: 1/30.
    pub send_interval: f64,
    /// Room for jitter in both directions, the input buffer and a frame. Default: 0.075.
    pub margin: f64,
    /// The longest lead, so that one bad link does not hold everyone up. Default: 0.5.
    pub max_lead: f64,
}

impl SizedStruct for tl_schedule_config {}

impl Default for tl_schedule_config {
    fn default() -> Self {
        let ScheduleConfig { send_interval, losses, margin, max_lead } = ScheduleConfig::default();
        Self { size: size_of::<Self>() as u32, losses, send_interval, margin, max_lead }
    }
}

/// Fills in the defaults. Pass `sizeof(tl_schedule_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schedule_config_init(
    config: *mut tl_schedule_config,
    size: u32,
) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// The earliest `start` for an order given at server time `now`, such that clients with these round
/// trips, in seconds, hear of it before their predicted time gets there. With no clients, `now`.
/// A negative round trip has not been measured yet, and is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_schedule_start(
    config: *const tl_schedule_config,
    now: f64,
    round_trips: *const f64,
    client_count: u32,
    start: *mut f64,
) -> i32 {
    call(|| {
        let tl_schedule_config { losses, send_interval, margin, max_lead, .. } =
            unsafe { read_config("config", config) }?;
        let round_trips = unsafe { items("round_trips", round_trips, client_count) }?;
        let config = ScheduleConfig { send_interval, losses, margin, max_lead };
        unsafe { Out::required("start", start) }?.set(config.start(now, round_trips)?);
        Ok(TL_OK)
    })
}

/// A C struct with the same bytes as a replicated state of the core.
pub(super) trait Replicated: Pod {
    type State;
    const NAME: &'static str;

    fn decode(bytes: &[u8]) -> Result<Self::State>;

    fn encode(state: &Self::State) -> Self;
}

#[inline]
pub(super) unsafe fn load<T: Replicated>(pointer: *const T) -> Checked<T::State> {
    Ok(T::decode(unsafe { bytes(T::NAME, pointer.cast(), size_of::<T>() as u32) }?)?)
}

pub(super) unsafe fn store<T: Replicated>(pointer: *mut T, state: &T::State) -> Checked<i32> {
    unsafe { Out::required(T::NAME, pointer) }?.set(T::encode(state));
    Ok(TL_OK)
}

/// Null is a blend with nothing to hide.
#[inline]
pub(super) unsafe fn load_blend(pointer: *const tl_motion_blend) -> Checked<Blend> {
    if pointer.is_null() {
        return Ok(Blend::default());
    }
    let tl_motion_blend { start, duration, shown, offset, velocity_offset, has_heard } =
        unsafe { read("blend", pointer) }?;
    let has_heard = has_heard != 0;
    Ok(Blend { start, duration, shown, offset, velocity_offset, has_heard }.validated()?)
}

/// The whole body of an export that gives an order.
pub(super) unsafe fn order<T: Replicated>(
    pointer: *mut T,
    give: impl FnOnce(&mut T::State) -> Result<Change>,
) -> Checked<i32> {
    let mut state = unsafe { load(pointer) }?;
    let change = give(&mut state)?;
    if change != Change::Unchanged {
        unsafe { store(pointer, &state) }?;
    }
    Ok(change_status(change))
}

pub(crate) fn change_status(change: Change) -> i32 {
    match change {
        Change::Unchanged => TL_MOTION_UNCHANGED,
        Change::Scheduled => TL_OK,
        Change::Postponed => TL_MOTION_POSTPONED,
        Change::HardStop => TL_MOTION_HARD_STOP,
    }
}

pub(super) fn heard_status(heard: Heard) -> i32 {
    match heard {
        Heard::Repeated => TL_MOTION_UNCHANGED,
        Heard::Outdated => TL_MOTION_OUTDATED,
        Heard::InTime => TL_OK,
        Heard::Late => TL_MOTION_LATE,
    }
}

/// The whole body of a `_follow` export.
pub(super) unsafe fn follow<T: Replicated>(
    (held, blend, timeline): (*mut T, *mut tl_motion_blend, *mut tl_motion_timeline),
    (frame, incoming): (*const tl_frame, *const T),
    body: impl FnOnce(
        &mut T::State,
        &mut Blend,
        &mut Timeline,
        &Frame,
        Option<&T::State>,
    ) -> Result<bool>,
) -> Checked<i32> {
    let (mut state, frame) = unsafe { (load(held)?, read_sized("frame", frame)?.into()) };
    let received = (!incoming.is_null()).then(|| unsafe { load(incoming) }).transpose()?;
    let tl_motion_timeline { clock_id, server_time, generation, started } =
        unsafe { read("timeline", timeline) }?;
    let mut place = Timeline { clock_id, generation, server_time, started: started != 0 };
    let is_new = body(&mut state, &mut Blend::default(), &mut place, &frame, received.as_ref())?;
    if is_new {
        unsafe { store(held, &state) }?;
        unsafe { Out::optional(blend) }.set(tl_motion_blend::default());
    }
    let Timeline { clock_id, generation, server_time, started } = place;
    let place = tl_motion_timeline { clock_id, server_time, generation, started: started.into() };
    unsafe { Out::optional(timeline) }.set(place);
    Ok(if is_new { TL_CLOCK_RESET } else { TL_OK })
}

/// The whole body of a `_receive` export.
pub(super) unsafe fn receive<T: Replicated>(
    held: *mut T,
    blend: *mut tl_motion_blend,
    incoming: *const T,
    take: impl FnOnce(&mut T::State, &mut Blend, &T::State) -> Result<Heard>,
) -> Checked<i32> {
    let (mut state, blend_out) = unsafe { (load(held)?, Out::required("blend", blend)?) };
    let (mut blend, incoming) = unsafe { (load_blend(blend)?, read("incoming", incoming)?) };
    let heard = take(&mut state, &mut blend, &T::decode(bytes_of(&incoming))?)?;
    let status = heard_status(heard);
    if matches!(heard, Heard::Repeated | Heard::Outdated) {
        return Ok(status);
    }
    unsafe { store(held, &state) }?;
    let Blend { start, duration, shown, offset, velocity_offset, has_heard } = blend;
    let has_heard = has_heard.into();
    blend_out.set(tl_motion_blend { start, duration, shown, offset, velocity_offset, has_heard });
    Ok(status)
}

//! Pause and slow motion.

use bytemuck::{Pod, Zeroable};

use super::replicated::*;
use crate::Result;
use crate::ffi::boundary::{Out, call};
use crate::ffi::frame::tl_frame;
use crate::ffi::status::TL_OK;
use crate::motion::GameTime;

/// As far as is known the game clock never reads that, because of a pause. Nothing was written.
pub const TL_MOTION_NEVER: i32 = 105;

/// The game's speed, with its last four changes. Zeroed, game time is server time. Replicate all
/// 104 bytes; it never grows, and every call checks it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_game_time {
    /// Rises with every change, so a sender can tell when to replicate.
    pub revision: u32,
    /// How many changes `data` holds.
    pub count: u32,
    /// Private. Replicate it bit for bit.
    pub data: [u64; 12],
}

impl Replicated for tl_game_time {
    type State = GameTime;
    const NAME: &'static str = "game";

    #[inline]
    fn decode(bytes: &[u8]) -> Result<GameTime> {
        GameTime::from_bytes(bytes)
    }

    fn encode(state: &GameTime) -> Self {
        bytemuck::cast(state.to_bytes())
    }
}

/// Makes a game clock that reads `game_time` at server time `time`, and runs at `speed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_game_time_init(
    game: *mut tl_game_time,
    time: f64,
    game_time: f64,
    speed: f64,
) -> i32 {
    call(|| unsafe { store(game, &GameTime::new(time, game_time, speed)?) })
}

/// From `start` on, runs at `speed` game seconds per second, up to a million; 0 pauses. Changes
/// that would have begun at or after `start` are cancelled. `now` is the present server time, and
/// `start` no earlier.
/// Outcomes: `TL_MOTION_UNCHANGED`, `TL_MOTION_POSTPONED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_game_time_set_speed(
    game: *mut tl_game_time,
    now: f64,
    start: f64,
    speed: f64,
) -> i32 {
    call(|| unsafe { order(game, |game| game.set_speed(now, start, speed)) })
}

/// The game time at server time `time`, and its speed unless `speed` is null. With a null `blend`
/// it is the true one. With a blend it neither jumps nor runs backwards when news comes late.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_game_time_sample(
    game: *const tl_game_time,
    blend: *const tl_motion_blend,
    time: f64,
    game_time: *mut f64,
    speed: *mut f64,
) -> i32 {
    call(|| unsafe {
        let sample = load(game)?.sample_blended(&load_blend(blend)?, time)?;
        Out::required("game_time", game_time)?.set(sample.0);
        Out::optional(speed).set(sample.1);
        Ok(TL_OK)
    })
}

/// The first server time at which the game clock reads `game_time`. Outcome: `TL_MOTION_NEVER`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_game_time_to_server_time(
    game: *const tl_game_time,
    game_time: f64,
    time: *mut f64,
) -> i32 {
    call(|| {
        let (game, out) = unsafe { (load(game)?, Out::required("time", time)?) };
        let Some(time) = game.time_of(game_time)? else { return Ok(TL_MOTION_NEVER) };
        out.set(time);
        Ok(TL_OK)
    })
}

/// Takes `incoming` from the server, as `tl_mover_receive` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_game_time_receive(
    game: *mut tl_game_time,
    blend: *mut tl_motion_blend,
    incoming: *const tl_game_time,
    time: f64,
    blend_time: f64,
) -> i32 {
    call(|| unsafe {
        receive(game, blend, incoming, |held, blend, new| {
            held.receive(blend, new, time, blend_time)
        })
    })
}

/// Outlasts a reset or a new clock, as `tl_mover_follow` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_game_time_follow(
    game: *mut tl_game_time,
    blend: *mut tl_motion_blend,
    timeline: *mut tl_motion_timeline,
    frame: *const tl_frame,
    incoming: *const tl_game_time,
) -> i32 {
    call(|| unsafe { follow((game, blend, timeline), (frame, incoming), GameTime::follow) })
}

//! A small object of every type.

#![allow(unsafe_code, reason = "it is a C program in Rust")]

use std::ptr::{from_mut, null};
use std::sync::LazyLock;

use tickline::ffi::*;

pub type Payload = [f32; 12];
pub const PAYLOAD_SIZE: u32 = size_of::<Payload>() as u32;

pub struct Kind {
    pub name: &'static str,
    /// Those that need no layout ignore it.
    pub create: fn(tl_layout, &mut u64) -> i32,
    pub destroy: fn(u64) -> i32,
}

/// For the objects that are created from a clock.
pub static CLOCK: LazyLock<tl_clock> = LazyLock::new(|| {
    let mut clock = tl_clock::default();
    // SAFETY: the arguments are a reference and null.
    assert_eq!(unsafe { tl_clock_create(null(), &mut clock) }, TL_OK);
    clock
});

macro_rules! kind {
    ($name:literal, $handle:ident, $destroy:ident, |$layout:pat_param| $create:ident($($argument:expr),* $(,)?)) => {
        Kind {
            name: $name,
            // SAFETY: the arguments are references or null, and a handle is a `u64`.
            create: |$layout, id| unsafe { $create($($argument,)* from_mut(id).cast()) },
            destroy: |id| $destroy($handle { id }),
        }
    };
}

/// The layout comes first.
#[rustfmt::skip]
pub const KINDS: [Kind; 11] = [
    kind!("layout", tl_layout, tl_layout_destroy, |_| tl_layout_create(
        PAYLOAD_SIZE,
        &tl_field { kind: TL_FIELD_F32, count: 12, ..Default::default() },
        1,
        size_of::<tl_field>() as u32,
    )),
    kind!("clock", tl_clock, tl_clock_destroy, |_| tl_clock_create(
        &tl_clock_config { log_capacity: 1024, ..Default::default() },
    )),
    kind!("interpolator", tl_interpolator, tl_interpolator_destroy, |layout| tl_interpolator_create(
        &tl_interpolator_config { max_entities: 2, max_events: 2, ..Default::default() }, layout,
    )),
    kind!("stream", tl_stream, tl_stream_destroy, |layout| tl_stream_create(null(), layout)),
    kind!("input_client", tl_input_client, tl_input_client_destroy, |_| tl_input_client_create(
        &tl_input_config { history: 16, ..Default::default() }, PAYLOAD_SIZE, null(), 0, 0,
    )),
    kind!("input_server", tl_input_server, tl_input_server_destroy, |_| tl_input_server_create(
        &tl_input_config { history: 16, ..Default::default() }, PAYLOAD_SIZE, null(), 0, 0,
    )),
    kind!("predictor", tl_predictor, tl_predictor_destroy, |layout| tl_predictor_create(
        &tl_predictor_config { input_authority_mode: TL_RENDER_PREDICT, ..Default::default() },
        layout,
    )),
    kind!("rewind", tl_rewind, tl_rewind_destroy, |_| tl_rewind_create(
        &tl_rewind_config { max_entities: 1, max_hitboxes: 1, ..Default::default() }, *CLOCK,
    )),
    kind!("path", tl_path, tl_path_destroy, |_| tl_path_create(
        null(), [0.0, 0.0, 0.0, 1.0, 0.0, 0.0].as_ptr(), 2,
    )),
    kind!("lift", tl_lift, tl_lift_destroy, |_| tl_lift_create(null(), null(), [0.0, 1.0].as_ptr(), 2)),
    kind!("link", tl_link, tl_link_destroy, |_| tl_link_create(
        &tl_link_config { max_packets: 4, max_packet_size: 8, ..Default::default() }, null(),
    )),
];

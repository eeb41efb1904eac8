//! A small object of every type.

#![allow(unsafe_code, reason = "it is a C program in Rust")]

use std::ptr::{from_mut, null, null_mut};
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

/// For servers and clients: an input and a kind in each of three modes, all of them payloads.
pub static SCHEMA: LazyLock<tl_schema> = LazyLock::new(|| {
    let (mut schema, mut layout) = (tl_schema::default(), tl_layout::default());
    let config = tl_schema_config { channel_size: 4096, ..Default::default() };
    let inputs = tl_input_config { history: 16, ..Default::default() };
    let position = tl_field { kind: TL_FIELD_F32, count: 3, ..Default::default() };
    // SAFETY: the arguments are references or null.
    unsafe {
        assert_eq!(tl_schema_create(&config, &mut schema), TL_OK);
        assert_eq!(tl_schema_set_input(schema, &inputs, PAYLOAD_SIZE, null(), 0, 0), TL_OK);
        assert_eq!(tl_layout_create(PAYLOAD_SIZE, &position, 1, position.size, &mut layout), TL_OK);
        for mode in [TL_MODE_INTERPOLATED, TL_MODE_PREDICTED, TL_MODE_OWNED] {
            let kind =
                tl_kind_config { mode, max_entities: 2, max_hitboxes: 1, ..Default::default() };
            assert_eq!(tl_schema_add_kind(schema, layout, &kind, null_mut()), TL_OK);
        }
    }
    assert_eq!(tl_layout_destroy(layout), TL_OK);
    schema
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
pub const KINDS: [Kind; 14] = [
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
    kind!("schema", tl_schema, tl_schema_destroy, |_| tl_schema_create(null())),
    kind!("server", tl_server, tl_server_destroy, |_| tl_server_create(
        *SCHEMA, &tl_server_config { max_clients: 2, ..Default::default() },
    )),
    kind!("client", tl_client, tl_client_destroy, |_| tl_client_create(
        *SCHEMA, &tl_client_config { max_predicted: 1, ..Default::default() },
    )),
    kind!("lift", tl_lift, tl_lift_destroy, |_| tl_lift_create(null(), null(), [0.0, 1.0].as_ptr(), 2)),
    kind!("link", tl_link, tl_link_destroy, |_| tl_link_create(
        &tl_link_config { max_packets: 4, max_packet_size: 8, ..Default::default() }, null(),
    )),
];

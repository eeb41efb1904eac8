//! Every limit on a size, and the largest requests under a memory cap.

use std::ptr::{from_mut, null, null_mut};

use tickline::ffi::*;

use crate::alone;
use crate::handles::SCHEMA;
use crate::support::{last_error, with_memory_for};

/// A name that the error must hold, the largest value allowed, and a creation with some value.
type Limit<'a> = (&'static str, u32, &'a dyn Fn(u32) -> i32);

/// `create!(tl_x_create(tl_x_config { changes }, more))`. No creation here is meant to succeed.
macro_rules! create {
    ($create:ident($config:ident { $($name:ident: $value:expr),* } $(, $more:expr)*)) => {
        unsafe {
            let config = $config { $($name: $value,)* ..Default::default() };
            $create(&config, $($more,)* from_mut(&mut 0u64).cast())
        }
    };
}

fn layout(size: u32) -> tl_layout {
    let mut layout = tl_layout::default();
    assert_eq!(unsafe { tl_layout_create(size, null(), 0, 0, &mut layout) }, TL_OK);
    layout
}

/// With no memory at all, a request at the limit fails for want of it, and one past the limit does
/// not get that far.
fn assert_refused_before_allocating(&(name, most, create): &Limit, beyond: &[u32]) {
    assert_eq!(with_memory_for(0, || create(most)), TL_ERROR_MEMORY, "{name}: {}", last_error());
    for value in beyond.iter().chain([&(most + 1)]) {
        let status = with_memory_for(0, || create(*value));
        let is_refused = status == TL_ERROR_LIMIT && last_error().contains(name);
        assert!(is_refused, "{name} = {value} gave {status}: {}", last_error());
    }
}

#[test]
fn each_size_is_refused_just_past_its_limit_and_before_anything_is_allocated() {
    let (_alone, small, large) = (alone(), layout(4), layout(65_536));
    #[rustfmt::skip]
    let limits: &[Limit] = &[
        ("log_capacity", 256 << 20, &|n| create!(tl_clock_create(tl_clock_config { log_capacity: n }))),
        ("max_ticks_per_frame", 65_536, &|n| create!(tl_clock_create(tl_clock_config { max_ticks_per_frame: n, log_capacity: 1024 }))),
        ("max_entities", 1 << 22, &|n| create!(tl_interpolator_create(tl_interpolator_config { max_entities: n }, small))),
        ("depth", 255, &|n| create!(tl_interpolator_create(tl_interpolator_config { depth: n }, small))),
        ("clock_count", 4096, &|n| create!(tl_interpolator_create(tl_interpolator_config { clock_count: n }, small))),
        ("max_events", 1 << 22, &|n| create!(tl_interpolator_create(tl_interpolator_config { max_events: n }, small))),
        ("max_event_size", 65_536, &|n| create!(tl_interpolator_create(tl_interpolator_config { max_event_size: n }, small))),
        ("depth", 255, &|n| create!(tl_stream_create(tl_stream_config { depth: n }, large))),
        ("history", 16_384, &|n| create!(tl_input_client_create(tl_input_config { history: n }, 8, null(), 0, 0))),
        ("history", 16_384, &|n| create!(tl_input_server_create(tl_input_config { history: n }, 8, null(), 0, 0))),
        ("input_size", 1024, &|n| create!(tl_input_client_create(tl_input_config {}, n, null(), 0, 0))),
        ("input_size", 1024, &|n| create!(tl_input_server_create(tl_input_config {}, n, null(), 0, 0))),
        ("history_ticks", 4096, &|n| create!(tl_predictor_create(tl_predictor_config { history_ticks: n }, large))),
        ("max_points_per_tick", 64, &|n| create!(tl_predictor_create(tl_predictor_config { max_points_per_tick: n }, large))),
        ("max_entities", 65_536, &|n| create!(tl_rewind_create(tl_rewind_config { max_entities: n, history: 0.1, max_rewind: 0.1 }, *crate::CLOCK))),
        ("max_hitboxes", 1 << 20, &|n| create!(tl_rewind_create(tl_rewind_config { max_hitboxes: n, history: 0.1, max_rewind: 0.1 }, *crate::CLOCK))),
        ("max_packets", 1 << 20, &|n| create!(tl_link_create(tl_link_config { max_packets: n, max_packet_size: 8 }, null()))),
        ("max_packet_size", 1 << 24, &|n| create!(tl_link_create(tl_link_config { max_packets: 1, max_packet_size: n }, null()))),
        ("max_packet_size", 16_384, &|n| create!(tl_schema_create(tl_schema_config { max_packet_size: n }))),
        ("channel_size", 1 << 20, &|n| create!(tl_schema_create(tl_schema_config { channel_size: n }))),
        ("max_entities", 1 << 20, &|n| unsafe { tl_schema_add_kind(*SCHEMA, small, &tl_kind_config { max_entities: n, ..Default::default() }, null_mut()) }),
        ("max_hitboxes", 256, &|n| unsafe { tl_schema_add_kind(*SCHEMA, small, &tl_kind_config { max_hitboxes: n, ..Default::default() }, null_mut()) }),
        ("max_clients", 4096, &|n| unsafe { tl_server_create(*SCHEMA, &tl_server_config { max_clients: n, ..Default::default() }, &mut tl_server::default()) }),
        ("max_predicted", 4096, &|n| unsafe { tl_client_create(*SCHEMA, &tl_client_config { max_predicted: n, ..Default::default() }, &mut tl_client::default()) }),
    ];
    limits.iter().for_each(|limit| assert_refused_before_allocating(limit, &[1 << 31, u32::MAX]));
    assert_eq!([small, large].map(|layout| tl_layout_destroy(layout)), [TL_OK; 2]);
}

#[test]
fn so_is_each_array_that_is_too_long() {
    let _alone = alone();
    let fields: Vec<_> =
        (0..2000).map(|offset| tl_field { offset, count: 1, ..Default::default() }).collect();
    let button = |offset| tl_input_field {
        kind: TL_INPUT_FIELD_HELD,
        offset,
        mask: 1,
        ..Default::default()
    };
    let buttons: Vec<_> = (0..1000).map(button).collect();
    let points: Vec<_> = (0..3 * 70_000).map(f64::from).collect();
    let layout = |size, count| unsafe {
        tl_layout_create(size, fields.as_ptr(), count, fields[0].size, &mut tl_layout::default())
    };
    #[rustfmt::skip]
    let limits: &[Limit] = &[
        ("payload_size", 65_536, &|n| layout(n, 1)),
        ("field", 1024, &|n| layout(2000, n)),
        ("field", 256, &|n| create!(tl_input_client_create(tl_input_config {}, 1000, buttons.as_ptr(), n, buttons[0].size))),
        ("point", 65_536, &|n| create!(tl_path_create(tl_path_config {}, points.as_ptr(), n))),
    ];
    limits.iter().for_each(|limit| assert_refused_before_allocating(limit, &[]));
}

#[test]
fn a_schema_takes_64_kinds_of_each_sort_and_only_what_fits_its_datagrams() {
    let (_alone, small, large, mut schema) =
        (alone(), layout(4), layout(2000), tl_schema::default());
    assert_eq!(unsafe { tl_schema_create(null(), &mut schema) }, TL_OK);
    let add_kind = |layout| unsafe { tl_schema_add_kind(schema, layout, null(), null_mut()) };
    let add_event = |size| unsafe { tl_schema_add_event(schema, size, null_mut()) };
    let is_refused = |status, words| status == TL_ERROR_LIMIT && last_error().contains(words);
    assert!(is_refused(add_kind(large), "max_packet_size"), "{}", last_error());
    assert!(is_refused(add_event(20_000), "channel_size"), "{}", last_error());
    (0..64).for_each(|_| assert_eq!([add_kind(small), add_event(8)], [TL_OK; 2]));
    assert!(is_refused(add_kind(small), "kinds") && is_refused(add_event(8), "kinds"));
    assert_eq!([small, large].map(|layout| tl_layout_destroy(layout)), [TL_OK; 2]);
    assert_eq!(tl_schema_destroy(schema), TL_OK);
}

/// Requests of about `gibibytes`, each of whose numbers is within its own limit.
fn create_large(gibibytes: f64) -> [i32; 3] {
    let (payloads, count) =
        (layout(4096), |each: f64| (gibibytes * f64::from(1 << 30) / each) as u32);
    let statuses = [
        create!(tl_interpolator_create(
            tl_interpolator_config { max_entities: count(32.0 * 4096.0) },
            payloads
        )),
        create!(tl_rewind_create(
            tl_rewind_config { max_hitboxes: count(600.0 * 52.0), history: 10.0 },
            *crate::CLOCK
        )),
        create!(tl_link_create(
            tl_link_config { max_packets: count(65_536.0), max_packet_size: 65_536 },
            null()
        )),
    ];
    assert_eq!(tl_layout_destroy(payloads), TL_OK);
    statuses
}

#[test]
fn sizes_that_are_too_large_only_together_are_refused() {
    let _alone = alone();
    assert_eq!(create_large(5.0), [TL_ERROR_LIMIT; 3]);
}

#[test]
#[ignore = "needs a cap on memory: scripts/test memory-cap"]
fn under_a_real_cap_of_400_mb_large_requests_are_errors_and_the_library_goes_on() {
    let _alone = alone();
    // Were anything kept from a failure, the cap would soon stop even the layouts.
    for _ in 0..10 {
        assert_eq!(create_large(0.7), [TL_ERROR_MEMORY; 3], "{}", last_error());
    }
}

//! Handles that come and go.

use std::ptr::{null, null_mut};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tickline::ffi::*;

use crate::drivers::abi::ABI;
use crate::handles::KINDS;
use crate::support::{bytes_kept_by, with_memory_for};
use crate::{alone, packing, race};

fn with_layout(body: impl FnOnce(tl_layout)) {
    let (_alone, mut layout) = (alone(), tl_layout::default());
    assert_eq!((KINDS[0].create)(layout, &mut layout.id), TL_OK);
    body(layout);
    assert_eq!(tl_layout_destroy(layout), TL_OK);
}

#[test]
fn these_tests_leave_out_no_type_of_handle() {
    for (name, _) in ABI.records.iter().filter(|(_, record)| record.is_handle) {
        assert!(KINDS.iter().any(|kind| name[3..] == *kind.name), "add {name} to handles.rs");
    }
}

#[test]
fn a_million_cycles_of_creating_and_destroying_keep_no_memory() {
    with_layout(|layout| {
        for kind in &KINDS {
            let cycle = || {
                let mut id = 0;
                assert_eq!(((kind.create)(layout, &mut id), (kind.destroy)(id)), (TL_OK, TL_OK));
                id
            };
            // The first may make room in the table of handles.
            let first = cycle();
            let cycles = if matches!(kind.name, "server" | "client") { 1000 } else { 100_000 };
            let ((), kept) = bytes_kept_by(|| (0..cycles).for_each(|_| assert_ne!(cycle(), first)));
            assert_eq!(kept, 0, "{}", kind.name);
        }
    });
}

#[test]
fn memory_running_out_at_any_allocation_is_an_error_that_keeps_nothing() {
    with_layout(|layout| {
        for kind in &KINDS {
            let mut id = 0;
            for allowed in 0.. {
                let create = || with_memory_for(allowed, || (kind.create)(layout, &mut id));
                match bytes_kept_by(create) {
                    (TL_OK, _) if allowed > 0 => break,
                    failure => {
                        assert_eq!((failure, id), ((TL_ERROR_MEMORY, 0), 0), "{}", kind.name)
                    }
                }
            }
            assert_eq!((kind.destroy)(id), TL_OK);
        }
    });
}

#[test]
fn a_schema_that_runs_out_of_memory_as_it_grows_stays_as_it_was() {
    let (_alone, mut schema, mut layout) = (alone(), tl_schema::default(), tl_layout::default());
    let position = tl_field { kind: TL_FIELD_F32, count: 3, ..Default::default() };
    let button = tl_input_field { kind: TL_INPUT_FIELD_HELD, mask: 1, ..Default::default() };
    let kind = tl_kind_config { mode: TL_MODE_PREDICTED, ..Default::default() };
    let size = size_of::<tl_hitbox>() as u32;
    let ball =
        tl_hitbox { size, shape: TL_SHAPE_SPHERE, layers: 1, radius: 1.0, ..Default::default() };
    assert_eq!(unsafe { tl_schema_create(null(), &mut schema) }, TL_OK);
    assert_eq!(unsafe { tl_layout_create(12, &position, 1, position.size, &mut layout) }, TL_OK);
    let steps: [&dyn Fn() -> i32; 3] = [
        &|| unsafe { tl_schema_set_input(schema, null(), 4, &button, 1, button.size) },
        &|| unsafe { tl_schema_add_kind(schema, layout, &kind, null_mut()) },
        &|| unsafe { tl_schema_set_hitboxes(schema, 0, &ball, 1, size) },
    ];
    for step in steps {
        let outcomes = (0..).map(|allowed| bytes_kept_by(|| with_memory_for(allowed, step)));
        let failures: Vec<_> =
            outcomes.take_while(|(status, _)| *status != TL_OK).take(999).collect();
        assert!(!failures.is_empty() && failures.iter().all(|it| *it == (TL_ERROR_MEMORY, 0)));
    }
    assert_eq!(unsafe { tl_schema_get_kind(schema, 1, null_mut(), null_mut()) }, TL_ERROR_ARGUMENT);
    assert_eq!((tl_schema_destroy(schema), tl_layout_destroy(layout)), (TL_OK, TL_OK));
}

#[test]
fn threads_that_pack_for_the_same_and_for_different_clients_keep_them_all_in_step() {
    let _alone = alone();
    assert_eq!(packing::pack_side_by_side(60), 4);
}

#[test]
fn threads_that_push_sample_and_destroy_at_once_neither_tear_nor_deadlock() {
    let (_alone, (sender, receiver)) = (alone(), mpsc::channel());
    thread::spawn(move || sender.send(race::race(10)));
    let outcome = receiver.recv_timeout(Duration::from_secs(600));
    let (samples, _) = outcome.expect("the race panicked or deadlocked");
    assert!(samples > 0);
}

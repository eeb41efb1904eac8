//! Memory, limits, and calls in any order.

use bytemuck::{Zeroable, bytes_of, bytes_of_mut};
use proptest::prelude::*;
use tickline::predict::{Predictor, PredictorConfig, RenderMode, Role};
use tickline::{ErrorKind, TickRange};

use crate::rig::*;
use crate::support::{allocations_in, seeded, with_memory_for};

#[test]
fn nothing_allocates_after_creation() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    let allocations = allocations_in(|| {
        for tick in 31..400 {
            rig.predictor.set_mode(Role::InputAuthority, MODES[tick as usize % 3]);
            rig.hear(tick + 2 - tick % 9, Body { climb: -20.0, ..Body::at(tick) });
            for _ in 0..5 {
                rig.predictor.record_point(tick - 100, 0.5, bytes_of(&rig.body)).ok();
            }
            rig.play_on(TICK);
        }
        assert!(rig.predictor.stats().rollbacks > 10);
        rig.predictor.clear();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn creation_survives_memory_running_out_at_every_allocation() {
    let (layout, config) = (layout(), PredictorConfig::default());
    let create = || Predictor::new(&config, &layout).map(drop).map_err(|error| error.kind());
    let needed = allocations_in(|| create().unwrap());
    assert!(needed > 0);
    for allowed in 0..needed {
        assert_eq!(with_memory_for(allowed, create), Err(ErrorKind::Memory));
    }
}

#[test]
fn a_setting_out_of_range_is_refused_by_name_before_allocating() {
    type Spoil = fn(&mut PredictorConfig);
    let cases: [(Spoil, _); 5] = [
        (|config| config.history_ticks = 1, "history_ticks"),
        (|config| config.history_ticks = usize::MAX, "history_ticks"),
        (|config| config.max_points_per_tick = 65, "max_points_per_tick"),
        (|config| config.half_life = f64::NAN, "half_life"),
        (|config| config.half_life = -1.0, "half_life"),
    ];
    let layout = layout();
    for (spoil, name) in cases {
        let mut config = PredictorConfig::default();
        spoil(&mut config);
        let error = with_memory_for(0, || Predictor::new(&config, &layout).err()).unwrap();
        assert!(error.to_string().starts_with(name), "{error}");
    }
}

fn any_tick() -> impl Strategy<Value = i64> {
    prop_oneof![20 => -6..12i64, 1 => -4_000_000_000_000..4_000_000_000_000i64, 1 => any::<i64>()]
}

fn any_number() -> impl Strategy<Value = f64> {
    prop_oneof![8 => 0.0..1.0, 1 => Just(1.0), 1 => Just(0.0), 1 => prop::num::f64::ANY]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn after_any_calls_in_any_order_a_new_generation_plays_as_normal(
        calls in prop::collection::vec((0..7u8, any_tick(), any_number(), 0..4u32), 1..60),
    ) {
        let mut config = PredictorConfig::default();
        (config.history_ticks, config.max_points_per_tick) = (6, 2);
        let mut rig = Rig::empty(&config);
        for (call, tick, number, count) in calls {
            let (body, mut out) = (Body::at(0).shoved(number), Body::zeroed());
            let (predictor, mut frame) = (&mut rig.predictor, rig.frame);
            (frame.local_time, frame.tick_fraction) = (number, number);
            frame.predicted_time = (tick as f64 + f64::from(count) - 1.0 + number) * TICK;
            (frame.ticks, frame.skipped_ticks) = (TickRange { first: tick, count }, (count / 3).into());
            match call {
                0 => drop(predictor.reconcile(tick, bytes_of(&body))),
                1 | 2 => drop(predictor.record(tick, bytes_of(&body))),
                3 => drop(predictor.record_point(tick, number, bytes_of(&body))),
                4 => predictor.set_mode(Role::InputAuthority, MODES[count as usize % 3]),
                _ => {
                    if let Ok(Some(steps)) = predictor.update(&frame, bytes_of_mut(&mut out)) {
                        prop_assert!(steps.ticks.count < 2 * 6 + count);
                    }
                }
            }
            predictor.sample(bytes_of_mut(&mut out)).unwrap();
            predictor.begin_partial(bytes_of_mut(&mut out), None).unwrap();
        }
        for generation in [0, 1] {
            rig.frame.generation = generation;
            rig.predictor.update(&rig.frame, bytes_of_mut(&mut rig.body)).unwrap();
        }
        rig.hear(0, Body::at(0));
        assert_near(rig.lead_after(3.5 * TICK), 0.0);
    }
}

use bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use tickline::ErrorKind;
use tickline::layout::{Field, FieldKind, Layout};
use tickline::snapshot::{Batch, Event, Interpolator, InterpolatorConfig, Stream, StreamConfig};

use crate::rig::*;
use crate::support::{allocations_in, bytes_kept_by, with_memory_for};

#[test]
fn no_call_after_creation_allocates() {
    let mut rig = Rig::empty(X.with_velocity(8), |config| config.max_events = 8);
    let mut stream = Stream::new(&StreamConfig::default(), rig.0.layout()).unwrap();
    let ids: Vec<_> = (0..40).collect();
    let mut bodies = [Body { velocity: 1.0, ..at(0.0) }; 40];
    let allocations = allocations_in(|| {
        ids.iter().for_each(|&id| rig.0.add(id, &entity(0, 0.0)).unwrap());
        for step in 0..400u32 {
            let now = f64::from(step) * 0.05;
            if step % 50 >= 45 {
                rig.play(now - 0.07);
                continue;
            }
            rig.0.push_many(&Batch::new(now, &ids, cast_slice(&bodies), 24), &mut []).unwrap();
            for time in [now - 0.01, now, now - 0.5, now + 1e6] {
                rig.push(time, at(1.0));
                stream.push(now, time, false, bytes_of(&at(1.0))).unwrap();
            }
            rig.0.push(HERO, f64::NAN, false, &[]).unwrap_err();
            let mut event = Event::at(now);
            event.id = step.into();
            rig.0.push_event(&event, b"data").unwrap();
            if step % 10 == 0 {
                rig.0.spawn(99, now, &entity(0, 0.0)).unwrap();
                rig.0.despawn(99, now + 0.1).unwrap();
                rig.0.set_delay(1, now / 100.0).unwrap();
            }
            rig.play(now - 0.07);
            while rig.0.poll_event().is_some() {}
            rig.0.sample_many(&ids, cast_slice_mut(&mut bodies), 24, &mut []).unwrap();
            rig.0.bracket(HERO);
            stream.sample(now, bytes_of_mut(&mut at(0.0))).unwrap();
        }
        let stats = rig.0.stats();
        assert!(stats.fades > 0 && stats.reordered > 0 && stats.rejected > 0);
        rig.0.reset_clock(0).unwrap();
        rig.0.clear();
        stream.clear();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn an_entity_takes_at_most_a_quarter_more_than_its_snapshots_plus_a_payload_and_256_bytes() {
    for (size, depth) in [(1, 4), (1, 255), (28, 4), (28, 32), (256, 4), (256, 32)] {
        let layout = Layout::new(size, &[]).unwrap();
        let mut config = InterpolatorConfig::default();
        // One past a power of two is the worst count for the map of ids.
        (config.max_entities, config.depth, config.max_events) = (1025, depth, 0);
        let (_interpolator, bytes) = bytes_kept_by(|| Interpolator::new(&config, &layout).unwrap());
        let bound = 1.25 * (depth * (size + 8)) as f64 + size as f64 + 256.0;
        let each = bytes as f64 / 1025.0;
        println!("{size} bytes, {depth} deep: {each:.0} bytes an entity, of {bound} allowed");
        assert!(each <= bound);
    }
}

#[test]
fn creation_survives_memory_running_out_at_every_allocation() {
    let layout = layout_with(X);
    let interpolator = || Interpolator::new(&InterpolatorConfig::default(), &layout).map(drop);
    let stream = || Stream::new(&StreamConfig::default(), &layout).map(drop);
    for create in [&interpolator as &dyn Fn() -> _, &stream] {
        for allowed in 0..allocations_in(|| create().unwrap()) {
            assert_eq!(with_memory_for(allowed, create).unwrap_err().kind(), ErrorKind::Memory);
        }
    }
}

#[test]
fn a_request_past_a_limit_is_refused_before_allocating() {
    let layout = layout_with(X);
    let excesses: [fn(&mut InterpolatorConfig); 6] = [
        |config| config.max_entities = usize::MAX,
        |config| config.depth = 256,
        |config| config.clock_count = 4097,
        |config| config.max_events = usize::MAX,
        |config| config.max_event_size = 65_537,
        |config| config.max_entities = 4_000_000,
    ];
    for exceed in excesses {
        let mut config = InterpolatorConfig::default();
        exceed(&mut config);
        let result = with_memory_for(0, || Interpolator::new(&config, &layout));
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_stream_of_poses_takes_under_six_thousand_bytes() {
    let fields = [Field::new(0, FieldKind::F32, 3), Field::new(12, FieldKind::QuatF32, 1)];
    let layout = Layout::new(28, &fields).unwrap();
    let create = || Box::new(Stream::new(&StreamConfig::default(), &layout).unwrap());
    let (_stream, bytes) = bytes_kept_by(create);
    println!("{bytes} bytes");
    assert!(bytes < 6000);
}

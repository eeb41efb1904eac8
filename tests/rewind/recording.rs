//! Limits, refusals and memory.

use tickline::ErrorKind;
use tickline::rewind::{Claim, Filter, Hit, Hitbox, Ray, Shape, Sphere};

use crate::crowd::Crowd;
use crate::stage::*;
use crate::support::{allocations_in, bytes_kept_by, with_memory_for};

#[test]
fn a_refused_record_leaves_no_trace() {
    let mut rewind = configured(|c| (c.max_entities, c.max_hitboxes) = (2, 4)).unwrap();
    assert_eq!(rewind.record(&body_at(1, 0.0), &[]).unwrap_err().kind(), ErrorKind::State);
    play(&mut rewind, 120..=120, on_curve);
    let before = rewind.stats();
    let inside_out = Hitbox::new(Shape::Box { half_extents: [1.0, -1.0, 1.0] }, [0.0; 3]);
    let mut twisted = body_at(1, 0.0);
    twisted.pose.rotation[0] = f64::INFINITY;
    for (body, hitboxes, cause) in [
        (body_at(1, f64::NAN), &[][..], "position"),
        (twisted, &[], "rotation"),
        (body_at(1, 0.0), &[ball(1.0), ball(f32::NAN)], "radius"),
        (body_at(1, 0.0), &[ball(1.0), inside_out], "extent"),
        (body_at(1, 0.0), &[ball(1.0); 4], "max_hitboxes"),
        (body_at(TARGET, 0.0), &[], "already recorded"),
    ] {
        let error = rewind.record(&body, hitboxes).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(rewind.stats(), before);
    }
    rewind.record(&body_at(2, 0.0), &[ball(0.25)]).unwrap();
    let error = rewind.record(&body_at(3, 0.0), &[ball(9.0)]).unwrap_err();
    assert!(error.to_string().contains("max_entities"), "{error}");
    assert_eq!(rewind.stats().hitboxes, 2);
    assert_seen_at(&rewind, &Claim::present(120), 2, 0.0);
}

#[test]
fn ticks_go_back_only_after_a_clear() {
    let mut rewind = played(on_curve);
    assert_eq!(rewind.begin_tick(120).unwrap_err().kind(), ErrorKind::Argument);
    rewind.clear();
    assert_eq!(rewind.stats().ticks, 0);
    play(&mut rewind, 0..=120, |tick| vec![body_at(1, curve(tick))]);
    assert_eq!(seen_x(&rewind, &claim(100.0, 99, 102), TARGET), None);
    assert_seen_at(&rewind, &claim(100.0, 99, 102), 1, chord(100.0, 99, 102));
}

#[test]
fn the_whole_configured_history_is_held() {
    let stats = played(on_curve).stats();
    assert_eq!((stats.oldest_tick, stats.newest_tick, stats.ticks), (59, 120, 62));
}

#[test]
fn too_large_a_history_is_refused_before_allocating() {
    let allocations = allocations_in(|| {
        let result = configured(|config| {
            (config.max_entities, config.history) = (65_536, 60.0);
            config.max_hitboxes = 1 << 20;
        });
        assert_eq!(result.err().unwrap().kind(), ErrorKind::Limit);
    });
    assert_eq!(allocations, 0);
}

#[test]
fn creation_survives_memory_running_out_at_every_allocation() {
    let needed = allocations_in(|| drop(empty()));
    for allowed in 0..needed {
        let (kind, leaked) = bytes_kept_by(|| {
            with_memory_for(allowed, || configured(|_| ()).err().map(|e| e.kind()))
        });
        assert_eq!((kind, leaked), (Some(ErrorKind::Memory), 0));
    }
}

#[test]
fn the_reported_memory_is_nearly_all_that_is_held() {
    let (rewind, held) = bytes_kept_by(empty);
    assert!((0.95..=1.0).contains(&(rewind.stats().bytes as f64 / held as f64)));
}

#[test]
fn neither_recording_nor_querying_allocates() {
    let mut rewind = configured(|c| (c.max_entities, c.max_hitboxes) = (8, 64)).unwrap();
    let figures = Crowd::new(1, 4, 5.0).at(0);
    let (mut hits, everything) = ([Hit::default(); 8], Sphere::new([0.0; 3], 99.0));
    let allocations = allocations_in(|| {
        for tick in 0..200 {
            rewind.begin_tick(tick).unwrap();
            for (mut body, hitboxes) in figures.iter().copied() {
                body.entity += tick as u64 / 10 * 4;
                rewind.record(&body, &hitboxes).unwrap();
                rewind.mark_sent(None, &[body.entity]).unwrap();
            }
            let claim = Claim::new(tick, view(tick as f64 - 4.5, tick - 6, tick - 3), 0.1);
            let (scene, filter) = (rewind.scene(&claim).unwrap(), Filter::default());
            assert_eq!(scene.overlap_sphere(&everything, &filter, &mut hits), Ok(64));
            let ray = Ray::new([0.0; 3], hits[0].point);
            assert!(scene.raycast(&ray, &filter).is_ok());
            assert!(scene.raycast_all(&ray, &filter, &mut hits).is_ok());
            assert_eq!(scene.poses().count(), 4);
            assert_eq!(scene.hitboxes(hits[0].entity).unwrap().count(), 16);
        }
        rewind.clear();
    });
    assert_eq!(allocations, 0);
}

#[test]
fn the_ticks_of_a_younger_clock_start_the_history_afresh() {
    let mut rewind = empty();
    play(&mut rewind, 216_000..=216_120, |_| vec![body_at(TARGET, -1.0)]);
    play(&mut rewind, 90..=120, on_curve);
    assert_eq!(rewind.stats().oldest_tick, 90);
    assert_seen_at(&rewind, &claim(100.4, 99, 102), TARGET, chord(100.4, 99, 102));
}

//! Queries skip most hitboxes, and still answer as if they had tested every one.

use std::sync::LazyLock;

use proptest::prelude::*;
use tickline::rewind::{Body, DrawnAs, Filter, Hit, Pose, Ray, Rewind, Sphere};

use crate::crowd::{Crowd, Figure, aimed_shot, noise, noise3, test_every_hitbox};
use crate::stage::{claim, empty, play, riding};
use crate::support::seeded;

/// 100 players packed into 20 m, so that most rays meet several, and the figures of each tick.
static WORLD: LazyLock<(Rewind, Vec<Vec<Figure>>)> = LazyLock::new(|| {
    let crowd = Crowd::new(3, 100, 20.0);
    (crowd.recorded(), (0..=120).map(|tick| crowd.at(tick)).collect())
});

#[test]
fn rays_among_100_players_of_16_hitboxes_answer_as_testing_every_hitbox_does() {
    let (rewind, ticks) = &*WORLD;
    let compared = std::cell::Cell::new(0);
    let range = prop_oneof![Just(f64::INFINITY), 0.0..20.0];
    let cases = (90..108i64, 1..12i64, 0.0..0.99, 0..1_000_000u64, range, 1..8u32, any::<bool>());
    proptest!(seeded(4000), |((from, gap, weight, seed, range, layers, ignores) in cases)| {
        let to = from + gap;
        let ends = [from, to].map(|tick| &ticks[tick as usize][..]);
        let (shooter, mut ray) = aimed_shot(ends[0], seed);
        ray.max_distance = range;
        let ignored = [shooter];
        let mut filter = Filter::ignoring(&ignored[..ignores.into()]);
        filter.layers = layers;

        let mut expected = Vec::new();
        test_every_hitbox(ends, weight, &ray, |entity, hitbox, on_layers, distance| {
            if on_layers & layers != 0 && !filter.ignored.contains(&entity) {
                expected.push((distance, entity, hitbox));
            }
        });
        expected.sort_by(|a, b| a.partial_cmp(b).unwrap());

        let scene = rewind.scene(&claim(from as f64 + gap as f64 * weight, from, to)).unwrap();
        let mut hits = [Hit::default(); 256];
        prop_assert_eq!(scene.raycast_all(&ray, &filter, &mut hits), Ok(expected.len()));
        for (hit, (distance, entity, hitbox)) in hits.iter().zip(&expected) {
            prop_assert_eq!((hit.entity, hit.hitbox), (*entity, *hitbox));
            prop_assert!((hit.distance - distance).abs() < 1e-5);
        }
        prop_assert_eq!(scene.raycast(&ray, &filter), Ok(expected.first().map(|_| hits[0])));
        compared.set(compared.get() + expected.len());
    });
    assert!(compared.get() > 4000, "only {} hits were compared", compared.get());
}

/// Entities that leap about, each drawn in another way.
fn erratic(seed: u64, tick: i64) -> Vec<Body> {
    let body = |entity: u64| {
        let (dice, leap) = (seed * 8 + entity, |scale| noise3(seed + entity, tick as u64) * scale);
        let mut body = Body::new(entity, Pose::at(leap(30.0).into()));
        match entity {
            0 => body.position_drawn = DrawnAs::Hermite([0.0; 3]),
            1 => body.position_drawn = DrawnAs::Hermite(leap(9000.0).into()),
            2 => body.position_drawn = DrawnAs::Extrapolated,
            3 => body.teleports = (noise(dice, tick as u64) > 0.5).into(),
            4 => body.delay = if noise(dice, tick as u64) > 0.5 { 0.2 } else { 0.0 },
            5 => body = riding(1, body),
            _ => {}
        }
        body
    };
    (0..8).filter(|entity| *entity != 7 || noise(seed, tick as u64) < 0.7).map(body).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_entity_is_found_where_its_pose_is_however_it_got_there(
        (seed, from, gap) in (0..1000u64, 90..105i64, 1..9i64),
        weight in 0.0..1.3,
        predicted in prop::collection::vec(0..8u64, 0..2),
        predicted_tick in 90.0..130.0,
    ) {
        let mut rewind = empty();
        for tick in 70..=120 {
            play(&mut rewind, tick..=tick, |tick| erratic(seed, tick));
            rewind.mark_sent(None, if tick % 7 == 0 && tick > 90 { &[6] } else { &[] }).unwrap();
        }
        let mut claim = claim(from as f64 + gap as f64 * weight, from, from + gap);
        (claim.predicted, claim.predicted_time) = (&predicted, predicted_tick / 60.0);
        let scene = rewind.scene(&claim).unwrap();
        prop_assert!(scene.poses().count() >= 7);
        for (entity, Pose { position: [x, y, z], .. }) in scene.poses() {
            let mut hits = [Hit::default(); 8];
            let grazing = Ray::new([x + 0.24, y, z - 5.0], [0.0, 0.0, 1.0]);
            let found = scene.raycast_all(&grazing, &Filter::default(), &mut hits).unwrap();
            prop_assert!(hits[..found].iter().any(|hit| hit.entity == entity), "{entity}");
        }
    }

    #[test]
    fn a_blast_finds_the_nearest_of_what_a_boundless_one_does(
        center in prop::array::uniform3(-3.0..3.0),
        radius in 0.0..6.0,
        room in 0..40usize,
        one_per_entity: bool,
    ) {
        let scene = WORLD.0.scene(&claim(100.4, 99, 102)).unwrap();
        let (mut filter, mut expected) = (Filter::default(), vec![Hit::default(); 1600]);
        let boundless = Sphere::new(center, f64::INFINITY);
        prop_assert_eq!(scene.overlap_sphere(&boundless, &filter, &mut expected), Ok(1600));
        prop_assert!(expected.is_sorted_by_key(|hit| hit.distance));
        let mut seen = std::collections::HashSet::new();
        expected.retain(|hit| hit.distance <= radius && (seen.insert(hit.entity) || !one_per_entity));

        filter.one_per_entity = one_per_entity;
        let mut hits = vec![Hit::default(); room];
        let found = scene.overlap_sphere(&Sphere::new(center, radius), &filter, &mut hits);
        prop_assert_eq!(found, Ok(expected.len()));
        let kept = room.min(expected.len());
        prop_assert_eq!(&hits[..kept], &expected[..kept]);
    }
}

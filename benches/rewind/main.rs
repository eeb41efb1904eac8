//! Rewound queries among 100 players of 16 animated hitboxes, against blending and testing them all.

#[path = "../../tests/rewind/crowd.rs"]
mod crowd;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use crowd::{Crowd, aimed_shot, record, test_every_hitbox};
use tickline::clock::View;
use tickline::rewind::{Claim, Filter, Hit, Sphere};

/// Each shot has a view of its own, as on a server, so that no two in a row read the same records.
fn queries(criterion: &mut Criterion, name: &str, width: f64) {
    let crowd = Crowd::new(1, 100, width);
    let (rewind, ticks) = (crowd.recorded(), Vec::from_iter((0..=120).map(|tick| crowd.at(tick))));
    let shots = Vec::from_iter((0..1000).map(|seed| {
        let from = 93 + seed as usize * 7 % 20;
        let [from_time, render_time, to_time] = [0.0, 1.2, 3.0].map(|t| (from as f64 + t) / 60.0);
        let claim = Claim::new(120, View { render_time, from_time, to_time }, 0.15);
        let (shooter, ray) = aimed_shot(&ticks[from], seed * 37);
        (claim, [shooter], ray, [&ticks[from][..], &ticks[from + 3]])
    }));
    let mut shots = shots.iter().cycle();
    let mut next = || black_box(shots.next().unwrap());
    let mut hits = [Hit::default(); 64];

    let mut group = criterion.benchmark_group(name);
    group.bench_function("every_hitbox", |bencher| {
        bencher.iter(|| {
            let ((_, [shooter], ray, ends), mut nearest) = (next(), (f64::INFINITY, 0, 0));
            test_every_hitbox(*ends, 0.4, ray, |entity, hitbox, _, distance| {
                if entity != *shooter && distance < nearest.0 {
                    nearest = (distance, entity, hitbox);
                }
            });
            nearest
        });
    });
    group.bench_function("raycast", |bencher| {
        bencher.iter(|| {
            let (claim, shooter, ray, _) = next();
            rewind.scene(claim)?.raycast(ray, &Filter::ignoring(shooter))
        });
    });
    group.bench_function("raycast_all", |bencher| {
        bencher.iter(|| {
            let (claim, shooter, ray, _) = next();
            rewind.scene(claim)?.raycast_all(ray, &Filter::ignoring(shooter), &mut hits)
        });
    });
    group.bench_function("overlap_2_m", |bencher| {
        bencher.iter(|| {
            let (claim, shooter, ray, _) = next();
            let blast = Sphere::new(ray.origin, 2.0);
            rewind.scene(claim)?.overlap_sphere(&blast, &Filter::ignoring(shooter), &mut hits)
        });
    });
}

fn rewind(criterion: &mut Criterion) {
    queries(criterion, "rewind/100_m", 100.0);
    queries(criterion, "rewind/20_m", 20.0);

    let crowd = Crowd::new(1, 100, 100.0);
    let (mut rewind, figures, mut ticks) = (crowd.recorded(), crowd.at(0), 121..);
    criterion.bench_function("rewind/record_tick", |bencher| {
        bencher.iter(|| record(&mut rewind, ticks.next().unwrap(), black_box(&figures)));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
        .sample_size(30);
    targets = rewind
}
criterion_main!(benches);

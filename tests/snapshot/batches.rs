//! Batches take short cuts, and must still do just what single calls do.

use bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use tickline::ErrorKind;
use tickline::snapshot::{Batch, Pushed, State};

use crate::rig::*;
use crate::support::seeded;

const COUNT: u64 = 150;

/// Two interpolators: the first is given batches, and the second single calls.
struct Twins {
    rigs: [Rig; 2],
    rng: TestRng,
    /// How often anything unusual happens.
    odds: f64,
}

impl Twins {
    fn is_odd(&mut self) -> bool {
        self.rng.random_bool(self.odds)
    }

    fn some_ids(&mut self) -> Vec<u64> {
        let mut ids: Vec<_> = (0..COUNT).filter(|_| !self.is_odd()).collect();
        for id in &mut ids {
            if self.is_odd() {
                *id = self.rng.random_range(0..COUNT + 2);
            }
        }
        ids
    }

    fn churn(&mut self, now: f64) {
        let (id, choice) = (self.rng.random_range(0..COUNT), self.rng.random_range(0..8));
        let config = entity(self.rng.random_range(0..2), 0.0);
        let [a, b] = self.rigs.each_mut().map(|Rig(rig)| match choice {
            0 => rig.remove(id),
            1 | 2 => rig.add(id, &config),
            3 => rig.despawn(id, now).map(drop),
            4 => rig.spawn(id, now, &config).map(drop),
            5 => rig.set_clock(id, config.clock),
            6 => rig.set_send_interval(id, 0.02),
            _ => rig.set_delay(id, 0.07),
        });
        assert_eq!(a, b);
    }

    fn push(&mut self, now: f64) {
        let ids = self.some_ids();
        let mut each = |usual: f64, odd: f64| -> Vec<f64> {
            let pick = |_| if self.is_odd() { odd * self.rng.random_range(-1.0..1.0) } else { 0.0 };
            ids.iter().map(pick).map(|change| usual + change).collect()
        };
        let (times, xs, rests, keys) =
            (each(now, 0.3), each(now, f64::NAN), each(0.0, 1.0), each(0.0, 3.0));
        let flags: Vec<_> = rests.iter().map(|&rest| u32::from(rest != 0.0)).collect();
        let body = |i: usize| Body {
            key: keys[i] as u32,
            velocity: 3.0,
            health: (now * 99.0 + ids[i] as f64).sin() as f32,
            ..at(xs[i] * ids[i] as f64)
        };
        let padded: Vec<_> = (0..ids.len()).map(|i| [body(i), at(f64::NAN)]).collect();
        let dense: Vec<_> = (0..ids.len()).map(body).collect();
        let mut batch = match self.rng.random() {
            true => Batch::new(now, &ids, cast_slice(&dense), size_of::<Body>()),
            false => Batch::new(now, &ids, cast_slice(&padded), size_of::<[Body; 2]>()),
        };
        if self.rng.random() {
            (batch.times, batch.flags) = (&times, &flags);
        }
        let mut outcomes = vec![Pushed::Rejected; ids.len()];
        let report = self.rigs[0].0.push_many(&batch, &mut outcomes).unwrap();
        for (i, &id) in ids.iter().enumerate() {
            let (time, resting) =
                (*batch.times.get(i).unwrap_or(&now), batch.flags.get(i) == Some(&1));
            let single = self.rigs[1].0.push(id, time, resting, bytes_of(&dense[i]));
            assert_eq!(outcomes[i], single.unwrap_or(Pushed::Invalid));
        }
        assert_eq!(
            report.kept,
            outcomes.iter().filter(|o| matches!(o, Pushed::Stored | Pushed::Reordered)).count()
        );
        assert_eq!(report.first_error.is_some(), outcomes.contains(&Pushed::Invalid));
    }

    /// A sample comes from a cursor that each frame moves on, and must be what a search finds.
    fn check_cursor(&self, id: u64, (state, body): (State, Body)) {
        let (bracket, pair) = self.rigs[0].0.bracket(id);
        assert_eq!(state, bracket.state);
        let is_blend = state == State::Interpolating && !bracket.is_discontinuous;
        if let Some(pair) = pair.filter(|_| is_blend && !bracket.is_fading) {
            let [from, to] = pair.map(|payload| pod_read_unaligned::<Body>(payload).health);
            assert_eq!(body.health, from + (to - from) * bracket.fraction as f32);
        }
    }

    fn sample(&mut self, time: f64) {
        for rig in &mut self.rigs {
            rig.0.advance(&[frame(time), frame(time - 0.02)]).unwrap();
        }
        let ids = self.some_ids();
        let (mut bodies, mut states) = (vec![at(-1.0); ids.len()], vec![State::Stale; ids.len()]);
        self.rigs[0]
            .0
            .sample_many(&ids, cast_slice_mut(&mut bodies), size_of::<Body>(), &mut states)
            .unwrap();
        for (&id, sample) in ids.iter().zip(states.into_iter().zip(bodies)) {
            assert_eq!(sample, self.rigs[1].sample(id));
            assert!(sample.1.x.is_finite());
            self.check_cursor(id, sample);
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn batches_do_what_single_calls_do(
        rng in Just(()).prop_perturb(|(), rng| rng),
        odds in prop::sample::select(&[0.0, 0.001, 0.005, 0.02, 0.2][..]),
        depth in prop_oneof![4..10usize, 16..20usize],
        delay in 0.0..0.2,
    ) {
        let rigs = [(); 2].map(|()| {
            let x = X.with_velocity(8).with_hermite();
            let mut rig = Rig::empty(x, |config| (config.max_entities, config.depth, config.clock_count) = (154, depth, 2));
            (0..COUNT).for_each(|id| rig.0.add(id, &entity(usize::from(id >= 140), 0.0)).unwrap());
            rig
        });
        let mut twins = Twins { rigs, rng, odds };
        for now in (0..40).map(|send| f64::from(send) * 0.05) {
            if twins.rng.random_bool((odds * 20.0).min(1.0)) {
                twins.churn(now);
            }
            twins.push(now);
            twins.sample(now - delay);
            twins.sample(now - delay + 0.03);
        }
        let [batched, mut single] = twins.rigs.map(|rig| rig.0.stats());
        single.invalid = batched.invalid;
        prop_assert_eq!(batched, single);
    }
}

#[test]
fn a_batch_with_short_arrays_is_refused_whole() {
    let (mut rig, ids, mut bodies) = (Rig::new(X), [HERO, 1], [0; 48]);
    let mut few_times = Batch::new(0.0, &ids, &bodies, 24);
    few_times.times = &[0.0];
    for batch in
        [Batch::new(0.0, &ids, &bodies[1..], 24), Batch::new(0.0, &ids, &bodies, 23), few_times]
    {
        assert_eq!(rig.0.push_many(&batch, &mut []).unwrap_err().kind(), ErrorKind::Buffer);
    }
    assert_eq!(rig.0.stats().stored, 0);
    for (stride, states) in [(usize::MAX, 2), (24, 1)] {
        let result = rig.0.sample_many(&ids, &mut bodies, stride, &mut vec![State::Absent; states]);
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Buffer);
    }
}

#[test]
fn an_empty_batch_does_nothing() {
    let mut rig = Rig::new(X);
    assert_eq!(rig.0.push_many(&Batch::new(0.0, &[], &[], 0), &mut []).unwrap().kept, 0);
    assert_eq!(rig.0.sample_many(&[], &mut [], 0, &mut []), Ok(()));
}

#[test]
fn threads_can_sample_at_once_and_all_see_the_same() {
    let mut rig = Rig::new(X);
    rig.push(0.0, at(0.0));
    rig.push(1.0, at(4.0));
    rig.play(0.25);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(rig.sample(HERO).1.x, 1.0));
        }
    });
}

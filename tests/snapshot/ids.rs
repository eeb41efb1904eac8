//! Any 64 bits make an id.

use std::collections::BTreeSet;

use bytemuck::{cast_slice, cast_slice_mut};
use proptest::prelude::*;
use tickline::snapshot::{Batch, State};

use crate::rig::*;
use crate::support::seeded;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn ids_that_differ_in_a_few_bits_are_never_confused(
        base: u64,
        shift in prop_oneof![Just(58u32), 0..58u32],
        capacity in 1..22usize,
        toggles in prop::collection::vec(0..64usize, 100),
    ) {
        let ids: Vec<_> = (0..64).map(|bits| base ^ bits << shift).collect();
        let mut rig = Rig::empty(X, |config| config.max_entities = capacity);
        let mut present = BTreeSet::new();
        for index in toggles {
            if present.remove(&index) {
                rig.0.remove(ids[index]).unwrap();
            } else if let Some(first) = present.first().copied().filter(|_| present.len() == capacity) {
                present.remove(&first);
                rig.0.remove(ids[first]).unwrap();
            } else {
                present.insert(index);
                rig.0.add(ids[index], &entity(0, 0.0)).unwrap();
                rig.push_to(ids[index], 0.0, at(index as f64));
            }
            let mut bodies = [at(-1.0); 64];
            rig.0.sample_many(&ids, cast_slice_mut(&mut bodies), size_of::<Body>(), &mut []).unwrap();
            for (index, body) in bodies.into_iter().enumerate() {
                prop_assert_eq!(body.x, if present.contains(&index) { index as f64 } else { -1.0 });
                prop_assert_eq!(body, rig.sample(ids[index]).1);
            }
        }
    }
}

#[test]
fn an_array_that_is_passed_in_every_frame_follows_ids_that_change_slots() {
    const COUNT: u64 = 200;
    for spacing in [1, 77] {
        let mut rig = Rig::empty(X, |config| config.max_entities = 210);
        (0..COUNT).for_each(|id| rig.0.add(id, &entity(0, 0.0)).unwrap());
        let mut ids: Vec<_> = (0..COUNT).map(|place| place * spacing % COUNT).collect();
        for send in 0..60 {
            // One id is replaced, and another leaves a free slot that still bears it.
            let (replaced, moved) = (send * 13 % ids.len(), (send * 13 + 70) % ids.len());
            rig.0.remove(ids[moved]).unwrap();
            rig.0.remove(ids[replaced]).unwrap();
            ids[replaced] = COUNT + send as u64;
            rig.0.add(ids[moved], &entity(0, 0.0)).unwrap();
            if send % 20 != 19 {
                rig.0.add(ids[replaced], &entity(0, 0.0)).unwrap();
            }
            let time = send as f64 * 0.05;
            let mut bodies: Vec<_> = ids.iter().map(|&id| at(id as f64 + time)).collect();
            let batch = Batch::new(time, &ids, cast_slice(&bodies), size_of::<Body>());
            let kept = rig.0.push_many(&batch, &mut []).unwrap().kept;
            assert_eq!(kept, rig.0.stats().entities);
            rig.play(time - 0.12);
            bodies.fill(at(-1.0));
            let (out, mut states) = (cast_slice_mut(&mut bodies), vec![State::Stale; ids.len()]);
            rig.0.sample_many(&ids, out, size_of::<Body>(), &mut states).unwrap();
            for (&id, (state, body)) in ids.iter().zip(states.into_iter().zip(bodies)) {
                assert_eq!((state, body), rig.sample(id));
                assert!(
                    state != State::Interpolating
                        || (body.x - id as f64 - time + 0.12).abs() < 1e-4
                );
            }
            if send % 20 == 19 {
                rig.0.add(ids[replaced], &entity(0, 0.0)).unwrap();
            }
        }
    }
}

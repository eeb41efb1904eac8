//! Any 64 bits make an id.

use std::collections::BTreeSet;

use bytemuck::cast_slice_mut;
use proptest::prelude::*;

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

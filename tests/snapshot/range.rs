//! Numbers out of range are found wherever they lie, in packed structs too, and nowhere else.

use proptest::prelude::*;
use tickline::layout::{Field, FieldKind, Layout, MAX_F32, MAX_F64};
use tickline::snapshot::{Batch, EntityConfig, Interpolator, InterpolatorConfig, Pushed};

use crate::support::seeded;

const COUNT: usize = 40;

/// The bytes of a number at or near the limit, and whether it is refused.
fn extreme(is_wide: bool, choice: usize) -> (Vec<u8>, bool) {
    let wide = [MAX_F64, -MAX_F64, MAX_F64.next_up(), -f64::MAX, f64::INFINITY, f64::NAN];
    let narrow = [MAX_F32, -MAX_F32, MAX_F32.next_up(), -f32::MAX, f32::INFINITY, f32::NAN];
    let bytes = if is_wide {
        wide[choice].to_ne_bytes().into()
    } else {
        narrow[choice].to_ne_bytes().into()
    };
    (bytes, choice >= 2)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_snapshot_is_refused_exactly_when_one_of_its_floats_is_out_of_range(
        parts in prop::collection::vec((any::<bool>(), 1..6usize, -6..6isize), 1..5),
        (tail, padding) in (-6..6isize, -3..3isize),
        (victim, place, choice) in (0..COUNT, any::<prop::sample::Index>(), 0..6usize),
    ) {
        // Read as floats, the bytes between the fields would be NaN.
        let gap = |len: isize| vec![0xFF; len.max(0) as usize];
        let (mut payload, mut fields, mut floats) = (vec![], vec![], vec![]);
        for (is_wide, count, before) in parts {
            payload.extend(gap(before));
            let kind = if is_wide { FieldKind::F64 } else { FieldKind::F32 };
            fields.push(Field::new(payload.len(), kind, count));
            for _ in 0..count {
                floats.push((payload.len(), is_wide));
                payload.extend(vec![0; if is_wide { 8 } else { 4 }]);
            }
        }
        payload.extend(gap(tail));
        let size = payload.len();
        payload.extend(gap(padding));
        let (stride, mut payloads) = (payload.len(), payload.repeat(COUNT));
        let &(at, is_wide) = place.get(&floats);
        let (bytes, is_refused) = extreme(is_wide, choice);
        payloads[victim * stride + at..][..bytes.len()].copy_from_slice(&bytes);

        let mut config = InterpolatorConfig::default();
        (config.max_entities, config.depth) = (COUNT, 4);
        let mut interpolator = Interpolator::new(&config, &Layout::new(size, &fields)?)?;
        let ids: Vec<_> = (0..COUNT as u64).collect();
        ids.iter().try_for_each(|&id| interpolator.add(id, &EntityConfig::default()))?;
        let (mut outcomes, mut expected) = ([Pushed::Stored; COUNT], [Pushed::Stored; COUNT]);
        if is_refused {
            expected[victim] = Pushed::Invalid;
        }
        interpolator.push_many(&Batch::new(1.0, &ids, &payloads, stride), &mut outcomes)?;
        prop_assert_eq!(outcomes, expected);
        let single = interpolator.push(0, 2.0, false, &payloads[victim * stride..][..size]);
        prop_assert_eq!(single.is_err(), is_refused);
    }
}

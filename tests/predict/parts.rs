//! A state that is drawn in parts.

use std::mem::offset_of;

use tickline::predict::RenderMode;

use crate::rig::*;

/// The key is in the second part, and the position in the first.
fn split_runner(mode: RenderMode) -> Rig {
    let mut rig = Rig::empty(&config(mode));
    rig.predictor.split_at(offset_of!(Body, rotation)).unwrap();
    rig.hear(0, Body::at(0));
    rig.play(30.5 * TICK);
    rig
}

#[test]
fn a_key_in_one_part_does_not_freeze_the_rest() {
    let mut whole = Rig::running(RenderMode::Interpolate);
    whole.body.teleports += 1;
    assert_near(whole.lead_after(TICK), -0.5 * TICK * SPEED);
    for mode in MODES {
        let mut rig = split_runner(mode);
        rig.body.teleports += 1;
        (0..8).for_each(|_| assert_near(rig.lead_after(TICK / 4.0), 0.0));
        assert_eq!(rig.draw().unwrap().0.teleports, 1);
    }
}

#[test]
fn a_corrected_key_in_one_part_lets_the_error_of_another_fade() {
    for tick in [25, 30] {
        let mut rig = split_runner(RenderMode::Interpolate);
        rig.hear(tick, Body { teleports: 1, ..Body::at(tick).shoved(1.0) });
        assert_near(rig.lead_after(TICK), 0.0);
        assert_near(rig.lead_after(HALF_LIFE), 0.5);
        assert_eq!((rig.draw().unwrap().0.teleports, rig.predictor.stats().snaps), (1, 1));
    }
}

#[test]
fn a_split_inside_a_field_is_refused_and_loses_nothing() {
    let mut rig = Rig::running(RenderMode::Interpolate);
    let error = rig.predictor.split_at(offset_of!(Body, height)).unwrap_err();
    assert!(error.to_string().contains("8 cuts a field"), "{error}");
    assert!(rig.predictor.split_at(size_of::<Body>() + 1).is_err());
    assert_near(rig.lead_after(TICK), 0.0);
}

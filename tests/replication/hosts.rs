//! What a host sees that draws the server's own states.

use bytemuck::bytes_of;

use crate::rig::{Bodies, Body, PUPPET, Rig, STEADY};

#[test]
fn an_owners_states_are_those_of_each_frame_and_a_child_is_with_its_parent() {
    let (child, parent) = (1, 2);
    let mut rig = Rig::playing(1, STEADY);
    let owner = rig.players[0].id;
    rig.frame_time = 1.0 / 144.0;
    // The child has the earlier slot, so it is played first.
    for id in [child, parent] {
        rig.server.spawn(PUPPET, id, Some(owner), bytes_of(&Body::at(0.0))).unwrap();
    }
    rig.wait(1.0);
    rig.players[0].client.set_parent(child, Some(parent)).unwrap();
    let (start, mut last) = (rig.now, 0.0);
    for frame in 0..432 {
        let x = 10.0 * (rig.now + rig.frame_time - start);
        let walk = |player: &mut crate::rig::Player| {
            player.client.set_state(parent, bytes_of(&Body::at(x))).unwrap();
            player.client.set_state(child, bytes_of(&Body::at(x + 1.0))).unwrap();
        };
        rig.run(rig.frame_time, |_, _| {}, walk);
        let drawn = rig.server.body(parent).x();
        if frame > 288 {
            assert!((drawn - last - 10.0 / 144.0).abs() < 0.02, "a step of {}", drawn - last);
            assert!((rig.server.body(child).x() - drawn - 1.0).abs() < 0.011);
        }
        last = drawn;
    }
}

//! The game's own events.

use tickline::ErrorKind;
use tickline::replication::*;

use crate::rig::*;

fn numbers(events: &Heard) -> Vec<u32> {
    let chats = events.iter().filter(|(event, _)| event.what == EventType::Game);
    chats.map(|(_, data)| u32::from_le_bytes(data[..4].try_into().unwrap())).collect()
}

#[test]
fn an_event_comes_in_the_frame_in_which_playback_reaches_it() {
    let mut rig = Rig::playing(2, STEADY);
    let mut sent = 0.0;
    let shout = |server: &mut Server, tick: Tick| {
        server.broadcast_event(Some(2), CHAT, None, &[1; 4]).unwrap();
        sent = tick.time;
    };
    rig.run(0.0, shout, |_| {});
    rig.run(
        1.0,
        |_, _| {},
        |player| {
            let is_due = player.id == 1 && player.frame.view.render_time >= sent;
            assert_eq!(numbers(&player.events).len(), usize::from(is_due));
        },
    );
}

#[test]
fn a_flood_is_pushed_back_and_nothing_is_lost() {
    let mut rig = Rig::playing(1, ROUGH);
    let (mut down, mut up) = (0_u32, 0_u32);
    let data = |number: u32| [&number.to_le_bytes()[..], &[0; 60]].concat();
    while rig
        .server
        .send_event(1, CHAT, None, &data(down))
        .inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Limit))
        .is_ok()
    {
        down += 1;
    }
    rig.run(
        3.0,
        |_, _| {},
        |player| {
            while player.client.send_event(CHAT, None, &data(up)).is_ok() {
                up += 1;
            }
        },
    );
    rig.wait(25.0);
    assert!(down > 4000 && up > 500, "{down} {up}");
    assert!(numbers(&rig.player(1).events).into_iter().eq(0..down));
    assert!(numbers(&rig.events).into_iter().eq(0..up));
}

#[test]
fn one_about_a_hidden_entity_is_not_sent() {
    let mut rig = Rig::playing(2, STEADY);
    rig.server.add(CRATE, 7, None, Body::at(0.0));
    rig.server.set_visible(2, &[7], false).unwrap();
    rig.server.broadcast_event(None, CHAT, Some(7), &[9, 0, 0, 0]).unwrap();
    rig.wait(1.0);
    assert_eq!([1, 2].map(|id| numbers(&rig.player(id).events)), [vec![9], vec![]]);
    assert!(rig.server.send_event(1, CHAT, None, &[0; 65]).is_err());
}

//! Animated hitboxes in a game that takes no ticks.

use bytemuck::bytes_of;
use tickline::replication::*;
use tickline::rewind::{Filter, Hitbox, Ray, Shape};

use crate::rig::Body;

#[test]
fn a_limb_is_rewound_to_its_time_when_frames_fall_between_ticks() {
    let (mut schema, mut config) =
        (Schema::new(&SchemaConfig::default()).unwrap(), KindConfig::default());
    config.max_hitboxes = 1;
    let kind = schema.add_kind(&Body::layout(), &config).unwrap();
    let mut server = Server::new(&schema, &ServerConfig::default()).unwrap();
    let mut client = Client::new(&schema, &ClientConfig::default()).unwrap();
    server.spawn(kind, 1, None, bytes_of(&Body::at(0.0))).unwrap();
    let mut packet = [0; 1200];
    for frame in 0..200 {
        let now = f64::from(frame) / 47.0;
        let time = server.advance(now).unwrap().server_time;
        let limb = Hitbox::new(Shape::Sphere { radius: 0.5 }, [10.0 * time as f32, 0.0, 0.0]);
        server.set_hitboxes(1, &[limb]).unwrap();
        while let Some((_, len)) = server.poll_packet(now, &mut packet).unwrap() {
            client.receive(now, &packet[..len]).unwrap();
        }
        client.advance(now, &[]).unwrap();
        while let Some(len) = client.poll_packet(now, &mut packet).unwrap() {
            server.receive(7, now, &packet[..len]).unwrap();
        }
        if frame > 50 {
            let (view, along) = (client.view(), Ray::new([0.0; 3], [1.0, 0.0, 0.0]));
            let hit = server.picture(7, Some(view)).unwrap().raycast(&along, &Filter::default());
            let error = hit.unwrap().unwrap().distance + 0.5 - 10.0 * view.render_time;
            assert!(error.abs() < 1e-4, "{error} at frame {frame}");
        }
    }
}

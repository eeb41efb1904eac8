//! The coder goes on learning a game's motion, whatever else is in the schema.

use tickline::layout::Layout;
use tickline::replication::{KindConfig, Schema, Server, ServerConfig, Tick};

use crate::rig::{Bodies, Body, CRATE, Rig, STEADY, schema};

fn bytes_for_gliding_crates(schema: &Schema) -> u64 {
    let mut rig = Rig::new(schema, &ServerConfig::default());
    rig.join(1, STEADY);
    (0..100).for_each(|id| rig.server.add(CRATE, id, None, Body::at(0.0)));
    let mut sent = [0; 2];
    for sent in &mut sent {
        let glide = |server: &mut Server, tick: Tick| {
            (0..100).for_each(|id| server.put(id, Body::at(tick.time * (1.0 + id as f64 / 7.0))));
        };
        rig.run(3.0, glide, |_| {});
        *sent = rig.server.connection_stats(1).unwrap().bytes_sent;
    }
    sent[1] - sent[0]
}

#[test]
fn an_unused_wide_kind_costs_the_others_nothing() {
    let mut wide = schema();
    wide.add_kind(&Layout::new(800, &[]).unwrap(), &KindConfig::default()).unwrap();
    let [plain, beside] = [schema(), wide].map(|schema| bytes_for_gliding_crates(&schema));
    assert!(beside < plain + plain / 10, "{beside} bytes against {plain}");
}

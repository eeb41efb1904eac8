//! A server that shows one scene to its clients, through the C exports and simulated links.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "every pointer is to a local")]

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use tickline::ffi::*;
use tickline::link::{Conditions, Link, LinkConfig};

use crate::scenes::{Pose, TICK_RATE};

pub const SEND_RATE: usize = 30;
pub const TICKS_PER_SEND: usize = TICK_RATE as usize / SEND_RATE;
pub const POSITION_PRECISION: f64 = 0.01;
pub const ROTATION_PRECISION: f64 = 0.001;
pub const POSE_SIZE: u32 = size_of::<Pose>() as u32;

/// The library's own words for a refused call.
pub type Checked<T> = Result<T, String>;

pub fn check(status: i32) -> Checked<i32> {
    match status {
        0.. => Ok(status),
        _ => Err(unsafe { CStr::from_ptr(tl_last_error()) }.to_string_lossy().into_owned()),
    }
}

pub struct Viewer {
    pub client: tl_client,
    pub frame: tl_frame,
    /// All that the server has handed its transport.
    pub bytes: u64,
    up: Link,
    down: Link,
}

#[derive(Clone)]
pub struct Upload {
    client: u64,
    arrival: f64,
    bytes: Vec<u8>,
}

pub struct Session {
    server: tl_server,
    schema: tl_schema,
    pub viewers: Vec<Viewer>,
    ids: Vec<u64>,
    frames: u32,
    /// The datagrams that the server was given in the last frame.
    pub uploads: Vec<Upload>,
    /// All that it has written.
    pub bytes: u64,
}

impl Session {
    /// It has no input and no budget, and the default rates: 60 ticks and 30 snapshots a second.
    pub fn new(entities: usize, clients: usize) -> Checked<Self> {
        let field = |offset, kind, count, precision| tl_field {
            offset,
            kind,
            count,
            precision,
            ..Default::default()
        };
        let fields = [
            field(0, TL_FIELD_F32, 3, POSITION_PRECISION),
            field(12, TL_FIELD_QUAT_F32, 1, ROTATION_PRECISION),
        ];
        let kind = tl_kind_config {
            max_entities: entities.try_into().unwrap_or(u32::MAX),
            ..Default::default()
        };
        let (max_clients, budget) = (clients as u32, f64::INFINITY);
        let config = tl_server_config { max_clients, budget, session: 1, ..Default::default() };
        let (mut layout, mut schema, mut server) = Default::default();
        unsafe {
            check(tl_layout_create(
                POSE_SIZE,
                fields.as_ptr(),
                2,
                size_of::<tl_field>() as u32,
                &mut layout,
            ))?;
            check(tl_schema_create(null(), &mut schema))?;
            check(tl_schema_add_kind(schema, layout, &kind, null_mut()))?;
            check(tl_layout_destroy(layout))?;
            check(tl_server_create(schema, &config, &mut server))?;
        }
        Ok(Self {
            server,
            schema,
            viewers: Vec::new(),
            ids: Vec::new(),
            frames: 0,
            uploads: Vec::new(),
            bytes: 0,
        })
    }

    pub fn join(&mut self, round_trip: f64, loss: f64) -> Checked<()> {
        let (token, mut client) = (self.viewers.len() as u32 + 1, tl_client::default());
        let config = tl_client_config { token, ..Default::default() };
        check(unsafe { tl_client_create(self.schema, &config, &mut client) })?;
        let link = |seed: u32, max_packets| {
            let mut config = LinkConfig::default();
            (config.seed, config.max_packets) = (seed.into(), max_packets);
            Link::new(&config, Conditions::steady(round_trip / 2.0).with_loss(loss, 1.0))
                .map_err(|error| error.to_string())
        };
        let (up, down) = (link(2 * token, 64)?, link(2 * token + 1, 1024)?);
        self.viewers.push(Viewer { client, frame: tl_frame::default(), bytes: 0, up, down });
        Ok(())
    }

    /// The server time of the last tick.
    pub fn time(&self) -> f64 {
        f64::from(self.frames - 1) / f64::from(TICK_RATE)
    }

    /// A hair past the tick, so that rounding never puts it in the next frame.
    fn now(&self) -> f64 {
        f64::from(self.frames) * (1.0 + 1e-12) / f64::from(TICK_RATE)
    }

    /// One frame at both ends, with one tick. The first poses that it is given spawn.
    pub fn step(&mut self, poses: &[Pose]) -> Checked<()> {
        let (now, mut packet, mut uploads) = (self.now(), [0; 1200], Vec::new());
        for (client, viewer) in (0..).zip(&mut self.viewers) {
            while let Some(came) = viewer.up.receive(now, &mut packet).unwrap() {
                let bytes = packet[..came.len].to_vec();
                uploads.push(Upload { client, arrival: came.arrived, bytes });
            }
        }
        self.serve(&uploads, poses)?;
        self.uploads = uploads;
        self.viewers.iter_mut().try_for_each(|viewer| viewer.step(now))
    }

    /// The server's half of a frame.
    pub fn serve(&mut self, uploads: &[Upload], poses: &[Pose]) -> Checked<()> {
        let (server, now, mut packet, mut to, mut len) = (self.server, self.now(), [0; 1200], 0, 0);
        self.frames += 1;
        for Upload { client, arrival, bytes } in uploads {
            let (bytes, len) = (bytes.as_ptr().cast(), bytes.len() as u32);
            check(unsafe { tl_server_receive(server, *client, *arrival, bytes, len) })?;
        }
        check(unsafe { tl_server_advance(server, now, null_mut()) })?;
        while check(unsafe { tl_server_next_tick(server, null_mut()) })? == TL_OK {
            for (id, pose) in (0..).zip(poses).skip(self.ids.len()) {
                check(unsafe {
                    tl_server_spawn(server, 0, id, TL_NO_ID, (&raw const *pose).cast(), POSE_SIZE)
                })?;
                self.ids.push(id);
            }
            let (ids, states, count) =
                (self.ids.as_ptr(), poses.as_ptr().cast(), poses.len() as u32);
            check(unsafe { tl_server_set_states(server, 0, ids, states, count, POSE_SIZE) })?;
        }
        while check(unsafe {
            tl_server_poll_packet(server, now, &mut to, packet.as_mut_ptr().cast(), 1200, &mut len)
        })? == TL_OK
        {
            self.bytes += u64::from(len);
            if let Some(viewer) = self.viewers.get_mut(to as usize) {
                viewer.bytes += u64::from(len);
                viewer.down.send(now, &packet[..len as usize]).unwrap();
            }
        }
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        for viewer in &self.viewers {
            tl_client_destroy(viewer.client);
        }
        tl_server_destroy(self.server);
        tl_schema_destroy(self.schema);
    }
}

impl Viewer {
    fn step(&mut self, now: f64) -> Checked<()> {
        let (client, mut packet, mut len) = (self.client, [0; 1200], 0);
        while let Some(came) = self.down.receive(now, &mut packet).unwrap() {
            check(unsafe {
                tl_client_receive(client, came.arrived, packet.as_ptr().cast(), came.len as u32)
            })?;
        }
        check(unsafe { tl_client_advance(client, now, null(), 0, &mut self.frame) })?;
        while check(unsafe {
            tl_client_poll_packet(client, now, packet.as_mut_ptr().cast(), 1200, &mut len)
        })? == TL_OK
        {
            self.up.send(now, &packet[..len as usize]).unwrap();
        }
        Ok(())
    }

    pub fn entities(&self) -> Checked<usize> {
        let mut stats =
            tl_client_stats { size: size_of::<tl_client_stats>() as u32, ..Default::default() };
        check(unsafe { tl_client_get_stats(self.client, &mut stats) })
            .map(|_| stats.entities as usize)
    }

    /// What it has decoded of an entity for a server time, if that has spawned.
    pub fn pose_at(&self, id: u64, time: f64) -> Checked<Option<Pose>> {
        let mut pose = Pose::default();
        let status = check(unsafe {
            tl_client_sample_at(self.client, id, time, (&raw mut pose).cast(), POSE_SIZE)
        })?;
        Ok((status == TL_OK).then_some(pose))
    }
}

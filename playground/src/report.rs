//! All that the page draws. `page/report.ts` declares the same shapes.

use serde::Serialize;

use crate::level::{AVATAR_RADIUS, DRONE_RADIUS, Movers, Point, Rect};
use crate::schema::Shot;

/// The seconds for which a shot stays in a scene.
const SHOT_LIFE: f64 = 1.2;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub time: f64,
    pub server: ServerReport,
    pub clients: [ClientReport; 2],
    /// Of the visitor's link.
    pub traffic: Traffic,
}

#[derive(Clone, Debug, Serialize)]
pub struct ServerReport {
    pub scene: Scene,
    pub tick: i64,
    /// Whether each of the visitor's last shots hit, oldest first.
    pub hits: Vec<bool>,
}

/// Durations are seconds.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClientReport {
    pub scene: Scene,
    pub is_playing: bool,
    pub round_trip: f64,
    /// How far remote entities are drawn behind the server.
    pub delay: f64,
    pub jitter_buffer: f64,
    /// How far its own avatar is drawn ahead of the server. Without prediction it is negative.
    pub lead: f64,
    pub corrections: u64,
    /// The metres of correction that are still being faded.
    pub error: f64,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Traffic {
    /// The transit time of each datagram that reached the client in this frame.
    pub arrivals: Vec<f64>,
    /// Datagrams for the client that were lost in this frame.
    pub lost: u32,
    pub bytes_down: usize,
    pub bytes_up: usize,
    pub is_stalled: bool,
}

/// The world as one machine has it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scene {
    pub avatars: Vec<Figure>,
    pub drones: Vec<Figure>,
    pub fireflies: Vec<Point>,
    pub lift: Option<Rect>,
    pub door: Option<Rect>,
    pub shots: Vec<Tracer>,
    #[serde(skip)]
    pub movers: Movers,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figure {
    pub id: u64,
    pub position: Point,
    pub velocity: Point,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tracer {
    pub shot: Shot,
    /// When this machine learned of it.
    pub time: f64,
    /// Otherwise it is the shooter's own guess, and has no target.
    pub is_judged: bool,
}

impl Scene {
    pub fn figure(&self, id: u64) -> Option<&Figure> {
        self.avatars.iter().chain(&self.drones).find(|figure| figure.id == id)
    }

    /// The id, centre and radius of all that `shooter` could hit.
    pub(crate) fn targets(&self, shooter: u64) -> impl Iterator<Item = (u64, Point, f32)> + '_ {
        let avatars = self.avatars.iter().map(|it| (it.id, it.position, AVATAR_RADIUS));
        let drones = self.drones.iter().map(|it| (it.id, it.position, DRONE_RADIUS));
        avatars.chain(drones).filter(move |&(id, ..)| id != shooter)
    }
}

pub(crate) fn drop_old_shots(shots: &mut Vec<Tracer>, now: f64) {
    shots.retain(|shot| now - shot.time < SHOT_LIFE);
}

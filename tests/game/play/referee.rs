//! The server's lag compensation.

use std::ptr::{null, null_mut};

use tickline::ffi::*;

use super::abi::{Owned, size, tl};
use super::world::{Aim, HITBOXES, Player};
use super::{HOST, Report, Settings};

/// All clients are sent the same, so they share one number in the history.
const CLIENTS_VIEWER: u32 = 1;
const HOST_VIEWER: u32 = 0;

pub struct Referee {
    settings: Settings,
    rewind: Owned<tl_rewind>,
    tick: i64,
}

impl Referee {
    pub fn new(settings: &Settings, clock: tl_clock) -> Self {
        let players = settings.players() as u32;
        let send_interval = settings.time_of(settings.ticks_per_send).max(0.05);
        let config = tl_rewind_config {
            // The defaults, stretched for rare snapshots.
            max_snapshot_gap: 5.0 * send_interval,
            link_margin: 7.0 * send_interval,

            max_entities: players,
            max_hitboxes: players * HITBOXES.len() as u32,
            ..Default::default()
        };
        let rewind =
            Owned::new(tl_rewind_destroy, |rewind| tl!(tl_rewind_create(&config, clock, rewind)));
        Self { settings: *settings, rewind, tick: 0 }
    }

    pub fn record(&mut self, tick: i64, players: &[Player]) {
        self.tick = tick;
        let rewind = self.rewind.handle;
        let hitboxes =
            HITBOXES.map(|(center, radius)| tl_hitbox { center, radius, ..Default::default() });
        let (count, stride) = (hitboxes.len() as u32, size::<tl_hitbox>());
        tl!(tl_rewind_begin_tick(rewind, tick));
        for (id, &Player { position, velocity, rotation }) in players.iter().enumerate() {
            let body = tl_rewind_body {
                size: size::<tl_rewind_body>(),
                entity: id as u64,
                position,
                rotation,
                velocity,
                position_drawn: TL_DRAWN_BY_VELOCITY,
                delay: self.settings.entity_delay(),
                ..Default::default()
            };
            tl!(tl_rewind_record(rewind, &body, hitboxes.as_ptr(), count, stride));
            if self.settings.staggered {
                let is_sent = self.settings.is_sent(id, tick);
                let viewer = if is_sent { TL_REWIND_ALL_VIEWERS } else { HOST_VIEWER };
                tl!(tl_rewind_mark_sent(rewind, viewer, &body.entity, 1));
            }
        }
    }

    /// Judges a shot of the tick just recorded, both with rewind and without.
    pub fn judge(
        &self,
        shooter: usize,
        aim: &Aim,
        view: &tl_view,
        info: &tl_input_info,
        report: &mut Report,
    ) {
        let mut query = tl_rewind_query {
            tick: self.tick,
            round_trip: info.round_trip,
            arrived: info.arrived,
            viewer: if shooter == HOST { HOST_VIEWER } else { CLIENTS_VIEWER },
            ignored_count: 1,
            ..Default::default()
        };
        query.ignored[0] = shooter as u64;
        let rewind = self.rewind.handle;
        let ray = tl_ray { origin: aim.origin, direction: aim.direction, ..Default::default() };
        let [rewound, unrewound] = [view, null()].map(|view| {
            let mut hit = tl_rewind_hit { size: size::<tl_rewind_hit>(), ..Default::default() };
            let status = tl!(tl_rewind_raycast(rewind, &query, view, &ray, &mut hit));
            (status == TL_OK).then_some((hit.entity as usize, hit.hitbox as usize))
        });
        let status = tl!(tl_rewind_check_claim(rewind, &query, view, null_mut()));
        report.clamped_claims += u64::from(status == TL_REWIND_CLAMPED);
        report.note_verdicts(aim.shot, rewound, unrewound);
    }
}

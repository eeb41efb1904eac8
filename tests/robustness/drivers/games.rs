//! What makes calls on a schema, a server and a client fit together: kinds, ids and numbers.
//!
//! Kinds are added in the order interpolated, predicted, owned, timestamped, and an entity's id
//! tells its kind.

use tickline::ffi::*;

use super::dice::Dice;
use super::world::World;

pub const KIND_COUNT: usize = 4;
/// The client that has packets, and the host.
const CLIENTS: [f64; 2] = [1.0, 2.0];
const NO_ID: f64 = -1.0;

/// The kind that a call is to be about: mostly one that suits it.
pub fn kind_for(function: &str, dice: &mut Dice) -> usize {
    let suitable: &[usize] = match function.splitn(3, '_').nth(2).unwrap_or_default() {
        _ if dice.one_in(8) => &[0, 1, 2, 3],
        "send_mover" | "sample_motion" | "set_pose" => &[3],
        "record_point" | "get_predictor_stats" | "get_correction" | "get_predicted" => &[1],
        _ if function == "tl_client_spawn" => &[1],
        _ if function == "tl_client_set_state" => &[1, 2],
        _ if function == "tl_client_set_parent" => &[2],
        _ => &[1, 2, 3, 0],
    };
    dice.pick(suitable)
}

pub fn entity_of(kind: usize, index: usize) -> usize {
    kind + KIND_COUNT * index
}

/// Puts right the checksum of an edited datagram.
pub fn reseal(datagram: &mut [u8]) {
    if let Some((body, checksum)) = datagram.split_last_chunk_mut() {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
}

impl World<'_> {
    /// The mode of the kind that the schema is to get next.
    pub fn next_mode(&mut self) -> u32 {
        let kinds = self.objects.get(&("tl_schema", 0)).map_or(0, |schema| schema.kinds.len());
        match (kinds % KIND_COUNT) as u32 {
            TL_MODE_MOVER => {
                self.dice.pick(&[TL_MODE_MOVER, TL_MODE_MOVER, TL_MODE_TRAIN, TL_MODE_GAME_TIME])
            }
            mode => mode,
        }
    }

    /// As `plausible`, for the names that only these handles have, or use in their own way.
    pub fn plausible_in_game(&mut self, owner: &str, name: &str) -> Option<f64> {
        let layout = self.objects.get(&("tl_layout", 0)).and_then(|it| it.shape.as_ref());
        let (mode, dice) = (layout.map_or(0, |shape| shape.mode), &mut self.dice);
        Some(match (owner, name) {
            ("tl_kind_config", "mode") => mode.into(),
            ("tl_kind_config", "flags") if mode >= TL_MODE_MOVER => 0.0,
            ("tl_kind_config", "flags") => {
                let all = if mode == TL_MODE_PREDICTED { TL_KIND_PREDICTED_BY_ALL } else { 0 };
                let more = dice.pick(&[0, 0, TL_KIND_OUTLIVES_OWNER, all, TL_KIND_STARTS_HIDDEN]);
                (TL_KIND_TAKES_PARENT | more).into()
            }
            ("tl_kind_config", "max_hitboxes") => dice.pick(&[6.0, 0.0]),
            ("tl_client_config", "max_points_per_tick") => 2.0,
            ("tl_client_create_host", "id") => CLIENTS[1],
            ("tl_server_receive", "client") => CLIENTS[0],
            (_, "client") => CLIENTS[usize::from(dice.one_in(8))],
            (_, "owner") => dice.pick(&[CLIENTS[0], CLIENTS[0], CLIENTS[0], CLIENTS[1], NO_ID]),
            (_, "except") => dice.pick(&[NO_ID, CLIENTS[0]]),
            (_, "max_clients" | "max_predicted") => dice.pick(&[2.0, 3.0, 1.0]),
            (_, "budget") => dice.pick(&[128_000.0, 3500.0]),
            (_, "priority") => dice.pick(&[1.0, 0.1, 50.0]),
            (_, "render_mode") => dice.below(3) as f64,
            (_, "visible") => dice.pick(&[1.0, 1.0, 0.0]),
            (_, "max_size") => 64.0,
            (_, "channel_size") => 4096.0,
            // Zero would pick one at random, and a failure could not be played again.
            (_, "token") => 1.0 + f64::from(dice.byte()),
            _ => return None,
        })
    }
}

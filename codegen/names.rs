//! What things are called in C#. Users write `using UnityEngine;` and `using System;` beside
//! `using Tickline;`, so no name here may be one of theirs.

use super::header::{Constant, Header};

/// A prefix of constants, its enum and its summary. An enum named `...Flags` holds bits.
pub const ENUMS: &[(&str, &str, &str)] = &[
    ("TL_FRAME_", "FrameFlags", "What is so in a frame."),
    ("TL_CLOCK_ROLE_", "ClockRole", "Whether a clock follows the time or makes it."),
    ("TL_POLICY_", "DelayPolicyKind", "How a buffer's length is chosen."),
    ("TL_UNIT_", "DelayUnit", "The unit of a delay."),
    ("TL_BRACKET_", "BracketFlags", "What is so between two snapshots."),
    ("TL_EVENT_", "TimedEventKind", "What a timed event stands for."),
    ("TL_DRAWN_", "DrawnAs", "How clients draw a recorded position or rotation."),
    ("TL_RENDER_", "PredictorMode", "How a predicted entity is drawn between ticks."),
    ("TL_PREDICTOR_ROLE_", "PredictorRole", "What this machine is to a predicted entity."),
    ("TL_SHAPE_", "HitboxShape", "The shape of a hitbox."),
    ("TL_BODY_", "RewindBodyFlags", "Options of a recorded entity."),
    ("TL_CLAMP_", "RewindClamp", "Why a view was not granted as claimed."),
    ("TL_QUERY_", "RewindQueryFlags", "Options of a query."),
    ("TL_PROGRESS_", "ProgressFlags", "Which ends of a timestamp have come."),
    ("TL_CURVE_", "EaseCurve", "The shape of an ease."),
    ("TL_MOTION_FLAG_", "MotionFlags", "What is so of a mover or a train."),
    ("TL_REPEAT_", "TripRepeat", "What a mover does on arrival."),
    ("TL_LIFT_SERVICE_", "LiftService", "How a lift chooses its next stop."),
    ("TL_LIFT_EVENT_", "LiftEventKind", "What a lift did."),
    ("TL_PATH_SHAPE_", "PathShape", "How a path joins its points."),
    ("TL_PATH_ENDS_", "PathEnds", "What lies past the ends of a path."),
    ("TL_PATH_FACING_", "PathFacing", "How poses on a path are turned."),
    ("TL_AXIS_", "PathAxis", "A direction of the world or of a model."),
    ("TL_LINK_PRESET_", "LinkPreset", "A typical network."),
    ("TL_MODE_", "EntityMode", "Who simulates an entity, and so how it is shown."),
    ("TL_KIND_", "KindFlags", "Options of a kind of entity."),
    ("TL_TICK_", "TickFlags", "What is so of a tick."),
    ("TL_NET_EVENT_", "NetEventKind", "What a server's or a client's event tells of."),
    ("TL_REASON_", "EndReason", "Why a connection ended or an entity was despawned."),
    ("TL_CONTROL_", "EntityControl", "What moves an entity on a client."),
    ("TL_CONNECTION_", "ConnectionState", "How a client stands with the server."),
    ("TL_SHOT_", "ShotFlags", "Options of a shot."),
];

const STRUCTS: &[(&str, &str)] = &[
    ("tl_event", "TimedEvent"),
    ("tl_view", "InputView"),
    ("tl_steps", "PredictionSteps"),
    ("tl_drawn", "DrawnInfo"),
    ("tl_ray", "RewindRay"),
    ("tl_sphere", "RewindSphere"),
    ("tl_progress", "TimestampProgress"),
    ("tl_game_time", "GameClock"),
    ("tl_pose", "MotionPose"),
    ("tl_tick", "GameTick"),
];

/// What the documentation cites, and no rule translates.
const CITED: &[(&str, &str)] = &[
    ("TL_CURVE_EASE_", "EaseCurve.Ease*"),
    ("TL_NO_FIELD", "-1"),
    ("TL_NO_ID", "null"),
    ("TL_OFFSET_FIRST", "KindConfig.FirstField"),
    ("TL_SAMPLE_", "Status.Sample*"),
    ("tl_predictor_create", "Predictor&lt;T&gt;"),
    ("tl_predictor_end_partial", "Predictor.EndPartial"),
    ("tl_predictor_reconcile", "Predictor.Reconcile"),
    ("tl_predictor_update", "Predictor.Update"),
    ("tl_rewind_mark_sent", "RewindHistory.MarkSent"),
    ("tl_rider_draw", "Rider.Draw"),
    ("tl_server_set_hitboxes", "Server.SetHitboxes"),
];

/// Outcomes lie here; errors are negative, and smaller numbers are kinds and bits.
const OUTCOMES: std::ops::Range<i64> = 10..200;

pub fn pascal(snake: &str) -> String {
    let words = snake.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

pub fn of_struct(name: &str) -> String {
    let renamed = STRUCTS.iter().find(|(c_name, _)| *c_name == name);
    renamed.map_or_else(|| pascal(&name["tl_".len()..]), |(_, name)| (*name).into())
}

fn of_prefix(prefix: &str) -> Option<&'static str> {
    ENUMS.iter().find(|entry| entry.0 == prefix).map(|entry| entry.1)
}

/// The enum and the member that a constant becomes, if any.
pub fn of_constant(Constant { name, value, .. }: &Constant) -> Option<(&'static str, String)> {
    let entry = ENUMS.iter().filter(|entry| name.starts_with(entry.0)).max_by_key(|e| e.0.len());
    if let Some((prefix, owner, _)) = entry {
        return Some((owner, pascal(&name[prefix.len()..])));
    }
    let value: i64 = value.parse().ok()?;
    let is_outcome = OUTCOMES.contains(&value)
        && !["TL_FIELD_", "TL_INPUT_FIELD_", "TL_ABI_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
        && !name.contains("_MAX_");
    (name == "TL_OK" || value < 0 || is_outcome).then(|| ("Status", pascal(&name["TL_".len()..])))
}

/// A name in the header's documentation, as a C# user knows it.
pub fn in_doc(header: &Header, code: &str) -> String {
    if let Some((_, name)) = CITED.iter().find(|(c_name, _)| *c_name == code) {
        return (*name).into();
    }
    let constant = header.constants.iter().find(|constant| constant.name == code);
    if let Some((owner, member)) = constant.and_then(of_constant) {
        return format!("{owner}.{member}");
    }
    let is_struct = |name| header.structs.iter().any(|s| s.name == name && !s.is_handle());
    let is_field = header.structs.iter().flat_map(|s| &s.fields).any(|field| field.name == code);
    match (of_prefix(code), code.split_once('.')) {
        (Some(owner), _) => owner.into(),
        (_, Some((owner, field))) if is_struct(owner) => of_struct(owner) + "." + &pascal(field),
        _ if is_struct(code) => of_struct(code),
        _ if is_field => pascal(code),
        _ => code.into(),
    }
}

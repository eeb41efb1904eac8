//! Call sequences. Calls drawn at random seldom get far, so they are mixed into scenes: the calls
//! of some part of a game, in their usual order.

use std::sync::LazyLock;

use tickline::MAX_TIME;

use super::abi::{ABI, Function};
use super::world::World;

#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    /// Every export.
    Calls,
    /// Whatever reads bytes from the network, with a third of them damaged.
    Packets,
    /// Whatever blends payloads, with a third of them wild.
    Layouts,
}

/// A server with an entity of each kind, a client, and in the other seat a host.
const GAME: &str =
    "schema_create schema_set_input layout_create schema_add_kind layout_create schema_add_kind
     layout_create schema_add_kind layout_create schema_add_kind schema_set_hitboxes
     schema_set_hitboxes schema_add_event server_create client_create ^client_create_host
     server_spawn server_spawn server_spawn server_spawn server_spawn";

/// What is called first, and then in each frame. `^` takes the server's seat; `?` is seldom called.
#[rustfmt::skip]
const SCENES: [(Focus, &str, &str); 15] = [
    (Focus::Packets,
     GAME,
     "server_advance server_next_tick ?server_set_state ?server_spawn ?server_broadcast_event
      server_poll_packet client_receive client_advance client_next_tick ?client_set_state
      ?client_send_event ?client_sample ?client_poll_event client_poll_packet server_receive
      ?server_poll_event ?server_raycast"),
    (Focus::Calls,
     GAME,
     "server_advance server_next_tick ?server_get_input ?server_set_states ?server_set_parent
      ?server_set_hitboxes ?server_send_mover ?server_set_pose ?server_raycast ?server_raycast_all
      ?server_overlap_sphere ?server_get_drawn_state ?server_set_visible ?server_set_priority
      ?server_set_owner ?server_send_event server_publish server_poll_packet_for client_receive
      client_advance client_poll_packet server_receive ?^client_advance ?^client_sample"),
    (Focus::Calls,
     GAME,
     "server_advance server_next_tick server_poll_packet client_receive client_advance
      client_next_tick ?client_spawn ?client_get_state ?client_record_point client_set_state
      ?client_get_predicted ?client_set_parent ?client_sample_motion ?client_set_pose
      ?client_sample ?client_sample_entity ?client_get_pose ?client_get_predictor_stats
      ?client_get_correction ?client_poll_event client_poll_packet server_receive"),
    (Focus::Calls,
     "^clock_create lift_create ^lift_create ^mover_init ^train_init ^game_time_init",
     "^clock_advance ^lift_advance ?^lift_call ?^lift_send ?^lift_stop ?^lift_set_held ^lift_serve
      ^lift_poll_event ^lift_get_state lift_receive lift_advance lift_poll_event ?^lift_set_trip
      ^mover_follow ?^train_follow ?^game_time_follow ?^clock_clear"),
    (Focus::Packets,
     "clock_create ^clock_create input_client_create ^input_server_create ^input_client_create",
     "^clock_advance clock_feed_snapshot clock_advance input_client_offer input_client_get
      input_client_pack ^input_server_receive ^input_server_take ^input_server_pack
      input_client_receive ?input_client_peek ?clock_set_input_delay ?^input_server_get_stats
      ?^input_client_offer ?^input_server_receive_local ?clock_get_stats"),
    (Focus::Packets,
     "clock_create ^clock_create",
     "^clock_advance clock_write_ping ^clock_write_pong clock_feed_pong clock_advance
      ?clock_arrival_time ?clock_get_stats ?clock_read_log"),
    (Focus::Packets,
     "^mover_init",
     "^mover_send ?^mover_stop mover_receive mover_sample ^mover_sample ?mover_send ?mover_stop"),
    (Focus::Packets,
     "^train_init ^game_time_init",
     "?^train_accelerate ?^train_brake ^train_stop_at ?^train_place train_receive train_sample
      ?train_stop_at ?train_brake ^game_time_set_speed game_time_receive game_time_sample
      game_time_to_server_time ?game_time_set_speed"),
    (Focus::Layouts,
     "clock_create layout_create interpolator_create interpolator_add interpolator_add
      interpolator_add interpolator_add interpolator_spawn",
     "clock_feed_snapshot interpolator_push interpolator_push_many clock_advance
      interpolator_advance interpolator_sample interpolator_sample_many ?interpolator_sample_at
      ?interpolator_get_bracket ?interpolator_spawn ?interpolator_despawn ?interpolator_add
      ?interpolator_push_event interpolator_poll_event ?interpolator_set_delay
      ?interpolator_set_clock ?interpolator_set_send_interval"),
    (Focus::Layouts,
     "layout_create stream_create",
     "stream_push stream_sample stream_get_frame ?stream_get_bracket ?stream_set_policy
      ?layout_blend"),
    (Focus::Layouts,
     "^clock_create ^layout_create ^predictor_create ^input_client_create",
     "^clock_advance ^input_client_offer ?^predictor_reconcile ^predictor_update
      ?^predictor_record_point ^predictor_record ^predictor_sample ^predictor_begin_partial
      ^predictor_end_partial ?^predictor_get_state ?^predictor_set_mode ?^predictor_get_stats"),
    (Focus::Calls,
     "clock_create",
     "clock_feed_snapshot clock_feed_echo clock_advance ?clock_feed_session ?clock_set_render_policy
      ?clock_set_input_policy ?clock_set_input_delay clock_get_stats ?clock_server_time_at"),
    (Focus::Calls,
     "clock_create rewind_create",
     "rewind_begin_tick rewind_record rewind_record rewind_record rewind_record ?rewind_mark_sent
      rewind_raycast ?rewind_check_claim ?rewind_raycast_all ?rewind_overlap_sphere ?rewind_get_pose
      rewind_get_poses ?rewind_get_hitboxes"),
    (Focus::Calls,
     "link_create",
     "link_send link_send link_receive link_next_arrival ?link_set_conditions link_get_stats"),
    (Focus::Calls,
     "path_create",
     "?path_create path_sample path_sample_cars path_distance_ahead rider_draw ?pose_between
      ?pose_turn ?pose_carry ?pose_to_local ?timestamp_progress ?timestamp_progress_utc"),
];

#[derive(Clone, Copy)]
struct Step {
    function: &'static Function,
    seat: usize,
    is_seldom: bool,
}

struct Scene {
    focus: Focus,
    is_game: bool,
    start: Vec<Step>,
    frame: Vec<Step>,
    /// Every export of the areas that the scene touches.
    related: Vec<&'static Function>,
}

static PARSED: LazyLock<[Scene; SCENES.len()]> = LazyLock::new(|| {
    let step = |word: &str| Step {
        function: ABI.function(word.trim_start_matches(['?', '^'])),
        seat: usize::from(word.contains('^')),
        is_seldom: word.contains('?'),
    };
    let area = |function: &'static Function| function.name.split('_').nth(1);
    SCENES.map(|(focus, start, frame)| {
        let is_game = start == GAME;
        let [start, frame]: [Vec<_>; 2] =
            [start, frame].map(|text| text.split_whitespace().map(step).collect());
        let is_related =
            |other: &&'static Function| frame.iter().any(|step| area(step.function) == area(other));
        let related = ABI.functions.iter().filter(is_related).collect();
        Scene { focus, is_game, start, frame, related }
    })
});

/// Plays until the bytes run out, and tells `note` of each call and its status.
pub fn play(bytes: &[u8], focus: Focus, mut note: impl FnMut(&'static str, i32)) {
    let mut world = World::new(bytes, focus);
    let scenes: Vec<_> =
        PARSED.iter().filter(|s| focus == Focus::Calls || s.focus == focus).collect();
    let mut call = |world: &mut World, function: &'static Function, seat| {
        world.seat = seat;
        let status = world.call(function);
        note(&function.name, status);
        status >= 0
    };
    while !world.dice.is_spent() {
        let scene = world.dice.pick(&scenes);
        world.now = world.dice.pick(&[0.0, 10.0, 1e6, -0.3, 1.7e9, MAX_TIME - 0.7, -MAX_TIME]);
        world.kept.clear();
        world.is_game = scene.is_game;
        for step in &scene.start {
            (0..3).any(|_| call(&mut world, step.function, step.seat));
        }
        // A scene ends soon after a wild call has left it unable to go on.
        let mut patience = 30;
        while patience > 0 && !world.dice.is_spent() && !world.dice.one_in(120) {
            world.now += pause(&mut world);
            for step in &scene.frame {
                if if step.is_seldom { world.dice.one_in(4) } else { !world.dice.one_in(16) } {
                    let has_succeeded = call(&mut world, step.function, step.seat);
                    patience = if has_succeeded { (patience + 1).min(30) } else { patience - 2 };
                }
                if world.dice.is_wild() {
                    let function = match focus == Focus::Calls && world.dice.one_in(2) {
                        true => &ABI.functions[world.dice.below(ABI.functions.len())],
                        false => world.dice.pick(&scene.related),
                    };
                    let seat = step.seat ^ usize::from(world.dice.one_in(4));
                    call(&mut world, function, seat);
                }
            }
        }
    }
}

/// The time from one frame to the next.
fn pause(world: &mut World) -> f64 {
    if world.dice.is_wild() {
        let to_the_end = (MAX_TIME - 0.5 - world.now).max(0.0);
        return world.dice.pick(&[0.0, 1e-9, 0.6, 3.0, 40.0, 1e3, 1e6, to_the_end, -0.1]);
    }
    world.dice.pick(&[1.0, 1.0, 1.0, 0.4, 2.0, 5.0]) / world.tick_rate
}

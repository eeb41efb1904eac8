//! Every export, callable with its arguments as 64-bit words.

use std::mem::transmute_copy;

use tickline::ffi::*;

/// Gives the low half of the result, which is all of a status.
pub type Export = unsafe fn(&[u64]) -> i32;

/// The low bytes of `value`, on a little-endian machine.
unsafe fn narrowed<T, U>(value: T) -> U {
    // SAFETY: the caller vouches for the bits, and this panics if there are too few.
    unsafe { transmute_copy(&value) }
}

macro_rules! invoke {
    ($export:ident, $words:ident, ($($each:tt)*)) => {{
        #[allow(unused_mut, unused_variables, reason = "some exports take nothing")]
        let mut words = $words.iter().copied();
        // SAFETY: the caller made each word for its parameter.
        unsafe { narrowed($export($({ let $each = (); narrowed(words.next().unwrap()) }),*)) }
    }};
}

macro_rules! exports {
    ($($parameters:tt [$($export:ident)*])*) => {
        pub const EXPORTS: &[(&str, Export)] =
            &[$($((stringify!($export), |words| invoke!($export, words, $parameters)),)*)*];
    };
}

// By the number of parameters.
exports! {
    () [
        tl_abi_version tl_last_error tl_now
    ]
    (_) [
        tl_clock_destroy tl_clock_clear tl_layout_destroy tl_interpolator_destroy
        tl_interpolator_clear tl_stream_destroy tl_stream_clear tl_input_client_destroy
        tl_input_client_clear tl_input_server_destroy tl_input_server_clear tl_predictor_destroy
        tl_predictor_clear tl_rewind_destroy tl_rewind_clear tl_timespan_to_seconds tl_path_destroy
        tl_link_preset_name tl_link_destroy tl_link_clear tl_lift_destroy
        tl_schema_destroy tl_server_destroy tl_server_publish tl_client_destroy tl_client_connect
        tl_client_disconnect
    ]
    (_ _) [
        tl_tick_unwrap16 tl_tick_unwrap32 tl_clock_config_init tl_clock_create tl_clock_get_frame
        tl_clock_get_session tl_delay_policy_init tl_input_delay_init tl_clock_set_render_policy
        tl_clock_set_input_policy tl_clock_set_input_delay tl_clock_get_render_policy
        tl_clock_get_input_policy tl_clock_get_input_delay tl_clock_get_stats tl_field_init
        tl_layout_get_payload_size tl_interpolator_config_init tl_interpolator_reset_clock
        tl_interpolator_get_stats tl_entity_config_init tl_interpolator_remove tl_stream_config_init
        tl_stream_set_policy tl_stream_get_frame tl_stream_get_stats tl_stream_get_clock_stats
        tl_input_field_init tl_input_config_init tl_input_client_get_stats tl_input_server_get_stats
        tl_predictor_config_init tl_predictor_set_role tl_predictor_get_stats tl_rewind_config_init
        tl_rewind_get_stats tl_rewind_begin_tick tl_rewind_query_init
        tl_timespan_from_seconds tl_schedule_config_init tl_trip_config_init tl_mover_init
        tl_path_config_init tl_path_get_length tl_link_conditions_init tl_link_preset_conditions
        tl_link_config_init tl_link_set_conditions tl_link_get_conditions tl_link_next_arrival
        tl_link_get_stats
        tl_lift_config_init tl_lift_poll_event tl_lift_call tl_lift_set_held tl_lift_set_trip
        tl_lift_get_state tl_lift_get_held tl_lift_get_trip tl_lift_receive tl_predictor_split_at
        tl_schema_config_init tl_schema_create tl_schema_get_config tl_schema_get_input_size
        tl_kind_config_init tl_server_config_init tl_server_next_tick tl_server_get_time
        tl_server_get_frame tl_server_get_config tl_server_get_clock_stats tl_server_despawn
        tl_server_schedule_start tl_server_remove_client tl_shot_filter_init tl_client_get_frame
        tl_client_get_view tl_client_config_init tl_client_get_config tl_client_set_render_policy
        tl_client_get_render_policy tl_client_set_input_policy tl_client_get_input_policy
        tl_client_set_input_delay tl_client_get_input_delay tl_client_get_stats
        tl_client_get_clock_stats tl_client_get_input_stats
    ]
    (_ _ _) [
        tl_clock_advance tl_clock_get_tick_rate tl_clock_server_time_at tl_clock_arrival_time
        tl_interpolator_create tl_interpolator_add tl_interpolator_despawn tl_interpolator_set_delay
        tl_interpolator_set_clock tl_interpolator_set_send_interval
        tl_interpolator_get_entity_config
        tl_stream_create tl_predictor_create tl_predictor_set_mode tl_predictor_end_partial
        tl_utc_to_time tl_utc_from_time tl_mover_stop tl_game_time_to_server_time tl_pose_to_world
        tl_pose_to_local tl_pose_point_to_world tl_pose_point_to_local tl_path_distance_of_point
        tl_link_create tl_rewind_create tl_lift_serve tl_lift_stop
        tl_schema_add_event tl_server_create tl_server_advance tl_server_get_entity
        tl_server_set_owner tl_server_set_parent tl_server_sample_motion tl_server_set_pose
        tl_server_get_pose tl_server_set_budget tl_server_get_budget tl_server_get_connection_stats
        tl_server_get_input_stats tl_client_create tl_client_get_connection tl_client_get_entity
        tl_client_set_parent tl_client_sample_motion tl_client_set_pose tl_client_get_pose
        tl_client_get_interpolator_stats tl_client_get_predictor_stats tl_client_get_correction
    ]
    (_ _ _ _) [
        tl_tick_to_time tl_tick_from_time tl_clock_feed_snapshot tl_clock_read_log
        tl_clock_feed_pong tl_interpolator_advance tl_interpolator_spawn
        tl_interpolator_get_entities tl_interpolator_sample tl_interpolator_push_event
        tl_interpolator_poll_event tl_stream_sample tl_input_client_offer tl_input_client_peek
        tl_input_server_receive_local tl_predictor_record tl_predictor_get_state tl_predictor_sample
        tl_rewind_mark_sent tl_rewind_check_claim tl_mover_sample tl_train_init tl_train_brake
        tl_train_sample tl_game_time_init tl_game_time_set_speed tl_pose_carry tl_path_create
        tl_path_distance_ahead tl_path_sample tl_link_send tl_lift_advance tl_lift_send
        tl_schema_add_kind tl_schema_get_kind tl_server_poll_event tl_server_set_state
        tl_server_get_state tl_server_send_mover tl_server_get_clients tl_server_get_visible
        tl_server_get_priority tl_server_check_claim tl_client_create_host tl_client_receive
        tl_client_poll_event tl_client_next_tick tl_client_sample_entity tl_client_get_state
        tl_client_set_state tl_client_read_log
    ]
    (_ _ _ _ _) [
        tl_clock_feed_echo tl_clock_feed_session tl_clock_write_ping tl_layout_create
        tl_interpolator_sample_at tl_stream_get_bracket tl_input_client_get tl_input_client_receive
        tl_input_server_receive tl_predictor_reconcile tl_predictor_update tl_predictor_record_point
        tl_rewind_record tl_rewind_raycast tl_rewind_get_pose tl_timestamp_progress
        tl_schedule_start tl_mover_send tl_mover_receive tl_train_accelerate tl_train_place
        tl_train_receive tl_game_time_sample tl_game_time_receive tl_pose_between tl_pose_turn
        tl_lift_create tl_mover_follow tl_train_follow tl_game_time_follow
        tl_input_client_offer_with_view tl_client_sample_at
        tl_schema_set_hitboxes tl_server_receive tl_server_get_input tl_server_get_entities
        tl_server_set_visible tl_server_set_priority tl_server_set_hitboxes tl_client_advance
        tl_client_poll_packet tl_client_send_event tl_client_get_predicted tl_client_get_entities
        tl_client_spawn tl_client_record_point
    ]
    (_ _ _ _ _ _) [
        tl_interpolator_push tl_interpolator_get_bracket tl_stream_push tl_input_client_create
        tl_input_client_pack tl_input_server_create tl_input_server_pack tl_timestamp_progress_utc
        tl_ease tl_link_receive tl_clock_feed_snapshot_part
        tl_schema_set_input tl_server_poll_packet tl_server_poll_packet_for tl_server_spawn
        tl_server_set_states tl_server_send_event tl_server_broadcast_event tl_server_raycast
        tl_server_get_drawn_state
    ]
    (_ _ _ _ _ _ _) [
        tl_interpolator_sample_many tl_input_server_take tl_predictor_begin_partial
        tl_rewind_get_poses tl_train_stop_at tl_rider_draw tl_path_sample_cars tl_layout_blend
        tl_client_sample
    ]
    (_ _ _ _ _ _ _ _) [
        tl_clock_write_pong tl_rewind_raycast_all tl_rewind_overlap_sphere tl_rewind_get_hitboxes
    ]
    (_ _ _ _ _ _ _ _ _) [
        tl_server_raycast_all tl_server_overlap_sphere
    ]
    (_ _ _ _ _ _ _ _ _ _) [
        tl_interpolator_push_many
    ]
}

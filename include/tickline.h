// Tickline: the time layer of a multiplayer game. Licensed MIT OR Apache-2.0.
// Generated from src/ffi; do not edit.
//
// - A call that can fail returns a status. A negative one is an error: nothing changed, and
//   tl_last_error() says why. Zero and above are outcomes; expect new ones in later versions.
// - A handle is a plain value; zero is null. Any thread may call any function. A destroyed or
//   foreign handle gives TL_ERROR_HANDLE.
// - A struct that begins with `size` may grow. Fill configs with their _init call, and set `size`
//   to sizeof the struct before asking for a result. A null config means the defaults.
// - The caller owns every buffer. Payloads and packets are copied and may be unaligned.
// - Time is in seconds from any epoch, within 2^32 of zero. Give one object one time source.
//
// Contents:
//   1. Statuses and errors
//   2. Time and ticks
//   3. Frames
//   4. The server and the client
//   5. The clock
//   6. Layouts
//   7. Snapshot interpolation
//   8. Inputs
//   9. Prediction
//   10. Lag compensation
//   11. Synchronized motion
//   12. The simulated link

#ifndef TICKLINE_H
#define TICKLINE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// 1. Statuses and errors
//
// Any call may return these errors. Outcomes are unique across the library, and each stands in the
// section of the calls that give it.
// =================================================================================================

// The version of the ABI that this header describes. It rises whenever something is added.
#define TL_ABI_VERSION 2

// The call did what was asked.
#define TL_OK 0

// A required pointer was null.
#define TL_ERROR_NULL -1

// A handle was null, destroyed or of another type.
#define TL_ERROR_HANDLE -2

// A value was not finite, out of range or at odds with another.
#define TL_ERROR_ARGUMENT -3

// A buffer or stride was too short, or a struct's `size` was not set.
#define TL_ERROR_BUFFER -4

// A request went past a stated limit or a configured capacity.
#define TL_ERROR_LIMIT -5

// The system had no memory to give.
#define TL_ERROR_MEMORY -6

// A packet was truncated or made no sense.
#define TL_ERROR_PACKET -7

// The other end uses another tick rate, input size or schema.
#define TL_ERROR_MISMATCH -8

// No such entity, tick or record is held.
#define TL_ERROR_NOT_FOUND -9

// The call does not suit the object's role or present state.
#define TL_ERROR_STATE -10

// A bug in Tickline. The object may be half changed: destroy it.
#define TL_ERROR_INTERNAL -11

// The loaded library's ABI version. It serves any program built with this `TL_ABI_VERSION` or less.
uint32_t tl_abi_version(void);

// This thread's last error as UTF-8: the argument and the rule it broke. Never null. The thread's
// next error overwrites it.
const char *tl_last_error(void);

// =================================================================================================
// 2. Time and ticks
//
// No other call reads a clock: pass in `tl_now`, or any steady time of your own. A tick rate is a
// fraction, so that 60 or 60000/1001 a second stays exact.
// =================================================================================================

// Seconds on a monotonic clock that keeps counting while the machine is suspended.
double tl_now(void);

// The server time at which `tick` falls due, at `tick_rate / tick_rate_divisor` ticks a second.
int32_t tl_tick_to_time(uint32_t tick_rate, uint32_t tick_rate_divisor, int64_t tick, double *time);

// The last tick due at server time `time`; the exact inverse of `tl_tick_to_time`.
int32_t tl_tick_from_time(uint32_t tick_rate,
                          uint32_t tick_rate_divisor,
                          double time,
                          int64_t *tick);

// The tick nearest to `reference` whose low 16 bits are `wire`.
int64_t tl_tick_unwrap16(uint16_t wire, int64_t reference);

// The tick nearest to `reference` whose low 32 bits are `wire`.
int64_t tl_tick_unwrap32(uint32_t wire, int64_t reference);

// =================================================================================================
// 3. Frames
//
// A frame says what time it is on the server, which ticks to simulate and what time to draw. A
// clock gives one for each pass of the game's loop, and other handles take it.
// =================================================================================================

// In `tl_frame.flags`: the times are usable, as they are from the first packet.
#define TL_FRAME_STARTED 1

// In `tl_frame.flags`: the estimates have settled.
#define TL_FRAME_SETTLED 2

// In `tl_frame.flags`: a timeline jumped forward in this frame.
#define TL_FRAME_JUMPED 4

// What a player was looking at: enough for the server to draw the same picture. It never grows.
typedef struct tl_view {
    // The server time at which remote entities were drawn.
    double render_time;
    // The time of the snapshot blended from.
    double from_time;
    // The time of the snapshot blended towards. Playback was starved if `render_time` is later.
    double to_time;
} tl_view;

// The times and ticks of one frame, in seconds. All but `local_time` are on the server's timeline.
typedef struct tl_frame {
    // Set to `sizeof(tl_frame)`.
    uint32_t size;
    // `TL_FRAME_` bits. Until `TL_FRAME_STARTED` is set, the server's times are zero.
    uint32_t flags;
    // The caller's own time at the start of this frame.
    double local_time;
    // The best estimate of the server's time now.
    double server_time;
    // The time at which to draw remote entities.
    double render_time;
    // The time that the local simulation has reached.
    double predicted_time;
    // The time that inputs are sampled for: `predicted_time` plus the input delay.
    double input_time;
    // The snapshot that `render_time` blends from.
    double view_from_time;
    // The snapshot that `render_time` blends towards.
    double view_to_time;
    // How far `predicted_time` is past the last simulated tick, from 0 to 1.
    double tick_fraction;
    // The first tick to simulate now; with none due, the one that comes next.
    int64_t first_tick;
    // The first tick to sample an input for now; with none due, the one that comes next.
    int64_t first_input_tick;
    // Ticks left out just before `first_tick`, after a jump or a long frame.
    uint64_t skipped_ticks;
    // How many ticks to simulate now.
    uint32_t tick_count;
    // How many ticks to sample an input for now, before simulating.
    uint32_t input_tick_count;
    // Rises at every reset. Times of different generations cannot be compared.
    uint32_t generation;
    // Zero.
    uint32_t reserved;
    // Different for every clock that this process creates. Times of different clocks cannot be
    // compared, so whatever is given a frame of another clock starts afresh.
    uint64_t clock_id;
} tl_frame;

// =================================================================================================
// 4. The server and the client
//
// A whole game needs only these. Both ends build the same `tl_schema`, and create a `tl_server` or
// a `tl_client` from it. The game carries their datagrams over any transport, and in each frame:
//
// 1. gives `receive` every datagram that has come,
// 2. calls `advance`,
// 3. calls `poll_event`, then simulates each `next_tick`, until they answer `TL_NO_MORE`,
// 4. on a client, draws what `tl_client_sample` gives,
// 5. sends each `poll_packet`.
//
// Joins, reconnections and restarts need no other call: the game sees despawns and spawns.
// =================================================================================================

// --- The schema: what both ends must agree on ----------------------------------------------------

struct tl_input_config; // Defined below.
struct tl_input_field; // Defined below.

// The description of a game. Whatever is created from it takes a copy.
typedef struct tl_schema {
    // Zero is null.
    uint64_t id;
} tl_schema;

// The settings of a schema.
typedef struct tl_schema_config {
    // Set by `tl_schema_config_init`.
    uint32_t size;
    // Ticks in every `tick_rate_divisor` seconds, from 1 to 1,000 Hz. Default 60.
    uint32_t tick_rate;
    // Default 1. For 59.94 Hz, use 60000 and 1001.
    uint32_t tick_rate_divisor;
    // The longest datagram, from 508 to 16,384 bytes. Default 1,200.
    uint32_t max_packet_size;
    // Snapshots a second, at least 1. It is rounded, so that they go a whole number of ticks apart.
    // Default 30.
    double send_rate;
    // The bytes of spawns and events that may be on their way in each direction, from 4 KB to 1 MB.
    // Default 16 KB.
    uint32_t channel_size;
    // Zero.
    uint32_t reserved;
} tl_schema_config;

// Fills in the defaults. Pass `sizeof(tl_schema_config)`.
int32_t tl_schema_config_init(struct tl_schema_config *config, uint32_t size);

// Creates a schema with no input and no kinds. A null `config` means the defaults.
int32_t tl_schema_create(const struct tl_schema_config *config, struct tl_schema *schema);

// Whatever was created from it lives on. A null handle is ignored.
int32_t tl_schema_destroy(struct tl_schema schema);

// Its settings, with the send rate as it was rounded.
int32_t tl_schema_get_config(struct tl_schema schema, struct tl_schema_config *config);

// Describes the input that each player sends for each tick, with the arguments of
// `tl_input_client_create`. A game that only moves things leaves this out.
int32_t tl_schema_set_input(struct tl_schema schema,
                            const struct tl_input_config *config,
                            uint32_t input_size,
                            const struct tl_input_field *fields,
                            uint32_t field_count,
                            uint32_t field_stride);

// The bytes of an input; zero if there is none.
int32_t tl_schema_get_input_size(struct tl_schema schema, uint32_t *input_size);

// Adds a kind of event with up to `max_size` bytes of data. There may be 64, numbered from 0 in the
// order in which they are added. `kind` may be null.
int32_t tl_schema_add_event(struct tl_schema schema, uint32_t max_size, uint32_t *kind);

// --- Kinds of entity -----------------------------------------------------------------------------

struct tl_layout; // Defined below.
struct tl_hitbox; // Defined below.

// The server simulates it, and clients draw it in the past.
#define TL_MODE_INTERPOLATED 0

// The server simulates it, and so does its owner, ahead of time. Other clients interpolate it.
#define TL_MODE_PREDICTED 1

// Its owner simulates it, and the server relays it. With no owner, the server does.
#define TL_MODE_OWNED 2

// Its state begins with a `tl_mover`, from which every machine works out its motion.
#define TL_MODE_MOVER 3

// Its state begins with a `tl_train`.
#define TL_MODE_TRAIN 4

// Its state begins with a `tl_game_time`.
#define TL_MODE_GAME_TIME 5

// In `tl_kind_config.flags`: only its owner sees it, until the server shows it to others.
#define TL_KIND_STARTS_HIDDEN 1

// In `tl_kind_config.flags`: it can be given a parent.
#define TL_KIND_TAKES_PARENT 2

// In `tl_kind_config.flags`: when its owner leaves it stays, and is not despawned.
#define TL_KIND_OUTLIVES_OWNER 4

// In `tl_kind_config.flags`: every client predicts it, as they might a ball.
#define TL_KIND_PREDICTED_BY_ALL 8

// In place of an offset: the field nearest the start of the state that suits, if any does.
#define TL_OFFSET_FIRST 4294967295

// In place of an offset: no field.
#define TL_OFFSET_NONE 4294967294

// The settings of a kind of entity.
typedef struct tl_kind_config {
    // Set by `tl_kind_config_init`.
    uint32_t size;
    // A `TL_MODE_`. Default `TL_MODE_INTERPOLATED`.
    uint32_t mode;
    // `TL_KIND_` bits. Default none.
    uint32_t flags;
    // The most that are alive at once. Default 256.
    uint32_t max_entities;
    // The field of two or three floats that places it, for parents and shots. Default
    // `TL_OFFSET_FIRST`.
    uint32_t position_offset;
    // The quaternion that turns it. Default `TL_OFFSET_FIRST`.
    uint32_t rotation_offset;
    // The most hitboxes that `tl_server_set_hitboxes` may give one, up to 256. Default 0.
    uint32_t max_hitboxes;
    // How much it matters when the budget is short, above zero. Default 1.
    float priority;
    // As in `tl_interpolator_config`.
    double max_extrapolation;
    // As in `tl_interpolator_config`.
    double fade_time;
} tl_kind_config;

// Fills in the defaults. Pass `sizeof(tl_kind_config)`.
int32_t tl_kind_config_init(struct tl_kind_config *config, uint32_t size);

// Adds a kind of entity whose state has this layout. There may be 64, numbered from 0 in the order
// in which they are added. A null `config` means the defaults, and `kind` may be null.
int32_t tl_schema_add_kind(struct tl_schema schema,
                           struct tl_layout layout,
                           const struct tl_kind_config *config,
                           uint32_t *kind);

// A kind's settings, and the bytes of its state. Either may be null.
int32_t tl_schema_get_kind(struct tl_schema schema,
                           uint32_t kind,
                           struct tl_kind_config *config,
                           uint32_t *state_size);

// Gives every entity of a kind up to 256 hitboxes, `stride` bytes apart, relative to its position
// and rotation. Only the server needs them.
int32_t tl_schema_set_hitboxes(struct tl_schema schema,
                               uint32_t kind,
                               const struct tl_hitbox *hitboxes,
                               uint32_t count,
                               uint32_t stride);

// --- What servers and clients both answer: outcomes, ticks, events and facts about entities ------

// No tick, event or packet is left for now.
#define TL_NO_MORE 140

// The datagram is a repeat, is too late to be of use, or belongs to another connection.
#define TL_PACKET_IGNORED 141

// The entity is not there, and nothing was written.
#define TL_ENTITY_ABSENT 142

// The state was written, but this client neither predicts nor owns the entity.
#define TL_ENTITY_REMOTE 143

// In place of an entity or a client: none. The game's own ids may be any other number.
#define TL_NO_ID 18446744073709551615ull

// In `tl_tick.flags`: it has been simulated before, so play no sounds or effects.
#define TL_TICK_REPLAY 1

// In `tl_tick.flags`: it is the first after a correction, so a physics engine must load every
// predicted state.
#define TL_TICK_ROLLBACK 2

// In `tl_tick.flags`: it is the part of the next tick that has passed, simulated only to be drawn.
#define TL_TICK_PARTIAL 4

// One of the game's own events.
#define TL_NET_EVENT_GAME 0

// A connection has begun.
#define TL_NET_EVENT_JOINED 1

// A connection has ended, after the despawns that this caused.
#define TL_NET_EVENT_LEFT 2

// An entity has appeared. The data is its first state, relative to its parent if it has one.
#define TL_NET_EVENT_SPAWNED 3

// An entity has gone.
#define TL_NET_EVENT_DESPAWNED 4

// The server has confirmed an entity that this client spawned ahead of it.
#define TL_NET_EVENT_ADOPTED 5

// An entity has another owner, or none.
#define TL_NET_EVENT_OWNER_CHANGED 6

// The server has replaced the state of an entity that this client owns. Get it, and go on from
// there.
#define TL_NET_EVENT_OVERRIDDEN 7

// The game asked for it.
#define TL_REASON_ASKED 0

// Nothing was heard for `timeout`.
#define TL_REASON_TIMED_OUT 1

// The client said goodbye.
#define TL_REASON_GOODBYE 2

// The connection is being made afresh: one end has restarted, or the server has forgotten it.
#define TL_REASON_RESTARTED 3

// The client fell so far behind that it held up spawns or events.
#define TL_REASON_OVERFLOW 4

// The other end sent a message that makes no sense.
#define TL_REASON_PROTOCOL 5

// The server did not confirm a predicted spawn.
#define TL_REASON_CANCELLED 6

// The server's states move it.
#define TL_CONTROL_REMOTE 0

// This client predicts it, tick by tick.
#define TL_CONTROL_PREDICTED 1

// This client owns it, and sets its state.
#define TL_CONTROL_OWNED 2

// One step for the game to simulate.
typedef struct tl_tick {
    // Set to `sizeof(tl_tick)`.
    uint32_t size;
    // `TL_TICK_` bits. A server's ticks have none.
    uint32_t flags;
    // Its number.
    int64_t number;
    // The server time at its end.
    double time;
    // The seconds to simulate.
    double duration;
} tl_tick;

// Something that has happened.
typedef struct tl_net_event {
    // Set to `sizeof(tl_net_event)`.
    uint32_t size;
    // A `TL_NET_EVENT_`.
    uint32_t what;
    // The kind of the game's event, or else of the entity.
    uint32_t kind;
    // For a departure or a despawn, a `TL_REASON_`.
    uint32_t reason;
    // The entity that it concerns, or `TL_NO_ID`.
    uint64_t entity;
    // The client that joined, left or sent it, or else the entity's owner, or `TL_NO_ID`.
    uint64_t client;
    // The server time at which it happened.
    double time;
    // The bytes of data that were written.
    uint32_t data_size;
    // Zero.
    uint32_t reserved;
} tl_net_event;

// What one end knows of an entity.
typedef struct tl_entity_info {
    // Set to `sizeof(tl_entity_info)`.
    uint32_t size;
    // Its kind.
    uint32_t kind;
    // The client that owns it, or `TL_NO_ID`.
    uint64_t owner;
    // What it travels relative to, or `TL_NO_ID`.
    uint64_t parent;
    // On a client, the server time that its drawn state belongs to.
    double time;
    // On a client, a `TL_CONTROL_`.
    uint32_t control;
    // On a client, the `TL_SAMPLE_` outcome of its playback, if it is interpolated.
    int32_t playback;
    // On a client, 1 while its playback fades out an error. A shot at it may then be judged
    // otherwise than it was seen.
    uint32_t is_fading;
    // Zero.
    uint32_t reserved;
} tl_entity_info;

// --- The server: its frame, from receiving to sending --------------------------------------------

struct tl_input_info; // Defined below.
struct tl_clock_stats; // Defined below.

// A whole game's server.
typedef struct tl_server {
    // Zero is null.
    uint64_t id;
} tl_server;

// The settings of a server. Durations are seconds.
typedef struct tl_server_config {
    // Set by `tl_server_config_init`.
    uint32_t size;
    // Up to 4,096. Default 16.
    uint32_t max_clients;
    // The bytes a second that each client may be sent: at least 100 for each snapshot, or infinity.
    // Default 128,000.
    double budget;
    // A client that is not heard for this long has left. Default 15.
    double timeout;
    // As in `tl_rewind_config`. An entity's own delay comes on top.
    double max_rewind;
    // As in `tl_rewind_config`. Below 20 snapshots a second, it grows with their interval.
    double link_margin;
    // As in `tl_clock_config`.
    double start_time;
    // As in `tl_clock_config`.
    uint32_t max_ticks_per_frame;
    // As in `tl_clock_config`.
    uint32_t session;
} tl_server_config;

// Fills in the defaults. Pass `sizeof(tl_server_config)`.
int32_t tl_server_config_init(struct tl_server_config *config, uint32_t size);

// Allocates all the memory that the server will use. A null `config` means the defaults.
int32_t tl_server_create(struct tl_schema schema,
                         const struct tl_server_config *config,
                         struct tl_server *server);

// A null handle is ignored.
int32_t tl_server_destroy(struct tl_server server);

// Takes in a datagram that came at local time `arrival`: `TL_OK` or `TL_PACKET_IGNORED`. `client`
// is the game's own number for the sender, such as its transport's connection id. A new one joins
// by itself. One with another schema is `TL_ERROR_MISMATCH`, and is told so.
int32_t tl_server_receive(struct tl_server server,
                          uint64_t client,
                          double arrival,
                          const void *packet,
                          uint32_t length);

// Begins a frame at local time `now`. `frame` may be null.
int32_t tl_server_advance(struct tl_server server, double now, struct tl_frame *frame);

// Takes the next join, departure or event from a client, or answers `TL_NO_MORE`. An event whose
// data needs more than `capacity` bytes is an error, and stays.
int32_t tl_server_poll_event(struct tl_server server,
                             struct tl_net_event *event,
                             void *data,
                             uint32_t capacity);

// Ends the tick before, and begins the next that is due, or answers `TL_NO_MORE`. `tick` may be
// null. A game with no input need not call it: its states are then those of each frame.
int32_t tl_server_next_tick(struct tl_server server, struct tl_tick *tick);

// Writes a client's input for the tick under way: `TL_OK`, or one of `TL_INPUT_CARRIED`,
// `TL_INPUT_REPEATED` and `TL_INPUT_NEUTRAL`, with which it is as usable. `info` may be null.
int32_t tl_server_get_input(struct tl_server server,
                            uint64_t client,
                            void *input,
                            uint32_t input_size,
                            struct tl_input_info *info);

// Writes the next datagram, which leaves at local time `now`, and says whom it is for, or answers
// `TL_NO_MORE`. `capacity` is at least the schema's `max_packet_size`.
int32_t tl_server_poll_packet(struct tl_server server,
                              double now,
                              uint64_t *client,
                              void *packet,
                              uint32_t capacity,
                              uint32_t *length);

// Ends the tick or the frame under way. Only `tl_server_poll_packet_for` needs this.
int32_t tl_server_publish(struct tl_server server);

// As `tl_server_poll_packet` for one client, after `tl_server_publish`. Threads may call it side by
// side for different clients. Call it for those still joining too.
int32_t tl_server_poll_packet_for(struct tl_server server,
                                  uint64_t client,
                                  double now,
                                  void *packet,
                                  uint32_t capacity,
                                  uint32_t *length);

// The server time of the tick under way, or else of the frame.
int32_t tl_server_get_time(struct tl_server server, double *time);

// The last frame again.
int32_t tl_server_get_frame(struct tl_server server, struct tl_frame *frame);

// The settings that it was made with.
int32_t tl_server_get_config(struct tl_server server, struct tl_server_config *config);

// What its clock has counted, such as skipped ticks.
int32_t tl_server_get_clock_stats(struct tl_server server, struct tl_clock_stats *stats);

// --- The server's entities -----------------------------------------------------------------------

struct tl_trip_config; // Defined below.
struct tl_motion_sample; // Defined below.
struct tl_pose; // Defined below.

// Adds an entity under the game's own id. Its first state is the one that it has when this tick
// ends. `owner` is `TL_NO_ID`, or a client, who need not have joined yet.
int32_t tl_server_spawn(struct tl_server server,
                        uint32_t kind,
                        uint64_t entity,
                        uint64_t owner,
                        const void *state,
                        uint32_t state_size);

// Removes an entity. Its children stay where they are in the world.
int32_t tl_server_despawn(struct tl_server server, uint64_t entity);

// Sets an entity's state, in the world. For one of `TL_MODE_OWNED` that has an owner, a state other
// than the present one overrides the owner's.
int32_t tl_server_set_state(struct tl_server server,
                            uint64_t entity,
                            const void *state,
                            uint32_t state_size);

// As `tl_server_set_state` for `count` entities of one kind, whose states lie `stride` bytes apart.
int32_t tl_server_set_states(struct tl_server server,
                             uint32_t kind,
                             const uint64_t *entities,
                             const void *states,
                             uint32_t count,
                             uint32_t stride);

// Writes an entity's state, in the world. For one that its owner moves, it is that of this tick.
int32_t tl_server_get_state(struct tl_server server,
                            uint64_t entity,
                            void *state,
                            uint32_t state_size);

// An entity's kind, owner and parent.
int32_t tl_server_get_entity(struct tl_server server, uint64_t entity, struct tl_entity_info *info);

// Lists a kind's living entities. With no `capacity`, it only counts them.
int32_t tl_server_get_entities(struct tl_server server,
                               uint32_t kind,
                               uint64_t *entities,
                               uint32_t capacity,
                               uint32_t *count);

// Gives an entity to a client, or with `TL_NO_ID` takes it back.
int32_t tl_server_set_owner(struct tl_server server, uint64_t entity, uint64_t owner);

// From now on an entity travels relative to `parent`, and follows it unless its state is set.
// `TL_NO_ID` ends that. States stay in the world at both ends.
int32_t tl_server_set_parent(struct tl_server server, uint64_t entity, uint64_t parent);

// Sends an entity of `TL_MODE_MOVER` to `target`, starting when every client will have heard. The
// outcomes are those of `tl_mover_send`, and a null `trip` means the defaults.
int32_t tl_server_send_mover(struct tl_server server,
                             uint64_t entity,
                             const struct tl_trip_config *trip,
                             double target);

// The earliest `start` for any other order given now, such that every client hears of it in time.
int32_t tl_server_schedule_start(struct tl_server server, double *start);

// Where a mover or a train is in this tick. A game time gives its reading as the value.
int32_t tl_server_sample_motion(struct tl_server server,
                                uint64_t entity,
                                struct tl_motion_sample *sample);

// Says where a mover or a train stands in this tick, for its children and its hitboxes.
int32_t tl_server_set_pose(struct tl_server server, uint64_t entity, const struct tl_pose *pose);

// Where any entity that has a position stands in the world.
int32_t tl_server_get_pose(struct tl_server server, uint64_t entity, struct tl_pose *pose);

// --- The server's clients, and what each is sent -------------------------------------------------

struct tl_input_server_stats; // Defined below.

// What a server has measured and counted of one client.
typedef struct tl_connection_stats {
    // Set to `sizeof(tl_connection_stats)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // The smoothed round trip, in seconds.
    double round_trip;
    // The share of recent state datagrams that were lost, from 0 to 1.
    double loss;
    // The bytes a second that it may be sent.
    double budget;
    // Datagrams sent.
    uint64_t packets_sent;
    // Their total length.
    uint64_t bytes_sent;
    // Updates of entities sent.
    uint64_t updates_sent;
    // Updates that the budget put off.
    uint64_t updates_skipped;
    // Datagrams taken in.
    uint64_t packets_received;
    // States from it that were not its to send, or came before it had heard of an override.
    uint64_t refused_states;
} tl_connection_stats;

// Lists the clients that are connected. With no `capacity`, it only counts them.
int32_t tl_server_get_clients(struct tl_server server,
                              uint64_t *clients,
                              uint32_t capacity,
                              uint32_t *count);

// Ends a client's connection, as when the transport has lost it. If it goes on sending, it joins
// again.
int32_t tl_server_remove_client(struct tl_server server, uint64_t client);

// Sends one client an event, which it gets once, in order, when its playback reaches this tick.
// One about an `entity`, which may be `TL_NO_ID`, goes only if the client sees that. A full queue
// is `TL_ERROR_LIMIT`.
int32_t tl_server_send_event(struct tl_server server,
                             uint64_t client,
                             uint32_t kind,
                             uint64_t entity,
                             const void *data,
                             uint32_t data_size);

// As `tl_server_send_event`, to every client but `except`, which may be `TL_NO_ID`.
int32_t tl_server_broadcast_event(struct tl_server server,
                                  uint64_t except,
                                  uint32_t kind,
                                  uint64_t entity,
                                  const void *data,
                                  uint32_t data_size);

// Shows (1) or hides (0) entities for one client, which sees them spawn or despawn. Nothing of a
// hidden entity is sent. An owner always sees its own.
int32_t tl_server_set_visible(struct tl_server server,
                              uint64_t client,
                              const uint64_t *entities,
                              uint32_t count,
                              uint32_t visible);

// Whether an entity is shown to a client, as 1 or 0.
int32_t tl_server_get_visible(struct tl_server server,
                              uint64_t client,
                              uint64_t entity,
                              uint32_t *visible);

// Says how much entities matter to one client. When the budget is short, one with twice the
// priority is sent about twice as often.
int32_t tl_server_set_priority(struct tl_server server,
                               uint64_t client,
                               const uint64_t *entities,
                               uint32_t count,
                               float priority);

// How much an entity matters to a client.
int32_t tl_server_get_priority(struct tl_server server,
                               uint64_t client,
                               uint64_t entity,
                               float *priority);

// Changes one client's bytes a second, until it leaves or reconnects. A host's has no effect.
int32_t tl_server_set_budget(struct tl_server server, uint64_t client, double budget);

// One client's bytes a second.
int32_t tl_server_get_budget(struct tl_server server, uint64_t client, double *budget);

// What has been measured and counted of a client.
int32_t tl_server_get_connection_stats(struct tl_server server,
                                       uint64_t client,
                                       struct tl_connection_stats *stats);

// What has become of a client's inputs.
int32_t tl_server_get_input_stats(struct tl_server server,
                                  uint64_t client,
                                  struct tl_input_server_stats *stats);

// --- Shots, judged against the picture that the player aimed at ----------------------------------

struct tl_ray; // Defined below.
struct tl_rewind_hit; // Defined below.
struct tl_sphere; // Defined below.
struct tl_rewind_grant; // Defined below.

// In `tl_shot_filter.flags`: find only the nearest hitbox of each entity.
#define TL_SHOT_ONE_PER_ENTITY 1

// In `tl_shot_filter.flags`: find the client's own entities too.
#define TL_SHOT_HITS_OWN 2

// What a shot may hit. A null one means the defaults.
typedef struct tl_shot_filter {
    // Set by `tl_shot_filter_init`.
    uint32_t size;
    // `TL_SHOT_` bits. Default none.
    uint32_t flags;
    // Only hitboxes that share a bit with this are found. Not zero. Default all bits.
    uint32_t layers;
    // How many of `ignored` are set. Default 0.
    uint32_t ignored_count;
    // Further entities that it passes through.
    uint64_t ignored[8];
    // Above zero, a ray sweeps a sphere, as in `tl_rewind_query`. Default 0.
    double ray_radius;
} tl_shot_filter;

// Fills in the defaults. Pass `sizeof(tl_shot_filter)`.
int32_t tl_shot_filter_init(struct tl_shot_filter *filter, uint32_t size);

// Gives an entity these hitboxes from this tick on, relative to its position and rotation, in place
// of its kind's. Keep their order from tick to tick, since shots blend them.
int32_t tl_server_set_hitboxes(struct tl_server server,
                               uint64_t entity,
                               const struct tl_hitbox *hitboxes,
                               uint32_t count,
                               uint32_t stride);

// Finds the first hitbox along a ray, as a client saw the world: `TL_OK` or `TL_REWIND_MISS`. A null
// `view` means that of its input for this tick. A game whose shots come another way passes the
// `tl_client_get_view` that was sent with the shot.
int32_t tl_server_raycast(struct tl_server server,
                          uint64_t client,
                          const struct tl_shot_filter *filter,
                          const struct tl_view *view,
                          const struct tl_ray *ray,
                          struct tl_rewind_hit *hit);

// Finds every hitbox along a ray. The results are as those of `tl_rewind_raycast_all`.
int32_t tl_server_raycast_all(struct tl_server server,
                              uint64_t client,
                              const struct tl_shot_filter *filter,
                              const struct tl_view *view,
                              const struct tl_ray *ray,
                              struct tl_rewind_hit *hits,
                              uint32_t capacity,
                              uint32_t stride,
                              uint32_t *count);

// Finds every hitbox that touches a sphere, nearest to its centre first.
int32_t tl_server_overlap_sphere(struct tl_server server,
                                 uint64_t client,
                                 const struct tl_shot_filter *filter,
                                 const struct tl_view *view,
                                 const struct tl_sphere *sphere,
                                 struct tl_rewind_hit *hits,
                                 uint32_t capacity,
                                 uint32_t stride,
                                 uint32_t *count);

// Writes an entity's state as a client drew it, for hit tests of the game's own: `TL_OK` or
// `TL_ENTITY_ABSENT`.
int32_t tl_server_get_drawn_state(struct tl_server server,
                                  uint64_t client,
                                  const struct tl_view *view,
                                  uint64_t entity,
                                  void *state,
                                  uint32_t state_size);

// Says how much of a view is granted: `TL_OK` or `TL_REWIND_CLAMPED`. Every shot makes the same
// check by itself. `grant` may be null.
int32_t tl_server_check_claim(struct tl_server server,
                              uint64_t client,
                              const struct tl_view *view,
                              struct tl_rewind_grant *grant);

// --- The client: its connection and its frame ----------------------------------------------------

struct tl_client_config; // Defined below.

// It is asking to join.
#define TL_CONNECTION_CONNECTING 0

// It has joined.
#define TL_CONNECTION_CONNECTED 1

// The server has no room. It goes on asking.
#define TL_CONNECTION_SERVER_FULL 2

// The server has another schema. It goes on asking.
#define TL_CONNECTION_MISMATCHED 3

// The game has disconnected it.
#define TL_CONNECTION_DISCONNECTED 4

// A whole game's client. It connects, and connects again, by itself.
typedef struct tl_client {
    // Zero is null.
    uint64_t id;
} tl_client;

// Allocates all the memory that the client will use. A null `config` means the defaults.
int32_t tl_client_create(struct tl_schema schema,
                         const struct tl_client_config *config,
                         struct tl_client *client);

// Creates the host's own player, which `server` knows as `id`. It takes the same calls as any
// client, but has no packets and no budget. Advance it after the server's ticks.
int32_t tl_client_create_host(struct tl_server server,
                              uint64_t id,
                              const struct tl_client_config *config,
                              struct tl_client *client);

// A null handle is ignored.
int32_t tl_client_destroy(struct tl_client client);

// Takes in a datagram that came at local time `arrival`: `TL_OK` or `TL_PACKET_IGNORED`. A server
// with another schema is a `TL_ERROR_MISMATCH` that names what differs.
int32_t tl_client_receive(struct tl_client client,
                          double arrival,
                          const void *packet,
                          uint32_t length);

// Begins a frame at local time `now`, with the player's input: null and 0 if the schema has none.
// The input is taken to be aimed at the picture that was last drawn. `frame` may be null.
int32_t tl_client_advance(struct tl_client client,
                          double now,
                          const void *input,
                          uint32_t input_size,
                          struct tl_frame *frame);

// Takes the next spawn, despawn or event that playback has reached, or answers `TL_NO_MORE`. A
// spawn's state is written only if it fits in `capacity` bytes. One of the game's events that does
// not fit is an error, and stays.
int32_t tl_client_poll_event(struct tl_client client,
                             struct tl_net_event *event,
                             void *data,
                             uint32_t capacity);

// Ends the tick before, begins the next one to predict and writes its input, or answers
// `TL_NO_MORE`. After a correction the ticks go back in time, with every predicted entity's state.
// `tick` may be null.
int32_t tl_client_next_tick(struct tl_client client,
                            struct tl_tick *tick,
                            void *input,
                            uint32_t input_size);

// Writes the next datagram, which leaves at local time `now`, or answers `TL_NO_MORE`. `capacity`
// is at least the schema's `max_packet_size`.
int32_t tl_client_poll_packet(struct tl_client client,
                              double now,
                              void *packet,
                              uint32_t capacity,
                              uint32_t *length);

// Sends the server an event, which it gets once, in order, when it reaches this moment of the
// client's inputs or owned entities. `entity` may be `TL_NO_ID`. A full queue is `TL_ERROR_LIMIT`.
int32_t tl_client_send_event(struct tl_client client,
                             uint32_t kind,
                             uint64_t entity,
                             const void *data,
                             uint32_t data_size);

// How it stands with the server, as a `TL_CONNECTION_`, and the server's number for it, which is
// `TL_NO_ID` until it has joined. Either may be null.
int32_t tl_client_get_connection(struct tl_client client, uint32_t *connection, uint64_t *id);

// Joins afresh, after `tl_client_disconnect` or to go to another server at once. Without this call,
// a change of server takes a round trip longer.
int32_t tl_client_connect(struct tl_client client);

// Despawns everything, and says goodbye in its next datagrams.
int32_t tl_client_disconnect(struct tl_client client);

// The last frame again.
int32_t tl_client_get_frame(struct tl_client client, struct tl_frame *frame);

// The picture that was last drawn, to send with a shot that does not travel as an input. Its
// `to_time` is the newest snapshot that had come, and its `from_time` the time of movers.
int32_t tl_client_get_view(struct tl_client client, struct tl_view *view);

// --- The client's entities: those that it draws, predicts or owns --------------------------------

// Writes the ids and the states, in the world, of all of a kind that is to be drawn. The states lie
// `stride` bytes apart. A `capacity` of the kind's `max_entities` is enough, and `max_predicted`
// more for one that this client spawns.
int32_t tl_client_sample(struct tl_client client,
                         uint32_t kind,
                         uint64_t *entities,
                         void *states,
                         uint32_t capacity,
                         uint32_t stride,
                         uint32_t *count);

// Writes one entity's state to draw: `TL_OK` or `TL_ENTITY_ABSENT`.
int32_t tl_client_sample_entity(struct tl_client client,
                                uint64_t entity,
                                void *state,
                                uint32_t state_size);

// Writes what the server's states give for an entity at a server time within about the last second,
// relative to its parent if it has one: `TL_OK` or `TL_ENTITY_ABSENT`.
int32_t tl_client_sample_at(struct tl_client client,
                            uint64_t entity,
                            double time,
                            void *state,
                            uint32_t state_size);

// Writes the state to go on simulating from: `TL_OK` if this client predicts or owns the entity.
// `TL_ENTITY_REMOTE` comes with the drawn state, and `TL_ENTITY_ABSENT` with none.
int32_t tl_client_get_state(struct tl_client client,
                            uint64_t entity,
                            void *state,
                            uint32_t state_size);

// Sets the state, in the world, of an entity that this client owns, or within a tick of one that it
// predicts.
int32_t tl_client_set_state(struct tl_client client,
                            uint64_t entity,
                            const void *state,
                            uint32_t state_size);

// Lists the entities of a kind that are to be simulated in the tick under way. With no `capacity`,
// it only counts them.
int32_t tl_client_get_predicted(struct tl_client client,
                                uint32_t kind,
                                uint64_t *entities,
                                uint32_t capacity,
                                uint32_t *count);

// Lists a kind's entities. With no `capacity`, it only counts them.
int32_t tl_client_get_entities(struct tl_client client,
                               uint32_t kind,
                               uint64_t *entities,
                               uint32_t capacity,
                               uint32_t *count);

// What is known of an entity: `TL_OK` or `TL_ENTITY_ABSENT`.
int32_t tl_client_get_entity(struct tl_client client, uint64_t entity, struct tl_entity_info *info);

// Within a tick, spawns an entity of a predicted kind ahead of the server, under the id that the
// server is going to give it. The server's spawn adopts it, or else it is despawned. A replay may
// spawn it again.
int32_t tl_client_spawn(struct tl_client client,
                        uint32_t kind,
                        uint64_t entity,
                        const void *state,
                        uint32_t state_size);

// As `tl_predictor_record_point`, for a predicted entity in the tick under way.
int32_t tl_client_record_point(struct tl_client client,
                               uint64_t entity,
                               double fraction,
                               const void *state,
                               uint32_t state_size);

// As `tl_server_set_parent`, for an entity of `TL_MODE_OWNED` that this client owns.
int32_t tl_client_set_parent(struct tl_client client, uint64_t entity, uint64_t parent);

// Where a mover or a train is, or what a game time reads: `TL_OK` or `TL_ENTITY_ABSENT`. Within a
// tick it is the true motion of that tick, and otherwise the one to draw.
int32_t tl_client_sample_motion(struct tl_client client,
                                uint64_t entity,
                                struct tl_motion_sample *sample);

// Says where a mover or a train is drawn in this frame, before its children are sampled.
int32_t tl_client_set_pose(struct tl_client client, uint64_t entity, const struct tl_pose *pose);

// Where any entity that has a position is drawn in the world: `TL_OK` or `TL_ENTITY_ABSENT`.
int32_t tl_client_get_pose(struct tl_client client, uint64_t entity, struct tl_pose *pose);

// --- The client's settings and statistics, and those of its parts --------------------------------

struct tl_delay_policy; // Defined below.
struct tl_input_delay; // Defined below.
struct tl_input_client_stats; // Defined below.
struct tl_interpolator_stats; // Defined below.
struct tl_predictor_stats; // Defined below.
struct tl_correction; // Defined below.

// The settings of a client.
typedef struct tl_client_config {
    // Set by `tl_client_config_init`.
    uint32_t size;
    // The most entities of each kind that it predicts at once, up to 4,096. Default 64.
    uint32_t max_predicted;
    // After this many seconds of silence it connects afresh. Default 15.
    double timeout;
    // As in `tl_predictor_config`.
    double half_life;
    // As in `tl_predictor_config`.
    uint32_t history_ticks;
    // As in `tl_predictor_config`.
    uint32_t max_points_per_tick;
    // The `TL_RENDER_` mode in which predicted entities are drawn. Default `TL_RENDER_INTERPOLATE`.
    uint32_t render_mode;
    // As in `tl_clock_config`.
    uint32_t max_ticks_per_frame;
    // As in `tl_clock_config`.
    uint32_t log_capacity;
    // Tells its first connection from any other. The default, 0, picks one on each run.
    uint32_t token;
} tl_client_config;

// What a client has counted since it was created.
typedef struct tl_client_stats {
    // Set to `sizeof(tl_client_stats)`.
    uint32_t size;
    // The entities that it holds now.
    uint32_t entities;
    // Datagrams sent.
    uint64_t packets_sent;
    // Their total length.
    uint64_t bytes_sent;
    // Well-formed datagrams received.
    uint64_t packets_received;
    // Their total length.
    uint64_t bytes_received;
    // Those of them that were repeats, too late, or for another connection.
    uint64_t packets_ignored;
    // Connections begun.
    uint64_t connections;
    // Frames in which the server corrected a prediction.
    uint64_t corrections;
    // Exact states of entities that stayed interpolated, since `max_predicted` were in use.
    uint64_t unpredicted;
    // Spawns and despawns that made way for newer ones, because the game has never polled.
    uint64_t discarded_events;
} tl_client_stats;

// Fills in the defaults. Pass `sizeof(tl_client_config)`.
int32_t tl_client_config_init(struct tl_client_config *config, uint32_t size);

// The settings that it was made with.
int32_t tl_client_get_config(struct tl_client client, struct tl_client_config *config);

// As `tl_clock_set_render_policy`.
int32_t tl_client_set_render_policy(struct tl_client client, const struct tl_delay_policy *policy);

// As `tl_clock_get_render_policy`.
int32_t tl_client_get_render_policy(struct tl_client client, struct tl_delay_policy *policy);

// As `tl_clock_set_input_policy`.
int32_t tl_client_set_input_policy(struct tl_client client, const struct tl_delay_policy *policy);

// As `tl_clock_get_input_policy`.
int32_t tl_client_get_input_policy(struct tl_client client, struct tl_delay_policy *policy);

// As `tl_clock_set_input_delay`.
int32_t tl_client_set_input_delay(struct tl_client client, const struct tl_input_delay *delay);

// As `tl_clock_get_input_delay`.
int32_t tl_client_get_input_delay(struct tl_client client, struct tl_input_delay *delay);

// As `tl_clock_read_log`.
int32_t tl_client_read_log(struct tl_client client,
                           char *text,
                           uint32_t capacity,
                           uint32_t *length);

// What it has counted.
int32_t tl_client_get_stats(struct tl_client client, struct tl_client_stats *stats);

// What its clock has measured: the round trip, the delay, starved frames and more.
int32_t tl_client_get_clock_stats(struct tl_client client, struct tl_clock_stats *stats);

// What has become of its inputs in this connection.
int32_t tl_client_get_input_stats(struct tl_client client, struct tl_input_client_stats *stats);

// What a kind's interpolator has counted in this connection.
int32_t tl_client_get_interpolator_stats(struct tl_client client,
                                         uint32_t kind,
                                         struct tl_interpolator_stats *stats);

// What a predicted entity's predictor has counted.
int32_t tl_client_get_predictor_stats(struct tl_client client,
                                      uint64_t entity,
                                      struct tl_predictor_stats *stats);

// The last misprediction of a predicted entity, which names the field at fault.
int32_t tl_client_get_correction(struct tl_client client,
                                 uint64_t entity,
                                 struct tl_correction *correction);

// =================================================================================================
// 5. The clock
//
// A client's clock learns the server's time and the network's jitter from the packets that you
// feed it. It keeps `render_time` far enough behind for snapshots to arrive, and `input_time` far
// enough ahead for inputs to arrive. Feed it each packet's times, then call `tl_clock_advance`
// once a frame. A server's clock, with the authority's role, only counts ticks.
// =================================================================================================

// --- Creating a clock, feeding it and reading its frames -----------------------------------------

// Drop the packet: its time cannot be right, or its session is over.
#define TL_CLOCK_REJECTED 10

// The server has restarted. Clear everything that holds times, then use the packet.
#define TL_CLOCK_RESET 11

// The clock cannot tell yet; the result is zero.
#define TL_CLOCK_NOT_READY 12

// The text is good, but events were dropped since the last read. A `lost` line marks the place.
#define TL_CLOCK_LOG_OVERFLOW 13

// A clock that follows a server, or any other sender of timestamps.
#define TL_CLOCK_ROLE_CLIENT 0

// The clock of a server or host. Its time runs with the caller's.
#define TL_CLOCK_ROLE_AUTHORITY 1

// For `tl_clock_feed_snapshot`: the sender announces that silence may follow.
#define TL_CLOCK_FEED_RESTING 1

// Gives each frame its times and ticks. Feed it what arrives, then call `tl_clock_advance`.
typedef struct tl_clock {
    uint64_t id;
} tl_clock;

// The settings that a clock keeps for life. Policies and input delay have their own calls.
typedef struct tl_clock_config {
    // Set by `tl_clock_config_init`.
    uint32_t size;
    // A `TL_CLOCK_ROLE_`. Default `TL_CLOCK_ROLE_CLIENT`.
    uint32_t role;
    // Ticks in every `tick_rate_divisor` seconds, from 1 to 1,000 Hz. Default 60. Zero makes a
    // clock with no ticks and no input lead, for a relayed sender or a single stream.
    uint32_t tick_rate;
    // Default 1. For 59.94 Hz, use 60000 and 1001.
    uint32_t tick_rate_divisor;
    // Snapshots a second, from 0.1 to 1,000. Only a first guess. Default 20.
    double snapshot_rate;
    // An authority's time at its first frame, in seconds. Default 0.
    double start_time;
    // Ticks added to `start_time`. Default 0.
    int64_t start_tick;
    // The most ticks that one frame may have, up to 65,536; older ones are skipped. Default 16.
    uint32_t max_ticks_per_frame;
    // An authority's session. The default, 0, picks a new one on each run.
    uint32_t session;
    // Bytes of event log to hold between reads, from 1 KB to 256 MB. Default 0: no log.
    uint32_t log_capacity;
    // Zero.
    uint32_t reserved;
} tl_clock_config;

// Fills in the defaults. Pass `sizeof(tl_clock_config)`.
int32_t tl_clock_config_init(struct tl_clock_config *config, uint32_t size);

// A null `config` makes a client at 60 Hz.
int32_t tl_clock_create(const struct tl_clock_config *config, struct tl_clock *clock);

// A null handle is ignored.
int32_t tl_clock_destroy(struct tl_clock clock);

// Forgets all but the settings and the unread log, and raises the generation. An authority starts
// again from its start time in a new session.
int32_t tl_clock_clear(struct tl_clock clock);

// Begins a frame at local time `now`, which must not be earlier than the last frame's.
int32_t tl_clock_advance(struct tl_clock clock, double now, struct tl_frame *frame);

// The last frame again. After a reset it is one that has not started.
int32_t tl_clock_get_frame(struct tl_clock clock, struct tl_frame *frame);

// Notes a snapshot stamped `server_time` that came at local time `arrival`. The same stamp may be
// fed again. `flags` is 0 or `TL_CLOCK_FEED_RESTING`. Gives `TL_OK`, `TL_CLOCK_REJECTED` or
// `TL_CLOCK_RESET`; or `TL_ERROR_STATE` if `arrival` is from another time source than the frames.
int32_t tl_clock_feed_snapshot(struct tl_clock clock,
                               double arrival,
                               double server_time,
                               uint32_t flags);

// As `tl_clock_feed_snapshot`, for datagram `index` of the `count`, up to 65,536, that carry one
// stamp. Playback then allows for the lateness and loss of each. Repeats of a part are harmless.
int32_t tl_clock_feed_snapshot_part(struct tl_clock clock,
                                    double arrival,
                                    double server_time,
                                    uint32_t flags,
                                    uint32_t index,
                                    uint32_t count);

// For games with their own input packets: one that `left` at a local time `arrived` at a server
// time, and the server said so at `sent`. Feed every packet's echo, in the order they reached the
// server: a gap counts as loss. Outcomes are as for a snapshot.
int32_t tl_clock_feed_echo(struct tl_clock clock,
                           double arrival,
                           double left,
                           double arrived,
                           double sent);

// For games with their own packets: the server's session and tick rate (0 for none), before the
// packet's times are fed. A new session gives `TL_CLOCK_RESET`, an earlier one
// `TL_CLOCK_REJECTED`, and another rate `TL_ERROR_MISMATCH`.
int32_t tl_clock_feed_session(struct tl_clock clock,
                              double arrival,
                              uint32_t session,
                              uint32_t tick_rate,
                              uint32_t tick_rate_divisor);

// The server's session. A client's is 0 until it has heard one.
int32_t tl_clock_get_session(struct tl_clock clock, uint32_t *session);

// The tick rate in lowest terms; 0 and 1 for a clock that has none.
int32_t tl_clock_get_tick_rate(struct tl_clock clock,
                               uint32_t *tick_rate,
                               uint32_t *tick_rate_divisor);

// The server's time at `local_time`. Gives `TL_CLOCK_NOT_READY` before a client's first packet or
// an authority's first frame.
int32_t tl_clock_server_time_at(struct tl_clock clock, double local_time, double *server_time);

// The server time at which a packet sent at `local_time` should arrive. Gives `TL_CLOCK_NOT_READY`
// before a client's first echo or pong.
int32_t tl_clock_arrival_time(struct tl_clock clock, double local_time, double *server_time);

// Moves up to `capacity` bytes of the event log into `text`, with no zero at the end. Append them
// to a file until `length` is 0. Gives `TL_OK` or `TL_CLOCK_LOG_OVERFLOW`.
int32_t tl_clock_read_log(struct tl_clock clock, char *text, uint32_t capacity, uint32_t *length);

// --- Delay policies and input delay, which may change while the clock runs -----------------------

// The buffer with the least sum of delay and stutter.
#define TL_POLICY_AUTOMATIC 0

// The buffer that lets a given share of packets come late.
#define TL_POLICY_PERCENTILE 1

// A moving average of what packets needed, which grows fast and shrinks slowly.
#define TL_POLICY_MOVING_AVERAGE 2

// Exactly `added_delay`, within the bounds.
#define TL_POLICY_FIXED 3

// Delays are in seconds.
#define TL_UNIT_SECONDS 0

// Delays are in milliseconds.
#define TL_UNIT_MILLISECONDS 1

// Delays are in ticks.
#define TL_UNIT_TICKS 2

// The length of one direction's buffer, measured from the fastest recent packets.
typedef struct tl_delay_policy {
    // Set by `tl_delay_policy_init`.
    uint32_t size;
    // A `TL_POLICY_`. Default `TL_POLICY_AUTOMATIC`.
    uint32_t kind;
    // The `TL_UNIT_` of the three delays, each up to 60 s. Default `TL_UNIT_SECONDS`.
    uint32_t unit;
    // Percentile: how many packets in a row may be lost, up to 64. Default 0.
    uint32_t redundancy;
    // Added to what the policy chooses. Default 0.
    double added_delay;
    // The shortest buffer. Default 0.
    double min_delay;
    // The longest buffer. Default 0: no bound.
    double max_delay;
    // Automatic: from 0.01 to 100. At the default, 1, one percent of starved frames or late inputs
    // is worth 20 ms of delay.
    double smoothness;
    // Percentile: the share of snapshots or inputs that may be late, from 0 to 50. Default 1.
    double max_late_percent;
    // Moving average: seconds to follow a rise, up to 600. Default 0.05.
    double grow_time;
    // Moving average: seconds to follow a fall, up to 600. Default 5.
    double shrink_time;
} tl_delay_policy;

// Lets some of the network's lag through, so that fewer ticks are predicted.
typedef struct tl_input_delay {
    // Set by `tl_input_delay_init`.
    uint32_t size;
    // The `TL_UNIT_` of `minimum`. Default `TL_UNIT_SECONDS`.
    uint32_t unit;
    // The least delay, up to 1 s, rounded up to whole ticks. Default 0.
    double minimum;
    // 1 adds as much delay, up to 1 s in all, as keeps within `max_resim_ticks`. Default 0.
    uint32_t limit_resims;
    // The most ticks to re-simulate after a misprediction. Default 8.
    uint32_t max_resim_ticks;
} tl_input_delay;

// Fills in the defaults. Pass `sizeof(tl_delay_policy)`.
int32_t tl_delay_policy_init(struct tl_delay_policy *policy, uint32_t size);

// Fills in the defaults. Pass `sizeof(tl_input_delay)`.
int32_t tl_input_delay_init(struct tl_input_delay *delay, uint32_t size);

// Chooses how far `render_time` trails the snapshots; null for the default. Playback eases there.
int32_t tl_clock_set_render_policy(struct tl_clock clock, const struct tl_delay_policy *policy);

// Chooses how early inputs are sent; null for the default. The timeline eases there.
int32_t tl_clock_set_input_policy(struct tl_clock clock, const struct tl_delay_policy *policy);

// Chooses the input delay; null for none. Every tick still gets exactly one input.
int32_t tl_clock_set_input_delay(struct tl_clock clock, const struct tl_input_delay *delay);

// The render policy in force. Fields that its kind does not use hold their defaults.
int32_t tl_clock_get_render_policy(struct tl_clock clock, struct tl_delay_policy *policy);

// The input policy in force. Fields that its kind does not use hold their defaults.
int32_t tl_clock_get_input_policy(struct tl_clock clock, struct tl_delay_policy *policy);

// The input delay as it was set. The delay now in effect is among the statistics.
int32_t tl_clock_get_input_delay(struct tl_clock clock, struct tl_input_delay *delay);

// --- The ping and its reply ----------------------------------------------------------------------

// The most bytes that a ping or a pong takes.
#define TL_MAX_PING_SIZE 39

// Writes a ping that leaves at local time `now`, for games that want the time but send no inputs.
int32_t tl_clock_write_ping(struct tl_clock clock,
                            double now,
                            void *ping,
                            uint32_t capacity,
                            uint32_t *length);

// On an authority: writes the reply to a ping that came at local time `arrival`, to be sent at
// `now`.
int32_t tl_clock_write_pong(struct tl_clock clock,
                            double arrival,
                            double now,
                            const void *ping,
                            uint32_t ping_length,
                            void *pong,
                            uint32_t capacity,
                            uint32_t *length);

// Reads the reply to a ping. Gives `TL_OK`, `TL_CLOCK_REJECTED` or `TL_CLOCK_RESET`.
int32_t tl_clock_feed_pong(struct tl_clock clock,
                           double arrival,
                           const void *pong,
                           uint32_t length);

// --- What a clock has measured -------------------------------------------------------------------

// Durations are seconds and describe the present; counts run from creation or the last clear.
typedef struct tl_clock_stats {
    // Set to `sizeof(tl_clock_stats)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // The smoothed round trip, without the time spent on the server. Zero until the first echo.
    double round_trip;
    // The round trip of the fastest packets.
    double min_round_trip;
    // The mean change in travel time from one snapshot to the next.
    double jitter;
    // The mean change in travel time from one echoed packet to the next.
    double input_jitter;
    // How far `render_time` trails `server_time`.
    double delay;
    // How far `render_time` trails the fastest recent snapshots: what the render policy sets.
    double render_buffer;
    // How far `input_time` leads `server_time`.
    double lead;
    // How long the fastest recent inputs wait on the server: what the input policy sets.
    double input_buffer;
    // How far `predicted_time` trails `input_time`.
    double input_delay;
    // The measured time between snapshots.
    double snapshot_interval;
    // How much faster the local clock runs than the server's: 1e-6 is one part per million.
    double drift;
    // Frames since the clock started.
    uint64_t frames;
    // Frames whose `render_time` was past the newest snapshot, unless that was resting.
    uint64_t starved_frames;
    // Snapshots that were the newest when they arrived.
    uint64_t snapshots;
    // Those of them that arrived after playback had passed the one before.
    uint64_t late_snapshots;
    // Echoes and pongs accepted.
    uint64_t echoes;
    // Packets rejected for their timestamps or their session.
    uint64_t rejected;
    // Frames in which a timeline jumped.
    uint64_t jumps;
    // Resets after the server restarted.
    uint64_t resets;
    // Ticks left out.
    uint64_t skipped_ticks;
    // Times that arrivals already taken in proved to be from another time source than the frames.
    uint64_t source_mismatches;
} tl_clock_stats;

// What the clock has measured and counted.
int32_t tl_clock_get_stats(struct tl_clock clock, struct tl_clock_stats *stats);

// =================================================================================================
// 6. Layouts
//
// A payload is a struct of your own. Its layout says which bytes are positions, rotations or
// counters, and so how they are blended and compared. Interpolation and prediction start from one.
// =================================================================================================

// Bytes that step from one snapshot to the next, as undescribed bytes do.
#define TL_FIELD_BYTES 0

// A `float` scalar or vector.
#define TL_FIELD_F32 1

// A `double` scalar or vector.
#define TL_FIELD_F64 2

// A unit quaternion of four `float`: x, y, z, w. It turns by the shortest path.
#define TL_FIELD_QUAT_F32 3

// A unit quaternion of four `double`.
#define TL_FIELD_QUAT_F64 4

// A `float` angle in degrees. Angles turn the short way round.
#define TL_FIELD_DEGREES_F32 5

// A `double` angle in degrees.
#define TL_FIELD_DEGREES_F64 6

// A `float` angle in radians.
#define TL_FIELD_RADIANS_F32 7

// A `double` angle in radians.
#define TL_FIELD_RADIANS_F64 8

// An `int8_t`. Integers are blended, then rounded to the nearest.
#define TL_FIELD_I8 9

// A `uint8_t`.
#define TL_FIELD_U8 10

// An `int16_t`.
#define TL_FIELD_I16 11

// A `uint16_t`.
#define TL_FIELD_U16 12

// An `int32_t`.
#define TL_FIELD_I32 13

// A `uint32_t`.
#define TL_FIELD_U32 14

// An 8-bit integer of either sign that wraps, such as a quantized angle.
#define TL_FIELD_WRAPPING8 15

// A 16-bit integer that wraps.
#define TL_FIELD_WRAPPING16 16

// A 32-bit integer that wraps.
#define TL_FIELD_WRAPPING32 17

// A `float` share of a loop, such as an animation's: 0.96 to 0.03 passes through 1.
#define TL_FIELD_PHASE_F32 18

// A `double` share of a loop.
#define TL_FIELD_PHASE_F64 19

// In `tl_field.flags`: `velocity_offset` names the field's velocity, which extrapolates it.
#define TL_FIELD_FLAG_VELOCITY 1

// In `tl_field.flags`: follow a Hermite curve. It needs `TL_FIELD_FLAG_VELOCITY`.
#define TL_FIELD_FLAG_HERMITE 2

// In `tl_field.flags`: having no velocity, extrapolate from the last two snapshots.
#define TL_FIELD_FLAG_EXTRAPOLATE 4

// In `tl_field.flags`: a discontinuity key, such as a teleport counter or a parent's id. Nothing
// in the payload is blended across a change in it.
#define TL_FIELD_FLAG_KEY 8

// The description of a payload. Whatever is created from it takes a copy.
typedef struct tl_layout {
    uint64_t id;
} tl_layout;

// One field of a payload. Zero is the default of everything after `count`. Distances are
// Euclidean, in the field's own unit; between quaternions they are radians.
typedef struct tl_field {
    // Set to `sizeof(tl_field)`.
    uint32_t size;
    // Bytes from the start of the payload. It need not be aligned.
    uint32_t offset;
    // A `TL_FIELD_` kind.
    uint32_t kind;
    // Items in a row, at least 1: 3 for a position, 1 for a quaternion.
    uint32_t count;
    // `TL_FIELD_FLAG_` bits.
    uint32_t flags;
    // With `TL_FIELD_FLAG_VELOCITY`, the offset of the velocity in units a second: one number an
    // item, or for a quaternion a vector of radians a second about the parent's axes. It is
    // `double` for the `double` kinds and `float` for the rest.
    uint32_t velocity_offset;
    // Nothing in the payload is blended when this field moves further. Zero means never.
    double snap_distance;
    // How far a prediction may be from the truth and still agree. Infinity leaves the field out.
    double tolerance;
    // The step to which a `tl_server` rounds it on the wire: a number arrives within half of it,
    // and a quaternion within four times it in radians. Zero is exact.
    double precision;
} tl_field;

// Fills in a field of one stepped byte at offset 0. `size` is `sizeof(tl_field)`.
int32_t tl_field_init(struct tl_field *field, uint32_t size);

// Describes payloads of `payload_size` bytes, at most 65,536, by up to 1,024 fields in any order,
// `field_stride` bytes apart. A field that overlaps another or the end is refused by its index.
int32_t tl_layout_create(uint32_t payload_size,
                         const struct tl_field *fields,
                         uint32_t field_count,
                         uint32_t field_stride,
                         struct tl_layout *layout);

// Destroys a layout. Whatever was created from it lives on. A null handle is ignored.
int32_t tl_layout_destroy(struct tl_layout layout);

// The size in bytes of the layout's payloads.
int32_t tl_layout_get_payload_size(struct tl_layout layout, uint32_t *payload_size);

// Writes the payload a `fraction` of the way, from 0 to 1, between two that are `span` seconds
// apart, as for a tick that falls between two frames. Across a teleport it writes the later one.
// All three have `payload_size` bytes, and `payload` overlaps neither of the others.
int32_t tl_layout_blend(struct tl_layout layout,
                        const void *from_payload,
                        const void *to_payload,
                        double fraction,
                        double span,
                        void *payload,
                        uint32_t payload_size);

// =================================================================================================
// 7. Snapshot interpolation
//
// Remote entities are drawn a little in the past, between two snapshots. An interpolator holds
// many entities and follows a clock: push snapshots as they arrive, call `tl_interpolator_advance`
// once a frame, then sample. A stream is one entity with a clock of its own.
// =================================================================================================

// --- Creating an interpolator, and moving it on a frame ------------------------------------------

// The snapshots and timed events of many entities. Add or spawn each entity, and push its
// snapshots as they arrive. Once a frame, advance, poll the events, and sample.
typedef struct tl_interpolator {
    uint64_t id;
} tl_interpolator;

// The settings of an interpolator. Its snapshots and events may take up to 4 GiB together.
typedef struct tl_interpolator_config {
    // Set by `tl_interpolator_config_init`.
    uint32_t size;
    // The most entities at once, up to 4,194,304. Default 1,024.
    uint32_t max_entities;
    // Snapshots kept for each entity, from 4 to 255. If the delay spans more, they are thinned
    // out. Default 32.
    uint32_t depth;
    // How many clocks the entities may follow, up to 4,096. Default 1.
    uint32_t clock_count;
    // The most events, spawns and despawns not yet polled, up to 4,194,304. Default 1,024.
    uint32_t max_events;
    // The most bytes of data in an event, up to 65,536. Default 64.
    uint32_t max_event_size;
    // Seconds, up to 10, past its newest snapshot at which an entity is stale. Default 0.1.
    double max_extrapolation;
    // Seconds, up to 10, over which a late snapshot's error fades. Zero snaps. Default 0.1.
    double fade_time;
    // Seconds between sends, up to 10. A resting entity starts to move this long before its
    // next snapshot. Default 0.05.
    double send_interval;
    // Seconds ahead of its clock's server time that a snapshot may be stamped. Default 1.
    double max_lead;
} tl_interpolator_config;

// What an interpolator or a stream holds, and has counted since it was created or cleared.
typedef struct tl_interpolator_stats {
    // Set to `sizeof(tl_interpolator_stats)`.
    uint32_t size;
    // Entities, those waiting to spawn included.
    uint32_t entities;
    // Events, spawns and despawns that have not been polled.
    uint32_t events;
    // Zero.
    uint32_t reserved;
    // Snapshots kept, the reordered ones included.
    uint64_t stored;
    // Snapshots kept that came after a newer one.
    uint64_t reordered;
    // Snapshots dropped as duplicates.
    uint64_t duplicates;
    // Snapshots dropped as too old to be shown.
    uint64_t too_old;
    // Snapshots dropped for an impossible stamp.
    uint64_t rejected;
    // Snapshots dropped for an unknown id.
    uint64_t unknown;
    // Snapshots dropped from batches as invalid.
    uint64_t invalid;
    // Errors that late snapshots left to fade.
    uint64_t fades;
    // Times that a clock's entities lost their snapshots to a reset.
    uint64_t resets;
} tl_interpolator_stats;

// Fills in the defaults. Pass `sizeof(tl_interpolator_config)`.
int32_t tl_interpolator_config_init(struct tl_interpolator_config *config, uint32_t size);

// Allocates all the memory that the interpolator will use, and takes a copy of the layout.
int32_t tl_interpolator_create(const struct tl_interpolator_config *config,
                               struct tl_layout layout,
                               struct tl_interpolator *interpolator);

// A null handle is ignored.
int32_t tl_interpolator_destroy(struct tl_interpolator interpolator);

// Forgets every entity, event, frame and count.
int32_t tl_interpolator_clear(struct tl_interpolator interpolator);

// Begins a frame. `frames[i]` is the frame of clock `i`; clocks left out stay where they were.
// Events that fall due are released. A new clock or generation acts as
// `tl_interpolator_reset_clock`.
int32_t tl_interpolator_advance(struct tl_interpolator interpolator,
                                const struct tl_frame *frames,
                                uint32_t frame_count,
                                uint32_t frame_stride);

// Forgets a clock's times: its entities stay but lose their snapshots, and its waiting events are
// released. Call it on `TL_CLOCK_RESET`, before pushing that packet, to lose none of the packet.
int32_t tl_interpolator_reset_clock(struct tl_interpolator interpolator, uint32_t clock_index);

// What the interpolator holds and has counted.
int32_t tl_interpolator_get_stats(struct tl_interpolator interpolator,
                                  struct tl_interpolator_stats *stats);

// --- Entities coming and going -------------------------------------------------------------------

// The settings of one entity of an interpolator.
typedef struct tl_entity_config {
    // Set by `tl_entity_config_init`.
    uint32_t size;
    // The clock that stamps its snapshots. Default 0.
    uint32_t clock_index;
    // Seconds, up to 3,600, by which it trails its clock's render time. Default 0.
    double delay;
    // Its own seconds between sends, up to 10. The default, zero, means the interpolator's.
    double send_interval;
} tl_entity_config;

// Fills in the defaults. Pass `sizeof(tl_entity_config)`.
int32_t tl_entity_config_init(struct tl_entity_config *config, uint32_t size);

// Adds an entity at once, under any id not in use. It is shown from its first snapshot on.
int32_t tl_interpolator_add(struct tl_interpolator interpolator,
                            uint64_t entity,
                            const struct tl_entity_config *config);

// Removes an entity at once, with no event.
int32_t tl_interpolator_remove(struct tl_interpolator interpolator, uint64_t entity);

// Adds an entity that appears, with a `TL_EVENT_SPAWN`, when playback reaches `time`. An id may be
// spawned again once it has been despawned. If playback has not reached that despawn, the new life
// takes the old one's settings, not `config`, and replaces any life that was waiting, whose spawn and
// despawn then give no events. Gives `TL_OK`, `TL_PUSH_DUPLICATE` or `TL_PUSH_TOO_OLD`.
int32_t tl_interpolator_spawn(struct tl_interpolator interpolator,
                              uint64_t entity,
                              double time,
                              const struct tl_entity_config *config);

// Removes an entity, with a `TL_EVENT_DESPAWN`, when playback reaches `time`. Gives `TL_OK`,
// `TL_PUSH_DUPLICATE`, `TL_PUSH_TOO_OLD` or `TL_PUSH_UNKNOWN_ENTITY`.
int32_t tl_interpolator_despawn(struct tl_interpolator interpolator, uint64_t entity, double time);

// Changes an entity's own delay. The entity plays at 75% or 125% until it has the new one. One
// that has not been drawn yet has it at once.
int32_t tl_interpolator_set_delay(struct tl_interpolator interpolator,
                                  uint64_t entity,
                                  double delay);

// Changes an entity's own seconds between sends. Zero means the interpolator's.
int32_t tl_interpolator_set_send_interval(struct tl_interpolator interpolator,
                                          uint64_t entity,
                                          double send_interval);

// Moves an entity to another sender's clock. It holds what it shows, as `TL_SAMPLE_WAITING`, until
// playback reaches that sender's snapshots, and any difference then fades. Push none of the old
// sender's after this. An entity that has a despawn to come is refused.
int32_t tl_interpolator_set_clock(struct tl_interpolator interpolator,
                                  uint64_t entity,
                                  uint32_t clock_index);

// An entity's settings: the delay that it has or is gliding to, and the send interval in force.
int32_t tl_interpolator_get_entity_config(struct tl_interpolator interpolator,
                                          uint64_t entity,
                                          struct tl_entity_config *config);

// Lists every entity's id, in the order in which batches are fastest. With a `capacity` of zero it
// only counts them; any other that is too small is an error.
int32_t tl_interpolator_get_entities(struct tl_interpolator interpolator,
                                     uint64_t *entities,
                                     uint32_t capacity,
                                     uint32_t *count);

// --- Pushing snapshots ---------------------------------------------------------------------------

// The snapshot came after a newer one, but can still be shown, and is kept.
#define TL_PUSH_REORDERED 20

// Dropped: it had come before.
#define TL_PUSH_DUPLICATE 21

// Dropped: playback has passed it, or it is from before the entity's spawn and does not rest.
#define TL_PUSH_TOO_OLD 22

// Dropped: no entity has that id.
#define TL_PUSH_UNKNOWN_ENTITY 23

// Its stamp is far from the clock's last frame, so the next frame decides whether it is kept.
#define TL_PUSH_DEFERRED 24

// Dropped: a stream's clock found its stamp impossible.
#define TL_PUSH_REJECTED 25

// Some snapshots of the batch were dropped or deferred. The rest are kept.
#define TL_PUSH_PARTIAL 26

// In a snapshot's flags: the entity stays so until its next snapshot, and silence is no loss.
#define TL_SNAPSHOT_RESTING 1

// Takes one snapshot, stamped `time` by the entity's clock. `flags` is 0 or `TL_SNAPSHOT_RESTING`.
// Gives `TL_OK` or a `TL_PUSH_` outcome. A field that is not finite is an error, as is a `float`
// beyond 1e18 or a `double` beyond 1e150.
int32_t tl_interpolator_push(struct tl_interpolator interpolator,
                             uint64_t entity,
                             double time,
                             uint32_t flags,
                             const void *payload,
                             uint32_t payload_size);

// Takes a snapshot for each of `count` entities, from `payloads` that are `stride` bytes apart.
// Three arrays of `count` items may be null: `times` gives each a stamp in place of `time`,
// `flags` marks those that rest, and `statuses` gets what a single push would give. A bad snapshot
// does not spoil the rest; `tl_last_error` describes the first. Gives `TL_OK` or `TL_PUSH_PARTIAL`.
int32_t tl_interpolator_push_many(struct tl_interpolator interpolator,
                                  const uint64_t *entities,
                                  uint32_t count,
                                  double time,
                                  const double *times,
                                  const uint32_t *flags,
                                  const void *payloads,
                                  uint32_t payload_size,
                                  uint32_t stride,
                                  int32_t *statuses);

// --- Sampling ------------------------------------------------------------------------------------
//
// These calls change nothing, so any number of threads may make them at once.

// The sample is between two snapshots, or exactly on one.
#define TL_SAMPLE_INTERPOLATING 30

// The sample is past the newest snapshot. Only the fields that ask for it move on.
#define TL_SAMPLE_EXTRAPOLATING 31

// The sample is past the limit of extrapolation, and holding still there.
#define TL_SAMPLE_STALE 32

// The sample is a snapshot that was flagged as resting.
#define TL_SAMPLE_RESTING 33

// Playback has not reached the oldest snapshot, which is the sample meanwhile.
#define TL_SAMPLE_WAITING 34

// The entity is unknown, has not spawned, or has no snapshot. Its payload is left as it was.
#define TL_SAMPLE_ABSENT 35

// In `tl_bracket.flags`: a key changes or a snap distance is passed between the two snapshots.
#define TL_BRACKET_DISCONTINUOUS 1

// In `tl_bracket.flags`: a sample includes an error that is fading.
#define TL_BRACKET_FADING 2

// Where playback stands among an entity's snapshots.
typedef struct tl_bracket {
    // Set to `sizeof(tl_bracket)`.
    uint32_t size;
    // `TL_BRACKET_` bits.
    uint32_t flags;
    // The time of the snapshot blended from; after a rest, the time at which motion begins.
    double from_time;
    // The time of the snapshot blended towards. With none, it is `from_time`.
    double to_time;
    // From 0 up to 1. It is 0 across a discontinuity.
    double fraction;
    // How far playback is past the newest snapshot, if it is.
    double seconds_past;
} tl_bracket;

// Writes what to draw in this frame, and gives a `TL_SAMPLE_` outcome. Samples change nothing, so
// many threads may take them at once.
int32_t tl_interpolator_sample(struct tl_interpolator interpolator,
                               uint64_t entity,
                               void *payload,
                               uint32_t payload_size);

// Samples `count` entities into `payloads` that are `stride` bytes apart; the bytes between them
// are not touched. `states` may be null, or gets the `TL_SAMPLE_` outcome of each. Gives `TL_OK`.
int32_t tl_interpolator_sample_many(struct tl_interpolator interpolator,
                                    const uint64_t *entities,
                                    uint32_t count,
                                    void *payloads,
                                    uint32_t payload_size,
                                    uint32_t stride,
                                    int32_t *states);

// As `tl_interpolator_sample`, at any `time` of the entity's clock, and with no fading error.
int32_t tl_interpolator_sample_at(struct tl_interpolator interpolator,
                                  uint64_t entity,
                                  double time,
                                  void *payload,
                                  uint32_t payload_size);

// Where playback stands, and the two snapshots, unblended, for a game that blends them itself.
// Either payload may be null. Gives a `TL_SAMPLE_` outcome.
int32_t tl_interpolator_get_bracket(struct tl_interpolator interpolator,
                                    uint64_t entity,
                                    struct tl_bracket *bracket,
                                    void *from_payload,
                                    void *to_payload,
                                    uint32_t payload_size);

// --- Timed events --------------------------------------------------------------------------------

// No event has been released since the last was polled.
#define TL_NO_EVENT 27

// The game's own event, timed by `clock_index`. If that is left at 0, and the stamp suits only the
// clock of a nonzero `entity`, it is timed by that.
#define TL_EVENT_GAME 0

// The game's own event, timed by the clock and the delay of `entity`; by `clock_index` if that
// entity is unknown.
#define TL_EVENT_ENTITY 1

// `entity` has appeared.
#define TL_EVENT_SPAWN 2

// `entity` has gone.
#define TL_EVENT_DESPAWN 3

// Something that happens at a moment of playback. Zero is the default of every field.
typedef struct tl_event {
    // Set to `sizeof(tl_event)`.
    uint32_t size;
    // A `TL_EVENT_` kind.
    uint32_t kind;
    // Its stamp.
    double time;
    // The sender's number for it. Unless it is zero, a repeat with the same stamp is dropped.
    uint64_t id;
    // The entity that it concerns.
    uint64_t entity;
    // The clock that stamped it.
    uint32_t clock_index;
    // In a polled event, the bytes of its data. It is not read.
    uint32_t data_size;
} tl_event;

// Queues a `TL_EVENT_GAME` or `TL_EVENT_ENTITY`, to be released when playback reaches its time, or
// in the next frame if it is late. Gives `TL_OK` or `TL_PUSH_DUPLICATE`.
int32_t tl_interpolator_push_event(struct tl_interpolator interpolator,
                                   const struct tl_event *timed_event,
                                   const void *data,
                                   uint32_t data_size);

// Takes the next released event and its data. Each comes once, in order of playback on its clock.
// Gives `TL_OK` or `TL_NO_EVENT`. An event whose data does not fit is an error, and stays.
int32_t tl_interpolator_poll_event(struct tl_interpolator interpolator,
                                   struct tl_event *timed_event,
                                   void *data,
                                   uint32_t data_capacity);

// --- The stream handle ---------------------------------------------------------------------------

// One entity with a clock of its own: create it, push each snapshot, and sample once a frame.
typedef struct tl_stream {
    uint64_t id;
} tl_stream;

// The settings of a stream.
typedef struct tl_stream_config {
    // Set by `tl_stream_config_init`.
    uint32_t size;
    // Snapshots kept, from 4 to 255. They must span the delay. Default 32.
    uint32_t depth;
    // Seconds, up to 10, past its newest snapshot at which the stream is stale. Default 0.1.
    double max_extrapolation;
    // Seconds, up to 10, over which a late snapshot's error fades. Zero snaps. Default 0.1.
    double fade_time;
    // Seconds between sends, from 0.001 to 10: the clock's first guess, and how long before its
    // next snapshot a resting entity starts to move. Default 0.05.
    double send_interval;
} tl_stream_config;

// Fills in the defaults. Pass `sizeof(tl_stream_config)`.
int32_t tl_stream_config_init(struct tl_stream_config *config, uint32_t size);

// Allocates all the memory that the stream will use, and takes a copy of the layout.
int32_t tl_stream_create(const struct tl_stream_config *config,
                         struct tl_layout layout,
                         struct tl_stream *stream);

// A null handle is ignored.
int32_t tl_stream_destroy(struct tl_stream stream);

// Forgets the snapshots, the counts and all that the stream's clock has measured.
int32_t tl_stream_clear(struct tl_stream stream);

// Takes a snapshot that came at local time `arrival`, and that its sender stamped `time`. `flags`
// is 0 or `TL_SNAPSHOT_RESTING`. Gives `TL_OK` or a `TL_PUSH_` outcome.
int32_t tl_stream_push(struct tl_stream stream,
                       double arrival,
                       double time,
                       uint32_t flags,
                       const void *payload,
                       uint32_t payload_size);

// Moves playback on to local time `now`, which must not go back, and writes what to draw. Gives a
// `TL_SAMPLE_` outcome.
int32_t tl_stream_sample(struct tl_stream stream, double now, void *payload, uint32_t payload_size);

// As `tl_interpolator_get_bracket`, for the last sample.
int32_t tl_stream_get_bracket(struct tl_stream stream,
                              struct tl_bracket *bracket,
                              void *from_payload,
                              void *to_payload,
                              uint32_t payload_size);

// Chooses how far playback trails the snapshots; null for the default. It eases to the new delay.
int32_t tl_stream_set_policy(struct tl_stream stream, const struct tl_delay_policy *policy);

// The times of the last sample, on the sender's clock.
int32_t tl_stream_get_frame(struct tl_stream stream, struct tl_frame *frame);

// What became of the stream's snapshots.
int32_t tl_stream_get_stats(struct tl_stream stream, struct tl_interpolator_stats *stats);

// What the stream's clock has measured: its delay, the jitter and the starved frames among them.
int32_t tl_stream_get_clock_stats(struct tl_stream stream, struct tl_clock_stats *stats);

// =================================================================================================
// 8. Inputs
//
// The client offers its input each frame, and packs it into packets that repeat what the server
// has not acknowledged. The server keeps a buffer for each client, takes one input from it each
// tick, and packs a reply from which the client's clock learns how far to lead.
// =================================================================================================

// --- What both input buffers are created from ----------------------------------------------------

// The largest input, in bytes.
#define TL_INPUT_MAX_SIZE 1024

// Buttons that count while they are down. A bit is set in a tick if any frame had it set, and
// stays set in a repeated input.
#define TL_INPUT_FIELD_HELD 1

// One-shot buttons. A bit is set in one tick for each time that it goes from clear to set.
#define TL_INPUT_FIELD_PRESS 2

// Bytes that belong with the view, such as the direction of a shot. They are those of the frame of
// the press, and travel with a late press.
#define TL_INPUT_FIELD_AIM 3

// `float`s that add up over the frames of a tick, such as mouse movement.
#define TL_INPUT_FIELD_DELTA_F32 4

// `double`s that add up.
#define TL_INPUT_FIELD_DELTA_F64 5

// `int8_t`s that add up, as far as the type allows.
#define TL_INPUT_FIELD_DELTA_I8 6

// `int16_t`s that add up, as far as the type allows.
#define TL_INPUT_FIELD_DELTA_I16 7

// `int32_t`s that add up, as far as the type allows.
#define TL_INPUT_FIELD_DELTA_I32 8

// `float`s that are rounded to `1 / mask` as the input is committed, and then cost fewer bytes.
// They may also be listed as aim or as deltas. Each stays within 2^30 steps of zero.
#define TL_INPUT_FIELD_QUANTIZED_F32 9

// `double`s that are rounded to `1 / mask`. Each stays within 2^53 steps of zero.
#define TL_INPUT_FIELD_QUANTIZED_F64 10

// A part of an input that needs more than its last value. When buttons go down in different frames
// of one tick, one frame gives the input its view and aim: a press outranks a held button, and then
// the field that is listed first wins.
typedef struct tl_input_field {
    // Set to `sizeof(tl_input_field)`.
    uint32_t size;
    // A `TL_INPUT_FIELD_` kind. No default.
    uint32_t kind;
    // Where the field starts, in bytes. Default 0.
    uint32_t offset;
    // How many numbers, or bytes of aim. Ignored for buttons. Default 1.
    uint32_t count;
    // For buttons: their bits in the little-endian integer at `offset`. For quantized floats: the
    // steps in one unit, so 100 for a precision of 0.01. Default 0.
    uint64_t mask;
} tl_input_field;

// Settings for an input client or an input server. Give both ends the same.
typedef struct tl_input_config {
    // Set to `sizeof(tl_input_config)`.
    uint32_t size;
    // Ticks of input kept, from 4 to 16,384. The server uses half for each of `max_lead` and
    // `max_carry`. Default 256.
    uint32_t history;
    // For how many ticks a missing input is repeated before it turns neutral. Default 15.
    uint32_t max_repeats;
    // Zero.
    uint32_t reserved;
    // How many seconds before its tick an input may arrive, from 0.001 to 60. Default 2.
    double max_lead;
    // For how many seconds after its tick the presses and deltas of a late input are still
    // delivered, from 0 to 60. Default 1.
    double max_carry;
} tl_input_config;

// Fills a field with the defaults; `size` is `sizeof(tl_input_field)`.
int32_t tl_input_field_init(struct tl_input_field *field, uint32_t size);

// Fills a config with the defaults; `size` is `sizeof(tl_input_config)`.
int32_t tl_input_config_init(struct tl_input_config *config, uint32_t size);

// --- What the input buffers answer ---------------------------------------------------------------

// The tick's input is missing: this is the last one, without its presses and deltas.
#define TL_INPUT_REPEATED 40

// The tick's input has been missing for too long, or none has come yet: this is zeros, but for the
// last aim.
#define TL_INPUT_NEUTRAL 41

// This is the tick's input, changed by the presses or deltas of one that was late.
#define TL_INPUT_CARRIED 42

// All the packet's inputs had come before.
#define TL_INPUT_DUPLICATE 43

// All the packet's new inputs had missed their ticks.
#define TL_INPUT_LATE 44

// All the packet's new inputs were too far in the future, or the server has had no frame yet.
#define TL_INPUT_TOO_EARLY 45

// The input packet belongs to another run of the server.
#define TL_INPUT_OTHER_SESSION 46

// What the server knows about the view of an input. Times are seconds.
typedef struct tl_input_info {
    // Set to `sizeof(tl_input_info)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // The tick whose input had that view: an earlier one if a late press was carried.
    int64_t view_tick;
    // The server time at which that input arrived; for a missing one, the time of the tick.
    double arrived;
    // The round trip for lag compensation to allow: the median, and more on a link that has lately
    // stalled. -1 until it is measured.
    double round_trip;
    // The mean deviation of the round trip.
    double jitter;
} tl_input_info;

// --- The client's input buffer -------------------------------------------------------------------

// Folds the player's frames into one input a tick, keeps those, and packs them for the server.
typedef struct tl_input_client {
    // Zero is null.
    uint64_t id;
} tl_input_client;

// What an input client has done since it was created or cleared.
typedef struct tl_input_client_stats {
    // Set to `sizeof(tl_input_client_stats)`.
    uint32_t size;
    // Stored inputs that the server has not acknowledged.
    uint32_t unacknowledged;
    // Inputs committed to a tick.
    uint64_t committed;
    // Packets packed.
    uint64_t packets;
    // Their total length.
    uint64_t bytes;
    // Packets that had no room for every unacknowledged input.
    uint64_t trimmed_packets;
    // Acknowledgements accepted.
    uint64_t acks;
    // Packets whose echo has been fed to the clock.
    uint64_t echoes;
} tl_input_client_stats;

// Creates a client for inputs of `input_size` bytes. Bits outside the fields, of which there may be
// 0 to 256, keep their last value. A null `config` means the defaults.
int32_t tl_input_client_create(const struct tl_input_config *config,
                               uint32_t input_size,
                               const struct tl_input_field *fields,
                               uint32_t field_count,
                               uint32_t field_stride,
                               struct tl_input_client *client);

// Destroys a client. A null handle is ignored.
int32_t tl_input_client_destroy(struct tl_input_client client);

// Forgets everything, counters included. A reset or a new clock needs no call.
int32_t tl_input_client_clear(struct tl_input_client client);

// Adds this frame's input, then commits one to each of the frame's input ticks. The first of them
// gets the presses and deltas. Call it once every frame, before simulating.
int32_t tl_input_client_offer(struct tl_input_client client,
                              const struct tl_frame *frame,
                              const void *input,
                              uint32_t input_size);

// As `tl_input_client_offer`, for an input that was aimed at another picture than this frame's. A
// game that reads its controls before it samples passes the view of the frame before.
int32_t tl_input_client_offer_with_view(struct tl_input_client client,
                                        const struct tl_frame *frame,
                                        const struct tl_view *view,
                                        const void *input,
                                        uint32_t input_size);

// Writes the input so far, which the next tick would get now. `view` may be null.
int32_t tl_input_client_peek(struct tl_input_client client,
                             void *input,
                             uint32_t input_size,
                             struct tl_view *view);

// Writes the input of `tick`, to simulate or re-simulate it. A tick that was skipped gets the
// stand-in that the server will use, with `TL_INPUT_REPEATED` or `TL_INPUT_NEUTRAL`; one after the
// newest or before the history gives `TL_ERROR_NOT_FOUND`. Before the first input is committed,
// any tick gives zeros and `TL_INPUT_NEUTRAL`. `view` may be null.
int32_t tl_input_client_get(struct tl_input_client client,
                            int64_t tick,
                            void *input,
                            uint32_t input_size,
                            struct tl_view *view);

// Writes a packet that leaves at local time `now`. It holds as many of the unacknowledged inputs as
// fit in `capacity` bytes, the newest first; `64 + 2 * input_size` is always enough for one. A
// packet with no inputs still measures the link, so send them from the start.
int32_t tl_input_client_pack(struct tl_input_client client,
                             struct tl_clock clock,
                             double now,
                             void *packet,
                             uint32_t capacity,
                             uint32_t *length);

// Takes in an acknowledgement that came at local time `arrival`, and feeds `clock` with it. Gives
// `TL_OK`, `TL_CLOCK_REJECTED` or `TL_CLOCK_RESET`, like any feed. Only the first call that sees a
// restart reports it, and that is usually this one.
int32_t tl_input_client_receive(struct tl_input_client client,
                                struct tl_clock clock,
                                double arrival,
                                const void *packet,
                                uint32_t length);

// Writes the client's counters.
int32_t tl_input_client_get_stats(struct tl_input_client client,
                                  struct tl_input_client_stats *stats);

// --- The server's input buffer, one for each client ----------------------------------------------

// The most that an acknowledgement takes, in bytes.
#define TL_INPUT_MAX_ACK_SIZE 256

// Receives one client's inputs and hands out one a tick. Its calls take the server's clock, and it
// forgets its inputs when that is reset.
typedef struct tl_input_server {
    // Zero is null.
    uint64_t id;
} tl_input_server;

// What an input server has seen since it was created or cleared.
typedef struct tl_input_server_stats {
    // Set to `sizeof(tl_input_server_stats)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // Well-formed packets.
    uint64_t packets;
    // Inputs that came before their tick was taken.
    uint64_t in_time;
    // Inputs that came after it.
    uint64_t late;
    // Further copies of inputs, as most packets carry.
    uint64_t duplicates;
    // Copies of inputs that were refused for being too far in the future.
    uint64_t too_early;
    // Ticks taken.
    uint64_t ticks;
    // Ticks that got a repeated input.
    uint64_t repeated;
    // Ticks that got a neutral input.
    uint64_t neutral;
    // Ticks whose input was changed by a late one.
    uint64_t carried;
    // How many ticks the newest input is ahead of the last tick taken; negative if behind.
    int64_t ticks_ahead;
    // The median round trip in seconds, on the server's own clock; -1 until it is measured.
    double round_trip;
    // The mean deviation of the round trip, in seconds.
    double jitter;
} tl_input_server_stats;

// Creates a server for one client, from the same arguments as `tl_input_client_create`.
int32_t tl_input_server_create(const struct tl_input_config *config,
                               uint32_t input_size,
                               const struct tl_input_field *fields,
                               uint32_t field_count,
                               uint32_t field_stride,
                               struct tl_input_server *server);

// Destroys a server. A null handle is ignored.
int32_t tl_input_server_destroy(struct tl_input_server server);

// Forgets everything, ready for another client.
int32_t tl_input_server_clear(struct tl_input_server server);

// Takes in a client's packet that came at local time `arrival`. Gives `TL_OK`, or
// `TL_INPUT_DUPLICATE`, `TL_INPUT_LATE`, `TL_INPUT_TOO_EARLY` or `TL_INPUT_OTHER_SESSION`, none of
// which needs handling.
int32_t tl_input_server_receive(struct tl_input_server server,
                                struct tl_clock clock,
                                double arrival,
                                const void *packet,
                                uint32_t length);

// Takes the new inputs of the host's own player, who needs no packets, at local time `now`.
int32_t tl_input_server_receive_local(struct tl_input_server server,
                                      struct tl_clock clock,
                                      double now,
                                      struct tl_input_client client);

// Writes the input to simulate `tick` with. Ticks must rise from call to call, and may skip. Gives
// `TL_OK`, `TL_INPUT_CARRIED`, `TL_INPUT_REPEATED` or `TL_INPUT_NEUTRAL`. `view` and `info`, which
// lag compensation needs, may be null.
int32_t tl_input_server_take(struct tl_input_server server,
                             struct tl_clock clock,
                             int64_t tick,
                             void *input,
                             uint32_t input_size,
                             struct tl_view *view,
                             struct tl_input_info *info);

// Writes an acknowledgement that leaves at local time `now`. It needs a `capacity` of 40 bytes; with
// less than `TL_INPUT_MAX_ACK_SIZE`, the newest echoes win.
int32_t tl_input_server_pack(struct tl_input_server server,
                             struct tl_clock clock,
                             double now,
                             void *packet,
                             uint32_t capacity,
                             uint32_t *length);

// Writes the server's counters and measurements.
int32_t tl_input_server_get_stats(struct tl_input_server server,
                                  struct tl_input_server_stats *stats);

// =================================================================================================
// 9. Prediction
//
// The client simulates its own entity ahead of the server, and records each tick's state. When the
// server's state arrives, `tl_predictor_reconcile` compares the two, and `tl_predictor_update`
// says which ticks to simulate again. Sampling gives what to draw, with corrections smoothed.
// =================================================================================================

// --- A predictor's settings ----------------------------------------------------------------------

// Draw between the last two ticks, through any points recorded inside the last. One tick late.
#define TL_RENDER_INTERPOLATE 0

// Draw onwards from the last two ticks. On time, but it overshoots a bounce.
#define TL_RENDER_EXTRAPOLATE 1

// Draw a partial step that the game takes from the last tick. On time and exact.
#define TL_RENDER_PREDICT 2

// The local player steers the entity, on a client or on the host.
#define TL_PREDICTOR_ROLE_INPUT_AUTHORITY 0

// This machine decides the entity's state, but nobody here steers it.
#define TL_PREDICTOR_ROLE_STATE_AUTHORITY 1

// Neither: the entity is simulated here only as a guess.
#define TL_PREDICTOR_ROLE_PROXY 2

// Settings for `tl_predictor_create`. Tolerances and snap distances are in the layout's fields.
typedef struct tl_predictor_config {
    // Set by `tl_predictor_config_init`.
    uint32_t size;
    // The clock's ticks in every `tick_rate_divisor` seconds. Default 60.
    uint32_t tick_rate;
    // Default 1.
    uint32_t tick_rate_divisor;
    // How many ticks are remembered, from 2 to 4,096. It must span a round trip. Default 128.
    uint32_t history_ticks;
    // Seconds in which the visible error halves, up to 10. Zero hides nothing. Default 0.1.
    double half_life;
    // How many points one tick may have inside it, up to 64. Default 4.
    uint32_t max_points_per_tick;
    // The role to begin with. Default `TL_PREDICTOR_ROLE_INPUT_AUTHORITY`.
    uint32_t role;
    // The `TL_RENDER_` mode of the input authority. All three default to `TL_RENDER_INTERPOLATE`.
    uint32_t input_authority_mode;
    // The mode of the state authority.
    uint32_t state_authority_mode;
    // The mode of a proxy.
    uint32_t proxy_mode;
    // Zero.
    uint32_t reserved;
} tl_predictor_config;

// Fills in the defaults. `size` is `sizeof(tl_predictor_config)`.
int32_t tl_predictor_config_init(struct tl_predictor_config *config, uint32_t size);

// --- What a predictor tells the game -------------------------------------------------------------

// The prediction was within every tolerance of the authoritative state, and stands.
#define TL_PREDICTION_AGREED 60

// From `tl_predictor_reconcile`: the prediction was wrong. From `tl_predictor_update`: the game's
// state has been replaced by the authoritative one.
#define TL_PREDICTION_ROLL_BACK 61

// A state of this tick or a later one was judged before. This one is ignored.
#define TL_PREDICTION_OUT_OF_ORDER 62

// The state's tick has left the history. It is ignored.
#define TL_PREDICTION_TOO_OLD 63

// The state's tick has not been predicted yet. It is kept, and judged once it has.
#define TL_PREDICTION_AHEAD 64

// There is no state to go on from or to draw yet.
#define TL_PREDICTION_WAITING 65

// Step the state by the seconds given, then call `tl_predictor_end_partial`.
#define TL_PREDICTION_PARTIAL_STEP 66

// In `tl_correction.field`: a byte that no field describes.
#define TL_NO_FIELD 4294967295

// A misprediction, and what it takes to mend it. All zero when there was none.
typedef struct tl_correction {
    // Set to `sizeof(tl_correction)`.
    uint32_t size;
    // How many ticks to simulate again, starting from the authoritative state.
    uint32_t tick_count;
    // The first of them: the tick after that state's.
    int64_t first_tick;
    // The index of the first field out of tolerance, or `TL_NO_FIELD`.
    uint32_t field;
    // Where that field or byte is, in bytes from the start of the state.
    uint32_t offset;
    // How far out it was, in its own unit; 1 for bytes and keys.
    double distance;
} tl_correction;

// The simulation that one frame calls for.
typedef struct tl_steps {
    // Set to `sizeof(tl_steps)`.
    uint32_t size;
    // How many ticks to simulate and record, in order.
    uint32_t tick_count;
    // The first of them.
    int64_t first_tick;
    // How many of them, from the first, are not new: play no sounds or effects for those.
    uint32_t resimulated_count;
    // Zero.
    uint32_t reserved;
} tl_steps;

// What a drawn state stands for.
typedef struct tl_drawn {
    // Set to `sizeof(tl_drawn)`.
    uint32_t size;
    // The `TL_RENDER_` mode that it was drawn in.
    uint32_t mode;
    // The server time that it belongs to. Draw whatever it stands on at this time too.
    double time;
    // The last simulated tick.
    int64_t tick;
    // The seconds from that tick to the frame's `predicted_time`.
    double since_tick;
} tl_drawn;

// Totals since a predictor was created or cleared.
typedef struct tl_predictor_stats {
    // Set to `sizeof(tl_predictor_stats)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // Authoritative states that agreed with the prediction.
    uint64_t agreed;
    // Authoritative states that did not.
    uint64_t mispredicted;
    // Authoritative states ignored as out of order.
    uint64_t out_of_order;
    // Authoritative states ignored as older than the history.
    uint64_t too_old;
    // Authoritative states that arrived ahead of the prediction.
    uint64_t ahead;
    // Rollbacks. Mispredictions found between two updates share one.
    uint64_t rollbacks;
    // Ticks that rollbacks undid.
    uint64_t resimulated_ticks;
    // Corrections shown at once, because of a teleport or a field's snap distance.
    uint64_t snaps;
    // The error still being faded: the largest of any field that is not an angle or a rotation.
    double visible_error;
} tl_predictor_stats;

// --- The predictor handle ------------------------------------------------------------------------

// The predicted states of one entity, or of several in one payload. Each frame, call
// `tl_predictor_update`, simulate and record the ticks that it gives, then sample.
typedef struct tl_predictor {
    uint64_t id;
} tl_predictor;

// Creates a predictor of states of `layout`, whose tolerances and snap distances it follows. A
// null `config` means the defaults.
int32_t tl_predictor_create(const struct tl_predictor_config *config,
                            struct tl_layout layout,
                            struct tl_predictor *predictor);

// Begins a new part of the state at byte `offset`. Each part is drawn by itself, so a key or a snap
// in one neither holds nor snaps the others; all still roll back together. It allocates and forgets
// every state, so call it while setting up.
int32_t tl_predictor_split_at(struct tl_predictor predictor, uint32_t offset);

// Destroys a predictor. A null handle is ignored.
int32_t tl_predictor_destroy(struct tl_predictor predictor);

// Forgets every state and the statistics. The role and the modes stay.
int32_t tl_predictor_clear(struct tl_predictor predictor);

// Changes the role, and so the mode, from the next update on. The difference fades.
int32_t tl_predictor_set_role(struct tl_predictor predictor, uint32_t role);

// Changes the `TL_RENDER_` mode of a role from the next update on. The difference fades.
int32_t tl_predictor_set_mode(struct tl_predictor predictor, uint32_t role, uint32_t mode);

// Compares the server's `state` after `tick` with the prediction; call it as states arrive. It
// answers `TL_PREDICTION_AGREED`, `_ROLL_BACK`, `_OUT_OF_ORDER`, `_TOO_OLD` or `_AHEAD`. The next
// update does the rolling back, so the answer needs no action. `correction` may be null.
int32_t tl_predictor_reconcile(struct tl_predictor predictor,
                               int64_t tick,
                               const void *state,
                               uint32_t state_size,
                               struct tl_correction *correction);

// Begins a frame: fades the visible error and gives the ticks to simulate and record. `state` is
// the game's own, and is overwritten only when the answer is `TL_PREDICTION_ROLL_BACK`. The answer
// is `TL_PREDICTION_WAITING`, with no ticks, until the frame has started and there is a state to go
// on from. A frame of a new generation forgets every state. A host may pass null for `steps`.
// A frame from a clock of another tick rate gives `TL_ERROR_MISMATCH`.
int32_t tl_predictor_update(struct tl_predictor predictor,
                            const struct tl_frame *frame,
                            void *state,
                            uint32_t state_size,
                            struct tl_steps *steps);

// Records the state after simulating `tick`. Recording a tick again forgets the later ones, and
// the difference fades. Ticks that were left out keep the state before them.
int32_t tl_predictor_record(struct tl_predictor predictor,
                            int64_t tick,
                            const void *state,
                            uint32_t state_size);

// Records a point inside `tick`, such as a bounce, for the drawn path to go through. Call it while
// simulating that tick, and again when re-simulating it. `fraction` runs from 0 at the tick before
// to 1 at `tick`, and must not fall from one point to the next.
int32_t tl_predictor_record_point(struct tl_predictor predictor,
                                  int64_t tick,
                                  double fraction,
                                  const void *state,
                                  uint32_t state_size);

// Copies the recorded state of `tick`, or fails with `TL_ERROR_NOT_FOUND`. With it, entities that
// agreed can be rolled back along with one that did not.
int32_t tl_predictor_get_state(struct tl_predictor predictor,
                               int64_t tick,
                               void *state,
                               uint32_t state_size);

// Writes the state to draw, once this frame's ticks are recorded; until then, the last frame's. In
// `TL_RENDER_PREDICT` it is extrapolated, for a partial step to improve on. With nothing to draw
// yet, it answers `TL_PREDICTION_WAITING` and writes nothing. `drawn` may be null.
int32_t tl_predictor_sample(struct tl_predictor predictor,
                            void *state,
                            uint32_t state_size,
                            struct tl_drawn *drawn);

// In `TL_RENDER_PREDICT`, writes the last fixed state, the input that the next tick is going to
// get and the seconds since the last one, and answers `TL_PREDICTION_PARTIAL_STEP`. In other modes,
// or under 50 microseconds, it answers `TL_OK` and writes nothing: the sample stands. For an entity
// that nobody here steers, pass a null `inputs` handle; `input` is then not used.
int32_t tl_predictor_begin_partial(struct tl_predictor predictor,
                                   struct tl_input_client inputs,
                                   void *state,
                                   uint32_t state_size,
                                   void *input,
                                   uint32_t input_size,
                                   double *seconds);

// Adds the fading error to the result of a partial step, which is then ready to draw.
int32_t tl_predictor_end_partial(struct tl_predictor predictor, void *state, uint32_t state_size);

// The totals so far.
int32_t tl_predictor_get_stats(struct tl_predictor predictor, struct tl_predictor_stats *stats);

// =================================================================================================
// 10. Lag compensation
//
// The server records every tick's poses and hitboxes. A query takes the view that came with a
// player's input, and tests a ray or a sphere against the world as that player saw it.
// =================================================================================================

// --- Creating a history, and asking what it holds ------------------------------------------------

// The server's history of hitboxes, in which shots are judged as the shooter saw them.
typedef struct tl_rewind {
    uint64_t id;
} tl_rewind;

// Durations are seconds, up to 10 unless stated. The whole history may take up to 1 GiB.
typedef struct tl_rewind_config {
    // Set by `tl_rewind_config_init`.
    uint32_t size;
    // Entities at once, up to 65,536. One keeps its place for a tick after its last record.
    // Default 128.
    uint32_t max_entities;
    // Hitboxes in one tick, of all entities together, up to 1,048,576. Default 2,048.
    uint32_t max_hitboxes;
    // Zero.
    uint32_t reserved;
    // How much is kept: `max_rewind` and the longest entity delay or send interval, up to 60.
    // Default 1.
    double history;
    // The furthest any claim may reach back from the newest tick, up to `history`. Default 0.75.
    double max_rewind;
    // How far past its round trip a claim may reach: room for the jitter buffer and a few lost
    // packets. Default 0.35.
    double link_margin;
    // The furthest apart that a view's two snapshots may be. Default 0.25.
    double max_snapshot_gap;
    // How long starved clients extrapolate: the interpolator's own limit. Default 0.1.
    double max_extrapolation;
    // How many clients can have send schedules of their own, up to 4,096. Default 256.
    uint32_t max_viewers;
    // Zero.
    uint32_t reserved2;
} tl_rewind_config;

// What a history holds.
typedef struct tl_rewind_stats {
    // Set to `sizeof(tl_rewind_stats)`.
    uint32_t size;
    // How many ticks.
    uint32_t ticks;
    // The first of them; zero if there are none.
    int64_t oldest_tick;
    // The last of them; zero if there are none.
    int64_t newest_tick;
    // Entities in the newest tick.
    uint32_t entities;
    // Hitboxes in the newest tick.
    uint32_t hitboxes;
    // The memory set aside for records and hitboxes.
    uint64_t bytes;
} tl_rewind_stats;

// Fills in the defaults. Pass `sizeof(tl_rewind_config)`.
int32_t tl_rewind_config_init(struct tl_rewind_config *config, uint32_t size);

// Allocates all that the history will ever need. It takes its tick rate from the server's `clock`,
// and does not use the clock again.
int32_t tl_rewind_create(const struct tl_rewind_config *config,
                         struct tl_clock clock,
                         struct tl_rewind *rewind);

// Frees the history. A null handle is ignored.
int32_t tl_rewind_destroy(struct tl_rewind rewind);

// Forgets every tick, as for a new session.
int32_t tl_rewind_clear(struct tl_rewind rewind);

// What the history holds now.
int32_t tl_rewind_get_stats(struct tl_rewind rewind, struct tl_rewind_stats *stats);

// --- Taking down each tick's entities and hitboxes -----------------------------------------------

// In `tl_hitbox.shape`: a ball of `radius`.
#define TL_SHAPE_SPHERE 0

// In `tl_hitbox.shape`: all within `radius` of the segment from `-extent` to `extent`.
#define TL_SHAPE_CAPSULE 1

// In `tl_hitbox.shape`: a box from `-extent` to `extent`.
#define TL_SHAPE_BOX 2

// In `tl_rewind_body.flags`: the pose is relative to `parent`.
#define TL_BODY_HAS_PARENT 1

// In `tl_rewind_body.flags`: clients pose its hitboxes by an animation of their own, rather than by
// blending two snapshots. They are then taken between the nearest ticks.
#define TL_BODY_ANIMATED 2

// In `tl_rewind_body`: blended evenly, and held when snapshots stop.
#define TL_DRAWN_LINEAR 0

// In `tl_rewind_body`: blended evenly, and carried on from the last two snapshots when they stop.
#define TL_DRAWN_EXTRAPOLATED 1

// In `tl_rewind_body`: blended evenly, and carried on by the velocity when snapshots stop.
#define TL_DRAWN_BY_VELOCITY 2

// In `tl_rewind_body`: blended along a Hermite curve through the velocity, and carried on by it.
#define TL_DRAWN_HERMITE 3

// For `tl_rewind_mark_sent`: every client.
#define TL_REWIND_ALL_VIEWERS 4294967295

// One part of an entity that can be hit, placed relative to the entity's root.
typedef struct tl_hitbox {
    // Set to `sizeof(tl_hitbox)`. In an array, the first one's counts for all.
    uint32_t size;
    // A `TL_SHAPE_` constant.
    uint32_t shape;
    // A query finds the hitbox if they share a bit. Zero turns it off, but not all of a body's may be.
    uint32_t layers;
    // Of a sphere or a capsule, and then above zero.
    float radius;
    // Where its centre is.
    float center[3];
    // Before rotation: a box's half sizes, or from a capsule's centre to the centre of one end.
    float extent[3];
    // A quaternion: x, y, z, w. It is normalized, and all zeros mean no rotation.
    float rotation[4];
} tl_hitbox;

// An entity at one tick, as its snapshot tells clients. Every field but `size` may be zero.
typedef struct tl_rewind_body {
    // Set to `sizeof(tl_rewind_body)`.
    uint32_t size;
    // `TL_BODY_` bits.
    uint32_t flags;
    // The game's own id for it.
    uint64_t entity;
    // With `TL_BODY_HAS_PARENT`, what it rides on: an entity recorded earlier in the same tick.
    // Parents may stand 8 deep.
    uint64_t parent;
    // Of its root, in the game's own units.
    double position[3];
    // A quaternion: x, y, z, w. It is normalized, and all zeros mean no rotation.
    double rotation[4];
    // Seconds by which clients draw this entity behind their render time.
    double delay;
    // Records whose counts differ are never blended.
    uint32_t teleports;
    // A `TL_DRAWN_` constant, to match the position's field in the clients' layout.
    uint32_t position_drawn;
    // A `TL_DRAWN_` constant, to match the rotation's field.
    uint32_t rotation_drawn;
    // Zero.
    uint32_t reserved;
    // Units a second, if `position_drawn` needs it.
    double velocity[3];
    // Radians a second about the parent's axes, if `rotation_drawn` needs it.
    double angular_velocity[3];
} tl_rewind_body;

// Starts the records of `tick`, which must be later than the last. An entity that is not recorded
// in it has ceased to exist. A tick over a second back, as from a new clock, starts afresh.
int32_t tl_rewind_begin_tick(struct tl_rewind rewind, int64_t tick);

// Records an entity as it is at the end of the tick that was last begun. Hitboxes are blended with
// those at the same place in its other records; a platform may have none.
int32_t tl_rewind_record(struct tl_rewind rewind,
                         const struct tl_rewind_body *body,
                         const struct tl_hitbox *hitboxes,
                         uint32_t count,
                         uint32_t stride);

// For entities that are not in every snapshot: says that this tick's records of them went to
// `viewer`, a client's number below `max_viewers` or `TL_REWIND_ALL_VIEWERS`. From its first mark
// on, an entity is blended only between the ticks marked for the viewer.
int32_t tl_rewind_mark_sent(struct tl_rewind rewind,
                            uint32_t viewer,
                            const uint64_t *entities,
                            uint32_t count);

// --- What every query begins with: whose view it is, and how much of it is granted ---------------

// The claim was not granted as it was made; `tl_rewind_grant.clamp` says why.
#define TL_REWIND_CLAMPED 80

// The ray met nothing, and the hit was not written.
#define TL_REWIND_MISS 81

// There were more results than the array holds.
#define TL_REWIND_TRUNCATED 82

// In `tl_rewind_grant.clamp`: the view was granted as claimed.
#define TL_CLAMP_NONE 0

// In `tl_rewind_grant.clamp`: it lies after the input's tick, or after the newest record.
#define TL_CLAMP_FUTURE 1

// In `tl_rewind_grant.clamp`: it reaches back further than `max_rewind`.
#define TL_CLAMP_MAXIMUM 2

// In `tl_rewind_grant.clamp`: it reaches back further than the round trip and `link_margin`.
#define TL_CLAMP_LINK 3

// In `tl_rewind_grant.clamp`: it lies before the oldest record.
#define TL_CLAMP_HISTORY 4

// In `tl_rewind_grant.clamp`: the time stands, but the snapshots it names do not, so the nearest
// ticks are blended.
#define TL_CLAMP_SNAPSHOTS 5

// In `tl_rewind_query.flags`: find only the nearest hitbox of each entity.
#define TL_QUERY_ONE_PER_ENTITY 1

// Who is looking, and what they may hit. Every query also takes the view that came with the input;
// a null view means the world at `tick`, with no rewind.
typedef struct tl_rewind_query {
    // Set by `tl_rewind_query_init`.
    uint32_t size;
    // `TL_QUERY_` bits. Default none.
    uint32_t flags;
    // The tick of the input that carries the shot. It has no default, and must be set.
    int64_t tick;
    // The client's round trip in seconds, as the server measured it. Default 0, as for the host.
    // A negative one has not been measured yet, and counts as 0.
    double round_trip;
    // The server time at which the input arrived. The time for which it then waited for `tick`,
    // as under an input delay, does not count against the client. Default 2^32.
    double arrived;
    // The client's number in `tl_rewind_mark_sent`. Default 0.
    uint32_t viewer;
    // Only hitboxes that share a bit with this are found. Not zero. Default all bits.
    uint32_t layers;
    // How many of `ignored` are set. Default 0.
    uint32_t ignored_count;
    // How many of `predicted` are set. Default 0.
    uint32_t predicted_count;
    // Entities that rays and spheres pass through: the shooter, say, and their vehicle.
    uint64_t ignored[8];
    // Entities that the client predicts, such as platforms. They are taken at `predicted_time`,
    // while what rides on them is still rewound.
    uint64_t predicted[16];
    // The server time at which `predicted` entities are taken, within the same bounds as the
    // render time. The default, 2^32, means `tick`, which suits a shooter who rides them. For
    // any other, pass the `tl_drawn.time` of the shot, sent in an aim field of the input.
    double predicted_time;
    // Above zero, a ray sweeps a sphere. A hit's distance is then that of the centre, and its
    // point where the two touch.
    double ray_radius;
} tl_rewind_query;

// The verdict on a claim, in seconds of server time.
typedef struct tl_rewind_grant {
    // Set to `sizeof(tl_rewind_grant)`.
    uint32_t size;
    // A `TL_CLAMP_` constant.
    uint32_t clamp;
    // The render time that was claimed.
    double requested_time;
    // The render time that queries use.
    double granted_time;
    // The record blended from.
    double from_time;
    // The record blended towards. The client was starved if `granted_time` is later.
    double to_time;
} tl_rewind_grant;

// Fills in the defaults. Pass `sizeof(tl_rewind_query)`.
int32_t tl_rewind_query_init(struct tl_rewind_query *query, uint32_t size);

// Says how much of a view is granted: `TL_OK` or `TL_REWIND_CLAMPED`. Every query makes the same
// check by itself. `grant` may be null.
int32_t tl_rewind_check_claim(struct tl_rewind rewind,
                              const struct tl_rewind_query *query,
                              const struct tl_view *view,
                              struct tl_rewind_grant *grant);

// --- Rays and spheres ----------------------------------------------------------------------------

// A shot.
typedef struct tl_ray {
    // Set to `sizeof(tl_ray)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // Where it starts, in the world.
    double origin[3];
    // Where it points; any length but zero.
    double direction[3];
    // How far it goes: above zero, and perhaps infinite.
    double max_distance;
} tl_ray;

// A blast or a swing.
typedef struct tl_sphere {
    // Set to `sizeof(tl_sphere)`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // Where it is, in the world.
    double center[3];
    // How far it reaches.
    double radius;
} tl_sphere;

// A hitbox that a query found.
typedef struct tl_rewind_hit {
    // Set to `sizeof(tl_rewind_hit)`. In an array, the first one's counts for all.
    uint32_t size;
    // The hitbox's place in the list that was recorded.
    uint32_t hitbox;
    // Whose it is.
    uint64_t entity;
    // From the ray's origin or the sphere's centre to `point`; zero if that is inside the hitbox.
    double distance;
    // Where the ray enters, or the nearest point to the sphere's centre, in the rewound world.
    double point[3];
    // Out of the surface. From inside, it is against the ray, or zero for a sphere.
    double normal[3];
    // The hitbox's layers.
    uint32_t layers;
    // Zero.
    uint32_t reserved;
} tl_rewind_hit;

// Finds the first hitbox along a ray: `TL_OK` for a hit, or `TL_REWIND_MISS`.
int32_t tl_rewind_raycast(struct tl_rewind rewind,
                          const struct tl_rewind_query *query,
                          const struct tl_view *view,
                          const struct tl_ray *ray,
                          struct tl_rewind_hit *hit);

// Finds every hitbox along a ray, nearest first. If they do not all fit, the nearest are kept and
// the status is `TL_REWIND_TRUNCATED`. `count` is how many were written or, if `capacity` is zero,
// how many there are.
int32_t tl_rewind_raycast_all(struct tl_rewind rewind,
                              const struct tl_rewind_query *query,
                              const struct tl_view *view,
                              const struct tl_ray *ray,
                              struct tl_rewind_hit *hits,
                              uint32_t capacity,
                              uint32_t stride,
                              uint32_t *count);

// Finds every hitbox that touches a sphere, nearest to its centre first. The results are as those
// of `tl_rewind_raycast_all`.
int32_t tl_rewind_overlap_sphere(struct tl_rewind rewind,
                                 const struct tl_rewind_query *query,
                                 const struct tl_view *view,
                                 const struct tl_sphere *sphere,
                                 struct tl_rewind_hit *hits,
                                 uint32_t capacity,
                                 uint32_t stride,
                                 uint32_t *count);

// --- Rewound poses, for games that use their engine's physics ------------------------------------

// An entity's root in the world, with its parents applied.
typedef struct tl_rewind_pose {
    // Set to `sizeof(tl_rewind_pose)`. In an array, the first one's counts for all.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // Whose it is.
    uint64_t entity;
    // In the game's own units.
    double position[3];
    // A quaternion: x, y, z, w.
    double rotation[4];
} tl_rewind_pose;

// Where the client saw one entity; `TL_ERROR_NOT_FOUND` if it was not alive then. The query's
// `layers` and `ignored` apply to rays and spheres only.
int32_t tl_rewind_get_pose(struct tl_rewind rewind,
                           const struct tl_rewind_query *query,
                           const struct tl_view *view,
                           uint64_t entity,
                           struct tl_rewind_pose *pose);

// Where the client saw every entity that was alive. The status and `count` are as those of
// `tl_rewind_raycast_all`.
int32_t tl_rewind_get_poses(struct tl_rewind rewind,
                            const struct tl_rewind_query *query,
                            const struct tl_view *view,
                            struct tl_rewind_pose *poses,
                            uint32_t capacity,
                            uint32_t stride,
                            uint32_t *count);

// An entity's hitboxes as the client saw them, relative to its pose. The status and `count` are as
// those of `tl_rewind_raycast_all`.
int32_t tl_rewind_get_hitboxes(struct tl_rewind rewind,
                               const struct tl_rewind_query *query,
                               const struct tl_view *view,
                               uint64_t entity,
                               struct tl_hitbox *hitboxes,
                               uint32_t capacity,
                               uint32_t stride,
                               uint32_t *count);

// =================================================================================================
// 11. Synchronized motion
//
// Doors, lifts and trains need no snapshots: they are functions of time. The server gives an order
// with a start time and replicates the small struct that results. Every machine then samples the
// same position for the same time.
// =================================================================================================

// --- The timestamp function, and dates in 100 ns ticks -------------------------------------------

// In `tl_progress.flags`: the start has come.
#define TL_PROGRESS_STARTED 1

// In `tl_progress.flags`: the end has come.
#define TL_PROGRESS_FINISHED 2

// When something starts and how long it takes. Replicate it; it never grows.
typedef struct tl_timestamp {
    // The server time at which alpha leaves 0.
    double start;
    // The seconds that alpha takes to reach 1. With zero, it is finished at its start.
    double duration;
} tl_timestamp;

// How far a timestamp has come. Durations are in seconds.
typedef struct tl_progress {
    // Set to `sizeof(tl_progress)`.
    uint32_t size;
    // `TL_PROGRESS_` bits.
    uint32_t flags;
    // 0 until the start and 1 at the end. Unless clamped, it goes on rising.
    double alpha;
    // `1 - alpha`.
    double inverse_alpha;
    // The time until the end, any wait for the start included. Never negative.
    double time_left;
    // The time since the start. Never negative and, if clamped, at most `duration`.
    double elapsed;
    // `duration - elapsed`.
    double inverse_elapsed;
    // The timestamp's duration.
    double duration;
    // The whole durations gone by: at most 1 if clamped.
    uint64_t rounds;
} tl_progress;

// One moment on both the server's calendar and its network clock. With it, clients convert dates
// without trusting their own calendar. Replicate it; it never grows.
typedef struct tl_utc_anchor {
    // The moment in 100 ns ticks since the year 1: `FDateTime::GetTicks` or `DateTime.Ticks`.
    int64_t utc_ticks;
    // The same moment in server time.
    double time;
} tl_utc_anchor;

// The progress at `now + clock_difference`. The difference is the server's clock minus the one
// that gave `now`: zero for any time from a `tl_frame`. If `clamp` is not 0, alpha stops at 1.
int32_t tl_timestamp_progress(const struct tl_timestamp *timestamp,
                              double now,
                              double clock_difference,
                              uint32_t clamp,
                              struct tl_progress *progress);

// `tl_timestamp_progress` in 100 ns ticks, which are subtracted as integers. `start` and `now` are
// `FDateTime` or `DateTime` ticks; the other two are `FTimespan` or `TimeSpan` ticks.
int32_t tl_timestamp_progress_utc(int64_t start,
                                  int64_t duration,
                                  int64_t now,
                                  int64_t clock_difference,
                                  uint32_t clamp,
                                  struct tl_progress *progress);

// A span of 100 ns ticks in seconds. Spans of up to 17 years convert back exactly.
double tl_timespan_to_seconds(int64_t ticks);

// The nearest count of 100 ns ticks.
int32_t tl_timespan_from_seconds(double seconds, int64_t *ticks);

// The server time of a date.
int32_t tl_utc_to_time(const struct tl_utc_anchor *anchor, int64_t utc_ticks, double *time);

// The date at a server time.
int32_t tl_utc_from_time(const struct tl_utc_anchor *anchor, double time, int64_t *utc_ticks);

// --- The easing curves ---------------------------------------------------------------------------

// Constant speed. Curves 0 to 13 are Unreal's `EEasingFunc`, with its numbers.
#define TL_CURVE_LINEAR 0

// `steps` level values, both ends included. As in Unreal, fewer than 2 never leave the start.
#define TL_CURVE_STEP 1

// A quarter of a sine wave, starting slowly.
#define TL_CURVE_SINUSOIDAL_IN 2

// A quarter of a sine wave, ending slowly.
#define TL_CURVE_SINUSOIDAL_OUT 3

// Half a sine wave.
#define TL_CURVE_SINUSOIDAL_IN_OUT 4

// Alpha to the power of `exponent`.
#define TL_CURVE_EASE_IN 5

// `TL_CURVE_EASE_IN` mirrored.
#define TL_CURVE_EASE_OUT 6

// `TL_CURVE_EASE_IN`, then `TL_CURVE_EASE_OUT`.
#define TL_CURVE_EASE_IN_OUT 7

// Doubles ten times. As in Unreal, it starts with a jump of 1/1024.
#define TL_CURVE_EXPO_IN 8

// `TL_CURVE_EXPO_IN` mirrored.
#define TL_CURVE_EXPO_OUT 9

// `TL_CURVE_EXPO_IN`, then `TL_CURVE_EXPO_OUT`.
#define TL_CURVE_EXPO_IN_OUT 10

// A quarter of a circle, starting slowly.
#define TL_CURVE_CIRCULAR_IN 11

// A quarter of a circle, ending slowly.
#define TL_CURVE_CIRCULAR_OUT 12

// `TL_CURVE_CIRCULAR_IN`, then `TL_CURVE_CIRCULAR_OUT`.
#define TL_CURVE_CIRCULAR_IN_OUT 13

// The cubic that starts and ends at rest.
#define TL_CURVE_SMOOTHSTEP 14

// A `TL_CURVE_` at `alpha`; outside 0 to 1 it rests at the nearer end. `exponent` (1/64 to 64) and
// `steps` (up to 65,535) count only for the curves that name them. `slope`, which may be null, is
// the derivative of `value` by alpha, at most 1,000.
int32_t tl_ease(uint32_t curve,
                double exponent,
                uint32_t steps,
                double alpha,
                double *value,
                double *slope);

// --- What movers, trains and game time share -----------------------------------------------------

// The order was being carried out already, or the received state is the one held. Nothing changed.
#define TL_MOTION_UNCHANGED 100

// Orders came so fast that this one starts later than asked, to keep the recent past.
#define TL_MOTION_POSTPONED 101

// The train must brake harder than asked, to stop in time.
#define TL_MOTION_HARD_STOP 102

// The received change had already begun. Samples with the blend glide onto the true path.
#define TL_MOTION_LATE 103

// The received state is older than the one held, and was ignored.
#define TL_MOTION_OUTDATED 104

// In `tl_motion_sample.flags`: it has come to rest with no order left.
#define TL_MOTION_FLAG_FINISHED 1

// In `tl_motion_sample.flags`: the blend still moves it off its true path.
#define TL_MOTION_FLAG_BLENDING 2

// Where a mover or a train is at one time.
typedef struct tl_motion_sample {
    // Set to `sizeof(tl_motion_sample)`.
    uint32_t size;
    // `TL_MOTION_FLAG_` bits.
    uint32_t flags;
    // A mover's value, or a train's distance.
    double value;
    // The change of `value` per second.
    double velocity;
    // Where the latest order leads, even before it starts. For a train that was told to
    // accelerate, where it reaches its speed.
    double target;
    // When the latest order first reaches `target`. A mover with no order yet gives -2^32.
    double arrival_time;
    // The whole cycles of a repeating trip so far.
    uint64_t rounds;
} tl_motion_sample;

// One client's distance from the true path of one mover, train or game time. Zero it at first and
// after a reset of the clock: the next state received is then shown at once. The `_receive` calls
// keep it. It is for drawing only, is not replicated, and never grows.
typedef struct tl_motion_blend {
    // When the late news came; with no gap to close, when the held state did.
    double start;
    // The seconds over which the gap closes.
    double duration;
    // The value shown at `start`.
    double shown;
    // The shown value minus the true one, at `start`.
    double offset;
    // The shown velocity minus the true one, at `start`.
    double velocity_offset;
    // 1 once a state has been received.
    uint64_t has_heard;
} tl_motion_blend;

// Where the clock stood when one mover, train or game time last followed it. Zero it at first; the
// `_follow` calls keep it. It is not replicated, and never grows.
typedef struct tl_motion_timeline {
    // Of the last started frame.
    uint64_t clock_id;
    // Of that frame.
    double server_time;
    // Of that frame.
    uint32_t generation;
    // 1 once there has been one.
    uint32_t started;
} tl_motion_timeline;

// What a change must get through on its way to the clients. Durations are in seconds.
typedef struct tl_schedule_config {
    // Set by `tl_schedule_config_init`.
    uint32_t size;
    // How many sends in a row may be lost. Default: 2.
    uint32_t losses;
    // The time between sends of the state; on a reliable channel, its resend time. Default: 1/30.
    double send_interval;
    // Room for jitter in both directions, the input buffer and a frame. Default: 0.075.
    double margin;
    // The longest lead, so that one bad link does not hold everyone up. Default: 0.5.
    double max_lead;
} tl_schedule_config;

// Fills in the defaults. Pass `sizeof(tl_schedule_config)`.
int32_t tl_schedule_config_init(struct tl_schedule_config *config, uint32_t size);

// The earliest `start` for an order given at server time `now`, such that clients with these round
// trips, in seconds, hear of it before their predicted time gets there. With no clients, `now`.
// A negative round trip has not been measured yet, and is skipped.
int32_t tl_schedule_start(const struct tl_schedule_config *config,
                          double now,
                          const double *round_trips,
                          uint32_t client_count,
                          double *start);

// --- Doors, lifts and moving platforms -----------------------------------------------------------

// On arrival, a mover stays.
#define TL_REPEAT_ONCE 0

// On arrival, a mover jumps back to where the trip began, and goes again.
#define TL_REPEAT_LOOP 1

// On arrival, a mover retraces its way, and goes again.
#define TL_REPEAT_PING_PONG 2

// One eased number, such as how open a door is or a lift's height, with its last four trips.
// Zeroed, it rests at 0. Replicate all 232 bytes; it never grows, and every call checks it.
typedef struct tl_mover {
    // Rises with every change, so a sender can tell when to replicate.
    uint32_t revision;
    // How many trips `data` holds.
    uint32_t count;
    // Private. Replicate it bit for bit.
    uint64_t data[28];
} tl_mover;

// How a mover travels. Durations are in seconds.
typedef struct tl_trip_config {
    // Set by `tl_trip_config_init`.
    uint32_t size;
    // A `TL_CURVE_`. Default: `TL_CURVE_SMOOTHSTEP`.
    uint32_t curve;
    // The levels of `TL_CURVE_STEP`, up to 65,535. Default: 2.
    uint32_t steps;
    // A `TL_REPEAT_`. Default: `TL_REPEAT_ONCE`.
    uint32_t repeat;
    // The power of the `TL_CURVE_EASE_` curves, from 1/64 to 64. Default: 2.
    double exponent;
    // The mean speed, in units per second; infinity arrives at once. Default: 1.
    double speed;
    // If above zero, the time taken whatever the distance, in place of `speed`. Default: 0.
    double duration;
    // A repeating trip's wait at the target. Default: 0.
    double dwell_at_target;
    // A repeating trip's wait each time it is back where it began. Default: 0.
    double dwell_at_origin;
    // The longest time over which an interrupted trip's velocity gives way. Default: 0.25.
    double turn_time;
} tl_trip_config;

// Fills in the defaults. Pass `sizeof(tl_trip_config)`.
int32_t tl_trip_config_init(struct tl_trip_config *config, uint32_t size);

// Makes a mover that rests at `value`.
int32_t tl_mover_init(struct tl_mover *mover, double value);

// From `start` on, travels from wherever it then is to `target`. Orders that would have begun at
// or after `start` are cancelled. `now` is the present server time, and `start` no earlier.
// Outcomes: `TL_MOTION_UNCHANGED`, `TL_MOTION_POSTPONED`.
int32_t tl_mover_send(struct tl_mover *mover,
                      const struct tl_trip_config *config,
                      double now,
                      double start,
                      double target);

// From `start` on, stays wherever it then is. Outcomes: as for `tl_mover_send`.
int32_t tl_mover_stop(struct tl_mover *mover, double now, double start);

// The motion at `time`. With a null `blend` it is the true motion, to simulate and rewind with.
int32_t tl_mover_sample(const struct tl_mover *mover,
                        const struct tl_motion_blend *blend,
                        double time,
                        struct tl_motion_sample *sample);

// Takes `incoming` from the server into `mover`. `time` is the time being drawn; if the news is
// late, `blend` closes the gap over `blend_time` seconds, for which 0.25 is a good start.
// Outcomes: `TL_MOTION_LATE`, `TL_MOTION_UNCHANGED`, `TL_MOTION_OUTDATED`.
int32_t tl_mover_receive(struct tl_mover *mover,
                         struct tl_motion_blend *blend,
                         const struct tl_mover *incoming,
                         double time,
                         double blend_time);

// Call it with every frame, to outlast a reset or a new clock; it then gives `TL_CLOCK_RESET`. A
// client passes the last state that arrived as `incoming`, taken or not, and goes on from that. The
// server passes null: its motion carries on in the new time, and must be replicated again. `blend`
// may be null.
int32_t tl_mover_follow(struct tl_mover *mover,
                        struct tl_motion_blend *blend,
                        struct tl_motion_timeline *timeline,
                        const struct tl_frame *frame,
                        const struct tl_mover *incoming);

// --- Movers that serve stops: lifts, doors and trams ---------------------------------------------

// A lift's frame has not started or, on a client, no state has come. Nothing was written.
#define TL_LIFT_WAITING 106

// A lift has no departure or arrival to report. Nothing was written.
#define TL_LIFT_NO_EVENT 107

// A lift goes to the nearest call in its direction, and turns when there is none.
#define TL_LIFT_SERVICE_ON_CALL 0

// A lift goes to every stop in rising order, then to the first again.
#define TL_LIFT_SERVICE_LOOP 1

// A lift goes to every stop up to the last, then to every stop back.
#define TL_LIFT_SERVICE_SHUTTLE 2

// A lift set off for `target`, or turned towards it while under way.
#define TL_LIFT_EVENT_DEPARTED 0

// A lift came to rest.
#define TL_LIFT_EVENT_ARRIVED 1

// A mover with stops: a lift, a door or a tram. Every machine makes the same one, advances it in
// each frame and polls its events. The server serves it and replicates its state.
typedef struct tl_lift {
    uint64_t id;
} tl_lift;

// How a lift serves its stops, which count from 0.
typedef struct tl_lift_config {
    // Set by `tl_lift_config_init`.
    uint32_t size;
    // A `TL_LIFT_SERVICE_`. Default: on call.
    uint32_t service;
    // The stop at which it begins. Default 0.
    int32_t start_stop;
    // Where it goes when on call with no calls, as a door that shuts by itself. Default -1: nowhere.
    int32_t home_stop;
    // The seconds for which it waits at a stop. Default 2.
    double dwell;
    // The length of a closed track, round which the value rises for ever. Default 0: a line.
    double lap_length;
    // The seconds over which late news is blended in, up to 10. Default 0.25.
    double blend_time;
} tl_lift_config;

// A lift at the time being drawn.
typedef struct tl_lift_status {
    // Set to `sizeof(tl_lift_status)`.
    uint32_t size;
    // `TL_MOTION_FLAG_` bits.
    uint32_t flags;
    // The value to draw.
    double value;
    // Its change per second.
    double velocity;
    // When it reaches `target`.
    double arrival_time;
    // The stop at which it stands; -1 under way or between stops.
    int32_t stop;
    // The stop of its latest order, even before that starts; -1 if it was halted between stops.
    int32_t target;
    // On the server, a bit for each stop whose call is waiting.
    uint64_t calls;
} tl_lift_status;

// A departure or an arrival.
typedef struct tl_lift_event {
    // Set to `sizeof(tl_lift_event)`.
    uint32_t size;
    // A `TL_LIFT_EVENT_`.
    uint32_t kind;
    // The server time at which it happened.
    double time;
    // Where it happened; -1 between stops.
    int32_t stop;
    // Where the trip leads; for an arrival, the same as `stop`.
    int32_t target;
} tl_lift_event;

// Fills in the defaults. Pass `sizeof(tl_lift_config)`.
int32_t tl_lift_config_init(struct tl_lift_config *config, uint32_t size);

// Makes a lift with 1 to 64 rising `stops`: heights, distances along a path, or 0 and 1 for a door.
// A null `config` or `trip` means the defaults.
int32_t tl_lift_create(const struct tl_lift_config *config,
                       const struct tl_trip_config *trip,
                       const double *stops,
                       uint32_t count,
                       struct tl_lift *lift);

// Frees a lift. A null handle is ignored.
int32_t tl_lift_destroy(struct tl_lift lift);

// Begins a frame, in which it is drawn at server time `time`. `status` may be null. Outcomes:
// `TL_LIFT_WAITING`, and `TL_CLOCK_RESET`, after which the server replicates the state again.
int32_t tl_lift_advance(struct tl_lift lift,
                        const struct tl_frame *frame,
                        double time,
                        struct tl_lift_status *status);

// The next departure or arrival up to the time being drawn, or `TL_LIFT_NO_EVENT`. Each comes once
// and in order, and none from before this machine joined.
int32_t tl_lift_poll_event(struct tl_lift lift, struct tl_lift_event *next);

// On the server, in each frame: schedules the next trip for `start` once the dwell is over by then.
// `now` is the present server time. Unless it gives `TL_MOTION_UNCHANGED`, replicate the state.
int32_t tl_lift_serve(struct tl_lift lift, double now, double start);

// On the server: asks for a stop in its turn. A call for the stop at which it stands begins the
// dwell anew.
int32_t tl_lift_call(struct tl_lift lift, int32_t stop);

// On the server: from `start` on, goes straight to `stop`, even under way or held. Outcomes: as for
// `tl_mover_send`.
int32_t tl_lift_send(struct tl_lift lift, double now, double start, int32_t stop);

// On the server: from `start` on, stays wherever it then is. Hold it to keep it there. Outcomes: as
// for `tl_mover_send`.
int32_t tl_lift_stop(struct tl_lift lift, double now, double start);

// While `held` is not zero, `tl_lift_serve` schedules no departure. One already scheduled still goes.
int32_t tl_lift_set_held(struct tl_lift lift,
                         uint32_t held);

// 1 while it is held, or else 0.
int32_t tl_lift_get_held(struct tl_lift lift, uint32_t *held);

// Changes how later trips travel. They must not repeat: a lift does so by its service.
int32_t tl_lift_set_trip(struct tl_lift lift, const struct tl_trip_config *trip);

// How later trips travel.
int32_t tl_lift_get_trip(struct tl_lift lift, struct tl_trip_config *trip);

// What to replicate, and to pass to `tl_mover_sample` for the true motion at any time.
int32_t tl_lift_get_state(struct tl_lift lift, struct tl_mover *mover);

// On a client: takes the server's state, whenever it comes. Outcomes: as for `tl_mover_receive`.
int32_t tl_lift_receive(struct tl_lift lift, const struct tl_mover *incoming);

// --- A distance along a track, driven by timestamped actions -------------------------------------

// A signed distance along a track, with its last six actions. Zeroed, it stands at 0. Replicate
// all 392 bytes; it never grows, and every call checks it.
typedef struct tl_train {
    // Rises with every change, so a sender can tell when to replicate.
    uint32_t revision;
    // How many actions `data` holds.
    uint32_t count;
    // Private. Replicate it bit for bit.
    uint64_t data[48];
} tl_train;

// Makes a train that passes `distance` at `time`, at a steady `speed`.
int32_t tl_train_init(struct tl_train *train, double time, double distance, double speed);

// From `start` on, speeds up or slows down to the signed `speed`, by `acceleration` units per
// second squared. Like every action, it cancels those that would have begun at or after `start`.
// `now` is the present server time. Outcomes: `TL_MOTION_UNCHANGED`, `TL_MOTION_POSTPONED`.
int32_t tl_train_accelerate(struct tl_train *train,
                            double now,
                            double start,
                            double speed,
                            double acceleration);

// From `start` on, slows down by `braking` units per second squared until it stands.
// Outcomes: as for `tl_train_accelerate`.
int32_t tl_train_brake(struct tl_train *train, double now, double start, double braking);

// From `start` on, drives to `distance` at up to `top_speed`, and stops exactly there. It reverses
// if that lies behind it. Outcomes: those of `tl_train_accelerate`, and `TL_MOTION_HARD_STOP`.
int32_t tl_train_stop_at(struct tl_train *train,
                         double now,
                         double start,
                         double distance,
                         double top_speed,
                         double acceleration,
                         double braking);

// At `start`, jumps to `distance` and a steady `speed`. Unlike `tl_train_init` it keeps the past,
// and clients take it as the newer state. Outcomes: as for `tl_train_accelerate`.
int32_t tl_train_place(struct tl_train *train,
                       double now,
                       double start,
                       double distance,
                       double speed);

// The motion at `time`. With a null `blend` it is the true motion, to simulate and rewind with.
int32_t tl_train_sample(const struct tl_train *train,
                        const struct tl_motion_blend *blend,
                        double time,
                        struct tl_motion_sample *sample);

// Takes `incoming` from the server, as `tl_mover_receive` does.
int32_t tl_train_receive(struct tl_train *train,
                         struct tl_motion_blend *blend,
                         const struct tl_train *incoming,
                         double time,
                         double blend_time);

// Outlasts a reset or a new clock, as `tl_mover_follow` does.
int32_t tl_train_follow(struct tl_train *train,
                        struct tl_motion_blend *blend,
                        struct tl_motion_timeline *timeline,
                        const struct tl_frame *frame,
                        const struct tl_train *incoming);

// --- Pause and slow motion -----------------------------------------------------------------------

// As far as is known the game clock never reads that, because of a pause. Nothing was written.
#define TL_MOTION_NEVER 105

// The game's speed, with its last four changes. Zeroed, game time is server time. Replicate all
// 104 bytes; it never grows, and every call checks it.
typedef struct tl_game_time {
    // Rises with every change, so a sender can tell when to replicate.
    uint32_t revision;
    // How many changes `data` holds.
    uint32_t count;
    // Private. Replicate it bit for bit.
    uint64_t data[12];
} tl_game_time;

// Makes a game clock that reads `game_time` at server time `time`, and runs at `speed`.
int32_t tl_game_time_init(struct tl_game_time *game, double time, double game_time, double speed);

// From `start` on, runs at `speed` game seconds per second, up to a million; 0 pauses. Changes
// that would have begun at or after `start` are cancelled. `now` is the present server time, and
// `start` no earlier.
// Outcomes: `TL_MOTION_UNCHANGED`, `TL_MOTION_POSTPONED`.
int32_t tl_game_time_set_speed(struct tl_game_time *game, double now, double start, double speed);

// The game time at server time `time`, and its speed unless `speed` is null. With a null `blend`
// it is the true one. With a blend it neither jumps nor runs backwards when news comes late.
int32_t tl_game_time_sample(const struct tl_game_time *game,
                            const struct tl_motion_blend *blend,
                            double time,
                            double *game_time,
                            double *speed);

// The first server time at which the game clock reads `game_time`. Outcome: `TL_MOTION_NEVER`.
int32_t tl_game_time_to_server_time(const struct tl_game_time *game,
                                    double game_time,
                                    double *time);

// Takes `incoming` from the server, as `tl_mover_receive` does.
int32_t tl_game_time_receive(struct tl_game_time *game,
                             struct tl_motion_blend *blend,
                             const struct tl_game_time *incoming,
                             double time,
                             double blend_time);

// Outlasts a reset or a new clock, as `tl_mover_follow` does.
int32_t tl_game_time_follow(struct tl_game_time *game,
                            struct tl_motion_blend *blend,
                            struct tl_motion_timeline *timeline,
                            const struct tl_frame *frame,
                            const struct tl_game_time *incoming);

// --- Moving frames, and the riders in them -------------------------------------------------------

// A position and a rotation, with the velocities of both. Zeroed, it rests unrotated at the
// origin. It never grows. A call's resulting pose may be one of its arguments.
typedef struct tl_pose {
    // In the game's own units.
    double position[3];
    // A quaternion as x, y, z, w. It is normalized on use, and all zeros mean no rotation.
    double rotation[4];
    // In units per second.
    double velocity[3];
    // The axis, scaled by radians per second, in the same space as `position`.
    double angular_velocity[3];
} tl_pose;

// How one remote player was last drawn, for `tl_rider_draw`. Zero it at first and after a
// teleport. It is not replicated, and never grows.
typedef struct tl_rider {
    // The platform that it was last drawn on.
    uint64_t platform_id;
    // 1 once it has been drawn.
    uint64_t has_drawn;
    // When it was last drawn.
    double drawn_time;
    // When it last changed platform.
    double change_time;
    // The `tl_pose` last drawn.
    double drawn[13];
    // The distance left to fade at `change_time`, in the platform's space.
    double offset[3];
    // The turn left to fade at `change_time`, as an axis scaled by radians.
    double turn[3];
} tl_rider;

// The pose `alpha` of the way from `from` to `to`, turning the shorter way. `rate` is the change
// of `alpha` per second, and gives the velocities: pass a sample's `value` and `velocity`.
int32_t tl_pose_between(const struct tl_pose *from,
                        const struct tl_pose *to,
                        double alpha,
                        double rate,
                        struct tl_pose *pose);

// `pose` turned by `angle` radians about its own `axis` (x, y, z), at `rate` radians per second:
// a hinge or a turntable, which may turn any number of times.
int32_t tl_pose_turn(const struct tl_pose *pose,
                     const double *axis,
                     double angle,
                     double rate,
                     struct tl_pose *turned);

// The world pose of something at `local` on `platform`. Its velocity includes the platform's at
// that point, which is what a rider keeps when it jumps off.
int32_t tl_pose_to_world(const struct tl_pose *platform,
                         const struct tl_pose *local,
                         struct tl_pose *world);

// The inverse of `tl_pose_to_world`.
int32_t tl_pose_to_local(const struct tl_pose *platform,
                         const struct tl_pose *world,
                         struct tl_pose *local);

// The world position of a point on `platform`. Both are x, y, z.
int32_t tl_pose_point_to_world(const struct tl_pose *platform, const double *local, double *world);

// The inverse of `tl_pose_point_to_world`.
int32_t tl_pose_point_to_local(const struct tl_pose *platform, const double *world, double *local);

// Where a rider at `world` ends up when its platform moves from `before` to `after`.
int32_t tl_pose_carry(const struct tl_pose *before,
                      const struct tl_pose *after,
                      const struct tl_pose *world,
                      struct tl_pose *carried);

// The world pose at which to draw a remote player in this frame. It stands at `local` on
// `platform`, which is null on the ground. When `platform_id` changes, the player carries on from
// where it was drawn, and reaches its true place after `blend_time` seconds; try 0.5.
int32_t tl_rider_draw(struct tl_rider *rider,
                      double time,
                      uint64_t platform_id,
                      const struct tl_pose *platform,
                      const struct tl_pose *local,
                      double blend_time,
                      struct tl_pose *world);

// --- The path handle -----------------------------------------------------------------------------

// A smooth curve through every point.
#define TL_PATH_SHAPE_CURVED 0

// Straight lines between the points.
#define TL_PATH_SHAPE_STRAIGHT 1

// Whatever passes an end stands still there.
#define TL_PATH_ENDS_CLAMPED 0

// The path carries straight on past both ends.
#define TL_PATH_ENDS_EXTENDED 1

// The last point joins the first, and distances wrap.
#define TL_PATH_ENDS_CLOSED 2

// Poses face along the path, uphill and downhill, without rolling: a train.
#define TL_PATH_FACING_ALONG 0

// Poses face along the path, but stay level: a cable car.
#define TL_PATH_FACING_LEVEL 1

// Poses do not turn: a lift.
#define TL_PATH_FACING_FIXED 2

// Unreal's forward.
#define TL_AXIS_X 0

// Unity's up.
#define TL_AXIS_Y 1

// Unity's forward, and Unreal's up.
#define TL_AXIS_Z 2

// Against X.
#define TL_AXIS_NEGATIVE_X 3

// Against Y.
#define TL_AXIS_NEGATIVE_Y 4

// Against Z.
#define TL_AXIS_NEGATIVE_Z 5

// A track that is travelled by true distance. Every machine builds its own from the same points.
// It never changes, so any number of threads may sample it at once.
typedef struct tl_path {
    uint64_t id;
} tl_path;

// How to build a path.
typedef struct tl_path_config {
    // Set by `tl_path_config_init`.
    uint32_t size;
    // A `TL_PATH_SHAPE_`. Default: curved.
    uint32_t shape;
    // A `TL_PATH_ENDS_`. Default: clamped.
    uint32_t ends;
    // A `TL_PATH_FACING_`. Default: along.
    uint32_t facing;
    // The `TL_AXIS_` that is up, for both the world and the model. Default: Y.
    uint32_t up;
    // The `TL_AXIS_` of the model's nose. Default: Z.
    uint32_t forward;
} tl_path_config;

// Fills in the defaults. Pass `sizeof(tl_path_config)`.
int32_t tl_path_config_init(struct tl_path_config *config, uint32_t size);

// Builds a path through 2 to 65,536 points, each x, y, z. Neighbours must differ, but a closed
// path may repeat its first point as its last.
int32_t tl_path_create(const struct tl_path_config *config,
                       const double *points,
                       uint32_t point_count,
                       struct tl_path *path);

// Frees a path. A null handle is ignored.
int32_t tl_path_destroy(struct tl_path path);

// The distance from end to end, or once around.
int32_t tl_path_get_length(struct tl_path path, double *length);

// The distance at which the path passes point `index`: a station or a floor.
int32_t tl_path_distance_of_point(struct tl_path path, uint32_t index, double *distance);

// On a closed path, the first distance at or after `from` that is the same place as `station`:
// what to give `tl_train_stop_at`. On an open one, `station`.
int32_t tl_path_distance_ahead(struct tl_path path, double from, double station, double *distance);

// The pose at `distance`, of something that moves along the path at `speed`: pass a sample's
// `value` and `velocity`.
int32_t tl_path_sample(struct tl_path path, double distance, double speed, struct tl_pose *pose);

// One pose for each car, centred on `distance` plus its offset: negative for those behind. Its two
// axles stand on the path `wheelbase` apart, so it cuts across bends; with 0 it follows them.
int32_t tl_path_sample_cars(struct tl_path path,
                            double distance,
                            double speed,
                            double wheelbase,
                            const double *offsets,
                            uint32_t car_count,
                            struct tl_pose *poses);

// =================================================================================================
// 12. The simulated link
//
// One direction of a network, with seeded delay, jitter and loss, for testing a game in one
// process. Send packets into it, and receive those that have arrived.
// =================================================================================================

// --- A link's conditions, and the presets for them -----------------------------------------------

// No delay and no loss.
#define TL_LINK_PRESET_PERFECT 0

// A wired local network.
#define TL_LINK_PRESET_LAN 1

// Wired broadband to a nearby server.
#define TL_LINK_PRESET_CABLE 2

// Broadband behind a busy wireless network, which stalls now and then.
#define TL_LINK_PRESET_WIFI 3

// A cellular network.
#define TL_LINK_PRESET_MOBILE 4

// A low-orbit satellite service, which loses packets in bursts.
#define TL_LINK_PRESET_SATELLITE 5

// Everything at once: the link to test on.
#define TL_LINK_PRESET_BAD 6

// What a link does to packets. Durations are up to 60 s. The defaults are a perfect link.
typedef struct tl_link_conditions {
    // Set by `tl_link_conditions_init`.
    uint32_t size;
    // Zero.
    uint32_t reserved;
    // The least seconds that a packet takes, one way. Default 0.
    double delay;
    // The mean seconds of a random extra delay: mostly small, and never over 8 times this. It
    // keeps packets in order. Default 0.
    double jitter;
    // The share of packets lost, from 0 to 1, however they are bunched. Default 0.
    double loss;
    // The mean number of packets lost in a row, up to 10,000. Default 1: losses are independent.
    double loss_burst;
    // The share of surviving packets that arrive twice, from 0 to 1. Default 0.
    double duplication;
    // The share of surviving packets held back for others to overtake, from 0 to 1. Default 0.
    double reordering;
    // The seconds for which such a packet is held back. Default 0.06.
    double reorder_delay;
    // Stalls for each second of free flow, up to 100. A stall holds packets, then frees them all.
    // Default 0.
    double stall_rate;
    // The seconds that a stall lasts. Default 0.1.
    double stall_duration;
} tl_link_conditions;

// Fills in the defaults. Pass `sizeof(tl_link_conditions)`.
int32_t tl_link_conditions_init(struct tl_link_conditions *conditions, uint32_t size);

// Fills `conditions`, whose `size` is set, from a `TL_LINK_PRESET_` constant.
int32_t tl_link_preset_conditions(uint32_t preset, struct tl_link_conditions *conditions);

// A preset's name, such as "wifi", which is never freed. Null past the last preset, so a menu can
// count up from 0.
const char *tl_link_preset_name(uint32_t preset);

// --- The link handle -----------------------------------------------------------------------------

// No packet has arrived yet, or none is in flight.
#define TL_LINK_EMPTY 120

// The link's conditions lost the packet.
#define TL_LINK_LOST 121

// The packet was dropped because `max_packets` were in flight.
#define TL_LINK_OVERFLOWED 122

// One direction of a simulated network path. Both ends pass times of the same clock.
typedef struct tl_link {
    uint64_t id;
} tl_link;

// What is fixed for the life of a link.
typedef struct tl_link_config {
    // Set by `tl_link_config_init`.
    uint32_t size;
    // How many packets can be in flight, up to 2^20. Default 1,024.
    uint32_t max_packets;
    // The largest packet in bytes, up to 2^24, and 2^30 for all together. Default 1,500.
    uint32_t max_packet_size;
    // Zero.
    uint32_t reserved;
    // The same seed and calls give the same results on every platform. Give each direction its
    // own. Default 0.
    uint64_t seed;
} tl_link_config;

// Totals since the link was created or cleared.
typedef struct tl_link_stats {
    // Set to `sizeof(tl_link_stats)`.
    uint32_t size;
    // Packets not yet received.
    uint32_t in_flight;
    // Packets sent, whatever became of them.
    uint64_t sent;
    // Packets received, second copies included.
    uint64_t delivered;
    // Packets that the conditions lost.
    uint64_t lost;
    // Packets dropped for lack of room.
    uint64_t overflowed;
    // Second copies made.
    uint64_t duplicated;
    // Packets held back for others to overtake.
    uint64_t reordered;
    // Bytes sent, whatever became of them.
    uint64_t bytes_sent;
    // Bytes received.
    uint64_t bytes_delivered;
    // The mean seconds from sending to arrival, of the packets received.
    double mean_delay;
    // The longest such time, in seconds.
    double longest_delay;
} tl_link_stats;

// Fills in the defaults. Pass `sizeof(tl_link_config)`.
int32_t tl_link_config_init(struct tl_link_config *config, uint32_t size);

// Creates a link. A null `config` or `conditions` means the defaults.
int32_t tl_link_create(const struct tl_link_config *config,
                       const struct tl_link_conditions *conditions,
                       struct tl_link *link);

// Destroys a link and the packets in flight. A null handle is ignored.
int32_t tl_link_destroy(struct tl_link link);

// Drops the packets in flight, zeroes the statistics and starts again from the seed. The
// conditions stay.
int32_t tl_link_clear(struct tl_link link);

// Changes the conditions. Packets in flight keep their arrival times, and later ones queue behind
// them.
int32_t tl_link_set_conditions(struct tl_link link, const struct tl_link_conditions *conditions);

// Gives the conditions that the next packet will meet.
int32_t tl_link_get_conditions(struct tl_link link, struct tl_link_conditions *conditions);

// Copies a packet into the link at time `now`. Outcomes: `TL_OK`, `TL_LINK_LOST`,
// `TL_LINK_OVERFLOWED`.
int32_t tl_link_send(struct tl_link link, double now, const void *packet, uint32_t packet_size);

// Copies out the earliest packet that has arrived by `now`, with its size and its exact
// `arrival_time`, which may be null. Call it while it returns `TL_OK`; `TL_LINK_EMPTY` gives a size
// of 0. If the buffer is too short, that is an error and the packet stays.
int32_t tl_link_receive(struct tl_link link,
                        double now,
                        void *buffer,
                        uint32_t buffer_size,
                        uint32_t *packet_size,
                        double *arrival_time);

// Gives the time at which the earliest packet in flight arrives. Outcomes: `TL_OK`,
// `TL_LINK_EMPTY`.
int32_t tl_link_next_arrival(struct tl_link link, double *arrival_time);

// Gives the totals since the link was created or cleared.
int32_t tl_link_get_stats(struct tl_link link, struct tl_link_stats *stats);

#ifdef __cplusplus
}
#endif

#endif  /* TICKLINE_H */

using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    public sealed unsafe partial class Server
    {
        /// <summary>The earliest start for an order given now, such that every client hears of it in time.</summary>
        public double ScheduleStart
        {
            get
            {
                double time;
                Check(tl_server_schedule_start(Handle, &time));
                return time;
            }
        }

        /// <summary>Adds an entity under the game's own id. Its owner need not have joined yet.</summary>
        public void Spawn<T>(int kind, ulong entity, T state, ulong? owner = null) where T : unmanaged =>
            Spawn(kind, entity, new ReadOnlySlice<byte>(&state, sizeof(T)), owner);

        /// <summary>The same, as bytes.</summary>
        public void Spawn(int kind, ulong entity, ReadOnlySlice<byte> state, ulong? owner = null)
        {
            fixed (byte* bytes = state) Check(tl_server_spawn(Handle, (uint)kind, entity, Ids.OrNone(owner), bytes, state.Count));
        }

        /// <summary>Removes an entity. Its children stay where they are in the world. False if there was none.</summary>
        public bool Despawn(ulong entity) => CheckFound(tl_server_despawn(Handle, entity));

        /// <summary>Sets an entity's state, in the world. For one that its owner moves, a changed state overrides the owner's.</summary>
        public void SetState<T>(ulong entity, T state) where T : unmanaged => SetState(entity, new ReadOnlySlice<byte>(&state, sizeof(T)));

        /// <summary>The same, as bytes.</summary>
        public void SetState(ulong entity, ReadOnlySlice<byte> state)
        {
            fixed (byte* bytes = state) Check(tl_server_set_state(Handle, entity, bytes, state.Count));
        }

        /// <summary>Sets the states of many entities of one kind.</summary>
        public void SetStates<T>(int kind, ReadOnlySlice<ulong> entities, ReadOnlySlice<T> states) where T : unmanaged
        {
            Batch.RequireRoom(states.Length, entities.Length, nameof(states));
            fixed (ulong* ids = entities)
            fixed (T* first = states)
            {
                Check(tl_server_set_states(Handle, (uint)kind, ids, first, entities.Count, (uint)sizeof(T)));
            }
        }

        /// <summary>An entity's state, in the world. For one that its owner moves, it is that of this tick.</summary>
        public T GetState<T>(ulong entity) where T : unmanaged
        {
            T state;
            GetState(entity, new Slice<byte>(&state, sizeof(T)));
            return state;
        }

        /// <summary>The same, as bytes.</summary>
        public void GetState(ulong entity, Slice<byte> state)
        {
            fixed (byte* bytes = state) Check(tl_server_get_state(Handle, entity, bytes, state.Count));
        }

        /// <summary>As <see cref="GetState{T}"/>, but false if there is no such entity.</summary>
        public bool TryGetState<T>(ulong entity, out T state) where T : unmanaged
        {
            state = default;
            fixed (T* found = &state) return CheckFound(tl_server_get_state(Handle, entity, found, (uint)sizeof(T)));
        }

        /// <summary>An entity's kind, owner and parent. False if there is none.</summary>
        public bool TryGetEntity(ulong entity, out EntityInfo info)
        {
            tl_entity_info raw = EntityInfo.Blank;
            bool isThere = CheckFound(tl_server_get_entity(Handle, entity, &raw));
            info = new EntityInfo(raw);
            return isThere;
        }

        /// <summary>Lists a kind's entities, and gives how many. With no room at all, it only counts them.</summary>
        public int GetEntities(int kind, Slice<ulong> ids)
        {
            uint count;
            fixed (ulong* first = ids) Check(tl_server_get_entities(Handle, (uint)kind, first, ids.Count, &count));
            return (int)count;
        }

        /// <summary>Gives an entity to a client, or with null takes it back.</summary>
        public void SetOwner(ulong entity, ulong? owner) => Check(tl_server_set_owner(Handle, entity, Ids.OrNone(owner)));

        /// <summary>From now on an entity travels relative to a parent, and follows it unless its state is set. Null ends that.</summary>
        public void SetParent(ulong entity, ulong? parent) => Check(tl_server_set_parent(Handle, entity, Ids.OrNone(parent)));

        /// <summary>Sends a mover to a target, starting when every client will have heard.</summary>
        public Status SendMover(ulong entity, double target, TripConfig trip = default)
        {
            tl_trip_config raw = trip.Filled();
            return Check(tl_server_send_mover(Handle, entity, &raw, target));
        }

        /// <summary>Where a mover or a train is in this tick, or what a game time reads.</summary>
        public MotionSample SampleMotion(ulong entity)
        {
            tl_motion_sample raw = MotionSample.Blank;
            Check(tl_server_sample_motion(Handle, entity, &raw));
            return new MotionSample(raw);
        }

        /// <summary>Says where a mover or a train stands in this tick, for its children and its hitboxes.</summary>
        public void SetPose(ulong entity, MotionPose pose) => Check(tl_server_set_pose(Handle, entity, &pose.Raw));

        /// <summary>Where any entity that has a position stands in the world.</summary>
        public MotionPose GetPose(ulong entity)
        {
            MotionPose pose;
            Check(tl_server_get_pose(Handle, entity, &pose.Raw));
            return pose;
        }
    }
}

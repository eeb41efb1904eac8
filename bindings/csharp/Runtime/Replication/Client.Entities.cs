using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    public sealed unsafe partial class Client
    {
        /// <summary>Writes the ids and the states of all of a kind that is to be drawn, and gives how many. Room for the kind's most is enough.</summary>
        public int Sample<T>(int kind, Slice<ulong> entities, Slice<T> states) where T : unmanaged
        {
            Batch.RequireRoom(states.Length, entities.Length, nameof(states));
            uint count;
            fixed (ulong* ids = entities)
            fixed (T* first = states)
            {
                Check(tl_client_sample(Handle, (uint)kind, ids, first, entities.Count, (uint)sizeof(T), &count));
            }
            return (int)count;
        }

        /// <summary>One entity's state to draw. False if it is not there.</summary>
        public bool TrySample<T>(ulong entity, out T state) where T : unmanaged
        {
            state = default;
            fixed (T* drawn = &state) return TrySample(entity, new Slice<byte>(drawn, sizeof(T)));
        }

        /// <summary>The same, as bytes.</summary>
        public bool TrySample(ulong entity, Slice<byte> state)
        {
            fixed (byte* bytes = state) return IsThere(tl_client_sample_entity(Handle, entity, bytes, state.Count));
        }

        /// <summary>What the server's states give for a server time within about the last second.</summary>
        public bool TrySampleAt<T>(ulong entity, double time, out T state) where T : unmanaged
        {
            state = default;
            fixed (T* past = &state) return TrySampleAt(entity, time, new Slice<byte>(past, sizeof(T)));
        }

        /// <summary>The same, as bytes.</summary>
        public bool TrySampleAt(ulong entity, double time, Slice<byte> state)
        {
            fixed (byte* bytes = state) return IsThere(tl_client_sample_at(Handle, entity, time, bytes, state.Count));
        }

        /// <summary>The state to go on simulating from. False unless this client owns or predicts the entity.</summary>
        public bool TryGetState<T>(ulong entity, out T state) where T : unmanaged
        {
            state = default;
            fixed (T* own = &state) return TryGetState(entity, new Slice<byte>(own, sizeof(T)));
        }

        /// <summary>The same, as bytes.</summary>
        public bool TryGetState(ulong entity, Slice<byte> state)
        {
            fixed (byte* bytes = state) return Check(tl_client_get_state(Handle, entity, bytes, state.Count)) == Status.Ok;
        }

        /// <summary>Sets the state, in the world, of an entity that this client owns, or within a tick of one that it predicts.</summary>
        public void SetState<T>(ulong entity, T state) where T : unmanaged => SetState(entity, new ReadOnlySlice<byte>(&state, sizeof(T)));

        /// <summary>The same, as bytes.</summary>
        public void SetState(ulong entity, ReadOnlySlice<byte> state)
        {
            fixed (byte* bytes = state) Check(tl_client_set_state(Handle, entity, bytes, state.Count));
        }

        /// <summary>Lists a kind's entities, and gives how many. With no room at all, it only counts them.</summary>
        public int GetEntities(int kind, Slice<ulong> ids)
        {
            uint count;
            fixed (ulong* first = ids) Check(tl_client_get_entities(Handle, (uint)kind, first, ids.Count, &count));
            return (int)count;
        }

        /// <summary>Lists those of a kind that are to be simulated in the tick under way. With no room at all, it only counts them.</summary>
        public int GetPredicted(int kind, Slice<ulong> ids)
        {
            uint count;
            fixed (ulong* first = ids) Check(tl_client_get_predicted(Handle, (uint)kind, first, ids.Count, &count));
            return (int)count;
        }

        /// <summary>What is known of an entity. False if it is not there.</summary>
        public bool TryGetEntity(ulong entity, out EntityInfo info)
        {
            tl_entity_info raw = EntityInfo.Blank;
            bool isThere = IsThere(tl_client_get_entity(Handle, entity, &raw));
            info = new EntityInfo(raw);
            return isThere;
        }

        /// <summary>Within a tick, spawns a predicted entity under the id that the server is going to give it. That spawn adopts it.</summary>
        public void Spawn<T>(int kind, ulong entity, T state) where T : unmanaged =>
            Check(tl_client_spawn(Handle, (uint)kind, entity, &state, (uint)sizeof(T)));

        /// <summary>As <see cref="Predictor{T}.RecordPoint"/>, for a predicted entity in the tick under way.</summary>
        public void RecordPoint<T>(ulong entity, double fraction, T state) where T : unmanaged =>
            Check(tl_client_record_point(Handle, entity, fraction, &state, (uint)sizeof(T)));

        /// <summary>As <see cref="Server.SetParent"/>, for an entity that this client owns.</summary>
        public void SetParent(ulong entity, ulong? parent) => Check(tl_client_set_parent(Handle, entity, Ids.OrNone(parent)));

        /// <summary>Where a mover or a train is: within a tick its true motion, and otherwise the one to draw. False if it is not there.</summary>
        public bool TrySampleMotion(ulong entity, out MotionSample sample)
        {
            tl_motion_sample raw = MotionSample.Blank;
            bool isThere = IsThere(tl_client_sample_motion(Handle, entity, &raw));
            sample = new MotionSample(raw);
            return isThere;
        }

        /// <summary>Says where a mover or a train is drawn in this frame, before its children are sampled.</summary>
        public void SetPose(ulong entity, MotionPose pose) => Check(tl_client_set_pose(Handle, entity, &pose.Raw));

        /// <summary>Where any entity that has a position is drawn in the world. False if it is not there.</summary>
        public bool TryGetPose(ulong entity, out MotionPose pose)
        {
            pose = default;
            fixed (tl_pose* raw = &pose.Raw) return IsThere(tl_client_get_pose(Handle, entity, raw));
        }

        private bool IsThere(int status) => Check(status) != Status.EntityAbsent;
    }
}

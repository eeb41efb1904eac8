using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    public sealed unsafe partial class SnapshotInterpolator<T>
    {
        /// <summary>How many entities there are.</summary>
        public int Count
        {
            get
            {
                uint count;
                Check(tl_interpolator_get_entities(Handle, null, 0, &count));
                return (int)count;
            }
        }

        /// <summary>Adds an entity at once, under any id not in use. It is shown from its first snapshot on.</summary>
        public void Add(ulong entity, EntityConfig config = default)
        {
            tl_entity_config raw = config.Filled();
            Check(tl_interpolator_add(Handle, entity, &raw));
        }

        /// <summary>Removes an entity at once, with no event. False if there was none.</summary>
        public bool Remove(ulong entity) => CheckFound(tl_interpolator_remove(Handle, entity));

        /// <summary>Adds an entity that appears, with an event, when playback reaches a time. A repeat is harmless.</summary>
        public Status Spawn(ulong entity, double time, EntityConfig config = default)
        {
            tl_entity_config raw = config.Filled();
            return CheckStamped(tl_interpolator_spawn(Handle, entity, time, &raw), time);
        }

        /// <summary>Removes an entity, with an event, when playback reaches a time. A repeat is harmless.</summary>
        public Status Despawn(ulong entity, double time) => CheckStamped(tl_interpolator_despawn(Handle, entity, time), time);

        /// <summary>Changes the seconds by which an entity trails its clock's render time. It glides there.</summary>
        public void SetDelay(ulong entity, double delay) => Check(tl_interpolator_set_delay(Handle, entity, delay));

        /// <summary>Changes an entity's own seconds between sends. Zero means the interpolator's.</summary>
        public void SetSendInterval(ulong entity, double sendInterval) => Check(tl_interpolator_set_send_interval(Handle, entity, sendInterval));

        /// <summary>Moves an entity to another sender's clock. It holds what it shows until that sender's snapshots are reached.</summary>
        public void SetClock(ulong entity, int clockIndex) => Check(tl_interpolator_set_clock(Handle, entity, (uint)clockIndex));

        /// <summary>An entity's settings. The delay is the one that it has or is gliding to.</summary>
        public EntityConfig GetEntityConfig(ulong entity)
        {
            tl_entity_config raw = default(EntityConfig).Filled();
            Check(tl_interpolator_get_entity_config(Handle, entity, &raw));
            return new EntityConfig(raw);
        }

        /// <summary>Lists every entity's id, in the order in which batches are fastest, and returns how many it wrote. All must fit.</summary>
        public int GetEntities(Slice<ulong> entities)
        {
            Batch.RequireRoom(entities.Length, Count, nameof(entities));
            uint count;
            fixed (ulong* first = entities) Check(tl_interpolator_get_entities(Handle, first, entities.Count, &count));
            return (int)count;
        }

        /// <summary>Queues an event, to be released when playback reaches its time, or in the next frame if it is late.</summary>
        public Status PushEvent(in TimedEvent timedEvent, ReadOnlySlice<byte> data = default)
        {
            tl_event raw = timedEvent.Filled();
            fixed (byte* bytes = data) return CheckStamped(tl_interpolator_push_event(Handle, &raw, bytes, data.Count), raw.time);
        }

        /// <summary>Takes the next released event and its data, for which there must be room. Call it until it returns false.</summary>
        public bool TryPollEvent(out TimedEvent timedEvent, Slice<byte> data = default)
        {
            tl_event raw = TimedEvent.Blank;
            Status status;
            fixed (byte* bytes = data) status = Check(tl_interpolator_poll_event(Handle, &raw, bytes, data.Count));
            timedEvent = new TimedEvent(raw);
            return status != Status.NoEvent;
        }

        /// <summary>Of these calls' arguments, only the stamp is the sender's fault.</summary>
        private Status CheckStamped(int status, double time) => Library.IsTime(time) ? Check(status) : CheckReceived(status);
    }
}

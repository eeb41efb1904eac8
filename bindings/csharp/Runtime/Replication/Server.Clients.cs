using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    public sealed unsafe partial class Server
    {
        /// <summary>Lists the clients that are connected, and gives how many. With no room at all, it only counts them.</summary>
        public int GetClients(Slice<ulong> ids)
        {
            uint count;
            fixed (ulong* first = ids) Check(tl_server_get_clients(Handle, first, ids.Count, &count));
            return (int)count;
        }

        /// <summary>Ends a client's connection, as when the transport has lost it. False if it had none.</summary>
        public bool RemoveClient(ulong client) => CheckFound(tl_server_remove_client(Handle, client));

        /// <summary>Sends one client an event, which it gets once, in order, at playback. One about an entity goes only if the client sees that.</summary>
        public void SendEvent<T>(ulong client, int kind, T data, ulong? entity = null) where T : unmanaged =>
            SendEvent(client, kind, new ReadOnlySlice<byte>(&data, sizeof(T)), entity);

        /// <summary>The same, as bytes.</summary>
        public void SendEvent(ulong client, int kind, ReadOnlySlice<byte> data = default, ulong? entity = null)
        {
            fixed (byte* bytes = data) Check(tl_server_send_event(Handle, client, (uint)kind, Ids.OrNone(entity), bytes, data.Count));
        }

        /// <summary>Sends an event to every client but <paramref name="except"/>.</summary>
        public void BroadcastEvent<T>(int kind, T data, ulong? entity = null, ulong? except = null) where T : unmanaged =>
            BroadcastEvent(kind, new ReadOnlySlice<byte>(&data, sizeof(T)), entity, except);

        /// <summary>The same, as bytes.</summary>
        public void BroadcastEvent(int kind, ReadOnlySlice<byte> data = default, ulong? entity = null, ulong? except = null)
        {
            fixed (byte* bytes = data) Check(tl_server_broadcast_event(Handle, Ids.OrNone(except), (uint)kind, Ids.OrNone(entity), bytes, data.Count));
        }

        /// <summary>Shows or hides an entity for one client, which sees it spawn or despawn. An owner always sees its own.</summary>
        public void SetVisible(ulong client, ulong entity, bool isVisible) => SetVisible(client, new ReadOnlySlice<ulong>(&entity, 1), isVisible);

        /// <summary>The same, for many.</summary>
        public void SetVisible(ulong client, ReadOnlySlice<ulong> entities, bool isVisible)
        {
            fixed (ulong* first = entities) Check(tl_server_set_visible(Handle, client, first, entities.Count, isVisible ? 1u : 0u));
        }

        /// <summary>Whether an entity is shown to a client.</summary>
        public bool IsVisible(ulong client, ulong entity)
        {
            uint visible;
            Check(tl_server_get_visible(Handle, client, entity, &visible));
            return visible != 0;
        }

        /// <summary>Says how much an entity matters to a client. When the budget is short, twice the priority is sent about twice as often.</summary>
        public void SetPriority(ulong client, ulong entity, float priority) => SetPriority(client, new ReadOnlySlice<ulong>(&entity, 1), priority);

        /// <summary>The same, for many.</summary>
        public void SetPriority(ulong client, ReadOnlySlice<ulong> entities, float priority)
        {
            fixed (ulong* first = entities) Check(tl_server_set_priority(Handle, client, first, entities.Count, priority));
        }

        /// <summary>How much an entity matters to a client.</summary>
        public float GetPriority(ulong client, ulong entity)
        {
            float priority;
            Check(tl_server_get_priority(Handle, client, entity, &priority));
            return priority;
        }

        /// <summary>Changes the bytes a second that one client may be sent.</summary>
        public void SetBudget(ulong client, double budget) => Check(tl_server_set_budget(Handle, client, budget));

        /// <summary>The bytes a second that one client may be sent.</summary>
        public double GetBudget(ulong client)
        {
            double budget;
            Check(tl_server_get_budget(Handle, client, &budget));
            return budget;
        }

        /// <summary>What has been measured and counted of a client.</summary>
        public ConnectionStats GetConnectionStats(ulong client)
        {
            tl_connection_stats raw = ConnectionStats.Blank;
            Check(tl_server_get_connection_stats(Handle, client, &raw));
            return new ConnectionStats(raw);
        }

        /// <summary>What has become of a client's inputs.</summary>
        public InputServerStats GetInputStats(ulong client)
        {
            tl_input_server_stats raw = InputServerStats.Blank;
            Check(tl_server_get_input_stats(Handle, client, &raw));
            return new InputServerStats(raw);
        }
    }
}

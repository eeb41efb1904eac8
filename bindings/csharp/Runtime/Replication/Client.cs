using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    /// <summary>
    /// A whole game's client, which connects, and connects again, by itself. In each frame: <see cref="Receive"/> every datagram,
    /// advance, poll the events, simulate each tick, sample each kind, and send every packet.
    /// </summary>
    public sealed unsafe partial class Client : NativeObject
    {
        // A host's client is no use without its server, so it keeps the finalizer away from that.
        private readonly Server server;

        /// <summary>Allocates all the memory that it will use.</summary>
        public Client(Schema schema, ClientConfig config = default)
        {
            tl_client_config raw = config.Filled();
            tl_client client;
            Check(tl_client_create(NotNull(schema, nameof(schema)).Handle, &raw, &client), schema);
            Own(client.id, Destroy);
        }

        /// <summary>The host's own player, which the server knows as <paramref name="id"/>. It has no packets. Advance it after the server's ticks.</summary>
        public Client(Server server, ulong id, ClientConfig config = default)
        {
            this.server = NotNull(server, nameof(server));
            tl_client_config raw = config.Filled();
            tl_client client;
            Check(tl_client_create_host(server.Handle, id, &raw, &client), server);
            Own(client.id, Destroy);
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_client Handle => new tl_client { id = Id };

        /// <summary>How it stands with the server.</summary>
        public ConnectionState Connection
        {
            get
            {
                uint connection;
                Check(tl_client_get_connection(Handle, &connection, null));
                return (ConnectionState)connection;
            }
        }

        /// <summary>The server's number for it, once it has joined.</summary>
        public ulong? ClientId
        {
            get
            {
                ulong id;
                Check(tl_client_get_connection(Handle, null, &id));
                return Ids.OrNull(id);
            }
        }

        /// <summary>The last frame again.</summary>
        public Frame Frame
        {
            get
            {
                tl_frame raw = Frame.Blank;
                Check(tl_client_get_frame(Handle, &raw));
                return new Frame(raw);
            }
        }

        /// <summary>The picture that was last drawn, to send with a shot that does not travel as an input.</summary>
        public InputView View
        {
            get
            {
                tl_view view;
                Check(tl_client_get_view(Handle, &view));
                return new InputView(view);
            }
        }

        /// <summary>Takes in a datagram that came at a local time. A bad one, or one of another schema, gives an error.</summary>
        public Status Receive(double arrival, ReadOnlySlice<byte> packet)
        {
            fixed (byte* bytes = packet) return CheckReceived(tl_client_receive(Handle, arrival, bytes, packet.Count), arrival);
        }

        /// <summary>Begins a frame at a local time, in a game with no input.</summary>
        public Frame Advance(double now) => Advance(now, null, 0);

        /// <summary>Begins a frame, with the player's input. That is taken to be aimed at the picture that was last drawn.</summary>
        public Frame Advance<T>(double now, T input) where T : unmanaged => Advance(now, &input, sizeof(T));

        /// <summary>Takes the next spawn, despawn or event that playback has reached. A spawn's state is written only if it fits.</summary>
        public bool TryPollEvent(out NetEvent next, Slice<byte> data = default)
        {
            tl_net_event raw = NetEvent.Blank;
            Status status;
            fixed (byte* bytes = data) status = Check(tl_client_poll_event(Handle, &raw, bytes, data.Count));
            next = new NetEvent(raw);
            return status != Status.NoMore;
        }

        /// <summary>Ends the tick before, and begins the next one to predict. After a correction the ticks go back in time.</summary>
        public bool TryNextTick<T>(out GameTick tick, out T input) where T : unmanaged
        {
            input = default;
            fixed (T* next = &input) return TryNextTick(out tick, next, sizeof(T));
        }

        /// <summary>The same, in a game with no input.</summary>
        public bool TryNextTick(out GameTick tick) => TryNextTick(out tick, null, 0);

        /// <summary>Writes the next datagram. The buffer needs room for the schema's longest.</summary>
        public bool TryPollPacket(double now, Slice<byte> packet, out int length)
        {
            uint size = 0;
            Status status;
            fixed (byte* bytes = packet) status = Check(tl_client_poll_packet(Handle, now, bytes, packet.Count, &size));
            length = (int)size;
            return status != Status.NoMore;
        }

        /// <summary>Sends the server an event, which it gets once, in order, when it reaches this moment of the client's.</summary>
        public void SendEvent<T>(int kind, T data, ulong? entity = null) where T : unmanaged =>
            SendEvent(kind, new ReadOnlySlice<byte>(&data, sizeof(T)), entity);

        /// <summary>The same, as bytes.</summary>
        public void SendEvent(int kind, ReadOnlySlice<byte> data = default, ulong? entity = null)
        {
            fixed (byte* bytes = data) Check(tl_client_send_event(Handle, (uint)kind, Ids.OrNone(entity), bytes, data.Count));
        }

        /// <summary>Joins afresh, after <see cref="Disconnect"/> or to go to another server at once.</summary>
        public void Connect() => Check(tl_client_connect(Handle));

        /// <summary>Despawns everything, and says goodbye in its next datagrams.</summary>
        public void Disconnect() => Check(tl_client_disconnect(Handle));

        private static int Destroy(ulong id) => tl_client_destroy(new tl_client { id = id });

        private Frame Advance(double now, void* input, int size)
        {
            tl_frame frame = Frame.Blank;
            Check(tl_client_advance(Handle, now, input, (uint)size, &frame), server);
            return new Frame(frame);
        }

        private bool TryNextTick(out GameTick tick, void* input, int size)
        {
            tl_tick raw = GameTick.Blank;
            Status status = Check(tl_client_next_tick(Handle, &raw, input, (uint)size));
            tick = new GameTick(raw);
            return status != Status.NoMore;
        }
    }
}

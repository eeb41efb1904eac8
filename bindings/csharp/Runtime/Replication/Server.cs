using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    /// <summary>
    /// A whole game's server. In each frame: <see cref="Receive"/> every datagram, <see cref="Advance"/>, poll the events,
    /// simulate each tick, and send every packet.
    /// </summary>
    public sealed unsafe partial class Server : NativeObject
    {
        /// <summary>Allocates all the memory that it will use.</summary>
        public Server(Schema schema, ServerConfig config = default)
        {
            tl_server_config raw = config.Filled();
            tl_server server;
            Check(tl_server_create(NotNull(schema, nameof(schema)).Handle, &raw, &server), schema);
            Own(server.id, id => tl_server_destroy(new tl_server { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_server Handle => new tl_server { id = Id };

        /// <summary>The settings that it was made with.</summary>
        public ServerConfig Config
        {
            get
            {
                tl_server_config raw = default(ServerConfig).Filled();
                Check(tl_server_get_config(Handle, &raw));
                return new ServerConfig(raw);
            }
        }

        /// <summary>The last frame again.</summary>
        public Frame Frame
        {
            get
            {
                tl_frame raw = Frame.Blank;
                Check(tl_server_get_frame(Handle, &raw));
                return new Frame(raw);
            }
        }

        /// <summary>What its clock has counted, such as skipped ticks.</summary>
        public ClockStats ClockStats
        {
            get
            {
                tl_clock_stats raw = ClockStats.Blank;
                Check(tl_server_get_clock_stats(Handle, &raw));
                return new ClockStats(raw);
            }
        }

        /// <summary>The server time of the tick under way, or else of the frame.</summary>
        public double Time
        {
            get
            {
                double time;
                Check(tl_server_get_time(Handle, &time));
                return time;
            }
        }

        /// <summary>
        /// Takes in a datagram that came at a local time. <paramref name="client"/> is the game's own number for the sender, and
        /// a new one joins by itself. A bad datagram, or one of another schema, gives an error and changes nothing.
        /// </summary>
        public Status Receive(ulong client, double arrival, ReadOnlySlice<byte> packet)
        {
            fixed (byte* bytes = packet) return CheckReceived(tl_server_receive(Handle, Ids.OrNone(client), arrival, bytes, packet.Count), arrival);
        }

        /// <summary>Begins a frame at a local time.</summary>
        public Frame Advance(double now)
        {
            tl_frame frame = Frame.Blank;
            Check(tl_server_advance(Handle, now, &frame));
            return new Frame(frame);
        }

        /// <summary>Takes the next join, departure or event from a client. One whose data does not fit throws, and stays.</summary>
        public bool TryPollEvent(out NetEvent next, Slice<byte> data = default)
        {
            tl_net_event raw = NetEvent.Blank;
            Status status;
            fixed (byte* bytes = data) status = Check(tl_server_poll_event(Handle, &raw, bytes, data.Count));
            next = new NetEvent(raw);
            return status != Status.NoMore;
        }

        /// <summary>Ends the tick before, and begins the next that is due. A game with no input need not call it.</summary>
        public bool TryNextTick(out GameTick tick)
        {
            tl_tick raw = GameTick.Blank;
            Status status = Check(tl_server_next_tick(Handle, &raw));
            tick = new GameTick(raw);
            return status != Status.NoMore;
        }

        /// <summary>A client's input for the tick under way, or what stands in for a late one.</summary>
        public T GetInput<T>(ulong client) where T : unmanaged
        {
            GetInput(client, out T input, out _);
            return input;
        }

        /// <summary>The same. It answers as <see cref="InputServer{T}.Take(Clock, long, out T, out InputView, out InputInfo)"/> does.</summary>
        public Status GetInput<T>(ulong client, out T input, out InputInfo info) where T : unmanaged
        {
            T taken;
            tl_input_info known = InputInfo.Blank;
            Status status = Check(tl_server_get_input(Handle, client, &taken, (uint)sizeof(T), &known));
            input = taken;
            info = new InputInfo(known);
            return status;
        }

        /// <summary>Writes the next datagram, and says whom it is for. The buffer needs room for the schema's longest.</summary>
        public bool TryPollPacket(double now, Slice<byte> packet, out ulong client, out int length)
        {
            ulong to = 0;
            uint size = 0;
            Status status;
            fixed (byte* bytes = packet) status = Check(tl_server_poll_packet(Handle, now, &to, bytes, packet.Count, &size));
            client = to;
            length = (int)size;
            return status != Status.NoMore;
        }

        /// <summary>Ends the tick or the frame under way. Only <see cref="TryPollPacketFor"/> needs this.</summary>
        public void Publish() => Check(tl_server_publish(Handle));

        /// <summary>Writes one client's next datagram, after <see cref="Publish"/>. Threads may call it side by side for different clients.</summary>
        public bool TryPollPacketFor(ulong client, double now, Slice<byte> packet, out int length)
        {
            uint size = 0;
            Status status;
            fixed (byte* bytes = packet) status = Check(tl_server_poll_packet_for(Handle, client, now, bytes, packet.Count, &size));
            length = (int)size;
            return status != Status.NoMore;
        }
    }
}

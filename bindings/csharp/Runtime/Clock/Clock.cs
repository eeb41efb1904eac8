using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>
    /// Gives each frame its times and ticks. Feed it what arrives, then call <see cref="Advance"/>. The feeding
    /// calls answer <see cref="Status.Ok"/>, <see cref="Status.ClockRejected"/>, <see cref="Status.ClockReset"/>,
    /// or an error if what was sent makes no sense.
    /// </summary>
    public sealed unsafe class Clock : NativeObject
    {
        /// <summary>The most bytes that a ping or a pong takes.</summary>
        public const int MaxPingSize = TL_MAX_PING_SIZE;

        /// <summary>By default, a client at 60 Hz.</summary>
        public Clock(ClockConfig config = default)
        {
            tl_clock_config raw = config.Filled();
            tl_clock clock;
            Check(tl_clock_create(&raw, &clock));
            Own(clock.id, id => tl_clock_destroy(new tl_clock { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_clock Handle => new tl_clock { id = Id };

        /// <summary>The last frame again. After a reset it is one that has not started.</summary>
        public Frame Frame
        {
            get
            {
                tl_frame frame = Frame.Blank;
                Check(tl_clock_get_frame(Handle, &frame));
                return new Frame(frame);
            }
        }

        /// <summary>The server's session. A client's is 0 until it has heard one.</summary>
        public uint Session
        {
            get
            {
                uint session;
                Check(tl_clock_get_session(Handle, &session));
                return session;
            }
        }

        /// <summary>The seconds from one tick to the next; 0 for a clock that has none.</summary>
        public double TickInterval
        {
            get
            {
                GetTickRate(out int tickRate, out int divisor);
                return tickRate == 0 ? 0 : (double)divisor / tickRate;
            }
        }

        /// <summary>What the clock has measured and counted.</summary>
        public ClockStats Stats
        {
            get
            {
                tl_clock_stats stats = ClockStats.Blank;
                Check(tl_clock_get_stats(Handle, &stats));
                return new ClockStats(stats);
            }
        }

        /// <summary>How far the render time trails the snapshots. Playback eases to a new policy.</summary>
        public DelayPolicy RenderPolicy
        {
            get
            {
                tl_delay_policy policy = default(DelayPolicy).Filled();
                Check(tl_clock_get_render_policy(Handle, &policy));
                return new DelayPolicy(policy);
            }
            set
            {
                tl_delay_policy policy = value.Filled();
                Check(tl_clock_set_render_policy(Handle, &policy));
            }
        }

        /// <summary>How early inputs are sent. The timeline eases to a new policy.</summary>
        public DelayPolicy InputPolicy
        {
            get
            {
                tl_delay_policy policy = default(DelayPolicy).Filled();
                Check(tl_clock_get_input_policy(Handle, &policy));
                return new DelayPolicy(policy);
            }
            set
            {
                tl_delay_policy policy = value.Filled();
                Check(tl_clock_set_input_policy(Handle, &policy));
            }
        }

        /// <summary>The input delay. Through a change, every tick still gets exactly one input.</summary>
        public InputDelay InputDelay
        {
            get
            {
                tl_input_delay delay = default(InputDelay).Filled();
                Check(tl_clock_get_input_delay(Handle, &delay));
                return new InputDelay(delay);
            }
            set
            {
                tl_input_delay delay = value.Filled();
                Check(tl_clock_set_input_delay(Handle, &delay));
            }
        }

        /// <summary>The tick rate in lowest terms; 0 and 1 for a clock that has none.</summary>
        public void GetTickRate(out int tickRate, out int divisor)
        {
            uint ticks, seconds;
            Check(tl_clock_get_tick_rate(Handle, &ticks, &seconds));
            tickRate = (int)ticks;
            divisor = (int)seconds;
        }

        /// <summary>The server time of a tick: the stamp of a snapshot taken after it.</summary>
        public double TimeOf(long tick)
        {
            GetTickRate(out int tickRate, out int divisor);
            return Ticks.ToTime(tick, tickRate, divisor);
        }

        /// <summary>Begins a frame at a local time, which must not be earlier than the last frame's.</summary>
        public Frame Advance(double now)
        {
            tl_frame frame = Frame.Blank;
            Check(tl_clock_advance(Handle, now, &frame));
            return new Frame(frame);
        }

        /// <summary>Forgets all but the settings and the unread log. An authority starts a new session.</summary>
        public void Clear() => Check(tl_clock_clear(Handle));

        /// <summary>
        /// Notes a snapshot that came at local time <paramref name="arrival"/>. With <paramref name="resting"/>, the
        /// sender announces that silence may follow.
        /// </summary>
        public Status FeedSnapshot(double arrival, double serverTime, bool resting = false) =>
            CheckReceived(tl_clock_feed_snapshot(Handle, arrival, serverTime, resting ? TL_CLOCK_FEED_RESTING : 0u), arrival);

        /// <summary>
        /// As <see cref="FeedSnapshot"/>, for datagram <paramref name="index"/> of the <paramref name="count"/> that carry
        /// one stamp. Playback then allows for the lateness and loss of each.
        /// </summary>
        public Status FeedSnapshotPart(double arrival, double serverTime, int index, int count, bool resting = false)
        {
            uint flags = resting ? TL_CLOCK_FEED_RESTING : 0u;
            return CheckReceived(tl_clock_feed_snapshot_part(Handle, arrival, serverTime, flags, (uint)index, (uint)count), arrival);
        }

        /// <summary>
        /// For games with their own input packets: one that <paramref name="left"/> at a local time
        /// <paramref name="arrived"/> at a server time, and the server said so at <paramref name="sent"/>.
        /// </summary>
        public Status FeedEcho(double arrival, double left, double arrived, double sent) =>
            CheckReceived(tl_clock_feed_echo(Handle, arrival, left, arrived, sent), arrival);

        /// <summary>For games with their own packets: the server's session and tick rate, before the packet's times.</summary>
        public Status FeedSession(double arrival, uint session, int tickRate, int tickRateDivisor = 1) =>
            CheckReceived(tl_clock_feed_session(Handle, arrival, session, (uint)tickRate, (uint)tickRateDivisor), arrival);

        /// <summary>Reads the reply to a ping.</summary>
        public Status FeedPong(double arrival, ReadOnlySlice<byte> pong)
        {
            fixed (byte* bytes = pong) return CheckReceived(tl_clock_feed_pong(Handle, arrival, bytes, pong.Count), arrival);
        }

        /// <summary>Writes a ping that leaves now, for games that send no inputs, and returns its length.</summary>
        public int WritePing(double now, Slice<byte> ping)
        {
            uint length;
            fixed (byte* bytes = ping) Check(tl_clock_write_ping(Handle, now, bytes, ping.Count, &length));
            return (int)length;
        }

        /// <summary>On an authority: writes the reply to a ping. A bad ping gives an error and a length of 0.</summary>
        public Status WritePong(double arrival, double now, ReadOnlySlice<byte> ping, Slice<byte> pong, out int length)
        {
            uint written = 0;
            int status;
            fixed (byte* question = ping)
            fixed (byte* answer = pong)
            {
                status = tl_clock_write_pong(Handle, arrival, now, question, ping.Count, answer, pong.Count, &written);
            }
            length = (int)written;
            return status == TL_ERROR_ARGUMENT ? Check(status) : CheckReceived(status);
        }

        /// <summary>The server's time at a local time. False before the first packet, or an authority's first frame.</summary>
        public bool TryGetServerTime(double localTime, out double serverTime)
        {
            fixed (double* time = &serverTime) return Check(tl_clock_server_time_at(Handle, localTime, time)) != Status.ClockNotReady;
        }

        /// <summary>When a packet sent at a local time should reach the server. False before the first echo or pong.</summary>
        public bool TryGetArrivalTime(double localTime, out double serverTime)
        {
            fixed (double* time = &serverTime) return Check(tl_clock_arrival_time(Handle, localTime, time)) != Status.ClockNotReady;
        }

        /// <summary>
        /// Moves bytes of the event log into <paramref name="text"/>. Append them to a file until the length is 0.
        /// Answers <see cref="Status.ClockLogOverflow"/> if events were dropped since the last read.
        /// </summary>
        public Status ReadLog(Slice<byte> text, out int length)
        {
            fixed (byte* bytes = text)
            fixed (int* written = &length)
            {
                return Check(tl_clock_read_log(Handle, bytes, text.Count, (uint*)written));
            }
        }
    }
}

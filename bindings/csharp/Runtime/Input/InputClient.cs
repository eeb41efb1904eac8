using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>Folds the player's frames into one input a tick, keeps those, and packs them for the server.</summary>
    public sealed unsafe class InputClient<T> : NativeObject where T : unmanaged
    {
        /// <summary>Without a layout, the attributes of <typeparamref name="T"/> give it.</summary>
        public InputClient(InputConfig config = default, InputLayout<T> layout = null)
        {
            NamedFields<tl_input_field> fields = (layout ?? new InputLayout<T>()).Fields;
            tl_input_config raw = config.Filled();
            tl_input_client client;
            fixed (tl_input_field* first = fields.ToArray())
            {
                fields.Check(tl_input_client_create(&raw, Size, first, fields.Count, (uint)sizeof(tl_input_field), &client));
            }
            Own(client.id, id => tl_input_client_destroy(new tl_input_client { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_input_client Handle => new tl_input_client { id = Id };

        /// <summary>What it has done since it was created or cleared.</summary>
        public InputClientStats Stats
        {
            get
            {
                tl_input_client_stats stats = InputClientStats.Blank;
                Check(tl_input_client_get_stats(Handle, &stats));
                return new InputClientStats(stats);
            }
        }

        private static uint Size => (uint)sizeof(T);

        /// <summary>Forgets everything, counters included. A reset or a new clock needs no call.</summary>
        public void Clear() => Check(tl_input_client_clear(Handle));

        /// <summary>Adds this frame's input, and commits one to each of its input ticks. Call it every frame, before simulating.</summary>
        public void Offer(in Frame frame, T input)
        {
            frame.RequireFromClock();
            fixed (tl_frame* raw = &frame.Raw) Check(tl_input_client_offer(Handle, raw, &input, Size));
        }

        /// <summary>Offers an input that was aimed at another picture than this frame's, such as that of the frame before.</summary>
        public void Offer(in Frame frame, InputView view, T input)
        {
            frame.RequireFromClock();
            fixed (tl_frame* raw = &frame.Raw) Check(tl_input_client_offer_with_view(Handle, raw, &view.Raw, &input, Size));
        }

        /// <summary>The input so far, which the next tick would get now.</summary>
        public T Peek() => Peek(out _);

        /// <summary>The input so far, and its view.</summary>
        public T Peek(out InputView view)
        {
            T input;
            fixed (InputView* seen = &view) Check(tl_input_client_peek(Handle, &input, Size, &seen->Raw));
            return input;
        }

        /// <summary>The input of a tick, to simulate it. A skipped tick gets the stand-in that the server will use.</summary>
        /// <exception cref="TicklineException">The tick is after the newest or before the history.</exception>
        public T Get(long tick)
        {
            T input;
            Check(tl_input_client_get(Handle, tick, &input, Size, null));
            return input;
        }

        /// <summary>
        /// The input of a tick, and its view. Answers <see cref="Status.Ok"/>, <see cref="Status.InputRepeated"/>,
        /// <see cref="Status.InputNeutral"/> or <see cref="Status.ErrorNotFound"/>.
        /// </summary>
        public Status Get(long tick, out T input, out InputView view)
        {
            T found = default;
            InputView seen = default;
            int status = tl_input_client_get(Handle, tick, &found, Size, &seen.Raw);
            CheckFound(status);
            input = found;
            view = seen;
            return (Status)status;
        }

        /// <summary>
        /// Writes a packet of as many unacknowledged inputs as fit, and returns its length. One with no inputs still
        /// measures the link, so send them from the start.
        /// </summary>
        public int Pack(Clock clock, double now, Slice<byte> packet)
        {
            tl_clock time = NotNull(clock, nameof(clock)).Handle;
            uint length;
            fixed (byte* bytes = packet) Check(tl_input_client_pack(Handle, time, now, bytes, packet.Count, &length), clock);
            return (int)length;
        }

        /// <summary>
        /// Takes in an acknowledgement, and feeds the clock with it. Answers <see cref="Status.Ok"/>,
        /// <see cref="Status.ClockRejected"/>, <see cref="Status.ClockReset"/>, or an error for a bad packet.
        /// Only the first call that sees a restart reports it, and that is usually this one.
        /// </summary>
        public Status Receive(Clock clock, double arrival, ReadOnlySlice<byte> packet)
        {
            tl_clock time = NotNull(clock, nameof(clock)).Handle;
            fixed (byte* bytes = packet)
            {
                return CheckReceived(tl_input_client_receive(Handle, time, arrival, bytes, packet.Count), arrival, clock);
            }
        }
    }
}

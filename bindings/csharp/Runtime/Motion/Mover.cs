using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <remarks>Its methods change it in place, so keep it in a field that is not <c>readonly</c>.</remarks>
    public unsafe partial struct Mover
    {
        /// <summary>A mover that rests at a value.</summary>
        public Mover(double value) : this()
        {
            Library.Require();
            fixed (tl_mover* self = &Raw) Library.Check(tl_mover_init(self, value));
        }

        /// <summary>
        /// From <paramref name="start"/> on, travels from wherever it then is to the target. Orders that would have
        /// begun at or after that are cancelled. <paramref name="serverTime"/> is the present, and the start is no earlier.
        /// </summary>
        public Status Send(double serverTime, double start, double target, TripConfig trip = default)
        {
            tl_trip_config config = trip.Filled();
            fixed (tl_mover* self = &Raw) return Library.Check(tl_mover_send(self, &config, serverTime, start, target));
        }

        /// <summary>From <paramref name="start"/> on, stays wherever it then is.</summary>
        public Status Stop(double serverTime, double start)
        {
            Library.Require();
            fixed (tl_mover* self = &Raw) return Library.Check(tl_mover_stop(self, serverTime, start));
        }

        /// <summary>The true motion at a time, to simulate and rewind with.</summary>
        public MotionSample Sample(double time) => Sample(time, null);

        /// <summary>The motion to draw, which glides onto the true one after late news.</summary>
        public MotionSample Sample(double time, MotionBlend blend) => Sample(time, &blend.Raw);

        /// <summary>
        /// Takes the server's state, at the time being drawn. If the news is late, the blend closes the gap over
        /// <paramref name="blendTime"/> seconds. A state that makes no sense gives an error, and is not taken.
        /// </summary>
        public Status Receive(Mover incoming, ref MotionBlend blend, double time, double blendTime = MotionBlend.DefaultTime)
        {
            Library.Require();
            fixed (tl_mover* self = &Raw)
            fixed (tl_motion_blend* gap = &blend.Raw)
            {
                return Library.CheckReceived(tl_mover_receive(self, gap, &incoming.Raw, time, blendTime), time);
            }
        }

        /// <summary>On the server, with every frame. True after a reset or a new clock: the motion carries on, so replicate it again.</summary>
        public bool Follow(in Frame frame, ref MotionTimeline timeline) => Follow(frame, ref timeline, null, null);

        /// <summary>On a client, with every frame and the last state that arrived, taken or not. True after a reset or a new clock.</summary>
        public bool Follow(in Frame frame, ref MotionTimeline timeline, ref MotionBlend blend, Mover received)
        {
            fixed (tl_motion_blend* gap = &blend.Raw) return Follow(frame, ref timeline, gap, &received.Raw);
        }

        private bool Follow(in Frame frame, ref MotionTimeline timeline, tl_motion_blend* blend, tl_mover* received)
        {
            frame.RequireFromClock();
            fixed (tl_mover* self = &Raw)
            fixed (tl_motion_timeline* place = &timeline.Raw)
            fixed (tl_frame* raw = &frame.Raw)
            {
                return Library.Check(tl_mover_follow(self, blend, place, raw, received)) == Status.ClockReset;
            }
        }

        private MotionSample Sample(double time, tl_motion_blend* blend)
        {
            Library.Require();
            tl_motion_sample sample = MotionSample.Blank;
            fixed (tl_mover* self = &Raw) Library.Check(tl_mover_sample(self, blend, time, &sample));
            return new MotionSample(sample);
        }
    }
}

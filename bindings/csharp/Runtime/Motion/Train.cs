using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <remarks>Its methods change it in place, so keep it in a field that is not <c>readonly</c>.</remarks>
    public unsafe partial struct Train
    {
        /// <summary>A train that passes a distance at a time, at a steady speed.</summary>
        public Train(double time, double distance, double speed) : this()
        {
            Library.Require();
            fixed (tl_train* self = &Raw) Library.Check(tl_train_init(self, time, distance, speed));
        }

        /// <summary>From <paramref name="start"/> on, speeds up or slows down to a signed speed, cancelling later actions.</summary>
        public Status Accelerate(double serverTime, double start, double speed, double acceleration)
        {
            Library.Require();
            fixed (tl_train* self = &Raw) return Library.Check(tl_train_accelerate(self, serverTime, start, speed, acceleration));
        }

        /// <summary>From <paramref name="start"/> on, slows down until it stands.</summary>
        public Status Brake(double serverTime, double start, double braking)
        {
            Library.Require();
            fixed (tl_train* self = &Raw) return Library.Check(tl_train_brake(self, serverTime, start, braking));
        }

        /// <summary>From <paramref name="start"/> on, drives to a distance, backwards if need be, and stops exactly there.</summary>
        public Status StopAt(double serverTime, double start, double distance, double topSpeed, double acceleration, double braking)
        {
            Library.Require();
            fixed (tl_train* self = &Raw) return Library.Check(tl_train_stop_at(self, serverTime, start, distance, topSpeed, acceleration, braking));
        }

        /// <summary>At <paramref name="start"/>, jumps to a distance and a steady speed. Clients take it as the newer state.</summary>
        public Status Place(double serverTime, double start, double distance, double speed)
        {
            Library.Require();
            fixed (tl_train* self = &Raw) return Library.Check(tl_train_place(self, serverTime, start, distance, speed));
        }

        /// <summary>The true motion at a time, to simulate and rewind with.</summary>
        public MotionSample Sample(double time) => Sample(time, null);

        /// <summary>The motion to draw, which glides onto the true one after late news.</summary>
        public MotionSample Sample(double time, MotionBlend blend) => Sample(time, &blend.Raw);

        /// <summary>Takes the server's state, as <see cref="Mover.Receive"/> does.</summary>
        public Status Receive(Train incoming, ref MotionBlend blend, double time, double blendTime = MotionBlend.DefaultTime)
        {
            Library.Require();
            fixed (tl_train* self = &Raw)
            fixed (tl_motion_blend* gap = &blend.Raw)
            {
                return Library.CheckReceived(tl_train_receive(self, gap, &incoming.Raw, time, blendTime), time);
            }
        }

        /// <summary>On the server, with every frame. True after a reset or a new clock: the motion carries on, so replicate it again.</summary>
        public bool Follow(in Frame frame, ref MotionTimeline timeline) => Follow(frame, ref timeline, null, null);

        /// <summary>On a client, with every frame and the last state that arrived, taken or not. True after a reset or a new clock.</summary>
        public bool Follow(in Frame frame, ref MotionTimeline timeline, ref MotionBlend blend, Train received)
        {
            fixed (tl_motion_blend* gap = &blend.Raw) return Follow(frame, ref timeline, gap, &received.Raw);
        }

        private bool Follow(in Frame frame, ref MotionTimeline timeline, tl_motion_blend* blend, tl_train* received)
        {
            frame.RequireFromClock();
            fixed (tl_train* self = &Raw)
            fixed (tl_motion_timeline* place = &timeline.Raw)
            fixed (tl_frame* raw = &frame.Raw)
            {
                return Library.Check(tl_train_follow(self, blend, place, raw, received)) == Status.ClockReset;
            }
        }

        private MotionSample Sample(double time, tl_motion_blend* blend)
        {
            Library.Require();
            tl_motion_sample sample = MotionSample.Blank;
            fixed (tl_train* self = &Raw) Library.Check(tl_train_sample(self, blend, time, &sample));
            return new MotionSample(sample);
        }
    }
}

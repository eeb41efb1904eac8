using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <remarks>Its methods change it in place, so keep it in a field that is not <c>readonly</c>.</remarks>
    public unsafe partial struct GameClock
    {
        /// <summary>A clock that reads a game time at a server time, and runs at a speed.</summary>
        public GameClock(double time, double gameTime, double speed) : this()
        {
            Library.Require();
            fixed (tl_game_time* self = &Raw) Library.Check(tl_game_time_init(self, time, gameTime, speed));
        }

        /// <summary>From <paramref name="start"/> on, runs at a speed; 0 pauses. Later changes are cancelled.</summary>
        public Status SetSpeed(double serverTime, double start, double speed)
        {
            Library.Require();
            fixed (tl_game_time* self = &Raw) return Library.Check(tl_game_time_set_speed(self, serverTime, start, speed));
        }

        /// <summary>The true game time at a server time, and its speed.</summary>
        public double Sample(double time, out double speed) => Sample(time, null, out speed);

        /// <summary>The game time to show, which neither jumps nor runs backwards when news comes late.</summary>
        public double Sample(double time, MotionBlend blend, out double speed) => Sample(time, &blend.Raw, out speed);

        /// <summary>The first server time at which it reads a game time. False if a pause keeps it from that.</summary>
        public bool TryGetServerTime(double gameTime, out double time)
        {
            Library.Require();
            time = 0;
            fixed (tl_game_time* self = &Raw)
            fixed (double* found = &time)
            {
                return Library.Check(tl_game_time_to_server_time(self, gameTime, found)) != Status.MotionNever;
            }
        }

        /// <summary>Takes the server's state, as <see cref="Mover.Receive"/> does.</summary>
        public Status Receive(GameClock incoming, ref MotionBlend blend, double time, double blendTime = MotionBlend.DefaultTime)
        {
            Library.Require();
            fixed (tl_game_time* self = &Raw)
            fixed (tl_motion_blend* gap = &blend.Raw)
            {
                return Library.CheckReceived(tl_game_time_receive(self, gap, &incoming.Raw, time, blendTime), time);
            }
        }

        /// <summary>On the server, with every frame. True after a reset or a new clock: the motion carries on, so replicate it again.</summary>
        public bool Follow(in Frame frame, ref MotionTimeline timeline) => Follow(frame, ref timeline, null, null);

        /// <summary>On a client, with every frame and the last state that arrived, taken or not. True after a reset or a new clock.</summary>
        public bool Follow(in Frame frame, ref MotionTimeline timeline, ref MotionBlend blend, GameClock received)
        {
            fixed (tl_motion_blend* gap = &blend.Raw) return Follow(frame, ref timeline, gap, &received.Raw);
        }

        private bool Follow(in Frame frame, ref MotionTimeline timeline, tl_motion_blend* blend, tl_game_time* received)
        {
            frame.RequireFromClock();
            fixed (tl_game_time* self = &Raw)
            fixed (tl_motion_timeline* place = &timeline.Raw)
            fixed (tl_frame* raw = &frame.Raw)
            {
                return Library.Check(tl_game_time_follow(self, blend, place, raw, received)) == Status.ClockReset;
            }
        }

        private double Sample(double time, tl_motion_blend* blend, out double speed)
        {
            Library.Require();
            double gameTime;
            fixed (tl_game_time* self = &Raw)
            fixed (double* rate = &speed)
            {
                Library.Check(tl_game_time_sample(self, blend, time, &gameTime, rate));
            }
            return gameTime;
        }
    }
}

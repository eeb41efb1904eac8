using System;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    public unsafe partial struct Timestamp
    {
        /// <summary>From a server time and a duration in seconds.</summary>
        public Timestamp(double start, double duration)
        {
            Raw = new tl_timestamp { start = start, duration = duration };
        }

        /// <summary>The progress of something that is dated. Local dates are converted to UTC, and the ticks subtracted as integers.</summary>
        public static TimestampProgress ProgressAt(
            DateTime start, TimeSpan duration, DateTime now, TimeSpan clockDifference = default, bool clamp = true)
        {
            Library.Require();
            tl_progress progress = TimestampProgress.Blank;
            long startTicks = UtcAnchor.TicksOf(start), nowTicks = UtcAnchor.TicksOf(now);
            Library.Check(tl_timestamp_progress_utc(startTicks, duration.Ticks, nowTicks, clockDifference.Ticks, clamp ? 1u : 0u, &progress));
            return new TimestampProgress(progress);
        }

        /// <summary>
        /// The progress at a time. The difference is the server's clock minus the one that gave
        /// <paramref name="time"/>: zero for any time of a <see cref="Frame"/>. If clamped, alpha stops at 1.
        /// </summary>
        public TimestampProgress ProgressAt(double time, double clockDifference = 0, bool clamp = true)
        {
            Library.Require();
            tl_timestamp raw = Raw;
            tl_progress progress = TimestampProgress.Blank;
            Library.Check(tl_timestamp_progress(&raw, time, clockDifference, clamp ? 1u : 0u, &progress));
            return new TimestampProgress(progress);
        }
    }

    public readonly partial struct TimestampProgress
    {
        /// <summary>Whether the start has come.</summary>
        public bool IsStarted => (Flags & ProgressFlags.Started) != 0;

        /// <summary>Whether the end has come.</summary>
        public bool IsFinished => (Flags & ProgressFlags.Finished) != 0;
    }
}

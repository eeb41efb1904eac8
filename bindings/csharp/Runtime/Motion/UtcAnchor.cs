using System;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    public unsafe partial struct UtcAnchor
    {
        /// <summary>From one moment's date and its server time. A local date is converted, and any other is taken as UTC.</summary>
        public UtcAnchor(DateTime date, double time)
        {
            Raw = new tl_utc_anchor { utc_ticks = TicksOf(date), time = time };
        }

        /// <summary>A span in seconds. Spans of up to 17 years convert back exactly.</summary>
        public static double ToSeconds(TimeSpan span)
        {
            Library.Require();
            return tl_timespan_to_seconds(span.Ticks);
        }

        /// <summary>The nearest span to 100 ns. On Mono, <c>TimeSpan.FromSeconds</c> rounds to milliseconds.</summary>
        public static TimeSpan ToTimeSpan(double seconds)
        {
            Library.Require();
            long ticks;
            Library.Check(tl_timespan_from_seconds(seconds, &ticks));
            return new TimeSpan(ticks);
        }

        /// <summary>The server time of a date. A local one is converted, and any other is taken as UTC.</summary>
        public double ToTime(DateTime date)
        {
            Library.Require();
            tl_utc_anchor raw = Raw;
            double time;
            Library.Check(tl_utc_to_time(&raw, TicksOf(date), &time));
            return time;
        }

        /// <summary>The date in UTC at a server time.</summary>
        public DateTime ToUtc(double time)
        {
            Library.Require();
            tl_utc_anchor raw = Raw;
            long ticks;
            Library.Check(tl_utc_from_time(&raw, time, &ticks));
            return new DateTime(ticks, DateTimeKind.Utc);
        }

        // ToUniversalTime alone would take an unspecified date, such as one made from received ticks, as local.
        internal static long TicksOf(DateTime date) => (date.Kind == DateTimeKind.Local ? date.ToUniversalTime() : date).Ticks;
    }
}

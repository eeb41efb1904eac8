using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    public unsafe partial struct ScheduleConfig
    {
        /// <summary>
        /// The earliest start for an order given at a server time, such that clients with these round trips, in seconds,
        /// hear of it before their predicted time gets there.
        /// </summary>
        public double EarliestStart(double serverTime, ReadOnlySlice<double> roundTrips)
        {
            tl_schedule_config config = Filled();
            double start;
            fixed (double* first = roundTrips) Library.Check(tl_schedule_start(&config, serverTime, first, roundTrips.Count, &start));
            return start;
        }
    }
}

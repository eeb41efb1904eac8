using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>
    /// A mover with stops: a lift, a door or a tram. Every machine makes the same one, advances it in each frame and
    /// polls its events. The server serves it and replicates <see cref="State"/>.
    /// </summary>
    public sealed unsafe class Lift : NativeObject
    {
        /// <summary>The stops are 1 to 64 rising values: heights, distances along a path, or 0 and 1 for a door.</summary>
        public Lift(ReadOnlySlice<double> stops, LiftConfig config = default, TripConfig trip = default)
        {
            tl_lift_config raw = config.Filled();
            tl_trip_config travel = trip.Filled();
            tl_lift lift;
            fixed (double* first = stops) Check(tl_lift_create(&raw, &travel, first, stops.Count, &lift));
            Own(lift.id, id => tl_lift_destroy(new tl_lift { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_lift Handle => new tl_lift { id = Id };

        /// <summary>What to replicate, and to sample for the true motion at any time.</summary>
        public Mover State
        {
            get
            {
                Mover state;
                Check(tl_lift_get_state(Handle, &state.Raw));
                return state;
            }
        }

        /// <summary>
        /// Begins a frame, in which it is drawn at a server time. Answers <see cref="Status.Ok"/>, <see cref="Status.LiftWaiting"/>,
        /// or <see cref="Status.ClockReset"/>, after which the server replicates the state again.
        /// </summary>
        public Status Advance(in Frame frame, double time, out LiftStatus status)
        {
            frame.RequireFromClock();
            tl_lift_status found = LiftStatus.Blank;
            Status outcome;
            fixed (tl_frame* raw = &frame.Raw) outcome = Check(tl_lift_advance(Handle, raw, time, &found));
            status = new LiftStatus(found);
            return outcome;
        }

        /// <summary>The next departure or arrival up to the time being drawn. None is from before this machine joined.</summary>
        public bool TryPollEvent(out LiftEvent next)
        {
            tl_lift_event found = LiftEvent.Blank;
            Status outcome = Check(tl_lift_poll_event(Handle, &found));
            next = new LiftEvent(found);
            return outcome == Status.Ok;
        }

        /// <summary>On the server, in each frame. Unless it answers <see cref="Status.MotionUnchanged"/>, replicate the state.</summary>
        public Status Serve(double serverTime, double start) => Check(tl_lift_serve(Handle, serverTime, start));

        /// <summary>Asks for a stop in its turn. A call for the stop at which it stands begins the dwell anew.</summary>
        public void Call(int stop) => Check(tl_lift_call(Handle, stop));

        /// <summary>From <paramref name="start"/> on, goes straight to a stop, even under way or held.</summary>
        public Status Send(double serverTime, double start, int stop) => Check(tl_lift_send(Handle, serverTime, start, stop));

        /// <summary>From <paramref name="start"/> on, stays wherever it then is. Hold it to keep it there.</summary>
        public Status Stop(double serverTime, double start) => Check(tl_lift_stop(Handle, serverTime, start));

        /// <summary>While it is held, <see cref="Serve"/> schedules no departure. One already scheduled still goes.</summary>
        public void SetHeld(bool isHeld) => Check(tl_lift_set_held(Handle, isHeld ? 1u : 0u));

        /// <summary>Whether it is held.</summary>
        public bool IsHeld
        {
            get
            {
                uint held;
                Check(tl_lift_get_held(Handle, &held));
                return held != 0;
            }
        }

        /// <summary>Changes how later trips travel.</summary>
        public void SetTrip(TripConfig trip)
        {
            tl_trip_config travel = trip.Filled();
            Check(tl_lift_set_trip(Handle, &travel));
        }

        /// <summary>How later trips travel.</summary>
        public TripConfig Trip
        {
            get
            {
                tl_trip_config travel = default(TripConfig).Filled();
                Check(tl_lift_get_trip(Handle, &travel));
                return new TripConfig(travel);
            }
        }

        /// <summary>On a client: takes the server's state. One that makes no sense gives an error, and is not taken.</summary>
        public Status Receive(Mover incoming) => CheckReceived(tl_lift_receive(Handle, &incoming.Raw));
    }
}

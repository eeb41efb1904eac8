#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// An elevator or a door. Its value runs from 0, where it was placed, to 1, where it has travelled and turned all
    /// the way. The authority gives orders and sends <see cref="State"/>; clients <see cref="Receive"/> it.
    /// </summary>
    [AddComponentMenu("Tickline/Tickline Mover")]
    [DefaultExecutionOrder(TicklineClock.ExecutionOrder + 100)]
    [DisallowMultipleComponent]
    public sealed class TicklineMover : MonoBehaviour
    {
        /// <summary>The clock to follow. Null means the main one.</summary>
        [Tooltip("The clock to follow. Leave it empty for the main one.")]
        public TicklineClock Clock;

        /// <summary>The time at which it is drawn.</summary>
        [Tooltip("The time of whoever can touch it.")]
        public MoverTime DrawnAt = MoverTime.InterpolatedPlayer;

        /// <summary>How far it slides, in its parent's space.</summary>
        [Tooltip("How far it slides, in its parent's space.")]
        public Vector3 Travel;

        /// <summary>The axis that it turns about, in its own space.</summary>
        [Tooltip("The axis that it turns about, in its own space.")]
        public Vector3 Hinge = Vector3.up;

        /// <summary>How far it turns, in degrees.</summary>
        [Tooltip("How far it turns, in degrees.")]
        public float Degrees;

        /// <summary>The seconds that the whole way takes. Zero arrives at once.</summary>
        [Tooltip("The seconds that the whole way takes. Zero arrives at once.")]
        [Min(0)]
        public float Duration = 1;

        /// <summary>How it speeds up and slows down.</summary>
        [Tooltip("How it speeds up and slows down.")]
        public EaseCurve Curve = EaseCurve.Smoothstep;

        /// <summary>The longest round trip of any client, in seconds. Orders start late enough for that client to hear first.</summary>
        [Tooltip("The longest round trip of any client, in seconds. Orders start late enough for that client to hear first.")]
        [Min(0)]
        public double RoundTrip = 0.15;

        private readonly double[] roundTrips = new double[1];

        private Mover mover, lastHeard;
        private MotionBlend blend;
        [NonSerialized] private long timeline;

        /// <summary>On the authority: an order has changed <see cref="State"/>.</summary>
        public event Action Changed;

        /// <summary>What to send to clients, bit for bit: after each change, and to whoever joins.</summary>
        public Mover State => mover;

        /// <summary>Where it is at value 0, in its parent's space. <c>Awake</c> takes it from the transform.</summary>
        public Vector3 RestPosition { get; set; }

        /// <summary>How it is turned at value 0, in its parent's space. <c>Awake</c> takes it from the transform.</summary>
        public Quaternion RestRotation { get; set; }

        /// <summary>The value at which it was last drawn, and where it is going.</summary>
        public MotionSample Drawn { get; private set; }

        /// <summary>On the authority: sends it to a value, from wherever it is when the order starts.</summary>
        public Status SendTo(double value) => Order(value, Trip);

        /// <summary>On the authority: opens it if it was last told to shut, and shuts it otherwise.</summary>
        public Status Toggle() => SendTo(mover.Sample(Authority().Frame.ServerTime).Target < 0.5 ? 1 : 0);

        /// <summary>On the authority: sends it to a value and back for ever, with a wait in seconds at each end.</summary>
        public Status Shuttle(double value, double wait)
        {
            TripConfig trip = Trip;
            trip.Repeat = TripRepeat.PingPong;
            trip.DwellAtTarget = trip.DwellAtOrigin = wait;
            return Order(value, trip);
        }

        /// <summary>On the authority: halts it.</summary>
        public Status Stop() => Order(null, default);

        /// <summary>On a client: takes the authority's state. Repeated, overtaken and broken ones are ignored.</summary>
        public Status Receive(in Mover state)
        {
            TicklineClock clock = RequiredClock();
            if (clock.Role != ClockRole.Client) return Status.MotionUnchanged;
            Status status = mover.Receive(state, ref blend, TimeToDraw(clock));
            if (!status.IsError()) lastHeard = state;
            return status;
        }

        /// <summary>The true pose and velocity at a server time, in its parent's space: what a tick should simulate with.</summary>
        public MotionPose PoseAt(double time) => PoseOf(mover.Sample(time));

        /// <summary>Puts it at its true pose of a server time, for a tick's physics. It is drawn again after the ticks.</summary>
        public void PlaceAt(double time) => Place(PoseAt(time));

        private TripConfig Trip => new TripConfig { Curve = Curve, Speed = Duration > 0 ? 1.0 / Duration : double.PositiveInfinity };

        private Status Order(double? target, TripConfig trip)
        {
            TicklineClock clock = Authority();
            double now = clock.Frame.ServerTime;
            // An input server gives -1 until it has measured the round trip.
            roundTrips[0] = Math.Max(0, RoundTrip);
            double start = new ScheduleConfig { SendInterval = clock.SendInterval }.EarliestStart(now, roundTrips);
            Status status = target.HasValue ? mover.Send(now, start, target.Value, trip) : mover.Stop(now, start);
            if (status != Status.MotionUnchanged) Changed?.Invoke();
            return status;
        }

        private TicklineClock Authority()
        {
            TicklineClock clock = RequiredClock();
            if (clock.Role == ClockRole.Authority) return clock;
            throw new InvalidOperationException($"{name} takes orders only on the authority, and its clock's Role is Client.");
        }

        private TicklineClock RequiredClock()
        {
            TicklineClock clock = TicklineClock.OrMain(Clock);
            if (clock == null) throw new InvalidOperationException($"{name} has no clock: add a TicklineClock to the scene.");
            FollowTimeline(clock);
            return clock;
        }

        private void FollowTimeline(TicklineClock clock)
        {
            long current = clock.Timeline;
            if (timeline == current) return;
            timeline = current;
            blend = default;
            // A restarted server's state can come before the clock resets, and then it looked overtaken.
            if (clock.Role == ClockRole.Client) mover = lastHeard;
            if (clock.Role == ClockRole.Client || mover.Revision == 0) return;
            // The old orders' times mean nothing now.
            mover = new Mover(Drawn.Value);
            Changed?.Invoke();
        }

        private double TimeToDraw(TicklineClock clock) => DrawnAt switch
        {
            MoverTime.InterpolatedPlayer => clock.Frame.PredictedTime - clock.TickInterval,
            MoverTime.PredictedPlayer => clock.Frame.PredictedTime,
            _ => clock.Frame.RenderTime,
        };

        private MotionPose PoseOf(in MotionSample sample)
        {
            var from = new MotionPose(RestPosition.ToDouble(), RestRotation.ToDouble());
            var to = new MotionPose((RestPosition + Travel).ToDouble(), from.Rotation);
            MotionPose pose = MotionPose.Between(from, to, sample.Value, sample.Velocity);
            double radians = Degrees * (Math.PI / 180);
            return Degrees == 0 ? pose : pose.Turned(Hinge.ToDouble(), radians * sample.Value, radians * sample.Velocity);
        }

        private void Place(in MotionPose pose)
        {
            transform.localPosition = pose.Position.ToUnity();
            transform.localRotation = pose.Rotation.ToUnity();
        }

        private void Awake()
        {
            RestPosition = transform.localPosition;
            RestRotation = transform.localRotation;
        }

        private void Update()
        {
            TicklineClock clock = TicklineClock.OrMain(Clock);
            if (clock == null || !clock.Frame.IsStarted) return;
            FollowTimeline(clock);
            Drawn = mover.Sample(TimeToDraw(clock), blend);
            Place(PoseOf(Drawn));
        }
    }
}
#endif

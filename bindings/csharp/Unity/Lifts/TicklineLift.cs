#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;
using UnityEngine;
using UnityEngine.Events;

namespace Tickline
{
    /// <summary>
    /// A lift or a door, which every machine works out from the server's orders. Its settings are read at the spawn. With a
    /// <c>Rigidbody</c> beside it, it moves as a kinematic body, and so carries other rigidbodies.
    /// </summary>
    [AddComponentMenu("Tickline/Tickline Lift")]
    [DisallowMultipleComponent]
    public sealed class TicklineLift : TicklineAnchor
    {
        /// <summary>Its 1 to 64 stops, in order. A door has two: shut and open.</summary>
        [Tooltip("Its stops, in order, relative to where it is put. A door has two: shut and open.")]
        public LiftStop[] Stops = { default, new LiftStop { Offset = new Vector3(0, 3, 0) } };

        /// <summary>How it chooses its next stop.</summary>
        [Tooltip("On call, or through all stops by itself.")]
        public LiftService Service = LiftService.OnCall;

        /// <summary>Its mean speed, in metres a second.</summary>
        [Tooltip("Its mean speed, in metres a second.")]
        [Min(0.01f)]
        public float Speed = 1.5f;

        /// <summary>Its mean turning speed, in degrees a second.</summary>
        [Tooltip("Its mean turning speed, in degrees a second.")]
        [Min(0.01f)]
        public float TurnSpeed = 90;

        /// <summary>How it speeds up and slows down.</summary>
        [Tooltip("How it speeds up and slows down.")]
        public EaseCurve Curve = EaseCurve.Smoothstep;

        /// <summary>The seconds for which it waits at a stop.</summary>
        [Tooltip("The seconds for which it waits at a stop.")]
        [Min(0)]
        public float Dwell = 2;

        /// <summary>The stop at which it begins.</summary>
        [Tooltip("The stop at which it begins.")]
        [Range(0, 63)]
        public int StartStop;

        /// <summary>Where it goes when it has no calls, as a door that shuts by itself. -1 means nowhere.</summary>
        [Tooltip("Where it goes when it has no calls, as a door that shuts by itself. -1 means nowhere.")]
        [Range(-1, 63)]
        public int HomeStop = -1;

        /// <summary>Whether the server takes calls from clients.</summary>
        [Tooltip("Whether the server takes calls from clients.")]
        public bool ClientsMayCall = true;

        /// <summary>On every machine, as it is drawn setting off: the stop that it leaves for.</summary>
        [Tooltip("On every machine, as it sets off: the stop that it leaves for.")]
        public UnityEvent<int> Departed = new UnityEvent<int>();

        /// <summary>On every machine, as it is drawn coming to rest: the stop.</summary>
        [Tooltip("On every machine, as it comes to rest: the stop.")]
        public UnityEvent<int> Arrived = new UnityEvent<int>();

        private Lift lift;
        private LiftTrack track;
        private LiftState state;
        private LiftStatus status;
        private Rigidbody body;
        private TicklineLift carrier;
        private Pose? stepped;
        [NonSerialized] private double drawnTime;
        [NonSerialized] private bool isDrawn, owesTrip;

        // Where it was last drawn. These outlast a session and a recompile, so that the next server goes on from there.
        private Pose drawn, lastHome;
        private double lastPlace;
        private int lastTarget;
        private bool hasLastPlace;

        /// <summary>The stop at which it stands; -1 under way, or while it is not in play.</summary>
        public int Stop => isDrawn ? status.Stop : -1;

        /// <summary>The stop of its latest order; -1 while it is not in play.</summary>
        public int TargetStop => isDrawn ? status.Target : -1;

        internal bool IsKinematicBody => body != null;

        private Pose Home => new Pose(state.HomePosition, state.HomeRotation);

        /// <summary>Whether it stands where an earlier session left it. If the game has moved it since, that is its new home.</summary>
        private bool IsWhereLeft =>
            hasLastPlace && Vector3.Distance(transform.localPosition, drawn.position) < 0.001f && Quaternion.Angle(transform.localRotation, drawn.rotation) < 0.1f;

        /// <summary>On any machine: asks for a stop in its turn. It does nothing while the lift is not in play.</summary>
        public void Call(int stop)
        {
            if (stop < 0 || stop >= Stops.Length) throw new ArgumentOutOfRangeException(nameof(stop), $"{name} has stops 0 to {Stops.Length - 1}, and no {stop}.");
            if (!IsSpawned) return;
            if (IsServer) lift.Call(stop);
            else ClientSession.Send(this, new Message(MessageType.Call, stop));
        }

        /// <summary>On any machine: calls it to its last stop if it was last sent to its first, and otherwise to its first.</summary>
        public void Toggle() => Call(TargetStop == 0 ? Stops.Length - 1 : 0);

        /// <summary>On the server: while it is held, as by someone in a doorway, no departure is scheduled.</summary>
        public void SetHeld(bool isHeld)
        {
            if (IsSpawned && IsServer) lift.SetHeld(isHeld);
        }

        internal override void Prepare()
        {
            track = new LiftTrack(Stops, Speed, TurnSpeed);
            hasLastPlace = IsWhereLeft;
            Pose home = hasLastPlace ? lastHome : transform.GetLocalPose();
            if (hasLastPlace && IsServer) Resume();
            else CreateLift(StartStop);
            state = new LiftState { Motion = lift.State, HomePosition = home.position, HomeRotation = home.rotation };
        }

        internal override void Spawn(Server server)
        {
            server.Spawn(Session.Schema.Lift.Number, Entity, state);
            SetHandlePose(transform.GetPose());
        }

        internal override void Receive(ulong sender, Message message)
        {
            if (IsServer && ClientsMayCall && message.Type == MessageType.Call && message.Value >= 0 && message.Value < track.Values.Length) lift.Call(message.Value);
        }

        /// <summary>Gives or takes orders, and finds where it is to be drawn in this frame.</summary>
        internal void Advance()
        {
            drawnTime = Session.Frame.ServerTime;
            if (IsServer) Serve();
            else if (ClientSession.Client.TrySample(Entity, out state) && ClientSession.Client.TryGetEntity(Entity, out EntityInfo info))
            {
                lift.Receive(state.Motion);
                drawnTime = info.Time;
            }
            carrier = Session.Objects.AnchorAbove(transform.parent) as TicklineLift;
            if (lift.Advance(Session.Frame, drawnTime, out status) == Status.LiftWaiting) return;
            (drawn, isDrawn) = (track.At(status.Value).GetTransformedBy(Home), true);
            (lastHome, lastPlace, lastTarget, hasLastPlace) = (Home, track.ToStops(status.Value), status.Target, true);
        }

        internal override void Show()
        {
            if (isDrawn) Place(drawn);
        }

        internal void RaiseEvents()
        {
            while (lift != null && lift.TryPollEvent(out LiftEvent next))
            {
                if (next.Kind == LiftEventKind.Departed) Departed.Invoke(next.Target);
                else Arrived.Invoke(next.Stop);
            }
        }

        /// <summary>Puts it at its true pose of a tick, for physics.</summary>
        internal void PlaceAt(double time) => Place(LocalPoseAt(time));

        internal void SetHandlePose(Pose pose)
        {
            HandlePose = pose;
            Session.SetPose(Entity, pose.ToMotion());
        }

        /// <summary>Its true pose in the world at a server time.</summary>
        internal Pose PoseAt(double time)
        {
            Pose local = LocalPoseAt(time);
            Transform parent = transform.parent;
            if (parent == null) return local;
            var pose = new Pose(parent.TransformPoint(local.position), parent.rotation * local.rotation);
            return carrier != null && carrier.IsSpawned ? pose.RelativeTo(carrier.transform.GetPose()).GetTransformedBy(carrier.PoseAt(time)) : pose;
        }

        /// <summary>Where a rider at <paramref name="pose"/> is taken from one server time to another.</summary>
        internal Pose Carry(Pose pose, double from, double to)
        {
            Pose before = PoseAt(from), after = PoseAt(to);
            return before.IsExactly(after) ? pose : MotionPose.Carry(before.ToMotion(), after.ToMotion(), pose.ToMotion()).ToUnity();
        }

        private protected override void OnPresenceChanged(bool hadAuthority)
        {
            // Its next spawn may be another server's, whose past is not news.
            if (!IsSpawned && isDrawn) CreateLift(StartStop);
        }

        private protected override void Release()
        {
            if (this != null && lift != null && hasLastPlace) Place(drawn);
            lift?.Dispose();
            (lift, isDrawn) = (null, false);
        }

        private void Resume()
        {
            int stop = Math.Clamp((int)lastPlace, 0, Math.Max(Stops.Length - 1, 0));
            CreateLift(stop);
            if (lastPlace != stop) lift.Receive(new Mover(track.FromStops(lastPlace)));
            owesTrip = lastTarget >= 0 && lastTarget < Stops.Length && lastTarget != lastPlace;
        }

        private void CreateLift(int startStop)
        {
            lift?.Dispose();
            (lift, isDrawn, owesTrip, stepped) = (null, false, false, null);
            var config = new LiftConfig { Service = Service, StartStop = startStop, HomeStop = HomeStop, Dwell = Dwell };
            lift = new Lift(track.Values, config, new TripConfig { Curve = Curve, Speed = 1 });
        }

        private void Serve()
        {
            double start = ServerSession.Server.ScheduleStart;
            Status outcome = owesTrip ? lift.Send(drawnTime, start, lastTarget) : lift.Serve(drawnTime, start);
            owesTrip = false;
            if (outcome == Status.MotionUnchanged) return;
            state.Motion = lift.State;
            Session.SetState(Entity, state);
        }

        private Pose LocalPoseAt(double time) => track.At(state.Motion.Sample(time).Value).GetTransformedBy(Home);

        /// <summary>A write would wake the bodies on it, even if nothing changed.</summary>
        private void Place(Pose local)
        {
            if (!transform.localPosition.Equals(local.position) || !transform.localRotation.Equals(local.rotation)) transform.SetLocalPose(local);
        }

        private void Start()
        {
            if (TryGetComponent(out body)) (body.isKinematic, body.interpolation) = (true, RigidbodyInterpolation.None);
        }

        /// <summary>Frames and ticks have moved it since the last step, so it goes back there first, and physics sees one even motion.</summary>
        private void FixedUpdate()
        {
            if (body == null || !isDrawn) return;
            // Interpolated bodies are drawn one step in the past.
            double time = drawnTime + (Time.unscaledTimeAsDouble - Session.Frame.LocalTime) + Time.fixedUnscaledDeltaTime;
            Pose to = PoseAt(time), from = stepped ?? to;
            stepped = to;
            if (from.IsExactly(to)) return;
            transform.SetPose(from);
            Physics.SyncTransforms();
            body.MovePosition(to.position);
            body.MoveRotation(to.rotation);
        }

        private void OnDrawGizmosSelected()
        {
            Pose home = lift != null ? Home : IsWhereLeft ? lastHome : transform.GetLocalPose();
            Gizmos.color = Color.yellow;
            Vector3? last = null;
            foreach (LiftStop stop in Stops)
            {
                Pose local = stop.Pose.GetTransformedBy(home);
                Vector3 InWorld(Vector3 point) => transform.parent != null ? transform.parent.TransformPoint(point) : point;
                Vector3 place = InWorld(local.position);
                Gizmos.DrawWireSphere(place, 0.15f);
                Gizmos.DrawLine(place, InWorld(local.position + local.rotation * Vector3.forward * 0.5f));
                if (last.HasValue) Gizmos.DrawLine(last.Value, place);
                last = place;
            }
        }
    }
}
#endif

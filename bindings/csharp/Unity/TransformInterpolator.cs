#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// Moves many transforms smoothly, with one sampling call a frame. Add each under its network id, and push its
    /// snapshots as they arrive.
    /// </summary>
    [AddComponentMenu("Tickline/Transform Interpolator")]
    [DefaultExecutionOrder(TicklineClock.ExecutionOrder + 200)]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(TicklineClock))]
    public sealed class TransformInterpolator : MonoBehaviour
    {
        /// <summary>The most transforms at once.</summary>
        [Tooltip("The most transforms at once.")]
        [Min(1)]
        public int Capacity = 1024;

        /// <summary>Whether poses are relative to each transform's parent.</summary>
        [Tooltip("Whether poses are relative to each transform's parent.")]
        public bool IsLocal;

        /// <summary>Seconds for which a transform moves on when its snapshots stop.</summary>
        [Tooltip("Seconds for which a transform moves on when its snapshots stop.")]
        [Range(0, 1)]
        public float MaxExtrapolation = 0.1f;

        /// <summary>Seconds over which the error of a wrong guess fades.</summary>
        [Tooltip("Seconds over which the error of a wrong guess fades.")]
        [Range(0, 1)]
        public float FadeTime = 0.1f;

        /// <summary>A longer step between two snapshots is a teleport. Zero means never.</summary>
        [Tooltip("A longer step between two snapshots is a teleport. Zero means never.")]
        [Min(0)]
        public float SnapDistance;

        private readonly Dictionary<ulong, Transform> targetsById = new Dictionary<ulong, Transform>();

        private TicklineClock clock;
        private SnapshotInterpolator<TransformPose> snapshots;
        private TransformBatch batch;
        private (int, float, float, float, double) createdAs;
        [NonSerialized] private long timeline;

        /// <summary>The one beside <see cref="TicklineClock.Main"/>. Null if there is none.</summary>
        public static TransformInterpolator Main =>
            TicklineClock.Main != null && TicklineClock.Main.TryGetComponent(out TransformInterpolator found) ? found : null;

        /// <summary>The clock that it feeds and follows.</summary>
        public TicklineClock Clock => clock != null ? clock : clock = GetComponent<TicklineClock>();

        /// <summary>The interpolator itself, for events and statistics. A change of any setting but <see cref="IsLocal"/> replaces it.</summary>
        public SnapshotInterpolator<TransformPose> Snapshots
        {
            get
            {
                if (!IsCreated || !createdAs.Equals(Settings)) Create();
                long current = Clock.Timeline;
                if (timeline != current) snapshots.ResetClock();
                timeline = current;
                return snapshots;
            }
        }

        /// <summary>How many transforms it moves.</summary>
        public int Count => targetsById.Count;

        private bool IsCreated => snapshots != null && !snapshots.IsDisposed;

        private (int, float, float, float, double) Settings => (Capacity, MaxExtrapolation, FadeTime, SnapDistance, Clock.SendInterval);

        /// <summary>Moves a transform from its first snapshot on, in place of any that had this id.</summary>
        public void Add(ulong id, Transform target)
        {
            if (target == null) throw new ArgumentNullException(nameof(target));
            Remove(id);
            Snapshots.Add(id);
            targetsById.Add(id, target);
            batch.Invalidate();
        }

        /// <summary>Leaves a transform where it is. A destroyed one is removed by itself. False if there was none.</summary>
        public bool Remove(ulong id)
        {
            if (!targetsById.Remove(id)) return false;
            if (IsCreated) snapshots.Remove(id);
            batch.Invalidate();
            return true;
        }

        /// <summary>Takes a snapshot that has just arrived, stamped with the server's time. No answer needs handling.</summary>
        public Status Push(ulong id, double time, Vector3 position, Quaternion rotation) =>
            Push(id, time, new TransformPose(position, rotation));

        /// <summary>The same, with a teleport count. <paramref name="arrival"/> is a local time, and by default the frame's.</summary>
        public Status Push(ulong id, double time, in TransformPose pose, SnapshotFlags flags = SnapshotFlags.None, double? arrival = null)
        {
            // A resting snapshot is repeated long after its stamp, and says nothing of the link or of the other objects.
            Status fed = (flags & SnapshotFlags.Resting) != 0 ? Status.Ok : FeedClock(time, arrival);
            return fed == Status.Ok ? Snapshots.Push(id, time, pose, flags) : fed;
        }

        /// <summary>Takes the snapshots of one packet in one call.</summary>
        public Status PushMany(ReadOnlySlice<ulong> ids, double time, ReadOnlySlice<TransformPose> poses, double? arrival = null)
        {
            Status fed = FeedClock(time, arrival);
            return fed == Status.Ok ? Snapshots.PushMany(ids, time, poses) : fed;
        }

        private Status FeedClock(double time, double? arrival)
        {
            Status fed = Clock.Role == ClockRole.Client ? Clock.Clock.FeedSnapshot(arrival ?? Clock.Now, time) : Status.Ok;
            return fed == Status.ClockReset ? Status.Ok : fed;
        }

        private void Create()
        {
            var config = new InterpolatorConfig
            {
                MaxEntities = Math.Max(Capacity, Count),
                MaxExtrapolation = MaxExtrapolation,
                FadeTime = FadeTime,
                SendInterval = Clock.SendInterval,
            };
            Layout<TransformPose> layout = new Layout<TransformPose>()
                .Blend(nameof(TransformPose.Position), extrapolate: true, snapDistance: SnapDistance)
                .Blend(nameof(TransformPose.Rotation), extrapolate: true);
            var next = new SnapshotInterpolator<TransformPose>(config, layout);
            snapshots?.Dispose();
            snapshots = next;
            batch = new TransformBatch(config.MaxEntities);
            createdAs = Settings;
            timeline = Clock.Timeline;
            foreach (ulong id in targetsById.Keys) snapshots.Add(id);
        }

        private void OnDestroy()
        {
            targetsById.Clear();
            snapshots?.Dispose();
        }

        private void Update()
        {
            Snapshots.Advance(Clock.Frame);
            int count = batch.Sample(snapshots, targetsById);
            for (int i = 0; i < count; i++)
            {
                if (batch.IsDestroyed(i, out ulong id)) Remove(id);
                else batch.Apply(i, IsLocal);
            }
        }
    }
}
#endif

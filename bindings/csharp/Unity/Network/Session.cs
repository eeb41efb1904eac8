#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using Unity.Profiling;
using UnityEngine;

namespace Tickline
{
    /// <summary>One stay in a game, as its server or as a client: a handle, and the order in which the components meet it.</summary>
    internal abstract class Session
    {
        protected static readonly ProfilerMarker TickMarker = new ProfilerMarker("Tickline.Ticks");
        protected static readonly ProfilerMarker ShowMarker = new ProfilerMarker("Tickline.Show");
        protected static readonly ProfilerMarker SendMarker = new ProfilerMarker("Tickline.Send");

        private readonly byte[] eventData = new byte[Packets.SizeOf<Message>()];
        private bool hasReportedMismatch;

        protected Session(TicklineNetwork network)
        {
            (Network, Bridge, Schema) = (network, network.Bridge, new GameSchema(network));
            (Objects, Shots, Datagram, TickInterval) = (new SyncedObjects(this), new Shots(this), new byte[network.MaxDatagramSize], 1.0 / network.TickRate);
        }

        public TicklineNetwork Network { get; }

        public GameSchema Schema { get; }

        public SyncedObjects Objects { get; }

        public Shots Shots { get; }

        public double TickInterval { get; }

        public Frame Frame { get; protected set; }

        /// <summary>Counts the steps in which states are published, so that a parent is published once.</summary>
        public long Step { get; protected set; }

        /// <summary>On the server: how far the tick under way lies from the last frame to this one.</summary>
        public double Fraction { get; protected set; }

        /// <summary>The server time of the states that other machines have given.</summary>
        public double ShownTime { get; protected set; }

        protected TicklineBridge Bridge { get; }

        protected byte[] Datagram { get; }

        protected Slice<byte> EventData => eventData;

        /// <summary>Before other scripts' <c>Update</c>.</summary>
        public abstract void Update(double now);

        /// <summary>After the animators, and before other scripts' <c>LateUpdate</c>.</summary>
        public abstract void LateUpdate(double now);

        public abstract void End(double now);

        public abstract void SetState<T>(ulong entity, in T state) where T : unmanaged;

        public abstract void SetParent(ulong entity, ulong? parent);

        public abstract void SetPose(ulong entity, MotionPose pose);

        public abstract ulong? ParentOf(ulong entity);

        public abstract void OnAdded(TicklineBehaviour part);

        public virtual void OnAdded(SyncedObject synced) { }

        public virtual void OnRemoved(TicklineBehaviour part) { }

        /// <summary>Visits those that are in play. As with Unity's own messages, one that throws is logged and the rest still run.</summary>
        protected static void Each<TPart, TArgument>(List<TPart> parts, Action<TPart, TArgument> visit, TArgument argument) where TPart : TicklineBehaviour
        {
            for (int i = 0; i < parts.Count; i++)
            {
                TPart part = parts[i];
                try
                {
                    if (part.IsSpawned && part != null && part.isActiveAndEnabled) visit(part, argument);
                }
                catch (Exception thrown)
                {
                    Debug.LogException(thrown, part);
                }
            }
        }

        protected static void Each<TPart>(List<TPart> parts, Action<TPart> visit) where TPart : TicklineBehaviour =>
            Each(parts, (part, call) => call(part), visit);

        protected void Deliver(in NetEvent next)
        {
            int offset = 0;
            if (next.DataSize != eventData.Length || !Packets.TryRead(eventData, ref offset, out Message message)) return;
            TicklineBehaviour part = Objects.Find(next.Entity);
            if (part == null || !part.IsSpawned || (next.Client is ulong sender && !part.Synced.Observers.Contains(sender) && part.EntityOwner != sender)) return;
            try
            {
                part.Receive(next.Client ?? 0, message);
            }
            catch (Exception thrown)
            {
                Debug.LogException(thrown, part);
            }
        }

        /// <summary>Other bad datagrams are the network's doing, and need no word.</summary>
        protected void ReportMismatch(Status received)
        {
            if (received != Status.ErrorMismatch || hasReportedMismatch) return;
            hasReportedMismatch = true;
            Debug.LogWarning($"The Tickline Network of another machine has other settings, so it cannot join: {Library.LastError}", Network);
        }

        protected void PlaceLifts(double time)
        {
            Each(Objects.Lifts, (lift, at) => lift.PlaceAt(at), time);
            Physics.SyncTransforms();
        }
    }
}
#endif

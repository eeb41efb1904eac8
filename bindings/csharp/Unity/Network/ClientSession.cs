#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;
using Unity.Profiling;
using UnityEngine;

namespace Tickline
{
    /// <summary>A client. It predicts and places everything before other scripts' <c>Update</c>, and sends after it.</summary>
    internal sealed class ClientSession : Session
    {
        private readonly ulong[] ids;
        private readonly TransformState[] states;
        private LinkConditioner up, down;
        private SimulatedLink link;
        private BufferSettings? buffer;
        private bool hasReportedFull;

        public ClientSession(TicklineNetwork network) : base(network)
        {
            Client = new Client(Schema.Schema);
            int most = Math.Max(Schema.Normal.Capacity, Schema.Fine.Capacity);
            (ids, states) = (new ulong[most], new TransformState[most]);
        }

        public Client Client { get; }

        public void Receive(double arrival, ReadOnlySlice<byte> datagram)
        {
            Network.BytesReceived += datagram.Length;
            if (link.IsOn && datagram.Length <= Datagram.Length) down.Send(arrival, datagram);
            else ReportMismatch(Client.Receive(arrival, datagram));
        }

        public void Send(TicklineBehaviour part, Message message) => Client.SendEvent(Schema.Message, message, part.Entity);

        public override void Update(double now)
        {
            ApplySettings();
            while (down != null && down.TryReceive(now, Datagram, out int length, out double arrival)) ReportMismatch(Client.Receive(arrival, Datagram.Prefix(length)));
            Objects.Refresh(Bridge);
            Frame = Schema.Input?.Advance(Client, now, Objects.LocalCharacter) ?? Client.Advance(now);
            ShownTime = Frame.RenderTime;
            PollEvents();
            Each(Objects.Lifts, lift => lift.Advance());
            if (Schema.Input != null) Predict();
            Show();
            Each(Objects.Lifts, lift => lift.RaiseEvents());
        }

        public override void LateUpdate(double now)
        {
            using ProfilerMarker.AutoScope scope = SendMarker.Auto();
            Step++;
            Each(Objects.Animators, each => each.Capture());
            Each(Objects.Transforms, each => each.Capture());
            Each(Objects.Animators, each => each.Publish());
            Each(Objects.Transforms, each => each.Publish());
            while (Client.TryPollPacket(now, Datagram, out int length))
            {
                if (link.IsOn) up.Send(now, Datagram.Prefix(length));
                else Send(length);
            }
            while (up != null && up.TryReceive(now, Datagram, out int length, out _)) Send(length);
        }

        public override void End(double now)
        {
            if (!Client.IsDisposed && Bridge != null && Bridge.Role == BridgeRole.Client)
            {
                Client.Disconnect();
                while (Client.TryPollPacket(now, Datagram, out int length)) Send(length);
            }
            Objects.Clear();
            foreach (IDisposable each in new IDisposable[] { Client, up, down, Schema }) each?.Dispose();
        }

        public override void SetState<T>(ulong entity, in T state) => Client.SetState(entity, state);

        public override void SetParent(ulong entity, ulong? parent) => Client.SetParent(entity, parent);

        public override void SetPose(ulong entity, MotionPose pose) => Client.SetPose(entity, pose);

        public override ulong? ParentOf(ulong entity) => Client.TryGetEntity(entity, out EntityInfo info) ? info.Parent : null;

        /// <summary>The library's spawn and playback's may come in either order.</summary>
        public override void OnAdded(TicklineBehaviour part) => part.SetPresence(Client.TryGetEntity(part.Entity, out EntityInfo info), info.Control == EntityControl.Owned);

        public override void OnAdded(SyncedObject synced) => synced.SetShown(synced.HasSpawnedPart);

        public override void OnRemoved(TicklineBehaviour part)
        {
            if (!Client.IsDisposed && Client.Connection == ConnectionState.Connected) part.OnRemovedFromClient();
        }

        private void Send(int length)
        {
            Network.BytesSent += length;
            Bridge.SendToServer(Datagram.Prefix(length));
        }

        private void PollEvents()
        {
            while (Client.TryPollEvent(out NetEvent next, EventData))
            {
                TicklineBehaviour part = Objects.Find(next.Entity);
                if (part == null) continue;
                if (next.What == NetEventKind.Game) Deliver(next);
                else if (next.What == NetEventKind.Overridden) part.OnOverridden();
                else
                {
                    if (next.What == NetEventKind.Despawned) part.SetPresence(false, false);
                    else OnAdded(part);
                    OnAdded(part.Synced);
                }
            }
            if (hasReportedFull || Client.Connection != ConnectionState.ServerFull) return;
            hasReportedFull = true;
            Debug.LogWarning("The server's Tickline Network has no room for this client: raise its MaxClients.", Network);
        }

        private void Predict()
        {
            using ProfilerMarker.AutoScope scope = TickMarker.Auto();
            while (Schema.Input.TryNextTick(Client, out GameTick tick))
            {
                PlaceLifts(tick.Time);
                Each(Objects.Characters, (each, due) => each.Simulate(due), tick);
            }
        }

        private void Show()
        {
            using ProfilerMarker.AutoScope scope = ShowMarker.Auto();
            Each(Objects.Lifts, lift => lift.Show());
            Each(Objects.Lifts, lift => lift.SetHandlePose(lift.transform.GetPose()));
            Each(Objects.Characters, each => each.Show());
            Each(Objects.Animators, each => each.Show());
            Sample(Schema.Normal);
            Sample(Schema.Fine);
            Each(Objects.Transforms, each => each.Resolve());
            Each(Objects.Transforms, each => each.Show());
            Each(Objects.Transforms, each => each.Fade());
            Each(Objects.Transforms, each => each.Follow());
            Physics.SyncTransforms();
        }

        private void Sample(EntityKind kind)
        {
            int count = Client.Sample<TransformState>(kind.Number, ids, states);
            for (int i = 0; i < count; i++) (Objects.Find(ids[i]) as TicklineTransform)?.Take(states[i]);
        }

        private void ApplySettings()
        {
            SimulatedLink wanted = Network.SimulatedLink;
            try
            {
                if (buffer != Network.JitterBuffer) Client.RenderPolicy = (buffer = Network.JitterBuffer).Value.ToPolicy();
                if ((wanted.RoundTrip, wanted.Jitter, wanted.Loss) == (link.RoundTrip, link.Jitter, link.Loss)) return;
                LinkConditioner Create(ulong seed) => new LinkConditioner(config: new LinkConfig { MaxPacketSize = Datagram.Length, Seed = seed });
                (up, down, link) = (up ?? Create(2 * Bridge.HostId + 1), down ?? Create(2 * Bridge.HostId + 2), wanted);
                up.Conditions = down.Conditions = link.Conditions;
            }
            catch (TicklineException refusal)
            {
                // A number half typed into the inspector must not stop the game.
                Debug.LogException(refusal, Network);
            }
        }
    }
}
#endif

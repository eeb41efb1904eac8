#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using Tickline.Replication;
using Unity.Profiling;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// A server or a host. Its ticks run in <c>LateUpdate</c>, when scripts and animators have moved everything, so that each
    /// lies between two frames that are known. A host's own player needs no client: its objects are the server's.
    /// </summary>
    internal sealed class ServerSession : Session
    {
        private readonly List<ulong> clients = new List<ulong>();
        private double lastFrameTime;

        public ServerSession(TicklineNetwork network) : base(network)
        {
            try
            {
                Server = new Server(Schema.Schema, new ServerConfig { MaxClients = network.MaxClients, Budget = network.Budget });
            }
            catch
            {
                Schema.Dispose();
                throw;
            }
        }

        public Server Server { get; }

        public ulong HostId => Bridge.HostId;

        public bool HasClient(ulong client) => clients.Contains(client);

        public void Receive(ulong client, double arrival, ReadOnlySlice<byte> datagram)
        {
            Network.BytesReceived += datagram.Length;
            ReportMismatch(Server.Receive(client, arrival, datagram));
        }

        public void Remove(ulong client)
        {
            if (Server.RemoveClient(client)) PollEvents();
        }

        public void Send(ulong client, TicklineBehaviour part, Message message)
        {
            try
            {
                Server.SendEvent(client, Schema.Message, message, part.Entity);
            }
            catch (TicklineException gone) when (gone.Status == Status.ErrorNotFound)
            {
                // A client's last messages are polled after it has left.
            }
        }

        public void Broadcast(ulong? except, TicklineBehaviour part, Message message) => Server.BroadcastEvent(Schema.Message, message, part.Entity, except);

        public void UpdateOwner(TicklineBehaviour part)
        {
            if (part.IsSpawned) SetOwner(part, part.WantedOwner == HostId ? null : part.WantedOwner);
        }

        public void SetOwner(TicklineBehaviour part, ulong? wanted)
        {
            if (wanted == part.EntityOwner) return;
            if (part.EntityOwner == null) part.Flush();
            Server.SetOwner(part.Entity, wanted);
            part.EntityOwner = wanted;
            part.RefreshAuthority();
        }

        public override void Update(double now)
        {
            Frame frame = Server.Advance(now);
            lastFrameTime = (Frame.IsStarted ? Frame : frame).ServerTime;
            Frame = frame;
            Schema.Input?.OfferAsHost(frame, Objects.LocalCharacter);
            PollEvents();
            Each(Objects.Lifts, lift => lift.Advance());
            Each(Objects.Lifts, lift => lift.Show());
            Each(Objects.Transforms, each => each.Follow());
            Physics.SyncTransforms();
            Each(Objects.Lifts, lift => lift.RaiseEvents());
        }

        public override void LateUpdate(double now)
        {
            PollEvents();
            Objects.Refresh(Bridge);
            Each(Objects.Characters, (each, session) => session.UpdateOwner(each), this);
            Each(Objects.Animators, (each, session) => session.UpdateOwner(each), this);
            Each(Objects.Transforms, (each, session) => session.UpdateOwner(each), this);
            if (Frame.TickCount > 0) UpdateObservers();
            Each(Objects.Characters, each => each.Capture());
            Each(Objects.Animators, each => each.Capture());
            Each(Objects.Transforms, each => each.Capture());
            EachHitboxes((hitboxes, _) => hitboxes.Capture(false));
            using (TickMarker.Auto())
            {
                while (Server.TryNextTick(out GameTick tick)) Simulate(tick);
            }
            Show();
            using ProfilerMarker.AutoScope scope = SendMarker.Auto();
            while (Server.TryPollPacket(now, Datagram, out ulong client, out int length))
            {
                Network.BytesSent += length;
                Bridge.SendToClient(client, Datagram.Prefix(length));
            }
        }

        public override void End(double now)
        {
            Server.Dispose();
            Objects.Clear();
            Schema.Dispose();
        }

        public override void SetState<T>(ulong entity, in T state) => Server.SetState(entity, state);

        public override void SetParent(ulong entity, ulong? parent) => Server.SetParent(entity, parent);

        public override void SetPose(ulong entity, MotionPose pose) => Server.SetPose(entity, pose);

        public override ulong? ParentOf(ulong entity) => Server.TryGetEntity(entity, out EntityInfo info) ? info.Parent : null;

        public override void OnAdded(TicklineBehaviour part)
        {
            part.Spawn(Server);
            part.SetPresence(true, false);
        }

        public override void OnRemoved(TicklineBehaviour part)
        {
            if (!Server.IsDisposed) Server.Despawn(part.Entity);
        }

        private void Simulate(GameTick tick)
        {
            double span = Frame.ServerTime - lastFrameTime;
            (Step, ShownTime, Fraction) = (Step + 1, tick.Time, span > 0 ? Math.Clamp((tick.Time - lastFrameTime) / span, 0, 1) : 1);
            PollEvents();
            ReadOwned();
            if (Objects.Characters.Count > 0 || !Network.TickHandlers.IsEmpty) PlaceLifts(tick.Time);
            Each(Objects.Lifts, (lift, time) => lift.SetHandlePose(lift.PoseAt(time)), tick.Time);
            Each(Objects.Characters, (each, due) => each.Simulate(due), tick);
            Network.TickHandlers.Raise((handler, due) => handler(due), tick);
            Each(Objects.Characters, each => each.Publish());
            Each(Objects.Animators, each => each.Publish());
            Each(Objects.Transforms, each => each.Publish());
            EachHitboxes((hitboxes, session) => hitboxes.Record(session));
        }

        private void Show()
        {
            using ProfilerMarker.AutoScope scope = ShowMarker.Auto();
            ShownTime = Frame.ServerTime;
            ReadOwned();
            Each(Objects.Lifts, lift => lift.Show());
            Each(Objects.Characters, each => each.Show());
            Each(Objects.Animators, each => each.Show());
            Each(Objects.Transforms, each => each.Show());
            Each(Objects.Transforms, each => each.Fade());
            Each(Objects.Transforms, each => each.Follow());
        }

        private void ReadOwned()
        {
            Each(Objects.Transforms, each => each.Read());
            Each(Objects.Transforms, each => each.Resolve());
        }

        private void EachHitboxes(Action<TicklineHitboxes, ServerSession> visit)
        {
            static void Visit(TicklineAnchor anchor, (Action<TicklineHitboxes, ServerSession> Call, ServerSession Session) with)
            {
                if (anchor.Hitboxes != null) with.Call(anchor.Hitboxes, with.Session);
            }
            Each(Objects.Characters, (each, with) => Visit(each, with), (visit, this));
            Each(Objects.Transforms, (each, with) => Visit(each, with), (visit, this));
        }

        private void PollEvents()
        {
            while (Server.TryPollEvent(out NetEvent next, EventData))
            {
                if (next.What == NetEventKind.Game) Deliver(next);
                else if (next.What == NetEventKind.Joined) clients.Add(next.Client.Value);
                else if (next.What == NetEventKind.Left) Forget(next.Client.Value);
            }
        }

        /// <summary>The server has taken back all that the client owned.</summary>
        private void Forget(ulong client)
        {
            clients.Remove(client);
            foreach (SyncedObject synced in Objects.All)
            {
                synced.Observers.Remove(client);
                foreach (TicklineBehaviour part in synced.Parts)
                {
                    if (part.EntityOwner != client || part == null) continue;
                    SetOwner(part, null);
                    part.OnAbandoned(client);
                }
            }
        }

        private void UpdateObservers()
        {
            foreach (SyncedObject synced in Objects.All)
            {
                foreach (ulong client in clients)
                {
                    bool isVisible = synced.Identity.IsVisibleTo(client);
                    if (!(isVisible ? synced.Observers.Add(client) : synced.Observers.Remove(client))) continue;
                    foreach (TicklineBehaviour part in synced.Parts)
                    {
                        if (!part.IsSpawned) continue;
                        if (!isVisible) part.OnAbandoned(client);
                        Server.SetVisible(client, part.Entity, isVisible);
                    }
                }
            }
        }
    }
}
#endif

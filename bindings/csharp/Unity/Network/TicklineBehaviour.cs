#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using Tickline.Replication;
using UnityEngine;

namespace Tickline
{
    /// <summary>Who changes a synchronized thing.</summary>
    public enum SyncAuthority
    {
        /// <summary>The server.</summary>
        Server,

        /// <summary>The client that owns the object, or the server while none does.</summary>
        Owner,
    }

    /// <summary>A component that is one entity of a <see cref="TicklineNetwork"/>. An object may have up to 256.</summary>
    public abstract class TicklineBehaviour : MonoBehaviour
    {
        /// <summary>Those that no network has claimed yet.</summary>
        internal static readonly HashSet<TicklineBehaviour> Unbound = new HashSet<TicklineBehaviour>();

        private protected TicklineBehaviour() { }

        /// <summary>The network that runs it, or null.</summary>
        public TicklineNetwork Network => Session?.Network;

        /// <summary>Its id in the network's server or client, while it has a network.</summary>
        public ulong Entity { get; private set; }

        /// <summary>Whether it is in play here. On a client, that begins when playback reaches its spawn.</summary>
        public bool IsSpawned => isSpawned;

        /// <summary>Whether it is in play, and this machine changes it.</summary>
        public bool HasAuthority => hasAuthority;

        internal SyncedObject Synced { get; private set; }

        internal Session Session => Synced?.Session;

        /// <summary>On the server: the owner that its entity has been given.</summary>
        internal ulong? EntityOwner { get; set; }

        /// <summary>On the server: the client that should run it.</summary>
        internal virtual ulong? WantedOwner => null;

        /// <summary>On a client: whether the handle takes states of it.</summary>
        internal bool IsOwned { get; private set; }

        /// <summary>On the server: whether each tick has a state of its own, rather than one between two frames.</summary>
        internal virtual bool ChangesInTicks => !HasAuthority;

        /// <summary>On a client: the handle's state replaces its own, although it has authority.</summary>
        internal bool MustLoad { get => mustLoad; set => mustLoad = value; }

        private protected bool IsServer => Session is ServerSession;

        private protected ServerSession ServerSession => (ServerSession)Session;

        private protected ClientSession ClientSession => (ClientSession)Session;

        [NonSerialized] private bool isSpawned, hasAuthority, mustLoad;

        internal void Bind(SyncedObject synced, ulong entity)
        {
            (Synced, Entity, EntityOwner) = (synced, entity, null);
            SetupWarnings.OfLeftovers(this);
        }

        internal void Unbind()
        {
            SetPresence(false, false);
            Release();
            Synced = null;
            if (this != null && isActiveAndEnabled) Unbound.Add(this);
        }

        internal void SetPresence(bool isThere, bool isOwned)
        {
            (isSpawned, IsOwned) = (isThere, isThere && isOwned);
            RefreshAuthority();
        }

        internal void RefreshAuthority()
        {
            bool had = hasAuthority;
            hasAuthority = isSpawned && (IsServer ? EntityOwner == null || !IsRunByOwner : IsOwned || IsClaimed);
            mustLoad = hasAuthority && (mustLoad || (!had && !IsClaimed && !IsServer));
            if (this != null) OnPresenceChanged(had);
        }

        /// <summary>It has been given a network. An exception leaves it out of the game.</summary>
        internal abstract void Prepare();

        /// <summary>On the server: adds its entity.</summary>
        internal abstract void Spawn(Server server);

        /// <summary>Takes its state at the end of a frame, if it has authority.</summary>
        internal virtual void Capture() { }

        /// <summary>Hands the handle its state of this step: a tick on the server, a frame on a client.</summary>
        internal virtual void Publish() { }

        /// <summary>On the server: hands the handle its state of this moment, for an owner to go on from.</summary>
        internal virtual void Flush() { }

        /// <summary>On the server: takes the state that its owner gave it.</summary>
        internal virtual void Read() { }

        /// <summary>Shows the state that another machine gave it.</summary>
        internal virtual void Show() { }

        /// <summary>On the server, <paramref name="sender"/> is a client that observes it.</summary>
        internal virtual void Receive(ulong sender, Message message) { }

        /// <summary>On the server: a client has left, or no longer observes it.</summary>
        internal virtual void OnAbandoned(ulong client) { }

        /// <summary>On a client: the game has removed it here, while the server may still have it.</summary>
        internal virtual void OnRemovedFromClient() { }

        /// <summary>On a client: the server has replaced the state of what this client runs.</summary>
        internal virtual void OnOverridden() => mustLoad = hasAuthority;

        /// <summary>Whether an owner takes its place as the authority, or only predicts.</summary>
        private protected virtual bool IsRunByOwner => true;

        /// <summary>On a client: it is run here ahead of the server's word.</summary>
        private protected virtual bool IsClaimed => false;

        private protected virtual void OnPresenceChanged(bool hadAuthority) { }

        /// <summary>Undoes <see cref="Prepare"/>, also when that failed or the component has been destroyed.</summary>
        private protected virtual void Release() { }

        private protected ulong? OwnerUnder(SyncAuthority authority) => authority == SyncAuthority.Owner ? Synced.Identity.Owner : null;

        /// <summary>A subclass that overrides it must call it.</summary>
        protected virtual void OnEnable()
        {
            if (Synced == null) Unbound.Add(this);
        }

        /// <summary>A subclass that overrides it must call it.</summary>
        protected virtual void OnDisable() => Unbound.Remove(this);

        /// <summary>Warns of a leftover component of a networking library.</summary>
        protected virtual void OnValidate() => SetupWarnings.OfLeftovers(this);
    }
}
#endif

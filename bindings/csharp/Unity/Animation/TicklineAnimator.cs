#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using Tickline.Replication;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// In place of a <c>NetworkAnimator</c>. Set parameters as usual on the machine that has authority, but triggers through
    /// <see cref="SetTrigger(int)"/>. Elsewhere the animator is disabled, and stepped by playback.
    /// </summary>
    [AddComponentMenu("Tickline/Tickline Animator")]
    public sealed class TicklineAnimator : TicklineBehaviour
    {
        private const float LongestStep = 0.25f;

        /// <summary>Who animates it. The server's setting counts, and may change during play.</summary>
        [Tooltip("Who animates it. While nobody owns it, the server does.")]
        public SyncAuthority Authority;

        /// <summary>What is synchronized. Null means the first on or under this object.</summary>
        [Tooltip("What is synchronized. Leave it empty for the first on or under this object.")]
        public Animator Animator;

        /// <summary>The parameters that travel. None means all.</summary>
        [Tooltip("The names of the parameters that travel. Leave it empty for all.")]
        public string[] Parameters = Array.Empty<string>();

        private readonly Handlers<Action<int>> triggered = new Handlers<Action<int>>();
        private readonly List<int> pending = new List<int>();

        private AnimatorCodec codec;
        private byte[] before, latest, state;
        private double? shownTime;
        [NonSerialized] private bool hasCaptured, isDriven, wasEnabled;

        /// <summary>On every machine, as it plays a trigger: the trigger's hash.</summary>
        public event Action<int> Triggered
        {
            add => triggered.Add(value);
            remove => triggered.Remove(value);
        }

        internal override ulong? WantedOwner => OwnerUnder(Authority);

        /// <summary>With authority: sets a trigger here at once, and elsewhere when playback reaches this moment.</summary>
        public void SetTrigger(string trigger) => SetTrigger(Animator.StringToHash(trigger));

        /// <summary>The same, by the trigger's hash.</summary>
        public void SetTrigger(int trigger)
        {
            if (IsSpawned && !HasAuthority) throw new InvalidOperationException($"{name} takes triggers only on the machine that has authority over it.");
            if (IsSpawned && IsServer) ServerSession.Broadcast(null, this, new Message(MessageType.Trigger, trigger));
            else if (IsSpawned) ClientSession.Send(this, new Message(MessageType.Trigger, trigger));
            FindAnimator().SetTrigger(trigger);
            triggered.Raise((handler, hash) => handler(hash), trigger);
        }

        internal override void Prepare()
        {
            codec = new AnimatorCodec(FindAnimator(), Parameters, Session.Schema.AnimatorLayout);
            int size = Session.Schema.AnimatorLayout.Size;
            (before, latest, state) = (new byte[size], new byte[size], new byte[size]);
        }

        internal override void Spawn(Server server)
        {
            codec.Write(state);
            server.Spawn(Session.Schema.Animator.Number, Entity, state);
        }

        internal override void Capture()
        {
            if (!HasAuthority) return;
            (before, latest) = (latest, before);
            codec.Write(latest);
            if (!hasCaptured) latest.CopyTo(before, 0);
            hasCaptured = true;
        }

        internal override void Publish()
        {
            if (!HasAuthority || !hasCaptured) return;
            if (!IsServer)
            {
                ClientSession.Client.SetState(Entity, latest);
                return;
            }
            Session.Schema.Animator.Layout.Blend(before, latest, Session.Fraction, state);
            ServerSession.Server.SetState(Entity, state);
        }

        internal override void Show()
        {
            if (HasAuthority && !MustLoad) return;
            MustLoad = false;
            if (IsServer) ServerSession.Server.GetState(Entity, state);
            else if (!ClientSession.Client.TrySample(Entity, state)) return;
            double time = Session.ShownTime;
            foreach (int trigger in pending) Animator.SetTrigger(trigger);
            codec.Play(state, Mathf.Clamp((float)(time - (shownTime ?? time)), 0, LongestStep));
            shownTime = time;
            // One that no transition took would fire at some wrong time.
            foreach (int trigger in pending) Animator.ResetTrigger(trigger);
            pending.Clear();
        }

        internal override void Receive(ulong sender, Message message)
        {
            if (message.Type != MessageType.Trigger || !codec.Triggers.Contains(message.Value) || (IsServer && sender != EntityOwner)) return;
            if (IsServer) ServerSession.Broadcast(sender, this, message);
            if (!pending.Contains(message.Value)) pending.Add(message.Value);
            triggered.Raise((handler, hash) => handler(hash), message.Value);
        }

        private protected override void OnPresenceChanged(bool hadAuthority)
        {
            bool shouldDrive = IsSpawned && !HasAuthority;
            if (HasAuthority != hadAuthority) hasCaptured = false;
            if (shouldDrive == isDriven || Animator == null) return;
            if (shouldDrive) wasEnabled = Animator.enabled;
            (isDriven, shownTime, Animator.enabled) = (shouldDrive, null, !shouldDrive && wasEnabled);
            pending.Clear();
        }

        private Animator FindAnimator()
        {
            if (Animator == null) Animator = GetComponentInChildren<Animator>(true);
            return Animator != null ? Animator : throw new ArgumentException("it has no Animator.");
        }
    }
}
#endif

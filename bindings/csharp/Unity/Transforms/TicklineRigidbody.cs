#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// Simulates a rigidbody only on the machine that has authority, and hands its velocities over with that. Any machine
    /// may grab it, and then runs it until it has come to rest.
    /// </summary>
    [AddComponentMenu("Tickline/Tickline Rigidbody")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(Rigidbody))]
    [RequireComponent(typeof(TicklineTransform))]
    public sealed class TicklineRigidbody : MonoBehaviour
    {
        /// <summary>Whether it may be grabbed. The server's setting counts.</summary>
        [Tooltip("Whether it may be grabbed. The server's setting counts.")]
        public bool IsGrabbable;

        private readonly Handlers<Action> refused = new Handlers<Action>();

        private TicklineTransform synced;
        private Rigidbody body;
        private CollisionDetectionMode detection;
        [NonSerialized] private bool isSuspended, wasKinematic, isHeld, isHeldByRunner, owesRest;
        [NonSerialized] private int unanswered;

        /// <summary>The server has refused this machine's grab, and the object is back where the server has it.</summary>
        public event Action GrabRefused
        {
            add => refused.Add(value);
            remove => refused.Remove(value);
        }

        /// <summary>On the server: says whether a client, or the host by its <see cref="TicklineBridge.HostId"/>, may grab it now. Null lets all.</summary>
        public Predicate<ulong> CanGrab { get; set; }

        /// <summary>Whether this machine holds it.</summary>
        public bool IsHeld => isHeld;

        /// <summary>On the server: who holds it or last threw it, while that machine runs it.</summary>
        internal ulong? Runner { get; private set; }

        internal bool IsClaimed => unanswered > 0;

        internal bool IsSimulated => !body.isKinematic;

        internal Vector3 AngularVelocity => IsSimulated ? body.angularVelocity : Vector3.zero;

        internal Vector3 Velocity
        {
#if UNITY_6000_0_OR_NEWER
            get => IsSimulated ? body.linearVelocity : Vector3.zero;
            private set => body.linearVelocity = value;
#else
            get => IsSimulated ? body.velocity : Vector3.zero;
            private set => body.velocity = value;
#endif
        }

        private bool IsInPlay => synced != null && synced.IsSpawned;

        private ServerSession Server => synced.Session as ServerSession;

        /// <summary>Puts it in a holder, such as a hand, at once. If the server refuses, <see cref="GrabRefused"/> follows.</summary>
        /// <remarks>It drops when the holder is destroyed, deactivated or despawned, or this machine no longer observes it.</remarks>
        public void Grab(Transform holder)
        {
            if (holder == null) throw new ArgumentNullException(nameof(holder));
            if (!IsInPlay || (Server != null && !TryGive(Server.HostId)))
            {
                refused.Raise((handler, _) => handler(), 0);
                return;
            }
            if (Server == null)
            {
                Tell(MessageType.Grab);
                unanswered++;
            }
            (isHeld, owesRest, synced.MustLoad) = (true, false, false);
            synced.RefreshAuthority();
            Refresh();
            transform.SetPose(holder.GetPose());
            synced.Attach(holder);
        }

        /// <summary>Lets go of it, if this machine holds it. The velocities are in the world, in metres and radians a second.</summary>
        public void Throw(Vector3 velocity, Vector3 angularVelocity = default)
        {
            if (!isHeld) return;
            LetGo();
            Physics.SyncTransforms();
            Resume(velocity, angularVelocity);
        }

        internal void Prepare(TicklineTransform owner)
        {
            (synced, body, Runner, isHeld, isHeldByRunner, owesRest, unanswered) = (owner, GetComponent<Rigidbody>(), null, false, false, false, 0);
            Suspend(Server == null);
        }

        internal void Release()
        {
            if (body != null) Suspend(false);
            (synced, isHeld) = (null, false);
        }

        internal void Refresh()
        {
            if (!IsInPlay) unanswered = 0;
            if (!synced.HasAuthority) (isHeld, owesRest) = (false, false);
            Suspend(!synced.HasAuthority || isHeld);
        }

        internal void Resume(Vector3 velocity, Vector3 angularVelocity)
        {
            Refresh();
            if (IsSimulated) (Velocity, body.angularVelocity) = (velocity, angularVelocity);
        }

        /// <summary>A teleport takes it out of this machine's hands, or on the server out of anyone's.</summary>
        internal void Halt()
        {
            if (isHeld) LetGo();
            if (Server != null) TakeBack();
            Resume(Vector3.zero, Vector3.zero);
        }

        internal void ReportRest()
        {
            if (!owesRest || IsClaimed || (IsSimulated && !body.IsSleeping())) return;
            Tell(MessageType.AtRest);
            owesRest = false;
        }

        /// <summary>On a client that can no longer run it.</summary>
        internal void HandBack()
        {
            if (isHeld || owesRest) Tell(MessageType.AtRest);
        }

        /// <summary>On the server: ends a hold or a throw.</summary>
        internal void TakeBack()
        {
            if (isHeldByRunner)
            {
                // It must leave the hand before it goes to its owner.
                Server.SetOwner(synced, null);
                synced.Attach(null);
            }
            (Runner, isHeldByRunner) = (null, false);
            Server.UpdateOwner(synced);
        }

        internal void Receive(ulong sender, Message message)
        {
            if (Server == null)
            {
                if (message.Type == MessageType.Granted || message.Type == MessageType.Refused) TakeAnswer(message.Type == MessageType.Granted);
            }
            else if (message.Type == MessageType.Grab)
            {
                bool isGranted = TryGive(sender);
                Server.Send(sender, synced, new Message(isGranted ? MessageType.Granted : MessageType.Refused));
            }
            else if (sender == Runner)
            {
                if (message.Type == MessageType.Dropped) isHeldByRunner = false;
                if (message.Type == MessageType.AtRest) TakeBack();
            }
        }

        private bool TryGive(ulong machine)
        {
            if (!IsGrabbable || (CanGrab != null && !CanGrab(machine)) || (isHeldByRunner && Runner != machine)) return false;
            (Runner, isHeldByRunner) = (machine, true);
            Server.UpdateOwner(synced);
            return true;
        }

        private void TakeAnswer(bool isGranted)
        {
            if (unanswered == 0) return;
            unanswered--;
            bool isLost = !isGranted && unanswered == 0;
            if (isLost && isHeld) synced.Attach(null);
            isHeld &= !isLost;
            synced.RefreshAuthority();
            if (isLost) refused.Raise((handler, _) => handler(), 0);
        }

        private void LetGo()
        {
            isHeld = false;
            synced.Attach(null);
            if (Server != null) (Runner, isHeldByRunner) = (null, false);
            else Tell(MessageType.Dropped);
            owesRest = Server == null;
        }

        private void Tell(MessageType what) => ((ClientSession)synced.Session).Send(synced, new Message(what));

        /// <summary>Interpolation makes poses match the frames that stamp them, but would fight poses that we set.</summary>
        private void Suspend(bool value)
        {
            if (value && !isSuspended)
            {
                (wasKinematic, detection) = (body.isKinematic, body.collisionDetectionMode);
                // Unity complains of a kinematic body that sweeps.
                (body.collisionDetectionMode, body.isKinematic) = (CollisionDetectionMode.Discrete, true);
            }
            if (!value && isSuspended) (body.isKinematic, body.collisionDetectionMode) = (wasKinematic, detection);
            isSuspended = value;
            body.interpolation = body.isKinematic ? RigidbodyInterpolation.None : RigidbodyInterpolation.Interpolate;
        }
    }
}
#endif

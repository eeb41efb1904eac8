#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>Which of a network's two precisions a transform has.</summary>
    public enum TransformPrecision
    {
        /// <summary><see cref="TicklineNetwork.Normal"/>.</summary>
        Normal,

        /// <summary><see cref="TicklineNetwork.Fine"/>.</summary>
        Fine,
    }

    /// <summary>In place of a <c>NetworkTransform</c>. Move the target as usual on the machine that has authority.</summary>
    [AddComponentMenu("Tickline/Tickline Transform")]
    public sealed partial class TicklineTransform : TicklineAnchor
    {
        /// <summary>Who moves it. The server's setting counts, and may change during play.</summary>
        [Tooltip("Who moves it. While nobody owns it, the server does.")]
        public SyncAuthority Authority;

        /// <summary>What is synchronized. Null means this object. It is read at the spawn.</summary>
        [Tooltip("What is synchronized. Leave it empty for this object.")]
        public Transform Target;

        /// <summary>Whether the position is synchronized.</summary>
        [Tooltip("Whether the position is synchronized.")]
        public bool SyncPosition = true;

        /// <summary>Whether the rotation is synchronized.</summary>
        [Tooltip("Whether the rotation is synchronized.")]
        public bool SyncRotation = true;

        /// <summary>Whether the scale is synchronized.</summary>
        [Tooltip("Whether the scale is synchronized.")]
        public bool SyncScale;

        /// <summary>Whether it travels relative to a parent that is synchronized too, and changes of parent with it.</summary>
        [Tooltip("Whether it travels relative to a parent that is synchronized too, and changes of parent with it.")]
        public bool SyncParent = true;

        /// <summary>With no such parent, whether its world or its local pose travels.</summary>
        [Tooltip("With no synchronized parent: World, or Self for the local pose.")]
        public Space Space = Space.World;

        /// <summary>Which of the network's precisions it has. It is read at the spawn; hitboxes make it fine.</summary>
        [Tooltip("Which of the network's precisions it has. Hitboxes make it fine.")]
        public TransformPrecision Precision;

        /// <summary>Whether the server moves it in ticks, and not in frames.</summary>
        [Tooltip("Whether the server moves it in ticks (Ticked or Simulate), and not in frames.")]
        public bool MovesInTicks;

        private Transform attached;
        private TicklineRigidbody body;
        private TicklineRider rider;
        private Pose relative, placed, carriedBy;
        [NonSerialized] private bool isFollowing;

        /// <summary>What it is attached to, or else its parent in the hierarchy.</summary>
        public Transform Parent => attached != null ? attached : ChosenFrame.parent;

        /// <summary>Whether physics carries it, so that an attachment only says what it travels relative to.</summary>
        internal bool IsCarriedByPhysics { get; set; }

        internal Transform Attached => attached;

        /// <summary>Whether what it hung from has been destroyed, deactivated or despawned.</summary>
        internal bool HasLostParent
        {
            get
            {
                Transform parent = attached is object ? attached : ChosenFrame.parent;
                return parent == null || !parent.gameObject.activeInHierarchy || (anchor is object && !anchor.IsSpawned);
            }
        }

        private protected override Transform ChosenFrame => Target != null ? Target : transform;

        /// <summary>
        /// With authority: makes it follow a transform, such as a bone, from where it is now. Null lets go. Unlike a child
        /// in the hierarchy, it keeps its scale and outlives that transform.
        /// </summary>
        public void Attach(Transform parent)
        {
            if (IsSpawned && !HasAuthority) throw new InvalidOperationException($"{name} can be attached only by the machine that has authority over it.");
            Transform target = ChosenFrame;
            if (parent != null && parent.IsChildOf(target)) throw new ArgumentException($"{name} cannot be attached to itself or to its own child.", nameof(parent));
            (attached, IsCarriedByPhysics, placed) = (parent == null || target.IsChildOf(parent) ? null : parent, false, target.GetPose());
            if (attached == null) return;
            carriedBy = attached.GetPose();
            relative = placed.RelativeTo(carriedBy);
        }

        /// <summary>Puts it elsewhere in the world, at rest, with nothing drawn on the way. The server may do so to an owner's.</summary>
        public void Teleport(Vector3 position, Quaternion rotation)
        {
            if (IsSpawned && !HasAuthority && !IsServer) throw new InvalidOperationException($"{name} can be teleported only by the server or its owner.");
            if (body != null) body.Halt();
            attached = null;
            ChosenFrame.SetPositionAndRotation(position, rotation);
            // A character controller or a rigidbody would otherwise go on from where it was.
            Physics.SyncTransforms();
            shown.Teleports++;
            if (IsSpawned && !HasAuthority) Flush();
        }

        internal override void Follow()
        {
            // Attachments that were made on different machines can form a loop for a moment.
            if (isFollowing || !IsSpawned || Frame == null) return;
            isFollowing = true;
            try
            {
                if (anchor != null) anchor.Follow();
                if (IsTold) Place();
                else if (HasAuthority && attached != null) Carry();
            }
            finally
            {
                isFollowing = false;
            }
        }

        /// <summary>Adds the parent's movement since the last call to the object's own.</summary>
        private void Carry()
        {
            Pose now = Frame.GetPose(), parent = attached.GetPose();
            if (IsCarriedByPhysics) carriedBy = parent;
            if (IsCarriedByPhysics || !now.IsExactly(placed)) relative = now.RelativeTo(carriedBy);
            if (!parent.IsExactly(carriedBy)) Frame.SetPose(relative.GetTransformedBy(parent));
            (carriedBy, placed) = (parent, Frame.GetPose());
        }

        private void Place()
        {
            // Its parent has been destroyed, and playback has yet to hear.
            if (attached is object && attached == null) return;
            Pose pose = fade.Apply(relative);
            if (attached != null) pose = pose.GetTransformedBy(attached.GetPose());
            bool isLocal = attached == null && Space == Space.Self;
            if (!SyncPosition || !SyncRotation)
            {
                Pose own = isLocal ? Frame.GetLocalPose() : Frame.GetPose();
                pose = new Pose(SyncPosition ? pose.position : own.position, SyncRotation ? pose.rotation : own.rotation);
            }
            if (isLocal) Frame.SetLocalPose(pose);
            else Frame.SetPose(pose);
        }
    }
}
#endif

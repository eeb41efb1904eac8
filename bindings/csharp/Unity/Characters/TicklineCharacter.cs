#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;
using UnityEngine;

namespace Tickline
{
    /// <summary>What all predicted characters share. Derive from <see cref="TicklineCharacter{TInput, TState}"/>.</summary>
    [DisallowMultipleComponent]
    [RequireComponent(typeof(CharacterController))]
    public abstract class TicklineCharacter : TicklineAnchor
    {
        /// <summary>The child that is drawn smoothly, while the root moves in ticks. Put the model, the hitboxes and the camera under it.</summary>
        [Tooltip("The child that is drawn smoothly. Put the model, the hitboxes and the camera under it.")]
        public Transform Visual;

        /// <summary>How far above a lift it still rides, as in a jump.</summary>
        [Tooltip("How far above a lift it still rides, as in a jump.")]
        [Range(0.1f, 5)]
        public float RideReach = 1.5f;

        private CharacterController controller;
        private Pose? visualRest;

        private protected TicklineCharacter() { }

        /// <summary>The controller beside it.</summary>
        public CharacterController Controller => controller != null ? controller : controller = GetComponent<CharacterController>();

        /// <summary>Whether it is this machine's player.</summary>
        public bool IsLocal => IsSpawned && (IsServer ? Synced.Identity.Owner == ServerSession.HostId : IsPredicted);

        /// <summary>Whether it stood on something after its last move. Unlike the controller's own, it is rolled back.</summary>
        public bool IsGrounded { get; private protected set; }

        /// <summary>In <c>Simulate</c>: this tick has been simulated before, so play no sounds or effects.</summary>
        public bool IsReplaying { get; private protected set; }

        /// <summary>On its owner's client: how often the server has corrected it.</summary>
        public long Corrections => IsSpawned && !IsServer && IsPredicted ? ClientSession.Client.GetPredictorStats(Entity).Rollbacks : 0;

        internal override ulong? WantedOwner => Synced.Identity.Owner;

        internal override bool ChangesInTicks => true;

        private protected override bool IsRunByOwner => false;

        private protected bool IsPredicted { get; set; }

        private protected uint Teleports { get; set; }

        /// <summary>On the server, or in <c>Simulate</c>: puts it elsewhere, with nothing drawn on the way.</summary>
        public void Teleport(Vector3 position, Quaternion rotation)
        {
            transform.SetPositionAndRotation(position, rotation);
            Physics.SyncTransforms();
            Teleports++;
            LeavePlatform();
        }

        /// <summary>
        /// In <c>Simulate</c>: casts a ray that walls stop. On the server, hitboxes are where this character's player saw them.
        /// On its client, and for a host's own player, they are where they stand.
        /// </summary>
        public bool Raycast(Ray ray, out ShotHit hit, float maxDistance = 1000, int layerMask = Physics.DefaultRaycastLayers)
        {
            if (!IsSpawned) throw new InvalidOperationException($"{name} is not in play.");
            return Session.Shots.Cast(new Shot { Client = EntityOwner, Ray = ray, Reach = maxDistance, Layers = layerMask, Shooter = gameObject }, out hit);
        }

        internal abstract PlayerInput DescribeInput(Schema schema);

        internal abstract bool Takes(PlayerInput input);

        internal abstract CompiledLayout DescribeState(TicklineNetwork network);

        internal abstract void Simulate(in GameTick tick);

        internal override void Prepare()
        {
            if (Visual == transform || (Visual != null && !Visual.IsChildOf(transform))) throw new ArgumentException("its Visual must be a child of it.");
            visualRest = Visual != null ? Visual.GetPose().RelativeTo(transform.GetPose()) : (Pose?)null;
            if (Hitboxes != null) Hitboxes.Prepare(this);
            (IsPredicted, IsGrounded) = (false, false);
        }

        /// <summary>Takes the visual back to the root, so that ticks and hitboxes see the two together.</summary>
        internal override void Capture()
        {
            if (IsServer) DrawAt(transform.GetPose());
        }

        private protected abstract void LeavePlatform();

        private protected override void Release()
        {
            if (this != null) DrawAt(transform.GetPose());
        }

        private protected void DrawAt(Pose pose)
        {
            if (Visual != null && visualRest is Pose rest) Visual.SetPose(rest.GetTransformedBy(pose));
        }
    }
}
#endif

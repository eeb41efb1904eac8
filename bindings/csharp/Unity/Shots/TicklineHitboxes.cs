#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>
    /// Lets the server rewind an object's colliders, as its bones move them. Put it on or under the
    /// <see cref="TicklineTransform"/> or the character that places the object.
    /// </summary>
    [AddComponentMenu("Tickline/Tickline Hitboxes")]
    [DisallowMultipleComponent]
    public sealed class TicklineHitboxes : MonoBehaviour
    {
        /// <summary>Its box, sphere and capsule colliders. None means all of those on or under this object. It is read at the spawn.</summary>
        [Tooltip("Box, sphere and capsule colliders. Leave it empty for all of those on or under this object.")]
        public Collider[] Colliders = Array.Empty<Collider>();

        private TicklineAnchor anchor;
        private Collider[] colliders = Array.Empty<Collider>();
        private LastTwo<HitboxPose>[] poses;
        private Hitbox[] hitboxes;
        [NonSerialized] private bool hasCaptured;

        internal Collider ColliderAt(int index) => colliders[index];

        internal bool Has(Collider collider) => isActiveAndEnabled && Array.IndexOf(colliders, collider) >= 0;

        internal void Prepare(TicklineAnchor owner)
        {
            (anchor, colliders, hasCaptured) = (owner, Collect(), false);
            int room = owner.Network.MaxHitboxes;
            if (colliders.Length > room) throw new ArgumentException($"it has {colliders.Length} hitboxes, and the network's MaxHitboxes is {room}.");
            if (!Array.TrueForAll(colliders, HitboxPose.Suits)) throw new ArgumentException("a hitbox must be a box, sphere or capsule collider.");
            (poses, hitboxes) = (new LastTwo<HitboxPose>[colliders.Length], new Hitbox[colliders.Length]);
            if (!(owner.Session is ServerSession)) return;
            // No camera may be looking on a server.
            foreach (Animator animator in owner.GetComponentsInChildren<Animator>(true)) animator.cullingMode = AnimatorCullingMode.AlwaysAnimate;
        }

        internal void Capture(bool startsAfresh)
        {
            Pose entity = anchor.EntityPose;
            for (int i = 0; i < colliders.Length; i++)
            {
                if (colliders[i] != null) poses[i].Add(HitboxPose.Of(colliders[i], entity), startsAfresh || !hasCaptured);
            }
            hasCaptured = true;
        }

        /// <summary>Gives the server the hitboxes of the tick under way.</summary>
        internal void Record(ServerSession session)
        {
            if (ShowBonesOfTick() || !hasCaptured) Capture(true);
            uint all = 0;
            for (int i = 0; i < colliders.Length; i++)
            {
                Collider collider = colliders[i];
                bool isLive = isActiveAndEnabled && collider != null && collider.enabled && collider.gameObject.activeInHierarchy;
                uint layers = isLive ? 1u << collider.gameObject.layer : 0;
                hitboxes[i] = poses[i].At(session.Schema.HitboxLayout, session.Fraction).ToHitbox(collider, layers);
                all |= layers;
            }
            session.Server.SetHitboxes(anchor.Entity, hitboxes.Prefix(all != 0 ? hitboxes.Length : 0));
        }

        /// <summary>Bones that an owner or the ticks move have a pose for each tick. Says whether there are any.</summary>
        private bool ShowBonesOfTick()
        {
            bool hasAny = false;
            foreach (TicklineBehaviour part in anchor.Synced.Parts)
            {
                if (part == anchor || part == null || !part.IsSpawned || !part.ChangesInTicks) continue;
                part.Show();
                hasAny = true;
            }
            if (hasAny && !anchor.HasAuthority) anchor.Show();
            return hasAny;
        }

        private Collider[] Collect() => Colliders.Length > 0
            ? Array.FindAll(Colliders, collider => collider != null)
            : Array.FindAll(GetComponentsInChildren<Collider>(true), HitboxPose.Suits);

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.cyan;
            foreach (Collider collider in Collect()) HitboxPose.Of(collider, Pose.identity).DrawGizmo(collider);
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}
#endif

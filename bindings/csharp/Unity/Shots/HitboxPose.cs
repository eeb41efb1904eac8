#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>A collider's measures, relative to the pose of its entity.</summary>
    internal struct HitboxPose
    {
        public Vector3 Center;
        public Quaternion Rotation;

        /// <summary>A box's half sizes, or half of a capsule's segment, along its own axes.</summary>
        public Vector3 Extent;

        public float Radius;

        public static bool Suits(Collider collider) => collider is BoxCollider || collider is SphereCollider || collider is CapsuleCollider;

        /// <summary>As in Unity, a radius takes the largest of the scales across it.</summary>
        public static HitboxPose Of(Collider collider, Pose entity)
        {
            Transform place = collider.transform;
            Vector3 signed = place.lossyScale, scale = new Vector3(Mathf.Abs(signed.x), Mathf.Abs(signed.y), Mathf.Abs(signed.z)), center = default;
            HitboxPose measured = default;
            if (collider is BoxCollider box) (center, measured.Extent) = (box.center, Vector3.Scale(box.size, scale) / 2);
            if (collider is SphereCollider sphere) (center, measured.Radius) = (sphere.center, sphere.radius * Largest(scale));
            if (collider is CapsuleCollider capsule)
            {
                Vector3 axis = capsule.direction == 0 ? Vector3.right : capsule.direction == 1 ? Vector3.up : Vector3.forward;
                (center, measured.Radius) = (capsule.center, capsule.radius * Largest(Vector3.Scale(Vector3.one - axis, scale)));
                measured.Extent = axis * Mathf.Max(0, capsule.height * Vector3.Dot(axis, scale) / 2 - measured.Radius);
            }
            Pose pose = new Pose(place.TransformPoint(center), place.rotation).RelativeTo(entity);
            (measured.Center, measured.Rotation) = (pose.position, pose.rotation);
            return measured;
        }

        public Hitbox ToHitbox(Collider collider, uint layers) => collider is BoxCollider
            ? Hitbox.Box(Center.ToDouble(), Extent.ToDouble(), Rotation.ToDouble(), layers)
            : Hitbox.Capsule(Center.ToDouble(), (Rotation * Extent).ToDouble(), Radius, layers);

        public void DrawGizmo(Collider collider)
        {
            Gizmos.matrix = Matrix4x4.TRS(Center, Rotation, Vector3.one);
            if (collider is BoxCollider)
            {
                Gizmos.DrawWireCube(Vector3.zero, Extent * 2);
                return;
            }
            Gizmos.DrawWireSphere(Extent, Radius);
            Gizmos.DrawWireSphere(-Extent, Radius);
            Gizmos.DrawLine(-Extent, Extent);
        }

        private static float Largest(Vector3 v) => Mathf.Max(v.x, Mathf.Max(v.y, v.z));
    }
}
#endif

using System;
using StandIn;

namespace UnityEngine
{
    /// <summary>As in Unity, queries see where it was at the last step or <c>Physics.SyncTransforms</c>.</summary>
    public class Collider : Component
    {
        [NonSerialized] internal Pose Pose;
        [NonSerialized] internal Vector3 Scale;
        [NonSerialized] internal bool IsPlaced;

        public bool enabled { get; set; } = true;

        public bool isTrigger { get; set; }

        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();

        public Bounds bounds
        {
            get
            {
                Shape shape = Shape;
                Vector3 Along(Vector3 axis) => Shape.Abs(shape.Rotation * Vector3.Scale(axis, shape.Half));
                return new Bounds(shape.Center, (Along(Vector3.right) + Along(Vector3.up) + Along(Vector3.forward) + Vector3.one * shape.Radius) * 2);
            }
        }

        internal bool IsLive => enabled && gameObject.activeInHierarchy;

        internal Shape Shape
        {
            get
            {
                if (!IsPlaced) Sync();
                (Vector3 center, Vector3 half, float radius) = Measure(Shape.Abs(Scale));
                return new Shape(Pose.position + Pose.rotation * Vector3.Scale(Scale, center), Pose.rotation, half, radius);
            }
        }

        internal void Sync() => (Pose, Scale, IsPlaced) = (new Pose(transform.position, transform.rotation), transform.lossyScale, true);

        internal virtual (Vector3 Center, Vector3 Half, float Radius) Measure(Vector3 scale) => default;

        private protected static (Vector3, Vector3, float) Capsule(Vector3 center, Vector3 axis, float radius, float height, Vector3 scale)
        {
            Vector3 across = Vector3.Scale(Vector3.one - axis, scale);
            radius *= Math.Max(across.x, Math.Max(across.y, across.z));
            return (center, axis * Math.Max(0, height * Vector3.Dot(axis, scale) / 2 - radius), radius);
        }
    }

    public class MeshCollider : Collider { }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }

        public Vector3 size { get; set; } = Vector3.one;

        internal override (Vector3, Vector3, float) Measure(Vector3 scale) => (center, Vector3.Scale(size, scale) / 2, 0);
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }

        public float radius { get; set; } = 0.5f;

        internal override (Vector3, Vector3, float) Measure(Vector3 scale) => Capsule(center, Vector3.zero, radius, 0, scale);
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }

        public float radius { get; set; } = 0.5f;

        public float height { get; set; } = 1;

        public int direction { get; set; } = 1;

        internal override (Vector3, Vector3, float) Measure(Vector3 scale) =>
            Capsule(center, direction == 0 ? Vector3.right : direction == 1 ? Vector3.up : Vector3.forward, radius, height, scale);
    }

    /// <summary>It slides along solid boxes, a skin's width away, and climbs no steps.</summary>
    public class CharacterController : Collider
    {
        public Vector3 center { get; set; }

        public float radius { get; set; } = 0.5f;

        public float height { get; set; } = 2;

        public float skinWidth { get; set; } = 0.08f;

        public bool isGrounded { get; private set; }

        /// <summary>As in Unity, it starts from where physics last saw it, and so undoes a teleport that was not synchronized.</summary>
        public void Move(Vector3 motion)
        {
            if (!IsLive) throw new InvalidOperationException("Unity would complain that the controller is inactive.");
            Shape shape = Shape;
            Vector3 moved = Vector3.zero;
            int steps = 1 + (int)(motion.magnitude / (radius / 2));
            isGrounded = false;
            for (int step = 0; step < steps; step++)
            {
                moved += motion / steps;
                for (int end = -1; end <= 1; end += 2)
                {
                    moved += Simulation.PushOut(this, shape.Center + moved + shape.Half * end, shape.Radius + skinWidth, out Collider ground);
                    isGrounded |= ground is object && motion.y < 0;
                }
            }
            transform.position = Pose.position + moved;
            Sync();
        }

        internal override (Vector3, Vector3, float) Measure(Vector3 scale) => Capsule(center, Vector3.up, radius, height, scale);
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size / 2);

        public Vector3 center { get; }

        public Vector3 extents { get; }
    }
}

namespace StandIn
{
    using UnityEngine;

    /// <summary>All within a radius of a box, which may be flat, a segment or a point.</summary>
    internal readonly struct Shape
    {
        public readonly Vector3 Center, Half;
        public readonly Quaternion Rotation;
        public readonly float Radius;

        public Shape(Vector3 center, Quaternion rotation, Vector3 half, float radius) => (Center, Rotation, Half, Radius) = (center, rotation, half, radius);

        public static Vector3 Abs(Vector3 v) => new Vector3(Math.Abs(v.x), Math.Abs(v.y), Math.Abs(v.z));

        /// <summary>How far a point is outside it, and which way is out. Inside a box, that is up.</summary>
        public float Distance(Vector3 point, out Vector3 normal)
        {
            Vector3 local = Quaternion.Inverse(Rotation) * (point - Center);
            Vector3 beyond = local - new Vector3(Mathf.Clamp(local.x, -Half.x, Half.x), Mathf.Clamp(local.y, -Half.y, Half.y), Mathf.Clamp(local.z, -Half.z, Half.z));
            float distance = beyond.magnitude;
            normal = Rotation * (distance > 0 ? beyond / distance : Vector3.up);
            return (distance > 0 ? distance : local.y - Half.y) - Radius;
        }

        /// <summary>Steps by the distance left, which never passes a convex shape. One that is touched at the start is not hit.</summary>
        public bool Cast(Vector3 origin, Vector3 direction, float radius, float reach, out float distance, out Vector3 normal)
        {
            float gap = Distance(origin, out normal) - radius;
            for (distance = 0; gap > 0 && distance + gap <= reach;)
            {
                float approach = -Vector3.Dot(normal, direction);
                if (approach <= 0) return false;
                distance += gap / approach;
                gap = Distance(origin + direction * (distance - 1e-4f), out normal) - radius;
                if (gap < 2e-4f) return distance <= reach;
            }
            return false;
        }
    }
}

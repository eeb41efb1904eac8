using System.Collections.Generic;
using UnityEngine;

namespace StandIn
{
    /// <summary>The one physics scene.</summary>
    internal static class Simulation
    {
        public static readonly List<Collider> Colliders = new List<Collider>();

        /// <summary>The pairs of layers that do not collide, as masks.</summary>
        public static readonly HashSet<int> Ignored = new HashSet<int>();

        private static readonly List<Rigidbody> Bodies = new List<Rigidbody>();

        public static void Adopt(Component component)
        {
            if (component is Collider collider) Colliders.Add(collider);
            if (component is Rigidbody body) Bodies.Add(body);
        }

        public static void ForgetDestroyed()
        {
            Colliders.RemoveAll(collider => collider.IsDestroyed);
            Bodies.RemoveAll(body => body.IsDestroyed);
        }

        public static void Sync()
        {
            foreach (Collider collider in Colliders) collider.Sync();
            foreach (Rigidbody body in Bodies) body.Sync();
        }

        public static void Step(float seconds)
        {
            Sync();
            Step(seconds, kinematic: true);
            foreach (Collider collider in Colliders) collider.Sync();
            Step(seconds, kinematic: false);
        }

        public static void Interpolate(float fraction)
        {
            foreach (Rigidbody body in Bodies) body.Interpolate(fraction);
        }

        /// <summary>The move that takes a ball of <paramref name="mover"/> out of every solid box, and the one beneath it.</summary>
        public static Vector3 PushOut(Collider mover, Vector3 center, float radius, out Collider ground)
        {
            Vector3 push = Vector3.zero;
            ground = null;
            foreach (Collider other in Colliders)
            {
                bool isIgnored = Ignored.Contains(1 << mover.gameObject.layer | 1 << other.gameObject.layer);
                if (!(other is BoxCollider) || ReferenceEquals(other, mover) || other.isTrigger || isIgnored || !other.IsLive) continue;
                float depth = radius - other.Shape.Distance(center + push, out Vector3 normal);
                if (depth <= 0) continue;
                push += normal * depth;
                if (normal.y > 0.7f) ground = other;
            }
            return push;
        }

        private static void Step(float seconds, bool kinematic)
        {
            foreach (Rigidbody body in Bodies)
            {
                if (body.isKinematic == kinematic && body.gameObject.activeInHierarchy) body.Step(seconds);
            }
        }
    }
}

using System;
using StandIn;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public enum CollisionDetectionMode { Discrete, Continuous }

    public enum RigidbodyInterpolation { None, Interpolate }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }

        public Vector3 point { get; internal set; }

        public Vector3 normal { get; internal set; }

        public float distance { get; internal set; }
    }

    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        public static void SyncTransforms() => Simulation.Sync();

        public static void IgnoreLayerCollision(int layer1, int layer2) => Simulation.Ignored.Add(1 << layer1 | 1 << layer2);

        public static bool GetIgnoreLayerCollision(int layer1, int layer2) => Simulation.Ignored.Contains(1 << layer1 | 1 << layer2);
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => default;
    }

    public struct PhysicsScene
    {
        public bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            hitInfo = default;
            foreach (Collider collider in Simulation.Colliders)
            {
                if (Meets(collider, origin, 0, direction, maxDistance, layerMask, queryTriggerInteraction, out RaycastHit hit)) (hitInfo, maxDistance) = (hit, hit.distance);
            }
            return hitInfo.collider is object;
        }

        /// <summary>As in Unity, the results are in no order, and what it touches at the start comes with a distance of zero.</summary>
        public int SphereCast(Vector3 origin, float radius, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            int count = 0;
            foreach (Collider collider in Simulation.Colliders)
            {
                if (count < results.Length && Meets(collider, origin, radius, direction, maxDistance, layerMask, queryTriggerInteraction, out RaycastHit hit)) results[count++] = hit;
            }
            return count;
        }

        private static bool Meets(Collider collider, Vector3 origin, float radius, Vector3 direction, float reach, int layers, QueryTriggerInteraction triggers, out RaycastHit hit)
        {
            hit = new RaycastHit { collider = collider, normal = -direction };
            bool isLeftOut = (layers & 1 << collider.gameObject.layer) == 0 || (collider.isTrigger && triggers == QueryTriggerInteraction.Ignore);
            if (isLeftOut || !collider.IsLive) return false;
            Shape shape = collider.Shape;
            if (radius > 0 && shape.Distance(origin, out _) <= radius) return true;
            if (!shape.Cast(origin, direction.normalized, radius, reach, out float distance, out Vector3 normal)) return false;
            (hit.distance, hit.normal, hit.point) = (distance, normal, origin + direction.normalized * distance - normal * radius);
            return true;
        }
    }

    /// <summary>A dynamic one collides as a ball with solid boxes, takes on their velocity by friction, and falls asleep.</summary>
    public class Rigidbody : Component
    {
        private const float Gravity = 9.81f, Friction = 0.6f, SleepSpeed = 0.05f, SleepTime = 0.4f;

        [NonSerialized] private Pose pose, previous, written;
        [NonSerialized] private Pose? target;
        [NonSerialized] private Vector3 speed, spin;
        [NonSerialized] private float stillTime;
        [NonSerialized] private bool isPlaced;
        private bool kinematic;

        public RigidbodyInterpolation interpolation { get; set; }

        public CollisionDetectionMode collisionDetectionMode { get; set; }

        public bool isKinematic
        {
            get => kinematic;
            set
            {
                if (value && collisionDetectionMode != CollisionDetectionMode.Discrete) throw new InvalidOperationException("Unity would complain of a kinematic body that sweeps.");
                if (kinematic != value) (kinematic, speed, spin, stillTime) = (value, default, default, 0);
            }
        }

        public Vector3 velocity
        {
            get => speed;
            set => speed = Wake(value);
        }

        public Vector3 angularVelocity
        {
            get => spin;
            set => spin = Wake(value);
        }

        public bool IsSleeping() => stillTime >= SleepTime;

        public void MovePosition(Vector3 position) => target = new Pose(position, (target ?? pose).rotation);

        public void MoveRotation(Quaternion rot) => target = new Pose((target ?? pose).position, rot);

        /// <summary>A transform that a script has moved teleports the body.</summary>
        internal void Sync()
        {
            var now = new Pose(transform.position, transform.rotation);
            if (isPlaced && now.position.Equals(written.position) && now.rotation.Equals(written.rotation)) return;
            (pose, previous, written, isPlaced, stillTime) = (now, now, now, true, 0);
        }

        internal void Step(float seconds)
        {
            previous = pose;
            if (kinematic) (speed, pose, target) = (((target ?? pose).position - pose.position) / seconds, target ?? pose, null);
            else Fall(seconds);
            Write(pose);
            if (TryGetComponent(out Collider collider)) collider.Sync();
        }

        internal void Interpolate(float fraction)
        {
            Sync();
            if (interpolation == RigidbodyInterpolation.None || (previous.position.Equals(pose.position) && previous.rotation.Equals(pose.rotation))) return;
            Write(new Pose(Vector3.Lerp(previous.position, pose.position, fraction), Quaternion.Slerp(previous.rotation, pose.rotation, fraction)));
        }

        private void Fall(float seconds)
        {
            Collider collider = GetComponent<Collider>();
            Vector3 falling = speed + Vector3.down * (Gravity * seconds), next = pose.position + falling * seconds;
            Vector3 push = Simulation.PushOut(collider, next, collider.Shape.Half.y + collider.Shape.Radius, out Collider ground);
            Vector3 floor = ground?.attachedRigidbody?.velocity ?? Vector3.zero, sliding = falling - floor;
            if (IsSleeping() && ground is object && push.y < 0.005f && floor.sqrMagnitude == 0) return;
            sliding -= push.normalized * Math.Min(0, Vector3.Dot(sliding, push.normalized));
            if (ground is object) (sliding, spin) = (sliding - Vector3.ClampMagnitude(sliding, Friction * Gravity * seconds), spin * 0.5f);
            speed = floor + sliding;
            next += Vector3.Scale(speed - falling, new Vector3(1, 0, 1)) * (ground is object ? seconds : 0);
            pose = new Pose(next + push, (Quaternion.AngleAxis(spin.magnitude * seconds * Mathf.Rad2Deg, spin) * pose.rotation).normalized);
            stillTime = speed.magnitude < SleepSpeed && ground is object ? stillTime + seconds : 0;
            if (IsSleeping()) (speed, spin) = (default, default);
        }

        private void Write(Pose shown)
        {
            if (shown.position.Equals(written.position) && shown.rotation.Equals(written.rotation)) return;
            transform.SetPositionAndRotation(shown.position, shown.rotation);
            written = new Pose(transform.position, transform.rotation);
        }

        private Vector3 Wake(Vector3 value)
        {
            if (kinematic) throw new InvalidOperationException("Unity would complain of a velocity for a kinematic body.");
            if (value.sqrMagnitude > 0) stillTime = 0;
            return value;
        }
    }
}

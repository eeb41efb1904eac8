#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    internal static class LiftFinder
    {
        /// <summary>Narrower than the rider, so that a wall beside it is not taken for the floor.</summary>
        private const float Narrowing = 0.9f;

        private static readonly RaycastHit[] Hits = new RaycastHit[32];

        /// <summary>The lift under a collider, unless fixed ground comes first. Other things that move are looked through.</summary>
        public static TicklineLift Below(Collider rider, float reach, SyncedObjects objects)
        {
            if (objects.Lifts.Count == 0) return null;
            Bounds bounds = rider.bounds;
            float radius = Narrowing * Mathf.Min(bounds.extents.y, Mathf.Min(bounds.extents.x, bounds.extents.z));
            float nearest = bounds.extents.y - radius + reach;
            int count = rider.gameObject.scene.GetPhysicsScene().SphereCast(
                bounds.center, radius, Vector3.down, Hits, nearest, Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore);
            TicklineLift found = null;
            for (int i = 0; i < count; i++)
            {
                Collider floor = Hits[i].collider;
                // What the sphere touches at its start has a distance of zero.
                if (Hits[i].distance <= 0 || Hits[i].distance > nearest || Physics.GetIgnoreLayerCollision(rider.gameObject.layer, floor.gameObject.layer)) continue;
                TicklineAnchor anchor = objects.AnchorAbove(floor.transform);
                if (anchor == null || (anchor is TicklineLift && anchor.IsSpawned)) (found, nearest) = (anchor as TicklineLift, Hits[i].distance);
            }
            return found;
        }
    }
}
#endif

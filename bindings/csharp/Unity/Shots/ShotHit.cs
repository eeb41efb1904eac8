#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>What a ray met first.</summary>
    public readonly struct ShotHit
    {
        internal ShotHit(Collider collider, Vector3 point, Vector3 normal, float distance, bool isHitbox) =>
            (Collider, Point, Normal, Distance, IsHitbox) = (collider, point, normal, distance, isHitbox);

        /// <summary>The hitbox or the wall.</summary>
        public Collider Collider { get; }

        /// <summary>Where it was met, in the picture that the shooter saw.</summary>
        public Vector3 Point { get; }

        /// <summary>The surface's normal there.</summary>
        public Vector3 Normal { get; }

        /// <summary>How far along the ray that is.</summary>
        public float Distance { get; }

        /// <summary>Whether the collider is one of a <see cref="TicklineHitboxes"/>.</summary>
        public bool IsHitbox { get; }
    }

    internal struct Shot
    {
        /// <summary>Whose picture it is judged in. Null, or a host's own player, means the present.</summary>
        public ulong? Client;

        /// <summary>Null means that of the client's input of this tick.</summary>
        public InputView? View;

        public Ray Ray;
        public float Reach;
        public int Layers;
        public GameObject Shooter;
    }
}
#endif

namespace Tickline
{
    public partial struct Hitbox
    {
        /// <summary>A ball.</summary>
        public static Hitbox Sphere(Vector3D center, float radius, uint layers = 1) =>
            new Hitbox { Shape = HitboxShape.Sphere, Center = center, Radius = radius, Layers = layers };

        /// <summary>All within a radius of the segment from <c>center - extent</c> to <c>center + extent</c>.</summary>
        public static Hitbox Capsule(Vector3D center, Vector3D extent, float radius, uint layers = 1) =>
            new Hitbox { Shape = HitboxShape.Capsule, Center = center, Extent = extent, Radius = radius, Layers = layers };

        /// <summary>A box of the given half sizes.</summary>
        public static Hitbox Box(Vector3D center, Vector3D extent, QuaternionD rotation = default, uint layers = 1) =>
            new Hitbox { Shape = HitboxShape.Box, Center = center, Extent = extent, Rotation = rotation, Layers = layers };

        internal static unsafe Native.tl_hitbox* RequireSet(Hitbox* hitboxes, int count)
        {
            for (int i = 0; i < count; i++)
            {
                if (hitboxes[i].stored.size == 0) throw new System.ArgumentException($"Hitbox {i} has not been set.", nameof(hitboxes));
            }
            return (Native.tl_hitbox*)hitboxes;
        }
    }
}

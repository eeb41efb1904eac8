using System;
using Tickline.Replication;

namespace Tickline.Examples
{
    internal struct Controls
    {
        public float Run;
        [Press] public bool Fire;
        [Aim] public float AimX;
    }

    internal struct Body
    {
        [Blend(Precision = 0.01, Tolerance = 0.001, SnapDistance = 5, Extrapolate = true)] public Vector3D Position;
    }

    /// <summary>What both ends agree on. A player's entity has its client's number.</summary>
    internal static class Rules
    {
        public const int Players = 0, Targets = 1, HitEvent = 0;
        public const ulong TargetId = 1000;

        public static Schema Describe()
        {
            var schema = new Schema();
            schema.SetInput<Controls>();
            schema.AddKind<Body>(new KindConfig { Mode = EntityMode.Predicted, MaxEntities = 16 });
            schema.AddKind<Body>();
            schema.SetHitboxes(Targets, new[] { Hitbox.Sphere(default, radius: 0.1f) });
            schema.AddEvent(maxSize: 0);
            return schema;
        }

        public static Body Move(Body player, Controls controls, double seconds)
        {
            player.Position.X += controls.Run * 5 * seconds;
            return player;
        }

        public static Body TargetAt(double time) => new Body { Position = new Vector3D(10 * Math.Sin(1.5 * time), 0, 20) };
    }
}

using System;
using System.Linq;
using System.Numerics;

namespace Tickline.Benchmarks
{
    /// <summary>What a game would write for itself: a ring for each entity, a binary search, then lerp and slerp.</summary>
    internal sealed class ManagedRings : IContender
    {
        private readonly Ring[] rings;
        private readonly bool usesNumerics;

        /// <summary>Which arithmetic is faster depends on the runtime, so both are timed.</summary>
        public ManagedRings(int count, bool usesNumerics)
        {
            rings = Enumerable.Range(0, count).Select(_ => new Ring()).ToArray();
            this.usesNumerics = usesNumerics;
        }

        public string Name => usesNumerics ? "managed rings, System.Numerics" : "managed rings, plain floats";

        public void Push(Scene scene, int start, int length)
        {
            (double time, int[] indices, Pose[] poses) = (scene.Now, scene.Indices, scene.Poses);
            for (int i = start; i < start + length; i++) rings[indices[i]].Push(time, poses[i]);
        }

        public void Sample(double now, Pose[] poses)
        {
            for (int i = 0; i < rings.Length; i++) rings[i].Sample(now - Scene.Delay, usesNumerics, ref poses[i]);
        }

        public static void BlendFloats(in Pose a, in Pose b, float t, ref Pose pose)
        {
            pose.Position.X = a.Position.X + (b.Position.X - a.Position.X) * t;
            pose.Position.Y = a.Position.Y + (b.Position.Y - a.Position.Y) * t;
            pose.Position.Z = a.Position.Z + (b.Position.Z - a.Position.Z) * t;
            ref readonly Quaternion p = ref a.Rotation, q = ref b.Rotation;
            float dot = p.X * q.X + p.Y * q.Y + p.Z * q.Z + p.W * q.W;
            float cosine = Math.Abs(dot), from = 1 - t, to = t;
            if (cosine < 0.999999f)
            {
                float angle = MathF.Acos(cosine), scale = 1 / MathF.Sqrt((1 - cosine) * (1 + cosine));
                from = MathF.Sin(from * angle) * scale;
                to = MathF.Sin(to * angle) * scale;
            }
            if (dot < 0) to = -to;
            pose.Rotation.X = p.X * from + q.X * to;
            pose.Rotation.Y = p.Y * from + q.Y * to;
            pose.Rotation.Z = p.Z * from + q.Z * to;
            pose.Rotation.W = p.W * from + q.W * to;
        }

        private sealed class Ring
        {
            private const int Mask = Scene.Depth - 1;

            private readonly double[] times = new double[Scene.Depth];
            private readonly Pose[] poses = new Pose[Scene.Depth];
            private int added;

            public void Push(double time, in Pose pose)
            {
                if (added > 0 && time <= times[(added - 1) & Mask]) return;
                times[added & Mask] = time;
                poses[added++ & Mask] = pose;
            }

            public void Sample(double time, bool usesNumerics, ref Pose pose)
            {
                int oldest = Math.Max(0, added - Scene.Depth), low = oldest, high = added;
                while (low < high)
                {
                    int middle = (low + high) >> 1;
                    if (times[middle & Mask] <= time) low = middle + 1;
                    else high = middle;
                }
                if (low == oldest || low == added)
                {
                    pose = poses[Math.Max(oldest, low - 1) & Mask];
                    return;
                }
                int from = (low - 1) & Mask, to = low & Mask;
                float t = (float)((time - times[from]) / (times[to] - times[from]));
                if (usesNumerics)
                {
                    pose.Position = Vector3.Lerp(poses[from].Position, poses[to].Position, t);
                    pose.Rotation = Quaternion.Slerp(poses[from].Rotation, poses[to].Rotation, t);
                }
                else
                {
                    BlendFloats(poses[from], poses[to], t, ref pose);
                }
            }
        }
    }
}
